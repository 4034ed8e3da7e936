//! What a real GPU printed and counted for a program, and how a report differs from that.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::Deserialize;
use warplens::access::{AccessOp, Space};
use warplens::report::LaunchReport;
use warplens::{Options, analyze};

/// A record holds no more launches than this.
const RECORDED_LAUNCHES: usize = 12;

#[derive(Deserialize)]
struct Record {
    stdout: Option<String>,
    launches: Vec<Launch>,
}

#[derive(Deserialize)]
struct Launch {
    grid: [u32; 3],
    block: [u32; 3],
    global_requests: BTreeMap<AccessOp, u64>,
    lines: Vec<Line>,
}

#[derive(Deserialize)]
struct Line {
    line: u32,
    space: Space,
    op: AccessOp,
    transactions: u64,
    ideal_transactions: u64,
}

/// How one program's report compares with its record.
#[derive(Default)]
pub struct Comparison {
    /// The launches' totals that differ, such as "launch 0, shared load: 96, the GPU 128".
    pub differences: Vec<String>,
    pub lines: usize,
    pub exact_lines: usize,
}

/// Panics unless the program runs, makes the recorded launches and prints the recorded output.
pub fn compare(program: &Path) -> Comparison {
    let read = |path: &Path| std::fs::read_to_string(path).unwrap();
    let record: Record = serde_json::from_str(&read(&program.with_extension("json"))).unwrap();
    let report = analyze(&read(program), &Options::default()).unwrap();
    assert!(!report.has_errors(), "{program:?}: {:?}", report.diagnostics);
    if let Some(expected) = &record.stdout {
        let printed = report.stdout.as_deref().unwrap_or_default();
        assert!(is_same_output(printed, expected), "{program:?} printed {printed:?}, the GPU {expected:?}");
    }

    let repeated = report.launches.iter().flat_map(|launch| (0..launch.repeats).map(move |_| launch));
    let launches: Vec<_> = repeated.take(RECORDED_LAUNCHES).collect();
    let shapes = launches.iter().map(|launch| (launch.grid, launch.block));
    assert!(shapes.eq(record.launches.iter().map(|launch| (launch.grid, launch.block))), "{program:?}");

    let mut comparison = Comparison::default();
    for (index, (ours, theirs)) in launches.into_iter().zip(&record.launches).enumerate() {
        comparison.add(index, ours, theirs);
    }
    comparison
}

/// Transactions and their ideal, by line, for global and shared loads and stores.
type Tally = BTreeMap<(Space, AccessOp, u32), [u64; 2]>;

fn tally(lines: impl Iterator<Item = ((Space, AccessOp, u32), [u64; 2])>) -> Tally {
    let mut tally = Tally::new();
    for (key @ (space, op, _), figures) in lines {
        if matches!(space, Space::Global | Space::Shared) && op != AccessOp::Atomic && figures[0] > 0 {
            let sums = tally.entry(key).or_default();
            *sums = [sums[0] + figures[0], sums[1] + figures[1]];
        }
    }
    tally
}

impl Comparison {
    fn add(&mut self, index: usize, ours: &LaunchReport, theirs: &Launch) {
        let rows = ours.lines.iter();
        let got = tally(
            rows.map(|it| ((it.space, it.op, it.line), [it.cost.transactions, it.cost.ideal_transactions])),
        );
        let rows = theirs.lines.iter();
        let want =
            tally(rows.map(|it| ((it.space, it.op, it.line), [it.transactions, it.ideal_transactions])));
        let keys: BTreeSet<_> = got.keys().chain(want.keys()).collect();
        self.lines += keys.len();
        self.exact_lines += keys.iter().filter(|key| got.get(key) == want.get(key)).count();

        let mut check = |what: String, got: u64, want: u64| {
            if got != want {
                self.differences.push(format!("launch {index}, {what}: {got}, the GPU {want}"));
            }
        };
        for (space, op) in keys.iter().map(|key| (key.0, key.1)).collect::<BTreeSet<_>>() {
            let total = |tally: &Tally| {
                tally.range((space, op, 0)..=(space, op, u32::MAX)).map(|line| line.1[0]).sum()
            };
            check(format!("{space} {op}"), total(&got), total(&want));
        }
        for (&op, &requests) in &theirs.global_requests {
            let rows = ours.lines.iter().filter(|row| (row.space, row.op) == (Space::Global, op));
            check(format!("global {op} requests"), rows.map(|row| row.cost.requests).sum(), requests);
        }
    }
}

/// Equal text, but that floating-point figures may differ by 0.1%, as fused and fast maths make them.
fn is_same_output(got: &str, want: &str) -> bool {
    let words =
        |text| str::split(text, |c: char| !c.is_alphanumeric() && !".-+".contains(c)).collect::<Vec<_>>();
    let is_close = |(a, b): (&&str, &&str)| match (a.parse::<f64>(), b.parse::<f64>()) {
        _ if a == b => true,
        (Ok(x), Ok(y)) => b.contains(['.', 'e']) && (x - y).abs() <= 1e-3 * x.abs().max(y.abs()),
        _ => false,
    };
    let (got, want) = (words(got), words(want));
    got.len() == want.len() && got.iter().zip(&want).all(is_close)
}
