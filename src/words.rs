//! Numbers as they are written in messages.

/// `1,024`.
pub fn grouped(number: u64) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 sector`, `2 passes`, `1,024 launches`.
pub fn counted(number: u64, noun: &str) -> String {
    let ending = match number {
        1 => "",
        _ if noun.ends_with('s') || noun.ends_with("ch") => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", grouped(number))
}

/// `12.5%`, to one decimal where that is not zero. Only a whole share reads `100%`.
pub fn percent(part: u64, whole: u64) -> String {
    let tenths = (part as f64 * 1000.0 / whole.max(1) as f64).round() as u64;
    let tenths = if part < whole { tenths.min(999) } else { tenths };
    match tenths % 10 {
        0 => format!("{}%", tenths / 10),
        tenth => format!("{}.{tenth}%", tenths / 10),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_people_write_them() {
        assert_eq!([0, 999, 1024, 1 << 24].map(grouped), ["0", "999", "1,024", "16,777,216"]);
        assert_eq!(
            [counted(1, "pass"), counted(2, "pass"), counted(2, "launch")],
            ["1 pass", "2 passes", "2 launches"]
        );
        assert_eq!([percent(1, 8), percent(8, 8), percent(99_999, 100_000)], ["12.5%", "100%", "99.9%"]);
    }
}
