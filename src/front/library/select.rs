//! Chooses the declarations that a program needs.

use rustc_hash::FxHashSet;

use super::Expand;
use super::catalogue::HEADERS;
use super::index::Index;
use super::outline::{Declaration, outline};
use crate::front::token::{Keyword, Name, Punct, Token, TokenKind};

/// What the front end itself refers to.
const ALWAYS_NEEDED: [&str; 6] = ["size_t", "initializer_list", "uint3", "dim3", "__new", "__delete"];

/// A header that is in use, and which of its declarations are chosen.
pub struct Shelf {
    pub index: &'static Index,
    pub chosen: Vec<bool>,
}

/// A shelf's position, and a declaration's position on it.
type Place = (usize, usize);

#[derive(Default)]
pub struct Selection {
    pub shelves: Vec<Shelf>,
    needed: FxHashSet<Name>,
    /// Needed names whose declarations are yet to be looked up.
    unserved: Vec<Name>,
    /// Overloads and operators that are of no use until the classes in their parameters are needed.
    waiting: Vec<Place>,
    /// The signatures of what the program declares itself.
    own: FxHashSet<Name>,
}

impl Selection {
    pub fn new(passes: &[&[Token]], expand: Expand) -> Self {
        let mut selection = Self::default();
        for tokens in passes {
            selection.need_names_in(tokens, &[]);
            for declaration in outline(tokens) {
                for word in declaration.words(tokens) {
                    selection.own.insert(signature(&declaration, word));
                }
            }
        }
        let identifiers: String = selection.unserved.iter().flat_map(|name| [name.as_str(), " "]).collect();
        for number in (0..HEADERS.len()).filter(|&number| HEADERS[number].is_wanted_by(&identifiers)) {
            let index = Index::of(number, expand);
            selection.shelves.push(Shelf { index, chosen: vec![false; index.declarations.len()] });
        }
        for name in ALWAYS_NEEDED {
            selection.need(Name::new(name));
        }
        selection.complete();
        selection
    }

    /// Whether a declaration of a name is chosen in exactly these namespaces.
    pub fn declares(&self, namespaces: &[Name], name: Name) -> bool {
        let is_chosen = |(shelf, position): Place| self.shelves[shelf].chosen[position];
        self.places(name)
            .into_iter()
            .any(|place| is_chosen(place) && self.at(place).1.namespaces == namespaces)
    }

    fn need(&mut self, name: Name) {
        if self.needed.insert(name) {
            self.unserved.push(name);
        }
    }

    /// `locals` are names that the tokens declare for themselves, and need only after a `::`.
    fn need_names_in(&mut self, tokens: &[Token], locals: &[Name]) {
        use {Keyword as K, Punct as P, TokenKind as T};
        let mut previous = T::End;
        for token in tokens {
            match (previous, token.kind) {
                (T::Punct(P::Dot | P::Arrow), _) => {}
                (T::Punct(P::ColonColon), T::Ident(name)) => self.need(name),
                (_, T::Ident(name)) if !locals.contains(&name) => self.need(name),
                (_, T::Keyword(K::Throw)) => self.need(Name::new("__uncaught")),
                // A structured binding.
                (T::Keyword(K::Auto) | T::Punct(P::Amp | P::AmpAmp), T::Punct(P::LBracket)) => {
                    self.need(Name::new("get"))
                }
                _ => {}
            }
            previous = token.kind;
        }
    }

    fn at(&self, (shelf, position): Place) -> (&'static Index, &'static Declaration) {
        let index = self.shelves[shelf].index;
        (index, &index.declarations[position])
    }

    fn places(&self, name: Name) -> Vec<Place> {
        let mut places = Vec::new();
        for (number, shelf) in self.shelves.iter().enumerate() {
            places.extend(shelf.index.find(name).iter().map(|&position| (number, position)));
        }
        places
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

    /// The first function of a name does not wait, as its arguments may be converted to its classes.
    fn serve(&mut self, name: Name) {
        let places = self.places(name);
        for (rank, &place) in places.iter().enumerate() {
            let (index, declaration) = self.at(place);
            let is_operator = declaration.operator.is_some();
            // As the stand-in `seconds()` would hide the type `std::chrono::seconds`.
            let hides_type =
                index.is_stand_in && !is_operator && rank > 0 && self.at(places[0]).1.parameters.is_none();
            if (is_operator && !self.is_class(name)) || hides_type || self.is_displaced(place) {
                continue;
            }
            if declaration.parameters.is_some() && (rank > 0 || is_operator || index.is_stand_in) {
                self.waiting.push(place);
            } else {
                self.choose(place);
            }
        }
    }

    /// A stand-in yields to the program's own declaration of its name, or of its operator on one of its classes.
    fn is_displaced(&self, place: Place) -> bool {
        let (index, declaration) = self.at(place);
        let clashes = |word| {
            self.own.contains(&signature(declaration, word))
                && (declaration.operator.is_none() || self.is_class(word))
        };
        index.is_stand_in && declaration.words(&index.tokens).any(clashes)
    }

    fn is_class(&self, name: Name) -> bool {
        let first = |shelf: &Shelf| Some(shelf.index.declarations[*shelf.index.find(name).first()?].is_class);
        self.shelves.iter().find_map(first) == Some(true)
    }

    fn has_classes_for(&self, place: Place) -> bool {
        let (index, declaration) = self.at(place);
        declaration
            .parameter_words(&index.tokens)
            .all(|word| self.needed.contains(&word) || !self.is_class(word))
    }

    fn choose(&mut self, place: Place) {
        if !std::mem::replace(&mut self.shelves[place.0].chosen[place.1], true) {
            let (index, declaration) = self.at(place);
            let tokens = &index.tokens[declaration.tokens.clone()];
            self.need_names_in(tokens, &declared_in(tokens));
        }
    }
}

/// A declaration's name, or its operator joined to a word of its parameters.
fn signature(declaration: &Declaration, word: Name) -> Name {
    declaration.operator.map_or(word, |operator| Name::new(&[operator.as_str(), word.as_str()].concat()))
}

/// The identifiers that directly follow a type, as those of variables and members do.
fn declared_in(tokens: &[Token]) -> Vec<Name> {
    use Keyword::{Bool, Char, Double, Float, Int, Long, Unsigned, Void};
    let is_type = |kind| {
        matches!(
            kind,
            TokenKind::Ident(_)
                | TokenKind::Keyword(Bool | Char | Double | Float | Int | Long | Unsigned | Void)
        )
    };
    tokens.windows(2).filter(|pair| is_type(pair[0].kind)).filter_map(|pair| pair[1].ident()).collect()
}
