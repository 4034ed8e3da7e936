//! Checks and reports a request that has no shape, such as one of a random gather.

use bytemuck::cast_mut;

use super::reported_address;
use super::shape::{Places, SCRATCH, Storage};
use crate::access::{AccessOp, Nearby, WARP, lanes_of};
use crate::eval::device::Machine;
use crate::eval::device::code::{Access, IndexKind, Instr};
use crate::eval::device::pattern::UNIFORM;
use crate::eval::device::register::{Register, Row, ZEROS, each_quad, quad_mask, splat};
use crate::eval::device::warp::Context;
use crate::eval::memory::Window;

/// The work of all this, beyond that of the instruction.
const WORK: u64 = 20;
/// Lanes that lie further apart than this go one by one.
pub const MAX_SPAN: u64 = 1 << 30;

impl Machine<'_> {
    /// Lays a request out in the scratch shape, and yields that and its lowest address. `None` where it has a
    /// fault, or does not lie in one array.
    #[inline(never)]
    pub(super) fn irregular(
        &mut self,
        regs: &mut [Register],
        context: &Context,
        instr: &Instr,
    ) -> Option<(usize, u64)> {
        let (access, mask) = (&self.program.accesses[instr.x as usize], context.flow.active);
        (!self.is_watched && !access.per_warp).then_some(())?;
        if mask != u32::MAX
            && let Some(found) = self.partial(regs, context, instr)
        {
            return Some(found);
        }
        let is_indexed = regs[instr.a as usize].form == UNIFORM && access.index != IndexKind::Wide;
        let (lowest, reach) = if is_indexed && (1..MAX_SPAN as i64).contains(&access.scale) {
            self.indexed_offsets(regs, instr, access, mask)?
        } else {
            self.any_offsets(regs, instr, access, mask)?
        };
        let (window, span) = (Window::of(lowest), reach + u64::from(access.width));
        let (start, size) = self.reach(access, window);
        let is_sound = span <= MAX_SPAN
            && lowest.wrapping_sub(start) <= size.checked_sub(span)?
            && lowest as u32 & (access.width - 1) == 0;
        (is_sound && window != Window::LOCAL && self.is_permitted(access, window)).then_some(())?;

        let space = self.space(access, window);
        let slot = space.map_or(0, |space| self.slot(access, space));
        let shape = &mut self.shapes.all[SCRATCH];
        (shape.places.access, shape.places.mask, shape.slot) = (instr.x, mask, slot);
        (shape.storage, shape.span, shape.space) = (Storage::of(window), span as usize, space);
        if window == Window::SHARED {
            self.block.log.push_scattered(&shape.places, lowest as u32, span as u32, context.index);
        } else if access.op != AccessOp::Load {
            self.writes.note_window(window);
        }
        self.surcharge += WORK;
        self.report(context, SCRATCH, lowest);
        Some((SCRATCH, lowest))
    }

    /// The same for a request to global memory that would have a shape if its idle lanes took part.
    /// A load may as well move those too.
    #[inline(always)]
    fn partial(&mut self, regs: &[Register], context: &Context, instr: &Instr) -> Option<(usize, u64)> {
        let (id, lowest) = self.whole_warp_shape(regs, instr)?;
        self.report(context, id, lowest);
        self.surcharge += WORK / 4;
        if self.program.accesses[instr.x as usize].op == AccessOp::Load {
            return Some((id, lowest));
        }
        let [scratch, shape] = self.shapes.all.get_disjoint_mut([SCRATCH, id]).ok()?;
        (scratch.storage, scratch.span, scratch.space) = (shape.storage, shape.span, shape.space);
        scratch.places = Places { mask: context.flow.active, ..shape.places };
        Some((SCRATCH, lowest))
    }

    /// Tells the observer of the active lanes' request, which lies as a shape does.
    #[inline(always)]
    fn report(&mut self, context: &Context, id: usize, lowest: u64) {
        let (shape, mask) = (&self.shapes.all[id], context.flow.active);
        let Some(space) = shape.space else { return };
        let (lowest, offsets) = (reported_address(space, lowest), &shape.places.offsets);
        let nearby = Nearby { lowest, span: shape.span as u32, mask, offsets, rises: shape.rises };
        if context.weight == 1.0 && self.observer.absorb(shape.slot / WARP, &nearby) {
            let requests = &mut self.block.requests[shape.slot + context.index as usize];
            *requests = requests.wrapping_add(1);
        } else {
            let access = &self.program.accesses[shape.places.access as usize];
            self.observe(
                context,
                access,
                &access.request(space, mask, self.addresses_of(shape, lowest)),
                None,
            );
        }
    }

    /// Sets the scratch shape's offsets, which must be aligned. Yields the lowest address and the greatest offset.
    #[inline(always)]
    fn indexed_offsets(
        &mut self,
        regs: &mut [Register],
        instr: &Instr,
        access: &Access,
        mask: u32,
    ) -> Option<(u64, u64)> {
        let (pointer, index) = (regs[instr.a as usize].base, &mut regs[instr.b as usize]);
        index.spread(&self.patterns, false);
        // Flipping the sign bit orders signed indices as unsigned ones. Idle lanes copy an active one.
        let bias = if access.index == IndexKind::Signed32 { 1u32 << 31 } else { 0 };
        let (flip, first) =
            (splat(bias), splat(index.spread_lane(false, mask.trailing_zeros() as usize) as u32));
        let (mut row, mut least, mut most) = (ZEROS, first ^ flip, first ^ flip);
        if mask == u32::MAX {
            each_quad!(q => row[q] = index.rows[0][q] ^ flip);
        } else {
            each_quad!(q => row[q] = quad_mask(mask, q).bitselect(index.rows[0][q], first) ^ flip);
        }
        each_quad!(q => (least, most) = (least.min(row[q]), most.max(row[q])));
        let (least, most, scale) = (least.reduce_min(), most.reduce_max(), access.scale as u64);
        let offsets: &mut Row = cast_mut(&mut self.shapes.all[SCRATCH].places.offsets);
        each_quad!(q => offsets[q] = (row[q] - splat(least)) * splat(scale as u32));
        let bytes = u64::from(least).wrapping_sub(bias.into()).wrapping_mul(scale);
        let lowest = pointer.wrapping_add(bytes).wrapping_add_signed(access.offset);
        (scale as u32 & (access.width - 1) == 0).then_some((lowest, u64::from(most - least) * scale))
    }

    /// The same for a pointer that varies, or a 64-bit index.
    #[inline(never)]
    fn any_offsets(
        &mut self,
        regs: &mut [Register],
        instr: &Instr,
        access: &Access,
        mask: u32,
    ) -> Option<(u64, u64)> {
        let addresses = self.lane_addresses(regs, instr, access);
        let lowest = lanes_of(mask).map(|lane| addresses[lane]).min()?;
        let (offsets, mut reach, mut bits) = (&mut self.shapes.all[SCRATCH].places.offsets, 0, 0);
        for (lane, offset) in offsets.iter_mut().enumerate() {
            let distance = if mask >> lane & 1 == 0 { 0 } else { addresses[lane] - lowest };
            (*offset, reach, bits) = (distance as u32, distance.max(reach), bits | distance as u32);
        }
        self.surcharge += WORK;
        (reach <= MAX_SPAN && bits & (access.width - 1) == 0).then_some((lowest, reach))
    }
}
