//! Names the cause of each waste, checks an edit that mends it, and estimates the time.
//!
//! [`findings`] and [`estimate`] only read what a run measured, so they are quick. A [`Search`] runs the
//! program again for each edit that it tries.

mod cause;
mod code;
mod explain;
mod findings;
mod fix;
mod probe;
mod shape;
mod time;

pub use findings::findings;
pub use fix::{Search, fix};
pub use time::estimate;
