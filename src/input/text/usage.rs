//! Reads, from the tokens around a name that has no declaration, what kind of thing it must be.

use super::{after_group, is_among, spelling, spelling_at};
use crate::front::token::Token;
use crate::input::names::Words;

/// How far a search from one use of a name goes, and how many uses are read.
const REACH: usize = 200;
const MAX_VARIABLES: usize = 8;
const INTEGER_TYPES: &str = "int unsigned long short size_t uint uint32_t int32_t int64_t uint64_t";

/// What all the uses of a variable or a member show.
#[derive(Default)]
pub struct Uses {
    /// The most subscripts that follow it.
    pub subscripts: usize,
    /// It is dereferenced, or cast to a pointer.
    pub is_pointer: bool,
    /// It, or an element of it, is used in a subscript or gives an integer its value.
    pub is_integer: bool,
    /// The type of a variable that is set to it, or to an element of it.
    pub copied_as: Option<&'static str>,
    pub is_written: bool,
    /// Its first use overwrites it.
    pub starts_written: bool,
    /// Whether some subscript of it mentions `threadIdx`, and whether some mentions `blockIdx`.
    pub by_thread: bool,
    pub by_block: bool,
    /// Its members, each with the positions at which it is named.
    pub members: Vec<(&'static str, Vec<usize>)>,
}

pub struct Scan<'a> {
    tokens: &'a [Token],
    /// For each token, whether it stands in a subscript or in the initialiser of an integer.
    in_integer: Vec<bool>,
}

impl<'a> Scan<'a> {
    pub fn new(tokens: &'a [Token]) -> Self {
        let (mut depth, mut declares) = (0, false);
        let mut in_integer = Vec::with_capacity(tokens.len());
        for (at, token) in tokens.iter().enumerate() {
            match spelling(token) {
                "[" => depth += 1,
                "]" => depth -= 1,
                ";" | "{" | "}" => (depth, declares) = (0, false),
                "=" => declares |= is_among(spelling_at(tokens, at.wrapping_sub(2)), INTEGER_TYPES),
                _ => {}
            }
            in_integer.push(depth > 0 || declares);
        }
        Self { tokens, in_integer }
    }

    fn word(&self, at: usize) -> &'static str {
        spelling_at(self.tokens, at)
    }

    /// The positions at which a name stands, other than as a member.
    pub fn positions(&self, name: &str) -> Vec<usize> {
        let is_use =
            |&at: &usize| self.word(at) == name && !is_among(self.word(at.wrapping_sub(1)), ". -> ::");
        (0..self.tokens.len()).filter(is_use).take(REACH).collect()
    }

    pub fn is_template(&self, type_name: &str) -> bool {
        self.positions(type_name).iter().any(|&at| self.word(at + 1) == "<")
    }

    /// The first few variables that are declared with a type, and whether each is a pointer or an array.
    fn declared_with(&self, type_name: &str) -> Vec<(&'static str, bool)> {
        let mut variables: Vec<(&str, bool)> = Vec::new();
        for at in self.positions(type_name) {
            let mut at = at + 1;
            if self.word(at) == "<" {
                at += (at..at + REACH).position(|each| self.word(each) == ">").map_or(0, |length| length + 1);
            }
            let name =
                (at..).find(|&each| !is_among(self.word(each), "* & const __restrict__")).unwrap_or(at);
            let is_indexed = (at..name).any(|each| self.word(each) == "*") || self.word(name + 1) == "[";
            if is_name(self.word(name))
                && variables.len() < MAX_VARIABLES
                && variables.iter().all(|each| each.0 != self.word(name))
            {
                variables.push((self.word(name), is_indexed));
            }
        }
        variables
    }

    /// The positions of all the variables that are declared with a type.
    pub fn variables_of(&self, type_name: &str) -> Vec<usize> {
        self.declared_with(type_name).into_iter().flat_map(|(name, _)| self.positions(name)).collect()
    }

    /// Whether variables of a type take subscripts, though they are not declared as pointers.
    pub fn hides_pointer(&self, type_name: &str) -> bool {
        let variables = self.declared_with(type_name);
        variables.iter().all(|each| !each.1)
            && (self.is_template(type_name) || self.uses(&self.variables_of(type_name)).subscripts > 0)
    }

    pub fn uses(&self, positions: &[usize]) -> Uses {
        let mut uses = Uses::default();
        for (index, &at) in positions.iter().enumerate() {
            let (mut end, mut subscripts) = (at + 1, 0);
            let near = &self.tokens[..self.tokens.len().min(at + REACH)];
            while end < near.len() && self.word(end) == "[" {
                (end, subscripts) = (after_group(near, end), subscripts + 1);
            }
            let before = |back: usize| self.word(at.wrapping_sub(back));
            let next = self.word(end);
            let dereferenced = before(1) == "*" && is_among(before(2), "= ; { ( , + -")
                || [before(2), before(1)] == ["*", "("] && is_among(before(3), "= ; { } (");
            let mentions = |word: &str| self.tokens[at..end].iter().any(|token| spelling(token) == word);
            let is_cast =
                [before(2), before(1)] == ["*", ")"] || [before(3), before(2), before(1)] == ["*", ">", "("];
            let is_updated = before(1) == "(" && before(2).starts_with("atomic");
            if before(1) == "="
                && next == ";"
                && is_name(before(3))
                && !is_among(before(3), "auto else const")
            {
                uses.copied_as.get_or_insert(before(3));
            }
            uses.subscripts = uses.subscripts.max(subscripts);
            uses.is_pointer |= dereferenced || is_cast || is_updated || next == "->";
            uses.is_integer |= self.in_integer[at] || is_among(next, "% << >> ^ ++ --");
            uses.is_written |=
                next.ends_with('=') && !is_among(next, "== != <= >=") || is_among(next, "++ --");
            uses.starts_written |= index == 0 && next == "=";
            uses.by_thread |= mentions("threadIdx");
            uses.by_block |= mentions("blockIdx");
            if is_among(next, ". ->") && self.word(end + 2) != "(" {
                match uses.members.iter_mut().find(|member| member.0 == self.word(end + 1)) {
                    Some(member) => member.1.push(end + 1),
                    None => uses.members.push((self.word(end + 1), vec![end + 1])),
                }
            }
        }
        uses.members.retain(|member| is_name(member.0));
        uses
    }

    /// The members of a struct, as its definition would list them.
    pub fn fields(&self, uses: &Uses, depth: usize) -> String {
        let mut members: Vec<_> = uses.members.iter().collect();
        let place = |name: &str| ["x", "y", "z", "w"].iter().position(|&axis| axis == name);
        if members.iter().all(|member| place(member.0).is_some()) {
            crate::sort::by_key(&mut members, |member| place(member.0));
        }
        let field = |(name, positions): &(&str, Vec<usize>)| {
            let uses = self.uses(positions);
            let stars = "*".repeat(uses.subscripts.max(uses.is_pointer.into()));
            let element = match uses.members.is_empty() || depth == 0 {
                true => uses.scalar_type(name).to_owned(),
                false => format!("struct {{ {} }}", self.fields(&uses, depth - 1)),
            };
            format!("{element}{stars} {name};")
        };
        members.into_iter().map(field).collect::<Vec<_>>().join(" ")
    }
}

fn is_name(word: &str) -> bool {
    word.starts_with(|c: char| c.is_alphabetic() || c == '_')
}

impl Uses {
    pub fn is_array(&self) -> bool {
        self.subscripts > 0 || self.is_pointer
    }

    /// The type of the name, or of its elements.
    pub fn scalar_type(&self, name: &str) -> &'static str {
        let words = Words::of(name);
        let counts =
            !self.is_array() && words.is_size() && !words.is("w") || words.has("index indice idx id offset");
        self.copied_as.unwrap_or(if self.is_integer || counts { "int" } else { "float" })
    }
}
