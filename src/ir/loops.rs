//! The forest of natural loops. A cycle that can be entered at two places is not one of them.

use la_arena::{Arena, ArenaMap, Idx};

use super::cfg::Cfg;
use super::dominators::Dominators;
use super::{BlockId, Function};

pub type LoopId = Idx<Loop>;

#[derive(Clone, Debug)]
pub struct Loop {
    pub header: BlockId,
    pub parent: Option<LoopId>,
    /// 1 for an outermost loop.
    pub depth: u32,
    pub is_innermost: bool,
    /// In reverse post-order, so the header is first. Includes the blocks of inner loops.
    pub blocks: Vec<BlockId>,
    /// The blocks that jump back to the header.
    pub latches: Vec<BlockId>,
}

#[derive(Clone, Debug, Default)]
pub struct Loops {
    /// An inner loop comes before the loop around it.
    pub all: Arena<Loop>,
    innermost: ArenaMap<BlockId, LoopId>,
}

impl Loops {
    pub fn new(cfg: &Cfg, dominators: &Dominators) -> Self {
        let mut loops = Self::default();
        for &header in cfg.order.iter().rev() {
            let sources = cfg.predecessors(header).iter().copied();
            let latches: Vec<_> = sources.filter(|&source| dominators.dominates(header, source)).collect();
            if !latches.is_empty() {
                loops.discover(cfg, header, latches);
            }
        }
        for &block in &cfg.order {
            let mut around = loops.innermost(block);
            while let Some(id) = around {
                around = loops.all[id].parent;
                loops.all[id].blocks.push(block);
                if loops.all[id].header == block {
                    loops.all[id].depth = around.map_or(1, |outer| loops.all[outer].depth + 1);
                }
            }
        }
        loops
    }

    /// Walks back from the latches, adopting the inner loops on the way.
    fn discover(&mut self, cfg: &Cfg, header: BlockId, latches: Vec<BlockId>) {
        let mut stack = latches.clone();
        let new = Loop { header, parent: None, depth: 0, is_innermost: true, blocks: Vec::new(), latches };
        let id = self.all.alloc(new);
        self.innermost.insert(header, id);
        while let Some(block) = stack.pop() {
            match self.around(block).last() {
                None => {
                    self.innermost.insert(block, id);
                    stack.extend(cfg.predecessors(block));
                }
                Some(inner) if inner != id => {
                    self.all[inner].parent = Some(id);
                    self.all[id].is_innermost = false;
                    stack.extend(cfg.predecessors(self.all[inner].header));
                }
                Some(_) => {}
            }
        }
    }

    #[inline]
    pub fn innermost(&self, block: BlockId) -> Option<LoopId> {
        self.innermost.get(block).copied()
    }

    /// The loops that hold a block, innermost first.
    pub fn around(&self, block: BlockId) -> impl Iterator<Item = LoopId> + '_ {
        std::iter::successors(self.innermost(block), |&id| self.all[id].parent)
    }

    pub fn contains(&self, id: LoopId, block: BlockId) -> bool {
        self.around(block).any(|around| around == id)
    }

    /// How many loops hold a block.
    pub fn depth(&self, block: BlockId) -> u32 {
        self.innermost(block).map_or(0, |id| self.all[id].depth)
    }

    pub fn headed_by(&self, block: BlockId) -> Option<LoopId> {
        self.innermost(block).filter(|&id| self.all[id].header == block)
    }

    /// The distinct edges that leave a loop, as (inside, outside).
    pub fn exits(&self, function: &Function, id: LoopId) -> Vec<(BlockId, BlockId)> {
        let mut exits = Vec::new();
        for &block in &self.all[id].blocks {
            for next in function.blocks[block].end.successors() {
                if !self.contains(id, next) && !exits.contains(&(block, next)) {
                    exits.push((block, next));
                }
            }
        }
        exits
    }
}
