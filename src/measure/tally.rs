//! Sums what a launch's requests cost, site by site, and keeps samples of them.

use std::hash::Hasher;

use rustc_hash::{FxHashMap, FxHasher};

use super::{Measured, Sample};
use crate::access::{Nearby, Request};
use crate::coalescer::{self, Cost, Quick};
use crate::eval::device::{self, Event, Observer};
use crate::gpu::Gpu;
use crate::sort;

/// A site keeps this many distinct requests, and then a thinning sample of at most so many more.
const MAX_DISTINCT: usize = 96;
const MAX_THINNED: usize = 64;
/// The requests that each of those stands for at first.
const FIRST_QUANTUM: u64 = 4;

const _: () =
    assert!(device::PERIOD.is_multiple_of(coalescer::PERIOD), "the machine would merge unlike requests");

pub struct Tally {
    gpu: Gpu,
    /// By the index of the site.
    sites: Vec<Option<Box<Sums>>>,
}

struct Sums {
    measured: Measured,
    first_time: u64,
    /// Transactions above the ideal in the worst request, and the time of that request.
    worst: (u64, u64),
    /// The distinct requests by their hash: an index into the samples, and their cost.
    distinct: FxHashMap<u64, (usize, Cost)>,
    thinned: Vec<Sample>,
    /// How many requests each of those should stand for.
    quantum: u64,
    /// The cost of the requests that were absorbed.
    quick: Option<Quick>,
}

impl Tally {
    pub fn new(gpu: Gpu) -> Self {
        Self { gpu, sites: Vec::new() }
    }

    /// The sites in the order in which they first ran.
    pub fn finish(self) -> Vec<Measured> {
        let mut sites: Vec<_> = self.sites.into_iter().flatten().collect();
        sort::by_key(&mut sites, |sums| sums.first_time);
        let finish = |sums: Box<Sums>| {
            let Sums { mut measured, mut thinned, quick, .. } = *sums;
            measured.cost.add(&quick.map_or(Cost::default(), |quick| quick.total()), 1);
            measured.samples.append(&mut thinned);
            measured
        };
        sites.into_iter().map(finish).collect()
    }
}

impl Observer for Tally {
    fn absorb(&mut self, site_index: usize, request: &Nearby) -> bool {
        let Some(Some(sums)) = self.sites.get_mut(site_index) else { return false };
        // A request that is to be a sample, or the worst, must come as an event.
        if let (Some(quick), Some(last)) = (&mut sums.quick, sums.thinned.last_mut())
            && last.count < sums.quantum
            && let Some(counts) = quick.count(request)
            && counts.transactions - counts.ideal <= sums.worst.0
        {
            quick.add(&counts);
            last.count += 1;
            return true;
        }
        false
    }
    fn observe(&mut self, event: &Event) {
        let count = (event.count as u64).min(Cost::MAX);
        if count == 0 {
            return;
        }
        if self.sites.len() <= event.site_index {
            self.sites.resize_with(event.site_index + 1, || None);
        }
        let sums = self.sites[event.site_index].get_or_insert_with(|| Sums::new(event));
        let cost = sums.sample(&self.gpu, event, count);
        sums.measured.cost.add(&cost, count);
        sums.measured.data_dependent |= event.data_dependent;
        sums.first_time = sums.first_time.min(event.time);
        let excess = cost.transactions - cost.ideal_transactions;
        if excess > sums.worst.0 || excess == sums.worst.0 && event.time < sums.worst.1 {
            (sums.worst, sums.measured.worst) = ((excess, event.time), event.position);
        }
    }
}

impl Sums {
    fn new(event: &Event) -> Box<Self> {
        let measured = Measured {
            site: event.site,
            cost: Cost::default(),
            samples: Vec::new(),
            samples_complete: true,
            worst: event.position,
            data_dependent: false,
            unknown_address: false,
        };
        let (distinct, thinned) = (FxHashMap::default(), Vec::new());
        Box::new(Self {
            measured,
            first_time: event.time,
            worst: (0, event.time),
            distinct,
            thinned,
            quantum: FIRST_QUANTUM,
            quick: None,
        })
    }

    /// Counts a request among the samples, and yields what one of it costs.
    fn sample(&mut self, gpu: &Gpu, event: &Event, count: u64) -> Cost {
        let sample = || Sample { request: event.request.clone(), position: event.position, count };
        let samples = &mut self.measured.samples;
        if self.measured.samples_complete {
            let hash = shape_hash(event.request);
            if let Some(&(index, cost)) = self.distinct.get(&hash) {
                samples[index].count = samples[index].count.saturating_add(count);
                return cost;
            }
            if samples.len() < MAX_DISTINCT {
                let cost = coalescer::cost(gpu, event.request);
                self.distinct.insert(hash, (samples.len(), cost));
                samples.push(sample());
                return cost;
            }
            self.measured.samples_complete = false;
            self.quick = Quick::new(gpu, event.site.space, event.site.op, event.site.width);
        }
        match self.thinned.last_mut() {
            Some(last) if last.count < self.quantum && count < self.quantum => last.count += count,
            _ => {
                self.thin();
                self.thinned.push(sample());
            }
        }
        coalescer::cost(gpu, event.request)
    }

    /// Makes room: of each two samples, the heavier stands for both.
    fn thin(&mut self) {
        if self.thinned.len() < MAX_THINNED {
            return;
        }
        let merge = |pair: &[Sample]| {
            let heavier = &pair[usize::from(pair[1].count > pair[0].count)];
            Sample { count: pair[0].count.saturating_add(pair[1].count), ..heavier.clone() }
        };
        self.thinned = self.thinned.chunks_exact(2).map(merge).collect();
        let total = self.thinned.iter().fold(0u64, |total, sample| total.saturating_add(sample.count));
        self.quantum = total / self.thinned.len() as u64;
    }
}

/// The same for requests that differ only by a multiple of the coalescer's period.
fn shape_hash(request: &Request) -> u64 {
    let first = request.lanes().next().map_or(0, |lane| lane.1);
    let mut hasher = FxHasher::default();
    hasher.write_u32(request.mask);
    request
        .lanes()
        .for_each(|(_, address)| hasher.write_u64(address.wrapping_sub(first - first % coalescer::PERIOD)));
    hasher.finish()
}
