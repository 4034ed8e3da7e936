//! The counters that a request adds to.

use serde::Serialize;

/// The counters of one request, or of many summed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Cost {
    /// Warp-level executions with at least one active lane.
    pub requests: u64,
    /// In the GPU's own unit: sectors on an H100; wavefronts for shared memory.
    pub transactions: u64,
    /// The fewest transactions that could carry the active lanes' bytes.
    pub ideal_transactions: u64,
    /// Distinct bytes in each request.
    pub bytes_used: u64,
    pub bytes_moved: u64,
    /// What the profiler of the time counts, which differs from `transactions` on Fermi and Kepler.
    pub profiler_transactions: u64,
    /// Transactions of 32, 64 and 128 bytes.
    pub by_size: [u64; 3],
    /// On cc 1.0 and 1.1, the transactions of half-warps that failed to coalesce.
    pub uncoalesced: u64,
    /// Active lanes.
    pub lanes: u64,
}

impl Cost {
    /// The largest count: every count stays an exact JavaScript number.
    pub const MAX: u64 = (1 << 53) - 1;

    /// Adds `times` copies of another cost, saturating at [`Cost::MAX`].
    pub fn add(&mut self, other: &Self, times: u64) {
        self.combine(other, |own, other| own.saturating_add(other.saturating_mul(times)));
    }

    pub fn scaled(mut self, factor: f64) -> Self {
        self.combine(&Self::default(), |own, _| (own as f64 * factor).round() as u64);
        self
    }

    fn combine(&mut self, other: &Self, apply: impl Fn(u64, u64) -> u64) {
        let [small, medium, large] = &mut self.by_size;
        for (own, other) in [
            (&mut self.requests, other.requests),
            (&mut self.transactions, other.transactions),
            (&mut self.ideal_transactions, other.ideal_transactions),
            (&mut self.bytes_used, other.bytes_used),
            (&mut self.bytes_moved, other.bytes_moved),
            (&mut self.profiler_transactions, other.profiler_transactions),
            (small, other.by_size[0]),
            (medium, other.by_size[1]),
            (large, other.by_size[2]),
            (&mut self.uncoalesced, other.uncoalesced),
            (&mut self.lanes, other.lanes),
        ] {
            *own = apply(*own, other).min(Self::MAX);
        }
    }
}
