//! The syntax tree. Names are not resolved here, so that a template can be checked once for each use.
//!
//! Every node has an exact span. A node that a macro's body made spans the macro's use.

mod expr;
mod item;
mod stmt;
mod types;
mod walk;

pub use expr::*;
pub use item::*;
pub use stmt::*;
pub use types::*;
pub use walk::Node;

pub use super::token::literal::Number;
pub use super::token::{Keyword, Name};
use crate::source::Span;

/// The declarations of the user's files.
#[derive(Default)]
pub struct Ast {
    pub items: Vec<Item>,
}

impl Ast {
    /// Visits every node, parents first. Where `visit` returns false, that node's children are left out.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(Node<'a>) -> bool) {
        self.items.iter().for_each(|item| Node::Item(item).walk(visit));
    }

    /// Every function that has a body, in source order, including methods.
    pub fn definitions(&self) -> Vec<&Function> {
        let mut found = Vec::new();
        self.walk(&mut |node| {
            if let Node::Item(Item { kind: ItemKind::Function(function), .. }) = node {
                found.extend(function.block().map(|_| &**function));
                return false;
            }
            true
        });
        found
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ident {
    pub name: Name,
    pub span: Span,
}

/// A name with its qualifiers, such as `std::vector<int>::iterator`.
///
/// An operator is named as in `operator+`, a conversion function `operator`, and a destructor `~`.
pub struct Path {
    pub root: Root,
    pub qualifiers: Vec<Segment>,
    pub last: Segment,
    pub span: Span,
}

/// Where the search for a path's first name starts.
pub enum Root {
    Here,
    /// `::name`
    Global,
    /// `decltype(x)::name`
    Type(Type),
}

pub struct Segment {
    pub ident: Ident,
    pub arguments: Option<Vec<Argument>>,
}

/// A template argument, or the operand of `sizeof` and its like. A lone name may be parsed as either
/// kind, whatever it turns out to mean.
pub enum Argument {
    Type(Type),
    Value(Expr),
}

impl Path {
    pub fn single(ident: Ident) -> Self {
        let last = Segment { ident, arguments: None };
        Self { root: Root::Here, qualifiers: Vec::new(), last, span: ident.span }
    }

    pub fn name(&self) -> Name {
        self.last.ident.name
    }

    pub fn is_qualified(&self) -> bool {
        !self.qualifiers.is_empty() || !matches!(self.root, Root::Here)
    }

    /// The name, where it has neither qualifiers nor template arguments.
    pub fn as_plain(&self) -> Option<Name> {
        (!self.is_qualified() && self.last.arguments.is_none()).then(|| self.name())
    }
}

impl Argument {
    pub fn span(&self) -> Span {
        match self {
            Self::Type(ty) => ty.span,
            Self::Value(value) => value.span,
        }
    }

    /// The path that is the whole argument.
    pub fn as_path(&self) -> Option<&Path> {
        match self {
            Self::Type(ty) if !ty.is_const && !ty.is_volatile => ty.as_path(),
            Self::Value(Expr { kind: ExprKind::Path(path), .. }) => Some(path),
            _ => None,
        }
    }

    /// Whether `...` follows it.
    pub fn is_expansion(&self) -> bool {
        match self {
            Self::Type(ty) => matches!(*ty.kind, TypeKind::Expansion(_)),
            Self::Value(value) => matches!(value.kind, ExprKind::Expansion(_)),
        }
    }
}
