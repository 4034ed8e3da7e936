//! A whole program: its functions and its variables.

use la_arena::{Arena, Idx};

use super::Function;
use crate::source::Span;

pub type FuncId = Idx<Function>;
pub type GlobalId = Idx<Global>;

#[derive(Clone, Debug, Default)]
pub struct Module {
    pub functions: Arena<Function>,
    pub globals: Arena<Global>,
    /// `int entry(int argc, char** argv)`: runs the dynamic initialisers, then `main`.
    pub entry: Option<FuncId>,
}

/// A variable with static storage, a string literal or a `__shared__` array.
#[derive(Clone, Debug)]
pub struct Global {
    /// As written, without qualifiers. Empty for what the front end made up.
    pub name: String,
    pub span: Span,
    pub storage: Storage,
    pub size: u64,
    pub align: u32,
    /// The size of the innermost array element, or of the whole where it is no array.
    pub element_size: u32,
    /// Array extents, outermost first.
    pub dims: Vec<u64>,
    /// The first bytes of its initial value; the rest are zero.
    pub init: Vec<u8>,
    /// Pointers within the initial value, by offset. The eight bytes there hold an addend.
    pub pointers: Vec<(u64, Symbol)>,
    /// Never written, so a load at a known offset may be folded.
    pub constant: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Host,
    /// A string literal or a table of the front end's own. Both sides may read it, uncounted.
    Literal,
    Device,
    Managed,
    Constant,
    Shared,
    /// `extern __shared__`. All such arrays start at the same address.
    DynamicShared,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Global(GlobalId),
    Function(FuncId),
}
