//! A recursive-descent parser for CUDA C++, which carries on after an error.
//!
//! C++ cannot be parsed without knowing which names are types and templates, so the parser keeps
//! [scopes] of its own with just that much. Where a name is unknown, the tokens around it decide, so
//! fragments and code for missing libraries still parse. Function bodies are skipped at first. The user's
//! are parsed once all declarations are known, and the library's only when they are called.

mod class;
mod declarator;
mod expr;
mod function;
mod item;
mod path;
mod primary;
mod recover;
mod scopes;
mod specifiers;
mod stmt;

use std::rc::Rc;

use self::scopes::{Meaning, Scopes};
use super::ast::*;
use super::token::{Punct, Token, TokenKind};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

/// The deepest that brackets, statements, types and templates may nest.
pub const MAX_NESTING: u32 = 128;
/// Each level of nesting counts as this many operators of a chain such as `a + b + c`.
const LINKS_PER_LEVEL: u32 = 8;
/// How many times over, on average, the parser may read each token while it tries alternatives.
const MAX_REREADS: usize = 64;

type Parsed<T> = Result<T, Rc<Diagnostic>>;

pub struct Parser {
    tokens: Vec<Token>,
    at: usize,
    scopes: Scopes,
    depth: u32,
    /// How deep the deepest part of the chain of operators being read lies.
    deepest: u32,
    reads_left: usize,
    /// Within template arguments, `>` closes the list.
    in_arguments: bool,
    /// The class whose members are being parsed.
    class_name: Option<Name>,
    /// The scope that a class in the specifiers ahead goes in, and whether it is a template.
    class_home: Option<(usize, bool)>,
    /// The template parameters that the `auto` parameters read so far stand for.
    invented: Vec<TemplateParam>,
    /// The user's bodies that are still to be parsed.
    skipped: Vec<Rc<Body>>,
    errors: Vec<Rc<Diagnostic>>,
}

/// The declarations of the library or of the program.
pub struct Unit {
    pub items: Vec<Item>,
    /// The errors outside bodies that did not cost their declaration.
    pub errors: Vec<Rc<Diagnostic>>,
}

impl Parser {
    /// Parses the declarations of the library.
    pub fn with_library(tokens: &[Token]) -> (Self, Unit) {
        let mut parser = Self {
            tokens: Vec::new(),
            at: 0,
            scopes: Scopes::new(),
            depth: 0,
            deepest: 0,
            reads_left: 0,
            in_arguments: false,
            class_name: None,
            class_home: None,
            invented: Vec::new(),
            skipped: Vec::new(),
            errors: Vec::new(),
        };
        let library = parser.unit(tokens);
        (parser, library)
    }

    /// Parses a program, whose names hide the library's.
    pub fn program(&mut self, tokens: &[Token]) -> Unit {
        self.scopes.start_program();
        let unit = self.unit(tokens);
        while let Some(body) = self.skipped.pop() {
            self.body(&body);
        }
        unit
    }

    fn unit(&mut self, tokens: &[Token]) -> Unit {
        self.at = self.tokens.len();
        self.reads_left += MAX_REREADS * (tokens.len() + 8192);
        self.append(tokens);
        let mut items = Vec::new();
        loop {
            self.items_until_brace(Place::Namespace, &mut items);
            if self.kind() == TokenKind::End {
                return Unit { items, errors: std::mem::take(&mut self.errors) };
            }
            self.errors.push(self.error("this `}` closes nothing"));
            self.bump();
        }
    }

    /// Appends tokens and an end. Each `>>` becomes two tokens, since it may close two lists.
    fn append(&mut self, tokens: &[Token]) {
        self.tokens.reserve(tokens.len() + 16);
        for &token in tokens {
            if token.is(Punct::Shr) {
                let kind = TokenKind::Punct(Punct::Gt);
                let end = token.span.end - u32::from(!token.from_macro && token.span.end > 0);
                self.tokens.push(Token { kind, span: Span { end, ..token.span }, ..token });
                self.tokens.push(Token { kind, starts_line: false, after_space: false, ..token });
            } else {
                self.tokens.push(token);
            }
        }
        if tokens.last().is_none_or(|last| last.kind != TokenKind::End) {
            self.tokens.push(Token::new(TokenKind::End, Span::NONE));
        }
    }

    fn token(&self) -> &Token {
        &self.tokens[self.at]
    }

    fn kind(&self) -> TokenKind {
        self.token().kind
    }

    fn kind_at(&self, ahead: usize) -> TokenKind {
        self.tokens.get(self.at + ahead).map_or(TokenKind::End, |token| token.kind)
    }

    fn span(&self) -> Span {
        self.token().span
    }

    fn previous_span(&self) -> Span {
        self.tokens[self.at.saturating_sub(1)].span
    }

    /// From a span through the last token read.
    fn since(&self, start: Span) -> Span {
        start.to(self.previous_span())
    }

    fn bump(&mut self) -> Span {
        let span = self.span();
        self.at += usize::from(self.kind() != TokenKind::End);
        self.reads_left = self.reads_left.saturating_sub(1);
        span
    }

    fn is(&self, punct: Punct) -> bool {
        self.token().is(punct)
    }

    fn is_at(&self, ahead: usize, punct: Punct) -> bool {
        matches!(self.kind_at(ahead), TokenKind::Punct(found) if found == punct)
    }

    fn is_keyword(&self, keyword: Keyword) -> bool {
        matches!(self.kind(), TokenKind::Keyword(found) if found == keyword)
    }

    fn is_word(&self, word: &str) -> bool {
        self.token().ident().is_some_and(|name| name == word)
    }

    fn eat_if(&mut self, matches: bool) -> bool {
        if matches {
            self.bump();
        }
        matches
    }

    fn eat(&mut self, punct: Punct) -> bool {
        self.eat_if(self.is(punct))
    }

    fn eat_keyword(&mut self, keyword: Keyword) -> bool {
        self.eat_if(self.is_keyword(keyword))
    }

    fn eat_ident(&mut self) -> Option<Ident> {
        Some(Ident { name: self.token().ident()?, span: self.bump() })
    }

    fn ident(&mut self) -> Parsed<Ident> {
        self.eat_ident().ok_or_else(|| self.expected("a name"))
    }

    fn expect(&mut self, punct: Punct) -> Parsed<()> {
        if self.eat(punct) { Ok(()) } else { Err(self.expected(&format!("`{}`", punct.as_str()))) }
    }

    fn error(&self, message: &str) -> Rc<Diagnostic> {
        Rc::new(Diagnostic::error("syntax", self.span(), message))
    }

    fn expected(&self, what: &str) -> Rc<Diagnostic> {
        if self.kind() == TokenKind::End {
            let message = format!("expected {what}, but the file ends here");
            return Rc::new(Diagnostic::error("syntax", self.previous_span(), message));
        }
        self.error(&format!("expected {what}, found `{}`", self.kind().spelling()))
    }

    /// Reads the `;` that ends a statement. One that is missing at the end of a line is reported, and
    /// then taken as read.
    fn semicolon(&mut self) -> Parsed<()> {
        if self.eat(Punct::Semi) {
            return Ok(());
        }
        if !self.token().starts_line && !self.is(Punct::RBrace) && self.kind() != TokenKind::End {
            return Err(self.expected("`;`"));
        }
        let error = Diagnostic::error("syntax", self.previous_span(), "expected `;` after this");
        self.errors.push(Rc::new(error.hint("add a `;` here")));
        Ok(())
    }

    /// Reads the bracket that closes the one at `open`.
    fn close(&mut self, punct: Punct, open: Span) -> Parsed<()> {
        self.expect(punct).map_err(|error| Rc::new((*error).clone().hint_at(open, "to close this")))
    }

    /// Counts `links` towards the limit on nesting, until the enclosing [`Self::nested`] ends.
    fn descend(&mut self, links: u32) -> Parsed<()> {
        self.depth += links;
        self.deepest = self.deepest.max(self.depth);
        let message = if self.deepest > MAX_NESTING * LINKS_PER_LEVEL {
            let chain = MAX_NESTING * LINKS_PER_LEVEL;
            format!("this passes the limit on nesting: {MAX_NESTING} levels, or a chain of {chain} operators")
        } else if self.reads_left == 0 {
            format!("parsing this takes more than the limit of {MAX_REREADS} steps for each token")
        } else {
            return Ok(());
        };
        Err(Rc::new(Diagnostic::error("limit", self.span(), message)))
    }

    /// Counts an operator that puts all of its chain so far one link deeper.
    fn link(&mut self) -> Parsed<()> {
        self.deepest += 1;
        self.descend(0)
    }

    /// Parses one level deeper.
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let (depth, deepest) = (self.depth, std::mem::take(&mut self.deepest));
        let result = self.descend(LINKS_PER_LEVEL).and_then(|()| parse(self));
        (self.depth, self.deepest) = (depth, self.deepest.max(deepest));
        result
    }

    /// Parses in a new scope.
    fn scoped<T>(&mut self, parse: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scopes.current;
        self.scopes.open();
        let result = parse(self);
        self.scopes.current = outer;
        result
    }

    fn mark(&self) -> Mark {
        Mark {
            at: self.at,
            scope: self.scopes.current,
            errors: self.errors.len(),
            depth: self.depth,
            deepest: self.deepest,
            in_arguments: self.in_arguments,
        }
    }

    fn rewind(&mut self, mark: Mark) {
        (self.at, self.scopes.current, self.depth) = (mark.at, mark.scope, mark.depth);
        (self.in_arguments, self.deepest) = (mark.in_arguments, mark.deepest);
        self.errors.truncate(mark.errors);
    }

    /// Tries one reading of the tokens, and goes back if it fails.
    fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mark = self.mark();
        let result = parse(self);
        if result.is_none() {
            self.rewind(mark);
        }
        result
    }
}

#[derive(Clone, Copy)]
struct Mark {
    at: usize,
    scope: usize,
    errors: usize,
    depth: u32,
    deepest: u32,
    in_arguments: bool,
}

/// Where a declaration or a type stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Namespace,
    Class,
    Block,
    Param,
    /// A type with no name, as in a cast.
    Type,
}
