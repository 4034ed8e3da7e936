//! Turns whatever was pasted into an ordinary, complete program.

mod addresses;
mod arithmetic;
mod draft;
mod guess;
mod host;
mod kernel;
mod launch;
mod names;
mod pattern;
mod text;

pub use addresses::{AddressList, Reading, read_addresses};
pub use guess::Guess;
pub use pattern::{Pattern, PatternProgram, pattern_program};
pub use text::repair::repaired;

use self::draft::Draft;
use self::text::declare::{self, Whole};
use self::text::{fragments, repair};
use crate::diagnostic::{Diagnostic, Severity};
use crate::front::Compiled;
use crate::gpu::Gpu;
use crate::options::Options;
use crate::source::{Sources, Span};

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
    let has_code = compiled.entry.is_some() || !compiled.kernels.is_empty();
    let is_sound = has_code
        && compiled.module.is_some()
        && compiled.diagnostics.iter().all(|each| each.code != "syntax");
    if !is_sound && repair::repair(&mut draft) | fragments::wrap(&mut draft) {
        compiled = draft.compile();
    }
    if compiled.entry.is_some() {
        compiled = declare_missing(&mut draft, compiled, Whole::Program);
        let keeps_main =
            trusts_main && (compiled.module.is_some() || !host::can_do_without_main(&mut draft, &compiled));
        if keeps_main || !host::rename_main(&mut draft, &compiled) {
            return draft.finish(compiled, false);
        }
        compiled = draft.compile();
    } else if fragments::rename_twins(&mut draft, &compiled.ast) || fragments::promote(&mut draft, &compiled)
    {
        compiled = draft.compile();
    }
    if compiled.kernels.is_empty() {
        explain_lack_of_kernels(&mut draft, &mut compiled);
        return draft.finish(compiled, false);
    }
    let compiled = launch_kernels(&mut draft, compiled);
    draft.finish(compiled, true)
}

fn declare_missing(draft: &mut Draft, mut compiled: Compiled, whole: Whole) -> Compiled {
    for _ in 0..DECLARING_ROUNDS {
        if compiled.undeclared.is_empty() || !declare::declare(draft, &compiled, whole) {
            break;
        }
        compiled = draft.compile();
    }
    compiled
}

/// Declares what the kernels lack, and infers their launches.
fn launch_kernels(draft: &mut Draft, compiled: Compiled) -> Compiled {
    let undeclared = draft.sources.clone();
    let mut whole = Whole::OpenKernels;
    let mut compiled = declare_missing(draft, compiled, whole);
    let mut checked = launch::check(draft, &compiled);
    // Only an instance shows what a template lacks, or that it needs some constant at compile time.
    for _ in 0..2 * DECLARING_ROUNDS {
        let faulty = checked.as_ref().unwrap_or(&compiled);
        if faulty.module.is_some() {
            break;
        }
        if !declare::declare(draft, faulty, whole) {
            if !draft.text().contains(declare::OPEN_CONSTANT) {
                break;
            }
            (draft.sources, whole) = (undeclared.clone(), Whole::Kernels);
        }
        compiled = declare_missing(draft, draft.compile(), whole);
        checked = launch::check(draft, &compiled);
    }
    launch::infer(draft, compiled, checked)
}

fn lacks_header(compiled: &Compiled) -> bool {
    compiled.diagnostics.iter().any(|each| each.code == "missing-header")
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
