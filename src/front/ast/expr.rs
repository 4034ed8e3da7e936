//! Expressions as they are written.

use super::{Argument, Function, Ident, Init, Name, Number, Path, Stmt, Type};
use crate::source::Span;

pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

pub enum ExprKind {
    Number(Number),
    Char(i32),
    /// Without the final zero.
    Str(Vec<u8>),
    Bool(bool),
    Nullptr,
    This,
    Path(Box<Path>),
    Paren(Box<Expr>),
    Unary(UnaryOp, Box<Expr>),
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    /// `a = b`, or with an operator `a += b`.
    Assign(Option<BinaryOp>, Box<Expr>, Box<Expr>),
    Conditional {
        cond: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    /// The callee may name a type, as in `dim3(4, 4)`.
    Call {
        callee: Box<Expr>,
        args: Vec<Expr>,
    },
    /// `config` holds the two to four expressions between `<<<` and `>>>`.
    Launch {
        kernel: Box<Expr>,
        config: Vec<Expr>,
        args: Vec<Expr>,
    },
    Index {
        base: Box<Expr>,
        index: Box<Expr>,
    },
    Member {
        base: Box<Expr>,
        arrow: bool,
        member: Box<Path>,
    },
    Cast(CastStyle, Type, Box<Expr>),
    /// `float(x)`, `T{a, b}` or C's `(T){a, b}`.
    Construct(Type, Box<Init>),
    /// `{a, b}`
    List(Vec<Expr>),
    /// `.name = value`, in a list.
    Designated(Ident, Box<Expr>),
    /// `sizeof`, `sizeof...`, `alignof` or a compiler builtin whose operands may be types.
    Query(Query, Vec<Argument>),
    New(Box<New>),
    Delete {
        is_array: bool,
        pointer: Box<Expr>,
    },
    Throw(Option<Box<Expr>>),
    Lambda(Box<Lambda>),
    /// `pattern...`
    Expansion(Box<Expr>),
    /// `(left op ... op right)`, where either side may be absent.
    Fold {
        op: BinaryOp,
        left: Option<Box<Expr>>,
        right: Option<Box<Expr>>,
    },
    /// GNU's `({ statements })`.
    Statements(Vec<Stmt>),
    /// Valid C++ that cannot be run, by its description.
    Unsupported(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
pub enum UnaryOp {
    #[strum(serialize = "+")]
    Plus,
    #[strum(serialize = "-")]
    Neg,
    #[strum(serialize = "!")]
    Not,
    #[strum(serialize = "~")]
    BitNot,
    #[strum(serialize = "*")]
    Deref,
    #[strum(serialize = "&")]
    Address,
    #[strum(serialize = "++")]
    PreIncrement,
    #[strum(serialize = "--")]
    PreDecrement,
    #[strum(serialize = "++")]
    PostIncrement,
    #[strum(serialize = "--")]
    PostDecrement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Mul,
    Div,
    Rem,
    Add,
    Sub,
    Shl,
    Shr,
    Lt,
    Gt,
    Le,
    Ge,
    Eq,
    Ne,
    BitAnd,
    BitXor,
    BitOr,
    And,
    Or,
    Comma,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CastStyle {
    /// `(T)x`
    C,
    Static,
    Reinterpret,
    Const,
    Dynamic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Query {
    #[strum(disabled)]
    Sizeof,
    #[strum(disabled)]
    PackSize,
    #[strum(disabled)]
    Alignof,
    #[strum(disabled)]
    Typeid,
    BuiltinOffsetof,
    BuiltinBitCast,
    BuiltinIsDevice,
    BuiltinTypeName,
    BuiltinVaStart,
    BuiltinVaArg,
    BuiltinVaEnd,
    IsTriviallyCopyable,
    IsEnum,
    IsClass,
    IsBaseOf,
    IsConvertible,
}

pub struct New {
    pub placement: Vec<Expr>,
    /// Without the first extent.
    pub ty: Type,
    pub count: Option<Expr>,
    pub init: Init,
}

pub struct Lambda {
    pub default: Option<CaptureMode>,
    pub captures: Vec<Capture>,
    /// Its `operator()`.
    pub function: Function,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaptureMode {
    Copy,
    Reference,
}

/// `this` is captured under that name.
pub struct Capture {
    pub ident: Ident,
    pub mode: CaptureMode,
    pub init: Option<Expr>,
}

impl Expr {
    pub fn without_parens(&self) -> &Self {
        if let ExprKind::Paren(inner) = &self.kind { inner.without_parens() } else { self }
    }

    /// The plain name that is the whole expression.
    pub fn as_name(&self) -> Option<Name> {
        if let ExprKind::Path(path) = &self.kind { path.as_plain() } else { None }
    }
}

impl BinaryOp {
    pub fn as_str(self) -> &'static str {
        self.describe().0
    }

    /// A higher one binds more tightly.
    pub fn precedence(self) -> u8 {
        self.describe().1
    }

    pub fn is_comparison(self) -> bool {
        matches!(self, Self::Lt | Self::Gt | Self::Le | Self::Ge | Self::Eq | Self::Ne)
    }

    fn describe(self) -> (&'static str, u8) {
        match self {
            Self::Mul => ("*", 10),
            Self::Div => ("/", 10),
            Self::Rem => ("%", 10),
            Self::Add => ("+", 9),
            Self::Sub => ("-", 9),
            Self::Shl => ("<<", 8),
            Self::Shr => (">>", 8),
            Self::Lt => ("<", 7),
            Self::Gt => (">", 7),
            Self::Le => ("<=", 7),
            Self::Ge => (">=", 7),
            Self::Eq => ("==", 6),
            Self::Ne => ("!=", 6),
            Self::BitAnd => ("&", 5),
            Self::BitXor => ("^", 4),
            Self::BitOr => ("|", 3),
            Self::And => ("&&", 2),
            Self::Or => ("||", 1),
            Self::Comma => (",", 0),
        }
    }
}
