//! A dense map from an arena's indices, in which every key has a value.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use la_arena::Idx;

pub struct Table<K, V> {
    items: Vec<V>,
    unset: V,
    key: PhantomData<K>,
}

impl<K, V: Clone> Table<K, V> {
    /// Every key starts with the value `unset`, also those that are made later.
    pub fn new(unset: V) -> Self {
        Self { items: Vec::new(), unset, key: PhantomData }
    }

    #[cold]
    fn grow(&mut self, index: usize) {
        self.items.resize(2 * index + 32, self.unset.clone());
    }
}

impl<K, V> Index<Idx<K>> for Table<K, V> {
    type Output = V;

    #[inline(always)]
    fn index(&self, key: Idx<K>) -> &V {
        self.items.get(key.into_raw().into_u32() as usize).unwrap_or(&self.unset)
    }
}

impl<K, V: Clone> IndexMut<Idx<K>> for Table<K, V> {
    #[inline(always)]
    fn index_mut(&mut self, key: Idx<K>) -> &mut V {
        let index = key.into_raw().into_u32() as usize;
        if index >= self.items.len() {
            self.grow(index);
        }
        &mut self.items[index]
    }
}
