//! Moves a load under the condition that guards all its uses, so that fewer lanes make it.

use la_arena::Arena;

use crate::ir::dominators::Dominators;

use crate::ir::{BinOp, BlockId, Function, Global, Inst, Op, RemarkKind, Terminator, Ty, Value};
use crate::opt::analysis::cost::is_pure;
use crate::opt::analysis::memory::{Compiler, Effect, Memory};
use crate::opt::edit::Table;
use crate::opt::remarks;

pub fn run(function: &mut Function, globals: &Arena<Global>) {
    if function.blocks[function.entry].end.successors().next().is_none() {
        return;
    }
    let memory = Memory::new(function, globals, Compiler::Ptxas);
    let dominators = Dominators::new(&memory.cfg);
    let mut pass = Pass {
        weights: weigh(function, &memory),
        after: Dominators::post(function, &memory.cfg, |end| matches!(end, Terminator::Return(_))),
        dominators,
        memory: &memory,
        needed_in: Table::new(None),
        function,
    };
    pass.note_uses_on_edges();
    memory.cfg.order.iter().rev().for_each(|&block| pass.sink_from(block));
}

/// What moving an instruction down would do to the number of values in registers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    /// Nothing: no load feeds it.
    Free,
    /// The loads that feed it serve nothing else, and can follow it.
    Light,
    /// It would keep more values alive, so it stays, and with it the loads that feed it.
    Heavy,
}

fn weigh(function: &Function, memory: &Memory) -> Table<Inst, Weight> {
    let (uses, mut weights) = (function.use_counts(), Table::new(Weight::Free));
    let mut is_pinned = Table::new(false);
    for &block in &memory.cfg.order {
        let mut events = memory.events[block].as_slice();
        for &value in &function.blocks[block].insts {
            if let [event, later @ ..] = events
                && event.inst == value
            {
                is_pinned[value] =
                    !matches!(event.effect, Effect::Load(place) if !memory.any_writes(later, &place));
                events = later;
            }
            let mut weight = Weight::Free;
            function.op(value).for_each_operand(|operand| {
                let is_held = weights[operand] == Weight::Light && (uses[operand] > 1 || is_pinned[operand]);
                weight = weight.max(if is_held { Weight::Heavy } else { weights[operand] });
            });
            weights[value] = match function.op(value) {
                Op::Load { .. } | Op::Extract(..) => Weight::Light,
                _ if is_multiply_add(function, value) => Weight::Heavy,
                op if is_pure(op) && function.type_of(value) == Ty::Ptr => Weight::Light.min(weight),
                op if is_pure(op) => weight,
                _ => Weight::Free,
            };
        }
    }
    weights
}

fn is_multiply_add(function: &Function, value: Value) -> bool {
    let is_product = |each| matches!(function.op(each), Op::Binary { op: BinOp::FMul, .. });
    matches!(*function.op(value), Op::Binary { op: BinOp::FAdd | BinOp::FSub, lhs, rhs, .. }
        if (is_product(lhs) || is_product(rhs)) && function.as_constant(rhs).is_none())
}

struct Pass<'a> {
    function: &'a mut Function,
    memory: &'a Memory<'a>,
    dominators: Dominators,
    after: Dominators,
    weights: Table<Inst, Weight>,
    /// The nearest block that dominates the uses of a value which were met so far.
    needed_in: Table<Inst, Option<BlockId>>,
}

impl Pass<'_> {
    fn note_use(&mut self, value: Value, block: BlockId) {
        let needed = self.needed_in[value];
        self.needed_in[value] = needed.map_or(Some(block), |other| self.dominators.common(other, block));
    }

    fn note_uses_on_edges(&mut self) {
        let mut uses = Vec::new();
        for &block in &self.memory.cfg.order {
            uses.extend(self.function.blocks[block].end.operand().map(|value| (block, value)));
            self.function.edit_phis(block, &mut |entries| uses.extend(entries.iter()));
        }
        uses.into_iter().for_each(|(block, value)| self.note_use(value, block));
    }

    fn sink_from(&mut self, block: BlockId) {
        let mut staying = Vec::new();
        for value in std::mem::take(&mut self.function.blocks[block].insts).into_iter().rev() {
            let home = self.new_home(block, value).unwrap_or(block);
            if home == block {
                staying.push(value);
            } else {
                let reason =
                    "moved under the condition that guards its uses, so only the lanes that need it read {}";
                remarks::note(self.function, self.memory.globals, value, RemarkKind::Sunk, reason);
                let first = self.function.phis(home).len();
                self.function.blocks[home].insts.insert(first, value);
            }
            if !matches!(self.function.op(value), Op::Phi(_)) {
                let op = std::mem::replace(&mut self.function.insts[value].op, Op::Undef);
                op.for_each_operand(|operand| self.note_use(operand, home));
                self.function.insts[value].op = op;
            }
        }
        staying.reverse();
        self.function.blocks[block].insts = staying;
    }

    /// The latest block that serves all uses, if only branches lead there and not every lane takes them.
    fn new_home(&self, block: BlockId, value: Value) -> Option<BlockId> {
        let needed = self.needed_in[value].filter(|&needed| needed != block)?;
        let mut way: Vec<_> = self.dominators.ancestors(needed).take_while(|&home| home != block).collect();
        let last_join = way.iter().rposition(|&home| self.memory.cfg.predecessors(home).len() > 1);
        let mut homes = way
            .drain(last_join.map_or(0, |join| join + 1)..)
            .filter(|&home| !self.after.dominates(home, block));
        match self.function.op(value) {
            Op::Load { .. } => {
                let index = self.memory.events[block].iter().position(|event| event.inst == value)?;
                let Effect::Load(place) = self.memory.events[block][index].effect else { return None };
                homes.find(|&home| !self.memory.is_written_between(block, index, home, &place))
            }
            op if is_pure(op) || matches!(op, Op::Extract(..)) => {
                homes.next().filter(|_| self.weights[value] != Weight::Heavy)
            }
            _ => None,
        }
    }
}
