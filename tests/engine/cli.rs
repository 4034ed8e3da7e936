//! The command, run as a user runs it.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;

const REVERSE: &str = include_str!("../hardware/programs/lessons/reverse_global.cu");

/// The exit status and standard output.
fn warplens(args: &[&str], stdin: &[u8]) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_warplens"));
    let mut child = command
        .args(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    _ = child.stdin.take().unwrap().write_all(stdin);
    let output = child.wait_with_output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

fn json(args: &[&str], stdin: &[u8]) -> Value {
    serde_json::from_str(&warplens(&[args, &["--json"]].concat(), stdin).1).unwrap()
}

fn file(name: &str, bytes: &[u8]) -> String {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("cli-{}", std::process::id()));
    let path = folder.join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, bytes).unwrap();
    path.display().to_string()
}

#[test]
fn the_source_is_annotated_by_line() {
    let (status, text) = warplens(&["analyze", "-", "--gpu", "8600M GT"], REVERSE.as_bytes());
    assert_eq!(status, 0);
    assert!(text.contains("out[n - 1 - i] = value;"), "{text}");
    assert!(
        text.contains("global store: 512 requests, 16,384 transactions (ideal 1,024), 12.5% of bytes used"),
        "{text}"
    );
    assert!(text.contains("finding[lane-order]") && text.contains("checked fix"), "{text}");
}

#[test]
fn the_exit_status_tells_faults_from_wrong_usage() {
    let faulty = b"__global__ void k(int* a) { a[0] = ; }\nint main() { k<<<1, 1>>>(0); }";
    assert_eq!(warplens(&["analyze", "-"], faulty).0, 1);
    assert_eq!(json(&["analyze", "-"], faulty)["diagnostics"][0]["line"], 1);
    assert_eq!(warplens(&["analyze", "-", "--gpu", "voodoo"], b"").0, 2);
    assert_eq!(warplens(&["analyze", "no/such/file.cu"], b"").0, 2);
}

#[test]
fn a_threshold_fails_waste_and_incomplete_analyses() {
    let gate = |gpu, source: &str| {
        warplens(&["analyze", "-", "--gpu", gpu, "--min-efficiency", "80"], source.as_bytes()).0
    };
    assert_eq!((gate("h100", REVERSE), gate("g80", REVERSE)), (0, 1));
    assert_eq!(
        gate(
            "h100",
            &REVERSE.replace("int value = in[i];", "int value = in[i]; asm(\"wgmma.fence.sync.aligned;\");")
        ),
        1
    );
    assert_eq!(gate("h100", "int main() {}"), 1);
}

#[test]
fn macros_and_headers_come_from_flags() {
    let header = file("include/sizes.h", b"#include \"inner.h\"\n#define THREADS (WARPS * LANES)\n");
    file("include/inner.h", b"#define LANES 32\n");
    let source = b"#include <sizes.h>\n__global__ void k(int* a) { a[threadIdx.x] = 1; }
        int main() { int* a; cudaMalloc(&a, 4096); k<<<1, THREADS>>>(a); }";
    let report = json(&["analyze", "-", "-DWARPS=3", "-I", header.trim_end_matches("sizes.h")], source);
    assert_eq!(report["launches"][0]["block"][0], 96);
}

#[test]
fn encodings_change_nothing() {
    let launches = |bytes: &[u8]| json(&["analyze", "-"], bytes)["launches"][0]["lines"].clone();
    let utf16: Vec<u8> = format!("\u{feff}{REVERSE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = [b"/* d\xe9j\xe0 */", REVERSE.replace('\n', "\r\n").as_bytes()].concat();
    assert_eq!(launches(&utf16), launches(REVERSE.as_bytes()));
    assert_eq!(launches(&latin1), launches(REVERSE.as_bytes()));
}

#[test]
fn a_fix_keeps_the_other_bytes_and_can_be_undone() {
    let original = [b"// d\xe9j\xe0\n", REVERSE.as_bytes()].concat();
    let path = file("fix.cu", &original);
    assert_eq!(warplens(&["fix", &path, "--gpu", "g80"], b"").0, 0);
    assert!(std::fs::read(&path).unwrap().starts_with(b"// d\xe9j\xe0\n"));
    assert_eq!(json(&["analyze", &path, "--gpu", "g80"], b"")["findings"], serde_json::json!([]));
    assert_eq!(warplens(&["fix", &path, "--undo"], b"").0, 0);
    assert_eq!(std::fs::read(&path).unwrap(), original);
}

#[test]
fn data_that_feeds_an_address_shows_its_best_and_worst_case() {
    let kernel = b"__global__ void k(const int* at, float* out) { out[at[threadIdx.x]] = 1; }";
    let (_, text) = warplens(
        &["analyze", "-", "--set", "block=32", "--set", "grid=1", "--set", "at.range=1000000"],
        kernel,
    );
    assert!(
        text.contains("By at.data: 8 transactions at best (identity), and 36 at worst (random)."),
        "{text}"
    );
}

#[test]
fn escape_sequences_never_reach_the_terminal() {
    let source = REVERSE
        .replace("return 0;", "printf(\"\\033]0;x\\007\"); return 0;")
        .replace("= value;", "= value; // \x1b[2J");
    let (_, text) = warplens(&["analyze", "-"], source.as_bytes());
    assert!(text.contains("]0;x") && text.contains("[2J") && !text.contains(['\x1b', '\x07']), "{text}");
}

#[test]
fn generations_are_listed_and_compared() {
    assert!(
        warplens(&["gpus"], b"")
            .1
            .lines()
            .any(|line| line.starts_with("h100") && line.contains("checked on hardware"))
    );
    let (_, table) = warplens(&["compare", "-", "--gpus", "g80,h100"], REVERSE.as_bytes());
    let row = table.lines().find(|line| line.contains("out[n - 1 - i]")).unwrap();
    assert!(row.contains("16,384 (1,024) 12.5%") && row.contains("2,048 (2,048) 100%"), "{table}");
}
