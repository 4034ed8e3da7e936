//! Moves a load under the condition that guards all its uses, so that fewer lanes make it.

use la_arena::Arena;

use crate::ir::dominators::Dominators;
use crate::ir::loops::Loops;
use crate::ir::{BlockId, Function, Global, Inst, Op, RemarkKind, Terminator, Value};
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
        loops: Loops::new(&memory.cfg, &dominators),
        after: Dominators::post(function, &memory.cfg, |end| matches!(end, Terminator::Return(_))),
        dominators,
        memory: &memory,
        needed_in: Table::new(None),
        function,
    };
    pass.note_uses_on_edges();
    memory.cfg.order.iter().rev().for_each(|&block| pass.sink_from(block));
}

struct Pass<'a> {
    function: &'a mut Function,
    memory: &'a Memory<'a>,
    dominators: Dominators,
    after: Dominators,
    loops: Loops,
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

    /// The latest block that serves all uses, is in no further loop, and that not every lane reaches.
    fn new_home(&self, block: BlockId, value: Value) -> Option<BlockId> {
        let needed = self.needed_in[value].filter(|&needed| needed != block)?;
        let own = self.loops.innermost(block);
        let mut homes = self.dominators.ancestors(needed).take_while(|&home| home != block);
        let is_better =
            |&home: &BlockId| self.loops.innermost(home) == own && !self.after.dominates(home, block);
        match self.function.op(value) {
            Op::Load { .. } => {
                let index = self.memory.events[block].iter().position(|event| event.inst == value)?;
                let Effect::Load(place) = self.memory.events[block][index].effect else { return None };
                homes.find(|home| {
                    is_better(home) && !self.memory.is_written_between(block, index, *home, &place)
                })
            }
            op if is_pure(op) || matches!(op, Op::Extract(..)) => homes.find(is_better),
            _ => None,
        }
    }
}
