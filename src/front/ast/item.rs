//! Declarations as they are written, whether in a namespace, a class or a block.

use std::cell::OnceCell;
use std::rc::Rc;

use super::{Argument, Expr, Ident, Keyword, Name, Path, Signature, Stmt, Type, TypeKind};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

pub struct Item {
    pub kind: ItemKind,
    /// The whole declaration, which the items of `int a, b;` share.
    pub span: Span,
}

pub enum ItemKind {
    Function(Box<Function>),
    /// A variable or a field.
    Variable(Box<Variable>),
    /// `auto [a, b] = init;`
    Bindings(Box<Bindings>),
    /// `typedef` or `using name = type`.
    Alias(Box<Alias>),
    Class(Box<Class>),
    Enum(Box<Enum>),
    /// The items of an unnamed or inline namespace, and of `extern "C"`, stand in the enclosing list.
    Namespace(Ident, Vec<Item>),
    NamespaceAlias(Ident, Box<Path>),
    UsingNamespace(Box<Path>),
    Using(Box<Path>),
    StaticAssert(Box<Expr>, String),
    Invalid(Box<Invalid>),
}

/// A declaration or statement that could not be parsed.
pub struct Invalid {
    pub error: Rc<Diagnostic>,
    /// The names that it may have declared.
    pub names: Vec<Ident>,
    /// The name before its first parameter list, where it looks like a function.
    pub function: Option<Ident>,
    pub is_kernel: bool,
}

/// The words and attributes around a declaration's type.
#[derive(Clone, Default)]
pub struct Specifiers {
    keywords: u128,
    pub alignments: Vec<Rc<Argument>>,
    pub is_packed: bool,
    /// The first argument of `__launch_bounds__`.
    pub max_threads: Option<Rc<Expr>>,
    /// `[[intrinsic("name")]]`, in the library.
    pub intrinsic: Option<Name>,
}

impl Specifiers {
    /// Whether a word such as `static` or `__global__` was written.
    pub fn has(&self, keyword: Keyword) -> bool {
        self.keywords >> keyword as u8 & 1 != 0
    }

    pub fn add(&mut self, keyword: Keyword) {
        self.keywords |= 1 << keyword as u8;
    }
}

/// The `template <...>` heads before a declaration.
#[derive(Default)]
pub struct Heads {
    /// Its own parameters. Empty for `template <>`.
    pub own: Option<Vec<TemplateParam>>,
    /// Those of the class, on a member that is defined outside it.
    pub outer: Vec<TemplateParam>,
}

pub struct TemplateParam {
    /// Empty where it has none.
    pub ident: Ident,
    /// The type of a value. Absent for a type or a template.
    pub ty: Option<Type>,
    pub is_pack: bool,
    pub default: Option<Argument>,
}

pub struct Function {
    pub path: Path,
    pub role: Role,
    pub specifiers: Specifiers,
    /// Each `auto` parameter adds a template parameter of its own.
    pub heads: Heads,
    /// Always a [`TypeKind::Function`].
    pub ty: Type,
    pub definition: Definition,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Plain,
    Constructor,
    Destructor,
    Conversion,
}

pub enum Definition {
    Absent,
    Body(Rc<Body>),
    Defaulted,
    Deleted,
    /// `= 0`
    Pure,
}

/// A function's body. The library's are parsed only when they are called.
pub struct Body {
    /// Where the parser takes it up: its first token, and the scope of its parameters.
    pub(in crate::front) start: (usize, usize),
    pub parsed: OnceCell<ParsedBody>,
}

pub struct ParsedBody {
    /// A constructor's initialisers for its bases and fields.
    pub inits: Vec<(Path, Init)>,
    pub block: Stmt,
    /// The syntax errors in it.
    pub errors: Vec<Rc<Diagnostic>>,
}

impl Function {
    pub fn signature(&self) -> &Signature {
        match &*self.ty.kind {
            TypeKind::Function(signature) => signature,
            _ => unreachable!("the parser gives every function a function type"),
        }
    }

    pub fn body(&self) -> Option<&ParsedBody> {
        if let Definition::Body(body) = &self.definition { body.parsed.get() } else { None }
    }

    /// The braces and what is between them.
    pub fn block(&self) -> Option<&Stmt> {
        self.body().map(|body| &body.block)
    }

    pub fn is_kernel(&self) -> bool {
        self.specifiers.has(Keyword::Global)
    }
}

pub struct Param {
    pub ident: Option<Ident>,
    /// A [`TypeKind::Expansion`] for a pack.
    pub ty: Type,
    pub default: Option<Expr>,
    pub span: Span,
}

pub struct Variable {
    /// Its name is empty for an unnamed bit-field, union or struct.
    pub path: Path,
    pub specifiers: Specifiers,
    pub heads: Heads,
    pub ty: Type,
    pub bit_width: Option<Expr>,
    pub init: Init,
    /// From its own `*` or name through its initialiser.
    pub span: Span,
}

pub enum Init {
    None,
    /// `= value`, or `= {a, b}`.
    Assign(Expr),
    /// `(a, b)`
    Parens(Vec<Expr>),
    /// `{a, b}`, as an [`ExprKind::List`](super::ExprKind::List).
    Braces(Expr),
}

impl Init {
    pub fn exprs(&self) -> &[Expr] {
        match self {
            Self::None => &[],
            Self::Assign(expr) | Self::Braces(expr) => std::slice::from_ref(expr),
            Self::Parens(exprs) => exprs,
        }
    }
}

pub struct Bindings {
    pub names: Vec<Ident>,
    pub ty: Type,
    pub init: Init,
}

pub struct Alias {
    pub ident: Ident,
    pub specifiers: Specifiers,
    pub heads: Heads,
    pub ty: Type,
}

pub struct Class {
    /// An unnamed class has a name that starts with `(`, and spans its keyword.
    pub path: Path,
    /// `struct`, `class` or `union` is among these, and `private` where a field is not public.
    pub specifiers: Specifiers,
    pub heads: Heads,
    pub bases: Vec<Type>,
    /// Absent where it is only declared.
    pub members: Option<Vec<Item>>,
}

pub struct Enum {
    /// Unnamed ones are named as classes are.
    pub ident: Ident,
    pub is_scoped: bool,
    pub underlying: Option<Type>,
    pub enumerators: Vec<(Ident, Option<Expr>)>,
}
