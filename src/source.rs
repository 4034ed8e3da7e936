//! Source files, spans within them, and the way back from a span to the text that the user wrote.

use std::borrow::Cow;

use serde::Serialize;

use crate::sort;

/// A file that takes part in a compilation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(pub u16);

impl FileId {
    /// The user's own file, after repair and completion.
    pub const MAIN: Self = Self(0);
    /// Any of the embedded headers. Their text is never shown, so they share one id.
    pub const LIBRARY: Self = Self(u16::MAX);
}

/// A range of bytes in one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// The span of code that stands nowhere in the user's text.
    pub const NONE: Self = Self { file: FileId::LIBRARY, start: 0, end: 0 };

    pub fn new(file: FileId, start: usize, end: usize) -> Self {
        Self { file, start: start as u32, end: end as u32 }
    }

    /// The smallest span that covers both, or the user's one where their files differ.
    pub fn to(self, other: Self) -> Self {
        if self.file != other.file {
            return if self.is_library() { other } else { self };
        }
        Self { file: self.file, start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    pub fn contains(self, other: Self) -> bool {
        self.file == other.file && self.start <= other.start && other.end <= self.end
    }

    pub fn is_library(self) -> bool {
        self.file == FileId::LIBRARY
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Replaces the bytes `start..end` of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub start: usize,
    pub end: usize,
    pub text: String,
}

/// Applies edits that do not overlap. Insertions at one offset keep their order.
pub fn apply_edits(text: &str, edits: &[Edit]) -> String {
    let mut sorted: Vec<&Edit> = edits.iter().collect();
    sort::by_key(&mut sorted, |edit| (edit.start, edit.end));
    let (mut out, mut done) = (String::with_capacity(text.len()), 0);
    for edit in sorted {
        out.push_str(&text[done..edit.start.max(done)]);
        out.push_str(&edit.text);
        done = done.max(edit.end);
    }
    out + &text[done..]
}

/// Where something stands in the text that the user wrote.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Location {
    /// The header that holds it. Absent for the main file.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub file: Option<String>,
    /// Counted from 1.
    pub line: u32,
    /// Counted from 1, in characters.
    pub column: u32,
    /// The start, in UTF-16 units from the start of the file, as editors count.
    pub from: u32,
    pub to: u32,
}

#[derive(Clone, Debug)]
struct File {
    name: String,
    text: String,
}

/// The main file and the user's headers.
///
/// The main file is compiled after repairs and completions. Spans point into that text, and
/// [`Sources::locate`] maps them back to what the user sees.
#[derive(Clone, Debug)]
pub struct Sources {
    original: String,
    rewrites: Vec<Vec<Edit>>,
    files: Vec<File>,
}

impl Sources {
    pub fn new(name: &str, text: &str) -> Self {
        let main = File { name: name.to_owned(), text: text.to_owned() };
        Self { original: text.to_owned(), rewrites: Vec::new(), files: vec![main] }
    }

    pub fn add_header(&mut self, name: &str, text: &str) -> FileId {
        self.files.push(File { name: name.to_owned(), text: text.to_owned() });
        FileId(self.files.len() as u16 - 1)
    }

    /// The user's headers, with the names that they were given under.
    pub fn headers(&self) -> impl Iterator<Item = (FileId, &str)> {
        self.files.iter().enumerate().skip(1).map(|(i, file)| (FileId(i as u16), file.name.as_str()))
    }

    /// Edits the main file as it stands now. Spans made earlier no longer hold.
    pub fn rewrite(&mut self, mut edits: Vec<Edit>) {
        sort::by_key(&mut edits, |edit| (edit.start, edit.end));
        self.files[0].text = apply_edits(&self.files[0].text, &edits);
        self.rewrites.push(edits);
    }

    /// The main file as the user wrote it.
    pub fn original(&self) -> &str {
        &self.original
    }

    pub fn name(&self, file: FileId) -> &str {
        self.files.get(file.0 as usize).map_or("", |file| &file.name)
    }

    /// A file as it is compiled. Empty for the library.
    pub fn text(&self, file: FileId) -> &str {
        self.files.get(file.0 as usize).map_or("", |file| &file.text)
    }

    pub fn snippet(&self, span: Span) -> &str {
        self.text(span.file).get(span.range()).unwrap_or("")
    }

    /// A snippet on one line, for quoting in a message.
    pub fn quote(&self, span: Span) -> Cow<'_, str> {
        let text = self.snippet(span);
        if text.contains(['\n', '\t']) {
            text.split_whitespace().collect::<Vec<_>>().join(" ").into()
        } else {
            text.into()
        }
    }

    /// The bytes of the user's own text that a span came from. `None` for library or generated code.
    pub fn original_range(&self, span: Span) -> Option<std::ops::Range<usize>> {
        if span.file != FileId::MAIN {
            return (!span.is_library()).then(|| span.range());
        }
        self.rewrites.iter().rev().try_fold(span.range(), |range, edits| undo(edits, range))
    }

    /// The span that some bytes of the user's own main file have become.
    pub fn span_of(&self, original: std::ops::Range<usize>) -> Span {
        let redo = |offset: usize, edits: &Vec<Edit>| {
            let before = edits.iter().filter(|edit| edit.end <= offset);
            before.fold(offset, |moved, edit| moved + edit.text.len() - (edit.end - edit.start))
        };
        let [start, end] =
            [original.start, original.end].map(|offset| self.rewrites.iter().fold(offset, redo));
        Span::new(FileId::MAIN, start, end)
    }

    pub fn locate(&self, span: Span) -> Option<Location> {
        let range = self.original_range(span)?;
        let is_main = span.file == FileId::MAIN;
        let text = if is_main { &self.original } else { self.text(span.file) };
        let (before, inside) = (text.get(..range.start)?, text.get(range)?);
        let line_start = before.rfind(['\n', '\r']).map_or(0, |i| i + 1);
        let from = before.encode_utf16().count() as u32;
        Some(Location {
            file: (!is_main).then(|| self.name(span.file).to_owned()),
            line: line_ends(before) + 1,
            column: before[line_start..].trim_start_matches('\u{feff}').chars().count() as u32 + 1,
            from,
            to: from + inside.encode_utf16().count() as u32,
        })
    }
}

/// A line ends in LF, CRLF or CR.
fn line_ends(text: &str) -> u32 {
    let bytes = text.as_bytes();
    let ends_line = |&(index, &byte): &(usize, &u8)| {
        byte == b'\n' || (byte == b'\r' && bytes.get(index + 1) != Some(&b'\n'))
    };
    bytes.iter().enumerate().filter(ends_line).count() as u32
}

/// Maps a range of an edited text to the text before the edits. `None` within inserted text.
fn undo(edits: &[Edit], range: std::ops::Range<usize>) -> Option<std::ops::Range<usize>> {
    let (mut start, mut end, mut growth) = (range.start, range.end, 0isize);
    for edit in edits {
        let new_start = edit.start.wrapping_add_signed(growth);
        let new_end = new_start + edit.text.len();
        if edit.start == edit.end && new_start <= range.start && range.start < new_end && range.end <= new_end
        {
            return None;
        }
        growth += edit.text.len() as isize - (edit.end - edit.start) as isize;
        if range.start >= new_start {
            start = if range.start < new_end { edit.start } else { range.start.wrapping_add_signed(-growth) };
        }
        if range.end > new_start {
            end = if range.end <= new_end { edit.end } else { range.end.wrapping_add_signed(-growth) };
        }
    }
    Some(start..end.max(start))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edit(start: usize, end: usize, text: &str) -> Edit {
        Edit { start, end, text: text.to_owned() }
    }

    fn find(sources: &Sources, needle: &str) -> Option<Location> {
        let start = sources.text(FileId::MAIN).find(needle).unwrap();
        sources.locate(Span::new(FileId::MAIN, start, start + needle.len()))
    }

    #[test]
    fn every_kind_of_line_end_counts_once() {
        let at = find(&Sources::new("a.cu", "a\nb\r\nc\r  d"), "d").unwrap();
        assert_eq!((at.line, at.column), (4, 3));
    }

    #[test]
    fn spans_map_back_through_every_rewrite() {
        let mut sources = Sources::new("a.cu", "// é𝛑\nglobal void k() { a[i]; }");
        sources.rewrite(vec![edit(10, 16, "__global__")]);
        sources.rewrite(vec![edit(0, 0, "int i;\n")]);
        let at = find(&sources, "a[i]").unwrap();
        assert_eq!((at.line, at.column, at.from, at.to), (2, 19, 25, 29));
        let at = find(&sources, "__global__").unwrap();
        assert_eq!((at.line, at.column, at.to - at.from), (2, 1, 6));
        assert_eq!(find(&sources, "int i;"), None);
    }
}
