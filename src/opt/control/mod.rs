//! The passes that change branches.

pub mod select;
pub mod thread;
pub mod tidy;
