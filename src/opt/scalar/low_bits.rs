//! Simplifies `k % 4` and `k / 4` in the copies of an unrolled loop, where the low bits of `k` are known.

use crate::ir::cfg::reverse_post_order;
use crate::ir::{BinOp, Function, Op};
use crate::opt::analysis::alignment::{LowBits, low_bits};
use crate::opt::edit::Rewrites;

/// Returns whether anything changed.
pub fn run(function: &mut Function) -> bool {
    let known = low_bits(function, &reverse_post_order(function), &|_| LowBits::UNKNOWN);
    let (mut rewrites, mut changed) = (Rewrites::new(), false);
    for (_, value) in function.placed() {
        let Op::Binary { op, lhs, rhs, no_wrap } = *function.op(value) else { continue };
        let remainder = |of, modulus: u64| known[of]?.remainder(u32::try_from(modulus).ok()?);
        match (op, function.as_constant(rhs), function.op(lhs)) {
            (BinOp::And, Some(mask @ ..32), _) => {
                if let Some(bits) = remainder(lhs, (mask + 1).next_power_of_two()) {
                    rewrites
                        .replace(value, function.constant(function.type_of(value), u64::from(bits) & mask));
                }
            }
            // The constant only fills low bits that were zero, and those are shifted out.
            (
                BinOp::LShr | BinOp::AShr,
                Some(shift @ ..32),
                &Op::Binary { op: BinOp::Add, lhs, rhs: low, .. },
            ) => {
                if let Some(low) = function.as_constant(low).filter(|&low| low < 1 << shift)
                    && remainder(lhs, (low + 1).next_power_of_two()) == Some(0)
                {
                    function.insts[value].op = Op::Binary { op, lhs, rhs, no_wrap };
                    changed = true;
                }
            }
            _ => {}
        }
    }
    rewrites.apply(function) || changed
}
