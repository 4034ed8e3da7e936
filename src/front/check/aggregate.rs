//! Initialises arrays and plain structs from lists, whose inner braces may be left out.

use super::init::Initializer;
use super::rank::Users;
use super::*;
use crate::ir::BinOp;

/// The elements of a list that are still to be used.
type Elements<'e> = &'e [(Option<Ident>, Expr)];

impl Checker<'_> {
    pub(super) fn aggregate(&mut self, ty: Type, mut elements: Elements, span: Span) -> Checked<Expr> {
        let value = self.take_aggregate(ty.bare(), &mut elements, true, span)?;
        match elements.first() {
            Some((Some(field), _)) => {
                bail!(field.span, "`{}` has no field `{}` after those before it", self.spell(ty), field.name)
            }
            Some((None, extra)) => bail!(extra.span, "this is one value too many for `{}`", self.spell(ty)),
            None => Ok(value),
        }
    }

    /// `has_braces` says whether the list is the aggregate's own, so that its names are for it.
    fn take_aggregate(
        &mut self,
        ty: Type,
        elements: &mut Elements,
        has_braces: bool,
        span: Span,
    ) -> Checked<Expr> {
        let (slot, object) = self.object_under_construction(ty, span);
        let (ty, mut steps, is_partial) = self.nested(span, |this| match this.program.kind(ty) {
            TypeKind::Array(element, extent) => this.take_elements(&object, element, extent, elements),
            _ => this
                .take_parts(&object, elements, has_braces)
                .map(|(steps, is_partial)| (ty, steps, is_partial)),
        })?;
        let zeros = Expr::value(Kind::Zeros, ty, span);
        if is_partial {
            steps.retain(|step| !stores_zero(step));
            if steps.is_empty() {
                return Ok(zeros);
            }
            steps.insert(0, object.retyped(ty).initialize(zeros));
        }
        Ok(Expr::value(Kind::Construct(slot, steps), ty, span))
    }

    /// One part's value: from the next element, or from as many as it has scalars.
    fn take_value(&mut self, ty: Type, elements: &mut Elements, span: Span) -> Checked<Expr> {
        let [(_, next), rest @ ..] = *elements else { return self.value_init(ty, span) };
        let is_aggregate = self.program.element(ty).is_some() || self.traits(ty).is_aggregate;
        let is_whole = match self.program.element(ty) {
            _ if !is_aggregate || self.as_list(next).is_some() => true,
            Some(element) => self.as_string(next).is_some() && element.is_integer(),
            None => self.rank(next, ty, Users::Implicit).is_some(),
        };
        if is_whole {
            *elements = rest;
            return self.convert(next.clone(), ty);
        }
        let count = elements.len();
        let value = self.take_aggregate(ty.bare(), elements, false, next.span)?;
        if elements.len() == count { Err(self.mismatch(next, ty)) } else { Ok(value) }
    }

    /// Yields the array's type with its extent, the steps, and whether they leave elements out.
    fn take_elements(
        &mut self,
        array: &Expr,
        element: Type,
        extent: Extent,
        elements: &mut Elements,
    ) -> Checked<(Type, Vec<Expr>, bool)> {
        let (span, mut steps) = (array.span, Vec::new());
        let most = if let Extent::Fixed(count) = extent { count } else { u64::MAX };
        while (steps.len() as u64) < most && elements.first().is_some_and(|next| next.0.is_none()) {
            let place = self.element(array.clone(), Expr::constant(steps.len() as u64, Type::LONG, span));
            steps.push(place.initialize(self.take_value(element, elements, span)?));
        }
        let given = steps.len() as u64;
        let is_partial = matches!(extent, Extent::Fixed(count) if given < count);
        if is_partial && self.traits(element).needs_constructor {
            steps.push(self.for_each_element(array.clone(), given, &mut |this, place, _| {
                this.value_init(element, span).map(|value| place.initialize(value))
            })?);
        }
        Ok((
            if is_partial { array.ty } else { self.program.array(element, Extent::Fixed(given)) },
            steps,
            is_partial,
        ))
    }

    fn take_parts(
        &mut self,
        object: &Expr,
        elements: &mut Elements,
        has_braces: bool,
    ) -> Checked<(Vec<Expr>, bool)> {
        let Some(class) = self.program.class_of(object.ty) else { return Ok((Vec::new(), false)) };
        let (is_union, mut steps) = (self.program.classes[class].is_union, Vec::new());
        let mut is_partial =
            is_union || self.program.classes[class].fields.iter().any(|field| field.bits.is_some());
        for part in self.parts(class) {
            let is_next = elements.first().is_some_and(|next| match next.0 {
                Some(name) => has_braces && part.field.is_some_and(|field| field.name == name.name),
                None => !is_union || steps.is_empty(),
            });
            let value = match part.init {
                _ if is_next => self.take_value(part.ty, elements, object.span)?,
                _ if is_union && !(steps.is_empty() && elements.is_empty() && part.init.is_some()) => {
                    continue;
                }
                Some(_) => self.default_value(class, object, &part)?,
                None => self.value_init(part.ty, object.span)?,
            };
            is_partial |= !is_next && matches!(value.kind, Kind::Zeros);
            steps.push(part.of(object.clone()).initialize(value));
        }
        Ok((steps, is_partial))
    }

    /// Initialises an array whose extent is not a constant.
    pub(super) fn fill_runtime_array(
        &mut self,
        array: Expr,
        init: Option<Initializer>,
    ) -> Checked<Vec<Expr>> {
        let (span, element) = (array.span, self.program.innermost(array.ty));
        let bytes = self.size_of(array.ty, span);
        let mut steps = Vec::new();
        if init.is_some() {
            let args = vec![self.address(array.clone()), Expr::constant(0, Type::INT, span), bytes.clone()];
            steps.push(Expr::effect(
                Kind::Intrinsic(crate::ir::Intrinsic::Runtime(crate::ir::RuntimeCall::MemSet), args),
                span,
            ));
        }
        let mut given = 0;
        if let Some(list) =
            init.as_ref().and_then(|init| self.as_list(init.exprs().first()?)).filter(|list| !list.is_empty())
        {
            let row = self.program.element(array.ty).filter(|&row| !self.program.has_runtime_size(row));
            let open = self.program.array(row.unwrap_or(element), Extent::Unknown);
            let value = self.aggregate(open, list, span)?;
            given = self.program.size_of(value.ty) / self.program.size_of(element).max(1);
            steps.push(array.clone().retyped(value.ty).initialize(value));
        }
        if self.traits(element).needs_constructor {
            let (index, step) = self.new_slot(Type::LONG, span);
            let given = Expr::constant(given, Type::LONG, span);
            let flat = array.retyped(self.program.array(element, Extent::Unknown));
            let place = self.element(flat, self.binary(BinOp::Add, step, given.clone(), span));
            let count = self.binary(
                BinOp::Sub,
                self.binary(BinOp::SDiv, bytes, self.size_of(element, span), span),
                given,
                span,
            );
            let body = place.initialize(self.default_init(element, span)?);
            steps.push(Expr::effect(Kind::Repeat { index, count, body }, span));
        }
        Ok(steps)
    }
}

fn stores_zero(step: &Expr) -> bool {
    matches!(&step.kind, Kind::Initialize(_, value) if matches!(value.kind, Kind::Zeros | Kind::Const(0)))
}
