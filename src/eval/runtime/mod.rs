//! Serves the [`RuntimeCall`]s, for host code and kernels alike.

use super::World;
use super::memory::Fault;
use crate::diagnostic::Diagnostic;
use crate::ir::{RuntimeCall, Ty};
use crate::source::Span;

/// What the runtime remembers between calls.
#[derive(Clone, Debug, Default)]
pub struct State {}

/// Why a call yielded no value.
#[derive(Clone, Debug)]
pub enum Interrupt {
    Exit(i32),
    /// A pointer argument led outside its allocation, or to unknown data.
    Memory(Fault),
    /// The program cannot go on.
    Error(Box<Diagnostic>),
}

impl From<Fault> for Interrupt {
    fn from(fault: Fault) -> Self {
        Self::Memory(fault)
    }
}

/// `at` is the call's place in the user's text.
pub fn call(world: &mut World, call: RuntimeCall, args: &[(Ty, u64)], _at: Span) -> Result<u64, Interrupt> {
    let arg = |index: usize| args.get(index).map_or(0, |arg| arg.1);
    match call {
        RuntimeCall::Exit => return Err(Interrupt::Exit(arg(0) as i32)),
        RuntimeCall::MemMove => world.memory.copy(arg(0), arg(1), arg(2))?,
        RuntimeCall::MemSet => world.memory.fill(arg(0), arg(1) as u8, arg(2))?,
    }
    Ok(arg(0))
}
