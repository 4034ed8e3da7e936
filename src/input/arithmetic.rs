//! Integer expressions as people type them into a field: `threadIdx.x * stride + 1`, `1 << 20`.

/// How deeply brackets and signs may nest, and how many tokens an expression may hold.
const MAX_DEPTH: u32 = 32;
const MAX_TOKENS: usize = 256;

/// Binary operators, from the loosest to the tightest.
const LEVELS: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<=", ">=", "<", ">"],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

/// An `int` or an `unsigned`. Signed values do not wrap, so that a caller can see an overflow.
#[derive(Clone, Copy)]
pub struct Number {
    pub value: i64,
    pub unsigned: bool,
}

impl Number {
    pub fn signed(value: i64) -> Self {
        Self { value, unsigned: false }
    }
}

pub enum Formula<'a> {
    Literal(Number),
    /// Members are part of the name: `threadIdx.x`.
    Name(&'a str),
    Binary(&'a str, Box<[Self; 2]>),
    Choice(Box<[Self; 3]>),
}

impl<'a> Formula<'a> {
    /// The error is a clause that follows the field's name: "has no `)`".
    pub fn parse(text: &'a str) -> Result<Self, String> {
        let mut parser = Parser { rest: text.trim(), tokens: 0 };
        let formula = parser.choice(0)?;
        match parser.peek() {
            "" => Ok(formula),
            token => Err(format!("has `{token}` where an operator should be")),
        }
    }

    /// Adds the names that it uses to a list, in order and once each.
    pub fn collect_names(&self, names: &mut Vec<&'a str>) {
        match self {
            Self::Name(name) if !names.contains(name) => names.push(name),
            Self::Literal(_) | Self::Name(_) => {}
            Self::Binary(_, parts) => parts.iter().for_each(|part| part.collect_names(names)),
            Self::Choice(parts) => parts.iter().for_each(|part| part.collect_names(names)),
        }
    }

    /// `None` where a name has no value, or it divides by zero or shifts too far.
    pub fn evaluate(&self, lookup: &dyn Fn(&str) -> Option<Number>) -> Option<Number> {
        match self {
            Self::Literal(number) => Some(*number),
            Self::Name(name) => lookup(name),
            Self::Choice(parts) => {
                parts[if parts[0].evaluate(lookup)?.value != 0 { 1 } else { 2 }].evaluate(lookup)
            }
            Self::Binary(op, parts) => {
                let lhs = parts[0].evaluate(lookup)?;
                match (*op, lhs.value != 0) {
                    ("&&", false) => Some(Number::signed(0)),
                    ("||", true) => Some(Number::signed(1)),
                    _ => apply(op, lhs, parts[1].evaluate(lookup)?),
                }
            }
        }
    }
}

/// The value of an expression that uses no names.
pub fn integer(text: &str) -> Option<i64> {
    Some(Formula::parse(text).ok()?.evaluate(&|_| None)?.value)
}

fn apply(op: &str, lhs: Number, rhs: Number) -> Option<Number> {
    let unsigned = lhs.unsigned || rhs.unsigned && !matches!(op, "<<" | ">>");
    let wrap = |value: i64| if unsigned { i64::from(value as u32) } else { value };
    let (a, b) = (wrap(lhs.value), wrap(rhs.value));
    let truth = |holds: bool| Some(Number::signed(holds.into()));
    let value = match op {
        "||" | "&&" => return truth(b != 0),
        "==" => return truth(a == b),
        "!=" => return truth(a != b),
        "<" => return truth(a < b),
        "<=" => return truth(a <= b),
        ">" => return truth(a > b),
        ">=" => return truth(a >= b),
        "min" => a.min(b),
        "max" => a.max(b),
        "|" => a | b,
        "^" => a ^ b,
        "&" => a & b,
        "<<" => a.checked_mul(1i64.checked_shl(b.try_into().ok()?)?)?,
        ">>" => a.checked_shr(b.try_into().ok()?)?,
        "+" => a.wrapping_add(b),
        "-" => a.wrapping_sub(b),
        "*" => a.wrapping_mul(b),
        "/" => a.checked_div(b)?,
        _ => a.checked_rem(b)?,
    };
    Some(Number { value: wrap(value), unsigned })
}

struct Parser<'a> {
    rest: &'a str,
    tokens: usize,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> &'a str {
        let rest = self.rest;
        let word = rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '.');
        let pair = rest.get(..2).filter(|pair| LEVELS.iter().any(|level| level.contains(pair)));
        match word.unwrap_or(rest.len()) {
            0 => pair.unwrap_or(&rest[..rest.chars().next().map_or(0, char::len_utf8)]),
            length => &rest[..length],
        }
    }

    fn next(&mut self) -> &'a str {
        let token = self.peek();
        self.rest = self.rest[token.len()..].trim_start();
        self.tokens += 1;
        token
    }

    fn expect(&mut self, token: &str) -> Result<(), String> {
        if self.next() == token { Ok(()) } else { Err(format!("lacks a `{token}`")) }
    }

    fn choice(&mut self, depth: u32) -> Result<Formula<'a>, String> {
        let condition = self.binary(0, depth)?;
        if self.peek() != "?" {
            return Ok(condition);
        }
        self.next();
        let then = self.choice(depth + 1)?;
        self.expect(":")?;
        Ok(Formula::Choice(Box::new([condition, then, self.choice(depth + 1)?])))
    }

    fn binary(&mut self, loosest: usize, depth: u32) -> Result<Formula<'a>, String> {
        let mut lhs = self.operand(depth)?;
        while let Some(level) = (loosest..LEVELS.len()).find(|&level| LEVELS[level].contains(&self.peek())) {
            let op = self.next();
            lhs = Formula::Binary(op, Box::new([lhs, self.binary(level + 1, depth)?]));
        }
        Ok(lhs)
    }

    fn operand(&mut self, depth: u32) -> Result<Formula<'a>, String> {
        if depth > MAX_DEPTH || self.tokens > MAX_TOKENS {
            return Err(format!("is past the limit of {MAX_TOKENS} tokens or {MAX_DEPTH} levels of nesting"));
        }
        let prefix = |parser: &mut Self, value, op| {
            let operands = [Formula::Literal(Number::signed(value)), parser.operand(depth + 1)?];
            Ok(Formula::Binary(op, Box::new(operands)))
        };
        match self.next() {
            "" => Err("ends where a value should be".into()),
            "+" => prefix(self, 0, "+"),
            "-" => prefix(self, 0, "-"),
            "~" => prefix(self, -1, "^"),
            "!" => prefix(self, 0, "=="),
            "(" => {
                let inner = self.choice(depth + 1)?;
                self.expect(")").map(|()| inner)
            }
            op @ ("min" | "max") => {
                self.expect("(")?;
                let first = self.choice(depth + 1)?;
                self.expect(",")?;
                let operands = [first, self.choice(depth + 1)?];
                self.expect(")").map(|()| Formula::Binary(op, Box::new(operands)))
            }
            word @ ("true" | "false") => Ok(Formula::Literal(Number::signed((word == "true").into()))),
            word if word.starts_with(|c: char| c.is_ascii_digit()) => literal(word)
                .map(Formula::Literal)
                .ok_or_else(|| format!("has `{word}`, which is no integer")),
            word if word.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') => {
                Ok(Formula::Name(word))
            }
            token => Err(format!("has `{token}` where a value should be")),
        }
    }
}

fn literal(word: &str) -> Option<Number> {
    let lower = word.to_ascii_lowercase();
    let digits = lower.trim_end_matches(['u', 'l']);
    let value = match digits.split_at_checked(2) {
        Some(("0x", hex)) => i64::from_str_radix(hex, 16),
        Some(("0b", binary)) => i64::from_str_radix(binary, 2),
        _ => i64::from_str_radix(digits, if digits.starts_with('0') { 8 } else { 10 }),
    };
    Some(Number { value: value.ok()?, unsigned: &lower[digits.len()..] == "u" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn follows_the_rules_of_c() {
        let cases = [
            ("1 + 2 * 3 << 1", 14),
            ("7 - 2 - 1", 4),
            ("-7 / 2", -3),
            ("(0u - 1) % 32", 31),
            ("0 && 1 / 0", 0),
            ("!0 + ~0 + min(0x10, 010)", 8),
            ("1 < 2 ? 3 : 4", 3),
        ];
        for (text, value) in cases {
            assert_eq!(integer(text), Some(value), "{text}");
        }
    }

    #[test]
    fn refuses_what_has_no_value() {
        for text in ["", "1 +", "(1", "1 / 0", "n", "1.5", "1; }", "é", &"(".repeat(9999), &"1+".repeat(9999)]
        {
            assert_eq!(integer(text), None, "{text}");
        }
    }
}
