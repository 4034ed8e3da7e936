//! Finds races in shared memory, and reads of it before any write.
//!
//! A block logs its requests between two barriers, and the log is checked byte by byte. Blocks mostly
//! repeat each other, so the verdict on a log is remembered: the check becomes a walk from one set of
//! written bytes to the next. Lanes of one warp never race, and nor do two volatile or atomic accesses.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Machine;
use super::access::{Places, Shapes};
use super::code::Root;
use super::list::List;
use crate::access::{AccessOp, lanes_of};
use crate::ir::AtomicOp;

const MAX_LOG: usize = 1 << 16;
/// Checking ends once the sets of written bytes take this much memory.
const MAX_STATE_BYTES: usize = 32 << 20;
/// Marks an entry whose places are the log's own.
const SCATTERED: u32 = 1 << 31;

/// A block's requests since its last barrier.
#[derive(Default)]
pub struct Log {
    /// The number of a shape or of scattered places, and the lowest address times 32 plus the warp.
    entries: List<[u32; 2]>,
    /// How many of those are in use.
    len: usize,
    /// Each with its span.
    scattered: Vec<(Places, u32)>,
    /// The bytes written before those requests, as an index into the states.
    state: usize,
}

impl Log {
    #[inline(always)]
    pub fn push(&mut self, shape: usize, start: u32, warp: u32) {
        if !self.has_room() {
            self.entries.grow(2 * self.len + 64, [0; 2]);
        }
        self.entries[self.len] = [shape as u32, start << 5 | warp];
        self.len += 1;
    }

    pub fn push_scattered(&mut self, places: &Places, start: u32, span: u32, warp: u32) {
        self.push(SCATTERED as usize | self.scattered.len(), start, warp);
        self.scattered.push((places.clone(), span));
    }

    /// Whether a push would need no allocation.
    #[inline(always)]
    pub fn has_room(&self) -> bool {
        self.len < self.entries.len()
    }

    /// The places of an entry, and their span.
    fn places<'a>(&'a self, id: u32, shapes: &'a Shapes) -> (&'a Places, u32) {
        match self.scattered.get((id ^ SCATTERED) as usize) {
            Some((places, span)) => (places, *span),
            None => (&shapes.all[id as usize].places, shapes.all[id as usize].span as u32),
        }
    }

    #[inline(always)]
    fn entries(&self) -> &[[u32; 2]] {
        &self.entries[..self.len]
    }

    pub fn is_full(&self) -> bool {
        self.len + 8 * self.scattered.len() >= MAX_LOG
    }

    pub fn clear(&mut self) {
        self.len = 0;
        self.scattered.clear();
        self.state = 0;
    }
}

#[derive(Default)]
pub struct Hazards {
    /// Set once shared memory may have been written in ways that no log shows.
    pub is_off: bool,
    /// Sets of cells that have been written. State 0 is the empty set, and state `i + 1` is `states[i]`.
    states: Vec<Vec<u64>>,
    state_by_hash: FxHashMap<u64, usize>,
    /// From a state and the hash of a log to the next state.
    next: FxHashMap<(usize, u64), usize>,
    /// Bytes to a cell, as a power of two: the narrowest access decides.
    cell_bits: Option<u32>,
    cells: List<Cell>,
    /// Counts the checks, so that cells need no clearing.
    check: u32,
}

/// What happened to a few bytes within one log.
#[derive(Clone, Copy, Default)]
struct Cell {
    check: u32,
    /// The warps that write it at all, those that do so with a plain store, and those that have so far.
    writers: u32,
    plain_writers: u32,
    written_by: u32,
    /// The access of the first write, and of the last.
    writes: [u32; 2],
}

/// A read that went wrong.
pub struct Hazard {
    pub access: u32,
    pub warp: u32,
    pub lane: usize,
    pub offset: u32,
    /// The access and the warp that it races with. `None` where it reads what nothing has written.
    pub rival: Option<(u32, u32)>,
}

impl Machine<'_> {
    /// Checks and empties the current block's log.
    #[inline(always)]
    pub(super) fn check_hazards(&mut self) {
        if self.block.log.len > 0 {
            self.check_log();
        }
    }

    #[inline(never)]
    fn check_log(&mut self) {
        let log = &self.block.log;
        let key = (log.state, FxBuildHasher.hash_one(bytemuck::cast_slice::<_, u8>(log.entries())));
        let is_regular = log.scattered.is_empty();
        let state = match self.hazards.next.get(&key) {
            _ if self.hazards.is_off || self.block.is_guessing => log.state,
            Some(&state) if is_regular => state,
            _ if !is_regular && self.is_harmless() => log.state,
            _ => {
                let state = self.replay_log();
                if is_regular && self.hazards.next.len() < MAX_LOG {
                    self.hazards.next.insert(key, state);
                }
                state
            }
        };
        self.block.log.clear();
        self.block.log.state = state;
    }

    /// Whether the log holds only loads, or only atomics, and all within bytes that have been written.
    fn is_harmless(&self) -> bool {
        let (log, hazards) = (&self.block.log, &self.hazards);
        let (Some(written), Some(bits)) = (hazards.states.get(log.state.wrapping_sub(1)), hazards.cell_bits)
        else {
            return false;
        };
        let mut first_op = None;
        log.entries().iter().all(|&[id, place]| {
            let (places, span) = log.places(id, &self.shapes);
            let op = self.program.accesses[places.access as usize].op;
            op != AccessOp::Store
                && op == *first_op.get_or_insert(op)
                && covers(written, place >> 5 >> bits, span >> bits)
        })
    }

    /// Reports the log's hazards, and yields the state after it.
    fn replay_log(&mut self) -> usize {
        let accesses = &self.program.accesses;
        let (hazards, log) = (&mut self.hazards, &self.block.log);
        let narrowest = || {
            accesses
                .iter()
                .filter(|access| !matches!(access.root, Root::Param(_) | Root::Local { .. }))
                .map(|access| access.width)
                .min()
        };
        let bits = *hazards.cell_bits.get_or_insert_with(|| narrowest().unwrap_or(4).clamp(1, 4).ilog2());
        let cells = self.block.shared.len().div_ceil(1 << bits);
        hazards.cells.grow(cells, Cell::default());
        hazards.check += 1;
        let check = hazards.check;
        let mut written = match log.state.checked_sub(1) {
            Some(index) => hazards.states[index].clone(),
            None => vec![0; cells.div_ceil(64)],
        };

        let requests = log.entries().iter().map(|&[id, place]| {
            let places = log.places(id, &self.shapes).0;
            (places, &accesses[places.access as usize], place >> 5, place & 31)
        });
        let cells_at =
            |offset: u32, width: u32| (offset >> bits) as usize..((offset + width) >> bits) as usize;
        for (places, access, start, warp) in requests.clone().filter(|request| request.1.op != AccessOp::Load)
        {
            for index in
                lanes_of(places.mask).flat_map(|lane| cells_at(start + places.offsets[lane], access.width))
            {
                let cell = &mut hazards.cells[index];
                if cell.check != check {
                    *cell = Cell { check, writes: [places.access; 2], ..Cell::default() };
                }
                cell.writers |= 1 << warp;
                cell.plain_writers |= u32::from(!access.volatile) << warp;
                cell.writes[1] = places.access;
            }
        }
        let mut found: Vec<Hazard> = Vec::new();
        for (places, access, start, warp) in requests {
            for lane in lanes_of(places.mask) {
                let offset = start + places.offsets[lane];
                let (mut is_written, mut rival) = (false, None);
                for index in cells_at(offset, access.width) {
                    let cell = &mut hazards.cells[index];
                    is_written |= written[index / 64] >> (index % 64) & 1 != 0;
                    if cell.check != check {
                        continue;
                    }
                    let others =
                        if access.volatile { cell.plain_writers } else { cell.writers } & !(1 << warp);
                    let part = ((index << bits) as u32 - offset) / access.ty.size();
                    if others != 0 && access.unused >> part & 1 == 0 && cell.written_by >> warp & 1 == 0 {
                        let is_first = others.trailing_zeros() < warp;
                        rival = Some((cell.writes[usize::from(!is_first)], others.trailing_zeros()));
                    }
                    if access.op != AccessOp::Load {
                        cell.written_by |= 1 << warp;
                        written[index / 64] |= 1 << (index % 64);
                    }
                }
                let reads = access.op != AccessOp::Store && access.atomic != Some(AtomicOp::Exchange);
                if reads
                    && (rival.is_some() || !is_written)
                    && found.iter().all(|old| old.access != places.access)
                {
                    found.push(Hazard { access: places.access, warp, lane, offset, rival });
                }
            }
        }
        self.surcharge += 50 * log.len as u64;
        found.iter().for_each(|hazard| self.report_hazard(hazard));
        self.state_of(written)
    }

    fn state_of(&mut self, written: Vec<u64>) -> usize {
        let hazards = &mut self.hazards;
        let hash = FxBuildHasher.hash_one(bytemuck::cast_slice::<_, u8>(&written));
        *hazards.state_by_hash.entry(hash).or_insert_with(|| {
            hazards.is_off |= (hazards.states.len() + 1) * (8 * written.len() + 64) > MAX_STATE_BYTES;
            hazards.states.push(written);
            hazards.states.len()
        })
    }
}

/// Whether a set holds `count` cells in a row.
fn covers(set: &[u64], first: u32, count: u32) -> bool {
    let last = first + count.max(1) - 1;
    (first / 64..=last / 64).all(|word| {
        let before = if word == first / 64 { (1 << (first % 64)) - 1 } else { 0 };
        let after = if word == last / 64 { !1 << (last % 64) } else { 0 };
        set.get(word as usize).is_some_and(|bits| bits | before | after == u64::MAX)
    })
}
