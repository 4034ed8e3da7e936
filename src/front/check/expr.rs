//! Checks an expression: literals, names and lists here, and the rest in the modules for them.

use super::overload::Overloads;
use super::*;
use crate::front::ast::{BinaryOp, CastStyle, ExprKind, Init, Node, Number, Path};
use crate::ir;

impl<'a> Checker<'a> {
    pub(super) fn expr(&mut self, expr: &'a ast::Expr) -> Checked<Expr> {
        self.spend(expr.span)?;
        self.depth += 1;
        let result = self.expr_kind(expr);
        self.depth -= 1;
        result
    }

    /// Each arm is one call, so that a level of nesting takes little stack.
    fn expr_kind(&mut self, expr: &'a ast::Expr) -> Checked<Expr> {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Number(number) => Ok(number_value(*number, span)),
            ExprKind::Char(value) => Ok(self.constant(
                *value as u64,
                if i8::try_from(*value).is_ok() { Type::CHAR } else { Type::INT },
                span,
            )),
            ExprKind::Str(bytes) => Ok(self.string(bytes, span)),
            ExprKind::Bool(value) => Ok(Expr::constant((*value).into(), Type::BOOL, span)),
            ExprKind::Nullptr => Ok(Expr::constant(0, Type::NULLPTR, span)),
            ExprKind::This => self
                .this_pointer(span)
                .ok_or_else(|| mistake(span, "`this` is only within a member function")),
            ExprKind::Path(path) => self.name(path),
            ExprKind::Paren(inner) => self.expr(inner),
            ExprKind::Unary(op, operand) => self.unary_expr(*op, operand, span),
            ExprKind::Binary(op, left, right) => self.binary_expr(*op, left, right, span),
            ExprKind::Assign(op, target, value) => self.assign_expr(*op, target, value, span),
            ExprKind::Conditional { cond, then, otherwise } => self.conditional(cond, then, otherwise, span),
            ExprKind::Call { callee, args } => self.call(callee, args, span),
            ExprKind::Launch { kernel, config, args } => self.launch(kernel, config, args, span),
            ExprKind::Index { base, index } => self.index(base, index, span),
            ExprKind::Member { base, arrow, member } => self.member_expr(base, *arrow, member, span),
            ExprKind::Cast(style, ty, operand) => self.cast_expr(*style, ty, operand, span),
            ExprKind::Construct(ty, init) => self.construct_expr(ty, init, span),
            ExprKind::List(elements) => self.list(elements, span),
            ExprKind::Query(query, arguments) => self.query(*query, arguments, span),
            ExprKind::New(new) => self.new_expr(new, span),
            ExprKind::Delete { is_array, pointer } => self.delete_expr(*is_array, pointer, span),
            ExprKind::Throw(thrown) => self.throw(thrown.as_deref(), span),
            ExprKind::Lambda(lambda) => self.lambda(lambda, span),
            ExprKind::Fold { op, left, right } => self.fold(*op, left.as_deref(), right.as_deref(), span),
            ExprKind::Statements(stmts) => self.statement_expr(stmts, span),
            ExprKind::Designated(..) | ExprKind::Expansion(_) => Err(mistake(span, "this belongs in a list")),
            ExprKind::Unsupported(what) => Err(unsupported(span, what)),
        }
    }

    /// An expression that is never run, as in `sizeof`.
    pub(super) fn unevaluated(&mut self, expr: &'a ast::Expr) -> Checked<Expr> {
        self.without_running(|this| this.expr(expr))
    }

    pub(super) fn without_running<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let uses = self.runtime_uses;
        self.frame.unevaluated += 1;
        let result = check(self);
        self.frame.unevaluated -= 1;
        self.runtime_uses = uses;
        result
    }

    pub(super) fn arguments(&mut self, written: &'a [ast::Expr]) -> Checked<Vec<Expr>> {
        let mut args = Vec::with_capacity(written.len());
        written.iter().try_for_each(|arg| self.push_argument(arg, &mut args))?;
        Ok(args)
    }

    fn push_argument(&mut self, arg: &'a ast::Expr, args: &mut Vec<Expr>) -> Checked<()> {
        match &arg.kind {
            ExprKind::Expansion(pattern) => {
                self.expand(Node::Expr(pattern), &mut |this| this.expr(pattern).map(|arg| args.push(arg)))
            }
            _ => self.expr(arg).map(|arg| args.push(arg)),
        }
    }

    fn list(&mut self, written: &'a [ast::Expr], span: Span) -> Checked<Expr> {
        let (mut elements, mut values) = (Vec::with_capacity(written.len()), Vec::new());
        for element in written {
            let (name, value) = if let ExprKind::Designated(name, value) = &element.kind {
                (Some(*name), &**value)
            } else {
                (None, element)
            };
            self.push_argument(value, &mut values)?;
            elements.extend(values.drain(..).map(|value| (name, value)));
        }
        Ok(Expr::value(Kind::Unresolved(Rc::new(Unresolved::List(elements))), Type::UNRESOLVED, span))
    }

    fn name(&mut self, path: &'a Path) -> Checked<Expr> {
        let entity = match self.find(path, Want::Anything)? {
            Some(found) => self.apply(found, &path.last)?,
            None if matches!(path.name().as_str(), "__func__" | "__FUNCTION__" | "__PRETTY_FUNCTION__") => {
                let name =
                    self.frame.function.map_or("", |function| self.program.functions[function].name.as_str());
                return Ok(self.string(name.as_bytes(), path.span));
            }
            None => return Err(self.undeclared_path(path, Usage::Value)),
        };
        self.entity_expr(entity, path)
    }

    pub(super) fn entity_expr(&mut self, entity: Entity, path: &'a Path) -> Checked<Expr> {
        let span = path.span;
        match entity {
            Entity::Functions(functions) => {
                let overloads = self.overloads_of(functions, path)?;
                if let Some(only) = self.only_function(&overloads, span)? {
                    return self.function_place(only, span);
                }
                self.overloads.push(overloads);
                Ok(Expr::value(
                    Kind::Unresolved(Rc::new(Unresolved::Overloads(self.overloads.len() - 1))),
                    Type::UNRESOLVED,
                    span,
                ))
            }
            Entity::Pack(_) => bail!(span, "the pack `{}` must be expanded with `...`", path.name()),
            Entity::Type(_) | Entity::Alias(_) | Entity::Template(_) => {
                bail!(span, "expected a value, but `{}` is a type", path.name())
            }
            _ => self.value_of(entity, span),
        }
    }

    /// The value of anything that is neither a type nor a function.
    pub(super) fn value_of(&mut self, entity: Entity, span: Span) -> Checked<Expr> {
        Ok(match entity {
            Entity::Constant(ty, bits) => self.constant(bits, ty, span),
            Entity::Address(ty, Symbol::Function(function)) => {
                self.address(Expr::place(Kind::Function(function), Type::VOID, span)).retyped(ty)
            }
            Entity::Address(ty, Symbol::Variable(variable)) => {
                self.address(Expr::place(Kind::Global(variable), Type::CHAR, span)).retyped(ty)
            }
            Entity::Enumerator(id, index) => self.enumerator(id, index, span)?,
            Entity::Variable(id) => self.variable(id, span)?,
            Entity::Local(id) => {
                let Local { ty, constant, .. } = self.program.locals[id];
                self.runtime_uses += u32::from(constant.is_none());
                self.through_reference(Expr::place(Kind::Local(id), ty, span))
            }
            Entity::Binding(index) => {
                self.runtime_uses += 1;
                self.bindings[index].clone().at(span)
            }
            Entity::Field(class, index) => {
                let object = self.implicit_object(class, span)?;
                let field = self.field(object, class, index)?;
                self.through_reference(field)
            }
            Entity::Index(index) => self.index_variable(index, span)?,
            Entity::Poisoned(index) => return Err(self.poisons[index].clone()),
            _ => bail!(span, "expected a value"),
        })
    }

    pub(super) fn overloads_of(&mut self, functions: Rc<Vec<FnId>>, path: &'a Path) -> Checked<Overloads> {
        let explicit =
            path.last.arguments.as_ref().map(|written| self.template_arguments(written)).transpose()?;
        Ok(Overloads { functions, explicit })
    }

    pub(super) fn function_place(&mut self, function: FnId, span: Span) -> Checked<Expr> {
        if self.functions[function].is_method() {
            return Err(unsupported(span, "a pointer to a member function"));
        }
        let function = self.use_function(function, span);
        Ok(Expr::place(Kind::Function(function), self.type_of_function(function)?, span))
    }

    pub(super) fn index_axis(&mut self, index: ir::Index, axis: u8, span: Span) -> Expr {
        self.runtime_uses += 1;
        Expr::value(Kind::Intrinsic(ir::Intrinsic::Index(index, axis), Vec::new()), Type::UNSIGNED, span)
    }

    /// All three axes of `threadIdx` or its like.
    fn index_variable(&mut self, index: ir::Index, span: Span) -> Checked<Expr> {
        let ty = self.library_type(
            if matches!(index, ir::Index::ThreadIdx | ir::Index::BlockIdx) { "uint3" } else { "dim3" },
            span,
        )?;
        let (slot, object) = self.object_under_construction(ty, span);
        let steps = (0..3).map(|axis| {
            object
                .clone()
                .field(4 * u64::from(axis), Type::UNSIGNED)
                .initialize(self.index_axis(index, axis, span))
        });
        Ok(Expr::value(Kind::Construct(slot, steps.collect()), ty, span))
    }

    pub(super) fn library_type(&mut self, name: &str, span: Span) -> Checked<Type> {
        let entity = self.library_entity(name, span)?;
        let ty = self
            .entity_type(&entity, span)?
            .ok_or_else(|| mistake(span, format!("`{name}` is not a type")))?;
        self.complete(ty, span).map(|()| ty)
    }

    fn cast_expr(
        &mut self,
        style: CastStyle,
        ty: &'a ast::Type,
        operand: &'a ast::Expr,
        span: Span,
    ) -> Checked<Expr> {
        let (ty, value) = (self.resolve_type(ty)?, self.expr(operand)?);
        self.cast(style, value, ty, span)
    }

    fn construct_expr(&mut self, ty: &'a ast::Type, init: &'a Init, span: Span) -> Checked<Expr> {
        let init = self.initializer(init)?;
        let ty = match ty.as_path().map(|path| self.resolve(path, Want::Type, Usage::Type)).transpose()? {
            Some(Entity::Template(template)) => self.deduce_class(template, init.exprs(), span)?,
            _ => self.resolve_type(ty)?,
        };
        self.temporary(ty, init, span)
    }

    /// `T(a, b)` or `T{a, b}`. With one argument in parentheses, it is a cast.
    pub(super) fn temporary(&mut self, ty: Type, init: init::Initializer, span: Span) -> Checked<Expr> {
        match init {
            init::Initializer::Direct(mut args) if args.len() == 1 => {
                self.cast(CastStyle::C, args.remove(0), ty, span)
            }
            _ => self.initialize_with(ty, init, span),
        }
    }

    fn fold(
        &mut self,
        op: BinaryOp,
        left: Option<&'a ast::Expr>,
        right: Option<&'a ast::Expr>,
        span: Span,
    ) -> Checked<Expr> {
        let mut operands = Vec::new();
        let length =
            |side: &'a ast::Expr| self.packs_in(Node::Expr(side)).first().map(|pack| pack.1.len() as u32);
        let (groups_right, links) =
            (left.and_then(length).is_some(), left.into_iter().chain(right).find_map(length).unwrap_or(0));
        // Each element adds a level to the result.
        self.depth += links;
        let checked = left.into_iter().chain(right).try_for_each(|side| {
            match self.packs_in(Node::Expr(side)).is_empty() {
                true => self.expr(side).map(|operand| operands.push(operand)),
                false => self.expand(Node::Expr(side), &mut |this| {
                    this.expr(side).map(|operand| operands.push(operand))
                }),
            }
        });
        self.depth -= links;
        checked?;
        if groups_right {
            operands.reverse();
        }
        let mut operands = operands.into_iter();
        let first = match (operands.next(), op) {
            (Some(first), _) => first,
            (None, BinaryOp::And | BinaryOp::Or) => {
                Expr::constant((op == BinaryOp::And).into(), Type::BOOL, span)
            }
            (None, BinaryOp::Comma) => Expr::nothing(span),
            (None, _) => bail!(span, "an empty pack has no value for `{}`", op.as_str()),
        };
        operands.try_fold(first, |done, next| {
            if groups_right {
                self.operator(op, next, done, span)
            } else {
                self.operator(op, done, next, span)
            }
        })
    }
}

fn number_value(number: Number, span: Span) -> Expr {
    use Builtin::{Int, Long, LongLong, Unsigned, UnsignedLong, UnsignedLongLong};
    match number {
        Number::Float(value) => Expr::constant(value.to_bits().into(), Type::FLOAT, span),
        Number::Double(value) => Expr::constant(value.to_bits(), Type::DOUBLE, span),
        Number::Int { value, unsigned, longs } => {
            let types = [[Int, Unsigned], [Long, UnsignedLong], [LongLong, UnsignedLongLong]];
            Expr::constant(value, Type::builtin(types[usize::from(longs)][usize::from(unsigned)]), span)
        }
    }
}
