//! The C, C++ and CUDA libraries, through programs that use them.
//!
//! Each program in tests/library stands beside its output. For those with no kernel, g++ gives the same.

use warplens::diagnostic::Severity;
use warplens::options::Options;
use warplens::report::Report;

fn run(source: &str) -> Report {
    warplens::analyze(source, &Options { exact: true, ..Options::default() }).unwrap()
}

fn messages(report: &Report, severity: Severity) -> Vec<&str> {
    let matching = report.diagnostics.iter().filter(|each| each.severity == severity);
    matching.map(|each| each.message.as_str()).collect()
}

#[track_caller]
fn check_output(source: &str, expected: &str) -> Report {
    let report = run(source);
    assert_eq!(messages(&report, Severity::Error), [""; 0]);
    assert_eq!(report.stdout.as_deref(), Some(expected));
    report
}

macro_rules! programs {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            let source = include_str!(concat!("../library/", stringify!($name), ".cu"));
            check_output(source, include_str!(concat!("../library/", stringify!($name), ".out")));
        }
    )*};
}

programs!(c_library containers streams utilities random device_intrinsics textures runtime thrust);
