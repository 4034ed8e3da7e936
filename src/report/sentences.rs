//! The two sentences under a picture: its pattern, and its arithmetic.

use crate::access::{AccessOp, Request, Space};
use crate::coalescer::{Cost, SECTOR_BYTES, Transaction};
use crate::sort;
use crate::words::{counted, grouped, percent};

pub fn pattern(request: &Request, cost: &Cost) -> String {
    let lanes: Vec<_> = request.lanes().collect();
    let width = i64::from(request.width);
    let shape = match (lanes.len(), step(&lanes)) {
        (0, _) => return "No lane is active.".into(),
        (1, _) => return "One lane is active.".into(),
        (_, Some(0)) if request.space == Space::Local => {
            "Each lane uses the same index of its own array".into()
        }
        _ if request.space == Space::Local => "Lanes use different indices of their own arrays".into(),
        (_, Some(0)) if request.op == AccessOp::Load => "All lanes read one address".into(),
        (_, Some(0)) => "All lanes write one address".into(),
        (_, Some(step)) if step == width => {
            format!("Lanes are neighbours, in order{}", misalignment(request, cost))
        }
        (_, Some(step)) if step == -width => "Lanes run backwards".into(),
        (_, Some(step)) => {
            format!("Lanes are {} B apart{}", bytes(step), if step < 0 { ", backwards" } else { "" })
        }
        _ => runs(&lanes, width).unwrap_or_else(|| irregular(&lanes, request.width, cost)),
    };
    match 32 - lanes.len() {
        0 => format!("{shape}."),
        1 => format!("{shape}; one is idle."),
        idle => format!("{shape}; {idle} are idle."),
    }
}

fn bytes(distance: i64) -> String {
    grouped(distance.unsigned_abs())
}

/// The distance from each lane to the next, where it is the same throughout.
fn step(lanes: &[(usize, u64)]) -> Option<i64> {
    let ([(first, start), (second, next), ..], distance) = (lanes, |a: u64, b: u64| b.wrapping_sub(a) as i64)
    else {
        return None;
    };
    let step = distance(*start, *next) / (second - first) as i64;
    lanes
        .iter()
        .all(|&(lane, address)| distance(*start, address) == step.wrapping_mul((lane - first) as i64))
        .then_some(step)
}

fn misalignment(request: &Request, cost: &Cost) -> String {
    let Some((lane, address)) = request.lanes().next() else { return String::new() };
    let start = address.wrapping_sub(lane as u64 * u64::from(request.width));
    let past = [SECTOR_BYTES, 64, 128]
        .into_iter()
        .map(|unit| (start % u64::from(unit), unit))
        .find(|past| past.0 > 0);
    match past {
        Some((past, unit))
            if cost.transactions > cost.ideal_transactions && request.space != Space::Shared =>
        {
            format!(", but start {past} B past a {unit} B boundary")
        }
        _ => String::new(),
    }
}

/// Describes lanes that fall into equal, evenly spaced runs, as the rows of a 2D block do.
fn runs(lanes: &[(usize, u64)], width: i64) -> Option<String> {
    let length = (2..lanes.len()).take_while(|&length| step(&lanes[..length]).is_some()).last()?;
    let inner = step(&lanes[..length])?;
    let starts: Vec<_> = lanes.iter().step_by(length).enumerate().map(|(run, lane)| (run, lane.1)).collect();
    let outer = step(&starts)?;
    let regular = lanes.chunks(length).all(|run| step(run) == Some(inner) || run.len() == 1);
    if !regular || (length == 2 && inner.abs() > width) {
        return None;
    }
    let runs = format!("{} runs of {length}", starts.len());
    let between = if outer == 0 {
        "on the same bytes".to_owned()
    } else {
        format!("that start {} B apart", bytes(outer))
    };
    Some(match inner {
        0 => format!("Lanes share addresses, in {runs} {between}"),
        _ if inner == width => format!("Lanes are neighbours, in {runs} {between}"),
        _ => format!("Lanes are {} B apart, in {runs} {between}", bytes(inner)),
    })
}

fn irregular(lanes: &[(usize, u64)], width: u32, cost: &Cost) -> String {
    let addresses = lanes.iter().map(|lane| lane.1);
    let spread = addresses.clone().max().unwrap_or(0) - addresses.min().unwrap_or(0) + u64::from(width);
    match spread {
        _ if spread == cost.bytes_used && spread == lanes.len() as u64 * u64::from(width) => {
            "Lanes cover one stretch, out of order".into()
        }
        _ if spread == cost.bytes_used => format!("Lanes share one stretch of {} B", grouped(spread)),
        _ if spread >= 1 << 39 => "Lanes reach into several arrays".into(),
        _ => format!("Lanes are scattered over {} B", grouped(spread)),
    }
}

pub fn arithmetic(request: &Request, cost: &Cost, transactions: &[Transaction], unit: &str) -> String {
    let (lanes, width) = (counted(cost.lanes, "lane"), request.width);
    let wanted = match cost.bytes_used == cost.lanes * u64::from(width) {
        true => format!("{lanes} × {width} B = {} B wanted", grouped(cost.bytes_used)),
        false => format!("{lanes} share {} B", grouped(cost.bytes_used)),
    };
    if matches!(request.space, Space::Shared | Space::Constant) {
        let (taken, ideal) = (counted(cost.transactions, unit), cost.ideal_transactions);
        return match cost.transactions > ideal {
            true => format!("{wanted}; {taken}, where {ideal} would do."),
            false => format!("{wanted}; {taken}, with no conflict."),
        };
    }
    let mut sizes: Vec<u32> = transactions.iter().map(|each| each.bytes).collect();
    sort::by(&mut sizes, |a, b| b.cmp(a));
    let term = |same: &[u32]| format!("{} × {} B", counted(same.len() as u64, unit), same[0]);
    let terms: Vec<_> = sizes.chunk_by(|a, b| a == b).map(term).collect();
    let (moved, share) = (grouped(cost.bytes_moved), percent(cost.bytes_used, cost.bytes_moved));
    if terms.is_empty() {
        "Nothing is moved.".into()
    } else {
        format!("{wanted}; {} = {moved} B moved; {share} used.", terms.join(" + "))
    }
}
