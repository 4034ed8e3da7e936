//! Writes types as C++ would.

use super::{Extent, Program, Type, TypeKind};

/// Templates can double a name's length at each step, so longer ones are cut short.
const MAX_SPELLING: usize = 400;

pub fn shortened(mut text: String) -> String {
    if text.len() > MAX_SPELLING {
        text = format!("{}…", &text[..text.floor_char_boundary(MAX_SPELLING)]);
    }
    text
}

impl Program {
    pub fn spell(&self, ty: Type) -> String {
        shortened(self.spell_around(ty, "", &mut { MAX_SPELLING }))
    }

    /// Spells a type around the part of a declarator that binds more tightly.
    fn spell_around(&self, ty: Type, inner: &str, parts_left: &mut usize) -> String {
        let Some(fewer) = parts_left.checked_sub(8) else { return "…".into() };
        *parts_left = fewer;
        let qualifiers = ["", "const", "volatile", "const volatile"]
            [usize::from(ty.is_const()) + 2 * usize::from(ty.is_volatile())];
        let space = if qualifiers.is_empty() { "" } else { " " };
        let grouped = || if inner.starts_with(['*', '&']) { format!(" ({inner})") } else { inner.to_owned() };
        let name = match self.kind(ty) {
            TypeKind::Pointer(to) => {
                return self.spell_around(to, &format!("*{space}{qualifiers}{inner}"), parts_left);
            }
            TypeKind::Reference(to) => return self.spell_around(to, &format!("&{inner}"), parts_left),
            TypeKind::RvalueReference(to) => return self.spell_around(to, &format!("&&{inner}"), parts_left),
            TypeKind::Array(element, extent) => {
                let count = if let Extent::Fixed(count) = extent { count.to_string() } else { String::new() };
                return self.spell_around(element, &format!("{}[{count}]", grouped()), parts_left);
            }
            TypeKind::Function(_) => {
                let Some(function) = self.function_type(ty) else { return String::new() };
                let params: Vec<_> =
                    function.params.iter().map(|&param| self.spell_around(param, "", parts_left)).collect();
                return self.spell_around(
                    function.result,
                    &format!("{}({})", grouped(), params.join(", ")),
                    parts_left,
                );
            }
            TypeKind::Builtin(builtin) => builtin.into(),
            TypeKind::Nullptr => "decltype(nullptr)",
            TypeKind::Unresolved => "auto",
            TypeKind::Class(class) => &self.classes[class].name,
            TypeKind::Enum(id) => &self.enums[id].name,
        };
        format!("{qualifiers}{space}{name}{inner}")
    }
}
