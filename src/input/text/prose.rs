//! Tells the words around pasted code from the code, and turns them into comments.

use super::{after_group, is_among, lines, nesting, spelling};
use crate::front::lex;
use crate::front::token::{Token, TokenKind};
use crate::input::draft::{insert, replace};
use crate::source::{Edit, FileId, Span};

const DIRECTIVES: &str = "include define undef if ifdef ifndef elif else endif pragma error warning line";
const LANGUAGES: &str = " c cpp c++ cu cuda cxx cc h hpp cuh";
const TAGS: [&str; 8] =
    ["[code]", "[/code]", "[codebox]", "[/codebox]", "<pre>", "</pre>", "<code>", "</code>"];

/// Sets aside Markdown's fences with all that they leave out, and the tags that older forums use.
pub fn fences(text: &str) -> Vec<Edit> {
    let tags = TAGS.iter().flat_map(|tag| text.match_indices(tag));
    let mut edits: Vec<_> = tags.map(|(at, tag)| replace(at..at + tag.len(), "")).collect();
    // `table[code]` is an index, so only closed tags count.
    if !TAGS.iter().any(|tag| tag.contains('/') && text.contains(tag)) {
        edits.clear();
    }
    let language = |line: &str| {
        let info = line.trim().strip_prefix("```").or(line.trim().strip_prefix("~~~"));
        info.map(|info| info.trim_matches(['`', '~', ' ']).to_ascii_lowercase())
    };
    let count = lines(text).filter(|(_, line)| language(line).is_some()).count();
    let (paired, mut open) = (count > 0 && count.is_multiple_of(2), None);
    for (at, line) in lines(text).filter(|(_, line)| !line.trim().is_empty()) {
        let fence = language(line);
        if fence.is_some() || paired && open != Some(true) {
            edits.push(insert(at, "// "));
        }
        if let Some(name) = fence {
            open = if open.is_some() { None } else { Some(is_among(&name, LANGUAGES)) };
        }
    }
    edits
}

/// Sets aside the lines of prose that stand between declarations or statements.
pub fn sentences(text: &str) -> Vec<Edit> {
    let tokens = lex::tokens(text, FileId::MAIN);
    let rows: Vec<&[Token]> = tokens.chunk_by(|_, next| !next.starts_line).collect();
    let (mut edits, mut depth, mut between) = (Vec::new(), 0, true);
    let has_main = tokens.windows(2).any(|pair| pair.iter().map(spelling).eq(["main", "("]));
    for (index, row) in rows.iter().enumerate() {
        let (first, last) = (&row[0], &row[row.len() - 1]);
        if spelling(first) == "#" && row.get(1).is_some_and(|word| is_among(spelling(word), DIRECTIVES)) {
            continue;
        }
        if depth <= 0 && between && is_prose(row, rows.get(index + 1).map(|next| &next[0])) {
            edits.push(insert(first.span.start as usize, "// "));
            if let Some(launch) = launch_in(row).filter(|_| !has_main) {
                edits.extend([insert(launch.start as usize, "\n"), insert(launch.end as usize, "; // ")]);
            }
        } else {
            depth += row.iter().map(nesting).sum::<i32>();
            between = is_among(spelling(last), "; }");
        }
    }
    edits
}

/// A launch that a sentence quotes.
fn launch_in(row: &[Token]) -> Option<Span> {
    let pair = |first, second| row.windows(2).position(|pair| pair.iter().map(spelling).eq([first, second]));
    let (name, close) = (pair("<<", "<")?.checked_sub(1)?, pair(">", "(")?);
    let end = &row[after_group(row, close + 1) - 1];
    (row[name].ident().is_some() && name < close && spelling(end) == ")").then(|| row[name].span.to(end.span))
}

fn is_prose(row: &[Token], next: Option<&Token>) -> bool {
    let (first, last) = (spelling(&row[0]), spelling(&row[row.len() - 1]));
    let is_plain = |token: &Token| {
        let word = spelling(token);
        let is_english = is_among(word, "I and or not for if this do while using new class case else");
        let is_code = word.contains('_')
            || !word.contains(char::is_lowercase)
            || is_among(word, "global device host shared");
        is_english || token.ident().is_some_and(|name| name.keyword().is_none()) && !is_code
    };
    let run = row.split(|token| !is_plain(token)).map(<[_]>::len).max().unwrap_or(0);
    if is_among(last, "; { }") {
        return run >= 6 || run >= 4 && launch_in(row).is_some();
    }
    let is_foreign = |token: &Token| matches!(token.kind, TokenKind::Stray(stray) if stray.is_alphabetic());
    let starts_code = row[0].ident().is_some_and(|name| name.keyword().is_some()) || first.starts_with('_');
    let has_brackets = row.iter().any(|token| is_among(spelling(token), "( [ = <"));
    let starts_kernel =
        |next: &Token| spelling(next).contains("global") || is_among(spelling(next), "# template");
    let is_heading = first.starts_with(char::is_uppercase) && (is_plain(&row[0]) || run > 0) && row.len() > 1
        || is_among(first, "# ## - -- == * >")
        || next.is_none_or(starts_kernel) && !first.contains("global") && first.contains(char::is_lowercase);
    run >= 4
        || row.iter().any(is_foreign)
        || is_among(last, ": . ? !")
            && !is_among(first, "case default public private")
            && (!has_brackets || run > 2 || run > 1 && first.starts_with(char::is_uppercase))
        || is_heading && !starts_code && !has_brackets
}
