//! Kernel launches.

use super::*;
use crate::front::ast::ExprKind;

impl<'a> Checker<'a> {
    pub(super) fn launch(
        &mut self,
        kernel: &'a ast::Expr,
        config: &'a [ast::Expr],
        written: &'a [ast::Expr],
        span: Span,
    ) -> Checked<Expr> {
        let named = match &kernel.without_parens().kind {
            ExprKind::Path(path) => Some((self.resolve(path, Want::Anything, Usage::Function)?, path)),
            _ => None,
        };
        let (config, args) = (self.arguments(config)?, self.arguments(written)?);
        let (function, (pointer, signature), args) = match named {
            Some((Entity::Functions(functions), path)) => {
                let overloads = self.overloads_of(functions, path)?;
                let (function, _, args) = self.pick(&overloads, None, args, kernel.span)?;
                (
                    Some(function),
                    (self.kernel_pointer(function, kernel.span)?, self.signature(function)?),
                    args,
                )
            }
            _ => (None, self.expr(kernel).and_then(|kernel| self.function_pointer(kernel))?, args),
        };
        let (mut operands, mut lets) = (vec![pointer], Vec::new());
        self.launch_config(config, &mut operands, &mut lets, span)?;
        operands.extend(self.convert_arguments(&signature, function, args, kernel.span)?.0);
        Ok(lets.into_iter().rfold(Expr::effect(Kind::Launch(operands), span), |launch, (slot, value)| {
            launch.given(slot, value)
        }))
    }

    fn kernel_pointer(&mut self, function: FnId, span: Span) -> Checked<Expr> {
        let (Ident { name, span: declared }, defined) = (self.ident_of(function), self.definition(function));
        if self.program.functions[defined].space != Space::Kernel {
            return Err(with_hint(
                mistake(span, format!("`{name}` is not a kernel, so it cannot be launched")),
                declared,
                "mark it `__global__`",
            ));
        }
        self.function_place(function, span).and_then(|place| self.rvalue(place))
    }

    /// Adds the seven values of [`ir::Op::Launch`], which may use the slots that go in `lets`.
    fn launch_config(
        &mut self,
        config: Vec<Expr>,
        operands: &mut Vec<Expr>,
        lets: &mut Vec<(Slot, Expr)>,
        span: Span,
    ) -> Checked<()> {
        if !(2..=4).contains(&config.len()) {
            bail!(
                span,
                "a launch takes a grid and a block, and then perhaps bytes of shared memory and a stream"
            );
        }
        let mut config = config.into_iter();
        for shape in config.by_ref().take(2) {
            let span = shape.span;
            if self.is_number(shape.ty) {
                operands.push(self.convert(shape, Type::UNSIGNED)?);
                operands.extend([(); 2].map(|()| Expr::constant(1, Type::UNSIGNED, span)));
                continue;
            }
            let dim3 = self.library_type("dim3", span)?;
            let (place, (slot, pointer)) =
                (self.source_of_copy(shape, dim3)?, self.new_slot(Type::VOID_POINTER, span));
            lets.push((slot, self.address(place)));
            operands.extend(
                [0, 4, 8].map(|offset| pointer.clone().pointee(dim3).field(offset, Type::UNSIGNED).load()),
            );
        }
        let bytes = config
            .next()
            .map_or(Ok(Expr::constant(0, Type::SIZE, span)), |bytes| self.convert(bytes, Type::SIZE))?;
        operands.push(bytes.after(config.filter(|stream| stream.ty != Type::UNRESOLVED).collect()));
        Ok(())
    }
}
