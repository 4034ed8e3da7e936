//! What callers get back: the report of a run, the trace of a block and the picture of a request.

mod arrays;
mod build;
pub mod counters;
mod picture;
mod schema;
mod sentences;
mod trace;
mod view;

pub use build::Reporter;
pub use picture::{LooseRequest, draw_request};
pub use schema::*;
pub use trace::Traced;
pub use view::*;
