//! The optimiser keeps what a program computes, and does to its accesses what nvcc does.

mod accesses;
mod equivalence;
mod random;
mod remarks;

use warplens::report::LaunchReport;
use warplens::{Options, analyze};

/// Runs one warp of a kernel with this body.
///
/// `flag[x]` is `x % 2`, `count[x]` is `x % 10`, and `n` is 6. The shared array `tile` is set, and is read
/// afterwards, by volatile accesses on other lines.
fn launch(body: &str, options: &Options) -> LaunchReport {
    let source = format!(
        r#"__device__ void touch(volatile float* p) {{ p[threadIdx.x] = p[threadIdx.x ^ 1]; __syncthreads(); }}
        struct __align__(32) Eight {{ float v[8]; }};
        __global__ void kernel(int* flag, int* count, float* a, float* b, float* out, float4* v,
                               float* __restrict__ own, int n) {{
            __shared__ float tile[1024]; int x = threadIdx.x; float sum = 0; touch(tile);
            {body}
            __syncthreads(); touch(tile + (sum == 1));
        }}
        int main() {{
            int* ints; float* floats;
            cudaMallocManaged(&ints, 256); cudaMallocManaged(&floats, 5 * 8192); cudaMemset(floats, 0, 5 * 8192);
            for (int x = 0; x < 32; x++) ints[x] = x % 2, ints[32 + x] = x % 10;
            kernel<<<1, 32>>>(ints, ints + 32, floats, floats + 2048, floats + 4096, (float4*)(floats + 6144),
                              floats + 8192, 6);
        }}"#
    );
    let mut report = analyze(&source, options).unwrap();
    assert!(!report.has_errors(), "{body}: {:?}", report.diagnostics);
    let mut launch = report.launches.remove(0);
    launch.accesses.retain(|access| access.at.line > 1);
    launch
}
