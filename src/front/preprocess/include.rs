//! Reads tokens from the stack of open files, and finds the files that `#include` names.

use std::rc::Rc;

use super::expand::spell;
use super::{Limited, MAX_INCLUDE_NESTING, Preprocessor, refuse};
use crate::diagnostic::Diagnostic;
use crate::front::token::{Punct, Token, TokenKind};
use crate::front::{lex, library};
use crate::source::{FileId, Span};

pub struct OpenFile {
    id: FileId,
    tokens: Rc<Vec<Token>>,
    next: usize,
    /// How many conditionals were open when it was included.
    pub outer_conditionals: usize,
}

impl OpenFile {
    pub fn peek(&self) -> Option<&Token> {
        self.tokens.get(self.next)
    }
}

/// What stands between the quotes or angle brackets.
pub struct HeaderName {
    path: String,
    angled: bool,
}

impl HeaderName {
    pub fn read(tokens: &[Token]) -> Option<Self> {
        let (first, rest) = tokens.split_first()?;
        let path = match first.kind {
            TokenKind::Str(quoted) => quoted.as_str().trim_matches('"').to_owned(),
            TokenKind::Punct(Punct::Lt) => spell(&rest[..rest.iter().position(|token| token.is(Punct::Gt))?]),
            _ => return None,
        };
        Some(Self { path: path.trim().replace('\\', "/"), angled: first.is(Punct::Lt) })
    }
}

impl Preprocessor<'_> {
    pub(super) fn open(&mut self, id: FileId, tokens: Vec<Token>, at: Span) -> Limited<()> {
        // Reading a file costs by its length too, as it may be all comment.
        self.charge(1 + tokens.len().max(self.sources.text(id).len() / 32), at)?;
        if self.files.len() > MAX_INCLUDE_NESTING {
            let mut refusal =
                refuse(at, format!("includes nest past the limit of {MAX_INCLUDE_NESTING} levels"));
            *refusal.0 = refusal.0.hint("a header that includes itself needs `#pragma once`");
            return Err(refusal);
        }
        self.files.push(OpenFile {
            id,
            tokens: Rc::new(tokens),
            next: 0,
            outer_conditionals: self.conditionals.len(),
        });
        Ok(())
    }

    /// The next token of the files that no conditional skips, after any directives.
    #[inline]
    pub(super) fn next_from_files(&mut self) -> Limited<Option<Token>> {
        while let Some(file) = self.files.last_mut() {
            let Some(&token) = file.peek() else {
                self.close();
                continue;
            };
            file.next += 1;
            if token.starts_line && token.is(Punct::Hash) {
                let (tokens, start) = (file.tokens.clone(), file.next - 1);
                file.next += tokens[file.next..].iter().take_while(|token| !token.starts_line).count();
                let line = &tokens[start..file.next];
                self.directive(line)?;
                if let Some(pragma) = self.pending.pop() {
                    return Ok(Some(pragma));
                }
            } else if !self.is_skipping() {
                return Ok(Some(token));
            }
        }
        Ok(None)
    }

    fn close(&mut self) {
        let outer = self.files.pop().map_or(0, |file| file.outer_conditionals);
        for conditional in self.conditionals.split_off(outer) {
            self.error(conditional.span, "this conditional has no `#endif`");
        }
    }

    pub(super) fn include(&mut self, line: &[Token], span: Span) -> Limited<()> {
        let name = match HeaderName::read(line) {
            Some(name) => Some(name),
            None => HeaderName::read(&self.expand_alone(line)?),
        };
        let Some(name) = name else {
            // Web pages swallow `<stdio.h>` as a tag, and the library needs no includes.
            self.report(Diagnostic::note(
                "missing-header",
                span,
                "this `#include` names no header, and is skipped",
            ));
            return Ok(());
        };
        self.charge(self.sources.headers().count(), span)?;
        match self.find_header(&name) {
            Some(file) if self.once.contains(&file) => {}
            Some(file) => self.open(file, lex::tokens(self.sources.text(file), file), span)?,
            None if library::provides_header(&name.path) => {}
            None => self.report(missing_header(&name.path, span)),
        }
        Ok(())
    }

    pub(super) fn has_include(&self, name: &HeaderName) -> bool {
        self.find_header(name).is_some() || library::provides_header(&name.path)
    }

    /// Looks beside the including file, then for a path that ends the same way, then for the file's name.
    fn find_header(&self, name: &HeaderName) -> Option<FileId> {
        if name.angled && library::provides_header(&name.path) {
            return None;
        }
        let includer = self.files.last().map_or(FileId::MAIN, |file| file.id);
        let mut beside = components(self.sources.name(includer));
        beside.pop();
        let beside = beside.join("/") + "/" + &name.path;
        let (beside, wanted) = (components(&beside), components(&name.path));
        let rank = |(file, path): (FileId, &str)| {
            let path = components(path);
            let shared =
                path.iter().rev().zip(wanted.iter().rev()).take_while(|(a, b)| a.eq_ignore_ascii_case(b));
            let shared = shared.count();
            (shared > 0).then_some((path == beside, file != includer, shared, path == wanted, file))
        };
        self.sources.headers().filter_map(rank).max().map(|(.., file)| file)
    }
}

/// A path's parts, with `.` and `..` resolved as far as they can be.
fn components(path: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts
}

fn missing_header(path: &str, span: Span) -> Diagnostic {
    let note =
        Diagnostic::note("missing-header", span, format!("the header `{path}` is not here, and is skipped"));
    match library::outside_library(path) {
        Some(library) => {
            note.hint(format!("{library} is not supported, which matters only if code that uses it runs"))
        }
        None => note.hint(
            "common helpers such as `CHECK` are built in; add the header if the program needs more from it",
        ),
    }
}
