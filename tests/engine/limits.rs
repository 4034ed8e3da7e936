//! Hostile and half-typed input ends in a result or a message that names the limit.

use warplens::{Options, Report, analyze};

/// Runs with the stack that the wasm build has.
fn run(source: String) -> Report {
    let thread = std::thread::Builder::new().stack_size(8 << 20);
    thread.spawn(move || analyze(&source, &Options::default()).unwrap()).unwrap().join().unwrap()
}

fn program(top: &str, kernel: &str, main: &str) -> String {
    format!(
        "{top}\n__global__ void k(volatile int* a) {{ {kernel} }}
        int main() {{ int* a; cudaMallocManaged(&a, 4096); {main}; k<<<2, 64>>>(a); }}"
    )
}

#[track_caller]
fn assert_stopped(source: String, code: &str) {
    let report = run(source);
    assert!(report.diagnostics.iter().any(|message| message.code == code), "{:?}", report.diagnostics);
    assert!(!report.complete);
}

#[test]
fn endless_loops_are_stopped() {
    assert_stopped(program("", "", "for (;;) a[0]++"), "limit");
    assert_stopped(program("", "for (;;) a[0]++;", ""), "limit");
    assert_stopped(program("", "a[0] = 1;", "for (;;) k<<<1, 1>>>(a)"), "limit");
}

#[test]
fn endless_recursion_is_stopped() {
    let function = "__host__ __device__ int f(volatile int* a) { int x = f(a); return x + *a; }";
    assert_stopped(program(function, "", "a[0] = f(a)"), "limit");
    assert_stopped(program(function, "a[0] = f(a);", ""), "limit");
}

#[test]
fn bombs_are_stopped() {
    let macros: String = (0..40).map(|n| format!("#define M{} M{n} + M{n}\n", n + 1)).collect();
    assert_stopped(program(&format!("#define M0 1\n{macros}"), "a[0] = M40;", ""), "limit");
    let deep = "template <int N> struct T { static const int v = T<N + 1>::v; };";
    assert_stopped(program(deep, "a[0] = T<0>::v;", ""), "limit");
    let wide = "template <int N, long K> __device__ int f() { if constexpr (N == 0) return K; else return f<N - 1, 2 * K>() + f<N - 1, 2 * K + 1>(); }";
    assert_stopped(program(wide, "a[0] = f<50, 1>();", ""), "limit");
}

#[test]
fn a_huge_source_is_refused() {
    assert_stopped(";".repeat(8 << 20), "limit");
}

#[test]
fn deep_nesting_is_refused() {
    for (open, close) in [("(", ")"), ("{", "}"), ("a[", "]"), ("-", ""), ("1 + ", ""), ("if (1) ", "")] {
        let nest = format!("{}1{}", open.repeat(100_000), close.repeat(100_000)).replace("--", "- -");
        assert_stopped(program("", &format!("{nest};"), ""), "limit");
    }
}

#[test]
fn spin_waits_between_warps_and_blocks_end() {
    for waiter in ["threadIdx.x == 0", "blockIdx.x == 0"] {
        let report = run(program("", &format!("if ({waiter}) while (a[0] == 0) {{}} else a[0] = 1;"), ""));
        assert!(report.complete || report.has_errors());
        assert_eq!(report.launches.len(), 1);
    }
}

#[test]
fn a_terabyte_is_refused_as_cuda_refuses_it() {
    let report = run(program(
        "",
        "",
        r#"char* p; printf("%d %d", cudaMalloc(&p, 1ul << 40), malloc(1ul << 40) == nullptr)"#,
    ));
    assert_eq!(report.stdout.as_deref(), Some("2 1"));
}

#[test]
fn wild_pointers_are_named() {
    assert_stopped(program("", "", "*(int*)0x123456789abcdef0 = 1"), "crash");
    let report = run(program("", "*(int*)0x123456789abcdef0 = 1;", ""));
    assert_eq!(report.diagnostics[0].at.line, 2);
}

#[test]
fn endless_output_is_cut() {
    let report = run(program("", "", r#"for (int i = 0; i < 1000000; i++) printf("%1000d", i)"#));
    assert!(report.stdout.is_none_or(|text| text.len() < 64 << 20));
    assert!(!report.diagnostics.is_empty());
}

#[test]
fn every_prefix_of_a_lesson_gives_a_result_or_a_diagnostic() {
    let lessons =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/hardware/programs/lessons")).unwrap();
    let paths = lessons.map(|entry| entry.unwrap().path()).filter(|path| path.extension().unwrap() == "cu");
    for path in paths {
        let source = std::fs::read_to_string(&path).unwrap();
        for (end, _) in source.char_indices() {
            let report = analyze(&source[..end], &Options::default()).unwrap();
            assert!(
                !(report.launches.is_empty() && report.diagnostics.is_empty()),
                "{} at {end}",
                path.display()
            );
        }
    }
}
