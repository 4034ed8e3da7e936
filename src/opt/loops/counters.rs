//! Rewrites a counter that starts at `a + c` and steps by `c` as one that starts at `a`, as NVVM does.
//!
//! The addition then stands at the top of the loop. That decides whether the loop is rotated, and with an
//! unsigned start it hides that the counter cannot wrap, so the loop is not unrolled.

use crate::ir::{BinOp, Function, Inst, Op, Value};
use crate::opt::edit::{Graph, Rewrites};

/// Returns whether anything changed.
pub fn run(function: &mut Function) -> bool {
    let (graph, uses) = (Graph::new(function), function.use_counts());
    let mut rewrites = Rewrites::new();
    for &header in graph.order.iter().filter(|&&block| graph.headers[block]) {
        for phi in function.phis(header).to_vec() {
            let Inst { op: Op::Phi(entries), ty, loc } = function.insts[phi].clone() else { continue };
            let sum = |value: Value| match *function.op(value) {
                Op::Binary { op: BinOp::Add, lhs, rhs, no_wrap } if uses[value] == 1 => {
                    Some((lhs, rhs, no_wrap))
                }
                _ => None,
            };
            if let [(first_source, first), (second_source, second)] = entries[..]
                && let (Some(a), Some(b)) = (sum(first), sum(second))
                && a.1 == b.1
                && function.as_constant(a.1).is_some()
            {
                let lhs = function.add_phi(header, vec![(first_source, a.0), (second_source, b.0)], ty);
                let op = Op::Binary { op: BinOp::Add, lhs, rhs: a.1, no_wrap: a.2 && b.2 };
                let (counter, top) =
                    (function.insts.alloc(Inst { op, ty, loc }), function.phis(header).len());
                function.blocks[header].insts.insert(top, counter);
                rewrites.replace(phi, counter);
            }
        }
    }
    rewrites.apply(function)
}
