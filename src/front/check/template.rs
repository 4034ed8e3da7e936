//! Template arguments, packs, and the instances of class, alias and variable templates.

use super::deduce::Deduction;
use super::*;
use crate::front::ast::{Argument, ExprKind, Item, ItemKind, Node, Query, TemplateParam};

const MAX_PACK: usize = 512;

/// One argument for each parameter. That of a pack is an [`Entity::Pack`].
pub type Arguments = Rc<[Entity]>;

pub struct Template<'a> {
    pub name: Name,
    pub scope: ScopeId,
    /// The definition, or else the first declaration.
    pub item: &'a Item,
    /// The parameters of the declaration that gives them defaults.
    params: &'a [TemplateParam],
    specializations: Vec<Specialization<'a>>,
    instances: FxHashMap<Arguments, Entity>,
}

#[derive(Clone, Copy)]
struct Specialization<'a> {
    item: &'a Item,
    scope: ScopeId,
    pattern: &'a [Argument],
}

pub fn params_of(item: &Item) -> &[TemplateParam] {
    let heads = match &item.kind {
        ItemKind::Class(class) => &class.heads,
        ItemKind::Alias(alias) => &alias.heads,
        ItemKind::Variable(variable) => &variable.heads,
        _ => return &[],
    };
    heads.own.as_deref().unwrap_or_default()
}

/// Arguments as they would be written, with each pack's elements in its place.
pub fn flatten(arguments: &[Entity]) -> Vec<Entity> {
    let mut flat = Vec::with_capacity(arguments.len());
    for argument in arguments {
        match argument {
            Entity::Pack(elements) => flat.extend_from_slice(elements),
            single => flat.push(single.clone()),
        }
    }
    flat
}

impl<'a> Checker<'a> {
    pub(super) fn add_template(&mut self, item: &'a Item, name: Name) {
        let (scope, params) = (self.scope, params_of(item));
        self.templates.push(Template {
            name,
            scope,
            item,
            params,
            specializations: Vec::new(),
            instances: FxHashMap::default(),
        });
        self.bind(name, Entity::Template(self.templates.len() - 1));
    }

    pub(super) fn declare_template(&mut self, item: &'a Item, path: &'a ast::Path) -> Checked<()> {
        let is_definition = !matches!(&item.kind, ItemKind::Class(class) if class.members.is_none());
        if let Some(pattern) = &path.last.arguments {
            let found =
                self.find(path, Want::Type)?.ok_or_else(|| self.undeclared_path(path, Usage::Type))?;
            let Some(template) = self.as_template(&found) else {
                bail!(path.span, "`{}` is not a template", path.name())
            };
            let specialization = Specialization { item, scope: self.scope, pattern };
            self.templates[template].specializations.extend(is_definition.then_some(specialization));
        } else if let Some(&Entity::Template(earlier)) = self.scopes[self.scope].names.get(&path.name()) {
            let (template, params) = (&mut self.templates[earlier], params_of(item));
            if is_definition {
                template.item = item;
            }
            if params.iter().any(|param| param.default.is_some()) {
                template.params = params;
            }
        } else {
            self.add_template(item, path.name());
        }
        Ok(())
    }

    /// Checks a pattern once for each element of the packs that it names.
    pub(super) fn expand(
        &mut self,
        pattern: Node<'a>,
        each: &mut dyn FnMut(&mut Self) -> Checked<()>,
    ) -> Checked<()> {
        let packs = self.packs_in(pattern);
        let Some(count) = packs.first().map(|pack| pack.1.len()) else {
            bail!(pattern.span(), "this names no pack to expand")
        };
        if packs.iter().any(|pack| pack.1.len() != count) {
            bail!(pattern.span(), "the packs here differ in length");
        }
        if count > MAX_PACK {
            return Err(self.exhaust(pattern.span(), format!("a pack may have at most {MAX_PACK} elements")));
        }
        (0..count).try_for_each(|index| {
            self.scoped(|this| {
                packs.iter().for_each(|(name, pack)| this.bind(*name, pack[index].clone()));
                each(this)
            })
        })
    }

    pub(super) fn packs_in(&self, pattern: Node<'a>) -> Vec<(Name, Arguments)> {
        let mut packs = Vec::new();
        unexpanded_names(pattern, &mut |name| {
            if let Some(Entity::Pack(pack)) = self.lookup(name, Want::Anything) {
                packs.push((name, pack));
            }
        });
        packs
    }

    /// Resolves a list of types, any of which may expand a pack.
    pub(super) fn push_types(&mut self, ty: &'a ast::Type, types: &mut Vec<Type>) -> Checked<()> {
        match &*ty.kind {
            ast::TypeKind::Expansion(pattern) => self
                .expand(Node::Type(pattern), &mut |this| this.resolve_type(pattern).map(|ty| types.push(ty))),
            _ => self.resolve_type(ty).map(|ty| types.push(ty)),
        }
    }

    pub(super) fn template_arguments(&mut self, written: &'a [Argument]) -> Checked<Vec<Entity>> {
        let mut all = Vec::with_capacity(written.len());
        for argument in written {
            match expansion_pattern(argument) {
                Some(pattern) => {
                    self.expand(pattern, &mut |this| this.argument_node(pattern).map(|one| all.push(one)))?
                }
                None => all.push(self.template_argument(argument)?),
            }
        }
        Ok(all)
    }

    pub(super) fn template_argument(&mut self, written: &'a Argument) -> Checked<Entity> {
        self.argument_node(written.into())
    }

    fn argument_node(&mut self, node: Node<'a>) -> Checked<Entity> {
        let value = match self.type_or_value(node)? {
            Ok(entity) => return Ok(entity),
            Err(value) => self.scalar(value)?,
        };
        let (ty, span) = (value.ty, value.span);
        if self.program.pointee(ty).is_some()
            && let [(_, symbol)] = self.evaluate(&value, None)?.pointers[..]
        {
            return Ok(Entity::Address(ty, symbol));
        }
        let bits = self.constant_value(value.at(span))?;
        Ok(self.constant_argument(ty, bits))
    }

    /// A type or a template, or else a value. The parser cannot always tell which a lone name is.
    pub(super) fn type_or_value(&mut self, node: Node<'a>) -> Checked<Result<Entity, Expr>> {
        let path = match node {
            Node::Type(ty) => match ty.as_path().filter(|_| !ty.is_const && !ty.is_volatile) {
                Some(path) => path,
                None => return self.resolve_type(ty).map(|ty| Ok(Entity::Type(ty))),
            },
            Node::Expr(ast::Expr { kind: ExprKind::Path(path), .. }) => path,
            Node::Expr(expr) => return self.expr(expr).map(Err),
            _ => bail!(node.span(), "expected a type or a value"),
        };
        // The macros of a missing header are in capitals, as are few types but `T`.
        let text = path.name().as_str();
        let is_macro = !text.contains(char::is_lowercase) && !text.ends_with("TYPE") && text != "T";
        let usage = if is_macro || matches!(node, Node::Expr(_)) { Usage::Value } else { Usage::Type };
        self.nested(path.span, |this| {
            let entity = this.resolve(path, Want::Anything, usage)?;
            match this.entity_type(&entity, path.span)? {
                Some(ty) => Ok(Ok(Entity::Type(ty))),
                None if matches!(entity, Entity::Template(_)) => Ok(Ok(entity)),
                None => this.entity_expr(entity, path).map(Err),
            }
        })
    }

    pub(super) fn constant_argument(&self, ty: Type, bits: u64) -> Entity {
        let value_type = self.program.value_type(ty);
        let bits = if self.program.is_signed(ty) {
            value_type.signed(bits) as u64
        } else {
            value_type.truncate(bits)
        };
        Entity::Constant(ty.bare(), bits)
    }

    /// Binds parameters in the current scope, filling in defaults and converting values.
    pub(super) fn bind_params(
        &mut self,
        params: &'a [TemplateParam],
        given: Vec<Option<Entity>>,
        span: Span,
    ) -> Checked<Arguments> {
        let bind = |(param, given): (&'a TemplateParam, Option<Entity>)| {
            let argument = match (given, &param.default) {
                (Some(argument), _) => argument,
                (None, Some(default)) => self.template_argument(default)?,
                (None, None) if param.is_pack => Entity::Pack(Rc::new([])),
                (None, None) => {
                    bail!(span, "nothing gives the template parameter `{}` a value", param.ident.name)
                }
            };
            let argument = self.coerce(param, argument, span)?;
            self.bind(param.ident.name, argument.clone());
            Ok(argument)
        };
        params.iter().zip(given).map(bind).collect()
    }

    fn coerce(&mut self, param: &'a TemplateParam, argument: Entity, span: Span) -> Checked<Entity> {
        let name = param.ident.name;
        match (&param.ty, argument) {
            (_, Entity::Pack(pack)) => pack
                .iter()
                .map(|one| self.coerce(param, one.clone(), span))
                .collect::<Checked<_>>()
                .map(Entity::Pack),
            (None, argument @ (Entity::Type(_) | Entity::Template(_)))
            | (Some(_), argument @ Entity::Address(..)) => Ok(argument),
            (None, _) => bail!(span, "the template parameter `{name}` takes a type, not a value"),
            (Some(written), Entity::Constant(from, bits)) => {
                let ty = if written.has_auto() { from } else { self.resolve_type(written)? };
                let value = self.convert(self.constant(bits, from, span), ty)?;
                self.constant_value(value).map(|bits| self.constant_argument(ty, bits))
            }
            (Some(_), _) => bail!(span, "the template parameter `{name}` takes a value, not a type"),
        }
    }

    /// A new scope within another, in which parameters stand for arguments that are known to suit them.
    pub(super) fn scope_binding(
        &mut self,
        outer: ScopeId,
        params: &[TemplateParam],
        arguments: &[Entity],
    ) -> ScopeId {
        let scope = self.new_scope(outer);
        self.scopes[scope]
            .names
            .extend(params.iter().map(|param| param.ident.name).zip(arguments.iter().cloned()));
        scope
    }

    /// One argument for each of a template's parameters, from those written.
    fn all_arguments(&mut self, template: usize, written: Vec<Entity>, span: Span) -> Checked<Arguments> {
        let Template { name, params, scope, .. } = self.templates[template];
        let Some(deduction) = Deduction::with_explicit(params, &written) else {
            bail!(span, "`{name}` takes at most {} template arguments", params.len());
        };
        let scope = self.new_scope(scope);
        self.within(scope, |this| this.bind_params(params, deduction.values, span))
    }

    /// The class, alias or variable that a template gives for some arguments.
    pub(super) fn instance(&mut self, template: usize, written: Vec<Entity>, span: Span) -> Checked<Entity> {
        let arguments = self.all_arguments(template, written, span)?;
        let Template { name, scope, item, ref instances, .. } = self.templates[template];
        if let Some(known) = instances.get(&arguments) {
            return Ok(known.clone());
        }
        self.work += 20;
        let entity = match &item.kind {
            ItemKind::Class(decl) => {
                let name = self.qualified(scope, name) + &self.spell_arguments(&arguments);
                let class = self.within(scope, |this| this.new_class(decl.path.last.ident, name));
                self.classes[class].instance = Some((template, arguments.clone()));
                Entity::Type(self.program.class_type(class))
            }
            _ => {
                let (item, scope) = self.specialization(template, &arguments)?;
                self.within(scope, |this| match &item.kind {
                    ItemKind::Alias(alias) => Ok(this.new_alias(alias)),
                    ItemKind::Variable(variable) => Ok(Entity::Variable(this.new_variable(variable))),
                    _ => bail!(item.span, "this does not specialise `{name}`"),
                })?
            }
        };
        self.templates[template].instances.insert(arguments, entity.clone());
        Ok(entity)
    }

    /// The most specialised definition that suits some arguments, and the scope that binds its parameters.
    pub(super) fn specialization(
        &mut self,
        template: usize,
        arguments: &Arguments,
    ) -> Checked<(&'a Item, ScopeId)> {
        let mut best: Option<(Specialization, ScopeId)> = None;
        for candidate in self.templates[template].specializations.clone() {
            self.spend(candidate.item.span)?;
            if let Some(scope) = self.match_specialization(template, candidate, arguments)
                && best.is_none_or(|(best, _)| self.is_more_specialized(template, candidate, best))
            {
                best = Some((candidate, scope));
            }
        }
        let Template { item, scope, .. } = self.templates[template];
        Ok(best.map_or_else(
            || (item, self.scope_binding(scope, params_of(item), arguments)),
            |(best, scope)| (best.item, scope),
        ))
    }

    fn match_specialization(
        &mut self,
        template: usize,
        candidate: Specialization<'a>,
        arguments: &Arguments,
    ) -> Option<ScopeId> {
        let (params, scope) = (params_of(candidate.item), self.new_scope(candidate.scope));
        self.within(scope, |this| {
            let mut deduction = Deduction::new(params);
            this.deduce_arguments(candidate.pattern, &flatten(arguments), &mut deduction).then_some(())?;
            this.bind_params(params, deduction.values, Span::NONE).ok()?;
            (this.substituted(template, candidate)? == *arguments).then_some(scope)
        })
    }

    /// A specialisation's pattern, with its parameters as the current scope binds them.
    fn substituted(&mut self, template: usize, candidate: Specialization<'a>) -> Option<Arguments> {
        let written = self.template_arguments(candidate.pattern).ok()?;
        self.all_arguments(template, written, Span::NONE).ok()
    }

    /// Whether the second suits whatever the first does.
    fn is_more_specialized(
        &mut self,
        template: usize,
        first: Specialization<'a>,
        second: Specialization<'a>,
    ) -> bool {
        let scope = self.placeholder_scope(first.scope, params_of(first.item));
        let general = self.within(scope, |this| this.substituted(template, first));
        general.is_some_and(|general| self.match_specialization(template, second, &general).is_some())
    }

    /// A scope that binds each parameter to a type or a value that is like no other.
    pub(super) fn placeholder_scope(&mut self, outer: ScopeId, params: &'a [TemplateParam]) -> ScopeId {
        let placeholder = |param: &TemplateParam| {
            let one = match param.ty {
                Some(_) => Entity::Constant(Type::INT, (7_000_001 + self.next_serial()).into()),
                None => {
                    let class = self.new_class(param.ident, param.ident.name.to_string());
                    Entity::Type(self.program.class_type(class))
                }
            };
            if param.is_pack { Entity::Pack(Rc::new([one])) } else { one }
        };
        let arguments: Vec<_> = params.iter().map(placeholder).collect();
        self.scope_binding(outer, params, &arguments)
    }

    pub(super) fn spell_arguments(&self, arguments: &[Entity]) -> String {
        const MAX_SPELLED: usize = 24;
        let spell = |argument: &Entity| match *argument {
            Entity::Type(ty) => self.spell(ty),
            Entity::Constant(Type::BOOL, bits) => (bits != 0).to_string(),
            Entity::Constant(ty, bits) if ty.is_integer() => (bits as i64).to_string(),
            Entity::Constant(ty, bits) => format!("({}){}", self.spell(ty), bits as i64),
            Entity::Address(_, Symbol::Function(function)) => {
                self.program.functions[function].name.to_string()
            }
            Entity::Address(_, Symbol::Variable(variable)) => {
                format!("&{}", self.program.variables[variable].name)
            }
            Entity::Template(template) => self.templates[template].name.to_string(),
            _ => String::new(),
        };
        format!("<{}>", flatten(arguments).iter().take(MAX_SPELLED).map(spell).collect::<Vec<_>>().join(", "))
    }
}

/// What stands before an argument's `...`, if it has one.
pub fn expansion_pattern(argument: &Argument) -> Option<Node<'_>> {
    match argument {
        Argument::Type(ty) if argument.is_expansion() => ty.inner().map(Node::Type),
        Argument::Value(ast::Expr { kind: ExprKind::Expansion(pattern), .. }) => Some(Node::Expr(pattern)),
        _ => None,
    }
}

/// Visits the first name of each path in a pattern, apart from those that an inner `...` expands.
pub fn unexpanded_names(pattern: Node, visit: &mut dyn FnMut(Name)) {
    pattern.walk(&mut |node| match node {
        Node::Path(path) => {
            visit(path.qualifiers.first().unwrap_or(&path.last).ident.name);
            true
        }
        Node::Type(ty) => !matches!(*ty.kind, ast::TypeKind::Expansion(_)),
        Node::Expr(expr) => !matches!(
            expr.kind,
            ExprKind::Expansion(_) | ExprKind::Fold { .. } | ExprKind::Query(Query::PackSize, _)
        ),
        _ => true,
    });
}
