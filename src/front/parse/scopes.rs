//! What the parser knows of each name: just enough to tell declarations from expressions.

use rustc_hash::FxHashMap;

use crate::front::token::Name;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Value,
    /// A function or a variable template. Template arguments may follow it.
    Function,
    Type,
    TypeTemplate,
    Namespace,
}

#[derive(Clone, Copy)]
pub struct Known {
    pub meaning: Meaning,
    /// The scope of its members.
    pub scope: Option<usize>,
}

impl Known {
    pub fn is_type(self) -> bool {
        matches!(self.meaning, Meaning::Type | Meaning::TypeTemplate)
    }
}

#[derive(Default)]
struct Scope {
    parent: Option<usize>,
    names: FxHashMap<Name, Known>,
    /// Base classes, and namespaces that are used.
    imports: Vec<usize>,
}

/// Scopes outlive their text, so that a skipped body can be parsed later.
pub struct Scopes {
    all: Vec<Scope>,
    pub current: usize,
    global: usize,
}

const LIBRARY: usize = 0;

impl Scopes {
    pub fn new() -> Self {
        Self { all: vec![Scope::default()], current: LIBRARY, global: LIBRARY }
    }

    pub fn start_program(&mut self) {
        self.current = LIBRARY;
        self.global = self.open();
        self.import(LIBRARY);
    }

    pub fn global(&self) -> usize {
        self.global
    }

    /// Enters a new scope.
    pub fn open(&mut self) -> usize {
        self.all.push(Scope { parent: Some(self.current), ..Scope::default() });
        self.current = self.all.len() - 1;
        self.current
    }

    /// Enters a namespace. What the program adds to one of the library's goes in a scope of its own.
    pub fn reopen(&mut self, earlier: Option<usize>) -> usize {
        match earlier {
            Some(earlier) if earlier >= self.global => self.current = earlier,
            _ => {
                self.open();
                self.all[self.current].imports.extend(earlier);
            }
        }
        self.current
    }

    pub fn import(&mut self, scope: usize) {
        let imports = &mut self.all[self.current].imports;
        if !imports.contains(&scope) {
            imports.push(scope);
        }
    }

    pub fn declare_in(&mut self, home: usize, name: Name, known: Known) {
        self.all[home].names.insert(name, known);
    }

    pub fn declare(&mut self, name: Name, meaning: Meaning) {
        self.declare_in(self.current, name, Known { meaning, scope: None });
    }

    pub fn lookup(&self, name: Name) -> Option<Known> {
        std::iter::successors(Some(self.current), |&scope| self.all[scope].parent)
            .find_map(|scope| self.member(scope, name))
    }

    pub fn member(&self, scope: usize, name: Name) -> Option<Known> {
        let scope = &self.all[scope];
        scope.names.get(&name).copied().or_else(|| self.imported(scope, name))
    }

    fn imported(&self, scope: &Scope, name: Name) -> Option<Known> {
        const MAX_SEARCHED: usize = 32;
        let mut queue = scope.imports.clone();
        for next in 0..MAX_SEARCHED {
            let scope = &self.all[*queue.get(next)?];
            if let Some(&known) = scope.names.get(&name) {
                return Some(known);
            }
            queue.extend(scope.imports.iter().take(MAX_SEARCHED));
        }
        None
    }
}
