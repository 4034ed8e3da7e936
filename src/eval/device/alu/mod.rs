//! Arithmetic on registers. Each operation tries scalars first, and falls back on SIMD or on single lanes.
//!
//! What each computes is defined by [`fold`]. A result may be written over one of its operands.

pub mod compare;
pub mod float;
pub mod integer;

use wide::u32x4;

use super::code::{Instr, Opcode};
use super::pattern::{Patterns, UNIFORM};
use super::register::{Register, each_quad};
use crate::access::lanes_of;
use crate::ir::{BinOp, Ty, fold};

/// The work of an operation that goes lane by lane, beyond that of its instruction.
pub const LANEWISE_WORK: u64 = 40;

/// Applies a function to the 32-bit lanes of `a` and `b`.
#[inline(always)]
fn map_narrow(
    regs: &mut [Register],
    patterns: &Patterns,
    instr: &Instr,
    apply: impl Fn(u32x4, u32x4) -> u32x4,
) {
    let (to, a, b) = (instr.to as usize, instr.a as usize, instr.b as usize);
    regs[a].spread(patterns, false);
    regs[b].spread(patterns, false);
    each_quad!(q => regs[to].rows[0][q] = apply(regs[a].rows[0][q], regs[b].rows[0][q]));
    regs[to].set_varying();
}

/// Applies a function to the 64-bit lanes of `a` and `b`.
#[inline(always)]
fn map_wide(
    regs: &mut [Register],
    patterns: &Patterns,
    instr: &Instr,
    apply: impl Fn(u32x4, u32x4) -> u32x4,
) {
    let (to, a, b) = (instr.to as usize, instr.a as usize, instr.b as usize);
    regs[a].spread(patterns, true);
    regs[b].spread(patterns, true);
    for row in 0..2 {
        each_quad!(q => regs[to].rows[row][q] = apply(regs[a].rows[row][q], regs[b].rows[row][q]));
    }
    regs[to].set_varying();
}

/// Applies a function to the 32-bit lanes of `a`.
#[inline(always)]
fn map_one(regs: &mut [Register], patterns: &Patterns, instr: &Instr, apply: impl Fn(u32x4) -> u32x4) {
    let (to, a) = (instr.to as usize, instr.a as usize);
    regs[a].spread(patterns, false);
    each_quad!(q => regs[to].rows[0][q] = apply(regs[a].rows[0][q]));
    regs[to].set_varying();
}

/// Computes the result once if both operands are uniform, and says whether they were.
#[inline(always)]
fn fold_uniform(regs: &mut [Register], instr: &Instr, op: BinOp, ty: Ty) -> bool {
    let (a, b) = (&regs[instr.a as usize], &regs[instr.b as usize]);
    let is_uniform = a.form | b.form == UNIFORM;
    if is_uniform {
        let result = fold::binary(op, ty, a.base, b.base);
        regs[instr.to as usize].set_uniform(result);
    }
    is_uniform
}

/// Runs any pure operation, one active lane at a time. Yields the work that this took.
#[inline(never)]
pub fn lanewise(regs: &mut [Register], patterns: &Patterns, instr: &Instr, mask: u32) -> u64 {
    let ty = instr.ty;
    let (result_ty, arity) = match instr.op {
        Opcode::Cast(_, to) => (to, 1),
        Opcode::Math(_, to) => (to, 1 + usize::from(instr.b != 0) + usize::from(instr.c != 0)),
        _ => (ty, 2),
    };
    let apply = |[a, b, c]: [u64; 3]| match instr.op {
        Opcode::Cast(cast, to) => fold::cast(cast, ty, to, a),
        Opcode::Math(function, _) => fold::math(function, ty, [a, b, c]),
        Opcode::Float64(op) | Opcode::Binary64(op) | Opcode::Divide32(op) => fold::binary(op, ty, a, b),
        Opcode::Shl32 => fold::binary(BinOp::Shl, Ty::I32, a, b),
        Opcode::LShr32 => fold::binary(BinOp::LShr, Ty::I32, a, b),
        _ => fold::binary(BinOp::AShr, Ty::I32, a, b),
    };
    let operands = [instr.a as usize, instr.b as usize, instr.c as usize];
    let [a, b, c] = operands;
    if regs[a].form | regs[b].form | regs[c].form == UNIFORM {
        let result = apply([regs[a].base, regs[b].base, regs[c].base]);
        regs[instr.to as usize].set_uniform(result);
        return 0;
    }
    let (wide, wide_result) = (super::register::is_wide(ty), super::register::is_wide(result_ty));
    operands[..arity].iter().for_each(|&reg| regs[reg].spread(patterns, wide));
    for lane in lanes_of(mask) {
        let values = [
            regs[a].spread_lane(wide, lane),
            regs[b].spread_lane(wide, lane),
            regs[c].spread_lane(wide, lane),
        ];
        regs[instr.to as usize].set_lane(wide_result, lane, apply(values));
    }
    regs[instr.to as usize].set_varying();
    let per_lane = if matches!(instr.op, Opcode::Math(..)) { 6 } else { 1 };
    LANEWISE_WORK / 4 + per_lane * u64::from(mask.count_ones())
}
