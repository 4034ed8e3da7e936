//! Estimates the distinct bytes that a block touches, from the start of the first block to use global memory.

use rustc_hash::FxHashMap;

use crate::access::AccessOp;
use crate::eval::memory::Window;

/// Bytes are counted in pieces of this size, 64 pieces to a chunk.
const PIECE: u64 = 32;
const CHUNK: u64 = 64 * PIECE;
const MAX_REQUESTS: u32 = 1 << 15;

#[derive(Default)]
pub struct Footprint {
    pub is_complete: bool,
    requests: u32,
    /// The pieces touched, by twice the chunk's number, plus one for those written.
    chunks: FxHashMap<u64, u64>,
}

impl Footprint {
    pub fn touch(&mut self, op: AccessOp, addresses: impl Iterator<Item = u64>) {
        let (mut chunk, mut pieces) = (0, 0);
        let mut note = |chunk: u64, pieces: u64| {
            if pieces != 0 {
                *self.chunks.entry(2 * chunk + u64::from(op != AccessOp::Load)).or_default() |= pieces;
            }
        };
        for address in addresses {
            if address / CHUNK != chunk {
                note(std::mem::replace(&mut chunk, address / CHUNK), std::mem::take(&mut pieces));
            }
            pieces |= 1 << (address % CHUNK / PIECE);
        }
        note(chunk, pieces);
        self.requests += 1;
        self.is_complete = self.requests == MAX_REQUESTS;
    }

    pub fn end_block(&mut self) {
        self.is_complete |= self.requests > 0;
    }

    /// For each allocation that was read, and each that was written, the distinct bytes for each request.
    pub fn per_request(&self) -> Vec<(Window, AccessOp, f64)> {
        let mut totals = FxHashMap::<u64, u64>::default();
        for (key, pieces) in &self.chunks {
            let window = Window::of(key / 2 * CHUNK);
            *totals.entry(2 * u64::from(window.0) + key % 2).or_default() += u64::from(pieces.count_ones());
        }
        let share = |(key, pieces): (u64, u64)| {
            let op = if key % 2 == 0 { AccessOp::Load } else { AccessOp::Store };
            (Window((key / 2) as u32), op, (pieces * PIECE) as f64 / f64::from(self.requests))
        };
        totals.into_iter().map(share).collect()
    }
}
