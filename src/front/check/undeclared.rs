//! Explains a name that is not declared.

use super::scope::Owner;
use super::*;
use crate::front::ast::{ExprKind, Node, Path};
use crate::front::library::outside_library;
use crate::front::preprocess::library_names;

/// Only the first few faults get a search for a similar name.
const MAX_SUGGESTIONS: usize = 32;
/// The keywords that read as a type or a function when they are misspelt.
const KEYWORDS: &str =
    "void bool char short int long unsigned float double auto const return while sizeof __shared__";

impl<'a> Checker<'a> {
    pub(super) fn undeclared_path(&mut self, path: &'a Path, usage: Usage) -> Fault {
        let scope = self.qualifier_scope(path).ok().flatten();
        self.undeclared_in(scope, path.last.ident, usage)
    }

    /// The fault of a name that a scope lacks, or that the search from the current one did not find.
    pub(super) fn undeclared_in(
        &mut self,
        scope: Option<ScopeId>,
        Ident { name, span }: Ident,
        usage: Usage,
    ) -> Fault {
        if let Some(fault) = self.unparsed.get(&name) {
            return fault.clone();
        }
        let may_suggest = !span.is_library() && self.undeclared.len() < MAX_SUGGESTIONS;
        let similar = may_suggest.then(|| self.similar(scope, name, usage)).flatten();
        let lack = match outside_library(name.as_str()).filter(|_| scope.is_none()) {
            Some(library) => Some(format!("{library} (`{name}`) is not supported")),
            None if similar.is_none() && !span.is_library() => self.lack_of_support(scope, name, usage),
            None => None,
        };
        if let Some(message) = lack {
            return Rc::new(Diagnostic::error("unsupported", span, message));
        }
        if scope.is_none() && usage == Usage::Type && self.lookup(name, Want::Anything).is_some() {
            return mistake(span, format!("`{name}` is not a type"));
        }
        let message = match scope.map_or(Owner::None, |scope| self.scopes[scope].owner) {
            Owner::Class(class) => {
                format!("`{}` has no member named `{name}`", self.program.classes[class].name)
            }
            Owner::Namespace(namespace) => format!("namespace `{namespace}` has nothing named `{name}`"),
            Owner::None if usage == Usage::Type => format!("the type `{name}` is not declared"),
            Owner::None => format!("`{name}` is not declared"),
        };
        let mut error = Diagnostic::error(if scope.is_some() { "type" } else { "undeclared" }, span, message);
        if let Some(similar) = similar {
            error = error.hint(format!("did you mean `{similar}`?"));
        }
        if scope.is_none() && !span.is_library() {
            self.undeclared.insert(span, Undeclared { name: name.to_string(), span, usage });
        }
        Rc::new(error)
    }

    /// Why a name that is like no other may be missing through no mistake of the user's.
    fn lack_of_support(&self, scope: Option<ScopeId>, name: Name, usage: Usage) -> Option<String> {
        match scope {
            Some(scope) => {
                let is_library = self.enclosing(scope).last() == Some(self.library);
                (is_library && !self.is_plain_struct(self.scopes[scope].owner))
                    .then(|| format!("`{}` is not supported", self.qualified(scope, name)))
            }
            None if is_reserved_for_cuda(name.as_str()) => {
                Some(format!("`{name}` is neither declared nor in the part of CUDA that is supported"))
            }
            None => self
                .may_be_in_missing_header(usage)
                .then(|| format!("`{name}` is not declared, and may be from a header that is missing")),
        }
    }

    /// Host code may then run as far as the name. The type of a variable is left to be guessed.
    fn may_be_in_missing_header(&self, usage: Usage) -> bool {
        let is_host =
            self.frame.function.is_some_and(|function| self.program.functions[function].space == Space::Host);
        self.lacks_header && is_host && matches!(usage, Usage::Function | Usage::Scope)
    }

    /// Whether the library surely declares all that a class has, as it does for `float4`.
    fn is_plain_struct(&self, owner: Owner) -> bool {
        let Owner::Class(class) = owner else { return false };
        self.program.classes[class].fields.first().is_some_and(|field| field.name == "x")
    }

    /// The name in reach that is the fewest edits away, if that is few enough for a slip.
    fn similar(&self, scope: Option<ScopeId>, name: Name, usage: Usage) -> Option<Name> {
        let mut scopes: Vec<_> =
            scope.map_or_else(|| self.enclosing(self.scope).collect(), |scope| vec![scope]);
        scopes.extend(scopes.clone().iter().flat_map(|&scope| &self.scopes[scope].imports));
        let mut names = Vec::new();
        for scope in scopes.into_iter().map(|scope| &self.scopes[scope]) {
            names.extend(
                scope
                    .names
                    .iter()
                    .chain(&scope.tags)
                    .filter(|(_, entity)| suits(entity, usage))
                    .map(|(name, _)| *name),
            );
        }
        if scope.is_none() && usage != Usage::Value {
            names.extend(KEYWORDS.split(' ').map(Name::new));
        }
        // Only the part of the library that the program names is declared.
        if scope.is_none()
            && ["cuda", "__", "atomic", "make_"].iter().any(|start| name.as_str().starts_with(start))
        {
            names.extend(library_names());
        }
        nearest(name, names)
    }

    /// Reports the other undeclared names in code that stopped at its first.
    pub(super) fn report_undeclared(&mut self, node: Node<'a>, first: &Fault) {
        if first.code == "unsupported" || first.code == "limit" {
            return;
        }
        node.walk(&mut |node| {
            let Node::Expr(expr) = node else { return !matches!(node, Node::Stmt(_)) };
            let (named, usage) = match &expr.kind {
                ExprKind::Call { callee, .. } | ExprKind::Launch { kernel: callee, .. } => {
                    (&**callee, Usage::Function)
                }
                ExprKind::Lambda(_) | ExprKind::Query(..) => return false,
                _ => (expr, Usage::Value),
            };
            if let Some(name) = named.as_name()
                && !self.undeclared.contains_key(&named.span)
                && self.lookup(name, Want::Anything).is_none()
                && !is_reserved_for_cuda(name.as_str())
            {
                let fault = self.undeclared_in(None, Ident { name, span: named.span }, usage);
                // A function may yet be found beside its arguments.
                if usage == Usage::Value || !self.definitions.contains_key(&name) {
                    self.frame.faults.push(fault);
                }
            }
            true
        });
    }
}

fn is_reserved_for_cuda(name: &str) -> bool {
    name.starts_with("__")
        || name.strip_prefix("cuda").is_some_and(|rest| rest.starts_with(char::is_uppercase))
}

fn suits(entity: &Entity, usage: Usage) -> bool {
    let is_type = matches!(entity, Entity::Type(_) | Entity::Alias(_) | Entity::Template(_));
    match usage {
        Usage::Type => is_type,
        Usage::Function => is_type || matches!(entity, Entity::Functions(_)),
        Usage::Scope => is_type || matches!(entity, Entity::Namespace(_)),
        Usage::Value => !is_type,
    }
}

fn nearest(name: Name, names: Vec<Name>) -> Option<Name> {
    const MAX_LENGTH: usize = 64;
    let text = Some(name.as_str()).filter(|text| text.len() <= MAX_LENGTH)?;
    let most = (text.len() / 3).min(2);
    let near =
        names.into_iter().filter(|&other| other != name && other.as_str().len().abs_diff(text.len()) <= most);
    let best = near
        .map(|other| (edits(text.as_bytes(), other.as_str().as_bytes()), other))
        .min_by_key(|pair| pair.0)?;
    (best.0 <= most).then_some(best.1)
}

/// How many letters must be changed, added, dropped or swapped, whatever their case.
fn edits(a: &[u8], b: &[u8]) -> usize {
    let mut rows = vec![(0..=b.len()).collect::<Vec<_>>()];
    for i in 0..a.len() {
        let mut row = vec![i + 1];
        for j in 0..b.len() {
            let changed = rows[i][j] + usize::from(!a[i].eq_ignore_ascii_case(&b[j]));
            let is_swap = i > 0 && j > 0 && a[i] == b[j - 1] && a[i - 1] == b[j];
            let swapped = if is_swap { rows[i - 1][j - 1] + 1 } else { usize::MAX };
            row.push(changed.min(swapped).min(row[j] + 1).min(rows[i][j + 1] + 1));
        }
        rows.push(row);
    }
    rows[a.len()][b.len()]
}
