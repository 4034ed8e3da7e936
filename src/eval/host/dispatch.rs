//! The host's inner loop: runs plain steps until one needs the rest of the machine.

use super::code::{Address, FRAME, Step, Test, Three};
use crate::eval::memory::Memory;
use crate::ir::{BinOp, Cast, Cmp, Ty, fold};

/// What a maths function costs, in steps.
const MATH_STEPS: i64 = 8;

pub struct Dispatch<'a> {
    pub steps: &'a [Step],
    pub registers: &'a mut [u64; FRAME],
    /// Empty until some work has been skipped; then, which registers depend on it.
    pub unknown: &'a mut [bool],
    pub memory: &'a mut Memory,
}

impl Address {
    #[inline(always)]
    pub fn value(self, registers: &[u64; FRAME]) -> u64 {
        let index = ((registers[self.index as usize] << self.spare) as i64) >> self.spare;
        registers[self.base as usize].wrapping_add((index as u64).wrapping_mul(self.scale.into()))
    }
}

impl Dispatch<'_> {
    /// Returns the step to go on from. That step needs attention, unless `fuel` has fallen below zero.
    ///
    /// Only jumps touch the fuel: one backwards pays for the steps that will run again, and one forwards
    /// is paid for those that it passes over.
    #[inline(never)]
    pub fn run<const TRACK_UNKNOWN: bool>(self, mut at: usize, fuel: &mut i64) -> usize {
        let Self { steps, registers: r, unknown, memory } = self;
        let mut left = *fuel;
        macro_rules! binary {
            ($three:expr, $op:expr, $ty:expr) => {{
                let Three(to, a, b) = $three;
                r[to as usize] = fold::binary($op, $ty, r[a as usize], r[b as usize]);
            }};
        }
        macro_rules! cast {
            ($to:expr, $a:expr, $kind:expr, $from:expr, $ty:expr) => {
                r[$to as usize] = fold::cast($kind, $from, $ty, r[$a as usize])
            };
        }
        macro_rules! load {
            ($to:expr, $address:expr, $size:literal) => {{
                let Some(value) = memory.host_load::<$size>($address.value(r)) else { break };
                r[$to as usize] = value;
            }};
        }
        macro_rules! store {
            ($from:expr, $address:expr, $size:literal) => {{
                let Some(()) = memory.host_store::<$size>($address.value(r), r[$from as usize]) else {
                    break;
                };
            }};
        }
        macro_rules! jump {
            ($target:expr) => {{
                left += i64::from($target) - at as i64 - 1;
                at = $target as usize;
                if left < 0 {
                    break;
                }
                continue;
            }};
        }
        macro_rules! test {
            ($test:expr, $cmp:expr, $ty:expr) => {{
                let Test { a, b, when, target } = $test;
                if fold::compare($cmp, $ty, r[a as usize], r[b as usize]) == when {
                    jump!(target)
                }
            }};
        }
        loop {
            let step = &steps[at];
            if TRACK_UNKNOWN {
                let (to, [a, b, c]) = step.registers();
                let depends = unknown[a as usize] | unknown[b as usize] | unknown[c as usize];
                match to {
                    Some(to) => unknown[to as usize] = depends,
                    None if depends => break,
                    None => {}
                }
            }
            match *step {
                Step::Move(to, from) => r[to as usize] = r[from as usize],
                Step::Add32(three) => binary!(three, BinOp::Add, Ty::I32),
                Step::Sub32(three) => binary!(three, BinOp::Sub, Ty::I32),
                Step::Mul32(three) => binary!(three, BinOp::Mul, Ty::I32),
                Step::Div32(three) => binary!(three, BinOp::SDiv, Ty::I32),
                Step::Rem32(three) => binary!(three, BinOp::SRem, Ty::I32),
                Step::ShiftLeft32(three) => binary!(three, BinOp::Shl, Ty::I32),
                Step::ShiftRight(three) => binary!(three, BinOp::LShr, Ty::I64),
                Step::Add64(three) => binary!(three, BinOp::Add, Ty::I64),
                Step::Mul64(three) => binary!(three, BinOp::Mul, Ty::I64),
                Step::And(three) => binary!(three, BinOp::And, Ty::I64),
                Step::Or(three) => binary!(three, BinOp::Or, Ty::I64),
                Step::Xor(three) => binary!(three, BinOp::Xor, Ty::I64),
                Step::AddF32(three) => binary!(three, BinOp::FAdd, Ty::F32),
                Step::SubF32(three) => binary!(three, BinOp::FSub, Ty::F32),
                Step::MulF32(three) => binary!(three, BinOp::FMul, Ty::F32),
                Step::DivF32(three) => binary!(three, BinOp::FDiv, Ty::F32),
                Step::AddF64(three) => binary!(three, BinOp::FAdd, Ty::F64),
                Step::SubF64(three) => binary!(three, BinOp::FSub, Ty::F64),
                Step::MulF64(three) => binary!(three, BinOp::FMul, Ty::F64),
                Step::Binary(op, ty, three) => binary!(three, op, ty),
                Step::Compare(cmp, ty, Three(to, a, b)) => {
                    r[to as usize] = fold::compare(cmp, ty, r[a as usize], r[b as usize]).into();
                }
                Step::Widen32(to, a) => cast!(to, a, Cast::SignExtend, Ty::I32, Ty::I64),
                Step::Narrow32(to, a) => cast!(to, a, Cast::Truncate, Ty::I64, Ty::I32),
                Step::IntToF32(to, a) => cast!(to, a, Cast::SignedToFloat, Ty::I32, Ty::F32),
                Step::F32ToInt(to, a) => cast!(to, a, Cast::FloatToSigned, Ty::F32, Ty::I32),
                Step::F32ToF64(to, a) => cast!(to, a, Cast::FloatToFloat, Ty::F32, Ty::F64),
                Step::Cast(kind, from, ty, to, a) => cast!(to, a, kind, from, ty),
                Step::Select(cond, Three(to, a, b)) => {
                    r[to as usize] = r[if r[cond as usize] != 0 { a } else { b } as usize];
                }
                Step::Math(math, ty, to, [a, b, c]) => {
                    left -= MATH_STEPS;
                    r[to as usize] = fold::math(math, ty, [r[a as usize], r[b as usize], r[c as usize]]);
                }
                Step::Point(to, address) => r[to as usize] = address.value(r),
                Step::Load1(to, address) => load!(to, address, 1),
                Step::Load2(to, address) => load!(to, address, 2),
                Step::Load4(to, address) => load!(to, address, 4),
                Step::Load8(to, address) => load!(to, address, 8),
                Step::Store1(from, address) => store!(from, address, 1),
                Step::Store2(from, address) => store!(from, address, 2),
                Step::Store4(from, address) => store!(from, address, 4),
                Step::Store8(from, address) => store!(from, address, 8),
                Step::Jump(target) => jump!(target),
                Step::IfEqual(test) => test!(test, Cmp::Eq, Ty::I64),
                Step::IfLess32(test) => test!(test, Cmp::SLt, Ty::I32),
                Step::IfBelow(test) => test!(test, Cmp::ULt, Ty::I64),
                Step::IfLessF32(test) => test!(test, Cmp::FLt, Ty::F32),
                Step::If(cmp, ty, test) => test!(test, cmp, ty),
                Step::Inst(_) | Step::End(_) => break,
            }
            at += 1;
        }
        *fuel = left;
        at
    }
}
