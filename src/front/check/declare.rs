//! Enters declarations into the current scope, without working out anything about them.

use super::scope::Owner;
use super::*;
use crate::front::ast::{Item, ItemKind};
use crate::ir;

impl<'a> Checker<'a> {
    pub(super) fn declare_builtins(&mut self) {
        use ir::Index::*;
        for (name, index) in
            [("threadIdx", ThreadIdx), ("blockIdx", BlockIdx), ("blockDim", BlockDim), ("gridDim", GridDim)]
        {
            self.bind(Name::new(name), Entity::Index(index));
        }
    }

    pub fn declare_all(&mut self, items: &'a [Item]) {
        for item in items {
            let waits = match &item.kind {
                ItemKind::StaticAssert(..) => true,
                _ => self.declare(item).is_err(),
            };
            if waits {
                self.deferred.push((item, self.scope));
            }
        }
    }

    /// Takes in a program that reads differently without `__CUDA_ARCH__`. The device's declarations stand,
    /// and the host's text adds its own bodies for functions and whatever only it declares.
    pub fn declare_host_versions(&mut self, device: &'a [Item], host: &'a [Item]) {
        let mut shared: Vec<_> = device.iter().filter(|_| !host.is_empty()).map(|item| item.span).collect();
        crate::sort::by_key(&mut shared, |&span| span);
        for item in host {
            if shared.binary_search(&item.span).is_err() && self.is_for_host_alone(item) {
                self.declare_all(std::slice::from_ref(item));
            }
            ast::Node::Item(item).walk(&mut |node| {
                if let ast::Node::Item(Item { kind: ItemKind::Function(function), .. }) = node {
                    // The functions that one macro defines share a span.
                    self.host_versions
                        .entry(function.path.last.ident.span)
                        .and_modify(|twin| *twin = None)
                        .or_insert(Some(function));
                }
                matches!(node, ast::Node::Item(_))
            });
        }
    }

    /// Whether an item of the host's text neither serves the device nor repeats a name that is declared.
    fn is_for_host_alone(&self, item: &Item) -> bool {
        let name = match &item.kind {
            ItemKind::Function(function) => {
                let has = |keyword| function.specifiers.has(keyword);
                let mut defined = self.definitions.get(&function.path.name()).into_iter().flatten();
                return (has(Keyword::Host) || !has(Keyword::Device))
                    && defined.all(|&other| self.functions[other].is_library());
            }
            ItemKind::Variable(variable) => variable.path.name(),
            ItemKind::Class(class) => class.path.name(),
            ItemKind::Alias(alias) => alias.ident.name,
            _ => return true,
        };
        let scope = &self.scopes[self.scope];
        !scope.names.contains_key(&name) && !scope.tags.contains_key(&name)
    }

    /// Checks assertions, and tries again what used a name before it was declared.
    pub fn declare_deferred(&mut self) {
        for (item, scope) in std::mem::take(&mut self.deferred) {
            let Err(fault) = self.within(scope, |this| this.declare(item)) else { continue };
            match &item.kind {
                ItemKind::Using(path) => self.within(scope, |this| this.poison(path.name(), &fault)),
                ItemKind::NamespaceAlias(ident, _) => {
                    self.within(scope, |this| this.poison(ident.name, &fault))
                }
                ItemKind::UsingNamespace(_) => {}
                _ => self.faults.push(fault),
            }
        }
    }

    /// Declares anything but a field or a local variable.
    pub(super) fn declare(&mut self, item: &'a Item) -> Checked<()> {
        match &item.kind {
            ItemKind::Function(function) => self.declare_function(function, None),
            ItemKind::Variable(variable) if variable.path.is_qualified() => {
                self.member_definitions.entry(variable.path.name()).or_default().push((variable, self.scope));
            }
            ItemKind::Variable(variable) if variable.heads.own.is_some() => {
                self.declare_template(item, &variable.path)?
            }
            ItemKind::Variable(variable) => self.declare_variable(variable)?,
            ItemKind::Bindings(_) => {
                return Err(unsupported(item.span, "a structured binding outside a function"));
            }
            ItemKind::Alias(alias) if alias.heads.own.is_some() => self.add_template(item, alias.ident.name),
            ItemKind::Alias(alias) => self.declare_alias(alias),
            ItemKind::Class(class) if class.heads.own.is_some() => {
                self.declare_template(item, &class.path)?
            }
            ItemKind::Class(class) => self.declare_class(class)?,
            ItemKind::Enum(list) => self.declare_enum(list),
            ItemKind::Namespace(ident, items) => {
                let scope = self.open_namespace(ident.name);
                self.within(scope, |this| this.declare_all(items));
            }
            ItemKind::NamespaceAlias(ident, path) => {
                let entity = self.resolve(path, Want::Type, Usage::Scope)?;
                self.bind(ident.name, entity);
            }
            ItemKind::UsingNamespace(path) => match self.resolve(path, Want::Type, Usage::Scope)? {
                Entity::Namespace(used) if self.scopes[self.scope].imports.contains(&used) => {}
                Entity::Namespace(used) => self.scopes[self.scope].imports.push(used),
                _ => bail!(path.span, "`{}` is not a namespace", path.name()),
            },
            ItemKind::Using(path) => match self.resolve(path, Want::Anything, Usage::Value)? {
                Entity::Functions(functions) => self.overload(self.scope, path.name(), &functions),
                entity => self.bind(path.name(), entity),
            },
            ItemKind::StaticAssert(cond, message) => {
                if !self.constant_condition(cond)? {
                    bail!(
                        cond.span,
                        "this static assertion fails{}{message}",
                        if message.is_empty() { "" } else { ": " }
                    );
                }
            }
            ItemKind::Invalid(invalid) => {
                for ident in &invalid.names {
                    self.unparsed.entry(ident.name).or_insert_with(|| invalid.error.clone());
                }
            }
        }
        Ok(())
    }

    /// What the program adds to one of the library's namespaces goes in a scope of its own.
    fn open_namespace(&mut self, name: Name) -> ScopeId {
        if let Some(&Entity::Namespace(scope)) = self.scopes[self.scope].names.get(&name) {
            return scope;
        }
        let imports = match self.member_of(self.scope, name, Want::Type) {
            Some(Entity::Namespace(in_library)) => vec![in_library],
            _ => Vec::new(),
        };
        let scope = self.scopes.alloc(Scope {
            parent: Some(self.scope),
            owner: Owner::Namespace(name),
            imports,
            ..Scope::default()
        });
        self.bind(name, Entity::Namespace(scope));
        scope
    }

    fn declare_class(&mut self, decl: &'a ast::Class) -> Checked<()> {
        if decl.path.last.arguments.is_some() {
            return Ok(());
        }
        let (home, name) = (self.qualifier_scope(&decl.path)?.unwrap_or(self.scope), decl.path.name());
        let earlier = self.scopes[home].tags.get(&name).and_then(|tag| match tag {
            Entity::Type(ty) => self.program.class_of(*ty),
            _ => None,
        });
        let class =
            earlier.unwrap_or_else(|| self.within(home, |this| this.declare_tag(decl.path.last.ident)));
        match (self.classes[class].decl, &decl.members) {
            (_, None) => {}
            (None, _) => self.classes[class].decl = Some(decl),
            (Some(first), _) => {
                return Err(with_hint(
                    mistake(decl.path.span, format!("`{name}` is defined twice")),
                    first.path.span,
                    "the first is here",
                ));
            }
        }
        Ok(())
    }

    /// Declares a class that has no definition yet.
    pub(super) fn declare_tag(&mut self, ident: Ident) -> ClassId {
        let class = self.new_class(ident, self.qualified(self.scope, ident.name));
        let ty = self.program.class_type(class);
        self.scopes[self.scope].tags.insert(ident.name, Entity::Type(ty));
        class
    }
}
