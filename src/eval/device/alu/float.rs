//! Floating-point arithmetic, conversions and the commonest mathematical functions.

use bytemuck::cast;
use wide::{f32x4, f64x2, i32x4, u32x4};

use super::{fold_uniform, lanewise, map_narrow, map_one, map_wide};
use crate::access::WARP;
use crate::eval::device::code::Instr;
use crate::eval::device::pattern::{Patterns, UNIFORM};
use crate::eval::device::register::{Register, each_quad, is_wide, splat};
use crate::ir::{BinOp, Cast, Math, Ty, fold};

#[inline(always)]
pub fn floats(bits: u32x4) -> f32x4 {
    cast(bits)
}

#[inline(always)]
pub fn doubles(bits: u32x4) -> f64x2 {
    cast(bits)
}

#[inline(always)]
pub fn single(regs: &mut [Register], patterns: &Patterns, instr: &Instr, op: BinOp) {
    match op {
        _ if fold_uniform(regs, instr, op, Ty::F32) => {}
        BinOp::FAdd => map_narrow(regs, patterns, instr, |a, b| cast(floats(a) + floats(b))),
        BinOp::FSub => map_narrow(regs, patterns, instr, |a, b| cast(floats(a) - floats(b))),
        BinOp::FMul => map_narrow(regs, patterns, instr, |a, b| cast(floats(a) * floats(b))),
        _ => map_narrow(regs, patterns, instr, |a, b| cast(floats(a) / floats(b))),
    }
}

#[inline(always)]
pub fn multiply_add(regs: &mut [Register], patterns: &Patterns, instr: &Instr) {
    let (to, a, b, c) = (instr.to as usize, instr.a as usize, instr.b as usize, instr.c as usize);
    if regs[a].form | regs[b].form | regs[c].form == UNIFORM {
        let product = f32::from_bits(regs[a].base as u32) * f32::from_bits(regs[b].base as u32);
        let result = product + f32::from_bits(regs[c].base as u32);
        return regs[to].set_uniform(result.to_bits().into());
    }
    regs[a].spread(patterns, false);
    regs[b].spread(patterns, false);
    regs[c].spread(patterns, false);
    each_quad!(q => {
        let product = floats(regs[a].rows[0][q]) * floats(regs[b].rows[0][q]);
        regs[to].rows[0][q] = cast(product + floats(regs[c].rows[0][q]));
    });
    regs[to].set_varying();
}

#[inline(never)]
pub fn double(regs: &mut [Register], patterns: &Patterns, instr: &Instr, op: BinOp) {
    match op {
        _ if regs[instr.a as usize].form | regs[instr.b as usize].form == UNIFORM => {
            _ = lanewise(regs, patterns, instr, 0)
        }
        BinOp::FAdd => map_wide(regs, patterns, instr, |a, b| cast(doubles(a) + doubles(b))),
        BinOp::FSub => map_wide(regs, patterns, instr, |a, b| cast(doubles(a) - doubles(b))),
        BinOp::FMul => map_wide(regs, patterns, instr, |a, b| cast(doubles(a) * doubles(b))),
        _ => map_wide(regs, patterns, instr, |a, b| cast(doubles(a) / doubles(b))),
    }
}

/// Yields any work beyond that of the instruction.
#[inline(never)]
pub fn convert(
    regs: &mut [Register],
    patterns: &Patterns,
    instr: &Instr,
    how: Cast,
    to: Ty,
    mask: u32,
) -> u64 {
    use {Cast::*, Ty::*};
    match (how, instr.ty, to) {
        _ if regs[instr.a as usize].form == UNIFORM => return lanewise(regs, patterns, instr, mask),
        (SignedToFloat, I32, F32) => {
            map_one(regs, patterns, instr, |a| cast(cast::<_, i32x4>(a).round_float()))
        }
        (FloatToSigned, F32, I32) => map_one(regs, patterns, instr, |a| cast(floats(a).trunc_int())),
        (UnsignedToFloat, I32, F32) => map_one(regs, patterns, instr, |a| {
            // Both halves convert exactly, so the sum is rounded once.
            let half = |bits: u32x4| cast::<_, i32x4>(bits).round_float();
            cast(half(a >> 16u32) * floats(splat(65536f32.to_bits())) + half(a & splat(0xffff)))
        }),
        (SignedToFloat, I32, F64) => convert_lanes(regs, patterns, instr, SignedToFloat, I32, F64),
        (FloatToFloat, F32, F64) => convert_lanes(regs, patterns, instr, FloatToFloat, F32, F64),
        (FloatToFloat, F64, F32) => convert_lanes(regs, patterns, instr, FloatToFloat, F64, F32),
        _ => return lanewise(regs, patterns, instr, mask),
    }
    if is_wide(instr.ty) || is_wide(to) { 6 } else { 0 }
}

#[inline(always)]
fn convert_lanes(regs: &mut [Register], patterns: &Patterns, instr: &Instr, how: Cast, from: Ty, to: Ty) {
    let (result, a) = (instr.to as usize, instr.a as usize);
    regs[a].spread(patterns, is_wide(from));
    for first in (0..WARP).step_by(8) {
        each_quad!(offset => {
            let value = fold::cast(how, from, to, regs[a].spread_lane(is_wide(from), first + offset));
            regs[result].set_lane(is_wide(to), first + offset, value);
        });
    }
    regs[result].set_varying();
}

/// Yields any work beyond that of the instruction.
#[inline(never)]
pub fn math(regs: &mut [Register], patterns: &Patterns, instr: &Instr, function: Math, mask: u32) -> u64 {
    let is_uniform =
        regs[instr.a as usize].form | regs[instr.b as usize].form | regs[instr.c as usize].form == UNIFORM;
    match function {
        _ if is_uniform || instr.ty != Ty::F32 => return lanewise(regs, patterns, instr, mask),
        Math::Sqrt => map_one(regs, patterns, instr, |a| cast(floats(a).sqrt())),
        Math::Rsqrt => return through_double(regs, patterns, instr, Math::Rsqrt),
        Math::Fma => return through_double(regs, patterns, instr, Math::Fma),
        Math::Floor => map_one(regs, patterns, instr, |a| cast(floats(a).floor())),
        Math::Fmin => map_narrow(regs, patterns, instr, |a, b| cast(floats(a).min(floats(b)))),
        Math::Fmax => map_narrow(regs, patterns, instr, |a, b| cast(floats(a).max(floats(b)))),
        _ => return lanewise(regs, patterns, instr, mask),
    }
    0
}

/// The cheap functions that [`fold::math`] works out in double precision.
#[inline(always)]
fn through_double(regs: &mut [Register], patterns: &Patterns, instr: &Instr, function: Math) -> u64 {
    let (to, a, b, c) = (instr.to as usize, instr.a as usize, instr.b as usize, instr.c as usize);
    #[inline(always)]
    fn read(register: &Register, lane: usize) -> f64 {
        f32::from_bits(register.narrow()[lane]).into()
    }
    regs[a].spread(patterns, false);
    if let Math::Fma = function {
        regs[b].spread(patterns, false);
        regs[c].spread(patterns, false);
    }
    for lane in 0..WARP {
        let result = match function {
            Math::Fma => read(&regs[a], lane) * read(&regs[b], lane) + read(&regs[c], lane),
            _ => 1.0 / read(&regs[a], lane).sqrt(),
        };
        regs[to].narrow_mut()[lane] = (result as f32).to_bits();
    }
    regs[to].set_varying();
    8
}
