//! Chooses the instructions for each block's values.

use std::rc::Rc;

use super::values::Builder;
use crate::diagnostic::Diagnostic;
use crate::eval::device::code::{Call, Instr, Opcode, Reg, Root, ZERO};
use crate::ir::{BinOp, Cast, Cmp, Intrinsic, Math, Op, Ty, Value, WarpOp, fold};

const SIGN: u64 = 1 << 31;

impl Builder<'_> {
    pub fn select(&mut self) {
        for block in self.layout.cfg.order.clone() {
            self.block = block;
            for &value in &self.function.blocks[block].insts {
                let reg = self.value(value);
                self.registers.insert(value, reg);
            }
        }
    }

    fn value(&mut self, value: Value) -> Reg {
        let ty = self.ty(value);
        match *self.op(value) {
            Op::Phi(_) => self.fresh(ty),
            Op::Alloca { .. } => {
                let start =
                    if let Some(Root::Local { start, .. }) = self.locals.get(value) { *start } else { 0 };
                self.emit(Instr::new(Opcode::Local, ty, ZERO, [ZERO; 3]).with(start, 0), ty)
            }
            Op::Binary { op, lhs, rhs, .. } => self.multiply_add(op, ty, lhs, rhs).unwrap_or_else(|| {
                let (a, b) = (self.operand(lhs), self.operand(rhs));
                self.binary(op, ty, a, b)
            }),
            Op::PtrAdd(pointer, offset) => {
                self.multiply_add(BinOp::Add, Ty::I64, pointer, offset).unwrap_or_else(|| {
                    let operands = [self.operand(pointer), self.operand(offset), ZERO];
                    self.compute(Opcode::Add64, ty, operands)
                })
            }
            Op::Compare(cmp, lhs, rhs) => {
                let comparison = self.comparison_of(cmp, lhs, rhs);
                self.emit(comparison, Ty::I1)
            }
            Op::Cast(cast, from) => {
                let a = self.operand(from);
                self.cast(cast, self.ty(from), ty, a)
            }
            Op::Select { cond, then, otherwise } => {
                let [holds, then, otherwise] = [cond, then, otherwise].map(|operand| self.operand(operand));
                self.choose(ty, cond, then, otherwise)
                    .unwrap_or_else(|| self.compute(Opcode::Select, ty, [holds, then, otherwise]))
            }
            Op::Load { .. } | Op::Store { .. } | Op::Atomic { .. } => self.access(value),
            Op::Extract(load, part) => self.registers[load] + Reg::from(part),
            Op::Call { callee, ref args } => {
                let callee = self.operand(callee);
                self.call(Opcode::Call, value, callee, args)
            }
            Op::Intrinsic(intrinsic, ref args) => self.intrinsic(intrinsic, value, args),
            Op::Launch { .. } => self.unsupported(value, "launching a kernel from a kernel is not supported"),
            _ => self.unsupported(value, "this operation is not supported in device code"),
        }
    }

    /// Whether an instruction is better done within its one user.
    fn is_fusable(&self, value: Value) -> bool {
        self.facts[value].uses == 1
            && self.places[value] == self.block
            && !self.is_invariant(self.registers[value])
    }

    /// Fuses a selection with the comparison that makes it.
    fn choose(&mut self, ty: Ty, cond: Value, then: Reg, otherwise: Reg) -> Option<Reg> {
        let Op::Compare(cmp, lhs, rhs) = *self.op(cond) else { return None };
        (self.is_fusable(cond) && ty.bits() == 32).then_some(())?;
        let comparison = self.comparison_of(cmp, lhs, rhs);
        let cmp = match (comparison.op, comparison.ty) {
            (Opcode::Eq32, _) => Cmp::Eq,
            (Opcode::SLt32, _) => Cmp::SLt,
            (Opcode::ULt32, _) => Cmp::ULt,
            (Opcode::Compare(Cmp::FLt), Ty::F32) => Cmp::FLt,
            _ => return None,
        };
        let (c, d) = if comparison.x == 0 { (then, otherwise) } else { (otherwise, then) };
        Some(self.emit(Instr { op: Opcode::Choose(cmp), c, d, ..comparison }, ty))
    }

    /// A test of some bits needs no instruction to mask them.
    fn comparison_of(&mut self, cmp: Cmp, lhs: Value, rhs: Value) -> Instr {
        let (ty, b) = (self.ty(lhs), self.operand(rhs));
        if let (Cmp::Eq | Cmp::Ne, Ty::I32, &Op::Binary { op: BinOp::And, lhs: whole, rhs: bits, .. }) =
            (cmp, ty, self.op(lhs))
            && let Some(bits) = self.function.as_constant(bits).filter(|_| self.is_fusable(lhs))
        {
            let a = self.operand(whole);
            return Instr { y: bits as u32, ..self.comparison(cmp, ty, a, b) };
        }
        let a = self.operand(lhs);
        self.comparison(cmp, ty, a, b)
    }

    /// Fuses an addition with a product that nothing else uses.
    fn multiply_add(&mut self, op: BinOp, ty: Ty, lhs: Value, rhs: Value) -> Option<Reg> {
        let (opcode, product_op) = match (op, ty) {
            (BinOp::Add, Ty::I32) => (Opcode::MulAdd32, BinOp::Mul),
            (BinOp::Add, Ty::I64) => (Opcode::MulAdd64, BinOp::Mul),
            (BinOp::FAdd, Ty::F32) => (Opcode::FMulAdd32, BinOp::FMul),
            _ => return None,
        };
        let operands = [(rhs, lhs), (lhs, rhs)].into_iter().find_map(|(product, addend)| {
            let Op::Binary { op, lhs, rhs, .. } = *self.op(product) else { return None };
            (op == product_op && self.is_fusable(product)).then_some([lhs, rhs, addend])
        })?;
        let operands = operands.map(|operand| self.operand(operand));
        Some(self.compute(opcode, ty, operands))
    }

    fn binary(&mut self, op: BinOp, ty: Ty, a: Reg, b: Reg) -> Reg {
        use BinOp::*;
        let opcode = match (op, ty) {
            (And, Ty::I1 | Ty::I8 | Ty::I16 | Ty::I32) => Opcode::And32,
            (Or, Ty::I1 | Ty::I8 | Ty::I16 | Ty::I32) => Opcode::Or32,
            (Xor, Ty::I1 | Ty::I8 | Ty::I16 | Ty::I32) => Opcode::Xor32,
            (_, Ty::I1 | Ty::I8 | Ty::I16) => {
                let is_signed = matches!(op, SDiv | SRem | AShr | SMin | SMax);
                let (a, b) = (self.widen(is_signed, ty, a), self.widen(is_signed && op != AShr, ty, b));
                let result = self.binary(op, Ty::I32, a, b);
                return self.cast(Cast::Truncate, Ty::I32, ty, result);
            }
            (Add, Ty::I32) => Opcode::Add32,
            (Sub, Ty::I32) => Opcode::Sub32,
            (Mul, Ty::I32) => Opcode::MulAdd32,
            (Shl, Ty::I32) => Opcode::Shl32,
            (LShr, Ty::I32) => Opcode::LShr32,
            (AShr, Ty::I32) => Opcode::AShr32,
            (SDiv | UDiv | SRem | URem, Ty::I32) => Opcode::Divide32(op),
            (_, Ty::I32) => Opcode::Extreme32(op),
            (FAdd, Ty::F32) => Opcode::FAdd32,
            (FSub, Ty::F32) => Opcode::FSub32,
            (FMul, Ty::F32) => Opcode::FMul32,
            (FDiv, Ty::F32) => Opcode::FDiv32,
            (_, Ty::F64) => Opcode::Float64(op),
            (Add, _) => Opcode::Add64,
            (Sub, _) => Opcode::Sub64,
            (Mul, _) => Opcode::MulAdd64,
            _ => Opcode::Binary64(op),
        };
        let addend = if op == Mul { self.constant(ty, 0) } else { ZERO };
        self.compute(opcode, ty, [a, b, addend])
    }

    fn widen(&mut self, signed: bool, ty: Ty, a: Reg) -> Reg {
        self.cast(if signed { Cast::SignExtend } else { Cast::ZeroExtend }, ty, Ty::I32, a)
    }

    fn with_constant(&mut self, op: Opcode, ty: Ty, a: Reg, bits: u64) -> Reg {
        let b = self.constant(Ty::I32, bits);
        self.compute(op, ty, [a, b, ZERO])
    }

    pub fn compare(&mut self, cmp: Cmp, ty: Ty, a: Reg, b: Reg) -> Reg {
        let comparison = self.comparison(cmp, ty, a, b);
        self.emit(comparison, Ty::I1)
    }

    fn comparison(&mut self, cmp: Cmp, ty: Ty, a: Reg, b: Reg) -> Instr {
        let (instr_ty, is_signed) =
            (if ty.bits() < 32 { Ty::I32 } else { ty }, matches!(cmp, Cmp::SLt | Cmp::SLe));
        let [a, b] = [a, b].map(|reg| if ty.bits() < 32 { self.widen(is_signed, ty, reg) } else { reg });
        let (cmp, operands, negated) = match cmp {
            Cmp::Ne => (Cmp::Eq, [a, b, ZERO], true),
            Cmp::FNe => (Cmp::FEq, [a, b, ZERO], true),
            Cmp::SLe => (Cmp::SLt, [b, a, ZERO], true),
            Cmp::ULe => (Cmp::ULt, [b, a, ZERO], true),
            _ => (cmp, [a, b, ZERO], false),
        };
        let opcode = match (cmp, instr_ty) {
            (Cmp::Eq, Ty::I32) => Opcode::Eq32,
            (Cmp::SLt, Ty::I32) => Opcode::SLt32,
            (Cmp::ULt, Ty::I32) => Opcode::ULt32,
            _ => Opcode::Compare(cmp),
        };
        Instr::new(opcode, instr_ty, ZERO, operands).with(if negated { u32::MAX } else { 0 }, u32::MAX)
    }

    /// An integer of fewer than 32 bits is held as its zero-extension to 32.
    fn cast(&mut self, cast: Cast, from: Ty, to: Ty, a: Reg) -> Reg {
        if from == Ty::I1 && to != Ty::I1 {
            let [one, zero] = [1, 0].map(|bit| self.constant(to, fold::cast(cast, from, to, bit)));
            return self.compute(Opcode::Select, to, [a, one, zero]);
        }
        match cast {
            Cast::Bits => a,
            Cast::Truncate | Cast::ZeroExtend | Cast::SignExtend if from.bits() == to.bits() => a,
            Cast::Truncate if from.bits() == 64 => {
                let low = self.compute(Opcode::Truncate, Ty::I32, [a, ZERO, ZERO]);
                self.cast(cast, Ty::I32, to, low)
            }
            Cast::Truncate if to == Ty::I1 => {
                let (bit, zero) =
                    (self.with_constant(Opcode::And32, Ty::I32, a, 1), self.constant(Ty::I32, 0));
                self.compare(Cmp::Ne, Ty::I32, bit, zero)
            }
            Cast::Truncate => self.with_constant(Opcode::And32, to, a, to.truncate(u64::MAX)),
            Cast::ZeroExtend | Cast::SignExtend if to.bits() == 64 => {
                let low = self.cast(cast, from, Ty::I32, a);
                self.compute(Opcode::Extend(cast == Cast::SignExtend), to, [low, ZERO, ZERO])
            }
            Cast::ZeroExtend => a,
            Cast::SignExtend => {
                let spare = u64::from(32 - from.bits());
                let high = self.with_constant(Opcode::Shl32, Ty::I32, a, spare);
                let extended = self.with_constant(Opcode::AShr32, Ty::I32, high, spare);
                self.cast(Cast::Truncate, Ty::I32, to, extended)
            }
            Cast::SignedToFloat | Cast::UnsignedToFloat if from.bits() < 32 => {
                let wide = self.widen(cast == Cast::SignedToFloat, from, a);
                self.cast(Cast::SignedToFloat, Ty::I32, to, wide)
            }
            _ => self.emit(Instr::new(Opcode::Cast(cast, to), from, ZERO, [a, ZERO, ZERO]), to),
        }
    }

    fn intrinsic(&mut self, intrinsic: Intrinsic, value: Value, args: &[Value]) -> Reg {
        let ty = self.ty(value);
        match intrinsic {
            Intrinsic::Index(index, axis) => self.compute(Opcode::Index(index, axis), ty, [ZERO; 3]),
            Intrinsic::Math(math) => {
                let operands = [0, 1, 2].map(|i| args.get(i).map_or(ZERO, |&arg| self.operand(arg)));
                match (math, args.first().map_or(ty, |&arg| self.ty(arg))) {
                    (Math::Neg, Ty::F32) => self.with_constant(Opcode::Xor32, ty, operands[0], SIGN),
                    (Math::FastDivide, Ty::F32) => self.compute(Opcode::FDiv32, ty, operands),
                    (Math::Fabs, Ty::F32) => self.with_constant(Opcode::And32, ty, operands[0], SIGN - 1),
                    (_, from) => self.emit(Instr::new(Opcode::Math(math, ty), from, ZERO, operands), ty),
                }
            }
            Intrinsic::Warp(WarpOp::Fence) => ZERO,
            Intrinsic::Warp(WarpOp::LaneId) => self.compute(Opcode::Lane, ty, [ZERO; 3]),
            Intrinsic::Warp(op) => {
                self.program.traits.has_grid_barrier |= op == WarpOp::GridBarrier;
                self.program.traits.communicates |= op == WarpOp::GridBarrier;
                self.program.traits.calls_runtime |= op == WarpOp::Clock;
                self.call(Opcode::Warp(op), value, ZERO, args)
            }
            Intrinsic::Runtime(call) => {
                self.program.traits.calls_runtime = true;
                self.call(Opcode::Runtime(call), value, ZERO, args)
            }
        }
    }

    fn call(&mut self, op: Opcode, value: Value, callee: Reg, args: &[Value]) -> Reg {
        let args = args.iter().map(|&arg| (self.ty(arg), self.operand(arg))).collect();
        let (ty, index) = (self.ty(value), self.program.calls.len() as u32);
        self.program.calls.push(Call { args, span: self.function.insts[value].loc.span });
        self.emit(Instr::new(op, ty, ZERO, [callee, ZERO, ZERO]).with(index, 0), ty)
    }

    fn unsupported(&mut self, value: Value, message: &str) -> Reg {
        let trap = self.trap(Rc::new(Diagnostic::error(
            "unsupported",
            self.function.insts[value].loc.span,
            message,
        )));
        self.push(trap);
        self.constant(self.ty(value), 0)
    }

    pub fn trap(&mut self, diagnostic: Rc<Diagnostic>) -> Instr {
        self.program.traps.push(diagnostic);
        Instr::new(Opcode::Trap, Ty::Void, ZERO, [ZERO; 3]).with(self.program.traps.len() as u32 - 1, 0)
    }
}
