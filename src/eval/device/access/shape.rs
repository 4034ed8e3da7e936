//! The shapes of requests: where the active lanes lie relative to the lowest, and how often each was made.

use rustc_hash::FxHashMap;

use super::irregular::MAX_SPAN;
use super::reported_address;
use crate::access::{AccessOp, Request, Space, WARP, lanes_of};
use crate::eval::device::code::{Access, IndexKind, Instr, Program};
use crate::eval::device::list::List;
use crate::eval::device::pattern::{Form, VARYING};
use crate::eval::device::register::Register;

use crate::eval::device::warp::Context;
use crate::eval::device::{Event, Machine, PERIOD, Position, Site};
use crate::eval::memory::Window;

/// The shape that an irregular request is laid out in. It matches no key.
pub const SCRATCH: usize = 0;
/// The kinds of [`Space`].
const SPACES: usize = 5;
/// The work of telling the observer of a request.
const EVENT_WORK: u64 = 40;
const MAX_SHAPES: usize = 1 << 15;
/// An instruction pays this for a new shape, so that one whose requests never repeat soon stops making them.
const SHAPE_PRICE: i32 = 256;
const FIRST_CREDIT: i32 = 36 * SHAPE_PRICE;
/// What it earns by finding a shape again.
const SHAPE_REWARD: i32 = 64;

/// What decides a shape, within one window.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Key {
    pub pointer: Form,
    pub index: Form,
    pub mask: u32,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Storage {
    #[default]
    Global,
    Shared,
    Local,
}

impl Storage {
    #[inline(always)]
    pub fn of(window: Window) -> Self {
        match window {
            Window::SHARED => Self::Shared,
            Window::LOCAL => Self::Local,
            _ => Self::Global,
        }
    }
}

/// How the lanes of a request lie, as far as that lets 4-byte words move in vectors.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Run {
    /// Every active lane is at one address.
    Same,
    /// All 32 are side by side.
    Whole,
    /// Each half-warp is side by side.
    Halves,
    /// Each half-warp is at one address.
    TwoSplats,
    /// Each four lanes are side by side, or all idle.
    Quads,
    /// Each four lanes are at one address.
    Splats,
    #[default]
    Apart,
}

/// The active lanes of a request, in bytes from some start.
#[derive(Clone, Default)]
#[repr(C, align(16))]
pub struct Places {
    pub offsets: [u32; WARP],
    pub access: u32,
    pub mask: u32,
}

#[derive(Clone, Default)]
#[repr(C)]
pub struct Shape {
    pub key: Key,
    pub storage: Storage,
    pub run: Run,
    /// All 32 lanes take part, and each lies past the one before it.
    pub rises: bool,
    pub width: u32,
    /// The offset of each four lanes, unless they lie apart.
    pub quads: [u16; 8],
    /// The index of the lane with the least, as a number from zero, is `(base + anchor) & index_bits`.
    anchor: u64,
    index_bits: u64,
    /// The most that this may be, if no lane's index is to wrap around.
    index_limit: u64,
    scale: u64,
    offset: u64,
    /// The least that the lowest address may be, and how much more.
    start: u64,
    room: u64,
    /// The other shape that followed this one last time.
    follower: usize,
    first_counter: usize,
    /// Where a block counts the site's requests, warp by warp.
    pub slot: usize,
    /// From the lowest address to the end of the last lane's bytes.
    pub span: usize,
    /// In local memory, each lane's offset includes the start of that lane's part.
    pub places: Places,
    pub space: Option<Space>,
}

impl Shape {
    /// The lowest address of a request of this shape, if every lane is aligned and in bounds.
    #[inline(always)]
    pub fn lowest(&self, pointer: u64, index: u64, width: u32) -> Option<u64> {
        let index = index.wrapping_add(self.anchor) & self.index_bits;
        let lowest = pointer.wrapping_add(index.wrapping_mul(self.scale)).wrapping_add(self.offset);
        let is_aligned = lowest as u32 & (width - 1) == 0;
        (index <= self.index_limit && lowest.wrapping_sub(self.start) <= self.room && is_aligned)
            .then_some(lowest)
    }

    #[inline(always)]
    pub fn counter(&self, lowest: u64, width_bits: u32) -> usize {
        self.first_counter + ((lowest % PERIOD) as usize >> width_bits)
    }
}

/// What one instruction remembers.
#[derive(Clone)]
pub struct Port {
    /// The shape of its last request.
    pub shape: usize,
    /// The last shape that stood in for a request with idle lanes.
    whole: usize,
    credit: i32,
}

/// The first request to be counted by a counter.
struct First {
    shape: usize,
    lowest: u64,
    position: Position,
    time: u64,
}

pub struct Shapes {
    pub all: List<Shape>,
    pub ports: List<Port>,
    /// For each shape, one for each alignment within the period. Negative until it is used.
    pub counters: List<f64>,
    by_key: FxHashMap<u128, usize>,
    firsts: Vec<First>,
    /// For each site and space, the slot that it has been given.
    slots: List<Option<usize>>,
    pub slots_end: usize,
}

impl Shapes {
    pub fn new(program: &Program) -> Self {
        let ports = List::filled(
            program.accesses.len(),
            Port { shape: SCRATCH, whole: SCRATCH, credit: FIRST_CREDIT },
        );
        Self {
            all: List::filled(1, Shape::default()),
            ports,
            counters: List::default(),
            by_key: FxHashMap::default(),
            firsts: Vec::new(),
            slots: List::filled(SPACES * program.sites.len(), None),
            slots_end: 0,
        }
    }
}

impl Machine<'_> {
    /// A request's shape and its lowest address. `None` where it has no shape, or a fault.
    #[inline(always)]
    pub(super) fn find_shape(&mut self, regs: &[Register], mask: u32, instr: &Instr) -> Option<(usize, u64)> {
        let (pointer, index) = (&regs[instr.a as usize], &regs[instr.b as usize]);
        let port = &mut self.shapes.ports[instr.x as usize];
        let last = &self.shapes.all[port.shape];
        if last.key == (Key { pointer: pointer.form, index: index.form, mask })
            && let Some(lowest) = last.lowest(pointer.base, index.base, last.width)
        {
            return Some((port.shape, lowest));
        }
        port.credit = (port.credit + 1).min(FIRST_CREDIT);
        // An instruction that is in debt does not even look.
        if self.is_watched || port.credit < 0 { None } else { self.search_shapes(regs, mask, instr) }
    }

    #[inline(never)]
    fn search_shapes(&mut self, regs: &[Register], mask: u32, instr: &Instr) -> Option<(usize, u64)> {
        let (access, port) =
            (&self.program.accesses[instr.x as usize], &mut self.shapes.ports[instr.x as usize]);
        let may_add = self.shapes.all.len() < MAX_SHAPES;
        let (pointer, pointer_form) = self.patterns.recognise(&regs[instr.a as usize], true, mask, may_add);
        let (index, index_form) =
            self.patterns.recognise(&regs[instr.b as usize], access.index == IndexKind::Wide, mask, may_add);
        let key = Key { pointer: pointer_form, index: index_form, mask };
        self.surcharge += 4;
        let last = &self.shapes.all[port.shape];
        let previous = port.shape;
        for id in [previous, last.follower] {
            let shape = &self.shapes.all[id];
            if shape.key == key
                && let Some(lowest) = shape.lowest(pointer, index, shape.width)
            {
                port.shape = id;
                return Some((id, lowest));
            }
        }

        if (pointer_form | index_form) & VARYING != 0 {
            port.credit -= SHAPE_PRICE / 4;
            return None;
        }
        let id = self.shape_for(instr.x, key, Window::of(pointer.wrapping_add_signed(access.offset)))?;
        self.shapes.ports[instr.x as usize].shape = id;
        if previous != SCRATCH {
            self.shapes.all[previous].follower = id;
        }
        Some((id, self.shapes.all[id].lowest(pointer, index, access.width).filter(|_| id != SCRATCH)?))
    }

    /// The shape in global memory that a request would have with all 32 lanes, and its lowest address.
    #[inline(always)]
    pub(super) fn whole_warp_shape(&mut self, regs: &[Register], instr: &Instr) -> Option<(usize, u64)> {
        let (pointer, index) = (&regs[instr.a as usize], &regs[instr.b as usize]);
        let (key, port) =
            (Key { pointer: pointer.form, index: index.form, mask: u32::MAX }, instr.x as usize);
        let mut id = self.shapes.ports[port].whole;
        if self.shapes.all[id].key != key {
            let window = Window::of(pointer.base);
            let is_regular = (key.pointer | key.index) & VARYING == 0;
            (is_regular && Storage::of(window) == Storage::Global).then_some(())?;
            id = self.shape_for(instr.x, key, window).filter(|&id| id != SCRATCH)?;
            self.shapes.ports[port].whole = id;
        }
        let shape = &self.shapes.all[id];
        Some((id, shape.lowest(pointer.base, index.base, shape.width)?))
    }

    /// Looks a shape up, or makes it if the instruction can pay. The scratch shape stands for one that is faulty.
    #[inline(never)]
    fn shape_for(&mut self, access: u32, key: Key, window: Window) -> Option<usize> {
        let port = &mut self.shapes.ports[access as usize];
        let name: u128 = bytemuck::cast([access, window.0, key.pointer << 16 | key.index, key.mask]);
        if let Some(&id) = self.shapes.by_key.get(&name) {
            port.credit += SHAPE_REWARD;
            return Some(id);
        }
        (port.credit > -FIRST_CREDIT && self.shapes.all.len() < MAX_SHAPES).then_some(())?;
        port.credit -= SHAPE_PRICE;
        let id = self.add_shape(access, key, window).unwrap_or(SCRATCH);
        self.shapes.by_key.insert(name, id);
        Some(id)
    }

    /// `None` where no request of this shape could be free of faults.
    #[inline(never)]
    fn add_shape(&mut self, access_index: u32, key: Key, window: Window) -> Option<usize> {
        let access = &self.program.accesses[access_index as usize];
        self.surcharge += 200;
        let (pointers, indices) = (self.patterns[key.pointer].lanes(), self.patterns[key.index].lanes());
        let lanes = lanes_of(key.mask);
        let least_index = i64::from(lanes.clone().map(|lane| indices[lane]).min()?);
        let index_range = i64::from(lanes.clone().map(|lane| indices[lane]).max()?) - least_index;
        let scale = i64::from(i32::try_from(access.scale).ok()?);
        let byte = |lane: usize| {
            (i64::from(indices[lane]) - least_index).checked_mul(scale)?.checked_add(pointers[lane].into())
        };
        let lowest = lanes.clone().map(byte).min()??;

        let storage = Storage::of(window);
        let (mut places, mut reach, mut span) =
            (Places { access: access_index, mask: key.mask, ..Places::default() }, 0, 0);
        for lane in lanes {
            let offset = u32::try_from(byte(lane)?.checked_sub(lowest)?).ok();
            let offset =
                offset.filter(|offset| offset % access.width == 0 && u64::from(*offset) < MAX_SPAN)?;
            places.offsets[lane] =
                offset + if storage == Storage::Local { lane as u32 * self.local_stride } else { 0 };
            (reach, span) = (reach.max(offset + access.width), span.max(places.offsets[lane] + access.width));
        }
        let (start, size) = self.reach(access, window);
        (self.is_permitted(access, window) && access.width.is_power_of_two()).then_some(())?;

        let (bias, index_bits) = match access.index {
            IndexKind::Signed32 => (1 << 31, u32::MAX.into()),
            IndexKind::Unsigned32 => (0, u32::MAX.into()),
            IndexKind::Wide => (0, u64::MAX),
        };
        let space = self.space(access, window);
        let run = run_of(&places, access.width);
        let shape = Shape {
            key,
            storage,
            run,
            rises: key.mask == u32::MAX && places.offsets.is_sorted_by(|a, b| a < b),
            width: access.width,
            quads: std::array::from_fn(|quad| places.offsets[4 * quad] as u16),
            anchor: (least_index + bias) as u64,
            index_bits,
            index_limit: if access.index == IndexKind::Wide {
                u64::MAX
            } else {
                index_bits - index_range as u64
            },
            scale: scale as u64,
            offset: access.offset.wrapping_add(lowest).wrapping_sub(bias * scale) as u64,
            start,
            room: size.checked_sub(reach.into())?,
            follower: SCRATCH,
            first_counter: self.shapes.counters.len(),
            // What is not counted needs a slot all the same.
            slot: self.slot(access, space.unwrap_or(Space::Constant)),
            span: span as usize,
            places,
            space,
        };
        self.shapes
            .counters
            .grow(shape.first_counter + (PERIOD as usize).div_ceil(access.width as usize), -1.0);
        self.shapes.all.push(shape);
        if access.op != AccessOp::Load {
            self.writes.note_window(window);
        }
        Some(self.shapes.all.len() - 1)
    }

    #[inline(never)]
    pub(super) fn note_first(&mut self, context: &Context, shape: usize, lowest: u64) {
        let position = self.position(context, self.shapes.all[shape].slot);
        self.time += 1;
        self.surcharge += 2 * EVENT_WORK;
        self.shapes.firsts.push(First { shape, lowest, position, time: self.time });
    }

    #[inline(always)]
    pub(super) fn slot(&mut self, access: &Access, space: Space) -> usize {
        let shapes = &mut self.shapes;
        let slot =
            *shapes.slots[SPACES * access.site as usize + space as usize].get_or_insert(shapes.slots_end);
        if slot == shapes.slots_end {
            shapes.slots_end += WARP;
            self.block.requests.grow(shapes.slots_end, 0);
        }
        slot
    }

    /// Where the request that was counted last stands.
    fn position(&self, context: &Context, slot: usize) -> Position {
        let iteration = self.block.requests[slot + context.index as usize].wrapping_sub(1);
        Position { block: self.block.number, warp: context.index, iteration }
    }

    /// Makes a request an event of its own.
    pub(super) fn observe(
        &mut self,
        context: &Context,
        access: &Access,
        request: &Request,
        values: Option<&[u64; WARP]>,
    ) {
        let slot = self.slot(access, request.space);
        let requests = &mut self.block.requests[slot + context.index as usize];
        *requests = requests.wrapping_add(1);
        self.time += 1;
        self.surcharge += EVENT_WORK;
        let event = Event {
            site: Site { space: request.space, ..self.program.sites[access.site as usize] },
            site_index: slot / WARP,
            data_dependent: access.data_dependent,
            request,
            count: context.weight,
            position: self.position(context, slot),
            time: self.time,
            phase: self.block.phase,
            values,
        };
        self.observer.observe(&event);
    }

    /// The address of each lane of a request.
    pub(super) fn addresses_of(&self, shape: &Shape, lowest: u64) -> [u64; WARP] {
        let stride = if shape.storage == Storage::Local { self.local_stride } else { 0 };
        std::array::from_fn(|lane| {
            lowest + u64::from(shape.places.offsets[lane].wrapping_sub(lane as u32 * stride))
        })
    }

    /// Tells the observer what the counters hold.
    pub(in crate::eval::device) fn report_repeats(&mut self) {
        for First { shape, lowest, position, time } in std::mem::take(&mut self.shapes.firsts) {
            let shape = &self.shapes.all[shape];
            let Some(space) = shape.space else { continue };
            let access = &self.program.accesses[shape.places.access as usize];
            let addresses = self.addresses_of(shape, reported_address(space, lowest));
            let request = &access.request(space, shape.places.mask, addresses);
            self.observer.observe(&Event {
                site: Site { space, ..self.program.sites[access.site as usize] },
                site_index: shape.slot / WARP,
                data_dependent: access.data_dependent,
                request,
                count: self.shapes.counters[shape.counter(lowest, shape.width.ilog2())],
                position,
                time,
                phase: 0,
                values: None,
            });
        }
    }
}

fn run_of(places: &Places, width: u32) -> Run {
    let (mask, offsets) = (places.mask, &places.offsets);
    // Whether, within each group of lanes, each is `step` bytes past the one before.
    let steps = |group: usize, step: u32| {
        lanes_of(mask)
            .all(|lane| offsets[lane] == offsets[lane / group * group] + step * (lane % group) as u32)
    };
    let has_whole_quads = lanes_of(mask).all(|lane| mask >> (lane & !3) & 15 == 15);
    match mask {
        _ if offsets.iter().all(|&offset| offset == 0) => Run::Same,
        _ if offsets.iter().any(|&offset| offset + width > u16::MAX.into()) => Run::Apart,
        u32::MAX if steps(32, 4) && offsets[0] == 0 => Run::Whole,
        u32::MAX if steps(16, 4) => Run::Halves,
        _ if has_whole_quads && steps(4, 4) => Run::Quads,
        _ if steps(16, 0) => Run::TwoSplats,
        _ if steps(4, 0) => Run::Splats,
        _ => Run::Apart,
    }
}
