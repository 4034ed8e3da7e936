//! Lambdas. Each is an object of a class of its own, with a field for each capture.

use super::layout::Placer;
use super::*;
use crate::front::ast::{CaptureMode, ExprKind, Node};

#[derive(Clone, Default)]
pub struct Closure {
    /// Each name with its fields: one, or as many as a pack has.
    captures: Vec<(Name, std::ops::Range<usize>, bool)>,
    /// Its body as a function that needs no object, where it captures nothing.
    plain: Option<FnId>,
}

impl<'a> Checker<'a> {
    pub(super) fn lambda(&mut self, lambda: &'a ast::Lambda, span: Span) -> Checked<Expr> {
        let ident = lambda.function.path.last.ident;
        let class = self.new_class(Ident { name: Name::new("lambda"), span }, "(lambda)".into());
        let (mut closure, mut values, mut placer) =
            (Closure::default(), Vec::new(), Placer::new(false, false));
        for (capture, mode, init) in self.captures(lambda) {
            let (sources, is_pack) = self.captured_values(capture, init)?;
            closure.captures.push((capture.name, values.len()..values.len() + sources.len(), is_pack));
            for source in sources {
                let (ty, value) = self.capture(source, mode, init.is_some())?;
                let offset = placer.place(self.program.size_of(ty), self.program.align_of(ty));
                let field =
                    Field { name: capture.name, span: Span::NONE, ty, offset, bits: None, is_mutable: false };
                self.program.classes[class].fields.push(field);
                values.push((field, value));
            }
        }
        placer.finish(&mut self.program.classes[class], 1);
        let call = self.within(self.classes[class].scope, |this| {
            this.new_function(ident, Some(&lambda.function), Some(class))
        });
        closure.plain = (values.is_empty() && lambda.function.heads.own.is_none())
            .then(|| self.new_function(ident, Some(&lambda.function), None));
        let scope = self.sight_of(lambda);
        for function in closure.plain.into_iter().chain([call]) {
            self.program.functions[function].space = Space::Both;
            self.functions[function].scope = scope;
        }
        self.add_member(class, call);
        let info = &mut self.classes[class];
        (info.members, info.layout, info.closure) = (Lazy::Done(Ok(())), Lazy::Done(Ok(())), Some(closure));
        self.declare_special_members(class)?;
        let ty = self.program.class_type(class);
        let (slot, object) = self.object_under_construction(ty, span);
        let steps = values
            .into_iter()
            .map(|(field, value)| object.clone().field(field.offset, field.ty).initialize(value));
        Ok(Expr::value(Kind::Construct(slot, steps.collect()), ty, span))
    }

    /// A scope that keeps what the body's names mean now, since it is checked later.
    fn sight_of(&mut self, lambda: &'a ast::Lambda) -> ScopeId {
        let scope = self.new_scope(self.scope);
        let mut keep = |node| {
            if let Node::Path(path) = node
                && let Some(entity) = self.lookup(path.name(), Want::Anything)
            {
                self.scopes[scope].names.insert(path.name(), entity);
            }
            true
        };
        lambda.function.block().into_iter().for_each(|block| Node::Stmt(block).walk(&mut keep));
        scope
    }

    /// Those that are written, and with a default those that the body names.
    fn captures(&self, lambda: &'a ast::Lambda) -> Vec<(Ident, CaptureMode, Option<&'a ast::Expr>)> {
        let mut captures: Vec<_> = lambda
            .captures
            .iter()
            .map(|capture| (capture.ident, capture.mode, capture.init.as_ref()))
            .collect();
        let (Some(default), Some(block)) = (lambda.default, lambda.function.block()) else { return captures };
        let params = &lambda.function.signature().params;
        let mut add = |ident: Ident| {
            let is_member = |entity: &Entity| match entity {
                Entity::Functions(functions) => {
                    functions.iter().any(|&function| self.functions[function].is_method())
                }
                _ => matches!(entity, Entity::Field(..)),
            };
            let found = self
                .lookup(ident.name, Want::Anything)
                .filter(|_| params.iter().all(|param| param.ident.is_none_or(|own| own.name != ident.name)));
            let (ident, mode) = match found {
                Some(entity) if is_member(&entity) || ident.name == self.this => {
                    (Ident { name: self.this, ..ident }, CaptureMode::Reference)
                }
                Some(entity) if self.needs_capture(&entity) => (ident, default),
                _ => return,
            };
            if captures.iter().all(|capture| capture.0.name != ident.name)
                && self.lookup(ident.name, Want::Anything).is_some()
            {
                captures.push((ident, mode, None));
            }
        };
        Node::Stmt(block).walk(&mut |node| {
            match node {
                Node::Path(path) => add(path.last.ident),
                Node::Expr(ast::Expr { kind: ExprKind::This, span }) => {
                    add(Ident { name: self.this, span: *span })
                }
                Node::Expr(ast::Expr { kind: ExprKind::Lambda(inner), .. }) => {
                    inner.captures.iter().for_each(|capture| add(capture.ident))
                }
                _ => {}
            }
            true
        });
        captures
    }

    /// A constant is used as it is, so it can still size an array.
    fn needs_capture(&self, entity: &Entity) -> bool {
        match entity {
            Entity::Local(local) => {
                self.program.locals[*local].constant.is_none()
                    || self.program.element(self.program.locals[*local].ty).is_some()
            }
            Entity::Pack(elements) => elements.iter().any(|element| self.needs_capture(element)),
            _ => matches!(entity, Entity::Binding(_)),
        }
    }

    /// What a capture stands for, and whether it is a pack.
    fn captured_values(&mut self, ident: Ident, init: Option<&'a ast::Expr>) -> Checked<(Vec<Expr>, bool)> {
        if let Some(init) = init {
            return Ok((vec![self.expr(init)?], false));
        }
        if ident.name == self.this {
            let Some(pointer) = self.this_pointer(ident.span) else {
                bail!(ident.span, "`this` is only within a member function")
            };
            return Ok((vec![self.dereference(pointer, ident.span)?], false));
        }
        match self
            .find_in(None, ident.name, Want::Anything)?
            .ok_or_else(|| self.undeclared_in(None, ident, Usage::Value))?
        {
            Entity::Pack(elements) => Ok((
                elements.iter().map(|one| self.value_of(one.clone(), ident.span)).collect::<Checked<_>>()?,
                true,
            )),
            entity if self.needs_capture(&entity) => Ok((vec![self.value_of(entity, ident.span)?], false)),
            _ => Ok((Vec::new(), false)),
        }
    }

    /// A field's type and value.
    fn capture(&mut self, source: Expr, mode: CaptureMode, has_init: bool) -> Checked<(Type, Expr)> {
        if mode == CaptureMode::Reference {
            return Ok((self.program.reference(source.ty, false), self.address(source.materialized())));
        }
        let ty = if has_init { self.program.decay(source.ty) } else { source.ty.bare() };
        self.complete(ty, source.span)?;
        Ok((
            ty,
            if self.program.element(ty).is_some() {
                self.copy_of(source)?
            } else {
                self.convert(source, ty)?
            },
        ))
    }

    /// Names the object of a member function: as `this`, or for a lambda by its captures.
    pub(super) fn bind_object(&mut self, class: ClassId, object: Expr) {
        let Some(closure) = self.classes[class].closure.clone() else {
            let pointer = self.address(object);
            let pointer = self.binding(pointer);
            return self.bind(self.this, pointer);
        };
        for (name, fields, is_pack) in closure.captures {
            let mut bindings = fields.filter_map(|index| {
                let place = self
                    .field(object.clone(), class, index)
                    .ok()
                    .map(|field| self.through_reference(field))?;
                let value = if name == self.this { self.address(place) } else { place };
                Some(self.binding(value))
            });
            let entity = if is_pack { Some(Entity::Pack(bindings.collect())) } else { bindings.next() };
            entity.into_iter().for_each(|entity| self.bind(name, entity));
        }
    }

    /// The function that a lambda without captures converts to, if a pointer can point at it.
    pub(super) fn plain_lambda(&mut self, closure: Type, pointer: Type) -> Option<FnId> {
        let (plain, wanted) = (
            self.classes[self.program.class_of(closure)?].closure.as_ref()?.plain?,
            self.program.pointee(pointer)?,
        );
        (self.type_of_function(plain).ok()? == wanted).then_some(plain)
    }
}
