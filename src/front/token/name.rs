//! Interned text: identifiers and the spellings of literals.

use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::{Mutex, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Keyword;

/// Compares by address and hashes by content, so a map's order does not depend on earlier compilations.
/// Each distinct text is kept for the life of the process.
#[derive(Clone, Copy)]
pub struct Name(&'static Entry);

struct Entry {
    text: Box<str>,
    hash: u32,
    keyword: Option<Keyword>,
}

static NAMES: Mutex<FxHashMap<&str, Name>> = Mutex::new(FxHashMap::with_hasher(FxBuildHasher));

impl Name {
    pub fn new(text: &str) -> Self {
        let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&name) = names.get(text) {
            return name;
        }
        let hash = FxBuildHasher.hash_one(text) as u32;
        let name = Self(Box::leak(Box::new(Entry { text: text.into(), hash, keyword: text.parse().ok() })));
        names.insert(name.as_str(), name);
        name
    }

    #[inline]
    pub fn as_str(self) -> &'static str {
        &self.0.text
    }

    /// The keyword that is spelled this way.
    #[inline]
    pub fn keyword(self) -> Option<Keyword> {
        self.0.keyword
    }
}

impl PartialEq for Name {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Name {}

impl PartialEq<&str> for Name {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl Hash for Name {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(self.0.hash);
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
