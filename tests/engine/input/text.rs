//! Damaged, wordy and partial text gives the counters of the clean kernel.

use warplens::access::Space;
use warplens::diagnostic::Severity;

use super::{access, analyze_with, causes, clean, clean_with, codes, guess};

const KERNEL: &str = "\
__global__ void copy(const float* __restrict__ in, float* out, int n) {
    __shared__ float tile[256];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    tile[threadIdx.x] = i < n && i > -1 ? in[2 * i] : 'a';
    __syncthreads();
    if (i < n) out[i] = tile[255 - threadIdx.x];
}
";

/// Checks that a text has the kernel's figures, `shift` lines further down, and the given number of repairs.
#[track_caller]
fn check(text: &str, shift: u32, repairs: usize) {
    let rows = |text, shift| {
        let report = clean(text);
        let rows: Vec<_> = report.launches[0].lines.iter().map(|row| (row.line - shift, row.cost)).collect();
        (rows, codes(&report, Severity::Note).iter().filter(|&&code| code == "repair").count())
    };
    assert_eq!(rows(text, shift), (rows(KERNEL, 0).0, repairs));
}

fn with_margin(margin: impl Fn(usize) -> String) -> String {
    KERNEL.lines().enumerate().map(|(index, line)| format!("{}{line}\n", margin(index + 9))).collect()
}

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    check(&format!("\u{feff}{}", KERNEL.replace('\n', "\r\n").replace("    ", "\t")), 0, 0);
    check(&format!("// “ядро” — 内核 &lt;\n{}", KERNEL.replace(' ', "\u{a0}")), 1, 0);
}

#[test]
fn each_kind_of_damage_is_repaired() {
    check(&KERNEL.replace("__", ""), 0, 1);
    check(&KERNEL.replace("__global__", "**global**").replace("__shared__", "_shared_"), 0, 1);
    check(&KERNEL.replace('_', "\\_"), 0, 1);
    check(&KERNEL.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&#62;"), 0, 1);
    check(&KERNEL.replace("'a'", "‘a’").replace('-', "–"), 0, 1);
    check(&with_margin(|number| format!("{number:3}  ")), 0, 1);
    check(&with_margin(|number| format!("{number}. ")), 0, 1);
    check(&with_margin(|number| format!("{number} | ")), 0, 1);
    check(&with_margin(|_| "> ".into()), 0, 1);
    check(&KERNEL.replace("float", "\u{1b}[1;34mfloat\u{1b}[0m"), 0, 1);
    check(&KERNEL.replace("];\n}", "];\n    ...\n}"), 0, 1);
    check(&with_margin(|number| format!("{number}:")).replace("__", "").replace('<', "&lt;"), 0, 3);
}

#[test]
fn prose_is_set_aside() {
    check(&format!("Hi all,\n\nI don't see why this (my first) is slow.\nKernel 1\n{KERNEL}\nThanks"), 4, 1);
    check(&format!("## Question\n为什么这么慢？\n{KERNEL}It takes 3.2 ms for n = 1024. Any ideas?"), 2, 1);
    check(&format!("See {{this}};\n```cuda\n{KERNEL}```\nIt prints:\n```text\nx = 1;\n```\n"), 2, 1);
    check(&format!("[code]{KERNEL}[/code]"), 0, 1);
}

#[test]
fn repairs_can_be_undone() {
    let report = analyze_with(&KERNEL.replace("__", ""), "h100", &[("repair", "off")]);
    assert!(report.launches.is_empty() && !codes(&report, Severity::Error).is_empty());
    assert_eq!(guess(&report, "repair"), "off");
}

#[test]
fn words_that_only_look_damaged_are_left() {
    let report = clean(
        "const int table[] = {\n1, 2,\n2, 3,\n3, 4};\n__global__\nvoid\nk(int* shared, int global) {
            int device = global * 2;
            shared[threadIdx.x] = device * global;
        }",
    );
    assert_eq!(codes(&report, Severity::Note), [""; 0]);
}

#[test]
fn loose_statements_get_indices_arrays_and_sizes() {
    let report = clean(
        "for (int k = 0; k < width; k++)
            sum += a[row * width + k] * b[k * width + col];
        c[row * width + col] = sum",
    );
    assert_eq!(guess(&report, "row"), "blockIdx.y * blockDim.y + threadIdx.y");
    assert_eq!((access(&report, "b[").at.line, causes(&report).len()), (2, 0));
}

#[test]
fn loose_statements_may_use_tiles_and_records() {
    let report = clean("tile[threadIdx.x][threadIdx.y] = points[threadIdx.x].x + points[threadIdx.x].y;");
    assert_eq!(access(&report, "tile").space, Space::Shared);
    assert!(causes(&report).contains(&"array-of-structs") && causes(&report).contains(&"bank-conflict"));
}

#[test]
fn loose_host_statements_give_the_launch() {
    let report = clean(
        "__global__ void k(float* a, int w) { a[threadIdx.y * w + threadIdx.x] = 0; }
        and I call it like this:
        cudaMalloc(&d_a, bytes);
        dim3 threads(4, 8);
        k<<<3, threads>>>(d_a, 100);",
    );
    assert_eq!(
        (report.launches[0].grid, report.launches[0].block, guess(&report, "w")),
        ([3, 1, 1], [4, 8, 1], "100")
    );
}

#[test]
fn undefined_types_are_inferred_from_their_use() {
    let source = "__global__ void k(Mesh* mesh, Point* points, real scale) {
        int i = blockIdx.x * blockDim.x + threadIdx.x;
        if (i < mesh->count) points[i].y = points[i].x * scale + mesh->heights[mesh->cells[i]];
    }";
    let report = clean(source);
    assert_eq!(guess(&report, "Mesh"), "int count; float* heights; int* cells;");
    assert_eq!((guess(&report, "Point"), guess(&report, "real")), ("float x; float y;", "float"));
    let wider = clean_with(source, &[("Point", "float x, y, z, w;")]);
    assert_eq!(access(&wider, "points").cost.transactions, 2 * access(&report, "points").cost.transactions);
}

#[test]
fn undefined_constants_become_fields() {
    let source = "__global__ void k(const float* in, float* out) {
        __shared__ float tile[TILE][TILE];
        int x = blockIdx.x * TILE + threadIdx.x, y = blockIdx.y * TILE + threadIdx.y;
        tile[threadIdx.y][threadIdx.x] = in[y * WIDTH + x];
        __syncthreads();
        if (x < WIDTH) out[y * WIDTH + x] = ALPHA * tile[threadIdx.x][threadIdx.y] * weights[threadIdx.x];
    }";
    assert_eq!(clean(source).launches[0].block, [16, 16, 1]);
    let report = clean_with(source, &[("TILE", "8"), ("WIDTH", "1 << 5"), ("ALPHA", "2.5f")]);
    assert_eq!((report.launches[0].block, report.launches[0].grid[0]), ([8, 8, 1], 4));
}

#[test]
fn a_whole_program_keeps_its_main_when_a_constant_is_missing() {
    let source = "__global__ void k(int* a) { a[threadIdx.x] = 1; }
        int main() { int* a; cudaMalloc(&a, 4 * THREADS); k<<<1, THREADS>>>(a); printf(\"done\"); }";
    let report = clean_with(source, &[("THREADS", "96")]);
    assert_eq!((report.launches[0].block[0], report.stdout.as_deref()), (96, Some("done")));
}

#[test]
fn a_slip_of_the_keyboard_stays_an_error() {
    for body in ["int index = threadIdx.x; a[indx] = 0;", "a[threadIdx.x] = 0", "total += a[0];"] {
        let report = analyze_with(&format!("__global__ void k(float* a) {{ {body} }}"), "h100", &[]);
        assert!(report.launches.is_empty() && codes(&report, Severity::Error).len() == 1, "{body}");
    }
}

#[test]
fn text_without_code_says_so() {
    for text in ["", "Why is my kernel so slow?", "int twice(int x) { return 2 * x; }"] {
        assert_eq!(codes(&analyze_with(text, "h100", &[]), Severity::Error), ["no-kernel"], "{text}");
    }
}

#[test]
fn every_prefix_of_a_paste_gives_counters_or_a_message() {
    let text = format!("Why is this slow?\n{}", KERNEL.replace("__global__", "template <class T> global"));
    for end in (0..text.len()).step_by(5) {
        let report = analyze_with(&text[..end], "h100", &[]);
        assert!(
            !report.launches.is_empty() || !codes(&report, Severity::Error).is_empty(),
            "{}",
            &text[..end]
        );
    }
}

#[test]
fn versions_that_prose_parts_are_compared_but_steps_are_joined() {
    let report =
        clean("Version 1:\na[threadIdx.x * 32] = 0;\nVersion 2:\na[threadIdx.x] = 0;\nWhich is faster?");
    assert_eq!(report.launches.len(), 2);
    assert_eq!(clean("int at = 2 * threadIdx.x;\nand then I do this:\na[at] = 0;").launches.len(), 1);
}

#[test]
fn a_launch_in_a_sentence_gives_the_shape() {
    let report =
        clean(&format!("{KERNEL}and I launch it as copy<<<10, 256>>>(d_in, d_out, 2500). Why is it slow?"));
    assert_eq!((report.launches[0].grid[0], guess(&report, "n")), (10, "2500"));
}

#[test]
fn an_undeclared_array_has_the_type_that_is_read_from_it() {
    let report =
        clean("struct Body { float x, y, z; };\nBody body = bodies[threadIdx.x];\natomicAdd(total, body.x);");
    assert_eq!((guess(&report, "bodies.type"), guess(&report, "total.type")), ("Body", "float"));
}

#[test]
fn a_function_that_works_on_threads_is_run_as_a_kernel() {
    for head in ["void", "static __device__ inline void", "template <int SIZE> __device__ void"] {
        assert_eq!(causes(&clean(&format!("{head} f(float* a) {{ a[2 * threadIdx.x] = 0; }}"))), ["strided"]);
    }
}

#[test]
fn an_undefined_helper_gets_a_stand_in_and_a_warning() {
    let source =
        "__global__ void k(float* a, float* b) { a[threadIdx.x] = blend(a[0], b[1]) + fetch(b, 2); }";
    let report = analyze_with(source, "h100", &[]);
    assert_eq!(codes(&report, Severity::Warning), ["function-left-out"; 2]);
    assert_eq!((report.launches[0].accesses.len(), report.complete), (3, false));
}
