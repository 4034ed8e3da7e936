//! `new` and `delete`. An array whose elements have a destructor keeps its count before them.

use super::*;
use crate::front::ast::Init;
use crate::ir::BinOp;

const COUNT_BYTES: u64 = 16;

impl<'a> Checker<'a> {
    pub(super) fn new_expr(&mut self, new: &'a ast::New, span: Span) -> Checked<Expr> {
        let ty = self.resolve_type(&new.ty)?;
        self.complete(ty, new.ty.span)?;
        self.runtime_uses += 1;
        // Any other placement is `std::nothrow` or its like.
        let mut placement = self.arguments(&new.placement)?;
        placement.retain(|arg| self.program.class_of(arg.ty).is_none());
        let placement = placement.pop().map(|place| self.rvalue(place)).transpose()?;
        let pointer_type = self.program.pointer(ty);
        let (slot, pointer) = self.new_slot(pointer_type, span);
        let Some(count) = &new.count else {
            let memory = placement.map_or_else(|| self.allocator(ty, "new", self.size_of(ty, span)), Ok)?;
            let made = pointer.clone().pointee(ty).initialize(self.initialize(ty, &new.init, span)?);
            return Ok(pointer.after(vec![made]).given(slot, memory));
        };
        let count = self.expr(count).and_then(|count| self.integer(count))?;
        let local = self.hidden_local(Type::LONG, span);
        let (declare, array) = (
            Stmt::Declare(local, self.scalar_cast(count, Type::LONG)),
            self.program.array(ty, Extent::Runtime(local)),
        );
        let has_count = placement.is_none() && self.program.destructor(ty).is_some();
        let header = Expr::constant(if has_count { COUNT_BYTES } else { 0 }, Type::LONG, span);
        let bytes = self.binary(BinOp::Add, self.size_of(array, span), header.clone(), span);
        let memory = placement.map_or_else(|| self.allocator(ty, "new[]", bytes), Ok)?;
        let init = (!matches!(new.init, Init::None)).then(|| self.initializer(&new.init)).transpose()?;
        let mut steps = self.fill_runtime_array(pointer.clone().pointee(array), init)?;
        steps.extend(has_count.then(|| {
            count_before(pointer.clone()).assign(Expr::place(Kind::Local(local), Type::LONG, span).load())
        }));
        let result = pointer.after(steps).given(slot, memory.within(|memory| Kind::Offset(memory, header)));
        Ok(result.within(|result| Kind::Statements(vec![declare], result)))
    }

    /// Calls a class's own `operator new` or `operator delete`, or else the library's.
    fn allocator(&mut self, ty: Type, operator: &str, arg: Expr) -> Checked<Expr> {
        let (name, span) = (Name::new(&format!("operator{operator}")), arg.span);
        match self.program.class_of(ty).and_then(|class| self.class_member(class, name, Want::Anything)) {
            Some(Entity::Functions(functions)) => {
                self.call_overloads(&overload::Overloads { functions, explicit: None }, None, vec![arg], span)
            }
            _ => self.call_library(
                if operator.starts_with("new") { "__new" } else { "__delete" },
                vec![arg],
                span,
            ),
        }
    }

    pub(super) fn delete_expr(
        &mut self,
        is_array: bool,
        written: &'a ast::Expr,
        span: Span,
    ) -> Checked<Expr> {
        let value = self.expr(written).and_then(|value| self.scalar(value))?;
        let Some(ty) = self.program.pointee(value.ty) else {
            bail!(value.span, "expected a pointer, found `{}`", self.spell(value.ty))
        };
        let (slot, pointer) = self.new_slot(Type::VOID_POINTER, span);
        let (mut memory, mut steps) = (pointer.clone(), Vec::new());
        let has_destructor = self.complete(ty, span).is_ok() && self.program.destructor(ty).is_some();
        if has_destructor && is_array {
            let (index, step) = self.new_slot(Type::LONG, span);
            let count = count_before(pointer.clone()).load();
            let last = self.binary(BinOp::Sub, count.clone(), Expr::constant(1, Type::LONG, span), span);
            let array = pointer.clone().pointee(self.program.array(ty, Extent::Unknown));
            let body = Expr::effect(
                Kind::Destroy(self.element(array, self.binary(BinOp::Sub, last, step, span))),
                span,
            );
            steps.push(Expr::effect(Kind::Repeat { index, count, body }, span));
            memory = self.address(count_before(memory));
        } else if has_destructor {
            steps.push(self.destroy(pointer.clone().pointee(ty), span)?);
        }
        let freed = self.allocator(ty, if is_array { "delete[]" } else { "delete" }, memory)?.after(steps);
        Ok(self
            .choice(self.scalar_cast(pointer, Type::BOOL), freed, Expr::nothing(span), span)
            .given(slot, value))
    }
}

fn count_before(first: Expr) -> Expr {
    first.pointee(Type::LONG).field(COUNT_BYTES.wrapping_neg(), Type::LONG)
}
