//! What every stage uses to tell the user about a fault.

use serde::Serialize;

use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The program could not be run as written.
    Error,
    /// A fault that a GPU would survive.
    Warning,
    Note,
}

/// The message states the fault; hints give the remedy, and may point at other code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    /// The kind of fault in kebab case, for scripts: `syntax`, `unsupported`, `limit`, `out-of-bounds`.
    pub code: &'static str,
    pub span: Span,
    pub message: String,
    pub hints: Vec<Hint>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    /// [`Span::NONE`] where the hint is about no other code.
    pub span: Span,
    pub message: String,
}

impl Diagnostic {
    pub fn error(code: &'static str, span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, code, span, message: message.into(), hints: Vec::new() }
    }

    pub fn warning(code: &'static str, span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, span, message) }
    }

    pub fn note(code: &'static str, span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Note, ..Self::error(code, span, message) }
    }

    pub fn hint(self, message: impl Into<String>) -> Self {
        self.hint_at(Span::NONE, message)
    }

    pub fn hint_at(mut self, span: Span, message: impl Into<String>) -> Self {
        self.hints.push(Hint { span, message: message.into() });
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}
