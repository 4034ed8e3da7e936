//! Deduces template arguments by matching types as they are written against actual ones.
//!
//! Matching only gathers values, and passes over whatever it cannot deduce from. The caller then
//! substitutes them, and that shows whether they truly fit.

use super::template::{Template, expansion_pattern, flatten, params_of, unexpanded_names};
use super::*;
use crate::front::ast::{Argument, ExprKind, ItemKind, Node, TemplateParam, TypeKind as Written};

pub struct Deduction<'a> {
    params: &'a [TemplateParam],
    pub values: Vec<Option<Entity>>,
    /// How many parameters have explicit arguments.
    explicit: usize,
    /// What `auto` stands for.
    auto: Option<Type>,
}

impl<'a> Deduction<'a> {
    pub fn new(params: &'a [TemplateParam]) -> Self {
        Self { params, values: vec![None; params.len()], explicit: 0, auto: None }
    }

    /// `None` where there are too many arguments.
    pub fn with_explicit(params: &'a [TemplateParam], mut arguments: &[Entity]) -> Option<Self> {
        let mut deduction = Self::new(params);
        while !arguments.is_empty() {
            let is_pack = params.get(deduction.explicit)?.is_pack;
            deduction.values[deduction.explicit] =
                Some(if is_pack { Entity::Pack(arguments.into()) } else { arguments[0].clone() });
            deduction.explicit += 1;
            arguments = if is_pack { &[] } else { &arguments[1..] };
        }
        Some(deduction)
    }

    /// The parameter of a name, if it is still to be deduced.
    fn open(&self, name: Name) -> Option<usize> {
        self.params.iter().position(|param| param.ident.name == name).filter(|&index| index >= self.explicit)
    }

    fn named_by(&self, path: &ast::Path) -> Option<usize> {
        self.open(path.as_plain()?)
    }

    fn set(&mut self, index: usize, value: Entity) -> bool {
        match (self.values[index].get_or_insert_with(|| value.clone()), &value) {
            (Entity::Constant(_, earlier), Entity::Constant(_, bits)) => earlier == bits,
            (earlier, _) => *earlier == value,
        }
    }

    pub fn is_mentioned_in(&self, pattern: &ast::Type) -> bool {
        let mut is_mentioned = pattern.has_auto();
        Node::Type(pattern).walk(&mut |node| {
            is_mentioned |= matches!(node, Node::Path(path) if self.open(path.name()).is_some());
            !is_mentioned
        });
        is_mentioned
    }
}

impl<'a> Checker<'a> {
    /// The type that a declaration with `auto` gets from its value.
    pub(super) fn deduce_auto(
        &mut self,
        pattern: &'a ast::Type,
        value: &Expr,
        written: Option<&ast::Expr>,
    ) -> Checked<Type> {
        if let (Written::DecltypeAuto, Some(written)) = (&*pattern.kind, written) {
            return Ok(self.declared_type(written, value));
        }
        let mut deduction = Deduction::new(&[]);
        let fits = self.deduce_from(pattern, value, &mut deduction);
        if let Some(list) = self.list_type(value)? {
            deduction.auto = Some(list);
        }
        let Some(auto) = deduction.auto.filter(|_| fits) else {
            bail!(value.span, "the type cannot be deduced from this `{}`", self.spell(value.ty));
        };
        let outer = self.frame.auto.replace(auto);
        let ty = self.resolve_type(pattern);
        self.frame.auto = outer;
        ty
    }

    /// The `std::initializer_list` that `auto` makes of a braced list.
    fn list_type(&mut self, value: &Expr) -> Checked<Option<Type>> {
        let Some([(_, first), ..]) = self.as_list(value) else { return Ok(None) };
        let Entity::Template(list) = self.library_entity("std::initializer_list", value.span)? else {
            return Ok(None);
        };
        let element = Entity::Type(self.program.decay(first.ty));
        let list = self.instance(list, vec![element], value.span)?;
        self.entity_type(&list, value.span)
    }

    /// Matches a function's parameters against the arguments of a call.
    pub(super) fn deduce_call(
        &mut self,
        params: &'a [ast::Param],
        args: &[Expr],
        deduction: &mut Deduction<'a>,
    ) -> bool {
        params.iter().zip(0..=args.len()).all(|(param, index)| match &*param.ty.kind {
            Written::Expansion(pattern) => {
                let rest = &args[index..];
                self.deduce_pack(Node::Type(pattern), rest.len(), deduction, &mut |this, at, inner| {
                    this.deduce_from(pattern, &rest[at], inner)
                })
            }
            _ => args.get(index).is_none_or(|arg| self.deduce_from(&param.ty, arg, deduction)),
        })
    }

    fn deduce_from(&mut self, pattern: &'a ast::Type, arg: &Expr, deduction: &mut Deduction<'a>) -> bool {
        if !deduction.is_mentioned_in(pattern) {
            return true;
        }
        let is_reference = matches!(*pattern.kind, Written::Reference(_) | Written::RvalueReference(_));
        let inner = pattern.inner().filter(|_| is_reference).unwrap_or(pattern);
        if let Some(elements) = self.as_list(arg) {
            return self.deduce_from_list(inner, elements, deduction);
        }
        let is_forwarding = matches!(*pattern.kind, Written::RvalueReference(_))
            && !inner.is_const
            && (matches!(*inner.kind, Written::Auto)
                || inner.as_path().is_some_and(|path| deduction.named_by(path).is_some()));
        let ty = match &*inner.kind {
            _ if arg.ty == Type::UNRESOLVED => return true,
            _ if is_forwarding && arg.category == Category::Lvalue => self.program.reference(arg.ty, false),
            _ if is_reference => arg.ty,
            Written::Array(element, _) => {
                let pointer = self.program.decay(arg.ty);
                return self
                    .program
                    .pointee(pointer)
                    .is_some_and(|pointee| self.deduce(element, pointee, deduction));
            }
            Written::Function(_) => self.program.pointee(arg.ty).unwrap_or(arg.ty),
            _ => self.program.decay(arg.ty),
        };
        self.deduce(inner, ty, deduction)
    }

    fn deduce_from_list(
        &mut self,
        pattern: &'a ast::Type,
        elements: &[(Option<Ident>, Expr)],
        deduction: &mut Deduction<'a>,
    ) -> bool {
        let element = match &*pattern.kind {
            Written::Array(element, extent) => {
                let count = Entity::Constant(Type::SIZE, elements.len() as u64);
                extent
                    .iter()
                    .for_each(|extent| _ = self.deduce_argument(Node::Expr(extent), &count, deduction));
                element
            }
            Written::Named(path) if path.name() == "initializer_list" => match path.last.arguments.as_deref()
            {
                Some([Argument::Type(element)]) => element,
                _ => return true,
            },
            _ => return true,
        };
        elements.iter().all(|(_, value)| self.deduce_from(element, value, deduction))
    }

    pub(super) fn deduce(&mut self, pattern: &'a ast::Type, ty: Type, deduction: &mut Deduction<'a>) -> bool {
        let ty = ty.without(pattern.is_const, pattern.is_volatile);
        match (&*pattern.kind, self.program.kind(ty)) {
            (Written::Auto | Written::DecltypeAuto, _) => *deduction.auto.get_or_insert(ty) == ty,
            (Written::Named(path) | Written::Tagged(path), _) => {
                match (deduction.named_by(path), &path.last.arguments) {
                    (Some(index), _) => deduction.set(index, Entity::Type(ty)),
                    (None, Some(patterns)) if deduction.is_mentioned_in(pattern) => {
                        self.deduce_instance(path, patterns, ty, deduction)
                    }
                    _ => true,
                }
            }
            (Written::Pointer(inner), TypeKind::Pointer(to))
            | (Written::Reference(inner), TypeKind::Reference(to))
            | (Written::RvalueReference(inner), TypeKind::RvalueReference(to)) => {
                self.deduce(inner, to, deduction)
            }
            (Written::Array(inner, written), TypeKind::Array(element, extent)) => {
                let fits = match (written, extent) {
                    (Some(written), Extent::Fixed(count)) => self.deduce_argument(
                        Node::Expr(written),
                        &Entity::Constant(Type::SIZE, count),
                        deduction,
                    ),
                    _ => true,
                };
                fits && self.deduce(inner, element, deduction)
            }
            (Written::Function(signature), _) => self.program.function_type(ty).is_some_and(|function| {
                self.deduce(&signature.result, function.result, deduction)
                    && self.deduce_params(&signature.params, &function.params, deduction)
            }),
            _ => !deduction.is_mentioned_in(pattern) || matches!(*pattern.kind, Written::Decltype(_)),
        }
    }

    pub(super) fn deduce_params(
        &mut self,
        params: &'a [ast::Param],
        types: &[Type],
        deduction: &mut Deduction<'a>,
    ) -> bool {
        params.iter().zip(0..=types.len()).all(|(param, index)| {
            match (&*param.ty.kind, self.program.pointee(*types.get(index).unwrap_or(&Type::VOID))) {
                (Written::Expansion(pattern), _) => {
                    let rest = &types[index..];
                    self.deduce_pack(Node::Type(pattern), rest.len(), deduction, &mut |this, at, inner| {
                        this.deduce(pattern, rest[at], inner)
                    })
                }
                (Written::Array(element, _), Some(pointee)) => self.deduce(element, pointee, deduction),
                _ => types.get(index).is_none_or(|&ty| self.deduce(&param.ty, ty, deduction)),
            }
        })
    }

    /// Matches `name<patterns>` against a class or one of its bases.
    fn deduce_instance(
        &mut self,
        path: &'a ast::Path,
        patterns: &'a [Argument],
        ty: Type,
        deduction: &mut Deduction<'a>,
    ) -> bool {
        let instance = self.program.class_of(ty).and_then(|class| self.classes[class].instance.clone());
        if let Some(index) = deduction.open(path.name()).filter(|_| !path.is_qualified()) {
            return instance.is_some_and(|(template, arguments)| {
                deduction.set(index, Entity::Template(template))
                    && self.deduce_arguments(patterns, &flatten(&arguments), deduction)
            });
        }
        let Some(template) =
            self.find(path, Want::Type).ok().flatten().and_then(|found| self.as_template(&found))
        else {
            return true;
        };
        let Template { item, scope, .. } = self.templates[template];
        if let ItemKind::Alias(alias) = &item.kind {
            let mut inner = Deduction::new(params_of(item));
            let fits = self.nested(path.span, |this| {
                Ok(this.within(scope, |this| this.deduce(&alias.ty, ty, &mut inner)))
            });
            let known: Vec<_> = inner.values.into_iter().map_while(|value| value).collect();
            return fits == Ok(true)
                && (known.is_empty() || self.deduce_arguments(patterns, &flatten(&known), deduction));
        }
        let arguments =
            self.program.class_of(ty).and_then(|class| self.instance_among_bases(class, template));
        arguments.is_some_and(|arguments| self.deduce_arguments(patterns, &flatten(&arguments), deduction))
    }

    fn instance_among_bases(&mut self, class: ClassId, template: usize) -> Option<template::Arguments> {
        if let Some((_, arguments)) =
            self.classes[class].instance.as_ref().filter(|instance| instance.0 == template)
        {
            return Some(arguments.clone());
        }
        self.declare_members(class).ok()?;
        self.classes[class]
            .bases
            .clone()
            .into_iter()
            .find_map(|base| self.instance_among_bases(base, template))
    }

    pub(super) fn deduce_arguments(
        &mut self,
        patterns: &'a [Argument],
        arguments: &[Entity],
        deduction: &mut Deduction<'a>,
    ) -> bool {
        patterns.iter().zip(0..=arguments.len()).all(|(pattern, index)| match expansion_pattern(pattern) {
            Some(pattern) => {
                let rest = &arguments[index..];
                self.deduce_pack(pattern, rest.len(), deduction, &mut |this, at, inner| {
                    this.deduce_argument(pattern, &rest[at], inner)
                })
            }
            None => arguments
                .get(index)
                .is_none_or(|argument| self.deduce_argument(pattern.into(), argument, deduction)),
        })
    }

    fn deduce_argument(
        &mut self,
        pattern: Node<'a>,
        argument: &Entity,
        deduction: &mut Deduction<'a>,
    ) -> bool {
        let path = match (pattern, argument) {
            (Node::Type(pattern), Entity::Type(ty)) => return self.deduce(pattern, *ty, deduction),
            (Node::Type(pattern), _) => pattern.as_path(),
            (Node::Expr(ast::Expr { kind: ExprKind::Path(path), .. }), _) => Some(&**path),
            _ => None,
        };
        path.and_then(|path| deduction.named_by(path))
            .is_none_or(|index| deduction.set(index, argument.clone()))
    }

    /// Deduces the packs in a pattern one element at a time.
    fn deduce_pack(
        &mut self,
        pattern: Node<'a>,
        count: usize,
        deduction: &mut Deduction<'a>,
        each: &mut dyn FnMut(&mut Self, usize, &mut Deduction<'a>) -> bool,
    ) -> bool {
        let mut packs: Vec<(usize, Option<Entity>, Vec<Entity>)> = Vec::new();
        unexpanded_names(pattern, &mut |name| {
            if let Some(index) = deduction
                .open(name)
                .filter(|&index| deduction.params[index].is_pack && packs.iter().all(|pack| pack.0 != index))
            {
                packs.push((index, deduction.values[index].take(), Vec::new()));
            }
        });
        for at in 0..count {
            if !each(self, at, deduction) {
                return false;
            }
            packs
                .iter_mut()
                .for_each(|(index, _, elements)| elements.extend(deduction.values[*index].take()));
        }
        packs.into_iter().all(|(index, earlier, elements)| {
            deduction.values[index] = earlier;
            elements.len() != count || deduction.set(index, Entity::Pack(elements.into()))
        })
    }

    /// The instance of a class template that one of its constructors suggests for some arguments.
    pub(super) fn deduce_class(&mut self, template: usize, args: &[Expr], span: Span) -> Checked<Type> {
        let Template { item, scope, name, .. } = self.templates[template];
        let members = if let ItemKind::Class(class) = &item.kind {
            class.members.as_deref().unwrap_or_default()
        } else {
            &[]
        };
        let elements: Option<Vec<_>> = args
            .first()
            .and_then(|list| self.as_list(list))
            .map(|list| list.iter().map(|element| element.1.clone()).collect());
        for args in [Some(args), elements.as_deref()].into_iter().flatten() {
            for member in members {
                let ItemKind::Function(function) = &member.kind else { continue };
                let (params, mut deduction) = (&function.signature().params, Deduction::new(params_of(item)));
                if function.role == ast::Role::Constructor
                    && params.len() >= args.len()
                    && self.within(scope, |this| this.deduce_call(params, args, &mut deduction))
                    && let known = deduction.values.into_iter().map_while(|value| value).collect::<Vec<_>>()
                    && let Ok(Entity::Type(ty)) = self.instance(template, flatten(&known), span)
                {
                    return Ok(ty);
                }
            }
        }
        bail!(span, "`{name}` needs template arguments")
    }
}
