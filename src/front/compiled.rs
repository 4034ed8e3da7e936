//! What a compilation tells the stages after it.

use std::rc::Rc;

use super::ast::Ast;
use crate::diagnostic::Diagnostic;
use crate::ir::{FuncId, Module};
use crate::source::Span;

#[derive(Default)]
pub struct Compiled {
    /// Absent where `diagnostics` holds an error.
    pub module: Option<Module>,
    pub ast: Ast,
    /// A mistake in code that was reached is an error, and one elsewhere a warning. Unsupported code is
    /// neither: it traps if it runs.
    pub diagnostics: Vec<Diagnostic>,
    /// Absent where the program does not define [`Config::entry`](super::Config::entry).
    pub entry: Option<Faults>,
    /// The user's kernels in source order. A template is listed once for each instance, or else once.
    pub kernels: Vec<Kernel>,
    /// The first use of each name that is not declared, in source order.
    pub undeclared: Vec<Undeclared>,
    /// The user's variables, parameters and fields that were checked, by the span of their name.
    pub variables: Vec<(Span, Rc<Layout>)>,
}

/// What is wrong in a function, and in all that it calls or launches.
#[derive(Clone, Debug, Default)]
pub struct Faults {
    pub errors: Vec<Diagnostic>,
    pub unsupported: Vec<Diagnostic>,
}

#[derive(Clone, Debug)]
pub struct Kernel {
    /// With its namespaces, and without template arguments.
    pub name: String,
    /// The span of the name in its definition.
    pub span: Span,
    /// Absent for a template with no instance, and where the parameters have a fault.
    pub params: Option<Vec<Field>>,
    /// Absent where the entry does not reach it.
    pub function: Option<FuncId>,
    pub faults: Faults,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Undeclared {
    pub name: String,
    pub span: Span,
    pub usage: Usage,
}

/// What a name was used as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    Value,
    Type,
    Function,
    /// It stands before `::`.
    Scope,
}

/// A type after aliases and templates are resolved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// As C++ would write it, without a `const` of its own: `float4`, `const Pair<int>*`.
    pub spelling: String,
    pub is_const: bool,
    pub size: u64,
    pub align: u32,
    pub kind: LayoutKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LayoutKind {
    Bool,
    /// An integer or an enumeration.
    Integer {
        signed: bool,
    },
    Float,
    /// A pointer or a reference.
    Pointer(Rc<Layout>),
    Array(Rc<Layout>, u64),
    /// Inherited fields come first.
    Record(Vec<Field>),
    /// `void`, a function, an incomplete class, or a class within its own description.
    Opaque,
}

/// A field, or a parameter with an offset of zero.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub name: String,
    pub span: Span,
    pub offset: u64,
    pub layout: Layout,
}

impl Compiled {
    /// The type of the variable, parameter or field whose name stands at a span.
    pub fn layout_of(&self, name: Span) -> Option<&Layout> {
        self.variables.iter().find(|variable| variable.0 == name).map(|variable| &*variable.1)
    }
}
