//! Past its budget, a launch is estimated closely, marked as an estimate, and leaves unknown data.

use warplens::Options;
use warplens::coalescer::cost;
use warplens::measure::{Measurement, Meter};
use warplens::run::Run;

use super::{codes, run};

/// Measures a program's only launch exactly, and with a budget of a sixth of that work.
fn exact_and_sampled(kernel: &str, launch: &str) -> (Measurement, Measurement) {
    let source = format!(
        "__global__ void k(const float* in, float* out, int n) {{ {kernel} }}
        int main() {{ float *in, *out; cudaMalloc(&in, 1 << 24); cudaMalloc(&out, 1 << 24); {launch} }}"
    );
    let run = Run::new(&source, &Options { exact: true, ..Options::default() }, &mut |_| {}).unwrap();
    let exact = run.launches[0].measurement.clone();
    let (mut world, mut meter) = (run.world_before(0), Meter::new(run.module.clone()));
    let sampled = meter.measure(&mut world, &run.launches[0].launch, Some(exact.work / 6), &mut |_| {});
    assert_eq!(world.diagnostics, []);
    (exact, sampled)
}

fn is_close(kernel: &str, launch: &str) {
    let (exact, sampled) = exact_and_sampled(kernel, launch);
    assert!(
        exact.exact && !sampled.exact && sampled.work < exact.work / 2,
        "{} of {}",
        sampled.work,
        exact.work
    );
    assert_eq!(exact.accesses.len(), sampled.accesses.len());
    for (exact, sampled) in exact.accesses.iter().zip(&sampled.accesses) {
        for (exact, sampled) in [
            (exact.cost.requests, sampled.cost.requests),
            (exact.cost.transactions, sampled.cost.transactions),
        ] {
            assert!(exact.abs_diff(sampled) * 50 <= exact, "{sampled} for {exact} in {kernel}");
        }
    }
}

const XY: &str = "int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;";

#[test]
fn sampled_blocks_cover_edges_odd_pitches_and_triangles() {
    let launch = "k<<<dim3(63, 250), dim3(32, 8)>>>(in, out, 1999);";
    is_close(
        &format!("{XY} if (x > 0 && x < n && y < n - 1) out[y * n + x] = in[y * n + x - 1] + in[x * n + y];"),
        launch,
    );
    is_close(&format!("{XY} if (x <= y) out[y * n + x] = in[y * n + x];"), launch);
}

#[test]
fn long_loops_are_extrapolated() {
    is_close("for (int i = 0; i < n; i++) out[i] += in[i];", "k<<<1, 1>>>(in, out, 400001);");
    let strided = format!("{XY} for (size_t i = x; i < n; i += gridDim.x * blockDim.x) out[i] = in[i + 1];");
    is_close(&strided, "k<<<2, 33>>>(in, out, 4000000);");
    let triangle = "for (int i = 0; i < n; i++) for (int j = 0; j < i; j++) out[i] += in[j + threadIdx.x];";
    is_close(triangle, "k<<<1, 32>>>(in, out, 1500);");
}

#[test]
fn the_warps_of_a_block_skip_the_same_iterations_of_a_loop_with_barriers() {
    let kernel = "__shared__ float s[96];
        for (int i = 0; i < n; i++) { s[threadIdx.x] = in[i + threadIdx.x]; __syncthreads(); out[i] = s[95 - threadIdx.x]; __syncthreads(); }";
    is_close(kernel, "k<<<1, 96>>>(in, out, 50000);");
}

#[test]
fn samples_of_requests_add_up_to_the_totals() {
    let kernel = format!("{XY} if (x < n) out[3 * x + 1] = in[x * 2654435761u >> 12];");
    let (exact, _) = exact_and_sampled(&kernel, "k<<<400, 100>>>(in, out, 39990);");
    for access in &exact.accesses {
        assert_eq!(access.samples.iter().map(|sample| sample.count).sum::<u64>(), access.cost.requests);
    }
    let store = &exact.accesses[1];
    let sectors =
        store.samples.iter().map(|each| each.count * cost(&warplens::gpu::H100, &each.request).transactions);
    assert_eq!((store.samples_complete, sectors.sum()), (true, store.cost.transactions));
}

#[test]
fn what_rests_on_skipped_work_is_never_exact() {
    let report = run(
        "__global__ void fill(int* index) { index[blockIdx.x * 256ul + threadIdx.x] = threadIdx.x; }
        __global__ void copy(const int* in, int* out) { out[threadIdx.x] = in[threadIdx.x + (1 << 29)]; }
        __global__ void gather(const int* index, const int* in, int* out) { out[threadIdx.x] = in[index[threadIdx.x] - 1]; }",
        r#"int* big; cudaMalloc(&big, 4ul << 30);
        fill<<<1 << 22, 256>>>(big); copy<<<1, 32>>>(big, b); gather<<<1, 32>>>(b, a, out);
        cudaDeviceSynchronize(); printf("%d", out[0]);"#,
    );
    assert_eq!(report.launches.iter().map(|launch| launch.exact).collect::<Vec<_>>(), [false, true, false]);
    assert_eq!(report.launches[0].lines[0].cost.transactions, 1 << 27);
    assert!(codes(&report).contains(&"unknown-data") && !codes(&report).contains(&"out-of-bounds"));
    assert_eq!(report.stdout, None);
}

#[test]
fn a_gather_is_sampled_on_the_indices_that_the_first_blocks_of_a_sampled_launch_wrote() {
    let report = run(
        "__global__ void fill(int* index) { int i = blockIdx.x * 256 + threadIdx.x; index[i] = i % 32 * 8; }
        __global__ void gather(const int* index, const int* in, int* out) {
            int i = blockIdx.x * 256 + threadIdx.x;
            out[i] = in[index[i]];
        }",
        "int *index, *big; cudaMalloc(&index, 4ul << 30); cudaMalloc(&big, 4ul << 30);
        fill<<<1 << 22, 256>>>(index); gather<<<1 << 22, 256>>>(index, a, big);",
    );
    let sectors = report.launches[1].accesses[1].cost.transactions;
    assert!(sectors.abs_diff(1 << 30) < 1 << 20, "{sectors}");
    assert!(!report.launches[1].exact && !codes(&report).contains(&"unknown-data"));
}

#[test]
fn blocks_that_retry_an_atomic_are_sampled_like_any_others() {
    let report = run(
        "__global__ void largest(int* out) {
            int seen, old = *out, own = blockIdx.x * 256 + threadIdx.x;
            do { seen = old; old = atomicCAS(out, seen, max(seen, own)); } while (old != seen);
        }",
        "largest<<<1 << 20, 256>>>(out);",
    );
    assert!(!report.has_errors() && !report.launches[0].exact);
    assert_eq!(report.launches[0].accesses[0].cost.requests, 1 << 23);
}
