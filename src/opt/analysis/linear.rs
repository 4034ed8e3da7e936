//! Integers and pointers as sums of multiples of other values.
//!
//! The sum takes no account of overflow in 32 bits or more. That is sound for comparing two addresses that
//! are both used, which lie within one object.

use crate::ir::{BinOp, Cast, Function, Op, Ty, Value};

/// The most operations that are taken apart.
const BUDGET: u32 = 48;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Linear {
    /// Values with their factors, in order of value. No factor is zero.
    pub terms: Vec<(Value, i64)>,
    pub constant: i64,
}

impl Linear {
    pub fn of(function: &Function, value: Value) -> Self {
        let mut sum = Self::default();
        sum.add(function, value, 1);
        sum
    }

    pub fn as_constant(&self) -> Option<i64> {
        self.terms.is_empty().then_some(self.constant)
    }

    pub fn add(&mut self, function: &Function, value: Value, factor: i64) {
        self.add_within(function, value, factor, &mut { BUDGET });
    }

    /// The sum with each of its values mapped to another.
    pub fn substituted(&self, function: &Function, map: &dyn Fn(Value) -> Value) -> Self {
        let mut sum = Self { terms: Vec::new(), constant: self.constant };
        self.terms.iter().for_each(|&(value, factor)| sum.add(function, map(value), factor));
        sum
    }

    fn add_within(&mut self, function: &Function, value: Value, factor: i64, budget: &mut u32) {
        if let Some(constant) = function.signed_constant(value) {
            self.constant = self.constant.wrapping_add(constant.wrapping_mul(factor));
            return;
        }
        match parts(function, value).filter(|_| *budget > 0) {
            Some(parts) => {
                *budget -= 1;
                for (part, times) in parts.into_iter().filter(|part| part.1 != 0) {
                    self.add_within(function, part, factor.wrapping_mul(times), budget);
                }
            }
            None => self.add_term(value, factor),
        }
    }

    fn add_term(&mut self, value: Value, factor: i64) {
        let index = self.terms.partition_point(|term| term.0.into_raw() < value.into_raw());
        match self.terms.get_mut(index) {
            Some(term) if term.0 == value => term.1 = term.1.wrapping_add(factor),
            _ => self.terms.insert(index, (value, factor)),
        }
        if self.terms[index].1 == 0 {
            self.terms.remove(index);
        }
    }
}

/// A value as the sum of two multiples. An unused one has the factor zero.
fn parts(function: &Function, value: Value) -> Option<[(Value, i64); 2]> {
    let only = |part, factor| Some([(part, factor), (part, 0)]);
    match *function.op(value) {
        _ if function.type_of(value).bits() < 32 => None,
        Op::PtrAdd(ptr, offset) => Some([(ptr, 1), (offset, 1)]),
        Op::Cast(Cast::SignExtend | Cast::ZeroExtend, from) if function.type_of(from) == Ty::I32 => {
            only(from, 1)
        }
        Op::Binary { op, lhs, rhs, .. } => match (op, function.signed_constant(rhs)) {
            (BinOp::Add, _) => Some([(lhs, 1), (rhs, 1)]),
            (BinOp::Sub, _) => Some([(lhs, 1), (rhs, -1)]),
            (BinOp::Mul, Some(factor)) => only(lhs, factor),
            (BinOp::Shl, Some(bits @ 0..31)) => only(lhs, 1 << bits),
            (BinOp::Or, Some(low @ 0..)) if is_multiple_above(function, lhs, low) => {
                Some([(lhs, 1), (rhs, 1)])
            }
            _ => None,
        },
        _ => None,
    }
}

/// Whether a value is plainly a multiple of a power of two that exceeds `low`.
fn is_multiple_above(function: &Function, value: Value, low: i64) -> bool {
    let Op::Binary { op, rhs, .. } = *function.op(value) else { return false };
    let zeros = match (op, function.as_constant(rhs)) {
        (BinOp::Mul | BinOp::And, Some(bits)) => bits.trailing_zeros(),
        (BinOp::Shl, Some(bits)) => bits as u32,
        _ => 0,
    };
    low >> zeros.min(63) == 0
}
