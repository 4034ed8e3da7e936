//! The forum questions in tests/pastes, as they were pasted.

use warplens::access::Space;
use warplens::diagnostic::Severity;
use warplens::report::Verdict;
use warplens::{Options, analyze};

use super::{access, analyze_with, causes, clean, clean_with, codes, guess};

const LOOSE: &str = include_str!("../../pastes/loose_statement.txt");
const TWO_KERNELS: &str = include_str!("../../pastes/two_kernels_and_prose.txt");
const PITCHED: &str = include_str!("../../pastes/pitched_statements.txt");
const GATHER: &str = include_str!("../../pastes/float_indexed_gather.txt");

#[test]
fn the_loose_statement_runs_backwards() {
    let report = analyze_with(LOOSE, "g80", &[]);
    let read = access(&report, "input");
    assert_eq!((read.at.line, read.cost.transactions), (1, 2 * 16 * read.cost.requests));
    assert_eq!(causes(&report), ["lane-order"]);
    assert_eq!(access(&analyze_with(LOOSE, "gt200", &[]), "input").verdict, Verdict::Ideal);
}

#[test]
fn the_space_of_its_buffer_is_a_guess() {
    let report = clean(LOOSE);
    assert_eq!((guess(&report, "buffer.space"), access(&report, "buffer").space), ("shared", Space::Shared));
    assert_eq!(access(&clean_with(LOOSE, &[("buffer.space", "global")]), "buffer").space, Space::Global);
}

#[test]
fn both_kernels_lose_their_loads() {
    let report = clean(TWO_KERNELS);
    let names: Vec<_> =
        report.launches.iter().map(|launch| (launch.kernel.as_str(), launch.accesses.len())).collect();
    assert_eq!(names, [("scan", 0), ("scan_2", 0)]);
    let found: Vec<_> =
        report.findings.iter().map(|finding| (finding.at.line, finding.cause.as_str())).collect();
    assert_eq!(found, [7, 8, 24, 25].map(|line| (line, "dead-access")));
}

#[test]
fn as_written_they_cost_twelve_sectors_and_four() {
    let report = analyze(TWO_KERNELS, &Options { as_written: true, ..Options::default() }).unwrap();
    for (launch, sectors) in report.launches.iter().zip([12, 4]) {
        assert_eq!(launch.accesses.len(), 2);
        assert!(launch.accesses.iter().all(|each| each.cost.transactions == sectors * each.cost.requests));
    }
}

#[test]
fn the_pitched_statements_have_their_dimensions_swapped() {
    let report = clean(PITCHED);
    assert!(report.launches[0].block[1] > 1);
    assert_eq!((report.findings[0].at.line, causes(&report)[0]), (3, "swapped-dimensions"));
}

#[test]
fn the_gather_depends_on_its_data() {
    let report = analyze_with(GATHER, "h100", &[]);
    assert_eq!((report.findings[0].at.line, causes(&report)), (8, vec!["data-dependent"]));
    assert!(causes(&analyze_with(GATHER, "g80", &[])).contains(&"narrow-words"));
    assert_eq!(
        access(&analyze_with(GATHER, "h100", &[("codes.data", "identity")]), "alphabet").verdict,
        Verdict::Ideal
    );
}

#[test]
fn its_early_load_overruns_unless_the_compiler_moves_it() {
    let report = analyze(GATHER, &Options { as_written: true, ..Options::default() }).unwrap();
    assert_eq!(codes(&report, Severity::Warning), ["out-of-bounds"]);
    assert!(report.diagnostics.iter().any(|each| each.code == "out-of-bounds" && each.at.line == 5));
}
