//! What the input left open, and the caller's replacements for it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::arithmetic;
use crate::diagnostic::Diagnostic;
use crate::source::Span;

/// Something that the input left open. The `set` option replaces its value.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Guess {
    /// Stable across edits: `block`, `n`, `codes.data`.
    pub key: String,
    /// The heading to list it under, such as a kernel's name.
    pub group: String,
    pub label: String,
    pub value: String,
    /// Values to choose from. Empty where the value is free text.
    pub choices: Vec<String>,
    /// Whether text other than the choices is accepted too, such as pasted data.
    pub open: bool,
    pub reason: String,
    /// True where the value came from the `set` option.
    pub set: bool,
}

impl Guess {
    pub(super) fn among(&mut self, choices: &[&str], open: bool) {
        (self.choices, self.open) = (choices.iter().map(|&choice| choice.to_owned()).collect(), open);
    }
}

/// Lists guesses as they are made, and reads their replacements.
pub struct Guesses<'a> {
    set: &'a BTreeMap<String, String>,
    pub list: Vec<Guess>,
    /// An error for each replacement that makes no sense.
    pub refusals: Vec<Diagnostic>,
    group: String,
    /// What keys start with, where there are several kernels. A key without it applies to all of them.
    prefix: String,
}

impl<'a> Guesses<'a> {
    pub fn new(set: &'a BTreeMap<String, String>) -> Self {
        Self { set, list: Vec::new(), refusals: Vec::new(), group: String::new(), prefix: String::new() }
    }

    /// Lists what follows under a heading, and with `qualify` starts its keys with that too.
    pub fn enter(&mut self, group: &str, qualify: bool) {
        self.group = group.to_owned();
        self.prefix = if qualify { format!("{group}.") } else { String::new() };
    }

    pub fn given(&self, key: &str) -> Option<&'a str> {
        let text = self.set.get(&format!("{}{key}", self.prefix)).or_else(|| self.set.get(key));
        text.map(|text| text.trim())
    }

    /// The replacement for a guess, if there is one and `parse` accepts it.
    pub fn read<T>(
        &mut self,
        key: &str,
        expected: &str,
        parse: impl FnOnce(&'a str) -> Option<T>,
    ) -> Option<T> {
        let text = self.given(key)?;
        let value = parse(text);
        if value.is_none() {
            self.refuse(key, text, expected);
        }
        value
    }

    fn refuse(&mut self, key: &str, text: &str, expected: &str) {
        let text: String = text.chars().take(40).collect();
        let message = format!("`{key}` cannot be `{text}`: it takes {expected}");
        let refusal = Diagnostic::error("guess", Span::NONE, message);
        if !self.refusals.contains(&refusal) {
            self.refusals.push(refusal);
        }
    }

    pub fn integer(&mut self, key: &str, least: i64, most: i64) -> Option<i64> {
        let expected = format!("a whole number from {least} to {most}");
        self.read(key, &expected, |text| arithmetic::integer(text).filter(|n| (least..=most).contains(n)))
    }

    pub fn real(&mut self, key: &str) -> Option<f64> {
        self.read(key, "a number", real)
    }

    /// Makes a guess among fixed choices, and returns the one that holds.
    pub fn choose<'c>(
        &mut self,
        key: &str,
        label: &str,
        choices: &[&'c str],
        usual: &'c str,
        why: &str,
    ) -> &'c str {
        let find = |text| choices.iter().copied().find(|&choice| choice == text);
        let choice = self.read(key, &format!("one of {}", choices.join(", ")), find).unwrap_or(usual);
        self.show(key, label, choice, why).among(choices, false);
        choice
    }

    /// Makes a guess that is a piece of code, such as a type, and returns the one that holds.
    pub fn code(&mut self, key: &str, label: &str, usual: &str, why: &str) -> String {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || " _.:<>,()*+-/%&|^".contains(c);
        let accept = |text: &'a str| (!text.is_empty() && text.chars().all(is_plain)).then_some(text);
        let code = self.read(key, "one type or expression", accept).unwrap_or(usual).to_owned();
        self.show(key, label, &code, why);
        code
    }

    /// Lists a guess as free text. A later guess with the same key takes its place.
    pub fn show(&mut self, key: &str, label: &str, value: &str, why: &str) -> &mut Guess {
        let given = self.given(key);
        let guess = Guess {
            key: format!("{}{key}", self.prefix),
            group: self.group.clone(),
            label: label.to_owned(),
            value: given.unwrap_or(value).to_owned(),
            choices: Vec::new(),
            open: true,
            reason: why.to_owned(),
            set: given.is_some(),
        };
        self.list.retain(|earlier| earlier.key != guess.key);
        self.list.push_mut(guess)
    }

    /// A note for each replacement that no guess asked for.
    pub fn unused(&self) -> impl Iterator<Item = Diagnostic> {
        let names = |guess: &Guess, key: &str| {
            guess.key == key
                || guess.key.strip_prefix(&guess.group).and_then(|rest| rest.strip_prefix('.')) == Some(key)
        };
        let unused = self.set.keys().filter(move |key| !self.list.iter().any(|guess| names(guess, key)));
        unused.map(|key| {
            let note =
                Diagnostic::note("guess", Span::NONE, format!("`{key}` is set, but no guess has that key"));
            let keys: Vec<&str> = self.list.iter().map(|guess| guess.key.as_str()).collect();
            if keys.is_empty() { note } else { note.hint(format!("the keys are {}", keys.join(", "))) }
        })
    }
}

/// A number as C or a person writes it: `0.5f`, `1e-3`, `1 << 4`.
pub fn real(text: &str) -> Option<f64> {
    let whole = arithmetic::integer(text).map(|number| number as f64);
    whole.or_else(|| text.trim_end_matches(['f', 'F']).parse().ok()).filter(|number: &f64| number.is_finite())
}
