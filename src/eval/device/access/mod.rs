//! Runs loads, stores and atomics.
//!
//! Most requests have a [shape](shape): their lanes lie at the same distances as in an earlier request of the
//! instruction. One comparison then checks all their bounds, a counter stands in for the event, and the
//! data moves in vectors. The rest go [lane by lane](scattered).

mod region;
mod scattered;
mod shape;

pub use shape::{Places, Shapes};

use self::shape::{Key, Storage};
use super::Machine;
use super::code::{Access, Instr, Root};
use super::register::Register;
use super::warp::Context;
use crate::access::{AccessOp, Space, lanes_of};
use crate::eval::memory::{Kind, PAGE, Page, Window, offset_of};
use crate::ir::Storage as Class;

/// The bytes that a request reads.
enum Source<'a> {
    Bytes(&'a [u8]),
    Filled(u8),
    Unknown,
    /// They lie in several pages.
    Apart,
}

impl Machine<'_> {
    #[inline(never)]
    pub(super) fn load_word(&mut self, regs: &mut [Register], context: &mut Context, instr: &Instr) {
        let Some((id, lowest)) = self.count(regs, context, instr) else {
            return self.scattered(regs, context, instr);
        };
        match self.source(context, id, lowest) {
            Source::Bytes(bytes) => {
                region::load_words(&self.shapes.all[id], bytes, &mut regs[instr.to as usize])
            }
            _ => self.load(regs, context, instr.x, id, lowest),
        }
    }

    #[inline(never)]
    pub(super) fn store_word(&mut self, regs: &mut [Register], context: &mut Context, instr: &Instr) {
        let Some((id, lowest)) = self.count(regs, context, instr) else {
            return self.scattered(regs, context, instr);
        };
        let value = &mut regs[instr.c as usize];
        value.spread(&self.patterns, false);
        if !self.store_with(context, id, lowest, |shape, bytes| region::store_words(shape, bytes, value)) {
            self.move_apart(regs, context, id, lowest);
        }
    }

    #[inline(never)]
    pub(super) fn access(&mut self, regs: &mut [Register], context: &mut Context, instr: &Instr) {
        let Some((id, lowest)) = self.count(regs, context, instr) else {
            return self.scattered(regs, context, instr);
        };
        let access = &self.program.accesses[instr.x as usize];
        match access.op {
            AccessOp::Load => self.load(regs, context, instr.x, id, lowest),
            AccessOp::Atomic => self.move_apart(regs, context, id, lowest),
            AccessOp::Store => {
                self.spread_operands(regs, access);
                if !self
                    .store_with(context, id, lowest, |shape, bytes| region::store(shape, bytes, access, regs))
                {
                    self.move_apart(regs, context, id, lowest);
                }
            }
        }
    }

    /// Finds a request's shape and its lowest address, and counts it. `None` where it has no shape, or a fault.
    #[inline(always)]
    fn count(&mut self, regs: &[Register], context: &mut Context, instr: &Instr) -> Option<(usize, u64)> {
        let (pointer, index) = (&regs[instr.a as usize], &regs[instr.b as usize]);
        let last = self.shapes.ports[instr.x as usize].shape;
        let key = Key { pointer: pointer.form, index: index.form, mask: context.flow.active };
        let shape = &self.shapes.all[last];
        let (id, lowest) = match shape.lowest(pointer.base, index.base) {
            Some(lowest) if shape.key == key => (last, lowest),
            _ => self.find_shape(regs, context, instr)?,
        };

        let shape = &self.shapes.all[id];
        let requests = &mut context.requests[shape.site_index];
        *requests = (*requests).max(self.block.serial) + 1;
        let counter = &mut self.shapes.counters[shape.counter(lowest)];
        if *counter >= 0.0 {
            *counter += context.weight;
        } else {
            *counter = context.weight;
            self.note_first(context, id, lowest);
        }
        let shape = &self.shapes.all[id];
        if shape.storage == Storage::Shared {
            self.block.log.push(id, lowest as u32, context.index);
        } else if !self.footprint.is_complete {
            self.trace(id, lowest);
        }
        Some((id, lowest))
    }

    #[inline(never)]
    fn trace(&mut self, id: usize, lowest: u64) {
        let shape = &self.shapes.all[id];
        if matches!(shape.space, Some(Space::Global | Space::Texture)) {
            let (places, op) = (&shape.places, self.program.accesses[shape.places.access as usize].op);
            self.footprint
                .touch(op, lanes_of(places.mask).map(|lane| lowest + u64::from(places.offsets[lane])));
        }
    }

    #[inline(always)]
    fn source<'a>(&'a self, context: &'a Context, id: usize, lowest: u64) -> Source<'a> {
        let shape = &self.shapes.all[id];
        let (bytes, start): (&[u8], _) = match shape.storage {
            Storage::Shared => (&self.block.shared, lowest as u32 as usize),
            Storage::Local => (&context.local, lowest as u32 as usize),
            Storage::Global => {
                let start = lowest as usize % PAGE;
                match self.world.memory.allocation(lowest).pages.get(page_of(lowest)) {
                    Some(Page::Data(bytes)) => (bytes, start),
                    Some(Page::Filled(byte)) if start + shape.span <= PAGE => return Source::Filled(*byte),
                    Some(Page::Unknown) if start + shape.span <= PAGE => return Source::Unknown,
                    _ => return Source::Apart,
                }
            }
        };
        bytes.get(start..start + shape.span).map_or(Source::Apart, Source::Bytes)
    }

    #[inline(never)]
    fn load(&mut self, regs: &mut [Register], context: &mut Context, index: u32, id: usize, lowest: u64) {
        let access = &self.program.accesses[index as usize];
        let byte = match self.source(context, id, lowest) {
            Source::Bytes(bytes) => return region::load(&self.shapes.all[id], bytes, access, regs),
            Source::Apart => return self.move_apart(regs, context, id, lowest),
            Source::Filled(byte) => byte,
            Source::Unknown => {
                self.note_unknown(index);
                0
            }
        };
        let value = access.ty.truncate(u64::from_le_bytes([byte; 8]));
        access.values.iter().for_each(|&reg| regs[reg as usize].set_uniform(value));
    }

    /// Hands `write` the bytes that a request stores to. Says whether it is done: not where they lie apart.
    #[inline(always)]
    fn store_with(
        &mut self,
        context: &mut Context,
        id: usize,
        lowest: u64,
        write: impl FnOnce(&shape::Shape, &mut [u8]),
    ) -> bool {
        let shape = &self.shapes.all[id];
        self.changes += 1;
        let (bytes, start): (&mut [u8], _) = match shape.storage {
            Storage::Shared => (&mut self.block.shared, lowest as u32 as usize),
            Storage::Local => (&mut context.local, lowest as u32 as usize),
            Storage::Global if self.is_partial && !shape.steers => return true,
            Storage::Global if page_of(lowest) >= self.world.memory.allocation(lowest).pages.len() => {
                return false;
            }
            Storage::Global => match self.world.memory.page_mut(Window::of(lowest), page_of(lowest)) {
                Ok(Some(bytes)) => (bytes, lowest as usize % PAGE),
                _ => return false,
            },
        };
        bytes.get_mut(start..start + shape.span).map(|bytes| write(shape, bytes)).is_some()
    }

    /// The space that an access to a window counts in. Arguments and literals are not counted.
    fn space(&self, access: &Access, window: Window) -> Option<Space> {
        match (window, self.world.memory.allocation(window.base()).kind) {
            (Window::SHARED, _) => Some(Space::Shared),
            (Window::LOCAL, _) => Some(Space::Local),
            (_, Kind::Literal) => None,
            (_, Kind::Constant) => Some(Space::Constant),
            _ => Some(if access.texture { Space::Texture } else { Space::Global }),
        }
    }

    /// The address and the size of the object that an access to a window must stay within.
    pub(super) fn bounds(&self, access: &Access, window: Window) -> (u64, u64) {
        let shared = u64::from(self.shared_bytes());
        let (start, size) = match (window, access.root) {
            (Window::SHARED, root) => {
                match self.program.shared_layout.iter().find(|array| Root::Global(array.0) == root) {
                    Some(&(id, start)) if self.module.globals[id].storage == Class::Shared => {
                        (start, self.module.globals[id].size)
                    }
                    Some(&(_, start)) => (start, self.launch.dynamic_shared.into()),
                    None => (0, shared),
                }
            }
            (Window::LOCAL, Root::Local { start, size, .. }) => (start, size.into()),
            (Window::LOCAL, _) => (0, self.local_stride.into()),
            _ => (0, self.world.memory.allocation(window.base()).size),
        };
        (window.base() + u64::from(start), size)
    }

    /// As [`Machine::bounds`], but a wide access that the compiler merged may reach past a variable's ends.
    fn reach(&self, access: &Access, window: Window) -> (u64, u64) {
        let ((start, size), width) = (self.bounds(access, window), u64::from(access.width));
        let is_merged = access.values.len() > 1 && access.atomic.is_none();
        let is_variable = window == Window::SHARED
            || access.op == AccessOp::Load && matches!(access.root, Root::Global(_) | Root::Local { .. });
        if !is_merged || !is_variable {
            return (start, size);
        }
        let first = start - start % width;
        (first, (start + size).next_multiple_of(width) - first)
    }

    /// Whether a kernel may use a window in this way at all.
    fn is_permitted(&self, access: &Access, window: Window) -> bool {
        match self.world.memory.allocation(window.base()).kind {
            Kind::Unmapped => window == Window::SHARED || window == Window::LOCAL,
            Kind::Host => false,
            Kind::Constant | Kind::Literal => access.op == AccessOp::Load,
            Kind::Device | Kind::Managed | Kind::Pinned => true,
        }
    }
}

#[inline(always)]
fn page_of(address: u64) -> usize {
    (offset_of(address) as u64 / PAGE as u64) as usize
}

/// Shared and local addresses reach the observer as offsets.
fn reported_address(space: Space, address: u64) -> u64 {
    if matches!(space, Space::Shared | Space::Local) { offset_of(address) as u64 } else { address }
}
