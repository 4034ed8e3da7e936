//! Functions: their declarations, signatures and instances.

use super::deduce::Deduction;
use super::template::Arguments;
use super::*;
use crate::front::ast::{Definition, Role, TemplateParam};
use crate::ir::Inline;

/// Each declaration is a function of its own, until [`Checker::definition`] links it to another.
pub struct FunctionInfo<'a> {
    /// Absent for what the compiler writes.
    pub decl: Option<&'a ast::Function>,
    pub role: Role,
    /// Where its names are looked up.
    pub scope: ScopeId,
    /// The class of a member.
    pub class: Option<ClassId>,
    pub is_static: bool,
    pub special: Option<Special>,
    /// The template that it is an instance of.
    pub instance: Option<(FnId, Arguments)>,
    instances: FxHashMap<(ScopeId, Arguments), FnId>,
    pub signature: Lazy<Rc<Signature<'a>>>,
    /// The result, once a `return` has shown what `auto` stands for.
    pub deduced: Option<Type>,
    pub definition: Option<FnId>,
    /// The body for the host, and for the device where that differs.
    pub bodies: [Lazy<Rc<Body>>; 2],
    /// The first place in the user's code that needed it.
    pub site: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Special {
    DefaultConstructor,
    CopyConstructor,
    MoveConstructor,
    CopyAssignment,
    MoveAssignment,
    Destructor,
}

pub struct Signature<'a> {
    pub params: Vec<Param<'a>>,
    pub is_variadic: bool,
    pub object: ast::ObjectQualifiers,
    /// [`Type::UNRESOLVED`] where it is to be deduced.
    pub result: Type,
}

/// A parameter, or one element of a pack of them.
#[derive(Clone, Copy)]
pub struct Param<'a> {
    pub ty: Type,
    pub decl: Option<&'a ast::Param>,
}

impl<'a> Param<'a> {
    pub fn default(&self) -> Option<&'a ast::Expr> {
        self.decl?.default.as_ref()
    }
}

impl<'a> FunctionInfo<'a> {
    pub fn has(&self, keyword: Keyword) -> bool {
        self.decl.is_some_and(|decl| decl.specifiers.has(keyword))
    }

    pub fn template_params(&self) -> &'a [TemplateParam] {
        self.decl.and_then(|decl| decl.heads.own.as_deref()).unwrap_or_default()
    }

    pub fn is_template(&self) -> bool {
        self.instance.is_none() && !self.template_params().is_empty()
    }

    /// Whether it is called on an object.
    pub fn is_method(&self) -> bool {
        self.class.is_some() && !self.is_static && self.role != Role::Constructor
    }

    /// Whether the compiler writes its body.
    pub fn is_generated(&self) -> bool {
        self.decl.is_none_or(|decl| matches!(decl.definition, Definition::Defaulted))
    }

    pub fn is_library(&self) -> bool {
        self.decl.is_some_and(|decl| decl.path.span.is_library())
    }
}

pub fn is_definition(decl: &ast::Function) -> bool {
    matches!(decl.definition, Definition::Body(_) | Definition::Defaulted)
        || decl.specifiers.intrinsic.is_some()
}

fn space_of(decl: &ast::Function) -> Space {
    let has = |keyword| decl.specifiers.has(keyword);
    let is_free = has(Keyword::Constexpr)
        || decl.path.span.is_library()
        || matches!(decl.definition, Definition::Defaulted);
    match (has(Keyword::Host), has(Keyword::Device)) {
        _ if decl.is_kernel() => Space::Kernel,
        _ if is_free => Space::Both,
        (true, true) => Space::Both,
        (false, true) => Space::Device,
        (_, false) => Space::Host,
    }
}

impl<'a> Checker<'a> {
    /// A function in the current scope.
    pub(super) fn new_function(
        &mut self,
        Ident { name, span }: Ident,
        decl: Option<&'a ast::Function>,
        class: Option<ClassId>,
    ) -> FnId {
        let has = |keyword| decl.is_some_and(|decl| decl.specifiers.has(keyword));
        let inline = match (has(Keyword::NoInline), has(Keyword::ForceInline)) {
            (true, _) => Inline::Never,
            (_, true) => Inline::Always,
            _ => Inline::Default,
        };
        let id = self.program.functions.alloc(Function {
            name,
            span,
            space: decl.map_or(Space::Both, space_of),
            inline,
        });
        let info = FunctionInfo {
            decl,
            role: decl.map_or(Role::Plain, |decl| decl.role),
            scope: self.scope,
            class,
            is_static: has(Keyword::Static)
                || ["operatornew", "operatordelete"].contains(&name.as_str().trim_end_matches("[]")),
            special: None,
            instance: None,
            instances: FxHashMap::default(),
            signature: Lazy::Pending,
            deduced: None,
            definition: None,
            bodies: Default::default(),
            site: Span::NONE,
        };
        self.functions.insert(id, info);
        id
    }

    pub(super) fn declare_function(&mut self, decl: &'a ast::Function, class: Option<ClassId>) {
        let (name, is_friend) = (decl.path.name(), decl.specifiers.has(Keyword::Friend));
        let id = self.new_function(decl.path.last.ident, Some(decl), class.filter(|_| !is_friend));
        let is_specialization =
            decl.path.last.arguments.is_some() || decl.heads.own.as_ref().is_some_and(Vec::is_empty);
        if is_definition(decl) && (class.is_none() || is_friend || is_specialization) {
            self.definitions.entry(name).or_default().push(id);
            if decl.is_kernel() && !decl.path.span.is_library() {
                self.kernels.push(id);
            }
        }
        match class {
            _ if is_specialization || decl.path.is_qualified() && class.is_none() => {}
            Some(class) if is_friend => self.classes[class].friends.extend(is_definition(decl).then_some(id)),
            Some(class) => self.add_member(class, id),
            None => self.overload(self.scope, name, &[id]),
        }
    }

    pub(super) fn add_member(&mut self, class: ClassId, id: FnId) {
        let info = &mut self.classes[class];
        if self.functions[id].role == Role::Constructor {
            return info.constructors.push(id);
        }
        info.methods.push(id);
        self.overload(self.classes[class].scope, self.program.functions[id].name, &[id]);
    }

    pub(super) fn declare_implicit(&mut self, class: ClassId, special: Special) {
        let (ty, own_name) = (self.program.class_type(class), self.classes[class].ident.name);
        let (name, role, result) = match special {
            Special::Destructor => (Name::new("~"), Role::Destructor, Type::VOID),
            Special::CopyAssignment | Special::MoveAssignment => {
                (Name::new("operator="), Role::Plain, self.program.reference(ty, false))
            }
            _ => (own_name, Role::Constructor, Type::VOID),
        };
        let source = match special {
            Special::CopyConstructor | Special::CopyAssignment => {
                Some(self.program.reference(ty.as_const(), false))
            }
            Special::MoveConstructor | Special::MoveAssignment => Some(self.program.reference(ty, true)),
            _ => None,
        };
        let params = source.into_iter().map(|ty| Param { ty, decl: None }).collect();
        let id = self.new_function(Ident { name, span: Span::NONE }, None, Some(class));
        let info = &mut self.functions[id];
        (info.role, info.special, info.scope) = (role, Some(special), self.classes[class].scope);
        info.signature = Lazy::Done(Ok(Rc::new(Signature {
            params,
            is_variadic: false,
            object: Default::default(),
            result,
        })));
        self.add_member(class, id);
    }

    pub(super) fn ident_of(&self, function: FnId) -> Ident {
        let Function { name, span, .. } = self.program.functions[function];
        Ident { name, span }
    }

    /// Arrays and functions become pointers, and packs are expanded.
    pub(super) fn params(&mut self, written: &'a ast::Signature) -> Checked<Vec<Param<'a>>> {
        let (mut params, mut types) = (Vec::with_capacity(written.params.len()), Vec::new());
        for decl in &written.params {
            match &*decl.ty.kind {
                ast::TypeKind::Array(element, _) => {
                    types.push(self.resolve_type(element).map(|element| self.program.pointer(element))?)
                }
                _ => self.push_types(&decl.ty, &mut types)?,
            }
            for ty in types.drain(..) {
                if ty.is_void() {
                    bail!(decl.span, "a parameter cannot be `void`");
                }
                let decays = matches!(self.program.kind(ty), TypeKind::Array(..) | TypeKind::Function(_));
                params.push(Param { ty: if decays { self.program.decay(ty) } else { ty }, decl: Some(decl) });
            }
        }
        Ok(params)
    }

    pub(super) fn signature(&mut self, function: FnId) -> Checked<Rc<Signature<'a>>> {
        self.once(
            |this| &mut this.functions[function].signature,
            self.ident_of(function),
            |this| {
                let FunctionInfo { decl, scope, .. } = this.functions[function];
                let written =
                    decl.ok_or_else(|| mistake(Span::NONE, "this function cannot be called"))?.signature();
                this.scope = scope;
                let params = this.params(written)?;
                let mut signature = Signature {
                    params,
                    is_variadic: written.is_variadic,
                    object: written.object,
                    result: Type::UNRESOLVED,
                };
                if !written.result.has_auto() {
                    if written.has_trailing_result {
                        this.scope = this.new_scope(scope);
                        this.declare_params(function, &signature);
                    }
                    signature.result = this.resolve_type(&written.result)?;
                }
                Ok(Rc::new(signature))
            },
        )
    }

    /// The result, which may take checking the body.
    pub(super) fn result_type(&mut self, function: FnId) -> Checked<Type> {
        let declared = self.signature(function)?.result;
        if declared != Type::UNRESOLVED {
            return Ok(declared);
        }
        if let Some(deduced) = self.functions[function].deduced {
            return Ok(deduced);
        }
        let body = self.checked_body(function, true)?;
        self.functions[function]
            .deduced
            .map_or_else(|| body.faults.first().cloned().map_or(Ok(Type::VOID), Err), Ok)
    }

    pub(super) fn type_of_function(&mut self, function: FnId) -> Checked<Type> {
        let signature = self.signature(function)?;
        let (result, params) =
            (self.result_type(function)?, signature.params.iter().map(|param| param.ty.bare()).collect());
        Ok(self.program.function(FunctionType { result, params, is_variadic: signature.is_variadic }))
    }

    pub(super) fn has_same_params(&mut self, first: FnId, second: FnId) -> bool {
        let (Ok(a), Ok(b)) = (self.signature(first), self.signature(second)) else { return false };
        let is_same_conversion = self.functions[first].role != Role::Conversion || a.result == b.result;
        a.object == b.object
            && is_same_conversion
            && a.params.iter().map(|param| param.ty.bare()).eq(b.params.iter().map(|param| param.ty.bare()))
    }

    /// The instance of a template for what has been deduced.
    pub(super) fn instantiate(
        &mut self,
        template: FnId,
        deduction: Deduction<'a>,
        span: Span,
    ) -> Checked<FnId> {
        let (outer, params) = (self.functions[template].scope, self.functions[template].template_params());
        let scope = self.new_scope(outer);
        let arguments = self.within(scope, |this| this.bind_params(params, deduction.values, span))?;
        let instance = self.copy_in(template, outer, arguments);
        self.signature(instance).map(|_| instance)
    }

    /// A function as it is within a scope, with some arguments for its template parameters.
    pub(super) fn copy_in(&mut self, original: FnId, outer: ScopeId, arguments: Arguments) -> FnId {
        let info = &self.functions[original];
        if let Some(&known) = info.instances.get(&(outer, arguments.clone())) {
            return known;
        }
        self.work += 20;
        let (decl, class, params) = (info.decl, info.class, info.template_params());
        let scope = self.scope_binding(outer, params, &arguments);
        let id = self.within(scope, |this| this.new_function(this.ident_of(original), decl, class));
        self.program.functions[id].space = self.program.functions[original].space;
        self.functions[id].instance = (!arguments.is_empty()).then(|| (original, arguments.clone()));
        self.functions[original].instances.insert((outer, arguments), id);
        id
    }
}
