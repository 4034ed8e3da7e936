//! Searches for an edit that mends a finding. Each kind of edit has a file, which only proposes: a proposal
//! may be wrong, because none is offered before it has been run and [checked](check).

mod align;
mod check;
mod data;
mod editor;
mod handover;
mod interleave;
mod launch;
mod pad;
mod pitch;
mod prepare;
mod records;
mod region;
mod renumber;
mod restate;
mod restrict;
mod rows;
mod split;
mod swap;
mod swizzle;
mod tile;
mod trial;
mod vector;

use data::Relayout;
use editor::Editor;
use trial::Trial;

use super::cause::{Access, Case, Cause};
use super::code::{Code, parts_of};
use crate::front::ast::{Expr, Function, Node, Stmt};
use crate::measure::DEFAULT_BUDGET;
use crate::report::{Finding, Fix};
use crate::run::Run;
use crate::source::Span;

/// One search runs the program at most this often, and tries nothing new once it has done this much work.
const MAX_TRIALS: usize = 48;
const MAX_WORK: u64 = 6 * DEFAULT_BUDGET;
/// An edit that removes this share of a finding's waste, and is no slower, ends the search for it.
const GOOD_ENOUGH: f64 = 0.8;
/// One that removes less than this is not worth offering.
const TOO_LITTLE: f64 = 0.25;

/// A checked edit for one finding.
pub fn fix(run: &Run, finding: &Finding) -> Option<Fix> {
    Search::new(run).fix(finding)
}

/// Finds fixes for the findings of one run. Findings often share an edit, which it then tries only once.
pub struct Search<'a> {
    code: Code<'a>,
    trials: Vec<Trial>,
}

impl<'a> Search<'a> {
    pub fn new(run: &'a Run) -> Self {
        Self { code: Code::new(run), trials: Vec::new() }
    }

    pub fn fix(&mut self, finding: &Finding) -> Option<Fix> {
        let case = Case::new(&self.code, finding.launch);
        let target = case.accesses.get(finding.access?)?;
        let subject = Subject::new(&case, target)?;
        let cause = target.cause().filter(|&cause| finding.cause == <&str>::from(cause));
        let wasted: f64 = subject.kin().filter_map(|access| Some(access.fault?.1.avoidable)).sum();

        let mut best: Option<(f64, Fix)> = None;
        for candidate in
            remedies(cause).iter().chain(&[prepare::repaired as Remedy]).flat_map(|propose| propose(&subject))
        {
            let trial = match self.trials.iter().position(|trial| trial.is_of(&candidate, case.index)) {
                Some(known) => &mut self.trials[known],
                None if self.trials.len() == MAX_TRIALS
                    || self.trials.iter().map(Trial::work).sum::<u64>() > MAX_WORK =>
                {
                    break;
                }
                None => self.trials.push_mut(Trial::run(self.code.run, case.index, candidate)),
            };
            let Some(saved) = trial.saving(target.site.space) else { continue };
            let share = if cause.is_some() { saved / wasted } else { 1.0 };
            let merit = share.min(1.0) * trial.speedup_at_scale().min(1.0);
            if share >= TOO_LITTLE
                && best.as_ref().is_none_or(|best| merit > best.0)
                && let Some(fix) = trial.checked(self.code.run)
            {
                best = Some((merit, fix));
                if merit >= GOOD_ENOUGH {
                    break;
                }
            }
        }
        best.map(|best| best.1)
    }
}

type Remedy = for<'a> fn(&'a Subject<'a>) -> Vec<Candidate>;

/// What to try, smallest edit first. A finding with no cause of waste is one about aliasing.
fn remedies(cause: Option<Cause>) -> &'static [Remedy] {
    use prepare::{in_lockstep, in_squares, inlined};
    match cause {
        Some(Cause::BankConflict) => {
            &[pad::propose, swizzle::propose, pad::record, swap::propose, interleave::propose]
        }
        Some(Cause::LaneOrder) => &[handover::reverse, in_lockstep, inlined],
        Some(Cause::SwappedDimensions) => &[swap::propose, handover::transpose],
        Some(Cause::ArrayOfStructs) => {
            &[align::propose, vector::propose, split::propose, records::propose, in_lockstep, align::widen]
        }
        Some(Cause::ChunkPerThread) => &[interleave::propose, rows::propose, inlined],
        Some(Cause::Strided) => &[
            renumber::propose,
            handover::transpose,
            interleave::propose,
            rows::propose,
            in_lockstep,
            inlined,
            in_squares,
            swap::with_blocks,
        ],
        Some(Cause::Misaligned) => &[pitch::propose],
        None => &[restrict::propose],
        _ => &[],
    }
}

/// What an edit is to mend.
struct Subject<'a> {
    case: &'a Case<'a>,
    code: &'a Code<'a>,
    kernel: &'a Function,
    body: &'a Stmt,
    target: &'a Access<'a>,
}

impl<'a> Subject<'a> {
    fn new(case: &'a Case<'a>, target: &'a Access<'a>) -> Option<Self> {
        let kernel = case.code.kernel(case.index)?;
        Some(Self { case, code: case.code, kernel, body: kernel.block()?, target })
    }

    /// The launch's accesses that have the target's cause, itself included.
    fn kin(&self) -> impl Iterator<Item = &'a Access<'a>> + Clone + use<'a> {
        let target = self.target;
        self.case
            .accesses
            .iter()
            .filter(move |each| each.cause() == target.cause() && each.site.space == target.site.space)
    }

    /// The expression of an access that is written in the kernel itself.
    fn written(&self, access: &Access<'a>) -> Option<&'a Expr> {
        access.expr.filter(|expr| self.body.span.contains(expr.span))
    }

    fn text(&self, span: Span) -> &'a str {
        self.code.text(span)
    }

    /// Statements, with the comment that ends their last line.
    fn with_comment(&self, span: Span) -> Span {
        let rest = self
            .code
            .run
            .sources
            .text(span.file)
            .get(span.end as usize..)
            .and_then(|rest| rest.lines().next());
        let comment = rest.filter(|rest| rest.trim_start().starts_with("//"));
        Span { end: span.end + comment.map_or(0, str::len) as u32, ..span }
    }

    /// Whether two pieces of code are the same but for spaces.
    fn is_same(&self, a: &Expr, b: &Expr) -> bool {
        let letters =
            |expr: &Expr| self.text(expr.without_parens().span).chars().filter(|c| !c.is_whitespace());
        letters(a).eq(letters(b))
    }

    /// Every expression in the kernel.
    fn exprs(&self) -> Vec<&'a Expr> {
        parts_of(Node::Stmt(self.body))
    }

    /// Whether the kernel's statements had to be repaired before they would compile.
    fn is_damaged(&self) -> bool {
        let (sources, statements) = (&self.code.run.sources, editor::statements_of(self.body));
        let span = statements.first().zip(statements.last()).map(|(first, last)| first.span.to(last.span));
        let own = span.and_then(|span| sources.original().get(sources.original_range(span)?));
        self.code.run.guesses.iter().any(|guess| guess.key == "repair")
            && own != span.map(|span| self.text(span))
    }

    /// Makes a candidate of some edits. There is none where they give up, or touch code that is not the user's.
    fn candidate(&self, title: &str, edit: &mut dyn FnMut(&mut Editor) -> Option<()>) -> Option<Candidate> {
        let mut editor = Editor::new(&self.code.run.sources, self.body);
        edit(&mut editor)?;
        let (original, source) = (self.code.run.sources.original(), editor.finish()?);
        let fits = !self.is_damaged() || source.lines().count() == original.lines().count();
        fits.then(|| Candidate { title: title.into(), source, ..Candidate::default() })
    }
}

/// An edit that has yet to be tried.
#[derive(Default)]
struct Candidate {
    title: String,
    /// The whole rewritten file.
    source: String,
    /// Guesses that change with it.
    set: Vec<(String, String)>,
    /// How it moves the data within buffers.
    relayout: Option<Relayout>,
}
