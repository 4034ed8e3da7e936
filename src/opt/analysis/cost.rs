//! Which instructions may be moved or dropped, and how large the compiler takes them to be.

use la_arena::Arena;

use crate::ir::{
    BinOp, BlockId, Cast, Function, Global, Intrinsic, Math, Mem, Op, Storage, Ty, Value, WarpOp, fold,
};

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

/// Whether its machine code calls a subroutine or holds a loop. ptxas moves no shared load past that.
pub fn calls_subroutine(function: &Function, value: Value) -> bool {
    let ty = function.type_of(value);
    match *function.op(value) {
        Op::Binary { op: BinOp::FDiv, rhs, .. } => {
            let is_power_of_two =
                |bits| fold::float(ty, bits).to_bits().trailing_zeros() >= f64::MANTISSA_DIGITS - 1;
            !function.as_constant(rhs).is_some_and(is_power_of_two)
        }
        Op::Binary { .. } => ty == Ty::I64 && !is_speculatable(function, value),
        Op::Intrinsic(Intrinsic::Math(math), _) => math == Math::Sqrt || math_size(math) == LONG_FUNCTION,
        _ => false,
    }
}

/// Whether it takes too many machine instructions to run where it is not needed.
pub fn is_slow(function: &Function, value: Value) -> bool {
    let divides = matches!(function.op(value), Op::Binary { .. }) && !is_speculatable(function, value);
    divides || calls_subroutine(function, value) || size(function, value) > SHORT_FUNCTION
}

/// The sizes of library functions such as `expf`, `logf` and `sinf`.
const SHORT_FUNCTION: u32 = 12;
const MEDIUM_FUNCTION: u32 = 30;
const LONG_FUNCTION: u32 = 100;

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
        Expm1 | Log | Log2 | Log10 | Log1p | Cbrt | Asin | Acos | Atan | Tanh | Erf => MEDIUM_FUNCTION,
        Pow | Sin | Cos | Tan | Atan2 | Erfc | Lgamma | Fmod => LONG_FUNCTION,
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

/// Whether it is a load that cannot fault: a plain one at a constant offset within a variable.
pub fn is_safe_load(function: &Function, globals: &Arena<Global>, value: Value) -> bool {
    let Op::Load { ptr, count, mem: Mem { volatile: false, .. } } = *function.op(value) else { return false };
    let (base, offset) = match *function.op(ptr) {
        Op::PtrAdd(base, offset) => (base, function.as_constant(offset)),
        _ => (ptr, Some(0)),
    };
    let size = match *function.op(base) {
        Op::Global(id) if globals[id].storage != Storage::DynamicShared => globals[id].size,
        Op::Param(i) => function.params[i as usize].by_value.as_ref().map_or(0, |shape| shape.size),
        Op::Alloca { size, .. } => size,
        _ => 0,
    };
    let bytes = u64::from(function.type_of(value).size()) * u64::from(count);
    offset.is_some_and(|offset| offset.saturating_add(bytes) <= size)
}

/// The most instructions in a conditional block that ptxas runs under a predicate, without a branch.
const MAX_PREDICATED: u32 = 16;

/// Whether a conditional block only computes and loads, and is short enough to be predicated.
pub fn is_predicated(function: &Function, block: BlockId) -> bool {
    let is_plain = |&value: &Value| is_removable(function.op(value)) && !is_slow(function, value);
    size_of_blocks(function, &[block]) <= MAX_PREDICATED && function.blocks[block].insts.iter().all(is_plain)
}
