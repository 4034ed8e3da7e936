//! Serves one group of lanes from device memory, under each of the three schemes that GPUs have had.

use super::lanes::first_address;
use super::{Emit, Transaction, classes, groups};
use crate::access::{Request, lanes_of};

/// Cc 1.0 and 1.1: lane `k` of a half-warp must take word `k` of one segment, or each lane goes alone.
pub fn in_order(request: &Request, lanes: u32, emit: Emit) {
    let width = request.width;
    let base_of = |lane: usize| request.addresses[lane].wrapping_sub(lane as u64 % 16 * u64::from(width));
    let first = lanes.trailing_zeros();
    let (base, bytes) = (base_of(first as usize), (16 * width).min(128));
    let coalesces =
        width >= 4 && base.is_multiple_of(bytes.into()) && lanes_of(lanes).all(|lane| base_of(lane) == base);
    if !coalesces {
        for lane in lanes_of(lanes) {
            emit(Transaction { address: request.addresses[lane] & !31, bytes: 32, lanes: 1 << lane });
        }
        return;
    }
    // Idle lanes keep their slots, so nothing shrinks.
    for (index, slots) in groups(0xffff << (first & 16), bytes / width).enumerate() {
        let address = base.wrapping_add(index as u64 * u64::from(bytes));
        emit(Transaction { address, bytes, lanes: lanes & slots });
    }
}

/// Cc 1.2 and 1.3: one transaction for each segment, halved for as long as one half holds all its lanes.
pub fn shrinking(request: &Request, lanes: u32, segment: u32, emit: Emit) {
    for lanes in classes(&request.addresses, lanes, segment.ilog2()) {
        let first = first_address(request, lanes);
        let differing = lanes_of(lanes).fold(0, |bits, lane| bits | (request.addresses[lane] ^ first));
        let bytes = (differing + 1).next_power_of_two().max(32);
        emit(Transaction { address: first & !(bytes - 1), bytes: bytes as u32, lanes });
    }
}

/// From cc 2.0: one transaction for each aligned unit.
pub fn units(request: &Request, lanes: u32, bytes: u32, emit: Emit) {
    for lanes in classes(&request.addresses, lanes, bytes.ilog2()) {
        emit(Transaction { address: first_address(request, lanes) & !u64::from(bytes - 1), bytes, lanes });
    }
}
