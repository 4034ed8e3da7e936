//! A faulty kernel is told its array, index and thread, and still gives counters.

use super::{codes, requests, run};

/// The one fault of a kernel over `a` and `out`, as its code and its message.
fn fault(body: &str, launch: &str) -> (String, String) {
    let report =
        run(&format!("__global__ void k(int* a, int* out) {{ int t = threadIdx.x; {body} }}"), launch);
    assert_eq!(report.diagnostics.len(), 1, "{:?}", report.diagnostics);
    assert!(!report.launches[0].accesses.is_empty());
    (report.diagnostics[0].code.clone(), report.diagnostics[0].message.clone())
}

const TWO_WARPS: &str = "k<<<3, 64>>>(a, out);";

#[test]
fn an_index_past_either_end_is_named() {
    let (code, message) = fault("out[t] = a[blockIdx.x * 2020 + t];", TWO_WARPS);
    assert_eq!(code, "out-of-bounds");
    assert_eq!(
        message,
        "out of bounds: thread 56 of block 2 reads `a[4096]`, but the array has 4,096 elements"
    );
    assert!(fault("out[t - 1] = 1;", TWO_WARPS).1.contains("thread 0 of block 0 writes `out[-1]`"));
}

#[test]
fn a_shared_array_has_its_own_bounds() {
    let body = "__shared__ int first[4][8], second[64];
        second[t] = t; first[t / 8][t % 8] = t; __syncthreads(); out[t] = second[63 - t] + first[0][t % 8];";
    assert!(fault(body, TWO_WARPS).1.contains("thread 32 of block 0 writes `first[4][0]`"));
}

#[test]
fn requests_out_of_bounds_are_counted() {
    let report =
        run("__global__ void k(int* a, int* out) { out[threadIdx.x] = a[4064 + threadIdx.x]; }", TWO_WARPS);
    assert_eq!(requests(&report.launches[0], "a[4064 + threadIdx.x]"), 6);
    assert!(!report.has_errors());
}

#[test]
fn pointers_that_a_gpu_would_stop_at_are_errors() {
    let copy = "out[t] = a[t];";
    assert_eq!(fault(copy, "int own[64] = {}; k<<<1, 64>>>(own, out);").0, "host-pointer");
    assert_eq!(fault(copy, "k<<<1, 64>>>(nullptr, out);").0, "invalid-pointer");
    assert_eq!(fault(copy, "cudaFree(a); k<<<1, 64>>>(a, out);").0, "use-after-free");
    assert_eq!(fault("((int4*)out)[t] = ((int4*)(a + 1))[t];", TWO_WARPS).0, "misaligned");
}

#[test]
fn a_missing_barrier_is_a_race_whichever_warp_runs_first() {
    for read in ["s[63 - t]", "s[t % 32]", "s[32 + t % 32]", "s[a[t] * 7 % 64]"] {
        let body = format!("__shared__ int s[64]; s[t] = a[t]; out[t] = {read};");
        assert_eq!(fault(&body, TWO_WARPS).0, "race", "{read}");
    }
    let overwritten = "__shared__ int s[64];
        for (int j = 0; j < a[2]; j++) { s[t] = a[t + j]; __syncthreads(); out[t] += s[63 - t]; }";
    assert_eq!(fault(overwritten, TWO_WARPS).0, "race");
}

#[test]
fn a_hazard_in_one_late_block_is_found() {
    let body = "__shared__ int s[64]; if (blockIdx.x * 64 + t < 6390) s[t] = t; __syncthreads(); out[t] = s[63 - t];";
    let (code, message) = fault(body, "k<<<100, 64>>>(a, out);");
    assert_eq!(code, "unwritten-shared");
    assert!(message.contains("thread 0 of block 99 reads `s[63]`"), "{message}");
}

#[test]
fn neighbouring_bytes_and_atomics_do_not_race() {
    let report = run(
        "__global__ void k(int* a, int* out) {
            __shared__ char flags[64]; __shared__ int total;
            int t = threadIdx.x, own = t % 32 * 2 + t / 32;
            if (t == 0) total = 0;
            __syncthreads();
            flags[own] = t; atomicAdd(&total, ((volatile char*)flags)[own]);
            __syncthreads();
            out[t] = total;
        }",
        TWO_WARPS,
    );
    assert_eq!(codes(&report), [""; 0]);
}

#[test]
fn a_barrier_that_some_threads_go_round_is_divergent() {
    for condition in ["t < 16", "t < 32"] {
        let (code, message) = fault(&format!("if ({condition}) __syncthreads(); out[t] = 1;"), TWO_WARPS);
        assert_eq!(code, "divergent-barrier");
        assert!(message.contains(&format!("only {} of the 64 threads", &condition[4..])), "{message}");
    }
    assert_eq!(
        fault("if (t >= 40) return; out[t] = 1; __syncthreads(); a[t] = 2;", TWO_WARPS).0,
        "partial-barrier"
    );
}
