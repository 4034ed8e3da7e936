//! Classes, unions and enumerations.

use super::path::Expect;
use super::scopes::Known;
use super::specifiers::Start;
use super::*;

impl Parser {
    /// `class = ("struct" | "class" | "union") {attribute} [path] [":" bases] ["{" {member} "}"]`
    pub(super) fn class(&mut self, start: &mut Start) -> Parsed<TypeKind> {
        let (home, is_template) = self.class_home.take().unwrap_or((self.scopes.current, false));
        let (first, mut specifiers) = (self.span(), Specifiers::default());
        if let TokenKind::Keyword(keyword) = self.kind() {
            specifiers.add(keyword);
        }
        self.bump();
        while self.attribute(&mut specifiers)? {}
        let (path, earlier) = self.tag_path(first)?;
        self.eat_if(self.is_word("final"));
        let is_definition = self.is(Punct::LBrace) || self.is(Punct::Colon);
        let ident = path.last.ident;
        let meaning =
            if is_template || path.last.arguments.is_some() { Meaning::TypeTemplate } else { Meaning::Type };
        start.scope = earlier.and_then(|known| known.scope);
        if earlier.is_none() {
            self.scopes.declare_in(home, ident.name, Known { meaning, scope: None });
        }
        if !is_definition && !self.is(Punct::Semi) {
            return Ok(TypeKind::Tagged(path));
        }
        let mut class = Class { path, specifiers, heads: Heads::default(), bases: Vec::new(), members: None };
        if is_definition {
            let outer = self.scopes.current;
            let scope = self.scopes.open();
            if class.path.last.arguments.is_none() || start.scope.is_none() {
                self.scopes.declare_in(home, ident.name, Known { meaning, scope: Some(scope) });
            }
            start.scope = Some(scope);
            let outer_name = self.class_name.replace(ident.name);
            let parsed = self.class_body(&mut class);
            (self.scopes.current, self.class_name) = (outer, outer_name);
            parsed?;
            while self.attribute(&mut class.specifiers)? {}
        }
        start.tag = Some(Item { kind: ItemKind::Class(Box::new(class)), span: self.since(first) });
        Ok(TypeKind::Tagged(Path::single(ident)))
    }

    /// Reads the name of a class or an enumeration, or makes one up.
    fn tag_path(&mut self, keyword: Span) -> Parsed<(Path, Option<Known>)> {
        if !self.is(Punct::LBrace) && !self.is(Punct::Colon) {
            return self.path(Expect::Type);
        }
        let ident = Ident { name: Name::new(&format!("(unnamed {})", self.at)), span: keyword };
        Ok((Path::single(ident), None))
    }

    fn class_body(&mut self, class: &mut Class) -> Parsed<()> {
        while self.eat(if class.bases.is_empty() { Punct::Colon } else { Punct::Comma }) {
            class.bases.push(self.base()?);
        }
        let open = self.span();
        self.expect(Punct::LBrace)?;
        let (mut members, mut is_public) = (Vec::new(), !class.specifiers.has(Keyword::Class));
        while !self.is(Punct::RBrace) && !self.ends_every_block() {
            if let TokenKind::Keyword(access @ (Keyword::Public | Keyword::Private | Keyword::Protected)) =
                self.kind()
            {
                is_public = access == Keyword::Public;
                self.bump();
                self.expect(Punct::Colon)?;
                continue;
            }
            let count = members.len();
            self.item_or_invalid(Place::Class, &mut members);
            if let Some(Item { kind: ItemKind::Variable(field), .. }) = members[count..].last()
                && !is_public
                && !field.specifiers.has(Keyword::Static)
            {
                class.specifiers.add(Keyword::Private);
            }
        }
        class.members = Some(members);
        self.close(Punct::RBrace, open)
    }

    /// `base = {"public" | "protected" | "private" | "virtual"} type ["..."]`
    fn base(&mut self) -> Parsed<Type> {
        use Keyword::{Private, Protected, Public};
        let is_access =
            |parser: &Self| matches!(parser.kind(), TokenKind::Keyword(Public | Private | Protected));
        let mut is_virtual = self.eat_keyword(Keyword::Virtual);
        self.eat_if(is_access(self));
        is_virtual |= self.eat_keyword(Keyword::Virtual);
        let Start { ty, scope, .. } = self.specifiers(Place::Type)?;
        let ty = ty.ok_or_else(|| self.expected("a base class"))?;
        scope.into_iter().for_each(|scope| self.scopes.import(scope));
        if is_virtual {
            return Ok(Type::new(TypeKind::Unsupported("a virtual base class"), ty.span));
        }
        Ok(self.maybe_expanded_type(ty))
    }

    /// `enum = "enum" ["class" | "struct"] [path] [":" type] ["{" {name ["=" conditional] ","} "}"]`
    pub(super) fn enumeration(&mut self, start: &mut Start) -> Parsed<TypeKind> {
        let first = self.bump();
        let is_scoped = self.eat_keyword(Keyword::Class) || self.eat_keyword(Keyword::Struct);
        while self.attribute(&mut Specifiers::default())? {}
        let (path, _) = self.tag_path(first)?;
        let underlying = if self.eat(Punct::Colon) { Some(self.base_type(Place::Type)?) } else { None };
        if !self.is(Punct::LBrace) && !self.is(Punct::Semi) {
            return Ok(TypeKind::Tagged(path));
        }
        let (ident, home) = (path.last.ident, self.scopes.current);
        let scope = self.scopes.open();
        self.scopes.declare_in(home, ident.name, Known { meaning: Meaning::Type, scope: Some(scope) });
        let enumerators =
            if self.is(Punct::Semi) { Vec::new() } else { self.bracketed(Punct::RBrace, Self::enumerators)? };
        self.scopes.current = home;
        if !is_scoped {
            enumerators.iter().for_each(|(ident, _)| self.scopes.declare(ident.name, Meaning::Value));
        }
        let kind = ItemKind::Enum(Box::new(Enum { ident, is_scoped, underlying, enumerators }));
        (start.scope, start.tag) = (Some(scope), Some(Item { kind, span: self.since(first) }));
        Ok(TypeKind::Tagged(path))
    }

    fn enumerators(&mut self) -> Parsed<Vec<(Ident, Option<Expr>)>> {
        let mut enumerators = Vec::new();
        while (enumerators.is_empty() || self.eat(Punct::Comma)) && !self.is(Punct::RBrace) {
            let ident = self.ident()?;
            while self.attribute(&mut Specifiers::default())? {}
            self.scopes.declare(ident.name, Meaning::Value);
            enumerators.push((ident, if self.eat(Punct::Eq) { Some(self.conditional()?) } else { None }));
        }
        Ok(enumerators)
    }
}
