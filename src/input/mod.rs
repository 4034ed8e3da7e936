//! Turns whatever was pasted into an ordinary, complete program.

mod addresses;
mod arithmetic;
mod draft;
mod guess;
mod kernel;
mod launch;
mod names;
mod pattern;
mod text;

pub use addresses::{AddressList, Reading, read_addresses};
pub use guess::Guess;
pub use pattern::{Pattern, PatternProgram, pattern_program};

use self::draft::Draft;
use self::text::{declare, fragments, repair};
use crate::diagnostic::{Diagnostic, Severity};
use crate::front::Compiled;
use crate::gpu::Gpu;
use crate::options::Options;
use crate::source::{FileId, Sources, Span};

/// A program that is ready to run, or the reasons why it is not.
pub struct Prepared {
    pub sources: Sources,
    pub compiled: Compiled,
    pub guesses: Vec<Guess>,
    /// What was repaired or assumed. The compiler's own diagnostics are in `compiled`.
    pub diagnostics: Vec<Diagnostic>,
    /// Whether the input is a fragment, whose accesses are counted as written.
    pub as_written: bool,
    /// Whether the launches are inferred, rather than made by the user's `main`.
    pub inferred: bool,
}

/// Declaring a type may uncover names that were hidden behind it.
const DECLARING_ROUNDS: usize = 3;

/// Repairs and completes the input as far as it needs, and compiles it.
pub fn prepare(source: &str, options: &Options, gpu: &Gpu) -> Prepared {
    complete(Draft::new(source, options, gpu), true)
}

/// As [`prepare`], with inferred launches in place of a `main` that cannot run.
pub fn prepare_without_main(source: &str, options: &Options, gpu: &Gpu) -> Prepared {
    complete(Draft::new(source, options, gpu), false)
}

fn complete(mut draft: Draft, trusts_main: bool) -> Prepared {
    let mut compiled = draft.compile();
    if compiled.entry.is_none() || compiled.diagnostics.iter().any(|each| each.severity <= Severity::Warning)
    {
        compiled = mend(&mut draft, compiled);
    }
    if compiled.entry.is_some() {
        let keeps_main =
            trusts_main && (compiled.module.is_some() || !can_do_without_main(&mut draft, &compiled));
        if keeps_main || !set_main_aside(&mut draft, &compiled) {
            return draft.finish(compiled, false);
        }
        compiled = draft.compile();
    }
    if !compiled.kernels.is_empty() {
        let compiled = launch::infer(&mut draft, compiled);
        return draft.finish(compiled, true);
    }
    explain_lack_of_kernels(&mut draft, &mut compiled);
    draft.finish(compiled, false)
}

/// Makes the text compile, as far as guessing can.
fn mend(draft: &mut Draft, mut compiled: Compiled) -> Compiled {
    if repair::repair(draft) | fragments::wrap(draft) {
        compiled = draft.compile();
    }
    if compiled.entry.is_none() && fragments::rename_twins(draft, &compiled.ast) {
        compiled = draft.compile();
    }
    let undeclared = draft.sources.clone();
    let mut leave_open = compiled.entry.is_none();
    for _ in 0..DECLARING_ROUNDS {
        if declare::declare(draft, &compiled, leave_open) {
            compiled = draft.compile();
        } else if compiled.module.is_none() && leave_open && draft.text().contains(declare::OPEN_CONSTANT) {
            // Some constant is needed at compile time after all.
            (draft.sources, leave_open) = (undeclared.clone(), false);
            compiled = draft.compile();
        } else {
            break;
        }
    }
    compiled
}

/// Whether a program's errors are all in its host code, and not slips of syntax. If so, notes the first.
fn can_do_without_main(draft: &mut Draft, compiled: &Compiled) -> bool {
    let mut errors = compiled.diagnostics.iter().filter(|each| each.is_error());
    let has_sound_kernel = compiled.kernels.iter().any(|kernel| kernel.faults.errors.is_empty());
    let has_gap = lacks_header(compiled);
    let in_main =
        |error: &Diagnostic| compiled.kernels.iter().all(|kernel| !kernel.faults.errors.contains(error));
    let Some(first) = errors.clone().next() else { return false };
    if !has_sound_kernel || !has_gap && !errors.all(|error| in_main(error) && error.code != "syntax") {
        return false;
    }
    // What a missing header would have declared is no mistake of the user's.
    let severity = if has_gap { Severity::Warning } else { Severity::Error };
    let message = format!("`main` was set aside and launches were inferred: {}", first.message);
    draft.note(Diagnostic { severity, code: "main-left-out", message, ..first.clone() });
    true
}

fn lacks_header(compiled: &Compiled) -> bool {
    compiled.diagnostics.iter().any(|each| each.code == "missing-header")
}

/// Renames `main`, and returns whether it could.
fn set_main_aside(draft: &mut Draft, compiled: &Compiled) -> bool {
    let names = compiled.ast.definitions().into_iter().map(|function| function.path.span);
    let mains = names.filter(|&span| span.file == FileId::MAIN && draft.sources.snippet(span) == "main");
    draft.rewrite(mains.map(|span| draft::replace(span.range(), "own_main")).collect())
}

/// Where there is nothing to run, what stopped the text from being understood is an error.
fn explain_lack_of_kernels(draft: &mut Draft, compiled: &mut Compiled) {
    compiled.module = None;
    for diagnostic in compiled.diagnostics.iter_mut().filter(|each| each.code == "syntax") {
        diagnostic.severity = Severity::Error;
    }
    if !compiled.diagnostics.iter().any(Diagnostic::is_error) {
        let error = Diagnostic::error("no-kernel", Span::NONE, "there is nothing to run");
        draft
            .note(error.hint("paste a program, a `__global__` function, or statements that use `threadIdx`"));
    }
}
