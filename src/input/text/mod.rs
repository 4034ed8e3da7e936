//! Makes pasted text compile: undoes damage, sets prose aside, wraps fragments and declares what is missing.

pub mod declare;
pub mod fragments;
mod prose;
pub mod repair;
mod usage;

use crate::front::token::{Token, TokenKind};

/// The spelling of a word, a number or punctuation. Empty for any other token.
fn spelling(token: &Token) -> &'static str {
    match token.kind {
        TokenKind::Ident(text) | TokenKind::Number(text) => text.as_str(),
        TokenKind::Punct(punct) => punct.as_str(),
        _ => "",
    }
}

/// The spelling of the token at a position, which may lie outside the list.
fn spelling_at(tokens: &[Token], at: usize) -> &'static str {
    tokens.get(at).map_or("", spelling)
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|each| each == word)
}

/// How a token changes the depth of brackets of any kind.
fn nesting(token: &Token) -> i32 {
    match spelling(token) {
        "(" | "[" | "{" => 1,
        ")" | "]" | "}" => -1,
        _ => 0,
    }
}

/// The position after the bracket that closes the one at `open`, or else the end of the list.
fn after_group(tokens: &[Token], open: usize) -> usize {
    let mut depth = 0;
    let close = tokens[open..].iter().position(|token| {
        depth += nesting(token);
        depth <= 0
    });
    close.map_or(tokens.len(), |close| open + close + 1)
}

/// Each line without its ending, after the offset at which it starts.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let start = text.len() - text.trim_start_matches('\u{feff}').len();
    text[start..].split_inclusive(['\n', '\r']).scan(start, |offset, line| {
        *offset += line.len();
        Some((*offset - line.len(), line.trim_end_matches(['\n', '\r'])))
    })
}
