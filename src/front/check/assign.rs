//! Assignment, with or without an operator.

use super::function::Special;
use super::*;
use crate::front::ast::BinaryOp;

impl<'a> Checker<'a> {
    pub(super) fn assign_expr(
        &mut self,
        op: Option<BinaryOp>,
        target: &'a ast::Expr,
        value: &'a ast::Expr,
        span: Span,
    ) -> Checked<Expr> {
        let (target, value) = (self.expr(target)?, self.expr(value)?);
        self.assignment(op, target, value, span)
    }

    pub(super) fn assignment(
        &mut self,
        op: Option<BinaryOp>,
        mut target: Expr,
        mut value: Expr,
        span: Span,
    ) -> Checked<Expr> {
        let is_class = self.program.class_of(target.ty).is_some();
        if is_class && op.is_none() {
            self.complete(target.ty, target.span)?;
            if value.ty.bare() == target.ty.bare() && !self.traits(target.ty).needs_assignment {
                return self.assign_bytes(target, value);
            }
        }
        if is_class || op.is_some() && !(self.is_builtin(target.ty) && self.is_builtin(value.ty)) {
            let mut operands = vec![target, value];
            if let Some(result) =
                self.overloaded(&format!("{}=", op.map_or("", BinaryOp::as_str)), &mut operands, span)?
            {
                return Ok(result);
            }
            (target, value) = (operands.remove(0), operands.remove(0));
        }
        let Some(op) = op else {
            self.check_writable(&target)?;
            return self.convert(value, target.ty).map(|value| target.assign(value));
        };
        let value = self.scalar(value)?;
        if value.as_constant().is_some() {
            return self.update(op, target, value, span);
        }
        let (slot, operand) = self.new_slot(value.ty, value.span);
        Ok(self.update(op, target, operand, span)?.given(slot, value))
    }

    /// Whether a function is an assignment that only copies bytes.
    pub(super) fn is_trivial_assignment(&self, function: FnId, object: &Expr) -> bool {
        let info = &self.functions[function];
        matches!(info.special, Some(Special::CopyAssignment | Special::MoveAssignment))
            && info.is_generated()
            && !self.traits(object.ty).needs_assignment
    }

    pub(super) fn assign_bytes(&mut self, target: Expr, value: Expr) -> Checked<Expr> {
        let target = target.materialized().with_category(Category::Lvalue);
        self.check_writable(&target)?;
        self.source_of_copy(value, target.ty.bare()).map(|source| target.assign(source.load()))
    }

    fn check_writable(&self, target: &Expr) -> Checked<()> {
        if self.program.element(target.ty).is_some() {
            bail!(target.span, "an array cannot be assigned to as a whole");
        }
        if target.category != Category::Lvalue || self.program.function_type(target.ty).is_some() {
            bail!(target.span, "this is a value, not a variable, so it cannot be changed");
        }
        if target.ty.is_const() {
            bail!(target.span, "this is a `{}`, so it cannot be changed", self.spell(target.ty));
        }
        Ok(())
    }

    pub(super) fn update(&mut self, op: BinaryOp, target: Expr, operand: Expr, span: Span) -> Checked<Expr> {
        self.check_writable(&target)?;
        let ty = target.ty.bare();
        if self.program.is_aggregate(ty) {
            bail!(
                span,
                "`{}` cannot be applied to `{}` and `{}`",
                format!("{}=", op.as_str()),
                self.spell(ty),
                self.spell(operand.ty)
            );
        }
        let (old, current) = self.new_slot(ty, target.span);
        let value = self.builtin(op, current, operand, span)?;
        let value = self.convert(value, ty)?;
        Ok(target.within(|place| Kind::Update { place, old, value }))
    }
}
