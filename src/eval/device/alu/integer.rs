//! Integer arithmetic, which keeps a value's pattern wherever it can.

use bytemuck::cast;
use wide::{i32x4, u32x4, u64x2};

use super::{fold_uniform, lanewise, map_narrow, map_one, map_wide};
use crate::eval::device::code::Instr;
use crate::eval::device::pattern::{Form, Patterns, UNIFORM, VARYING};
use crate::eval::device::register::{Register, each_quad, splat};
use crate::ir::{BinOp, Ty};

#[inline(always)]
fn head(regs: &[Register], reg: u32) -> (u64, Form) {
    (regs[reg as usize].base, regs[reg as usize].form)
}

/// Sets `to` to `a * factor + b` if that has a pattern, and says whether it has.
#[inline(always)]
fn linear<const WIDE: bool>(
    to: &mut Register,
    patterns: &mut Patterns,
    a: (u64, Form),
    factor: u64,
    b: (u64, Form),
) -> bool {
    let form = if factor == 1 && b.1 == UNIFORM {
        a.1
    } else {
        patterns.combine(a.1, if WIDE { factor as i64 } else { (factor as i32).into() }, b.1)
    };
    if form != VARYING {
        let base = a.0.wrapping_mul(factor).wrapping_add(b.0);
        to.set(if WIDE { base } else { (base as u32).into() }, form);
    }
    form != VARYING
}

#[inline(always)]
fn pairs(a: u32x4, b: u32x4, apply: impl Fn(u64x2, u64x2) -> u64x2) -> u32x4 {
    cast(apply(cast(a), cast(b)))
}

#[inline(always)]
pub fn add<const WIDE: bool>(regs: &mut [Register], patterns: &mut Patterns, instr: &Instr) {
    let (a, b) = (head(regs, instr.a), head(regs, instr.b));
    if linear::<WIDE>(&mut regs[instr.to as usize], patterns, a, 1, b) {
    } else if WIDE {
        map_wide(regs, patterns, instr, |a, b| pairs(a, b, |a, b| a + b));
    } else {
        map_narrow(regs, patterns, instr, |a, b| a + b);
    }
}

#[inline(always)]
pub fn subtract<const WIDE: bool>(regs: &mut [Register], patterns: &mut Patterns, instr: &Instr) {
    let (a, b) = (head(regs, instr.a), head(regs, instr.b));
    if linear::<WIDE>(&mut regs[instr.to as usize], patterns, b, u64::MAX, a) {
    } else if WIDE {
        map_wide(regs, patterns, instr, |a, b| pairs(a, b, |a, b| a - b));
    } else {
        map_narrow(regs, patterns, instr, |a, b| a - b);
    }
}

#[inline(always)]
pub fn multiply_add<const WIDE: bool>(regs: &mut [Register], patterns: &mut Patterns, instr: &Instr) {
    let (a, b, c) = (head(regs, instr.a), head(regs, instr.b), head(regs, instr.c));
    let (a, b) = if a.1 == UNIFORM { (b, a) } else { (a, b) };
    if b.1 == UNIFORM && linear::<WIDE>(&mut regs[instr.to as usize], patterns, a, b.0, c) {
        return;
    }
    let (to, a, b, c) = (instr.to as usize, instr.a as usize, instr.b as usize, instr.c as usize);
    regs[a].spread(patterns, WIDE);
    regs[b].spread(patterns, WIDE);
    regs[c].spread(patterns, WIDE);
    if WIDE {
        for lane in 0..32 {
            let product = regs[a].wide()[lane].wrapping_mul(regs[b].wide()[lane]);
            regs[to].wide_mut()[lane] = product.wrapping_add(regs[c].wide()[lane]);
        }
    } else {
        each_quad!(q => regs[to].rows[0][q] = regs[a].rows[0][q] * regs[b].rows[0][q] + regs[c].rows[0][q]);
    }
    regs[to].set_varying();
}

/// Divides where every lane has the same quotient, as when a warp lies within one row of a matrix.
/// The divisor is positive. Says whether they had.
#[inline(always)]
fn divide_alike(
    regs: &mut [Register],
    patterns: &Patterns,
    instr: &Instr,
    wide: bool,
    signed: bool,
    part: Part,
) -> bool {
    let a = &regs[instr.a as usize];
    let Some((low @ 0.., high)) = patterns.range(a, wide, signed) else { return false };
    let (quotient, start, divisor) = match part {
        Part::Shifted(bits) => (low >> bits, low >> bits << bits, 1 << bits),
        Part::Masked(mask) => (0, low & !mask, mask + 1),
        Part::Quotient(divisor) | Part::Remainder(divisor) => {
            (low / divisor, low / divisor * divisor, divisor)
        }
    };
    if high - start >= divisor {
        return false;
    }
    let remainder = a.base.wrapping_sub(start as u64);
    let (base, form) = match part {
        Part::Shifted(_) | Part::Quotient(_) => (quotient as u64, UNIFORM),
        _ => (if wide { remainder } else { (remainder as u32).into() }, a.form),
    };
    regs[instr.to as usize].set(base, form);
    true
}

/// What is wanted of a division.
#[derive(Clone, Copy)]
enum Part {
    Quotient(i64),
    Remainder(i64),
    Shifted(u32),
    Masked(i64),
}

/// Yields any work beyond that of the instruction, as the functions below do.
#[inline(always)]
pub fn shift(regs: &mut [Register], patterns: &mut Patterns, instr: &Instr, op: BinOp, mask: u32) -> u64 {
    let (a, (bits, form)) = (head(regs, instr.a), head(regs, instr.b));
    if form != UNIFORM || bits >= 32 {
        return lanewise(regs, patterns, instr, mask);
    }
    let bits = bits as u32;
    let is_scalar = match op {
        _ if a.1 == VARYING => false,
        BinOp::Shl => linear::<false>(&mut regs[instr.to as usize], patterns, a, 1 << bits, (0, UNIFORM)),
        _ => {
            fold_uniform(regs, instr, op, Ty::I32)
                || divide_alike(regs, patterns, instr, false, op == BinOp::AShr, Part::Shifted(bits))
        }
    };
    match op {
        _ if is_scalar => {}
        BinOp::Shl => map_one(regs, patterns, instr, |a| a << bits),
        BinOp::LShr => map_one(regs, patterns, instr, |a| a >> bits),
        _ => map_one(regs, patterns, instr, |a| cast(cast::<_, i32x4>(a) >> bits)),
    }
    0
}

#[inline(always)]
pub fn bitwise(regs: &mut [Register], patterns: &Patterns, instr: &Instr, op: BinOp) {
    if fold_uniform(regs, instr, op, Ty::I32) {
        return;
    }
    let (bits, form) = head(regs, instr.b);
    let is_remainder = form == UNIFORM && bits & (bits + 1) == 0;
    match op {
        BinOp::And
            if is_remainder
                && divide_alike(regs, patterns, instr, false, false, Part::Masked(bits as i64)) => {}
        BinOp::And => map_narrow(regs, patterns, instr, |a, b| a & b),
        BinOp::Or => map_narrow(regs, patterns, instr, |a, b| a | b),
        _ => map_narrow(regs, patterns, instr, |a, b| a ^ b),
    }
}

#[inline(never)]
pub fn extreme(regs: &mut [Register], patterns: &Patterns, instr: &Instr, op: BinOp) {
    let signed = |a: u32x4| cast::<_, i32x4>(a);
    let is_signed = matches!(op, BinOp::SMin | BinOp::SMax);
    if let Some(a) = patterns.range(&regs[instr.a as usize], false, is_signed)
        && let Some(b) = patterns.range(&regs[instr.b as usize], false, is_signed)
        && (a.1 <= b.0 || b.1 <= a.0)
    {
        let is_least = matches!(op, BinOp::SMin | BinOp::UMin);
        let (base, form) = head(regs, if (a.1 <= b.0) == is_least { instr.a } else { instr.b });
        return regs[instr.to as usize].set(base, form);
    }
    match op {
        BinOp::SMin => map_narrow(regs, patterns, instr, |a, b| cast(signed(a).min(signed(b)))),
        BinOp::SMax => map_narrow(regs, patterns, instr, |a, b| cast(signed(a).max(signed(b)))),
        BinOp::UMin => map_narrow(regs, patterns, instr, |a, b| a.min(b)),
        _ => map_narrow(regs, patterns, instr, |a, b| a.max(b)),
    }
}

#[inline(never)]
pub fn divide(regs: &mut [Register], patterns: &Patterns, instr: &Instr, op: BinOp, mask: u32) -> u64 {
    let (divisor @ 2..0x8000_0000, UNIFORM) = head(regs, instr.b) else {
        return lanewise(regs, patterns, instr, mask);
    };
    let (is_signed, is_quotient) =
        (matches!(op, BinOp::SDiv | BinOp::SRem), matches!(op, BinOp::SDiv | BinOp::UDiv));
    let part = if is_quotient { Part::Quotient(divisor as i64) } else { Part::Remainder(divisor as i64) };
    if divide_alike(regs, patterns, instr, false, is_signed, part) {
        return 0;
    }
    let (to, a) = (instr.to as usize, instr.a as usize);
    regs[a].spread(patterns, false);
    let signs = splat(if is_signed { u32::MAX } else { 0 });
    let by_magnitude = |a: u32x4| {
        let sign = cast::<_, u32x4>(cast::<_, i32x4>(a) >> 31u32) & signs;
        ((a ^ sign) - sign, sign)
    };
    if divisor.is_power_of_two() {
        let (bits, kept) = if is_quotient { (divisor.ilog2(), u32::MAX) } else { (0, divisor as u32 - 1) };
        let kept = splat(kept);
        each_quad!(q => {
            let (magnitude, sign) = by_magnitude(regs[a].rows[0][q]);
            regs[to].rows[0][q] = (magnitude >> bits & kept ^ sign) - sign;
        });
    } else {
        // The product with the reciprocal is the quotient, or one less.
        let (reciprocal, divisor) = (splat(u32::MAX / divisor as u32), splat(divisor as u32));
        for q in 0..8 {
            let (magnitude, sign) = by_magnitude(regs[a].rows[0][q]);
            let guess = magnitude.mul_keep_high(reciprocal);
            let quotient = guess - (magnitude - guess * divisor).simd_ge(divisor);
            let result = if is_quotient { quotient } else { magnitude - quotient * divisor };
            regs[to].rows[0][q] = (result ^ sign) - sign;
        }
    }
    regs[to].set_varying();
    0
}

/// The operations on 64-bit integers that have no instruction of their own.
#[inline(never)]
pub fn wide(regs: &mut [Register], patterns: &mut Patterns, instr: &Instr, op: BinOp, mask: u32) -> u64 {
    let (a, (b, form)) = (head(regs, instr.a), head(regs, instr.b));
    let part = match op {
        _ if form != UNIFORM || !(1..1 << 62).contains(&b) => None,
        BinOp::SDiv | BinOp::UDiv => Some(Part::Quotient(b as i64)),
        BinOp::SRem | BinOp::URem => Some(Part::Remainder(b as i64)),
        BinOp::LShr | BinOp::AShr if b < 62 => Some(Part::Shifted(b as u32)),
        BinOp::And if b & (b + 1) == 0 => Some(Part::Masked(b as i64)),
        _ => None,
    };
    if part.is_some_and(|part| divide_alike(regs, patterns, instr, true, true, part)) {
        return 0;
    }
    let is_shift = form == UNIFORM && b < 64;
    match op {
        BinOp::Shl
            if is_shift
                && linear::<true>(&mut regs[instr.to as usize], patterns, a, 1 << b, (0, UNIFORM)) => {}
        _ if a.1 | form == UNIFORM => return lanewise(regs, patterns, instr, mask),
        BinOp::Shl if is_shift => {
            map_wide(regs, patterns, instr, |a, _| cast(cast::<_, u64x2>(a) << b as u32))
        }
        BinOp::LShr if is_shift => {
            map_wide(regs, patterns, instr, |a, _| cast(cast::<_, u64x2>(a) >> b as u32))
        }
        BinOp::And => map_wide(regs, patterns, instr, |a, b| a & b),
        BinOp::Or => map_wide(regs, patterns, instr, |a, b| a | b),
        BinOp::Xor => map_wide(regs, patterns, instr, |a, b| a ^ b),
        _ => return lanewise(regs, patterns, instr, mask),
    }
    0
}

#[inline(always)]
pub fn extend(regs: &mut [Register], patterns: &Patterns, instr: &Instr, signed: bool) {
    let (to, a) = (instr.to as usize, instr.a as usize);
    let (base, form) = head(regs, instr.a);
    if patterns.range(&regs[a], false, signed).is_some() {
        return regs[to].set(if signed { base as i32 as u64 } else { base }, form);
    }
    regs[a].spread(patterns, false);
    let signs = splat(if signed { u32::MAX } else { 0 });
    each_quad!(q => {
        let low = regs[a].rows[0][q];
        let high = cast::<_, u32x4>(cast::<_, i32x4>(low) >> 31u32) & signs;
        regs[to].rows[q / 4][2 * q % 8] = low.interleave_low(high);
        regs[to].rows[q / 4][2 * q % 8 + 1] = low.interleave_high(high);
    });
    regs[to].set_varying();
}

#[inline(always)]
pub fn truncate(regs: &mut [Register], instr: &Instr) {
    let (to, a) = (instr.to as usize, instr.a as usize);
    let (base, form) = head(regs, instr.a);
    if form != VARYING {
        return regs[to].set((base as u32).into(), form);
    }
    each_quad!(q => {
        let (first, second) = (regs[a].rows[q / 4][2 * q % 8], regs[a].rows[q / 4][2 * q % 8 + 1]);
        regs[to].rows[0][q] = first.interleave_low(second).interleave_low(first.interleave_high(second));
    });
    regs[to].set_varying();
}
