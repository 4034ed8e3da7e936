//! Gathers what is worth acting on from all launches, one finding for each line and cause, worst first.

use super::cause::{Access, Case, Cause};
use super::code::Code;
use super::explain;
use super::shape::Waste;
use super::time::{Model, WORTHWHILE};
use crate::access::{AccessOp, Space};
use crate::coalescer::Cost;
use crate::ir::{Loc, Remark, RemarkKind};
use crate::report::Finding;
use crate::run::{Launched, Run};
use crate::source::{FileId, Span};

/// A reload is worth a finding where each warp repeats it this often.
const MANY_RELOADS: u64 = 4;

/// What is worth acting on, without fixes.
pub fn findings(run: &Run) -> Vec<Finding> {
    let mut suspects =
        (0..run.launches.len()).filter(|&launch| is_suspect(run, &run.launches[launch])).peekable();
    if suspects.peek().is_none() {
        return Vec::new();
    }
    let code = Code::new(run);
    let cases: Vec<Case> = suspects.map(|launch| Case::new(&code, launch)).collect();
    let mut entries = Vec::new();
    for case in &cases {
        let model = Model::new(run, case.index);
        add_wasteful(&mut entries, case, &model);
        for remark in &run.module.functions[case.launch.kernel].remarks {
            add_remarked(&mut entries, case, &model, remark);
        }
    }
    crate::sort::by(&mut entries, |a, b| a.rank.cmp(&b.rank).then(b.weight.total_cmp(&a.weight)));
    entries.iter().filter_map(Entry::finding).collect()
}

fn is_suspect(run: &Run, launched: &Launched) -> bool {
    let remarks = &run.module.functions[launched.launch.kernel].remarks;
    launched
        .measurement
        .accesses
        .iter()
        .any(|access| access.unknown_address || Waste::of(&run.gpu, access).is_some())
        || remarks.iter().any(|remark| matches!(remark.kind, RemarkKind::Dead | RemarkKind::Reloaded))
}

/// A finding that has yet to be put into words.
struct Entry<'a> {
    case: &'a Case<'a>,
    loc: Loc,
    cause: Cause,
    /// Absent where the compiler removed it.
    access: Option<&'a Access<'a>>,
    /// Present where the finding is about what the compiler did.
    remark: Option<&'a Remark>,
    rank: Rank,
    minor: bool,
    /// The avoidable cost, and the transactions above the ideal, over all launches.
    weight: f64,
    excess: f64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// A kernel whose loads are all gone measures nothing, so no other finding about it matters.
    Hollow,
    Wasteful,
    /// Its addresses were not computed, so it may be anything from ideal to the worst.
    Unknown,
    /// It concerns the compiler, and not the pattern of addresses.
    Aside,
}

fn add_wasteful<'a>(entries: &mut Vec<Entry<'a>>, case: &'a Case<'a>, model: &Model) {
    let repeats = case.code.run.launches[case.index].repeats as f64;
    let with = |wanted: &dyn Fn(Cause) -> bool| -> Vec<usize> {
        case.accesses
            .iter()
            .filter(|access| access.cause().is_some_and(wanted))
            .map(|access| access.index)
            .collect()
    };
    let mut gains: Vec<(Cause, f64)> = Vec::new();
    for access in &case.accesses {
        let (loc, remark) = (access.site.loc, None);
        if access.measured.unknown_address {
            let (cause, rank) = (Cause::DataDependent, Rank::Unknown);
            Entry {
                case,
                loc,
                cause,
                access: Some(access),
                remark,
                rank,
                minor: false,
                weight: 0.0,
                excess: 0.0,
            }
            .merge_into(entries);
        }
        let Some((cause, waste)) = access.fault else { continue };
        // One edit mends all the accesses that have one cause, so their gain is reckoned together.
        let gain = match gains.iter().find(|known| known.0 == cause) {
            Some(known) => known.1,
            None => gains.push_mut((cause, model.gain(&with(&|other| other == cause), &with(&|_| true)))).1,
        };
        let cost = &access.measured.cost;
        let entry = Entry {
            case,
            loc,
            cause,
            access: Some(access),
            remark,
            rank: Rank::Wasteful,
            minor: gain < WORTHWHILE,
            weight: waste.avoidable * repeats,
            excess: cost.transactions.saturating_sub(cost.ideal_transactions) as f64 * repeats,
        };
        entry.merge_into(entries);
    }
}

fn add_remarked<'a>(entries: &mut Vec<Entry<'a>>, case: &'a Case<'a>, model: &Model, remark: &'a Remark) {
    let access =
        case.accesses.iter().find(|each| (each.site.loc.span, each.site.op) == (remark.loc.span, remark.op));
    let is_reloaded = |access: &Access| {
        access.is_global()
            && access.motion.turn == 0
            && access.measured.cost.requests / MANY_RELOADS >= model.warps()
    };
    let has_loads = case.accesses.iter().any(|access| access.is_global() && access.site.op == AccessOp::Load);
    let (cause, rank, weight) = match (remark.kind, access) {
        (RemarkKind::Dead, None) if remark.space != Space::Local => {
            (Cause::DeadAccess, if has_loads { Rank::Aside } else { Rank::Hollow }, 0.0)
        }
        (RemarkKind::Reloaded, Some(access)) if is_reloaded(access) => {
            (Cause::PossibleAlias, Rank::Aside, access.measured.cost.transactions as f64)
        }
        _ => return,
    };
    Entry {
        case,
        loc: remark.loc,
        cause,
        access,
        remark: Some(remark),
        rank,
        minor: rank == Rank::Aside,
        weight,
        excess: 0.0,
    }
    .merge_into(entries);
}

impl Entry<'_> {
    /// Folds it into the entry for its line and cause. The heavier of the two does the talking.
    fn merge_into(mut self, entries: &mut Vec<Self>) {
        let key = (self.cause, self.line(self.loc.span), self.line(self.loc.call));
        let is_same = |old: &&mut Self| {
            old.cause == key.0 && key == (old.cause, old.line(old.loc.span), old.line(old.loc.call))
        };
        let Some(old) = entries.iter_mut().find(is_same) else { return entries.push(self) };
        if self.weight > old.weight {
            std::mem::swap(old, &mut self);
        }
        old.weight += self.weight;
        old.excess += self.excess;
        old.rank = old.rank.min(self.rank);
        old.minor &= self.minor;
    }

    /// Where the line of a span starts.
    fn line(&self, span: Span) -> (FileId, Option<usize>) {
        (span.file, self.case.code.text(Span { start: 0, end: span.start, ..span }).rfind('\n'))
    }

    /// `None` for code that the user did not write.
    fn finding(&self) -> Option<Finding> {
        let (case, sources) = (self.case, &self.case.code.run.sources);
        let at = sources.locate(self.loc.span)?;
        let (mut message, advice) = match self.remark {
            Some(remark) => explain::remark(case, remark),
            None => explain::waste(case, self.access?).or_else(|| explain::unknown(case, self.access?))?,
        };
        let call = sources.locate(self.loc.call);
        if let Some(call) = &call {
            message +=
                &format!(" It is reached through {} on line {}.", case.code.quoted(self.loc.call), call.line);
        }
        Some(Finding {
            at,
            call,
            launch: case.index,
            access: self.access.map(|access| access.index),
            cause: <&str>::from(self.cause).to_owned(),
            message,
            excess_transactions: (self.excess as u64).min(Cost::MAX),
            minor: self.minor,
            advice,
            fix: None,
        })
    }
}
