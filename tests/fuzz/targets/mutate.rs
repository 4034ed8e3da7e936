//! Mutates programs a word or a line at a time, so that many still compile and reach the later stages.

const NUMBERS: [&str; 12] =
    ["0", "1", "-1", "3", "31", "33", "1024", "65536", "2147483647", "4294967295u", "(1ul << 63)", "0.5f"];
const TYPES: [&str; 10] =
    ["int", "float", "double", "char", "short", "unsigned", "size_t", "bool", "float4", "half"];
const OPERATORS: [&str; 12] = ["+", "-", "*", "/", "%", "<<", ">>", "&", "^", "<", ">", "=="];

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let mutated = std::str::from_utf8(&data[..size]).ok().and_then(|text| mutate(text, seed));
    match mutated.filter(|text| text.len() <= max_size) {
        Some(text) => {
            data[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        }
        None => libfuzzer_sys::fuzzer_mutate(data, size, max_size),
    }
});

/// `None` leaves this turn to libFuzzer's own mutations.
fn mutate(text: &str, seed: u32) -> Option<String> {
    let mut state = u64::from(seed);
    let mut below = |count: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % count.max(1)
    };
    let kind = below(8);
    if kind < 2 {
        let mut lines: Vec<&str> = text.lines().collect();
        let (from, to) = (below(lines.len()), below(lines.len()));
        let line = *lines.get(from)?;
        if kind == 0 {
            lines.insert(to, line)
        } else {
            lines[from] = ""
        }
        return Some(lines.join("\n"));
    }
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii();
    let chunks = text.as_bytes().chunk_by(|a, b| is_word(a) && is_word(b));
    let mut words: Vec<&str> = chunks.filter_map(|chunk| std::str::from_utf8(chunk).ok()).collect();
    let names: Vec<&str> =
        words.iter().copied().filter(|word| word.starts_with(char::is_alphabetic)).collect();
    let (fits, choices): (fn(&str) -> bool, &[&str]) = match kind {
        2 | 3 => (|word| word.starts_with(char::is_numeric), &NUMBERS),
        4 => (|word| TYPES.contains(&word), &TYPES),
        5 => (|word| OPERATORS.contains(&word), &OPERATORS),
        6 => (|word| word.starts_with(char::is_alphabetic), &names),
        _ => return None,
    };
    let places: Vec<usize> = (0..words.len()).filter(|&index| fits(words[index])).collect();
    words[*places.get(below(places.len()))?] = choices.get(below(choices.len()))?;
    Some(words.concat())
}
