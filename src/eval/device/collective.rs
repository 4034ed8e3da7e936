//! Shuffles, votes, the clock, and calls to the runtime.

use super::alu::LANEWISE_WORK;
use super::code::Instr;
use super::pattern::{Patterns, UNIFORM};
use super::register::{Lanes, Register, ZEROS, each_quad, is_wide, quad_mask};
use super::warp::{Context, Warp};
use super::{Halt, Machine};
use crate::access::{WARP, lanes_of};
use crate::diagnostic::Diagnostic;
use crate::eval::memory::{Fault, Kind, Window, offset_of};
use crate::eval::runtime::{self, Interrupt};
use crate::ir::{Effect, RuntimeCall, Ty, WarpOp};
use crate::source::Span;

/// The work of one lane's call to the runtime.
const CALL_WORK: u64 = 300;

impl Machine<'_> {
    #[inline(never)]
    pub(super) fn collective(
        &mut self,
        regs: &mut [Register],
        context: &mut Context,
        instr: &Instr,
        op: WarpOp,
    ) {
        let (args, active) = (&self.program.calls[instr.x as usize].args, context.flow.active);
        let to = instr.to as usize;
        match (op, args.as_slice()) {
            (WarpOp::Shuffle, &[(ty, value), (Ty::I32, source)]) if ty != Ty::I1 && !is_wide(ty) => {
                shuffle(regs, &self.patterns, [to, value as usize, source as usize], active);
                self.surcharge += LANEWISE_WORK / 4;
            }
            (WarpOp::Ballot, &[predicate]) => {
                let ballot = self.ballot(regs, predicate) & active;
                regs[to].set_uniform(ballot.into());
            }
            (WarpOp::Clock, _) => {
                // It speeds up as it goes, so that a kernel that sleeps wakes soon.
                context.clock = context.clock.saturating_add(32 + context.clock / 256);
                regs[to].set_uniform(context.clock);
            }
            (WarpOp::Shuffle | WarpOp::Match, &[(ty, value), ref rest @ ..]) => {
                let values = regs[value as usize].lanes(&self.patterns, ty);
                let sources = rest.first().map(|&(ty, reg)| regs[reg as usize].lanes(&self.patterns, ty));
                let result = |lane: usize| match &sources {
                    Some(sources) if active >> (sources[lane] % WARP as u64) & 1 == 0 => 0,
                    Some(sources) => values[sources[lane] as usize % WARP],
                    None => lanes_of(active)
                        .filter(|&other| values[other] == values[lane])
                        .map(|other| 1 << other)
                        .sum(),
                };
                regs[to].set_lanes(instr.ty, &std::array::from_fn(result));
                self.surcharge += if op == WarpOp::Match { 16 * LANEWISE_WORK } else { 2 * LANEWISE_WORK };
            }
            _ => {}
        }
    }

    /// The lanes whose value is not zero.
    pub(super) fn ballot(&self, regs: &mut [Register], (ty, predicate): (Ty, u32)) -> u32 {
        let predicate = &mut regs[predicate as usize];
        if ty == Ty::I1 {
            return predicate.base as u32;
        }
        predicate.spread(&self.patterns, is_wide(ty));
        let mut lanes = 0;
        for lane in 0..WARP {
            lanes |= u32::from(predicate.spread_lane(is_wide(ty), lane) != 0) << lane;
        }
        lanes
    }

    pub(super) fn runtime_call(
        &mut self,
        warp: &mut Warp,
        instr: &Instr,
        which: RuntimeCall,
    ) -> Result<(), Halt> {
        let call = &self.program.calls[instr.x as usize];
        let (regs, context) = (&mut warp.registers[warp.context.register_start..], &mut warp.context);
        let mut results: Lanes = [0; WARP];
        for lane in lanes_of(context.flow.active) {
            let value = |&(ty, reg): &(Ty, u32)| (ty, regs[reg as usize].lane(&self.patterns, ty, lane));
            let args = call.args.iter().map(value).collect();
            let error = |message: &str| Halt::Fault(Diagnostic::error("abort", call.span, message).into());
            results[lane] = match self.call_with_own_memory(context, lane, which, args, call.span) {
                Ok(result) => result,
                Err(Interrupt::Error(diagnostic)) => return Err(Halt::Fault(diagnostic)),
                Err(Interrupt::Exit(_)) => return Err(error("a thread of this kernel stopped the program")),
                Err(Interrupt::Memory(fault)) => {
                    self.runtime_fault(context, lane, fault, call.span);
                    0
                }
            };
            self.surcharge += CALL_WORK;
        }
        regs[instr.to as usize].set_lanes(instr.ty, &results);
        self.changes += 1;
        self.check_limits(call.span)
    }

    /// The runtime knows nothing of shared and local memory, so it is lent a copy of what arguments point into.
    fn call_with_own_memory(
        &mut self,
        context: &mut Context,
        lane: usize,
        which: RuntimeCall,
        mut args: Vec<(Ty, u64)>,
        span: Span,
    ) -> Result<u64, Interrupt> {
        let stride = self.local_stride as usize;
        let own = [
            (Window::SHARED, &mut self.block.shared[..]),
            (Window::LOCAL, &mut context.local[lane * stride..][..stride]),
        ];
        let mut lent = Vec::new();
        for (window, bytes) in own {
            let points_into = |arg: &(Ty, u64)| arg.0 == Ty::Ptr && Window::of(arg.1) == window;
            if args.iter().any(points_into) {
                let copy = self
                    .world
                    .memory
                    .allocate(Kind::Host, bytes.len() as u64, span)
                    .ok_or(Fault::Exhausted)?;
                self.world.memory.write(copy, bytes)?;
                args.iter_mut()
                    .filter(|arg| points_into(arg))
                    .for_each(|arg| arg.1 = copy.wrapping_add_signed(offset_of(arg.1)));
                self.surcharge += bytes.len() as u64 / 32;
                self.hazards.is_off |= window == Window::SHARED;
                lent.push((window, copy, bytes));
            }
        }
        if let Effect::Writes(index) = which.effect()
            && let Some(&(_, pointer)) = args.get(usize::from(index))
        {
            self.writes.note_spoiled(None, pointer);
        }
        let mut result = runtime::call_from_kernel(self.world, which, &args, span);
        for (window, copy, bytes) in lent {
            self.world.memory.read(copy, bytes).ok();
            self.world.memory.free(copy);

            if let Ok(pointer) = &mut result
                && Window::of(*pointer) == Window::of(copy)
            {
                *pointer = window.base().wrapping_add_signed(offset_of(*pointer));
            }
        }
        result
    }
}

/// Shuffles 32-bit values. What an idle lane supplies is undefined, and here it is zero.
fn shuffle(regs: &mut [Register], patterns: &Patterns, [to, value, source]: [usize; 3], active: u32) {
    regs[value].spread(patterns, false);
    let mut supplied = ZEROS;
    each_quad!(q => supplied[q] = regs[value].rows[0][q] & quad_mask(active, q));
    let supplied: &[u32; WARP] = bytemuck::cast_ref(&supplied);
    if regs[source].form == UNIFORM {
        let lane = regs[source].base as usize % WARP;
        return regs[to].set_uniform(supplied[lane].into());
    }
    regs[source].spread(patterns, false);
    for first in (0..WARP).step_by(8) {
        each_quad!(i => regs[to].narrow_mut()[first + i] = supplied[regs[source].narrow()[first + i] as usize % WARP]);
    }
    regs[to].set_varying();
}
