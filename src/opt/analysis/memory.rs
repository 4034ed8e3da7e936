//! What each instruction does to memory, and whether two of them may touch the same bytes.
//!
//! This is as sharp as nvcc's analysis and no sharper: types tell nothing apart but the fields of one struct,
//! and `a[2 * i]` may alias `a[2 * j + 1]`.

use std::ops::Range;

use la_arena::{Arena, Idx};
use rustc_hash::FxHashMap;

use super::linear::Linear;
use super::objects::{Escapes, Object};
use crate::access::Space;
use crate::ir::cfg::Cfg;
use crate::ir::{BinOp, Block, BlockId, Function, Global, Intrinsic, Op, Path, Ty, Value, WarpOp};
use crate::opt::edit::Table;

/// The most blocks that a search for writes looks through.
const MAX_BLOCKS: usize = 100;

/// An address without its constant part.
pub struct Base {
    pub terms: Vec<(Value, i64)>,
    /// The pointer among the terms.
    pub root: Value,
    pub objects: Vec<Object>,
    /// The root's number, where it is a parameter.
    param: Option<usize>,
}

/// Some bytes of memory.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub base: Idx<Base>,
    pub offset: i64,
    pub size: u32,
    /// The size of the elements that variable indices step over. Zero where there are none.
    grain: u64,
    /// Whether the program promises that nothing writes here, as with `__ldg`.
    read_only: bool,
}

impl Place {
    pub fn is_same(&self, other: &Self) -> bool {
        (self.base, self.offset, self.size) == (other.base, other.offset, other.size)
    }

    pub fn contains(&self, other: &Self) -> bool {
        self.base == other.base && self.offset <= other.offset && other.end() <= self.end()
    }

    pub fn end(&self) -> i64 {
        self.offset.saturating_add(self.size.into())
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Effect {
    Load(Place),
    Store(Place),
    /// A volatile load, which stays where it is.
    Watch(Place),
    /// An atomic or a volatile store.
    Update(Place),
    /// A barrier, a fence or a call: anything that others can reach may be read and written.
    Barrier,
}

impl Effect {
    pub fn place(&self) -> Option<&Place> {
        match self {
            Self::Load(place) | Self::Store(place) | Self::Watch(place) | Self::Update(place) => Some(place),
            Self::Barrier => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Event {
    pub inst: Value,
    pub effect: Effect,
}

/// Which half of nvcc a pass stands for. To NVVM a shuffle or a vote is a barrier; ptxas knows better.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Compiler {
    Nvvm,
    Ptxas,
}

/// The size of a struct, and the offsets of its members.
type Record = (u32, Vec<u32>);

pub struct Memory<'a> {
    pub globals: &'a Arena<Global>,
    pub cfg: Cfg,
    /// Each block's events, in order.
    pub events: Table<Block, Vec<Event>>,
    pub bases: Arena<Base>,
    pub escapes: Escapes,
    by_terms: FxHashMap<Vec<(Value, i64)>, Idx<Base>>,
    /// What each parameter points at.
    records: Vec<Record>,
}

impl<'a> Memory<'a> {
    pub fn new(function: &Function, globals: &'a Arena<Global>, compiler: Compiler) -> Self {
        let cfg = Cfg::new(function);
        let mut insts = cfg.order.iter().flat_map(|&block| function.blocks[block].insts.iter().copied());
        let mut memory = Self {
            globals,
            escapes: Escapes::new(function, globals, &mut insts),
            cfg,
            events: Table::new(Vec::new()),
            bases: Arena::new(),
            by_terms: FxHashMap::default(),
            records: function
                .params
                .iter()
                .map(|param| (param.pointee_size, param.members.clone()))
                .collect(),
        };
        for block in memory.cfg.order.clone() {
            for &inst in &function.blocks[block].insts {
                if let Some(effect) = memory.effect(function, inst, compiler) {
                    memory.events[block].push(Event { inst, effect });
                }
            }
        }
        memory
    }

    /// Every event, each after those that dominate it.
    pub fn all_events(&self) -> impl Iterator<Item = &Event> + Clone {
        self.events_in(&self.cfg.order)
    }

    pub fn events_in<'b>(&'b self, blocks: &'b [BlockId]) -> impl Iterator<Item = &'b Event> + Clone {
        blocks.iter().flat_map(|&block| &self.events[block])
    }

    fn effect(&mut self, function: &Function, inst: Value, compiler: Compiler) -> Option<Effect> {
        let size = function.type_of(inst).size();
        Some(match *function.op(inst) {
            Op::Load { ptr, count, mem } => {
                let mut place = self.place(function, ptr, size * u32::from(count));
                place.read_only = mem.path != Path::Plain;
                if mem.volatile { Effect::Watch(place) } else { Effect::Load(place) }
            }
            Op::Store { ptr, ref values, mem } => {
                let place =
                    self.place(function, ptr, function.type_of(values[0]).size() * values.len() as u32);
                if mem.volatile { Effect::Update(place) } else { Effect::Store(place) }
            }
            Op::Atomic { ptr, .. } => Effect::Update(self.place(function, ptr, size)),
            Op::Intrinsic(Intrinsic::Math(_) | Intrinsic::Index(..) | Intrinsic::Warp(WarpOp::LaneId), _) => {
                return None;
            }
            Op::Intrinsic(Intrinsic::Warp(WarpOp::Shuffle | WarpOp::Ballot | WarpOp::Match), _)
                if compiler == Compiler::Ptxas =>
            {
                return None;
            }
            Op::Intrinsic(..) | Op::Call { .. } | Op::Launch { .. } | Op::Copy { .. } | Op::Zero { .. } => {
                Effect::Barrier
            }
            _ => return None,
        })
    }

    fn place(&mut self, function: &Function, ptr: Value, size: u32) -> Place {
        let address = Linear::of(function, ptr);
        let base = self.intern(function, address.terms, ptr);
        Place { base, offset: address.constant, size, grain: grain(function, ptr), read_only: false }
    }

    fn intern(&mut self, function: &Function, terms: Vec<(Value, i64)>, fallback_root: Value) -> Idx<Base> {
        *self.by_terms.entry(terms).or_insert_with_key(|terms| {
            let root = terms.iter().map(|term| term.0).find(|&term| function.type_of(term) == Ty::Ptr);
            let root = root.unwrap_or(fallback_root);
            let param = if let Op::Param(i) = *function.op(root) { Some(i as usize) } else { None };
            let objects = Object::behind(function, self.globals, root);
            self.bases.alloc(Base { terms: terms.clone(), root, objects, param })
        })
    }

    /// The same bytes as seen from the end of `source`, where the address depends on `block`'s phis.
    pub fn translate(&mut self, function: &Function, place: Place, block: BlockId, source: BlockId) -> Place {
        let (base, phis) = (&self.bases[place.base], function.phis(block));
        if !base.terms.iter().any(|term| phis.contains(&term.0)) {
            return place;
        }
        let map = |value| if phis.contains(&value) { function.incoming(value, source) } else { value };
        let (root, address) = (base.root, Linear { terms: base.terms.clone(), constant: place.offset });
        let address = address.substituted(function, &map);
        let grain = if phis.contains(&root) { 1 } else { place.grain };
        Place { base: self.intern(function, address.terms, root), offset: address.constant, grain, ..place }
    }

    pub fn objects(&self, place: &Place) -> &[Object] {
        &self.bases[place.base].objects
    }

    /// `None` where it is not counted, or differs from one run to the next.
    pub fn space(&self, place: &Place) -> Option<Space> {
        let objects = self.objects(place);
        objects[0].space().filter(|&space| objects.iter().all(|object| object.space() == Some(space)))
    }

    pub fn may_alias(&self, a: &Place, b: &Place) -> bool {
        if a.base == b.base {
            return a.offset < b.end() && b.offset < a.end();
        }
        let (left, right) = (&self.bases[a.base], &self.bases[b.base]);
        let share = |&one: &Object| right.objects.iter().any(|&other| self.escapes.may_be_same(one, other));
        if !left.objects.iter().any(share) {
            return false;
        }
        if left.root != right.root {
            return !self.members_of(left, a).zip(self.members_of(right, b)).is_some_and(|(one, other)| {
                one.0 == other.0 && (one.1.end <= other.1.start || other.1.end <= one.1.start)
            });
        }
        let grain = gcd(a.grain, b.grain).max(1) as i64;
        let gap = b.offset.wrapping_sub(a.offset).rem_euclid(grain);
        gap < a.size.into() || grain - gap < b.size.into()
    }

    /// Where a place is within one of the structs that a parameter points at: their layout, and which of
    /// their members it covers.
    fn members_of(&self, base: &Base, place: &Place) -> Option<(&Record, Range<usize>)> {
        let record @ (size, members) = &self.records[base.param?];
        let start = place.offset.checked_rem_euclid((*size).into())? as u32;
        let is_within = place.grain.is_multiple_of((*size).into()) && start + place.size <= *size;
        let first = members.partition_point(|&member| member <= start).checked_sub(1)?;
        is_within.then(|| (record, first..members.partition_point(|&member| member < start + place.size)))
    }

    pub fn may_write(&self, effect: &Effect, place: &Place) -> bool {
        match effect {
            _ if place.read_only => false,
            Effect::Load(_) | Effect::Watch(_) => false,
            Effect::Store(written) | Effect::Update(written) => self.may_alias(written, place),
            Effect::Barrier => self.is_public(place),
        }
    }

    pub fn may_read(&self, effect: &Effect, place: &Place) -> bool {
        match effect {
            Effect::Store(_) => false,
            Effect::Load(read) | Effect::Watch(read) | Effect::Update(read) => self.may_alias(read, place),
            Effect::Barrier => self.is_public(place),
        }
    }

    pub fn may_touch(&self, effect: &Effect, place: &Place) -> bool {
        self.may_read(effect, place) || self.may_write(effect, place)
    }

    fn is_public(&self, place: &Place) -> bool {
        self.objects(place).iter().any(|&object| self.escapes.is_public(object))
    }

    pub fn any_writes(&self, events: &[Event], place: &Place) -> bool {
        events.iter().any(|event| self.may_write(&event.effect, place))
    }

    /// Whether a place may be written after the event `index` of `from`, on some way to the start of a block
    /// that `from` strictly dominates.
    pub fn is_written_between(&self, from: BlockId, index: usize, to: BlockId, place: &Place) -> bool {
        let mut between = vec![to];
        let mut next = 0;
        while let Some(&block) = between.get(next) {
            next += 1;
            for &source in self.cfg.predecessors(block).iter().filter(|&&source| source != from) {
                if !between[1..].contains(&source) {
                    if between.len() > MAX_BLOCKS || self.any_writes(&self.events[source], place) {
                        return true;
                    }
                    between.push(source);
                }
            }
        }
        self.any_writes(&self.events[from][index + 1..], place)
    }
}

/// What the variable parts of an address are multiples of, going by the sizes of elements alone.
fn grain(function: &Function, mut ptr: Value) -> u64 {
    let mut grain = 0;
    while let Op::PtrAdd(base, offset) = *function.op(ptr) {
        ptr = base;
        let step = match *function.op(offset) {
            Op::Const(_) => 0,
            Op::Binary { op: BinOp::Mul, rhs, .. } => {
                function.signed_constant(rhs).map_or(1, i64::unsigned_abs)
            }
            _ => 1,
        };
        grain = gcd(grain, step);
    }
    grain
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
