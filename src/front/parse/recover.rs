//! Brackets, and finding where to carry on after an error.

use super::*;

impl Parser {
    /// Parses between the bracket ahead and the one that closes it.
    pub(super) fn bracketed<T>(
        &mut self,
        close: Punct,
        parse: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        let (open, outer) = (self.bump(), std::mem::replace(&mut self.in_arguments, false));
        let inside = parse(self)?;
        self.in_arguments = outer;
        self.close(close, open)?;
        Ok(inside)
    }

    pub(super) fn parenthesised<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if !self.is(Punct::LParen) {
            return Err(self.expected("`(`"));
        }
        self.bracketed(Punct::RParen, parse)
    }

    /// The position after the bracket that closes the one ahead. Nothing is read.
    pub(super) fn group_end(&mut self) -> Parsed<usize> {
        self.descend(0)?;
        let mut depth = 0;
        for (ahead, token) in self.tokens[self.at..].iter().enumerate() {
            self.reads_left = self.reads_left.saturating_sub(1);
            match token.kind {
                TokenKind::Punct(Punct::LParen | Punct::LBracket | Punct::LBrace) => depth += 1,
                _ if depth == 0 => return Err(self.expected("`(`")),
                TokenKind::Punct(Punct::RParen | Punct::RBracket | Punct::RBrace) => depth -= 1,
                TokenKind::End => break,
                _ => {}
            }
            if depth == 0 {
                return Ok(self.at + ahead + 1);
            }
        }
        Err(self.error(&format!("this `{}` is never closed", self.kind().spelling())))
    }

    pub(super) fn recover_statement(&mut self, mark: Mark, error: Rc<Diagnostic>) -> Stmt {
        let item = self.recover(mark, Place::Block, error);
        Stmt { span: item.span, kind: StmtKind::Declaration(vec![item]) }
    }

    /// Skips the declaration or statement that starts at a mark, noting what it may have declared.
    pub(super) fn recover(&mut self, mark: Mark, place: Place, error: Rc<Diagnostic>) -> Item {
        let failed_at = self.at;
        self.rewind(mark);
        if place == Place::Block {
            self.errors.push(error.clone());
        }
        let start = self.span();
        let mut invalid = Invalid { error, names: Vec::new(), function: None, is_kernel: false };
        let (mut braces, mut parens) = (0, 0);
        let mut in_loop_head = self.is_keyword(Keyword::For);
        while self.kind() != TokenKind::End {
            let has_passed = self.at > mark.at && self.at >= failed_at;
            let starts_anew = self.ends_every_block()
                || braces == 0 && self.is_keyword(Keyword::Template) && self.token().starts_line;
            if has_passed && starts_anew || braces == 0 && self.is(Punct::RBrace) && self.at > mark.at {
                break;
            }
            let token = *self.token();
            self.bump();
            match token.kind {
                TokenKind::Keyword(Keyword::Global) => invalid.is_kernel = true,
                TokenKind::Ident(name) if braces == 0 && parens == 0 => {
                    invalid.names.push(Ident { name, span: token.span });
                    if self.is(Punct::LParen) && invalid.function.is_none() {
                        invalid.function = invalid.names.last().copied();
                    }
                }
                TokenKind::Punct(Punct::LParen) => parens += 1,
                TokenKind::Punct(Punct::RParen) => parens -= 1,
                TokenKind::Punct(Punct::LBrace) => braces += 1,
                TokenKind::Punct(Punct::RBrace) => braces = (braces - 1).max(0),
                _ => {}
            }
            in_loop_head &= parens > 0 && braces == 0 || self.at == mark.at + 1;
            let ends =
                token.is(Punct::Semi) && !in_loop_head || token.is(Punct::RBrace) && self.token().starts_line;
            if braces == 0 && ends && !self.is_keyword(Keyword::Else) {
                break;
            }
        }
        Item { kind: ItemKind::Invalid(Box::new(invalid)), span: self.since(start) }
    }
}
