//! Reads from an access's observed addresses how much it wastes, and in what pattern.

use std::mem::discriminant;

use crate::access::{AccessOp, Request, Space, WARP};
use crate::coalescer::{self, Cost, Rule, SECTOR_BYTES, Scheme};
use crate::gpu::Gpu;
use crate::measure::Measured;

/// This many of an access's most wasteful requests decide its shape.
const MAX_VOTES: usize = 7;

/// How a request's lanes lie in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    SameAddress,
    /// Each half-warp is within one segment, but out of order.
    Permuted,
    /// Neighbours, in one run or several. The first run starts this many bytes into a 128 B line.
    Contiguous {
        start: u32,
    },
    /// Runs of this many neighbours, each too short to fill a transaction.
    ShortRuns {
        lanes: u32,
    },
    /// Active lanes are this many bytes apart.
    Apart(i64),
    Irregular,
}

/// What an access wastes.
#[derive(Clone, Copy)]
pub struct Waste<'a> {
    /// The part of its [price](price) that another pattern would save.
    pub avoidable: f64,
    /// The pattern that wastes the most.
    pub shape: Shape,
    /// A request of that pattern.
    pub example: &'a Request,
}

impl<'a> Waste<'a> {
    /// `None` where the access is within a tenth of the best that its active lanes allow, or is not known.
    pub fn of(gpu: &Gpu, measured: &'a Measured) -> Option<Self> {
        let (space, total) = (measured.site.space, &measured.cost);
        if measured.unknown_address
            || !shrinks(gpu, space) && total.transactions * 10 < total.ideal_transactions * 11
        {
            return None;
        }
        let (mut paid, mut lost, mut wasteful) = (0.0, 0.0, Vec::new());
        for sample in &measured.samples {
            let (request, count) = (&sample.request, sample.count as f64);
            let price = price(gpu, space, &coalescer::cost(gpu, request));
            let avoidable = count * price.saturating_sub(needed(gpu, request)) as f64;
            (paid, lost) = (paid + count * price as f64, lost + avoidable);
            wasteful.extend((avoidable > 0.0).then_some((avoidable, request)));
        }
        let (shape, example) = Shape::of_most(gpu, wasteful).filter(|_| lost * 11.0 >= paid)?;
        Some(Self { avoidable: price(gpu, space, total) as f64 * lost / paid, shape, example })
    }
}

/// Transactions; or sectors on cc 1.2 and 1.3, where a poor pattern makes a transaction larger.
pub fn price(gpu: &Gpu, space: Space, cost: &Cost) -> u64 {
    if shrinks(gpu, space) { cost.bytes_moved / u64::from(SECTOR_BYTES) } else { cost.transactions }
}

fn shrinks(gpu: &Gpu, space: Space) -> bool {
    scheme(gpu, space) == Scheme::Shrinking && space == Space::Global
}

fn scheme(gpu: &Gpu, space: Space) -> Scheme {
    Rule::of(gpu, space, AccessOp::Load, 4).scheme
}

/// What a request would pay if its lanes were neighbours.
///
/// Lanes that a guard left idle keep their slots, as no change of index would bring the others closer.
/// Only lanes that take regular turns, as in `if (i % 2 == 0)`, could have been packed.
fn needed(gpu: &Gpu, request: &Request) -> u64 {
    let (space, mask) = (request.space, request.mask);
    let slots = match space {
        Space::Shared | Space::Constant => mask,
        _ if turn_length(mask).is_some() => u32::MAX >> mask.count_zeros(),
        _ => u32::MAX.checked_shr(mask.leading_zeros()).unwrap_or(0),
    };
    let addresses = std::array::from_fn(|lane| lane as u64 * u64::from(request.width));
    let perfect = coalescer::cost(gpu, &Request { mask: slots, addresses, ..*request });
    let is_packable = request.width < 4 && !shrinks(gpu, space);
    match space {
        Space::Global | Space::Shared if !is_packable => price(gpu, space, &perfect),
        _ => perfect.ideal_transactions,
    }
}

/// 2, 4 or 8, where one lane in so many is active.
fn turn_length(mask: u32) -> Option<u32> {
    let shifted = mask.checked_shr(mask.trailing_zeros())?;
    let gap = (shifted >> 1).trailing_zeros() + 1;
    (matches!(gap, 2 | 4 | 8) && mask.count_ones() >= 4 && (shifted >> gap) & !shifted == 0).then_some(gap)
}

impl Shape {
    /// The shape that weighs the most among the heaviest of some requests, and the heaviest that has it.
    fn of_most<'a>(gpu: &Gpu, mut requests: Vec<(f64, &'a Request)>) -> Option<(Self, &'a Request)> {
        let mut votes = Vec::new();
        while votes.len() < MAX_VOTES && !requests.is_empty() {
            let heaviest =
                (0..requests.len()).rev().max_by(|&a, &b| requests[a].0.total_cmp(&requests[b].0))?;
            let (weight, request) = requests.remove(heaviest);
            votes.push((weight, Self::of(gpu, request), request));
        }
        let support = |shape: &Self| -> f64 {
            votes.iter().filter(|vote| discriminant(&vote.1) == discriminant(shape)).map(|vote| vote.0).sum()
        };
        votes.iter().rev().max_by(|a, b| support(&a.1).total_cmp(&support(&b.1))).map(|vote| (vote.1, vote.2))
    }

    pub fn of(gpu: &Gpu, request: &Request) -> Self {
        let steps = Steps::of(request);
        let Some(step) = steps.commonest() else { return Self::SameAddress };
        if !steps.are_regular(step) {
            Self::Irregular
        } else if scheme(gpu, request.space) == Scheme::InOrder && is_permuted(request) {
            Self::Permuted
        } else if let Some(period) = turn_length(request.mask) {
            Self::Apart(step.saturating_mul(period.into()))
        } else if step.unsigned_abs() == u64::from(request.width) {
            Self::of_runs(gpu, request, step)
        } else {
            Self::Apart(step)
        }
    }

    fn of_runs(gpu: &Gpu, request: &Request, step: i64) -> Self {
        let lanes: Vec<_> = request.lanes().collect();
        let follows = |a: &(usize, u64), b: &(usize, u64)| {
            b.1.wrapping_sub(a.1) as i64 == step.wrapping_mul((b.0 - a.0) as i64)
        };
        let longest = lanes.chunk_by(follows).max_by_key(|run| run.len()).unwrap_or(&lanes);
        let rule = Rule::of(gpu, request.space, request.op, request.width);
        let to_fill = (rule.bytes / request.width).min(rule.group_lanes) as usize;
        if longest.len() < to_fill && longest.len() * 2 <= lanes.len() {
            return Self::ShortRuns { lanes: longest.len() as u32 };
        }
        let (lane, address) = lanes[0];
        let idle_before = if step > 0 { lane } else { WARP - 1 - lane } as u64;
        Self::Contiguous { start: (address.wrapping_sub(idle_before * step.unsigned_abs()) % 128) as u32 }
    }
}

fn is_permuted(request: &Request) -> bool {
    let (width, segment) = (u64::from(request.width), 16 * request.width);
    let in_one_segment = |half: u32| {
        let half = Request { mask: request.mask & half, ..*request };
        coalescer::units_touched(&half, segment) <= 1
    };
    let in_order = request.lanes().all(|(lane, address)| address / width % 16 == lane as u64 % 16);
    width >= 4 && !in_order && in_one_segment(0xffff) && in_one_segment(0xffff_0000)
}

/// For each active lane but the last, the bytes by which each lane up to the next active one advances.
struct Steps([Option<i64>; WARP]);

impl Steps {
    fn of(request: &Request) -> Self {
        let mut steps = [None; WARP];
        for ((lane, address), (next, next_address)) in request.lanes().zip(request.lanes().skip(1)) {
            steps[lane] = Some(next_address.wrapping_sub(address) as i64 / (next - lane) as i64);
        }
        Self(steps)
    }

    fn count(&self, wanted: impl Fn(i64) -> bool) -> usize {
        self.0.iter().flatten().filter(|&&step| wanted(step)).count()
    }

    /// The commonest step other than zero, and the shortest of those that tie.
    fn commonest(&self) -> Option<i64> {
        let moves = self.0.iter().flatten().copied().filter(|&step| step != 0);
        moves.max_by_key(|&step| (self.count(|other| other == step), u64::MAX - step.unsigned_abs()))
    }

    /// Whether the steps are all alike or repeat, but for a few where an index wraps or is clamped.
    fn are_regular(&self, commonest: i64) -> bool {
        let repeats_after = |period: usize| {
            let pairs = self.0.iter().zip(&self.0[period..]).filter_map(|(a, b)| a.zip(*b));
            let (all, unlike) =
                pairs.fold((0, 0), |(all, unlike), (a, b)| (all + 1, unlike + usize::from(a != b)));
            all >= 6 && unlike * 12 <= all
        };
        let odd = self.count(|step| step != commonest);
        // Rows of a block repeat at any length. Two steps that merely alternate are those of a hash.
        let is_hash = odd > 8 && self.count(|step| step.unsigned_abs() <= 1024) == 0;
        odd * 8 <= self.count(|_| true) + 1 || (!is_hash || repeats_after(2)) && (2..=16).any(repeats_after)
    }
}
