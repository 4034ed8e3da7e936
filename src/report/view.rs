//! What the page draws: the trace of a block, and the picture of one request.

use serde::{Deserialize, Serialize};

use crate::access::{AccessOp, Space};
use crate::coalescer::Cost;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct TraceQuery {
    /// An index into the report's launches.
    pub launch: usize,
    pub block: u64,
    /// The trace covers a window of iterations that holds this one.
    pub iteration: u32,
}

/// One block's requests, in the order in which they ran.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Trace {
    pub block_index: [u32; 3],
    pub warps: u32,
    /// The iterations covered: from the first, up to but not including the second.
    pub window: [u32; 2],
    /// By access and then by warp: how many requests were made in all, inside the window or not.
    pub iterations: Vec<Vec<u32>>,
    pub arrays: Vec<ArrayInfo>,
    /// False where the block was too long to replay to its end.
    pub complete: bool,
    /// In JavaScript these are typed arrays, beside the other fields.
    #[serde(skip)]
    pub columns: Columns,
}

/// One entry for each request, or 32 where there is one for each lane.
#[derive(Clone, Debug, Default)]
pub struct Columns {
    /// An index into the launch's accesses.
    pub access: Vec<u32>,
    pub warp: Vec<u32>,
    pub iteration: Vec<u32>,
    /// The barriers that the warp had passed.
    pub phase: Vec<u32>,
    pub mask: Vec<u32>,
    pub transactions: Vec<u32>,
    pub ideal_transactions: Vec<u32>,
    /// For each lane: an index into the trace's arrays.
    pub array: Vec<u32>,
    /// For each lane: bytes from the start of that array.
    pub offset: Vec<f64>,
    /// For each lane: the first value moved. NaN where it is unknown.
    pub value: Vec<f64>,
}

/// A buffer or a variable, under the name that the kernel knows it by.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct ArrayInfo {
    pub name: String,
    pub space: Space,
    pub bytes: u64,
    pub element_bytes: u32,
    /// The length of a row, where it is declared with several dimensions or used as a matrix.
    pub row_bytes: Option<u64>,
}

/// One request, with all that is needed to draw it.
///
/// Addresses are places on one axis. In shared memory they are real. Elsewhere each array starts at a
/// multiple of 2^40, so alignment is kept.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Picture {
    pub gpu: String,
    pub space: Space,
    pub op: AccessOp,
    pub width: u32,
    /// Always 32.
    pub lanes: Vec<Lane>,
    /// The lanes that the GPU serves together: 32, 16 or 8.
    pub group_lanes: u32,
    /// In firing order.
    pub transactions: Vec<Transfer>,
    /// For shared memory: how many banks there are.
    pub banks: Option<u32>,
    /// The grid that memory is drawn on: the smallest transaction, and the line or segment above it.
    pub sector_bytes: u32,
    pub line_bytes: u32,
    /// What a transaction is called here.
    pub unit: String,
    pub cost: Cost,
    pub verdict: super::Verdict,
    /// "Lanes run backwards."
    pub pattern: String,
    /// "32 lanes × 4 B = 128 B wanted; 32 sectors × 32 B = 1,024 B moved; 12.5% used."
    pub arithmetic: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Lane {
    /// Its `threadIdx`. Null past the end of the block.
    pub thread: Option<[u32; 3]>,
    /// Null for an idle lane.
    pub target: Option<Target>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Target {
    pub address: f64,
    /// The array's name.
    pub array: String,
    /// Bytes from the array's start.
    pub offset: f64,
    pub element_bytes: u32,
    /// `in[255]`, `tile[3][4]`, `points[7]+4`.
    pub label: String,
    /// Null where it is unknown.
    pub value: Option<f64>,
    pub out_of_bounds: bool,
}

/// A transaction, or a wavefront of shared memory, or a pass of the constant cache.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Transfer {
    /// Bit `i` is set where it serves lane `i`.
    pub lanes: u32,
    /// The first byte moved. For a wavefront, the lowest word served.
    pub address: f64,
    pub bytes: u32,
    /// The bytes that its lanes wanted, as ranges from `address`. The rest is waste. Empty for a wavefront.
    pub used: Vec<[u32; 2]>,
    /// For a wavefront: the words that it serves.
    pub words: Vec<Word>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Word {
    pub bank: u32,
    pub address: f64,
    pub lanes: u32,
}
