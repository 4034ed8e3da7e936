//! Works out how an access's address would move with each thread index and each turn of a loop.
//!
//! The observed addresses tell only how the lanes of one warp differ. For the rest, the kernel's arithmetic
//! is evaluated for one thread, straight through and ignoring its branches, and then again with one input
//! changed. Helpers, macros and templates are gone by then, so none of them can hide anything.

use la_arena::ArenaMap;

use crate::eval::Launch;
use crate::eval::memory::Memory;
use crate::ir::cfg::Cfg;
use crate::ir::{BlockId, Function, Index, Intrinsic, Op, Ty, Value, WarpOp, fold};
use crate::measure::Site;
use crate::run::Run;

/// Loops beyond this many are not probed.
const MAX_LOOPS: usize = 24;
/// Stands for a loaded integer that is no longer in memory. Those in addresses are mostly pitches.
const UNKNOWN: u64 = 1024;

/// How one access's address moves, in bytes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Motion {
    /// Its address in the thread that was probed. Only differences between accesses mean anything.
    pub address: u64,
    /// With `threadIdx.x`, `.y` and `.z`.
    pub thread: [i64; 3],
    /// With `blockIdx.x` and `.y`.
    pub block: [i64; 2],
    /// The shortest step that any loop gives it. Zero where none moves it.
    pub turn: i64,
}

impl Motion {
    /// The length of a row of its array, where rows do not start on multiples of a boundary.
    pub fn row_bytes(&self, boundary: u64) -> Option<u64> {
        let steps = [self.thread[1], self.block[0], self.block[1], self.turn].map(i64::unsigned_abs);
        steps.into_iter().find(|&step| step > boundary && !step.is_multiple_of(boundary))
    }
}

/// The motion of each access of a launch.
pub fn motions(run: &Run, launch: usize) -> Vec<Motion> {
    let launched = &run.launches[launch];
    let function = &run.module.functions[launched.launch.kernel];
    let probe =
        Probe { function, cfg: Cfg::new(function), launch: &launched.launch, memory: &run.world.memory };
    let start = probe.evaluate(None);
    let after = |change| probe.evaluate(Some((change, &start)));
    let threads = [0, 1, 2].map(|axis| after(Change::Raise(Index::ThreadIdx, axis)));
    let blocks = [0, 1].map(|axis| after(Change::Raise(Index::BlockIdx, axis)));
    let headers = probe.cfg.order.iter().filter(|&&block| probe.is_header(block)).take(MAX_LOOPS);
    let turned: Vec<Values> = headers.map(|&header| after(Change::Turn(header))).collect();

    let motion = |site: &Site| {
        let mut pointers = probe.pointers(site);
        let first = pointers.next()?;
        let address = probe.value(&start, first);
        let distance = |values: &Values, pointer| probe.value(values, pointer).wrapping_sub(address) as i64;
        let copies = pointers.map(|copy| distance(&start, copy));
        let turns = turned.iter().map(|values| distance(values, first)).chain(copies);
        Some(Motion {
            address,
            thread: threads.each_ref().map(|values| distance(values, first)),
            block: blocks.each_ref().map(|values| distance(values, first)),
            turn: turns.filter(|&turn| turn != 0).min_by_key(|turn| turn.unsigned_abs()).unwrap_or(0),
        })
    };
    launched.measurement.accesses.iter().map(|each| motion(&each.site).unwrap_or_default()).collect()
}

type Values = ArenaMap<Value, u64>;

/// What differs from the first evaluation.
#[derive(Clone, Copy, PartialEq)]
enum Change {
    /// One axis of a built-in index is one higher.
    Raise(Index, u8),
    /// The loop with this header is in its second turn.
    Turn(BlockId),
}

struct Probe<'a> {
    function: &'a Function,
    cfg: Cfg,
    launch: &'a Launch,
    memory: &'a Memory,
}

impl Probe<'_> {
    /// Every value in one thread of the middle block, with each loop in its first turn; or the same after a
    /// change. Loads then keep their values, so that what moves an address is the kernel and not its data.
    fn evaluate(&self, changed: Option<(Change, &Values)>) -> Values {
        let (change, first) = changed.unzip();
        let mut values = Values::default();
        for &block in &self.cfg.order {
            let earlier = first.filter(|_| change == Some(Change::Turn(block)));
            for &value in &self.function.blocks[block].insts {
                let bits = match (&self.function.insts[value].op, first) {
                    (Op::Phi(entries), _) => self.phi(block, entries, earlier, &values),
                    (Op::Load { .. }, Some(first)) => self.value(first, value),
                    _ => self.compute(value, change, &values),
                };
                values.insert(value, bits);
            }
        }
        values
    }

    fn phi(
        &self,
        block: BlockId,
        entries: &[(BlockId, Value)],
        earlier: Option<&Values>,
        now: &Values,
    ) -> u64 {
        let wanted = entries.iter().filter(|entry| self.is_back_edge(entry.0, block) == earlier.is_some());
        let entry = wanted.min_by_key(|entry| self.function.insts[entry.1].op.is_floating());
        entry.map_or(0, |entry| self.value(earlier.unwrap_or(now), entry.1))
    }

    fn compute(&self, value: Value, change: Option<Change>, values: &Values) -> u64 {
        let inst = &self.function.insts[value];
        let (get, ty_of) = (|value| self.value(values, value), |value: Value| self.function.insts[value].ty);
        let load = |address| {
            let stand_in = if inst.ty == Ty::Ptr { 0 } else { UNKNOWN };
            self.memory.load(address, inst.ty.size()).unwrap_or(stand_in)
        };
        match inst.op {
            Op::Binary { op, lhs, rhs, .. } => fold::binary(op, inst.ty, get(lhs), get(rhs)),
            Op::Compare(cmp, a, b) => fold::compare(cmp, ty_of(a), get(a), get(b)).into(),
            Op::Cast(cast, a) => fold::cast(cast, ty_of(a), inst.ty, get(a)),
            Op::Select { cond, then, otherwise } => get(if get(cond) == 0 { otherwise } else { then }),
            Op::PtrAdd(pointer, offset) => get(pointer).wrapping_add(get(offset)),
            Op::Load { ptr, count: 1, .. } => load(get(ptr)),
            // A wide load stands for its address, from which its parts are read.
            Op::Load { ptr, .. } => get(ptr),
            Op::Extract(whole, part) => {
                load(get(whole).wrapping_add(u64::from(part) * u64::from(inst.ty.size())))
            }
            Op::Intrinsic(Intrinsic::Warp(WarpOp::LaneId), _) => {
                (change == Some(Change::Raise(Index::ThreadIdx, 0))).into()
            }
            Op::Intrinsic(Intrinsic::Index(index, axis), _) => {
                u64::from(change == Some(Change::Raise(index, axis)))
                    + u64::from(match index {
                        Index::ThreadIdx => 0,
                        Index::BlockIdx => (self.launch.grid[usize::from(axis)] - 1) / 2,
                        Index::BlockDim => self.launch.block[usize::from(axis)],
                        Index::GridDim => self.launch.grid[usize::from(axis)],
                    })
            }
            _ => 0,
        }
    }

    fn value(&self, values: &Values, value: Value) -> u64 {
        match self.function.insts[value].op {
            Op::Const(bits) => bits,
            Op::Param(index) => self.launch.args[index as usize],
            _ => values.get(value).copied().unwrap_or(0),
        }
    }

    /// The pointer of each copy of an access.
    fn pointers<'s>(&'s self, site: &'s Site) -> impl Iterator<Item = Value> + 's {
        let insts = self.cfg.order.iter().flat_map(|&block| &self.function.blocks[block].insts);
        insts.map(|&value| &self.function.insts[value]).filter(|inst| inst.loc == site.loc).filter_map(
            |inst| match inst.op {
                Op::Load { ptr, .. } | Op::Store { ptr, .. } | Op::Atomic { ptr, .. } => Some(ptr),
                _ => None,
            },
        )
    }

    fn is_back_edge(&self, from: BlockId, to: BlockId) -> bool {
        self.cfg.is_reachable(from) && self.cfg.position(from) >= self.cfg.position(to)
    }

    fn is_header(&self, block: BlockId) -> bool {
        self.cfg.predecessors(block).iter().any(|&from| self.is_back_edge(from, block))
    }
}
