//! Calls and launches, and which side may make them.

use super::place::Place;
use super::*;

impl<'a> Lowering<'a> {
    pub(super) fn function_address(&mut self, id: FnId) -> Value {
        let function = self.output.function(self.program, id, self.is_device());
        self.output.notes[self.id].uses.push(function);
        self.function.floating(Op::Function(function), Ty::Ptr)
    }

    /// `result` is where an aggregate result goes.
    pub(super) fn call(&mut self, expr: &'a Expr, result: Option<Value>) -> Value {
        let ty = if result.is_some() { Ty::Void } else { self.program.value_type(expr.ty) };
        let Kind::Call { callee, args, extra } = &expr.kind else { return self.undefined(ty) };
        if let Kind::Address(place) = &callee.kind
            && let Kind::Function(id) = place.kind
            && let Some(error) = self.wrong_side(id, expr.span)
        {
            self.reject(error);
            return self.undefined(ty);
        }
        let callee = self.value(callee);
        let mut args: Vec<_> = result.into_iter().chain(self.values(args)).collect();
        args.extend(extra.as_ref().map(|extra| self.extra_arguments(extra, expr.span)));
        let value = self.emit(Op::Call { callee, args }, ty, expr.span);
        self.test_for_exception(callee, expr.span);
        value
    }

    fn wrong_side(&self, id: FnId, span: Span) -> Option<Diagnostic> {
        let Function { name, space, span: declared, .. } = self.program.functions[id];
        let (message, hint) = match (space, self.is_device()) {
            (Space::Host, true) => {
                ("is a host function, so device code cannot call it", "mark it `__device__`")
            }
            (Space::Device, false) => {
                ("is a device function, so host code cannot call it", "mark it `__host__` too")
            }
            _ => return None,
        };
        // In code for both sides, nvcc lets such a call pass as long as it is not made.
        let is_shared = self.program.functions[self.output.notes[self.id].origin].space == Space::Both;
        let code = if is_shared && !self.is_device() { "unsupported" } else { "type" };
        Some(Diagnostic::error(code, span, format!("`{name}` {message}")).hint_at(declared, hint))
    }

    fn extra_arguments(&mut self, extra: &'a [Expr], span: Span) -> Value {
        let slots = self.alloca(8 * extra.len().max(1) as u64, 8, Span::NONE);
        for (offset, value) in (0..).step_by(8).zip(self.values(extra)) {
            let ptr = self.offset(slots, offset, span);
            self.store(Place::new(ptr, 8, span), value);
        }
        slots
    }

    pub(super) fn launch(&mut self, operands: &'a [Expr], span: Span) -> Value {
        if self.is_device() {
            self.reject(Diagnostic::error("unsupported", span, "a launch from device code is not supported"));
            return self.undefined(Ty::Void);
        }
        let mut args = self.values(operands);
        let (kernel, config) = (args[0], Box::new(std::array::from_fn(|index| args[1 + index])));
        self.emit(Op::Launch { kernel, config, args: args.split_off(8) }, Ty::Void, span)
    }
}
