//! The program once names, types and templates are resolved: what the checker writes and lowering reads.

mod spell;
mod tree;
mod types;

use std::rc::Rc;

use la_arena::{Arena, Idx};
pub use spell::shortened;
pub use tree::*;
pub use types::*;

use super::token::Name;
use crate::diagnostic::Diagnostic;
use crate::ir;
use crate::source::Span;

pub type ClassId = Idx<Class>;
pub type EnumId = Idx<Enum>;
pub type FnId = Idx<Function>;
pub type VarId = Idx<Variable>;
pub type LocalId = Idx<Local>;

/// A mistake, or something unsupported. It is shared by all the code that it spoils.
pub type Fault = Rc<Diagnostic>;

#[derive(Default)]
pub struct Program {
    types: Types,
    pub classes: Arena<Class>,
    pub enums: Arena<Enum>,
    pub functions: Arena<Function>,
    pub variables: Arena<Variable>,
    pub locals: Arena<Local>,
    /// An `int` that is not zero while an exception is in flight. Absent where the program has no `try`.
    pub in_flight: Option<VarId>,
}

#[derive(Default)]
pub struct Class {
    /// With its namespaces and template arguments.
    pub name: String,
    pub is_complete: bool,
    pub is_union: bool,
    /// It starts with a pointer to its table of virtual functions.
    pub is_polymorphic: bool,
    pub size: u64,
    pub align: u32,
    pub bases: Vec<(ClassId, u64)>,
    pub fields: Vec<Field>,
    /// Absent where destroying it does nothing.
    pub destructor: Option<FnId>,
}

#[derive(Clone, Copy)]
pub struct Field {
    pub name: Name,
    pub span: Span,
    pub ty: Type,
    pub offset: u64,
    pub bits: Option<Bits>,
    pub is_mutable: bool,
}

/// Where a bit-field lies within a word of its type.
#[derive(Clone, Copy)]
pub struct Bits {
    pub shift: u8,
    pub width: u8,
}

pub struct Enum {
    pub name: String,
    pub underlying: Type,
    pub is_scoped: bool,
}

/// Where a function may be called.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Space {
    Host,
    Device,
    Both,
    Kernel,
}

pub struct Function {
    pub name: Name,
    pub span: Span,
    pub space: Space,
    pub inline: ir::Inline,
}

pub struct Body {
    /// Such as `<float, 32>`.
    pub template_arguments: String,
    pub max_threads: Option<u32>,
    /// `this` comes first.
    pub params: Vec<LocalId>,
    pub is_variadic: bool,
    pub result: Type,
    pub stmts: Vec<Stmt>,
    pub faults: Vec<Fault>,
}

/// A variable with static storage, or a string literal.
pub struct Variable {
    pub name: Name,
    pub span: Span,
    pub ty: Type,
    pub storage: ir::Storage,
    /// What its declaration asks for, beyond its type's.
    pub align: u32,
    pub init: Data,
    /// It never differs from `init`.
    pub is_constant: bool,
    /// The host and the device each have their own.
    pub is_per_side: bool,
}

/// The bytes of a constant. Those past the end are zero.
#[derive(Clone, Default)]
pub struct Data {
    pub bytes: Vec<u8>,
    /// Pointers by offset. The eight bytes there hold an addend.
    pub pointers: Vec<(u64, Symbol)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Symbol {
    Variable(VarId),
    Function(FnId),
}

pub struct Local {
    pub name: Name,
    pub span: Span,
    pub ty: Type,
    /// What its declaration asks for, beyond its type's.
    pub align: u32,
    pub is_restrict: bool,
    /// A copy with static storage, where its value is a constant.
    pub constant: Option<VarId>,
}

impl Data {
    /// The first eight bytes, where it holds no pointer.
    pub fn as_scalar(&self) -> Option<u64> {
        self.pointers.is_empty().then(|| self.word(0))
    }

    pub fn word(&self, offset: usize) -> u64 {
        self.bytes.iter().skip(offset).take(8).rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
    }
}

impl Variable {
    pub fn is_on_device(&self) -> bool {
        !matches!(self.storage, ir::Storage::Host | ir::Storage::Literal)
    }
}
