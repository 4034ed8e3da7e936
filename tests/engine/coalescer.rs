//! coalescer
