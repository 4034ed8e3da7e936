//! Builds scalar expressions, folding those whose operands are constants.

use super::*;
use crate::front::lower::conversion;
use crate::ir::{self, BinOp, Cmp, fold};

impl Checker<'_> {
    pub(super) fn constant(&self, bits: u64, ty: Type, span: Span) -> Expr {
        Expr::constant(self.program.value_type(ty).truncate(bits), ty.bare(), span)
    }

    pub(super) fn new_slot(&mut self, ty: Type, span: Span) -> (Slot, Expr) {
        let slot = Slot(self.next_serial());
        (slot, Expr::value(Kind::Slot(slot), ty, span))
    }

    /// Converts a scalar value to another scalar type, whatever the language allows.
    pub(super) fn scalar_cast(&self, value: Expr, ty: Type) -> Expr {
        let (ty, span, from) = (ty.bare(), value.span, self.program.value_type(value.ty));
        let to = self.program.value_type(ty);
        match value.as_constant() {
            _ if value.ty == ty => value,
            Some(bits) if to == ir::Ty::I1 => Expr::constant(
                (if from.is_float() { fold::float(from, bits) != 0.0 } else { bits != 0 }).into(),
                ty,
                span,
            ),
            Some(bits) => {
                let steps = conversion(&self.program, value.ty, ty);
                Expr::constant(
                    steps
                        .fold((from, bits), |(from, bits), (cast, to)| (to, fold::cast(cast, from, to, bits)))
                        .1,
                    ty,
                    span,
                )
            }
            None => Expr::value(Kind::Convert(value), ty, span),
        }
    }

    /// The result has the type of the left operand.
    pub(super) fn binary(&self, op: BinOp, left: Expr, right: Expr, span: Span) -> Expr {
        let (ty, divides) = (left.ty, matches!(op, BinOp::SDiv | BinOp::UDiv | BinOp::SRem | BinOp::URem));
        match (left.as_constant(), right.as_constant()) {
            (Some(a), Some(b)) if b != 0 || !divides => {
                Expr::constant(fold::binary(op, self.program.value_type(ty), a, b), ty, span)
            }
            _ => Expr::value(Kind::Binary(op, left, right), ty, span),
        }
    }

    pub(super) fn compare(&self, cmp: Cmp, left: Expr, right: Expr, is_swapped: bool, span: Span) -> Expr {
        let Some((a, b)) = left.as_constant().zip(right.as_constant()) else {
            return Expr::value(Kind::Compare(cmp, left, right, is_swapped), Type::BOOL, span);
        };
        let (a, b) = if is_swapped { (b, a) } else { (a, b) };
        Expr::constant(fold::compare(cmp, self.program.value_type(left.ty), a, b).into(), Type::BOOL, span)
    }

    pub(super) fn not(&self, cond: Expr, span: Span) -> Expr {
        self.binary(BinOp::Xor, cond, Expr::constant(1, Type::BOOL, span), span)
    }

    /// The result has the type and the category of `then`.
    pub(super) fn choice(&self, cond: Expr, then: Expr, otherwise: Expr, span: Span) -> Expr {
        let (ty, category) = (then.ty, then.category);
        match cond.as_constant() {
            Some(0) => otherwise,
            Some(_) => then,
            None => Expr::new(Kind::Conditional([cond, then, otherwise]), ty, category, span),
        }
    }

    pub(super) fn address(&mut self, mut place: Expr) -> Expr {
        let (ty, span) = (self.program.pointer(place.ty), place.span);
        match &mut place.kind {
            Kind::Deref(pointer, ir::Path::Plain) => {
                std::mem::replace(pointer, Expr::nothing(span)).retyped(ty).at(span)
            }
            _ => Expr::value(Kind::Address(place), ty, span),
        }
    }

    /// The size of a complete type, which for a variable-length array is no constant.
    pub(super) fn size_of(&self, ty: Type, span: Span) -> Expr {
        match self.program.kind(ty) {
            TypeKind::Array(element, extent) if self.program.has_runtime_size(ty) => {
                let count = match extent {
                    Extent::Runtime(local) => Expr::place(Kind::Local(local), Type::LONG, span).load(),
                    Extent::Fixed(count) => Expr::constant(count, Type::LONG, span),
                    Extent::Unknown => Expr::constant(0, Type::LONG, span),
                };
                self.binary(BinOp::Mul, count, self.size_of(element, span), span)
            }
            _ => Expr::constant(self.program.size_of(ty), Type::LONG, span),
        }
    }

    /// A pointer plus or minus a count of what it points at.
    pub(super) fn advance(
        &mut self,
        pointer: Expr,
        count: Expr,
        is_backward: bool,
        span: Span,
    ) -> Checked<Expr> {
        let pointee = self.program.pointee(pointer.ty).unwrap_or(Type::VOID);
        self.complete(pointee, pointer.span)?;
        let (mut bytes, mut stride) = (self.scalar_cast(count, Type::LONG), self.size_of(pointee, span));
        if is_backward {
            stride = self.binary(BinOp::Sub, Expr::constant(0, Type::LONG, span), stride, span);
        }
        if stride.as_constant() != Some(1) {
            bytes = self.binary(BinOp::Mul, bytes, stride, span);
        }
        Ok(pointer.within(|pointer| Kind::Offset(pointer, bytes)).at(span))
    }

    /// Moves a pointer between a class and one of its bases. A null one stays null.
    pub(super) fn adjust(&mut self, pointer: Expr, bytes: u64, ty: Type) -> Expr {
        if bytes == 0 {
            return pointer.retyped(ty);
        }
        let span = pointer.span;
        let (slot, same) = self.new_slot(ty, span);
        let moved =
            same.clone().within(|pointer| Kind::Offset(pointer, Expr::constant(bytes, Type::LONG, span)));
        self.choice(self.scalar_cast(same.clone(), Type::BOOL), moved, same, span).given(slot, pointer)
    }

    /// An element of an array whose elements have a fixed size.
    pub(super) fn element(&self, array: Expr, index: Expr) -> Expr {
        let (ty, index) =
            (self.program.element(array.ty).unwrap_or(array.ty), self.scalar_cast(index, Type::LONG));
        array.within(|array| Kind::Element(array, index)).retyped(ty)
    }

    /// A slot for [`Kind::Construct`], and the object whose address it holds.
    pub(super) fn object_under_construction(&mut self, ty: Type, span: Span) -> (Slot, Expr) {
        let (slot, pointer) = self.new_slot(Type::VOID_POINTER, span);
        (slot, pointer.pointee(ty.bare()))
    }

    /// A loop over an array from one element on. `body` gets the element and its index.
    pub(super) fn for_each_element(
        &mut self,
        array: Expr,
        first: u64,
        body: &mut dyn FnMut(&mut Self, Expr, Expr) -> Checked<Expr>,
    ) -> Checked<Expr> {
        let (span, element) = (array.span, self.program.element(array.ty).unwrap_or(array.ty));
        let count = self.binary(BinOp::SDiv, self.size_of(array.ty, span), self.size_of(element, span), span);
        let first = Expr::constant(first, Type::LONG, span);
        let (slot, step) = self.new_slot(Type::LONG, span);
        let index = self.binary(BinOp::Add, step, first.clone(), span);
        let body = body(self, self.element(array, index.clone()), index)?;
        Ok(Expr::effect(
            Kind::Repeat { index: slot, count: self.binary(BinOp::Sub, count, first, span), body },
            span,
        ))
    }

    pub(super) fn string(&mut self, bytes: &[u8], span: Span) -> Expr {
        let ty = self.program.array(Type::CHAR.as_const(), Extent::Fixed(bytes.len() as u64 + 1));
        let variable = self.strings.get(bytes).copied().unwrap_or_else(|| {
            let variable = self.hidden_variable(
                ty,
                ir::Storage::Literal,
                Data { bytes: bytes.to_vec(), pointers: Vec::new() },
            );
            self.strings.insert(bytes.to_vec(), variable);
            variable
        });
        Expr::place(Kind::Global(variable), ty, span)
    }

    pub(super) fn as_string(&self, expr: &Expr) -> Option<&[u8]> {
        let Kind::Global(variable) = expr.kind else { return None };
        let variable = &self.program.variables[variable];
        (variable.name == "" && self.program.element(expr.ty) == Some(Type::CHAR.as_const()))
            .then_some(&variable.init.bytes)
    }

    pub(super) fn as_list<'e>(&self, expr: &'e Expr) -> Option<&'e [(Option<Ident>, Expr)]> {
        match &expr.kind {
            Kind::Unresolved(unresolved) => match &**unresolved {
                Unresolved::List(elements) => Some(elements),
                Unresolved::Overloads(_) => None,
            },
            _ => None,
        }
    }
}
