//! Reads the values of number, character and string literals. Errors are messages without a place.

/// The types are those of 64-bit Linux.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    /// `longs` is 0 for `int`, 1 for `long` and 2 for `long long`, widened already to hold the value.
    Int {
        value: u64,
        unsigned: bool,
        longs: u8,
    },
    Float(f32),
    /// A `long double` too.
    Double(f64),
}

pub fn number(spelling: &str) -> Result<Number, String> {
    let text = spelling.replace('\'', "").to_ascii_lowercase();
    let number = match text.strip_prefix("0x") {
        Some(digits) if digits.contains('p') => hex_float(digits),
        Some(digits) => integer(digits, 16),
        None if text.contains(['.', 'e']) => decimal_float(&text),
        None => match text.strip_prefix("0b") {
            Some(digits) => integer(digits, 2),
            None => integer(&text, if text.starts_with('0') { 8 } else { 10 }),
        },
    };
    number.ok_or_else(|| format!("`{spelling}` is not a valid number"))
}

fn integer(text: &str, radix: u32) -> Option<Number> {
    let digits = text.trim_end_matches(['u', 'l', 'z']);
    let value = u64::from_str_radix(digits, radix).ok()?;
    let (marked_unsigned, marked_longs) = match &text[digits.len()..] {
        "" => (false, 0),
        "u" => (true, 0),
        "l" | "z" => (false, 1),
        "ul" | "lu" | "uz" => (true, 1),
        "ll" => (false, 2),
        "ull" | "llu" => (true, 2),
        _ => return None,
    };
    let may_be_unsigned = marked_unsigned || radix != 10;
    let fits_int = value <= if may_be_unsigned { u32::MAX.into() } else { i32::MAX as u64 };
    let longs = if fits_int { marked_longs } else { marked_longs.max(1) };
    let signed_max = if longs == 0 { i32::MAX as u64 } else { i64::MAX as u64 };
    Some(Number::Int { value, unsigned: marked_unsigned || value > signed_max, longs })
}

fn decimal_float(text: &str) -> Option<Number> {
    match text.strip_suffix('f') {
        Some(digits) => digits.parse().ok().map(Number::Float),
        None => text.trim_end_matches(['l', 'd']).parse().ok().map(Number::Double),
    }
}

fn hex_float(text: &str) -> Option<Number> {
    let (digits, exponent) = text.split_once('p')?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let mut mantissa = 0.0;
    for digit in whole.chars().chain(fraction.chars()) {
        mantissa = mantissa * 16.0 + f64::from(digit.to_digit(16)?);
    }
    let power: i32 = exponent.trim_end_matches(['f', 'l']).parse().ok()?;
    let value = libm::scalbn(mantissa, power.saturating_sub(4 * fraction.len() as i32));
    Some(if exponent.ends_with('f') { Number::Float(value as f32) } else { Number::Double(value) })
}

/// The value of a character literal. A `char` is signed, and several pack into an `int` as in GCC.
pub fn character(spelling: &str) -> Result<i32, String> {
    Ok(match string(spelling)?[..] {
        [byte] => (byte as i8).into(),
        ref bytes => bytes.iter().fold(0, |value, &byte| (value << 8) | i32::from(byte)),
    })
}

/// The UTF-8 bytes of a string literal, without the final zero. A wide string is read as a narrow one.
pub fn string(spelling: &str) -> Result<Vec<u8>, String> {
    let open = spelling.find(['"', '\'']).unwrap_or(0);
    let inside = spelling.get(open + 1..spelling.len().saturating_sub(1)).unwrap_or("");
    if !spelling[..open].ends_with('R') {
        return unescape(inside).ok_or_else(|| format!("{spelling} holds an invalid escape sequence"));
    }
    let body = inside.split_once('(').and_then(|(tag, rest)| rest.strip_suffix(tag)?.strip_suffix(')'));
    body.map(|body| body.replace("\r\n", "\n").into_bytes()).ok_or("this raw string is never closed".into())
}

fn unescape(mut rest: &str) -> Option<Vec<u8>> {
    let mut bytes = Vec::with_capacity(rest.len());
    while let Some((plain, escape)) = rest.split_once('\\') {
        bytes.extend(plain.bytes());
        let letter = escape.chars().next()?;
        rest = &escape[letter.len_utf8()..];
        match letter {
            '0'..='7' => {
                rest = escape;
                bytes.push(take_digits(&mut rest, 8, 3)? as u8);
            }
            'x' => bytes.push(take_digits(&mut rest, 16, 8)? as u8),
            'u' | 'U' => {
                let code = take_digits(&mut rest, 16, if letter == 'u' { 4 } else { 8 })?;
                bytes.extend(char::from_u32(code)?.to_string().bytes());
            }
            '\r' => rest = rest.strip_prefix('\n').unwrap_or(rest),
            '\n' => {}
            _ => match "abtnvfr".find(letter) {
                Some(index) => bytes.push(7 + index as u8),
                None if letter == 'e' => bytes.push(0x1b),
                None => bytes.extend(letter.to_string().bytes()),
            },
        }
    }
    bytes.extend(rest.bytes());
    Some(bytes)
}

fn take_digits(text: &mut &str, radix: u32, most: usize) -> Option<u32> {
    let count = text.chars().take(most).take_while(|digit| digit.is_digit(radix)).count();
    let (digits, rest) = text.split_at(count);
    *text = rest;
    u32::from_str_radix(digits, radix).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_take_the_first_type_that_holds_them() {
        let int = |value, unsigned, longs| Ok(Number::Int { value, unsigned, longs });
        assert_eq!(number("2'147'483'648"), int(1 << 31, false, 1));
        assert_eq!(number("0x80000000"), int(1 << 31, true, 0));
        assert_eq!(number("0xFFFFFFFFFFFFFFFE"), int(u64::MAX - 1, true, 1));
        assert_eq!(number("017LL"), int(15, false, 2));
        assert_eq!(number("0b11u"), int(3, true, 0));
        assert!(number("08").is_err() && number("1f").is_err() && number("99999999999999999999").is_err());
    }

    #[test]
    fn floats_round_once() {
        assert_eq!(number("1.e-1F"), Ok(Number::Float(0.1)));
        assert_eq!(number(".5L"), Ok(Number::Double(0.5)));
        assert_eq!(number("0x1.8p-1f"), Ok(Number::Float(0.75)));
    }

    #[test]
    fn escapes_are_decoded() {
        assert_eq!(string(r#""a\n\033[\x41\u00e9\%""#).unwrap(), "a\n\x1b[Aé%".as_bytes());
        assert_eq!(string(r#"R"x(a\n)x""#).unwrap(), br"a\n");
        assert_eq!((character(r"'\xff'"), character("'ab'")), (Ok(-1), Ok(0x6162)));
    }
}
