//! What the passes need to know about a function. Nothing here changes what it computes.

pub mod alignment;
pub mod cost;
pub mod evaluate;
pub mod induction;
pub mod linear;
mod machine;
pub mod memory;
pub mod objects;
pub mod range;
pub mod uniform;
