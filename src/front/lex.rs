//! Splits text into tokens, as they stand before preprocessing.

use logos::Logos;

use super::token::{Name, Punct, Token, TokenKind};
use crate::source::{FileId, Span};

/// Everything but punctuation, which [`Punct`] recognises itself.
#[derive(Clone, Copy, Logos)]
enum Lexeme {
    #[regex(r"\r\n?|\n")]
    Newline,
    #[regex(r"[ \t\x0b\x0c\x1a\u{a0}\u{2000}-\u{200d}\u{202f}\u{2060}\u{3000}\u{feff}]+")]
    #[token("//", skip_line)]
    Space,
    /// Yields whether the comment is closed.
    #[token("/*", skip_block)]
    Comment(bool),
    #[regex(r"\\[ \t\u{a0}]*(\r\n?|\n)")]
    Splice,
    /// Beyond ASCII, it takes the Latin, Greek and Cyrillic letters.
    #[regex(r"[a-zA-Z_$\u{c0}-\u{d6}\u{d8}-\u{f6}\u{f8}-\u{4ff}][a-zA-Z0-9_$\u{c0}-\u{d6}\u{d8}-\u{f6}\u{f8}-\u{4ff}]*")]
    Word,
    #[regex(r"\.?[0-9]([0-9a-zA-Z_.]|[eEpP][+-]|'[0-9a-zA-Z])*")]
    Number,
    /// A character or a string. Yields whether it is closed.
    #[regex(r#"(u8|[uUL])?['"]"#, skip_quoted)]
    Quoted(bool),
    #[regex(r#"(u8|[uUL])?R"[^ ()\\\r\n"]*\("#, skip_raw_string)]
    RawString,
}

type Lexer<'a> = logos::Lexer<'a, Lexeme>;

fn skip_line(lexer: &mut Lexer) {
    let rest = lexer.remainder();
    let is_spliced = |end: usize| rest[..end].ends_with('\\') || rest[..=end].ends_with("\\\r\n");
    let mut ends = rest.bytes().enumerate().filter(|&(_, byte)| matches!(byte, b'\n' | b'\r'));
    lexer.bump(ends.find(|&(end, _)| !is_spliced(end)).map_or(rest.len(), |(end, _)| end));
}

fn skip_block(lexer: &mut Lexer) -> Option<bool> {
    let end = lexer.remainder().find("*/");
    lexer.bump(end.map_or(lexer.remainder().len(), |end| end + 2));
    Some(end.is_some())
}

/// An open string takes the rest of its line. A lone apostrophe, which prose is full of, takes nothing.
fn skip_quoted(lexer: &mut Lexer) -> Option<bool> {
    const LONGEST_CHARACTER: usize = 32;
    let (quote, rest) = (*lexer.slice().as_bytes().last()?, lexer.remainder().as_bytes());
    let rest = if quote == b'"' { rest } else { &rest[..rest.len().min(LONGEST_CHARACTER)] };
    let mut end = 0;
    while end < rest.len() && ![quote, b'\r', b'\n'].contains(&rest[end]) {
        end += match rest[end..] {
            [b'\\', b'\r', b'\n', ..] => 3,
            [b'\\', _, ..] => 2,
            _ => 1,
        };
    }
    let is_closed = rest.get(end) == Some(&quote) && (end > 0 || quote == b'"');
    if is_closed || quote == b'"' {
        lexer.bump(end + usize::from(is_closed));
    }
    Some(is_closed)
}

/// A raw string that is never closed runs to the end of the text, and is rejected when it is read.
fn skip_raw_string(lexer: &mut Lexer) {
    let delimiter = lexer.slice().split_once('"').map_or("", |(_, rest)| rest.trim_end_matches('('));
    let closing = format!("){delimiter}\"");
    let rest = lexer.remainder();
    lexer.bump(rest.find(&closing).map_or(rest.len(), |end| end + closing.len()));
}

/// What stands for a comment that is never closed.
pub const OPEN_COMMENT: TokenKind = TokenKind::Stray('*');

/// The tokens of a text, with no [`TokenKind::End`]. Keywords are identifiers.
pub fn tokens(text: &str, file: FileId) -> Vec<Token> {
    tokens_at(text, file, 0)
}

/// The tokens of a text that starts `offset` bytes into its file.
pub fn tokens_at(text: &str, file: FileId, offset: usize) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::with_capacity(text.len() / 4);
    let (mut start, mut starts_line, mut after_space) = (0, true, false);
    while start < text.len() {
        let (lexeme, length) = next_lexeme(&text[start..]);
        let span = Span::new(file, offset + start, offset + start + length);
        start += length;
        match lexeme {
            Piece::Newline => (starts_line, after_space) = (true, true),
            Piece::Space => after_space = true,
            Piece::Splice => {}
            Piece::Token(kind) => {
                let token = Token { starts_line, after_space, ..Token::new(kind, span) };
                push_or_join(&mut tokens, token);
                (starts_line, after_space) = (false, false);
            }
        }
    }
    tokens
}

enum Piece {
    Newline,
    Space,
    Splice,
    Token(TokenKind),
}

/// What a text starts with, and its length in bytes.
#[inline(always)]
fn next_lexeme(text: &str) -> (Piece, usize) {
    let mut lexer = Lexeme::lexer(text);
    let Some(Ok(lexeme)) = lexer.next() else { return next_punctuation(text) };
    let spelling = || Name::new(lexer.slice());
    let piece = match lexeme {
        Lexeme::Newline => Piece::Newline,
        Lexeme::Space | Lexeme::Comment(true) => Piece::Space,
        Lexeme::Comment(false) => Piece::Token(OPEN_COMMENT),
        Lexeme::Splice => Piece::Splice,
        Lexeme::Word => Piece::Token(word(lexer.slice())),
        Lexeme::Number => Piece::Token(TokenKind::Number(spelling())),
        Lexeme::Quoted(true) if lexer.slice().ends_with('\'') => Piece::Token(TokenKind::Char(spelling())),
        Lexeme::Quoted(true) | Lexeme::RawString => Piece::Token(TokenKind::Str(spelling())),
        Lexeme::Quoted(false) => {
            Piece::Token(TokenKind::Stray(if lexer.slice().contains('"') { '"' } else { '\'' }))
        }
    };
    (piece, lexer.span().end)
}

fn next_punctuation(text: &str) -> (Piece, usize) {
    let mut lexer = Punct::lexer(text);
    if let Some(Ok(punct)) = lexer.next() {
        return (Piece::Token(TokenKind::Punct(punct)), lexer.span().end);
    }
    let stray = text.chars().next().unwrap_or_default();
    (Piece::Token(TokenKind::Stray(stray)), stray.len_utf8())
}

fn word(text: &str) -> TokenKind {
    TokenKind::Punct(match text {
        "and" => Punct::AmpAmp,
        "or" => Punct::PipePipe,
        "not" => Punct::Bang,
        "xor" => Punct::Caret,
        "bitand" => Punct::Amp,
        "bitor" => Punct::Pipe,
        "not_eq" => Punct::Ne,
        _ => return TokenKind::Ident(Name::new(text)),
    })
}

/// A line splice may fall within a token, whose halves are joined here.
#[inline(always)]
fn push_or_join(tokens: &mut Vec<Token>, token: Token) {
    if let Some(last) = tokens.last_mut()
        && !token.after_space
        && last.span.end != token.span.start
        && let Some(kind) = join(last.kind, token.kind)
    {
        (last.kind, last.span.end) = (kind, token.span.end);
    } else {
        tokens.push(token);
    }
}

/// The longest token that joining may make.
const MAX_JOINED_LENGTH: usize = 1024;

/// The one token that two spell together, if there is one.
pub fn join(left: TokenKind, right: TokenKind) -> Option<TokenKind> {
    let text = left.spelling().into_owned() + &right.spelling();
    if text.is_empty() || text.len() > MAX_JOINED_LENGTH {
        return None;
    }
    match next_lexeme(&text) {
        (Piece::Token(kind), length) if length == text.len() && kind != OPEN_COMMENT => Some(kind),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelled(text: &str) -> String {
        let spellings: Vec<_> =
            tokens(text, FileId::MAIN).iter().map(|token| token.kind.spelling()).collect();
        spellings.join(" ")
    }

    #[test]
    fn numbers_take_separators_exponents_and_suffixes() {
        assert_eq!(spelled("1'000'000ull+.5e-3f-0x1p+2 a.x..."), "1'000'000ull + .5e-3f - 0x1p+2 a . x ...");
    }

    #[test]
    fn comments_and_odd_spaces_separate_tokens() {
        assert_eq!(spelled("\u{feff}a/* b */c\u{a0}d // e \\\r\n f\r\ng\rh"), "a c d g h");
    }

    #[test]
    fn splices_join_the_halves_of_a_token() {
        assert_eq!(spelled("thread\\\nIdx +\\\r\n= a\\ \n b"), "threadIdx += a b");
    }

    #[test]
    fn strings_hold_quotes_and_comments() {
        assert_eq!(spelled(r#"R"x(a)" //)x" "\"/*" '\'' L"w""#), r#"R"x(a)" //)x" "\"/*" '\'' L"w""#);
    }

    #[test]
    fn an_open_literal_ends_within_its_line() {
        assert_eq!(spelled("don't\n\"a é\\\"\n@"), "don ' t \" @");
    }
}
