//! Checks the body of a function, or writes one for a special member.

use super::function::{Signature, Special};
use super::*;
use crate::front::ast::{Definition, Role};

/// What is known of the function whose body is being checked.
pub struct Frame<'a> {
    pub function: Option<FnId>,
    /// The place in the user's code that the faults of library code are blamed on.
    pub site: Span,
    /// The result as written, where it has `auto`.
    pub auto_result: Option<&'a ast::Type>,
    pub faults: Vec<Fault>,
    /// What the statement being checked needs before it: the extents of its variable-length arrays.
    pub prelude: Vec<Stmt>,
    pub allows_runtime_extents: bool,
    /// What `auto` stands for in the type being resolved.
    pub auto: Option<Type>,
    /// How many operands of `sizeof` and its like are open.
    pub unevaluated: u32,
    /// Each label, with the first `goto` for it while it is not defined.
    pub labels: FxHashMap<Name, (Label, Option<Span>)>,
    pub switches: Vec<Switch>,
    pub loops: u32,
}

impl Default for Frame<'_> {
    fn default() -> Self {
        Self {
            function: None,
            site: Span::NONE,
            auto_result: None,
            faults: Vec::new(),
            prelude: Vec::new(),
            allows_runtime_extents: false,
            auto: None,
            unevaluated: 0,
            labels: FxHashMap::default(),
            switches: Vec::new(),
            loops: 0,
        }
    }
}

impl Body {
    pub(super) fn new(params: Vec<LocalId>, result: Type, stmts: Vec<Stmt>) -> Self {
        Self {
            template_arguments: String::new(),
            max_threads: None,
            params,
            is_variadic: false,
            result,
            stmts,
            faults: Vec::new(),
        }
    }
}

impl<'a> Checker<'a> {
    /// The body of a function, as one side runs it. One that cannot be checked at all is a trap.
    pub fn body(&mut self, function: FnId, is_device: bool) -> Rc<Body> {
        self.checked_body(function, is_device).unwrap_or_else(|fault| {
            let trap = Stmt::Expr(Expr::effect(Kind::Trap(fault.clone()), fault.span));
            Rc::new(Body { faults: vec![fault], ..Body::new(Vec::new(), Type::VOID, vec![trap]) })
        })
    }

    pub fn checked_body(&mut self, function: FnId, is_device: bool) -> Checked<Rc<Body>> {
        let (ident, info) = (self.ident_of(function), &self.functions[function]);
        let is_host = !is_device || self.program.functions[function].space == Space::Host;
        let is_shared = info.decl.is_none_or(ast::Function::is_kernel);
        let host_version =
            self.host_versions.get(&ident.span).copied().flatten().filter(|_| is_host && !is_shared);
        let decl = host_version.or(info.decl);
        self.once(
            |this| &mut this.functions[function].bodies[usize::from(host_version.is_some())],
            ident,
            |this| {
                this.frame.function = Some(function);
                this.frame.site = this.functions[function].site;
                this.scope = this.new_scope(this.functions[function].scope);
                this.check_body(function, decl).map_err(|fault| this.located(fault)).map(Rc::new)
            },
        )
    }

    /// A function whose body is ready made.
    pub(super) fn made_function(&mut self, space: Space, body: Body) -> FnId {
        let id = self.new_function(Ident { name: Name::new(""), span: Span::NONE }, None, None);
        self.program.functions[id].space = space;
        self.functions[id].bodies[0] = Lazy::Done(Ok(Rc::new(body)));
        id
    }

    fn check_body(&mut self, function: FnId, decl: Option<&'a ast::Function>) -> Checked<Body> {
        let (signature, span) = (self.signature(function)?, self.program.functions[function].span);
        let FunctionInfo { class, is_static, role, .. } = self.functions[function];
        let class = class.filter(|_| !is_static);
        class.map_or(Ok(()), |class| self.lay_out(class, span))?;
        for param in &signature.params {
            self.complete(param.ty, param.decl.map_or(span, |decl| decl.span))?;
            let inner = self.program.pointee(param.ty).or(self.program.referent(param.ty));
            _ = inner.map(|inner| self.complete(inner, span));
        }
        self.complete(signature.result, span)?;
        let mut body = Body::new(self.declare_params(function, &signature), signature.result, Vec::new());
        let object = class.map(|_| self.local_object(body.params[0], span));
        if let Some(instance) = &self.functions[function].instance {
            body.template_arguments = shortened(self.spell_arguments(&instance.1));
        }
        let parsed = match decl.map(|decl| &decl.definition) {
            Some(Definition::Body(text)) => Some(self.parser.body(text)),
            Some(Definition::Defaulted) | None => None,
            Some(_) => {
                let intrinsic =
                    decl.and_then(|decl| decl.specifiers.intrinsic).filter(|_| !signature.is_variadic);
                let intrinsic = intrinsic.ok_or_else(|| self.undefined(function))?;
                return self.wrap_intrinsic(intrinsic, function, body);
            }
        };
        if let Some((class, object)) = class.zip(object) {
            let inits = parsed.map_or(&[][..], |parsed| &parsed.inits);
            let prologue = self.prologue(function, class, role, &object, inits, &body.params);
            body.stmts = prologue.unwrap_or_else(|fault| vec![self.trap(fault)]);
        }
        if let Some((decl, parsed)) = decl.zip(parsed) {
            self.written_body(function, decl, parsed, &mut body)?;
        }
        (body.is_variadic, body.faults) = (signature.is_variadic, std::mem::take(&mut self.frame.faults));
        Ok(body)
    }

    fn written_body(
        &mut self,
        function: FnId,
        decl: &'a ast::Function,
        parsed: &'a ast::ParsedBody,
        body: &mut Body,
    ) -> Checked<()> {
        let result = &decl.signature().result;
        if decl.is_kernel() && !body.result.is_void() {
            bail!(result.span, "a kernel must return `void`");
        }
        if decl.is_kernel() && decl.signature().is_variadic {
            bail!(decl.signature().span, "a kernel cannot take `...`");
        }
        self.frame.auto_result = result.has_auto().then_some(result);
        self.frame.allows_runtime_extents =
            matches!(self.program.functions[function].space, Space::Host | Space::Both);
        self.frame.faults.extend_from_slice(&parsed.errors);
        if let Some(bound) = &decl.specifiers.max_threads {
            body.max_threads = Some(self.constant_integer(bound)? as u32);
        }
        self.statement(&parsed.block, &mut body.stmts);
        for (name, (_, first_use)) in std::mem::take(&mut self.frame.labels) {
            self.frame
                .faults
                .extend(first_use.map(|span| mistake(span, format!("there is no label `{name}`"))));
        }
        if result.has_auto() {
            body.result = self.functions[function].deduced.unwrap_or(Type::VOID);
        }
        Ok(())
    }

    /// An intrinsic needs a body where its address is taken.
    fn wrap_intrinsic(&mut self, intrinsic: Name, function: FnId, mut body: Body) -> Checked<Body> {
        let Ident { name, span } = self.ident_of(function);
        let args = body
            .params
            .iter()
            .map(|&param| Expr::place(Kind::Local(param), self.program.locals[param].ty, span).load());
        body.stmts.push(Stmt::Return(self.intrinsic(
            intrinsic.as_str(),
            name,
            args.collect(),
            body.result,
            span,
        )?));
        Ok(body)
    }

    /// It may be in another file, so it is a fault only if it is called.
    fn undefined(&self, function: FnId) -> Fault {
        let Ident { name, span } = self.ident_of(function);
        let message = format!("`{name}` is declared, but its definition is not in this file");
        let undefined = || {
            Rc::new(
                Diagnostic::error("unsupported", self.frame.site, message)
                    .hint_at(span, "it is declared here"),
            )
        };
        self.unparsed.get(&name).cloned().unwrap_or_else(undefined)
    }

    /// What a special member does besides its written body.
    fn prologue(
        &mut self,
        function: FnId,
        class: ClassId,
        role: Role,
        object: &Expr,
        inits: &'a [(ast::Path, ast::Init)],
        params: &[LocalId],
    ) -> Checked<Vec<Stmt>> {
        let info = &self.functions[function];
        let steps = match (info.special.filter(|_| info.is_generated()), params) {
            (Some(special), &[_, source]) => {
                let source = self.local_object(source, object.span);
                let mut stmts: Vec<_> =
                    self.copy_parts(class, special, object, source)?.into_iter().map(Stmt::Expr).collect();
                if matches!(special, Special::CopyAssignment | Special::MoveAssignment) {
                    stmts.push(Stmt::Return(self.address(object.clone())));
                }
                return Ok(stmts);
            }
            _ if role == Role::Constructor => self.member_inits(class, object, inits)?,
            _ if role == Role::Destructor => {
                let tables = self.install_tables(class, object)?;
                return Ok(tables
                    .into_iter()
                    .map(Stmt::Expr)
                    .chain(self.destroy_parts(class, object))
                    .collect());
            }
            _ => Vec::new(),
        };
        Ok(steps.into_iter().map(Stmt::Expr).collect())
    }

    /// What a local pointer or reference points at.
    pub(super) fn local_object(&self, local: LocalId, span: Span) -> Expr {
        let ty = self.program.locals[local].ty;
        let object = self.program.pointee(ty).unwrap_or(self.program.without_reference(ty));
        Expr::place(Kind::Local(local), ty, span).load().pointee(object)
    }

    /// Declares `this`, a lambda's captures and the parameters in the current scope.
    pub(super) fn declare_params(&mut self, function: FnId, signature: &Signature<'a>) -> Vec<LocalId> {
        let FunctionInfo { class, is_static, decl, .. } = self.functions[function];
        let mut locals = Vec::new();
        if let Some(class) = class.filter(|_| !is_static) {
            let object =
                self.program.class_type(class).with(signature.object.is_const, signature.object.is_volatile);
            let pointer = self.program.pointer(object);
            let this = self.new_local(Ident { name: self.this, span: Span::NONE }, pointer);
            locals.push(this);
            self.bind_object(class, self.local_object(this, Span::NONE));
        }
        let first = locals.len();
        for param in &signature.params {
            let ident = param
                .decl
                .and_then(|decl| decl.ident)
                .unwrap_or_else(|| Ident { name: Name::new(""), span: Span::NONE });
            let local = self.new_local(ident, param.ty);
            self.program.locals[local].is_restrict =
                param.decl.is_some_and(|decl| self.is_restrict(&decl.ty));
            locals.push(local);
        }
        for written in decl.iter().flat_map(|decl| &decl.signature().params) {
            let is_own = |pair: &(&function::Param, &LocalId)| {
                pair.0.decl.is_some_and(|decl| std::ptr::eq(decl, written))
            };
            let mut own = signature
                .params
                .iter()
                .zip(&locals[first..])
                .filter(is_own)
                .map(|pair| Entity::Local(*pair.1));
            let entity = if matches!(*written.ty.kind, ast::TypeKind::Expansion(_)) {
                Some(Entity::Pack(own.collect()))
            } else {
                own.next()
            };
            written.ident.zip(entity).into_iter().for_each(|(ident, entity)| self.bind(ident.name, entity));
        }
        locals
    }

    /// Moves a fault in library code to the user's code that needed it.
    pub(super) fn located(&self, fault: Fault) -> Fault {
        if !fault.span.is_library() || self.frame.site.is_library() {
            return fault;
        }
        let mut moved = Diagnostic { span: self.frame.site, ..Rc::unwrap_or_clone(fault) };
        if let Some(function) = self
            .frame
            .function
            .filter(|&function| self.functions[function].is_library() && moved.code != "unsupported")
        {
            moved = moved.hint(format!(
                "this is within the library's `{}`",
                self.qualified(self.scope, self.program.functions[function].name)
            ));
        }
        Rc::new(moved)
    }

    /// Notes a fault, and yields the statement that stands for the code that it spoils.
    pub(super) fn trap(&mut self, fault: Fault) -> Stmt {
        let fault = self.located(fault);
        self.frame.faults.push(fault.clone());
        Stmt::Expr(Expr::effect(Kind::Trap(fault), Span::NONE))
    }
}
