//! Moves variables from memory into registers, placing phis at iterated dominance frontiers.

use rustc_hash::FxHashMap;

use super::slots::Slots;
use crate::ir::cfg::{Cfg, distinct_successors};
use crate::ir::dominators::Dominators;
use crate::ir::{BinOp, Block, BlockId, Function, Loc, Op, Ty, Value};
use crate::opt::edit::{Builder, Rewrites, Table};

/// For each block, its new phis with their slots.
type Phis = Table<Block, Vec<(usize, Value)>>;

/// Returns whether any variable was promoted.
pub fn run(function: &mut Function) -> bool {
    let entry = &function.blocks[function.entry];
    if !entry.insts.iter().any(|&value| matches!(function.op(value), Op::Alloca { .. })) {
        return false;
    }
    let cfg = Cfg::new(function);
    let slots = Slots::new(function, &cfg.order);
    if !slots.any_promotable() {
        return false;
    }
    let dominators = Dominators::new(&cfg);
    let phis = place_phis(function, &cfg, &dominators, &slots);
    let mut renamer = Renamer {
        current: slots.all.iter().map(|slot| function.floating(Op::Undef, slot.ty)).collect(),
        builder: Builder::new(function, Loc::NONE),
        slots: &slots,
        undo: Vec::new(),
        wide_loads: FxHashMap::default(),
        rewrites: Rewrites::new(),
    };
    renamer.walk(&dominators, &phis);
    renamer.rewrites.apply(function);
    true
}

fn place_phis(function: &mut Function, cfg: &Cfg, dominators: &Dominators, slots: &Slots) -> Phis {
    let mut frontiers = Table::new(Vec::new());
    for &block in cfg.order.iter().filter(|&&block| cfg.predecessors(block).len() > 1) {
        for &source in cfg.predecessors(block) {
            for above in
                dominators.ancestors(source).take_while(|&each| Some(each) != dominators.parent(block))
            {
                if frontiers[above].last() == Some(&block) {
                    break;
                }
                frontiers[above].push(block);
            }
        }
    }
    let (mut phis, mut latest): (Phis, _) = (Table::new(Vec::new()), Table::new(usize::MAX));
    for (slot, mut pending) in writers(function, cfg, slots).into_iter().enumerate() {
        while let Some(writer) = pending.pop() {
            for &block in &frontiers[writer] {
                if std::mem::replace(&mut latest[block], slot) != slot {
                    phis[block].push((slot, function.add_phi(block, Vec::new(), slots.all[slot].ty)));
                    pending.push(block);
                }
            }
        }
    }
    phis
}

/// For each slot, the blocks that write it. None where no block reads what another has written.
fn writers(function: &Function, cfg: &Cfg, slots: &Slots) -> Vec<Vec<BlockId>> {
    let (mut writers, mut crosses) = (vec![Vec::new(); slots.all.len()], vec![false; slots.all.len()]);
    for &block in &cfg.order {
        for &value in &function.blocks[block].insts {
            let (ptr, count, ty, writes) = match *function.op(value) {
                Op::Load { ptr, count, .. } => (ptr, count.into(), function.type_of(value), false),
                Op::Store { ptr, ref values, .. } => (ptr, values.len(), function.type_of(values[0]), true),
                _ => continue,
            };
            for index in (0..count as u32).filter(|_| slots.covers(ptr)) {
                let (slot, _) = slots.locate(ptr, index * ty.size());
                if writers[slot].last() != Some(&block) {
                    crosses[slot] |= !writes || ty.size() < slots.all[slot].size;
                    writers[slot].extend(writes.then_some(block));
                }
            }
        }
    }
    writers.iter_mut().zip(crosses).filter(|(_, crosses)| !crosses).for_each(|(blocks, _)| blocks.clear());
    writers
}

struct Renamer<'a> {
    builder: Builder<'a>,
    slots: &'a Slots,
    /// What each slot holds at this point.
    current: Vec<Value>,
    /// Earlier contents, with the block that replaced them.
    undo: Vec<(BlockId, usize, Value)>,
    wide_loads: FxHashMap<Value, Vec<Value>>,
    rewrites: Rewrites,
}

impl Renamer<'_> {
    fn walk(&mut self, dominators: &Dominators, phis: &Phis) {
        for &block in &dominators.preorder {
            while let Some((_, slot, old)) = self.undo.pop_if(|entry| !dominators.dominates(entry.0, block)) {
                self.current[slot] = old;
            }
            phis[block].iter().for_each(|&(slot, phi)| self.set(block, slot, phi));
            for value in std::mem::take(&mut self.builder.function.blocks[block].insts) {
                self.visit(block, value);
            }
            self.builder.append_to(block);
            let function = &mut *self.builder.function;
            for next in distinct_successors(function, block) {
                for &(slot, phi) in &phis[next] {
                    if let Op::Phi(entries) = &mut function.insts[phi].op {
                        entries.push((block, self.current[slot]));
                    }
                }
            }
        }
    }

    fn set(&mut self, block: BlockId, slot: usize, value: Value) {
        self.undo.push((block, slot, std::mem::replace(&mut self.current[slot], value)));
    }

    fn visit(&mut self, block: BlockId, value: Value) {
        let inst = &self.builder.function.insts[value];
        let ty = inst.ty;
        self.builder.loc = inst.loc;
        match inst.op {
            _ if self.slots.covers(value) => {}
            Op::Load { ptr, count: 1, .. } if self.slots.covers(ptr) => {
                let read = self.read(ptr, 0, ty);
                self.rewrites.replace(value, read);
            }
            Op::Load { ptr, count, .. } if self.slots.covers(ptr) => {
                let parts = (0..count.into()).map(|index| self.read(ptr, index, ty)).collect();
                self.wide_loads.insert(value, parts);
            }
            Op::Extract(load, index) if self.wide_loads.contains_key(&load) => {
                self.rewrites.replace(value, self.wide_loads[&load][index as usize]);
            }
            Op::Store { ptr, ref values, .. } if self.slots.covers(ptr) => {
                (0..).zip(values.clone()).for_each(|(index, stored)| self.write(block, ptr, index, stored));
            }
            _ => self.builder.keep(value),
        }
    }

    fn read(&mut self, ptr: Value, index: u32, ty: Ty) -> Value {
        let (slot, offset) = self.slots.locate(ptr, index * ty.size());
        self.builder.bytes_of(self.current[slot], offset, ty)
    }

    fn write(&mut self, block: BlockId, ptr: Value, index: u32, value: Value) {
        let ty = self.builder.function.type_of(value);
        let (slot, offset) = self.slots.locate(ptr, index * ty.size());
        let whole = self.slots.all[slot];
        let mut value = self.builder.reinterpret(self.rewrites.resolve(value), whole.ty);
        if ty.size() < whole.size {
            let shift = u64::from(8 * offset);
            let others =
                self.builder.binary_with(BinOp::And, self.current[slot], !(ty.truncate(!0) << shift));
            value = self.builder.binary_with(BinOp::Shl, value, shift);
            value = self.builder.binary(BinOp::Or, others, value);
        }
        self.set(block, slot, value);
    }
}
