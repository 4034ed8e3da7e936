//! Evaluates the expression of an `#if`.

use super::include::HeaderName;
use super::{Limited, Preprocessor};
use crate::front::token::literal::{self, Number};
use crate::front::token::{Name, Punct, Token, TokenKind};
use crate::ir::{BinOp, Cmp, Ty, fold};
use crate::source::Span;

const MAX_NESTING: u32 = 200;

impl Preprocessor<'_> {
    pub(super) fn is_defined(&self, name: Name) -> bool {
        self.macros.contains_key(&name) || name == "__has_include"
    }

    /// A faulty condition is reported, and does not hold.
    pub(super) fn condition(&mut self, line: &[Token], span: Span) -> Limited<bool> {
        // The second pass serves macros whose bodies say `defined`.
        let expanded = self.expand_alone(&self.answer_queries(line))?;
        let tokens = self.answer_queries(&expanded);
        let mut reader = Reader { tokens: &tokens, depth: 0 };
        let value = reader.conditional(true).and_then(|value| match reader.tokens.first() {
            None => Ok(value),
            Some(extra) => Err(format!("unexpected `{}` in this condition", extra.kind.spelling())),
        });
        Ok(value.map_err(|message| self.error(span, message)).is_ok_and(Value::holds))
    }

    /// Replaces `defined X`, `__has_include(…)` and the other `__has_` queries with their answers.
    fn answer_queries(&self, mut line: &[Token]) -> Vec<Token> {
        let mut answered = Vec::new();
        while let Some((&token, rest)) = line.split_first() {
            let word = token.ident().map_or("", Name::as_str);
            line = rest;
            if word != "defined" && !word.starts_with("__has_") {
                answered.push(token);
                continue;
            }
            let operand;
            (operand, line) = split_operand(rest);
            let holds = match word {
                "defined" => operand.first().and_then(Token::ident).is_some_and(|name| self.is_defined(name)),
                "__has_include" => HeaderName::read(operand).is_some_and(|name| self.has_include(&name)),
                _ => false,
            };
            answered
                .push(Token { kind: TokenKind::Number(Name::new(if holds { "1" } else { "0" })), ..token });
        }
        answered
    }
}

/// Splits off one token, or what a pair of parentheses holds.
fn split_operand(tokens: &[Token]) -> (&[Token], &[Token]) {
    match tokens.split_first() {
        Some((open, rest)) if open.is(Punct::LParen) => {
            match rest.iter().position(|token| token.is(Punct::RParen)) {
                Some(close) => (&rest[..close], &rest[close + 1..]),
                None => (rest, &[]),
            }
        }
        _ => tokens.split_at(tokens.len().min(1)),
    }
}

#[derive(Clone, Copy)]
struct Value {
    bits: u64,
    unsigned: bool,
}

impl Value {
    fn signed(value: impl Into<i64>) -> Self {
        Self { bits: value.into() as u64, unsigned: false }
    }

    fn holds(self) -> bool {
        self.bits != 0
    }
}

/// In each rule, `live` is false within an operand that is not evaluated.
struct Reader<'t> {
    tokens: &'t [Token],
    depth: u32,
}

impl Reader<'_> {
    fn eat(&mut self, punct: Punct) -> bool {
        let found = self.tokens.first().is_some_and(|token| token.is(punct));
        self.tokens = &self.tokens[usize::from(found)..];
        found
    }

    fn expect(&mut self, punct: Punct) -> Result<(), String> {
        if self.eat(punct) { Ok(()) } else { Err(format!("this condition lacks a `{}`", punct.as_str())) }
    }

    fn nested(
        &mut self,
        rule: fn(&mut Self, bool) -> Result<Value, String>,
        live: bool,
    ) -> Result<Value, String> {
        if self.depth == MAX_NESTING {
            return Err(format!("this condition nests past the limit of {MAX_NESTING} levels"));
        }
        self.depth += 1;
        let value = rule(self, live);
        self.depth -= 1;
        value
    }

    /// conditional = binary ("?" conditional ":" conditional)?
    fn conditional(&mut self, live: bool) -> Result<Value, String> {
        let test = self.binary(1, live)?;
        if !self.eat(Punct::Question) {
            return Ok(test);
        }
        let then = self.nested(Self::conditional, live && test.holds())?;
        self.expect(Punct::Colon)?;
        let otherwise = self.nested(Self::conditional, live && !test.holds())?;
        Ok(Value {
            unsigned: then.unsigned || otherwise.unsigned,
            ..if test.holds() { then } else { otherwise }
        })
    }

    /// binary = unary (operator unary)*, with operators that bind at least as tightly as `weakest`
    fn binary(&mut self, weakest: u8, live: bool) -> Result<Value, String> {
        let mut left = self.unary(live)?;
        while let Some(&Token { kind: TokenKind::Punct(operator), .. }) = self.tokens.first()
            && precedence(operator) >= weakest
        {
            self.eat(operator);
            let settled = operator == if left.holds() { Punct::PipePipe } else { Punct::AmpAmp };
            let right = self.binary(precedence(operator) + 1, live && !settled)?;
            if live && matches!(operator, Punct::Slash | Punct::Percent) && !right.holds() {
                return Err("this condition divides by zero".into());
            }
            left = apply(operator, left, right);
        }
        Ok(left)
    }

    /// unary = ("+" | "-" | "~" | "!") unary | "(" conditional ")" | literal | identifier
    fn unary(&mut self, live: bool) -> Result<Value, String> {
        let (token, rest) = self.tokens.split_first().ok_or("this condition ends too early")?;
        self.tokens = rest;
        Ok(match token.kind {
            TokenKind::Punct(Punct::Plus) => self.nested(Self::unary, live)?,
            TokenKind::Punct(Punct::Minus) => {
                apply(Punct::Minus, Value::signed(0), self.nested(Self::unary, live)?)
            }
            TokenKind::Punct(Punct::Tilde) => {
                apply(Punct::Caret, Value::signed(-1), self.nested(Self::unary, live)?)
            }
            TokenKind::Punct(Punct::Bang) => Value::signed(!self.nested(Self::unary, live)?.holds()),
            TokenKind::Punct(Punct::LParen) => {
                let inside = self.nested(Self::conditional, live)?;
                self.expect(Punct::RParen)?;
                inside
            }
            TokenKind::Number(spelling) => match literal::number(spelling.as_str())? {
                Number::Int { value, .. } => Value {
                    bits: value,
                    unsigned: spelling.as_str().contains(['u', 'U']) || value > i64::MAX as u64,
                },
                _ => return Err(format!("a condition takes only integers, and `{spelling}` is not one")),
            },
            TokenKind::Char(spelling) => Value::signed(literal::character(spelling.as_str())?),
            TokenKind::Ident(name) => {
                // A macro from a missing header counts as 0, with its arguments.
                if self.tokens.first().is_some_and(|next| next.is(Punct::LParen)) {
                    self.tokens = split_operand(self.tokens).1;
                }
                Value::signed(name == "true")
            }
            other => return Err(format!("unexpected `{}` in this condition", other.spelling())),
        })
    }
}

/// Zero for what is no binary operator.
fn precedence(operator: Punct) -> u8 {
    match operator {
        Punct::PipePipe => 1,
        Punct::AmpAmp => 2,
        Punct::Pipe => 3,
        Punct::Caret => 4,
        Punct::Amp => 5,
        Punct::EqEq | Punct::Ne => 6,
        Punct::Lt | Punct::Gt | Punct::Le | Punct::Ge => 7,
        Punct::Shl | Punct::Shr => 8,
        Punct::Plus | Punct::Minus => 9,
        Punct::Star | Punct::Slash | Punct::Percent => 10,
        _ => 0,
    }
}

fn apply(operator: Punct, left: Value, right: Value) -> Value {
    let unsigned = left.unsigned || (right.unsigned && !matches!(operator, Punct::Shl | Punct::Shr));
    let less = |a: Value, b: Value| {
        fold::compare(if unsigned { Cmp::ULt } else { Cmp::SLt }, Ty::I64, a.bits, b.bits)
    };
    let op = match operator {
        Punct::PipePipe => return Value::signed(left.holds() || right.holds()),
        Punct::AmpAmp => return Value::signed(left.holds() && right.holds()),
        Punct::EqEq => return Value::signed(left.bits == right.bits),
        Punct::Ne => return Value::signed(left.bits != right.bits),
        Punct::Lt => return Value::signed(less(left, right)),
        Punct::Gt => return Value::signed(less(right, left)),
        Punct::Le => return Value::signed(!less(right, left)),
        Punct::Ge => return Value::signed(!less(left, right)),
        Punct::Pipe => BinOp::Or,
        Punct::Caret => BinOp::Xor,
        Punct::Amp => BinOp::And,
        Punct::Shl => BinOp::Shl,
        Punct::Shr if unsigned => BinOp::LShr,
        Punct::Shr => BinOp::AShr,
        Punct::Plus => BinOp::Add,
        Punct::Minus => BinOp::Sub,
        Punct::Slash if unsigned => BinOp::UDiv,
        Punct::Slash => BinOp::SDiv,
        Punct::Percent if unsigned => BinOp::URem,
        Punct::Percent => BinOp::SRem,
        _ => BinOp::Mul,
    };
    Value { bits: fold::binary(op, Ty::I64, left.bits, right.bits), unsigned }
}
