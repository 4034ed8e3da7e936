//! Upper bounds on integers, from the limits on thread indices and from masks.

use crate::ir::{BinOp, Cast, Function, Index, Intrinsic, Op, Value, WarpOp};

const MAX_DEPTH: u32 = 4;

/// The most that a value can be, read as unsigned.
pub fn maximum(function: &Function, value: Value) -> u64 {
    bound(function, value, MAX_DEPTH)
}

pub fn is_non_negative(function: &Function, value: Value) -> bool {
    maximum(function, value) <= function.type_of(value).truncate(!0) >> 1
}

fn bound(function: &Function, value: Value, depth: u32) -> u64 {
    let all = function.type_of(value).truncate(!0);
    let of = |operand| bound(function, operand, depth - 1);
    let bound = match *function.op(value) {
        Op::Const(bits) => Some(bits),
        Op::Intrinsic(Intrinsic::Index(Index::ThreadIdx, _), _) => Some(1023),
        Op::Intrinsic(Intrinsic::Index(Index::BlockDim, _), _) => Some(1024),
        Op::Intrinsic(Intrinsic::Index(..), _) => Some(i32::MAX as u64),
        Op::Intrinsic(Intrinsic::Warp(WarpOp::LaneId), _) => Some(31),
        _ if depth == 0 => None,
        Op::Cast(Cast::ZeroExtend, from) => Some(of(from)),
        Op::Phi(ref entries) if entries.len() == 2 => {
            let rising = entries.iter().position(|entry| only_rises(function, value, entry.1));
            rising.filter(|rising| of(entries[1 - rising].1) <= all >> 1).map(|_| all >> 1)
        }
        Op::Binary { op: BinOp::Add | BinOp::Mul, lhs, rhs, no_wrap: true }
            if of(lhs).max(of(rhs)) == all >> 1 =>
        {
            Some(all >> 1)
        }
        Op::Binary { op, lhs, rhs, .. } => match (op, function.as_constant(rhs)) {
            (BinOp::And | BinOp::UMin, _) => Some(of(lhs).min(of(rhs))),
            (BinOp::Add, _) => of(lhs).checked_add(of(rhs)),
            (BinOp::Mul, _) => of(lhs).checked_mul(of(rhs)),
            (BinOp::Shl, Some(bits @ ..64)) => of(lhs).checked_mul(1 << bits),
            (BinOp::LShr, Some(bits @ ..64)) => Some(of(lhs) >> bits),
            (BinOp::UDiv, Some(divisor)) => of(lhs).checked_div(divisor),
            (BinOp::URem, Some(divisor)) => divisor.checked_sub(1),
            _ => None,
        },
        _ => None,
    };
    bound.map_or(all, |bound| bound.min(all))
}

/// Whether a loop adds a positive constant to a counter, which cannot overflow.
fn only_rises(function: &Function, counter: Value, next: Value) -> bool {
    matches!(*function.op(next), Op::Binary { op: BinOp::Add, lhs, rhs, no_wrap: true }
        if lhs == counter && function.signed_constant(rhs) > Some(0))
}

/// The most that a value can be, read as signed.
pub fn signed_maximum(function: &Function, value: Value) -> Option<u64> {
    match *function.op(value) {
        Op::Binary { op: op @ (BinOp::SMin | BinOp::SRem), rhs, .. } => {
            u64::try_from(function.signed_constant(rhs)?).ok()?.checked_sub((op == BinOp::SRem).into())
        }
        _ => is_non_negative(function, value).then(|| maximum(function, value)),
    }
}
