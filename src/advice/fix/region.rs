//! Puts staging code and its barriers around statements, where every thread of a block will reach them.

use super::Subject;
use super::editor::{Editor, statements_of};
use super::restate::Guard;
use crate::front::ast::Stmt;
use crate::source::Span;

pub const BARRIER: &str = "__syncthreads();";

/// The code that one shared tile needs.
pub struct Staging {
    pub declaration: String,
    /// Fills it from global memory.
    pub load: Option<String>,
    /// Writes it back.
    pub flush: Option<String>,
}

/// The kernel's body or a loop's, from the first statement that some threads may skip or that uses a tile.
pub struct Region<'a> {
    pub body: &'a Stmt,
    statements: &'a [Stmt],
    is_loop: bool,
}

impl<'a> Region<'a> {
    /// The body of the innermost loop around all of some accesses, or else the kernel's.
    pub fn around(subject: &Subject<'a>, accesses: Span) -> Option<Self> {
        let innermost = subject.code.loops_around(accesses).next().map(|each| &each.body);
        Self::new(innermost.unwrap_or(subject.body), innermost.is_some(), accesses)
    }

    pub fn new(body: &'a Stmt, is_loop: bool, accesses: Span) -> Option<Self> {
        let all = statements_of(body);
        let first = all
            .iter()
            .position(|stmt| stmt.span.end > accesses.start || Guard::after_exit(stmt).is_some())?;
        Some(Self { body, statements: &all[first..], is_loop })
    }

    /// Its first statement. What is declared before that is in scope for all staging code.
    pub fn start(&self) -> Span {
        self.statements[0].span
    }

    /// Call this after editing the accesses themselves.
    pub fn install(&self, subject: &Subject, editor: &mut Editor, tiles: &[Staging]) -> Option<()> {
        let loads: Vec<String> = tiles.iter().filter_map(|tile| tile.load.clone()).collect();
        let flushes: Vec<String> = tiles.iter().filter_map(|tile| tile.flush.clone()).collect();
        let whole = subject.with_comment(self.start().to(self.statements.last()?.span));
        let mut lines: Vec<String> = tiles.iter().map(|tile| tile.declaration.clone()).collect();
        if !loads.is_empty() {
            lines.extend(loads);
            lines.push(BARRIER.into());
        }
        let ends_in_barrier = self.is_loop || !flushes.is_empty();
        lines.push(if ends_in_barrier {
            without_exits(subject, editor, self.statements, whole)?
        } else {
            editor.take(whole)?
        });
        if !flushes.is_empty() {
            lines.push(BARRIER.into());
            lines.extend(flushes);
        }
        lines.extend(self.is_loop.then(|| BARRIER.into()));
        let text = lines.join("\n");
        editor
            .replace(whole, &if whole.start == self.body.span.start { editor.block("", &text) } else { text })
    }
}

/// The text of a span of statements, with `if (i >= n) return; …` turned into `if (i < n) { … }`.
fn without_exits(subject: &Subject, editor: &mut Editor, statements: &[Stmt], span: Span) -> Option<String> {
    let mut exits = statements
        .iter()
        .enumerate()
        .filter_map(|(index, stmt)| Some((index, stmt, Guard::after_exit(stmt)?)));
    let Some((index, exit, guards)) = exits.next() else { return editor.take(span) };
    let before = editor.take(Span { end: exit.span.start, ..span })?;
    let rest =
        without_exits(subject, editor, &statements[index + 1..], Span { start: exit.span.end, ..span })?;
    let tests: Vec<String> = guards.iter().map(|guard| guard.text(subject)).collect();
    Some(format!("{before}\n{}", editor.guarded(&tests, &rest)).trim_start().to_owned())
}
