//! Serves one group of lanes from the banks of shared memory.

use super::lanes::first_address;
use super::{Emit, Rule, Transaction, classes};
use crate::access::{AccessOp, Request, WARP, lanes_of};

/// Cc 1.x: each pass serves all the lanes on one word, and one lane in each other bank.
pub fn one_broadcast(request: &Request, mut waiting: u32, emit: Emit) {
    let bank = |lanes: u32| 1u32 << (first_address(request, lanes) / 4 % 16);
    while waiting != 0 {
        let mut served = 0u32;
        if request.op == AccessOp::Load {
            for word in classes(&request.addresses, waiting, 2) {
                if word.count_ones() > served.count_ones() {
                    served = word;
                }
            }
        }
        let mut busy = if served == 0 { 0 } else { bank(served) };
        for same_address in classes(&request.addresses, waiting & !served, 0) {
            if busy & bank(same_address) == 0 {
                busy |= bank(same_address);
                // Of the stores to one address, only one is carried out.
                let merges = request.op == AccessOp::Store;
                served |= if merges { same_address } else { 1 << same_address.trailing_zeros() };
            }
        }
        emit(wavefront(request, served, 64));
        waiting &= !served;
    }
}

/// From cc 2.0: each wavefront serves one row of each bank, to any number of lanes.
pub fn wavefronts(rule: Rule, request: &Request, lanes: u32, emit: Emit) {
    // An aligned wide word fills neighbouring banks, which then act as one.
    let cell_shift = request.width.max(rule.bank_bytes).ilog2();
    let banks = (32 * u64::from(rule.bank_bytes)) >> cell_shift;
    // In Kepler's 4-byte mode, words 128 bytes apart are the halves of one cell.
    let other_half = u64::from(rule.bytes - 32 * rule.bank_bytes);
    let cells = request.addresses.map(|address| address & !other_half);

    let (mut depth, mut waves) = ([0u8; WARP], [0u32; WARP]);
    let mut queue = |lanes: u32| {
        let depth = &mut depth[((first_address(request, lanes) >> cell_shift) & (banks - 1)) as usize];
        waves[usize::from(*depth)] |= lanes;
        *depth += 1;
    };
    if request.op == AccessOp::Atomic {
        lanes_of(lanes).for_each(|lane| queue(1 << lane));
    } else {
        classes(&cells, lanes, cell_shift).for_each(queue);
    }
    for &lanes in waves.iter().take_while(|&&lanes| lanes != 0) {
        emit(wavefront(request, lanes, rule.bytes));
    }
    if rule.replays {
        emit(wavefront(request, waves[0], rule.bytes));
    }
}

/// Whether every lane shares its address with lane `i ^ 1`, or every lane with lane `i ^ 2`.
/// An idle partner counts as a match.
pub fn lanes_pair_up(request: &Request) -> bool {
    [1, 2].into_iter().any(|flip| {
        request.lanes().all(|(lane, address)| {
            request.mask & (1 << (lane ^ flip)) == 0 || request.addresses[lane ^ flip] == address
        })
    })
}

fn wavefront(request: &Request, lanes: u32, bytes: u32) -> Transaction {
    let lowest = lanes_of(lanes).fold(u64::MAX, |lowest, lane| lowest.min(request.addresses[lane]));
    Transaction { address: lowest & !3, bytes, lanes }
}
