//! Infers a launch for each kernel of a file that has no `main`, or none that can run.

mod block;
mod constants;
mod data;
mod extents;
mod grid;
mod harness;
mod instance;
mod plan;
mod roles;
mod scalars;
mod site;
mod sizes;
mod targets;
mod textures;

use self::constants::Constants;
use self::plan::{Plan, Planner};
use self::targets::Target;
use super::draft::{Draft, insert};
use super::{host, kernel};
use crate::diagnostic::Severity;
use crate::front::Compiled;
use crate::front::ast::{Function, Item, ItemKind};
use crate::ir::Module;
use crate::opt;

/// The work of all the launches together, and the least for each, in instructions counted by warp.
const BUDGET: f64 = 600_000.0;
const LEAST_BUDGET: f64 = 150_000.0;

/// Compiles the instances that would be launched, where some kernel is a template. `compiled` is the draft
/// as it stands.
pub fn check(draft: &mut Draft, compiled: &Compiled) -> Option<Compiled> {
    let is_template = |function: &&Function| function.is_kernel() && function.heads.own.is_some();
    compiled.ast.definitions().iter().copied().find(is_template)?;
    let targets = targets::list(draft, compiled);
    Some(targets::compile(draft, &targets))
}

/// Appends a `main` to a draft that has none, and compiles that. `checked` is what [`check`] gave.
pub fn infer(draft: &mut Draft, mut compiled: Compiled, mut checked: Option<Compiled>) -> Compiled {
    let mut module = checked.as_mut().unwrap_or(&mut compiled).module.take();
    let mut targets = targets::list(draft, &compiled);
    if module.is_none() {
        targets::leave_out(draft, checked.as_ref().unwrap_or(&compiled), &mut targets, |faults| {
            &faults.errors
        });
        module = checked.insert(targets::compile(draft, &targets)).module.take();
    }
    let Some(module) = module else {
        let mut failed = checked.unwrap_or_default();
        targets::blame_guesses(&mut failed, &targets);
        return failed;
    };
    let checked = checked.as_ref().unwrap_or(&compiled);
    targets::leave_out(draft, checked, &mut targets, |faults| &faults.unsupported);

    let mut constants = Constants::in_text(draft.text());
    let plans = plan_all(draft, checked, module, &targets, &mut constants);
    let mut edits = constants.definitions(draft);
    edits.extend(host::hide(draft, &compiled));
    let bindings = textures::bindings(draft, &compiled.ast);
    edits.push(insert(draft.text().len(), harness::program(&plans, bindings, draft.options.seed)));
    draft.rewrite(edits);
    let mut compiled = draft.compile();
    // No host code of the user's runs, so what is wrong in it does not bear on the figures.
    for diagnostic in &mut compiled.diagnostics {
        if diagnostic.severity == Severity::Warning
            && ["undeclared", "type", "syntax"].contains(&diagnostic.code)
        {
            diagnostic.severity = Severity::Note;
        }
    }
    compiled
}

fn plan_all(
    draft: &mut Draft,
    compiled: &Compiled,
    mut module: Module,
    targets: &[Target],
    constants: &mut Constants,
) -> Vec<Plan> {
    opt::flatten(&mut module, draft.gpu.cc);
    let variable = |item: &Item| {
        if let ItemKind::Variable(each) = &item.kind { Some(each.path.last.ident.span) } else { None }
    };
    let variables: Vec<_> = compiled.ast.items.iter().filter_map(variable).collect();
    let plan = |target: &Target| {
        let instance = target.instance(compiled)?;
        let (id, params) = (instance.function?, instance.params.as_ref()?);
        let textures = textures::objects(draft, &compiled.ast, target.definition?);
        draft.guesses.enter(&target.name, target.is_one_of_many);
        let planner = Planner {
            gpu: draft.gpu,
            guesses: &mut draft.guesses,
            constants,
            site: target.site.as_ref(),
            variables: &variables,
            textures,
            max_threads: module.functions[id].max_threads,
            budget: (BUDGET / targets.len() as f64).max(LEAST_BUDGET),
        };
        let layouts = params.iter().map(|param| param.layout.clone()).collect();
        Some(planner.plan(target.instance_name(), kernel::read(compiled, &module, id, params), layouts))
    };
    targets.iter().filter_map(plan).collect()
}
