//! Threads that work together: barriers, shuffles, atomics and spin-waits.

use super::{codes, output, run};

fn first_result(kernel: &str, launch: &str) -> String {
    output(kernel, &format!(r#"k<<<{launch}>>>(a, out); cudaDeviceSynchronize(); printf("%d", out[0]);"#))
}

#[test]
fn a_warp_synchronous_reduction_is_right_and_is_no_race() {
    let kernel = "__global__ void k(int* a, int* out) {
        __shared__ int sums[128];
        int t = threadIdx.x;
        sums[t] = a[blockIdx.x * 128 + t];
        __syncthreads();
        if (t < 64) sums[t] += sums[t + 64];
        __syncthreads();
        volatile int* v = sums;
        if (t < 32) for (int s = 32; s > 0; s /= 2) v[t] += v[t + s];
        if (t == 0) atomicAdd(out, sums[0]);
    }";
    assert_eq!(first_result(kernel, "4, 128"), (511 * 512 / 2).to_string());
}

#[test]
fn shuffles_votes_and_counting_barriers() {
    let kernel = "__global__ void k(int* a, int* out) {
        int v = a[threadIdx.x];
        for (int d = 16; d > 0; d /= 2) v += __shfl_down_sync(~0u, v, d);
        int odd = __popc(__ballot_sync(~0u, threadIdx.x % 2)), thirds = __syncthreads_count(threadIdx.x % 3 == 0);
        if (threadIdx.x == 0) out[0] = 10000 * v + 100 * odd + thirds;
    }";
    assert_eq!(first_result(kernel, "1, 96"), "4961632");
}

#[test]
fn a_lock_passes_between_lanes_warps_and_blocks() {
    let kernel = "__global__ void k(int* a, int* out) {
        while (atomicCAS(a, 0, 1) != 0) {}
        *(volatile int*)out += 1;
        __threadfence();
        atomicExch(a, 0);
        __syncthreads();
    }";
    assert_eq!(first_result(kernel, "3, 70"), "210");
}

#[test]
fn a_warp_may_wait_for_a_later_warp_and_a_block_for_a_later_block() {
    let kernel = "__global__ void k(volatile int* a, volatile int* out) {
        int me = blockIdx.x * 2 + threadIdx.x / 32;
        if (threadIdx.x % 32 == 0) {
            if (me < 7) while (out[me + 1] == 0) {}
            out[me] = out[me + 1] + 1;
        }
    }";
    assert_eq!(first_result(kernel, "4, 64"), "8");
}

#[test]
fn a_grid_barrier_holds_every_block() {
    let kernel = "#include <cooperative_groups.h>
    __global__ void k(int* a, int* out) {
        a[blockIdx.x] = 10 * blockIdx.x;
        cooperative_groups::this_grid().sync();
        out[blockIdx.x] = a[gridDim.x - 1 - blockIdx.x];
    }";
    assert_eq!(first_result(kernel, "5, 64"), "40");
}

#[test]
fn a_wait_that_nobody_ends_is_a_deadlock() {
    let report =
        run("__global__ void k(volatile int* flag) {\nwhile (*flag == 0) {}\n}", "k<<<2, 64>>>(out);");
    assert_eq!((codes(&report), report.diagnostics[0].at.line), (vec!["deadlock"], 2));
}

#[test]
fn threads_print_in_order_even_from_their_own_memory() {
    let kernel = r#"__global__ void k(int* a) {
        char name[4] = "t0";
        name[a[1]] += threadIdx.x;
        printf("%s.%d ", name, blockIdx.x);
    }"#;
    assert_eq!(output(kernel, "k<<<2, 2>>>(a); cudaDeviceSynchronize();"), "t0.0 t1.0 t0.1 t1.1 ");
}
