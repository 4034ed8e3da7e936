//! The passes that remove, move and merge loads and stores.

pub mod common_end;
pub mod common_start;
pub mod merge;
pub mod narrow;
pub mod paths;
pub mod placement;
pub mod predicate;
mod reach;
pub mod reloads;
pub mod reuse;
pub mod sink;
pub mod stores;
