//! Joins accesses to neighbouring words into one of 64, 128 or 256 bits, where the alignment is known.
//!
//! NVVM knows the alignment of types and of declared variables. ptxas also knows where each shared variable
//! lies, but joins only whole words there, and takes any two shared addresses to be possibly the same.

use super::placement::{self, Placement};
use super::reach::{MAX_EVENTS, Reach, Standing, Step};
use crate::access::Space;
use crate::ir::{BlockId, Function, Mem, Op, Path, RemarkKind, Ty, Value};
use crate::opt::analysis::alignment::{Alignments, low_bits};

use crate::opt::analysis::induction::Induction;
use crate::opt::analysis::memory::{Compiler, Effect, Event, Memory, Place};
use crate::opt::edit::{Builder, Forest, Homes, Parts, Rewrites};
use crate::opt::remarks;

const WIDTHS: [u32; 5] = [32, 16, 8, 4, 2];

pub fn run(function: &mut Function, mut placement: Placement, cc: u32) {
    // Shared memory had no wide accesses before Fermi.
    placement.layout.take_if(|_| cc < 20);
    placement::align_local_arrays(function);
    let forest = Forest::new(function);
    let memory = Memory::new(function, placement.globals, Compiler::Ptxas);
    let mut pass = Pass {
        alignments: low_bits(function, &memory.cfg.order, &|root| placement.low_bits(root)),
        homes: function.homes(),
        parts: function.parts(),
        reach: Reach::new(function, &forest, &memory),
        function,
        memory: &memory,
        forest: &forest,
        placement,
        widest_global: if cc >= 100 { 32 } else { 16 },
        rewrites: Rewrites::new(),
    };
    memory.cfg.order.iter().for_each(|&block| pass.merge_in(block));
    let Pass { rewrites, .. } = pass;
    rewrites.apply(function);
}

/// The access that others are to join.
struct Leader {
    inst: Value,
    block: BlockId,
    ptr: Value,
    mem: Mem,
    ty: Ty,
    place: Place,
    is_load: bool,
}

/// An access that can move to the leader, and how many bytes after it it lies.
struct Neighbour {
    inst: Value,
    distance: i64,
    align: u32,
    by_nvvm: bool,
    by_ptxas: bool,
}

/// An aligned run of words, which starts `start` bytes after the leader, and the access to each.
struct Window {
    start: i64,
    members: Vec<Option<Value>>,
}

struct Pass<'a> {
    function: &'a mut Function,
    memory: &'a Memory<'a>,
    forest: &'a Forest,
    homes: Homes,
    parts: Parts,
    reach: Reach<'a>,
    alignments: Alignments,
    placement: Placement<'a>,
    widest_global: u32,
    rewrites: Rewrites,
}

impl Pass<'_> {
    /// Loads join the first of them, and stores the last.
    fn merge_in(&mut self, block: BlockId) {
        let mut steps = self.reach.own(block);
        let own = steps.len();
        let is_shared_load = |step: &Step| matches!(&step.event.effect, Effect::Load(place) if self.memory.space(place) == Some(Space::Shared));
        if steps.iter().any(is_shared_load) {
            self.reach.extend_beyond(self.function, block, &mut steps);
        }
        for index in (0..own).filter(|&index| matches!(steps[index].event.effect, Effect::Load(_))) {
            self.lead(block, &steps[index..]);
        }
        steps.truncate(own);
        steps.reverse();
        for index in (0..own).filter(|&index| matches!(steps[index].event.effect, Effect::Store(_))) {
            self.lead(block, &steps[index..]);
        }
    }

    /// Joins to the first event the widest run of neighbours.
    fn lead(&mut self, block: BlockId, steps: &[Step]) -> Option<()> {
        let Event { inst, effect } = steps[0].event;
        let place = *effect.place()?;
        let (ptr, mem, ty) = self.plain_access(inst)?;
        let leader = Leader { inst, block, ptr, mem, ty, place, is_load: matches!(effect, Effect::Load(_)) };
        let widest = match self.memory.space(&place)? {
            Space::Global => self.widest_global,
            Space::Shared | Space::Local => 16,
            Space::Constant | Space::Texture => return None,
        };
        let neighbours = Some(self.neighbours(&leader, steps)).filter(|all| all.len() > 1)?;
        let window =
            WIDTHS.into_iter().filter(|&width| place.size < width && width <= widest).find_map(|width| {
                self.by_nvvm(&leader, &neighbours, width)
                    .or_else(|| self.by_ptxas(&leader, &neighbours, width))
            })?;
        self.join(&leader, &window);
        Some(())
    }

    /// The pointer of an access that can be merged, what is known of it, and the type of its parts.
    fn plain_access(&self, inst: Value) -> Option<(Value, Mem, Ty)> {
        match *self.function.op(inst) {
            _ if self.rewrites.is_gone(inst) => None,
            Op::Load { ptr, mem, .. } if mem.path == Path::Plain => {
                Some((ptr, mem, self.function.type_of(inst)))
            }
            Op::Store { ptr, ref values, mem } => Some((ptr, mem, self.function.type_of(values[0]))),
            _ => None,
        }
    }

    /// The accesses near the leader that can move to it, itself included.
    fn neighbours(&self, leader: &Leader, steps: &[Step]) -> Vec<Neighbour> {
        let (memory, mut neighbours) = (self.memory, Vec::new());
        let distance_to =
            |place: &Place| self.placement.distance(self.function, memory, &leader.place, place);
        for (index, step @ Step { event, .. }) in steps.iter().enumerate().take(MAX_EVENTS) {
            let place = match (&event.effect, leader.is_load) {
                (Effect::Load(place), true) | (Effect::Store(place), false) => place,
                (Effect::Barrier, _) => break,
                _ => continue,
            };
            let distance = distance_to(place).filter(|distance| distance.unsigned_abs() < WIDTHS[0].into());
            let (Some(distance), Some((_, mem, ty))) = (distance, self.plain_access(event.inst)) else {
                continue;
            };
            let crossed = steps[..index].iter().map(|step| &step.event.effect);
            let crossed = crossed.filter(|effect| !leader.is_load || !matches!(effect, Effect::Load(_)));
            if (place.size, ty.size()) == (leader.place.size, leader.ty.size())
                && !crossed.clone().any(|effect| memory.may_touch(effect, place))
            {
                let is_harmless = |other: &Place| {
                    memory.space(other) != Some(Space::Shared) || distance_to(other).is_some()
                };
                let by_ptxas = step.standing != Standing::Conditional
                    && step.calls == steps[0].calls
                    && crossed.filter_map(Effect::place).all(is_harmless);
                let by_nvvm = step.standing == Standing::Own
                    && place.size == ty.size()
                    && place.base == leader.place.base;
                neighbours.push(Neighbour {
                    inst: event.inst,
                    distance,
                    align: mem.align,
                    by_nvvm,
                    by_ptxas,
                });
            }
        }
        neighbours
    }

    /// NVVM needs an access at the window's start, aligned by its type or by its variable's declaration.
    fn by_nvvm(&self, leader: &Leader, neighbours: &[Neighbour], width: u32) -> Option<Window> {
        let root = self.function.op(self.memory.bases[leader.place.base].root);
        let declared =
            self.aligned_start(leader, width).filter(|_| self.placement.declared_alignment(root) >= width);
        let most_words = if width == 32 { 8 } else { 4 };
        let starts =
            neighbours.iter().filter(|first| first.align >= width || Some(first.distance) == declared);
        let mut starts = starts.filter(|_| width / leader.place.size <= most_words);
        starts.find_map(|first| window(leader, neighbours, first.distance, width, |each| each.by_nvvm))
    }

    fn by_ptxas(&self, leader: &Leader, neighbours: &[Neighbour], width: u32) -> Option<Window> {
        let is_placed =
            self.placement.layout.is_some() && self.memory.space(&leader.place) == Some(Space::Shared);
        let is_whole_words = leader.ty.size() >= 4 || leader.place.size == 2 && !leader.is_load && width <= 8;
        let is_skewed = self.placement.is_skewed(self.function, &self.memory.bases[leader.place.base], width);
        if !is_placed || is_skewed || !is_whole_words || width == 16 && self.walks_a_row(leader) {
            return None;
        }
        window(leader, neighbours, self.aligned_start(leader, width)?, width, |each| each.by_ptxas)
    }

    /// Where the aligned window that holds the leader starts, if that is known.
    fn aligned_start(&self, leader: &Leader, width: u32) -> Option<i64> {
        let of_variable = || self.placement.low_bits(self.function.op(leader.ptr));
        Some(-i64::from(self.alignments[leader.ptr].unwrap_or_else(of_variable).remainder(width)?))
    }

    /// Whether a loop moves the leader along a row of a tile, four words a round. NVVM does that with a
    /// pointer to the third word, and ptxas knows no more than that pointer's alignment.
    fn walks_a_row(&self, leader: &Leader) -> bool {
        let terms = &self.memory.bases[leader.place.base].terms;
        let Some(id) = self.forest.loops.innermost(leader.block) else { return false };
        let induction = Induction { forest: self.forest, homes: &self.homes, id };
        let step = induction.step(self.function, terms).and_then(|step| step.as_constant());
        step == Some(16)
            && leader.place.size == 4
            && terms.len() > 2
            && induction.constant_rounds(self.function).is_none()
    }

    fn join(&mut self, leader: &Leader, window: &Window) {
        let members = &window.members;
        let mem = Mem { align: leader.place.size * members.len() as u32, ..leader.mem };
        let mut builder = Builder::new(self.function, self.function.insts[leader.inst].loc);
        let ptr = builder.offset(leader.ptr, window.start);
        if leader.is_load {
            let parts = builder.load_wide(ptr, leader.ty, (mem.align / leader.ty.size()) as u8, mem);
            for (parts, member) in parts.chunks(parts.len() / members.len()).zip(members) {
                let Some(member) = *member else { continue };
                self.rewrites.remove(member);
                let uses = if parts.len() == 1 { &[(0, member)] } else { self.parts[member].as_slice() };
                for &(index, old) in uses {
                    self.rewrites.replace(
                        old,
                        builder.reinterpret(parts[index as usize], builder.function.type_of(old)),
                    );
                }
            }
        } else {
            let values = members
                .iter()
                .flatten()
                .flat_map(|&store| builder.function.operands(store).split_off(1))
                .collect();
            builder.store(ptr, values, mem);
            members.iter().flatten().for_each(|&store| self.rewrites.remove(store));
        }
        builder.insert_after(leader.block, leader.inst);

        let (bytes, what) = (mem.align, if leader.is_load { "load" } else { "store" });
        let reason = format!(
            "merged into one {}-bit {what} with its neighbours in {{}}, which are aligned to {bytes} bytes",
            8 * bytes
        );
        for &member in members.iter().flatten() {
            remarks::note(self.function, self.memory.globals, member, RemarkKind::Merged, &reason);
        }
    }
}

/// A store must fill its window. A load needs three words of four, or two bytes of four.
fn window(
    leader: &Leader,
    neighbours: &[Neighbour],
    start: i64,
    width: u32,
    may_move: fn(&Neighbour) -> bool,
) -> Option<Window> {
    let size = leader.place.size;
    let at =
        |offset| neighbours.iter().find(|each| each.distance == start + i64::from(offset) && may_move(each));
    let members: Vec<_> = (0..width).step_by(size as usize).map(|offset| Some(at(offset)?.inst)).collect();
    let needed = match (leader.is_load, members.len(), size) {
        (true, 4, 1) => 2,
        (true, 4, _) => 3,
        (_, all, _) => all,
    };
    let is_enough = members.iter().flatten().count() >= needed && members.contains(&Some(leader.inst));
    is_enough.then_some(Window { start, members })
}
