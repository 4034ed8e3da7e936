//! How large a loop's body is in machine code, which is what ptxas goes by.

use super::cost::size;
use super::induction::Induction;
use super::linear::Linear;
use crate::ir::{BinOp, Cast, Function, Intrinsic, Op, Ty, Value};
use crate::opt::edit::Table;

impl Induction<'_> {
    /// The instructions that are left once addresses step by themselves and multiplications join additions.
    pub fn machine_size(&self, function: &Function) -> u32 {
        let blocks = &self.forest.loops.all[self.id].blocks;
        let insts = || blocks.iter().flat_map(|&block| function.blocks[block].insts.iter().copied());
        let mut fused = Table::new(false);
        for value in insts() {
            if let Op::Binary { op: BinOp::FAdd | BinOp::FSub | BinOp::Add, lhs, rhs, .. } =
                *function.op(value)
            {
                let is_product = |&each: &Value| {
                    matches!(function.op(each), Op::Binary { op: BinOp::FMul | BinOp::Mul, .. })
                };
                [lhs, rhs].into_iter().find(is_product).into_iter().for_each(|product| fused[product] = true);
            }
        }
        let steps = |value: Value| {
            let is_integer = matches!(function.type_of(value), Ty::I32 | Ty::I64 | Ty::Ptr);
            is_integer && self.step(function, &Linear::of(function, value).terms).is_some()
        };
        let cost = |value: Value| match function.op(value) {
            _ if fused[value] || steps(value) => 0,
            Op::Cast(Cast::SignExtend | Cast::ZeroExtend, _) => 0,
            Op::Intrinsic(Intrinsic::Math(_), _) => size(function, value).min(8),
            Op::PtrAdd(..) => 2 * size(function, value),
            _ => size(function, value),
        };
        insts().map(cost).sum()
    }
}
