//! The CUDA, C and C++ libraries that programs see.
//!
//! The library is CUDA C++, embedded from `headers/`. Each header is cut into its top-level declarations
//! once. A program gets those that its identifiers name, and what those name in turn, whatever it includes.

mod catalogue;
mod emit;
mod index;
mod outline;
mod select;
#[cfg(test)]
mod tests;

pub use catalogue::{MACROS, outside_library, provides_header};

use self::catalogue::HEADERS;
use self::index::Index;
use self::select::Selection;
use super::token::{Name, Token};

/// Expands the macros in a header's tokens.
pub type Expand = fn(Vec<Token>) -> Vec<Token>;

/// The declarations that a program needs. `passes` are its tokens, for each side where they differ.
pub fn declarations_for(passes: &[&[Token]], expand: Expand) -> Vec<Token> {
    emit::emit(&Selection::new(passes, expand), passes)
}

/// The global names that a program may use, but for those that come with namespace `std`.
pub fn global_names(expand: Expand) -> Vec<Name> {
    let mut names = Vec::new();
    for number in (0..HEADERS.len()).filter(|&number| !HEADERS[number].needs_std) {
        for declaration in &Index::of(number, expand).declarations {
            if declaration.namespaces.is_empty() {
                names.extend(&declaration.names);
            }
        }
    }
    names
}
