//! Runs the IR: host code as scalars, and kernels a warp at a time.

pub mod device;
pub mod host;
pub mod memory;
pub mod runtime;
mod world;

pub use world::*;
