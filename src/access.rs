//! The words for a memory access, which the evaluator and the coalescer share.

use serde::{Deserialize, Serialize};

/// Lanes in a warp.
pub const WARP: usize = 32;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, strum::Display,
)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Space {
    Global,
    Shared,
    Local,
    Constant,
    Texture,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, strum::Display,
)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum AccessOp {
    Load,
    Store,
    Atomic,
}

/// One instruction of one warp.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Request {
    pub space: Space,
    pub op: AccessOp,
    /// Bytes that each lane moves: 1, 2, 4, 8, 16 or 32.
    pub width: u32,
    /// Bit `i` is set where lane `i` is active.
    pub mask: u32,
    /// Byte addresses; those of idle lanes mean nothing. A shared address counts from the start of the
    /// block's shared memory, and a local one from the start of the thread's frame.
    pub addresses: [u64; WARP],
}

impl Request {
    /// Each active lane with its address.
    pub fn lanes(&self) -> impl Iterator<Item = (usize, u64)> + Clone + '_ {
        lanes_of(self.mask).map(|lane| (lane, self.addresses[lane]))
    }
}

/// A request whose lanes lie close enough together to be offsets from one address.
pub struct Nearby<'a> {
    pub lowest: u64,
    /// The bytes from there to the end of the last lane's.
    pub span: u32,
    pub mask: u32,
    pub offsets: &'a [u32; WARP],
    /// Every lane, idle or not, is known to lie past the one before it.
    pub rises: bool,
}

/// The lanes that are set in a mask, lowest first.
#[inline]
pub fn lanes_of(mut mask: u32) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lane = mask.trailing_zeros() as usize;
        mask &= mask.wrapping_sub(1);
        (lane < WARP).then_some(lane)
    })
}
