//! The bytes that a launch moves to and from DRAM, weighted by how well DRAM serves them.

use super::traffic::{LINE, SECTOR, Traffic};
use super::{Model, sum};
use crate::access::Space;

/// The share of the peak bandwidth that a plain copy reaches.
const STREAMING_SHARE: f64 = 0.93;
/// The share of L2 that one array can count on.
const USABLE_L2: f64 = 0.5;
/// What a sector costs, in bytes of a stream, where it is fetched or written back on its own.
const LONE_READ_BYTES: f64 = 105.0;
const LONE_WRITE_BYTES: f64 = 340.0;
/// On cc 1.0 and 1.1, what an uncoalesced lane costs: its 32 B, and the turn of the bus.
const UNCOALESCED_BYTES: f64 = 40.0;

impl Model<'_> {
    /// As bytes at the peak bandwidth.
    pub(super) fn dram_bytes(&self, traffic: &[Traffic]) -> f64 {
        let bytes = if self.gpu.l2_kb == 0 {
            self.uncached(traffic)
        } else {
            self.once(traffic) + self.again(traffic)
        };
        bytes / STREAMING_SHARE
    }

    /// Before Fermi, every transaction goes to DRAM. Only textures have a cache.
    fn uncached(&self, traffic: &[Traffic]) -> f64 {
        let bytes = |each: &Traffic| match each.space {
            Space::Global | Space::Local if self.gpu.cc < 12 => {
                each.bytes_moved.max(each.transactions * UNCOALESCED_BYTES)
            }
            Space::Global | Space::Local => each.bytes_moved,
            Space::Texture => each.bytes_moved.min(self.measurement.block_distinct_bytes[0] as f64),
            Space::Shared | Space::Constant => 0.0,
        };
        traffic.iter().map(bytes).sum()
    }

    /// Each distinct sector is moved once. One that is only partly written must be read first.
    fn once(&self, traffic: &[Traffic]) -> f64 {
        let [read, written] =
            [(0, Traffic::is_read as fn(&Traffic) -> bool), (1, Traffic::is_write)].map(|(side, wanted)| {
                let touched = sum(traffic, wanted, |each| each.sectors) * SECTOR;
                let distinct = touched.min(self.measurement.distinct_bytes[side] as f64);
                let used = sum(traffic, wanted, |each| each.bytes_used).min(distinct);
                // Where no neighbour wants the rest of a sector, none wants the other half of its burst.
                let in_bursts = sum(traffic, wanted, |each| each.bursts) * 2.0 * SECTOR;
                let is_sparse = used < 0.6 * distinct;
                (if is_sparse { distinct * in_bursts / touched } else { distinct }, is_sparse)
            });
        let is_read_too =
            |store: &Traffic| traffic.iter().any(|load| load.is_read() && load.array == store.array);
        let must_fill = written.1 && !traffic.iter().filter(|each| each.is_write()).all(is_read_too);
        read.0 + written.0 * if must_fill { 2.0 } else { 1.0 }
    }

    /// Sectors that leave L2 before they are wanted again: those scattered over more than it holds, and
    /// those of loops whose warps together keep more lines open than it holds.
    fn again(&self, traffic: &[Traffic]) -> f64 {
        let capacity = f64::from(self.gpu.l2_kb) * 1024.0 * USABLE_L2;
        let lost = |wanted: f64| (1.0 - capacity / wanted.max(1.0)).max(0.0);
        let resident = self.resident_blocks() * f64::from(self.gpu.multiprocessors * self.warps_per_block());
        let open = |each: &Traffic| each.lines / each.requests.max(1.0);
        let is_first = |&(index, each): &(usize, &Traffic)| {
            each.is_device_memory() && traffic[..index].iter().all(|earlier| earlier.array != each.array)
        };
        let lines: f64 = traffic.iter().enumerate().filter(is_first).map(|(_, each)| open(each)).sum();
        let is_slow_loop = self.turns_of_stores() > 8.0;
        let thrash =
            if is_slow_loop { lost(resident.min(self.warps() as f64) * lines * LINE).powi(2) } else { 0.0 };
        let bytes = |each: &Traffic| {
            let revisits = each.sectors - each.bytes_used / SECTOR;
            let lone = if each.is_read() { LONE_READ_BYTES } else { LONE_WRITE_BYTES };
            revisits * lone * lost(each.scatter).max(thrash)
        };
        traffic.iter().filter(|each| each.is_device_memory()).map(bytes).sum()
    }
}
