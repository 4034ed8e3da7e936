//! Runs one launch and sums what its accesses cost, or replays one of its blocks.

mod meter;
mod recorder;
mod sampling;
mod tally;

pub use meter::{DEFAULT_BUDGET, Meter};

use crate::access::Request;
use crate::coalescer::Cost;
pub use crate::eval::device::{Position, Site};

/// What one launch cost.
#[derive(Clone, Debug, Default)]
pub struct Measurement {
    /// In order of first execution.
    pub accesses: Vec<Measured>,
    /// False where work was sampled and the figures scaled, or where they rest on unknown data.
    pub exact: bool,
    /// No value in memory feeds an address or a branch, and nothing is printed: an equal launch costs the same.
    pub data_independent: bool,
    /// Blocks that were run.
    pub blocks_run: u64,
    /// An estimate of the machine instructions that the whole launch issues, counted by warp.
    pub warp_instructions: u64,
    /// Static and dynamic shared memory for each block.
    pub shared_bytes: u32,
    /// An estimate of the distinct bytes of global memory that the launch reads, and that it writes, in whole
    /// 32 B sectors.
    pub distinct_bytes: [u64; 2],
    /// An estimate of the same with each block counted apart: what passes a cache that holds one block's data.
    pub block_distinct_bytes: [u64; 2],
    /// The units of budget that were spent.
    pub work: u64,
}

#[derive(Clone, Debug)]
pub struct Measured {
    pub site: Site,
    pub cost: Cost,
    /// A few requests that stand for all of them, each with the number that it stands for. Other
    /// generations are costed from these, and causes are read from them.
    pub samples: Vec<Sample>,
    /// Whether the samples hold every distinct shape of request, so that costs made from them are exact.
    pub samples_complete: bool,
    /// The first request of those that are furthest above their ideal.
    pub worst: Position,
    /// Whether loaded values feed its address.
    pub data_dependent: bool,
    /// Whether those values were unknown, so that zeros stood in for them and its cost means nothing.
    pub unknown_address: bool,
}

#[derive(Clone, Debug)]
pub struct Sample {
    pub request: Request,
    pub position: Position,
    pub count: u64,
}

/// One request of a replayed block.
#[derive(Clone, Debug)]
pub struct Recorded {
    pub site: Site,
    pub warp: u32,
    pub iteration: u32,
    /// The barriers that the warp had passed.
    pub phase: u32,
    pub request: Request,
    /// The bits of the first value that each lane loaded or stored. `None` where it is unknown.
    pub values: Option<[u64; 32]>,
}

/// One block's requests, in the order in which they ran.
#[derive(Clone, Debug, Default)]
pub struct Replay {
    /// Only those whose iteration lies in the window that was asked for.
    pub requests: Vec<Recorded>,
    /// For each site, how many requests each warp made in all.
    pub iterations: Vec<(Site, Vec<u32>)>,
    /// Each shared array, with its offset in the block's shared memory.
    pub shared_layout: Vec<(crate::ir::GlobalId, u32)>,
    /// False where the block was cut short by the budget.
    pub complete: bool,
}
