//! Every guess can be replaced, and a bad replacement is refused.

use warplens::diagnostic::Severity;
use warplens::{Options, analyze};

use super::{access, analyze_with, clean, clean_with, codes, guess};

const GATHER: &str = "template <class T> __global__ void gather(const T* in, const int* at, T* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = in[at[i]];
}";

fn sectors(set: &[(&str, &str)]) -> u64 {
    let cost = access(&clean_with(GATHER, set), "in[").cost;
    cost.transactions / cost.requests
}

#[test]
fn setting_every_guess_to_its_own_value_changes_nothing() {
    let report = clean(GATHER);
    let set: Vec<_> = report.guesses.iter().map(|guess| (guess.key.as_str(), guess.value.as_str())).collect();
    let again = clean_with(GATHER, &set);
    assert_eq!(again.completed_source, report.completed_source);
    assert!(again.guesses.iter().all(|guess| guess.set) && again.diagnostics.is_empty());
}

#[test]
fn the_completed_source_is_a_whole_program_with_the_same_figures() {
    let report = clean(GATHER);
    let whole = clean(report.completed_source.as_deref().unwrap());
    assert!(whole.guesses.is_empty());
    assert_eq!(access(&whole, "in[").cost, access(&report, "in[").cost);
}

#[test]
fn other_guesses_follow_a_replaced_one() {
    let report = clean_with(GATHER, &[("n", "1000"), ("block", "64"), ("T", "double")]);
    assert_eq!(
        (guess(&report, "grid"), guess(&report, "out.length"), access(&report, "in[").width),
        ("16", "1000", 8)
    );
}

#[test]
fn the_orders_of_data_run_from_best_to_worst() {
    let [identity, sorted, local, random] =
        ["identity", "sorted", "local", "random"].map(|order| sectors(&[("at.data", order)]));
    assert!(identity == 4 && (4..=5).contains(&sorted) && (10..=16).contains(&local) && random >= 30);
    assert_eq!(sectors(&[("at.data", "[0, 8,\n16 24]")]), 4);
    assert_eq!(sectors(&[("at.range", "16")]), 2);
}

#[test]
fn the_seed_changes_the_data() {
    let total = |seed| {
        access(&analyze(GATHER, &Options { seed, ..Options::default() }).unwrap(), "in[").cost.transactions
    };
    assert_eq!(total(1), total(1));
    assert_ne!(total(1), total(2));
}

#[test]
fn a_key_applies_to_every_kernel_unless_it_names_one() {
    let two = format!("{GATHER}\n{}", GATHER.replace("gather", "other"));
    let report = clean_with(&two, &[("block", "64"), ("other.block", "16x2")]);
    assert_eq!([0, 1].map(|index| report.launches[index].block), [[64, 1, 1], [16, 2, 1]]);
}

#[test]
fn a_bad_value_is_refused_and_the_guesses_stay() {
    for (key, value) in [
        ("block", "0"),
        ("grid", "1,2,3,4"),
        ("n", "many"),
        ("n", "1 << 40"),
        ("T", "int>(); evil<int"),
        ("at.data", "1.5"),
        ("at.data", "shufled"),
        ("in.length", "-1"),
    ] {
        let report = analyze_with(GATHER, "h100", &[(key, value)]);
        assert_eq!(codes(&report, Severity::Error), ["guess"], "{key}={value}");
        assert!(report.diagnostics[0].message.starts_with(&format!("`{key}` cannot be `{value}`: it takes")));
        assert!(report.launches.is_empty() && guess(&report, key) == value);
    }
}

#[test]
fn an_unknown_key_is_noted() {
    assert_eq!(codes(&clean_with(GATHER, &[("blocks", "64")]), Severity::Note), ["guess"]);
}
