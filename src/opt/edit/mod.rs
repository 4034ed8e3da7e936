//! What the passes use to read and rewrite a function.

mod builder;
mod graph;
pub mod regions;
mod rewrites;
mod table;

pub use builder::Builder;
pub use graph::{Forest, Graph};
pub use rewrites::Rewrites;
pub use table::Table;

use crate::ir::cfg::{distinct_successors, reverse_post_order};
use crate::ir::{Block, BlockId, Function, Inst, Loc, Op, Terminator, Ty, Value};

/// The block that holds each instruction.
pub type Homes = Table<Inst, Option<BlockId>>;
/// For each wide load, the instructions that take its parts, with the number of the part.
pub type Parts = Table<Inst, Vec<(u8, Value)>>;
type PhiEntries = Vec<(BlockId, Value)>;
pub type BlockSet = Table<Block, bool>;

impl Function {
    #[inline]
    pub(super) fn op(&self, value: Value) -> &Op {
        &self.insts[value].op
    }

    #[inline]
    pub(super) fn type_of(&self, value: Value) -> Ty {
        self.insts[value].ty
    }

    pub(super) fn signed_constant(&self, value: Value) -> Option<i64> {
        Some(self.type_of(value).signed(self.as_constant(value)?))
    }

    /// The reachable instructions, each after those that dominate it.
    pub(super) fn placed(&self) -> Vec<(BlockId, Value)> {
        let mut placed = Vec::with_capacity(self.insts.len());
        for block in reverse_post_order(self) {
            placed.extend(self.blocks[block].insts.iter().map(|&value| (block, value)));
        }
        placed
    }

    pub(super) fn homes(&self) -> Homes {
        let mut homes = Table::new(None);
        self.placed().into_iter().for_each(|(block, value)| homes[value] = Some(block));
        homes
    }

    pub(super) fn parts(&self) -> Parts {
        let mut parts: Parts = Table::new(Vec::new());
        for (_, value) in self.placed() {
            if let Op::Extract(load, index) = *self.op(value) {
                parts[load].push((index, value));
            }
        }
        parts
    }

    pub(super) fn use_counts(&self) -> Table<Inst, u32> {
        let mut counts = Table::new(0);
        for block in reverse_post_order(self) {
            self.for_each_use(block, &mut |value| counts[value] += 1);
        }
        counts
    }

    /// Visits the operands of a block's instructions and of its terminator.
    pub(super) fn for_each_use(&self, block: BlockId, visit: &mut dyn FnMut(Value)) {
        self.blocks[block].insts.iter().for_each(|&value| self.op(value).for_each_operand(&mut *visit));
        self.blocks[block].end.operand().into_iter().for_each(visit);
    }

    pub(super) fn operands(&self, value: Value) -> Vec<Value> {
        let mut operands = Vec::new();
        self.op(value).for_each_operand(|operand| operands.push(operand));
        operands
    }

    pub(super) fn phis(&self, block: BlockId) -> &[Value] {
        let insts = &self.blocks[block].insts;
        &insts[..insts.iter().take_while(|&&value| matches!(self.op(value), Op::Phi(_))).count()]
    }

    /// A block's instructions after its phis.
    pub(super) fn body(&self, block: BlockId) -> &[Value] {
        &self.blocks[block].insts[self.phis(block).len()..]
    }

    pub(super) fn edit_phis(&mut self, block: BlockId, edit: &mut dyn FnMut(&mut PhiEntries)) {
        for &value in &self.blocks[block].insts {
            let Op::Phi(entries) = &mut self.insts[value].op else { break };
            edit(entries);
        }
    }

    /// What a phi takes from a predecessor. Any other value stands for itself.
    pub(super) fn incoming(&self, value: Value, from: BlockId) -> Value {
        let Op::Phi(entries) = self.op(value) else { return value };
        entries.iter().find(|entry| entry.0 == from).map_or(value, |entry| entry.1)
    }

    pub(super) fn add_phi(&mut self, block: BlockId, entries: PhiEntries, ty: Ty) -> Value {
        let phi = self.insts.alloc(Inst { op: Op::Phi(entries), ty, loc: self.blocks[block].loc });
        self.blocks[block].insts.insert(0, phi);
        phi
    }

    /// Gives a block's phis a new name for one of its predecessors.
    pub(super) fn rename_source(&mut self, block: BlockId, old: BlockId, new: BlockId) {
        self.edit_phis(block, &mut |entries| {
            entries.iter_mut().filter(|entry| entry.0 == old).for_each(|entry| entry.0 = new);
        });
    }

    pub(super) fn retarget(&mut self, from: BlockId, old: BlockId, new: BlockId) {
        self.blocks[from].end.map_successors(|next| if next == old { new } else { next });
    }

    pub(super) fn add_jump(&mut self, target: BlockId, loc: Loc) -> BlockId {
        let block = self.add_block(loc);
        self.blocks[block].end = Terminator::Jump(target);
        block
    }

    /// Puts an empty block on an edge.
    pub(super) fn split_edge(&mut self, from: BlockId, to: BlockId) -> BlockId {
        let middle = self.add_jump(to, self.blocks[to].loc);
        self.retarget(from, to, middle);
        self.rename_source(to, from, middle);
        middle
    }

    /// Moves a block's instructions from `index` on, and its terminator, to a new block.
    pub(super) fn split_block(&mut self, block: BlockId, index: usize) -> BlockId {
        let rest = self.add_block(self.blocks[block].loc);
        self.blocks[rest].insts = self.blocks[block].insts.split_off(index);
        self.blocks[rest].end = std::mem::replace(&mut self.blocks[block].end, Terminator::Jump(rest));
        distinct_successors(self, rest).into_iter().for_each(|next| self.rename_source(next, block, rest));
        rest
    }

    pub(super) fn jump_target(&self, block: BlockId) -> Option<BlockId> {
        match self.blocks[block].end {
            Terminator::Jump(target) => Some(target),
            _ => None,
        }
    }

    /// The pointer that a chain of additions starts from.
    pub(super) fn root_of(&self, mut ptr: Value) -> Value {
        while let Op::PtrAdd(base, _) = *self.op(ptr) {
            ptr = base;
        }
        ptr
    }
}
