//! The embedded headers.
