//! The offsets by which a value's lanes differ, stored once each and named by number.
//!
//! A pattern need not be linear in the lane: `threadIdx.x` of a 16×16 block is 0 to 15, twice.

use bytemuck::{cast_mut, cast_ref};
use rustc_hash::FxHashMap;
use wide::u32x4;

use super::list::List;
use super::register::{Register, Row, ZEROS, each_quad, quad_mask, splat};
use crate::access::{WARP, lanes_of};

/// A pattern's number, or [`VARYING`].
pub type Form = u32;
/// The pattern whose offsets are all zero.
pub const UNIFORM: Form = 0;
/// Has a bit that no pattern's number has, so it survives a bitwise or.
pub const VARYING: Form = 1 << 31;

/// Past these, values that would need a new pattern are left varying.
const MAX_PATTERNS: usize = 1 << 14;
const MAX_DERIVATIONS: u32 = 1 << 13;
const MEMO_BITS: u32 = 9;

pub struct Pattern {
    pub offsets: Row,
    pub min: i32,
    pub max: i32,
}

impl Pattern {
    #[inline(always)]
    pub fn lanes(&self) -> &[i32; WARP] {
        cast_ref(&self.offsets)
    }
}

/// A remembered result of [`Patterns::combine`].
#[derive(Clone, Copy, Default)]
struct Memo {
    factor: i64,
    operands: u32,
    result: Form,
}

pub struct Patterns {
    all: List<Pattern>,
    by_hash: FxHashMap<u32, Form>,
    memos: Box<[Memo; 1 << MEMO_BITS]>,
    derivations: u32,
}

impl std::ops::Index<Form> for Patterns {
    type Output = Pattern;

    #[inline(always)]
    fn index(&self, form: Form) -> &Pattern {
        &self.all[form as usize]
    }
}

impl Default for Patterns {
    fn default() -> Self {
        let memos = Box::new([Memo::default(); _]);
        let mut patterns =
            Self { all: List::default(), by_hash: FxHashMap::default(), memos, derivations: 0 };
        patterns.intern(&ZEROS, true);
        patterns
    }
}

impl Patterns {
    /// The form of `a * factor + b`.
    #[inline(always)]
    pub fn combine(&mut self, a: Form, factor: i64, b: Form) -> Form {
        if a == UNIFORM {
            return b;
        }
        if (a | b) & VARYING != 0 {
            return VARYING;
        }
        let operands = a << 16 | b;
        let slot = (operands ^ (factor as u32).wrapping_mul(0x0101_0101)).wrapping_mul(0x9e37_79b9)
            >> (32 - MEMO_BITS);
        let memo = &self.memos[slot as usize];
        if memo.operands == operands && memo.factor == factor {
            return memo.result;
        }
        let result = self.derive(a, factor, b);
        self.memos[slot as usize] = Memo { factor, operands, result };
        result
    }

    #[inline(never)]
    fn derive(&mut self, a: Form, factor: i64, b: Form) -> Form {
        if self.derivations == MAX_DERIVATIONS {
            return VARYING;
        }
        self.derivations += 1;
        let (a, b) = (self[a].lanes(), self[b].lanes());
        let offset = |lane: usize| i64::from(a[lane]).checked_mul(factor)?.checked_add(b[lane].into());
        offsets(u32::MAX, &offset).map_or(VARYING, |offsets| self.intern(&offsets, true))
    }

    /// A value's base and form, as far as the lanes of `mask` go. A pattern that is new is added only if
    /// `may_add` is set.
    #[inline(always)]
    pub fn recognise(&mut self, value: &Register, wide: bool, mask: u32, may_add: bool) -> (u64, Form) {
        if value.form == VARYING { self.search(value, wide, mask, may_add) } else { (value.base, value.form) }
    }

    #[inline(never)]
    fn search(&mut self, value: &Register, wide: bool, mask: u32, may_add: bool) -> (u64, Form) {
        let base = value.spread_lane(wide, mask.trailing_zeros() as usize);
        if wide {
            let offsets = offsets(mask, &|lane| Some(value.wide()[lane].wrapping_sub(base) as i64));
            return (base, offsets.map_or(VARYING, |offsets| self.intern(&offsets, may_add)));
        }
        let (first, mut offsets) = (splat(base as u32), ZEROS);
        each_quad!(q => offsets[q] = (value.rows[0][q] - first) & quad_mask(mask, q));
        (base, self.intern(&offsets, may_add))
    }

    /// Gives a register that is varying its pattern, if it can have one.
    pub fn regularise(&mut self, value: &mut Register, wide: bool) {
        let (base, form) = self.recognise(value, wide, u32::MAX, true);
        if form != VARYING {
            value.set(base, form);
        }
    }

    fn intern(&mut self, offsets: &Row, may_add: bool) -> Form {
        let mut mixed = u32x4::ZERO;
        each_quad!(q => mixed = (mixed << 7u32 | mixed >> 25u32) + offsets[q] * splat(0x9e37_79b9));
        let hash = mixed
            .to_array()
            .into_iter()
            .fold(0u32, |hash, part| (hash.rotate_left(11) ^ part).wrapping_mul(0x85eb_ca6b));
        if let Some(&form) = self.by_hash.get(&hash) {
            let (known, mut differences) = (&self[form].offsets, u32x4::ZERO);
            each_quad!(q => differences |= known[q] ^ offsets[q]);
            return if differences == u32x4::ZERO { form } else { VARYING };
        }
        if !may_add || self.all.len() == MAX_PATTERNS {
            return VARYING;
        }
        let lanes: &[i32; WARP] = cast_ref(offsets);
        let (min, max) =
            lanes.iter().fold((i32::MAX, i32::MIN), |(min, max), &lane| (min.min(lane), max.max(lane)));
        self.by_hash.insert(hash, self.all.len() as Form);
        self.all.push(Pattern { offsets: *offsets, min, max });
        self.all.len() as Form - 1
    }

    /// The least and the greatest lane of an integer, if it has a pattern that does not wrap around.
    /// An unsigned 64-bit value must be below 2^63.
    #[inline(always)]
    pub fn range(&self, value: &Register, wide: bool, signed: bool) -> Option<(i64, i64)> {
        let pattern = self.all.get(value.form as usize)?;
        let base = if signed && !wide { i64::from(value.base as i32) } else { value.base as i64 };
        let (low, high) = (base.wrapping_add(pattern.min.into()), base.wrapping_add(pattern.max.into()));
        let (min, max) = match (wide, signed) {
            (false, true) => (i32::MIN.into(), i32::MAX.into()),
            (false, false) => (0, u32::MAX.into()),
            (true, true) => (i64::MIN / 2, i64::MAX / 2),
            (true, false) => (0, i64::MAX / 2),
        };
        (min <= low && high <= max && (!wide || low <= high)).then_some((low, high))
    }
}

/// A row of offsets, which is zero outside the mask. `None` where one takes more than 32 bits.
#[inline(always)]
fn offsets(mask: u32, of_lane: &impl Fn(usize) -> Option<i64>) -> Option<Row> {
    let mut row = ZEROS;
    for lane in lanes_of(mask) {
        cast_mut::<Row, [i32; WARP]>(&mut row)[lane] = of_lane(lane)?.try_into().ok()?;
    }
    Some(row)
}
