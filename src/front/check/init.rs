//! The ways to initialise an object: by default, from a value, from arguments and from a list.

use super::function::Special;
use super::overload::Receiver;
use super::rank::Users;
use super::*;
use crate::front::ast::Init;

/// An [`Init`] whose expressions are checked.
pub enum Initializer {
    None,
    Copy(Expr),
    Direct(Vec<Expr>),
    List(Expr),
}

impl Initializer {
    pub fn exprs(&self) -> &[Expr] {
        match self {
            Self::None => &[],
            Self::Copy(expr) | Self::List(expr) => std::slice::from_ref(expr),
            Self::Direct(exprs) => exprs,
        }
    }
}

impl<'a> Checker<'a> {
    pub(super) fn initializer(&mut self, init: &'a Init) -> Checked<Initializer> {
        Ok(match init {
            Init::None => Initializer::None,
            Init::Assign(value) => Initializer::Copy(self.expr(value)?),
            Init::Parens(args) => Initializer::Direct(self.arguments(args)?),
            Init::Braces(list) => Initializer::List(self.expr(list)?),
        })
    }

    pub(super) fn initialize(&mut self, ty: Type, init: &'a Init, span: Span) -> Checked<Expr> {
        self.initializer(init).and_then(|init| self.initialize_with(ty, init, span))
    }

    pub(super) fn initialize_with(&mut self, ty: Type, init: Initializer, span: Span) -> Checked<Expr> {
        match init {
            Initializer::None => self.default_init(ty, span),
            Initializer::Copy(value) => self.convert(value, ty),
            Initializer::List(list) => self.convert_using(list, ty, Users::Explicit),
            Initializer::Direct(args) if args.is_empty() => self.value_init(ty, span),
            Initializer::Direct(args) if self.program.class_of(ty).is_some() => {
                self.construct(ty, args, true, span)
            }
            Initializer::Direct(args) => match <[Expr; 1]>::try_from(args) {
                Ok([value]) => self.convert_using(value, ty, Users::Explicit),
                Err(args) => bail!(span, "`{}` takes one value, not {}", self.spell(ty), args.len()),
            },
        }
    }

    pub(super) fn default_init(&mut self, ty: Type, span: Span) -> Checked<Expr> {
        self.complete(ty, span)?;
        if self.program.referent(ty).is_some() {
            bail!(span, "a reference must be given something to refer to");
        }
        if !self.traits(ty).needs_constructor {
            return Ok(Expr::value(Kind::Nothing, ty.bare(), span));
        }
        if self.program.element(ty).is_none() {
            return self.construct(ty, Vec::new(), true, span);
        }
        let (slot, array) = self.object_under_construction(ty, span);
        let step = self.for_each_element(array, 0, &mut |this, element, _| {
            this.default_init(element.ty, span).map(|value| element.initialize(value))
        })?;
        Ok(Expr::value(Kind::Construct(slot, vec![step]), ty.bare(), span))
    }

    /// Zero, and then what a constructor does.
    pub(super) fn value_init(&mut self, ty: Type, span: Span) -> Checked<Expr> {
        let mut made = self.default_init(ty, span)?;
        let zeros = Expr::value(
            if self.program.is_aggregate(ty) { Kind::Zeros } else { Kind::Const(0) },
            ty.bare(),
            span,
        );
        let is_generated_default =
            |info: &FunctionInfo| info.special == Some(Special::DefaultConstructor) && info.is_generated();
        let class = self.program.class_of(self.program.innermost(ty));
        let is_generated = class.is_some_and(|class| {
            self.classes[class].constructors.iter().any(|&each| is_generated_default(&self.functions[each]))
        });
        match &mut made.kind {
            Kind::Nothing if !ty.is_void() => return Ok(zeros),
            Kind::Construct(slot, steps) if is_generated => {
                steps.insert(
                    0,
                    Expr::value(Kind::Slot(*slot), Type::VOID_POINTER, span)
                        .pointee(ty.bare())
                        .initialize(zeros),
                );
            }
            _ => {}
        }
        Ok(made)
    }

    /// An object of a class, from arguments for one of its constructors.
    pub(super) fn construct(
        &mut self,
        ty: Type,
        mut args: Vec<Expr>,
        allows_explicit: bool,
        span: Span,
    ) -> Checked<Expr> {
        let (ty, Some(class)) = (ty.bare(), self.program.class_of(ty)) else {
            bail!(span, "`{}` is not a class", self.spell(ty))
        };
        self.lay_out(class, span)?;
        let traits = self.classes[class].traits;
        if let Some(only) =
            args.pop_if(|only| only.ty.bare() == ty && (!only.is_place() || !traits.needs_copy_constructor))
        {
            if args.is_empty() {
                return Ok(if only.is_place() { only.load() } else { only.retyped(ty) });
            }
            args.push(only);
        }
        let is_allowed =
            |&&constructor: &&FnId| allows_explicit || !self.functions[constructor].has(Keyword::Explicit);
        let constructors: Vec<_> =
            self.classes[class].constructors.iter().filter(is_allowed).copied().collect();
        match self.choose(&constructors, None, Receiver::None, &args, Users::Implicit) {
            Ok(constructor) => self.construct_with(ty, constructor, args, span),
            Err(_) if traits.is_aggregate && !args.is_empty() => {
                self.aggregate(ty, &args.into_iter().map(|arg| (None, arg)).collect::<Vec<_>>(), span)
            }
            Err(_)
                if allows_explicit
                    && args.len() == 1
                    && self.conversion_function(&args[0], ty, Users::Explicit).is_some() =>
            {
                self.convert_using(args.remove(0), ty, Users::Explicit)
            }
            Err(failure) => Err(self.explain(failure, &self.spell(ty), &constructors, &args, span)),
        }
    }

    pub(super) fn construct_with(
        &mut self,
        ty: Type,
        constructor: FnId,
        mut args: Vec<Expr>,
        span: Span,
    ) -> Checked<Expr> {
        let (ty, traits, info) = (ty.bare(), self.traits(ty), &self.functions[constructor]);
        let owner = info.class;
        match info.special.filter(|_| info.is_generated()) {
            Some(Special::DefaultConstructor) if !traits.needs_constructor => {
                return Ok(Expr::value(Kind::Nothing, ty, span));
            }
            Some(Special::CopyConstructor | Special::MoveConstructor) if !traits.needs_copy_constructor => {
                return self.source_of_copy(args.remove(0), ty).map(Expr::load);
            }
            _ => {}
        }
        let (slot, object) = self.object_under_construction(ty, span);
        let steps = match self.program.class_of(ty).filter(|&class| owner != Some(class)) {
            None => vec![self.call_function(constructor, Some(object), args, false, span)?],
            // The constructor is inherited.
            Some(class) => self.construct_parts(class, &object, &mut |this, part| {
                let base = this.program.class_of(part.ty).filter(|_| part.field.is_none());
                let has_it = base.is_some_and(|base| {
                    this.classes[base].constructors.iter().any(|&own| this.functions[own].class == owner)
                });
                has_it
                    .then(|| this.construct_with(part.ty, constructor, std::mem::take(&mut args), span))
                    .transpose()
            })?,
        };
        Ok(Expr::value(Kind::Construct(slot, steps), ty, span))
    }

    /// The place whose bytes a trivial copy of a class reads.
    pub(super) fn source_of_copy(&mut self, value: Expr, ty: Type) -> Checked<Expr> {
        Ok(match self.derivation(value.ty, ty) {
            Some((_, 0)) => value.materialized(),
            Some((offset, _)) => {
                let (ty, place) = (ty.qualified_as(value.ty), value.materialized());
                place.field(offset, ty)
            }
            None => self.convert(value, ty)?.materialized(),
        })
    }

    /// The elements' type, if this is a `std::initializer_list`.
    pub(super) fn list_element(&self, ty: Type) -> Option<Type> {
        let info = &self.classes[self.program.class_of(ty)?];
        match info.instance.as_ref().filter(|_| info.ident.name == "initializer_list")?.1.first()? {
            Entity::Type(element) => Some(*element),
            _ => None,
        }
    }

    pub(super) fn list_init(&mut self, ty: Type, list: Expr, is_direct: bool) -> Checked<Expr> {
        let (span, elements) = (list.span, self.as_list(&list).unwrap_or_default());
        self.complete(ty, span)?;
        if let Some(element) = self.list_element(ty) {
            return self.initializer_list(ty, element, elements, span);
        }
        let is_aggregate = self.program.element(ty).is_some() || self.traits(ty).is_aggregate;
        match elements {
            [(None, only)]
                if self.initializes_whole(only, ty) && (is_aggregate || !self.program.is_aggregate(ty)) =>
            {
                self.convert(only.clone(), ty)
            }
            _ if is_aggregate => self.aggregate(ty, elements, span),
            [] => self.value_init(ty, span),
            _ => {
                let Some(class) = self.program.class_of(ty) else {
                    bail!(span, "`{}` takes one value, not {}", self.spell(ty), elements.len())
                };
                let mut constructors = self.classes[class].constructors.clone();
                constructors.retain(|&constructor| self.takes_list(constructor));
                match self.choose(
                    &constructors,
                    None,
                    Receiver::None,
                    std::slice::from_ref(&list),
                    Users::Implicit,
                ) {
                    Ok(constructor) => self.construct_with(ty, constructor, vec![list.clone()], span),
                    Err(_) => self.construct(
                        ty,
                        elements.iter().map(|element| element.1.clone()).collect(),
                        is_direct,
                        span,
                    ),
                }
            }
        }
    }

    /// Whether the only element of a list is for the whole object, rather than for its first part.
    fn initializes_whole(&mut self, value: &Expr, ty: Type) -> bool {
        match self.program.element(ty) {
            Some(element) => {
                self.as_string(value).is_some() && element.is_integer() && self.program.size_of(element) == 1
            }
            None => self.program.class_of(ty).is_none() || self.derivation(value.ty, ty).is_some(),
        }
    }

    fn takes_list(&self, constructor: FnId) -> bool {
        let first = self.functions[constructor].decl.and_then(|decl| decl.signature().params.first());
        first
            .and_then(|param| param.ty.innermost().as_path())
            .is_some_and(|path| path.name() == "initializer_list")
    }

    /// The library lays it out as a pointer to its first element, and then a count.
    fn initializer_list(
        &mut self,
        ty: Type,
        element: Type,
        elements: &[(Option<Ident>, Expr)],
        span: Span,
    ) -> Checked<Expr> {
        let count = elements.len() as u64;
        let array = self.program.array(element, Extent::Fixed(count));
        self.complete(array, span)?;
        let first = self.aggregate(array, elements, span).and_then(|array| self.rvalue(array))?;
        let (slot, list) = self.object_under_construction(ty, span);
        let steps = [(0, first), (8, Expr::constant(count, Type::SIZE, span))]
            .map(|(at, value)| list.clone().field(at, value.ty).initialize(value));
        Ok(Expr::value(Kind::Construct(slot, steps.into()), ty.bare(), span))
    }

    /// An array from a string, or from a temporary array.
    pub(super) fn array_from(&mut self, value: Expr, ty: Type) -> Checked<Expr> {
        if value.ty.bare() == ty.bare() && !value.is_place() {
            return Ok(value);
        }
        let (span, TypeKind::Array(element, extent)) = (value.span, self.program.kind(ty)) else {
            return Ok(value);
        };
        if !self.initializes_whole(&value, ty) {
            return Err(with_hint(
                self.mismatch(&value, ty),
                Span::NONE,
                "an array takes a list of values in braces",
            ));
        }
        let (needed, bytes) = (self.program.size_of(value.ty), value.ty);
        let length = if let Extent::Fixed(length) = extent { length } else { needed };
        if length < needed {
            bail!(span, "this string needs {needed} bytes, and the array has {length}");
        }
        let ty = self.program.array(element.bare(), Extent::Fixed(length));
        let (slot, array) = self.object_under_construction(ty, span);
        let steps = vec![
            array.clone().initialize(Expr::value(Kind::Zeros, ty, span)),
            array.retyped(bytes.bare()).initialize(value.load()),
        ];
        Ok(Expr::value(Kind::Construct(slot, steps), ty, span))
    }
}
