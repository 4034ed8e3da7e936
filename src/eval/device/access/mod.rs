//! Runs loads, stores and atomics, in the quickest of three ways that serves.
//!
//! Most requests have a [shape](shape): their lanes lie at the same distances as in an earlier request of the
//! instruction. One comparison then checks all their bounds, a counter stands in for the event, and the
//! data moves in vectors. An [irregular](irregular) request is measured and observed on its own. One with a
//! fault, or that spans several allocations, goes [lane by lane](scattered).

mod bounds;
mod irregular;
mod region;
mod scattered;
mod shape;

pub use shape::{Places, Shapes};

use self::shape::{Key, Run, Storage};
use super::Machine;
use super::code::Instr;
use super::register::Register;
use super::warp::Context;
use crate::access::{AccessOp, Space, WARP, lanes_of};
use crate::eval::memory::{PAGE, Page, Window, offset_of};

impl Machine<'_> {
    #[inline(always)]
    pub(super) fn word<const STORE: bool>(
        &mut self,
        regs: &mut [Register],
        context: &mut Context,
        instr: &Instr,
    ) {
        if self.repeat_word::<STORE>(regs, context, instr).is_none() {
            self.access(regs, context, instr);
        }
    }

    /// Loads or stores a word as the instruction did last time, if nothing unusual stands in the way.
    /// It calls nothing, so that the interpreter keeps its state in registers.
    #[inline(always)]
    fn repeat_word<const STORE: bool>(
        &mut self,
        regs: &mut [Register],
        context: &Context,
        instr: &Instr,
    ) -> Option<()> {
        let (pointer, index) = (regs.get(instr.a as usize)?, regs.get(instr.b as usize)?);
        let id = self.shapes.ports.get(instr.x as usize)?.shape;
        let shape = self.shapes.all.get(id)?;
        (shape.key == Key { pointer: pointer.form, index: index.form, mask: context.flow.active })
            .then_some(())?;
        let lowest = shape.lowest(pointer.base, index.base, 4)?;
        let counter =
            self.shapes.counters.get_mut(shape.counter(lowest, 2)).filter(|count| **count >= 0.0)?;
        let requests = self.block.requests.get_mut(shape.slot + context.index as usize)?;
        let value = regs.get_mut(if STORE { instr.c } else { instr.to } as usize)?;
        (!STORE || value.is_spread()).then_some(())?;

        let (at, within) = (lowest as u32 as usize, lowest as usize % PAGE);
        match shape.storage {
            Storage::Shared if self.block.log.has_room() => {
                let bytes = self.block.shared.get_mut(at..)?;
                if STORE {
                    region::store_words(shape, bytes, value)
                } else {
                    region::load_words(shape, bytes, value)
                }?;
                self.block.log.push(id, at as u32, context.index);
            }
            Storage::Global if !self.footprint.is_complete => return None,
            Storage::Global if STORE && (self.is_partial | self.read_unknown) => return None,
            Storage::Global if STORE => {
                let bytes = self.world.memory.own_page(lowest)?.get_mut(within..)?;
                region::store_words(shape, bytes, value)?;
            }
            Storage::Global => match self.world.memory.allocation(lowest).pages.get(page_of(lowest))? {
                Page::Data(bytes) => region::load_words(shape, bytes.get(within..)?, value)?,
                _ => return None,
            },
            _ => return None,
        }
        *counter += context.weight;
        *requests = requests.wrapping_add(1);
        self.changes += u64::from(STORE);
        Some(())
    }

    #[inline(never)]
    pub(super) fn access(&mut self, regs: &mut [Register], context: &mut Context, instr: &Instr) {
        let Some((id, lowest)) =
            self.regular(regs, context, instr).or_else(|| self.irregular(regs, context, instr))
        else {
            return self.scattered(regs, context, instr);
        };
        if self.shapes.all[id].storage != Storage::Shared && !self.footprint.is_complete {
            self.trace(id, lowest);
        }
        let access = &self.program.accesses[instr.x as usize];
        let is_done = if access.op == AccessOp::Load {
            self.load(regs, context, id, lowest)
        } else {
            if self.is_spoiled() && self.shapes.all[id].storage == Storage::Global {
                self.writes.note_spoiled(Some(instr.x), lowest);
                self.surcharge += 4;
            }
            self.spread_operands(regs, access);
            self.store(regs, context, id, lowest)
        };
        if is_done.is_none() {
            self.move_lanes(regs, context, id, lowest);
        }
    }

    /// Finds a request's shape and its lowest address, and counts it. `None` where it has no shape, or a fault.
    #[inline(always)]
    fn regular(&mut self, regs: &[Register], context: &Context, instr: &Instr) -> Option<(usize, u64)> {
        let (id, lowest) = self.find_shape(regs, context.flow.active, instr)?;
        let shape = &self.shapes.all[id];
        let requests = &mut self.block.requests[shape.slot + context.index as usize];
        *requests = requests.wrapping_add(1);
        if shape.storage == Storage::Shared {
            self.block.log.push(id, lowest as u32, context.index);
        }
        let counter = &mut self.shapes.counters[shape.counter(lowest, shape.width.ilog2())];
        if *counter >= 0.0 {
            *counter += context.weight;
        } else {
            *counter = context.weight;
            self.note_first(context, id, lowest);
        }
        Some((id, lowest))
    }

    #[inline(never)]
    fn trace(&mut self, id: usize, lowest: u64) {
        let shape = &self.shapes.all[id];
        if matches!(shape.space, Some(Space::Global | Space::Texture)) {
            let (places, op) = (&shape.places, self.program.accesses[shape.places.access as usize].op);
            // A few lanes reach every piece of the commonest shapes.
            let lanes = match shape.run {
                Run::Same => places.mask & places.mask.wrapping_neg(),
                Run::Whole | Run::Halves => 0x8181_8181,
                Run::TwoSplats if places.mask == u32::MAX => 0x0001_0001,
                _ => places.mask,
            };
            self.footprint.touch(op, lanes_of(lanes).map(|lane| lowest + u64::from(places.offsets[lane])));
        }
    }

    /// `None` where the data must move lane by lane.
    #[inline(always)]
    fn load(&mut self, regs: &mut [Register], context: &Context, id: usize, lowest: u64) -> Option<()> {
        let (shape, within) = (&self.shapes.all[id], lowest as usize % PAGE);
        let access = &self.program.accesses[shape.places.access as usize];
        let pages = match shape.storage {
            Storage::Shared => {
                return region::load(shape, self.block.shared.get(lowest as u32 as usize..)?, access, regs);
            }
            Storage::Local => {
                return region::load(shape, context.local.get(lowest as u32 as usize..)?, access, regs);
            }
            Storage::Global => self.world.memory.allocation(lowest).pages.get(page_of(lowest)..)?,
        };
        let (first, reached) = (pages.first()?, pages.get(..(within + shape.span).div_ceil(PAGE))?);
        let is_blank = |page: &Page| match (page, first) {
            (Page::Filled(byte), Page::Filled(other)) => byte == other,
            pair => matches!(pair, (Page::Unknown, Page::Unknown)),
        };
        let byte = match first {
            Page::Data(bytes) if reached.len() == 1 => {
                return region::load(shape, bytes.get(within..)?, access, regs);
            }
            Page::Data(_) => {
                self.surcharge += 8;
                return region::load_across(shape, pages, within, access, regs);
            }
            _ if reached.len() > 2 * WARP || !reached.iter().all(is_blank) => return None,
            Page::Filled(byte) => *byte,
            Page::Unknown => {
                self.note_unknown(shape.places.access);
                0
            }
        };
        let value = access.ty.truncate(u64::from_le_bytes([byte; 8]));
        access.values.iter().for_each(|&reg| regs[reg as usize].set_uniform(value));
        Some(())
    }

    /// The same for a store or an atomic.
    #[inline(always)]
    fn store(&mut self, regs: &mut [Register], context: &mut Context, id: usize, lowest: u64) -> Option<()> {
        let (shape, within) = (&self.shapes.all[id], lowest as usize % PAGE);
        let access = &self.program.accesses[shape.places.access as usize];
        let bytes = match shape.storage {
            Storage::Shared => self.block.shared.get_mut(lowest as u32 as usize..)?,
            Storage::Local => context.local.get_mut(lowest as u32 as usize..)?,
            Storage::Global if self.is_partial && !access.steers => return Some(()),
            Storage::Global if within + shape.span > PAGE => {
                (self.changes, self.surcharge) =
                    (self.changes + u64::from(access.op == AccessOp::Store), self.surcharge + 12);
                return region::store_across(shape, &mut self.world.memory, lowest, access, regs);
            }
            Storage::Global => {
                self.world.memory.allocation(lowest).pages.get(page_of(lowest))?;
                self.world.memory.page_mut(Window::of(lowest), page_of(lowest)).ok()??.get_mut(within..)?
            }
        };
        let bytes = bytes.get_mut(..shape.span)?;
        if access.op == AccessOp::Store {
            region::store(shape, bytes, access, regs)?;
            self.changes += 1;
        } else {
            self.changes += u64::from(region::update(shape, bytes, access, regs));
            self.surcharge += 12;
        }
        Some(())
    }
}

#[inline(always)]
fn page_of(address: u64) -> usize {
    (offset_of(address) as u64 / PAGE as u64) as usize
}

/// Shared and local addresses reach the observer as offsets.
#[inline(always)]
fn reported_address(space: Space, address: u64) -> u64 {
    if matches!(space, Space::Shared | Space::Local) { offset_of(address) as u64 } else { address }
}
