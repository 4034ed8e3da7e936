//! Views of the control flow for passes that change it.

use super::{BlockSet, Table};
use crate::ir::cfg::{Cfg, distinct_successors};
use crate::ir::dominators::Dominators;
use crate::ir::loops::{LoopId, Loops};
use crate::ir::{Block, BlockId, Function, Terminator};

/// Predecessors that are kept up to date as edges move.
pub struct Graph {
    /// Reverse post-order, as it was at the start. Blocks that were since cut off have no sources.
    pub order: Vec<BlockId>,
    pub sources: Table<Block, Vec<BlockId>>,
    /// The targets of back edges.
    pub headers: BlockSet,
}

impl Graph {
    pub fn new(function: &Function) -> Self {
        let cfg = Cfg::new(function);
        let (mut sources, mut headers) = (Table::new(Vec::new()), Table::new(false));
        for &block in &cfg.order {
            let from = cfg.predecessors(block);
            headers[block] = from.iter().any(|&source| cfg.position(source) >= cfg.position(block));
            sources[block] = from.to_vec();
        }
        Self { order: cfg.order, sources, headers }
    }

    pub fn is_live(&self, function: &Function, block: BlockId) -> bool {
        block == function.entry || !self.sources[block].is_empty()
    }

    /// Whether `source` is the only way into `block`.
    pub fn only_from(&self, block: BlockId, source: BlockId) -> bool {
        self.sources[block] == [source]
    }

    /// Gives a block a new terminator. Phis are the caller's concern.
    pub fn set_end(&mut self, function: &mut Function, block: BlockId, end: Terminator) {
        for next in function.blocks[block].end.successors() {
            self.sources[next].retain(|&source| source != block);
        }
        for next in end.successors() {
            if !self.sources[next].contains(&block) {
                self.sources[next].push(block);
            }
        }
        function.blocks[block].end = end;
    }

    /// Cuts off a block that nothing jumps to any more, and drops it from its successors' phis.
    pub fn discard(&mut self, function: &mut Function, block: BlockId) {
        for next in distinct_successors(function, block) {
            function.edit_phis(next, &mut |entries| entries.retain(|entry| entry.0 != block));
        }
        self.set_end(function, block, Terminator::Unreachable);
    }
}

/// A function's loops, each with one latch and with a preheader that only jumps to it.
pub struct Forest {
    pub cfg: Cfg,
    pub dominators: Dominators,
    pub loops: Loops,
}

impl Forest {
    /// Adds the blocks that the loops lack.
    pub fn new(function: &mut Function) -> Self {
        let forest = Self::as_it_stands(function);
        let blocks = function.blocks.len();
        for each in forest.loops.all.values() {
            let sources = forest.cfg.predecessors(each.header).iter().copied();
            let entries: Vec<_> = sources.filter(|source| !each.latches.contains(source)).collect();
            if entries.len() > 1 || function.jump_target(entries[0]).is_none() {
                gather(function, each.header, &entries);
            }
            if each.latches.len() > 1 {
                gather(function, each.header, &each.latches);
            }
        }
        if function.blocks.len() == blocks { forest } else { Self::as_it_stands(function) }
    }

    fn as_it_stands(function: &Function) -> Self {
        let cfg = Cfg::new(function);
        let dominators = Dominators::new(&cfg);
        Self { loops: Loops::new(&cfg, &dominators), cfg, dominators }
    }

    pub fn preheader(&self, id: LoopId) -> BlockId {
        self.cfg.predecessors(self.loops.all[id].header)[0]
    }

    pub fn latch(&self, id: LoopId) -> BlockId {
        self.loops.all[id].latches[0]
    }

    /// Whether a block of the loop runs whenever the loop is entered.
    pub fn always_runs(&self, function: &Function, id: LoopId, block: BlockId) -> bool {
        let exits = self.loops.exits(function, id);
        exits
            .iter()
            .map(|exit| exit.0)
            .chain([self.latch(id)])
            .all(|last| self.dominators.dominates(block, last))
    }
}

/// Sends some of the edges into a block through one new block.
fn gather(function: &mut Function, target: BlockId, sources: &[BlockId]) {
    let middle = function.add_jump(target, function.blocks[target].loc);
    sources.iter().for_each(|&source| function.retarget(source, target, middle));
    let mut joined = Vec::new();
    for phi in function.phis(target).to_vec() {
        let entries: Vec<_> =
            sources.iter().map(|&source| (source, function.incoming(phi, source))).collect();
        joined.push(match entries[..] {
            [(_, only)] => only,
            _ => function.add_phi(middle, entries, function.type_of(phi)),
        });
    }
    let mut joined = joined.into_iter();
    function.edit_phis(target, &mut |entries| {
        entries.retain(|entry| !sources.contains(&entry.0));
        entries.extend(joined.next().map(|value| (middle, value)));
    });
}
