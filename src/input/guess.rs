//! What the input left open, and the caller's replacements for it.

use serde::Serialize;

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
