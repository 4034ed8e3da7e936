//! Checked code, in which every conversion, call and temporary is explicit.
//!
//! A reference is a pointer here, and a class is passed as a pointer to the caller's temporary.

use std::ops::{Deref, DerefMut};
use std::rc::Rc;

use super::{Bits, Fault, FnId, LocalId, Type, VarId};
use crate::ir::{self, AtomicOp, BinOp, Cmp, Intrinsic};
use crate::source::Span;

/// One pointer wide, as it is moved about so much.
#[derive(Clone)]
pub struct Expr(Box<Node>);

#[derive(Clone)]
pub struct Node {
    pub kind: Kind,
    pub ty: Type,
    pub category: Category,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Category {
    /// A place in memory.
    Lvalue,
    /// A place that may be moved from.
    Xvalue,
    /// A scalar, or the making of an aggregate in a place that its user chooses.
    Prvalue,
}

/// Names a scalar that is computed once and used several times.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Slot(pub u32);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Label(pub u32);

#[derive(Clone)]
pub enum Kind {
    Const(u64),
    /// No value, or an object that is left uninitialised.
    Nothing,
    /// An aggregate of zeros.
    Zeros,
    /// Whether this code runs on the device.
    IsDevice,
    /// A pointer to the arguments that match C's `...`, eight bytes each.
    ExtraArguments,
    Local(LocalId),
    Global(VarId),
    Function(FnId),
    Deref(Expr, ir::Path),
    /// The part of a place that starts at an offset.
    Field(Expr, u64, Option<Bits>),
    /// An element of an array, by a 64-bit index.
    Element(Expr, Expr),
    /// A place that holds a prvalue. An extended one lasts as long as the reference that it initialises.
    Temporary {
        value: Expr,
        is_extended: bool,
    },
    Address(Expr),
    /// Reads a scalar, or copies an aggregate's bytes.
    Load(Expr),
    /// From one scalar type to another.
    Convert(Expr),
    Binary(BinOp, Expr, Expr),
    /// Compares its operands, or with the flag the second with the first. They are evaluated in order.
    Compare(Cmp, Expr, Expr, bool),
    /// A pointer plus a 64-bit count of bytes.
    Offset(Expr, Expr),
    /// `&&` and `||` are written as this too.
    Conditional([Expr; 3]),
    /// Evaluates the list for its effects, and then the result.
    Sequence(Vec<Expr>, Expr),
    /// Stores a scalar or copies bytes. The value is evaluated before the place.
    Assign(Expr, Expr),
    /// Replaces the scalar in a place by a value, which finds the old one in a slot. As a prvalue, it
    /// yields the old one.
    Update {
        place: Expr,
        old: Slot,
        value: Expr,
    },
    /// Makes a prvalue in a place.
    Initialize(Expr, Expr),
    Destroy(Expr),
    Let(Slot, Expr, Expr),
    Slot(Slot),
    /// An aggregate that these steps make, finding its address in a slot.
    Construct(Slot, Vec<Expr>),
    /// Evaluates `body` with a slot counting from zero up to `count`.
    Repeat {
        index: Slot,
        count: Expr,
        body: Expr,
    },
    /// `extra` holds the arguments that match C's `...`, where the function has one.
    Call {
        callee: Expr,
        args: Vec<Expr>,
        extra: Option<Vec<Expr>>,
    },
    Intrinsic(Intrinsic, Vec<Expr>),
    /// The pointer, the expected value if any, and the value.
    Atomic(AtomicOp, Vec<Expr>),
    /// The kernel, the seven values of [`ir::Op::Launch`], and then the arguments.
    Launch(Vec<Expr>),
    Statements(Vec<Stmt>, Expr),
    /// Leaves for the nearest handler, as an exception is in flight.
    Raise,
    Trap(Fault),
    /// What has no type until it is converted. It never reaches lowering.
    Unresolved(Rc<Unresolved>),
}

pub enum Unresolved {
    /// A braced list, with the name of each element that is designated.
    List(Vec<(Option<crate::front::ast::Ident>, Expr)>),
    /// The name of several functions or of a template, as an index into the checker's table.
    Overloads(usize),
}

#[derive(Clone)]
pub enum Stmt {
    Expr(Expr),
    Declare(LocalId, Expr),
    /// Evaluated whenever the enclosing block is left.
    Defer(Expr),
    Block(Vec<Stmt>),
    If(Expr, Vec<Stmt>, Vec<Stmt>),
    Loop(Box<Loop>),
    Switch(Box<Switch>),
    Label(Label),
    Goto(Label),
    Break,
    Continue,
    Return(Expr),
    /// The second list runs if an exception leaves the first.
    Try(Vec<Stmt>, Vec<Stmt>),
}

#[derive(Clone)]
pub struct Loop {
    pub cond: Expr,
    pub tests_first: bool,
    pub body: Vec<Stmt>,
    pub step: Option<Expr>,
    pub head: Span,
    pub unroll: Option<ir::Unroll>,
}

#[derive(Clone)]
pub struct Switch {
    pub value: Expr,
    pub cases: Vec<(u64, Label)>,
    pub default: Option<Label>,
    pub body: Vec<Stmt>,
}

impl Deref for Expr {
    type Target = Node;

    fn deref(&self) -> &Node {
        &self.0
    }
}

impl DerefMut for Expr {
    fn deref_mut(&mut self) -> &mut Node {
        &mut self.0
    }
}

impl Expr {
    #[inline(never)]
    pub fn new(kind: Kind, ty: Type, category: Category, span: Span) -> Self {
        Self(Box::new(Node { kind, ty, category, span }))
    }

    pub fn value(kind: Kind, ty: Type, span: Span) -> Self {
        Self::new(kind, ty, Category::Prvalue, span)
    }

    pub fn place(kind: Kind, ty: Type, span: Span) -> Self {
        Self::new(kind, ty, Category::Lvalue, span)
    }

    pub fn effect(kind: Kind, span: Span) -> Self {
        Self::value(kind, Type::VOID, span)
    }

    pub fn constant(bits: u64, ty: Type, span: Span) -> Self {
        Self::value(Kind::Const(bits), ty, span)
    }

    pub fn nothing(span: Span) -> Self {
        Self::effect(Kind::Nothing, span)
    }

    pub fn is_place(&self) -> bool {
        self.category != Category::Prvalue
    }

    pub fn is_nothing(&self) -> bool {
        matches!(self.kind, Kind::Nothing)
    }

    pub fn as_constant(&self) -> Option<u64> {
        if let Kind::Const(bits) = self.kind { Some(bits) } else { None }
    }

    /// Leaves it as [`Kind::Nothing`].
    pub fn take_kind(&mut self) -> Kind {
        std::mem::replace(&mut self.kind, Kind::Nothing)
    }

    pub fn at(mut self, span: Span) -> Self {
        self.span = span;
        self
    }

    pub fn with_category(mut self, category: Category) -> Self {
        self.category = category;
        self
    }

    /// The same bits or place, seen as another type.
    pub fn retyped(mut self, ty: Type) -> Self {
        self.ty = ty;
        self
    }

    pub fn unqualified(self) -> Self {
        let ty = self.ty.bare();
        self.retyped(ty)
    }

    /// Wraps it in a node that has its type and category.
    pub fn within(self, wrap: impl FnOnce(Self) -> Kind) -> Self {
        let Node { ty, category, span, .. } = *self;
        Self::new(wrap(self), ty, category, span)
    }

    pub fn after(self, effects: Vec<Self>) -> Self {
        if effects.is_empty() { self } else { self.within(|result| Kind::Sequence(effects, result)) }
    }

    pub fn given(self, slot: Slot, value: Self) -> Self {
        self.within(|body| Kind::Let(slot, value, body))
    }

    /// A part of this place.
    pub fn field(self, offset: u64, ty: Type) -> Self {
        self.within(|base| Kind::Field(base, offset, None)).retyped(ty)
    }

    /// The place that this pointer points at.
    pub fn pointee(self, ty: Type) -> Self {
        let span = self.span;
        Self::place(Kind::Deref(self, ir::Path::Plain), ty, span)
    }

    pub fn load(self) -> Self {
        let (ty, span) = (self.ty.bare(), self.span);
        Self::value(Kind::Load(self), ty, span)
    }

    pub fn assign(self, value: Self) -> Self {
        self.within(|place| Kind::Assign(place, value)).with_category(Category::Lvalue)
    }

    pub fn initialize(self, value: Self) -> Self {
        let span = self.span;
        Self::effect(Kind::Initialize(self, value), span)
    }

    /// Makes a place of a prvalue.
    pub fn materialized(self) -> Self {
        if self.is_place() {
            return self;
        }
        self.within(|value| Kind::Temporary { value, is_extended: false }).with_category(Category::Xvalue)
    }
}

impl Stmt {
    /// Whether a jump from outside may land in it.
    pub fn has_label(&self) -> bool {
        let any = |stmts: &[Self]| stmts.iter().any(Self::has_label);
        match self {
            Self::Label(_) => true,
            Self::Block(stmts) => any(stmts),
            Self::If(_, first, second) | Self::Try(first, second) => any(first) || any(second),
            Self::Loop(the_loop) => any(&the_loop.body),
            _ => false,
        }
    }
}
