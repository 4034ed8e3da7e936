//! Sorts a warp's lanes into groups, and into classes that share a unit of memory.

use crate::access::{Request, WARP, lanes_of};

/// The active lanes of each run of `size` lanes that has any.
#[inline]
pub fn groups(mask: u32, size: u32) -> impl Iterator<Item = u32> {
    let first = u32::MAX >> (32 - size);
    (0..32 >> size.ilog2()).map(move |group| mask & (first << (group * size))).filter(|&lanes| lanes != 0)
}

/// The lowest lane in each aligned unit of `1 << shift` bytes.
pub fn leaders(request: &Request, mask: u32, shift: u32) -> u32 {
    let mut leaders = 0;
    match_lanes(&request.addresses, mask, shift, |_, leader| leaders |= 1 << leader);
    leaders
}

/// The lanes in each aligned unit of `1 << shift` bytes, in the order of their lowest lanes.
pub fn classes(addresses: &[u64; WARP], mask: u32, shift: u32) -> impl Iterator<Item = u32> + use<> {
    let (mut leaders, mut members) = (0, [0; WARP]);
    match_lanes(addresses, mask, shift, |lane, leader| {
        leaders |= 1 << leader;
        members[leader] |= 1 << lane;
    });
    lanes_of(leaders).map(move |leader| members[leader])
}

/// The address of the lowest lane in a mask.
#[inline(always)]
pub fn first_address(request: &Request, lanes: u32) -> u64 {
    request.addresses[lanes.trailing_zeros() as usize % WARP]
}

/// Visits each lane with the lowest lane in its unit.
///
/// A hash table that is mostly empty finds it. The only branch is on a clash of hashes, which is rare
/// whatever the addresses are, so random ones cost no more than regular ones.
#[inline(always)]
fn match_lanes(addresses: &[u64; WARP], mut mask: u32, shift: u32, mut visit: impl FnMut(usize, usize)) {
    const SLOT_BITS: u32 = 9;
    const SLOTS: usize = 1 << SLOT_BITS;
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    let mut table = [u8::MAX; SLOTS];
    while mask != 0 {
        let lane = mask.trailing_zeros() as usize % WARP;
        mask &= mask - 1;
        let unit = addresses[lane] >> shift;
        let mut slot = (unit.wrapping_mul(GOLDEN_RATIO) >> (64 - SLOT_BITS)) as usize;
        loop {
            let holder = usize::from(table[slot]);
            let leader = if holder < lane { holder } else { lane };
            if addresses[leader] >> shift == unit {
                table[slot] = leader as u8;
                break visit(lane, leader);
            }
            slot = (slot + 1) % SLOTS;
        }
    }
}
