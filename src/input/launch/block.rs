//! Chooses a block: the shape nearest the usual one that fits the kernel's tiles and shared arrays.

use crate::gpu::Gpu;
use crate::input::kernel::{
    Access, AtomId, Bounds, Buffer, Factors, Kernel, Kind, Operation, Origin, Poly, Setting,
};
use crate::input::names::Words;
use crate::ir::Index;

/// What each fault of a candidate counts, against 1 for each doubling away from the expected shape.
const NEVER_RUNS: f64 = 2000.0;
const OVERFLOWS: f64 = 1000.0;
const READS_UNWRITTEN: f64 = 200.0;
const OVERLAPS: f64 = 100.0;
const LEAVES_UNUSED: f64 = 4.0;
const BELOW_BOUND: f64 = 3.0;
/// How many candidates are tried out, best first.
const MAX_TRIALS: usize = 40;
/// How many accesses are compared with each other.
const MAX_COMPARED: usize = 24;

/// What the steps in a kernel's indices say about one axis of its block.
#[derive(Clone, Copy, Default)]
struct Evidence {
    is_used: bool,
    /// With more threads than this, two of them would have the same index.
    most: Option<u32>,
    /// What a block or a loop steps by, where threads step by one.
    step: Option<u32>,
}

/// Returns the block, and the reason for it. Axes that are `given` are kept.
pub fn choose(
    kernel: &Kernel,
    gpu: &Gpu,
    max_threads: Option<u32>,
    given: [Option<u32>; 3],
) -> ([u32; 3], &'static str) {
    let given = [0, 1, 2].map(|axis| given[axis].or(kernel.tested_block[axis]));
    let evidence = [0, 1, 2].map(|axis| gather(kernel, axis));
    let has_shared = kernel.buffers.iter().any(|buffer| buffer.is_shared());
    let used = [0, 1, 2].map(|axis| given[axis].map_or(evidence[axis].is_used, |side| side > 1));
    let usual = match used {
        [_, _, true] => [32, 4, 2],
        [_, true, _] if has_shared => [16, 16, 1],
        [_, true, _] => [32, 8, 1],
        _ if has_tiles_of_any_size(kernel) => [32, 1, 1],
        _ => [max_threads.unwrap_or(256), 1, 1],
    };
    let expected = [0, 1, 2].map(|axis| match (given[axis], evidence[axis]) {
        (Some(side), _) => side,
        (_, Evidence { is_used: false, .. }) => 1,
        (_, Evidence { step, .. }) => step.unwrap_or(usual[axis]),
    });
    let sides = [0, 1, 2].map(|axis| match given[axis].is_none() && used[axis] {
        true => candidate_sides(kernel, &evidence[axis]),
        false => vec![expected[axis]],
    });

    let limit = gpu.limits.threads_per_block.min(max_threads.unwrap_or(u32::MAX));
    let mut candidates = Vec::new();
    for &x in &sides[0] {
        for &y in &sides[1] {
            for &z in sides[2].iter().filter(|&&z| u64::from(x) * u64::from(y) * u64::from(z) <= limit.into())
            {
                let penalty =
                    |axis: usize| side_penalty([x, y, z][axis], expected[axis], evidence[axis].most);
                let bound = if max_threads.is_some_and(|most| most != x * y * z) { BELOW_BOUND } else { 0.0 };
                candidates
                    .push(([x, y, z], penalty(0) + penalty(1) + penalty(2) + bound + 0.1 / f64::from(x)));
            }
        }
    }
    let mut best = (expected, f64::INFINITY);
    for _ in (0..MAX_TRIALS).take_while(|_| !kernel.is_exhausted()) {
        let cheapest =
            (0..candidates.len()).reduce(|a, b| if candidates[b].1 < candidates[a].1 { b } else { a });
        let Some((block, penalty)) = cheapest.map(|at| candidates.remove(at)).filter(|next| next.1 < best.1)
        else {
            break;
        };
        let total = penalty + trial_penalty(kernel, block);
        if total < best.1 {
            best = (block, total);
        }
    }
    let why = match best.0 {
        [1, 1, 1] => "the kernel does not use threadIdx",
        block if block != expected && has_shared => "it fits the kernel's shared arrays",
        _ if evidence.iter().any(|axis| axis.step.is_some()) => {
            "it matches the steps in the kernel's indices"
        }
        _ => "usual for the axes of threadIdx that the kernel uses",
    };
    (best.0, why)
}

/// Such tiles are as wide as the block, and may well be square.
fn has_tiles_of_any_size(kernel: &Kernel) -> bool {
    let is_dynamic = kernel.buffers.iter().any(|buffer| buffer.origin == Origin::DynamicShared);
    is_dynamic && kernel.scalars.iter().any(|scalar| Words::of(&scalar.name).is_tile())
}

fn gather(kernel: &Kernel, axis: usize) -> Evidence {
    let mut evidence = Evidence { is_used: kernel.uses(Index::ThreadIdx, axis), ..Evidence::default() };
    let Some(thread) = kernel.find(Kind::Index(Index::ThreadIdx, axis)) else { return evidence };
    for (index, poly) in kernel.polys().enumerate() {
        for own in poly.terms().iter().filter(|term| term.factors.has(thread)) {
            let scale = own.factors.keeping(&|atom| atom != thread);
            let steps = poly.terms().iter().filter(|term| scale.iter().all(|atom| term.factors.has(atom)));
            let steps = steps.map(|term| {
                (term.factors.keeping(&|atom| !scale.has(atom)), term.coefficient / own.coefficient)
            });
            let own_size = kernel.find(Kind::Index(Index::BlockDim, axis));
            let is_thread = |atom| matches!(kernel.kind(atom), Kind::Index(Index::ThreadIdx, _));
            // Steps say nothing where they scale with the block, or where the thread's own step varies.
            let says_nothing = |factors: Factors| match factors.iter().any(is_thread) {
                true => {
                    factors.has(thread)
                        && factors.iter().any(|atom| atom != thread && !kernel.is_uniform(atom))
                }
                false => own_size.is_some_and(|size| factors.has(size)),
            };
            if steps.clone().any(|(factors, _)| says_nothing(factors)) {
                continue;
            }
            for (factors, ratio) in
                steps.filter(|&(_, ratio)| ratio.fract() == 0.0 && (2.0..=65536.0).contains(&ratio))
            {
                let is_step = match factors.single().map(|atom| kernel.kind(atom)) {
                    Some(Kind::Index(Index::BlockIdx, other)) => other == axis || axis > 0,
                    Some(Kind::Iteration(_)) if ratio >= 8.0 || axis > 0 => {
                        index < kernel.guards.len() || axis > 0
                    }
                    Some(Kind::Index(Index::ThreadIdx, other)) if other > axis => false,
                    _ => continue,
                };
                evidence.add(ratio as u32, is_step);
            }
        }
    }

    gather_from_rows(kernel, thread, &mut evidence);
    evidence
}

/// Threads that walk a row stay in it. One that takes `a[i]` and `a[i + 128]` of a tile of 256 is one of 128.
fn gather_from_rows(kernel: &Kernel, thread: AtomId, evidence: &mut Evidence) {
    let walks = |access: &&Access| {
        access.offset.coefficient(Factors::of(thread)) == kernel.buffers[access.buffer].stride() as f64
    };
    let walkers: Vec<&Access> = kernel.accesses().filter(walks).take(MAX_COMPARED).collect();
    for access in &walkers {
        let buffer = &kernel.buffers[access.buffer];
        if let Some(row) = buffer.row.filter(|&row| row >= 8 && buffer.origin == Origin::Shared) {
            evidence.add(row as u32, false);
        }
        let is_block = |atom| matches!(kernel.kind(atom), Kind::Index(Index::BlockIdx, _));
        for other in
            walkers.iter().filter(|other| other.buffer == access.buffer && other.offset.atoms().any(is_block))
        {
            let gap = other.offset.clone().plus(&access.offset, -1.0).as_constant().unwrap_or(0.0) as u64
                / buffer.stride();
            if gap >= 32
                && evidence
                    .step
                    .is_some_and(|step| u64::from(step) > gap && u64::from(step).is_multiple_of(gap))
            {
                evidence.add(gap as u32, true);
            }
        }
    }
}

impl Evidence {
    fn add(&mut self, most: u32, is_step: bool) {
        let lower = |old: Option<u32>| Some(old.map_or(most, |old| old.min(most)));
        self.most = lower(self.most);
        self.step = if is_step { lower(self.step) } else { self.step };
    }
}

/// Powers of two, steps, and the sides of shared arrays that are one row or one square.
fn candidate_sides(kernel: &Kernel, evidence: &Evidence) -> Vec<u32> {
    let lengths = kernel.buffers.iter().filter(|buffer| buffer.origin == Origin::Shared);
    let lengths = lengths.filter_map(|buffer| u32::try_from(buffer.size? / buffer.stride()).ok());
    let found = lengths.flat_map(|length| [length, length.isqrt()]).chain(evidence.step).chain(evidence.most);
    let mut sides: Vec<u32> = (1..=10).map(|power| 1 << power).collect();
    for side in found.filter(|side| (2..=1024).contains(side)).take(12) {
        if !sides.contains(&side) {
            sides.push(side);
        }
    }
    sides
}

fn side_penalty(side: u32, expected: u32, most: Option<u32>) -> f64 {
    let distance = libm::log2(f64::from(side) / f64::from(expected)).abs();
    let is_odd = !side.is_power_of_two() && side != expected;
    distance
        + if is_odd { 4.0 } else { 0.0 }
        + if most.is_some_and(|most| side > most) { OVERLAPS } else { 0.0 }
}

/// How one block uses an array of fixed size, in bytes.
#[derive(Clone, Default)]
struct Usage {
    read_end: f64,
    written_end: f64,
    /// At most this many are written.
    written: f64,
    /// Some write goes where we cannot tell.
    is_vague: bool,
}

fn trial_penalty(kernel: &Kernel, block: [u32; 3]) -> f64 {
    let setting = Setting { block, ..Setting::new(kernel) };
    let mut usages = vec![Usage::default(); kernel.buffers.len()];
    let mut runs = kernel.accesses().next().is_none();
    let is_watched = |buffer: &Buffer| buffer.is_shared() || matches!(buffer.origin, Origin::Variable(_));
    for region in kernel.regions.iter().filter(|region| !region.accesses.is_empty()) {
        let watched: Vec<_> =
            region.accesses.iter().filter(|access| is_watched(&kernel.buffers[access.buffer])).collect();
        if runs && watched.is_empty() {
            continue;
        }
        let offsets: Vec<&Poly> = watched.iter().map(|access| &access.offset).collect();
        let bounds = Bounds::new(kernel, &setting, &region.facts, &offsets);
        if bounds.is_possible() {
            runs = true;
            watched.into_iter().for_each(|access| usages[access.buffer].add(kernel, &bounds, access));
        }
    }
    let penalties = usages.iter().zip(&kernel.buffers).map(|(usage, buffer)| usage.penalty(buffer));
    if runs { penalties.fold(0.0, f64::max) } else { NEVER_RUNS }
}

impl Usage {
    fn add(&mut self, kernel: &Kernel, bounds: &Bounds, access: &Access) {
        let is_loose = |kind| {
            use Operation::{And, Divide, Max, Min, Mix, Remainder};
            !matches!(
                kind,
                Kind::Index(..)
                    | Kind::Iteration(_)
                    | Kind::Apply(Divide | Remainder | And | Mix | Min | Max)
            )
        };
        let end = bounds.range(&access.offset).high + f64::from(access.width);
        if !end.is_finite() || kernel.depends(&access.offset, &is_loose) {
            self.is_vague |= access.writes;
        } else if access.writes {
            self.written_end = self.written_end.max(end);
            self.written += bounds.count(&access.offset) * f64::from(access.width);
        } else {
            // The range may hold offsets at which no wide word starts.
            let word = f64::from(access.width);
            self.read_end = self.read_end.max((end / word).floor() * word);
        }
    }

    fn penalty(&self, buffer: &Buffer) -> f64 {
        let end = self.read_end.max(self.written_end);
        match buffer.size.map(|size| size as f64) {
            Some(size) if end > size => OVERFLOWS * (2.0 - size / end),
            _ if self.is_vague || !buffer.is_shared() => 0.0,
            _ if self.read_end > self.written_end => {
                READS_UNWRITTEN * (2.0 - self.written_end / self.read_end)
            }
            Some(size)
                if size > 128.0 && self.written > 0.0 && self.written.min(self.written_end) < 0.75 * size =>
            {
                LEAVES_UNUSED
            }
            _ => 0.0,
        }
    }
}
