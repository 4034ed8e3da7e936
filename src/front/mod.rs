//! Compiles CUDA C++ to IR.

pub mod ast;
mod compiled;
pub mod lex;
mod library;
mod parse;
pub mod preprocess;
pub mod token;

use std::collections::BTreeMap;

pub use compiled::*;

use crate::diagnostic::Diagnostic;
use crate::source::{Sources, Span};

#[derive(Clone, Debug)]
pub struct Config {
    pub defines: BTreeMap<String, String>,
    /// The compute capability that `__CUDA_ARCH__` shows: 90 for 9.0.
    pub cc: u32,
    /// The function that the program starts in. Where there is none, every kernel is compiled.
    pub entry: &'static str,
}

impl Default for Config {
    fn default() -> Self {
        Self { defines: BTreeMap::new(), cc: 90, entry: "main" }
    }
}

pub fn compile(_sources: &Sources, _config: &Config) -> Compiled {
    let diagnostics = vec![Diagnostic::error("unsupported", Span::NONE, "the compiler is not written yet")];
    Compiled { diagnostics, ..Compiled::default() }
}
