//! Finds where a function's values come from, and which of them decide what it accesses.

use la_arena::ArenaMap;

use crate::eval::device::code::Root;
use crate::ir::{BlockId, Cast, Function, Intrinsic, Op, Side, Ty, Value, WarpOp};

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Facts {
    /// For a pointer.
    pub root: Option<Root>,
    /// It is computed from values in memory.
    pub loaded: bool,
    /// It is computed from values that another thread may change at any time.
    pub polled: bool,
    /// It feeds an address or a branch, perhaps by way of memory.
    pub steers: bool,
    pub uses: u32,
}

pub struct Dependence {
    facts: Vec<Facts>,
}

impl std::ops::Index<Value> for Dependence {
    type Output = Facts;

    fn index(&self, value: Value) -> &Facts {
        &self.facts[slot(value)]
    }
}

fn slot(value: Value) -> usize {
    value.into_raw().into_u32() as usize
}

impl Dependence {
    /// `locals` gives the place of each [`Op::Alloca`].
    pub fn new(function: &Function, order: &[BlockId], locals: &ArenaMap<Value, Root>) -> Self {
        let in_kernel = |root: Root| if function.side == Side::Kernel { root } else { Root::Unknown };
        let first_facts = function.insts.iter().map(|(value, inst)| {
            let root = match inst.op {
                Op::Param(index) => Some(in_kernel(Root::Param(index))),
                Op::Global(id) => Some(Root::Global(id)),
                _ => locals.get(value).copied().map(in_kernel),
            };
            Facts { root, ..Facts::default() }
        });
        let mut this = Self { facts: first_facts.collect() };
        let values: Vec<Value> =
            order.iter().flat_map(|&block| &function.blocks[block].insts).copied().collect();
        while values.iter().fold(false, |changed, &value| this.derive(function, value) | changed) {}

        let conditions: Vec<Value> =
            order.iter().filter_map(|&block| function.blocks[block].end.operand()).collect();
        let mut count = |operand: Value| this.facts[slot(operand)].uses += 1;
        values.iter().for_each(|&value| function.insts[value].op.for_each_operand(&mut count));
        conditions.iter().copied().for_each(count);
        this.mark_steering(function, &values, conditions);
        this
    }

    pub fn root(&self, pointer: Value) -> Root {
        self[pointer].root.unwrap_or(Root::Unknown)
    }

    /// Whether a pointer leads into an argument that was passed by value.
    pub fn is_argument(&self, function: &Function, pointer: Value) -> bool {
        matches!(self.root(pointer), Root::Param(index) if function.params[index as usize].by_value.is_some())
    }

    /// Brings a value's facts up to date with its operands', and says whether they changed.
    fn derive(&mut self, function: &Function, value: Value) -> bool {
        let (inst, mut facts) = (&function.insts[value], self[value]);
        inst.op.for_each_operand(|operand| {
            facts.loaded |= self[operand].loaded;
            facts.polled |= self[operand].polled;
        });
        let meet = |a: Option<Root>, b: Option<Root>| match (a, b) {
            (Some(a), Some(b)) if a != b => Some(Root::Unknown),
            _ => a.or(b),
        };
        facts.root = match inst.op {
            Op::Alloca { .. } => facts.root,
            Op::PtrAdd(pointer, _) => self[pointer].root,
            Op::Cast(Cast::Bits, from) if function.insts[from].ty == Ty::Ptr => self[from].root,
            Op::Select { then, otherwise, .. } => meet(self[then].root, self[otherwise].root),
            Op::Phi(ref entries) => entries.iter().map(|entry| self[entry.1].root).fold(facts.root, meet),
            _ => Some(Root::Unknown),
        };
        match inst.op {
            Op::Load { ptr, mem, .. } if !self.is_argument(function, ptr) => {
                (facts.loaded, facts.polled) = (true, facts.polled | mem.volatile);
            }
            Op::Atomic { .. } => (facts.loaded, facts.polled) = (true, true),
            _ => {}
        }
        std::mem::replace(&mut self.facts[slot(value)], facts) != facts
    }

    fn mark_steering(&mut self, function: &Function, values: &[Value], mut pending: Vec<Value>) {
        let mut writes = Vec::new();
        // The objects whose contents steer. A caller may use whatever another function stores.
        let mut sources = if function.side == Side::Kernel { Vec::new() } else { vec![Root::Unknown] };
        for &value in values {
            match &function.insts[value].op {
                Op::Load { ptr, .. } => pending.push(*ptr),
                Op::Store { ptr, .. } | Op::Atomic { ptr, .. } => {
                    pending.push(*ptr);
                    writes.push((self.root(*ptr), value));
                }
                Op::Call { .. } => {
                    pending.push(value);
                    sources.push(Root::Unknown);
                }
                Op::Intrinsic(Intrinsic::Warp(WarpOp::Clock), _) => self.facts[slot(value)].loaded = true,
                _ => {}
            }
        }
        while !pending.is_empty() {
            while let Some(value) = pending.pop() {
                if std::mem::replace(&mut self.facts[slot(value)].steers, true) {
                    continue;
                }
                let op = &function.insts[value].op;
                op.for_each_operand(|operand| pending.push(operand));
                if let Op::Load { ptr, .. } | Op::Atomic { ptr, .. } = *op
                    && !self.is_argument(function, ptr)
                    && !sources.contains(&self.root(ptr))
                {
                    sources.push(self.root(ptr));
                }
            }
            let may_alias = |a: Root, b: Root| a == b || a == Root::Unknown || b == Root::Unknown;
            let read_back =
                writes.extract_if(.., |write| sources.iter().any(|&root| may_alias(root, write.0)));
            pending.extend(read_back.map(|write| write.1));
        }
    }
}
