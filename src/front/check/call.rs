//! Calls of functions, methods and intrinsics.

use super::function::Signature;
use super::init::Initializer;
use super::overload::{Overloads, Receiver};
use super::rank::Users;
use super::*;
use crate::front::ast::{Definition, ExprKind, Path, Query};
use crate::ir;

impl<'a> Checker<'a> {
    pub(super) fn call(
        &mut self,
        callee: &'a ast::Expr,
        written: &'a [ast::Expr],
        span: Span,
    ) -> Checked<Expr> {
        match &callee.without_parens().kind {
            ExprKind::Path(path) => self.call_name(path, written, span),
            ExprKind::Member { base, .. } if matches!(base.kind, ExprKind::Query(Query::Typeid, _)) => {
                self.expr(base)
            }
            ExprKind::Member { base, arrow, member } => self.call_member(base, *arrow, member, written, span),
            _ => {
                let (callee, args) = (self.expr(callee)?, self.arguments(written)?);
                self.call_value(callee, args, span)
            }
        }
    }

    fn call_name(&mut self, path: &'a Path, written: &'a [ast::Expr], span: Span) -> Checked<Expr> {
        let mut found = self.find(path, Want::Anything)?;
        let args = match self.arguments(written) {
            Err(fault) if found.is_some() || fault.code == "unsupported" => return Err(fault),
            args => args.unwrap_or_default(),
        };
        let is_free = |entity: &Entity| match entity {
            Entity::Functions(functions) => self.functions[functions[0]].class.is_none(),
            _ => false,
        };
        if !path.is_qualified() && found.as_ref().is_none_or(is_free) {
            found = self.argument_lookup(path.name(), &args, found);
        }
        let found = found.ok_or_else(|| self.undeclared_path(path, Usage::Function))?;
        let entity = self.apply(found, &path.last)?;
        if let Some(ty) = self.entity_type(&entity, path.span)? {
            return self.temporary(ty, Initializer::Direct(args), span);
        }
        match entity {
            Entity::Functions(functions) => {
                let class = functions
                    .iter()
                    .find(|&&function| self.functions[function].is_method())
                    .and_then(|&method| self.functions[method].class);
                let object = class.and_then(|class| self.implicit_object(class, path.span).ok());
                let overloads = self.overloads_of(functions, path)?;
                let (function, object, args) = self.pick(&overloads, object, args, path.span)?;
                self.call_function(function, object, args, !path.is_qualified(), span)
            }
            Entity::Template(template) => self
                .deduce_class(template, &args, span)
                .and_then(|ty| self.temporary(ty, Initializer::Direct(args), span)),
            _ => self.entity_expr(entity, path).and_then(|callee| self.call_value(callee, args, span)),
        }
    }

    fn call_member(
        &mut self,
        base: &'a ast::Expr,
        arrow: bool,
        member: &'a Path,
        written: &'a [ast::Expr],
        span: Span,
    ) -> Checked<Expr> {
        let object = self.object_before(base, arrow)?;
        if member.name() == "~" {
            return self.destroy(object, span);
        }
        let (entity, args) = (self.member(&object, member)?, self.arguments(written)?);
        let Entity::Functions(functions) = entity else {
            let callee = self.member_value(object, entity, base.span.to(member.span))?;
            return self.call_value(callee, args, span);
        };
        let overloads = self.overloads_of(functions, member)?;
        let (function, object, args) = self.pick(&overloads, Some(object), args, member.span)?;
        self.call_function(function, object, args, !member.is_qualified(), span)
    }

    /// Runs an object's destructor, which may be virtual.
    pub(super) fn destroy(&mut self, object: Expr, span: Span) -> Checked<Expr> {
        self.complete(object.ty, span)?;
        let destructor = self.program.class_of(object.ty).and_then(|class| self.destructor_of(class));
        Ok(match destructor.and_then(|destructor| self.virtual_slot(destructor)) {
            Some(slot) => {
                let pointer = self.address(object);
                self.virtual_call(slot, vec![pointer], Type::VOID, span)
            }
            None => Expr::effect(Kind::Destroy(object.materialized()), span),
        })
    }

    pub(super) fn call_overloads(
        &mut self,
        overloads: &Overloads,
        object: Option<Expr>,
        args: Vec<Expr>,
        span: Span,
    ) -> Checked<Expr> {
        let (function, object, args) = self.pick(overloads, object, args, span)?;
        self.call_function(function, object, args, true, span)
    }

    pub(super) fn call_library(&mut self, name: &str, args: Vec<Expr>, span: Span) -> Checked<Expr> {
        let Entity::Functions(functions) = self.library_entity(name, span)? else {
            bail!(span, "`{name}` is not a function")
        };
        self.call_overloads(&Overloads { functions, explicit: None }, None, args, span)
    }

    /// Chooses the function to call, and hands back the object and the arguments. Where there is no
    /// choice, the conversion of each argument gives a better message than a failure here could.
    pub(super) fn pick(
        &mut self,
        Overloads { functions, explicit }: &Overloads,
        object: Option<Expr>,
        args: Vec<Expr>,
        span: Span,
    ) -> Checked<(FnId, Option<Expr>, Vec<Expr>)> {
        let is_plain =
            explicit.is_none() && functions.iter().all(|&function| !self.functions[function].is_template());
        if is_plain && functions.len() == 1 {
            return Ok((functions[0], object, args));
        }
        let receiver = if object.is_some() { Receiver::Object } else { Receiver::None };
        let mut all: Vec<_> = object.into_iter().chain(args).collect();
        let chosen = self.choose(functions, explicit.as_deref(), receiver, &all, Users::Implicit);
        let object = (receiver == Receiver::Object).then(|| all.remove(0));
        match chosen {
            Ok(function) => Ok((function, object, all)),
            Err(_)
                if is_plain && functions.iter().all(|&other| self.has_same_params(functions[0], other)) =>
            {
                Ok((functions[0], object, all))
            }
            Err(failure) => Err(self.explain(
                failure,
                self.program.functions[functions[0]].name.as_str(),
                functions,
                &all,
                span,
            )),
        }
    }

    /// Calls a pointer to a function, or an object that has `operator()`.
    fn call_value(&mut self, callee: Expr, mut args: Vec<Expr>, span: Span) -> Checked<Expr> {
        let (ty, callee_span) = (callee.ty, callee.span);
        args.insert(0, callee);
        if self.program.class_of(ty).is_some()
            && let Some(result) = self.overloaded("()", &mut args, span)?
        {
            return Ok(result);
        }
        let (callee, signature) = self.function_pointer(args.remove(0))?;
        let (args, extra) = self.convert_arguments(&signature, None, args, callee_span)?;
        self.complete(signature.result, span)?;
        self.runtime_uses += 1;
        Ok(self.call_result(Expr::value(Kind::Call { callee, args, extra }, signature.result, span)))
    }

    pub(super) fn function_pointer(&mut self, callee: Expr) -> Checked<(Expr, Rc<Signature<'a>>)> {
        let (ty, span) = (callee.ty, callee.span);
        let pointer = self.scalar(callee).ok();
        let function = pointer
            .as_ref()
            .and_then(|pointer| self.program.function_type(self.program.pointee(pointer.ty)?));
        let Some((pointer, function)) = pointer.zip(function) else {
            bail!(span, "this is a `{}`, not a function", self.spell(ty))
        };
        let params = function.params.iter().map(|&ty| function::Param { ty, decl: None }).collect();
        Ok((
            pointer,
            Rc::new(Signature {
                params,
                is_variadic: function.is_variadic,
                object: Default::default(),
                result: function.result,
            }),
        ))
    }

    /// What a call yields: for a reference, the place that it refers to.
    pub(super) fn call_result(&self, call: Expr) -> Expr {
        match self.program.kind(call.ty) {
            TypeKind::Reference(referent) => call.retyped(Type::VOID_POINTER).pointee(referent),
            TypeKind::RvalueReference(referent) => {
                call.retyped(Type::VOID_POINTER).pointee(referent).with_category(Category::Xvalue)
            }
            _ => call.unqualified(),
        }
    }

    /// Calls a function that has been chosen. A virtual one is looked up at run time if `may_dispatch`.
    pub(super) fn call_function(
        &mut self,
        function: FnId,
        object: Option<Expr>,
        mut args: Vec<Expr>,
        may_dispatch: bool,
        span: Span,
    ) -> Checked<Expr> {
        let (signature, name) = (self.signature(function)?, self.program.functions[function].name);
        self.check_callable(function, span)?;
        let object = self.object_argument(function, &signature, object, span)?;
        if let Some(object) =
            object.as_ref().filter(|object| args.len() == 1 && self.is_trivial_assignment(function, object))
        {
            return self.assign_bytes(object.clone(), args.remove(0));
        }
        let (mut args, extra) = self.convert_arguments(&signature, Some(function), args, span)?;
        args.splice(0..0, object.map(|object| self.address(object)));
        let callee = self.use_function(function, span);
        let result = self.result_type(callee)?;
        if self.frame.unevaluated == 0 {
            self.complete(result, span)?;
        }
        let info = &self.functions[callee];
        self.runtime_uses += u32::from(
            !info.has(Keyword::Constexpr)
                && !info.is_library()
                && !info.is_generated()
                && info.role != ast::Role::Constructor,
        );
        let call = if let Some(intrinsic) = info.decl.and_then(|decl| decl.specifiers.intrinsic) {
            args.extend(extra.into_iter().flatten());
            self.intrinsic(intrinsic.as_str(), name, args, result, span)?
        } else if let Some(slot) = self.virtual_slot(function).filter(|_| may_dispatch) {
            self.virtual_call(slot, args, result, span)
        } else {
            let callee = self.address(Expr::place(Kind::Function(callee), Type::VOID, span));
            Expr::value(Kind::Call { callee, args, extra }, result, span)
        };
        Ok(self.call_result(call))
    }

    fn check_callable(&self, function: FnId, span: Span) -> Checked<()> {
        let Function { name, span: declared, space, .. } = self.program.functions[function];
        if space == Space::Kernel {
            let fault = mistake(span, format!("`{name}` is a kernel, so it must be launched"));
            return Err(with_hint(fault, Span::NONE, format!("write `{name}<<<blocks, threads>>>(…)`")));
        }
        if self.functions[function].decl.is_some_and(|decl| matches!(decl.definition, Definition::Deleted)) {
            return Err(with_hint(
                mistake(span, format!("this needs a `{name}` that is deleted")),
                declared,
                "it is deleted here",
            ));
        }
        Ok(())
    }

    /// The part of an object that a member function gets as `this`.
    fn object_argument(
        &mut self,
        function: FnId,
        signature: &Signature,
        object: Option<Expr>,
        span: Span,
    ) -> Checked<Option<Expr>> {
        let (FunctionInfo { class, is_static, .. }, name) =
            (&self.functions[function], self.program.functions[function].name);
        let Some(class) = class.filter(|_| !is_static) else { return Ok(None) };
        let ty = self.program.class_type(class);
        let Some((object, (offset, _))) =
            object.and_then(|object| self.derivation(object.ty, ty).map(|found| (object, found)))
        else {
            bail!(span, "`{name}` is a member of `{}`, and there is no such object here", self.spell(ty));
        };
        if object.ty.is_const() && !signature.object.is_const {
            bail!(span, "`{name}` is not `const`, so it cannot be called on a `{}`", self.spell(object.ty));
        }
        let ty = ty.qualified_as(object.ty);
        Ok(Some(if offset == 0 {
            object.materialized().retyped(ty)
        } else {
            object.materialized().field(offset, ty)
        }))
    }

    /// Yields the arguments for the parameters, and those for C's `...`.
    pub(super) fn convert_arguments(
        &mut self,
        signature: &Signature<'a>,
        function: Option<FnId>,
        args: Vec<Expr>,
        span: Span,
    ) -> Checked<(Vec<Expr>, Option<Vec<Expr>>)> {
        let (given, wanted) = (args.len(), signature.params.len());
        if given > wanted && !signature.is_variadic
            || signature.params.iter().skip(given).any(|param| param.default().is_none())
        {
            let Ident { name, span: declared } = function.map_or_else(
                || Ident { name: Name::new("function"), span: Span::NONE },
                |function| self.ident_of(function),
            );
            let fault = mistake(
                span,
                format!(
                    "`{name}` takes {wanted} argument{}, not {given}",
                    if wanted == 1 { "" } else { "s" }
                ),
            );
            return Err(if declared.is_library() {
                fault
            } else {
                with_hint(fault, declared, "it is declared here")
            });
        }
        let (mut args, mut converted) = (args.into_iter(), Vec::with_capacity(wanted + 1));
        for param in &signature.params {
            let arg = match (args.next(), param.default().zip(function)) {
                (Some(arg), _) => arg,
                (None, Some((default, function))) => {
                    self.within(self.functions[function].scope, |this| this.expr(default))?
                }
                (None, None) => break,
            };
            let value = self.convert(arg, param.ty).map_err(|fault| {
                match param.decl.filter(|decl| !decl.span.is_library() && fault.code == "type") {
                    Some(decl) => with_hint(fault, decl.span, "the parameter is declared here"),
                    None => fault,
                }
            })?;
            converted.push(self.passed(value));
        }
        let extra = args.map(|arg| self.extra_argument(arg)).collect::<Checked<_>>()?;
        Ok((converted, signature.is_variadic.then_some(extra)))
    }

    /// An aggregate is passed as the address of a temporary.
    fn passed(&mut self, value: Expr) -> Expr {
        if self.program.is_aggregate(value.ty) { self.address(value.materialized()) } else { value }
    }

    fn extra_argument(&mut self, arg: Expr) -> Checked<Expr> {
        if self.frame.unevaluated > 0 {
            return Ok(arg);
        }
        let value = self.scalar(arg)?;
        let ty = if value.ty == Type::FLOAT { Type::DOUBLE } else { self.promoted(value.ty) };
        Ok(self.scalar_cast(value, ty))
    }

    pub(super) fn intrinsic(
        &mut self,
        intrinsic: &str,
        name: Name,
        mut args: Vec<Expr>,
        result: Type,
        span: Span,
    ) -> Checked<Expr> {
        let path = match intrinsic {
            "load_read_only" => Some(ir::Path::ReadOnly),
            "load_texture" => Some(ir::Path::Texture),
            _ => None,
        };
        let atomic =
            intrinsic.strip_prefix("atomic_").and_then(|op| op.parse().ok()).filter(|_| args.len() >= 2);
        let kind = match (path, atomic, ir::Intrinsic::named(intrinsic)) {
            (Some(path), ..) if !args.is_empty() => {
                Kind::Load(Expr::place(Kind::Deref(args.remove(0), path), result, span))
            }
            (_, Some(op), _) => Kind::Atomic(op, args),
            (.., Some(ir::Intrinsic::Math(math))) => {
                return Ok(Expr::value(Kind::Intrinsic(ir::Intrinsic::Math(math), args), result, span));
            }
            (.., Some(intrinsic)) => Kind::Intrinsic(intrinsic, args),
            _ => return Err(unsupported(span, &format!("`{name}`"))),
        };
        self.runtime_uses += 1;
        Ok(Expr::value(kind, result, span))
    }
}
