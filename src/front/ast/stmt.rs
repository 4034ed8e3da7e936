//! Statements as they are written.

use super::{Expr, Ident, Item, Param};
use crate::source::Span;

pub struct Stmt {
    pub kind: StmtKind,
    /// Includes the final `;` or `}`.
    pub span: Span,
}

pub enum StmtKind {
    Empty,
    Expr(Expr),
    /// One item for each name. A statement that could not be parsed is one invalid item.
    Declaration(Vec<Item>),
    Block(Vec<Stmt>),
    If {
        is_constexpr: bool,
        cond: Box<Condition>,
        then: Box<Stmt>,
        otherwise: Option<Box<Stmt>>,
    },
    Switch {
        value: Box<Condition>,
        body: Box<Stmt>,
    },
    Loop(Box<Loop>),
    /// A label is a statement of its own, before the one that it marks.
    Case(Expr),
    Default,
    Label(Ident),
    Goto(Ident),
    Break,
    Continue,
    Return(Option<Expr>),
    Try {
        body: Box<Stmt>,
        handlers: Vec<Handler>,
    },
    /// Inline assembly.
    Asm,
}

/// `if (init; test)`. `if (int x = f())` is read as `if (int x = f(); x)`.
pub struct Condition {
    pub init: Option<Stmt>,
    pub test: Expr,
}

pub struct Loop {
    pub kind: LoopKind,
    pub body: Stmt,
    /// From `for` or `while` through the closing parenthesis.
    pub head: Span,
    /// `#pragma unroll`, with its count if it has one.
    pub unroll: Option<Option<Expr>>,
}

pub enum LoopKind {
    While(Condition),
    DoWhile(Expr),
    For {
        init: Option<Stmt>,
        cond: Option<Expr>,
        step: Option<Expr>,
    },
    /// `variable` is a variable or structured bindings, without an initialiser.
    Range {
        variable: Item,
        range: Expr,
    },
}

pub struct Handler {
    /// Absent for `catch (...)`.
    pub param: Option<Param>,
    pub body: Stmt,
}
