//! Cuts tokens into their top-level declarations and finds what each declares, without parsing.

use std::ops::Range;

use crate::front::token::{Keyword, Name, Punct, Token, TokenKind};

#[derive(Default)]
pub struct Declaration {
    pub tokens: Range<usize>,
    /// The namespaces around it, outermost first.
    pub namespaces: Vec<Name>,
    pub names: Vec<Name>,
    pub is_class: bool,
    pub operator: Option<Punct>,
    /// For a function, the tokens of its parameters.
    pub parameters: Option<Range<usize>>,
}

impl Declaration {
    pub fn parameter_words(&self, tokens: &[Token]) -> impl Iterator<Item = Name> {
        tokens[self.parameters.clone().unwrap_or(0..0)].iter().filter_map(Token::ident)
    }

    /// What it is found by: its names, or for an operator the identifiers in its parameters.
    pub fn words(&self, tokens: &[Token]) -> impl Iterator<Item = Name> {
        self.names.iter().copied().chain(self.parameter_words(tokens).filter(|_| self.operator.is_some()))
    }
}

const MAX_NAMESPACE_NESTING: usize = 16;

pub fn outline(tokens: &[Token]) -> Vec<Declaration> {
    let mut cursor = Cursor { tokens, at: 0 };
    let (mut declarations, mut scopes) = (Vec::new(), Vec::<Option<Name>>::new());
    while cursor.at < tokens.len() {
        match (cursor.kind(0), cursor.kind(1), cursor.kind(2)) {
            (TokenKind::Keyword(Keyword::Namespace), TokenKind::Punct(Punct::LBrace), _) => {
                scopes.push(None);
                cursor.at += 2;
            }
            (
                TokenKind::Keyword(Keyword::Namespace | Keyword::Extern),
                _,
                TokenKind::Punct(Punct::LBrace),
            ) => {
                scopes.push(tokens[cursor.at + 1].ident());
                cursor.at += 3;
            }
            (TokenKind::Punct(Punct::RBrace), ..) => {
                scopes.pop();
                cursor.at += 1;
            }
            _ => {
                let namespaces = scopes.iter().take(MAX_NAMESPACE_NESTING).flatten().copied().collect();
                declarations.push(Declaration { namespaces, ..cursor.declaration() });
            }
        }
    }
    declarations
}

struct Cursor<'t> {
    tokens: &'t [Token],
    at: usize,
}

impl Cursor<'_> {
    fn kind(&self, ahead: usize) -> TokenKind {
        self.tokens.get(self.at + ahead).map_or(TokenKind::End, |token| token.kind)
    }

    fn is(&self, ahead: usize, punct: Punct) -> bool {
        self.kind(ahead) == TokenKind::Punct(punct)
    }

    /// Steps over one token, or over all that a bracket holds. Returns what it stepped over.
    fn step(&mut self) -> Range<usize> {
        let (start, mut depth) = (self.at, 0);
        while let Some(token) = self.tokens.get(self.at) {
            self.at += 1;
            match token.kind {
                TokenKind::Punct(Punct::LParen | Punct::LBracket | Punct::LBrace) => depth += 1,
                TokenKind::Punct(Punct::RParen | Punct::RBracket | Punct::RBrace) => depth -= 1,
                _ => {}
            }
            if depth <= 0 {
                break;
            }
        }
        start..self.at
    }

    fn step_until(&mut self, stops: [Punct; 2]) {
        while self.at < self.tokens.len() && !stops.iter().any(|&stop| self.is(0, stop)) {
            self.step();
        }
    }

    fn skip_template_brackets(&mut self) {
        let mut depth = 0;
        while self.at < self.tokens.len() && !self.is(0, Punct::Semi) {
            depth += i32::from(self.is(0, Punct::Lt))
                - i32::from(self.is(0, Punct::Gt))
                - 2 * i32::from(self.is(0, Punct::Shr));
            self.step();
            if depth <= 0 {
                break;
            }
        }
    }

    /// Reads to the end of a declaration. The last identifier before its parameters, bounds or value is its name.
    fn declaration(&mut self) -> Declaration {
        use {Keyword as K, Punct as P, TokenKind as T};
        let (start, mut found, mut last, mut head) = (self.at, Declaration::default(), None, None);
        while self.at < self.tokens.len() {
            match self.kind(0) {
                T::Ident(name) => last = Some(name),
                T::Keyword(keyword @ (K::Struct | K::Class | K::Union | K::Enum)) => {
                    head = head.or(Some(keyword))
                }
                T::Keyword(K::Alignas | K::Attribute | K::Decltype | K::LaunchBounds) => self.at += 1,
                T::Keyword(K::Operator) => {
                    self.at += 1;
                    found.operator = if let T::Punct(punct) = self.kind(0) { Some(punct) } else { None };
                    last = None;
                }
                T::Punct(P::Lt) => {
                    self.skip_template_brackets();
                    continue;
                }
                T::Punct(P::LParen) if self.is(1, P::Star) => {
                    let declarator = self.step();
                    found.names.extend(self.tokens[declarator].iter().find_map(Token::ident));
                    self.step_until([P::Comma, P::Semi]);
                    last = None;
                    continue;
                }
                T::Punct(P::LParen) => {
                    found.names.extend(last);
                    found.parameters = Some(self.step());
                    self.step_until([P::LBrace, P::Semi]);
                    self.step();
                    break;
                }
                T::Punct(P::Colon | P::LBrace) if head.is_some() => {
                    found.names.extend(last.take());
                    self.type_body(head.take() == Some(K::Enum), &mut found);
                    continue;
                }
                T::Punct(P::Eq) => {
                    self.step_until([P::Comma, P::Semi]);
                    continue;
                }
                T::Punct(P::Comma) => found.names.extend(last.take()),
                T::Punct(P::Semi) => {
                    found.names.extend(last);
                    found.is_class |= head.is_some();
                    self.at += 1;
                    break;
                }
                _ => {}
            }
            self.step();
        }
        self.at = self.at.min(self.tokens.len());
        Declaration { tokens: start..self.at, ..found }
    }

    fn type_body(&mut self, is_enum: bool, found: &mut Declaration) {
        self.step_until([Punct::LBrace, Punct::Semi]);
        let body = self.step();
        found.is_class = !is_enum;
        if is_enum {
            let starts = self.tokens[body]
                .windows(2)
                .filter(|pair| pair[0].is(Punct::LBrace) || pair[0].is(Punct::Comma));
            found.names.extend(starts.filter_map(|pair| pair[1].ident()));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::front::preprocess::preprocess;
    use crate::source::Sources;

    #[test]
    fn every_form_of_declaration_yields_its_names() {
        let text = "typedef struct alignas(8) A : B<C> { int x; } D, *E; enum F { G = H, I };
            namespace n { template <class T = U<V>> [[x]] W<T> j(K k = L()) noexcept { m; } using o = P; }
            const int q[R] = {1, 2}, s = t(1, 2); typedef void (*u)(int v); X operator<(X a, X b) {} struct Y;";
        let preprocessed = preprocess(&Sources::new("a.cu", text), &BTreeMap::new(), 90);
        let declarations = outline(&preprocessed.tokens[preprocessed.program_start..]);
        let names = |each: &Declaration| {
            each.namespaces.iter().chain(&each.names).map(|name| name.as_str()).collect()
        };
        let names: Vec<String> = declarations.iter().map(names).collect();
        assert_eq!(names, ["ADE", "FGI", "nj", "no", "qs", "u", "", "Y", ""]);
        assert_eq!(declarations[6].operator, Some(Punct::Lt));
    }
}
