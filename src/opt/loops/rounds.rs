//! Whether the accesses of one round of a loop bear on those of the next.
//!
//! Where they do not, and all lanes go round equally often, unrolling changes no counter and is left out.

use crate::access::Space;
use crate::ir::{BinOp, BlockId, Function, Op, Value};
use crate::opt::analysis::induction::Induction;
use crate::opt::analysis::linear::Linear;
use crate::opt::analysis::memory::{Effect, Memory, Place};

/// The most rounds that one copy of an unrolled body spans.
const MAX_APART: i64 = 8;

#[derive(Clone, Copy)]
pub struct Rounds<'a> {
    pub function: &'a Function,
    pub memory: &'a Memory<'a>,
    pub induction: Induction<'a>,
}

impl Rounds<'_> {
    pub fn blocks(&self) -> &[BlockId] {
        &self.induction.forest.loops.all[self.induction.id].blocks
    }

    /// The places of the plain loads and stores, but for those in memory that is not counted by address.
    pub fn places(&self) -> impl Iterator<Item = &Place> {
        self.memory.events_in(self.blocks()).filter_map(|event| match &event.effect {
            Effect::Load(place) | Effect::Store(place) => {
                self.memory.space(place).is_some_and(|space| space != Space::Constant).then_some(place)
            }
            _ => None,
        })
    }

    /// How far a place moves in each round.
    pub fn step(&self, place: &Place) -> Option<Linear> {
        self.induction.step(self.function, &self.memory.bases[place.base].terms)
    }

    /// Whether accesses of different rounds may merge, or make each other needless.
    pub fn interact(&self) -> bool {
        self.places().any(|place| {
            let base = &self.memory.bases[place.base];
            match self.step(place).map(|step| step.as_constant()) {
                Some(Some(0)) => true,
                Some(Some(step)) => {
                    let is_placed = self.memory.space(place) != Some(Space::Global)
                        || matches!(self.function.op(base.root), Op::Global(_));
                    is_placed && step % 16 != 0 || self.is_revisited(place)
                }
                _ if self.places().any(|other| {
                    other.base != place.base && self.memory.bases[other.base].root == base.root
                }) =>
                {
                    true
                }
                Some(None) => false,
                None => base.terms.iter().any(|term| self.divides_counter(term.0)),
            }
        })
    }

    /// Whether another access comes to the same place a few rounds earlier or later.
    pub fn is_revisited(&self, place: &Place) -> bool {
        let Some(step) = self.step(place).and_then(|step| step.as_constant()) else { return false };
        self.places().any(|other| {
            let gap = other.offset.wrapping_sub(place.offset);
            other.base == place.base
                && gap != 0
                && gap.checked_rem(step) == Some(0)
                && (-MAX_APART..MAX_APART).contains(&(gap / step))
        })
    }

    /// Whether it is like `k % 4` or `k / 4`, which unrolling simplifies.
    fn divides_counter(&self, value: Value) -> bool {
        let Op::Binary { op: BinOp::And | BinOp::LShr | BinOp::AShr, lhs, .. } = *self.function.op(value)
        else {
            return false;
        };
        !self.induction.is_invariant(lhs)
            && self.induction.step(self.function, &Linear::of(self.function, lhs).terms).is_some()
    }
}
