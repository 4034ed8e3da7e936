//! The host machine: its faults, and what happens when work is skipped.

use warplens::{Options, Report, analyze};

const KERNELS: &str = "
__global__ void twice(const float* in, float* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = 2 * in[i];
}
__global__ void bump(float* data) { data[blockIdx.x * blockDim.x + threadIdx.x] += 1; }
__global__ void gather(const int* index, const float* in, float* out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = in[index[i]];
}
";

fn run(main: &str) -> Report {
    analyze(&format!("{KERNELS}int main(int argc, char** argv) {{ {main} }}"), &Options::default()).unwrap()
}

fn codes(report: &Report) -> Vec<&str> {
    report.diagnostics.iter().map(|message| message.code.as_str()).collect()
}

const SMALL: &str = "float *a, *b; cudaMallocManaged(&a, 4096); cudaMallocManaged(&b, 4096);";

#[test]
fn main_gets_its_arguments_and_gives_its_status() {
    let source =
        r#"int main(int argc, char** argv) { printf("%d %s\n", argc, argv[2]); return atoi(argv[1]); }"#;
    let report =
        analyze(source, &Options { args: vec!["7".into(), "two".into()], ..Options::default() }).unwrap();
    assert_eq!((report.stdout.as_deref(), report.exit_status), (Some("3 two\n"), Some(7)));
}

#[test]
fn loop_variables_that_swap_keep_their_values() {
    let report = run(r#"int a = argc, b = 2, c = 3, last = 0;
        for (int i = 0; i < 1000 + argc; i++) { int t = a; a = b; b = c; c = t; last = i; }
        printf("%d %d %d %d", a, b, c, last);"#);
    assert_eq!(report.stdout.as_deref(), Some("3 1 2 1000"));
}

#[test]
fn touching_device_memory_from_the_host_is_an_error() {
    let report = run("float* d; cudaMalloc(&d, 128); bump<<<1, 32>>>(d); return d[0];");
    assert_eq!(report.diagnostics[0].message, "host code reads device memory");
    assert!(report.has_errors() && !report.complete);
    assert_eq!(report.launches.len(), 1);
}

#[test]
fn a_small_overrun_on_the_host_is_survived() {
    let report = run(&format!("{SMALL} for (int i = 0; i <= 1024; i++) a[i] = i; bump<<<4, 256>>>(a);"));
    assert_eq!(codes(&report), ["host-out-of-bounds"]);
    assert_eq!(report.launches.len(), 1);
}

#[test]
fn a_launch_past_the_limits_is_refused_as_cuda_refuses_it() {
    let report = run(&format!(
        r#"{SMALL} bump<<<1, 32>>>(a); bump<<<1, 2048>>>(a); printf("%d", cudaGetLastError());"#
    ));
    assert_eq!((codes(&report), report.stdout.as_deref()), (vec!["launch-limit"], Some("9")));
    assert!(!report.complete);
}

#[test]
fn a_long_reference_loop_holds_nothing_back() {
    let report = run(&format!(
        r#"{SMALL}
        double sum = 0;
        for (long i = 0; i < 4000000000; i++) sum += i % 7;
        twice<<<4, 256>>>(a, b, 1024);
        if (sum != 11999999994.0) {{ puts("FAILED"); return 1; }}
        bump<<<4, 256>>>(b);"#
    ));
    assert_eq!(report.launches.iter().map(|launch| launch.exact).collect::<Vec<_>>(), [true, true]);
    assert_eq!((report.stdout, report.exit_status), (None, None));
}

#[test]
fn skipped_work_that_nothing_prints_leaves_the_output_whole() {
    let report = run(&format!(
        r#"{SMALL} for (long i = 0; i < 4000000000; i++) b[i & 1023] += 1;
        bump<<<4, 256>>>(a); cudaDeviceSynchronize(); printf("%g", a[5]);"#
    ));
    assert_eq!((codes(&report), report.stdout.as_deref()), (vec!["skipped"], Some("1")));
}

#[test]
fn a_check_of_sampled_results_neither_fails_nor_stops_later_launches() {
    let report = run(r#"const int n = 1 << 28;
        float *h = (float*)malloc(n * 4ul), *a, *b;
        for (int i = 0; i < n; i++) h[i] = i % 100;
        cudaMalloc(&a, n * 4ul); cudaMalloc(&b, n * 4ul);
        cudaMemcpy(a, h, n * 4ul, cudaMemcpyHostToDevice);
        twice<<<n / 256, 256>>>(a, b, n);
        cudaMemcpy(h, b, n * 4ul, cudaMemcpyDeviceToHost);
        for (int i = 0; i < n; i++) if (h[i] != 2 * (i % 100)) { puts("FAILED"); exit(1); }
        bump<<<n / 256, 256>>>(b);"#);
    assert_eq!(report.stdout, None);
    let sectors: Vec<_> = report.launches.iter().map(|launch| launch.lines[0].cost.transactions).collect();
    assert_eq!(sectors, [1 << 25, 1 << 25]);
}

#[test]
fn the_start_of_a_skipped_fill_still_feeds_a_gather() {
    let report = run("const int n = 1 << 26;
        int* index; float *a, *b;
        cudaMallocManaged(&index, n * 4ul); cudaMalloc(&a, n * 4ul); cudaMalloc(&b, n * 4ul);
        for (int i = 0; i < n; i++) index[i] = rand() % n;
        gather<<<n / 256, 256>>>(index, a, b);");
    let launch = &report.launches[0];
    let gathered = launch.accesses.iter().find(|access| access.text == "in[index[i]]").unwrap();
    assert!(!launch.exact);
    assert!(gathered.cost.transactions > 31 * gathered.cost.requests, "{:?}", gathered.cost);
}

#[test]
fn a_launch_whose_size_was_skipped_is_not_made_up() {
    let report = run(&format!(
        "{SMALL} bump<<<1, 32>>>(a); unsigned h = 1; for (long i = 0; i < 4000000000; i++) h = h * 31 + 7; bump<<<h % 4 + 1, 32>>>(a);"
    ));
    assert_eq!((report.launches.len(), report.launches[0].repeats, report.complete), (1, 1, false));
}

#[test]
fn a_timing_loop_is_folded_and_its_results_stay_known() {
    let report = run(r#"const int n = 1 << 18;
        float *a, *b; cudaMallocManaged(&a, n * 4); cudaMallocManaged(&b, n * 4); a[9] = 4;
        for (int i = 0; i < 10000; i++) twice<<<n / 256, 256>>>(a, b, n);
        cudaDeviceSynchronize(); printf("%g", b[9]);"#);
    assert_eq!(
        (report.launches.len(), report.launches[0].repeats, report.launches[0].exact),
        (1, 10_000, true)
    );
    assert_eq!(report.stdout.as_deref(), Some("8"));
}

#[test]
fn repeats_that_were_not_run_withhold_their_results() {
    let report = run(r#"float* a; cudaMallocManaged(&a, 4 << 20);
        for (int i = 0; i < 10000; i++) bump<<<4096, 256>>>(a);
        cudaDeviceSynchronize(); printf("%g", a[9]);"#);
    assert_eq!(report.launches.iter().map(|launch| launch.repeats).sum::<u64>(), 10_000);
    assert_eq!(report.stdout, None);
}

#[test]
fn a_main_that_wants_a_file_gives_way_to_inferred_launches() {
    let report = run(r#"if (argc < 2) { puts("usage: a FILE"); return 1; } bump<<<1, 32>>>(nullptr);"#);
    assert!(report.diagnostics[0].message.contains("usage: a FILE"), "{:?}", report.diagnostics);
    assert!(!report.launches.is_empty() && !report.complete && !report.has_errors());
}

#[test]
fn a_gather_through_skipped_indices_never_reads_as_clean() {
    let report = run("const int n = 1 << 26;
        int* index; float *a, *b;
        cudaMallocManaged(&index, n * 4ul); cudaMalloc(&a, n * 4ul); cudaMalloc(&b, n * 4ul);
        for (int i = n - 1; i >= 0; i--) index[i * 12345u % n] = i;
        gather<<<n / 256, 256>>>(index, a, b);");
    assert!(!report.complete && codes(&report).contains(&"unknown-data"), "{:?}", report.diagnostics);
}

#[test]
fn what_a_skipped_block_writes_out_of_order_is_not_checked() {
    for index in ["(i + 123456789u) % n", "i == 77777777 ? 5 : i / 2 + n / 2"] {
        let source = format!(
            r#"__global__ void mark(int* out, unsigned n) {{ unsigned i = blockIdx.x * 256 + threadIdx.x; out[{index}] = 1; }}
            int main() {{
                int *out, first[8], n = 1 << 28;
                cudaMallocManaged(&out, n * 4ul);
                mark<<<n / 256, 256>>>(out, n);
                cudaMemcpy(first, out, sizeof first, cudaMemcpyDeviceToHost);
                if (!first[5] || !out[5]) return 1;
                mark<<<1, 32>>>(out, n);
            }}"#
        );
        let report = analyze(&source, &Options::default()).unwrap();
        assert_eq!((report.launches.len(), report.stdout), (2, None));
    }
}
