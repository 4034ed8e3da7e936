//! Turns whatever was pasted into an ordinary, complete program.

mod addresses;
mod arithmetic;
mod pattern;

pub use addresses::{AddressList, Reading, read_addresses};
pub use pattern::{Pattern, PatternProgram, pattern_program};
