//! dominators
