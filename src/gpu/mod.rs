//! GPUs as rows of data: their rules, their limits and their names.

mod names;
mod table;

use serde::{Deserialize, Serialize};
pub use table::*;

/// Whether global loads go through L1, as `-Xptxas -dlcm` sets it. It matters on cc 2.x, 3.x and 5.2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::EnumString)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum CacheMode {
    Ca,
    Cg,
}

/// The width of a shared-memory bank, as `cudaDeviceSetSharedMemConfig` sets it on cc 3.x.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::EnumString)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum BankMode {
    Bank4,
    Bank8,
}

/// One card.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Gpu {
    /// What options and links call it: `h100`, `gtx260`.
    pub id: &'static str,
    /// The card: "GeForce GTX 260".
    pub name: &'static str,
    /// The family that people know it by: "G80", "GT200", "Hopper".
    pub generation: &'static str,
    /// Compute capability, as ten times the major number plus the minor.
    pub cc: u32,
    pub cache: CacheMode,
    pub banks: BankMode,
    /// Whether the cache mode can be chosen, and changes what a load costs.
    pub cache_modes: bool,
    /// Whether the bank mode can be chosen.
    pub bank_modes: bool,
    pub multiprocessors: u32,
    /// The clock of its arithmetic units.
    pub clock_mhz: u32,
    /// Peak DRAM bandwidth in 10^9 B/s.
    pub bandwidth: f64,
    pub memory_mb: u32,
    /// Zero before Fermi, which had no cache for global memory.
    pub l2_kb: u32,
    /// `cudaMallocPitch` rounds a row up to a multiple of this.
    pub pitch: u32,
    pub limits: Limits,
    /// Whether its rules were checked on hardware, rather than taken from NVIDIA's documents.
    pub checked: bool,
}

impl Gpu {
    /// The same card in other modes. A mode that the card does not have changes nothing.
    pub fn with_modes(mut self, cache: Option<CacheMode>, banks: Option<BankMode>) -> Self {
        self.cache = cache.filter(|_| self.cache_modes).unwrap_or(self.cache);
        self.banks = banks.filter(|_| self.bank_modes).unwrap_or(self.banks);
        self
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Limits {
    pub threads_per_block: u32,
    pub block: [u32; 3],
    pub grid: [u32; 3],
    /// Bytes of shared memory for a block, without and with `cudaFuncSetAttribute`.
    pub shared: u32,
    pub shared_opt_in: u32,
    pub threads_per_multiprocessor: u32,
    /// The most bytes that a lane moves in one global access.
    pub widest_word: u32,
}
