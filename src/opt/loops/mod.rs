//! The passes that work on loops.

pub mod rotate;
