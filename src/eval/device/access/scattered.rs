//! Runs a request lane by lane: one that has a fault, or is watched, or whose bytes lie far apart.

use super::region::{read, update_lane, write};
use super::shape::Places;
use super::{page_of, reported_address};
use crate::access::{AccessOp, Space, lanes_of};
use crate::eval::device::Machine;
use crate::eval::device::code::{Access, IndexKind, Instr};
use crate::eval::device::pattern::UNIFORM;
use crate::eval::device::register::{Lanes, Register, is_wide};
use crate::eval::device::warp::Context;
use crate::eval::memory::{Fault, PAGE, Page, Window, offset_of};

/// The work of moving one request's data lane by lane.
const MOVE_WORK: u64 = 30;

/// Lanes of a request that lie in one window.
#[derive(Clone, Copy)]
struct Group<'a> {
    access: u32,
    window: Window,
    mask: u32,
    addresses: &'a Lanes,
}

impl Machine<'_> {
    /// Runs a request, and makes it an event of its own.
    #[inline(never)]
    pub(super) fn scattered(&mut self, regs: &mut [Register], context: &mut Context, instr: &Instr) {
        let access = &self.program.accesses[instr.x as usize];
        let addresses = self.lane_addresses(regs, instr, access);
        self.prepare(regs, access);
        let mut by_space = [
            (Space::Global, 0),
            (Space::Shared, 0),
            (Space::Local, 0),
            (Space::Constant, 0),
            (Space::Texture, 0),
        ];
        let (mut left, mut is_known) = (context.flow.active, true);
        while left != 0 {
            let window = Window::of(addresses[left.trailing_zeros() as usize]);
            let mut group = Group { access: instr.x, window, mask: left, addresses: &addresses };
            let lanes = self.screen(regs, context, &mut group);
            is_known &= self.transfer(regs, context, group);
            if window == Window::SHARED {
                let offsets = addresses.map(|address| address as u32);
                let places = Places { access: instr.x, mask: group.mask, offsets };
                self.block.log.push_scattered(&places, 0, self.block.shared.len() as u32, context.index);
            } else if access.op != AccessOp::Load {
                self.writes.note_window(window);
                if self.is_spoiled() {
                    self.writes.note_spoiled(Some(instr.x), window.base());
                }
            }
            if let Some(space) = self.space(access, window) {
                by_space[space as usize].1 |= lanes;
            }
            left &= !lanes;
        }

        let shown = access.values[usize::from(access.op == AccessOp::Atomic)] as usize;
        let values = (self.is_watched && is_known && !self.read_unknown)
            .then(|| regs[shown].lanes(&self.patterns, access.ty));
        for (space, mask) in by_space.into_iter().filter(|lanes| lanes.1 != 0) {
            let request =
                access.request(space, mask, addresses.map(|address| reported_address(space, address)));
            if !self.footprint.is_complete && matches!(space, Space::Global | Space::Texture) {
                self.footprint.touch(access.op, request.lanes().map(|lane| lane.1));
            }
            self.observe(context, access, &request, values.as_ref());
        }
    }

    /// Moves the data of a request that has been checked and counted.
    #[inline(never)]
    pub(super) fn move_lanes(
        &mut self,
        regs: &mut [Register],
        context: &mut Context,
        id: usize,
        lowest: u64,
    ) {
        let shape = &self.shapes.all[id];
        let addresses = &self.addresses_of(shape, lowest);
        let group = Group {
            access: shape.places.access,
            window: Window::of(lowest),
            mask: shape.places.mask,
            addresses,
        };
        self.prepare(regs, &self.program.accesses[group.access as usize]);
        self.transfer(regs, context, group);
    }

    pub(super) fn lane_addresses(&self, regs: &mut [Register], instr: &Instr, access: &Access) -> Lanes {
        let (pointer, index) = (instr.a as usize, instr.b as usize);
        regs[index].spread(&self.patterns, access.index == IndexKind::Wide);
        let is_uniform = regs[pointer].form == UNIFORM;
        let start = if is_uniform { regs[pointer].base } else { 0 }.wrapping_add_signed(access.offset);
        let address = |index: u64| start.wrapping_add(index.wrapping_mul(access.scale as u64));
        let indices = &regs[index];
        let mut addresses: Lanes = match access.index {
            IndexKind::Signed32 => std::array::from_fn(|lane| address(indices.narrow()[lane] as i32 as u64)),
            IndexKind::Unsigned32 => std::array::from_fn(|lane| address(indices.narrow()[lane].into())),
            IndexKind::Wide => std::array::from_fn(|lane| address(indices.wide()[lane])),
        };
        if !is_uniform {
            regs[pointer].spread(&self.patterns, true);
            addresses
                .iter_mut()
                .zip(regs[pointer].wide())
                .for_each(|(sum, &start)| *sum = sum.wrapping_add(start));
        }
        addresses
    }

    #[inline(always)]
    pub(super) fn spread_operands(&self, regs: &mut [Register], access: &Access) {
        let operands = &access.values[usize::from(access.op == AccessOp::Atomic)..];
        for &reg in operands {
            regs[reg as usize].spread(&self.patterns, is_wide(access.ty));
        }
    }

    /// Readies the registers that an access reads and writes.
    #[inline(always)]
    fn prepare(&self, regs: &mut [Register], access: &Access) {
        if access.op != AccessOp::Load {
            self.spread_operands(regs, access);
        }
        access.results().iter().for_each(|&reg| regs[reg as usize].set_varying());
    }

    /// Narrows a group to the lanes whose data can move, and reports the faults of the rest, which load
    /// zeros. Yields all the lanes in the group's window.
    #[inline(always)]
    fn screen(&mut self, regs: &mut [Register], context: &Context, group: &mut Group) -> u32 {
        let access = &self.program.accesses[group.access as usize];
        let ((start, size), width) = (self.reach(access, group.window), u64::from(access.width));
        let is_usable = self.is_permitted(access, group.window);
        let is_sound = |address: u64| {
            address.wrapping_sub(start) <= size.wrapping_sub(width) && address & (width - 1) == 0
        };
        let is_sound = |address: u64| is_usable && size >= width && is_sound(address);
        if lanes_of(group.mask).all(|lane| is_sound(group.addresses[lane])) {
            return group.mask;
        }
        // Past the end of one array in shared or local memory lies the next.
        let whole = match group.window {
            Window::SHARED => self.block.shared.len() as u64,
            Window::LOCAL => self.local_stride.into(),
            _ => 0,
        };
        let mut in_window = 0;
        for lane in lanes_of(group.mask) {
            let address = group.addresses[lane];
            let is_here = Window::of(address) == group.window;
            in_window |= u32::from(is_here) << lane;
            if is_here && is_sound(address) {
                continue;
            }
            if is_here {
                self.bad_address(context, group.access, lane, address);
                access
                    .results()
                    .iter()
                    .for_each(|&reg| regs[reg as usize].set_lane(is_wide(access.ty), lane, 0));
            }
            if !is_here
                || (offset_of(address) as u64).saturating_add(width) > whole
                || address & (width - 1) != 0
            {
                group.mask &= !(1 << lane);
            }
        }
        self.surcharge += MOVE_WORK;
        in_window
    }

    /// Moves the data of lanes that are aligned and in bounds. Says whether all of it was known.
    fn transfer(&mut self, regs: &mut [Register], context: &mut Context, group: Group) -> bool {
        let access = &self.program.accesses[group.access as usize];
        self.surcharge += MOVE_WORK * access.values.len() as u64;
        self.changes += u64::from(access.op == AccessOp::Store);
        let (bytes, stride) = match group.window {
            Window::SHARED => (&mut *self.block.shared, 0),
            Window::LOCAL => (&mut *context.local, self.local_stride as usize),
            _ => {
                let is_known = match access.op {
                    AccessOp::Load => self.load_pages(regs, group, access.ty.size()),
                    _ => self.write_pages(regs, group),
                };
                if !is_known {
                    self.note_unknown(group.access);
                }
                return is_known;
            }
        };
        for lane in lanes_of(group.mask) {
            let at = group.addresses[lane] as u32 as usize + lane * stride;
            self.changes += u64::from(move_lane(access, regs, lane, bytes, at));
        }
        true
    }

    fn load_pages(&mut self, regs: &mut [Register], group: Group, size: u32) -> bool {
        let (pages, mut is_known) = (&self.world.memory.allocation(group.window.base()).pages, true);
        for (part, &reg) in self.program.accesses[group.access as usize].values.iter().enumerate() {
            let to = &mut regs[reg as usize];
            for lane in lanes_of(group.mask) {
                let address = group.addresses[lane];
                let at = address as usize % PAGE + part * size as usize;
                let value = match pages.get(page_of(address)) {
                    Some(Page::Data(bytes)) => read(bytes, at, size).unwrap_or(0),
                    Some(Page::Filled(byte)) => u64::from_le_bytes([*byte; 8]) >> (64 - 8 * size),
                    page => {
                        is_known &= page.is_none();
                        0
                    }
                };
                to.set_lane(size == 8, lane, value);
            }
        }
        is_known
    }

    fn write_pages(&mut self, regs: &mut [Register], group: Group) -> bool {
        let (access, mut is_known) = (&self.program.accesses[group.access as usize], true);
        let is_dropped = self.is_partial && !access.steers;
        let pages =
            if is_dropped { 0 } else { self.world.memory.allocation(group.window.base()).pages.len() };
        for lane in lanes_of(group.mask) {
            let (address, page) = (group.addresses[lane], page_of(group.addresses[lane]));
            match if page < pages { self.world.memory.page_mut(group.window, page) } else { Ok(None) } {
                Ok(Some(bytes)) => {
                    self.changes += u64::from(move_lane(access, regs, lane, bytes, address as usize % PAGE))
                }
                Err(Fault::Exhausted) => {
                    self.out_of_memory(self.program.sites[access.site as usize].loc.span)
                }
                _ if access.op == AccessOp::Atomic => {
                    regs[access.values[0] as usize].set_lane(is_wide(access.ty), lane, 0);
                    is_known = false;
                }
                _ => {}
            }
        }
        is_known
    }
}

/// Does one lane's part of an access. Says whether it is an atomic that changed memory.
#[inline(always)]
fn move_lane(access: &Access, regs: &mut [Register], lane: usize, bytes: &mut [u8], at: usize) -> bool {
    let (size, wide) = (access.ty.size(), is_wide(access.ty));
    if let (Some(op), &[result, operand, expected]) = (access.atomic, &*access.values) {
        return update_lane(op, access.ty, regs, [result, operand, expected], lane, bytes, at) == Some(true);
    }
    for (part, &reg) in access.values.iter().enumerate() {
        let (register, at) = (&mut regs[reg as usize], at + part * size as usize);
        if access.op == AccessOp::Load {
            register.set_lane(wide, lane, read(bytes, at, size).unwrap_or(0));
        } else {
            write(bytes, at, size, register.spread_lane(wide, lane));
        }
    }
    false
}
