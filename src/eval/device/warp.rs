//! A warp's state, and the instructions that the interpreter leaves to its caller: calls, returns and waits.

use super::code::{Instr, Opcode, Pc, Reg};
use super::extrapolate::Skip;
use super::flow::Flow;
use super::list::List;
use super::register::{self, Register};
use super::{Halt, Machine};
use crate::access::lanes_of;
use crate::diagnostic::Diagnostic;
use crate::eval::function_address;
use crate::ir::{Ty, WarpOp};
use crate::source::Span;
use crate::words::grouped;

/// How deep a kernel's calls may nest.
const MAX_CALL_DEPTH: usize = 1024;
/// The most registers that one warp may hold, over all its calls.
pub const MAX_REGISTERS: usize = 1 << 15;
/// A loop that polls this often, while memory stays the same, is waiting for another thread.
const IDLE_POLLS: u32 = 16;
/// Any loop that polls lets others run this often.
const BUSY_POLLS: u32 = 4096;

pub struct Warp {
    /// Those of every call, the kernel's first.
    pub registers: List<Register>,
    pub context: Context,
    pub status: Status,
}

#[derive(Clone, Copy)]
pub enum Status {
    Ready,
    /// At the barrier with this address.
    Waiting(Pc),
    /// Its last lanes returned at this address.
    Done(Pc),
}

/// All of a warp but its registers.
#[derive(Default)]
pub struct Context {
    /// Within its block.
    pub index: u32,
    /// The lanes that have a thread.
    pub lanes: u32,
    pub flow: Flow,
    /// The calls that are waiting for the current one.
    pub callers: Vec<Caller>,
    pub register_start: usize,
    /// Each lane's local memory in turn.
    pub local: Vec<u8>,
    /// Where the current call's part of that starts and ends.
    pub frame_start: u32,
    pub frame_end: u32,

    /// How many times each request counts.
    pub weight: f64,
    pub skips: Vec<Skip>,
    pub clock: u64,
    pub polls: Polls,
}

pub struct Caller {
    /// Its address is that of the call.
    flow: Flow,
    register_start: usize,
    frame_start: u32,
}

/// What tells a loop that waits from one that works.
#[derive(Default)]
pub struct Polls {
    pub total: u32,
    idle: u32,
    /// The changes to memory and the active lanes at the last poll.
    seen: (u64, u32),
    /// The changes to memory when lanes last gave way.
    changes: u64,
    pub span: Option<Span>,
}

impl Warp {
    #[inline(always)]
    pub fn is_ready(&self) -> bool {
        matches!(self.status, Status::Ready)
    }

    #[inline(always)]
    pub fn barrier(&self) -> Option<Pc> {
        if let Status::Waiting(pc) = self.status { Some(pc) } else { None }
    }
    pub fn registers_of_call(&mut self) -> &mut [Register] {
        &mut self.registers[self.context.register_start..]
    }
}

impl Machine<'_> {
    /// Runs a warp until it is done, reaches a barrier, or is spinning.
    #[inline(always)]
    pub(super) fn run_warp(&mut self, warp: &mut Warp) -> Result<(), Halt> {
        loop {
            let (regs, context) = (&mut warp.registers[warp.context.register_start..], &mut warp.context);
            let pc = self.interpret(regs, context);
            let instr = &self.program.instrs[pc as usize];
            self.steps += u64::from(instr.steps);
            context.flow.pc = pc + 1;
            let goes_on = match instr.op {
                Opcode::Return if context.callers.is_empty() => match context.flow.finish() {
                    Some(next) => {
                        context.flow.pc = next;
                        true
                    }
                    None => {
                        warp.status = Status::Done(pc);
                        false
                    }
                },
                Opcode::Warp(op) => {
                    let is_barrier =
                        matches!(op, WarpOp::Barrier | WarpOp::BarrierCount | WarpOp::GridBarrier);
                    let gathers = is_barrier || matches!(op, WarpOp::SyncWarp | WarpOp::Shuffle);
                    if gathers && let Some(behind) = context.flow.gather(pc) {
                        context.flow.pc = behind;
                    } else if is_barrier {
                        warp.status = Status::Waiting(pc);
                    } else {
                        self.collective(regs, context, instr, op);
                    }
                    warp.is_ready()
                }
                _ => self.run_rare(warp, instr, pc)?,
            };
            if !goes_on {
                self.count_issued(warp.context.weight);
                return Ok(());
            }
        }
    }

    /// Says whether the warp goes on running.
    #[inline(never)]
    fn run_rare(&mut self, warp: &mut Warp, instr: &Instr, pc: Pc) -> Result<bool, Halt> {
        match instr.op {
            Opcode::Repeat | Opcode::Poll => {
                self.surcharge += 6;
                self.check_limits(self.program.loops[instr.y as usize].span)?;
                if instr.op == Opcode::Poll {
                    return Ok(self.poll(&mut warp.context, instr));
                }
                self.extrapolate(warp, instr.y);
                warp.context.flow.pc = warp.context.flow.go(instr.x);
            }
            Opcode::Call => self.call(warp, instr, pc)?,
            Opcode::Return => self.return_from_call(warp, instr.a),
            Opcode::Runtime(call) => self.runtime_call(warp, instr, call)?,
            Opcode::Trap => return Err(Halt::Fault((*self.program.traps[instr.x as usize]).clone().into())),
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn poll(&mut self, context: &mut Context, instr: &Instr) -> bool {
        let (polls, flow) = (&mut context.polls, &mut context.flow);
        let now = (self.changes, flow.active);
        polls.idle = if std::mem::replace(&mut polls.seen, now) == now { polls.idle + 1 } else { 0 };
        polls.total = polls.total.wrapping_add(1);

        let is_busy = polls.total.is_multiple_of(BUSY_POLLS);
        if polls.idle < IDLE_POLLS && !is_busy {
            flow.pc = flow.go(instr.x);
            return true;
        }
        (polls.idle, polls.span) = (0, Some(self.program.loops[instr.y as usize].span));
        flow.pc = flow.give_way(instr.x);
        std::mem::replace(&mut polls.changes, self.changes) != self.changes && !is_busy
    }

    /// Calls the first active lane's function. Lanes that want another come back to the call afterwards.
    fn call(&mut self, warp: &mut Warp, instr: &Instr, pc: Pc) -> Result<(), Halt> {
        let (call, context) = (&self.program.calls[instr.x as usize], &mut warp.context);
        self.check_limits(call.span)?;
        let fail =
            |code, message: String| Err(Halt::Fault(Diagnostic::error(code, call.span, message).into()));
        let callee = &warp.registers[context.register_start + instr.a as usize];
        let target_of = |lane: usize| callee.lane(&self.patterns, Ty::Ptr, lane);
        let target = target_of(context.flow.active.trailing_zeros() as usize);
        let Some(routine) =
            self.program.routines[1..].iter().find(|each| function_address(each.function) == target)
        else {
            return fail(
                "bad-call",
                "this calls through a pointer that leads to no `__device__` function".into(),
            );
        };
        let (start, frame_end) = (warp.registers.len(), u64::from(context.frame_end) + routine.frame_size);
        if context.callers.len() == MAX_CALL_DEPTH || start + routine.registers as usize > MAX_REGISTERS {
            let depth = grouped(context.callers.len() as u64);
            return fail(
                "limit",
                format!("calls in this kernel are nested {depth} deep, past the limit on call depth"),
            );
        }
        if frame_end > self.local_stride.into() {
            let limit = grouped(self.local_stride.into());
            return fail(
                "limit",
                format!("this call overflows the thread's stack, whose limit is {limit} bytes"),
            );
        }

        let others = lanes_of(context.flow.active).filter(|&lane| target_of(lane) != target);
        let others = if callee.form == 0 { 0 } else { others.fold(0, |mask, lane| mask | 1 << lane) };
        if others != 0 {
            context.flow.wait(pc, others);
            context.flow.active &= !others;
        }
        warp.registers.grow(start + routine.registers as usize, Register::default());
        for (&(ty, from), &to) in call.args.iter().zip(&routine.params) {
            register::copy(&mut warp.registers, ty, start as Reg + to, context.register_start as Reg + from);
        }
        let mut flow = Flow::default();
        flow.start(routine.prologue, context.flow.active);
        context.flow.pc = pc;
        context.callers.push(Caller {
            flow: std::mem::replace(&mut context.flow, flow),
            register_start: std::mem::replace(&mut context.register_start, start),
            frame_start: std::mem::replace(&mut context.frame_start, context.frame_end),
        });
        context.frame_end = frame_end as u32;
        self.surcharge += 20 + 3 * u64::from(routine.registers);
        Ok(())
    }

    fn return_from_call(&mut self, warp: &mut Warp, value: Reg) {
        let context = &mut warp.context;
        let Some(caller) = context.callers.last() else { return };
        let call = &self.program.instrs[caller.flow.pc as usize];
        let (to, from) = (caller.register_start as Reg + call.to, context.register_start as Reg + value);
        if context.flow.active == caller.flow.alive {
            register::copy(&mut warp.registers, call.ty, to, from);
        } else {
            register::blend(&mut warp.registers, &self.patterns, call.ty, to, from, to, context.flow.active);
        }
        if let Some(next) = context.flow.finish() {
            context.flow.pc = next;
        } else if let Some(caller) = context.callers.pop() {
            warp.registers.truncate(context.register_start);
            (context.flow, context.register_start) = (caller.flow, caller.register_start);
            (context.frame_start, context.frame_end) = (caller.frame_start, context.frame_start);
            context.flow.pc = context.flow.go(context.flow.pc + 1);
        }
    }
}
