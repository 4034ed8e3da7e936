//! Follows qualified names to what they stand for.

use super::*;
use crate::front::ast::{Path, Root, Segment};

impl<'a> Checker<'a> {
    /// What a path stands for. Template arguments are applied, unless it names functions.
    pub(super) fn resolve(&mut self, path: &'a Path, want: Want, usage: Usage) -> Checked<Entity> {
        let found = self.find(path, want)?.ok_or_else(|| self.undeclared_path(path, usage))?;
        self.apply(found, &path.last)
    }

    /// What a path's last name stands for, without its template arguments. `None` if it is not declared.
    pub(super) fn find(&mut self, path: &'a Path, want: Want) -> Checked<Option<Entity>> {
        let scope = self.qualifier_scope(path)?;
        self.find_in(scope, path.name(), want)
    }

    pub(super) fn find_in(
        &mut self,
        scope: Option<ScopeId>,
        name: Name,
        want: Want,
    ) -> Checked<Option<Entity>> {
        match scope.map_or_else(|| self.lookup(name, want), |scope| self.member_of(scope, name, want)) {
            Some(Entity::Poisoned(index)) => Err(self.poisons[index].clone()),
            found => Ok(found),
        }
    }

    /// The scope that a path's qualifiers name, if it has any.
    pub(super) fn qualifier_scope(&mut self, path: &'a Path) -> Checked<Option<ScopeId>> {
        let mut scope = match &path.root {
            Root::Here => None,
            Root::Global => self.enclosing(self.scope).last(),
            Root::Type(ty) => {
                let entity = Entity::Type(self.resolve_type(ty)?);
                Some(self.scope_of(entity, ty.span)?)
            }
        };
        for segment in &path.qualifiers {
            let found = self.find_in(scope, segment.ident.name, Want::Type)?;
            let found = found.ok_or_else(|| self.undeclared_in(scope, segment.ident, Usage::Scope))?;
            let entity = self.apply(found, segment)?;
            scope = Some(self.scope_of(entity, segment.ident.span)?);
        }
        Ok(scope)
    }

    fn scope_of(&mut self, entity: Entity, span: Span) -> Checked<ScopeId> {
        if let Entity::Namespace(scope) = entity {
            return Ok(scope);
        }
        let ty = self
            .entity_type(&entity, span)?
            .ok_or_else(|| mistake(span, "expected a namespace or a class before `::`"))?;
        match self.program.kind(self.program.without_reference(ty)) {
            TypeKind::Class(class) => self.declare_members(class).map(|()| self.classes[class].scope),
            TypeKind::Enum(id) => Ok(self.enums[id].scope),
            _ => bail!(span, "`{}` is not a class, so it has no members", self.spell(ty)),
        }
    }

    /// Applies a segment's template arguments, if it has any, to what its name stands for.
    pub(super) fn apply(&mut self, entity: Entity, segment: &'a Segment) -> Checked<Entity> {
        let Some(arguments) = segment.arguments.as_ref().filter(|_| !matches!(entity, Entity::Functions(_)))
        else {
            return Ok(entity);
        };
        let Ident { name, span } = segment.ident;
        let template =
            self.as_template(&entity).ok_or_else(|| mistake(span, format!("`{name}` is not a template")))?;
        let arguments = self.template_arguments(arguments)?;
        self.instance(template, arguments, span)
    }

    /// Within a class template, its own name stands for the template as well as the instance.
    pub(super) fn as_template(&self, entity: &Entity) -> Option<usize> {
        match entity {
            Entity::Template(template) => Some(*template),
            Entity::Type(ty) => Some(self.classes[self.program.class_of(*ty)?].instance.as_ref()?.0),
            _ => None,
        }
    }
}
