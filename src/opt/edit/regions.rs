//! Copies groups of blocks.
//!
//! A region is first isolated: every value that crosses its border goes through a variable in memory. It can
//! then be copied and rewired with no thought for SSA form, which promotion restores afterwards.

use super::{Builder, Table};
use crate::ir::cfg::{distinct_successors, reverse_post_order};
use crate::ir::{Block, BlockId, Function, Inst, Loc, Mem, Op, Ty, Value};
use crate::source::Span;

const SLOT: Mem = Mem::aligned(8);

/// Isolates regions that do not overlap. Each is entered only at its first block, and lists a block after
/// those that dominate it. Every edge out of one then leads to a new block, which has no phis.
pub fn isolate(function: &mut Function, regions: &[&[BlockId]]) {
    let mut region_of = Table::new(0);
    for (region, blocks) in (1..).zip(regions) {
        blocks.iter().for_each(|&block| region_of[block] = region);
    }
    for &block in regions.iter().copied().flatten() {
        for next in distinct_successors(function, block) {
            if region_of[next] != region_of[block] {
                function.split_edge(block, next);
            }
        }
    }
    regions.iter().for_each(|blocks| demote_phis(function, blocks[0]));
    demote_escapes(function, regions, &region_of);
}

/// A new variable that promotion will turn into registers.
pub fn add_slot(function: &mut Function) -> Value {
    let op = Op::Alloca { size: 8, align: 8, name: Span::NONE };
    let slot = function.insts.alloc(Inst { op, ty: Ty::Ptr, loc: Loc::NONE });
    function.blocks[function.entry].insts.insert(0, slot);
    slot
}

pub fn read_slot(slot: Value) -> Op {
    Op::Load { ptr: slot, count: 1, mem: SLOT }
}

pub fn write_slot(slot: Value, value: Value) -> Op {
    Op::Store { ptr: slot, values: vec![value], mem: SLOT }
}

fn demote_phis(function: &mut Function, block: BlockId) {
    for phi in function.phis(block).to_vec() {
        let slot = add_slot(function);
        if let Op::Phi(entries) = std::mem::replace(&mut function.insts[phi].op, read_slot(slot)) {
            for (source, value) in entries {
                function.push(source, write_slot(slot, value), Ty::Void, Loc::NONE);
            }
        }
    }
}

fn demote_escapes(function: &mut Function, regions: &[&[BlockId]], region_of: &Table<Block, u32>) {
    let mut homes = Table::<Inst, _>::new(None);
    for &block in regions.iter().copied().flatten() {
        function.blocks[block].insts.iter().for_each(|&value| homes[value] = Some(block));
    }
    let mut slots = Table::<Inst, _>::new(None);
    for block in reverse_post_order(function) {
        let mut escaped = Vec::new();
        let mut note = |value: Value| {
            if homes[value].is_some_and(|home| region_of[home] != region_of[block])
                && !escaped.contains(&value)
            {
                escaped.push(value);
            }
        };
        map_uses(function, block, &mut |value| {
            note(value);
            value
        });
        for value in escaped {
            let slot = *slots[value].get_or_insert_with(|| {
                let slot = add_slot(function);
                let home = homes[value].unwrap_or(block);
                function.push(home, write_slot(slot, value), Ty::Void, Loc::NONE);
                slot
            });
            let ty = function.type_of(value);
            let mut builder = Builder::new(function, Loc::NONE);
            let reloaded = builder.emit(read_slot(slot), ty);
            builder.prepend_to(block);
            map_uses(function, block, &mut |each| if each == value { reloaded } else { each });
        }
    }
}

/// Maps the values that are used in a block. A phi uses a value at the end of the block that it comes from.
fn map_uses(function: &mut Function, block: BlockId, map: &mut dyn FnMut(Value) -> Value) {
    for &value in &function.blocks[block].insts {
        if !matches!(function.insts[value].op, Op::Phi(_)) {
            function.insts[value].op.map_operands(&mut *map);
        }
    }
    if let Some(operand) = function.blocks[block].end.operand_mut() {
        *operand = map(*operand);
    }
    for next in distinct_successors(function, block) {
        function.edit_phis(next, &mut |entries| {
            entries.iter_mut().filter(|entry| entry.0 == block).for_each(|entry| entry.1 = map(entry.1));
        });
    }
}

/// Copies regions, and keeps its tables from one copy to the next.
pub struct Copier {
    values: Table<Inst, Option<Value>>,
    blocks: Table<Block, Option<BlockId>>,
}

impl Copier {
    pub fn new() -> Self {
        Self { values: Table::new(None), blocks: Table::new(None) }
    }

    /// The latest copy of a block.
    pub fn copy_of(&self, block: BlockId) -> BlockId {
        self.blocks[block].unwrap_or(block)
    }

    /// Copies an isolated region, and returns the copy's first block.
    pub fn copy(&mut self, function: &mut Function, region: &[BlockId]) -> BlockId {
        for &block in region {
            let Block { insts, end, loc, unroll } = function.blocks[block].clone();
            let copy = |value: Value| {
                let inst = function.insts[value].clone();
                *self.values[value].insert(function.insts.alloc(inst))
            };
            let insts = insts.into_iter().map(copy).collect();
            self.blocks[block] = Some(function.blocks.alloc(Block { insts, end, loc, unroll }));
        }
        for &block in region {
            let copy = self.copy_of(block);
            function.edit_phis(copy, &mut |entries| {
                entries.iter_mut().for_each(|entry| entry.0 = self.copy_of(entry.0));
            });
            let copy = &mut function.blocks[copy];
            let mapped = |value: Value| self.values[value].unwrap_or(value);
            copy.insts.iter().for_each(|&value| function.insts[value].op.map_operands(mapped));
            copy.end.map_successors(|next| self.copy_of(next));
            if let Some(operand) = copy.end.operand_mut() {
                *operand = mapped(*operand);
            }
        }
        self.copy_of(region[0])
    }
}
