//! The program as it is being completed, with what has been guessed and noted on the way.

use super::Prepared;
use super::guess::Guesses;
use crate::diagnostic::Diagnostic;
use crate::front::{self, Compiled};
use crate::gpu::Gpu;
use crate::options::Options;
use crate::source::{Edit, FileId, Sources, Span};

pub struct Draft<'a> {
    pub options: &'a Options,
    pub gpu: &'a Gpu,
    pub sources: Sources,
    pub guesses: Guesses<'a>,
    /// Whether loose statements were given a kernel.
    pub has_fragment: bool,
    /// Their spans in the main file count in the user's own text, so that they outlast rewrites.
    notes: Vec<Diagnostic>,
}

impl<'a> Draft<'a> {
    pub fn new(source: &str, options: &'a Options, gpu: &'a Gpu) -> Self {
        let mut sources = Sources::new(options.file_name.as_deref().unwrap_or("main.cu"), source);
        for (name, text) in &options.headers {
            sources.add_header(name, text);
        }
        Self {
            options,
            gpu,
            sources,
            guesses: Guesses::new(&options.set),
            has_fragment: false,
            notes: Vec::new(),
        }
    }

    pub fn text(&self) -> &str {
        self.sources.text(FileId::MAIN)
    }

    /// Returns whether there was anything to do.
    pub fn rewrite(&mut self, edits: Vec<Edit>) -> bool {
        let changes = !edits.is_empty();
        if changes {
            self.sources.rewrite(edits);
        }
        changes
    }

    pub fn compile(&self) -> Compiled {
        let config = front::Config { defines: self.options.defines.clone(), cc: self.gpu.cc, entry: "main" };
        front::compile(&self.sources, &config)
    }

    /// Keeps a diagnostic about the text as it stands now.
    pub fn note(&mut self, diagnostic: Diagnostic) {
        let in_original = |span| match self.sources.original_range(span) {
            Some(range) => Span::new(FileId::MAIN, range.start, range.end),
            None => Span::NONE,
        };
        let note = moved(diagnostic, &in_original);
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub fn finish(self, mut compiled: Compiled, inferred: bool) -> Prepared {
        let Self { sources, guesses, has_fragment, notes, .. } = self;
        let in_final = |span: Span| sources.span_of(span.range());
        let mut diagnostics: Vec<_> = notes.into_iter().map(|note| moved(note, &in_final)).collect();
        let is_restated = |own: &Diagnostic| {
            diagnostics.iter().any(|note| note.span == own.span && note.message.ends_with(&own.message))
        };
        compiled.diagnostics.retain(|own| own.is_error() || !is_restated(own));
        if compiled.module.is_some() {
            diagnostics.extend(guesses.unused());
        }
        if !guesses.refusals.is_empty() {
            compiled.module = None;
        }
        diagnostics.extend(guesses.refusals);
        Prepared { sources, compiled, guesses: guesses.list, diagnostics, as_written: has_fragment, inferred }
    }
}

fn moved(mut diagnostic: Diagnostic, map: &dyn Fn(Span) -> Span) -> Diagnostic {
    let hints = diagnostic.hints.iter_mut().map(|hint| &mut hint.span);
    for span in hints.chain([&mut diagnostic.span]).filter(|span| span.file == FileId::MAIN) {
        *span = map(*span);
    }
    diagnostic
}

pub fn insert(at: usize, text: impl Into<String>) -> Edit {
    Edit { start: at, end: at, text: text.into() }
}

pub fn replace(range: std::ops::Range<usize>, text: impl Into<String>) -> Edit {
    Edit { start: range.start, end: range.end, text: text.into() }
}
