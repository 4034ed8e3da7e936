//! Runs CUDA programs without a GPU and counts their memory transactions.

pub mod access;
pub mod advice;
pub mod coalescer;
pub mod diagnostic;
pub mod eval;
pub mod front;
pub mod gpu;
pub mod input;
pub mod ir;
pub mod measure;
pub mod opt;
pub mod options;
pub mod report;
pub mod source;
pub mod words;
