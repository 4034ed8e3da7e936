//! What the passes need to know about a function. Nothing here changes what it computes.

pub mod cost;
pub mod evaluate;
pub mod range;
