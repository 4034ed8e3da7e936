//! Constructors, destructors and assignment: what a class gets unasked, and what they do to its parts.

use super::function::Special;
use super::*;
use crate::front::ast::{Definition, Init, Role};

#[derive(Clone, Copy, Default)]
pub struct Traits {
    pub inherits_constructors: bool,
    pub is_aggregate: bool,
    /// Making one without arguments does something.
    pub needs_constructor: bool,
    /// Copying one is more than copying its bytes.
    pub needs_copy_constructor: bool,
    pub needs_assignment: bool,
}

/// A base or a field.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub ty: Type,
    pub offset: u64,
    /// Absent for a base.
    pub field: Option<Field>,
    /// A field's default value.
    pub init: Option<&'a Init>,
}

impl Part<'_> {
    /// Its place in an object. That of a reference holds the pointer.
    pub fn of(&self, object: Expr) -> Expr {
        let bits = self.field.and_then(|field| field.bits);
        object.within(|base| Kind::Field(base, self.offset, bits)).retyped(self.ty)
    }
}

impl<'a> Checker<'a> {
    /// The bases and fields of a class that is laid out, in the order that they are made.
    pub(super) fn parts(&mut self, class: ClassId) -> Vec<Part<'a>> {
        let mut parts = Vec::new();
        for (base, offset) in self.program.classes[class].bases.clone() {
            parts.push(Part { ty: self.program.class_type(base), offset, field: None, init: None });
        }
        for (index, &field) in self.program.classes[class].fields.iter().enumerate() {
            let init = self.classes[class]
                .fields
                .get(index)
                .map(|decl| &decl.init)
                .filter(|init| !matches!(init, Init::None));
            if field.bits.is_none() || field.name != "" {
                parts.push(Part { ty: field.ty, offset: field.offset, field: Some(field), init });
            }
        }
        parts
    }

    /// The traits of a class or of an array's elements, once complete. A scalar needs nothing.
    pub(super) fn traits(&self, ty: Type) -> Traits {
        self.program
            .class_of(self.program.innermost(ty))
            .map(|class| self.classes[class].traits)
            .unwrap_or_default()
    }

    /// Works out a class's traits, and declares the special members that it lacks.
    pub(super) fn declare_special_members(&mut self, class: ClassId) -> Checked<()> {
        let members: Vec<_> =
            self.classes[class].constructors.iter().chain(&self.classes[class].methods).copied().collect();
        let declared: Vec<_> =
            members.into_iter().filter_map(|member| Some((self.classify(member, class)?, member))).collect();
        let is_declared = |special| declared.iter().any(|each| each.0 == special);
        let has_destructor = self.derive_traits(class, &declared);
        let is_moved = is_declared(Special::MoveConstructor) || is_declared(Special::MoveAssignment);
        let is_plain = declared.iter().all(|each| each.0 == Special::DefaultConstructor);
        let implicit = [
            (Special::DefaultConstructor, self.classes[class].constructors.is_empty()),
            (Special::CopyConstructor, !is_moved),
            (Special::MoveConstructor, is_plain),
            (Special::CopyAssignment, !is_moved),
            (Special::MoveAssignment, is_plain),
            (Special::Destructor, has_destructor),
        ];
        self.inherit_constructors(class);
        for (special, _) in implicit.into_iter().filter(|&(special, is_due)| is_due && !is_declared(special))
        {
            self.declare_implicit(class, special);
        }
        self.fill_slots(class)?;
        if has_destructor && let Some(destructor) = self.destructor_of(class) {
            self.program.classes[class].destructor = Some(self.definition(destructor));
        }
        Ok(())
    }

    /// The destructor that a class declares, even if it does nothing.
    pub(super) fn destructor_of(&self, class: ClassId) -> Option<FnId> {
        self.classes[class]
            .methods
            .iter()
            .copied()
            .find(|&method| self.functions[method].role == Role::Destructor)
    }

    /// Which special member a function is. One that is defaulted is marked as that.
    fn classify(&mut self, function: FnId, class: ClassId) -> Option<Special> {
        let decl = self.functions[function].decl.filter(|decl| decl.heads.own.is_none())?;
        let params = &decl.signature().params;
        let special = match decl.role {
            Role::Destructor => Special::Destructor,
            Role::Constructor if params.is_empty() => Special::DefaultConstructor,
            Role::Plain | Role::Conversion if decl.path.name() != "operator=" => return None,
            role => {
                let (first, rest) = params.split_first()?;
                let is_named = matches!(*first.ty.innermost().kind, ast::TypeKind::Named(_));
                (is_named && rest.iter().all(|param| param.default.is_some())).then_some(())?;
                let ty = self.resolve_type(&first.ty).ok()?;
                (self.program.class_of(self.program.without_reference(ty)) == Some(class)).then_some(())?;
                match (role, matches!(self.program.kind(ty), TypeKind::RvalueReference(_))) {
                    (Role::Constructor, false) => Special::CopyConstructor,
                    (Role::Constructor, true) => Special::MoveConstructor,
                    (_, false) => Special::CopyAssignment,
                    (_, true) => Special::MoveAssignment,
                }
            }
        };
        self.functions[function].special = Some(special);
        Some(special)
    }

    /// Says whether destroying the class does anything.
    fn derive_traits(&mut self, class: ClassId, declared: &[(Special, FnId)]) -> bool {
        let parts = self.parts(class);
        let is_custom = |wanted: &[Special]| {
            declared
                .iter()
                .any(|&(special, member)| wanted.contains(&special) && !self.functions[member].is_generated())
        };
        let (info, Class { is_polymorphic, is_union, .. }) =
            (&self.classes[class], &self.program.classes[class]);
        let any = |needs: fn(Traits) -> bool| {
            *is_polymorphic || parts.iter().any(|part| needs(self.traits(part.ty)))
        };
        let has_constructor = info.constructors.iter().any(|&constructor| {
            self.functions[constructor]
                .decl
                .is_some_and(|decl| !matches!(decl.definition, Definition::Defaulted | Definition::Deleted))
        });
        let is_defaulted = declared.iter().any(|each| each.0 == Special::DefaultConstructor)
            && !is_custom(&[Special::DefaultConstructor]);
        let is_hidden = info.decl.is_none_or(|decl| decl.specifiers.has(Keyword::Private));
        let traits = Traits {
            is_aggregate: !(has_constructor
                || is_hidden
                || *is_polymorphic
                || info.traits.inherits_constructors),
            needs_constructor: has_constructor && !is_defaulted
                || parts.iter().any(|part| part.init.is_some())
                || any(|of| of.needs_constructor),
            needs_copy_constructor: is_custom(&[Special::CopyConstructor, Special::MoveConstructor])
                || any(|of| of.needs_copy_constructor),
            needs_assignment: is_custom(&[Special::CopyAssignment, Special::MoveAssignment])
                || any(|of| of.needs_assignment),
            ..info.traits
        };
        let is_virtual = *is_polymorphic && declared.iter().any(|each| each.0 == Special::Destructor);
        let has_destructor = is_custom(&[Special::Destructor])
            || is_virtual
            || !is_union && parts.iter().any(|part| self.program.destructor(part.ty).is_some());
        self.classes[class].traits = traits;
        has_destructor
    }

    fn inherit_constructors(&mut self, class: ClassId) {
        let info = &self.classes[class];
        let of_bases = info
            .bases
            .iter()
            .filter(|_| info.traits.inherits_constructors)
            .flat_map(|&base| &self.classes[base].constructors);
        let inherited: Vec<_> =
            of_bases.copied().filter(|&constructor| self.functions[constructor].special.is_none()).collect();
        self.classes[class].constructors.extend(inherited);
    }

    /// Makes each part of an object, with what `given` yields for it or else by default.
    pub(super) fn construct_parts(
        &mut self,
        class: ClassId,
        object: &Expr,
        given: &mut dyn FnMut(&mut Self, &Part<'a>) -> Checked<Option<Expr>>,
    ) -> Checked<Vec<Expr>> {
        let (parts, mut steps) = (self.parts(class), Vec::new());
        let bases = self.classes[class].bases.len();
        for index in 0..=parts.len() {
            if index == bases {
                steps.extend(self.install_tables(class, object)?);
            }
            let Some(part) = parts.get(index) else { break };
            let value = match given(self, part)? {
                Some(value) => value,
                None if part.init.is_some() => self.default_value(class, object, part)?,
                None if self.program.classes[class].is_union => continue,
                None => self.default_init(part.ty, object.span)?,
            };
            if !value.is_nothing() {
                steps.push(part.of(object.clone()).initialize(value));
            }
        }
        Ok(steps)
    }

    /// The value that a field's declaration gives it.
    pub(super) fn default_value(&mut self, class: ClassId, object: &Expr, part: &Part<'a>) -> Checked<Expr> {
        let scope = self.new_scope(self.classes[class].scope);
        self.within(scope, |this| {
            let pointer = this.address(object.clone());
            let pointer = this.binding(pointer);
            this.bind(this.this, pointer);
            this.initialize(part.ty, part.init.unwrap_or(&Init::None), object.span)
        })
    }

    /// What a constructor does before its body.
    pub(super) fn member_inits(
        &mut self,
        class: ClassId,
        object: &Expr,
        inits: &'a [(ast::Path, Init)],
    ) -> Checked<Vec<Expr>> {
        let (mut values, mut anonymous) = (Vec::new(), Vec::new());
        for (path, init) in inits {
            let entity = match path.as_plain().and_then(|name| self.class_member(class, name, Want::Anything))
            {
                Some(field @ Entity::Field(..)) => field,
                _ => self.resolve(path, Want::Type, Usage::Type)?,
            };
            match (self.entity_type(&entity, path.span)?, entity) {
                (Some(ty), _) if ty.bare() == object.ty => {
                    return Ok(vec![object.clone().initialize(self.initialize(ty, init, path.span)?)]);
                }
                (Some(ty), _) => values.push((Some(ty.bare()), path, init)),
                (None, Entity::Field(owner, _)) if owner == class => values.push((None, path, init)),
                (None, Entity::Field(owner, index)) => {
                    let place = self.field(object.clone(), owner, index)?;
                    anonymous.push(
                        self.initialize(place.ty, init, path.span).map(|value| place.initialize(value))?,
                    );
                }
                _ => bail!(path.span, "`{}` is neither a field nor a base", path.name()),
            }
        }
        let mut steps = self.construct_parts(class, object, &mut |this, part| {
            let given = values.iter().find(|(base, path, _)| match part.field {
                Some(field) => base.is_none() && field.name == path.name(),
                None => *base == Some(part.ty),
            });
            given.map(|(_, path, init)| this.initialize(part.ty, init, path.span)).transpose()
        })?;
        steps.append(&mut anonymous);
        Ok(steps)
    }

    /// What a destructor does after its body.
    pub(super) fn destroy_parts(&mut self, class: ClassId, object: &Expr) -> Vec<Stmt> {
        let parts = if self.program.classes[class].is_union { Vec::new() } else { self.parts(class) };
        let parts = parts.iter().filter(|part| self.program.destructor(part.ty).is_some());
        parts
            .map(|part| Stmt::Defer(Expr::effect(Kind::Destroy(part.of(object.clone())), object.span)))
            .collect()
    }

    /// The body of a copy or a move that the compiler writes.
    pub(super) fn copy_parts(
        &mut self,
        class: ClassId,
        special: Special,
        object: &Expr,
        mut source: Expr,
    ) -> Checked<Vec<Expr>> {
        if matches!(special, Special::MoveConstructor | Special::MoveAssignment) {
            source.category = Category::Xvalue;
        }
        let from = |part: &Part| part.of(source.clone()).retyped(part.ty.qualified_as(source.ty));
        if matches!(special, Special::CopyConstructor | Special::MoveConstructor) {
            return self.construct_parts(class, object, &mut |this, part| this.copy_of(from(part)).map(Some));
        }
        self.parts(class).iter().map(|part| self.assign_copy(part.of(object.clone()), from(part))).collect()
    }

    /// A copy of anything, even an array or the pointer that is a reference.
    pub(super) fn copy_of(&mut self, source: Expr) -> Checked<Expr> {
        let (ty, span) = (source.ty.bare(), source.span);
        if !self.traits(ty).needs_copy_constructor {
            return Ok(source.load());
        }
        if self.program.element(ty).is_none() {
            return self.construct(ty, vec![source], true, span);
        }
        let (slot, array) = self.object_under_construction(ty, span);
        let step = self.for_each_element(array, 0, &mut |this, element, index| {
            let from = this.element(source.clone(), index);
            Ok(element.initialize(this.copy_of(from)?))
        })?;
        Ok(Expr::value(Kind::Construct(slot, vec![step]), ty, span))
    }

    fn assign_copy(&mut self, target: Expr, source: Expr) -> Checked<Expr> {
        if !self.traits(target.ty).needs_assignment {
            return Ok(target.assign(source.load()));
        }
        if self.program.element(target.ty).is_none() {
            let span = target.span;
            return self.assignment(None, target, source, span);
        }
        self.for_each_element(target, 0, &mut |this, element, index| {
            let from = this.element(source.clone(), index);
            this.assign_copy(element, from)
        })
    }
}
