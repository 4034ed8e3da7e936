//! The CUDA, C and C++ libraries that programs see, and the choice of what a program needs from them.
//!
//! The library is CUDA C++, embedded from `headers/`. Each header is cut into its top-level declarations
//! once. A program gets those that its identifiers name, and what those name in turn, whatever it includes.

mod catalogue;
mod outline;

use std::sync::OnceLock;

pub use catalogue::{MACROS, outside_library, provides_header};
use rustc_hash::{FxHashMap, FxHashSet};

use self::catalogue::HEADERS;
use self::outline::{Declaration, outline};
use super::lex;
use super::token::{Keyword, Name, Punct, Token, TokenKind};
use crate::source::{FileId, Span};

/// What the front end itself refers to.
const ALWAYS_NEEDED: [&str; 6] = ["size_t", "initializer_list", "uint3", "dim3", "__new", "__delete"];

/// Library spans count from a multiple of this in each header.
const HEADER_SPACING: usize = 1 << 20;

/// The declarations that the passes over a program need. `preprocess` expands a header's macros.
pub fn declarations_for(passes: &[&[Token]], preprocess: fn(Vec<Token>) -> Vec<Token>) -> Vec<Token> {
    let mut selection = Selection::default();
    for tokens in passes {
        selection.need_names_in(tokens);
        selection.note_own_declarations(tokens);
    }
    static INDEXES: [OnceLock<Index>; HEADERS.len()] = [const { OnceLock::new() }; HEADERS.len()];
    for (number, header) in HEADERS.iter().enumerate() {
        if header.is_wanted_by(&selection.unserved) {
            let tokens =
                || preprocess(lex::tokens_at(header.text, FileId::LIBRARY, (number + 1) * HEADER_SPACING));
            selection.indexes.push(INDEXES[number].get_or_init(|| Index::new(tokens(), header.is_stand_in)));
        }
    }
    for name in ALWAYS_NEEDED {
        selection.need(Name::new(name));
    }
    selection.complete();
    selection.emit(passes)
}

/// One header, preprocessed and cut up.
struct Index {
    tokens: Vec<Token>,
    declarations: Vec<Declaration>,
    /// An operator stands under each identifier in its parameters.
    by_name: FxHashMap<Name, Vec<usize>>,
    is_stand_in: bool,
}

impl Index {
    fn new(tokens: Vec<Token>, is_stand_in: bool) -> Self {
        let declarations = outline(&tokens);
        let mut by_name = FxHashMap::<Name, Vec<usize>>::default();
        for (number, declaration) in declarations.iter().enumerate() {
            for (_, name) in keys(&tokens, declaration) {
                by_name.entry(name).or_default().push(number);
            }
        }
        Self { tokens, declarations, by_name, is_stand_in }
    }
}

fn parameter_words(tokens: &[Token], declaration: &Declaration) -> impl Iterator<Item = Name> {
    tokens[declaration.parameters.clone().unwrap_or(0..0)].iter().filter_map(Token::ident)
}

/// A header's place among those in use, and a declaration's place in it.
type Place = (usize, usize);

#[derive(Default)]
struct Selection {
    indexes: Vec<&'static Index>,
    needed: FxHashSet<Name>,
    /// Needed names whose declarations are yet to be looked up.
    unserved: Vec<Name>,
    chosen: FxHashSet<Place>,
    /// Overloads and operators that are of no use until the classes in their parameters are needed.
    waiting: Vec<Place>,
    /// What the program declares itself: names, and operators with each word of their parameters.
    own: FxHashSet<(Option<Punct>, Name)>,
}

impl Selection {
    fn need(&mut self, name: Name) {
        if self.needed.insert(name) {
            self.unserved.push(name);
        }
    }

    fn need_names_in(&mut self, tokens: &[Token]) {
        let mut is_member = false;
        for token in tokens {
            match token.kind {
                TokenKind::Ident(name) if !is_member => self.need(name),
                TokenKind::Keyword(Keyword::Throw) => self.need(Name::new("__uncaught")),
                _ => {}
            }
            is_member = token.is(Punct::Dot) || token.is(Punct::Arrow);
        }
    }

    fn note_own_declarations(&mut self, tokens: &[Token]) {
        for declaration in outline(tokens) {
            self.own.extend(keys(tokens, &declaration));
        }
    }

    fn declaration(&self, (header, number): Place) -> &'static Declaration {
        &self.indexes[header].declarations[number]
    }

    fn places(&self, name: Name) -> impl Iterator<Item = Place> {
        let lists = self
            .indexes
            .iter()
            .enumerate()
            .filter_map(move |(header, index)| Some((header, index.by_name.get(&name)?)));
        lists.flat_map(|(header, numbers)| numbers.iter().map(move |&number| (header, number)))
    }

    fn complete(&mut self) {
        while !self.unserved.is_empty() {
            while let Some(name) = self.unserved.pop() {
                self.serve(name);
            }
            for place in std::mem::take(&mut self.waiting) {
                if self.has_classes_for(place) { self.choose(place) } else { self.waiting.push(place) }
            }
        }
    }

    /// The first function of a name never waits, as its arguments may be converted to its classes.
    fn serve(&mut self, name: Name) {
        let places: Vec<Place> = self.places(name).collect();
        for (rank, place) in places.into_iter().enumerate() {
            let (index, declaration) = (self.indexes[place.0], self.declaration(place));
            if index.is_stand_in
                && keys(&index.tokens, declaration)
                    .any(|key| self.own.contains(&key) && self.is_decisive(key))
            {
                continue;
            }
            match declaration.operator {
                Some(_) if self.is_class(name) => self.waiting.push(place),
                Some(_) => {}
                None if declaration.parameters.is_some() && (rank > 0 || index.is_stand_in) => {
                    self.waiting.push(place)
                }
                None => self.choose(place),
            }
        }
    }

    /// Two operators clash by their classes, not by the names of their parameters.
    fn is_decisive(&self, (operator, name): (Option<Punct>, Name)) -> bool {
        operator.is_none() || self.is_class(name)
    }

    fn is_class(&self, name: Name) -> bool {
        self.places(name).next().is_some_and(|place| self.declaration(place).is_class)
    }

    fn has_classes_for(&self, place: Place) -> bool {
        let mut words = parameter_words(&self.indexes[place.0].tokens, self.declaration(place));
        words.all(|word| self.needed.contains(&word) || !self.is_class(word))
    }

    fn choose(&mut self, place: Place) {
        if self.chosen.insert(place) {
            let index = self.indexes[place.0];
            self.need_names_in(&index.tokens[self.declaration(place).tokens.clone()]);
        }
    }

    fn emit(&self, passes: &[&[Token]]) -> Vec<Token> {
        let mut places: Vec<Place> = self.chosen.iter().copied().collect();
        places.sort_unstable();
        let mut output = Output::default();
        for place in places {
            let declaration = self.declaration(place);
            output.enter(&declaration.namespaces);
            output.tokens.extend(&self.indexes[place.0].tokens[declaration.tokens.clone()]);
        }
        let std = Name::new("std");
        if self.needed.contains(&std) {
            output.enter(&[std]);
            for name in self.c_names_after(std, passes) {
                let using = [TokenKind::Keyword(Keyword::Using), TokenKind::Punct(Punct::ColonColon)];
                output.push(&using);
                output.push(&[TokenKind::Ident(name), TokenKind::Punct(Punct::Semi)]);
            }
        }
        output.enter(&[]);
        output.tokens
    }

    /// The names that the program writes as `std::name`, and that the library declares only globally.
    fn c_names_after(&self, std: Name, passes: &[&[Token]]) -> Vec<Name> {
        let mut seen = FxHashSet::default();
        let triples = passes.iter().flat_map(|tokens| tokens.windows(3));
        let qualified =
            triples.filter(|triple| triple[0].ident() == Some(std) && triple[1].is(Punct::ColonColon));
        let is_global = |name| {
            let chosen = || {
                self.places(name)
                    .filter(|place| self.chosen.contains(place))
                    .map(|place| self.declaration(place))
            };
            chosen().any(|each| each.namespaces.is_empty()) && chosen().all(|each| each.namespaces != [std])
        };
        qualified
            .filter_map(|triple| triple[2].ident())
            .filter(|&name| seen.insert(name) && is_global(name))
            .collect()
    }
}

/// What a declaration is found by: its names, or its operator with each word of its parameters.
fn keys(tokens: &[Token], declaration: &Declaration) -> impl Iterator<Item = (Option<Punct>, Name)> {
    let operands = parameter_words(tokens, declaration).filter(|_| declaration.operator.is_some());
    declaration.names.iter().copied().chain(operands).map(|name| (declaration.operator, name))
}

#[derive(Default)]
struct Output {
    tokens: Vec<Token>,
    namespaces: Vec<Name>,
}

impl Output {
    fn push(&mut self, kinds: &[TokenKind]) {
        self.tokens.extend(kinds.iter().map(|&kind| Token::new(kind, Span::NONE)));
    }

    /// Closes and opens namespaces until exactly these are open.
    fn enter(&mut self, namespaces: &[Name]) {
        while !namespaces.starts_with(&self.namespaces) {
            self.namespaces.pop();
            self.push(&[TokenKind::Punct(Punct::RBrace)]);
        }
        for &name in &namespaces[self.namespaces.len()..] {
            self.namespaces.push(name);
            self.push(&[
                TokenKind::Keyword(Keyword::Namespace),
                TokenKind::Ident(name),
                TokenKind::Punct(Punct::LBrace),
            ]);
        }
    }
}
