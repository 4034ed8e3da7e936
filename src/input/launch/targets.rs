//! Lists the kernels to launch, and leaves out those that cannot run.

use super::instance;
use super::site::{self, Site};
use crate::diagnostic::{Diagnostic, Severity};
use crate::front::ast::Function;
use crate::front::{self, Compiled, Faults};
use crate::input::draft::{Draft, insert};
use crate::source::Span;

const MAX_KERNELS: usize = 48;

pub struct Target<'a> {
    pub name: String,
    /// Such as `<float, 32>`. Empty where it is no template.
    pub arguments: String,
    /// Absent where its head could not be parsed.
    pub definition: Option<&'a Function>,
    pub site: Option<Site<'a>>,
    /// Whether the keys of its guesses start with its name.
    pub is_one_of_many: bool,
    /// Its name in its definition.
    span: Span,
}

/// Each kernel once, with its template arguments chosen.
pub fn list<'a>(draft: &mut Draft, compiled: &'a Compiled) -> Vec<Target<'a>> {
    let definitions = compiled.ast.definitions();
    let definition = |span| definitions.iter().find(|function| function.path.last.ident.span == span);
    let is_specialised = |span| {
        definition(span).is_some_and(|function| function.heads.own.as_ref().is_some_and(Vec::is_empty))
    };
    let mut kernels: Vec<&front::Kernel> =
        compiled.kernels.iter().filter(|kernel| !is_specialised(kernel.span)).collect();
    kernels.retain(|kernel| definition(kernel.span).is_some() || !kernel.faults.errors.is_empty());
    kernels.dedup_by(|a, b| (a.span, &a.name) == (b.span, &b.name));
    if let Some(first_left) = kernels.get(MAX_KERNELS) {
        let message = format!("only the first {MAX_KERNELS} kernels are launched, the limit");
        draft.note(Diagnostic::warning("kernel-left-out", first_left.span, message));
    }
    let is_one_of_many = kernels.len() > 1;
    let target = |kernel: &&front::Kernel| {
        let site = instance::best_site(site::find(&compiled.ast, &kernel.name), draft, compiled);
        draft.guesses.enter(&kernel.name, is_one_of_many);
        let arguments = definition(kernel.span)
            .map(|function| instance::arguments(function, site.as_ref(), draft, compiled));
        Target {
            name: kernel.name.clone(),
            arguments: arguments.unwrap_or_default(),
            definition: definition(kernel.span).copied(),
            site,
            is_one_of_many,
            span: kernel.span,
        }
    };
    kernels.iter().take(MAX_KERNELS).map(target).collect()
}

/// Compiles the draft with a `main` that only names the kernels, so that templates have instances.
pub fn compile(draft: &mut Draft, targets: &[Target]) -> Compiled {
    let named: String =
        targets.iter().map(|target| format!("    (void)&{};\n", target.instance_name())).collect();
    let without_main = draft.sources.clone();
    draft.rewrite(vec![insert(draft.text().len(), format!("\n\nint main() {{\n{named}}}\n"))]);
    let compiled = draft.compile();
    draft.sources = without_main;
    compiled
}

/// Leaves out the kernels with one kind of fault, if that leaves any. Returns whether it left one out.
pub fn leave_out(
    draft: &mut Draft,
    compiled: &Compiled,
    targets: &mut Vec<Target>,
    kind: fn(&Faults) -> &[Diagnostic],
) -> bool {
    let fault_of = |target: &Target| kind(&target.instance(compiled)?.faults).first();
    let before = targets.len();
    if targets.iter().any(|target| fault_of(target).is_none()) {
        targets.retain(|target| {
            let Some(fault) = fault_of(target) else { return true };
            let is_excused = fault.code == "unsupported"
                || !target.arguments.is_empty()
                || crate::input::lacks_header(compiled);
            draft.note(Diagnostic {
                severity: if is_excused { Severity::Warning } else { Severity::Error },
                code: "kernel-left-out",
                span: if fault.span.is_library() { target.span } else { fault.span },
                message: format!("`{}` was not run: {}", target.instance_name(), fault.message),
                hints: fault.hints.clone(),
            });
            false
        });
    }
    targets.len() < before
}

/// Says of an error in a template's instance that its arguments may be at fault.
pub fn blame_guesses(compiled: &mut Compiled, targets: &[Target]) {
    for target in targets.iter().filter(|target| !target.arguments.is_empty()) {
        let Some(first) = target.instance(compiled).and_then(|kernel| kernel.faults.errors.first()).cloned()
        else {
            continue;
        };
        for error in compiled.diagnostics.iter_mut().filter(|error| **error == first && error.code == "type")
        {
            *error = first
                .clone()
                .hint(format!("the arguments of `{}` are guesses: set them", target.instance_name()));
        }
    }
}

impl Target<'_> {
    pub fn instance_name(&self) -> String {
        format!("{}{}", self.name, self.arguments)
    }

    /// The instance that a compilation's `main` reaches.
    pub fn instance<'c>(&self, compiled: &'c Compiled) -> Option<&'c front::Kernel> {
        let instances =
            compiled.kernels.iter().filter(|kernel| kernel.span == self.span && kernel.name == self.name);
        instances.max_by_key(|kernel| (kernel.function.is_some(), !kernel.faults.errors.is_empty()))
    }
}
