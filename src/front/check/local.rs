//! Declarations within a function.

use super::init::Initializer;
use super::*;
use crate::front::ast::{Init, Item, ItemKind, Node};
use crate::ir::Storage;

impl<'a> Checker<'a> {
    pub(super) fn new_local(&mut self, Ident { name, span }: Ident, ty: Type) -> LocalId {
        self.program.locals.alloc(Local { name, span, ty, align: 1, is_restrict: false, constant: None })
    }

    pub(super) fn hidden_local(&mut self, ty: Type, span: Span) -> LocalId {
        self.new_local(Ident { name: Name::new(""), span: Span { end: span.start, ..span } }, ty)
    }

    /// Declares a variable of the compiler's own, and yields the place that it stands for.
    pub(super) fn declare_hidden(&mut self, ty: Type, mut value: Expr, out: &mut Vec<Stmt>) -> Expr {
        let (local, span) = (self.hidden_local(ty, value.span), value.span);
        self.extend_lifetimes(ty, &mut value);
        out.push(Stmt::Declare(local, value));
        self.through_reference(Expr::place(Kind::Local(local), ty, span))
    }

    /// `value` stands in for the initialiser, in a loop over a range.
    pub(super) fn local_item(
        &mut self,
        item: &'a Item,
        value: Option<Expr>,
        out: &mut Vec<Stmt>,
    ) -> Checked<()> {
        let (result, names) = match &item.kind {
            ItemKind::Variable(decl) => {
                (self.local_variable(decl, value, out), std::slice::from_ref(&decl.path.last.ident))
            }
            ItemKind::Bindings(decl) => (self.structured_bindings(decl, value, out), &decl.names[..]),
            ItemKind::Invalid(invalid) => (Err(invalid.error.clone()), &invalid.names[..]),
            ItemKind::Function(decl) if self.lookup(decl.path.name(), Want::Anything).is_some() => {
                return Ok(());
            }
            ItemKind::UsingNamespace(_) => return self.declare(item).or(Ok(())),
            ItemKind::Using(path) => (self.declare(item), std::slice::from_ref(&path.last.ident)),
            ItemKind::NamespaceAlias(ident, _) => (self.declare(item), std::slice::from_ref(ident)),
            _ => return self.declare(item),
        };
        let Err(fault) = &result else { return result };
        let is_invalid = matches!(item.kind, ItemKind::Invalid(_));
        for ident in names {
            let is_known = match self.scopes[self.scope].names.get(&ident.name) {
                _ if is_invalid => self.lookup(ident.name, Want::Anything).is_some(),
                Some(&Entity::Local(local)) if self.program.locals[local].span == ident.span => {
                    self.keep_local(local)
                }
                Some(Entity::Variable(_)) | None => false,
                Some(_) => true,
            };
            if !is_known {
                self.poison(ident.name, fault);
            }
        }
        self.report_undeclared(Node::Item(item), fault);
        result
    }

    /// Declares a local whose value has a fault, unless its uses may depend on that value.
    fn keep_local(&mut self, local: LocalId) -> bool {
        let Local { ty, span, .. } = self.program.locals[local];
        let is_kept = !ty.is_const() && self.program.size_of(ty) > 0;
        self.frame
            .prelude
            .extend(is_kept.then(|| Stmt::Declare(local, Expr::value(Kind::Nothing, ty, span))));
        is_kept
    }

    /// A variable's type. Where that takes its initialiser, the initialiser is yielded too.
    pub(super) fn variable_type(
        &mut self,
        decl: &'a ast::Variable,
        value: Option<Expr>,
    ) -> Checked<(Type, Option<Initializer>)> {
        let span = decl.path.span;
        let mut early = value.map(Initializer::Copy);
        let template = match decl.ty.as_path().filter(|path| path.last.arguments.is_none()) {
            Some(path) => self.find(path, Want::Type)?,
            None => None,
        };
        let ty = if let Some(Entity::Template(template)) = template {
            let init = early.insert(self.initializer(&decl.init)?);
            self.deduce_class(template, init.exprs(), decl.ty.span)?.with(decl.ty.is_const, false)
        } else if decl.ty.has_auto() {
            let mut init = early.take().map_or_else(|| self.initializer(&decl.init), Ok)?;
            if let Initializer::List(list) = &init
                && let Some([(_, only)]) = self.as_list(list)
            {
                init = Initializer::Copy(only.clone());
            }
            let [value] = early.insert(init).exprs() else {
                bail!(span, "`auto` needs one value to take its type from")
            };
            self.deduce_auto(&decl.ty, value, decl.init.exprs().first())?
        } else {
            self.resolve_type(&decl.ty)?
        };
        if ty.is_void() || self.program.function_type(ty).is_some() {
            bail!(span, "the variable `{}` cannot have the type `{}`", decl.path.name(), self.spell(ty));
        }
        self.complete(ty, decl.ty.span)?;
        Ok((
            ty.with(decl.specifiers.has(Keyword::Constexpr) && self.program.referent(ty).is_none(), false),
            early,
        ))
    }

    /// An array without an extent takes that of its value.
    pub(super) fn completed_by(&self, ty: Type, value: &Expr, span: Span) -> Checked<Type> {
        let is_open = |ty| matches!(self.program.kind(ty), TypeKind::Array(_, Extent::Unknown));
        match is_open(ty) {
            true if is_open(value.ty) || value.is_nothing() => {
                bail!(span, "this array needs a size or a list of values")
            }
            true => Ok(value.ty.qualified_as(ty)),
            false => Ok(ty),
        }
    }

    fn local_variable(
        &mut self,
        decl: &'a ast::Variable,
        value: Option<Expr>,
        out: &mut Vec<Stmt>,
    ) -> Checked<()> {
        let (ident, has) = (decl.path.last.ident, |keyword| decl.specifiers.has(keyword));
        if let Some(&Entity::Local(first)) =
            self.scopes[self.scope].names.get(&ident.name).filter(|_| ident.name != "")
        {
            let fault = mistake(ident.span, format!("`{}` is declared twice in one block", ident.name));
            return Err(with_hint(fault, self.program.locals[first].span, "the first is here"));
        }
        if has(Keyword::Extern) && !has(Keyword::Shared) {
            return Ok(());
        }
        if [Keyword::Static, Keyword::Shared, Keyword::Constant, Keyword::Device].into_iter().any(has) {
            return self.static_local(decl, out);
        }
        let uses = self.runtime_uses;
        let (ty, early) = self.variable_type(decl, value)?;
        if self.program.has_runtime_size(ty) {
            return self.runtime_array(decl, ty, out);
        }
        let local = self.new_local(ident, ty);
        self.program.locals[local].align = self.alignment(&decl.specifiers)?;
        self.bind(ident.name, Entity::Local(local));
        let init = early.map_or_else(|| self.initializer(&decl.init), Ok)?;
        let mut value = self.initialize_with(ty, init, ident.span)?;
        let ty = self.completed_by(ty, &value, ident.span)?;
        self.program.locals[local].ty = ty;
        let is_integral = ty.is_const() && !ty.is_volatile() && self.program.underlying(ty).is_arithmetic();
        if (has(Keyword::Constexpr) || is_integral && self.runtime_uses == uses) && !value.is_nothing() {
            self.make_constant(local, &mut value, has(Keyword::Constexpr) && is_integral)?;
        }
        self.extend_lifetimes(ty, &mut value);
        out.push(Stmt::Declare(local, value));
        if ident.name == "" {
            self.bind_fields(Expr::place(Kind::Local(local), ty, ident.span))
        } else {
            Ok(())
        }
    }

    /// Notes the value of a local, if it turns out to be a constant.
    fn make_constant(&mut self, local: LocalId, value: &mut Expr, is_required: bool) -> Checked<()> {
        let data = match self.evaluate(value, None) {
            Ok(data) => data,
            Err(fault) => return if is_required { Err(fault) } else { Ok(()) },
        };
        let ty = self.program.locals[local].ty;
        if let Some(bits) = data.as_scalar().filter(|_| !self.program.is_aggregate(ty)) {
            *value = self.constant(bits, value.ty, value.span);
        }
        self.program.locals[local].constant = Some(self.hidden_variable(ty, Storage::Literal, data));
        Ok(())
    }

    /// Names the fields of an anonymous union.
    fn bind_fields(&mut self, object: Expr) -> Checked<()> {
        for (name, entity) in self.fields_named_in(object.ty)? {
            if let Entity::Field(class, index) = entity {
                let field = self.field(object.clone(), class, index)?;
                let binding = self.binding(field);
                self.bind(name, binding);
            }
        }
        Ok(())
    }

    /// A temporary lasts as long as the reference or the `initializer_list` that it is bound to.
    fn extend_lifetimes(&self, ty: Type, value: &mut Expr) {
        fn extend(expr: &mut Expr) {
            match &mut expr.kind {
                Kind::Temporary { is_extended, .. } => *is_extended = true,
                Kind::Address(inner)
                | Kind::Field(inner, ..)
                | Kind::Element(inner, _)
                | Kind::Initialize(_, inner) => extend(inner),
                Kind::Construct(_, steps) => steps.iter_mut().for_each(extend),
                _ => {}
            }
        }
        if self.program.referent(ty).is_some() || self.list_element(ty).is_some() {
            extend(value);
        }
    }

    fn static_local(&mut self, decl: &'a ast::Variable, out: &mut Vec<Stmt>) -> Checked<()> {
        let (id, span) = (self.new_variable(decl), decl.path.span);
        let space =
            self.frame.function.map_or(Space::Host, |function| self.program.functions[function].space);
        let variable = &mut self.program.variables[id];
        match space {
            Space::Device | Space::Kernel if variable.storage == Storage::Host => {
                variable.storage = Storage::Device
            }
            Space::Both => variable.is_per_side = variable.storage == Storage::Host,
            _ => {}
        }
        self.bind(decl.path.name(), Entity::Variable(id));
        if let Some(init) = self.define_variable(id, decl)? {
            let guard = self.hidden_variable(Type::BOOL, Storage::Host, Data::default());
            self.program.variables[guard].is_per_side = true;
            let guard = Expr::place(Kind::Global(guard), Type::BOOL, span);
            let first_time =
                vec![Stmt::Expr(init), Stmt::Expr(guard.clone().assign(Expr::constant(1, Type::BOOL, span)))];
            out.push(Stmt::If(self.not(guard.load(), span), first_time, Vec::new()));
        }
        if decl.path.name() == "" {
            self.variable(id, span).and_then(|object| self.bind_fields(object))
        } else {
            Ok(())
        }
    }

    /// A variable-length array lives on the heap until its block ends.
    fn runtime_array(&mut self, decl: &'a ast::Variable, ty: Type, out: &mut Vec<Stmt>) -> Checked<()> {
        let span = decl.path.span;
        let memory = self.call_library("__new", vec![self.size_of(ty, span)], span)?;
        let pointer = self.declare_hidden(Type::VOID_POINTER, memory, out).load();
        out.push(Stmt::Defer(self.call_library("__delete", vec![pointer.clone()], span)?));
        let array = pointer.pointee(ty);
        let elements = match &decl.init {
            Init::None => None,
            init => Some(self.initializer(init)?),
        };
        out.extend(self.fill_runtime_array(array.clone(), elements)?.into_iter().map(Stmt::Expr));
        let binding = self.binding(array);
        self.bind(decl.path.name(), binding);
        Ok(())
    }

    fn structured_bindings(
        &mut self,
        decl: &'a ast::Bindings,
        value: Option<Expr>,
        out: &mut Vec<Stmt>,
    ) -> Checked<()> {
        let (span, count) = (decl.ty.span, decl.names.len());
        let value = match (value, decl.init.exprs()) {
            (Some(value), _) => value,
            (None, [written]) => self.expr(written)?,
            _ => bail!(span, "these names need one value to be bound to"),
        };
        let is_array_copy = self.program.element(value.ty).is_some() && decl.ty.inner().is_none();
        let ty = if is_array_copy { value.ty } else { self.deduce_auto(&decl.ty, &value, None)? };
        let value = if is_array_copy { self.copy_of(value)? } else { self.convert(value, ty)? };
        let object = self.declare_hidden(ty, value, out);
        self.complete(object.ty, span)?;
        for (index, ident) in decl.names.iter().enumerate() {
            let part = match self.program.kind(object.ty) {
                TypeKind::Array(_, Extent::Fixed(length)) if length == count as u64 => {
                    self.element(object.clone(), Expr::constant(index as u64, Type::LONG, span))
                }
                TypeKind::Class(class)
                    if self.program.classes[class].fields.len() == count
                        && self.classes[class].ident.name != "tuple" =>
                {
                    self.field(object.clone(), class, index)?
                }
                _ => self.tuple_element(&object, index, out)?,
            };
            let binding = self.binding(part);
            self.bind(ident.name, binding);
        }
        Ok(())
    }

    fn tuple_element(&mut self, object: &Expr, index: usize, out: &mut Vec<Stmt>) -> Checked<Expr> {
        let Some(Entity::Functions(functions)) =
            self.argument_lookup(Name::new("get"), std::slice::from_ref(object), None)
        else {
            bail!(object.span, "`{}` does not have as many parts as there are names", self.spell(object.ty));
        };
        let callee = overload::Overloads {
            functions,
            explicit: Some(vec![Entity::Constant(Type::SIZE, index as u64)]),
        };
        let element = self.call_overloads(&callee, None, vec![object.clone()], object.span)?.materialized();
        let (ty, pointer) = (self.program.reference(element.ty, false), self.address(element));
        Ok(self.declare_hidden(ty, pointer, out))
    }
}
