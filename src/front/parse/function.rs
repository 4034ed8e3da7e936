//! Function definitions, whose bodies are skipped at first and parsed later.

use std::cell::OnceCell;

use super::item::settle_heads;
use super::path::Expect;
use super::*;

impl Parser {
    /// Parses a body, unless that has been done.
    pub fn body<'a>(&mut self, body: &'a Body) -> &'a ParsedBody {
        body.parsed.get_or_init(|| {
            (self.at, self.scopes.current) = body.start;
            self.parsed_body()
        })
    }

    /// `body = [":" member-init {"," member-init}] block | try`
    pub(super) fn parsed_body(&mut self) -> ParsedBody {
        let (mark, mut inits) = (self.mark(), Vec::new());
        let block = if self.is_keyword(Keyword::Try) {
            let stmt = self.statement();
            Ok(Stmt { span: stmt.span, kind: StmtKind::Block(vec![stmt]) })
        } else {
            self.member_inits(&mut inits).and_then(|()| self.block())
        };
        let block = block.unwrap_or_else(|error| self.recover_statement(mark, error));
        ParsedBody { inits, block, errors: self.errors.split_off(mark.errors) }
    }

    fn member_inits(&mut self, inits: &mut Vec<(Path, Init)>) -> Parsed<()> {
        while self.eat(if inits.is_empty() { Punct::Colon } else { Punct::Comma }) {
            inits.push((self.path(Expect::Type)?.0, self.direct_init()?));
        }
        Ok(())
    }

    /// Declares a constructor, a destructor, a conversion function or C's `main()`.
    pub(super) fn special_member(
        &mut self,
        specifiers: Specifiers,
        place: Place,
        mut heads: Heads,
    ) -> Parsed<ItemKind> {
        if place == Place::Block || !self.starts_path() && !self.is(Punct::Tilde) {
            return Err(self.expected(if place == Place::Block { "a type" } else { "a declaration" }));
        }
        let (path, invented) = (self.declared_path()?, self.invented.len());
        let builtin = |builtin| Type::new(TypeKind::Builtin(builtin), path.span);
        let (role, result) = match path.name().as_str() {
            "~" => (Role::Destructor, builtin(Builtin::Void)),
            "main" => (Role::Plain, builtin(Builtin::Int)),
            "operator" => {
                let base = self.base_type(Place::Type)?;
                (Role::Conversion, self.pointers(base, &mut Specifiers::default())?)
            }
            _ => (Role::Constructor, builtin(Builtin::Void)),
        };
        let ty = self.function_type(result)?;
        settle_heads(&mut heads, &path);
        self.take_invented(invented, &mut heads);
        self.function(Function { path, role, specifiers, heads, ty, definition: Definition::Absent })
    }

    /// Makes a template of a function that has `auto` parameters.
    pub(super) fn take_invented(&mut self, first: usize, heads: &mut Heads) {
        if self.invented.len() > first {
            heads.own.get_or_insert_default().extend(self.invented.drain(first..));
        }
    }

    /// Reads what follows a function's declarator.
    pub(super) fn function(&mut self, mut function: Function) -> Parsed<ItemKind> {
        while self.attribute(&mut function.specifiers)? {}
        if self.eat(Punct::Eq) {
            function.definition = match self.kind() {
                TokenKind::Keyword(Keyword::Default) => Definition::Defaulted,
                TokenKind::Keyword(Keyword::Delete) => Definition::Deleted,
                TokenKind::Number(_) => Definition::Pure,
                _ => return Err(self.expected("`default`, `delete` or `0`")),
            };
            self.bump();
        } else if self.is(Punct::LBrace)
            || self.is_keyword(Keyword::Try)
            || self.is(Punct::Colon) && function.role == Role::Constructor
        {
            let body = Rc::new(Body { start: (self.at, self.scopes.current), parsed: OnceCell::new() });
            if !self.span().is_library() {
                self.skipped.push(body.clone());
            }
            self.eat_keyword(Keyword::Try);
            self.skip_body()?;
            while self.eat_keyword(Keyword::Catch) {
                self.at = self.group_end()?;
                self.skip_body()?;
            }
            function.definition = Definition::Body(body);
        }
        Ok(ItemKind::Function(Box::new(function)))
    }

    fn skip_body(&mut self) -> Parsed<()> {
        while self.is(Punct::Colon) || self.is(Punct::Comma) {
            while !self.is(Punct::LParen) && !self.is(Punct::LBrace) && self.kind() != TokenKind::End {
                self.bump();
            }
            self.at = self.group_end()?;
        }
        self.expect(Punct::LBrace)?;
        let mut depth = 1;
        while depth > 0 && !self.ends_every_block() {
            depth += i32::from(self.is(Punct::LBrace)) - i32::from(self.is(Punct::RBrace));
            self.at += 1;
        }
        Ok(())
    }

    /// Whether what starts here can stand in no block, so that a `}` must be missing.
    pub(super) fn ends_every_block(&self) -> bool {
        match self.kind() {
            TokenKind::End | TokenKind::Keyword(Keyword::Global) => true,
            TokenKind::Keyword(Keyword::Int) => {
                matches!(self.kind_at(1), TokenKind::Ident(name) if name == "main")
            }
            _ => false,
        }
    }
}
