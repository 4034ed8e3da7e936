//! Turns the user's files into the tokens that the parser reads.
//!
//! Tokens come from a stack of open files. A macro's expansion is pushed onto a second stack, which
//! is read first, so rescanning needs no recursion. A macro is active, and so does not expand again,
//! until a token from beneath its expansion is read.

mod condition;
mod directive;
mod expand;
mod include;
mod macros;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use self::directive::Conditional;
use self::include::OpenFile;
use self::macros::Macros;
use super::token::{Keyword, Name, Punct, Token, TokenKind};
use super::{lex, library};
use crate::diagnostic::Diagnostic;
use crate::source::{FileId, Sources, Span};

/// The most tokens that may be read from files or made by macros.
pub const MAX_TOKENS: usize = 2_000_000;
/// How deep macros may nest, in each other's bodies or arguments.
pub const MAX_MACRO_NESTING: usize = 200;
pub const MAX_INCLUDE_NESTING: usize = 64;
const MAX_DIAGNOSTICS: usize = 100;
const ARCH: &str = "__CUDA_ARCH__";

#[derive(Clone, Debug, Default)]
pub struct Preprocessed {
    /// The library's declarations that the program needs, then the program, then [`TokenKind::End`].
    pub tokens: Vec<Token>,
    /// The index of the program's first token.
    pub program_start: usize,
    /// The program as host code sees it, then [`TokenKind::End`], where `__CUDA_ARCH__` makes a difference.
    pub host_tokens: Option<Vec<Token>>,
    pub diagnostics: Vec<Diagnostic>,
}

/// `cc` is the compute capability that `__CUDA_ARCH__` shows: 90 for 9.0.
pub fn preprocess(sources: &Sources, defines: &BTreeMap<String, String>, cc: u32) -> Preprocessed {
    let pass = |arch: Option<u32>| {
        let mut preprocessor = Preprocessor::new(sources, PREDEFINED.clone());
        if let Some(arch) = arch {
            preprocessor.define_from_text(ARCH, &arch.to_string());
        }
        for (name, replacement) in defines {
            preprocessor.define_from_text(name, replacement);
        }
        let text = sources.text(FileId::MAIN);
        let mut tokens = preprocessor.run(FileId::MAIN, lex::tokens(text, FileId::MAIN));
        tokens.push(Token::new(TokenKind::End, Span::new(FileId::MAIN, text.len(), text.len())));
        (tokens, preprocessor)
    };
    let (program, device) = pass(Some(cc * 10));
    let host_tokens =
        device.tested_arch.then(|| pass(None).0).filter(|host| *host != program && host.len() > 1);
    let mut tokens =
        library::declarations_for(&[&program, host_tokens.as_deref().unwrap_or(&[])], library_header);
    let program_start = tokens.len();
    tokens.extend(program);
    Preprocessed { tokens, program_start, host_tokens, diagnostics: device.diagnostics }
}

/// The library's global names, whether or not a program uses them.
pub fn library_names() -> Vec<Name> {
    library::global_names(library_header)
}

static PREDEFINED: LazyLock<Macros> = LazyLock::new(|| {
    let sources = Sources::new("", "");
    let mut preprocessor = Preprocessor::new(&sources, macros::computed());
    preprocessor.run(FileId::LIBRARY, lex::tokens(library::MACROS, FileId::LIBRARY));
    preprocessor.macros
});

/// An embedded header sees the predefined macros and its own, and never the user's.
pub(super) fn library_header(tokens: Vec<Token>) -> Vec<Token> {
    let sources = Sources::new("", "");
    let mut preprocessor = Preprocessor::new(&sources, PREDEFINED.clone());
    let tokens = preprocessor.run(FileId::LIBRARY, tokens);
    debug_assert_eq!(preprocessor.diagnostics, []);
    tokens
}

/// A limit was passed, which ends preprocessing.
struct Refusal(Box<Diagnostic>);

type Limited<T> = Result<T, Refusal>;

fn refuse(span: Span, message: String) -> Refusal {
    Refusal(Box::new(Diagnostic::error("limit", span, message)))
}

struct Preprocessor<'a> {
    sources: &'a Sources,
    macros: Macros,
    files: Vec<OpenFile>,
    /// Headers that said `#pragma once`.
    once: Vec<FileId>,
    conditionals: Vec<Conditional>,
    /// Tokens to read before the files', the next one last.
    pending: Vec<Token>,
    /// While a list of tokens is expanded alone, the length of `pending` at which it ends.
    floor: Option<usize>,
    /// Macros being expanded, each with the length of `pending` beneath its expansion.
    active: Vec<(Name, usize)>,
    argument_depth: usize,
    /// `#pragma pack`: whether structs are packed now, after what was pushed.
    packing: Vec<bool>,
    /// Where each line of a file starts, for `__LINE__`.
    line_starts: Vec<(FileId, Vec<usize>)>,
    counter: u32,
    /// A conditional mentioned `__CUDA_ARCH__`.
    tested_arch: bool,
    work: usize,
    diagnostics: Vec<Diagnostic>,
}

impl<'a> Preprocessor<'a> {
    fn new(sources: &'a Sources, macros: Macros) -> Self {
        Self {
            sources,
            macros,
            files: Vec::new(),
            once: Vec::new(),
            conditionals: Vec::new(),
            pending: Vec::new(),
            floor: None,
            active: Vec::new(),
            argument_depth: 0,
            packing: Vec::new(),
            line_starts: Vec::new(),
            counter: 0,
            tested_arch: false,
            work: 0,
            diagnostics: Vec::new(),
        }
    }

    /// Past a limit, it yields no tokens, so that the refusal is the only error.
    fn run(&mut self, file: FileId, tokens: Vec<Token>) -> Vec<Token> {
        self.try_run(file, tokens).unwrap_or_else(|Refusal(refusal)| {
            self.diagnostics = vec![*refusal];
            Vec::new()
        })
    }

    fn try_run(&mut self, file: FileId, tokens: Vec<Token>) -> Limited<Vec<Token>> {
        let mut output = Vec::with_capacity(tokens.len());
        self.open(file, tokens, Span::new(file, 0, 0))?;
        while let Some(mut token) = self.next_expanded()? {
            match token.kind {
                TokenKind::Ident(name) => token.kind = name.keyword().map_or(token.kind, TokenKind::Keyword),
                TokenKind::Punct(Punct::LBrace) if self.packing.last() == Some(&true) => {
                    mark_packed(&mut output)
                }
                TokenKind::Stray(stray) => {
                    self.report(stray_error(stray, token.span));
                    continue;
                }
                _ => {}
            }
            output.push(token);
        }
        Ok(output)
    }

    fn charge(&mut self, tokens: usize, span: Span) -> Limited<()> {
        self.work += tokens;
        if self.work > MAX_TOKENS {
            let message =
                format!("with its macros and includes, the program passes the limit of {MAX_TOKENS} tokens");
            return Err(refuse(span, message));
        }
        Ok(())
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        if self.diagnostics.len() < MAX_DIAGNOSTICS && !self.diagnostics.contains(&diagnostic) {
            self.diagnostics.push(diagnostic);
        }
    }

    fn error(&mut self, span: Span, message: impl Into<String>) {
        self.report(Diagnostic::error("syntax", span, message));
    }
}

fn stray_error(stray: char, span: Span) -> Diagnostic {
    let message = match stray {
        _ if TokenKind::Stray(stray) == lex::OPEN_COMMENT => "this comment is never closed".into(),
        '"' => "this string is not closed on its line".into(),
        '\'' => "this character literal is not closed on its line".into(),
        '!'..='~' => format!("stray `{stray}` in the program"),
        _ => format!("stray character U+{:04X} in the program", u32::from(stray)),
    };
    Diagnostic::error("syntax", span, message)
}

/// Gives `__attribute__((packed))` to the struct whose head the output ends with, if it does.
fn mark_packed(output: &mut Vec<Token>) {
    let named = output.last().is_some_and(|last| last.ident().is_some());
    let head = &output[..output.len() - usize::from(named)];
    if let Some(&Token { kind: TokenKind::Keyword(Keyword::Struct | Keyword::Class), span, .. }) = head.last()
    {
        let (open, close) = (TokenKind::Punct(Punct::LParen), TokenKind::Punct(Punct::RParen));
        let kinds = [
            TokenKind::Keyword(Keyword::Attribute),
            open,
            open,
            TokenKind::Ident(Name::new("packed")),
            close,
            close,
        ];
        let at = head.len();
        output.splice(at..at, kinds.map(|kind| Token::new(kind, span)));
    }
}
