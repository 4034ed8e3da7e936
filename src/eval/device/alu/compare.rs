//! Comparisons, which yield a mask of lanes, and the selection that such a mask makes.

use bytemuck::cast;
use wide::{i32x4, u32x4};

use super::float::{doubles, floats};
use crate::access::WARP;
use crate::eval::device::code::Instr;
use crate::eval::device::pattern::{Patterns, UNIFORM, VARYING};
use crate::eval::device::register::{self, Register, each_quad, splat};
use crate::ir::{Cmp, Ty, fold};

#[inline(always)]
fn all_or_none(holds: bool) -> u32 {
    if holds { u32::MAX } else { 0 }
}

/// The result of a comparison of uniform values, or of integers whose ranges settle it.
#[inline(always)]
fn settled(regs: &[Register], patterns: &Patterns, instr: &Instr, cmp: Cmp, ty: Ty) -> Option<u32> {
    let (a, b) = (&regs[instr.a as usize], &regs[instr.b as usize]);
    let bits = if (cmp, ty) == (Cmp::Eq, Ty::I32) { instr.y as i32 as u64 } else { u64::MAX };
    if a.form | b.form == UNIFORM {
        return Some(all_or_none(fold::compare(cmp, ty, a.base & bits, b.base)));
    }
    if (a.form | b.form) & VARYING != 0 || bits != u64::MAX || ty.is_float() {
        return None;
    }
    let (wide, signed) = (ty != Ty::I32, cmp != Cmp::ULt);
    let (a, b) = (patterns.range(a, wide, signed)?, patterns.range(b, wide, signed)?);
    if a.1 < b.0 {
        Some(all_or_none(cmp != Cmp::Eq))
    } else {
        (a.0 > b.1 || cmp != Cmp::Eq && a.0 == b.1).then_some(0)
    }
}

/// Compares four lanes of 32-bit values. Equality looks only at the `bits` of `a`.
#[inline(always)]
fn test(cmp: Cmp, a: u32x4, b: u32x4, bits: u32x4) -> u32x4 {
    match cmp {
        Cmp::Eq => (a & bits).simd_eq(b),
        Cmp::ULt => a.simd_lt(b),
        Cmp::FEq => cast(floats(a).simd_eq(floats(b))),
        Cmp::FLt => cast(floats(a).simd_lt(floats(b))),
        Cmp::FLe => cast(floats(a).simd_le(floats(b))),
        _ => cast(cast::<_, i32x4>(a).simd_lt(cast::<_, i32x4>(b))),
    }
}

#[inline(always)]
fn narrow_mask(regs: &mut [Register], patterns: &Patterns, instr: &Instr, cmp: Cmp) -> u32 {
    let (a, b, bits, mut holds) = (instr.a as usize, instr.b as usize, splat(instr.y), u32x4::ZERO);
    regs[a].spread(patterns, false);
    regs[b].spread(patterns, false);
    // A test that holds is -1. Each element gathers every fourth bit of the mask.
    each_quad!(q => holds = (holds << 4u32) - test(cmp, regs[a].rows[0][7 - q], regs[b].rows[0][7 - q], bits));
    let [first, second, third, fourth] = holds.to_array();
    first | second << 1 | third << 2 | fourth << 3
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
    match settled(regs, patterns, instr, cmp, Ty::I32) {
        Some(mask) => mask,
        None => narrow_mask(regs, patterns, instr, cmp),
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
        (Cmp::FEq, Ty::F32) => narrow_mask(regs, patterns, instr, Cmp::FEq),
        (Cmp::FLt, Ty::F32) => narrow_mask(regs, patterns, instr, Cmp::FLt),
        (Cmp::FLe, Ty::F32) => narrow_mask(regs, patterns, instr, Cmp::FLe),
        (Cmp::FEq, _) => wide_mask(regs, patterns, instr, |a, b| doubles(a).simd_eq(doubles(b)).to_bitmask()),
        (Cmp::FLt, _) => wide_mask(regs, patterns, instr, |a, b| doubles(a).simd_lt(doubles(b)).to_bitmask()),
        (Cmp::FLe, _) => wide_mask(regs, patterns, instr, |a, b| doubles(a).simd_le(doubles(b)).to_bitmask()),
        _ => settled(regs, patterns, instr, cmp, Ty::I64).unwrap_or_else(|| {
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
        register::blend(regs, patterns, instr.ty, instr.to, instr.b, instr.c, chosen);
    }
}

#[inline(always)]
pub fn choose(regs: &mut [Register], patterns: &Patterns, instr: &Instr, cmp: Cmp) {
    match cmp {
        Cmp::Eq => choose_by(regs, patterns, instr, Cmp::Eq, Ty::I32),
        Cmp::SLt => choose_by(regs, patterns, instr, Cmp::SLt, Ty::I32),
        Cmp::ULt => choose_by(regs, patterns, instr, Cmp::ULt, Ty::I32),
        _ => choose_by(regs, patterns, instr, Cmp::FLt, Ty::F32),
    }
}

#[inline(always)]
fn choose_by(regs: &mut [Register], patterns: &Patterns, instr: &Instr, cmp: Cmp, ty: Ty) {
    if let Some(holds) = settled(regs, patterns, instr, cmp, ty) {
        return register::copy(regs, ty, instr.to, if holds == 0 { instr.d } else { instr.c });
    }
    let (to, a, b, c, d) =
        (instr.to as usize, instr.a as usize, instr.b as usize, instr.c as usize, instr.d as usize);
    regs[a].spread(patterns, false);
    regs[b].spread(patterns, false);
    regs[c].spread(patterns, false);
    regs[d].spread(patterns, false);
    let bits = splat(instr.y);
    each_quad!(q => {
        let holds = test(cmp, regs[a].rows[0][q], regs[b].rows[0][q], bits);
        regs[to].rows[0][q] = holds.bitselect(regs[c].rows[0][q], regs[d].rows[0][q]);
    });
    regs[to].set_varying();
}
