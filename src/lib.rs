//! Runs CUDA programs without a GPU, counts their memory transactions as a profiler would, names the cause
//! of each waste, and checks a fix.
//!
//! ```
//! use warplens::{Options, analyze};
//!
//! let source = "
//!     __global__ void gather(const float* in, float* out) { out[threadIdx.x] = in[8 * threadIdx.x]; }
//!     int main() {
//!         float *in, *out;
//!         cudaMalloc(&in, 1024);
//!         cudaMalloc(&out, 128);
//!         gather<<<1, 32>>>(in, out);
//!     }";
//! let report = analyze(source, &Options { gpu: Some("h100".into()), ..Options::default() })?;
//!
//! let load = &report.launches[0].accesses[0];
//! assert_eq!((load.text.as_str(), load.cost.transactions), ("in[8 * threadIdx.x]", 32));
//! assert_eq!(report.findings[0].cause, "strided");
//! # Ok::<(), String>(())
//! ```
//!
//! [`analyze`] does everything at once; an [`Analysis`] also traces blocks and searches for fixes on demand.
//! Deeply nested input needs a stack of 8 MB. The modules are the stages of the pipeline; of those, only
//! [`report`] and [`gpu`] keep their shape between releases.

pub mod access;
pub mod advice;
mod analysis;
pub mod coalescer;
pub mod diagnostic;
pub mod eval;
pub mod front;
pub mod gpu;
pub mod input;
pub mod ir;
pub mod measure;
pub mod opt;
pub mod options;
pub mod report;
pub mod run;
mod sort;
pub mod source;
#[cfg(target_arch = "wasm32")]
mod wasm;
pub mod words;

pub use analysis::{Analysis, Progress, analyze};
pub use input::Guess;
pub use options::Options;
pub use report::Report;
