//! The loop that runs a warp's instructions.

use la_arena::RawIdx;

use super::Machine;
use super::alu::{compare, float, integer};
use super::code::{Instr, Opcode, Pc};
use super::register::{self, Register, is_wide};
use super::warp::Context;
use crate::eval::memory::Window;
use crate::ir::{BinOp, Cmp, GlobalId, Index, Ty};

impl Machine<'_> {
    /// Runs until an instruction needs more than the warp's registers and memory, or until the alarm rings
    /// at the end of a loop. Yields the address of that instruction, which has not been run.
    #[inline(never)]
    pub(super) fn interpret(&mut self, regs: &mut [Register], context: &mut Context) -> Pc {
        let code = &*self.program.instrs;
        let mut pc = context.flow.pc;
        loop {
            let instr = &code[pc as usize];
            let (patterns, flow) = (&mut self.patterns, &mut context.flow);
            pc += 1;

            macro_rules! branch {
                ($branch:expr, $holds:expr) => {{
                    let (branch, taken): (&Instr, u32) = ($branch, $holds & flow.active);
                    self.steps += u64::from(branch.steps);
                    pc = if taken == flow.active && branch.fused && self.steps < self.alarm {
                        flow.go(code[branch.x as usize].x)
                    } else if taken == flow.active {
                        flow.go(branch.x)
                    } else if taken == 0 {
                        flow.go(branch.y)
                    } else {
                        flow.split(taken, branch.x, branch.y)
                    };
                }};
            }
            macro_rules! compare {
                ($kind:ident, $cmp:expr) => {{
                    let holds = compare::$kind(regs, patterns, instr, $cmp) ^ instr.x;
                    regs[instr.to as usize].set_uniform(holds.into());
                    if instr.fused {
                        branch!(&code[pc as usize], holds);
                    }
                }};
            }

            match instr.op {
                Opcode::Add32 => integer::add::<false>(regs, patterns, instr),
                Opcode::Sub32 => integer::subtract::<false>(regs, patterns, instr),
                Opcode::MulAdd32 => integer::multiply_add::<false>(regs, patterns, instr),
                Opcode::Shl32 => {
                    self.surcharge += integer::shift(regs, patterns, instr, BinOp::Shl, flow.active)
                }
                Opcode::LShr32 => {
                    self.surcharge += integer::shift(regs, patterns, instr, BinOp::LShr, flow.active)
                }
                Opcode::AShr32 => {
                    self.surcharge += integer::shift(regs, patterns, instr, BinOp::AShr, flow.active)
                }
                Opcode::And32 => integer::bitwise(regs, patterns, instr, BinOp::And),
                Opcode::Or32 => integer::bitwise(regs, patterns, instr, BinOp::Or),
                Opcode::Xor32 => integer::bitwise(regs, patterns, instr, BinOp::Xor),
                Opcode::Divide32(op) => {
                    self.surcharge += integer::divide(regs, patterns, instr, op, flow.active)
                }
                Opcode::Extreme32(op) => integer::extreme(regs, patterns, instr, op),
                Opcode::Add64 => integer::add::<true>(regs, patterns, instr),
                Opcode::Sub64 => integer::subtract::<true>(regs, patterns, instr),
                Opcode::MulAdd64 => integer::multiply_add::<true>(regs, patterns, instr),
                Opcode::Binary64(op) => {
                    self.surcharge += integer::wide(regs, patterns, instr, op, flow.active)
                }
                Opcode::Extend(signed) => integer::extend(regs, patterns, instr, signed),
                Opcode::Truncate => integer::truncate(regs, instr),

                Opcode::FAdd32 => float::single(regs, patterns, instr, BinOp::FAdd),
                Opcode::FSub32 => float::single(regs, patterns, instr, BinOp::FSub),
                Opcode::FMul32 => float::single(regs, patterns, instr, BinOp::FMul),
                Opcode::FDiv32 => float::single(regs, patterns, instr, BinOp::FDiv),
                Opcode::FMulAdd32 => float::multiply_add(regs, patterns, instr),
                Opcode::Float64(op) => float::double(regs, patterns, instr, op),
                Opcode::Cast(how, to) => {
                    self.surcharge += float::convert(regs, patterns, instr, how, to, flow.active)
                }
                Opcode::Math(function, _) => {
                    self.surcharge += float::math(regs, patterns, instr, function, flow.active)
                }

                Opcode::Eq32 => compare!(narrow, Cmp::Eq),
                Opcode::SLt32 => compare!(narrow, Cmp::SLt),
                Opcode::ULt32 => compare!(narrow, Cmp::ULt),
                Opcode::Compare(cmp) => compare!(other, cmp),
                Opcode::Select => compare::select(regs, patterns, instr, flow.active),
                Opcode::Choose(cmp) => compare::choose(regs, patterns, instr, cmp),
                Opcode::Move if !flow.has_lanes_at(instr.x) => {
                    register::copy(regs, instr.ty, instr.to, instr.a)
                }
                Opcode::MoveActive if flow.active == flow.alive => {
                    register::copy(regs, instr.ty, instr.to, instr.a)
                }
                Opcode::Move | Opcode::MoveActive => {
                    register::blend(regs, patterns, instr.ty, instr.to, instr.a, instr.to, flow.active);
                }

                Opcode::LoadWord => self.word::<false>(regs, context, instr),
                Opcode::StoreWord => self.word::<true>(regs, context, instr),
                Opcode::Access => self.access(regs, context, instr),

                Opcode::Branch => branch!(instr, regs[instr.a as usize].base as u32),
                Opcode::Repeat if self.steps >= self.alarm => return pc - 1,
                Opcode::Jump | Opcode::Repeat => {
                    self.steps += u64::from(instr.steps);
                    pc = flow.go(instr.x);
                }
                Opcode::Index(Index::BlockIdx, axis) => {
                    regs[instr.to as usize].set_uniform(self.block.index[usize::from(axis) % 3].into());
                }
                Opcode::Const
                | Opcode::Argument
                | Opcode::Variable
                | Opcode::Local
                | Opcode::Index(..)
                | Opcode::Lane => {
                    self.set_up(&mut regs[instr.to as usize], context, instr);
                }
                Opcode::Recognise => {
                    register::copy(regs, instr.ty, instr.to, instr.a);
                    patterns.regularise(&mut regs[instr.to as usize], is_wide(instr.ty));
                }
                Opcode::Warp(_)
                | Opcode::Runtime(_)
                | Opcode::Call
                | Opcode::Poll
                | Opcode::Return
                | Opcode::Trap
                | Opcode::Halt => return pc - 1,
            }
        }
    }

    /// Runs an instruction that only prologues hold.
    #[inline(never)]
    fn set_up(&mut self, to: &mut Register, context: &Context, instr: &Instr) {
        let value = match instr.op {
            Opcode::Argument => self.launch.args.get(instr.x as usize).copied().unwrap_or(0),
            Opcode::Variable => {
                self.world.globals.get(GlobalId::from_raw(RawIdx::from_u32(instr.x))).copied().unwrap_or(0)
            }
            Opcode::Local => Window::LOCAL.base() + u64::from(context.frame_start + instr.x),
            Opcode::Index(Index::BlockDim, axis) => self.launch.block[usize::from(axis)].into(),
            Opcode::Index(Index::GridDim, axis) => self.launch.grid[usize::from(axis)].into(),
            Opcode::Index(..) | Opcode::Lane => {
                for (lane, value) in (0..).zip(to.narrow_mut()) {
                    *value = match instr.op {
                        Opcode::Index(_, axis) => self.thread_index(context.index, lane)[usize::from(axis)],
                        _ => lane as u32,
                    };
                }
                to.set_varying();
                return self.patterns.regularise(to, false);
            }
            _ => u64::from(instr.y) << 32 | u64::from(instr.x),
        };
        // A condition is a mask.
        to.set_uniform(if instr.ty == Ty::I1 && value != 0 { u32::MAX.into() } else { value });
    }
}
