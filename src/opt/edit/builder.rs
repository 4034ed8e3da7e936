//! Writes a run of new instructions, and then puts it into a block.

use crate::ir::{BinOp, BlockId, Cast, Cmp, Function, Inst, Loc, Mem, Op, Ty, Value};
use crate::opt::analysis::cost::is_pure;

/// The most instructions that [`Builder::rebuild`] copies.
const MAX_REBUILT: usize = 32;

pub struct Builder<'a> {
    pub function: &'a mut Function,
    pub loc: Loc,
    made: Vec<Value>,
}

impl<'a> Builder<'a> {
    pub fn new(function: &'a mut Function, loc: Loc) -> Self {
        Self { function, loc, made: Vec::new() }
    }

    pub fn emit(&mut self, op: Op, ty: Ty) -> Value {
        let value = self.function.insts.alloc(Inst { op, ty, loc: self.loc });
        self.made.push(value);
        value
    }

    pub fn binary(&mut self, op: BinOp, lhs: Value, rhs: Value) -> Value {
        self.emit(Op::Binary { op, lhs, rhs, no_wrap: false }, self.function.type_of(lhs))
    }

    pub fn binary_with(&mut self, op: BinOp, lhs: Value, bits: u64) -> Value {
        let rhs = self.function.constant(self.function.type_of(lhs), bits);
        self.binary(op, lhs, rhs)
    }

    pub fn compare_with(&mut self, cmp: Cmp, lhs: Value, bits: u64) -> Value {
        let rhs = self.function.constant(self.function.type_of(lhs), bits);
        self.emit(Op::Compare(cmp, lhs, rhs), Ty::I1)
    }

    pub fn select(&mut self, cond: Value, then: Value, otherwise: Value) -> Value {
        self.emit(Op::Select { cond, then, otherwise }, self.function.type_of(then))
    }

    pub fn offset(&mut self, ptr: Value, bytes: i64) -> Value {
        if bytes == 0 {
            return ptr;
        }
        let bytes = self.function.constant(Ty::I64, bytes as u64);
        self.emit(Op::PtrAdd(ptr, bytes), Ty::Ptr)
    }

    pub fn load(&mut self, ptr: Value, ty: Ty, mem: Mem) -> Value {
        self.emit(Op::Load { ptr, count: 1, mem }, ty)
    }

    /// Reads neighbouring values with one instruction.
    pub fn load_wide(&mut self, ptr: Value, ty: Ty, count: u8, mem: Mem) -> Vec<Value> {
        let load = self.emit(Op::Load { ptr, count, mem }, ty);
        if count == 1 {
            vec![load]
        } else {
            (0..count).map(|i| self.emit(Op::Extract(load, i), ty)).collect()
        }
    }

    pub fn store(&mut self, ptr: Value, values: Vec<Value>, mem: Mem) -> Value {
        self.emit(Op::Store { ptr, values, mem }, Ty::Void)
    }

    /// The same low bits as another type, with zeros above them.
    pub fn reinterpret(&mut self, value: Value, to: Ty) -> Value {
        let from = self.function.type_of(value);
        if from == to {
            value
        } else if *self.function.op(value) == Op::Undef {
            self.function.floating(Op::Undef, to)
        } else if from.bits() == to.bits() {
            self.emit(Op::Cast(Cast::Bits, value), to)
        } else {
            let whole = self.reinterpret(value, Ty::integer(from.size()));
            let cast = if to.bits() < from.bits() { Cast::Truncate } else { Cast::ZeroExtend };
            let resized = self.emit(Op::Cast(cast, whole), Ty::integer(to.size()));
            self.reinterpret(resized, to)
        }
    }

    /// The value of type `ty` that starts `offset` bytes into another.
    pub fn bytes_of(&mut self, mut whole: Value, offset: u32, ty: Ty) -> Value {
        if offset > 0 {
            whole = self.reinterpret(whole, Ty::integer(self.function.type_of(whole).size()));
            whole = self.binary_with(BinOp::LShr, whole, u64::from(8 * offset));
        }
        self.reinterpret(whole, ty)
    }

    /// Copies the pure expression behind `value`, down to the values for which `leaf` gives a stand-in.
    pub fn rebuild(
        &mut self,
        value: Value,
        leaf: &dyn Fn(&Function, Value) -> Option<Value>,
    ) -> Option<Value> {
        self.rebuild_within(value, leaf, &mut { MAX_REBUILT })
    }

    fn rebuild_within(
        &mut self,
        value: Value,
        leaf: &dyn Fn(&Function, Value) -> Option<Value>,
        budget: &mut usize,
    ) -> Option<Value> {
        if let Some(stand_in) = leaf(self.function, value) {
            return Some(stand_in);
        }
        *budget = budget.checked_sub(1).filter(|_| is_pure(self.function.op(value)))?;
        let (mut op, mut complete) = (self.function.op(value).clone(), true);
        op.map_operands(|operand| {
            let copy = self.rebuild_within(operand, leaf, budget);
            complete &= copy.is_some();
            copy.unwrap_or(operand)
        });
        complete.then(|| self.emit(op, self.function.type_of(value)))
    }

    /// Takes an instruction that exists already into the run.
    pub fn keep(&mut self, value: Value) {
        self.made.push(value);
    }

    /// Moves what was written so far to the end of a block.
    pub fn append_to(&mut self, block: BlockId) {
        self.function.blocks[block].insts.append(&mut self.made);
    }

    /// Moves what was written so far to just after a block's phis.
    pub fn prepend_to(&mut self, block: BlockId) {
        self.insert_at(block, self.function.phis(block).len());
    }

    pub fn insert_after(&mut self, block: BlockId, anchor: Value) {
        let insts = &self.function.blocks[block].insts;
        if !self.made.is_empty() {
            self.insert_at(
                block,
                insts.iter().position(|&value| value == anchor).map_or(0, |index| index + 1),
            );
        }
    }

    /// What was written, for the caller to place.
    pub fn finish(self) -> Vec<Value> {
        self.made
    }

    fn insert_at(&mut self, block: BlockId, index: usize) {
        self.function.blocks[block].insts.splice(index..index, self.made.drain(..));
    }
}

impl Ty {
    /// The narrowest integer of at least `size` bytes, up to eight.
    pub(in crate::opt) fn integer(size: u32) -> Self {
        match size {
            0 | 1 => Self::I8,
            2 => Self::I16,
            3 | 4 => Self::I32,
            _ => Self::I64,
        }
    }
}
