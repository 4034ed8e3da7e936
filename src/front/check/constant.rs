//! Constant expressions. Simple ones fold as they are built; the rest are lowered to IR and run.

use super::interpret::Machine;
use super::*;
use crate::front::lower::lower;
use crate::ir::FuncId;

impl<'a> Checker<'a> {
    pub(super) fn constant_integer(&mut self, written: &'a ast::Expr) -> Checked<u64> {
        let value = self.expr(written).and_then(|value| self.integer(value))?;
        self.constant_value(self.scalar_cast(value, Type::LONG))
    }

    pub(super) fn constant_condition(&mut self, written: &'a ast::Expr) -> Checked<bool> {
        let cond = self.expr(written).and_then(|cond| self.condition(cond))?;
        Ok(self.constant_value(cond)? != 0)
    }

    pub(super) fn constant_value(&mut self, value: Expr) -> Checked<u64> {
        match value.as_constant() {
            Some(bits) => Ok(bits),
            None => self
                .evaluate(&value, None)?
                .as_scalar()
                .ok_or_else(|| mistake(value.span, "expected a number, not an address")),
        }
    }

    /// The bytes of a prvalue. `home` is the variable that they are for.
    pub(super) fn evaluate(&mut self, value: &Expr, home: Option<VarId>) -> Checked<Data> {
        match value.kind {
            Kind::Nothing | Kind::Zeros | Kind::Const(0) => return Ok(Data::default()),
            Kind::Const(bits) => {
                let size = self.program.size_of(value.ty) as usize;
                return Ok(Data { bytes: bits.to_le_bytes()[..size.min(8)].to_vec(), pointers: Vec::new() });
            }
            _ => {}
        }
        let is_device = home.is_some_and(|home| self.program.variables[home].is_on_device());
        let function = self
            .made_function(Space::Both, Body::new(Vec::new(), value.ty, vec![Stmt::Return(value.clone())]));
        let function = self.scratch.function(&self.program, function, is_device);
        let result = Machine::new(self, value.span).run(function, home);
        result.map_err(|fault| {
            let is_passed_on = fault.code != "constant";
            if is_passed_on {
                fault
            } else {
                with_hint(mistake(value.span, "this must be a constant"), fault.span, fault.message.clone())
            }
        })
    }

    /// Lowers a function for [`Machine`], and says whether a constant may call it.
    pub(super) fn prepare_to_run(&mut self, id: FuncId) -> bool {
        let origin = self.scratch.notes[id].origin;
        let info = &self.functions[origin];
        let is_lambda = self.program.functions[origin].name == "operator()";
        if !(info.has(Keyword::Constexpr)
            || info.is_library()
            || info.is_generated()
            || is_lambda
            || info.role == ast::Role::Constructor)
        {
            return false;
        }
        if self.scratch.module.functions[id].blocks.len() == 1 {
            let Ok(body) = self.checked_body(origin, true) else { return false };
            lower(&self.program, &mut self.scratch, id, &body);
        }
        true
    }
}
