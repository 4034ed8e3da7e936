//! Infers a launch for each kernel of a file that has no `main`, or none that can run.

mod block;
mod data;
mod extents;
mod harness;
mod instance;
mod plan;
mod roles;
mod scalars;
mod site;
mod sizes;

use self::plan::Planner;
use super::draft::{Draft, insert, replace};
use super::kernel;
use super::names::Words;
use super::text::declare::{GROUP, OPEN_CONSTANT};
use super::text::fragments::HOST_START;
use crate::diagnostic::{Diagnostic, Severity};
use crate::front::ast::{Function, ItemKind};
use crate::front::{self, Compiled};
use crate::opt;
use crate::source::{Edit, FileId, Span};

/// The work of all the launches together, and the least for each, in instructions counted by warp.
const BUDGET: f64 = 600_000.0;
const LEAST_BUDGET: f64 = 150_000.0;
const MAX_KERNELS: usize = 48;

/// A kernel to launch.
struct Target {
    name: String,
    /// Such as `<float, 32>`.
    arguments: String,
    /// Where its name stands in the user's text, and in the current one.
    span: Span,
}

/// The undefined constants whose values the first kernel that uses them settles.
pub struct Constants(Vec<(String, Option<(f64, &'static str)>)>);

/// Appends a `main` to a draft that has none, and compiles that. `compiled` is the draft as it stands.
pub fn infer(draft: &mut Draft, compiled: Compiled) -> Compiled {
    let definitions = compiled.ast.definitions();
    let mut targets: Vec<(Target, Option<site::Site>)> = Vec::new();
    let kernels: Vec<_> =
        definitions.iter().filter(|each| each.is_kernel() && !is_specialised(each)).collect();
    for function in kernels.iter().take(MAX_KERNELS) {
        let span = function.path.last.ident.span;
        let listed = compiled.kernels.iter().find(|kernel| kernel.span == span);
        let name = listed.map_or(function.path.name().to_string(), |kernel| kernel.name.clone());
        let site = instance::best_site(site::find(&compiled.ast, &name), draft, &compiled);
        draft.guesses.enter(&name, kernels.len() > 1);
        let arguments = instance::arguments(function, site.as_ref(), draft, &compiled);
        targets.push((Target { name, arguments, span }, site));
    }
    if let Some(first_left) = kernels.get(MAX_KERNELS) {
        let message = format!("only the first {MAX_KERNELS} kernels are launched, the limit");
        draft.note(Diagnostic::warning("kernel-left-out", first_left.path.span, message));
    }

    let needs_trial =
        compiled.module.is_none() || targets.iter().any(|target| !target.0.arguments.is_empty());
    let trial = needs_trial.then(|| compile_targets(draft, &targets));
    let mut trial = match trial {
        Some(trial) if trial.module.is_none() && !drop_faulty(draft, &trial, &mut targets, true) => {
            return failed(trial);
        }
        Some(trial) if trial.module.is_none() => Some(compile_targets(draft, &targets)),
        trial => trial,
    };
    let taken = trial.as_mut().map(|trial| trial.module.take());
    let Some(mut module) = taken.unwrap_or_else(|| compiled.module.clone()) else {
        return trial.map_or_else(Compiled::default, failed);
    };
    let checked = trial.as_ref().unwrap_or(&compiled);
    drop_faulty(draft, checked, &mut targets, false);
    opt::flatten(&mut module, draft.gpu.cc);

    let mut constants = Constants::in_text(draft.text());
    let variables: Vec<Span> = compiled
        .ast
        .items
        .iter()
        .filter_map(|item| match &item.kind {
            ItemKind::Variable(variable) => Some(variable.path.last.ident.span),
            _ => None,
        })
        .collect();
    let mut plans = Vec::new();
    for (target, site) in &targets {
        let instance =
            instance_of(checked, target).and_then(|kernel| Some((kernel.function?, kernel.params.as_ref()?)));
        let Some((id, params)) = instance else { continue };
        draft.guesses.enter(&target.name, kernels.len() > 1);
        let planner = Planner {
            gpu: draft.gpu,
            guesses: &mut draft.guesses,
            constants: &mut constants,
            site: site.as_ref(),
            variables: &variables,
            max_threads: module.functions[id].max_threads,
            budget: (BUDGET / targets.len() as f64).max(LEAST_BUDGET),
        };
        let layouts = params.iter().map(|param| param.layout.clone()).collect();
        let name = format!("{}{}", target.name, target.arguments);
        plans.push(planner.plan(name, kernel::read(checked, &module, id, params), layouts));
    }

    let mut edits = constants.definitions(draft);
    let host_code =
        HOST_START.split(" //").next().map(|start| format!("{start} // Host code,")).unwrap_or_default();
    edits.extend(draft.text().match_indices(&host_code).map(|(at, _)| replace(at + 5..at + 6, "0")));
    edits.push(insert(draft.text().len(), harness::program(&plans, draft.options.seed)));
    draft.rewrite(edits);
    draft.compile()
}

fn is_specialised(function: &Function) -> bool {
    function.heads.own.as_ref().is_some_and(Vec::is_empty)
}

/// Compiles the draft with a `main` that only names the kernels, so that templates have instances.
fn compile_targets(draft: &mut Draft, targets: &[(Target, Option<site::Site>)]) -> Compiled {
    let named: String = targets
        .iter()
        .map(|(target, _)| format!("    (void)&{}{};\n", target.name, target.arguments))
        .collect();
    let without_main = draft.sources.clone();
    draft.rewrite(vec![insert(draft.text().len(), format!("\n\nint main() {{\n{named}}}\n"))]);
    let compiled = draft.compile();
    draft.sources = without_main;
    compiled
}

fn failed(trial: Compiled) -> Compiled {
    Compiled { module: None, ..trial }
}

fn instance_of<'c>(compiled: &'c Compiled, target: &Target) -> Option<&'c front::Kernel> {
    let instances = compiled.kernels.iter().filter(|kernel| kernel.span == target.span);
    instances.max_by_key(|kernel| (kernel.function.is_some(), !kernel.faults.errors.is_empty()))
}

/// Leaves out the kernels with errors, or else those with unsupported code, if that leaves any. Returns
/// whether it left one out.
fn drop_faulty(
    draft: &mut Draft,
    compiled: &Compiled,
    targets: &mut Vec<(Target, Option<site::Site>)>,
    errors: bool,
) -> bool {
    let fault_of = |target: &Target| {
        let faults = &instance_of(compiled, target)?.faults;
        if errors { faults.errors.first() } else { faults.unsupported.first() }
    };
    let before = targets.len();
    if targets.iter().any(|target| fault_of(&target.0).is_none()) {
        targets.retain(|(target, _)| {
            let Some(fault) = fault_of(target) else { return true };
            let message = format!("`{}` was not run: {}", target.name, fault.message);
            let span = if fault.span.file == FileId::LIBRARY { target.span } else { fault.span };
            draft.note(Diagnostic {
                severity: Severity::Warning,
                code: "kernel-left-out",
                span,
                message,
                ..fault.clone()
            });
            false
        });
    }
    targets.len() < before
}

impl Constants {
    fn in_text(text: &str) -> Self {
        let name = |rest: &str| (rest.split(';').next().unwrap_or("").to_owned(), None);
        Self(text.split(OPEN_CONSTANT).skip(1).map(name).collect())
    }

    fn has(&self, name: &str) -> bool {
        self.0.iter().any(|constant| constant.0 == name)
    }

    fn value(&self, name: &str) -> Option<f64> {
        Some(self.0.iter().find(|constant| constant.0 == name)?.1?.0)
    }

    /// Returns whether the name is a constant's.
    fn settle(&mut self, name: &str, value: f64, why: &'static str) -> bool {
        let constant = self.0.iter_mut().find(|constant| constant.0 == name);
        constant.map(|constant| constant.1.get_or_insert((value, why))).is_some()
    }

    /// The edits that turn them into constants.
    fn definitions(&self, draft: &mut Draft) -> Vec<Edit> {
        let starts: Vec<usize> = draft.text().match_indices(OPEN_CONSTANT).map(|(at, _)| at).collect();
        draft.guesses.enter(GROUP, false);
        let define = |((name, settled), start): (&(String, Option<(f64, &str)>), usize)| {
            let (usual, why) =
                settled.unwrap_or((Words::of(name).constant_value(false).into(), "usual for its name"));
            let value = draft.guesses.integer(name, i32::MIN.into(), i32::MAX.into()).unwrap_or(usual as i64);
            draft.guesses.show(name, name, &value.to_string(), &format!("it is not defined; {why}"));
            replace(start..start + OPEN_CONSTANT.len() + name.len(), format!("const int {name} = {value}"))
        };
        self.0.iter().zip(starts).map(define).collect()
    }
}
