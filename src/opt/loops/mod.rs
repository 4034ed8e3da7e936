//! The passes that work on loops.

pub mod accumulate;
pub mod counters;
pub mod delete;
pub mod hoist;
pub mod regroup;
pub mod rotate;
mod rounds;
mod stages;
pub mod unroll;
