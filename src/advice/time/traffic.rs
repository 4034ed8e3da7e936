//! What one access asks of the memory system, over a whole launch.

use crate::access::{AccessOp, Request, Space};
use crate::advice::shape::Shape;
use crate::coalescer::{SECTOR_BYTES, units_touched};
use crate::eval::memory::Window;
use crate::gpu::Gpu;
use crate::ir::{Function, Op};
use crate::measure::Measured;

pub const SECTOR: f64 = SECTOR_BYTES as f64;
pub const LINE: f64 = 128.0;

/// Units are counted once for each request that touches them.
#[derive(Clone, Copy)]
pub struct Traffic {
    pub space: Space,
    pub op: AccessOp,
    pub array: Window,
    pub requests: f64,
    /// In the GPU's own unit.
    pub transactions: f64,
    ideal_transactions: f64,
    pub bytes_used: f64,
    pub bytes_moved: f64,
    pub sectors: f64,
    /// Pairs of sectors, which is what DRAM delivers.
    pub bursts: f64,
    pub lines: f64,
    /// Where lanes are scattered, the bytes that they are scattered over. Else zero.
    pub scatter: f64,
    /// How many stores, this one included, L1 joins before it passes them on.
    pub stores_joined: f64,
}

impl Traffic {
    pub fn of(gpu: &Gpu, measured: &Measured) -> Self {
        let (site, cost) = (measured.site, &measured.cost);
        let samples = &measured.samples;
        let total = |measure: &dyn Fn(&Request) -> f64| {
            let weight: f64 = samples.iter().map(|sample| sample.count as f64).sum();
            let sum: f64 = samples.iter().map(|sample| sample.count as f64 * measure(&sample.request)).sum();
            sum / weight.max(1.0) * cost.requests as f64
        };
        let units = |bytes| match site.space {
            Space::Global | Space::Texture => total(&|request| units_touched(request, bytes).into()),
            Space::Local => (cost.bytes_moved as f64 / f64::from(bytes)).max(cost.requests as f64),
            Space::Shared | Space::Constant => 0.0,
        };
        let typical = samples.iter().max_by_key(|sample| sample.count).map(|sample| &sample.request);
        let addresses = || typical.into_iter().flat_map(|request| request.lanes().map(|lane| lane.1));
        let (lowest, highest) = (addresses().min().unwrap_or(0), addresses().max().unwrap_or(0));
        let is_scattered = cost.transactions > cost.ideal_transactions
            && Window::of(lowest) == Window::of(highest)
            && typical.is_some_and(|request| Shape::of(gpu, request) == Shape::Irregular);
        Self {
            space: site.space,
            op: site.op,
            array: Window::of(lowest),
            requests: cost.requests as f64,
            transactions: cost.transactions as f64,
            ideal_transactions: cost.ideal_transactions as f64,
            bytes_used: cost.bytes_used as f64,
            bytes_moved: cost.bytes_moved as f64,
            sectors: units(32),
            bursts: units(64),
            lines: units(128),
            scatter: if is_scattered { (highest - lowest) as f64 } else { 0.0 },
            stores_joined: 1.0,
        }
    }

    /// The same bytes, had the lanes been neighbours.
    pub fn mended(self) -> Self {
        let units = |now: f64, bytes: f64| now.min((self.bytes_used / bytes).max(self.requests));
        Self {
            transactions: self.ideal_transactions,
            bytes_moved: units(f64::MAX, SECTOR) * SECTOR,
            sectors: units(self.sectors, SECTOR),
            bursts: units(self.bursts, 2.0 * SECTOR),
            lines: units(self.lines, LINE),
            scatter: 0.0,
            ..self
        }
    }

    pub fn is_device_memory(&self) -> bool {
        matches!(self.space, Space::Global | Space::Texture)
    }

    pub fn is_read(&self) -> bool {
        self.is_device_memory() && self.op == AccessOp::Load
    }

    pub fn is_write(&self) -> bool {
        self.is_device_memory() && self.op != AccessOp::Load
    }
}

/// Finds stores to one array that follow each other with no load between, as those to the fields of a record
/// do. Where their lanes are close, they reach L2 as whole sectors.
pub fn join_stores(kernel: &Function, accesses: &[Measured], traffic: &mut [Traffic]) {
    let is_close = |each: &Traffic| each.is_write() && each.lines <= 16.0 * each.requests;
    if !traffic.iter().any(|each| is_close(each) && each.transactions > each.ideal_transactions) {
        return;
    }
    for block in kernel.blocks.values() {
        for run in block.insts.split(|&value| matches!(kernel.insts[value].op, Op::Load { .. })) {
            let stores = run
                .iter()
                .map(|&value| &kernel.insts[value])
                .filter(|inst| matches!(inst.op, Op::Store { .. }));
            let site_of = |loc| {
                (0..accesses.len())
                    .find(|&index| accesses[index].site.loc == loc && is_close(&traffic[index]))
            };
            let sites: Vec<usize> = stores.filter_map(|inst| site_of(inst.loc)).collect();
            for &site in &sites {
                let joined =
                    sites.iter().filter(|&&other| traffic[other].array == traffic[site].array).count();
                traffic[site].stores_joined = traffic[site].stores_joined.max(joined as f64);
            }
        }
    }
}
