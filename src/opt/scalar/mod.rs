//! The passes that put variables in registers and simplify what is computed from them.

pub mod aggregates;
pub mod algebra;
pub mod dead;
pub mod inline;
pub mod low_bits;
mod offsets;
pub mod promote;
pub mod references;
pub mod simplify;
mod slots;
