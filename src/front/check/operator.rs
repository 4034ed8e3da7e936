//! Unary and binary operators, built in or overloaded.

use super::overload::{NoChoice, Receiver};
use super::rank::Users;
use super::scope::merge;
use super::*;
use crate::front::ast::{BinaryOp, UnaryOp};
use crate::ir::{self, BinOp, Cmp};

impl<'a> Checker<'a> {
    /// Calls the `operator` function that suits the operands, if there is one. It then takes them.
    pub(super) fn overloaded(
        &mut self,
        symbol: &str,
        operands: &mut Vec<Expr>,
        span: Span,
    ) -> Checked<Option<Expr>> {
        let has = |wanted: fn(TypeKind) -> bool| {
            operands.iter().any(|operand| wanted(self.program.kind(operand.ty)))
        };
        let has_class = has(|kind| matches!(kind, TypeKind::Class(_)));
        if !has_class && !has(|kind| matches!(kind, TypeKind::Enum(_))) {
            return Ok(None);
        }
        let (name, mut found) = (Name::new(&format!("operator{symbol}")), None);
        if let Some(class) = self.program.class_of(operands[0].ty) {
            self.lay_out(class, operands[0].span)?;
            found = self.find_in(Some(self.classes[class].scope), name, Want::Anything)?;
        }
        if !matches!(symbol, "=" | "[]" | "()" | "->") {
            let free =
                self.within(self.namespace_around(self.scope), |this| this.lookup(name, Want::Anything));
            found = merge(found, self.argument_lookup(name, operands, free));
        }
        let Some(Entity::Functions(functions)) = found else { return Ok(None) };
        let function = match self.choose(
            &functions,
            None,
            Receiver::Operand,
            operands,
            if has_class { Users::Implicit } else { Users::None },
        ) {
            Ok(function) if has_class || self.takes_enum(function) => function,
            Err(failure @ NoChoice::Ambiguous(..)) => {
                return Err(self.explain(failure, name.as_str(), &functions, operands, span));
            }
            Err(failure) if matches!(symbol, "=" | "()") => {
                return Err(self.explain(failure, name.as_str(), &functions, &operands[1..], span));
            }
            _ => return Ok(None),
        };
        let mut args = std::mem::take(operands);
        let object = self.functions[function].class.map(|_| args.remove(0));
        self.call_function(function, object, args, true, span).map(Some)
    }

    fn takes_enum(&mut self, function: FnId) -> bool {
        let Ok(signature) = self.signature(function) else { return false };
        signature.params.iter().any(|param| {
            matches!(self.program.kind(self.program.without_reference(param.ty)), TypeKind::Enum(_))
        })
    }

    pub(super) fn unary_expr(&mut self, op: UnaryOp, operand: &'a ast::Expr, span: Span) -> Checked<Expr> {
        if let (UnaryOp::Address, ast::ExprKind::Path(path)) = (op, &operand.kind)
            && path.is_qualified()
            && matches!(self.find(path, Want::Anything)?, Some(Entity::Field(..)))
        {
            return Err(unsupported(span, "a pointer to a member"));
        }
        self.expr(operand).and_then(|operand| self.unary(op, operand, span))
    }

    pub(super) fn unary(&mut self, op: UnaryOp, operand: Expr, span: Span) -> Checked<Expr> {
        let is_postfix = matches!(op, UnaryOp::PostIncrement | UnaryOp::PostDecrement);
        let mut operands = vec![operand];
        operands.extend(is_postfix.then(|| Expr::constant(0, Type::INT, span)));
        if let Some(result) = self.overloaded(op.into(), &mut operands, span)? {
            return Ok(result);
        }
        let operand = operands.swap_remove(0);
        let step = match op {
            UnaryOp::Deref => return self.dereference(operand, span),
            UnaryOp::Not => return self.condition(operand).map(|cond| self.not(cond, span)),
            UnaryOp::Address if operand.ty == Type::UNRESOLVED => return Ok(operand),
            UnaryOp::Address
                if operand.category == Category::Lvalue
                    || operand.is_place() && self.frame.unevaluated > 0 =>
            {
                return Ok(self.address(operand).at(span));
            }
            UnaryOp::Address => bail!(span, "a temporary value has no address"),
            UnaryOp::Plus | UnaryOp::Neg | UnaryOp::BitNot => return self.sign(op, operand, span),
            UnaryOp::PreIncrement | UnaryOp::PostIncrement => BinaryOp::Add,
            UnaryOp::PreDecrement | UnaryOp::PostDecrement => BinaryOp::Sub,
        };
        let updated = self.update(step, operand, Expr::constant(1, Type::INT, span), span)?;
        Ok(if is_postfix { updated.unqualified().with_category(Category::Prvalue) } else { updated })
    }

    fn sign(&mut self, op: UnaryOp, operand: Expr, span: Span) -> Checked<Expr> {
        let value = self.scalar(operand)?;
        if op == UnaryOp::Plus && self.program.pointee(value.ty).is_some() {
            return Ok(value);
        }
        if !self.is_number(value.ty) || op == UnaryOp::BitNot && value.ty.is_float() {
            bail!(span, "`{}` cannot be applied to `{}`", <&str>::from(op), self.spell(value.ty));
        }
        let ty = self.promoted(value.ty);
        let value = self.scalar_cast(value, ty);
        Ok(match (op, value.as_constant()) {
            (UnaryOp::Plus, _) => value,
            (UnaryOp::BitNot, _) => self.binary(BinOp::Xor, value, self.constant(u64::MAX, ty, span), span),
            _ if !ty.is_float() => self.binary(BinOp::Sub, self.constant(0, ty, span), value, span),
            (_, Some(bits)) => Expr::constant(bits ^ 1 << (8 * self.program.size_of(ty) - 1), ty, span),
            (_, None) => {
                Expr::value(Kind::Intrinsic(ir::Intrinsic::Math(ir::Math::Neg), vec![value]), ty, span)
            }
        })
    }

    /// A chain such as `a + b + c` is checked in a loop.
    pub(super) fn binary_expr(
        &mut self,
        op: BinaryOp,
        mut first: &'a ast::Expr,
        right: &'a ast::Expr,
        span: Span,
    ) -> Checked<Expr> {
        let mut rest = vec![(op, right, span)];
        while let ast::ExprKind::Binary(op, left, right) = &first.kind {
            rest.push((*op, right, first.span));
            first = left;
        }
        rest.into_iter().try_rfold(self.expr(first)?, |left, (op, right, span)| {
            self.expr(right).and_then(|right| self.operator(op, left, right, span))
        })
    }

    pub(super) fn operator(&mut self, op: BinaryOp, left: Expr, right: Expr, span: Span) -> Checked<Expr> {
        if op == BinaryOp::Comma {
            return Ok(right.after(vec![left]));
        }
        if self.is_builtin(left.ty) && self.is_builtin(right.ty) {
            return self.builtin(op, left, right, span);
        }
        let mut operands = vec![left, right];
        match self.overloaded(op.as_str(), &mut operands, span)? {
            Some(result) => Ok(result),
            None => self.builtin(op, operands.remove(0), operands.remove(0), span),
        }
    }

    pub(super) fn is_builtin(&self, ty: Type) -> bool {
        !matches!(self.program.kind(ty), TypeKind::Class(_) | TypeKind::Enum(_))
    }

    pub(super) fn builtin(&mut self, op: BinaryOp, left: Expr, right: Expr, span: Span) -> Checked<Expr> {
        if matches!(op, BinaryOp::And | BinaryOp::Or) {
            let (left, right, short) = (
                self.condition(left)?,
                self.condition(right)?,
                Expr::constant((op == BinaryOp::Or).into(), Type::BOOL, span),
            );
            return Ok(if op == BinaryOp::And {
                self.choice(left, right, short, span)
            } else {
                self.choice(left, short, right, span)
            });
        }
        let types = (left.ty, right.ty);
        let result = match (self.scalar(left), self.scalar(right)) {
            (Ok(left), Ok(right)) if self.is_number(left.ty) && self.is_number(right.ty) => {
                self.arithmetic(op, left, right, span)
            }
            (Ok(left), Ok(right)) => self.pointer_operator(op, left, right, span)?,
            (Err(fault), _) | (_, Err(fault)) if fault.code != "type" => return Err(fault),
            _ => None,
        };
        result.ok_or_else(|| {
            mistake(
                span,
                format!(
                    "`{}` cannot be applied to `{}` and `{}`",
                    op.as_str(),
                    self.spell(types.0),
                    self.spell(types.1)
                ),
            )
        })
    }

    /// The type that two numbers are converted to before they are combined.
    fn common_number(&self, a: Type, b: Type) -> Type {
        let (a, b) = (self.promoted(a), self.promoted(b));
        let order =
            |ty| if let TypeKind::Builtin(builtin) = self.program.kind(ty) { builtin } else { Builtin::Int };
        match (order(a).min(order(b)), order(a).max(order(b))) {
            (Builtin::UnsignedLong, Builtin::LongLong) => Type::builtin(Builtin::UnsignedLongLong),
            (_, higher) => Type::builtin(higher),
        }
    }

    fn arithmetic(&self, op: BinaryOp, left: Expr, right: Expr, span: Span) -> Option<Expr> {
        let is_shift = matches!(op, BinaryOp::Shl | BinaryOp::Shr);
        let ty = if is_shift && !right.ty.is_float() {
            self.promoted(left.ty)
        } else {
            self.common_number(left.ty, right.ty)
        };
        let (left, right) = (self.scalar_cast(left, ty), self.scalar_cast(right, ty));
        if op.is_comparison() {
            return Some(self.comparison(op, left, right, span));
        }
        let (signed, unsigned, float) = match op {
            BinaryOp::Add => (BinOp::Add, BinOp::Add, Some(BinOp::FAdd)),
            BinaryOp::Sub => (BinOp::Sub, BinOp::Sub, Some(BinOp::FSub)),
            BinaryOp::Mul => (BinOp::Mul, BinOp::Mul, Some(BinOp::FMul)),
            BinaryOp::Div => (BinOp::SDiv, BinOp::UDiv, Some(BinOp::FDiv)),
            BinaryOp::Rem => (BinOp::SRem, BinOp::URem, None),
            BinaryOp::Shl => (BinOp::Shl, BinOp::Shl, None),
            BinaryOp::Shr => (BinOp::AShr, BinOp::LShr, None),
            BinaryOp::BitAnd => (BinOp::And, BinOp::And, None),
            BinaryOp::BitOr => (BinOp::Or, BinOp::Or, None),
            _ => (BinOp::Xor, BinOp::Xor, None),
        };
        let integer = if self.program.is_signed(ty) { signed } else { unsigned };
        Some(self.binary(if ty.is_float() { float? } else { integer }, left, right, span))
    }

    /// The operands have one type.
    fn comparison(&self, op: BinaryOp, left: Expr, right: Expr, span: Span) -> Expr {
        let choices = match op {
            BinaryOp::Eq => [Cmp::Eq, Cmp::Eq, Cmp::FEq],
            BinaryOp::Ne => [Cmp::Ne, Cmp::Ne, Cmp::FNe],
            BinaryOp::Lt | BinaryOp::Gt => [Cmp::ULt, Cmp::SLt, Cmp::FLt],
            _ => [Cmp::ULe, Cmp::SLe, Cmp::FLe],
        };
        let cmp = choices[if left.ty.is_float() { 2 } else { self.program.is_signed(left.ty).into() }];
        self.compare(cmp, left, right, matches!(op, BinaryOp::Gt | BinaryOp::Ge), span)
    }

    /// An operator with a pointer or a scoped enumeration among its operands.
    fn pointer_operator(
        &mut self,
        op: BinaryOp,
        left: Expr,
        right: Expr,
        span: Span,
    ) -> Checked<Option<Expr>> {
        let is_count = |expr: &Expr| self.is_number(expr.ty) && !expr.ty.is_float();
        Ok(Some(match (op, self.program.pointee(left.ty), self.program.pointee(right.ty)) {
            (BinaryOp::Add | BinaryOp::Sub, Some(_), None) if is_count(&right) => {
                self.advance(left, right, op == BinaryOp::Sub, span)?
            }
            (BinaryOp::Add, None, Some(_)) if is_count(&left) => self.advance(right, left, false, span)?,
            (BinaryOp::Sub, Some(pointee), Some(other)) if pointee.bare() == other.bare() => {
                self.complete(pointee, span)?;
                let bytes = self.binary(
                    BinOp::Sub,
                    self.scalar_cast(left, Type::LONG),
                    self.scalar_cast(right, Type::LONG),
                    span,
                );
                self.binary(BinOp::SDiv, bytes, self.size_of(pointee, span), span)
            }
            _ if op.is_comparison()
                && let Some(ty) = self.common_scalar(&left, &right) =>
            {
                let (left, right) = (self.convert(left, ty)?, self.convert(right, ty)?);
                self.comparison(op, left, right, span)
            }
            _ => return Ok(None),
        }))
    }

    pub(super) fn common_scalar(&mut self, a: &Expr, b: &Expr) -> Option<Type> {
        if a.ty != b.ty && self.is_number(a.ty) && self.is_number(b.ty) {
            return Some(self.common_number(a.ty, b.ty));
        }
        let options = [self.composite(a.ty, b.ty, 0), self.composite(b.ty, a.ty, 0)];
        options.into_iter().find(|&ty| {
            (ty != Type::BOOL || a.ty == b.ty)
                && self.rank_scalar(a, ty).is_some()
                && self.rank_scalar(b, ty).is_some()
        })
    }

    /// The first type, with the qualifiers that a pointer of the second needs in order to convert to it.
    fn composite(&mut self, first: Type, second: Type, depth: u32) -> Type {
        const MAX_LEVELS: u32 = 16;
        let pointees = self.program.pointee(first).zip(self.program.pointee(second));
        let Some((a, b)) = pointees.filter(|_| depth < MAX_LEVELS) else { return first.bare() };
        let pointee = self.composite(a, b, depth + 1);
        let has_changed = self.program.pointee(b).is_some() && (pointee != a.bare() || pointee != b.bare());
        self.program.pointer(pointee.qualified_as(a).qualified_as(b).with(has_changed, false))
    }
}
