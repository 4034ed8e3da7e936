//! Lanes that part ways keep their own values, and meet again where a GPU's do.

use super::{agrees_with_host, codes, requests, run};

#[test]
fn values_outlive_the_loops_that_lanes_leave_at_different_times() {
    agrees_with_host(
        "BOTH int f(int i, const int* a, const int* b) {
            int x = 1, y = 2, z = 3, last = 0;
            for (int outer = 0; outer < i % 4; outer++) {
                int k = 0;
                do {
                    int old = x; x = y; y = z; z = old;
                    last = b[i + k] + outer;
                    if (last % 5 == 0) continue;
                    if (last % 7 == 0) break;
                    if (last % 23 == 0) goto done;
                    if (last % 29 == 0) return -k;
                    z += k;
                } while (++k < b[i] % 9);
                y += k * last;
            }
            x++;
        done:
            return x + 100 * y + 10000 * z + last;
        }",
    );
}

#[test]
fn a_goto_may_enter_a_loop() {
    agrees_with_host(
        "BOTH int f(int i, const int* a, const int* b) {
            int sum = 0, k = i % 5;
            if (b[i] % 2) goto middle;
            while (k < 8) { sum += b[i + k];
            middle: sum = sum * 3 + k++; }
            return sum;
        }",
    );
}

#[test]
fn switches_fall_through() {
    agrees_with_host(
        "BOTH int f(int i, const int* a, const int* b) {
            int sum = 0;
            for (int k = 0; k < i % 6; k++) switch (b[i + k] % 6) {
                case 0: sum += b[k];
                case 1: sum *= 3; break;
                case 2: continue;
                case 3: case 4: sum -= a[i]; break;
                default: return sum;
            }
            return ~sum;
        }",
    );
}

#[test]
fn functions_recurse_and_are_called_through_pointers() {
    agrees_with_host(
        "BOTH int fib(int n, int* calls) { int own = 0; ++*calls; return n < 2 ? n : fib(n - 1, calls) + fib(n - 2, &own) + own; }
        BOTH int twice(int x) { return 2 * x; }
        BOTH int digits(int x) { return x < 10 ? 1 : 1 + digits(x / 10); }
        BOTH int f(int i, const int* a, const int* b) {
            int calls = 0, (*pick)(int) = b[i] % 3 ? twice : digits;
            int result = fib(i % 9, &calls);
            return result + 100 * calls + pick(b[i]);
        }",
    );
}

#[test]
fn lanes_meet_after_a_loop_but_run_the_code_before_a_break_as_they_leave() {
    let report = run(
        "__global__ void k(const int* a, int* out) {
            #pragma unroll 1
            for (int j = 0; j < a[8]; j++)
                if (a[j] == threadIdx.x % 4) { out[100 + 32 * j + threadIdx.x] = j; break; }
            out[threadIdx.x] = 1;
        }",
        "k<<<1, 32>>>(a, out);",
    );
    let launch = &report.launches[0];
    assert_eq!(
        (requests(launch, "out[100 + 32 * j + threadIdx.x]"), requests(launch, "out[threadIdx.x]")),
        (4, 1)
    );
}

#[test]
fn endless_recursion_meets_the_limit_on_call_depth() {
    let report = run(
        "__device__ int down(int* p, int n) { p[0] = n; return 1 + down(p, n + 1) * p[1]; }
        __global__ void k(int* out) { out[2] = down(out, 0); }",
        "k<<<1, 32>>>(out);",
    );
    assert_eq!(codes(&report), ["limit"]);
    assert!(report.diagnostics[0].message.contains("call depth"));
}

#[test]
fn a_launch_from_a_kernel_is_named_as_unsupported() {
    let report = run(
        "__global__ void child(int* out) { out[0] = 1; }\n__global__ void k(int* out) { child<<<1, 1>>>(out); }",
        "k<<<1, 1>>>(out);",
    );
    assert_eq!((codes(&report)[0], report.diagnostics[0].at.line), ("unsupported", 2));
}
