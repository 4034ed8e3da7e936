//! Chooses the blocks of a launch to run.
//!
//! Blocks run in order for as long as all of them look set to fit the budget. The rest of the grid is then
//! cut along each axis into its first blocks, its last blocks and those between. Each such part is cut into
//! stretches, and one block of a stretch counts for all of it. Where the data that steers that block is
//! unknown, one of the first blocks stands in for it.

use std::ops::Range;

use super::meter::LONGEST_BLOCK;
use crate::eval::Launch;
use crate::eval::device::{Halt, Limits, Machine, Traits};
use crate::eval::memory::{Kind, Page};
use crate::sort;

/// The most blocks that stand for a launch.
const MAX_SAMPLES: u64 = 2048;
/// The sample may take this fraction of the budget, and a block this fraction of that.
const SAMPLE_SHARE: u64 = 3;
const BLOCK_SHARE: u64 = 32;
/// The fraction of the budget that is spent before the rest is foreseen from it.
const TRIAL_SHARE: u64 = 32;
/// A launch with a budget is sampled once it has touched this many new bytes.
const MAX_NEW_BYTES: u64 = 192 << 20;
/// Progress is told after about this much work.
const PROGRESS_INTERVAL: u64 = 1 << 22;

pub struct Sampler<'a> {
    grid: [u64; 3],
    blocks: u64,
    traits: Traits,
    budget: Option<u64>,
    progress: &'a mut dyn FnMut(f64),
    pub blocks_run: u64,
    /// The blocks that were counted although unknown data steered them.
    guesses: u64,
    /// The blocks before the first of those.
    known_blocks: u64,
}

/// A box of blocks.
struct Part([Range<u64>; 3]);

impl<'a> Sampler<'a> {
    pub fn new(
        launch: &Launch,
        traits: Traits,
        budget: Option<u64>,
        progress: &'a mut dyn FnMut(f64),
    ) -> Self {
        let (grid, blocks) = (launch.grid.map(u64::from), launch.blocks());
        Self { grid, blocks, traits, budget, progress, blocks_run: 0, guesses: 0, known_blocks: 0 }
    }

    pub fn run(&mut self, machine: &mut Machine) -> Result<(), Halt> {
        if let Some(budget) = self.budget {
            machine.limits = Limits { exact: budget / self.blocks.clamp(1, 4), longest: LONGEST_BLOCK };
        }
        let memory_limit = machine.world().memory.touched() + MAX_NEW_BYTES;
        let (mut next_progress, mut first_work) = (PROGRESS_INTERVAL, 0);
        for block in 0..self.blocks {
            if let Some(budget) = self.budget.filter(|_| block > 0 && !machine.has_waiting_blocks()) {
                // The first block pays for much that the others reuse, so it is left out of the forecast.
                let work = machine.work();
                let each = if block == 1 {
                    work as f64 / 2.0
                } else {
                    (work - first_work) as f64 / (block - 1) as f64
                };
                let rest = each * (self.blocks - block) as f64;
                let is_too_much = work as f64 + rest > budget as f64 && rest > (budget / SAMPLE_SHARE) as f64;
                let known_data_ends = self.guesses == 1 && block > 1 && machine.was_guessing();
                if is_too_much && work >= budget / TRIAL_SHARE
                    || known_data_ends
                    || machine.world().memory.touched() > memory_limit
                {
                    return self.sample(machine, block, each, budget / SAMPLE_SHARE);
                }
            }
            self.run_block(machine, block, 1)?;
            self.known_blocks += u64::from(self.guesses == 0);
            first_work = if block == 0 { machine.work() } else { first_work };
            if machine.work() >= next_progress {
                next_progress = machine.work() + PROGRESS_INTERVAL;
                (self.progress)((block + 1) as f64 / self.blocks as f64);
            }
        }
        machine.finish_blocks()
    }

    /// Whether blocks that unknown data steered make up a part of the figures that matters.
    pub fn counted_guesses(&self) -> bool {
        self.guesses > self.blocks / 100
    }

    fn run_block(&mut self, machine: &mut Machine, block: u64, weight: u64) -> Result<(), Halt> {
        let result = machine.run_block(block, weight as f64);
        self.blocks_run += 1;
        self.guesses += if machine.was_guessing() { weight } else { 0 };
        result
    }

    /// Runs a sample of the blocks from `first` on, which take about `each` work.
    fn sample(&mut self, machine: &mut Machine, mut first: u64, each: f64, budget: u64) -> Result<(), Halt> {
        let each = if machine.skips_iterations() { each.min((budget / BLOCK_SHARE) as f64) } else { each };
        machine.start_sampling();
        machine.limits.exact = machine.limits.exact.min(budget / BLOCK_SHARE);
        let has_stand_ins = self.known_blocks > 0 && self.traits.steered_by_data && has_unknown_data(machine);
        // The next block shows where the writes of the rest begin.
        if !(has_stand_ins && machine.was_guessing()) {
            self.run_block(machine, first, 1)?;
            first += 1;
        }
        let affordable = (budget as f64 / each) as u64;
        let mut parts = self.parts(true);
        if affordable < parts.len() as u64 {
            parts = self.parts(false);
        }
        let mut parts: Vec<_> =
            parts.into_iter().map(|part| (part.before(first, self.grid)..part.len(), part)).collect();
        parts.retain(|part| !part.0.is_empty());
        sort::by_key(&mut parts, |part| part.0.end - part.0.start);

        let (start, memory_limit) = (machine.work(), machine.world().memory.touched() + MAX_NEW_BYTES);
        let (mut blocks_left, mut taken) = (self.blocks - first, 0u64);
        for (mut members, part) in parts {
            while !members.is_empty() {
                let spent = machine.work() - start;
                let samples = match taken {
                    _ if spent > 3 * budget || machine.world().memory.touched() > memory_limit => 1,
                    0 => affordable,
                    _ => budget / (spent / taken).max(1),
                };
                let stretch = (self.blocks - first).div_ceil(samples.clamp(1, MAX_SAMPLES));
                let stretch = stretch.min(members.end - members.start);
                let mut block = part.block(members.start + scatter(taken, stretch), self.grid);
                if has_stand_ins && !is_known(machine, block) {
                    block = scatter(taken, self.known_blocks);
                }
                self.run_block(machine, block, stretch)?;
                (members.start, blocks_left, taken) =
                    (members.start + stretch, blocks_left - stretch, taken + 1);
            }
            (self.progress)(1.0 - blocks_left as f64 / self.blocks as f64);
        }
        Ok(())
    }

    fn parts(&self, with_edges: bool) -> Vec<Part> {
        let cuts = |size: u64| {
            let all = if with_edges && size > 2 { vec![0, 1, size - 1, size] } else { vec![0, size] };
            all.windows(2).map(|ends| ends[0]..ends[1]).collect::<Vec<_>>()
        };
        let [xs, ys, zs] = self.grid.map(cuts);
        let mut parts = Vec::new();
        for z in &zs {
            for y in &ys {
                parts.extend(xs.iter().map(|x| Part([x.clone(), y.clone(), z.clone()])));
            }
        }
        parts
    }
}

impl Part {
    fn sizes(&self) -> [u64; 3] {
        self.0.clone().map(|range| range.end - range.start)
    }

    fn len(&self) -> u64 {
        self.sizes().iter().product()
    }

    /// The number in the grid of one of its blocks, which are counted in the grid's order.
    fn block(&self, member: u64, [width, height, _]: [u64; 3]) -> u64 {
        let ([xs, ys, zs], [columns, rows, _]) = (&self.0, self.sizes());
        let (x, y, z) = (
            xs.start + member % columns,
            ys.start + member / columns % rows,
            zs.start + member / columns / rows,
        );
        x + width * (y + height * z)
    }

    /// How many of its blocks come before one of the grid's.
    fn before(&self, block: u64, grid: [u64; 3]) -> u64 {
        let (mut low, mut high) = (0, self.len());
        while low < high {
            let middle = low.midpoint(high);
            if self.block(middle, grid) < block { low = middle + 1 } else { high = middle }
        }
        low
    }
}

/// A place within the `index`-th stretch. The golden ratio spreads successive ones evenly.
fn scatter(index: u64, stretch: u64) -> u64 {
    let fraction = (index.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ 1 << 63) as f64 / 2f64.powi(64);
    ((fraction * stretch as f64) as u64).min(stretch - 1)
}

/// Runs a block without counting it, to see whether the data that steers it is known.
fn is_known(machine: &mut Machine, block: u64) -> bool {
    machine.run_block(block, 0.0).is_ok() && !machine.was_guessing()
}

/// Whether any memory that a kernel can reach is unknown.
fn has_unknown_data(machine: &Machine) -> bool {
    let mut reachable = machine.world().memory.allocations().filter(|each| each.1.kind != Kind::Host);
    reachable.any(|each| each.1.pages.iter().any(|page| matches!(page, Page::Unknown)))
}
