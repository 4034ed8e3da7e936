//! Turns `while (test) body` into `if (test) do body while (test)`.
//!
//! The body then runs whenever the loop is entered, which hoisting and unrolling need.

use crate::ir::{Function, Intrinsic, Op, Terminator};
use crate::opt::analysis::cost::size_of_blocks;
use crate::opt::edit::Forest;
use crate::opt::edit::regions::{self, Copier};

/// The largest test that is copied.
const MAX_HEADER: u32 = 16;

/// Returns whether anything changed, in which case the function needs promotion.
pub fn run(function: &mut Function) -> bool {
    let forest = Forest::new(function);
    let mut plans = Vec::new();
    for (id, each) in forest.loops.all.iter() {
        let stays = |block| forest.loops.contains(id, block);
        let Terminator::Branch { then, otherwise, .. } = function.blocks[each.header].end else { continue };
        let is_copyable = |&value: &_| !matches!(function.op(value), Op::Intrinsic(Intrinsic::Warp(_), _));
        if stays(then) != stays(otherwise)
            && function.blocks[forest.latch(id)].end.successors().all(stays)
            && size_of_blocks(function, &[each.header]) <= MAX_HEADER
            && function.blocks[each.header].insts.iter().all(is_copyable)
        {
            plans.push(([each.header], forest.preheader(id), usize::from(!stays(then))));
        }
    }
    if plans.is_empty() {
        return false;
    }
    regions::isolate(function, &plans.iter().map(|plan| &plan.0[..]).collect::<Vec<_>>());
    let mut copier = Copier::new();
    for (region @ [header], preheader, successor) in plans {
        let (loc, unroll) = (function.blocks[header].loc, function.blocks[header].unroll.take());
        let guard = copier.copy(function, &region);
        function.retarget(preheader, header, guard);
        let body = function.blocks[header].end.successors().nth(successor).unwrap_or(header);
        (function.blocks[body].loc, function.blocks[body].unroll) = (loc, unroll);
    }
    true
}
