//! Checks that an edited program computes what the original does.
//!
//! The two must print the same and have the same faults. Then each launch that the edit may affect is run in
//! both, from the same memory, first as the program left it and then filled with varied data.

use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

use super::data::{self, Filling, Relayout};
use crate::access::{AccessOp, Space};
use crate::diagnostic::{Diagnostic, Severity};
use crate::eval::memory::Window;
use crate::eval::{Launch, World};
use crate::measure::{DEFAULT_BUDGET, Measured, Meter};
use crate::run::{Launched, Run};

/// Launches beyond this many are compared only through what the program prints.
const MAX_LAUNCHES: usize = 6;

/// What was compared in the finding's own launch.
#[derive(Clone, Copy)]
pub enum Coverage {
    /// With how many blocks, where it was not all of them.
    Buffers { blocks: Option<usize>, is_varied: bool },
    /// A fragment may write no buffer at all. What it leaves in shared memory is then its output.
    SharedMemory,
}

/// `None` where the two differ, or could not be compared.
pub fn check(old: &Run, new: &Run, launch: usize, relayout: Option<&Relayout>) -> Option<Coverage> {
    if !prints_the_same(old, new) || has_new_fault(old, new) {
        return None;
    }
    let coverage = Pair::new(old, new, launch, relayout)?.compare().ok()??;
    let kind = |launch: &Launch| (launch.kernel, launch.grid, launch.block);
    let mut seen = vec![kind(&old.launches[launch].launch)];
    for (other, launched) in old.launches.iter().enumerate() {
        if seen.len() < MAX_LAUNCHES && !seen.contains(&kind(&launched.launch)) {
            let pair = Pair::new(old, new, other, relayout)?;
            if launched.launch.kernel == seen[0].0 || pair.may_differ() {
                seen.push(kind(&launched.launch));
                pair.compare().ok()?;
            }
        }
    }
    Some(coverage)
}

/// The row of the new run that holds the first launch of a row of the old. Launches may fold differently.
pub fn counterpart(old: &Run, new: &Run, launch: usize) -> Option<usize> {
    let kernel = &old.module.functions[old.launches[launch].launch.kernel].name;
    let launches = |run: &Run, row: &Launched| {
        if run.module.functions[row.launch.kernel].name == *kernel { row.repeats } else { 0 }
    };
    let mut earlier: u64 = old.launches[..launch].iter().map(|row| launches(old, row)).sum();
    new.launches
        .iter()
        .position(|row| earlier.checked_sub(launches(new, row)).map(|left| earlier = left).is_none())
}

fn prints_the_same(old: &Run, new: &Run) -> bool {
    let launches = |run: &Run| run.launches.iter().map(|row| row.repeats).sum::<u64>();
    let reads_clock = old.diagnostics.iter().any(|each| each.code == "simulated");
    let [before, after] = [old, new].map(|run| {
        let printed = String::from_utf8_lossy(&run.world.stdout);
        let printed = if reads_clock { without_times(&printed) } else { printed.into_owned() };
        run.world.output_complete.then_some((printed, run.exit_status))
    });
    (old.inferred, old.complete, launches(old)) == (new.inferred, new.complete, launches(new))
        && before.zip(after).is_none_or(|(before, after)| before == after)
}

/// Times are simulated, and a fix changes them, so the lines that speak of time lose their numbers.
fn without_times(printed: &str) -> String {
    const WORDS: [&str; 10] =
        ["ms", "us", "sec", "time", "elapsed", "/s", "flop", "bandwidth", "speed", "cycle"];
    let mut kept = String::new();
    for line in printed.split_inclusive('\n') {
        let is_timing = WORDS.iter().any(|word| line.to_ascii_lowercase().contains(word));
        kept.extend(line.chars().filter(|c| !is_timing || !matches!(c, '0'..='9' | '.' | ' ')));
    }
    kept
}

fn has_new_fault(old: &Run, new: &Run) -> bool {
    let count = |run: &Run, code| run.diagnostics.iter().filter(|each| each.code == code).count();
    let mut faults =
        new.diagnostics.iter().filter(|each| each.severity != Severity::Note && each.code != "skipped");
    faults.any(|each| count(new, each.code) > count(old, each.code))
}

/// The results differ.
struct Mismatch;

/// One launch, in the original and in the edited program.
struct Pair<'a> {
    sides: [Side<'a>; 2],
    relayout: Option<&'a Relayout>,
    /// Whether every block is run.
    is_whole: bool,
}

struct Side<'a> {
    run: &'a Run,
    row: usize,
    launched: &'a Launched,
}

impl<'a> Pair<'a> {
    fn new(old: &'a Run, new: &'a Run, launch: usize, relayout: Option<&'a Relayout>) -> Option<Self> {
        let rows = [(old, launch), (new, counterpart(old, new, launch)?)];
        let sides = rows.map(|(run, row)| Side { run, row, launched: &run.launches[row] });
        let is_whole =
            sides.iter().all(|side| side.launched.measurement.warp_instructions <= DEFAULT_BUDGET / 8);
        Some(Self { sides, relayout, is_whole })
    }

    /// Whether the edit has reached this launch at all.
    fn may_differ(&self) -> bool {
        let [old, new] = self.sides.each_ref().map(|side| side.launched);
        let per_request = |access: &Measured| access.cost.transactions as f64 / access.cost.requests as f64;
        // Sampled figures vary a little from run to run.
        let is_alike = |(a, b): (&Measured, &Measured)| (per_request(a) / per_request(b) - 1.0).abs() < 0.02;
        let [before, after] = [old, new].map(|row| &row.measurement.accesses);
        let is_moved = |relayout: &Relayout| {
            old.launch.args.iter().any(|&arg| relayout.arrays.contains(&Window::of(arg)))
        };
        (old.launch.grid, old.launch.block, before.len()) != (new.launch.grid, new.launch.block, after.len())
            || !before.iter().zip(after).all(is_alike)
            || self.relayout.is_some_and(is_moved)
    }

    /// Gives `None` where there was no data on which both could be run.
    fn compare(&self) -> Result<Option<Coverage>, Mismatch> {
        if self.sides.iter().all(|side| side.bytes_stored() == 0.0) {
            let [old, new] = self.sides.each_ref().map(Side::shared_digest);
            return if old == new { Ok(old.map(|_| Coverage::SharedMemory)) } else { Err(Mismatch) };
        }
        if !self.is_whole && !self.store_as_much() {
            return Err(Mismatch);
        }
        let mut worlds = self.sides.each_ref().map(|side| side.run.world_before(side.row));
        if self.sides[0].run.inferred {
            // Made-up data follows a kernel's accesses, which the edit has changed.
            data::copy_buffers(&mut worlds, self.relayout);
        }
        let measurement = &self.sides[0].launched.measurement;
        let on_own_data = self.compare_from(worlds.clone(), true)?;
        let blocks = (!self.is_whole).then(|| self.blocks(0).len());
        for filling in [Filling::All, Filling::Floats] {
            let mut worlds = worlds.clone();
            if data::vary(&mut worlds, measurement, filling, self.relayout).is_some()
                && self.compare_from(worlds, false)?
            {
                return Ok(Some(Coverage::Buffers { blocks, is_varied: true }));
            }
        }
        Ok((on_own_data && data::is_varied(&worlds[0].memory, measurement))
            .then_some(Coverage::Buffers { blocks, is_varied: false }))
    }

    /// Runs both. Gives false where the original cannot run on this data.
    fn compare_from(&self, mut worlds: [World; 2], is_own_data: bool) -> Result<bool, Mismatch> {
        let start = worlds[1].memory.clone();
        let is_new_fault = |each: &Diagnostic| {
            let is_known = self.sides[0].run.diagnostics.iter().any(|old| old.code == each.code);
            each.is_error() || each.severity == Severity::Warning && !is_known
        };
        for (index, (side, world)) in self.sides.iter().zip(&mut worlds).enumerate() {
            world.diagnostics.clear();
            let mut meter = Meter::new(Rc::clone(&side.run.module));
            let finished =
                meter.run_blocks(world, &side.launched.launch, &self.blocks(index), 2 * DEFAULT_BUDGET);
            let faulted = world.diagnostics.iter().any(is_new_fault);
            if !finished || faulted {
                // Data that the original skipped is unknown, and the edited program may skip other data.
                return if index == 0 || is_own_data && !faulted { Ok(false) } else { Err(Mismatch) };
            }
        }
        let [old, new] = worlds.map(|world| world.memory);
        let compare = |start| data::differences(&old, &new, start, self.relayout).ok_or(Mismatch);
        if compare(None)?.conflicting == 0 {
            return Ok(true);
        }
        // Where the edit deals the work out anew, a few blocks of each cover different parts of the output.
        let overlap = compare(Some(&start))?;
        if self.is_whole || overlap.conflicting > 0 { Err(Mismatch) } else { Ok(overlap.agreeing > 0) }
    }

    /// All of them; or the first two, the middle and the last, as far as the budget goes.
    fn blocks(&self, side: usize) -> Vec<u64> {
        let Launched { launch, measurement, .. } = self.sides[side].launched;
        let count: u64 = launch.grid.iter().map(|&extent| u64::from(extent)).product();
        if self.is_whole {
            return (0..count).collect();
        }
        let is_long = measurement.warp_instructions / count > DEFAULT_BUDGET / 8;
        let mut blocks =
            if is_long { vec![0, count - 1] } else { vec![0, 1.min(count - 1), count / 2, count - 1] };
        blocks.dedup();
        blocks
    }

    /// A few blocks cannot show that all the output is still written, but the counters can.
    fn store_as_much(&self) -> bool {
        let [old, new] = &self.sides;
        new.bytes_stored() >= 0.97 * old.bytes_stored().min(old.launched.measurement.distinct_bytes[1] as f64)
    }
}

impl Side<'_> {
    fn bytes_stored(&self) -> f64 {
        let accesses = self.launched.measurement.accesses.iter();
        let stores =
            accesses.filter(|each| each.site.space == Space::Global && each.site.op != AccessOp::Load);
        stores.map(|each| each.cost.bytes_used as f64).sum()
    }

    /// A hash of what the first block stores in shared memory, and where, in any order.
    fn shared_digest(&self) -> Option<u64> {
        let mut digest = None;
        for recorded in self.run.replay(self.row, 0, 0..u32::MAX).requests {
            if (recorded.site.space, recorded.site.op) == (Space::Shared, AccessOp::Store) {
                let values = recorded.values?;
                let stores =
                    recorded.request.lanes().map(|(lane, at)| FxBuildHasher.hash_one((at, values[lane])));
                digest =
                    Some(stores.fold(digest.unwrap_or(0), |sum: u64, hash| {
                        sum.wrapping_add(hash.wrapping_mul(hash))
                    }));
            }
        }
        digest
    }
}
