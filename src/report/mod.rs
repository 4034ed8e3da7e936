//! What callers get back: the report of a run, the trace of a block and the picture of a request.

pub mod counters;
mod schema;
mod view;

pub use schema::*;
pub use view::*;
