//! Scopes, what names stand for in them, and the search for a name.
//!
//! The program's global scope imports the library's. So the user's names hide the library's, functions of
//! one name overload each other, and library code never sees the user's names but through its arguments.

use la_arena::Idx;

use super::*;
use crate::ir;

pub type ScopeId = Idx<Scope>;

#[derive(Default)]
pub struct Scope {
    pub parent: Option<ScopeId>,
    pub owner: Owner,
    pub names: FxHashMap<Name, Entity>,
    /// Classes and enumerations, which any other name hides.
    pub tags: FxHashMap<Name, Entity>,
    /// Namespaces that are used.
    pub imports: Vec<ScopeId>,
}

#[derive(Clone, Copy, Default)]
pub enum Owner {
    /// A block, a list of parameters or the global namespace.
    #[default]
    None,
    Namespace(Name),
    Class(ClassId),
}

/// What a name stands for. The first five kinds are template arguments too.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Entity {
    Type(Type),
    /// A signed value is extended to 64 bits.
    Constant(Type, u64),
    Address(Type, Symbol),
    /// A class, alias or variable template.
    Template(usize),
    Pack(Rc<[Entity]>),
    Alias(usize),
    Namespace(ScopeId),
    Functions(Rc<Vec<FnId>>),
    Variable(VarId),
    Local(LocalId),
    Field(ClassId, usize),
    Enumerator(EnumId, usize),
    /// An expression: a capture, a structured binding or `this`.
    Binding(usize),
    /// `threadIdx` and its like.
    Index(ir::Index),
    /// Its declaration has a fault, which each use repeats.
    Poisoned(usize),
}

/// Which names a search heeds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Want {
    Anything,
    /// Types, templates and namespaces.
    Type,
    Tag,
}

impl Scope {
    pub fn importing(scope: ScopeId) -> Self {
        Self { imports: vec![scope], ..Self::default() }
    }

    fn get(&self, name: Name, want: Want) -> Option<&Entity> {
        let named = self.names.get(&name).filter(|entity| match want {
            Want::Anything => true,
            Want::Type => matches!(
                entity,
                Entity::Type(_)
                    | Entity::Template(_)
                    | Entity::Pack(_)
                    | Entity::Alias(_)
                    | Entity::Namespace(_)
                    | Entity::Poisoned(_)
            ),
            Want::Tag => false,
        });
        named.or_else(|| self.tags.get(&name))
    }
}

/// Joins what two scopes hold under one name. Functions overload; otherwise the first hides the second.
pub fn merge(first: Option<Entity>, second: Option<Entity>) -> Option<Entity> {
    match (first, second) {
        (Some(Entity::Functions(mut all)), Some(Entity::Functions(more))) => {
            if !Rc::ptr_eq(&all, &more) {
                let fresh: Vec<_> = more.iter().filter(|function| !all.contains(function)).collect();
                Rc::make_mut(&mut all).extend(fresh);
            }
            Some(Entity::Functions(all))
        }
        (first, second) => first.or(second),
    }
}

impl Checker<'_> {
    pub(super) fn new_scope(&mut self, parent: ScopeId) -> ScopeId {
        self.scopes.alloc(Scope { parent: Some(parent), ..Scope::default() })
    }

    /// A scope and those around it, innermost first.
    pub(super) fn enclosing(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self.scopes[scope].parent)
    }

    pub(super) fn is_namespace(&self, scope: ScopeId) -> bool {
        matches!(self.scopes[scope], Scope { parent: None, .. } | Scope { owner: Owner::Namespace(_), .. })
    }

    pub(super) fn namespace_around(&self, scope: ScopeId) -> ScopeId {
        self.enclosing(scope).find(|&scope| self.is_namespace(scope)).unwrap_or(self.global)
    }

    /// A name with the namespaces and the class around a scope.
    pub(super) fn qualified(&self, scope: ScopeId, name: Name) -> String {
        let mut text = name.to_string();
        for scope in self.enclosing(scope) {
            match self.scopes[scope].owner {
                Owner::None => {}
                Owner::Namespace(namespace) => text = format!("{namespace}::{text}"),
                Owner::Class(class) => return format!("{}::{text}", self.program.classes[class].name),
            }
        }
        text
    }

    /// Gives a name a meaning in the current scope.
    pub(super) fn bind(&mut self, name: Name, entity: Entity) {
        self.scopes[self.scope].names.insert(name, entity);
    }

    pub(super) fn binding(&mut self, expr: Expr) -> Entity {
        self.bindings.push(expr);
        Entity::Binding(self.bindings.len() - 1)
    }

    pub(super) fn poison(&mut self, name: Name, fault: &Fault) {
        self.poisons.push(fault.clone());
        self.bind(name, Entity::Poisoned(self.poisons.len() - 1));
    }

    /// Adds to the functions of a name, in a scope.
    pub(super) fn overload(&mut self, scope: ScopeId, name: Name, functions: &[FnId]) {
        let entity = self.scopes[scope].names.entry(name).or_insert_with(|| Entity::Functions(Rc::default()));
        match entity {
            Entity::Functions(all) => Rc::make_mut(all).extend(functions),
            _ => *entity = Entity::Functions(Rc::new(functions.to_vec())),
        }
    }

    /// Searches outwards from the current scope. The names of a namespace that is used count as those of
    /// the innermost scope that holds both.
    pub(super) fn lookup(&self, name: Name, want: Want) -> Option<Entity> {
        let mut used: Vec<ScopeId> = Vec::new();
        self.enclosing(self.scope).find_map(|id| {
            let scope = &self.scopes[id];
            if let Owner::Class(class) = scope.owner {
                return self.class_member(class, name, want);
            }
            used.extend(&scope.imports);
            let holds = |&&import: &&ScopeId| {
                scope.parent.is_none() || self.enclosing(import).any(|outer| outer == id)
            };
            let imported = used.iter().filter(holds).map(|&import| self.namespace_member(import, name, want));
            imported.fold(scope.get(name, want).cloned(), merge)
        })
    }

    /// Searches a namespace, an enumeration or a class whose members are declared.
    pub(super) fn member_of(&self, scope: ScopeId, name: Name, want: Want) -> Option<Entity> {
        match self.scopes[scope].owner {
            Owner::Class(class) => self.class_member(class, name, want),
            _ => self.namespace_member(scope, name, want),
        }
    }

    fn namespace_member(&self, scope: ScopeId, name: Name, want: Want) -> Option<Entity> {
        const MAX_SEARCHED: usize = 64;
        let mut found = self.scopes[scope].get(name, want).cloned();
        let (mut queue, mut next) = (self.scopes[scope].imports.clone(), 0);
        while let Some(&import) = queue.get(next).filter(|_| next < MAX_SEARCHED) {
            found = merge(found, self.scopes[import].get(name, want).cloned());
            for further in self.scopes[import].imports.iter().take(MAX_SEARCHED) {
                if !queue.contains(further) && queue.len() < MAX_SEARCHED {
                    queue.push(*further);
                }
            }
            next += 1;
        }
        found
    }

    pub(super) fn class_member(&self, class: ClassId, name: Name, want: Want) -> Option<Entity> {
        let info = &self.classes[class];
        let own = self.scopes[info.scope].get(name, want).cloned();
        own.or_else(|| info.bases.iter().find_map(|&base| self.class_member(base, name, want)))
    }

    /// Adds the functions of a name that stand beside the types of some arguments.
    pub(super) fn argument_lookup(
        &mut self,
        name: Name,
        args: &[Expr],
        mut found: Option<Entity>,
    ) -> Option<Entity> {
        const MAX_ASSOCIATED: usize = 64;
        let (mut types, mut next): (Vec<Type>, _) = (args.iter().map(|arg| arg.ty).collect(), 0);
        let mut scopes = Vec::new();
        while let Some(&ty) = types.get(next).filter(|_| next < MAX_ASSOCIATED) {
            next += 1;
            match self.program.kind(ty) {
                TypeKind::Pointer(inner) | TypeKind::Array(inner, _) => types.push(inner),
                TypeKind::Enum(id) => scopes.push(self.namespace_around(self.enums[id].scope)),
                TypeKind::Class(class) => {
                    _ = self.declare_members(class);
                    let info = &self.classes[class];
                    let friends = info
                        .friends
                        .iter()
                        .copied()
                        .filter(|&friend| self.program.functions[friend].name == name);
                    let friends: Vec<_> = friends.collect();
                    found = merge(found, (!friends.is_empty()).then(|| Entity::Functions(Rc::new(friends))));
                    scopes.push(self.namespace_around(info.scope));
                    let arguments = info.instance.iter().flat_map(|(_, arguments)| arguments.iter());
                    types.extend(arguments.filter_map(|argument| {
                        if let Entity::Type(ty) = argument { Some(*ty) } else { None }
                    }));
                    types.extend(info.bases.iter().map(|&base| self.program.class_type(base)));
                }
                _ => {}
            }
        }
        scopes.dedup();
        let members = scopes.iter().map(|&scope| {
            let scope = if scope == self.library { self.global } else { scope };
            self.namespace_member(scope, name, Want::Anything)
                .filter(|entity| matches!(entity, Entity::Functions(_)))
        });
        members.fold(found, merge)
    }

    /// Something that the language itself needs from the library, by its qualified name.
    pub(super) fn library_entity(&self, qualified: &str, span: Span) -> Checked<Entity> {
        let found =
            qualified.split("::").try_fold(Entity::Namespace(self.library), |outer, name| match outer {
                Entity::Namespace(scope) => self.namespace_member(scope, Name::new(name), Want::Anything),
                _ => None,
            });
        found.ok_or_else(|| unsupported(span, &format!("this use of `{qualified}`")))
    }
}
