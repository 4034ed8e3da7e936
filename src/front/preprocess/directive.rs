//! Carries out the lines that start with `#`.

use super::expand::spell;
use super::{ARCH, Limited, Preprocessor};
use crate::diagnostic::Diagnostic;
use crate::front::token::{Name, Token, TokenKind};
use crate::source::Span;

/// An `#if` whose `#endif` is yet to come.
pub struct Conditional {
    pub span: Span,
    state: Branch,
    after_else: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Branch {
    /// No condition has held so far.
    Seeking,
    Taken,
    /// An earlier branch was taken, or the whole conditional is skipped.
    Done,
}

impl Preprocessor<'_> {
    pub(super) fn is_skipping(&self) -> bool {
        self.conditionals.last().is_some_and(|conditional| conditional.state != Branch::Taken)
    }

    /// `line` runs from the `#` to the end of its line.
    pub(super) fn directive(&mut self, line: &[Token]) -> Limited<()> {
        let [hash, word, rest @ ..] = line else { return Ok(()) };
        let span = hash.span.to(rest.last().unwrap_or(word).span);
        match &*word.kind.spelling() {
            name @ ("if" | "ifdef" | "ifndef") => {
                let state = if self.is_skipping() { Branch::Done } else { self.test(name, rest, span)? };
                self.conditionals.push(Conditional { span, state, after_else: false });
            }
            name @ ("elif" | "elifdef" | "elifndef" | "else" | "endif") => {
                self.next_branch(name, rest, span)?
            }
            _ if self.is_skipping() => {}
            "define" => self.define(rest, span),
            "undef" => match rest.first().and_then(Token::ident) {
                Some(name) => drop(self.macros.remove(&name)),
                None => self.error(span, "`#undef` needs a macro's name"),
            },
            "include" | "include_next" | "import" => self.include(rest, span)?,
            "pragma" => self.pragma(rest, span),
            "error" => self.report(Diagnostic::error("directive", span, format!("#error {}", spell(rest)))),
            "warning" => {
                self.report(Diagnostic::warning("directive", span, format!("#warning {}", spell(rest))))
            }
            // Lines are always those of the text on the screen.
            "line" | "ident" => {}
            _ if matches!(word.kind, TokenKind::Number(_)) => {}
            name => self.error(hash.span.to(word.span), format!("`#{name}` is not a preprocessor directive")),
        }
        Ok(())
    }

    fn next_branch(&mut self, name: &str, rest: &[Token], span: Span) -> Limited<()> {
        let outside_file = self.files.last().map_or(0, |file| file.outer_conditionals);
        let Some(mut conditional) =
            (self.conditionals.len() > outside_file).then(|| self.conditionals.pop()).flatten()
        else {
            self.error(span, format!("this `#{name}` has no `#if`"));
            return Ok(());
        };
        if name == "endif" {
            return Ok(());
        }
        if conditional.after_else {
            self.error(span, format!("`#{name}` cannot follow `#else`"));
        }
        conditional.after_else = name == "else";
        conditional.state = match conditional.state {
            Branch::Seeking if name == "else" => Branch::Taken,
            Branch::Seeking => self.test(name, rest, span)?,
            Branch::Taken | Branch::Done => Branch::Done,
        };
        self.conditionals.push(conditional);
        Ok(())
    }

    fn test(&mut self, directive: &str, rest: &[Token], span: Span) -> Limited<Branch> {
        self.tested_arch |= rest.iter().filter_map(Token::ident).any(|name| name == ARCH);
        let holds = if !directive.ends_with("def") {
            self.condition(rest, span)?
        } else if let Some(name) = rest.first().and_then(Token::ident) {
            self.is_defined(name) != directive.ends_with("ndef")
        } else {
            self.error(span, format!("`#{directive}` needs a macro's name"));
            false
        };
        Ok(if holds { Branch::Taken } else { Branch::Seeking })
    }

    /// Pragmas that change no result, such as OpenMP's and those that silence warnings, are dropped.
    pub(super) fn pragma(&mut self, line: &[Token], span: Span) {
        let Some((word, rest)) = line.split_first() else { return };
        match &*word.kind.spelling() {
            "once" if !self.once.contains(&span.file) => self.once.push(span.file),
            "unroll" => self.push_unroll(rest, span),
            "nounroll" => self.push_unroll(&[Token::new(TokenKind::Number(Name::new("1")), span)], span),
            "pack" => self.pack(rest, span),
            _ => {}
        }
    }

    fn push_unroll(&mut self, count: &[Token], span: Span) {
        self.pending.push(Token::new(TokenKind::PragmaEnd, span));
        self.pending.extend(count.iter().rev());
        self.pending.push(Token::new(TokenKind::PragmaUnroll, span));
    }

    fn pack(&mut self, arguments: &[Token], span: Span) {
        let text = spell(arguments).replace(['(', ')', ' '], "");
        let (pushes, alignment) = (text.starts_with("push"), text.rsplit(',').next().unwrap_or(""));
        if text.starts_with("pop") || !pushes {
            self.packing.pop();
        }
        match alignment {
            "pop" => {}
            "push" => self.packing.push(self.packing.last() == Some(&true)),
            _ => self.packing.push(alignment == "1"),
        }
        if matches!(alignment, "2" | "4") {
            let message =
                format!("`#pragma pack({alignment})` is ignored, so structs keep their natural layout");
            self.report(
                Diagnostic::warning("unsupported", span, message).hint("only a packing of 1 is supported"),
            );
        }
    }
}
