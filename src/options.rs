//! What a caller may choose about an analysis. Every option is optional.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::gpu::{BankMode, CacheMode, Gpu, H100};

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(hashmap_as_object))]
#[serde(default)]
pub struct Options {
    /// An id (`g80`), a compute capability (`1.1`, `sm_86`) or a card's name. The default is `h100`.
    pub gpu: Option<String>,
    pub cache: Option<CacheMode>,
    pub banks: Option<BankMode>,
    /// Lifts the budget of work, so that nothing is sampled or skipped.
    pub exact: bool,
    /// Searches for checked fixes.
    pub fixes: bool,
    /// Counts accesses as they are written, rather than as nvcc compiles them.
    pub as_written: bool,
    /// The main file's name, for `__FILE__`.
    pub file_name: Option<String>,
    /// Macros, as `-D` gives them: name to replacement.
    pub defines: BTreeMap<String, String>,
    /// Files that may be included: name to text.
    pub headers: BTreeMap<String, String>,
    /// Arguments for `main`, after the program's name.
    pub args: Vec<String>,
    /// Replaces guesses: a guess's `key` to the text of its value.
    pub set: BTreeMap<String, String>,
    /// Seeds the data that is made up for a bare kernel.
    pub seed: u32,
    /// A smaller budget of work for the launches, as the search for fixes uses for its trials.
    #[serde(skip)]
    pub budget: Option<u64>,
}

/// The GPU that options name, in the modes that they ask for.
pub fn choose_gpu(
    name: Option<&str>,
    cache: Option<CacheMode>,
    banks: Option<BankMode>,
) -> Result<Gpu, String> {
    Ok(name.map_or(Ok(H100), Gpu::find)?.with_modes(cache, banks))
}
