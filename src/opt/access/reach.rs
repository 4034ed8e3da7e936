//! The accesses after a block's own that ptxas can still bring to it.

use crate::ir::dominators::Dominators;
use crate::ir::{BlockId, Function, Inst, Terminator};
use crate::opt::analysis::cost::{calls_subroutine, is_predicated};
use crate::opt::analysis::memory::{Event, Memory};
use crate::opt::edit::{Forest, Table};

/// The most events, and the most blocks, that are searched for one access's neighbours.
pub const MAX_EVENTS: usize = 300;
const MAX_BLOCKS: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    /// In the block itself.
    Own,
    /// In a later block that the same lanes reach, or that is short enough to be predicated.
    Later,
    /// Under a branch. It can only stand in the way.
    Conditional,
}

pub struct Step {
    pub event: Event,
    pub standing: Standing,
    /// How many subroutine calls come before it. Two accesses merge only if none is between them.
    pub calls: u32,
}

pub struct Reach<'a> {
    forest: &'a Forest,
    memory: &'a Memory<'a>,
    after: Dominators,
    calls: Table<Inst, u32>,
}

impl<'a> Reach<'a> {
    pub fn new(function: &Function, forest: &'a Forest, memory: &'a Memory) -> Self {
        let (mut calls, mut count) = (Table::new(0), 0);
        for (_, value) in function.placed() {
            count += u32::from(calls_subroutine(function, value));
            calls[value] = count;
        }
        let after = Dominators::post(function, &forest.cfg, |end| matches!(end, Terminator::Return(_)));
        Self { forest, memory, after, calls }
    }

    pub fn own(&self, block: BlockId) -> Vec<Step> {
        let mut steps = Vec::new();
        self.add(block, Standing::Own, &mut steps);
        steps
    }

    /// Adds the events of the blocks that follow, as far as the next loop or the next way in from elsewhere.
    pub fn extend_beyond(&self, function: &Function, block: BlockId, steps: &mut Vec<Step>) {
        let Forest { cfg, dominators, loops } = self.forest;
        for &next in cfg.order[cfg.position(block) + 1..].iter().take(MAX_BLOCKS) {
            if !dominators.dominates(block, next) || loops.innermost(next) != loops.innermost(block) {
                break;
            }
            let is_later = self.after.dominates(next, block) || is_predicated(function, next);
            self.add(next, if is_later { Standing::Later } else { Standing::Conditional }, steps);
        }
    }

    fn add(&self, block: BlockId, standing: Standing, steps: &mut Vec<Step>) {
        let step = |&event: &Event| Step { event, standing, calls: self.calls[event.inst] };
        steps.extend(self.memory.events[block].iter().map(step));
    }
}
