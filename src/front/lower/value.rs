//! Expressions that yield a scalar, or that are evaluated for their effects.

use super::*;
use crate::ir::{BinOp, Cast, Cmp};

/// The steps that convert a scalar to any type but `bool`.
pub fn conversion(program: &Program, from: Type, to: Type) -> impl Iterator<Item = (Cast, Ty)> + use<> {
    let (source, target) = (program.value_type(from), program.value_type(to));
    let as_integer = |ty| if ty == Ty::Ptr { Ty::I64 } else { ty };
    let (first, last) = (as_integer(source), as_integer(target));
    let cast = match (first.is_float(), last.is_float()) {
        (true, true) => Cast::FloatToFloat,
        (true, false) if program.is_signed(to) => Cast::FloatToSigned,
        (true, false) => Cast::FloatToUnsigned,
        (false, true) if program.is_signed(from) => Cast::SignedToFloat,
        (false, true) => Cast::UnsignedToFloat,
        _ if last.bits() < first.bits() => Cast::Truncate,
        _ if program.is_signed(from) => Cast::SignExtend,
        _ => Cast::ZeroExtend,
    };
    let before = match source {
        Ty::Ptr => Some((Cast::Bits, first)),
        Ty::I1 if last.is_float() => Some((Cast::ZeroExtend, Ty::I32)),
        _ => None,
    };
    let steps = [
        before,
        (first != last).then_some((cast, last)),
        (target == Ty::Ptr).then_some((Cast::Bits, target)),
    ];
    steps.into_iter().flatten().filter(move |_| source != target)
}

impl<'a> Lowering<'a> {
    pub(super) fn value(&mut self, expr: &'a Expr) -> Value {
        let (ty, span) = (self.program.value_type(expr.ty), expr.span);
        let op = match &expr.kind {
            Kind::Const(bits) => return self.constant(ty, *bits),
            Kind::IsDevice => return self.constant(ty, self.is_device().into()),
            Kind::ExtraArguments => return self.extra_arguments.unwrap_or_else(|| self.undefined(ty)),
            Kind::Slot(slot) => return self.slots.get(slot).copied().unwrap_or_else(|| self.undefined(ty)),
            Kind::Address(place) => return self.place(place).ptr,
            Kind::Load(place) => return self.read(place),
            Kind::Convert(operand) => return self.convert(operand, expr),
            Kind::Update { place, old, value } => return self.update(place, *old, value).1,
            Kind::Conditional(parts) => return self.choose(parts, ty, span, &mut Self::value),
            Kind::Call { .. } => return self.call(expr, None),
            Kind::Launch(operands) => return self.launch(operands, span),
            Kind::Binary(op, lhs, rhs) => {
                let no_wrap =
                    matches!(op, BinOp::Add | BinOp::Sub | BinOp::Mul) && self.program.is_signed(expr.ty);
                Op::Binary { op: *op, lhs: self.value(lhs), rhs: self.value(rhs), no_wrap }
            }
            Kind::Compare(cmp, lhs, rhs, is_swapped) => {
                let (lhs, rhs) = (self.value(lhs), self.value(rhs));
                if *is_swapped { Op::Compare(*cmp, rhs, lhs) } else { Op::Compare(*cmp, lhs, rhs) }
            }
            Kind::Offset(pointer, bytes) => Op::PtrAdd(self.value(pointer), self.value(bytes)),
            Kind::Intrinsic(ir::Intrinsic::Index(..), _) if !self.is_device() => {
                let error = Diagnostic::error("type", span, "only device code has a thread and a block");
                self.reject(error.hint_at(self.function.span, "mark this `__global__` or `__device__`"));
                return self.undefined(ty);
            }
            Kind::Intrinsic(intrinsic, args) => Op::Intrinsic(*intrinsic, self.values(args)),
            Kind::Atomic(op, args) => {
                let args = self.values(args);
                Op::Atomic {
                    op: *op,
                    ptr: args[0],
                    value: args[args.len() - 1],
                    expected: (args.len() > 2).then(|| args[1]),
                    per_warp: false,
                }
            }
            _ => {
                return match self.result_of(expr) {
                    Some(result) => self.value(result),
                    None => self.undefined(ty),
                };
            }
        };
        self.emit(op, ty, span)
    }

    pub(super) fn values(&mut self, exprs: &'a [Expr]) -> Vec<Value> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }

    /// Evaluates the effects of an expression, and yields the part of it that gives its result, if any.
    pub(super) fn result_of(&mut self, expr: &'a Expr) -> Option<&'a Expr> {
        match &expr.kind {
            Kind::Sequence(effects, result) => {
                effects.iter().for_each(|effect| self.discard(effect));
                return Some(result);
            }
            Kind::Let(slot, value, result) => {
                let value = self.value(value);
                self.slots.insert(*slot, value);
                return Some(result);
            }
            Kind::Statements(stmts, result) => {
                stmts.iter().for_each(|stmt| self.stmt(stmt));
                return Some(result);
            }
            Kind::Initialize(place, value) => {
                let place = self.place(place);
                self.initialize(place, value);
            }
            Kind::Destroy(place) => {
                let ptr = self.place(place).ptr;
                self.destroy(ptr, place.ty, expr.span);
            }
            Kind::Repeat { index, count, body } => {
                let count = self.value(count);
                self.repeat(count, expr.span, &mut |this, value| {
                    this.slots.insert(*index, value);
                    this.evaluate(body);
                });
            }
            Kind::Raise => self.raise(),
            Kind::Trap(fault) => self.leave(Terminator::Trap(fault.clone())),
            _ => {}
        }
        None
    }

    /// The scalar in a place. One that has just been stored is not loaded again.
    fn read(&mut self, expr: &'a Expr) -> Value {
        let (place, stored) = match &expr.kind {
            Kind::Assign(target, value) => self.assign(target, value),
            Kind::Update { place, old, value } => {
                let (place, _, new) = self.update(place, *old, value);
                (place, Some(new))
            }
            Kind::Sequence(..) | Kind::Let(..) => {
                let result = self.result_of(expr).unwrap_or(expr);
                return self.read(result);
            }
            _ => (self.place(expr), None),
        };
        stored.filter(|_| place.bits.is_none()).unwrap_or_else(|| self.load(place, expr.ty))
    }

    fn convert(&mut self, operand: &'a Expr, expr: &Expr) -> Value {
        let value = self.value(operand);
        if self.program.value_type(expr.ty) == Ty::I1 && self.type_of(value) != Ty::I1 {
            return self.is_not_zero(value, expr.span);
        }
        conversion(self.program, operand.ty, expr.ty)
            .fold(value, |value, (cast, ty)| self.emit(Op::Cast(cast, value), ty, expr.span))
    }

    pub(super) fn discard(&mut self, expr: &'a Expr) {
        match &expr.kind {
            Kind::Conditional(parts) => {
                self.choose(parts, Ty::Void, expr.span, &mut |this, arm| {
                    this.discard(arm);
                    this.undefined(Ty::Void)
                });
            }
            _ if expr.is_place() => _ = self.place(expr),
            _ if self.program.is_aggregate(expr.ty) => _ = self.temporary(expr, false),
            _ => _ = self.value(expr),
        }
    }

    /// Whether a condition is known to hold on this side.
    pub(super) fn known(&self, cond: &Expr) -> Option<bool> {
        match &cond.kind {
            Kind::Const(bits) => Some(*bits != 0),
            Kind::IsDevice => Some(self.is_device()),
            _ => negated(cond).and_then(|inner| self.known(inner)).map(|holds| !holds),
        }
    }

    /// Evaluates one arm of a conditional expression, and joins their values unless the type is void.
    pub(super) fn choose(
        &mut self,
        [cond, then, otherwise]: &'a [Expr; 3],
        ty: Ty,
        span: Span,
        arm: &mut dyn FnMut(&mut Self, &'a Expr) -> Value,
    ) -> Value {
        if let Some(holds) = self.known(cond) {
            return arm(self, if holds { then } else { otherwise });
        }
        let [first, second, join] = [then.span, otherwise.span, span].map(|span| self.new_block(span));
        self.branch(cond, first, second);
        let mut entries = Vec::new();
        self.arms += 1;
        for (block, expr) in [(first, then), (second, otherwise)] {
            self.block = block;
            let value = arm(self, expr);
            let value = if self.type_of(value) == ty { value } else { self.undefined(ty) };
            entries.push((self.block, value));
            self.fall_into(join);
        }
        self.arms -= 1;
        if ty == Ty::Void {
            return self.undefined(ty);
        }
        let phi = self.emit(Op::Phi(entries), ty, span);
        self.phis.push(phi);
        phi
    }

    /// Ends the current block by going one of two ways. `&&`, `||` and `!` become jumps.
    pub(super) fn branch(&mut self, cond: &'a Expr, then: BlockId, otherwise: BlockId) {
        if let Some(holds) = self.known(cond) {
            self.function.blocks[self.block].end = Terminator::Jump(if holds { then } else { otherwise });
        } else if let Some(inner) = negated(cond) {
            self.branch(inner, otherwise, then);
        } else if let Kind::Conditional(parts) = &cond.kind {
            let arms = [&parts[1], &parts[2]];
            let blocks = arms.map(|arm| match self.known(arm) {
                Some(holds) => [otherwise, then][usize::from(holds)],
                None => self.new_block(arm.span),
            });
            self.branch(&parts[0], blocks[0], blocks[1]);
            self.arms += 1;
            for (arm, block) in
                arms.into_iter().zip(blocks).filter(|&(_, block)| block != then && block != otherwise)
            {
                self.block = block;
                self.branch(arm, then, otherwise);
            }
            self.arms -= 1;
        } else {
            let cond = self.value(cond);
            self.function.blocks[self.block].end = Terminator::Branch { cond, then, otherwise };
        }
    }

    /// Runs `body` for each index from zero up to a count.
    pub(super) fn repeat(&mut self, count: Value, span: Span, body: &mut dyn FnMut(&mut Self, Value)) {
        let [header, inside, done] = [(); 3].map(|()| self.new_block(span));
        let first = (self.block, self.constant(Ty::I64, 0));
        self.fall_into(header);
        let index = self.emit(Op::Phi(Vec::new()), Ty::I64, span);
        let cond = self.emit(Op::Compare(Cmp::SLt, index, count), Ty::I1, span);
        self.end(Terminator::Branch { cond, then: inside, otherwise: done }, inside);
        body(self, index);
        let next = self.with_constant(BinOp::Add, index, 1, span);
        self.function.insts[index].op = Op::Phi(vec![first, (self.block, next)]);
        self.phis.push(index);
        self.end(Terminator::Jump(header), done);
    }
}

/// The operand of a `!`.
fn negated(cond: &Expr) -> Option<&Expr> {
    match &cond.kind {
        Kind::Binary(BinOp::Xor, inner, one) if one.as_constant() == Some(1) => Some(inner),
        _ => None,
    }
}
