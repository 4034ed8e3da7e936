//! Expressions, from the comma down to postfix operators.

use super::path::Expect;
use super::*;

impl Parser {
    pub(super) fn node(&self, kind: ExprKind, start: Span) -> Expr {
        Expr { kind, span: self.since(start) }
    }

    /// `expression = assignment {"," assignment}`
    pub(super) fn expression(&mut self) -> Parsed<Expr> {
        let deepest = std::mem::take(&mut self.deepest);
        let mut left = self.assignment()?;
        while self.is(Punct::Comma) && !self.is_at(1, Punct::Ellipsis) {
            self.bump();
            let (start, right) = (left.span, self.assignment()?);
            self.link()?;
            left = self.node(ExprKind::Binary(BinaryOp::Comma, Box::new(left), Box::new(right)), start);
        }
        self.deepest = self.deepest.max(deepest);
        Ok(left)
    }

    /// `initialiser = list | assignment`
    pub(super) fn initialiser(&mut self) -> Parsed<Expr> {
        if self.is(Punct::LBrace) { self.list() } else { self.assignment() }
    }

    /// `assignment = "throw" [assignment] | conditional [assignment-operator initialiser]`
    fn assignment(&mut self) -> Parsed<Expr> {
        let start = self.span();
        if self.eat_keyword(Keyword::Throw) {
            let is_bare = self.is(Punct::Semi) || self.is(Punct::RParen);
            let thrown = if is_bare { None } else { Some(Box::new(self.nested(Self::assignment)?)) };
            return Ok(self.node(ExprKind::Throw(thrown), start));
        }
        let target = self.conditional()?;
        let TokenKind::Punct(punct) = self.kind() else { return Ok(target) };
        let op = match punct {
            Punct::Eq => None,
            Punct::PlusEq => Some(BinaryOp::Add),
            Punct::MinusEq => Some(BinaryOp::Sub),
            Punct::StarEq => Some(BinaryOp::Mul),
            Punct::SlashEq => Some(BinaryOp::Div),
            Punct::PercentEq => Some(BinaryOp::Rem),
            Punct::AmpEq => Some(BinaryOp::BitAnd),
            Punct::PipeEq => Some(BinaryOp::BitOr),
            Punct::CaretEq => Some(BinaryOp::BitXor),
            Punct::ShlEq => Some(BinaryOp::Shl),
            Punct::ShrEq => Some(BinaryOp::Shr),
            _ => return Ok(target),
        };
        self.bump();
        let value = self.nested(Self::initialiser)?;
        Ok(self.node(ExprKind::Assign(op, Box::new(target), Box::new(value)), start))
    }

    /// `conditional = binary ["?" expression ":" assignment]`
    pub(super) fn conditional(&mut self) -> Parsed<Expr> {
        let cond = self.binary(BinaryOp::Or.precedence())?;
        if !self.eat(Punct::Question) {
            return Ok(cond);
        }
        self.nested(|parser| {
            let (start, then) = (cond.span, Box::new(parser.expression()?));
            parser.expect(Punct::Colon)?;
            let otherwise = Box::new(parser.assignment()?);
            Ok(parser.node(ExprKind::Conditional { cond: Box::new(cond), then, otherwise }, start))
        })
    }

    /// Reads operators that bind at least as tightly as `lowest`.
    fn binary(&mut self, lowest: u8) -> Parsed<Expr> {
        let deepest = std::mem::take(&mut self.deepest);
        let mut left = self.unary()?;
        while let Some((op, tokens)) = self.binary_operator()
            && op.precedence() >= lowest
            && !self.is_at(tokens, Punct::Ellipsis)
        {
            self.at += tokens;
            let (start, right) = (left.span, self.binary(op.precedence() + 1)?);
            self.link()?;
            left = self.node(ExprKind::Binary(op, Box::new(left), Box::new(right)), start);
        }
        self.deepest = self.deepest.max(deepest);
        Ok(left)
    }

    /// The operator ahead, and how many tokens it has.
    pub(super) fn binary_operator(&self) -> Option<(BinaryOp, usize)> {
        let TokenKind::Punct(punct) = self.kind() else { return None };
        let op = match punct {
            Punct::Gt if self.in_arguments || self.closes_launch() => return None,
            Punct::Gt if self.is_at(1, Punct::Gt) => return Some((BinaryOp::Shr, 2)),
            Punct::Star => BinaryOp::Mul,
            Punct::Slash => BinaryOp::Div,
            Punct::Percent => BinaryOp::Rem,
            Punct::Plus => BinaryOp::Add,
            Punct::Minus => BinaryOp::Sub,
            Punct::Shl => BinaryOp::Shl,
            Punct::Lt => BinaryOp::Lt,
            Punct::Gt => BinaryOp::Gt,
            Punct::Le => BinaryOp::Le,
            Punct::Ge => BinaryOp::Ge,
            Punct::EqEq => BinaryOp::Eq,
            Punct::Ne => BinaryOp::Ne,
            Punct::Amp => BinaryOp::BitAnd,
            Punct::Caret => BinaryOp::BitXor,
            Punct::Pipe => BinaryOp::BitOr,
            Punct::AmpAmp => BinaryOp::And,
            Punct::PipePipe => BinaryOp::Or,
            Punct::Comma => BinaryOp::Comma,
            _ => return None,
        };
        Some((op, 1))
    }

    fn closes_launch(&self) -> bool {
        (0..3).all(|ahead| self.is_at(ahead, Punct::Gt))
    }

    /// `unary = unary-operator unary | "(" type ")" unary | sizeof | new | delete | postfix`
    pub(super) fn unary(&mut self) -> Parsed<Expr> {
        self.nested(|parser| {
            let start = parser.span();
            let is_allocation =
                matches!(parser.kind_at(1), TokenKind::Keyword(Keyword::New | Keyword::Delete));
            parser.eat_if(is_allocation && parser.is(Punct::ColonColon));
            let kind = match parser.kind() {
                TokenKind::Punct(Punct::LParen) => match parser.cast_type() {
                    Some(ty) if parser.is(Punct::LBrace) => {
                        let literal = ExprKind::Construct(ty, Box::new(parser.direct_init()?));
                        return parser.postfix(parser.node(literal, start));
                    }
                    Some(ty) => ExprKind::Cast(CastStyle::C, ty, Box::new(parser.unary()?)),
                    None => return parser.operand(),
                },
                TokenKind::Punct(punct) => {
                    let Some(op) = prefix_operator(punct) else { return parser.operand() };
                    parser.bump();
                    ExprKind::Unary(op, Box::new(parser.unary()?))
                }
                TokenKind::Keyword(Keyword::Sizeof) => parser.sizeof()?,
                TokenKind::Keyword(Keyword::New) => parser.new_expression()?,
                TokenKind::Keyword(Keyword::Delete) => {
                    parser.bump();
                    let is_array = parser.eat(Punct::LBracket) && parser.eat(Punct::RBracket);
                    ExprKind::Delete { is_array, pointer: Box::new(parser.unary()?) }
                }
                _ => return parser.operand(),
            };
            Ok(parser.node(kind, start))
        })
    }

    /// Reads `(type)`, unless the parentheses hold an expression.
    fn cast_type(&mut self) -> Option<Type> {
        self.attempt(|parser| {
            parser.bump();
            let is_known = parser.starts_type();
            if !is_known {
                let (known, length) = parser.starts_path().then(|| parser.peek_path())??;
                let may_be_type = parser.is_at(length, Punct::RParen) || parser.is_at(length, Punct::Star);
                (known.is_none() && may_be_type).then_some(())?;
            }
            parser.at -= 1;
            let ty = parser.parenthesised(Self::type_name).ok()?;
            let is_cast = match parser.kind() {
                _ if matches!(*ty.kind, TypeKind::Function(_)) => false,
                _ if is_known || ty.as_path().is_none() => true,
                TokenKind::Ident(_) | TokenKind::Number(_) | TokenKind::Str(_) => !parser.token().starts_line,
                _ => parser.is(Punct::LBrace) || parser.is_keyword(Keyword::Sizeof),
            };
            is_cast.then_some(ty)
        })
    }

    /// `sizeof = "sizeof" (["..."] "(" argument ")" | unary)`
    fn sizeof(&mut self) -> Parsed<ExprKind> {
        self.bump();
        if self.eat(Punct::Ellipsis) {
            return Ok(ExprKind::Query(Query::PackSize, vec![self.parenthesised(Self::argument)?]));
        }
        let ty = self.attempt(|parser| {
            let argument = parser.is(Punct::LParen).then(|| parser.parenthesised(Self::argument).ok())??;
            (!parser.is(Punct::LBracket) && !parser.is(Punct::Dot) && !parser.is(Punct::Arrow))
                .then_some(argument)
        });
        let operand = match ty {
            Some(argument) => argument,
            None => Argument::Value(self.unary()?),
        };
        Ok(ExprKind::Query(Query::Sizeof, vec![operand]))
    }

    /// `new = "new" ["(" arguments ")"] specifiers pointers {"[" expression "]"} [direct-init]`
    fn new_expression(&mut self) -> Parsed<ExprKind> {
        self.bump();
        let placement = if self.is(Punct::LParen) { self.call_arguments()? } else { Vec::new() };
        let base = self.base_type(Place::Type)?;
        let (mut ty, mut count) = (self.pointers(base, &mut Specifiers::default())?, None);
        if self.is(Punct::LBracket) {
            count = Some(self.bracketed(Punct::RBracket, Self::expression)?);
        }
        if self.is(Punct::LBracket) {
            ty = self.suffixes(ty, Place::Type, None)?;
        }
        Ok(ExprKind::New(Box::new(New { placement, ty, count, init: self.direct_init()? })))
    }

    fn operand(&mut self) -> Parsed<Expr> {
        let primary = self.primary()?;
        self.postfix(primary)
    }

    /// `postfix = primary {"[" expression "]" | "(" arguments ")" | launch | member | "++" | "--"}`
    fn postfix(&mut self, mut expr: Expr) -> Parsed<Expr> {
        loop {
            let TokenKind::Punct(punct) = self.kind() else { return Ok(expr) };
            let start = expr.span;
            let kind = match punct {
                Punct::LBracket => {
                    let index = Box::new(self.bracketed(Punct::RBracket, Self::expression)?);
                    ExprKind::Index { base: Box::new(expr), index }
                }
                Punct::LParen => ExprKind::Call { callee: Box::new(expr), args: self.call_arguments()? },
                Punct::Shl if self.is_at(1, Punct::Lt) => self.launch(expr)?,
                Punct::Dot | Punct::Arrow if self.is_at(1, Punct::Star) => {
                    self.at += 2;
                    self.unary()?;
                    ExprKind::Unsupported("a pointer to a member")
                }
                Punct::Dot | Punct::Arrow => {
                    self.bump();
                    let member = Box::new(self.path(Expect::Member)?.0);
                    ExprKind::Member { base: Box::new(expr), arrow: punct == Punct::Arrow, member }
                }
                Punct::PlusPlus | Punct::MinusMinus => {
                    self.bump();
                    let op = if punct == Punct::PlusPlus {
                        UnaryOp::PostIncrement
                    } else {
                        UnaryOp::PostDecrement
                    };
                    ExprKind::Unary(op, Box::new(expr))
                }
                _ => return Ok(expr),
            };
            self.link()?;
            expr = self.node(kind, start);
        }
    }

    /// `launch = "<<<" arguments ">>>" "(" arguments ")"`
    fn launch(&mut self, kernel: Expr) -> Parsed<ExprKind> {
        self.at += 2;
        let mut config = vec![self.initialiser()?];
        while self.eat(Punct::Comma) {
            config.push(self.initialiser()?);
        }
        if !self.closes_launch() {
            return Err(self.expected("`>>>`"));
        }
        self.at += 3;
        Ok(ExprKind::Launch { kernel: Box::new(kernel), config, args: self.call_arguments()? })
    }

    /// `"(" [initialiser ["..."] {"," initialiser ["..."]}] ")"`
    pub(super) fn call_arguments(&mut self) -> Parsed<Vec<Expr>> {
        self.parenthesised(|parser| {
            let mut args = Vec::new();
            while args.is_empty() && !parser.is(Punct::RParen) || parser.eat(Punct::Comma) {
                let arg = parser.initialiser()?;
                args.push(parser.maybe_expanded(arg));
            }
            Ok(args)
        })
    }

    pub(super) fn maybe_expanded(&mut self, expr: Expr) -> Expr {
        let start = expr.span;
        if self.eat(Punct::Ellipsis) { self.node(ExprKind::Expansion(Box::new(expr)), start) } else { expr }
    }
}

fn prefix_operator(punct: Punct) -> Option<UnaryOp> {
    Some(match punct {
        Punct::Plus => UnaryOp::Plus,
        Punct::Minus => UnaryOp::Neg,
        Punct::Bang => UnaryOp::Not,
        Punct::Tilde => UnaryOp::BitNot,
        Punct::Star => UnaryOp::Deref,
        Punct::Amp => UnaryOp::Address,
        Punct::PlusPlus => UnaryOp::PreIncrement,
        Punct::MinusMinus => UnaryOp::PreDecrement,
        _ => return None,
    })
}
