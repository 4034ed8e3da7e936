//! Causes, fixes and times.
//!
//! Each program in tests/advice marks its worst line with `// => cause`, or has no mark and is clean. It may
//! start with `// gpu: ID`, and with `// fix: none` where none of our edits mends it.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use warplens::options::Options;
use warplens::report::{Fix, Report};

fn run(source: &str, gpu: &str, fixes: bool) -> Report {
    let headers = BTreeMap::from([
        ("../buffers.h".to_owned(), include_str!("../advice/buffers.h").to_owned()),
        ("../zeros.h".to_owned(), include_str!("../hardware/timing/zeros.h").to_owned()),
    ]);
    warplens::analyze(source, &Options { gpu: Some(gpu.into()), fixes, headers, ..Options::default() })
        .unwrap()
}

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(path)).unwrap()
}

fn gpu_of(source: &str) -> &str {
    source.lines().find_map(|line| line.strip_prefix("// gpu: ")).unwrap_or("h100")
}

fn excess(report: &Report) -> u64 {
    let of_launch = |launch: &warplens::report::LaunchReport| -> u64 {
        launch
            .lines
            .iter()
            .map(|line| (line.cost.transactions - line.cost.ideal_transactions) * launch.repeats)
            .sum()
    };
    report.launches.iter().map(of_launch).sum()
}

/// The worst finding is the marked one, and its fix halves the excess and prints the same.
fn check_folder(folder: &str) {
    let files =
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/advice").join(folder)).unwrap();
    for path in files.map(|file| file.unwrap().path()) {
        let (name, source) = (path.display(), fs::read_to_string(&path).unwrap());
        let marks =
            source.lines().zip(1..).filter_map(|(line, number)| Some((number, line.split_once("// => ")?.1)));
        let marks: Vec<(u32, &str)> = marks.collect();
        let report = run(&source, gpu_of(&source), true);
        assert!(report.complete, "{name}: {:?}", report.diagnostics);
        let Some(worst) = report.findings.first() else {
            assert_eq!(marks, [], "{name} has no finding");
            continue;
        };
        assert!(marks.contains(&(worst.at.line, &worst.cause)), "{name}: {worst:?}");
        assert_eq!(worst.fix.is_none(), source.contains("// fix: none"), "{name}: {worst:?}");
        if let Some(fix) = &worst.fix {
            let fixed = run(&fix.source, gpu_of(&source), false);
            assert_eq!(fixed.stdout, report.stdout, "{name}");
            assert!(2 * excess(&fixed) <= excess(&report), "{name}: {}", fix.source);
        }
    }
}

#[test]
fn swapped_dimensions_are_swapped_back() {
    check_folder("swapped");
}

#[test]
fn chunks_are_interleaved() {
    check_folder("chunks");
}

#[test]
fn transpositions_and_rows_are_staged() {
    check_folder("strided");
}

#[test]
fn records_are_aligned_split_or_staged() {
    check_folder("records");
}

#[test]
fn tiles_are_padded_or_swizzled() {
    check_folder("banks");
}

#[test]
fn reversals_go_through_shared_memory_on_g80() {
    check_folder("order");
}

#[test]
fn the_other_causes_are_named() {
    check_folder("other");
}

#[test]
fn clean_programs_have_no_finding() {
    check_folder("clean");
}

fn fix_of(source: &str) -> Option<Fix> {
    run(source, gpu_of(source), true).findings.remove(0).fix
}

#[test]
fn the_cause_is_given_in_the_programs_own_names() {
    let finding = run(&read("advice/swapped/add_with_guard.cu"), "h100", false).findings.remove(0);
    let expected = "neighbouring threads differ in `row`, so they are `cols` × 4 = 672 B apart";
    assert!(finding.message.contains(expected), "{}", finding.message);
    assert!(!finding.minor && finding.fix.is_none());
}

#[test]
fn a_finding_in_a_helper_names_the_call() {
    let finding = run(&read("advice/records/updated_in_place.cu"), "h100", false).findings.remove(0);
    assert_eq!(finding.call.map(|call| call.line), Some(12));
    assert!(finding.message.contains("`v[i].shift(1.5)`"), "{}", finding.message);
}

#[test]
fn a_small_offset_is_minor() {
    assert!(run(&read("advice/other/offset.cu"), "h100", false).findings[0].minor);
}

#[test]
fn the_smallest_padding_is_the_whole_edit() {
    let source = read("advice/banks/transpose.cu");
    assert_eq!(fix_of(&source).unwrap().source, source.replace("[TILE][TILE]", "[TILE][TILE + 1]"));
}

#[test]
fn an_edit_keeps_tabs_and_line_endings() {
    let source = read("advice/strided/transpose_store.cu").replace("    ", "\t").replace('\n', "\r\n");
    let fixed = fix_of(&source).unwrap().source;
    assert!(!fixed.contains("    ") && !fixed.replace("\r\n", "").contains('\n'), "{fixed}");
    assert!(fixed.contains("// Rows become columns."));
}

/// Interleaving would give each thread other elements to sum, which zeros cannot show.
#[test]
fn an_edit_that_is_right_only_on_zeros_is_refused() {
    let source = read("advice/chunks/partial_sums.cu").replace("random_buffer", "zeros");
    let fix = fix_of(&format!("#include \"../zeros.h\"\n{source}")).unwrap();
    assert_eq!(fix.title, "Stage the rows in a shared tile");
    assert!(fix.note.contains("varied data"), "{}", fix.note);
}

#[test]
fn pointers_to_one_buffer_are_not_restricted() {
    let source = read("advice/other/sum_in_memory.cu").replace(">>>(m, sums)", ">>>(m + 2 * N, m)");
    assert!(fix_of(&source.replace("<float>(K * N)", "<float>((K + 2) * N)")).is_none());
}

/// How many times slower a copy of 2^18 floats is estimated to be with an index other than `i`.
fn slowdown(gpu: &str, index: &str) -> f64 {
    let source = String::from(
        "#include \"../zeros.h\"
        __global__ void copy(const float *a, float *b) {
            int i = blockIdx.x * blockDim.x + threadIdx.x;
            b[INDEX] = a[INDEX];
        }
        int main() { copy<<<1024, 256>>>(zeros<float>(1 << 24), zeros<float>(1 << 24)); }",
    );
    let time = |index| {
        let launch = run(&source.replace("INDEX", index), gpu, false).launches.remove(0);
        assert_eq!(launch.estimated_us, None);
        launch.limit.relative_time
    };
    time(index) / time("i")
}

/// The measured ratios are those of the bandwidths in NVIDIA's best-practices guide.
#[test]
fn old_gpus_get_ratios_near_the_published_ones_and_no_times() {
    for (gpu, index, measured) in [
        ("g80", "i + 1", 74.0 / 7.0),
        ("g80", "i * 2", 61.0 / 7.5),
        ("gt200", "i + 1", 120.0 / 70.0),
        ("gt200", "i * 2", 112.0 / 60.0),
        ("gt200", "i * 8", 112.0 / 13.0),
    ] {
        let error = slowdown(gpu, index) / measured;
        assert!((1.0 / 1.5..1.5).contains(&error), "{gpu}, {index}: off by {error}");
    }
}

/// tests/hardware/timing/score.py scores all the pairs; these two are quick.
#[test]
fn h100_times_are_near_the_measured_ones() {
    let table = read("hardware/timing/measured.tsv");
    for pair in ["calibration/stride_8", "calibration/struct_all_fields"] {
        let row = table.lines().find_map(|line| line.strip_prefix(pair)).unwrap();
        let report = run(&read(&format!("hardware/timing/{pair}.cu")), "h100", false);
        assert_eq!(report.launches.len(), 2);
        for (launch, measured) in report.launches.iter().zip(row.split_whitespace()) {
            let error = launch.estimated_us.unwrap() / measured.parse::<f64>().unwrap();
            assert!((0.8..1.25).contains(&error) && launch.limit.kind == "dram", "{pair}: off by {error}");
        }
    }
}

#[test]
fn each_paste_gets_its_cause() {
    for (paste, gpu, causes) in [
        ("loose_statement", "g80", &["lane-order"][..]),
        ("loose_statement", "gt200", &[]),
        ("two_kernels_and_prose", "h100", &["dead-access"]),
        ("pitched_statements", "h100", &["swapped-dimensions", "bank-conflict"]),
        ("float_indexed_gather", "h100", &["data-dependent"]),
        ("float_indexed_gather", "g80", &["data-dependent", "narrow-words"]),
    ] {
        let report = run(&read(&format!("pastes/{paste}.txt")), gpu, false);
        let mut found: Vec<&str> = report.findings.iter().map(|finding| finding.cause.as_str()).collect();
        found.dedup();
        assert_eq!(found, causes, "{paste} on {gpu}");
    }
}

#[test]
fn a_loose_statement_is_fixed_in_its_own_text_with_its_guesses_held() {
    let fix = run(&read("pastes/loose_statement.txt"), "g80", true).findings.remove(0).fix.unwrap();
    assert!(
        fix.source.contains("buffer[mirrored] = input[") && !fix.source.contains("__global__"),
        "{}",
        fix.source
    );
    let options =
        Options { gpu: Some("g80".into()), set: fix.set.into_iter().collect(), ..Options::default() };
    let fixed = warplens::analyze(&fix.source, &options).unwrap();
    assert!(fixed.findings.is_empty() && fixed.launches.len() == 1);
}

#[test]
fn lines_are_added_to_a_numbered_paste_only_once_it_is_repaired() {
    let paste = "Why is this slow?

1  __global__ void sums(const float *m, float *out, int rows, int cols) {
2      int r = blockIdx.x * blockDim.x + threadIdx.x;
3      if (r &lt; rows) {
4          float s = 0;
5          for (int c = 0; c &lt; cols; c++) s += m[r * cols + c];
6          out[r] = s;
7      }
8  }
";
    let fixed = fix_of(paste).unwrap().source;
    assert!(
        fixed.contains("__shared__") && fixed.contains("Why is this slow?") && !fixed.contains("&lt;"),
        "{fixed}"
    );
}

#[test]
fn a_fix_for_a_large_launch_says_how_little_was_compared() {
    let source = read("hardware/timing/unseen/blur_bytes_swapped.cu");
    let fix = fix_of(&source).unwrap();
    assert!(fix.note.contains("only 4 of its blocks") && fix.speedup > 5.0, "{}", fix.note);
}

#[test]
fn a_gather_on_skipped_indices_does_not_read_as_clean() {
    let source = "#include <cstdlib>
        __global__ void gather(const float *a, const int *index, float *b) { b[threadIdx.x] = a[index[threadIdx.x]]; }
        int main() {
            int *index;
            float *a, *b;
            cudaMallocManaged(&index, 1024), cudaMalloc(&a, 1024), cudaMalloc(&b, 1024);
            for (long i = 0; i < 4000000000; i++) index[i % 256] = rand() % 256;
            gather<<<1, 256>>>(a, index, b);
        }";
    let finding = run(source, "h100", false).findings.remove(0);
    assert_eq!(finding.cause, "data-dependent");
    assert!(
        finding.message.contains("4 sectors if lanes get neighbouring elements, and up to 32"),
        "{}",
        finding.message
    );
}
