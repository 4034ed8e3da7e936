//! Variables with static storage, and their initial values.

use super::init::Initializer;
use super::scope::Owner;
use super::*;
use crate::front::ast::Init;
use crate::ir::Storage;

pub struct VariableInfo<'a> {
    pub decl: &'a ast::Variable,
    pub scope: ScopeId,
    /// Its own initialiser may use it, so it is usable once its type is known.
    has_type: bool,
    pub state: Lazy<()>,
}

fn storage_of(specifiers: &ast::Specifiers) -> Storage {
    let has = |keyword| specifiers.has(keyword);
    match () {
        () if has(Keyword::Shared) && has(Keyword::Extern) => Storage::DynamicShared,
        () if has(Keyword::Shared) => Storage::Shared,
        () if has(Keyword::Constant) => Storage::Constant,
        () if has(Keyword::Managed) => Storage::Managed,
        () if has(Keyword::Device) => Storage::Device,
        () => Storage::Host,
    }
}

fn is_only_declared(decl: &ast::Variable) -> bool {
    decl.specifiers.has(Keyword::Extern)
        && matches!(decl.init, Init::None)
        && !decl.specifiers.has(Keyword::Shared)
}

impl<'a> Checker<'a> {
    /// A constant of the compiler's own.
    pub(super) fn hidden_variable(&mut self, ty: Type, storage: Storage, init: Data) -> VarId {
        let (name, span, is_constant) = (Name::new(""), Span::NONE, storage == Storage::Literal);
        self.program.variables.alloc(Variable {
            name,
            span,
            ty,
            storage,
            align: 1,
            init,
            is_constant,
            is_per_side: false,
        })
    }

    pub(super) fn new_variable(&mut self, decl: &'a ast::Variable) -> VarId {
        let (Ident { name, span }, storage, init) =
            (decl.path.last.ident, storage_of(&decl.specifiers), Data::default());
        let variable = Variable {
            name,
            span,
            ty: Type::UNRESOLVED,
            storage,
            align: 1,
            init,
            is_constant: false,
            is_per_side: false,
        };
        let id = self.program.variables.alloc(variable);
        self.variables
            .insert(id, VariableInfo { decl, scope: self.scope, has_type: false, state: Lazy::Pending });
        id
    }

    pub(super) fn declare_variable(&mut self, decl: &'a ast::Variable) -> Checked<()> {
        let Ident { name, span } = decl.path.last.ident;
        if let Some(&Entity::Variable(earlier)) = self.scopes[self.scope].names.get(&name) {
            let first = self.variables[earlier].decl;
            if is_only_declared(decl)
                || decl.specifiers.has(Keyword::Extern)
                    && first.specifiers.has(Keyword::Extern)
                    && !is_only_declared(first)
            {
                return Ok(());
            }
            if !is_only_declared(first) && name != "" && !span.is_library() {
                return Err(with_hint(
                    mistake(span, format!("`{name}` is defined twice")),
                    first.path.span,
                    "the first is here",
                ));
            }
        }
        let id = self.new_variable(decl);
        self.bind(name, Entity::Variable(id));
        Ok(())
    }

    /// The place that a variable's name stands for.
    pub(super) fn variable(&mut self, id: VarId, span: Span) -> Checked<Expr> {
        let VariableInfo { decl, has_type, ref state, .. } = self.variables[id];
        if !has_type || matches!(state, Lazy::Done(Err(_))) {
            let site = if span.is_library() { self.frame.site } else { span };
            self.once(
                |this| &mut this.variables[id].state,
                Ident { span, ..decl.path.last.ident },
                |this| {
                    this.frame.site = site;
                    this.define_global(id)
                },
            )?;
        }
        let Variable { ty, is_constant, .. } = self.program.variables[id];
        self.runtime_uses += u32::from(!is_constant);
        Ok(self.through_reference(Expr::place(Kind::Global(id), ty, span)))
    }

    fn define_global(&mut self, id: VarId) -> Checked<()> {
        let VariableInfo { decl, scope, .. } = self.variables[id];
        if is_only_declared(decl) && !decl.path.span.is_library() {
            let message =
                format!("`{}` is declared, but its definition is not in this file", decl.path.name());
            return Err(Rc::new(Diagnostic::error("unsupported", self.frame.site, message)));
        }
        let (definition, scope) = self.member_definition(decl, scope).unwrap_or((decl, scope));
        self.scope = scope;
        if let Some(init) = self.define_variable(id, definition)? {
            let mut body = Body::new(Vec::new(), Type::VOID, vec![Stmt::Expr(init)]);
            body.faults = std::mem::take(&mut self.frame.faults);
            let function = self.made_function(Space::Host, body);
            self.initializers.push((id, function));
        }
        Ok(())
    }

    /// The definition of a static member that is given its value outside the class.
    fn member_definition(
        &mut self,
        decl: &ast::Variable,
        scope: ScopeId,
    ) -> Option<(&'a ast::Variable, ScopeId)> {
        let Owner::Class(class) = self.scopes[scope].owner else { return None };
        let mut candidates = self
            .member_definitions
            .get(&decl.path.name())
            .filter(|_| matches!(decl.init, Init::None))?
            .clone();
        // A specialisation comes before the template's own definition.
        crate::sort::by_key(&mut candidates, |(other, _)| other.heads.outer.len());
        candidates.into_iter().find_map(|(other, lexical)| {
            Some((other, self.member_scope(class, &other.path, &other.heads.outer, lexical)?))
        })
    }

    /// Works out a variable's type and value. Where that is no constant, it yields what initialises it.
    pub(super) fn define_variable(&mut self, id: VarId, decl: &'a ast::Variable) -> Checked<Option<Expr>> {
        let (span, uses) = (decl.path.span, self.runtime_uses);
        let (ty, early) = self.variable_type(decl, None)?;
        let align = self.alignment(&decl.specifiers)?;
        let variable = &mut self.program.variables[id];
        (variable.ty, variable.align, self.variables[id].has_type) = (ty, align, true);
        if matches!(variable.storage, Storage::Shared | Storage::DynamicShared) {
            return self.check_shared(id, decl).map(|()| None);
        }
        let written = early.map_or_else(|| self.initializer(&decl.init), Ok)?;
        let is_literal = matches!(&written, Initializer::Copy(value) if self.as_string(value).is_some());
        let value = self.initialize_with(ty, written, span)?;
        let ty = self.completed_by(ty, &value, span)?;
        self.program.variables[id].ty = ty;
        let variable = &self.program.variables[id];
        let must_be_constant =
            variable.is_on_device() || decl.specifiers.has(Keyword::Constexpr) && ty.is_arithmetic();
        let may_be_constant = must_be_constant
            || is_literal
            || self.runtime_uses == uses
            || !self.program.is_aggregate(ty) && !ty.is_arithmetic();
        let data = match may_be_constant.then(|| self.evaluate(&value, Some(id))) {
            Some(Err(fault)) if must_be_constant => return Err(fault),
            data => data.and_then(Result::ok),
        };
        let is_dynamic = data.is_none();
        self.settle_storage(id, data);
        Ok(is_dynamic.then(|| Expr::place(Kind::Global(id), ty, span).initialize(value)))
    }

    fn check_shared(&self, id: VarId, decl: &ast::Variable) -> Checked<()> {
        let Variable { ty, storage, span, name, .. } = self.program.variables[id];
        if let Some(value) = decl.init.exprs().first() {
            bail!(value.span, "a `__shared__` variable cannot have an initial value");
        }
        if storage == Storage::Shared && self.program.size_of(ty) == 0 {
            let fault = mistake(span, format!("the size of `{name}` must be a constant"));
            return Err(with_hint(
                fault,
                Span::NONE,
                "declare it `extern __shared__` with `[]`, and give its size in the launch",
            ));
        }
        Ok(())
    }

    /// A constant goes where both sides can read it, as does a texture reference.
    fn settle_storage(&mut self, id: VarId, data: Option<Data>) {
        let ty = self.program.variables[id].ty;
        let class = self.program.class_of(self.program.innermost(ty));
        let is_mutable = class
            .is_some_and(|class| self.program.classes[class].fields.iter().any(|field| field.is_mutable));
        let is_texture = class.map(|class| self.classes[class].ident).is_some_and(|ident| {
            ident.span.is_library() && matches!(ident.name.as_str(), "texture" | "surface")
        });
        let is_fixed =
            ty.is_const() && !ty.is_volatile() && !is_mutable || self.program.referent(ty).is_some();
        let is_empty = class.is_some_and(|class| self.is_empty_class(class));
        let variable = &mut self.program.variables[id];
        // `cudaMemcpyToSymbol` may give its value to a `__constant__ const` that has none.
        variable.is_constant =
            is_fixed && data.as_ref().is_some_and(|data| !variable.is_on_device() || !data.bytes.is_empty());
        if variable.storage == Storage::Host && (variable.is_constant || is_texture || is_empty) {
            variable.storage = Storage::Literal;
        }
        variable.init = data.unwrap_or_default();
    }
}
