//! A value across the 32 lanes of a warp.
//!
//! Most integers and pointers are a scalar plus a [pattern](super::pattern) of offsets, and arithmetic on
//! them is scalar. The lanes of the rest lie side by side, and are worked on four or two at a time.

use bytemuck::{cast, cast_mut, cast_ref};
use wide::u32x4;

use super::code::Reg;
use super::pattern::{Form, Patterns, UNIFORM, VARYING};
use crate::access::WARP;
use crate::ir::Ty;

/// Repeats code for each of eight vectors. The wasm is built for size, where no loop is unrolled.
macro_rules! each_quad {
    ($quad:ident => $body:expr) => {
        each_quad!($quad => $body; 0 1 2 3 4 5 6 7)
    };
    ($quad:ident => $body:expr; $($index:literal)*) => {{
        $({
            let $quad: usize = $index;
            $body;
        })*
    }};
}
pub(super) use each_quad;

/// 32 lanes of 32 bits.
pub type Row = [u32x4; 8];
pub const ZEROS: Row = [u32x4::ZERO; 8];
/// One value for each lane, zero-extended.
pub type Lanes = [u64; WARP];

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Register {
    /// What the pattern's offsets are added to, zero-extended. Means nothing where the form is varying.
    pub base: u64,
    pub form: Form,
    /// Not zero where `rows` holds the lanes, as it always does for a varying value.
    is_spread: u32,
    /// Values of up to 32 bits take the first row, and those of 64 bits both.
    pub rows: [Row; 2],
}

/// `u32x4::splat` is a loop through memory where the code is built for size.
#[inline(always)]
pub fn splat(value: u32) -> u32x4 {
    u32x4::from_array([value, value, value, value])
}

#[inline(always)]
pub fn is_wide(ty: Ty) -> bool {
    matches!(ty, Ty::I64 | Ty::F64 | Ty::Ptr)
}

impl Register {
    #[inline(always)]
    pub fn set(&mut self, base: u64, form: Form) {
        (self.base, self.form, self.is_spread) = (base, form, 0);
    }

    #[inline(always)]
    pub fn set_uniform(&mut self, value: u64) {
        self.set(value, UNIFORM);
    }

    /// Declares that the rows are the value.
    #[inline(always)]
    pub fn set_varying(&mut self) {
        (self.form, self.is_spread) = (VARYING, 1);
    }

    #[inline(always)]
    pub fn narrow(&self) -> &[u32; WARP] {
        cast_ref(&self.rows[0])
    }

    #[inline(always)]
    pub fn narrow_mut(&mut self) -> &mut [u32; WARP] {
        cast_mut(&mut self.rows[0])
    }

    #[inline(always)]
    pub fn wide(&self) -> &Lanes {
        cast_ref(&self.rows)
    }

    #[inline(always)]
    pub fn wide_mut(&mut self) -> &mut Lanes {
        cast_mut(&mut self.rows)
    }

    #[inline(always)]
    pub fn is_spread(&self) -> bool {
        self.is_spread != 0
    }

    /// Makes sure that the rows hold the lanes.
    #[inline(always)]
    pub fn spread(&mut self, patterns: &Patterns, wide: bool) {
        if self.is_spread == 0 {
            if wide { self.spread_wide(patterns) } else { self.spread_narrow(patterns) }
        }
    }

    #[inline(never)]
    fn spread_narrow(&mut self, patterns: &Patterns) {
        let (base, offsets) = (splat(self.base as u32), &patterns[self.form].offsets);
        each_quad!(q => self.rows[0][q] = base + offsets[q]);
        self.is_spread = 1;
    }

    #[inline(never)]
    fn spread_wide(&mut self, patterns: &Patterns) {
        let (base, offsets) = (self.base, patterns[self.form].lanes());
        if self.form == UNIFORM {
            let pair: u32x4 = cast([base, base]);
            each_quad!(q => (self.rows[0][q], self.rows[1][q]) = (pair, pair));
        } else {
            for (lane, &offset) in self.wide_mut().iter_mut().zip(offsets) {
                *lane = base.wrapping_add_signed(offset.into());
            }
        }
        self.is_spread = 1;
    }

    /// One lane of a value that has been spread.
    #[inline(always)]
    pub fn spread_lane(&self, wide: bool, lane: usize) -> u64 {
        if wide { self.wide()[lane % WARP] } else { self.narrow()[lane % WARP].into() }
    }

    #[inline(always)]
    pub fn set_lane(&mut self, wide: bool, lane: usize, value: u64) {
        if wide {
            self.wide_mut()[lane % WARP] = value
        } else {
            self.narrow_mut()[lane % WARP] = value as u32
        }
    }

    pub fn lane(&self, patterns: &Patterns, ty: Ty, lane: usize) -> u64 {
        match self.form {
            _ if ty == Ty::I1 => self.base >> lane & 1,
            VARYING => self.spread_lane(is_wide(ty), lane),
            form => ty.truncate(self.base.wrapping_add_signed(patterns[form].lanes()[lane].into())),
        }
    }

    pub fn lanes(&mut self, patterns: &Patterns, ty: Ty) -> Lanes {
        if ty == Ty::I1 {
            return std::array::from_fn(|lane| self.base >> lane & 1);
        }
        self.spread(patterns, is_wide(ty));
        if is_wide(ty) { *self.wide() } else { self.narrow().map(u64::from) }
    }

    pub fn set_lanes(&mut self, ty: Ty, lanes: &Lanes) {
        if ty == Ty::I1 {
            return self.set_uniform(lanes.iter().rev().fold(0, |mask, lane| mask << 1 | lane & 1));
        }
        if is_wide(ty) {
            *self.wide_mut() = *lanes;
        } else {
            self.narrow_mut().iter_mut().zip(lanes).for_each(|(to, &from)| *to = from as u32);
        }
        self.set_varying();
    }
}

/// For each set of four lanes, a vector that is all ones in those lanes.
static QUADS: [u32x4; 16] = {
    let (mut masks, mut set) = ([u32x4::ZERO; 16], 0u32);
    while set < 16 {
        let lanes = [set & 1, set >> 1 & 1, set >> 2 & 1, set >> 3];
        masks[set as usize] = u32x4::from_array([lanes[0] * !0, lanes[1] * !0, lanes[2] * !0, lanes[3] * !0]);
        set += 1;
    }
    masks
};

/// The lanes of a mask that one vector of a row holds.
#[inline(always)]
pub fn quad_mask(mask: u32, quad: usize) -> u32x4 {
    QUADS[(mask >> (4 * quad) & 15) as usize]
}

/// The same for one vector of 64-bit lanes.
#[inline(always)]
fn pair_mask(mask: u32, pair: usize) -> u32x4 {
    QUADS[[0, 3, 12, 15][(mask >> (2 * pair) & 3) as usize]]
}

#[inline(always)]
pub fn copy(regs: &mut [Register], ty: Ty, to: Reg, from: Reg) {
    let (to, from) = (to as usize, from as usize);
    let (base, form) = (regs[from].base, regs[from].form);
    if form != VARYING {
        return regs[to].set(base, form);
    }
    each_quad!(q => regs[to].rows[0][q] = regs[from].rows[0][q]);
    if is_wide(ty) {
        each_quad!(q => regs[to].rows[1][q] = regs[from].rows[1][q]);
    }
    regs[to].set_varying();
}

/// Takes the lanes of `mask` from `set`, and the others from `clear`.
#[inline(never)]
pub fn blend(regs: &mut [Register], patterns: &Patterns, ty: Ty, to: Reg, set: Reg, clear: Reg, mask: u32) {
    let (to, set, clear) = (to as usize, set as usize, clear as usize);
    let (base, form) = (regs[set].base, regs[set].form);
    if ty == Ty::I1 {
        let merged = base as u32 & mask | regs[clear].base as u32 & !mask;
        return regs[to].set_uniform(merged.into());
    }
    if form != VARYING && (base, form) == (regs[clear].base, regs[clear].form) {
        return regs[to].set(base, form);
    }
    // The usual case where lanes leave a loop.
    if to == clear && form == UNIFORM && regs[to].form == VARYING && matches!(mask.count_ones(), 1 | 2) {
        regs[to].set_lane(is_wide(ty), mask.trailing_zeros() as usize, base);
        return regs[to].set_lane(is_wide(ty), mask.ilog2() as usize, base);
    }
    if is_wide(ty) {
        regs[set].spread(patterns, true);
        regs[clear].spread(patterns, true);
        for row in 0..2 {
            let mask = mask >> (16 * row);
            each_quad!(q => regs[to].rows[row][q] = pair_mask(mask, q).bitselect(regs[set].rows[row][q], regs[clear].rows[row][q]));
        }
    } else {
        regs[set].spread(patterns, false);
        regs[clear].spread(patterns, false);
        each_quad!(q => regs[to].rows[0][q] = quad_mask(mask, q).bitselect(regs[set].rows[0][q], regs[clear].rows[0][q]));
    }
    regs[to].set_varying();
}
