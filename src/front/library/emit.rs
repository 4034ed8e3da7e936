//! Writes the chosen declarations as tokens, each within its namespaces.

use super::select::Selection;
use crate::front::token::{Keyword, Name, Punct, Token, TokenKind};
use crate::source::Span;

pub fn emit(selection: &Selection, passes: &[&[Token]]) -> Vec<Token> {
    let mut output = Output::default();
    for shelf in &selection.shelves {
        for (declaration, _) in shelf.index.declarations.iter().zip(&shelf.chosen).filter(|pair| *pair.1) {
            output.enter(&declaration.namespaces);
            output.tokens.extend(&shelf.index.tokens[declaration.tokens.clone()]);
        }
    }
    import_c_names(selection, passes, &mut output);
    output.enter(&[]);
    output.tokens
}

/// Brings into `std` the global names that the program writes as `std::name`, such as `printf`.
fn import_c_names(selection: &Selection, passes: &[&[Token]], output: &mut Output) {
    let (std, mut imported) = (Name::new("std"), Vec::new());
    for triple in passes.iter().flat_map(|tokens| tokens.windows(3)) {
        if triple[0].ident() == Some(std)
            && triple[1].is(Punct::ColonColon)
            && let Some(name) = triple[2].ident()
            && !imported.contains(&name)
            && selection.declares(&[], name)
            && !selection.declares(&[std], name)
        {
            imported.push(name);
            output.enter(&[std]);
            output.push(&[TokenKind::Keyword(Keyword::Using), TokenKind::Punct(Punct::ColonColon)]);
            output.push(&[TokenKind::Ident(name), TokenKind::Punct(Punct::Semi)]);
        }
    }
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
