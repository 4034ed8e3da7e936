//! Finds and replaces whole words in program text.

/// The text as alternating runs of word characters and of others. A member stays joined to the name before
/// it, so `threadIdx.x` is one word.
fn pieces(text: &str) -> impl Iterator<Item = &str> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_' || c == '.';
    let mut rest = text;
    std::iter::from_fn(move || {
        let kind = is_word(rest.chars().next()?);
        let (piece, after) = rest.split_at(rest.find(|c| is_word(c) != kind).unwrap_or(rest.len()));
        rest = after;
        Some(piece)
    })
}

pub fn has_word(text: &str, word: &str) -> bool {
    pieces(text).any(|piece| piece.split('.').next() == Some(word) || piece == word)
}

pub fn replace_words(text: &str, replace: &dyn Fn(&str) -> Option<String>) -> String {
    pieces(text).map(|piece| replace(piece).unwrap_or_else(|| piece.to_owned())).collect()
}

pub fn is_one_word(text: &str) -> bool {
    pieces(text).count() == 1
}

/// The text, in parentheses unless it is safe beside any operator.
pub fn operand(text: &str) -> String {
    let mut depth = 0;
    let is_bare = |c: char| {
        depth += i32::from(matches!(c, '(' | '[')) - i32::from(matches!(c, ')' | ']'));
        depth == 0 && !(c.is_alphanumeric() || matches!(c, '_' | '.' | ')' | ']'))
    };
    if text.contains(is_bare) { format!("({text})") } else { text.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_words_are_replaced() {
        let replace = |word: &str| (word == "x" || word == "threadIdx.x").then(|| "t".to_owned());
        assert_eq!(replace_words("x*max(p.x, threadIdx.x)+x2", &replace), "t*max(p.x, t)+x2");
    }

    #[test]
    fn operands_get_parentheses_only_where_they_need_them() {
        assert_eq!(["n", "f(a + b)", "(a) + (b)"].map(operand), ["n", "f(a + b)", "((a) + (b))"]);
    }
}
