//! Lists a run's launches, folding those with equal figures.

use super::Launched;
use crate::eval::{Launch, World};
use crate::measure::Measurement;

/// Past this many rows, a launch joins an earlier row of its kernel.
pub const MAX_ROWS: usize = 256;

/// Where a launch was listed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entry {
    New,
    /// In a row with the same figures.
    Folded(usize),
    /// In a row with other figures, which is now an estimate.
    Blurred(usize),
}

pub fn enter(
    rows: &mut Vec<Launched>,
    launch: Launch,
    measurement: Measurement,
    before: Option<World>,
) -> Entry {
    let full = rows.len() >= MAX_ROWS;
    let first_candidate = if full { 0 } else { rows.len().saturating_sub(1) };
    let equal =
        (first_candidate..rows.len()).rfind(|&row| has_same_figures(&rows[row], &launch, &measurement));
    let similar = || rows.iter().rposition(|row| row.launch.kernel == launch.kernel).filter(|_| full);
    let entry = equal.map(Entry::Folded).or_else(|| similar().map(Entry::Blurred)).unwrap_or(Entry::New);
    match entry {
        Entry::New => rows.push(Launched { launch, measurement, repeats: 1, before }),
        Entry::Folded(row) | Entry::Blurred(row) => {
            rows[row].repeats += 1;
            rows[row].measurement.exact &= entry == Entry::Folded(row);
        }
    }
    entry
}

fn has_same_figures(row: &Launched, launch: &Launch, measurement: &Measurement) -> bool {
    let shape = |launch: &Launch| (launch.kernel, launch.grid, launch.block, launch.dynamic_shared);
    let (old, new) = (&row.measurement.accesses, &measurement.accesses);
    shape(&row.launch) == shape(launch)
        && row.measurement.exact == measurement.exact
        && old.iter().map(|each| (each.site, each.cost)).eq(new.iter().map(|each| (each.site, each.cost)))
}
