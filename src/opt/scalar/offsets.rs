//! The rules for pointer arithmetic, which bring an address into the form of a base plus a constant.

use super::simplify::Simplifier;
use crate::ir::{BinOp, Cast, Function, Op, Ty, Value};
use crate::opt::analysis::range::{is_non_negative, maximum};

const MAX_DEPTH: u32 = 8;

/// How an integer expression reaches 64 bits.
#[derive(Clone, Copy, PartialEq)]
enum Widening {
    None,
    Signed,
    Unsigned,
}

impl Simplifier<'_> {
    /// A pointer as another plus a constant.
    pub(super) fn as_offset(&self, ptr: Value) -> (Value, i64) {
        if let Op::PtrAdd(base, offset) = *self.function.op(ptr)
            && let Some(offset) = self.function.signed_constant(offset)
        {
            return (base, offset);
        }
        (ptr, 0)
    }

    pub(super) fn pointer_rules(&mut self, ptr: Value, offset: Value) -> Option<Value> {
        let (base, inner) = self.as_offset(ptr);
        let (base, outer) = match self.function.signed_constant(offset) {
            Some(0) => return Some(ptr),
            Some(outer) if base != ptr => (base, outer),
            None if self.splits_offsets => {
                let (rest, outer) = self.split(offset, Widening::None, MAX_DEPTH);
                if rest == offset && base == ptr {
                    return None;
                }
                (self.emit(Op::PtrAdd(base, rest), Ty::Ptr), outer)
            }
            _ => return None,
        };
        let total = self.function.constant(Ty::I64, inner.wrapping_add(outer) as u64);
        Some(self.emit(Op::PtrAdd(base, total), Ty::Ptr))
    }

    /// An integer as another plus a constant, such that the two can be widened apart.
    fn split(&mut self, value: Value, widening: Widening, depth: u32) -> (Value, i64) {
        let ty = self.function.type_of(value);
        let parts = match *self.function.op(value) {
            _ if depth == 0 => None,
            Op::Cast(cast @ (Cast::SignExtend | Cast::ZeroExtend), narrow)
                if widening == Widening::None && self.function.type_of(narrow) == Ty::I32 =>
            {
                let widening = if cast == Cast::SignExtend { Widening::Signed } else { Widening::Unsigned };
                let (rest, constant) = self.split(narrow, widening, depth - 1);
                (rest != narrow).then(|| (self.emit(Op::Cast(cast, rest), ty), constant))
            }
            Op::Binary { op, lhs, rhs, no_wrap } if is_exact(self.function, value, no_wrap, widening) => {
                self.split_binary(op, [lhs, rhs], no_wrap, widening, depth - 1)
            }
            _ => None,
        };
        parts.unwrap_or((value, 0))
    }

    fn split_binary(
        &mut self,
        op: BinOp,
        [lhs, rhs]: [Value; 2],
        no_wrap: bool,
        widening: Widening,
        depth: u32,
    ) -> Option<(Value, i64)> {
        let constant = self.function.signed_constant(rhs);
        let factor = match (op, constant) {
            (BinOp::Add | BinOp::Sub, _) => 1,
            (BinOp::Mul, Some(factor)) => factor,
            (BinOp::Shl, Some(bits @ 0..31)) => 1 << bits,
            _ => return None,
        };
        let (left, a) = self.split(lhs, widening, depth);
        let (right, b) = match (op, constant) {
            (BinOp::Add, Some(b)) => return Some((left, a.wrapping_add(b))),
            (BinOp::Add, None) => self.split(rhs, widening, depth),
            _ => (rhs, 0),
        };
        // Without its constant, an unsigned difference might drop below zero.
        let is_safe = (left, right) != (lhs, rhs) && (op != BinOp::Sub || widening != Widening::Unsigned);
        is_safe.then(|| (self.binary(op, left, right, no_wrap), a.wrapping_mul(factor).wrapping_add(b)))
    }
}

/// Whether widening an operation's result gives the same as widening its operands.
fn is_exact(function: &Function, value: Value, no_wrap: bool, widening: Widening) -> bool {
    match widening {
        Widening::None => true,
        Widening::Signed => no_wrap || is_non_negative(function, value),
        Widening::Unsigned => maximum(function, value) <= i32::MAX as u64,
    }
}
