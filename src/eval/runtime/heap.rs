//! Allocates host and device memory, within what each side has.

use crate::diagnostic::Diagnostic;
use crate::eval::World;
use crate::eval::memory::{Kind, Memory, offset_of};
use crate::source::Span;
use crate::words::grouped;

/// The most host and managed memory that a program may hold at once, touched or not.
pub const MAX_HOST_BYTES: u64 = 128 << 30;

/// Bytes allocated and not yet freed.
#[derive(Clone, Debug, Default)]
pub struct Usage {
    pub device: u64,
    host: u64,
}

impl Usage {
    fn of(&mut self, kind: Kind) -> &mut u64 {
        if kind == Kind::Device { &mut self.device } else { &mut self.host }
    }
}

pub fn kind(number: u64) -> Kind {
    let kinds = [Kind::Pinned, Kind::Managed, Kind::Device, Kind::Literal];
    kinds.into_iter().find(|&kind| kind as u64 == number).unwrap_or(Kind::Host)
}

/// Yields null, with a warning, where there is no room.
pub fn allocate(world: &mut World, kind: Kind, size: u64, at: Span) -> u64 {
    let (owner, capacity) = match kind {
        Kind::Device => (world.gpu.name, u64::from(world.gpu.memory_mb) << 20),
        _ => ("simulated host", MAX_HOST_BYTES),
    };
    let used = world.runtime.heap.of(kind);
    if size <= capacity.saturating_sub(*used)
        && let Some(address) = world.memory.allocate(kind, size, at)
    {
        *used += size;
        return address;
    }
    let message = format!(
        "allocating {} MB fails: the {owner} has a limit of {} MB, of which {} MB are in use",
        grouped(size.div_ceil(1 << 20)),
        grouped(capacity >> 20),
        grouped(*used >> 20)
    );
    world.diagnose(Diagnostic::warning("out-of-memory", at, message));
    0
}

pub fn free(world: &mut World, address: u64) -> bool {
    let allocation = world.memory.allocation(address);
    let (used, size) = (world.runtime.heap.of(allocation.kind), allocation.size);
    let freed = world.memory.free(address);
    if freed {
        *used = used.saturating_sub(size);
    }
    freed
}

pub fn extent(memory: &Memory, address: u64) -> u64 {
    memory.allocation(address).size.saturating_sub(offset_of(address) as u64)
}
