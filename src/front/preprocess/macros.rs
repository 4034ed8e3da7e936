//! Reads macro definitions.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Preprocessor;
use crate::front::lex;
use crate::front::token::{Name, Punct, Token, TokenKind};
use crate::source::{FileId, Span};

pub type Macros = FxHashMap<Name, Macro>;

#[derive(Clone)]
pub enum Macro {
    Defined(Arc<Definition>),
    Line,
    File,
    Counter,
    /// The operator `_Pragma("…")`.
    Pragma,
}

pub struct Definition {
    /// `None` for a macro that takes no parentheses.
    pub parameters: Option<Vec<Name>>,
    /// The last parameter takes all the remaining arguments.
    pub variadic: bool,
    pub body: Vec<Token>,
    pub span: Span,
}

impl Definition {
    /// The index of the parameter that a token names.
    pub fn parameter(&self, token: &Token) -> Option<usize> {
        let name = token.ident()?;
        self.parameters.as_ref()?.iter().position(|&parameter| parameter == name)
    }
}

const MAX_PARAMETERS: usize = 256;

/// The macros whose values depend on where they are used.
pub fn computed() -> Macros {
    let all = [
        ("__LINE__", Macro::Line),
        ("__FILE__", Macro::File),
        ("__COUNTER__", Macro::Counter),
        ("_Pragma", Macro::Pragma),
    ];
    all.into_iter().map(|(name, each)| (Name::new(name), each)).collect()
}

impl Preprocessor<'_> {
    /// Defines a macro as `-D` does.
    pub(super) fn define_from_text(&mut self, name: &str, replacement: &str) {
        let mut line = lex::tokens(&format!("{name} {replacement}"), FileId::LIBRARY);
        line.iter_mut().for_each(|token| token.span = Span::NONE);
        self.define(&line, Span::NONE);
    }

    /// `line` is what follows `#define`. A later definition replaces an earlier one, as in nvcc.
    pub(super) fn define(&mut self, line: &[Token], directive: Span) {
        let Some((&Token { kind: TokenKind::Ident(name), span, .. }, rest)) = line.split_first() else {
            return self.error(directive, "a macro's name must be an identifier");
        };
        let mut definition = Definition { parameters: None, variadic: false, body: Vec::new(), span };
        let body = match rest.split_first() {
            Some((open, rest)) if open.is(Punct::LParen) && !open.after_space => {
                read_parameters(&mut definition, rest)
            }
            _ => Some(rest),
        };
        let Some(body) = body else {
            let message = format!(
                "the parameters of `{name}` must be up to {MAX_PARAMETERS} names, separated by commas and closed by `)`"
            );
            return self.error(span, message);
        };
        if name == "NDEBUG" {
            self.define_from_text("assert(...)", "((void)0)");
        }
        definition.body = body.to_vec();
        self.macros.insert(name, Macro::Defined(Arc::new(definition)));
    }
}

/// Reads up to the closing parenthesis, and returns what follows it.
fn read_parameters<'t>(definition: &mut Definition, tokens: &'t [Token]) -> Option<&'t [Token]> {
    let close = tokens.iter().position(|token| token.is(Punct::RParen))?;
    let mut names = Vec::new();
    for parameter in tokens[..close].split(|token| token.is(Punct::Comma)).filter(|_| close > 0) {
        if definition.variadic || names.len() == MAX_PARAMETERS {
            return None;
        }
        definition.variadic = parameter.last()?.is(Punct::Ellipsis);
        names.push(match &parameter[..parameter.len() - usize::from(definition.variadic)] {
            [] => Name::new("__VA_ARGS__"),
            [name] => name.ident()?,
            _ => return None,
        });
    }
    definition.parameters = Some(names);
    Some(&tokens[close + 1..])
}
