//! Comparisons, which yield a mask of lanes, and the selection that such a mask makes.

use bytemuck::cast;
use wide::{i32x4, u32x4};

use super::float::{doubles, floats};
use crate::access::WARP;
use crate::eval::device::code::Instr;
use crate::eval::device::pattern::{Patterns, UNIFORM};
use crate::eval::device::register::{self, Register, each_quad};
use crate::ir::{Cmp, Ty, fold};

#[inline(always)]
fn all_or_none(holds: bool) -> u32 {
    if holds { u32::MAX } else { 0 }
}

/// The result of `==` or `<` on integers, where their ranges settle it.
#[inline(always)]
fn settled(a: &Register, b: &Register, patterns: &Patterns, cmp: Cmp, ty: Ty) -> Option<u32> {
    if a.form | b.form == UNIFORM {
        return Some(all_or_none(fold::compare(cmp, ty, a.base, b.base)));
    }
    let (wide, signed) = (ty != Ty::I32, cmp != Cmp::ULt);
    let (a, b) = (patterns.range(a, wide, signed)?, patterns.range(b, wide, signed)?);
    if a.1 < b.0 {
        Some(all_or_none(cmp != Cmp::Eq))
    } else {
        (a.0 > b.1 || cmp != Cmp::Eq && a.0 == b.1).then_some(0)
    }
}

#[inline(always)]
fn narrow_mask(
    regs: &mut [Register],
    patterns: &Patterns,
    instr: &Instr,
    test: impl Fn(u32x4, u32x4) -> u32,
) -> u32 {
    let (a, b, mut mask) = (instr.a as usize, instr.b as usize, 0);
    regs[a].spread(patterns, false);
    regs[b].spread(patterns, false);
    each_quad!(q => mask |= test(regs[a].rows[0][q], regs[b].rows[0][q]) << (4 * q));
    mask
}

#[inline(always)]
fn wide_mask(
    regs: &mut [Register],
    patterns: &Patterns,
    instr: &Instr,
    test: impl Fn(u32x4, u32x4) -> u32,
) -> u32 {
    let (a, b, mut mask) = (instr.a as usize, instr.b as usize, 0);
    regs[a].spread(patterns, true);
    regs[b].spread(patterns, true);
    for row in 0..2 {
        each_quad!(q => mask |= test(regs[a].rows[row][q], regs[b].rows[row][q]) << (16 * row + 2 * q));
    }
    mask
}

/// `==` or `<` on 32-bit integers.
#[inline(always)]
pub fn narrow(regs: &mut [Register], patterns: &Patterns, instr: &Instr, cmp: Cmp) -> u32 {
    if let Some(mask) = settled(&regs[instr.a as usize], &regs[instr.b as usize], patterns, cmp, Ty::I32) {
        return mask;
    }
    match cmp {
        Cmp::Eq => narrow_mask(regs, patterns, instr, |a, b| a.simd_eq(b).to_bitmask()),
        Cmp::ULt => narrow_mask(regs, patterns, instr, |a, b| a.simd_lt(b).to_bitmask()),
        _ => narrow_mask(regs, patterns, instr, |a, b| {
            cast::<_, i32x4>(a).simd_lt(cast::<_, i32x4>(b)).to_bitmask()
        }),
    }
}

/// A comparison of floats or of 64-bit integers.
#[inline(never)]
pub fn other(regs: &mut [Register], patterns: &Patterns, instr: &Instr, cmp: Cmp) -> u32 {
    let (a, b) = (instr.a as usize, instr.b as usize);
    match (cmp, instr.ty) {
        _ if regs[a].form | regs[b].form == UNIFORM => {
            all_or_none(fold::compare(cmp, instr.ty, regs[a].base, regs[b].base))
        }
        (Cmp::FEq, Ty::F32) => {
            narrow_mask(regs, patterns, instr, |a, b| floats(a).simd_eq(floats(b)).to_bitmask())
        }
        (Cmp::FLt, Ty::F32) => {
            narrow_mask(regs, patterns, instr, |a, b| floats(a).simd_lt(floats(b)).to_bitmask())
        }
        (Cmp::FLe, Ty::F32) => {
            narrow_mask(regs, patterns, instr, |a, b| floats(a).simd_le(floats(b)).to_bitmask())
        }
        (Cmp::FEq, _) => wide_mask(regs, patterns, instr, |a, b| doubles(a).simd_eq(doubles(b)).to_bitmask()),
        (Cmp::FLt, _) => wide_mask(regs, patterns, instr, |a, b| doubles(a).simd_lt(doubles(b)).to_bitmask()),
        (Cmp::FLe, _) => wide_mask(regs, patterns, instr, |a, b| doubles(a).simd_le(doubles(b)).to_bitmask()),
        _ => settled(&regs[a], &regs[b], patterns, cmp, Ty::I64).unwrap_or_else(|| {
            regs[a].spread(patterns, true);
            regs[b].spread(patterns, true);
            let (a, b, sign) = (regs[a].wide(), regs[b].wide(), u64::from(cmp == Cmp::SLt) << 63);
            let holds = |lane: usize| {
                if cmp == Cmp::Eq { a[lane] == b[lane] } else { a[lane] ^ sign < b[lane] ^ sign }
            };
            (0..WARP).fold(0, |mask, lane| mask | u32::from(holds(lane)) << lane)
        }),
    }
}

#[inline(always)]
pub fn select(regs: &mut [Register], patterns: &Patterns, instr: &Instr, active: u32) {
    let chosen = regs[instr.a as usize].base as u32 & active;
    if chosen == active || chosen == 0 {
        register::copy(regs, instr.ty, instr.to, if chosen == 0 { instr.c } else { instr.b });
    } else {
        register::blend(regs, patterns, instr.ty, instr.to, [instr.b, instr.c], chosen);
    }
}
