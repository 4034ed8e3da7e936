//! Compiles CUDA C++ to IR.
//!
//! [`preprocess`] yields tokens, with the parts of `library` that the program names, and `parse` makes an
//! [`ast`] of them. `driver` then starts from the entry: `check` turns each function that is reached into
//! the typed tree of `program`, and `lower` turns that into IR.

pub mod ast;
mod check;
mod compiled;
mod describe;
mod driver;
pub mod lex;
mod library;
mod lower;
mod parse;
pub mod preprocess;
mod program;
pub mod token;

use std::collections::BTreeMap;

pub use compiled::*;

use self::ast::Ast;
use self::check::Checker;
use self::driver::Driver;
use self::parse::Parser;
use self::preprocess::Preprocessed;
use self::token::{Keyword, TokenKind};
use crate::diagnostic::Diagnostic;
use crate::source::Sources;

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

pub fn compile(sources: &Sources, config: &Config) -> Compiled {
    let Preprocessed { tokens, program_start, host_tokens, mut diagnostics } =
        preprocess::preprocess(sources, &config.defines, config.cc);
    let (library_tokens, program_tokens) = tokens.split_at(program_start);
    let (mut parser, library) = Parser::with_library(library_tokens);
    let program = parser.program(program_tokens);
    let host_items = host_tokens.map(|tokens| parser.program(&tokens).items).unwrap_or_default();

    let mut checker = Checker::new(parser, &library.items);
    checker.lacks_header = diagnostics.iter().any(|diagnostic| diagnostic.code == "missing-header");
    if program_tokens.iter().any(|token| token.kind == TokenKind::Keyword(Keyword::Try)) {
        checker.enable_exceptions();
    }
    checker.declare_all(&program.items);
    checker.declare_host_versions(&program.items, &host_items);
    checker.declare_deferred();
    let mut compiled = Driver::new(&mut checker, program.errors).compile(&program.items, config.entry);
    drop(checker);

    if diagnostics.iter().any(Diagnostic::is_error) {
        compiled.module = None;
    }
    diagnostics.append(&mut compiled.diagnostics);
    Compiled { ast: Ast { items: program.items }, diagnostics, ..compiled }
}
