//! The kernel evaluator: what kernels compute, where lanes meet again, faults, and sampling.

mod arithmetic;
mod control;
mod faults;
mod sampling;
mod synchronisation;

use warplens::report::LaunchReport;
use warplens::{Options, Report, analyze};

/// Runs kernels under a `main` that has the managed arrays `a`, `b` and `out`, each of 4,096 `int`s.
/// `a[i]` is `i`, `b[i]` is scrambled and below 4,096, and `out` is zeros.
fn run(kernels: &str, main: &str) -> Report {
    let source = format!(
        "{kernels}
        int main() {{
            int *a, *b, *out;
            cudaMallocManaged(&a, 16384); cudaMallocManaged(&b, 16384); cudaMallocManaged(&out, 16384);
            for (unsigned i = 0; i < 4096; i++) a[i] = i, b[i] = (i * i * 2654435761u >> 13) % 4096;
            {main}
        }}"
    );
    analyze(&source, &Options::default()).unwrap()
}

fn codes(report: &Report) -> Vec<&str> {
    report.diagnostics.iter().map(|message| message.code.as_str()).collect()
}

/// What a program without faults prints.
fn output(kernels: &str, main: &str) -> String {
    let report = run(kernels, main);
    assert_eq!(report.diagnostics.iter().map(|each| each.message.as_str()).collect::<Vec<_>>(), [""; 0]);
    report.stdout.unwrap()
}

/// Checks that `int f(int i, const int* a, const int* b)` gives the same in each of 256 threads as on the
/// host, whatever the shape of the blocks.
fn agrees_with_host(functions: &str) {
    let kernel = "__global__ void k(const int* a, const int* b, int* out) {
        int i = (blockIdx.x * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
        if (i < 256) out[i] = f(i, a, b);
    }";
    let main = r#"dim3 shapes[] = {dim3(64), dim3(16, 4), dim3(7, 7)};
        for (dim3 shape : shapes) {
            k<<<6, shape>>>(a, b, out);
            cudaDeviceSynchronize();
            for (int i = 0; i < 256; i++)
                if (out[i] != f(i, a, b)) { printf("%d: %d, not %d\n", i, out[i], f(i, a, b)); break; }
        }"#;
    assert_eq!(
        output(&format!("#define BOTH __host__ __device__\n{functions}\n{kernel}"), main),
        "",
        "{functions}"
    );
}

/// The requests of the access that is written as `text`.
fn requests(launch: &LaunchReport, text: &str) -> u64 {
    launch.accesses.iter().filter(|access| access.text == text).map(|access| access.cost.requests).sum()
}
