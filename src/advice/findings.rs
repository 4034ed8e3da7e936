//! Gathers what is worth acting on from all launches, one finding for each line and cause, worst first.

use super::cause::{Access, Case, Cause};
use super::code::Code;
use super::explain::explain;
use super::shape::Waste;
use super::time::{Model, WORTHWHILE};
use crate::access::{AccessOp, Space};
use crate::ir::{Loc, Remark, RemarkKind};
use crate::report::Finding;
use crate::run::Run;
use crate::words::counted;

/// A reload is worth a finding where each warp repeats it this often.
const MANY_RELOADS: u64 = 4;

/// What is worth acting on, without fixes.
pub fn findings(run: &Run) -> Vec<Finding> {
    let suspect = |launch: &usize| {
        let launched = &run.launches[*launch];
        let remarks = &run.module.functions[launched.launch.kernel].remarks;
        launched.measurement.accesses.iter().any(|access| Waste::of(&run.gpu, access).is_some())
            || remarks.iter().any(|remark| matches!(remark.kind, RemarkKind::Dead | RemarkKind::Reloaded))
    };
    let mut suspects = (0..run.launches.len()).filter(suspect).peekable();
    if suspects.peek().is_none() {
        return Vec::new();
    }
    let (code, mut list) = (Code::new(run), Vec::new());
    for launch in suspects {
        let case = Case::new(&code, launch);
        let model = Model::new(run, launch);
        for entry in wasteful(&case, &model).into_iter().chain(remarked(&case, &model)) {
            merge(&mut list, entry);
        }
    }
    list.sort_by(|a: &Entry, b| a.rank.cmp(&b.rank).then(b.weight.total_cmp(&a.weight)));
    list.into_iter().map(|entry| entry.finding).collect()
}

struct Entry {
    finding: Finding,
    rank: Rank,
    /// The avoidable cost, over all launches.
    weight: f64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// A kernel whose loads are all gone measures nothing, so no other finding about it matters.
    Hollow,
    Costly,
    Minor,
    /// It concerns the compiler, and not the pattern of addresses.
    Aside,
}

/// Folds a finding into the one for its line and cause. The heavier of the two does the talking.
fn merge(list: &mut Vec<Entry>, mut entry: Entry) {
    let key = |finding: &Finding| {
        (finding.at.file.clone(), finding.at.line, finding.call.clone(), finding.cause.clone())
    };
    let Some(old) = list.iter_mut().find(|old| key(&old.finding) == key(&entry.finding)) else {
        return list.push(entry);
    };
    if entry.weight > old.weight {
        std::mem::swap(old, &mut entry);
    }
    old.weight += entry.weight;
    old.rank = old.rank.min(entry.rank);
    old.finding.minor &= entry.finding.minor;
    old.finding.excess_transactions = (old.finding.excess_transactions + entry.finding.excess_transactions)
        .min(crate::coalescer::Cost::MAX);
}

fn wasteful(case: &Case, model: &Model) -> Vec<Entry> {
    let repeats = case.code.run.launches[case.index].repeats;
    let faulty: Vec<&Access> = case.accesses.iter().filter(|access| access.fault.is_some()).collect();
    let all: Vec<usize> = faulty.iter().map(|access| access.index).collect();
    let entry = |access: &&Access| {
        let (cause, waste) = access.fault?;
        // One edit mends all that go to one array for one reason.
        let is_kin = |other: &&&Access| other.cause() == Some(cause) && other.site.space == access.site.space;
        let kin: Vec<usize> = faulty.iter().filter(is_kin).map(|other| other.index).collect();
        let minor = model.gain(&kin, &all) < WORTHWHILE;
        let cost = &access.measured.cost;
        let (message, advice) = explain(case, access, cause, &waste);
        let finding = Finding {
            access: Some(access.index),
            excess_transactions: (cost.transactions.saturating_sub(cost.ideal_transactions) as f64
                * repeats as f64)
                .min(crate::coalescer::Cost::MAX as f64) as u64,
            minor,
            ..finding(case, access.site.loc, cause, message, advice)?
        };
        Some(Entry {
            finding,
            rank: if minor { Rank::Minor } else { Rank::Costly },
            weight: waste.avoidable * repeats as f64,
        })
    };
    faulty.iter().filter_map(entry).collect()
}

fn remarked(case: &Case, model: &Model) -> Vec<Entry> {
    let remarks = &case.code.run.module.functions[case.launch.kernel].remarks;
    let entry = |remark: &Remark| {
        let kept = case
            .accesses
            .iter()
            .find(|access| (access.site.loc.span, access.site.op) == (remark.loc.span, remark.op));
        match (remark.kind, kept) {
            (RemarkKind::Dead, None) if remark.space != Space::Local => dead(case, remark),
            (RemarkKind::Reloaded, Some(access)) if access.is_global() => {
                reloaded(case, model, remark, access)
            }
            _ => None,
        }
    };
    remarks.iter().filter_map(entry).collect()
}

fn dead(case: &Case, remark: &Remark) -> Option<Entry> {
    let text = case.code.quoted(remark.loc.span);
    let message = format!("The {} of {text} is {}. Timing it proves nothing.", remark.op, remark.message);
    let advice = match remark.op {
        AccessOp::Load => "Store something that depends on the value, or delete the load.",
        _ => "Store a value that differs and is used afterwards, or delete the store.",
    };
    let is_hollow =
        !case.accesses.iter().any(|access| access.is_global() && access.site.op == AccessOp::Load);
    let finding = finding(case, remark.loc, Cause::DeadAccess, message, advice.into())?;
    Some(Entry { finding, rank: if is_hollow { Rank::Hollow } else { Rank::Aside }, weight: 0.0 })
}

fn reloaded(case: &Case, model: &Model, remark: &Remark, access: &Access) -> Option<Entry> {
    let times = access.measured.cost.requests / model.warps().max(1);
    if times < MANY_RELOADS || access.motion.turn != 0 {
        return None;
    }
    let text = case.code.quoted(remark.loc.span);
    let message = format!("Each warp loads {text} {}: it is {}.", counted(times, "time"), remark.message);
    let advice = "If the buffers never overlap, mark the pointers `__restrict__`. Or keep the value in a local variable.";
    let repeats = case.code.run.launches[case.index].repeats;
    let weight = (access.measured.cost.transactions / times * (times - 1)) as f64 * repeats as f64;
    let finding = finding(case, remark.loc, Cause::PossibleAlias, message, advice.into())?;
    Some(Entry {
        finding: Finding { access: Some(access.index), minor: true, ..finding },
        rank: Rank::Aside,
        weight,
    })
}

/// `None` for code that the user did not write.
fn finding(case: &Case, loc: Loc, cause: Cause, mut message: String, advice: String) -> Option<Finding> {
    let sources = &case.code.run.sources;
    let call = sources.locate(loc.call);
    if let Some(call) = &call {
        message += &format!(" It is reached through {} on line {}.", case.code.quoted(loc.call), call.line);
    }
    Some(Finding {
        at: sources.locate(loc.span)?,
        call,
        launch: case.index,
        access: None,
        cause: <&str>::from(cause).to_owned(),
        message,
        excess_transactions: 0,
        minor: false,
        advice,
        fix: None,
    })
}
