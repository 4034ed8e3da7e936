//! Our counters equal those that a real GPU recorded, but for the exceptions that are listed and explained.

mod record;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;

/// A program whose totals differ from its record, exactly as they do.
#[derive(Deserialize)]
struct Exception {
    reason: String,
    differences: Vec<String>,
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/hardware")
}

fn programs_in(folder: &Path) -> Vec<PathBuf> {
    let mut programs = Vec::new();
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            programs.extend(programs_in(&path));
        } else if path.extension().is_some_and(|extension| extension == "cu") {
            programs.push(path);
        }
    }
    programs
}

/// Expects so many programs in a folder, and so many of their lines to be exact: (exact, all).
fn check(folder: &str, count: usize, lines: (usize, usize)) {
    let listed = std::fs::read_to_string(root().join("exceptions.json")).unwrap();
    let exceptions: BTreeMap<PathBuf, Exception> = serde_json::from_str(&listed).unwrap();
    assert!(exceptions.iter().all(|(path, each)| root().join(path).exists() && !each.reason.is_empty()));

    let programs = programs_in(&root().join(folder));
    let (mut surprises, mut found) = (Vec::new(), (0, 0));
    for program in &programs {
        let comparison = record::compare(program);
        let name = program.strip_prefix(root()).unwrap();
        let expected = exceptions.get(name).map_or(&[][..], |exception| &exception.differences);
        if comparison.differences != expected {
            surprises.push((name, comparison.differences));
        }
        found = (found.0 + comparison.exact_lines, found.1 + comparison.lines);
    }
    assert!(surprises.is_empty(), "{surprises:#?}");
    assert_eq!((programs.len(), found), (count, lines));
}

#[test]
fn the_reference_programs() {
    check("programs", 121, (892, 906));
}

#[test]
fn batch_1() {
    check("batches/1", 40, (363, 363));
}

#[test]
fn batch_2() {
    check("batches/2", 41, (330, 340));
}

#[test]
fn batch_3() {
    check("batches/3", 41, (237, 241));
}

#[test]
fn batch_4() {
    check("batches/4", 42, (199, 221));
}

#[test]
fn batch_5() {
    check("batches/5", 41, (207, 213));
}

#[test]
fn generated_programs() {
    check("batches/generated", 37, (611, 683));
}
