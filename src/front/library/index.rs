//! Finds a header's declarations by name.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::Expand;
use super::catalogue::HEADERS;
use super::outline::{Declaration, outline};
use crate::front::lex;
use crate::front::token::{Name, Token};
use crate::source::FileId;

/// Library spans count from a multiple of this in each header.
const HEADER_SPACING: usize = 1 << 20;

pub struct Index {
    pub tokens: Vec<Token>,
    pub declarations: Vec<Declaration>,
    pub is_stand_in: bool,
    /// An operator stands under each identifier in its parameters.
    by_name: FxHashMap<Name, Vec<usize>>,
}

impl Index {
    /// The index of a header in the catalogue, made when it is first asked for.
    pub fn of(number: usize, expand: Expand) -> &'static Self {
        static ALL: [OnceLock<Index>; HEADERS.len()] = [const { OnceLock::new() }; HEADERS.len()];
        ALL[number].get_or_init(|| {
            let header = &HEADERS[number];
            let tokens = expand(lex::tokens_at(header.text, FileId::LIBRARY, (number + 1) * HEADER_SPACING));
            let declarations = outline(&tokens);
            let mut by_name = FxHashMap::<Name, Vec<usize>>::default();
            for (position, declaration) in declarations.iter().enumerate() {
                for name in declaration.words(&tokens) {
                    by_name.entry(name).or_default().push(position);
                }
            }
            Self { tokens, declarations, is_stand_in: header.is_stand_in, by_name }
        })
    }

    /// The positions of the declarations that stand under a name.
    pub fn find(&self, name: Name) -> &[usize] {
        self.by_name.get(&name).map_or(&[], Vec::as_slice)
    }
}
