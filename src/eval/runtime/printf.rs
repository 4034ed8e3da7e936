//! Formats values as glibc's `printf` does.

use std::slice::Iter;

use super::{MAX_OUTPUT, text};
use crate::eval::memory::{Fault, Memory};
use crate::ir::{Ty, fold};

/// The greatest width or precision of one number.
const MAX_WIDTH: usize = 1024;

pub enum Arguments<'a> {
    /// As on x86-64, floats and integers queue apart, so a wrong conversion does not shift the others.
    Passed { integers: Iter<'a, (Ty, u64)>, floats: Iter<'a, (Ty, u64)> },
    /// The address of eight-byte slots.
    List(u64),
}

impl<'a> Arguments<'a> {
    pub fn passed(values: &'a [(Ty, u64)]) -> Self {
        Self::Passed { integers: values.iter(), floats: values.iter() }
    }

    /// A missing argument reads as zero.
    fn take(&mut self, memory: &Memory, is_float: bool) -> Result<u64, Fault> {
        Ok(match self {
            Self::Passed { floats, .. } if is_float => floats
                .find(|value| value.0.is_float())
                .map_or(0, |&(ty, bits)| fold::float(ty, bits).to_bits()),
            Self::Passed { integers, .. } => {
                integers.find(|value| !value.0.is_float()).map_or(0, |value| value.1)
            }
            Self::List(slot) => memory.load(std::mem::replace(slot, slot.wrapping_add(8)), 8)?,
        })
    }
}

/// One conversion, such as `%-8.3lf`.
#[derive(Default)]
struct Conversion {
    left: bool,
    zeros: bool,
    alternate: bool,
    /// What stands before a number that is not negative.
    plus: &'static str,
    width: usize,
    precision: Option<usize>,
    /// How many of an integer's 64 bits are not read.
    spare_bits: u32,
    letter: u8,
}

pub fn format(memory: &Memory, template: u64, mut arguments: Arguments) -> Result<Vec<u8>, Fault> {
    let template = text::load(memory, template, MAX_OUTPUT)?;
    let (mut rest, mut output) = (&template[..], Vec::with_capacity(2 * template.len()));
    while let Some(percent) = rest.iter().position(|&byte| byte == b'%')
        && output.len() < MAX_OUTPUT
    {
        output.extend(&rest[..percent]);
        let spelling = &rest[percent..];
        rest = &spelling[1..];
        let conversion = Conversion::read(&mut rest, &mut || arguments.take(memory, false))?;
        let letter = conversion.letter.to_ascii_lowercase();
        if !b"diuoxcspnfega".contains(&letter) {
            output.extend(if letter == b'%' { b"%" } else { &spelling[..spelling.len() - rest.len()] });
            continue;
        }
        let value = arguments.take(memory, b"fega".contains(&letter))?;
        match letter {
            b'n' => {}
            b'c' => conversion.pad("", &[value as u8], false, &mut output),
            b's' if value == 0 => conversion.pad("", b"(null)", false, &mut output),
            b's' => {
                let string = text::load(memory, value, conversion.precision.unwrap_or(MAX_OUTPUT))?;
                conversion.pad("", &string, false, &mut output);
            }
            b'p' if value == 0 => conversion.pad("", b"(nil)", false, &mut output),
            b'p' => Conversion { alternate: true, spare_bits: 0, letter: b'x', ..conversion }
                .integer(value, &mut output),
            b'f' | b'e' | b'g' | b'a' => conversion.float(f64::from_bits(value), &mut output),
            _ => conversion.integer(value, &mut output),
        }
    }
    output.extend(rest);
    Ok(output)
}

impl Conversion {
    /// Reads what follows a `%`. `star` gives the value of a `*`.
    fn read(rest: &mut &[u8], star: &mut dyn FnMut() -> Result<u64, Fault>) -> Result<Self, Fault> {
        let flags = take_while(rest, b"-+ #0'");
        let has = |flag| flags.contains(&flag);
        let mut number = |rest: &mut &[u8]| match take_while(rest, b"*0123456789") {
            b"*" => star().map(|value| value as i32),
            digits => Ok(digits
                .iter()
                .fold(0i32, |sum, digit| sum.saturating_mul(10).saturating_add((digit & 15).into()))),
        };
        let width = number(rest)?;
        let precision = if take_while(rest, b".").is_empty() { -1 } else { number(rest)? };
        let spare_bits = match take_while(rest, b"hlLqjzt") {
            b"hh" => 56,
            b"h" => 48,
            b"" => 32,
            _ => 0,
        };
        Ok(Self {
            left: has(b'-') || width < 0,
            zeros: has(b'0'),
            alternate: has(b'#'),
            plus: if has(b'+') {
                "+"
            } else if has(b' ') {
                " "
            } else {
                ""
            },
            width: MAX_WIDTH.min(width.unsigned_abs() as usize),
            precision: usize::try_from(precision).ok().map(|precision| precision.min(MAX_OUTPUT)),
            spare_bits,
            letter: rest.split_off_first().copied().unwrap_or(0),
        })
    }

    fn pad(&self, prefix: &str, body: &[u8], allows_zeros: bool, output: &mut Vec<u8>) {
        let room = self.width.saturating_sub(prefix.len() + body.len());
        let (before, zeros) = if self.left {
            (0, 0)
        } else if self.zeros && allows_zeros {
            (0, room)
        } else {
            (room, 0)
        };
        output.resize(output.len() + before, b' ');
        output.extend(prefix.bytes());
        output.resize(output.len() + zeros, b'0');
        output.extend(body);
        output.resize(output.len() + room - before - zeros, b' ');
    }

    fn pad_number(&self, prefix: &str, digits: &str, allows_zeros: bool, output: &mut Vec<u8>) {
        let start = output.len();
        self.pad(prefix, digits.as_bytes(), allows_zeros, output);
        if self.letter.is_ascii_uppercase() {
            output[start..].make_ascii_uppercase();
        }
    }

    fn integer(&self, value: u64, output: &mut Vec<u8>) {
        let raised = value << self.spare_bits;
        let (unsigned, signed) = (raised >> self.spare_bits, raised as i64 >> self.spare_bits);
        let marked = |prefix| if self.alternate && unsigned != 0 { prefix } else { "" };
        let (prefix, mut digits) = match self.letter {
            b'u' => ("", unsigned.to_string()),
            b'o' => (marked("0"), format!("{unsigned:o}")),
            b'x' | b'X' => (marked("0x"), format!("{unsigned:x}")),
            _ => (if signed < 0 { "-" } else { self.plus }, signed.unsigned_abs().to_string()),
        };
        if let Some(least) = self.precision {
            digits = format!("{:0>1$}", digits.trim_start_matches('0'), least.min(MAX_WIDTH));
        }
        self.pad_number(prefix, &digits, self.precision.is_none(), output);
    }

    fn float(&self, value: f64, output: &mut Vec<u8>) {
        let (size, precision) = (value.abs(), self.precision.unwrap_or(6).min(MAX_WIDTH));
        let (mut digits, exponent) = match self.letter.to_ascii_lowercase() {
            _ if !size.is_finite() => (if size.is_nan() { "nan" } else { "inf" }.into(), String::new()),
            b'f' => (format!("{size:.precision$}"), String::new()),
            b'e' => scientific(size, precision),
            b'g' => self.general(size, precision.max(1)),
            _ => hexadecimal(size),
        };
        if self.alternate && size.is_finite() && !digits.contains('.') {
            digits.push('.');
        }
        let sign = if value.is_sign_negative() { "-" } else { self.plus };
        self.pad_number(sign, &(digits + &exponent), size.is_finite(), output);
    }

    /// `%g`: the shorter of the two forms, to some significant digits.
    fn general(&self, size: f64, significant: usize) -> (String, String) {
        let (mut digits, mut exponent) = scientific(size, significant - 1);
        let power: i32 = exponent[1..].parse().unwrap_or(0);
        if (-4..significant as i32).contains(&power) {
            digits = format!("{size:.*}", (significant as i32 - 1 - power) as usize);
            exponent.clear();
        }
        if !self.alternate && digits.contains('.') {
            digits.truncate(digits.trim_end_matches('0').trim_end_matches('.').len());
        }
        (digits, exponent)
    }
}

fn take_while<'t>(rest: &mut &'t [u8], allowed: &[u8]) -> &'t [u8] {
    let taken;
    (taken, *rest) = rest.split_at(rest.iter().take_while(|byte| allowed.contains(byte)).count());
    taken
}

/// The digits, and the exponent with its letter.
fn scientific(size: f64, precision: usize) -> (String, String) {
    let text = format!("{size:.precision$e}");
    let (digits, power) = text.split_once('e').unwrap_or((&text, "0"));
    (digits.into(), format!("e{:+03}", power.parse::<i32>().unwrap_or(0)))
}

/// `%a`, always with every digit that is not zero.
fn hexadecimal(size: f64) -> (String, String) {
    let (biased, fraction) = ((size.to_bits() >> 52) as i32, size.to_bits() & ((1 << 52) - 1));
    let digits = format!("0x{}.{fraction:013x}", biased.min(1));
    let power = if size == 0.0 { 0 } else { biased.max(1) - 1023 };
    (digits.trim_end_matches('0').trim_end_matches('.').into(), format!("p{power:+}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::memory::Kind;
    use crate::source::Span;

    fn printed(template: &str, values: &[(Ty, u64)]) -> String {
        let mut memory = Memory::default();
        let address = memory.allocate(Kind::Literal, 256, Span::NONE).unwrap();
        text::store(&mut memory, address, template.as_bytes()).unwrap();
        String::from_utf8(format(&memory, address, Arguments::passed(values)).unwrap()).unwrap()
    }

    fn floats(template: &str, value: f64) -> String {
        printed(template, &[(Ty::F64, value.to_bits()); 8])
    }

    #[test]
    fn integers_follow_their_flags() {
        let minus_five = [(Ty::I32, 0xffff_fffb); 8];
        assert_eq!(
            printed("%d|%05d|%-4i|%.3d|%u|%hhx|%ld", &minus_five),
            "-5|-0005|-5  |-005|4294967291|fb|4294967291"
        );
        assert_eq!(
            printed(
                "%#06X|%+d|%#o|%*c|%%|%y",
                &[(Ty::I32, 10), (Ty::I32, 0), (Ty::I32, 8), (Ty::I32, 3), (Ty::I32, 65)]
            ),
            "0X000A|+0|010|  A|%|%y"
        );
    }

    #[test]
    fn floats_round_as_glibc_does() {
        assert_eq!(
            floats("%.0f|%f|%8.2e|%g|%#g|%a|%+07.1f", 2.5),
            "2|2.500000|2.50e+00|2.5|2.50000|0x1.4p+1|+0002.5"
        );
        assert_eq!(floats("%g|%G|%.2f", 999_999.5), "1e+06|1E+06|999999.50");
        assert_eq!(floats("%g|%.0e", 0.000_123_45), "0.00012345|1e-04");
        assert_eq!(floats("%g|%a", 0.0), "0|0x0p+0");
        assert_eq!(floats("%05f|%F", f64::NEG_INFINITY), " -inf|-INF");
    }

    #[test]
    fn a_wrong_conversion_does_not_shift_the_others() {
        assert_eq!(printed("%f %d %d %s", &[(Ty::I32, 7), (Ty::F64, 1f64.to_bits())]), "1.000000 7 0 (null)");
    }
}
