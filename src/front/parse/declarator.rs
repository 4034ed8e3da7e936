//! Declarators, which wrap a base type in pointers, extents and parameter lists.

use super::path::Expect;
use super::specifiers::{is_qualifier, starts_declaration};
use super::*;

pub struct Declarator {
    pub path: Option<Path>,
    pub ty: Type,
}

impl Parser {
    /// `type = specifiers declarator`, where the declarator has no name.
    pub(super) fn type_name(&mut self) -> Parsed<Type> {
        let base = self.base_type(Place::Type)?;
        Ok(self.declarator(base, Place::Type, &mut Specifiers::default())?.ty)
    }

    pub(super) fn base_type(&mut self, place: Place) -> Parsed<Type> {
        self.nested(|parser| parser.specifiers(place))?.ty.ok_or_else(|| self.expected("a type"))
    }

    /// `declarator = pointers ("(" declarator ")" | [path]) {suffix}`
    ///
    /// It leaves the parser in the scope of the parameters, where it declares a function.
    pub(super) fn declarator(
        &mut self,
        base: Type,
        place: Place,
        specifiers: &mut Specifiers,
    ) -> Parsed<Declarator> {
        self.nested(|parser| {
            let ty = parser.pointers(base, specifiers)?;
            if parser.starts_inner_declarator(place) {
                return parser.inner_declarator(ty, place, specifiers);
            }
            let is_pack = place == Place::Param && parser.eat(Punct::Ellipsis);
            let is_named = place != Place::Type && (parser.starts_path() || parser.is(Punct::Tilde));
            let path = if is_named { Some(parser.declared_path()?) } else { None };
            while parser.attribute(specifiers)? {}
            let mut ty = parser.suffixes(ty, place, path.as_ref())?;
            if is_pack {
                let span = ty.span;
                ty = Type::new(TypeKind::Expansion(ty), span);
            }
            Ok(Declarator { path, ty })
        })
    }

    /// Reads the name of what is declared. The members of a class that qualifies it come into scope.
    pub(super) fn declared_path(&mut self) -> Parsed<Path> {
        let (path, _) = self.path(Expect::Type)?;
        let mut qualifiers = path.qualifiers.iter().map(|segment| segment.ident.name);
        if let Some(first) = qualifiers.next() {
            let mut scope = self.scopes.lookup(first).and_then(|known| known.scope);
            self.scopes.open();
            while let Some(found) = scope {
                self.scopes.import(found);
                scope = qualifiers.next().and_then(|name| self.scopes.member(found, name)?.scope);
            }
        }
        Ok(path)
    }

    /// `pointers = {("*" | "&" | "&&") {qualifier}}`
    pub(super) fn pointers(&mut self, mut ty: Type, specifiers: &mut Specifiers) -> Parsed<Type> {
        loop {
            let start = ty.span;
            let kind = match self.kind() {
                TokenKind::Punct(Punct::Star) => TypeKind::Pointer(ty),
                TokenKind::Punct(Punct::Amp) => TypeKind::Reference(ty),
                TokenKind::Punct(Punct::AmpAmp) => TypeKind::RvalueReference(ty),
                _ if self.is_member_pointer(0) => {
                    self.at += 2;
                    TypeKind::Unsupported("a pointer to a member")
                }
                _ => return Ok(ty),
            };
            self.descend(LINKS_PER_LEVEL / 2)?;
            ty = Type::new(kind, start.to(self.bump()));
            self.attributes(specifiers)?;
            while let TokenKind::Keyword(keyword) = self.kind()
                && is_qualifier(keyword)
            {
                ty.is_const |= keyword == Keyword::Const;
                ty.is_volatile |= keyword == Keyword::Volatile;
                ty.is_restrict |= keyword == Keyword::Restrict;
                ty.span = start.to(self.bump());
                self.attributes(specifiers)?;
            }
        }
    }

    fn is_member_pointer(&self, ahead: usize) -> bool {
        self.is_at(ahead + 1, Punct::ColonColon) && self.is_at(ahead + 2, Punct::Star)
    }

    fn starts_inner_declarator(&self, place: Place) -> bool {
        self.is(Punct::LParen)
            && match self.kind_at(1) {
                TokenKind::Punct(Punct::Star | Punct::Amp | Punct::AmpAmp) => true,
                TokenKind::Ident(_) => {
                    self.is_member_pointer(1) || !matches!(place, Place::Param | Place::Type)
                }
                _ => false,
            }
    }

    /// In `int (*p)[4]`, the suffixes after the parentheses apply before what is within them.
    fn inner_declarator(
        &mut self,
        base: Type,
        place: Place,
        specifiers: &mut Specifiers,
    ) -> Parsed<Declarator> {
        let inside = self.at;
        self.at = self.group_end()?;
        let outer = self.suffixes(base, Place::Type, None)?;
        let end = std::mem::replace(&mut self.at, inside);
        let declarator = self.parenthesised(|parser| parser.declarator(outer, place, specifiers))?;
        self.at = end;
        Ok(declarator)
    }

    /// `suffix = "[" [expression] "]" | parameters`
    pub(super) fn suffixes(&mut self, base: Type, place: Place, path: Option<&Path>) -> Parsed<Type> {
        if self.is(Punct::LBracket) && !self.is_at(1, Punct::LBracket) {
            let extent = self.bracketed(Punct::RBracket, |parser| {
                while parser.eat_keyword(Keyword::Restrict) {}
                if parser.is(Punct::RBracket) { Ok(None) } else { parser.expression().map(Some) }
            })?;
            let span = self.since(base.span);
            let element = self.nested(|parser| parser.suffixes(base, Place::Type, None))?;
            return Ok(Type::new(TypeKind::Array(element, extent), span));
        }
        if !self.is(Punct::LParen) {
            return Ok(base);
        }
        let is_void = matches!(*base.kind, TypeKind::Builtin(Builtin::Void));
        let may_be_variable = path.is_some() && matches!(place, Place::Namespace | Place::Block) && !is_void;
        if !may_be_variable || self.is_followed_by_body() {
            return self.function_type(base);
        }
        let function = self.attempt(|parser| {
            parser.starts_params(place).then(|| parser.function_type(base.clone()).ok())?
        });
        Ok(function.unwrap_or(base))
    }

    fn is_followed_by_body(&mut self) -> bool {
        let Ok(end) = self.group_end() else { return true };
        !self.tokens[end].is(Punct::Semi)
            && !self.tokens[end].is(Punct::Comma)
            && !self.tokens[end].starts_line
            || self.tokens[end].is(Punct::LBrace)
    }

    /// Tells `T f(int)` from `T x(1)`.
    fn starts_params(&mut self, place: Place) -> bool {
        self.bump();
        let starts = match self.kind() {
            TokenKind::Punct(Punct::RParen | Punct::Ellipsis) => true,
            TokenKind::Keyword(keyword) => starts_declaration(keyword),
            _ => self.starts_type() || place == Place::Namespace && self.starts_named_declaration(),
        };
        self.at -= 1;
        starts
    }

    /// `parameters = "(" [param {"," param}] ["..."] ")" {qualifier | attribute} ["->" type]`
    pub(super) fn function_type(&mut self, mut result: Type) -> Parsed<Type> {
        let start = self.span();
        self.scopes.open();
        let (params, is_variadic) = self.parenthesised(Self::params)?;
        let span = self.since(start);
        let object = self.function_qualifiers()?;
        let whole = result.span.to(span);
        let has_trailing_result = self.eat(Punct::Arrow);
        if has_trailing_result {
            result = self.type_name()?;
            self.function_qualifiers()?;
        }
        let signature = Signature { result, has_trailing_result, params, is_variadic, object, span };
        Ok(Type::new(TypeKind::Function(signature), whole))
    }

    pub(super) fn params(&mut self) -> Parsed<(Vec<Param>, bool)> {
        let mut params = Vec::new();
        self.eat_if(self.is_keyword(Keyword::Void) && self.is_at(1, Punct::RParen));
        while !self.is(Punct::RParen)
            && (params.is_empty() || self.eat(Punct::Comma))
            && !self.is(Punct::Ellipsis)
        {
            params.push(self.param()?);
        }
        Ok((params, self.eat(Punct::Ellipsis)))
    }

    /// `param = specifiers declarator ["=" initialiser]`
    pub(super) fn param(&mut self) -> Parsed<Param> {
        let (start, scope, invented) = (self.span(), self.scopes.current, self.invented.len());
        let base = self.base_type(Place::Param)?;
        let Declarator { path, ty } = self.declarator(base, Place::Param, &mut Specifiers::default())?;
        self.scopes.current = scope;
        if let Some(auto) = self.invented.get_mut(invented) {
            auto.is_pack = matches!(*ty.kind, TypeKind::Expansion(_));
        }
        let ident = path.map(|path| path.last.ident);
        if let Some(ident) = ident {
            self.scopes.declare(ident.name, Meaning::Value);
        }
        let default = if self.eat(Punct::Eq) { Some(self.initialiser()?) } else { None };
        Ok(Param { ident, ty, default, span: self.since(start) })
    }

    /// Reads what may follow a parameter list.
    fn function_qualifiers(&mut self) -> Parsed<ObjectQualifiers> {
        let mut object = ObjectQualifiers::default();
        loop {
            match self.kind() {
                TokenKind::Keyword(Keyword::Noexcept | Keyword::Throw) if self.is_at(1, Punct::LParen) => {
                    self.bump();
                    self.at = self.group_end()? - 1;
                }
                TokenKind::Keyword(Keyword::Const) => object.is_const = true,
                TokenKind::Keyword(Keyword::Volatile) => object.is_volatile = true,
                TokenKind::Punct(Punct::AmpAmp) => object.is_rvalue = true,
                TokenKind::Keyword(Keyword::Noexcept | Keyword::Restrict) | TokenKind::Punct(Punct::Amp) => {}
                _ if self.is_word("override") || self.is_word("final") => {}
                _ => return Ok(object),
            }
            self.bump();
        }
    }
}
