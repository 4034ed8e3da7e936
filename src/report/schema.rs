//! The report, as the library, the CLI and the page all see it.

use serde::Serialize;

use crate::access::{AccessOp, Space};
use crate::coalescer::Cost;
use crate::diagnostic::Severity;
use crate::input::Guess;
use crate::ir::RemarkKind;
use crate::measure::Position;
use crate::source::Location;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Report {
    pub version: u32,
    /// The GPU's id.
    pub gpu: String,
    /// False where an error, a limit or an unsupported construct left part of the program unanalysed.
    pub complete: bool,
    /// Whether accesses were counted as written: by request, or because the input is loose statements.
    pub as_written: bool,
    /// Null where sampling left the program's data incomplete.
    pub stdout: Option<String>,
    pub stderr: Option<String>,
    /// What `main` returned. Null where it did not finish, or there is none.
    pub exit_status: Option<i32>,
    pub diagnostics: Vec<Message>,
    pub launches: Vec<LaunchReport>,
    /// Worst first; only what is worth acting on.
    pub findings: Vec<Finding>,
    /// What was assumed to make incomplete input run.
    pub guesses: Vec<Guess>,
    /// The program that was run, where the input had to be repaired or completed.
    pub completed_source: Option<String>,
}

impl Report {
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(|message| message.severity == Severity::Error)
    }
}

/// A diagnostic at its place. One about the whole file stands at line 1, with `from` equal to `to`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Message {
    pub severity: Severity,
    pub code: String,
    #[serde(flatten)]
    pub at: Location,
    pub message: String,
    pub hints: Vec<Note>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Note {
    pub message: String,
    pub at: Option<Location>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct LaunchReport {
    pub kernel: String,
    /// Such as `<float, 32>`. Empty where the kernel is no template.
    pub template_arguments: String,
    /// The `<<<…>>>`. Null for an inferred launch.
    pub at: Option<Location>,
    pub grid: [u32; 3],
    pub block: [u32; 3],
    /// Consecutive launches with equal figures are folded; figures are per launch.
    pub repeats: u64,
    /// False where blocks were sampled and the figures scaled.
    pub exact: bool,
    pub blocks_run: u64,
    /// Null for a GPU that the time model was not calibrated on.
    pub estimated_us: Option<f64>,
    /// What bounds its time.
    pub limit: Limit,
    /// The share of moved global bytes that were used, in percent. Null without global accesses.
    pub efficiency: Option<f64>,
    /// One row per line, space and operation.
    pub lines: Vec<LineRow>,
    /// One row per access, in order of first execution.
    pub accesses: Vec<AccessRow>,
    /// What the compiler did to the kernel's accesses.
    pub remarks: Vec<RemarkRow>,
    /// The launch's totals under the names that this GPU's profiler gave them.
    pub counters: Vec<Counter>,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Limit {
    /// `dram`, `l2`, `l1`, `issue`, `latency` or `launch`.
    pub kind: String,
    /// For a sentence that starts "Limited by".
    pub name: String,
    /// The modelled time. On a GPU that was not calibrated, only ratios of it mean anything.
    pub relative_time: f64,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct LineRow {
    /// The header that holds the line. Null for the main file.
    pub file: Option<String>,
    pub line: u32,
    pub space: Space,
    pub op: AccessOp,
    #[serde(flatten)]
    pub cost: Cost,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct AccessRow {
    #[serde(flatten)]
    pub at: Location,
    /// For an access in a helper function, the call in the kernel.
    pub call: Option<Location>,
    /// Where the compiler moved it to another line, the place that the profiler and `lines` count it at.
    pub charged: Option<Location>,
    /// As written: `out[n - 1 - i]`.
    pub text: String,
    pub space: Space,
    pub op: AccessOp,
    pub width: u32,
    /// What a transaction is called here: "sector", "transaction", "wavefront" or "pass".
    pub unit: String,
    #[serde(flatten)]
    pub cost: Cost,
    pub verdict: Verdict,
    pub worst: Position,
    /// The same addresses on each of the twelve generations.
    pub generations: Vec<GenerationRow>,
}

/// How far an access is above its ideal: under 10%, under twice, or more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Ideal,
    Wasteful,
    Bad,
}

impl Verdict {
    pub fn of(cost: &Cost) -> Self {
        let (actual, ideal) = (cost.transactions, cost.ideal_transactions);
        match actual {
            _ if actual == ideal || actual * 10 < ideal * 11 => Self::Ideal,
            _ if actual < ideal * 2 => Self::Wasteful,
            _ => Self::Bad,
        }
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct GenerationRow {
    /// The GPU's id.
    pub gpu: String,
    pub unit: String,
    pub transactions: u64,
    pub ideal_transactions: u64,
    pub bytes_moved: u64,
    pub verdict: Verdict,
    /// False where the figures are scaled from a sample of the requests.
    pub exact: bool,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct RemarkRow {
    #[serde(flatten)]
    pub at: Location,
    pub text: String,
    pub space: Space,
    pub op: AccessOp,
    pub kind: RemarkKind,
    pub message: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Counter {
    /// "CUDA Profiler", "nvprof" or "Nsight Compute".
    pub profiler: String,
    pub name: String,
    /// For the whole launch.
    pub value: f64,
    /// What the profiler would show, where it watched only a part of the chip.
    pub watched: Option<f64>,
    pub meaning: String,
    /// False where no source confirms how the counter steps.
    pub confirmed: bool,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Finding {
    #[serde(flatten)]
    pub at: Location,
    /// For an access in a helper function, the call in the kernel.
    pub call: Option<Location>,
    /// An index into the report's launches.
    pub launch: usize,
    /// An index into that launch's accesses. Null for an access that the compiler removed.
    pub access: Option<usize>,
    pub cause: String,
    pub message: String,
    /// Transactions above the ideal, over all launches.
    pub excess_transactions: u64,
    /// Whether mending it would gain little time.
    pub minor: bool,
    /// What to try where there is no fix. It has not been checked.
    pub advice: String,
    /// Null where no checked edit exists, or none was searched for.
    pub fix: Option<Fix>,
}

/// An edit that was run, gave the same output for this launch, and cost less.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Fix {
    pub title: String,
    /// The whole rewritten file.
    pub source: String,
    /// Guesses that must be set for the rewritten file, as pairs of key and value.
    pub set: Vec<(String, String)>,
    /// The kernel's accesses summed, for each space that the edit changes.
    pub changes: Vec<Change>,
    /// Estimated time before over time after.
    pub speedup: f64,
    /// What was checked, and what to expect of the time.
    pub note: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Change {
    pub space: Space,
    pub before: Cost,
    pub after: Cost,
}
