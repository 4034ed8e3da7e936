//! Checks and lowers all that a program's entry or its kernels reach, and sorts out the faults.

use std::rc::Rc;

use super::ast::{Expr, ExprKind, Item, ItemKind, Name, Node};
use super::check::Checker;
use super::describe::Describer;
use super::lower::{Output, lower};
use super::program::{Fault, FnId};
use super::{Compiled, Faults, Kernel, Undeclared};
use crate::diagnostic::{Diagnostic, Severity};
use crate::ir::{FuncId, Side};
use crate::sort;
use crate::source::Span;

/// The most errors, and the most warnings, that are reported.
const MAX_REPORTED: usize = 25;
const MAX_UNDECLARED: usize = 256;

pub struct Driver<'c, 'a> {
    checker: &'c mut Checker<'a>,
    /// The faults in what the program needs.
    reached: Vec<Fault>,
    unreached: Vec<Fault>,
    /// The kernels that count though the entry does not reach them, as a launch with a mistake may name one.
    /// Without an entry, all do.
    wanted: Option<Vec<Name>>,
    described_parts: u32,
}

impl<'c, 'a> Driver<'c, 'a> {
    /// `errors` are those that count whatever is reached.
    pub fn new(checker: &'c mut Checker<'a>, errors: Vec<Fault>) -> Self {
        Self { checker, reached: errors, unreached: Vec::new(), wanted: None, described_parts: 0 }
    }

    pub fn compile(mut self, items: &[Item], entry: &str) -> Compiled {
        let mut output = Output::new(true);
        let entry = self.checker.find_entry(entry).map(|main| {
            main.and_then(|main| self.lower_program(main, &mut output)).unwrap_or_else(|fault| vec![fault])
        });
        self.reached.extend(entry.iter().flatten().cloned());
        let has_errors = self.reached.iter().any(|fault| fault.code != "unsupported");
        self.wanted = entry.as_ref().map(|_| if has_errors { launched_names(items) } else { Vec::new() });
        let mut kernels = self.kernels(&mut output);
        items.iter().for_each(|item| self.unparsed(item, &mut kernels));
        sort::by_key(&mut kernels, |kernel| kernel.span);
        self.reached.append(&mut self.checker.faults);
        if let Some(limit) = self.checker.exhausted.clone() {
            (self.reached, self.unreached) = (vec![limit], Vec::new());
        }
        output.drop_needless_tests();
        let undeclared = self.undeclared();
        let diagnostics = self.diagnostics();
        Compiled {
            module: (!diagnostics.iter().any(Diagnostic::is_error)).then_some(output.module),
            diagnostics,
            entry: entry.map(sort_faults),
            kernels,
            undeclared,
            variables: Describer::new(&self.checker.program, &mut self.described_parts).variables(),
            ..Compiled::default()
        }
    }

    /// Lowers a function, and whatever it reaches.
    fn lower(&mut self, function: FnId, output: &mut Output) -> FuncId {
        let root = output.function(&self.checker.program, function, false);
        while let Some(id) = output.pending.pop() {
            let body =
                self.checker.body(output.notes[id].origin, output.module.functions[id].side != Side::Host);
            lower(&self.checker.program, output, id, &body);
        }
        root
    }

    fn lower_program(&mut self, main: FnId, output: &mut Output) -> Result<Vec<Fault>, Fault> {
        self.lower(main, output);
        self.unreached = self.checker.define_globals();
        // An initialiser may use further variables that need one.
        for index in 0.. {
            let Some(initializer) = self.checker.initializers().nth(index) else { break };
            self.lower(initializer, output);
        }
        let entry = self.checker.entry(main)?;
        let entry = self.lower(entry, output);
        output.module.entry = Some(entry);
        Ok(output.faults(entry))
    }

    /// With an entry, the kernels that it does not reach are lowered aside, just for their faults.
    fn kernels(&mut self, output: &mut Output) -> Vec<Kernel> {
        let (mut kernels, mut aside) = (Vec::new(), Output::new(false));
        let mut instantiated = Vec::new();
        for index in 0.. {
            let Some(&origin) = self.checker.kernels.get(index) else { break };
            let (name, template) = self.checker.kernel_origin(origin);
            let mut kernel = Kernel::unchecked(name, self.checker.program.functions[origin].span);
            instantiated.extend(template.map(|_| kernel.span));
            if !self.checker.is_template(origin) {
                let is_needed = output.kernel(origin).is_some()
                    || self.is_wanted(Some(self.checker.program.functions[origin].name));
                let home = if is_needed { &mut *output } else { &mut aside };
                let id = self.lower(origin, home);
                let faults = home.faults(id);
                if is_needed { &mut self.reached } else { &mut self.unreached }.extend_from_slice(&faults);
                (kernel.function, kernel.faults, kernel.params) =
                    (is_needed.then_some(id), sort_faults(faults), self.params(origin));
            }
            kernels.push((kernel, self.checker.is_template(origin)));
        }
        kernels.retain(|(kernel, is_template)| !is_template || !instantiated.contains(&kernel.span));
        kernels.into_iter().map(|(kernel, _)| kernel).collect()
    }

    fn is_wanted(&self, kernel: Option<Name>) -> bool {
        self.wanted.as_ref().is_none_or(|wanted| kernel.is_some_and(|kernel| wanted.contains(&kernel)))
    }

    fn params(&mut self, kernel: FnId) -> Option<Vec<super::Field>> {
        let body = self.checker.checked_body(kernel, true).ok()?;
        self.checker.complete_pointees(
            body.params.iter().map(|&param| self.checker.program.locals[param].ty).collect(),
        );
        let mut describer = Describer::new(&self.checker.program, &mut self.described_parts);
        Some(body.params.iter().map(|&param| describer.param(param)).collect())
    }

    /// Notes the syntax errors in a declaration, which may be a kernel that could not be parsed.
    fn unparsed(&mut self, item: &Item, kernels: &mut Vec<Kernel>) {
        let (errors, ident, is_kernel) = match &item.kind {
            ItemKind::Invalid(invalid) => {
                (std::slice::from_ref(&invalid.error), invalid.function, invalid.is_kernel)
            }
            ItemKind::Function(function) => (
                function.body().map_or(&[][..], |body| &body.errors),
                Some(function.path.last.ident),
                function.is_kernel(),
            ),
            _ => {
                return Node::Item(item).children(&mut |child| {
                    if let Node::Item(item) = child {
                        self.unparsed(item, kernels);
                    }
                });
            }
        };
        let (name, span) = (ident.map(|ident| ident.name), ident.map_or(item.span, |ident| ident.span));
        if is_kernel && self.is_wanted(name) { &mut self.reached } else { &mut self.unreached }
            .extend_from_slice(errors);
        if !is_kernel || errors.is_empty() {
            return;
        }
        if matches!(item.kind, ItemKind::Invalid(_)) {
            kernels.push(Kernel::unchecked(name.map_or("", Name::as_str).into(), span));
        }
        for kernel in
            kernels.iter_mut().filter(|kernel| kernel.span == span && kernel.faults.errors.is_empty())
        {
            kernel.faults.errors = sort_faults(errors.to_vec()).errors;
        }
    }

    /// The names behind the faults that are reported.
    fn undeclared(&self) -> Vec<Undeclared> {
        let mut spans: Vec<_> = self.reached.iter().chain(&self.unreached).map(|fault| fault.span).collect();
        sort::by_key(&mut spans, |&span| span);
        let mut names: Vec<Undeclared> = Vec::new();
        for name in spans.iter().filter_map(|span| self.checker.undeclared.get(span)) {
            if names.len() < MAX_UNDECLARED && names.iter().all(|earlier| earlier.name != name.name) {
                names.push(name.clone());
            }
        }
        names
    }

    fn diagnostics(&mut self) -> Vec<Diagnostic> {
        let mut errors = sort_faults(std::mem::take(&mut self.reached)).errors;
        let mut warnings = sort_faults(std::mem::take(&mut self.unreached)).errors;

        warnings.retain(|warning| !errors.contains(warning));
        // Text that lacks a header's macros often cannot be parsed, through no mistake of the user's.
        let severity = if self.checker.lacks_header { Severity::Note } else { Severity::Warning };
        let soften = |error: Diagnostic| {
            Diagnostic { severity, ..error }.hint("nothing that runs needs this code, so it is left out")
        };
        errors.extend(warnings.into_iter().map(soften));
        errors
    }
}

impl Kernel {
    fn unchecked(name: String, span: Span) -> Self {
        Self { name, span, params: None, function: None, faults: Faults::default() }
    }
}

/// The names that are launched or called, or that stand in a statement that could not be parsed.
fn launched_names(items: &[Item]) -> Vec<Name> {
    let mut names = Vec::new();
    let mut note = |node: Node| {
        match node {
            Node::Expr(Expr {
                kind: ExprKind::Launch { kernel: callee, .. } | ExprKind::Call { callee, .. },
                ..
            }) => {
                if let ExprKind::Path(path) = &callee.kind {
                    names.push(path.name());
                }
            }
            Node::Item(Item { kind: ItemKind::Invalid(invalid), .. }) if !invalid.is_kernel => {
                names.extend(invalid.names.iter().map(|ident| ident.name))
            }
            _ => {}
        }
        true
    };
    items.iter().for_each(|item| Node::Item(item).walk(&mut note));
    names
}

/// Puts faults in source order. Each is given once, as is each undeclared name and each limit.
fn sort_faults(mut faults: Vec<Fault>) -> Faults {
    sort::by_key(&mut faults, |fault| fault.span);
    let mut sorted = Faults::default();
    for fault in faults {
        let list = if fault.code == "unsupported" { &mut sorted.unsupported } else { &mut sorted.errors };
        let repeats = |earlier: &Diagnostic| {
            earlier.message == fault.message
                && (earlier.span == fault.span || matches!(fault.code, "undeclared" | "limit"))
        };
        if list.len() < MAX_REPORTED && !list.iter().any(repeats) {
            list.push(Rc::unwrap_or_clone(fault));
        }
    }
    sorted
}
