//! Replaces a loop with a sequence of stages, each of which runs some of its rounds.
//!
//! Lanes wait for each other between stages. That is how unrolling changes which lanes travel together.

use crate::ir::loops::LoopId;
use crate::ir::{BinOp, BlockId, Cmp, Function, Terminator, Unroll, Value};
use crate::opt::edit::regions::{self, Copier};
use crate::opt::edit::{Builder, Forest};

pub enum Stage {
    /// This many rounds, one after the other.
    Straight(u64),
    /// Up to `most` rounds, one after the other, with a test of `rounds` before each.
    Tested { rounds: Value, most: u32 },
    /// A loop that goes round `times` times, with `copies` of the body in it.
    Loop { times: Value, copies: u32, unroll: Option<Unroll> },
}

pub struct Plan {
    pub id: LoopId,
    pub stages: Vec<Stage>,
}

/// Carries out plans for loops that do not overlap. Returns whether there were any, in which case the
/// function needs promotion.
pub fn apply(function: &mut Function, forest: &Forest, plans: &[Plan]) -> bool {
    if plans.is_empty() {
        return false;
    }
    let regions: Vec<_> = plans.iter().map(|plan| &forest.loops.all[plan.id].blocks[..]).collect();
    regions::isolate(function, &regions);
    for (plan, blocks) in plans.iter().zip(regions) {
        let (latch, end) = (forest.latch(plan.id), forest.preheader(plan.id));
        let exit = function.blocks[latch].end.successors().find(|&next| next != blocks[0]);
        function.blocks[blocks[0]].unroll = None;
        let mut chain = Chain { function, copier: Copier::new(), blocks, latch, end };
        plan.stages.iter().for_each(|stage| chain.add_stage(stage));
        chain.function.blocks[chain.end].end = exit.map_or(Terminator::Unreachable, Terminator::Jump);
    }
    true
}

struct Chain<'a> {
    function: &'a mut Function,
    copier: Copier,
    blocks: &'a [BlockId],
    latch: BlockId,
    /// The block that the next piece follows.
    end: BlockId,
}

impl Chain<'_> {
    fn add_stage(&mut self, stage: &Stage) {
        let after = self.new_block();
        match *stage {
            Stage::Straight(rounds) => (0..rounds).for_each(|_| self.add_round()),
            Stage::Tested { rounds, most } => {
                for done in 0..most {
                    self.leave_if(rounds, done, after);
                    self.add_round();
                }
            }
            Stage::Loop { times, copies, .. } if self.function.as_constant(times) == Some(1) => {
                (0..copies).for_each(|_| self.add_round())
            }
            Stage::Loop { times, copies, unroll } => return self.add_loop(times, copies, unroll, after),
        }
        self.go_to(after);
    }

    fn add_loop(&mut self, times: Value, copies: u32, unroll: Option<Unroll>, after: BlockId) {
        self.leave_if(times, 0, after);
        let (preheader, header) = (self.end, self.new_block());
        self.go_to(header);
        self.function.blocks[header].unroll = unroll;
        let left = self.function.add_phi(header, vec![(preheader, times)], self.function.type_of(times));
        (0..copies).for_each(|_| self.add_round());

        let (latch, loc) = (self.end, self.function.blocks[header].loc);
        let mut builder = Builder::new(self.function, loc);
        let fewer = builder.binary_with(BinOp::Sub, left, 1);
        let cond = builder.compare_with(Cmp::Ne, fewer, 0);
        builder.append_to(latch);
        self.function.edit_phis(header, &mut |entries| entries.push((latch, fewer)));
        self.function.blocks[latch].end = Terminator::Branch { cond, then: header, otherwise: after };
        self.end = after;
    }

    /// Adds a copy of the body, without the test in its latch.
    fn add_round(&mut self) {
        let first = self.copier.copy(self.function, self.blocks);
        self.go_to(first);
        self.end = self.copier.copy_of(self.latch);
    }

    fn leave_if(&mut self, value: Value, equals: u32, otherwise: BlockId) {
        let (then, loc) = (self.new_block(), self.function.blocks[self.blocks[0]].loc);
        let mut builder = Builder::new(self.function, loc);
        let cond = builder.compare_with(Cmp::Ne, value, equals.into());
        builder.append_to(self.end);
        self.function.blocks[self.end].end = Terminator::Branch { cond, then, otherwise };
        self.end = then;
    }

    fn new_block(&mut self) -> BlockId {
        self.function.add_block(self.function.blocks[self.blocks[0]].loc)
    }

    fn go_to(&mut self, block: BlockId) {
        self.function.blocks[self.end].end = Terminator::Jump(block);
        self.end = block;
    }
}
