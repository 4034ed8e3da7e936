//! Undoes what forums, word processors and code viewers do to source text.

use super::{is_among, lines, prose, spelling, spelling_at};
use crate::diagnostic::Diagnostic;
use crate::front::lex;
use crate::front::token::TokenKind;
use crate::input::draft::{Draft, insert, replace};
use crate::source::{Edit, FileId, Span, apply_edits};

/// Finds one kind of damage, and gives the edits that undo it.
type Repair = fn(&str) -> Vec<Edit>;

/// In order: each may uncover damage of the kinds after it.
const REPAIRS: [(Repair, &str); 9] = [
    (colours, "a terminal's colour codes were removed"),
    (entities, "HTML entities such as `&lt;` were decoded"),
    (margins, "line numbers or quotation marks in front of the lines were removed"),
    (prose::fences, "the fences around the code, and the text outside them, were set aside"),
    (escapes, "Markdown's backslashes were removed"),
    (prose::sentences, "text that is not code was set aside"),
    (typography, "curly quotes, dashes and ellipses were made plain"),
    (elisions, "`...`, which stands for code that was left out, was set aside"),
    (qualifiers, "the underscores of CUDA's words were put back, as in `__global__`"),
];

/// Returns whether the text changed.
pub fn repair(draft: &mut Draft) -> bool {
    let mut changed = false;
    for (find, message) in REPAIRS {
        let edits = find(draft.text());
        let Some(first) = edits.first() else { continue };
        let span = Span::new(FileId::MAIN, first.start, first.end);
        draft.guesses.enter("Text", false);
        let why = "the text holds prose, or the marks of a forum or a word processor";
        if draft.guesses.choose("repair", "Repair the text", &["on", "off"], "on", why) == "off" {
            break;
        }
        draft.note(Diagnostic::note("repair", span, message).hint("set `repair` to `off` to undo this"));
        changed = draft.rewrite(edits);
    }
    changed
}

/// A text with its damage undone and its prose set aside, and nothing generated.
pub fn repaired(source: &str) -> String {
    REPAIRS.iter().fold(source.to_owned(), |text, (find, _)| apply_edits(&text, &find(&text)))
}

/// Replaces each piece of a text for which `find` gives a length and a replacement.
fn substitute(text: &str, start: char, find: &dyn Fn(&str) -> Option<(usize, String)>) -> Vec<Edit> {
    let edit = |(at, _): (usize, &str)| find(&text[at..]).map(|(length, new)| replace(at..at + length, new));
    text.match_indices(start).filter_map(edit).collect()
}

fn colours(text: &str) -> Vec<Edit> {
    substitute(text, '\u{1b}', &|rest| {
        let after = rest[1..].strip_prefix('[')?.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
        Some((rest.len() - after.strip_prefix(['m', 'K'])?.len(), String::new()))
    })
}

fn entities(text: &str) -> Vec<Edit> {
    let edits = substitute(text, '&', &|rest| {
        let twice = rest.strip_prefix("&amp;").and_then(entity).map(|(length, plain)| (length + 5, plain));
        let (length, plain) =
            twice.or_else(|| entity(&rest[1..]).map(|(length, plain)| (length + 1, plain)))?;
        Some((length, plain.to_string()))
    });
    // `a &lt;` is valid C++ too, but a text that was escaped has no `<` left outside its tags.
    let is_escaped = edits.len() > text.matches(['<', '>']).count();
    if is_escaped || edits.len() > 1 { edits } else { Vec::new() }
}

/// The length and the meaning of what follows an `&`.
fn entity(rest: &str) -> Option<(usize, char)> {
    let name = &rest[..rest.bytes().take(8).position(|byte| byte == b';')?];
    let plain = match name {
        "lt" => '<',
        "gt" => '>',
        "amp" => '&',
        "quot" => '"',
        "apos" => '\'',
        "nbsp" => ' ',
        _ => match name.strip_prefix("#x") {
            Some(hex) => char::from_u32(u32::from_str_radix(hex, 16).ok()?)?,
            None => char::from_u32(name.strip_prefix('#')?.parse().ok()?)?,
        },
    };
    Some((name.len() + 1, plain))
}

fn margins(text: &str) -> Vec<Edit> {
    let filled: Vec<_> = lines(text).filter(|(_, line)| !line.trim().is_empty()).collect();
    let quoted = |&(at, line): &(usize, &str)| Some(replace(at..at + line.strip_prefix('>').map(|_| 1)?, ""));
    if let Some(edits) = filled.iter().map(quoted).collect::<Option<Vec<_>>>() {
        return edits;
    }
    // Line numbers count up, and stand before most lines; the rows of a table of data do neither.
    let numbered: Vec<_> = filled.iter().filter_map(|&(at, line)| Some((at, line_number(line)?))).collect();
    let steps = numbered.windows(2).filter(|pair| (1..=3).contains(&(pair[1].1.1 - pair[0].1.1))).count();
    if steps == 0 || 2 * steps < filled.len() - 1 && steps < 4 || 4 * steps < 3 * (numbered.len() - 1) {
        return Vec::new();
    }
    numbered.iter().map(|&(at, (length, _))| replace(at..at + length, "")).collect()
}

/// The length of a line's number with its punctuation, and the number.
fn line_number(line: &str) -> Option<(usize, i64)> {
    let from = line.trim_start();
    let rest = from.trim_start_matches(|c: char| c.is_ascii_digit());
    let number: i32 = from[..from.len() - rest.len()].parse().ok()?;
    let code = rest.trim_start_matches(' ').strip_prefix(['|', '│']).or(rest.strip_prefix(['.', ':', ')']));
    let code = code.unwrap_or(rest);
    let is_value = code.starts_with(|c: char| c.is_ascii_digit()) || code.trim_start().starts_with(',');
    (!is_value).then_some((line.len() - code.len(), number.into()))
}

/// The edits that replace stray characters, which are those outside comments and strings.
fn strays(text: &str, plain: &dyn Fn(char, &str) -> Option<&'static str>) -> Vec<Edit> {
    let tokens = lex::tokens(text, FileId::MAIN);
    let edits = tokens.iter().filter_map(|token| match token.kind {
        TokenKind::Stray(stray) => {
            Some(replace(token.span.range(), plain(stray, &text[token.span.end as usize..])?))
        }
        _ => None,
    });
    edits.collect()
}

fn escapes(text: &str) -> Vec<Edit> {
    strays(text, &|stray, after| {
        (stray == '\\' && after.starts_with(['_', '*', '[', ']', '<', '>', '#'])).then_some("")
    })
}

fn typography(text: &str) -> Vec<Edit> {
    strays(text, &|stray, after| {
        Some(match stray {
            '“' | '”' | '„' | '″' => "\"",
            '‘' | '’' | '′' => "'",
            // Blogs turn the `--` of `i--` into a dash.
            '–' | '—' if after.trim_start().starts_with([')', ';', ']']) => "--",
            '–' | '—' | '−' | '‐' => "-",
            '×' | '∗' => "*",
            '…' => "...",
            '≤' => "<=",
            '≥' => ">=",
            '；' => ";",
            '，' => ",",
            '（' => "(",
            '）' => ")",
            _ => return None,
        })
    })
}

fn elisions(text: &str) -> Vec<Edit> {
    let is_dots =
        |line: &str| line.contains("..") && line.trim().chars().all(|c| ". []();".contains(c) && c != ')');
    let comment = |(at, line): (usize, &str)| insert(at + line.len() - line.trim_start().len(), "// ");
    lines(text).filter(|(_, line)| is_dots(line)).map(comment).collect()
}

/// Markdown reads `__global__` as bold text, and drops the underscores or writes stars for them.
fn qualifiers(text: &str) -> Vec<Edit> {
    let tokens = lex::tokens(text, FileId::MAIN);
    let mut edits = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let word = spelling(token).trim_matches('_');
        let near = |offset: isize| spelling_at(&tokens, at.wrapping_add_signed(offset));
        let is_word = |offset: usize| tokens.get(at + offset).is_some_and(|token| token.ident().is_some());
        let starred = [-2, -1, 1, 2].map(near) == ["*"; 4];
        let is_bare =
            !spelling(token).starts_with("__") || !spelling(token).ends_with("__") && word != "restrict";
        let whole = match word {
            "global" | "device" | "host" | "shared" | "constant" | "managed" | "forceinline" => {
                starred || is_word(1) && (is_word(2) || is_among(near(2), "* & < ::")) && near(-1) != "define"
            }
            "restrict" => starred || is_among(near(-1), "* const") && is_word(1),
            "launch_bounds" => near(1) == "(",
            "syncthreads" if !spelling(token).starts_with("__") && near(1) == "(" && near(-1) != "void" => {
                edits.push(replace(token.span.range(), "__syncthreads"));
                false
            }
            _ => false,
        };
        if whole && is_bare {
            let span = if starred { tokens[at - 2].span.to(tokens[at + 2].span) } else { token.span };
            edits.push(replace(span.range(), format!("__{word}__")));
        }
    }
    edits
}
