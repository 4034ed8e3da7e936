//! The passes that change branches.

pub mod thread;
pub mod tidy;
