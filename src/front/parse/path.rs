//! Names with qualifiers and template arguments, and the heads of templates.

use super::declarator::Declarator;
use super::scopes::Known;
use super::*;

/// What is expected of a path. It settles whether `<` after an unknown name opens template arguments.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Expect {
    Type,
    Anything,
    /// It follows `.` or `->`, so the scopes say nothing of it.
    Member,
}

impl Parser {
    pub(super) fn starts_path(&self) -> bool {
        matches!(
            self.kind(),
            TokenKind::Ident(_) | TokenKind::Punct(Punct::ColonColon) | TokenKind::Keyword(Keyword::Operator)
        )
    }

    /// `path = ["::"] {segment "::"} segment`
    pub(super) fn path(&mut self, expect: Expect) -> Parsed<(Path, Option<Known>)> {
        let start = self.span();
        let root = if self.eat(Punct::ColonColon) { Root::Global } else { Root::Here };
        self.path_from(root, start, expect)
    }

    pub(super) fn path_from(
        &mut self,
        root: Root,
        start: Span,
        expect: Expect,
    ) -> Parsed<(Path, Option<Known>)> {
        let mut scope = matches!(root, Root::Global).then(|| self.scopes.global());
        let mut qualifiers = Vec::new();
        loop {
            let is_template = self.eat_keyword(Keyword::Template);
            let ident = self.unqualified_name()?;
            let is_first = qualifiers.is_empty() && matches!(root, Root::Here) && expect != Expect::Member;
            let known = match scope {
                Some(scope) => self.scopes.member(scope, ident.name),
                None => is_first.then(|| self.scopes.lookup(ident.name)).flatten(),
            };
            let arguments = self.arguments_after(known, is_template || expect == Expect::Type, expect)?;
            let segment = Segment { ident, arguments };
            if !self.is(Punct::ColonColon) || self.is_at(1, Punct::Star) {
                return Ok((Path { root, qualifiers, last: segment, span: self.since(start) }, known));
            }
            self.bump();
            scope = known.and_then(|known| known.scope);
            qualifiers.push(segment);
        }
    }

    /// `unqualified-name = identifier | "~" identifier | "operator" (operator | type)`
    ///
    /// The type of a conversion function is left to be read.
    fn unqualified_name(&mut self) -> Parsed<Ident> {
        let start = self.span();
        if self.eat(Punct::Tilde) {
            self.ident()?;
            return Ok(Ident { name: Name::new("~"), span: self.since(start) });
        }
        if !self.eat_keyword(Keyword::Operator) {
            return self.ident();
        }
        let tokens = match self.kind() {
            TokenKind::Punct(Punct::ColonColon) => 0,
            TokenKind::Punct(Punct::LParen | Punct::LBracket) => 2,
            TokenKind::Punct(Punct::Gt) if self.is_at(1, Punct::Gt) => 2,
            TokenKind::Keyword(Keyword::New | Keyword::Delete) if self.is_at(1, Punct::LBracket) => 3,
            TokenKind::Punct(_) | TokenKind::Keyword(Keyword::New | Keyword::Delete) => 1,
            _ => 0,
        };
        let mut name = String::from("operator");
        for _ in 0..tokens {
            name += &self.kind().spelling();
            self.bump();
        }
        Ok(Ident { name: Name::new(&name), span: self.since(start) })
    }

    fn arguments_after(
        &mut self,
        known: Option<Known>,
        is_template: bool,
        expect: Expect,
    ) -> Parsed<Option<Vec<Argument>>> {
        if !self.is(Punct::Lt) {
            return Ok(None);
        }
        match known.map(|known| known.meaning) {
            Some(Meaning::TypeTemplate | Meaning::Function) => self.template_arguments().map(Some),
            _ if is_template => self.template_arguments().map(Some),
            Some(_) => Ok(None),
            None => Ok(self.attempt(|parser| {
                let arguments = parser.template_arguments().ok()?;
                parser.can_follow_unknown_template(&arguments, expect).then_some(arguments)
            })),
        }
    }

    /// Tells `name<a> b` from `name < a && b > c`.
    fn can_follow_unknown_template(&self, arguments: &[Argument], expect: Expect) -> bool {
        let is_condition = |argument: &Argument| {
            matches!(
                argument,
                Argument::Value(Expr {
                    kind: ExprKind::Binary(BinaryOp::And | BinaryOp::Or, ..) | ExprKind::Conditional { .. },
                    ..
                })
            )
        };
        if arguments.iter().any(is_condition) {
            return false;
        }
        match self.kind() {
            TokenKind::Punct(Punct::LParen | Punct::ColonColon) => true,
            _ if expect == Expect::Member => false,
            TokenKind::Ident(_) => {
                let starts_statement =
                    self.tokens[..self.at].iter().rev().find_map(|token| match token.kind {
                        TokenKind::Punct(Punct::Semi | Punct::LBrace | Punct::RBrace) => Some(true),
                        TokenKind::Punct(Punct::LParen | Punct::Eq) => Some(false),
                        _ => None,
                    });
                starts_statement != Some(false) || matches!(arguments, [_] | [Argument::Type(_), ..])
            }
            TokenKind::Punct(Punct::Gt) => self.in_arguments,
            TokenKind::Punct(punct) => {
                !matches!(punct, Punct::Minus | Punct::Plus | Punct::Bang | Punct::Tilde)
            }
            _ => false,
        }
    }

    /// `template-arguments = "<" [argument {"," argument}] ">"`
    fn template_arguments(&mut self) -> Parsed<Vec<Argument>> {
        let open = self.bump();
        let outer = std::mem::replace(&mut self.in_arguments, true);
        let mut arguments = Vec::new();
        while !self.is(Punct::Gt) && (arguments.is_empty() || self.eat(Punct::Comma)) {
            arguments.push(self.nested(Self::argument)?);
        }
        self.in_arguments = outer;
        self.close(Punct::Gt, open)?;
        Ok(arguments)
    }

    /// `argument = (type | conditional) ["..."]`
    pub(super) fn argument(&mut self) -> Parsed<Argument> {
        let ends = |parser: &Self| {
            [Punct::Comma, Punct::Gt, Punct::RParen, Punct::Ellipsis].iter().any(|&punct| parser.is(punct))
        };
        let is_unknown = self.starts_path() && self.peek_path().is_some_and(|(known, _)| known.is_none());
        let ty = self.attempt(|parser| {
            let ty = (is_unknown || parser.starts_type()).then(|| parser.type_name().ok())??;
            // `f(x)` is a call unless `f` is known as a type.
            let is_call = is_unknown && matches!(*ty.kind, TypeKind::Function(_) | TypeKind::Array(..));
            (ends(parser) && !is_call).then_some(ty)
        });
        Ok(match ty {
            Some(ty) => Argument::Type(self.maybe_expanded_type(ty)),
            None => {
                let value = self.conditional()?;
                Argument::Value(self.maybe_expanded(value))
            }
        })
    }

    pub(super) fn maybe_expanded_type(&mut self, ty: Type) -> Type {
        if !self.eat(Punct::Ellipsis) {
            return ty;
        }
        let span = self.since(ty.span);
        Type::new(TypeKind::Expansion(ty), span)
    }

    /// What the path ahead means, and how many tokens it has. Nothing is read.
    pub(super) fn peek_path(&mut self) -> Option<(Option<Known>, usize)> {
        if let Some(name) = self.token().ident()
            && !self.is_at(1, Punct::Lt)
            && !self.is_at(1, Punct::ColonColon)
        {
            return Some((self.scopes.lookup(name), 1));
        }
        let mark = self.mark();
        let found = self.path(Expect::Anything).ok().map(|(_, known)| (known, self.at - mark.at));
        self.rewind(mark);
        found
    }

    /// `template-head = "template" "<" [template-param {"," template-param}] ">"`
    ///
    /// The `template` is already read. The parameters are declared in the current scope.
    pub(super) fn template_params(&mut self) -> Parsed<Vec<TemplateParam>> {
        let open = self.span();
        self.expect(Punct::Lt)?;
        let outer = std::mem::replace(&mut self.in_arguments, true);
        let mut params = Vec::new();
        while !self.is(Punct::Gt) && (params.is_empty() || self.eat(Punct::Comma)) {
            params.push(self.nested(Self::template_param)?);
        }
        self.in_arguments = outer;
        self.close(Punct::Gt, open)?;
        Ok(params)
    }

    fn template_param(&mut self) -> Parsed<TemplateParam> {
        let mut meaning = Meaning::Type;
        if self.eat_keyword(Keyword::Template) {
            self.scoped(Self::template_params)?;
            meaning = Meaning::TypeTemplate;
        }
        let names_value = matches!(self.kind_at(1), TokenKind::Ident(_))
            && (self.is_at(2, Punct::ColonColon) || self.is_at(2, Punct::Lt));
        let is_type = self.is_keyword(Keyword::Class) || self.is_keyword(Keyword::Typename) && !names_value;
        let (ty, is_pack, ident) = if self.eat_if(is_type) {
            (None, self.eat(Punct::Ellipsis), self.eat_ident())
        } else {
            let base = self.base_type(Place::Type)?;
            let Declarator { path, ty } =
                self.scoped(|parser| parser.declarator(base, Place::Param, &mut Specifiers::default()))?;
            let element = ty.inner().filter(|_| matches!(*ty.kind, TypeKind::Expansion(_)));
            (Some(element.unwrap_or(&ty).clone()), element.is_some(), path.map(|path| path.last.ident))
        };
        let ident = ident.unwrap_or_else(|| Ident { name: Name::new(""), span: self.span() });
        let default = if self.eat(Punct::Eq) { Some(self.argument()?) } else { None };
        self.scopes.declare(ident.name, if is_type { meaning } else { Meaning::Value });
        Ok(TemplateParam { ident, ty, is_pack, default })
    }
}
