//! The expressions that operators apply to: literals, names, lists, named casts and lambdas.

use super::path::Expect;
use super::specifiers::is_type_word;
use super::*;
use crate::front::token::literal;

impl Parser {
    pub(super) fn primary(&mut self) -> Parsed<Expr> {
        let start = self.span();
        let kind = match self.kind() {
            TokenKind::Number(text) => ExprKind::Number(self.literal(literal::number(text.as_str()))?),
            TokenKind::Char(text) => ExprKind::Char(self.literal(literal::character(text.as_str()))?),
            TokenKind::Str(_) => self.strings()?,
            TokenKind::Punct(Punct::LParen) => self.parenthesised(Self::within_parens)?,
            TokenKind::Punct(Punct::LBracket) => self.scoped(Self::lambda)?,
            _ if self.starts_path() => self.name()?,
            TokenKind::Keyword(keyword) => self.keyword_expression(keyword)?,
            _ => return Err(self.expected("an expression")),
        };
        Ok(self.node(kind, start))
    }

    fn literal<T>(&mut self, value: Result<T, String>) -> Parsed<T> {
        let value = value.map_err(|message| self.error(&message))?;
        // A macro can repeat a long literal many times over.
        self.reads_left = self.reads_left.saturating_sub(self.kind().spelling().len() / 4);
        self.descend(0)?;
        self.bump();
        Ok(value)
    }

    fn strings(&mut self) -> Parsed<ExprKind> {
        let mut bytes = Vec::new();
        while let TokenKind::Str(text) = self.kind() {
            bytes.extend(self.literal(literal::string(text.as_str()))?);
        }
        Ok(ExprKind::Str(bytes))
    }

    /// `within-parens = block | expression | [expression operator] "..." [operator expression]`
    fn within_parens(&mut self) -> Parsed<ExprKind> {
        if self.is(Punct::LBrace) {
            return Ok(ExprKind::Statements(match self.block()?.kind {
                StmtKind::Block(stmts) => stmts,
                _ => Vec::new(),
            }));
        }
        let mut op = None;
        let mut left = None;
        if !self.is(Punct::Ellipsis) {
            let inner = Box::new(self.expression()?);
            op = self.fold_operator();
            if op.is_none() {
                return Ok(ExprKind::Paren(inner));
            }
            left = Some(inner);
        }
        self.expect(Punct::Ellipsis)?;
        let after = self.fold_operator();
        let right = if after.is_some() { Some(Box::new(self.unary()?)) } else { None };
        Ok(ExprKind::Fold { op: op.or(after).ok_or_else(|| self.expected("an operator"))?, left, right })
    }

    fn fold_operator(&mut self) -> Option<BinaryOp> {
        let (op, tokens) = self.binary_operator()?;
        self.at += tokens;
        Some(op)
    }

    /// `name = builtin "(" arguments ")" | path [list]`
    fn name(&mut self) -> Parsed<ExprKind> {
        if let Some(query) =
            self.token().ident().and_then(|name| name.as_str().strip_prefix("__")?.parse().ok())
            && self.is_at(1, Punct::LParen)
        {
            return self.query(query);
        }
        let (path, known) = self.path(Expect::Anything)?;
        if self.is(Punct::LBrace) && known.is_none_or(|known| known.is_type()) {
            let span = path.span;
            return Ok(ExprKind::Construct(
                Type::new(TypeKind::Named(path), span),
                Box::new(self.direct_init()?),
            ));
        }
        Ok(ExprKind::Path(Box::new(path)))
    }

    fn query(&mut self, query: Query) -> Parsed<ExprKind> {
        self.bump();
        self.parenthesised(|parser| {
            let mut arguments = Vec::new();
            while arguments.is_empty() && !parser.is(Punct::RParen) || parser.eat(Punct::Comma) {
                arguments.push(parser.argument()?);
            }
            Ok(ExprKind::Query(query, arguments))
        })
    }

    fn keyword_expression(&mut self, keyword: Keyword) -> Parsed<ExprKind> {
        let kind = match keyword {
            Keyword::True | Keyword::False => ExprKind::Bool(keyword == Keyword::True),
            Keyword::Nullptr => ExprKind::Nullptr,
            Keyword::This => ExprKind::This,
            Keyword::Alignof => return self.query(Query::Alignof),
            Keyword::Typeid => return self.query(Query::Typeid),
            Keyword::StaticCast => return self.named_cast(CastStyle::Static),
            Keyword::ReinterpretCast => return self.named_cast(CastStyle::Reinterpret),
            Keyword::ConstCast => return self.named_cast(CastStyle::Const),
            Keyword::DynamicCast => return self.named_cast(CastStyle::Dynamic),
            Keyword::Typename | Keyword::Decltype => return self.functional_cast(),
            _ if is_type_word(keyword) => return self.functional_cast(),
            _ => return Err(self.expected("an expression")),
        };
        self.bump();
        Ok(kind)
    }

    /// `functional-cast = specifiers direct-init`, or a member of a `decltype`.
    fn functional_cast(&mut self) -> Parsed<ExprKind> {
        let (mark, is_decltype) = (self.mark(), self.is_keyword(Keyword::Decltype));
        let ty = self.base_type(Place::Type)?;
        if is_decltype && ty.as_path().is_some() && !self.is(Punct::LBrace) {
            self.rewind(mark);
            if let TypeKind::Named(path) = self.decltype()? {
                return Ok(ExprKind::Path(Box::new(path)));
            }
        }
        if !self.is(Punct::LParen) && !self.is(Punct::LBrace) {
            self.rewind(mark);
            return Err(self.expected("an expression"));
        }
        Ok(ExprKind::Construct(ty, Box::new(self.direct_init()?)))
    }

    /// `named-cast = cast-keyword "<" type ">" "(" expression ")"`
    fn named_cast(&mut self, style: CastStyle) -> Parsed<ExprKind> {
        self.bump();
        self.expect(Punct::Lt)?;
        let ty = self.type_name()?;
        self.expect(Punct::Gt)?;
        Ok(ExprKind::Cast(style, ty, Box::new(self.parenthesised(Self::expression)?)))
    }

    /// `list = "{" {["." name "="] initialiser ["..."] ","} "}"`
    pub(super) fn list(&mut self) -> Parsed<Expr> {
        let start = self.span();
        let elements = self.nested(|parser| {
            parser.bracketed(Punct::RBrace, |parser| {
                let mut elements = Vec::new();
                while (elements.is_empty() || parser.eat(Punct::Comma)) && !parser.is(Punct::RBrace) {
                    elements.push(parser.element()?);
                }
                Ok(elements)
            })
        })?;
        Ok(self.node(ExprKind::List(elements), start))
    }

    fn element(&mut self) -> Parsed<Expr> {
        let start = self.span();
        if !self.eat(Punct::Dot) {
            let element = self.initialiser()?;
            return Ok(self.maybe_expanded(element));
        }
        let field = self.ident()?;
        self.eat(Punct::Eq);
        let value = Box::new(self.initialiser()?);
        Ok(self.node(ExprKind::Designated(field, value), start))
    }

    /// `lambda = "[" captures "]" [template-params] {property} [parameters] {property} ["->" type] block`
    fn lambda(&mut self) -> Parsed<ExprKind> {
        let (start, invented) = (self.span(), self.invented.len());
        let (default, captures) = self.bracketed(Punct::RBracket, Self::captures)?;
        let (span, mut specifiers, mut heads) = (self.since(start), Specifiers::default(), Heads::default());
        if self.is(Punct::Lt) {
            heads.own = Some(self.template_params()?);
        }
        self.attributes(&mut specifiers)?;
        let (params, is_variadic) =
            if self.is(Punct::LParen) { self.parenthesised(Self::params)? } else { (Vec::new(), false) };
        self.take_invented(invented, &mut heads);
        self.attributes(&mut specifiers)?;
        self.eat_keyword(Keyword::Noexcept);
        let has_trailing_result = self.eat(Punct::Arrow);
        let result = if has_trailing_result { self.type_name()? } else { Type::new(TypeKind::Auto, span) };
        self.attributes(&mut specifiers)?;
        let object =
            ObjectQualifiers { is_const: !specifiers.has(Keyword::Mutable), ..ObjectQualifiers::default() };
        let signature = Signature { result, has_trailing_result, params, is_variadic, object, span };
        let start = (self.at, self.scopes.current);
        let parsed = ParsedBody { inits: Vec::new(), block: self.block()?, errors: Vec::new() };
        let function = Function {
            path: Path::single(Ident { name: Name::new("operator()"), span }),
            role: Role::Plain,
            specifiers,
            heads,
            ty: Type::new(TypeKind::Function(signature), span),
            definition: Definition::Body(Rc::new(Body { start, parsed: parsed.into() })),
        };
        Ok(ExprKind::Lambda(Box::new(Lambda { default, captures, function })))
    }

    /// `captures = {("=" | "&" | ["*"] "this" | ["&"] name ["=" initialiser]) ","}`
    fn captures(&mut self) -> Parsed<(Option<CaptureMode>, Vec<Capture>)> {
        let (mut default, mut captures) = (None, Vec::new());
        while !self.is(Punct::RBracket)
            && (default.is_none() && captures.is_empty() || self.eat(Punct::Comma))
        {
            let mode = if self.eat(Punct::Amp) { CaptureMode::Reference } else { CaptureMode::Copy };
            let is_copy_of_object = self.eat(Punct::Star);
            if self.is_keyword(Keyword::This) {
                let mode = if is_copy_of_object { CaptureMode::Copy } else { CaptureMode::Reference };
                captures.push(Capture {
                    ident: Ident { name: Name::new("this"), span: self.bump() },
                    mode,
                    init: None,
                });
            } else if let Some(ident) = self.eat_ident() {
                self.eat(Punct::Ellipsis);
                let init = if self.eat(Punct::Eq) { Some(self.initialiser()?) } else { None };
                self.scopes.declare(ident.name, Meaning::Value);
                captures.push(Capture { ident, mode, init });
            } else if mode == CaptureMode::Reference || self.eat(Punct::Eq) {
                default = Some(mode);
            } else {
                return Err(self.expected("a name to capture"));
            }
        }
        Ok((default, captures))
    }
}
