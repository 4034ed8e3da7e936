//! Writes to the terminal, so that nothing in a user's text can act on it.

use std::io::Write;

use annotate_snippets::{Group, Level, Renderer};

/// Replaces control characters one for one, which keeps positions in the text.
pub fn harmless(text: &str) -> String {
    let shown = |(index, c): (usize, char)| match c {
        '\n' | '\t' => c,
        '\r' if text[index..].starts_with("\r\n") => ' ',
        '\r' => '\n',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.char_indices().map(shown).collect()
}

/// A closed pipe is the reader's choice, so a failed write is ignored.
pub fn print(text: &str) {
    _ = writeln!(anstream::stdout(), "{}", harmless(text));
}

/// Prints groups whose text is already [`harmless`].
pub fn print_groups(groups: &[Group]) {
    _ = writeln!(anstream::stdout(), "{}\n", Renderer::styled().render(groups));
}

pub fn print_json(value: &impl serde::Serialize) {
    let json = serde_json::to_string_pretty(value).expect("reports have string keys");
    _ = writeln!(std::io::stdout(), "{json}");
}

pub fn complain(message: &str) {
    let group = Group::with_title(Level::ERROR.primary_title(harmless(message)));
    _ = writeln!(anstream::stderr(), "{}", Renderer::styled().render(&[group]));
}

/// Prints columns, of which those from `numbers_from` on are set flush right.
pub fn print_table(rows: &[Vec<String>], numbers_from: usize) {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    for row in rows {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
            if column >= numbers_from { format!("{cell:>width$}") } else { format!("{cell:width$}") }
        });
        print(cells.collect::<Vec<_>>().join("  ").trim_end());
    }
}

/// Prints the change from one text to another as a unified diff.
pub fn print_diff(before: &str, after: &str) {
    let (before, after) = (harmless(before), harmless(after));
    let diff = similar::TextDiff::from_lines(&before, &after);
    let diff = diff.unified_diff().context_radius(1).missing_newline_hint(false).to_string();
    for line in diff.lines() {
        let colour = match line.as_bytes().first() {
            Some(b'+') => "\x1b[32m",
            Some(b'-') => "\x1b[31m",
            _ => "",
        };
        _ = writeln!(anstream::stdout(), "    {colour}{}\x1b[0m", line.trim_end());
    }
    print("");
}
