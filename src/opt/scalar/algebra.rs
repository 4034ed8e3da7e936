//! The rules by which one operation becomes a simpler one.

use super::simplify::Simplifier;
use crate::ir::{BinOp, Cast, Cmp, Intrinsic, Op, Storage, Symbol, Ty, Value, fold};
use crate::opt::analysis::range::{is_non_negative, maximum};

impl Simplifier<'_> {
    /// A simpler value for an operation, if there is one. Otherwise its operands may be put in order.
    pub(super) fn rewrite(&mut self, op: &mut Op, ty: Ty) -> Option<Value> {
        let rank = |value: Value| (self.function.as_constant(value).is_some(), value.into_raw());
        match op {
            Op::Binary { op, lhs, rhs, no_wrap } => {
                if commutes(*op) && rank(*lhs) > rank(*rhs) {
                    std::mem::swap(lhs, rhs);
                }
                self.binary_rules(*op, *lhs, *rhs, *no_wrap, ty)
            }
            Op::Compare(cmp, lhs, rhs) => {
                if matches!(cmp, Cmp::Eq | Cmp::Ne) && rank(*lhs) > rank(*rhs) {
                    std::mem::swap(lhs, rhs);
                }
                self.compare_rules(*cmp, *lhs, *rhs)
            }
            &mut Op::Cast(cast, from) => self.cast_rules(cast, from, ty),
            &mut Op::Select { cond, then, otherwise } => self.select_rules(cond, then, otherwise, ty),
            &mut Op::PtrAdd(ptr, offset) => self.pointer_rules(ptr, offset),
            Op::Load { ptr, count: 1, mem } if !mem.volatile => self.read_table(*ptr, ty),
            Op::Intrinsic(Intrinsic::Math(math), args) => {
                let mut bits = [0; 3];
                for (bits, &arg) in bits.iter_mut().zip(args.iter()) {
                    *bits = self.function.as_constant(arg)?;
                }
                let result = fold::math(*math, self.function.type_of(*args.first()?), bits);
                Some(self.function.constant(ty, result))
            }
            _ => None,
        }
    }

    pub(super) fn binary(&mut self, op: BinOp, lhs: Value, rhs: Value, no_wrap: bool) -> Value {
        self.emit(Op::Binary { op, lhs, rhs, no_wrap }, self.function.type_of(lhs))
    }

    fn binary_with(&mut self, op: BinOp, lhs: Value, bits: u64, no_wrap: bool) -> Value {
        let rhs = self.function.constant(self.function.type_of(lhs), bits);
        self.binary(op, lhs, rhs, no_wrap)
    }

    fn not(&mut self, cond: Value) -> Value {
        self.binary_with(BinOp::Xor, cond, 1, false)
    }

    /// A value as another plus a constant, and whether that sum cannot overflow.
    fn as_sum(&self, value: Value) -> (Value, i64, bool) {
        if let Op::Binary { op: BinOp::Add, lhs, rhs, no_wrap } = *self.function.op(value)
            && let Some(constant) = self.function.signed_constant(rhs)
        {
            return (lhs, constant, no_wrap);
        }
        (value, 0, true)
    }

    fn binary_rules(&mut self, op: BinOp, lhs: Value, rhs: Value, no_wrap: bool, ty: Ty) -> Option<Value> {
        use BinOp::*;
        if let Some(b) = self.function.as_constant(rhs) {
            return self.rules_with_constant(op, lhs, b, no_wrap, ty);
        }
        let ((left, a, _), (right, b, _)) = (self.as_sum(lhs), self.as_sum(rhs));
        match op {
            And | Or | SMin | SMax | UMin | UMax if lhs == rhs => Some(lhs),
            Xor if lhs == rhs => Some(self.function.constant(ty, 0)),
            Sub if left == right => Some(self.function.constant(ty, a.wrapping_sub(b) as u64)),
            And | Or if ty == Ty::I1 => [(lhs, rhs), (rhs, lhs)].into_iter().find_map(|(known, other)| {
                let holds = self.outcome(known)?;
                Some(if holds == (op == And) { other } else { self.function.constant(ty, holds.into()) })
            }),
            _ => None,
        }
    }

    fn rules_with_constant(&mut self, op: BinOp, lhs: Value, b: u64, no_wrap: bool, ty: Ty) -> Option<Value> {
        use BinOp::*;
        let (all, is_undefined) = (ty.truncate(!0), *self.function.op(lhs) == Op::Undef);
        Some(match (op, self.function.as_constant(lhs)) {
            (SDiv | UDiv | SRem | URem, _) if b == 0 => return None,
            (_, Some(a)) => self.function.constant(ty, fold::binary(op, ty, a, b)),
            (Add | Sub | Or | Xor | Shl | LShr | AShr, _) if b == 0 => lhs,
            (Mul | SDiv | UDiv, _) if b == 1 => lhs,
            (FMul | FDiv, _) if fold::float(ty, b) == 1.0 => lhs,
            (Mul | And, _) if b == 0 || is_undefined => self.function.constant(ty, 0),
            (SRem | URem, _) if b == 1 => self.function.constant(ty, 0),
            (Or, _) if b == all => self.function.constant(ty, all),
            (And, _) if b & b.wrapping_add(1) == 0 && maximum(self.function, lhs) <= b => lhs,
            (And, _)
                if let (base, added @ 1.., _) = self.as_sum(lhs)
                    && added as u64 & b == 0
                    && b.wrapping_add(1).is_power_of_two() =>
            {
                self.binary_with(And, base, b, false)
            }
            (Sub, _) => self.binary_with(Add, lhs, b.wrapping_neg(), no_wrap && b != all / 2 + 1),
            (UDiv, _) if b.is_power_of_two() => self.binary_with(LShr, lhs, b.ilog2().into(), false),
            (URem, _) if b.is_power_of_two() => self.binary_with(And, lhs, b - 1, false),
            (SDiv | SRem, _) if ty.signed(b) > 0 && is_non_negative(self.function, lhs) => {
                self.binary_with(if op == SDiv { UDiv } else { URem }, lhs, b, false)
            }
            (Xor, _) if ty == Ty::I1 && inverse(self.function.op(lhs)).is_some() => {
                self.emit(inverse(self.function.op(lhs))?, ty)
            }
            (Add | Mul | And | Or | Xor, _) => {
                let Op::Binary { op: inner, lhs, rhs, no_wrap: also } = *self.function.op(lhs) else {
                    return None;
                };
                let a = self.function.as_constant(rhs).filter(|_| inner == op)?;
                self.binary_with(op, lhs, fold::binary(op, ty, a, b), no_wrap && also)
            }
            _ => return None,
        })
    }

    fn compare_rules(&mut self, cmp: Cmp, lhs: Value, rhs: Value) -> Option<Value> {
        if let Some(holds) = self.settle(cmp, lhs, rhs) {
            return Some(self.function.constant(Ty::I1, holds.into()));
        }
        let (ty, b) = (self.function.type_of(lhs), self.function.as_constant(rhs)?);
        if !matches!(cmp, Cmp::Eq | Cmp::Ne) {
            return None;
        }
        match *self.function.op(lhs) {
            _ if ty == Ty::I1 => Some(if (cmp == Cmp::Eq) == (b == 1) { lhs } else { self.not(lhs) }),
            Op::Cast(Cast::ZeroExtend | Cast::SignExtend, from) if b <= 1 => {
                let narrow = self.function.type_of(from);
                let b = (b == 0 || narrow != Ty::I1 || maximum(self.function, lhs) == 1).then_some(b)?;
                let b = self.function.constant(narrow, b);
                Some(self.emit(Op::Compare(cmp, from, b), Ty::I1))
            }
            Op::Binary { op: BinOp::SRem, lhs, rhs: divisor, .. } if b == 0 => {
                let divisor =
                    self.function.as_constant(divisor).filter(|divisor| divisor.is_power_of_two())?;
                let low = self.binary_with(BinOp::And, lhs, divisor - 1, false);
                Some(self.emit(Op::Compare(cmp, low, rhs), Ty::I1))
            }
            Op::Select { cond, then, otherwise } => {
                let [then, otherwise] = [self.settle(cmp, then, rhs)?, self.settle(cmp, otherwise, rhs)?]
                    .map(|holds| self.function.constant(Ty::I1, holds.into()));
                Some(self.emit(Op::Select { cond, then, otherwise }, Ty::I1))
            }
            _ => None,
        }
    }

    /// The outcome of a comparison, where it is always the same.
    fn settle(&self, cmp: Cmp, lhs: Value, rhs: Value) -> Option<bool> {
        let (function, ty) = (&*self.function, self.function.type_of(lhs));
        let (a, b) = (function.as_constant(lhs), function.as_constant(rhs));
        if let (Some(a), Some(b)) = (a, b) {
            return Some(fold::compare(cmp, ty, a, b));
        }
        let is_equality = matches!(cmp, Cmp::Eq | Cmp::Ne);
        let ((left, x, left_exact), (right, y, right_exact)) = (self.as_sum(lhs), self.as_sum(rhs));
        let is_exact = left_exact && right_exact && matches!(cmp, Cmp::SLt | Cmp::SLe);
        if ty.is_float() {
            None
        } else if left == right && (is_equality || is_exact || x == y) {
            Some(fold::compare(cmp, Ty::I64, x as u64, y as u64))
        } else if ty == Ty::Ptr {
            let is_object = matches!(function.op(lhs), Op::Alloca { .. } | Op::Global(_) | Op::Function(_));
            (is_equality && is_object && b == Some(0)).then_some(cmp == Cmp::Ne)
        } else {
            None
        }
    }

    fn cast_rules(&mut self, cast: Cast, value: Value, to: Ty) -> Option<Value> {
        use Cast::*;
        let from = self.function.type_of(value);
        let (cast, source) = match (cast, self.function.op(value)) {
            (_, &Op::Const(bits)) => {
                return Some(self.function.constant(to, fold::cast(cast, from, to, bits)));
            }
            _ if from == to => return Some(value),
            (Bits, &Op::Cast(Bits, source)) | (Truncate, &Op::Cast(Truncate, source)) => (cast, source),
            (ZeroExtend | SignExtend, &Op::Cast(ZeroExtend, source)) => (ZeroExtend, source),
            (SignExtend, &Op::Cast(SignExtend, source)) => (SignExtend, source),
            (Truncate, &Op::Cast(extend @ (ZeroExtend | SignExtend), source)) => {
                (if self.function.type_of(source).bits() > to.bits() { Truncate } else { extend }, source)
            }
            _ => return None,
        };
        Some(if self.function.type_of(source) == to { source } else { self.emit(Op::Cast(cast, source), to) })
    }

    fn select_rules(&mut self, cond: Value, then: Value, otherwise: Value, ty: Ty) -> Option<Value> {
        if let Some(holds) = self.outcome(cond) {
            return Some(if holds { then } else { otherwise });
        }
        Some(match (self.function.op(then), self.function.op(otherwise)) {
            _ if then == otherwise => then,
            (_, Op::Undef) => then,
            (Op::Undef, _) => otherwise,
            _ if let Some(op) =
                extremum(self.function.op(cond), then, otherwise).filter(|_| ty != Ty::Ptr) =>
            {
                self.binary(op, then, otherwise, false)
            }
            (Op::Const(1), _) if ty == Ty::I1 => self.binary(BinOp::Or, cond, otherwise, false),
            (_, Op::Const(0)) if ty == Ty::I1 => self.binary(BinOp::And, cond, then, false),
            (Op::Const(_), _) | (_, Op::Const(_)) if ty == Ty::I1 => {
                let cond = self.not(cond);
                self.emit(Op::Select { cond, then: otherwise, otherwise: then }, ty)
            }
            (Op::Const(1), Op::Const(0)) if !ty.is_float() && ty != Ty::Ptr => {
                self.emit(Op::Cast(Cast::ZeroExtend, cond), ty)
            }
            _ => return None,
        })
    }

    /// Reads a table that is never written, at a known offset.
    fn read_table(&mut self, ptr: Value, ty: Ty) -> Option<Value> {
        let (base, offset) = self.as_offset(ptr);
        let Op::Global(id) = *self.function.op(base) else { return None };
        let (table, start) = (&self.globals[id], u64::try_from(offset).ok()?);
        let end = start + u64::from(ty.size());
        if !table.constant || !matches!(table.storage, Storage::Host | Storage::Literal) || end > table.size {
            return None;
        }
        let byte = |at: u64| table.init.get(at as usize).copied().unwrap_or(0);
        let bits = (start..end).rev().fold(0, |bits, at| bits << 8 | u64::from(byte(at)));
        let op = match table.pointers.iter().find(|pointer| pointer.0 < end && start < pointer.0 + 8) {
            None => Op::Const(bits),
            Some(&(at, _)) if at != start || ty != Ty::Ptr || bits != 0 => return None,
            Some(&(_, Symbol::Global(id))) => Op::Global(id),
            Some(&(_, Symbol::Function(id))) => Op::Function(id),
        };
        Some(self.function.floating(op, ty))
    }
}

/// The minimum or maximum that a choice between the operands of a comparison comes to.
fn extremum(cond: &Op, then: Value, otherwise: Value) -> Option<BinOp> {
    let Op::Compare(cmp, a, b) = *cond else { return None };
    let [lesser, greater] = match cmp {
        Cmp::SLt | Cmp::SLe => [BinOp::SMin, BinOp::SMax],
        Cmp::ULt | Cmp::ULe => [BinOp::UMin, BinOp::UMax],
        _ => return None,
    };
    if (a, b) == (then, otherwise) { Some(lesser) } else { ((b, a) == (then, otherwise)).then_some(greater) }
}

fn commutes(op: BinOp) -> bool {
    use BinOp::*;
    matches!(op, Add | Mul | And | Or | Xor | SMin | SMax | UMin | UMax | FAdd | FMul)
}

/// The comparison that holds exactly when this one does not.
pub fn inverse(op: &Op) -> Option<Op> {
    let Op::Compare(cmp, a, b) = *op else { return None };
    Some(match cmp {
        Cmp::Eq => Op::Compare(Cmp::Ne, a, b),
        Cmp::Ne => Op::Compare(Cmp::Eq, a, b),
        Cmp::FEq => Op::Compare(Cmp::FNe, a, b),
        Cmp::FNe => Op::Compare(Cmp::FEq, a, b),
        Cmp::SLt => Op::Compare(Cmp::SLe, b, a),
        Cmp::SLe => Op::Compare(Cmp::SLt, b, a),
        Cmp::ULt => Op::Compare(Cmp::ULe, b, a),
        Cmp::ULe => Op::Compare(Cmp::ULt, b, a),
        Cmp::FLt | Cmp::FLe => return None,
    })
}
