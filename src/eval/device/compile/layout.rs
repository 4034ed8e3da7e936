//! Orders a function's blocks so that lanes reconverge where nvcc's do.
//!
//! Each block follows its predecessors, and each loop is contiguous, so lanes meet at the first block that
//! they have in common, and those that leave a loop wait for the rest. The code before a `break` or an early
//! `return` is different: lanes run it as they leave, so it is placed within the loop.

use la_arena::ArenaMap;

use crate::ir::cfg::Cfg;
use crate::ir::dominators::Dominators;
use crate::ir::loops::{LoopId, Loops};
use crate::ir::{BlockId, Function, Terminator};
use crate::sort;

pub struct Layout {
    pub cfg: Cfg,
    pub loops: Loops,
    pub order: Vec<BlockId>,
    position: ArenaMap<BlockId, u32>,
    /// The innermost loop that each block is placed in.
    home: ArenaMap<BlockId, LoopId>,
    /// The position of each loop's last block.
    last: ArenaMap<LoopId, u32>,
}

impl Layout {
    pub fn new(function: &Function) -> Self {
        let cfg = Cfg::new(function);
        let dominators = Dominators::new(&cfg);
        let loops = Loops::new(&cfg, &dominators);
        let home = cfg.order.iter().filter_map(|&block| Some((block, loops.innermost(block)?))).collect();
        let (position, last) = (ArenaMap::new(), ArenaMap::new());
        let mut layout = Self { order: cfg.order.clone(), cfg, loops, position, home, last };

        // A block sorts by the headers of the loops around it, and then by its own rank.
        let mut ranks: ArenaMap<BlockId, [usize; 2]> =
            layout.order.iter().enumerate().map(|(position, &block)| (block, [position, 0])).collect();
        for id in layout.loops.all.iter().map(|(id, _)| id).collect::<Vec<_>>() {
            for (from, region) in layout.side_exits(function, &dominators, id) {
                for block in region {
                    layout.home.insert(block, id);
                    ranks[block] = [ranks[from][0], layout.cfg.position(block)];
                }
            }
        }
        let mut keyed: Vec<_> =
            layout.order.iter().map(|&block| (layout.key(block, &ranks), block)).collect();
        sort::by(&mut keyed, |a, b| a.0.cmp(&b.0));
        for (position, (_, block)) in (0u32..).zip(keyed) {
            layout.order[position as usize] = block;
            layout.position.insert(block, position);
            for id in layout.around(block).collect::<Vec<_>>() {
                layout.last.insert(id, position);
            }
        }
        layout
    }

    fn key(&self, block: BlockId, ranks: &ArenaMap<BlockId, [usize; 2]>) -> Vec<[usize; 2]> {
        let mut key = vec![ranks[block]];
        key.extend(self.around(block).map(|id| ranks[self.loops.all[id].header]));
        key.reverse();
        key
    }

    /// The code that only one early exit of a loop leads to, with the block that it is left from.
    fn side_exits(
        &self,
        function: &Function,
        dominators: &Dominators,
        id: LoopId,
    ) -> Vec<(BlockId, Vec<BlockId>)> {
        let this = &self.loops.all[id];
        let mut exits = self.loops.exits(function, id);
        exits.retain(|&(_, to)| !is_plain_return(function, to));
        let from_latch = exits.iter().find(|exit| this.latches.contains(&exit.0));
        let Some(&(_, main)) = from_latch.or(exits.first()) else { return Vec::new() };
        exits.retain(|&(from, to)| {
            to != main && self.cfg.predecessors(to).len() == 1 && self.loops.innermost(from) == Some(id)
        });
        let region = |start: BlockId| {
            let dominated = dominators.preorder.iter().skip_while(|&&block| block != start);
            dominated.take_while(|&&block| dominators.dominates(start, block)).copied().collect::<Vec<_>>()
        };
        let is_straight =
            |blocks: &[BlockId]| blocks.iter().all(|&block| self.loops.headed_by(block).is_none());
        exits.into_iter().map(|(from, to)| (from, region(to))).filter(|exit| is_straight(&exit.1)).collect()
    }

    pub fn position(&self, block: BlockId) -> u32 {
        self.position[block]
    }

    pub fn home(&self, block: BlockId) -> Option<LoopId> {
        self.home.get(block).copied()
    }

    /// The loops that a block is placed in, innermost first.
    pub fn around(&self, block: BlockId) -> impl Iterator<Item = LoopId> + '_ {
        std::iter::successors(self.home(block), |&id| self.loops.all[id].parent)
    }

    pub fn contains(&self, id: LoopId, block: BlockId) -> bool {
        (self.position(self.loops.all[id].header)..=self.last[id]).contains(&self.position(block))
    }

    pub fn last_block(&self, id: LoopId) -> BlockId {
        self.order[self.last[id] as usize]
    }

    /// The loop that an edge repeats.
    pub fn repeated_by(&self, from: BlockId, to: BlockId) -> Option<LoopId> {
        self.loops.headed_by(to).filter(|&id| self.contains(id, from))
    }

    /// Whether some edge leads backwards without repeating a loop, as a `goto` into one does.
    pub fn is_irreducible(&self, function: &Function) -> bool {
        self.order.iter().any(|&from| {
            let is_stray =
                |to| self.position(to) <= self.position(from) && self.repeated_by(from, to).is_none();
            function.blocks[from].end.successors().any(is_stray)
        })
    }
}

/// Whether a block only returns, so that lanes have no reason to wait for each other there.
pub fn is_plain_return(function: &Function, block: BlockId) -> bool {
    let block = &function.blocks[block];
    block.insts.is_empty() && block.end == Terminator::Return(None)
}
