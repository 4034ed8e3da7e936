//! Destructors, the lifetimes of temporaries, and unwinding.
//!
//! An exception is a variable that is not zero. In a program with a `try`, the host tests it after each
//! call that may throw, and if it is set runs the cleanups out to a handler or else returns.

use super::place::Place;
use super::*;
use crate::ir::BinOp;

/// Each way out of a scope repeats its cleanups.
const MAX_CLEANUPS: usize = 200_000;

#[derive(Clone, Copy)]
pub struct Cleanup<'a> {
    action: Action<'a>,
    /// It outlasts the full expression that it is made in.
    is_extended: bool,
    /// The block that unwinds from here, once that is needed.
    pad: Option<BlockId>,
}

#[derive(Clone, Copy)]
pub enum Action<'a> {
    /// An object in one arm of a conditional has a flag, which says whether it was made.
    Destroy {
        ptr: Value,
        ty: Type,
        flag: Option<Place>,
        span: Span,
    },
    Evaluate(&'a Expr),
    /// Unwinding stops at this handler.
    Catch(BlockId),
}

impl<'a> Lowering<'a> {
    pub(super) fn defer(&mut self, action: Action<'a>, is_extended: bool) {
        self.cleanups.push(Cleanup { action, is_extended, pad: None });
    }

    pub(super) fn temporary(&mut self, value: &'a Expr, is_extended: bool) -> Place {
        let align = self.program.align_of(value.ty);
        let place =
            Place::new(self.alloca(self.program.size_of(value.ty), align, Span::NONE), align, value.span);
        self.initialize(place, value);
        self.destroy_later(place, value.ty, is_extended);
        place
    }

    pub(super) fn destroy_later(&mut self, place: Place, ty: Type, is_extended: bool) {
        if self.program.destructor(ty).is_some() {
            let flag = (self.arms > 0).then(|| self.raised_flag(place.span));
            self.defer(Action::Destroy { ptr: place.ptr, ty, flag, span: place.span }, is_extended);
        }
    }

    /// A byte that is zero from the function's start, and set from here.
    fn raised_flag(&mut self, span: Span) -> Place {
        let flag = Place::new(self.alloca(1, 1, Span::NONE), 1, span);
        for (block, bits) in [(self.function.entry, 0), (self.block, 1)] {
            self.block = block;
            self.store_constant(flag, Ty::I8, bits);
        }
        flag
    }

    fn store_constant(&mut self, place: Place, ty: Ty, bits: u64) {
        let value = self.constant(ty, bits);
        self.store(place, value);
    }

    /// Destroys an object, or an array's elements from the last to the first.
    pub(super) fn destroy(&mut self, ptr: Value, ty: Type, span: Span) {
        let Some(destructor) = self.program.destructor(ty) else { return };
        if self.is_device() && self.program.functions[destructor].space == Space::Host {
            return;
        }
        let callee = self.function_address(destructor);
        if self.program.element(ty).is_none() {
            self.emit(Op::Call { callee, args: vec![ptr] }, Ty::Void, span);
            return;
        }
        let stride = self.program.size_of(self.program.innermost(ty));
        let count = self.program.size_of(ty) / stride.max(1);
        let [count, lhs] = [count, count.wrapping_sub(1)].map(|bits| self.constant(Ty::I64, bits));
        self.repeat(count, span, &mut |this, rhs| {
            let index = this.emit(Op::Binary { op: BinOp::Sub, lhs, rhs, no_wrap: true }, Ty::I64, span);
            let args = vec![this.indexed(ptr, index, stride, span)];
            this.emit(Op::Call { callee, args }, Ty::Void, span);
        });
    }

    fn run(&mut self, action: Action<'a>) {
        match action {
            Action::Destroy { ptr, ty, flag: None, span } => self.destroy(ptr, ty, span),
            Action::Destroy { ptr, ty, flag: Some(flag), span } => {
                let (then, otherwise) = (self.new_block(span), self.new_block(span));
                let cond = self.load(flag, Type::BOOL);
                self.end(Terminator::Branch { cond, then, otherwise }, then);
                self.store_constant(flag, Ty::I8, 0);
                self.destroy(ptr, ty, span);
                self.fall_into(otherwise);
            }
            Action::Evaluate(expr) => {
                // A cleanup never throws, so nothing in it may unwind through the others.
                let others = std::mem::take(&mut self.cleanups);
                self.evaluate(expr);
                self.cleanups = others;
            }
            Action::Catch(_) => {}
        }
    }

    /// Runs the cleanups past the first `depth`, on a way out of their scopes.
    pub(super) fn run_cleanups(&mut self, depth: usize) {
        self.output.cleanups += self.cleanups.len().saturating_sub(depth);
        if self.output.cleanups > MAX_CLEANUPS && depth < self.cleanups.len() {
            let message =
                format!("the program passes the limit of {MAX_CLEANUPS} places where objects are destroyed");
            return self.reject(Diagnostic::error("limit", self.function.span, message));
        }
        (depth..self.cleanups.len()).rev().for_each(|index| self.run(self.cleanups[index].action));
    }

    /// Evaluates a full expression for its effects.
    pub(super) fn evaluate(&mut self, expr: &'a Expr) {
        let depth = self.cleanups.len();
        self.discard(expr);
        self.end_temporaries(depth);
    }

    /// Ends a full expression that started with `depth` cleanups.
    pub(super) fn end_temporaries(&mut self, depth: usize) {
        for cleanup in self.cleanups.split_off(depth).into_iter().rev() {
            if cleanup.is_extended {
                self.cleanups.insert(depth, Cleanup { pad: None, ..cleanup });
            } else {
                self.run(cleanup.action);
            }
        }
    }

    fn in_flight(&mut self, span: Span) -> Option<Place> {
        let variable = self.program.in_flight.filter(|_| !self.is_device() && self.output.has_exceptions)?;
        Some(Place::new(self.global(variable, span), 4, span))
    }

    pub(super) fn test_for_exception(&mut self, callee: Value, span: Span) {
        let Some(in_flight) = self.in_flight(span) else { return };
        let callee =
            if let Op::Function(callee) = self.function.insts[callee].op { Some(callee) } else { None };
        self.output.notes[self.id].tests.push((self.block, callee));
        let (then, otherwise) = (self.pad(), self.new_block(span));
        let serial = self.load_word(in_flight, Ty::I32);
        let cond = self.is_not_zero(serial, span);
        self.end(Terminator::Branch { cond, then, otherwise }, otherwise);
    }

    pub(super) fn raise(&mut self) {
        self.output.notes[self.id].raises = true;
        let pad = self.pad();
        self.leave(Terminator::Jump(pad));
    }

    /// The block that unwinds from the current place.
    fn pad(&mut self) -> BlockId {
        let resume = self.block;
        let known = |cleanup: &Cleanup| {
            if let Action::Catch(handler) = cleanup.action { Some(handler) } else { cleanup.pad }
        };
        let outer = self
            .cleanups
            .iter()
            .enumerate()
            .rev()
            .find_map(|(index, cleanup)| Some((index + 1, known(cleanup)?)));
        let (first, mut next) = outer.unwrap_or_else(|| {
            self.block = self.new_block(Span::NONE);
            self.return_zero();
            (0, self.block)
        });
        for index in first..self.cleanups.len() {
            let pad = self.new_block(Span::NONE);
            self.block = pad;
            self.run_while_unwinding(self.cleanups[index].action);
            self.end(Terminator::Jump(next), pad);
            (self.cleanups[index].pad, next) = (Some(pad), pad);
        }
        self.block = resume;
        next
    }

    /// The exception is set aside meanwhile, or the calls in a destructor would seem to throw it.
    fn run_while_unwinding(&mut self, action: Action<'a>) {
        let Some(in_flight) = self.in_flight(Span::NONE) else { return };
        let serial = self.load_word(in_flight, Ty::I32);
        self.store_constant(in_flight, Ty::I32, 0);
        self.run(action);
        self.store(in_flight, serial);
    }
}
