//! Undefined constants, whose values the first kernel that uses them settles for all.

use crate::input::draft::{Draft, replace};
use crate::input::names::{ANY_CONSTANT, Words};
use crate::input::text::declare::{GROUP, OPEN_CONSTANT};
use crate::source::Edit;

pub struct Constants(Vec<Constant>);

struct Constant {
    name: String,
    /// Its declaration as a variable.
    range: std::ops::Range<usize>,
    /// Its value, and the reason for that.
    settled: Option<(f64, &'static str)>,
}

impl Constants {
    pub fn in_text(text: &str) -> Self {
        let constant = |(start, head): (usize, &str)| {
            let name = text[start + head.len()..].split(';').next().unwrap_or("");
            Constant { name: name.to_owned(), range: start..start + head.len() + name.len(), settled: None }
        };
        Self(text.match_indices(OPEN_CONSTANT).map(constant).collect())
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|constant| constant.name == name)
    }

    pub fn value(&self, name: &str) -> Option<f64> {
        Some(self.0.iter().find(|constant| constant.name == name)?.settled?.0)
    }

    /// Returns whether the name is a constant's.
    pub fn settle(&mut self, name: &str, value: f64, why: &'static str) -> bool {
        let constant = self.0.iter_mut().find(|constant| constant.name == name);
        constant.map(|constant| constant.settled.get_or_insert((value, why))).is_some()
    }

    /// The edits that turn them into constants.
    pub fn definitions(&self, draft: &mut Draft) -> Vec<Edit> {
        draft.guesses.enter(GROUP, false);
        let define = |Constant { name, range, settled }: &Constant| {
            let (usual, why) = settled.unwrap_or((
                Words::of(name).constant_value(false).unwrap_or(ANY_CONSTANT).into(),
                "usual for its name",
            ));
            let value = draft.guesses.integer(name, i32::MIN.into(), i32::MAX.into()).unwrap_or(usual as i64);
            draft.guesses.show(name, name, &value.to_string(), &format!("it is not defined; {why}"));
            replace(range.clone(), format!("const int {name} = {value}"))
        };
        self.0.iter().map(define).collect()
    }
}
