//! A growing list that is indexed without a call.

use std::ops::{Deref, DerefMut};

/// The wasm is built with so little inlining that indexing a `Vec` is a call. Indexing this is not.
#[derive(Clone, Debug)]
pub struct List<T>(Vec<T>);

impl<T> List<T> {
    pub fn push(&mut self, item: T) {
        self.0.push(item);
    }

    pub fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }
}

impl<T: Clone> List<T> {
    pub fn filled(len: usize, item: T) -> Self {
        Self(vec![item; len])
    }

    /// Lengthens it, unless it is that long already.
    #[inline(always)]
    pub fn grow(&mut self, len: usize, item: T) {
        if len > self.0.len() {
            self.0.resize(len, item);
        }
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        self.0.as_slice()
    }
}

impl<T> DerefMut for List<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        self.0.as_mut_slice()
    }
}
