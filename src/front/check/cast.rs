//! Explicit casts.

use super::init::Initializer;
use super::rank::Users;
use super::*;
use crate::front::ast::CastStyle;

impl Checker<'_> {
    pub(super) fn cast(&mut self, style: CastStyle, value: Expr, ty: Type, span: Span) -> Checked<Expr> {
        if ty.is_void() {
            return Ok(Expr::nothing(span).after(vec![value]));
        }
        let is_static = matches!(style, CastStyle::C | CastStyle::Static | CastStyle::Dynamic);
        if self.program.referent(ty).is_some() {
            let pointer = self.cast_to_reference(style, value, ty, span)?;
            return Ok(self.call_result(pointer.retyped(ty).at(span)));
        }
        if is_static
            && (self.program.is_aggregate(ty)
                || self.program.class_of(value.ty).is_some()
                || value.ty == Type::UNRESOLVED)
        {
            return match self.initialize_with(ty, Initializer::Direct(vec![value.clone()]), span) {
                Err(_)
                    if style == CastStyle::C
                        && !self.program.is_aggregate(ty)
                        && let Ok(value) = self.scalar(value) =>
                {
                    self.cast(style, value, ty, span)
                }
                result => result,
            };
        }
        let value = self.rvalue(value)?;
        let is_scalar = |ty: Type| !self.program.is_aggregate(ty) && !ty.is_void();
        let is_address = |ty: Type| self.program.value_type(ty) == crate::ir::Ty::Ptr;
        let is_allowed = match (is_address(value.ty), is_address(ty)) {
            _ if !is_scalar(value.ty) || !is_scalar(ty) => false,
            (true, true) => return self.cast_pointer(style, value, ty.bare()),
            (false, false) => is_static || value.ty == ty.bare(),
            (true, false) => ty.bare() == Type::BOOL || !ty.is_float() && style != CastStyle::Static,
            (false, true) => !value.ty.is_float() && (style != CastStyle::Static || self.is_null(&value)),
        };
        if !is_allowed {
            bail!(span, "`{}` cannot be cast to `{}`", self.spell(value.ty), self.spell(ty));
        }
        // The result is never a place, and a load within it keeps its own span.
        Ok(self.scalar_cast(value, ty))
    }

    fn cast_pointer(&mut self, style: CastStyle, pointer: Expr, ty: Type) -> Checked<Expr> {
        let pointees = self.program.pointee(pointer.ty).zip(self.program.pointee(ty));
        let Some((from, to)) = pointees.filter(|_| style != CastStyle::Reinterpret) else {
            return Ok(pointer.retyped(ty));
        };
        let upward = self.derivation(from, to).map(|found| found.0);
        if style == CastStyle::Dynamic && upward.is_none() {
            return Err(unsupported(pointer.span, "`dynamic_cast`"));
        }
        let offset = upward.or_else(|| self.derivation(to, from).map(|found| found.0.wrapping_neg()));
        Ok(self.adjust(pointer, offset.unwrap_or(0), ty))
    }

    /// Yields a pointer to what the reference refers to.
    fn cast_to_reference(&mut self, style: CastStyle, value: Expr, ty: Type, span: Span) -> Checked<Expr> {
        let referent = self.program.without_reference(ty);
        let is_related =
            self.relation(value.ty, referent).is_some() || self.relation(referent, value.ty).is_some();
        let is_pun = matches!(style, CastStyle::Reinterpret | CastStyle::Const)
            || style == CastStyle::C && value.is_place() && self.rank(&value, ty, Users::Explicit).is_none();
        if !is_related && !is_pun {
            return self.convert_using(value, ty, Users::Explicit);
        }
        if !is_related && !value.is_place() {
            bail!(span, "only a variable can be cast to `{}`", self.spell(ty));
        }
        let (pointer, to) = (self.address(value.materialized()), self.program.pointer(referent));
        self.cast_pointer(style, pointer, to)
    }
}
