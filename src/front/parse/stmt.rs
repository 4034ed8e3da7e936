//! Statements.

use super::specifiers::{is_qualifier, starts_declaration};
use super::*;

impl Parser {
    /// `block = "{" {statement} "}"`
    pub(super) fn block(&mut self) -> Parsed<Stmt> {
        let open = self.span();
        self.expect(Punct::LBrace)?;
        let outer = std::mem::replace(&mut self.in_arguments, false);
        let stmts = self.scoped(|parser| {
            let mut stmts = Vec::new();
            while !parser.is(Punct::RBrace) && !parser.ends_every_block() {
                stmts.push(parser.statement());
            }
            stmts
        });
        self.in_arguments = outer;
        if !self.eat(Punct::RBrace) {
            let error = Diagnostic::error("syntax", open, "this `{` is never closed");
            self.errors
                .push(Rc::new(error.hint_at(self.previous_span(), "a `}` is missing here, or before")));
        }
        Ok(Stmt { kind: StmtKind::Block(stmts), span: self.since(open) })
    }

    pub(super) fn statement(&mut self) -> Stmt {
        self.statement_at(LINKS_PER_LEVEL)
    }

    fn statement_at(&mut self, links: u32) -> Stmt {
        let (mark, start) = (self.mark(), self.span());
        let kind = self.descend(links).and_then(|()| self.statement_kind());
        self.depth = mark.depth;
        match kind {
            Ok(kind) => Stmt { kind, span: self.since(start) },
            Err(error) => self.recover_statement(mark, error),
        }
    }

    /// The body of a branch or a loop. A label before it goes in a block with it.
    fn substatement(&mut self) -> Parsed<Stmt> {
        if self.is(Punct::RBrace) || self.kind() == TokenKind::End {
            return Err(self.expected("a statement"));
        }
        // Neither a chain of `else if` nor the braces of a body look like a level of nesting.
        let is_flat = self.is_keyword(Keyword::If) || self.is(Punct::LBrace);
        let first = self.scoped(|parser| parser.statement_at(if is_flat { 2 } else { LINKS_PER_LEVEL }));
        if !matches!(first.kind, StmtKind::Label(_) | StmtKind::Case(_) | StmtKind::Default) {
            return Ok(first);
        }
        let rest = self.nested(Self::substatement)?;
        Ok(Stmt { span: first.span.to(rest.span), kind: StmtKind::Block(vec![first, rest]) })
    }

    fn statement_kind(&mut self) -> Parsed<StmtKind> {
        while self.is(Punct::LBracket) && self.attribute(&mut Specifiers::default())? {}
        let keyword = match self.kind() {
            TokenKind::Punct(Punct::LBrace) => return Ok(self.block()?.kind),
            TokenKind::PragmaUnroll => return self.unrolled(),
            TokenKind::Ident(_) if self.is_at(1, Punct::Colon) => {
                let label = self.ident()?;
                self.bump();
                return Ok(StmtKind::Label(label));
            }
            TokenKind::Keyword(keyword) => keyword,
            _ => return self.simple_statement(),
        };
        match keyword {
            Keyword::If => self.scoped(Self::if_statement),
            Keyword::For | Keyword::While | Keyword::Do => {
                self.scoped(|parser| parser.loop_statement(keyword))
            }
            Keyword::Switch => self.scoped(|parser| {
                parser.bump();
                Ok(StmtKind::Switch {
                    value: Box::new(parser.condition()?),
                    body: Box::new(parser.substatement()?),
                })
            }),
            Keyword::Case | Keyword::Default => {
                self.bump();
                let label = if keyword == Keyword::Case {
                    StmtKind::Case(self.conditional()?)
                } else {
                    StmtKind::Default
                };
                self.expect(Punct::Colon).map(|()| label)
            }
            Keyword::Break | Keyword::Continue | Keyword::Return | Keyword::Goto | Keyword::Asm => {
                self.jump(keyword)
            }
            Keyword::Try => self.try_statement(),
            Keyword::Else => Err(self.error("this `else` follows no `if`")),
            _ => self.simple_statement(),
        }
    }

    fn jump(&mut self, keyword: Keyword) -> Parsed<StmtKind> {
        self.bump();
        let kind = match keyword {
            Keyword::Break => StmtKind::Break,
            Keyword::Continue => StmtKind::Continue,
            Keyword::Goto => StmtKind::Goto(self.ident()?),
            Keyword::Asm => {
                self.eat_keyword(Keyword::Volatile);
                self.at = self.group_end()?;
                StmtKind::Asm
            }
            _ if self.is(Punct::Semi) => StmtKind::Return(None),
            _ => {
                StmtKind::Return(Some(if self.is(Punct::LBrace) { self.list()? } else { self.expression()? }))
            }
        };
        self.semicolon().map(|()| kind)
    }

    /// `simple-statement = item | [expression] ";"`
    fn simple_statement(&mut self) -> Parsed<StmtKind> {
        if self.eat(Punct::Semi) {
            return Ok(StmtKind::Empty);
        }
        if self.starts_declaration() {
            let (mark, mut items) = (self.mark(), Vec::new());
            // `T(x).f();` starts as a declaration would.
            let may_be_expression = self.is_at(1, Punct::LParen) && !self.is_keyword(Keyword::StaticAssert);
            match self.item(Place::Block, &mut items) {
                Ok(()) => return Ok(StmtKind::Declaration(items)),
                Err(_) if may_be_expression => self.rewind(mark),
                Err(error) => return Err(error),
            }
        }
        let expr = self.expression()?;
        self.semicolon().map(|()| StmtKind::Expr(expr))
    }

    fn starts_declaration(&mut self) -> bool {
        match self.kind() {
            TokenKind::Keyword(Keyword::Using | Keyword::StaticAssert | Keyword::Namespace) => true,
            TokenKind::Punct(Punct::LBracket) => self.is_at(1, Punct::LBracket),
            TokenKind::Keyword(keyword) => starts_declaration(keyword),
            _ => self.starts_named_declaration(),
        }
    }

    /// Whether a declaration starts here with the name of a type, which need not be known.
    pub(super) fn starts_named_declaration(&mut self) -> bool {
        let Some((known, mut ahead)) = self.starts_path().then(|| self.peek_path()).flatten() else {
            return false;
        };
        let is_type = match known {
            Some(known) if !known.is_type() => return false,
            _ => known.is_some(),
        };
        let is_pointer = |kind| match kind {
            TokenKind::Keyword(keyword) => is_qualifier(keyword),
            _ => matches!(kind, TokenKind::Punct(Punct::Star | Punct::Amp | Punct::AmpAmp)),
        };
        match self.kind_at(ahead) {
            TokenKind::Ident(_) => return true,
            TokenKind::Keyword(keyword) => return starts_declaration(keyword),
            TokenKind::Punct(Punct::LParen) => return is_type && is_pointer(self.kind_at(ahead + 1)),
            kind if is_type || !is_pointer(kind) => return is_pointer(kind),
            _ => {}
        }
        while is_pointer(self.kind_at(ahead)) {
            ahead += 1;
        }
        use Punct::{Colon, Comma, Eq, LBracket, RParen, Semi};
        matches!(self.kind_at(ahead), TokenKind::Ident(_))
            && matches!(
                self.kind_at(ahead + 1),
                TokenKind::Punct(Eq | Semi | Comma | LBracket | RParen | Colon)
            )
    }

    /// `if = "if" ["constexpr"] condition statement ["else" statement]`
    fn if_statement(&mut self) -> Parsed<StmtKind> {
        self.bump();
        let is_constexpr = self.eat_keyword(Keyword::Constexpr);
        let (cond, then) = (Box::new(self.condition()?), Box::new(self.substatement()?));
        let otherwise =
            if self.eat_keyword(Keyword::Else) { Some(Box::new(self.substatement()?)) } else { None };
        Ok(StmtKind::If { is_constexpr, cond, then, otherwise })
    }

    /// `condition = "(" [simple-statement] (expression | specifiers init-declarator) ")"`
    fn condition(&mut self) -> Parsed<Condition> {
        self.parenthesised(|parser| {
            if let Some(variable) = parser.lone_variable(Punct::RParen)
                && let ItemKind::Variable(declared) = &variable.kind
            {
                let test = Expr {
                    kind: ExprKind::Path(Box::new(Path::single(declared.path.last.ident))),
                    span: declared.path.span,
                };
                let init = Stmt { span: variable.span, kind: StmtKind::Declaration(vec![variable]) };
                return Ok(Condition { init: Some(init), test });
            }
            let mark = parser.mark();
            let test = parser.expression();
            if parser.is(Punct::RParen) || !parser.is(Punct::Semi) && !parser.has_init_statement(mark) {
                return Ok(Condition { init: None, test: test? });
            }
            parser.rewind(mark);
            Ok(Condition { init: Some(parser.init_statement()?), test: parser.expression()? })
        })
    }

    /// Whether the condition at a mark starts with a declaration.
    fn has_init_statement(&mut self, mark: Mark) -> bool {
        let here = std::mem::replace(&mut self.at, mark.at);
        let has = self.starts_declaration() && !self.is_at(1, Punct::LParen);
        self.at = here;
        has
    }

    fn init_statement(&mut self) -> Parsed<Stmt> {
        let start = self.span();
        Ok(Stmt { kind: self.simple_statement()?, span: self.since(start) })
    }

    /// Reads one variable, if it is all that stands before `end`. Only before `:` may it lack a value.
    fn lone_variable(&mut self, end: Punct) -> Option<Item> {
        self.starts_declaration().then_some(())?;
        self.attempt(|parser| {
            let (first, home) = (parser.span(), parser.scopes.current);
            let start = parser.specifiers(Place::Block).ok()?;
            // `a & b` and `a * b` are conditions, even of names that are unknown.
            let has_value = (0..8).any(|ahead| parser.is_at(ahead, Punct::Eq));
            (has_value || end == Punct::Colon).then_some(())?;
            let kind = parser.init_declarator(&start, Place::Block, Heads::default(), home).ok()?;
            let lacks_value =
                matches!(&kind, ItemKind::Variable(variable) if matches!(variable.init, Init::None));
            let is_whole = !lacks_value || end == Punct::Colon;
            (parser.is(end) && is_whole).then(|| Item { kind, span: parser.since(first) })
        })
    }

    /// `unrolled = "#pragma unroll" [conditional] statement`. Before anything but a loop, it is ignored.
    fn unrolled(&mut self) -> Parsed<StmtKind> {
        self.bump();
        let count = self.attempt(|parser| parser.conditional().ok());
        while !matches!(self.kind(), TokenKind::PragmaEnd | TokenKind::End) {
            self.bump();
        }
        self.bump();
        if !matches!(self.kind(), TokenKind::Keyword(Keyword::For | Keyword::While | Keyword::Do)) {
            return Ok(StmtKind::Empty);
        }
        let mut kind = self.statement_kind()?;
        if let StmtKind::Loop(the_loop) = &mut kind {
            the_loop.unroll = Some(count);
        }
        Ok(kind)
    }

    /// `loop = "while" condition statement | "do" statement "while" "(" expression ")" ";" | for`
    fn loop_statement(&mut self, keyword: Keyword) -> Parsed<StmtKind> {
        let start = self.bump();
        let the_loop = if keyword == Keyword::Do {
            let (body, start) = (self.substatement()?, self.span());
            if !self.eat_keyword(Keyword::While) {
                return Err(self.expected("`while`"));
            }
            let (kind, head) = (LoopKind::DoWhile(self.parenthesised(Self::expression)?), self.since(start));
            self.semicolon()?;
            Loop { kind, body, head, unroll: None }
        } else {
            let kind = if keyword == Keyword::For {
                self.parenthesised(Self::for_head)?
            } else {
                LoopKind::While(self.condition()?)
            };
            Loop { kind, head: self.since(start), body: self.substatement()?, unroll: None }
        };
        Ok(StmtKind::Loop(Box::new(the_loop)))
    }

    /// `for-head = variable ":" initialiser | simple-statement [expression] ";" [expression]`
    fn for_head(&mut self) -> Parsed<LoopKind> {
        let is_range = (1..32).map(|ahead| self.kind_at(ahead)).find_map(|kind| match kind {
            TokenKind::Punct(Punct::Eq | Punct::Semi) => Some(false),
            TokenKind::Punct(Punct::Colon) => Some(true),
            _ => None,
        });
        if is_range != Some(false)
            && let Some(variable) = self.lone_variable(Punct::Colon)
        {
            self.bump();
            return Ok(LoopKind::Range { variable, range: self.initialiser()? });
        }
        let init = if self.eat(Punct::Semi) { None } else { Some(self.init_statement()?) };
        let cond = if self.is(Punct::Semi) { None } else { Some(self.expression()?) };
        self.expect(Punct::Semi)?;
        let step = if self.is(Punct::RParen) { None } else { Some(self.expression()?) };
        Ok(LoopKind::For { init, cond, step })
    }

    /// `try = "try" block {"catch" "(" (param | "...") ")" block}`
    fn try_statement(&mut self) -> Parsed<StmtKind> {
        self.bump();
        let (body, mut handlers) = (Box::new(self.block()?), Vec::new());
        while self.eat_keyword(Keyword::Catch) {
            handlers.push(self.scoped(|parser| {
                let param = parser.parenthesised(|parser| {
                    if parser.eat(Punct::Ellipsis) { Ok(None) } else { parser.param().map(Some) }
                })?;
                parser.block().map(|body| Handler { param, body })
            })?);
        }
        if handlers.is_empty() { Err(self.expected("`catch`")) } else { Ok(StmtKind::Try { body, handlers }) }
    }
}
