//! Edits the user's own text, keeping to its indentation, its line endings and its way of naming.

use std::ops::Range;

use crate::advice::code::{has_word, replace_words};
use crate::front::ast::{Stmt, StmtKind};
use crate::source::{Edit, FileId, Sources, Span, apply_edits};

/// Text that is given to it is indented as if it stood at the left margin, and lines end in `\n`.
/// A method gives `None` for a span that is not in the main file as the user wrote it.
pub struct Editor<'a> {
    sources: &'a Sources,
    edits: Vec<Edit>,
    /// One level of indentation.
    unit: &'a str,
}

impl<'a> Editor<'a> {
    /// Takes its indentation from a function's body.
    pub fn new(sources: &'a Sources, body: &Stmt) -> Self {
        let mut editor = Self { sources, edits: Vec::new(), unit: "    " };
        let first = statements_of(body).first().and_then(|first| editor.range(first.span));
        if let Some((outer, inner)) = editor.range(body.span).zip(first) {
            let unit = editor.margin(inner.start).strip_prefix(editor.margin(outer.end));
            editor.unit = unit.filter(|unit| !unit.is_empty()).unwrap_or(editor.unit);
        }
        editor
    }

    /// `None` where nothing has changed.
    pub fn finish(mut self) -> Option<String> {
        let original = self.sources.original();
        if original.contains("\r\n") {
            self.edits
                .iter_mut()
                .for_each(|edit| edit.text = edit.text.replace("\r\n", "\n").replace('\n', "\r\n"));
        }
        Some(apply_edits(original, &self.edits)).filter(|text| text != original)
    }

    /// The last replacement of a span wins, and swallows the replacements within it.
    pub fn replace(&mut self, span: Span, text: &str) -> Option<()> {
        let range = self.range(span)?;
        self.edits.retain(|edit| edit.start == edit.end || !is_within(edit, &range));
        self.push(range, text);
        Some(())
    }

    /// Puts text on either side of a span, once however often it is asked to.
    pub fn wrap(&mut self, span: Span, before: &str, after: &str) -> Option<()> {
        let Range { start, end } = self.range(span)?;
        let is_there = |at: usize, text: &str| {
            text.is_empty()
                || self.edits.iter().any(|edit| (edit.start, edit.end, edit.text.as_str()) == (at, at, text))
        };
        if !(is_there(start, before) && is_there(end, after)) {
            self.push(start..start, before);
            self.push(end..end, after);
        }
        Some(())
    }

    /// Adds lines before a statement.
    pub fn precede(&mut self, statement: Span, lines: &str) -> Option<()> {
        self.wrap(statement, &format!("{lines}\n"), "")
    }

    /// Adds lines before a declaration at file level, and before the comment that belongs to it.
    pub fn precede_item(&mut self, item: Span, lines: &str) -> Option<()> {
        let before = &self.sources.original()[..self.range(item)?.start];
        let above = before.split_inclusive('\n').rev().take_while(|line| line.trim_start().starts_with("//"));
        let start = before.len() - above.map(str::len).sum::<usize>();
        self.edits.insert(0, Edit { start, end: start, text: format!("{lines}\n\n") });
        Some(())
    }

    /// Removes a statement, and its line if it stood alone.
    pub fn remove(&mut self, statement: Span) -> Option<()> {
        let (range, text) = (self.range(statement)?, self.sources.original());
        let rest = &text[range.end..];
        let gap = rest.len() - rest.trim_start_matches([' ', '\t']).len();
        let line_end = ["\r\n", "\n"].into_iter().find(|end| rest[gap..].starts_with(end));
        let before = text[..range.start].trim_end_matches([' ', '\t']);
        let range = match line_end {
            Some(end) if before.ends_with('\n') => before.len()..range.end + gap + end.len(),
            _ => range.start..range.end + gap,
        };
        self.edits.retain(|edit| !is_within(edit, &range));
        self.push(range, "");
        Some(())
    }

    /// Replaces whole words in a span.
    pub fn rename(&mut self, span: Span, replace: &dyn Fn(&str) -> Option<String>) -> Option<()> {
        let Range { start, end } = self.range(span)?;
        self.edits.push(Edit {
            start,
            end,
            text: replace_words(&self.sources.original()[start..end], replace),
        });
        Some(())
    }

    /// Replaces whole words in every `#define`.
    pub fn rename_in_macros(&mut self, replace: &dyn Fn(&str) -> Option<String>) {
        let mut start = 0;
        for line in self.sources.original().split_inclusive('\n') {
            let is_free = !self.edits.iter().any(|edit| edit.start <= start && start < edit.end);
            if is_free && line.trim_start().starts_with("#define") {
                self.edits.push(Edit { start, end: start + line.len(), text: replace_words(line, replace) });
            }
            start += line.len();
        }
    }

    /// The text of a span with the edits made so far, moved to the left margin. Those edits are then spent.
    pub fn take(&mut self, span: Span) -> Option<String> {
        let (range, text) = (self.range(span)?, self.sources.original());
        let mut inside: Vec<Edit> = self.edits.extract_if(.., |edit| is_within(edit, &range)).collect();
        inside
            .iter_mut()
            .for_each(|edit| (edit.start, edit.end) = (edit.start - range.start, edit.end - range.start));
        let first = range.end - text[range.clone()].trim_start().len();
        let edited = apply_edits(&text[range], &inside).replace('\r', "");
        Some(edited.trim().replace(&format!("\n{}", self.margin(first)), "\n"))
    }

    /// `head { body }`, over several lines.
    pub fn block(&self, head: &str, body: &str) -> String {
        let space = if head.is_empty() { "" } else { " " };
        format!("{head}{space}{{{}\n}}", indent(&format!("\n{body}"), self.unit))
    }

    /// Statements under some conditions, all of which must hold.
    pub fn guarded(&self, conditions: &[String], statements: &str) -> String {
        let head = format!("if ({})", conditions.join(" && "));
        match conditions {
            [] => statements.to_owned(),
            _ if statements.contains('\n') || statements.matches(';').count() > 1 => {
                self.block(&head, statements)
            }
            _ => format!("{head} {statements}"),
        }
    }

    /// A name that the file does not use yet, from words in lower case, in its own manner.
    pub fn fresh(&self, words: &[&str]) -> String {
        let text = self.sources.original();
        let count = |test: fn(u8) -> bool| {
            text.as_bytes().windows(2).filter(|pair| pair[0].is_ascii_lowercase() && test(pair[1])).count()
        };
        let of_cuda = ["cuda", "Idx", "Dim", "ToDevice", "ToHost"]
            .iter()
            .map(|word| text.matches(word).count())
            .sum::<usize>();
        let is_camel = count(|byte| byte.is_ascii_uppercase()) > of_cuda + count(|byte| byte == b'_');
        let join = |name: String, word: &&str| match is_camel {
            true if word.is_char_boundary(1) => name + &word[..1].to_ascii_uppercase() + &word[1..],
            _ => name + "_" + word,
        };
        let name = words[1..].iter().fold(words[0].to_owned(), join);
        let is_taken =
            |name: &str| text.lines().any(|line| has_word(line.split("//").next().unwrap_or(""), name));
        let mut names = [name.clone()].into_iter().chain((2..).map(|number| format!("{name}{number}")));
        names.find(|name| !is_taken(name)).unwrap_or_default()
    }

    fn push(&mut self, range: Range<usize>, text: &str) {
        let margin = self.margin(range.start);
        let tail = if text.ends_with('\n') { margin } else { "" };
        self.edits.push(Edit { start: range.start, end: range.end, text: indent(text, margin) + tail });
    }

    fn range(&self, span: Span) -> Option<Range<usize>> {
        let range = self.sources.original_range(span).filter(|_| span.file == FileId::MAIN)?;
        self.sources.original().get(range.clone()).map(|_| range)
    }

    /// The white space that starts the line around an offset.
    fn margin(&self, offset: usize) -> &'a str {
        let text = self.sources.original();
        let line = &text[text[..offset].rfind('\n').map_or(0, |end| end + 1)..offset];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }
}

fn is_within(edit: &Edit, range: &Range<usize>) -> bool {
    range.start <= edit.start && edit.end <= range.end
}

/// Indents every line but the first and the empty ones.
fn indent(text: &str, margin: &str) -> String {
    let line = |(index, line): (usize, &str)| {
        if index == 0 || line.is_empty() { line.to_owned() } else { format!("{margin}{line}") }
    };
    text.split('\n').enumerate().map(line).collect::<Vec<_>>().join("\n")
}

/// The statements of a block, or else the one statement.
pub fn statements_of(stmt: &Stmt) -> &[Stmt] {
    if let StmtKind::Block(statements) = &stmt.kind { statements } else { std::slice::from_ref(stmt) }
}
