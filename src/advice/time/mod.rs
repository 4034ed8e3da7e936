//! Estimates a launch's time from the tightest of a few limits.
//!
//! Each limit is the time that the launch would take if nothing else held it up. The constants were fitted
//! to an H100, on the pairs in tests/hardware/timing/calibration. Other GPUs scale them by their clock,
//! bandwidth and size, which gives rough ratios but no times.

mod dram;
mod traffic;

use traffic::{SECTOR, Traffic, join_stores};

use crate::access::Space;
use crate::eval::Launch;
use crate::gpu::{Gpu, H100};
use crate::measure::Measurement;
use crate::report::Limit;
use crate::run::Run;

/// A smaller gain than this is minor.
pub const WORTHWHILE: f64 = 1.15;

/// Starting a launch and draining it, in microseconds.
const LAUNCH_US: f64 = 2.2;
/// Limits overlap imperfectly: the time is their norm of this order.
const OVERLAP: f64 = 3.0;
// The rest are in cycles of one multiprocessor.
const L2_READ_CYCLES: f64 = 2.1;
const L2_WRITE_CYCLES: f64 = 0.8;
const L2_PARTIAL_WRITE_CYCLES: f64 = 3.1;
const BLOCK_START_CYCLES: f64 = 158.0;
const BLOCK_LIFE_CYCLES: f64 = 460.0;
const ROUND_TRIP_CYCLES: f64 = 790.0;
/// The share of the counted instructions that is left once nvcc has unrolled the busy loops.
const INSTRUCTIONS_LEFT: f64 = 0.5;
/// The loads that a warp has in flight, where no store comes between them.
const LOADS_IN_FLIGHT: f64 = 16.0;

/// Each limit's kind, and its name after "Limited by".
const LIMITS: [(&str, &str); 6] = [
    ("dram", "DRAM bandwidth"),
    ("l2", "traffic to the L2 cache"),
    ("l1", "the rate of L1 look-ups and shared-memory wavefronts"),
    ("issue", "instruction issue"),
    ("latency", "memory latency, with too few warps in flight"),
    ("launch", "the overhead of launching its blocks"),
];

/// A launch's time in microseconds, where the GPU is the one that was calibrated, and what bounds it.
pub fn estimate(run: &Run, launch: usize) -> (Option<f64>, Limit) {
    let model = Model::new(run, launch);
    let mut limits = model.limits(&model.traffic, false);
    let time = LAUNCH_US + combined(&limits);
    limits[5] = limits[5].max(LAUNCH_US);
    let (kind, name) = model.tightest(&limits);
    let limit = Limit { kind: kind.into(), name: name.into(), relative_time: time };
    ((run.gpu.id == H100.id).then_some((time * 10.0).round() / 10.0), limit)
}

pub struct Model<'a> {
    gpu: &'a Gpu,
    launch: &'a Launch,
    measurement: &'a Measurement,
    /// One for each access.
    traffic: Vec<Traffic>,
}

impl<'a> Model<'a> {
    pub fn new(run: &'a Run, launch: usize) -> Self {
        let (gpu, launched) = (&run.gpu, &run.launches[launch]);
        let accesses = &launched.measurement.accesses;
        let mut traffic: Vec<Traffic> = accesses.iter().map(|each| Traffic::of(gpu, each)).collect();
        join_stores(&run.module.functions[launched.launch.kernel], accesses, &mut traffic);
        Self { gpu, launch: &launched.launch, measurement: &launched.measurement, traffic }
    }

    /// In microseconds.
    pub fn time(&self) -> f64 {
        LAUNCH_US + combined(&self.limits(&self.traffic, false))
    }

    /// The time for this launch's work as a part of one that fills the GPU. Small trial launches are all
    /// overhead, which would make every mistake in them look harmless.
    pub fn time_at_scale(&self) -> f64 {
        self.time_with_mended(&[])
    }

    /// The name of what would then bound it.
    pub fn limit_at_scale(&self) -> &'static str {
        self.tightest(&self.limits(&self.traffic, true)).1
    }

    fn tightest(&self, limits: &[f64; 6]) -> (&'static str, &'static str) {
        match LIMITS[(0..limits.len()).max_by(|&a, &b| limits[a].total_cmp(&limits[b])).unwrap_or(0)] {
            ("l1", _) if self.gpu.l2_kb == 0 => ("l1", "the rate of shared-memory passes"),
            limit => limit,
        }
    }

    /// How much faster the launch would be at scale with some of its faulty accesses mended, either first
    /// or last of them all: one fault can hide another.
    pub fn gain(&self, some: &[usize], all: &[usize]) -> f64 {
        let others: Vec<usize> = all.iter().copied().filter(|access| !some.contains(access)).collect();
        let first = self.time_at_scale() / self.time_with_mended(some);
        first.max(self.time_with_mended(&others) / self.time_with_mended(all))
    }

    fn time_with_mended(&self, accesses: &[usize]) -> f64 {
        let mut traffic = self.traffic.clone();
        accesses.iter().for_each(|&access| traffic[access] = traffic[access].mended());
        combined(&self.limits(&traffic, true))
    }

    /// In microseconds, in the order of [`LIMITS`].
    fn limits(&self, traffic: &[Traffic], at_scale: bool) -> [f64; 6] {
        let (gpu, blocks) = (self.gpu, self.blocks());
        let multiprocessors = f64::from(gpu.multiprocessors);
        // The busiest multiprocessor sets the time, and a small grid leaves the others idle.
        let own_blocks = if at_scale { blocks / multiprocessors } else { (blocks / multiprocessors).ceil() };
        let waves = own_blocks / self.resident_blocks();
        let waves = if at_scale { waves } else { waves.max(1.0) };
        let us = |cycles: f64| cycles / f64::from(gpu.clock_mhz);
        let busiest = |cycles: f64| us(cycles * own_blocks / blocks);
        let (issued_per_cycle, cycles_per_pass) = match gpu.cc {
            ..20 => (0.25, 2.0),
            20..30 => (1.0, 2.0),
            _ => (4.0, 1.0),
        };
        [
            self.dram_bytes(traffic) / (1000.0 * gpu.bandwidth),
            if gpu.l2_kb == 0 { 0.0 } else { us(self.l2_cycles(traffic) / multiprocessors) },
            busiest(self.l1_passes(traffic) * cycles_per_pass),
            busiest(self.measurement.warp_instructions as f64 * INSTRUCTIONS_LEFT / issued_per_cycle),
            us(waves * (BLOCK_LIFE_CYCLES + self.round_trips() * ROUND_TRIP_CYCLES)),
            us(own_blocks * BLOCK_START_CYCLES),
        ]
    }

    /// L1 serves what a block reads twice, and passes every write on.
    fn l2_cycles(&self, traffic: &[Traffic]) -> f64 {
        let read_sectors = sum(traffic, Traffic::is_read, |each| each.sectors);
        let missed =
            (self.measurement.block_distinct_bytes[0] as f64 / SECTOR / read_sectors.max(1.0)).min(1.0);
        let reads = sum(traffic, Traffic::is_read, |each| each.lines.max(each.sectors / 2.0));
        let writes = sum(traffic, Traffic::is_write, |each| {
            let filled = each.bytes_used / SECTOR;
            let sent = (each.sectors / each.stores_joined).max(filled);
            filled * L2_WRITE_CYCLES + (sent - filled) * L2_PARTIAL_WRITE_CYCLES
        });
        reads * missed * L2_READ_CYCLES + writes
    }

    fn l1_passes(&self, traffic: &[Traffic]) -> f64 {
        let passes = |each: &Traffic| match each.space {
            Space::Shared | Space::Constant => each.transactions,
            _ if self.gpu.l2_kb == 0 => 0.0,
            _ => each.lines,
        };
        traffic.iter().map(passes).sum()
    }

    /// How often a warp waits for memory. A store holds back the loads after it, as they may alias.
    fn round_trips(&self) -> f64 {
        let loads = sum(&self.traffic, Traffic::is_read, |each| each.requests) / self.warps() as f64;
        self.turns_of_stores().min(loads).max((loads / LOADS_IN_FLIGHT).ceil())
    }

    /// How often a warp repeats its most frequent store.
    fn turns_of_stores(&self) -> f64 {
        let stores = self.traffic.iter().filter(|each| each.is_write());
        stores.fold(0.0, |most, each| each.requests.max(most)) / self.warps() as f64
    }

    /// The blocks that one multiprocessor holds at a time.
    fn resident_blocks(&self) -> f64 {
        let limits = &self.gpu.limits;
        let by_threads = limits.threads_per_multiprocessor / (32 * self.warps_per_block());
        let by_shared = limits.shared_opt_in / self.measurement.shared_bytes.max(1);
        by_threads.min(by_shared).clamp(1, if self.gpu.cc < 30 { 8 } else { 32 }).into()
    }

    fn blocks(&self) -> f64 {
        self.launch.grid.iter().map(|&extent| f64::from(extent)).product()
    }

    fn warps_per_block(&self) -> u32 {
        self.launch.block.iter().product::<u32>().div_ceil(32)
    }

    pub fn warps(&self) -> u64 {
        (self.blocks() * f64::from(self.warps_per_block())) as u64
    }
}

fn sum(traffic: &[Traffic], wanted: fn(&Traffic) -> bool, measure: fn(&Traffic) -> f64) -> f64 {
    traffic.iter().filter(|each| wanted(each)).map(measure).sum()
}

/// Blocks start while others work, so that limit overlaps the rest entirely.
fn combined([work @ .., starting]: &[f64; 6]) -> f64 {
    libm::pow(work.iter().map(|&limit| libm::pow(limit, OVERLAP)).sum(), 1.0 / OVERLAP).max(*starting)
}
