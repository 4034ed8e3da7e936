//! Input that is not a complete program: pastes, bare kernels, patterns and lists of addresses.

mod addresses;
mod cut;
mod guesses;
mod launches;
mod pastes;
mod patterns;
mod text;

use warplens::diagnostic::Severity;
use warplens::report::{AccessRow, Report};
use warplens::{Options, analyze};

fn analyze_with(source: &str, gpu: &str, set: &[(&str, &str)]) -> Report {
    let set = set.iter().map(|&(key, value)| (key.to_owned(), value.to_owned())).collect();
    analyze(source, &Options { gpu: Some(gpu.into()), set, ..Options::default() }).unwrap()
}

/// The report of input that must run exactly, with no error and no warning.
#[track_caller]
fn clean_with(source: &str, set: &[(&str, &str)]) -> Report {
    let report = analyze_with(source, "h100", set);
    let faults: Vec<_> = report.diagnostics.iter().filter(|each| each.severity != Severity::Note).collect();
    assert!(faults.is_empty(), "{faults:#?}\n{}", report.completed_source.unwrap_or_default());
    assert!(report.complete && !report.launches.is_empty());
    assert!(report.launches.iter().all(|launch| launch.exact));
    report
}

#[track_caller]
fn clean(source: &str) -> Report {
    clean_with(source, &[])
}

#[track_caller]
fn guess<'a>(report: &'a Report, key: &str) -> &'a str {
    let keys = || report.guesses.iter().map(|guess| &guess.key).collect::<Vec<_>>();
    let found = report.guesses.iter().find(|guess| guess.key == key);
    &found.unwrap_or_else(|| panic!("no `{key}` among {:?}", keys())).value
}

#[track_caller]
fn number(report: &Report, key: &str) -> u32 {
    guess(report, key).parse().unwrap()
}

/// The first access whose text starts so.
#[track_caller]
fn access<'a>(report: &'a Report, start: &str) -> &'a AccessRow {
    let mut accesses = report.launches.iter().flat_map(|launch| &launch.accesses);
    accesses.find(|access| access.text.starts_with(start)).expect("the access is made")
}

fn causes(report: &Report) -> Vec<&str> {
    report.findings.iter().map(|finding| finding.cause.as_str()).collect()
}

fn codes(report: &Report, severity: Severity) -> Vec<&str> {
    report
        .diagnostics
        .iter()
        .filter(|each| each.severity == severity)
        .map(|each| each.code.as_str())
        .collect()
}
