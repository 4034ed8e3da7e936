//! Resolves types as they are written, with aliases and enumerations.

use super::*;
use crate::front::ast::TypeKind as Written;

const MAX_DIMENSIONS: usize = 32;
/// The most bytes in one object.
pub const MAX_SIZE: u64 = 1 << 40;

pub struct AliasInfo<'a> {
    decl: &'a ast::Alias,
    scope: ScopeId,
    ty: Lazy<Type>,
}

pub struct EnumInfo<'a> {
    decl: &'a ast::Enum,
    pub scope: ScopeId,
    /// Those worked out so far, as 64-bit integers.
    values: Vec<u64>,
    state: Lazy<()>,
}

impl<'a> Checker<'a> {
    pub(super) fn resolve_type(&mut self, ty: &'a ast::Type) -> Checked<Type> {
        let resolved = self.nested(ty.span, |this| this.unqualified_type(ty))?;
        let takes_qualifiers = !matches!(
            self.program.kind(resolved),
            TypeKind::Reference(_) | TypeKind::RvalueReference(_) | TypeKind::Function(_)
        );
        Ok(if takes_qualifiers { resolved.with(ty.is_const, ty.is_volatile) } else { resolved })
    }

    fn unqualified_type(&mut self, ty: &'a ast::Type) -> Checked<Type> {
        let span = ty.span;
        Ok(match &*ty.kind {
            Written::Builtin(builtin) => Type::builtin(*builtin),
            Written::Named(path) => self.named_type(path)?,
            Written::Tagged(path) => self.tagged_type(path)?,
            Written::Auto | Written::DecltypeAuto => self.frame.auto.unwrap_or(Type::UNRESOLVED),
            Written::Decltype(expr) => {
                let checked = self.unevaluated(expr)?;
                self.declared_type(expr, &checked)
            }
            Written::Pointer(to) => {
                let to = self.resolve_type(to)?;
                if self.program.referent(to).is_some() {
                    bail!(span, "there is no pointer to a reference");
                }
                self.program.pointer(to)
            }
            Written::Reference(to) | Written::RvalueReference(to) => {
                let to = self.resolve_type(to)?;
                if to.is_void() {
                    bail!(span, "there is no reference to `void`");
                }
                self.program.reference(to, matches!(*ty.kind, Written::RvalueReference(_)))
            }
            Written::Array(element, extent) => self.array_type(element, extent.as_ref(), span)?,
            Written::Function(signature) => {
                let params = self.params(signature)?.iter().map(|param| param.ty.bare()).collect();
                let result = self.resolve_type(&signature.result)?;
                self.program.function(FunctionType { result, params, is_variadic: signature.is_variadic })
            }
            Written::Expansion(_) => bail!(span, "a pack cannot be expanded here"),
            Written::Unsupported(what) => return Err(unsupported(span, what)),
        })
    }

    fn named_type(&mut self, path: &'a ast::Path) -> Checked<Type> {
        let entity = self.resolve(path, Want::Type, Usage::Type)?;
        let problem =
            if matches!(entity, Entity::Template(_)) { "needs template arguments" } else { "is not a type" };
        self.entity_type(&entity, path.span)?
            .ok_or_else(|| mistake(path.span, format!("`{}` {problem}", path.name())))
    }

    /// As in C, `struct name` declares the class if nothing else has.
    fn tagged_type(&mut self, path: &'a ast::Path) -> Checked<Type> {
        let Some(name) = path.as_plain() else { return self.named_type(path) };
        if let Some(ty) =
            self.lookup(name, Want::Tag).map(|tag| self.entity_type(&tag, path.span)).transpose()?.flatten()
        {
            return Ok(ty);
        }
        let is_being_defined = |entity: &Entity| match entity {
            Entity::Alias(alias) => matches!(self.aliases[*alias].ty, Lazy::Busy),
            _ => false,
        };
        if self.lookup(name, Want::Type).is_some_and(|entity| !is_being_defined(&entity))
            || self.unparsed.contains_key(&name)
        {
            return self.named_type(path);
        }
        let class = self.within(self.namespace_around(self.scope), |this| this.declare_tag(path.last.ident));
        Ok(self.program.class_type(class))
    }

    /// The type that an entity is, if it is one.
    pub(super) fn entity_type(&mut self, entity: &Entity, span: Span) -> Checked<Option<Type>> {
        let ty = match *entity {
            Entity::Type(ty) => ty,
            Entity::Alias(alias) => {
                let AliasInfo { decl, scope, .. } = self.aliases[alias];
                self.once(
                    |this| &mut this.aliases[alias].ty,
                    decl.ident,
                    |this| this.within(scope, |this| this.resolve_type(&decl.ty)),
                )?
            }
            Entity::Pack(_) => bail!(span, "this pack must be expanded with `...`"),
            _ => return Ok(None),
        };
        if let TypeKind::Enum(id) = self.program.kind(ty) {
            self.number_enum(id)?;
        }
        Ok(Some(ty))
    }

    /// Whether a type is written with `__restrict__`, or names an alias that is.
    pub(super) fn is_restrict(&mut self, mut ty: &'a ast::Type) -> bool {
        const MAX_ALIASES: usize = 4;
        for _ in 0..MAX_ALIASES {
            let Some(path) = ty.as_path().filter(|_| !ty.is_restrict) else { break };
            ty = match self.find(path, Want::Type) {
                Ok(Some(Entity::Alias(alias))) => &self.aliases[alias].decl.ty,
                Ok(Some(Entity::Template(template)))
                    if let ast::ItemKind::Alias(alias) = &self.templates[template].item.kind =>
                {
                    &alias.ty
                }
                _ => break,
            };
        }
        ty.is_restrict
    }

    /// What `decltype` gives for an expression.
    pub(super) fn declared_type(&mut self, written: &ast::Expr, expr: &Expr) -> Type {
        let is_name = matches!(written.kind, ast::ExprKind::Path(_) | ast::ExprKind::Member { .. });
        match &expr.kind {
            Kind::Deref(pointer, _) if is_name => match &pointer.kind {
                Kind::Load(reference) if self.program.referent(reference.ty).is_some() => reference.ty,
                _ => expr.ty,
            },
            _ if is_name || !expr.is_place() => expr.ty,
            _ => self.program.reference(expr.ty, expr.category == Category::Xvalue),
        }
    }

    fn array_type(
        &mut self,
        element: &'a ast::Type,
        extent: Option<&'a ast::Expr>,
        span: Span,
    ) -> Checked<Type> {
        let element = self.resolve_type(element)?;
        let dimensions = std::iter::successors(Some(element), |&ty| self.program.element(ty)).count();
        if dimensions > MAX_DIMENSIONS {
            return Err(self.exhaust(span, format!("an array may have at most {MAX_DIMENSIONS} dimensions")));
        }
        if element.is_void() || self.program.referent(element).is_some() {
            bail!(span, "there is no array of `{}`", self.spell(element));
        }
        let extent = extent.map_or(Ok(Extent::Unknown), |extent| self.extent(extent))?;
        Ok(self.program.array(element, extent))
    }

    fn extent(&mut self, written: &'a ast::Expr) -> Checked<Extent> {
        let uses = self.runtime_uses;
        let count = self.expr(written).and_then(|count| self.integer(count))?;
        let count = self.scalar_cast(count, Type::LONG);
        if count.as_constant().is_none() && self.runtime_uses != uses && self.frame.allows_runtime_extents {
            let local = self.hidden_local(Type::LONG, written.span);
            self.frame.prelude.push(Stmt::Declare(local, count));
            return Ok(Extent::Runtime(local));
        }
        match self.constant_value(count)? as i64 {
            count @ ..0 => bail!(written.span, "an array cannot have {count} elements"),
            count => Ok(Extent::Fixed(count as u64)),
        }
    }

    /// Makes sure that a type's size is known.
    pub(super) fn complete(&mut self, ty: Type, span: Span) -> Checked<()> {
        if let Some(class) = self.program.class_of(self.program.innermost(ty)) {
            self.lay_out(class, span)?;
        }
        if self.program.size_of(ty) > MAX_SIZE {
            let message = format!("`{}` passes the limit of 2^40 bytes for one object", self.spell(ty));
            return Err(Rc::new(Diagnostic::error("limit", span, message)));
        }
        Ok(())
    }

    /// The largest alignment that some specifiers ask for, or 1.
    pub(super) fn alignment(&mut self, specifiers: &'a ast::Specifiers) -> Checked<u32> {
        const MAX_ALIGNMENT: u64 = 1 << 16;
        specifiers.alignments.iter().try_fold(1, |most, written| {
            let align = match self.template_argument(written)? {
                Entity::Type(ty) => {
                    self.complete(ty, written.span()).map(|()| self.program.align_of(ty).into())?
                }
                Entity::Constant(_, align) if align.is_power_of_two() && align <= MAX_ALIGNMENT => align,
                _ => bail!(written.span(), "an alignment must be a power of two, up to {MAX_ALIGNMENT}"),
            };
            Ok(most.max(align as u32))
        })
    }

    /// An unnamed class takes the name and the attributes of its `typedef`.
    pub(super) fn declare_alias(&mut self, decl: &'a ast::Alias) {
        if let Written::Tagged(path) = &*decl.ty.kind
            && path.name().as_str().starts_with('(')
            && let Some(Entity::Type(ty)) = self.lookup(path.name(), Want::Tag)
        {
            let name = self.qualified(self.scope, decl.ident.name);
            match self.program.kind(ty) {
                TypeKind::Class(class) => {
                    (self.program.classes[class].name, self.classes[class].alias) = (name, Some(decl))
                }
                TypeKind::Enum(id) => self.program.enums[id].name = name,
                _ => {}
            }
        }
        // `typedef T T;` changes nothing.
        if decl.ty.as_path().is_some_and(|path| path.as_plain() == Some(decl.ident.name)) {
            return;
        }
        let entity = self.new_alias(decl);
        self.bind(decl.ident.name, entity);
    }

    pub(super) fn new_alias(&mut self, decl: &'a ast::Alias) -> Entity {
        self.aliases.push(AliasInfo { decl, scope: self.scope, ty: Lazy::Pending });
        Entity::Alias(self.aliases.len() - 1)
    }

    pub(super) fn declare_enum(&mut self, decl: &'a ast::Enum) {
        let name = self.qualified(self.scope, decl.ident.name);
        let id = self.program.enums.alloc(Enum { name, underlying: Type::INT, is_scoped: decl.is_scoped });
        let (ty, scope) = (self.program.intern(TypeKind::Enum(id)), self.new_scope(self.scope));
        self.enums.insert(id, EnumInfo { decl, scope, values: Vec::new(), state: Lazy::Pending });
        self.scopes[self.scope].tags.insert(decl.ident.name, Entity::Type(ty));
        for (index, (ident, _)) in decl.enumerators.iter().enumerate() {
            self.scopes[scope].names.insert(ident.name, Entity::Enumerator(id, index));
            if !decl.is_scoped {
                self.bind(ident.name, Entity::Enumerator(id, index));
            }
        }
    }

    /// Works out an enumeration's values and its integer type, unless that is under way.
    fn number_enum(&mut self, id: EnumId) -> Checked<()> {
        let EnumInfo { decl, scope, ref state, .. } = self.enums[id];
        if matches!(state, Lazy::Busy) {
            return Ok(());
        }
        self.once(
            |this| &mut this.enums[id].state,
            decl.ident,
            |this| {
                this.scope = scope;
                let mut next = 0;
                for (_, value) in &decl.enumerators {
                    if let Some(value) = value {
                        let value = this.expr(value).and_then(|value| this.integer(value))?;
                        let value = this.scalar_cast(value, Type::LONG);
                        next = this.constant_value(value)?;
                    }
                    this.enums[id].values.push(next);
                    next = next.wrapping_add(1);
                }
                this.program.enums[id].underlying = match &decl.underlying {
                    Some(written) => Some(this.resolve_type(written)?.bare())
                        .filter(|ty| ty.is_integer())
                        .unwrap_or(Type::INT),
                    None => fitting_type(&this.enums[id].values),
                };
                Ok(())
            },
        )
    }

    pub(super) fn enumerator(&mut self, id: EnumId, index: usize, span: Span) -> Checked<Expr> {
        self.number_enum(id)?;
        let info = &self.enums[id];
        let &value =
            info.values.get(index).ok_or_else(|| mistake(span, "this is used before it has a value"))?;
        let ty = if matches!(info.state, Lazy::Busy) {
            fitting_type(&[value])
        } else {
            self.program.intern(TypeKind::Enum(id))
        };
        Ok(self.constant(value, ty, span))
    }
}

fn fitting_type(values: &[u64]) -> Type {
    if values.iter().all(|&value| i32::try_from(value as i64).is_ok()) {
        Type::INT
    } else if values.iter().all(|&value| u32::try_from(value).is_ok()) {
        Type::UNSIGNED
    } else {
        Type::LONG
    }
}
