//! Expressions that name a place in memory, and the loads, stores and copies that use one.

use super::*;
use crate::ir::{BinOp, Cast, Cmp, Storage};

#[derive(Clone, Copy)]
pub struct Place {
    pub ptr: Value,
    pub mem: Mem,
    pub bits: Option<Bits>,
    pub span: Span,
}

impl Place {
    pub fn new(ptr: Value, align: u32, span: Span) -> Self {
        Self { ptr, mem: Mem::aligned(align), bits: None, span }
    }

    /// A place some multiple of `step` bytes further on.
    fn moved(self, ptr: Value, step: u64) -> Self {
        let align = self.mem.align.min(1 << step.trailing_zeros().min(16));
        Self { ptr, mem: Mem { align, ..self.mem }, ..self }
    }
}

impl<'a> Lowering<'a> {
    pub(super) fn place(&mut self, expr: &'a Expr) -> Place {
        let place = self.unqualified_place(expr);
        let span = if matches!(expr.kind, Kind::Assign(..) | Kind::Sequence(..) | Kind::Let(..)) {
            place.span
        } else {
            expr.span
        };
        Place { mem: Mem { volatile: expr.ty.is_volatile(), ..place.mem }, span, ..place }
    }

    fn unqualified_place(&mut self, expr: &'a Expr) -> Place {
        let (span, mut align) = (expr.span, self.program.align_of(expr.ty));
        let ptr = match &expr.kind {
            Kind::Local(id) => {
                align = align.max(self.program.locals[*id].align);
                self.local(*id, span)
            }
            Kind::Global(id) => {
                align = align.max(self.program.variables[*id].align);
                self.global(*id, span)
            }
            Kind::Function(id) => self.function_address(*id),
            Kind::Deref(pointer, path) => {
                return Place {
                    mem: Mem { path: *path, ..Mem::aligned(align) },
                    ..Place::new(self.value(pointer), align, span)
                };
            }
            Kind::Field(base, offset, bits) => {
                let base = self.place(base);
                return Place { bits: *bits, ..base.moved(self.offset(base.ptr, *offset, span), *offset) };
            }
            Kind::Element(base, index) => return self.element(base, index, expr),
            Kind::Temporary { value, is_extended } => return self.temporary(value, *is_extended),
            Kind::Assign(target, value) => return self.assign(target, value).0,
            Kind::Update { place, old, value } => return self.update(place, *old, value).0,
            Kind::Conditional(parts) => {
                self.choose(parts, Ty::Ptr, span, &mut |this, arm| this.place(arm).ptr)
            }
            _ => match self.result_of(expr) {
                Some(result) => return self.place(result),
                None => self.undefined(Ty::Ptr),
            },
        };
        Place::new(ptr, align, span)
    }

    pub(super) fn declare(&mut self, id: LocalId) -> Place {
        let local = &self.program.locals[id];
        let align = self.program.align_of(local.ty).max(local.align);
        let ptr = self.alloca(self.program.size_of(local.ty), align, local.span);
        self.locals.insert(id, ptr);
        Place {
            mem: Mem { volatile: local.ty.is_volatile(), ..Mem::aligned(align) },
            ..Place::new(ptr, align, local.span)
        }
    }

    fn local(&mut self, id: LocalId, span: Span) -> Value {
        let local = &self.program.locals[id];
        if let Some(&ptr) = self.locals.get(&id) {
            return ptr;
        }
        if let Some(constant) = local.constant {
            return self.global(constant, span);
        }
        // Only the function that works out a constant has no name.
        self.reject(if self.function.name.is_empty() {
            Diagnostic::error("constant", span, format!("`{}` is not a constant", local.name))
        } else {
            let error = Diagnostic::error(
                "type",
                span,
                format!("`{}` belongs to the enclosing function", local.name),
            );
            error.hint("in a lambda, capture it with `[&]` or `[=]`")
        });
        self.undefined(Ty::Ptr)
    }

    pub(super) fn global(&mut self, id: VarId, span: Span) -> Value {
        let variable = &self.program.variables[id];
        let name = variable.name;
        match variable.storage {
            Storage::Host if self.is_device() && !variable.is_per_side => {
                let error = Diagnostic::error(
                    "type",
                    span,
                    format!("`{name}` is a host variable, so device code cannot use it"),
                );
                self.reject(error.hint_at(
                    variable.span,
                    "pass it to the kernel, or declare it `__device__` or `constexpr`",
                ));
            }
            Storage::Shared | Storage::DynamicShared if !self.is_device() => {
                self.reject(Diagnostic::error(
                    "type",
                    span,
                    format!("`{name}` is in shared memory, so host code cannot use it"),
                ));
            }
            _ => {}
        }
        let global = self.output.global(self.program, id, self.is_device(), self.id);
        self.function.floating(Op::Global(global), Ty::Ptr)
    }

    pub(super) fn offset(&mut self, ptr: Value, bytes: u64, span: Span) -> Value {
        if bytes == 0 {
            return ptr;
        }
        let bytes = self.constant(Ty::I64, bytes);
        self.emit(Op::PtrAdd(ptr, bytes), Ty::Ptr, span)
    }

    fn element(&mut self, base: &'a Expr, index: &'a Expr, expr: &Expr) -> Place {
        let (base, stride) = (self.place(base), self.program.size_of(expr.ty));
        if let Some(index) = index.as_constant() {
            let bytes = index.wrapping_mul(stride);
            return base.moved(self.offset(base.ptr, bytes, expr.span), bytes);
        }
        let index = self.value(index);
        base.moved(self.indexed(base.ptr, index, stride, expr.span), stride)
    }

    pub(super) fn indexed(&mut self, ptr: Value, index: Value, stride: u64, span: Span) -> Value {
        let bytes = if stride == 1 { index } else { self.with_constant(BinOp::Mul, index, stride, span) };
        self.emit(Op::PtrAdd(ptr, bytes), Ty::Ptr, span)
    }

    pub(super) fn with_constant(&mut self, op: BinOp, lhs: Value, bits: u64, span: Span) -> Value {
        let ty = self.type_of(lhs);
        let rhs = self.constant(ty, bits);
        self.emit(Op::Binary { op, lhs, rhs, no_wrap: matches!(op, BinOp::Mul | BinOp::Add) }, ty, span)
    }

    pub(super) fn is_not_zero(&mut self, value: Value, span: Span) -> Value {
        let ty = self.type_of(value);
        let zero = self.constant(ty, 0);
        self.emit(Op::Compare(if ty.is_float() { Cmp::FNe } else { Cmp::Ne }, value, zero), Ty::I1, span)
    }

    pub(super) fn load_word(&mut self, place: Place, ty: Ty) -> Value {
        self.emit(Op::Load { ptr: place.ptr, count: 1, mem: place.mem }, ty, place.span)
    }

    pub(super) fn load(&mut self, place: Place, ty: Type) -> Value {
        let stored = self.program.stored_type(ty);
        let mut value = self.load_word(place, stored);
        if let Some(Bits { shift, width }) = place.bits {
            let spare = u64::from(stored.bits()) - u64::from(width);
            let down = if self.program.is_signed(ty) { BinOp::AShr } else { BinOp::LShr };
            value = self.with_constant(BinOp::Shl, value, spare - u64::from(shift), place.span);
            value = self.with_constant(down, value, spare, place.span);
        }
        if self.program.value_type(ty) == Ty::I1 { self.is_not_zero(value, place.span) } else { value }
    }

    pub(super) fn store(&mut self, place: Place, mut value: Value) {
        let span = place.span;
        if self.type_of(value) == Ty::I1 {
            value = self.emit(Op::Cast(Cast::ZeroExtend, value), Ty::I8, span);
        }
        if let Some(Bits { shift, width }) = place.bits {
            let (ty, mask) = (self.type_of(value), u64::MAX.unbounded_shr(64 - u32::from(width)) << shift);
            let old = self.load_word(place, ty);
            let lhs = self.with_constant(BinOp::And, old, !mask, span);
            let shifted = self.with_constant(BinOp::Shl, value, shift.into(), span);
            let rhs = self.with_constant(BinOp::And, shifted, mask, span);
            value = self.emit(Op::Binary { op: BinOp::Or, lhs, rhs, no_wrap: false }, ty, span);
        }
        self.emit(Op::Store { ptr: place.ptr, values: vec![value], mem: place.mem }, Ty::Void, span);
    }

    pub(super) fn copy(&mut self, to: Place, from: Place, ty: Type) {
        let shape = self.output.shape(self.program, ty);
        // An empty class has one byte, which another object may share.
        if shape.size > 1 || !shape.fields.is_empty() {
            let from_loc = Loc::at(from.span);
            self.emit(
                Op::Copy { to: to.ptr, to_mem: to.mem, from: from.ptr, from_mem: from.mem, from_loc, shape },
                Ty::Void,
                to.span,
            );
        }
    }

    /// Yields the place, and the scalar that it now holds.
    pub(super) fn assign(&mut self, target: &'a Expr, value: &'a Expr) -> (Place, Option<Value>) {
        if !self.program.is_aggregate(target.ty) {
            let (value, place) = (self.value(value), self.place(target));
            self.store(place, value);
            return (place, Some(value));
        }
        let from = if let Kind::Load(source) = &value.kind {
            self.place(source)
        } else {
            self.temporary(value, false)
        };
        let place = self.place(target);
        self.copy(place, from, target.ty);
        (place, None)
    }

    /// Yields the place, its old value and its new one.
    pub(super) fn update(&mut self, target: &'a Expr, slot: Slot, value: &'a Expr) -> (Place, Value, Value) {
        let place = self.place(target);
        let old = self.load(place, target.ty);
        self.slots.insert(slot, old);
        let new = self.value(value);
        self.store(place, new);
        (place, old, new)
    }

    /// Makes a prvalue in a place.
    pub(super) fn initialize(&mut self, place: Place, value: &'a Expr) {
        match &value.kind {
            Kind::Nothing => {}
            _ if !self.program.is_aggregate(value.ty) => {
                let value = self.value(value);
                self.store(place, value);
            }
            Kind::Zeros => {
                let shape = self.output.shape(self.program, value.ty);
                if shape.size > 1 || !shape.fields.is_empty() {
                    self.emit(Op::Zero { to: place.ptr, mem: place.mem, shape }, Ty::Void, place.span);
                }
            }
            Kind::Load(source) => {
                let source = self.place(source);
                self.copy(place, source, value.ty);
            }
            Kind::Construct(slot, steps) => {
                self.slots.insert(*slot, place.ptr);
                steps.iter().for_each(|step| self.discard(step));
            }
            Kind::Call { .. } => _ = self.call(value, Some(place.ptr)),
            Kind::Conditional(parts) => {
                self.choose(parts, Ty::Void, value.span, &mut |this, arm| {
                    this.initialize(place, arm);
                    place.ptr
                });
            }
            _ => self.result_of(value).into_iter().for_each(|result| self.initialize(place, result)),
        }
    }
}
