//! What one warp's request costs on a given GPU. Pure functions that know nothing of programs.
//!
//! A [`Rule`] says how a GPU serves one kind of request. Serving emits transactions, which
//! [`transactions`] lists and [`cost`] counts. Words are taken to be aligned, as the hardware demands.

mod banks;
mod cost;
mod lanes;
mod quick;
mod rule;
mod segments;

pub use cost::Cost;
use lanes::{classes, groups, leaders};
pub use quick::Quick;
pub use rule::*;

use crate::access::{AccessOp, Request, Space};
use crate::gpu::Gpu;

/// A transaction, or a wavefront of shared memory, or a pass of the constant cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transaction {
    /// The first byte moved. For a wavefront, the lowest word served. For local memory, a [`local_address`].
    pub address: u64,
    /// The bytes moved. For a wavefront, the most that one could move.
    pub bytes: u32,
    /// Bit `i` is set where it serves lane `i`.
    pub lanes: u32,
}

type Emit<'a> = &'a mut dyn FnMut(Transaction);

/// A request's transactions, in firing order.
pub fn transactions(gpu: &Gpu, request: &Request) -> Vec<Transaction> {
    let mut list = Vec::new();
    for_each_piece(gpu, request, &mut |rule, piece| {
        serve(rule, piece, &mut |transaction| list.push(transaction));
    });
    list
}

/// What a request costs. It allocates nothing.
pub fn cost(gpu: &Gpu, request: &Request) -> Cost {
    let mut cost = Cost::default();
    if request.mask == 0 {
        return cost;
    }
    cost.requests = 1;
    cost.lanes = request.mask.count_ones().into();
    for_each_piece(gpu, request, &mut |rule, piece| count(gpu, rule, piece, &mut cost));
    cost
}

/// How many aligned units of `bytes`, a power of two, a request touches.
pub fn units_touched(request: &Request, bytes: u32) -> u32 {
    leaders(request, request.mask, bytes.ilog2()).count_ones()
}

/// Where a byte of a lane's local memory lies in its warp's: successive lanes own successive words.
pub fn local_address(lane: usize, offset: u64) -> u64 {
    (offset / 4).wrapping_mul(128) + 4 * lane as u64 + offset % 4
}

/// Cuts words that are too wide for the GPU into narrower ones, and interleaves local memory.
#[inline(always)]
fn for_each_piece(gpu: &Gpu, request: &Request, visit: &mut dyn FnMut(Rule, &Request)) {
    let rule = Rule::of(gpu, request.space, request.op, request.width);
    if rule.width == request.width && request.space != Space::Local {
        return visit(rule, request);
    }
    let mut piece = Request { width: rule.width, ..request.clone() };
    for start in (0..request.width).step_by(rule.width as usize) {
        for (lane, address) in request.lanes() {
            let address = address.wrapping_add(start.into());
            piece.addresses[lane] =
                if request.space == Space::Local { local_address(lane, address) } else { address };
        }
        visit(rule, &piece);
    }
}

fn serve(rule: Rule, request: &Request, emit: Emit) {
    for group in groups(request.mask, rule.lanes_together(request)) {
        let mut waiting = group;
        while waiting != 0 {
            let lanes = if rule.takes_turns { leaders(request, waiting, 0) } else { waiting };
            waiting &= !lanes;
            match rule.scheme {
                Scheme::InOrder => segments::in_order(request, lanes, emit),
                Scheme::Shrinking => segments::shrinking(request, lanes, rule.bytes, emit),
                Scheme::Units | Scheme::Constant => segments::units(request, lanes, rule.bytes, emit),
                Scheme::OneBroadcast => banks::one_broadcast(request, lanes, emit),
                Scheme::Banks => banks::wavefronts(rule, request, lanes, emit),
            }
        }
    }
}

fn count(gpu: &Gpu, rule: Rule, request: &Request, cost: &mut Cost) {
    let mut transactions = 0;
    let mut add = |bytes: u32, number: u64| {
        transactions += number;
        cost.bytes_moved += u64::from(bytes) * number;
        if !matches!(request.space, Space::Shared | Space::Constant) {
            cost.by_size[(bytes >> 6) as usize] += number;
        }
    };
    let mut all_distinct = false;
    if rule.scheme == Scheme::Units && rule.group_lanes == 32 && !rule.takes_turns {
        // The hot path: to count units, there is no need to know which lanes each serves.
        let units = leaders(request, request.mask, rule.bytes.ilog2());
        add(rule.bytes, units.count_ones().into());
        all_distinct = units == request.mask;
    } else {
        serve(rule, request, &mut |transaction| add(transaction.bytes, 1));
    }
    let words = if all_distinct { request.mask } else { leaders(request, request.mask, 0) };
    cost.bytes_used += u64::from(words.count_ones() * request.width);
    cost.transactions += transactions;
    cost.ideal_transactions += rule.ideal(request.mask).min(transactions);

    let profiler_counts_lines = matches!(gpu.cc, 20..50)
        && matches!(request.space, Space::Global | Space::Local)
        && request.op != AccessOp::Atomic;
    cost.profiler_transactions += if profiler_counts_lines {
        let lines = |group| u64::from(leaders(request, group, 7).count_ones());
        groups(request.mask, rule.group_lanes).map(lines).sum()
    } else {
        transactions
    };
    if rule.scheme == Scheme::InOrder {
        // A half-warp that coalesces moves 64 bytes or more.
        cost.uncoalesced = cost.by_size[0];
    }
}
