//! Whether all the lanes of a warp hold the same value, as far as the compiler can tell.

use crate::ir::{Function, Index, Intrinsic, Op, Side, Value};

/// The most values that are looked at.
const MAX_VALUES: usize = 64;

/// Whether no thread's index feeds the values. Branches are ignored, so this decides what is counted and
/// never what is computed.
pub fn are_uniform(function: &Function, values: &[Value]) -> bool {
    let mut seen = values.to_vec();
    let mut next = 0;
    while let Some(&value) = seen.get(next) {
        next += 1;
        match function.op(value) {
            Op::Param(_) if function.side != Side::Kernel => return false,
            Op::Intrinsic(
                Intrinsic::Index(Index::ThreadIdx, _) | Intrinsic::Warp(_) | Intrinsic::Runtime(_),
                _,
            )
            | Op::Alloca { .. }
            | Op::Atomic { .. }
            | Op::Call { .. } => return false,
            _ if next > MAX_VALUES => return false,
            op => op.for_each_operand(|operand| {
                if !seen.contains(&operand) {
                    seen.push(operand);
                }
            }),
        }
    }
    true
}
