//! Moves the data of a request whose bytes all lie in one slice, which starts at its lowest address.

use bytemuck::{bytes_of, pod_read_unaligned};
use wide::u32x4;

use super::shape::{Run, Shape};
use crate::access::{WARP, lanes_of};
use crate::eval::device::code::Access;
use crate::eval::device::register::{Register, each_quad};

#[inline(always)]
fn word(bytes: &[u8], at: u32) -> u32 {
    pod_read_unaligned(&bytes[at as usize..][..4])
}

#[inline(always)]
fn quad(bytes: &[u8], at: u32) -> u32x4 {
    pod_read_unaligned(&bytes[at as usize..][..16])
}

/// Reads a little-endian value of 1, 2, 4 or 8 bytes.
#[inline(always)]
pub fn read(bytes: &[u8], at: usize, size: u32) -> u64 {
    match size {
        4 => word(bytes, at as u32).into(),
        8 => pod_read_unaligned(&bytes[at..][..8]),
        1 => bytes[at].into(),
        _ => pod_read_unaligned::<u16>(&bytes[at..][..2]).into(),
    }
}

#[inline(always)]
pub fn write(bytes: &mut [u8], at: usize, size: u32, value: u64) {
    match size {
        4 => bytes[at..][..4].copy_from_slice(&(value as u32).to_le_bytes()),
        8 => bytes[at..][..8].copy_from_slice(&value.to_le_bytes()),
        1 => bytes[at] = value as u8,
        _ => bytes[at..][..2].copy_from_slice(&(value as u16).to_le_bytes()),
    }
}

#[inline(always)]
pub fn load_words(shape: &Shape, bytes: &[u8], to: &mut Register) {
    let offsets = &shape.places.offsets;
    match shape.run {
        Run::Same => return to.set_uniform(word(bytes, 0).into()),
        Run::Whole => {
            let bytes = &bytes[..4 * WARP];
            each_quad!(q => to.rows[0][q] = quad(bytes, 16 * q as u32));
        }
        Run::Quads => each_quad!(q => to.rows[0][q] = quad(bytes, offsets[4 * q])),
        Run::Splats => each_quad!(q => to.rows[0][q] = u32x4::splat(word(bytes, offsets[4 * q]))),
        Run::Apart => gather::<4>(offsets, bytes, to),
    }
    to.set_varying();
}

/// Idle lanes read the first bytes.
#[inline(never)]
fn gather<const SIZE: u32>(offsets: &[u32; WARP], bytes: &[u8], to: &mut Register) {
    for first in (0..WARP).step_by(8) {
        each_quad!(i => to.set_lane(SIZE == 8, first + i, read(bytes, offsets[first + i] as usize, SIZE)));
    }
}

#[inline(always)]
pub fn store_words(shape: &Shape, bytes: &mut [u8], from: &Register) {
    let (offsets, mask) = (&shape.places.offsets, shape.places.mask);
    match shape.run {
        Run::Whole => {
            let bytes = &mut bytes[..4 * WARP];
            each_quad!(q => bytes[16 * q..][..16].copy_from_slice(bytes_of(&{ from.rows[0][q] })));
        }
        Run::Quads => each_quad!(q => if mask >> (4 * q) & 1 != 0 {
            bytes[offsets[4 * q] as usize..][..16].copy_from_slice(bytes_of(&{ from.rows[0][q] }));
        }),
        _ => scatter::<4>(shape, bytes, from),
    }
}

#[inline(never)]
fn scatter<const SIZE: u32>(shape: &Shape, bytes: &mut [u8], from: &Register) {
    for lane in lanes_of(shape.places.mask) {
        write(bytes, shape.places.offsets[lane] as usize, SIZE, from.spread_lane(SIZE == 8, lane));
    }
}

/// Loads values of any size, and any number of them.
pub fn load(shape: &Shape, bytes: &[u8], access: &Access, regs: &mut [Register]) {
    let (size, offsets) = (access.ty.size(), &shape.places.offsets);
    for (part, &reg) in access.values.iter().enumerate() {
        let (bytes, to) = (&bytes[part * size as usize..], &mut regs[reg as usize]);
        to.set_varying();
        match size {
            _ if shape.run == Run::Same => to.set_uniform(read(bytes, 0, size)),
            4 => load_words(shape, bytes, to),
            8 => gather::<8>(offsets, bytes, to),
            2 => gather::<2>(offsets, bytes, to),
            _ => gather::<1>(offsets, bytes, to),
        }
    }
}

pub fn store(shape: &Shape, bytes: &mut [u8], access: &Access, regs: &[Register]) {
    let size = access.ty.size();
    for (part, &reg) in access.values.iter().enumerate() {
        let (bytes, from) = (&mut bytes[part * size as usize..], &regs[reg as usize]);
        match size {
            4 => scatter::<4>(shape, bytes, from),
            8 => scatter::<8>(shape, bytes, from),
            2 => scatter::<2>(shape, bytes, from),
            _ => scatter::<1>(shape, bytes, from),
        }
    }
}
