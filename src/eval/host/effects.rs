//! What a stretch of host code could do if it ran.

use std::rc::Rc;

use la_arena::ArenaMap;
use rustc_hash::FxHashSet;

use crate::ir::cfg::reverse_post_order;
use crate::ir::{
    BlockId, Effect, FuncId, Function, GlobalId, Intrinsic, Module, Op, RuntimeCall, Terminator, Ty, Value,
};

/// Where a pointer that is written through comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Root {
    /// A value from before the stretch. For a whole function, a parameter.
    Value(Value),
    Global(GlobalId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Write {
    pub root: Root,
    /// Whether it goes through pointers that are loaded from the root, rather than to the root itself.
    pub indirect: bool,
    /// The pointer, where the write is a store within the stretch itself.
    pub pointer: Option<Value>,
}

#[derive(Clone, Debug, Default)]
pub struct Effects {
    /// A call through a pointer counts as one.
    pub launches: bool,
    pub allocates: bool,
    pub prints: bool,
    /// Draws pseudo-random numbers.
    pub draws: bool,
    pub exits: bool,
    pub writes: FxHashSet<Write>,
}

/// The effects of whole functions, worked out when first needed.
#[derive(Default)]
pub struct Summaries(ArenaMap<FuncId, Rc<Effects>>);

impl Summaries {
    /// The effects of some blocks. `is_held` says which values from outside them can be read when they start.
    pub fn of_blocks(
        &mut self,
        module: &Module,
        id: FuncId,
        blocks: &[BlockId],
        is_held: &dyn Fn(Value) -> bool,
    ) -> Effects {
        let function = &module.functions[id];
        let inside: FxHashSet<Value> =
            blocks.iter().flat_map(|&block| &function.blocks[block].insts).copied().collect();
        let is_root = |value| !inside.contains(&value) && is_held(value);
        let mut walk = Walk { function, is_root: &is_root, effects: Effects::default() };
        for &block in blocks {
            for &value in &function.blocks[block].insts {
                self.instruction(module, &function.insts[value].op, &mut walk);
            }
            walk.effects.exits |=
                matches!(function.blocks[block].end, Terminator::Trap(_) | Terminator::Unreachable);
        }
        walk.effects
    }

    fn of_function(&mut self, module: &Module, id: FuncId) -> Rc<Effects> {
        if let Some(effects) = self.0.get(id) {
            return Rc::clone(effects);
        }
        // A recursive call is taken to write through every pointer that it is given.
        let function = &module.functions[id];
        let through =
            |value| [false, true].map(|indirect| Write { root: Root::Value(value), indirect, pointer: None });
        let writes = pointer_params(function).flat_map(through).collect();
        self.0.insert(id, Rc::new(Effects { writes, ..Effects::default() }));
        let is_param = |value: Value| matches!(function.insts[value].op, Op::Param(_));
        let effects = Rc::new(self.of_blocks(module, id, &reverse_post_order(function), &is_param));
        self.0.insert(id, Rc::clone(&effects));
        effects
    }

    fn instruction(&mut self, module: &Module, op: &Op, walk: &mut Walk) {
        match op {
            &Op::Store { ptr, .. }
            | &Op::Copy { to: ptr, .. }
            | &Op::Zero { to: ptr, .. }
            | &Op::Atomic { ptr, .. } => {
                walk.write(ptr, false, Some(ptr));
            }
            Op::Launch { .. } | Op::Intrinsic(Intrinsic::Runtime(RuntimeCall::Launch), _) => {
                walk.effects.launches = true
            }
            Op::Intrinsic(Intrinsic::Runtime(call), args) => match call.effect() {
                Effect::Pure => {}
                _ if *call == RuntimeCall::Free => {}
                Effect::Writes(index) => {
                    args.get(usize::from(index)).into_iter().for_each(|&arg| walk.write(arg, false, None))
                }
                Effect::Prints => walk.effects.prints = true,
                Effect::Random => walk.effects.draws = true,
                Effect::Allocates | Effect::Other => walk.effects.allocates = true,
                Effect::Exits => walk.effects.exits = true,
            },
            Op::Call { callee, args } => match walk.function.insts[*callee].op {
                Op::Function(id) => walk.call(&module.functions[id], &self.of_function(module, id), args),
                _ => walk.effects.launches = true,
            },
            _ => {}
        }
    }
}

fn pointer_params(function: &Function) -> impl Iterator<Item = Value> {
    let params =
        function.insts.iter().filter(|(_, inst)| matches!(inst.op, Op::Param(_)) && inst.ty == Ty::Ptr);
    params.map(|(value, _)| value)
}

struct Walk<'a> {
    function: &'a Function,
    is_root: &'a dyn Fn(Value) -> bool,
    effects: Effects,
}

impl Walk<'_> {
    fn call(&mut self, callee: &Function, effects: &Effects, args: &[Value]) {
        self.effects.launches |= effects.launches;
        self.effects.allocates |= effects.allocates;
        self.effects.prints |= effects.prints;
        self.effects.draws |= effects.draws;
        self.effects.exits |= effects.exits;
        for write in &effects.writes {
            match write.root {
                Root::Global(_) => _ = self.effects.writes.insert(Write { pointer: None, ..*write }),
                Root::Value(param) => {
                    let Op::Param(index) = callee.insts[param].op else { continue };
                    args.get(index as usize)
                        .into_iter()
                        .for_each(|&arg| self.write(arg, write.indirect, None));
                }
            }
        }
    }

    /// Follows a pointer back to its roots.
    fn write(&mut self, start: Value, indirect: bool, pointer: Option<Value>) {
        let (mut pending, mut seen) = (vec![(start, indirect)], FxHashSet::default());
        while let Some((value, indirect)) = pending.pop() {
            if !seen.insert((value, indirect)) {
                continue;
            }
            let mut both_ways = |value| pending.extend([(value, indirect), (value, true)]);
            match &self.function.insts[value].op {
                Op::Const(_) | Op::Undef | Op::Function(_) => {}
                &Op::Global(id) => {
                    _ = self.effects.writes.insert(Write { root: Root::Global(id), indirect, pointer })
                }
                _ if (self.is_root)(value) => {
                    self.effects.writes.insert(Write { root: Root::Value(value), indirect, pointer });
                }
                // A callee's own variable dies with the call, but may hold any pointer that the callee was given.
                Op::Alloca { .. } if indirect => {
                    pointer_params(self.function)
                        .for_each(|param| pending.extend([(param, false), (param, true)]));
                }
                &Op::Load { ptr, .. } => pending.push((ptr, true)),
                &Op::PtrAdd(base, _) => pending.push((base, indirect)),
                Op::Call { args, .. } => args.iter().copied().for_each(&mut both_ways),
                op => op.for_each_operand(|operand| {
                    if self.function.insts[operand].ty.bits() == 64 {
                        pending.push((operand, indirect));
                    }
                }),
            }
        }
    }
}
