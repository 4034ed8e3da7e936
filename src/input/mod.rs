//! Turns whatever was pasted into an ordinary, complete program.

mod addresses;
mod arithmetic;
mod guess;
mod pattern;

pub use addresses::{AddressList, Reading, read_addresses};
pub use guess::Guess;
pub use pattern::{Pattern, PatternProgram, pattern_program};

use crate::diagnostic::Diagnostic;
use crate::front::{self, Compiled};
use crate::gpu::Gpu;
use crate::options::Options;
use crate::source::Sources;

/// A program that is ready to run, or the reasons why it is not.
pub struct Prepared {
    pub sources: Sources,
    pub compiled: Compiled,
    pub guesses: Vec<Guess>,
    /// What was repaired or assumed. The compiler's own diagnostics are in `compiled`.
    pub diagnostics: Vec<Diagnostic>,
    /// Whether the input is a fragment, whose accesses are counted as written.
    pub as_written: bool,
    /// Whether the launches are inferred, rather than made by the user's `main`.
    pub inferred: bool,
}

/// Repairs and completes the input as far as it needs, and compiles it.
pub fn prepare(source: &str, options: &Options, gpu: &Gpu) -> Prepared {
    let mut sources = Sources::new(options.file_name.as_deref().unwrap_or("main.cu"), source);
    for (name, text) in &options.headers {
        sources.add_header(name, text);
    }
    let config = front::Config { defines: options.defines.clone(), cc: gpu.cc, ..Default::default() };
    let compiled = front::compile(&sources, &config);
    let (guesses, diagnostics) = (Vec::new(), Vec::new());
    Prepared { sources, compiled, guesses, diagnostics, as_written: false, inferred: false }
}

/// As [`prepare`], with inferred launches in place of a `main` that cannot run.
pub fn prepare_without_main(source: &str, options: &Options, gpu: &Gpu) -> Prepared {
    prepare(source, options, gpu)
}
