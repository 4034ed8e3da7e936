//! The typed SSA form that the front end writes, the optimiser rewrites and the evaluator runs.
//!
//! - A function is a control-flow graph. Its values are scalars; aggregates live in memory and are passed
//!   and returned by pointer.
//! - A value is held as 64 bits, zero-extended from its type. Floats are held as their bits.
//! - The front end keeps every variable in an [`Op::Alloca`]; the optimiser turns those into registers.
//! - A function is either host code or device code. One that is both in the source is lowered twice.
//! - Exceptions, destructors, virtual calls and variadic functions are lowered to plain control flow.

pub mod cfg;
pub mod dominators;
pub mod fold;
mod function;
mod inst;
mod intrinsic;
pub mod loops;
mod module;
pub mod print;
mod runtime_call;
pub mod verify;

pub use function::*;
pub use inst::*;
pub use intrinsic::*;
pub use module::*;
pub use runtime_call::*;
