//! Declarations in namespaces, classes and blocks.

use super::declarator::Declarator;
use super::path::Expect;
use super::scopes::Known;
use super::specifiers::Start;
use super::*;

impl Parser {
    /// Reads declarations up to a `}` or the end of the file.
    pub(super) fn items_until_brace(&mut self, place: Place, items: &mut Vec<Item>) {
        while !self.is(Punct::RBrace) && self.kind() != TokenKind::End {
            self.item_or_invalid(place, items);
        }
    }

    pub(super) fn item_or_invalid(&mut self, place: Place, items: &mut Vec<Item>) {
        let (mark, count) = (self.mark(), items.len());
        if let Err(error) = self.nested(|parser| parser.item(place, items)) {
            items.truncate(count);
            items.push(self.recover(mark, place, error));
        }
    }

    /// `item = ";" | namespace | linkage | using | static-assert | {template-head} declaration`
    pub(super) fn item(&mut self, place: Place, items: &mut Vec<Item>) -> Parsed<()> {
        let (start, count, home) = (self.span(), items.len(), self.scopes.current);
        let is_inline_namespace =
            self.kind_at(1) == TokenKind::Keyword(Keyword::Namespace) && self.eat_keyword(Keyword::Inline);
        match self.kind() {
            TokenKind::Punct(Punct::Semi) => _ = self.bump(),
            TokenKind::Keyword(Keyword::Namespace) => return self.namespace(is_inline_namespace, items),
            TokenKind::Keyword(Keyword::Extern)
                if self.is_at(2, Punct::LBrace) && matches!(self.kind_at(1), TokenKind::Str(_)) =>
            {
                self.at += 2;
                return self.braced_items(place, items);
            }
            TokenKind::Keyword(Keyword::StaticAssert) => items.push(self.static_assert()?),
            _ => {
                let heads = self.heads()?;
                if self.eat_keyword(Keyword::Using) {
                    let kind = self.using(heads, home, items)?;
                    items.push(Item { kind, span: start });
                } else {
                    self.declaration(place, heads, home, items)?;
                }
                self.scopes.current = home;
            }
        }
        let span = self.since(start);
        items[count..].iter_mut().for_each(|item| item.span = span);
        Ok(())
    }

    pub(super) fn braced_items(&mut self, place: Place, items: &mut Vec<Item>) -> Parsed<()> {
        let open = self.span();
        self.expect(Punct::LBrace)?;
        self.items_until_brace(place, items);
        self.close(Punct::RBrace, open)
    }

    /// Reads any template heads, whose parameters go in a new scope. An explicit instantiation has none.
    fn heads(&mut self) -> Parsed<Heads> {
        let mut heads = Heads::default();
        self.eat_if(
            self.is_keyword(Keyword::Extern) && self.kind_at(1) == TokenKind::Keyword(Keyword::Template),
        );
        while self.eat_keyword(Keyword::Template) && self.is(Punct::Lt) {
            self.scopes.open();
            heads.outer.extend(heads.own.replace(self.template_params()?).into_iter().flatten());
        }
        if heads.own.is_some() && (self.is_word("concept") || self.is_word("requires")) {
            return Err(Rc::new(Diagnostic::error(
                "unsupported",
                self.span(),
                "C++20's concepts are not supported",
            )));
        }
        Ok(heads)
    }

    /// `namespace = "namespace" [name {"::" name}] "{" {item} "}" | "namespace" name "=" path ";"`
    fn namespace(&mut self, is_inline: bool, items: &mut Vec<Item>) -> Parsed<()> {
        let start = self.bump();
        let Some(ident) = self.eat_ident().filter(|_| !is_inline) else {
            return self.braced_items(Place::Namespace, items);
        };
        let home = self.scopes.current;
        let kind = if self.eat(Punct::Eq) {
            let (path, known) = self.path(Expect::Type)?;
            let known = known.unwrap_or(Known { meaning: Meaning::Namespace, scope: None });
            self.scopes.declare_in(home, ident.name, known);
            self.semicolon()?;
            ItemKind::NamespaceAlias(ident, Box::new(path))
        } else {
            let earlier =
                self.scopes.member(home, ident.name).filter(|known| known.meaning == Meaning::Namespace);
            let scope = self.scopes.reopen(earlier.and_then(|known| known.scope));
            self.scopes.declare_in(
                home,
                ident.name,
                Known { meaning: Meaning::Namespace, scope: Some(scope) },
            );
            let mut inner = Vec::new();
            if self.is(Punct::ColonColon) {
                self.nested(|parser| parser.namespace(false, &mut inner))?;
            } else {
                self.braced_items(Place::Namespace, &mut inner)?;
            }
            self.scopes.current = home;
            ItemKind::Namespace(ident, inner)
        };
        items.push(Item { kind, span: self.since(start) });
        Ok(())
    }

    /// `using = "using" ("namespace" path | name "=" type | path) ";"`
    fn using(&mut self, heads: Heads, home: usize, items: &mut Vec<Item>) -> Parsed<ItemKind> {
        let kind = if self.eat_keyword(Keyword::Namespace) {
            let (path, known) = self.path(Expect::Type)?;
            known.and_then(|known| known.scope).into_iter().for_each(|scope| self.scopes.import(scope));
            ItemKind::UsingNamespace(Box::new(path))
        } else if self.is_at(1, Punct::Eq) {
            let ident = self.ident()?;
            self.bump();
            let Start { specifiers, ty, scope, tag } = self.specifiers(Place::Type)?;
            items.extend(tag);
            let base = ty.ok_or_else(|| self.expected("a type"))?;
            let ty = self.declarator(base, Place::Type, &mut Specifiers::default())?.ty;
            let meaning = if heads.own.is_some() { Meaning::TypeTemplate } else { Meaning::Type };
            self.scopes.declare_in(home, ident.name, Known { meaning, scope });
            ItemKind::Alias(Box::new(Alias { ident, specifiers, heads, ty }))
        } else {
            let is_type = self.eat_keyword(Keyword::Typename);
            let (path, known) = self.path(Expect::Type)?;
            if let Some(known) = known.or(is_type.then_some(Known { meaning: Meaning::Type, scope: None })) {
                self.scopes.declare_in(home, path.name(), known);
            }
            ItemKind::Using(Box::new(path))
        };
        self.semicolon()?;
        Ok(kind)
    }

    fn static_assert(&mut self) -> Parsed<Item> {
        let span = self.bump();
        let mut args = self.call_arguments()?.into_iter();
        let cond = args.next().ok_or_else(|| self.expected("a condition"))?;
        let message = match args.next() {
            Some(Expr { kind: ExprKind::Str(bytes), .. }) => String::from_utf8_lossy(&bytes).into_owned(),
            _ => String::new(),
        };
        self.semicolon()?;
        Ok(Item { kind: ItemKind::StaticAssert(Box::new(cond), message), span })
    }

    /// `declaration = specifiers [init-declarator {"," init-declarator}] ";" | function-definition`
    fn declaration(
        &mut self,
        place: Place,
        mut heads: Heads,
        home: usize,
        items: &mut Vec<Item>,
    ) -> Parsed<()> {
        let first = self.span();
        self.class_home = Some((home, heads.own.is_some()));
        let mut start = self.specifiers(place)?;
        self.class_home = None;
        if let Some(mut tag) = start.tag.take() {
            let is_alone = self.is(Punct::Semi)
                || self.lacks_semicolon_after_tag(&start.specifiers)
                || self.kind() == TokenKind::End;
            let mut is_anonymous_member = false;
            if let ItemKind::Class(class) = &mut tag.kind {
                class.heads = std::mem::take(&mut heads);
                is_anonymous_member = is_alone && class.path.name().as_str().starts_with('(');
            }
            if !start.specifiers.has(Keyword::Friend) {
                items.push(tag);
            }
            if let Some(ty) = start.ty.clone().filter(|_| is_anonymous_member) {
                start.scope.into_iter().for_each(|scope| self.scopes.import(scope));
                let path = Path::single(Ident { name: Name::new(""), span: first });
                let specifiers = start.specifiers.clone();
                let variable = Variable {
                    path,
                    specifiers,
                    heads: Heads::default(),
                    ty,
                    bit_width: None,
                    init: Init::None,
                    span: first,
                };
                items.push(Item { kind: ItemKind::Variable(Box::new(variable)), span: first });
            }
            if is_alone {
                return self.semicolon();
            }
        }
        if start.ty.is_some() && self.eat(Punct::Semi) {
            return Ok(());
        }
        let scope = self.scopes.current;
        loop {
            let kind = self.init_declarator(&start, place, std::mem::take(&mut heads), home)?;
            self.scopes.current = scope;
            let has_body = match &kind {
                ItemKind::Function(function) => matches!(function.definition, Definition::Body(_)),
                _ => false,
            };
            items.push(Item { kind, span: first });
            if has_body {
                return Ok(());
            }
            if !self.eat(Punct::Comma) {
                return self.semicolon();
            }
        }
    }

    /// `init-declarator = declarator [":" width] [init] | bindings init`
    pub(super) fn init_declarator(
        &mut self,
        start: &Start,
        place: Place,
        mut heads: Heads,
        home: usize,
    ) -> Parsed<ItemKind> {
        let (first, scope) = (self.span(), self.scopes.current);
        let mut specifiers = start.specifiers.clone();
        let Some(base) = start.ty.clone() else { return self.special_member(specifiers, place, heads) };
        if let Some(bindings) = self.bindings(&base)? {
            return Ok(bindings);
        }
        let invented = self.invented.len();
        let Declarator { path, ty } = self.declarator(base, place, &mut specifiers)?;
        while self.attribute(&mut specifiers)? {}
        let path = match path {
            Some(path) => path,
            None if place == Place::Class && self.is(Punct::Colon) => {
                Path::single(Ident { name: Name::new(""), span: first })
            }
            None => return Err(self.missing_name(&ty)),
        };
        settle_heads(&mut heads, &path);
        let is_function = matches!(*ty.kind, TypeKind::Function(_));
        if specifiers.has(Keyword::Typedef) {
            self.scopes.declare_in(home, path.name(), Known { meaning: Meaning::Type, scope: start.scope });
            return Ok(ItemKind::Alias(Box::new(Alias { ident: path.last.ident, specifiers, heads, ty })));
        }
        if !path.is_qualified() {
            let meaning = if is_function || heads.own.is_some() { Meaning::Function } else { Meaning::Value };
            self.scopes.declare_in(home, path.name(), Known { meaning, scope: None });
        }
        if is_function {
            self.take_invented(invented, &mut heads);
            return self.function(Function {
                path,
                role: Role::Plain,
                specifiers,
                heads,
                ty,
                definition: Definition::Absent,
            });
        }
        if !path.is_qualified() {
            self.scopes.current = scope;
        }
        let bit_width =
            if place == Place::Class && self.eat(Punct::Colon) { Some(self.conditional()?) } else { None };
        let init = self.init()?;
        Ok(ItemKind::Variable(Box::new(Variable {
            path,
            specifiers,
            heads,
            ty,
            bit_width,
            init,
            span: self.since(first),
        })))
    }

    fn missing_name(&self, ty: &Type) -> Rc<Diagnostic> {
        match (ty.as_path(), self.kind()) {
            (Some(path), TokenKind::Keyword(_)) if self.scopes.lookup(path.name()).is_none() => {
                let message =
                    format!("`{}` is not a keyword, a type or a macro that is defined", path.name());
                Rc::new(Diagnostic::error("syntax", path.span, message))
            }
            _ if matches!(*ty.kind, TypeKind::Function(_)) => {
                let error = Diagnostic::error(
                    "syntax",
                    ty.span,
                    "this is neither a declaration nor within a function",
                );
                Rc::new(error.hint("a function needs a result type, such as `void`, before its name"))
            }
            _ => self.expected("a name"),
        }
    }

    /// `bindings = "auto" ["&" | "&&"] "[" name {"," name} "]"`
    fn bindings(&mut self, base: &Type) -> Parsed<Option<ItemKind>> {
        let is_reference = self.is(Punct::Amp) || self.is(Punct::AmpAmp);
        if !base.has_auto() || !self.is_at(is_reference.into(), Punct::LBracket) {
            return Ok(None);
        }
        let ty = self.pointers(base.clone(), &mut Specifiers::default())?;
        let names = self.bracketed(Punct::RBracket, |parser| {
            let mut names = vec![parser.ident()?];
            while parser.eat(Punct::Comma) {
                names.push(parser.ident()?);
            }
            Ok(names)
        })?;
        names.iter().for_each(|ident| self.scopes.declare(ident.name, Meaning::Value));
        Ok(Some(ItemKind::Bindings(Box::new(Bindings { names, ty, init: self.init()? }))))
    }

    /// `init = ["=" initialiser | "(" arguments ")" | list]`
    pub(super) fn init(&mut self) -> Parsed<Init> {
        if self.eat(Punct::Eq) { self.initialiser().map(Init::Assign) } else { self.direct_init() }
    }

    pub(super) fn direct_init(&mut self) -> Parsed<Init> {
        Ok(match self.kind() {
            TokenKind::Punct(Punct::LParen) => Init::Parens(self.call_arguments()?),
            TokenKind::Punct(Punct::LBrace) => Init::Braces(self.list()?),
            _ => Init::None,
        })
    }
}

/// In `template <class T> void A<T>::f()`, the one head belongs to the class.
pub fn settle_heads(heads: &mut Heads, path: &Path) {
    let in_template = path.qualifiers.iter().any(|segment| segment.arguments.is_some());
    if in_template && heads.outer.is_empty() && path.last.arguments.is_none() {
        heads.outer = heads.own.take().unwrap_or_default();
    }
}
