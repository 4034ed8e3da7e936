//! Removes a load whose value an earlier load or store supplies.
//!
//! Where that holds on all the ways into its block but one, the load moves onto that way.

use la_arena::Arena;
use rustc_hash::FxHashMap;

use crate::ir::{BinOp, BlockId, Function, Global, Op, RemarkKind, Ty, Value};
use crate::opt::analysis::memory::{Compiler, Effect, Event, Memory, Place};
use crate::opt::edit::{Builder, Homes, Rewrites, Table};
use crate::opt::remarks;

/// The most blocks, and the most events in each, that are searched for one load.
const MAX_BLOCKS: usize = 64;
const MAX_EVENTS: usize = 400;

/// How hard the pass looks. nvcc has one of each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// It looks back only as far as any store, or a block with several ways in.
    Plain,
    /// It also moves loads onto the edges that lack them, but for those into a loop.
    Forward,
    /// Also to before a loop, so that one round may supply the next.
    Full,
    /// It moves nothing, but sees past shuffles and votes.
    Ptxas,
}

/// Returns whether anything changed.
pub fn run(function: &mut Function, globals: &Arena<Global>, effort: Effort) -> bool {
    let memory = Memory::new(
        function,
        globals,
        if effort == Effort::Ptxas { Compiler::Ptxas } else { Compiler::Nvvm },
    );
    let mut pass = Pass {
        homes: function.homes(),
        function,
        memory,
        effort,
        rewrites: Rewrites::new(),
        edges: Vec::new(),
    };
    for (block, index) in pass.candidates() {
        pass.visit(block, index);
    }
    let Pass { rewrites, edges, .. } = pass;
    for (source, block, insts) in edges {
        let home =
            if function.jump_target(source).is_some() { source } else { function.split_edge(source, block) };
        function.blocks[home].insts.extend(insts);
    }
    rewrites.apply(function)
}

/// What is known of a place at the end of a block.
#[derive(Clone, Copy)]
enum Supply {
    /// This event holds its value.
    From(Event),
    Lost,
    /// Whatever was known at the block's start.
    Passed,
}

/// A block that the search has reached.
struct Visit {
    block: BlockId,
    place: Place,
    supply: Supply,
    value: Option<Value>,
}

struct Pass<'a> {
    function: &'a mut Function,
    memory: Memory<'a>,
    homes: Homes,
    effort: Effort,
    rewrites: Rewrites,
    /// New instructions for edges, which are split only once the search is over.
    edges: Vec<(BlockId, BlockId, Vec<Value>)>,
}

impl Pass<'_> {
    /// The loads that may have a supplier, by block and event.
    fn candidates(&self) -> Vec<(BlockId, usize)> {
        let (mut by_place, mut by_root) = (FxHashMap::default(), Table::new(0));
        let mut has_wide = Table::new(false);
        for event in self.memory.all_events() {
            let Some(place) = event.effect.place() else { continue };
            *by_place.entry((place.base, place.offset)).or_insert(0) += 1;
            by_root[self.memory.bases[place.base].root] += 1;
            has_wide[place.base] |= place.size > 4;
        }
        let mut candidates = Vec::new();
        for &block in &self.memory.cfg.order {
            for (index, event) in self.memory.events[block].iter().enumerate() {
                let Effect::Load(place) = &event.effect else { continue };
                let base = &self.memory.bases[place.base];
                let is_carried = || {
                    by_root[base.root] > 1 && base.terms.iter().any(|term| self.homes[term.0] == Some(block))
                };
                if by_place[&(place.base, place.offset)] > 1
                    || has_wide[place.base]
                    || self.effort == Effort::Full && is_carried()
                {
                    candidates.push((block, index));
                }
            }
        }
        candidates
    }

    fn visit(&mut self, block: BlockId, index: usize) -> Option<()> {
        let Event { inst: load, effect: Effect::Load(place) } = self.memory.events[block][index] else {
            return None;
        };
        let (value, reason) = match self.scan(block, index, load, &place) {
            Supply::From(event) => (self.value_from(block, event, load, &place), reason_for(&event)),
            Supply::Lost => return None,
            Supply::Passed => self.reuse_across_blocks(block, load, place)?,
        };
        remarks::note(self.function, self.memory.globals, load, RemarkKind::Reused, reason);
        self.rewrites.replace(load, value);
        Some(())
    }

    /// Looks back from just before a block's event `end`.
    fn scan(&self, block: BlockId, end: usize, load: Value, place: &Place) -> Supply {
        for (steps, event) in self.memory.events[block][..end].iter().rev().enumerate() {
            match &event.effect {
                Effect::Load(held) | Effect::Store(held)
                    if held.contains(place) && self.fits(event, held, load, place) =>
                {
                    return Supply::From(*event);
                }
                effect if steps > MAX_EVENTS || self.memory.may_write(effect, place) => return Supply::Lost,
                Effect::Load(_) => {}
                _ if self.effort == Effort::Plain => return Supply::Lost,
                _ => {}
            }
        }
        // Above its own definition, a value in the address would be that of another round of a loop.
        let starts_here = |&(term, _): &(Value, i64)| {
            self.homes[term] == Some(block) && !matches!(self.function.op(term), Op::Phi(_))
        };
        let is_new =
            block == self.function.entry || self.memory.bases[place.base].terms.iter().any(starts_here);
        let is_too_far = self.effort == Effort::Plain && self.memory.cfg.predecessors(block).len() > 1;
        if is_new || is_too_far { Supply::Lost } else { Supply::Passed }
    }

    /// Whether a load's value can be cut from one of an event's, or it is a wide load of the same kind.
    fn fits(&self, event: &Event, held: &Place, load: Value, place: &Place) -> bool {
        let part = self.part_size(event);
        if self.is_scalar(load) {
            return (place.offset - held.offset) as u32 % part + place.size <= part;
        }
        held.is_same(place) && self.function.type_of(event.inst) == self.function.type_of(load)
    }

    fn is_scalar(&self, load: Value) -> bool {
        matches!(self.function.op(load), Op::Load { count: 1, .. })
    }

    fn part_size(&self, event: &Event) -> u32 {
        match self.function.op(event.inst) {
            Op::Store { values, .. } => self.function.type_of(values[0]).size(),
            _ => self.function.type_of(event.inst).size(),
        }
    }

    /// The value that a load would read, made from an event in `block`.
    fn value_from(&mut self, block: BlockId, event: Event, load: Value, place: &Place) -> Value {
        if !self.is_scalar(load) {
            return event.inst;
        }
        let skip = event.effect.place().map_or(0, |held| place.offset - held.offset) as u32;
        let (part, ty) = (self.part_size(&event), self.function.type_of(load));
        let source = self.function.insts[event.inst].clone();
        let mut builder = Builder::new(self.function, source.loc);
        let whole = match source.op {
            Op::Store { values, .. } => values[(skip / part) as usize],
            Op::Load { count: 1, .. } => event.inst,
            _ => builder.emit(Op::Extract(event.inst, (skip / part) as u8), source.ty),
        };
        let value = builder.bytes_of(whole, skip % part, ty);
        builder.insert_after(block, event.inst);
        value
    }

    fn reuse_across_blocks(
        &mut self,
        block: BlockId,
        load: Value,
        place: Place,
    ) -> Option<(Value, &'static str)> {
        let mut visits = self.search(block, load, place)?;
        let sources = self.memory.cfg.predecessors(block).to_vec();
        let is_lost = |source: &BlockId| {
            visits.iter().any(|it| it.block == *source && matches!(it.supply, Supply::Lost))
        };
        let lost: Vec<_> = sources.iter().copied().filter(is_lost).collect();
        let mut suppliers = visits.iter().filter_map(|visit| match visit.supply {
            Supply::From(event) if event.inst != load => Some((visit.block, event, visit.place)),
            _ => None,
        });
        match (&lost[..], suppliers.next()?, suppliers.next()) {
            ([], (home, event, _), None) if visits.iter().all(|visit| visit.place.is_same(&place)) => {
                return Some((self.value_from(home, event, load, &place), reason_for(&event)));
            }
            _ if !self.is_scalar(load)
                || !self.is_simple_address(self.function.operands(load)[0], block, 0) =>
            {
                return None;
            }
            ([], ..) => {}
            (&[source], ..) if sources.len() > 1 && self.may_move_onto(source, block) => {
                let moved = self.load_on_edge(source, block, load)?;
                visits
                    .iter_mut()
                    .filter(|visit| visit.block == source)
                    .for_each(|visit| visit.value = Some(moved));
            }
            _ => return None,
        }
        let reason = if lost.is_empty() { ON_EVERY_WAY } else { ON_SOME_WAYS };
        Some((self.value_at_start(&mut visits, block, load), reason))
    }

    /// Whether NVVM can follow an address into a block's predecessors: within the block, it is only widened,
    /// scaled by its element's size, and moved by constants.
    fn is_simple_address(&self, value: Value, block: BlockId, depth: u32) -> bool {
        let is_simple = |operand| depth < 8 && self.is_simple_address(operand, block, depth + 1);
        match *self.function.op(value) {
            _ if self.homes[value] != Some(block) => true,
            Op::Phi(_) => true,
            Op::PtrAdd(ptr, offset) => {
                // NVVM adds the two indices of `row = a + i; row[k]`, which makes a sum of variables.
                let is_variable = |offset| self.function.as_constant(offset).is_none();
                let is_row = matches!(*self.function.op(ptr), Op::PtrAdd(array, first) if is_variable(first) && matches!(self.function.op(array), Op::Param(_)));
                !(is_row && is_variable(offset)) && is_simple(ptr) && is_simple(offset)
            }
            Op::Cast(_, from) => is_simple(from),
            Op::Binary { op, lhs, rhs, .. } => {
                let is_scaling = op == BinOp::Mul && self.function.type_of(value) == Ty::I64;
                (op == BinOp::Add || is_scaling) && self.function.as_constant(rhs).is_some() && is_simple(lhs)
            }
            _ => false,
        }
    }

    fn may_move_onto(&self, source: BlockId, block: BlockId) -> bool {
        let cfg = &self.memory.cfg;
        let is_back_edge = |&source: &BlockId| cfg.position(source) >= cfg.position(block);
        match self.effort {
            Effort::Plain | Effort::Ptxas => false,
            Effort::Forward => !cfg.predecessors(block).iter().any(is_back_edge),
            Effort::Full => !is_back_edge(&source),
        }
    }

    /// Finds what is known at the end of each block that leads to a load's. A block that merely passes on a
    /// loss counts as lost.
    fn search(&mut self, start: BlockId, load: Value, place: Place) -> Option<Vec<Visit>> {
        let (mut visits, mut pending): (Vec<Visit>, _) = (Vec::new(), vec![(start, place)]);
        while let Some((block, place)) = pending.pop() {
            for source in self.memory.cfg.predecessors(block).to_vec() {
                let place = self.memory.translate(self.function, place, block, source);
                if let Some(earlier) = visits.iter().find(|visit| visit.block == source) {
                    earlier.place.is_same(&place).then_some(())?;
                    continue;
                }
                let supply = match self.scan(source, self.memory.events[source].len(), load, &place) {
                    Supply::Passed if source == start || visits.len() > MAX_BLOCKS => Supply::Lost,
                    supply => supply,
                };
                pending.extend(matches!(supply, Supply::Passed).then_some((source, place)));
                visits.push(Visit { block: source, place, supply, value: None });
            }
        }
        let mut lost: Vec<_> =
            visits.iter().filter(|it| matches!(it.supply, Supply::Lost)).map(|it| it.block).collect();
        while let Some(source) = lost.pop() {
            for visit in visits.iter_mut().filter(|visit| matches!(visit.supply, Supply::Passed)) {
                if self.memory.cfg.predecessors(visit.block).contains(&source) {
                    visit.supply = Supply::Lost;
                    lost.push(visit.block);
                }
            }
        }
        Some(visits)
    }

    fn load_on_edge(&mut self, source: BlockId, block: BlockId, load: Value) -> Option<Value> {
        let inst = self.function.insts[load].clone();
        let Op::Load { ptr, mem, .. } = inst.op else { return None };
        let on_edge = |function: &Function, value| match function.op(value) {
            _ if self.homes[value] != Some(block) => Some(value),
            Op::Phi(_) => Some(function.incoming(value, source)),
            _ => None,
        };
        let mut builder = Builder::new(self.function, inst.loc);
        let ptr = builder.rebuild(ptr, &on_edge)?;
        let moved = builder.load(ptr, inst.ty, mem);
        match self.edges.iter_mut().find(|edge| (edge.0, edge.1) == (source, block)) {
            Some(edge) => edge.2.extend(builder.finish()),
            None => self.edges.push((source, block, builder.finish())),
        }
        Some(moved)
    }

    fn value_at_start(&mut self, visits: &mut [Visit], block: BlockId, load: Value) -> Value {
        let phi = self.function.add_phi(block, Vec::new(), self.function.type_of(load));
        let passes = |visit: &&mut Visit| visit.block == block && matches!(visit.supply, Supply::Passed);
        visits.iter_mut().filter(passes).for_each(|visit| visit.value = Some(phi));
        let mut entries = Vec::new();
        for source in self.memory.cfg.predecessors(block).to_vec() {
            let Some(index) = visits.iter().position(|visit| visit.block == source) else { continue };
            let value = match visits[index] {
                Visit { value: Some(value), .. } => value,
                Visit { supply: Supply::From(event), place, .. } => {
                    self.value_from(source, event, load, &place)
                }
                _ => self.value_at_start(visits, source, load),
            };
            visits[index].value = Some(value);
            entries.push((source, value));
        }
        self.function.insts[phi].op = Op::Phi(entries);
        phi
    }
}

fn reason_for(supplier: &Event) -> &'static str {
    match supplier.effect {
        Effect::Store(_) => {
            "not loaded: the value that was stored to this element of {} is still in a register"
        }
        _ => "not loaded again: this element of {} was read earlier, and nothing since may have changed it",
    }
}

const ON_EVERY_WAY: &str = "not loaded: on every way here, this element of {} is already in a register";
const ON_SOME_WAYS: &str = "loaded only where this element of {} is not yet in a register";
