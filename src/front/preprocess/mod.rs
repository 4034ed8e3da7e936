//! Turns the user's files into the tokens that the parser reads.

use std::collections::BTreeMap;

use super::lex;
use super::token::{Token, TokenKind};
use crate::diagnostic::Diagnostic;
use crate::source::{FileId, Sources, Span};

#[derive(Clone, Debug, Default)]
pub struct Preprocessed {
    /// The library's declarations that the program needs, then the program, then [`TokenKind::End`].
    pub tokens: Vec<Token>,
    /// The index of the program's first token.
    pub program_start: usize,
    pub diagnostics: Vec<Diagnostic>,
}

/// `cc` is the compute capability that `__CUDA_ARCH__` shows: 90 for 9.0.
pub fn preprocess(sources: &Sources, _defines: &BTreeMap<String, String>, _cc: u32) -> Preprocessed {
    let text = sources.text(FileId::MAIN);
    let mut tokens = lex::tokens(text, FileId::MAIN);
    for token in &mut tokens {
        token.kind = token.ident().and_then(|name| name.keyword()).map_or(token.kind, TokenKind::Keyword);
    }
    tokens.push(Token::new(TokenKind::End, Span::new(FileId::MAIN, text.len(), text.len())));
    Preprocessed { tokens, ..Preprocessed::default() }
}
