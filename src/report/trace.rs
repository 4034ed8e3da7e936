//! Replays a block, and puts its requests in the terms of the source.

use rustc_hash::FxHashMap;

use super::arrays::{Arrays, Placed};
use super::picture::{Subject, picture};
use super::{Columns, Picture, Target, Trace, TraceQuery};
use crate::access::{Space, WARP};
use crate::coalescer;
use crate::eval::memory::Window;
use crate::gpu::Gpu;
use crate::ir::{Ty, fold};
use crate::measure::Recorded;
use crate::run::Run;

/// About this many requests are held at once, which sets how many iterations a trace covers.
const REQUESTS: u64 = 16_384;

/// A trace, with what it takes to draw its requests.
pub struct Traced {
    pub trace: Trace,
    block: [u32; 3],
    requests: Vec<Recorded>,
    arrays: Vec<Placed>,
}

impl Traced {
    pub fn new(run: &Run, query: TraceQuery) -> Result<Self, String> {
        let launched =
            run.launches.get(query.launch).ok_or_else(|| format!("there is no launch {}", query.launch))?;
        let (launch, sites) = (&launched.launch, &launched.measurement.accesses);
        if query.block >= launch.blocks() {
            return Err(format!("there is no block {} in a grid of {}", query.block, launch.blocks()));
        }
        let warps = launch.block.iter().product::<u32>().div_ceil(WARP as u32);
        let length = (REQUESTS / (u64::from(warps) * sites.len().max(1) as u64)).clamp(16, 1024) as u32;
        let first = query.iteration / length * length;
        let window = first..first.saturating_add(length);
        let world = run.world_before(query.launch);
        let mut replay = run.replay_in(world.clone(), query.launch, query.block, window.clone());

        // A block that the sample passed over may run an access that the report does not list.
        let numbers: FxHashMap<_, _> = sites.iter().map(|each| each.site).zip(0u32..).collect();
        replay.requests.retain(|recorded| numbers.contains_key(&recorded.site));
        let mut iterations = vec![vec![0; warps as usize]; sites.len()];
        for (site, counts) in replay.iterations {
            numbers
                .get(&site)
                .into_iter()
                .for_each(|&number| iterations[number as usize].clone_from(&counts));
        }
        let mut arrays =
            Arrays { run, world: &world, launch, shared_layout: &replay.shared_layout, placed: Vec::new() };
        let mut columns = Columns::default();
        let mut known = FxHashMap::default();
        for recorded in &replay.requests {
            let access = numbers[&recorded.site];
            columns.push_request(access, recorded, &run.gpu);
            let anchor = recorded.request.lanes().next().map_or(0, |(_, address)| address);
            let mut array = (None, 0);
            for (lane, &address) in recorded.request.addresses.iter().enumerate() {
                let address = if recorded.request.mask >> lane & 1 == 1 { address } else { anchor };
                let area =
                    if recorded.site.space == Space::Shared { anchor } else { Window::of(address).base() };
                if array.0 != Some(area) {
                    array = (
                        Some(area),
                        *known.entry((access, area)).or_insert_with(|| arrays.index(&recorded.site, area)),
                    );
                }
                columns.array.push(array.1);
                columns
                    .offset
                    .push(address.wrapping_sub(arrays.placed[array.1 as usize].start) as i64 as f64);
                columns
                    .value
                    .push(recorded.values.map_or(f64::NAN, |values| number(recorded.site.ty, values[lane])));
            }
        }
        let mut placed = arrays.placed;
        for (index, each) in (0..).zip(&mut placed) {
            each.array.row_bytes =
                each.array.row_bytes.or_else(|| columns.row_bytes(index, each, launch.block));
        }
        let trace = Trace {
            block_index: coordinates(query.block, launch.grid),
            warps,
            window: [window.start, window.end],
            iterations,
            arrays: placed.iter().map(|each| each.array.clone()).collect(),
            complete: replay.complete,
            columns,
        };
        Ok(Self { trace, block: launch.block, requests: replay.requests, arrays: placed })
    }

    pub fn picture(&self, request: usize, gpu: &Gpu) -> Option<Picture> {
        let (recorded, columns) = (self.requests.get(request)?, &self.trace.columns);
        let thread = |lane: usize| {
            let linear = recorded.warp * WARP as u32 + lane as u32;
            (linear < self.block.iter().product()).then(|| coordinates(linear.into(), self.block))
        };
        let target = |lane: usize, address: f64| {
            let index = request * WARP + lane;
            let (placed, offset) = (&self.arrays[columns.array[index] as usize], columns.offset[index]);
            let end = offset + f64::from(recorded.request.width);
            Target {
                address,
                array: placed.array.name.clone(),
                offset,
                element_bytes: placed.array.element_bytes,
                label: placed.label(offset as i64),
                value: Some(columns.value[index]).filter(|value| !value.is_nan()),
                out_of_bounds: placed.array.bytes > 0
                    && (address_below(placed, offset) || end > placed.array.bytes as f64),
            }
        };
        Some(picture(gpu, &Subject { request: &recorded.request, thread: &thread, target: &target }))
    }
}

/// A kernel may be handed a pointer into the middle of a buffer, and look back from it.
fn address_below(placed: &Placed, offset: f64) -> bool {
    let behind =
        if placed.array.space == Space::Shared { 0 } else { crate::eval::memory::offset_of(placed.start) };
    offset < -behind as f64
}

impl Columns {
    fn push_request(&mut self, access: u32, recorded: &Recorded, gpu: &Gpu) {
        let cost = coalescer::cost(gpu, &recorded.request);
        self.access.push(access);
        self.warp.push(recorded.warp);
        self.iteration.push(recorded.iteration);
        self.phase.push(recorded.phase);
        self.mask.push(recorded.request.mask);
        self.transactions.push(cost.transactions as u32);
        self.ideal_transactions.push(cost.ideal_transactions as u32);
    }

    /// The length of a row, where a flat array is used as a matrix: a long step from one thread to its
    /// neighbour in x or y, or from one iteration to the next, beside a short step in another direction.
    fn row_bytes(&self, array: u32, placed: &Placed, block: [u32; 3]) -> Option<u64> {
        let first =
            (0..self.mask.len()).find(|&row| self.array[row * WARP] == array && self.mask[row] & 3 == 3)?;
        let step = |threads: u32, iterations: u32| {
            let wanted = (
                self.access[first],
                self.warp[first] + threads / WARP as u32,
                self.iteration[first] + iterations,
            );
            let row = (first..self.mask.len())
                .find(|&row| (self.access[row], self.warp[row], self.iteration[row]) == wanted)?;
            let lane = threads as usize % WARP;
            (self.mask[row] >> lane & 1 == 1)
                .then(|| (self.offset[row * WARP + lane] - self.offset[first * WARP]).abs() as u64)
        };
        let steps = [step(1, 0), step(block[0], 0).filter(|_| block[0] > 1 && block[1] > 1), step(0, 1)];
        let element = u64::from(placed.array.element_bytes.max(1));
        let is_row =
            |step: &u64| *step >= 8 * element && step.is_multiple_of(element) && *step < placed.array.bytes;
        let long = steps.iter().flatten().copied().find(is_row)?;
        steps.iter().flatten().any(|&short| short <= element).then_some(long)
    }
}

fn coordinates(linear: u64, dims: [u32; 3]) -> [u32; 3] {
    let [x, y, _] = dims.map(u64::from);
    [linear % x, linear / x % y, linear / x / y].map(|index| index as u32)
}

/// The IR does not know whether an integer is signed: bytes are read as unsigned, and wider ones as signed.
fn number(ty: Ty, bits: u64) -> f64 {
    match ty {
        Ty::F32 | Ty::F64 => fold::float(ty, bits),
        Ty::Ptr => f64::NAN,
        Ty::I8 => ty.truncate(bits) as f64,
        _ => ty.signed(bits) as f64,
    }
}
