//! Moves a request's data to or from a slice that starts at its lowest address.
//!
//! A function that yields `None` found the slice too short, and has left the request to be done again.

use bytemuck::cast;
use wide::u32x4;

use super::shape::{Run, Shape};
use crate::access::{WARP, lanes_of};
use crate::eval::device::code::Access;
use crate::eval::device::register::{Register, each_quad, is_wide, splat};
use crate::eval::memory::{Memory, PAGE, Page};
use crate::ir::{AtomicOp, BinOp, Ty, fold};

/// No slice is this long. Saying so spares a check for overflow.
const TOO_LONG: usize = 1 << 31;

#[inline(always)]
fn chunk<const N: usize>(bytes: &[u8], at: usize) -> Option<&[u8; N]> {
    bytes.get(at % TOO_LONG..at % TOO_LONG + N)?.first_chunk()
}

#[inline(always)]
fn chunk_mut<const N: usize>(bytes: &mut [u8], at: usize) -> Option<&mut [u8; N]> {
    bytes.get_mut(at % TOO_LONG..at % TOO_LONG + N)?.first_chunk_mut()
}

/// Reads a little-endian value of 1, 2, 4 or 8 bytes.
#[inline(always)]
pub fn read(bytes: &[u8], at: usize, size: u32) -> Option<u64> {
    Some(match size {
        4 => u32::from_le_bytes(*chunk(bytes, at)?).into(),
        8 => u64::from_le_bytes(*chunk(bytes, at)?),
        1 => (*bytes.get(at)?).into(),
        _ => u16::from_le_bytes(*chunk(bytes, at)?).into(),
    })
}

#[inline(always)]
pub fn write(bytes: &mut [u8], at: usize, size: u32, value: u64) -> Option<()> {
    match size {
        4 => *chunk_mut(bytes, at)? = (value as u32).to_le_bytes(),
        8 => *chunk_mut(bytes, at)? = value.to_le_bytes(),
        1 => *bytes.get_mut(at)? = value as u8,
        _ => *chunk_mut(bytes, at)? = (value as u16).to_le_bytes(),
    }
    Some(())
}

#[inline(always)]
fn read_quad(bytes: &[u8], at: u16) -> Option<u32x4> {
    Some(cast(*chunk::<16>(bytes, at.into())?))
}

#[inline(always)]
fn write_quad(bytes: &mut [u8], at: u16, quad: u32x4) -> Option<()> {
    *chunk_mut::<16>(bytes, at.into())? = cast(quad);
    Some(())
}

/// Loads 4-byte words in vectors, if their shape allows it.
#[inline(always)]
pub fn load_words(shape: &Shape, bytes: &[u8], to: &mut Register) -> Option<()> {
    let quads = &shape.quads;
    match shape.run {
        Run::Same => {
            to.set_uniform(read(bytes, 0, 4)?);
            return Some(());
        }
        Run::Whole => {
            let bytes = bytes.get(..4 * WARP)?;
            each_quad!(q => to.rows[0][q] = read_quad(bytes, 16 * q as u16)?);
        }
        Run::Halves => {
            let (first, second) = (usize::from(quads[0]), usize::from(quads[4]));
            let halves = [bytes.get(first..first + 64)?, bytes.get(second..second + 64)?];
            each_quad!(q => to.rows[0][q] = read_quad(halves[q / 4], 16 * (q as u16 % 4))?);
        }
        Run::TwoSplats => {
            let halves = [read(bytes, quads[0].into(), 4)?, read(bytes, quads[4].into(), 4)?];
            each_quad!(q => to.rows[0][q] = splat(halves[q / 4] as u32));
        }
        Run::Quads => each_quad!(q => to.rows[0][q] = read_quad(bytes, quads[q])?),
        Run::Splats => each_quad!(q => to.rows[0][q] = splat(read(bytes, quads[q].into(), 4)? as u32)),
        Run::Apart => return None,
    }
    to.set_varying();
    Some(())
}

/// Stores 4-byte words in vectors, if their shape allows it.
#[inline(always)]
pub fn store_words(shape: &Shape, bytes: &mut [u8], from: &Register) -> Option<()> {
    let mask = shape.places.mask;
    match shape.run {
        Run::Whole => {
            let bytes = bytes.get_mut(..4 * WARP)?;
            each_quad!(q => write_quad(bytes, 16 * q as u16, from.rows[0][q])?);
        }
        Run::Halves | Run::Quads => each_quad!(q => if mask >> (4 * q) & 1 != 0 {
            write_quad(bytes, shape.quads[q], from.rows[0][q])?;
        }),
        Run::Same => write(bytes, 0, 4, from.spread_lane(false, mask.ilog2() as usize))?,
        _ => return None,
    }
    Some(())
}

/// Sets each active lane from its offset.
#[inline(always)]
fn gather(shape: &Shape, to: &mut Register, size: u32, read: impl Fn(usize) -> Option<u64>) -> Option<()> {
    let offsets = &shape.places.offsets;
    if shape.places.mask == u32::MAX {
        for first in (0..WARP).step_by(8) {
            each_quad!(i => to.set_lane(size == 8, first + i, read(offsets[first + i] as usize)?));
        }
    } else {
        for lane in lanes_of(shape.places.mask) {
            to.set_lane(size == 8, lane, read(offsets[lane] as usize)?);
        }
    }
    to.set_varying();
    Some(())
}

/// Loads values of any size, and any number of them.
#[inline(never)]
pub fn load(shape: &Shape, bytes: &[u8], access: &Access, regs: &mut [Register]) -> Option<()> {
    let size = access.ty.size();

    for (part, &reg) in access.values.iter().enumerate() {
        let (bytes, to) = (bytes.get(part * size as usize..)?, regs.get_mut(reg as usize)?);
        match (size, shape.run) {
            (_, Run::Same) => to.set_uniform(read(bytes, 0, size)?),
            (4, Run::Apart) => gather(
                shape,
                to,
                4,
                #[inline(always)]
                |at| read(bytes, at, 4),
            )?,
            (4, _) => load_words(shape, bytes, to)?,
            (8, _) => gather(
                shape,
                to,
                8,
                #[inline(always)]
                |at| read(bytes, at, 8),
            )?,
            (1, _) => gather(
                shape,
                to,
                1,
                #[inline(always)]
                |at| read(bytes, at, 1),
            )?,
            _ => gather(
                shape,
                to,
                2,
                #[inline(always)]
                |at| read(bytes, at, 2),
            )?,
        }
    }
    Some(())
}

#[inline(always)]
fn data(pages: &[Page], at: usize) -> Option<&[u8]> {
    if let Page::Data(bytes) = pages.get(at / PAGE)? { Some(bytes) } else { None }
}

/// Loads from several pages of data. The lowest address is at `start` in the first.
#[inline(never)]
pub fn load_across(
    shape: &Shape,
    pages: &[Page],
    start: usize,
    access: &Access,
    regs: &mut [Register],
) -> Option<()> {
    let (size, offsets) = (access.ty.size(), &shape.places.offsets);

    for (part, &reg) in access.values.iter().enumerate() {
        let (start, to) = (start + part * size as usize, regs.get_mut(reg as usize)?);
        if size != 4 || shape.places.mask != u32::MAX {
            for lane in lanes_of(shape.places.mask) {
                let at = start + offsets[lane] as usize;
                to.set_lane(size == 8, lane, read(data(pages, at)?, at % PAGE, size)?);
            }
            to.set_varying();
            continue;
        }
        // With the words found first, their reads come close enough together for all their cache misses to overlap.
        let mut words = [&[0; 4]; WARP];
        for first in (0..WARP).step_by(8) {
            each_quad!(i => {
                let at = start + offsets[first + i] as usize;
                words[first + i] = chunk(data(pages, at)?, at % PAGE)?;
            });
        }
        for first in (0..WARP).step_by(8) {
            each_quad!(i => to.narrow_mut()[first + i] = u32::from_le_bytes(*words[first + i]));
        }
        to.set_varying();
    }
    Some(())
}

/// The slice holds the request's span.
#[inline(never)]
pub fn store(shape: &Shape, bytes: &mut [u8], access: &Access, regs: &[Register]) -> Option<()> {
    let (size, offsets) = (access.ty.size(), &shape.places.offsets);
    for (part, &reg) in access.values.iter().enumerate() {
        let (bytes, from) = (bytes.get_mut(part * size as usize..)?, regs.get(reg as usize)?);
        let mut lanes = lanes_of(shape.places.mask);
        match size {
            4 if store_words(shape, bytes, from).is_some() => {}
            4 => lanes.try_for_each(|lane| {
                write(bytes, offsets[lane] as usize, 4, from.spread_lane(false, lane))
            })?,
            _ => lanes.try_for_each(|lane| {
                write(bytes, offsets[lane] as usize, size, from.spread_lane(size == 8, lane))
            })?,
        }
    }
    Some(())
}

/// Stores to several pages, if all of them hold data that no snapshot shares.
#[inline(never)]
pub fn store_across(
    shape: &Shape,
    memory: &mut Memory,
    lowest: u64,
    access: &Access,
    regs: &[Register],
) -> Option<()> {
    let (&[value], size) = (&*access.values, access.width) else { return None };
    let from = regs.get(value as usize)?;
    for lane in lanes_of(shape.places.mask) {
        let address = lowest + u64::from(shape.places.offsets[lane]);
        write(memory.own_page(address)?, address as usize % PAGE, size, from.spread_lane(size == 8, lane))?;
    }
    Some(())
}

/// Applies an atomic in each lane, in turn. Says whether memory changed.
#[inline(never)]
pub fn update(shape: &Shape, bytes: &mut [u8], access: &Access, regs: &mut [Register]) -> bool {
    let (Some(op), &[result, operand, expected]) = (access.atomic, &*access.values) else {
        return false;
    };
    let (operands, offsets, mut changed) = ([result, operand, expected], &shape.places.offsets, false);
    regs[result as usize].set_varying();
    macro_rules! each_lane {
        ($op:expr, $ty:expr) => {
            for lane in lanes_of(shape.places.mask) {
                changed |=
                    update_lane($op, $ty, regs, operands, lane, bytes, offsets[lane] as usize) == Some(true);
            }
        };
    }
    match (op, access.ty) {
        (AtomicOp::Add, Ty::I32) => each_lane!(AtomicOp::Add, Ty::I32),
        (AtomicOp::Add, Ty::F32) => each_lane!(AtomicOp::Add, Ty::F32),
        (op, ty) => each_lane!(op, ty),
    }
    changed
}

#[inline(always)]
pub fn update_lane(
    op: AtomicOp,
    ty: Ty,
    regs: &mut [Register],
    [result, operand, expected]: [u32; 3],
    lane: usize,
    bytes: &mut [u8],
    at: usize,
) -> Option<bool> {
    let (old, value) = (read(bytes, at, ty.size())?, regs[operand as usize].spread_lane(is_wide(ty), lane));
    let new = match op {
        AtomicOp::Add => fold::binary(if ty.is_float() { BinOp::FAdd } else { BinOp::Add }, ty, old, value),
        _ => fold::atomic(op, ty, old, value, regs[expected as usize].spread_lane(is_wide(ty), lane)),
    };
    write(bytes, at, ty.size(), new)?;
    regs[result as usize].set_lane(is_wide(ty), lane, old);
    Some(new != old)
}
