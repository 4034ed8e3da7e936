//! Recognises the loops whose iterations can be counted in advance.

use super::values::Builder;
use crate::eval::device::code::{Counted, Root, Sum, Term, Test};
use crate::ir::loops::LoopId;
use crate::ir::{BinOp, Cast, Cmp, Intrinsic, Op, Terminator, Ty, Value, WarpOp};

/// The most operations that one sum or one condition is followed through.
const MAX_OPERATIONS: u32 = 256;

/// A value of a sum before it is given a register: the value, whether it is signed, and its factor.
type Leaf = (Value, bool, i64);

impl Builder<'_> {
    /// `None` where a loop's exits depend on more than its induction variables, or where skipping an
    /// iteration would leave a wrong index in shared or local memory.
    pub fn counted(&mut self, id: LoopId) -> Option<Counted> {
        let function = self.function;
        let this = self.layout.loops.all[id].clone();
        let mut counted = Counted::default();
        for &value in this.blocks.iter().flat_map(|&block| &function.blocks[block].insts) {
            match *self.op(value) {
                Op::Store { ptr, .. } if self.facts[value].steers => {
                    matches!(self.facts.root(ptr), Root::Param(_) | Root::Unknown).then_some(())?;
                }
                Op::Intrinsic(
                    Intrinsic::Warp(WarpOp::Barrier | WarpOp::BarrierCount | WarpOp::GridBarrier),
                    _,
                )
                | Op::Call { .. } => counted.has_barrier = true,
                _ => {}
            }
        }

        self.block = this.header;
        let mut variables = Vec::new();
        for &phi in &function.blocks[this.header].insts {
            if let Some(step) = self.step(id, phi) {
                counted.inductions.push((self.operand(phi), self.ty(phi), self.sum(&step)));
                variables.push(phi);
            }
        }
        let mut comparisons = Vec::new();
        for (from, to) in self.layout.loops.exits(function, id) {
            match (&function.blocks[from].end, &function.blocks[to].end) {
                (_, Terminator::Trap(_) | Terminator::Unreachable) => {}
                (&Terminator::Branch { cond, then, .. }, _) => {
                    self.comparisons(cond, then != to, &mut comparisons)?
                }
                _ => return None,
            }
        }
        for (cmp, sides) in comparisons {
            let [left, right] = sides.map(|side| self.leaves(id, side));
            let leaves = [left?, right?];
            let is_known = |leaf: &Leaf| variables.contains(&leaf.0) || !self.varies(id, leaf.0);
            leaves.iter().flatten().all(is_known).then_some(())?;
            counted.tests.push(Test {
                cmp,
                ty: self.ty(sides[0]),
                sides: leaves.map(|side| self.sum(&side)),
            });
        }
        Some(counted)
    }

    /// What each iteration adds to a phi of the header, if that is always the same.
    fn step(&self, id: LoopId, phi: Value) -> Option<Vec<Leaf>> {
        let Op::Phi(entries) = self.op(phi) else { return None };
        let mut repeated = entries.iter().filter(|entry| self.layout.loops.contains(id, entry.0));
        let next = repeated.next()?.1;
        (repeated.all(|entry| entry.1 == next) && !self.ty(phi).is_float() && self.ty(phi) != Ty::I1)
            .then_some(())?;
        let mut leaves = self.leaves(id, next)?;
        let own = leaves.iter().position(|leaf| leaf.0 == phi && leaf.2 == 1)?;
        leaves.remove(own);
        leaves.iter().all(|leaf| !self.varies(id, leaf.0)).then_some(leaves)
    }

    /// The comparisons that must all hold for a condition to have the value `wanted`.
    fn comparisons(&self, cond: Value, wanted: bool, into: &mut Vec<(Cmp, [Value; 2])>) -> Option<()> {
        let mut pending = vec![(cond, wanted)];
        for _ in 0..MAX_OPERATIONS {
            let Some((cond, wanted)) = pending.pop() else { return Some(()) };
            match (self.op(cond), wanted) {
                (&Op::Compare(cmp, a, b), _) if !self.ty(a).is_float() => into.push(match (cmp, wanted) {
                    (_, true) => (cmp, [a, b]),
                    (Cmp::Eq, _) => (Cmp::Ne, [a, b]),
                    (Cmp::SLt, _) => (Cmp::SLe, [b, a]),
                    (Cmp::SLe, _) => (Cmp::SLt, [b, a]),
                    (Cmp::ULt, _) => (Cmp::ULe, [b, a]),
                    (Cmp::ULe, _) => (Cmp::ULt, [b, a]),
                    _ => (Cmp::Eq, [a, b]),
                }),
                (&Op::Binary { op: BinOp::And, lhs, rhs, .. }, true)
                | (&Op::Binary { op: BinOp::Or, lhs, rhs, .. }, false) => {
                    pending.extend([(lhs, wanted), (rhs, wanted)])
                }
                (&Op::Binary { op: BinOp::Xor, lhs, rhs, .. }, _)
                    if self.function.as_constant(rhs) == Some(1) =>
                {
                    pending.push((lhs, !wanted));
                }
                _ => return None,
            }
        }
        None
    }

    /// Writes a value as a sum, following the arithmetic that the loop does.
    fn leaves(&self, id: LoopId, value: Value) -> Option<Vec<Leaf>> {
        let (mut leaves, mut pending) = (Vec::new(), vec![(value, true, 1i64)]);
        for _ in 0..MAX_OPERATIONS {
            let Some((value, signed, factor)) = pending.pop() else { return Some(leaves) };
            let constant = |of: Value| self.function.as_constant(of).map(|bits| self.ty(of).signed(bits));
            match *self.op(value) {
                _ if !self.varies(id, value) => leaves.push((value, signed, factor)),
                Op::Binary { op: BinOp::Add, lhs, rhs, .. } | Op::PtrAdd(lhs, rhs) => {
                    pending.extend([(lhs, true, factor), (rhs, true, factor)]);
                }
                Op::Binary { op: BinOp::Sub, lhs, rhs, .. } => {
                    pending.extend([(lhs, true, factor), (rhs, true, factor.wrapping_neg())]);
                }
                Op::Binary { op: BinOp::Mul, lhs, rhs, .. } => {
                    pending.push((lhs, true, factor.wrapping_mul(constant(rhs)?)));
                }
                Op::Binary { op: BinOp::Shl, lhs, rhs, .. } => {
                    pending.push((lhs, true, factor.wrapping_shl(constant(rhs)? as u32)));
                }
                Op::Cast(Cast::SignExtend | Cast::Truncate | Cast::Bits, from)
                    if !self.ty(from).is_float() =>
                {
                    pending.push((from, true, factor));
                }
                Op::Cast(Cast::ZeroExtend, from) => pending.push((from, false, factor)),
                _ => leaves.push((value, signed, factor)),
            }
        }
        None
    }

    fn varies(&self, id: LoopId, value: Value) -> bool {
        let is_inside = self.places.get(value).is_some_and(|&block| self.layout.contains(id, block));
        is_inside && !self.is_invariant(self.registers[value])
    }

    fn sum(&mut self, leaves: &[Leaf]) -> Sum {
        let term =
            |&(value, signed, factor)| Term { reg: self.operand(value), ty: self.ty(value), signed, factor };
        leaves.iter().map(term).collect()
    }
}
