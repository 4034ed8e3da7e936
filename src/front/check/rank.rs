//! How well an argument suits a parameter, for choosing between overloads.

use std::cmp::Ordering;

use super::overload::Receiver;
use super::*;

/// A lower level is better.
#[derive(Clone, Copy)]
pub struct Rank {
    pub level: u32,
    /// Tells references apart within a level. A lower one is better.
    binding: Option<u8>,
    /// It may lose part of the value.
    pub narrows: bool,
}

pub const EXACT: u32 = 0;
const QUALIFICATION: u32 = 1;
const PROMOTION: u32 = 10;
/// A conversion to a base adds its distance.
const CONVERSION: u32 = 20;
const TO_VOID_POINTER: u32 = 300;
const POINTER_TO_BOOL: u32 = 310;
/// What follows the user's conversion is added.
const USER: u32 = 1000;
pub const ELLIPSIS: u32 = 10_000;

impl Rank {
    pub fn of(level: u32) -> Self {
        Self { level, binding: None, narrows: false }
    }

    fn bound(self, referent: Type, is_rvalue: bool) -> Self {
        Self {
            binding: Some(
                4 * u8::from(!is_rvalue) + u8::from(referent.is_const()) + u8::from(referent.is_volatile()),
            ),
            ..self
        }
    }

    pub fn compare(self, other: Self) -> Ordering {
        self.level
            .cmp(&other.level)
            .then(self.binding.zip(other.binding).map_or(Ordering::Equal, |(a, b)| a.cmp(&b)))
    }
}

/// Which constructors and conversion functions may be used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Users {
    None,
    Implicit,
    Explicit,
}

impl Checker<'_> {
    pub(super) fn rank(&mut self, arg: &Expr, ty: Type, users: Users) -> Option<Rank> {
        self.nested(arg.span, |this| {
            Ok(match this.program.kind(ty) {
                TypeKind::Reference(referent) => this.rank_reference(arg, referent, false, users),
                TypeKind::RvalueReference(referent) => this.rank_reference(arg, referent, true, users),
                _ => this.rank_value(arg, ty.bare(), users),
            })
        })
        .ok()?
    }

    /// How well an object suits a member function.
    pub(super) fn rank_object(&self, object: &Expr, wanted: ast::ObjectQualifiers) -> Option<Rank> {
        let suits = (wanted.is_const || !object.ty.is_const())
            && !(wanted.is_rvalue && object.category == Category::Lvalue);
        // The library's classes have no `volatile` overloads, so dropping that is only a last resort.
        let level = if object.ty.is_volatile() && !wanted.is_volatile { QUALIFICATION } else { EXACT };
        suits.then(|| {
            Rank::of(level).bound(object.ty.with(wanted.is_const, wanted.is_volatile), wanted.is_rvalue)
        })
    }

    /// Where a reference can refer to an argument itself: at what offset, and how many derivations away.
    pub(super) fn relation(&mut self, ty: Type, referent: Type) -> Option<(u64, u32)> {
        match (self.program.kind(ty.bare()), self.program.kind(referent.bare())) {
            _ if ty.bare() == referent.bare() => Some((0, 0)),
            (TypeKind::Array(a, _), TypeKind::Array(b, Extent::Unknown)) if a == b => Some((0, 0)),
            _ => self.derivation(ty, referent),
        }
    }

    fn rank_reference(&mut self, arg: &Expr, referent: Type, is_rvalue: bool, users: Users) -> Option<Rank> {
        let takes_temporary = is_rvalue || referent.is_const() && !referent.is_volatile();
        let rank = if let Some((_, distance)) = self.relation(arg.ty, referent) {
            let suits = if arg.category == Category::Lvalue { !is_rvalue } else { takes_temporary };
            (suits && referent.covers(arg.ty))
                .then(|| Rank::of(if distance == 0 { EXACT } else { CONVERSION + distance }))?
        } else if takes_temporary || self.program.function_type(referent).is_some() {
            self.rank_value(arg, referent.bare(), users)?
        } else {
            let reference = self.program.reference(referent, false);
            self.conversion_function(arg, reference, users)?.1
        };
        Some(rank.bound(referent, is_rvalue))
    }

    fn rank_value(&mut self, arg: &Expr, ty: Type, users: Users) -> Option<Rank> {
        if let Some(elements) = self.as_list(arg) {
            return self.rank_list(arg, elements, ty, users);
        }
        if let Some((_, distance)) = self.derivation(arg.ty, ty) {
            return Some(Rank::of(if distance == 0 { EXACT } else { CONVERSION + distance }));
        }
        if self.program.class_of(arg.ty).is_some() || self.program.class_of(ty).is_some() {
            (users != Users::None).then_some(())?;
            let plain = self.plain_lambda(arg.ty, ty).map(|_| Rank::of(USER));
            return plain.or_else(|| Some(self.user_conversion(arg, ty, users)?.1));
        }
        if arg.ty == Type::UNRESOLVED {
            return self.overload_for(arg, ty).map(|_| Rank::of(EXACT));
        }
        self.rank_scalar(arg, ty)
    }

    pub(super) fn rank_scalar(&mut self, arg: &Expr, to: Type) -> Option<Rank> {
        let from = self.program.decay(arg.ty);
        let level = match (self.program.kind(from), self.program.kind(to)) {
            _ if from == to => EXACT,
            (TypeKind::Pointer(from), TypeKind::Pointer(to)) => self
                .rank_pointer(from, to)
                .or_else(|| (to == Type::CHAR && self.as_string(arg).is_some()).then_some(PROMOTION))?,
            (TypeKind::Pointer(_) | TypeKind::Nullptr, _) if to == Type::BOOL => POINTER_TO_BOOL,
            (_, TypeKind::Pointer(_) | TypeKind::Nullptr) if self.is_null(arg) => CONVERSION,
            _ if !to.is_arithmetic() || !self.is_number(from) => return None,
            _ if to == self.promoted(from) || from == Type::FLOAT && to == Type::DOUBLE => PROMOTION,
            (TypeKind::Enum(_), _) if to == self.program.underlying(from) => PROMOTION - 1,
            _ => CONVERSION,
        };
        let narrows = from.is_float() && !to.is_float()
            || self.program.size_of(to) < self.program.size_of(from) && from.is_float() == to.is_float();
        Some(Rank { narrows, ..Rank::of(level) })
    }

    fn rank_pointer(&mut self, from: Type, to: Type) -> Option<u32> {
        let added =
            u32::from(from.is_const() != to.is_const()) + u32::from(from.is_volatile() != to.is_volatile());
        if !to.covers(from) {
            None
        } else if self.adds_only_qualifiers(from, to)
            || self.program.has_runtime_size(from) && self.program.has_runtime_size(to)
        {
            Some(QUALIFICATION + added)
        } else if to.is_void() {
            Some(TO_VOID_POINTER + added)
        } else {
            self.derivation(from, to).map(|(_, distance)| CONVERSION + distance)
        }
    }

    fn adds_only_qualifiers(&self, mut from: Type, mut to: Type) -> bool {
        while to.covers(from) && from.bare() != to.bare() {
            let Some(inner) =
                self.program.pointee(from).zip(self.program.pointee(to)).filter(|_| to.is_const())
            else {
                return false;
            };
            (from, to) = inner;
        }
        to.covers(from)
    }

    pub(super) fn is_null(&self, expr: &Expr) -> bool {
        expr.ty.bare() == Type::NULLPTR || expr.ty.is_integer() && expr.as_constant() == Some(0)
    }

    /// An arithmetic type or an unscoped enumeration.
    pub(super) fn is_number(&self, ty: Type) -> bool {
        ty.is_arithmetic()
            || matches!(self.program.kind(ty), TypeKind::Enum(id) if !self.program.enums[id].is_scoped)
    }

    /// What a number becomes in arithmetic.
    pub(super) fn promoted(&self, ty: Type) -> Type {
        let ty = self.program.underlying(ty);
        if ty.is_integer() && self.program.size_of(ty) < 4 { Type::INT } else { ty }
    }

    fn rank_list(
        &mut self,
        list: &Expr,
        elements: &[(Option<Ident>, Expr)],
        ty: Type,
        users: Users,
    ) -> Option<Rank> {
        if let Some(element) = self.list_element(ty).or(self.program.element(ty)) {
            let mut worst = Rank::of(EXACT);
            for (_, value) in elements {
                let rank = self.rank(value, element, Users::Implicit)?;
                worst = if rank.level > worst.level { rank } else { worst };
            }
            return Some(worst);
        }
        match elements {
            _ if self.program.class_of(ty).is_some() => (users != Users::None
                && self.list_init(ty, list.clone(), false).is_ok())
            .then(|| Rank::of(USER)),
            [] => Some(Rank::of(EXACT)),
            [(_, only)] if self.as_list(only).is_none() => self.rank(only, ty, users),
            _ => None,
        }
    }

    /// The constructor or the conversion function that makes a value of a type from an argument.
    pub(super) fn user_conversion(&mut self, arg: &Expr, ty: Type, users: Users) -> Option<(FnId, Rank)> {
        let by_function = self.conversion_function(arg, ty, users);
        let Some(class) = self
            .program
            .class_of(ty)
            .filter(|&class| by_function.is_none() && self.lay_out(class, arg.span).is_ok())
        else {
            return by_function;
        };
        let converts = |&&constructor: &&FnId| {
            self.functions[constructor].special.is_none()
                && !self.functions[constructor].has(Keyword::Explicit)
        };
        let constructors: Vec<_> =
            self.classes[class].constructors.iter().filter(converts).copied().collect();
        let chosen =
            self.choose(&constructors, None, Receiver::None, std::slice::from_ref(arg), Users::None).ok()?;
        Some((chosen, Rank::of(USER)))
    }

    /// The conversion functions of a class and its bases.
    pub(super) fn conversion_functions(&mut self, class: ClassId) -> Vec<FnId> {
        let (mut classes, mut found) = (vec![class], Vec::new());
        _ = self.declare_members(class);
        while let Some(class) = classes.pop() {
            found.extend(
                self.classes[class]
                    .methods
                    .iter()
                    .filter(|&&method| self.functions[method].role == ast::Role::Conversion),
            );
            classes.extend(&self.classes[class].bases);
        }
        found
    }

    pub(super) fn conversion_function(&mut self, arg: &Expr, ty: Type, users: Users) -> Option<(FnId, Rank)> {
        let class = self.program.class_of(arg.ty).filter(|_| users != Users::None)?;
        let ranked = self.conversion_functions(class).into_iter().filter_map(|function| {
            let function = self.conversion_instance(function, ty)?;
            let (wanted, result) = (self.signature(function).ok()?.object, self.result_type(function).ok()?);
            let object = self.rank_object(arg, wanted)?;
            let result = self.call_result(Expr::value(Kind::Nothing, result, arg.span));
            let rank = self.rank(&result, ty, Users::None)?;
            let is_allowed = !self.functions[function].has(Keyword::Explicit)
                || users == Users::Explicit && rank.level == EXACT;
            is_allowed.then_some((function, rank, object.binding))
        });
        let (function, rank, _) =
            ranked.min_by_key(|&(_, rank, object)| (rank.level, rank.narrows, object))?;
        Some((function, Rank { narrows: rank.narrows, ..Rank::of(USER + rank.level) }))
    }

    fn conversion_instance(&mut self, function: FnId, ty: Type) -> Option<FnId> {
        let info = &self.functions[function];
        if !info.is_template() {
            return Some(function);
        }
        let (mut deduction, result) =
            (deduce::Deduction::new(info.template_params()), &info.decl?.signature().result);
        let pattern =
            result.inner().filter(|_| matches!(*result.kind, ast::TypeKind::Reference(_))).unwrap_or(result);
        self.within(info.scope, |this| {
            this.deduce(pattern, this.program.without_reference(ty).bare(), &mut deduction)
        })
        .then_some(())?;
        self.instantiate(function, deduction, Span::NONE).ok()
    }
}
