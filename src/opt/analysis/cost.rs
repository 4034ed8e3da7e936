//! Which instructions may be moved or dropped, and how large the compiler takes them to be.

use crate::ir::{BinOp, BlockId, Cast, Function, Intrinsic, Math, Op, Ty, Value, WarpOp};

/// Whether it depends on its operands alone, and does nothing but yield a value.
pub fn is_pure(op: &Op) -> bool {
    matches!(
        op,
        Op::Binary { .. }
            | Op::Compare(..)
            | Op::Cast(..)
            | Op::Select { .. }
            | Op::PtrAdd(..)
            | Op::Intrinsic(Intrinsic::Math(_) | Intrinsic::Index(..) | Intrinsic::Warp(WarpOp::LaneId), _)
    )
}

/// Whether it can be dropped once nothing uses it.
pub fn is_removable(op: &Op) -> bool {
    match op {
        Op::Load { mem, .. } => !mem.volatile,
        _ => is_pure(op) || matches!(op, Op::Phi(_) | Op::Alloca { .. } | Op::Extract(..)),
    }
}

/// Whether it is pure, and safe to run where the program would not have run it.
pub fn is_speculatable(function: &Function, value: Value) -> bool {
    match *function.op(value) {
        Op::Binary { op: BinOp::SDiv | BinOp::UDiv | BinOp::SRem | BinOp::URem, rhs, .. } => {
            function.signed_constant(rhs).is_some_and(|divisor| divisor > 0)
        }
        ref op => is_pure(op),
    }
}

/// Whether it becomes a subroutine or a branch in machine code.
pub fn is_slow(function: &Function, value: Value) -> bool {
    match *function.op(value) {
        Op::Binary { op: BinOp::FDiv, .. } | Op::Intrinsic(Intrinsic::Math(Math::Sqrt), _) => true,
        Op::Binary { .. } => !is_speculatable(function, value),
        _ => size(function, value) > SHORT_FUNCTION,
    }
}

/// The size of `expf`, the longest library function that has no branches.
const SHORT_FUNCTION: u32 = 12;

/// How many instructions NVVM counts for it. Scaling an index and adding a constant to a pointer are free.
pub fn size(function: &Function, value: Value) -> u32 {
    let is_constant = |operand| function.as_constant(operand).is_some();
    match *function.op(value) {
        Op::Phi(_) | Op::Alloca { .. } | Op::Extract(..) | Op::Cast(Cast::Bits | Cast::Truncate, _) => 0,
        Op::PtrAdd(_, offset) if is_constant(offset) => 0,
        Op::Binary { op: BinOp::Mul, rhs, .. } if function.type_of(value) == Ty::I64 && is_constant(rhs) => 0,
        Op::Intrinsic(Intrinsic::Math(math), _) => math_size(math),
        _ => 1,
    }
}

fn math_size(math: Math) -> u32 {
    use Math::*;
    match math {
        Exp => SHORT_FUNCTION,
        Expm1 | Log | Log2 | Log10 | Log1p | Cbrt | Asin | Acos | Atan | Tanh | Erf => 30,
        Pow | Sin | Cos | Tan | Atan2 | Erfc | Lgamma | Fmod => 100,
        _ => 1,
    }
}

/// The size of some blocks, with one instruction for each conditional branch.
pub fn size_of_blocks(function: &Function, blocks: &[BlockId]) -> u32 {
    let size_of = |&block: &BlockId| {
        let insts = function.blocks[block].insts.iter().map(|&value| size(function, value));
        insts.sum::<u32>() + u32::from(function.jump_target(block).is_none())
    };
    blocks.iter().map(size_of).sum()
}
