//! Runs a sample of a long loop's iterations, each of which counts for those around it.

use super::Machine;
use super::code::{Counted, Sum, Test};
use super::pattern::Patterns;
use super::register::{Register, is_wide};
use super::warp::Warp;
use crate::access::lanes_of;
use crate::ir::Cmp;

/// The work of following a loop's arithmetic in one lane.
const LANE_WORK: u64 = 24;

/// A loop that is being sampled. No lane leaves it until the iterations that are covered have passed.
pub struct Skip {
    /// The loop, and the depth of the call that it runs in.
    key: (u32, usize),
    covered: u64,
    left: u64,
    /// The iterations to pass over once the current one ends.
    trailing: u64,
    outer_weight: f64,
}

impl Machine<'_> {
    /// Called between two iterations of a loop.
    pub(super) fn extrapolate(&mut self, warp: &mut Warp, id: u32) {
        let Some(counted) = &self.program.loops[id as usize].counted else { return };
        // The warps of a block must agree on a loop that holds a barrier.
        let Some(samples) = (if counted.has_barrier { self.block.loop_samples } else { self.loop_samples })
        else {
            return;
        };
        let (regs, context) = (&mut warp.registers[warp.context.register_start..], &mut warp.context);
        let (key, active) = ((id, context.callers.len()), context.flow.active);

        let mut skip = match context.skips.pop_if(|skip| skip.key == key) {
            Some(skip) => skip,
            None => {
                let mut fewest = u64::MAX;
                for lane in lanes_of(active) {
                    self.surcharge += LANE_WORK;
                    fewest = fewest.min(Lane { regs, patterns: &self.patterns, lane }.iterations(counted));
                    if fewest <= 2 * samples || fewest == u64::MAX {
                        return;
                    }
                }
                Skip { key, covered: fewest - 1, left: fewest - 1, trailing: 0, outer_weight: context.weight }
            }
        };

        // A stride with no small factor meets every alignment equally often.
        let least = skip.covered.div_ceil(samples);
        let stride =
            (least..).find(|stride| [2, 3, 5, 7].iter().all(|factor| stride % factor != 0)).unwrap_or(least);
        let stands_for = stride.min(skip.left);
        let leading = stands_for.saturating_sub(1) / 2;
        advance(regs, &mut self.patterns, counted, active, skip.trailing + leading);
        self.surcharge += LANE_WORK * u64::from(active.count_ones() + 8);
        self.leave_work_out();
        self.count_issued(context.weight);
        context.weight = skip.outer_weight * stands_for.max(1) as f64;
        if stands_for > 0 {
            (skip.left, skip.trailing) = (skip.left - stands_for, stands_for - 1 - leading);
            context.skips.push(skip);
        }
    }
}

/// Moves a loop's variables on by some iterations.
fn advance(regs: &mut [Register], patterns: &mut Patterns, counted: &Counted, active: u32, iterations: u64) {
    for (reg, ty, step) in &counted.inductions {
        let mut lanes = regs[*reg as usize].lanes(patterns, *ty);
        let step_of = |lane: usize| Lane { regs, patterns, lane }.sum(step) as u64;
        // Idle lanes keep their values, which only a function that is compiled under masks needs.
        for lane in lanes_of(active) {
            lanes[lane] = ty.truncate(lanes[lane].wrapping_add(step_of(lane).wrapping_mul(iterations)));
        }
        regs[*reg as usize].set_lanes(*ty, &lanes);
        patterns.regularise(&mut regs[*reg as usize], is_wide(*ty));
    }
}

struct Lane<'a> {
    regs: &'a [Register],
    patterns: &'a Patterns,
    lane: usize,
}

impl Lane<'_> {
    fn sum(&self, sum: &Sum) -> i64 {
        sum.iter().fold(0i64, |total, term| {
            let bits = self.regs[term.reg as usize].lane(self.patterns, term.ty, self.lane);
            let value = if term.signed { term.ty.signed(bits) } else { bits as i64 };
            total.wrapping_add(value.wrapping_mul(term.factor))
        })
    }

    /// The iterations that are sure to run to their end. The largest number stands for no end.
    fn iterations(&self, counted: &Counted) -> u64 {
        counted.tests.iter().map(|test| self.passes(counted, test).unwrap_or(0)).min().unwrap_or(u64::MAX)
    }

    /// How many times in a row a test will hold. `None` where that overflows.
    fn passes(&self, counted: &Counted, test: &Test) -> Option<u64> {
        let is_unsigned = matches!(test.cmp, Cmp::ULt | Cmp::ULe);
        let value = |side: &Sum| {
            let bits = test.ty.truncate(self.sum(side) as u64);
            if is_unsigned { i64::try_from(bits).ok() } else { Some(test.ty.signed(bits)) }
        };
        let growth = |side: &Sum| {
            let step_of = |reg| counted.inductions.iter().find(|each| each.0 == reg);
            let steps = side.iter().filter_map(|term| {
                let (_, ty, step) = step_of(term.reg)?;
                Some(ty.signed(self.sum(step) as u64).wrapping_mul(term.factor))
            });
            test.ty.signed(steps.fold(0, i64::wrapping_add) as u64)
        };
        let [left, right] = &test.sides;
        let (gap, closing) =
            (value(right)?.checked_sub(value(left)?)?, growth(left).checked_sub(growth(right))?);
        let gap = if matches!(test.cmp, Cmp::SLe | Cmp::ULe) { gap.checked_add(1)? } else { gap };
        Some(match test.cmp {
            Cmp::Eq => 0,
            Cmp::Ne if gap == 0 => 0,
            Cmp::Ne if gap.checked_rem(closing) == Some(0) && gap / closing > 0 => (gap / closing) as u64,
            Cmp::Ne => u64::MAX,
            _ if gap <= 0 => 0,
            _ if closing <= 0 => u64::MAX,
            _ => (gap as u64).div_ceil(closing as u64),
        })
    }
}
