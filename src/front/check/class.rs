//! Declares the bases and members of a class, when something first looks inside it.

use super::scope::Owner;
use super::template::Arguments;
use super::*;
use crate::front::ast::{Item, ItemKind};

/// The most bases that one class may have, direct or not.
const MAX_BASES: usize = 256;

pub struct ClassInfo<'a> {
    pub ident: Ident,
    /// Its definition. That of an instance is chosen when its members are declared.
    pub decl: Option<&'a ast::Class>,
    /// The `typedef` that names it, where it has no name of its own.
    pub alias: Option<&'a ast::Alias>,
    pub scope: ScopeId,
    pub instance: Option<(usize, Arguments)>,
    pub members: Lazy<()>,
    pub layout: Lazy<()>,
    pub bases: Vec<ClassId>,
    /// How many bases it has, direct or not.
    ancestors: usize,
    pub fields: Vec<&'a ast::Variable>,
    /// Every member function but the constructors.
    pub methods: Vec<FnId>,
    pub constructors: Vec<FnId>,
    /// The friends that are defined within it.
    pub friends: Vec<FnId>,
    pub traits: special::Traits,
    /// The function in each slot of its virtual table.
    pub slots: Vec<FnId>,
    pub closure: Option<lambda::Closure>,
}

impl<'a> Checker<'a> {
    /// A class within the current scope.
    pub(super) fn new_class(&mut self, ident: Ident, name: String) -> ClassId {
        let class = self.program.classes.alloc(Class { name: shortened(name), ..Class::default() });
        let scope = self.scopes.alloc(Scope {
            parent: Some(self.scope),
            owner: Owner::Class(class),
            ..Scope::default()
        });
        let info = ClassInfo {
            ident,
            decl: None,
            alias: None,
            scope,
            instance: None,
            members: Lazy::Pending,
            layout: Lazy::Pending,
            bases: Vec::new(),
            ancestors: 0,
            fields: Vec::new(),
            methods: Vec::new(),
            constructors: Vec::new(),
            friends: Vec::new(),
            traits: special::Traits::default(),
            slots: Vec::new(),
            closure: None,
        };
        self.classes.insert(class, info);
        class
    }

    /// While that is under way, the members declared so far can be found.
    pub(super) fn declare_members(&mut self, class: ClassId) -> Checked<()> {
        let info = &self.classes[class];
        match &info.members {
            Lazy::Busy => return Ok(()),
            Lazy::Pending if info.decl.is_none() && info.instance.is_none() => {
                return Err(self.incomplete(class, info.ident.span));
            }
            _ => {}
        }
        self.once(
            |this| &mut this.classes[class].members,
            info.ident,
            |this| {
                let decl = this.class_definition(class)?;
                this.scope = this.classes[class].scope;
                let ty = this.program.class_type(class);
                this.scopes[this.scope].tags.insert(decl.path.name(), Entity::Type(ty));
                this.declare_bases(class, decl)?;
                let members = decl.members.as_deref().unwrap_or_default();
                members.iter().try_for_each(|member| this.declare_member(class, member))
            },
        )
    }

    pub(super) fn incomplete(&self, class: ClassId, span: Span) -> Fault {
        let name = self.classes[class].ident.name;
        let incomplete =
            || mistake(span, format!("`{}` is declared but not defined", self.program.classes[class].name));
        self.unparsed.get(&name).cloned().unwrap_or_else(incomplete)
    }

    fn class_definition(&mut self, class: ClassId) -> Checked<&'a ast::Class> {
        if let Some((template, arguments)) = self.classes[class].instance.clone() {
            let (item, outer) = self.specialization(template, &arguments)?;
            self.scopes[self.classes[class].scope].parent = Some(outer);
            if let ItemKind::Class(decl) = &item.kind {
                self.classes[class].decl = decl.members.as_ref().map(|_| &**decl);
            }
        }
        self.classes[class].decl.ok_or_else(|| self.incomplete(class, self.classes[class].ident.span))
    }

    fn declare_bases(&mut self, class: ClassId, decl: &'a ast::Class) -> Checked<()> {
        for written in &decl.bases {
            let mut types = Vec::new();
            self.push_types(written, &mut types)?;
            for ty in types {
                let Some(base) = self.program.class_of(ty) else {
                    bail!(written.span, "`{}` is not a class", self.spell(ty))
                };
                if matches!(self.classes[base].members, Lazy::Busy) {
                    bail!(written.span, "`{}` cannot be its own base", self.spell(ty));
                }
                self.declare_members(base)?;
                self.classes[class].ancestors += 1 + self.classes[base].ancestors;
                if self.classes[class].ancestors > MAX_BASES {
                    return Err(
                        self.exhaust(written.span, format!("a class may have at most {MAX_BASES} bases"))
                    );
                }
                self.classes[class].bases.push(base);
            }
        }
        Ok(())
    }

    fn declare_member(&mut self, class: ClassId, item: &'a Item) -> Checked<()> {
        match &item.kind {
            ItemKind::Function(function) => self.declare_function(function, Some(class)),
            ItemKind::Variable(field) if !field.specifiers.has(Keyword::Static) => {
                self.declare_field(class, field)?
            }
            ItemKind::Using(path)
                if path.qualifiers.last().is_some_and(|base| base.ident.name == path.name()) =>
            {
                self.classes[class].traits.inherits_constructors = true;
            }
            // An assertion may need the layout, so it waits for that.
            ItemKind::StaticAssert(..) => {}
            ItemKind::Invalid(invalid) => match invalid.function {
                Some(function) => self.poison(function.name, &invalid.error),
                None => return Err(invalid.error.clone()),
            },
            _ => self.declare(item)?,
        }
        Ok(())
    }

    /// The fields of an anonymous union or struct are named as the class's own.
    fn declare_field(&mut self, class: ClassId, field: &'a ast::Variable) -> Checked<()> {
        let (name, index) = (field.path.name(), self.classes[class].fields.len());
        self.classes[class].fields.push(field);
        if name != "" {
            self.bind(name, Entity::Field(class, index));
            return Ok(());
        }
        let ty = self.resolve_type(&field.ty)?;
        self.fields_named_in(ty)?.into_iter().for_each(|(name, entity)| self.bind(name, entity));
        Ok(())
    }

    /// The fields that can be named in a type, if it is a class.
    pub(super) fn fields_named_in(&mut self, ty: Type) -> Checked<Vec<(Name, Entity)>> {
        let Some(class) = self.program.class_of(ty) else { return Ok(Vec::new()) };
        self.declare_members(class)?;
        let names = self.scopes[self.classes[class].scope].names.iter();
        Ok(names
            .filter(|(_, entity)| matches!(entity, Entity::Field(..)))
            .map(|(name, entity)| (*name, entity.clone()))
            .collect())
    }

    /// Where a base lies in a class, and how many derivations away it is.
    pub(super) fn base_offset(&mut self, class: ClassId, base: ClassId) -> Option<(u64, u32)> {
        if class == base {
            return Some((0, 0));
        }
        self.declare_members(class).ok().filter(|()| !self.classes[class].bases.is_empty())?;
        _ = self.lay_out(class, Span::NONE);
        self.program.classes[class].bases.clone().into_iter().find_map(|(direct, at)| {
            self.base_offset(direct, base).map(|(offset, distance)| (at + offset, distance + 1))
        })
    }

    /// [`Self::base_offset`] for two types, if both are classes.
    pub(super) fn derivation(&mut self, derived: Type, base: Type) -> Option<(u64, u32)> {
        self.base_offset(self.program.class_of(derived)?, self.program.class_of(base)?)
    }
}
