//! Types as they are written.

use std::rc::Rc;

use super::{Expr, Param, Path};
use crate::source::Span;

/// Cheap to clone, as the variables of one declaration share its specifiers.
#[derive(Clone)]
pub struct Type {
    pub kind: Rc<TypeKind>,
    pub is_const: bool,
    pub is_volatile: bool,
    pub is_restrict: bool,
    /// From the first word of the type through this part's `*` and qualifiers, or its `]`.
    pub span: Span,
}

pub enum TypeKind {
    Builtin(Builtin),
    Named(Path),
    /// `struct name`, `union name` or `enum name`. A definition in a declaration's specifiers becomes
    /// an item of its own, and this refers to it.
    Tagged(Path),
    Auto,
    DecltypeAuto,
    Decltype(Expr),
    Pointer(Type),
    Reference(Type),
    RvalueReference(Type),
    Array(Type, Option<Expr>),
    Function(Signature),
    /// `T...`
    Expansion(Type),
    /// Valid C++ that cannot be run, by its description.
    Unsupported(&'static str),
}

pub struct Signature {
    pub result: Type,
    /// The result follows the parameters, so it may name them.
    pub has_trailing_result: bool,
    pub params: Vec<Param>,
    /// It ends in C's `...`.
    pub is_variadic: bool,
    pub object: ObjectQualifiers,
    /// From `(` through `)`.
    pub span: Span,
}

/// What follows a member function's parameters, and so qualifies its object.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct ObjectQualifiers {
    pub is_const: bool,
    pub is_volatile: bool,
    /// `&&`
    pub is_rvalue: bool,
}

/// `long double` is read as `double`, and the wide characters as integers.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, strum::IntoStaticStr, strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Builtin {
    Void,
    Bool,
    Char,
    #[strum(serialize = "signed char")]
    SignedChar,
    #[strum(serialize = "unsigned char")]
    UnsignedChar,
    Short,
    #[strum(serialize = "unsigned short")]
    UnsignedShort,
    Int,
    #[strum(serialize = "unsigned int")]
    Unsigned,
    Long,
    #[strum(serialize = "unsigned long")]
    UnsignedLong,
    #[strum(serialize = "long long")]
    LongLong,
    #[strum(serialize = "unsigned long long")]
    UnsignedLongLong,
    Float,
    Double,
}

impl Type {
    pub fn new(kind: TypeKind, span: Span) -> Self {
        Self { kind: Rc::new(kind), is_const: false, is_volatile: false, is_restrict: false, span }
    }

    pub fn as_path(&self) -> Option<&Path> {
        if let TypeKind::Named(path) = &*self.kind { Some(path) } else { None }
    }

    /// What it points at, refers to, holds or expands.
    pub fn inner(&self) -> Option<&Type> {
        match &*self.kind {
            TypeKind::Pointer(inner)
            | TypeKind::Reference(inner)
            | TypeKind::RvalueReference(inner)
            | TypeKind::Array(inner, _)
            | TypeKind::Expansion(inner) => Some(inner),
            _ => None,
        }
    }

    /// What is left without pointers, references and extents.
    pub fn innermost(&self) -> &Type {
        self.inner().map_or(self, Self::innermost)
    }

    /// Whether it is deduced from a value.
    pub fn has_auto(&self) -> bool {
        matches!(*self.innermost().kind, TypeKind::Auto | TypeKind::DecltypeAuto)
    }
}
