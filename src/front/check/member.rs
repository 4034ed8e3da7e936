//! Members of objects, and elements of arrays.

use super::*;
use crate::front::ast::{ExprKind, Path};

impl<'a> Checker<'a> {
    pub(super) fn this_pointer(&mut self, span: Span) -> Option<Expr> {
        let entity = self.lookup(self.this, Want::Anything)?;
        self.value_of(entity, span).ok()
    }

    /// The object that a member of a class belongs to, where none is written.
    pub(super) fn implicit_object(&mut self, class: ClassId, span: Span) -> Checked<Expr> {
        if let Some(pointer) = self.this_pointer(span) {
            let ty = self.program.pointee(pointer.ty).unwrap_or(Type::VOID);
            return Ok(pointer.pointee(ty));
        }
        if self.frame.unevaluated == 0 {
            bail!(
                span,
                "this is a member of `{}`, and there is no object here",
                self.program.classes[class].name
            );
        }
        Ok(Expr::constant(0, Type::VOID_POINTER, span).pointee(self.program.class_type(class)))
    }

    /// A field of a class, in an object that is or holds one. That of a reference holds the pointer.
    pub(super) fn field(&mut self, object: Expr, class: ClassId, index: usize) -> Checked<Expr> {
        let span = object.span;
        // Within a class that is being laid out, `sizeof` may name the fields so far.
        if self.program.classes[class].fields.len() <= index || self.frame.unevaluated == 0 {
            self.complete(object.ty, span)?;
            self.lay_out(class, span)?;
        }
        let Some(at) = self.program.class_of(object.ty).and_then(|outer| self.offset_within(outer, class))
        else {
            bail!(
                span,
                "this is a member of `{}`, not of `{}`",
                self.program.classes[class].name,
                self.spell(object.ty)
            );
        };
        let Field { ty, offset, bits, is_mutable, .. } = self.program.classes[class].fields[index];
        let ty = if self.program.referent(ty).is_some() {
            ty
        } else {
            ty.qualified_as(object.ty.without(is_mutable, false))
        };
        Ok(object.materialized().within(|base| Kind::Field(base, at + offset, bits)).retyped(ty))
    }

    /// Where a base, or an anonymous union or struct, lies in a class.
    fn offset_within(&self, outer: ClassId, inner: ClassId) -> Option<u64> {
        if outer == inner {
            return Some(0);
        }
        let class = &self.program.classes[outer];
        let anonymous = class
            .fields
            .iter()
            .filter(|field| field.name == "")
            .filter_map(|field| Some((self.program.class_of(field.ty)?, field.offset)));
        class
            .bases
            .iter()
            .copied()
            .chain(anonymous)
            .find_map(|(part, at)| Some(at + self.offset_within(part, inner)?))
    }

    pub(super) fn member_expr(
        &mut self,
        base: &'a ast::Expr,
        arrow: bool,
        member: &'a Path,
        span: Span,
    ) -> Checked<Expr> {
        if let Some(axis) = ["x", "y", "z"].iter().position(|&axis| member.name() == axis)
            && let ExprKind::Path(path) = &base.without_parens().kind
            && let Ok(Some(Entity::Index(index))) = self.find(path, Want::Anything)
        {
            return Ok(self.index_axis(index, axis as u8, span));
        }
        let object = self.object_before(base, arrow)?;
        match self.member(&object, member)? {
            Entity::Functions(_) => {
                let fault =
                    mistake(member.span, format!("`{}` is a function, so it must be called", member.name()));
                Err(with_hint(fault, Span::NONE, format!("write `{}()`", member.name())))
            }
            entity => self.member_value(object, entity, span),
        }
    }

    pub(super) fn member_value(&mut self, object: Expr, entity: Entity, span: Span) -> Checked<Expr> {
        let Entity::Field(class, index) = entity else { return self.value_of(entity, span) };
        let field = self.field(object, class, index)?.at(span);
        Ok(self.through_reference(field))
    }

    /// The object before `.`, or the one that what stands before `->` points at.
    pub(super) fn object_before(&mut self, base: &'a ast::Expr, arrow: bool) -> Checked<Expr> {
        const MAX_ARROWS: usize = 16;
        let (mut object, span) = (self.expr(base)?, base.span);
        if !arrow {
            return Ok(object);
        }
        for _ in 0..MAX_ARROWS {
            let mut operands = vec![object];
            match self.overloaded("->", &mut operands, span)? {
                Some(next) => object = next,
                None if self.program.class_of(operands[0].ty).is_some() => {
                    let fault =
                        mistake(span, format!("this is a `{}`, not a pointer", self.spell(operands[0].ty)));
                    return Err(with_hint(fault, Span::NONE, "write `.` in place of `->`"));
                }
                None => return self.dereference(operands.remove(0), span),
            }
        }
        bail!(span, "`operator->` never yields a pointer")
    }

    /// What the name after `.` or `->` stands for.
    pub(super) fn member(&mut self, object: &Expr, member: &'a Path) -> Checked<Entity> {
        let Some(class) = self.program.class_of(object.ty) else {
            let fault = mistake(
                member.span,
                format!("`{}` has no member named `{}`", self.spell(object.ty), member.name()),
            );
            let is_pointer = self
                .program
                .pointee(object.ty)
                .is_some_and(|pointee| self.program.class_of(pointee).is_some());
            return Err(if is_pointer {
                with_hint(fault, object.span, "this is a pointer, so write `->` in place of `.`")
            } else {
                fault
            });
        };
        if !matches!(self.classes[class].layout, Lazy::Busy) {
            self.lay_out(class, object.span)?;
        }
        let own = self.classes[class].scope;
        let scope = self
            .within(own, |this| this.qualifier_scope(member))
            .or_else(|_| self.qualifier_scope(member))?
            .or(Some(own));
        let found = self.find_in(scope, member.name(), Want::Anything)?;
        let found = found.ok_or_else(|| self.undeclared_in(scope, member.last.ident, Usage::Value))?;
        self.apply(found, &member.last)
    }

    pub(super) fn dereference(&mut self, pointer: Expr, span: Span) -> Checked<Expr> {
        if self.program.element(pointer.ty).is_some() {
            return self.subscript(pointer, Expr::constant(0, Type::LONG, span), span);
        }
        let pointer = self.scalar(pointer)?;
        match self.program.pointee(pointer.ty) {
            Some(pointee) if !pointee.is_void() => {
                // Its alignment matters from here on, though it may yet be incomplete.
                _ = self.complete(pointee, span);
                Ok(pointer.pointee(pointee).at(span))
            }
            _ => bail!(span, "`{}` cannot be dereferenced", self.spell(pointer.ty)),
        }
    }

    pub(super) fn index(&mut self, base: &'a ast::Expr, index: &'a ast::Expr, span: Span) -> Checked<Expr> {
        let mut operands = vec![self.expr(base)?, self.expr(index)?];
        if let Some(result) = self.overloaded("[]", &mut operands, span)? {
            return Ok(result);
        }
        if self.is_number(operands[0].ty) && !self.is_number(operands[1].ty) {
            operands.reverse();
        }
        let (index, base) = (operands.remove(1), operands.remove(0));
        self.subscript(base, index, span)
    }

    pub(super) fn subscript(&mut self, base: Expr, index: Expr, span: Span) -> Checked<Expr> {
        let index = self.integer(index)?;
        if let Some(element) =
            self.program.element(base.ty).filter(|&element| !self.program.has_runtime_size(element))
        {
            self.complete(element, span)?;
            return Ok(self.element(base.materialized(), index).at(span));
        }
        let (ty, base_span) = (base.ty, base.span);
        let pointer = self
            .scalar(base)
            .ok()
            .filter(|pointer| self.program.pointee(pointer.ty).is_some_and(|pointee| !pointee.is_void()));
        let pointer =
            pointer.ok_or_else(|| mistake(base_span, format!("`{}` cannot be indexed", self.spell(ty))))?;
        let pointer = self.advance(pointer, index, false, span)?;
        self.dereference(pointer, span)
    }
}
