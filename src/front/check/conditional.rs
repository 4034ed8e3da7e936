//! The conditional operator.

use super::rank::Users;
use super::*;

impl<'a> Checker<'a> {
    pub(super) fn conditional(
        &mut self,
        cond: &'a ast::Expr,
        then: &'a ast::Expr,
        otherwise: &'a ast::Expr,
        span: Span,
    ) -> Checked<Expr> {
        let cond = self.expr(cond).and_then(|cond| self.condition(cond))?;
        let arms = [self.expr(then)?, self.expr(otherwise)?];
        let [then, otherwise] = self.common_arms(arms, span)?;
        Ok(self.choice(cond, then, otherwise, span))
    }

    /// Gives both arms one type and category.
    fn common_arms(&mut self, [a, b]: [Expr; 2], span: Span) -> Checked<[Expr; 2]> {
        let is_bit_field = |arm: &Expr| matches!(arm.kind, Kind::Field(_, _, Some(_)));
        if a.is_place()
            && a.category == b.category
            && a.ty.bare() == b.ty.bare()
            && !is_bit_field(&a)
            && !is_bit_field(&b)
        {
            let ty = a.ty.qualified_as(b.ty);
            return Ok([a.retyped(ty), b.retyped(ty)]);
        }
        // An arm that throws takes on the other's type.
        let as_other = |void: Expr, other: &Expr| {
            Expr::new(Kind::Nothing, other.ty, other.category, span).after(vec![void])
        };
        match (a.ty.is_void(), b.ty.is_void()) {
            (true, _) => return Ok([as_other(a, &b), b]),
            (_, true) => return Ok([a.clone(), as_other(b, &a)]),
            _ => {}
        }
        let (a, b) = (self.rvalue(a)?, self.rvalue(b)?);
        let ty = if self.program.is_aggregate(a.ty) || self.program.is_aggregate(b.ty) {
            let options = [(&b, a.ty.bare()), (&a, b.ty.bare())]
                .map(|(from, to)| self.rank(from, to, Users::Implicit).map(|_| to));
            options.into_iter().flatten().min_by_key(|&ty| self.program.is_aggregate(ty))
        } else {
            self.common_scalar(&a, &b)
        };
        let Some(ty) = ty else {
            bail!(
                span,
                "the two results have the types `{}` and `{}`, which have none in common",
                self.spell(a.ty),
                self.spell(b.ty)
            )
        };
        Ok([self.convert(a, ty)?, self.convert(b, ty)?])
    }
}
