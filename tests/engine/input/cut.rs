//! Kernels cut out of the recorded programs, against what the GPU counted in their real launches.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use warplens::diagnostic::Severity;
use warplens::front::ast::{ItemKind, Keyword};
use warplens::front::{Config, compile};
use warplens::report::Report;
use warplens::source::{Edit, Sources, apply_edits};

use super::analyze_with;

fn programs_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let programs = |path: PathBuf| if path.is_dir() { programs_in(&path) } else { vec![path] };
    paths.flat_map(programs).filter(|path| path.extension().is_some_and(|ending| ending == "cu")).collect()
}

/// A program with blank lines in place of its host functions.
fn without_host_code(text: &str) -> String {
    let ast = compile(&Sources::new("main.cu", text), &Config::default()).ast;
    let on_device = [Keyword::Global, Keyword::Device, Keyword::Constexpr];
    let host_functions = ast.items.iter().filter(|item| match &item.kind {
        ItemKind::Function(function) => !on_device.iter().any(|&word| function.specifiers.has(word)),
        _ => false,
    });
    let blank = |range: std::ops::Range<usize>| Edit {
        text: text[range.clone()].matches('\n').collect(),
        start: range.start,
        end: range.end,
    };
    apply_edits(text, &host_functions.map(|item| blank(item.span.range())).collect::<Vec<_>>())
}

/// For each line of each kernel's first recorded launch, whether the inferred launch judges it alike.
fn agreements(report: &Report, record: &Value) -> Vec<bool> {
    let (mut agreements, mut seen) = (Vec::new(), Vec::new());
    for real in record["launches"].as_array().unwrap() {
        if seen.contains(&&real["kernel"]) {
            continue;
        }
        seen.push(&real["kernel"]);
        let ours = report.launches.iter().find(|launch| real["kernel"] == launch.kernel);
        for line in real["lines"].as_array().unwrap().iter().filter(|line| line["op"] != "atomic") {
            let row = ours.into_iter().flat_map(|launch| &launch.lines).find(|row| {
                line["line"] == row.line
                    && line["space"] == row.space.to_string()
                    && line["op"] == row.op.to_string()
            });
            let theirs =
                line["transactions"].as_f64().unwrap() / line["ideal_transactions"].as_f64().unwrap();
            agreements.push(row.is_some_and(|row| {
                let ours = row.cost.transactions as f64 / row.cost.ideal_transactions as f64;
                let (better, worse) = (ours.min(theirs), ours.max(theirs));
                !(better < 1.5 && worse >= 2.0 || theirs < 1.1 && ours > 1.2)
            }));
        }
    }
    agreements
}

#[test]
fn bare_kernels_run_cleanly_and_are_judged_as_in_their_own_programs() {
    let programs = programs_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/hardware/programs"));
    let (mut clean, mut lines) = (0, Vec::new());
    for path in &programs {
        let report = analyze_with(&without_host_code(&fs::read_to_string(path).unwrap()), "h100", &[]);
        let is_quiet = report.diagnostics.iter().all(|each| each.severity == Severity::Note);
        clean +=
            usize::from(is_quiet && report.complete && report.launches.iter().all(|launch| launch.exact));
        let record = serde_json::from_str(&fs::read_to_string(path.with_extension("json")).unwrap()).unwrap();
        lines.extend(agreements(&report, &record));
    }
    let agreeing = lines.iter().filter(|&&agrees| agrees).count();
    println!("{clean} of {} programs are clean; {agreeing} of {} lines agree", programs.len(), lines.len());
    assert!(clean + 1 >= programs.len() && 100 * agreeing >= 95 * lines.len());
}
