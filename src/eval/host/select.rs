//! Finds the instructions that fold into their users: index arithmetic, and a branch's comparison.

use crate::ir::{BinOp, BlockId, Cast, Cmp, Function, Op, Terminator, Ty, Value};

/// `base + index * scale`, with the index sign-extended from its own type.
pub struct Indexed {
    pub base: Value,
    pub index: Option<Value>,
    pub scale: u8,
}

#[derive(Clone, Copy)]
pub struct Selector<'a>(pub &'a Function);

impl Selector<'_> {
    pub fn indexed(self, pointer: Value) -> Indexed {
        let op = |value: Value| &self.0.insts[value].op;
        let &Op::PtrAdd(base, bytes) = op(pointer) else {
            return Indexed { base: pointer, index: None, scale: 0 };
        };
        let scaled = match *op(bytes) {
            Op::Binary { op: BinOp::Mul, lhs, rhs, .. } => self.0.as_constant(rhs).map(|scale| (lhs, scale)),
            Op::Binary { op: BinOp::Shl, lhs, rhs, .. } => {
                self.0.as_constant(rhs).map(|by| (lhs, 1 << by.min(8)))
            }
            _ => None,
        };
        let fitting = scaled.and_then(|(index, scale)| Some((index, u8::try_from(scale).ok()?)));
        let (index, scale) = fitting.unwrap_or((bytes, 1));
        let index = if let &Op::Cast(Cast::SignExtend, narrow) = op(index) { narrow } else { index };
        Indexed { base, index: Some(index), scale }
    }

    pub fn comparison(self, cond: Value) -> Option<(Cmp, Ty, Value, Value)> {
        let Op::Compare(cmp, a, b) = self.0.insts[cond].op else { return None };
        Some((cmp, self.0.insts[a].ty, a, b))
    }

    /// Visits the values that an instruction's step reads.
    pub fn operands(self, value: Value, visit: &mut dyn FnMut(Value)) {
        let mut address = |pointer| {
            let Indexed { base, index, .. } = self.indexed(pointer);
            [base].into_iter().chain(index).for_each(&mut *visit);
        };
        match &self.0.insts[value].op {
            Op::PtrAdd(..) => address(value),
            Op::Load { ptr, .. } => address(*ptr),
            Op::Store { ptr, values, .. } => {
                address(*ptr);
                visit(values[0]);
            }
            op => op.for_each_operand(visit),
        }
    }

    /// Visits the values that a block's terminator reads.
    pub fn end_operands(self, block: BlockId, visit: &mut dyn FnMut(Value)) {
        let end = &self.0.blocks[block].end;
        match end.operand().map(|value| (value, self.comparison(value))) {
            Some((_, Some((.., a, b)))) if matches!(end, Terminator::Branch { .. }) => {
                [a, b].into_iter().for_each(visit)
            }
            Some((value, _)) => visit(value),
            None => {}
        }
    }
}
