//! Implicit conversions.

use super::rank::Users;
use super::*;

impl Checker<'_> {
    /// A prvalue of a type. For a reference, that is a pointer.
    pub(super) fn convert(&mut self, value: Expr, ty: Type) -> Checked<Expr> {
        self.convert_using(value, ty, Users::Implicit)
    }

    pub(super) fn convert_using(&mut self, value: Expr, ty: Type, users: Users) -> Checked<Expr> {
        if value.ty.bare() == ty.bare() && !self.program.is_aggregate(ty) {
            return self.rvalue(value);
        }
        self.nested(value.span, |this| match this.program.kind(ty) {
            TypeKind::Reference(_) | TypeKind::RvalueReference(_) => this.bind_reference(value, ty, users),
            _ if this.as_list(&value).is_some() => this.list_init(ty, value, users == Users::Explicit),
            TypeKind::Array(..) => this.array_from(value, ty),
            TypeKind::Class(_) if this.derivation(value.ty, ty).is_some() => {
                let span = value.span;
                this.construct(ty, vec![value], users == Users::Explicit, span)
            }
            TypeKind::Class(_) => this.convert_by_user(value, ty, users),
            _ if this.program.class_of(value.ty).is_some() => this.convert_by_user(value, ty, users),
            _ => this.convert_scalar(value, ty.bare()),
        })
    }

    pub(super) fn mismatch(&self, value: &Expr, ty: Type) -> Fault {
        if value.ty == Type::UNRESOLVED {
            return mistake(value.span, format!("this cannot be converted to `{}`", self.spell(ty)));
        }
        let fault =
            mistake(value.span, format!("expected `{}`, found `{}`", self.spell(ty), self.spell(value.ty)));
        let (from, to) =
            (self.program.pointee(value.ty).or(self.program.element(value.ty)), self.program.pointee(ty));
        let hint: String = match (from, to) {
            (Some(from), Some(to)) if from.bare() == to.bare() => {
                "the conversion would drop `const` or `volatile`".into()
            }
            (Some(_), Some(_)) => {
                format!("cast it with `({})` if that is what you mean", self.spell(ty.bare()))
            }
            (Some(from), None) if from.bare() == ty.bare() => "index it, or write `*` before it".into(),
            (None, Some(to)) if to.bare() == value.ty.bare() => "take its address with `&`".into(),
            _ => return fault,
        };
        with_hint(fault, Span::NONE, hint)
    }

    fn convert_scalar(&mut self, mut value: Expr, ty: Type) -> Checked<Expr> {
        if let Some(function) = self.overload_for(&value, ty) {
            value = self.function_place(function, value.span)?;
        }
        if self.rank_scalar(&value, ty).is_none() {
            return Err(self.mismatch(&value, ty));
        }
        let value = self.rvalue(value)?;
        let pointees = self.program.pointee(value.ty).zip(self.program.pointee(ty));
        Ok(match pointees.map(|(from, to)| self.derivation(from, to)) {
            Some(derivation) => self.adjust(value, derivation.map_or(0, |found| found.0), ty),
            None => self.scalar_cast(value, ty),
        })
    }

    fn convert_by_user(&mut self, value: Expr, ty: Type, users: Users) -> Checked<Expr> {
        let span = value.span;
        self.complete(ty, span)?;
        self.complete(value.ty, span)?;
        if let Some(function) = self.plain_lambda(value.ty, ty) {
            return self.function_place(function, span).and_then(|function| self.rvalue(function));
        }
        let Some((function, _)) = self.user_conversion(&value, ty, users) else {
            return Err(self.mismatch(&value, ty));
        };
        if self.functions[function].role == ast::Role::Constructor {
            return self.construct_with(ty, function, vec![value], span);
        }
        let result = self.call_function(function, Some(value), Vec::new(), true, span)?;
        self.convert_using(result, ty, Users::None)
    }

    fn bind_reference(&mut self, value: Expr, ty: Type, users: Users) -> Checked<Expr> {
        let (referent, span) = (self.program.without_reference(ty), value.span);
        let is_related = self.relation(value.ty, referent);
        if self.as_list(&value).is_none() && self.rank(&value, ty, users).is_none() {
            return Err(match is_related {
                Some(_) if !value.is_place() => mistake(
                    span,
                    format!("`{}` must refer to a variable, not to a temporary value", self.spell(ty)),
                ),
                _ => self.mismatch(&value, ty),
            });
        }
        let place = match is_related {
            Some(_) if matches!(value.kind, Kind::Field(_, _, Some(_))) => value.load().materialized(),
            Some((0, _)) => value.materialized(),
            Some((offset, _)) => value.materialized().field(offset, referent),
            None if self.program.function_type(referent).is_some() => {
                let pointer = self.program.pointer(referent);
                return self.convert(value, pointer);
            }
            None => match self.conversion_function(&value, ty, users) {
                Some((function, _)) => {
                    let result = self.call_function(function, Some(value), Vec::new(), true, span)?;
                    return self.bind_reference(result, ty, Users::None);
                }
                None => self.convert_using(value, referent.bare(), users)?.materialized(),
            },
        };
        let pointer = self.program.pointer(referent);
        Ok(self.address(place).retyped(pointer))
    }

    /// What a reference refers to, or any other place itself.
    pub(super) fn through_reference(&self, place: Expr) -> Expr {
        match self.program.referent(place.ty) {
            Some(referent) => place.load().pointee(referent),
            None => place,
        }
    }

    /// Reads a scalar, or turns an array or a function into a pointer. A class is left as it is.
    pub(super) fn rvalue(&mut self, expr: Expr) -> Checked<Expr> {
        Ok(match self.program.kind(expr.ty) {
            TypeKind::Unresolved if self.as_list(&expr).is_some() => {
                bail!(expr.span, "a list in braces cannot stand here")
            }
            TypeKind::Unresolved => {
                bail!(expr.span, "this names several functions, or a template that needs arguments")
            }
            TypeKind::Array(..) | TypeKind::Function(_) => {
                let pointer = self.program.decay(expr.ty);
                self.address(expr.materialized()).retyped(pointer)
            }
            TypeKind::Class(_) => expr,
            _ if expr.is_place() => self.read(expr),
            _ => expr.unqualified(),
        })
    }

    fn read(&self, mut place: Expr) -> Expr {
        let (ty, span) = (place.ty.bare(), place.span);
        if let Some(bits) = self.constant_in(&place) {
            return self.constant(bits, ty, span);
        }
        // nvcc chooses between addresses only where both are in memory.
        if matches!(place.kind, Kind::Conditional(_))
            && self.is_in_register(&place)
            && let Kind::Conditional([cond, then, otherwise]) = place.take_kind()
        {
            return self.choice(cond, self.read(then), self.read(otherwise), span);
        }
        place.load()
    }

    /// The value of a scalar variable, where that is a constant.
    pub(super) fn constant_in(&self, place: &Expr) -> Option<u64> {
        let variable = match place.kind {
            Kind::Local(local) => &self.program.variables[self.program.locals[local].constant?],
            Kind::Global(variable) => &self.program.variables[variable],
            _ => return None,
        };
        variable.init.as_scalar().filter(|_| {
            variable.is_constant && variable.ty == place.ty && !self.program.is_aggregate(place.ty)
        })
    }

    fn is_in_register(&self, place: &Expr) -> bool {
        match &place.kind {
            Kind::Field(base, ..) | Kind::Element(base, _) => self.is_in_register(base),
            Kind::Conditional(parts) => parts[1..].iter().any(|arm| self.is_in_register(arm)),
            Kind::Global(variable) => self.program.variables[*variable].is_constant,
            Kind::Deref(pointer, _) => {
                matches!(&pointer.kind, Kind::Load(reference) if self.program.referent(reference.ty).is_some())
            }
            _ => true,
        }
    }

    /// A scalar value, through a conversion function if need be.
    pub(super) fn scalar(&mut self, expr: Expr) -> Checked<Expr> {
        let Some(class) = self.program.class_of(expr.ty) else {
            return if expr.ty.is_void() {
                Err(mistake(expr.span, "this has no value"))
            } else {
                self.rvalue(expr)
            };
        };
        self.lay_out(class, expr.span)?;
        let results = self.conversion_functions(class).into_iter().filter_map(|function| {
            let info = &self.functions[function];
            (!info.is_template() && !info.has(Keyword::Explicit)).then_some(())?;
            let result =
                self.result_type(function).ok().map(|result| self.program.without_reference(result))?;
            self.program.class_of(result).is_none().then(|| self.program.decay(result))
        });
        let Some(ty) = results.min_by_key(|ty| !ty.is_float()) else {
            bail!(expr.span, "expected a number or a pointer, found `{}`", self.spell(expr.ty));
        };
        self.convert(expr, ty)
    }

    /// A promoted integer.
    pub(super) fn integer(&mut self, expr: Expr) -> Checked<Expr> {
        let value = self.scalar(expr)?;
        if !self.program.underlying(value.ty).is_integer() {
            bail!(value.span, "expected an integer, found `{}`", self.spell(value.ty));
        }
        let ty = self.promoted(value.ty);
        Ok(self.scalar_cast(value, ty))
    }

    pub(super) fn condition(&mut self, expr: Expr) -> Checked<Expr> {
        self.convert_using(expr, Type::BOOL, Users::Explicit)
    }
}
