//! Moves the accesses that both arms of a branch begin with to before the branch.

use la_arena::Arena;

use crate::ir::{BlockId, Function, Global, Op, RemarkKind, Terminator, Ty, Value};
use crate::opt::analysis::cost::{is_predicated, is_pure};
use crate::opt::analysis::memory::{Compiler, Effect, Memory};
use crate::opt::edit::{Builder, Graph, Rewrites};
use crate::opt::remarks;

/// Hoists what the arms do alike, instruction for instruction, as NVVM does. Returns whether it found any.
pub fn run(function: &mut Function, globals: &Arena<Global>) -> bool {
    let mut rewrites = Rewrites::new();
    for (head, cond, [then, otherwise]) in branches(function) {
        let count = common_length(function, &rewrites, then, otherwise);
        let firsts: Vec<_> = function.blocks[then].insts.drain(..count).collect();
        let seconds: Vec<_> = function.blocks[otherwise].insts.drain(..count).collect();
        for (first, second) in firsts.into_iter().zip(seconds) {
            unite(function, globals, cond, first, second);
            function.blocks[head].insts.push(first);
            rewrites.replace(second, first);
        }
    }
    rewrites.apply(function)
}

/// Hoists a load that both arms make anywhere, where they are short enough for ptxas to predicate.
pub fn run_on_short_arms(function: &mut Function, globals: &Arena<Global>) -> bool {
    let mut diamonds = branches(function);
    diamonds.retain(|&(_, _, [a, b])| {
        function.jump_target(a).is_some_and(|join| function.jump_target(b) == Some(join))
            && is_predicated(function, a)
            && is_predicated(function, b)
    });
    if diamonds.is_empty() {
        return false;
    }
    let (memory, homes) = (Memory::new(function, globals, Compiler::Ptxas), function.homes());
    let mut rewrites = Rewrites::new();
    for (head, cond, [then, otherwise]) in diamonds {
        for first in &memory.events[then] {
            let (Effect::Load(place), inst) = (first.effect, function.insts[first.inst].clone()) else {
                continue;
            };
            let Some(second) = memory.events[otherwise].iter().find(|second| {
                second.effect.place().is_some_and(|other| other.is_same(&place))
                    && function.type_of(second.inst) == inst.ty
            }) else {
                continue;
            };
            let Op::Load { ptr, count, mem } = inst.op else { continue };
            let mut builder = Builder::new(function, inst.loc);
            if let Some(ptr) = builder.rebuild(ptr, &|_, value| (homes[value] != Some(then)).then_some(value))
            {
                let load = builder.emit(Op::Load { ptr, count, mem }, inst.ty);
                builder.append_to(head);
                unite(function, globals, cond, load, second.inst);
                [first.inst, second.inst].into_iter().for_each(|each| rewrites.replace(each, load));
            }
        }
    }
    rewrites.apply(function)
}

/// The branches whose arms have no other way in, inner ones first.
fn branches(function: &Function) -> Vec<(BlockId, Value, [BlockId; 2])> {
    let graph = Graph::new(function);
    let branch = |&head: &BlockId| match function.blocks[head].end {
        Terminator::Branch { cond, then, otherwise } if then != otherwise => (graph.only_from(then, head)
            && graph.only_from(otherwise, head))
        .then_some((head, cond, [then, otherwise])),
        _ => None,
    };
    graph.order.iter().rev().filter_map(branch).collect()
}

/// How many instructions two blocks begin with alike. Zero where those make no access and no address.
fn common_length(function: &Function, rewrites: &Rewrites, a: BlockId, b: BlockId) -> usize {
    let (firsts, seconds) = (&function.blocks[a].insts, &function.blocks[b].insts);
    let is_alike = |&(index, (&first, &second)): &(usize, (&Value, &Value))| {
        let [mut one, mut other] = [first, second].map(|value| function.op(value).clone());
        one.map_operands(|operand| rewrites.resolve(operand));
        other.map_operands(|operand| {
            let operand = rewrites.resolve(operand);
            seconds[..index].iter().position(|&each| each == operand).map_or(operand, |at| firsts[at])
        });
        let is_movable = is_pure(&one) || matches!(one, Op::Load { .. } | Op::Store { .. } | Op::Extract(..));
        is_movable && one == other && function.type_of(first) == function.type_of(second)
    };
    let count = firsts.iter().zip(seconds).enumerate().take_while(is_alike).count();
    let matters = |&value: &Value| !is_pure(function.op(value)) || function.type_of(value) == Ty::Ptr;
    if firsts[..count].iter().any(matters) { count } else { 0 }
}

fn unite(function: &mut Function, globals: &Arena<Global>, cond: Value, kept: Value, other: Value) {
    let reason = "made once, ahead of the branch: both arms make this access to {}";
    remarks::note(function, globals, kept, RemarkKind::Hoisted, reason);
    remarks::note(function, globals, other, RemarkKind::Merged, reason);
    if function.insts[kept].loc.span != function.insts[other].loc.span {
        function.insts[kept].loc.charged = function.insts[cond].loc.span;
    }
}
