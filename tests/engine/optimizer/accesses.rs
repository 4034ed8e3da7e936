//! The requests that one warp makes. Each expected figure follows from the machine code of nvcc 13.

use std::collections::BTreeMap;

use warplens::Options;

use super::launch;

/// The requests by instruction, as in "2 LDG, 1 STG.128".
fn requests(body: &str, options: &Options) -> String {
    let mut counts = BTreeMap::new();
    for access in launch(body, options).accesses {
        let op = ["LD", "ST", "ATOM"][access.op as usize];
        let space = access.space.to_string()[..1].to_uppercase();
        let width = if access.width == 4 { String::new() } else { format!(".{}", 8 * access.width) };
        *counts.entry(format!("{op}{space}{width}")).or_insert(0) += access.cost.requests;
    }
    counts.iter().map(|(name, count)| format!("{count} {name}")).collect::<Vec<_>>().join(", ")
}

#[track_caller]
fn check(body: &str, expected: &str) {
    assert_eq!(requests(body, &Options::default()), expected, "{body}");
}

#[test]
fn a_load_is_reused_unless_a_store_may_alias_it() {
    check("sum = a[x] + a[x];", "1 LDG");
    check("sum = a[x]; a[x + 32] = 1; sum += a[x];", "1 LDG, 1 STG");
    check("sum = a[x]; own[x] = 1; sum += a[x];", "1 LDG, 1 STG");
    check("sum = a[x]; tile[x] = 1; sum += a[x];", "1 LDG, 1 STS");
    check("sum = v[x].x; v[n].y = 1; sum += v[x].x;", "1 LDG, 1 STG");
    check("sum = a[x]; sum += __shfl_xor_sync(~0u, sum, 1); sum += a[x];", "1 LDG");
    check("sum = a[x]; flag[x] = 1; sum += a[x];", "2 LDG, 1 STG");
    check("sum = a[2 * x]; a[2 * n + 1] = 1; sum += a[2 * x];", "2 LDG, 1 STG");
    check("sum = a[x]; __syncwarp(); sum += a[x];", "2 LDG");
}

#[test]
fn a_load_moves_to_the_way_that_lacks_its_value() {
    check("if (flag[x]) sum = a[x]; sum += a[x];", "2 LDG");
    check("sum = a[x]; if (x > 40 + n) b[x] = 1; sum += a[x];", "1 LDG");
    check("for (int k = 0; k < n; k++) sum += a[k] * a[k + 1];", "8 LDG");
}

#[test]
fn stores_that_nothing_observes_go() {
    check("out[x] = 1; out[x] = 2;", "1 STG");
    check("out[x] = 1; out[x] = a[x];", "1 LDG, 2 STG");
    check("out[x] = out[x];", "");
    check("__shared__ float unread[32]; unread[x] = a[x];", "");
    check("out[x] = 0; if (x < n) out[x] = 1;", "1 STG");
    check("float4 q = v[x]; q.x += 1; v[x] = q;", "1 LDG.128, 1 STG.128");
}

#[test]
fn arms_share_an_access_where_nvcc_finds_it() {
    check("if (flag[x]) sum = a[x] * 2; else sum = a[x] + n;", "2 LDG");
    check("if (flag[x]) sum = a[x]; else sum = b[x];", "2 LDG");
    check("if (flag[x]) sum = a[x] * 3; else sum = b[x] + 1;", "3 LDG");
    check("if (flag[x]) out[x] = a[x] * 2; else out[x] = 3;", "2 LDG, 1 STG");
    check("if (flag[x]) out[x] = a[x] * 2; else out[x] = 0;", "2 LDG, 2 STG");
    check("if (flag[x]) a[x] = 1; else b[x] = 2;", "1 LDG, 2 STG");
    check("if (x < n) { if (flag[x]) out[x] = 1; else out[x] = 2; } return;", "1 LDG, 2 STG");
}

#[test]
fn a_load_sinks_under_the_condition_that_guards_its_uses() {
    check("float value = a[x]; if (x > 40 + n) out[x] = value;", "");
    check("float value = a[x]; b[x] = 1; if (x > 40 + n) out[x] = value;", "1 LDG, 1 STG");
    check("float value = a[x]; if (x > 40 + n) sum = value * 2;", "1 LDG");
    check("float value = a[x] + b[x]; if (x > 40 + n) out[x] = value;", "");
    check("float value = a[x] * b[x] + a[x + 1] * b[x + 1]; if (x > 40 + n) out[x] = value;", "4 LDG");
    check("float first = a[x], second = b[x]; sum = x > 40 + n ? second : first;", "1 LDG");
}

#[test]
fn loops_keep_what_they_can_in_registers() {
    check("for (int k = 0; k < n; k++) sum += a[x] * b[k];", "7 LDG");
    check("for (int k = 0; k < n; k++) out[k] = a[x];", "6 LDG, 6 STG");
    check("for (int k = 0; k < n; k++) own[x] += a[k];", "7 LDG, 1 STG");
    // Once for the unrolled loop, and once for its remainder.
    check("for (int k = 0; k < n; k++) out[x] += a[k];", "8 LDG, 6 STG");
}

#[test]
fn unrolling_changes_which_lanes_travel_together() {
    let sum_of = |head: &str| format!("int last = count[x]; {head} sum += a[k];");
    check(&sum_of("_Pragma(\"unroll 1\") for (int k = 0; k < last; k++)"), "10 LDG");
    // Two rounds of four, then up to three more.
    check(&sum_of("_Pragma(\"unroll 4\") for (int k = 0; k < last; k++)"), "12 LDG");
    // ptxas parts the lanes that have eight to go from those that have four.
    check(&sum_of("for (int k = 0; k < last; k++)"), "16 LDG");
    // An unsigned step could wrap, so the rounds cannot be counted ahead.
    check(&sum_of("for (int k = 0; k < last; k += gridDim.x)"), "10 LDG");
}

#[test]
fn neighbours_merge_where_their_alignment_is_known() {
    check("sum = v[x].x + v[x].y + v[x].z;", "1 LDG.128");
    check("sum = v[x].y + v[x].z + v[x].w;", "1 LDG, 1 LDG.64");
    check("v[x].x = 1; v[x].y = 2; v[x].z = 3;", "1 STG, 1 STG.64");
    check("sum = a[4 * x] + a[4 * x + 1];", "2 LDG");
    check("sum = tile[4 * x + 1] + tile[4 * x + 2] + tile[4 * x + 3];", "1 LDS.128");
    check("sum = tile[4 * x + 1] + tile[4 * x + 2];", "2 LDS");
    check("sum = tile[6 * x] + tile[6 * x + 1] + tile[6 * x + 2];", "1 LDS, 1 LDS.64");
    check("sum = tile[2 * x]; tile[n] = sum; sum += tile[2 * x + 1];", "2 LDS, 1 STS");
    check("sum = tile[2 * x]; if (x < n) sum += tile[2 * x + 1];", "1 LDS.64");
    check("for (int k = 0; k < n; k++) sum += tile[k];", "2 LDS, 1 LDS.128");
    check("for (int k = 0; k < n; k++) sum += tile[32 * x + k];", "2 LDS, 2 LDS.64");
}

#[test]
fn neighbouring_shared_variables_merge() {
    let body = "__shared__ float mean, spread; if (x == 0) mean = a[0], spread = b[0];
                __syncthreads(); sum = mean * spread;";
    check(body, "2 LDG, 1 LDS.64, 1 STS.64");
}

#[test]
fn an_indexed_array_that_starts_off_a_boundary_does_not_merge() {
    let body = "__shared__ float odd, row[128]; odd = a[0]; row[x] = a[x]; __syncthreads();
                sum = odd + row[4 * x] + row[4 * x + 1] + row[4 * x + 2] + row[4 * x + 3];";
    check(body, "2 LDG, 5 LDS, 2 STS");
}

#[test]
fn shared_loads_merge_across_a_branch_but_not_across_a_division() {
    check("for (int k = 0; k < 4; k++) if (tile[k] > n) out[k] = 1;", "1 LDS.128");
    check("for (int k = 0; k < 4; k++) sum += rsqrtf(tile[k] + 1);", "1 LDS.128");
    check("for (int k = 0; k < 4; k++) sum += tile[k] / n;", "4 LDS");
}

#[test]
fn loads_narrow_to_what_is_used() {
    check("float4 q = v[x]; sum = q.y + q.z;", "2 LDG");
    check("float4 q = v[x]; sum = q.z + q.w;", "1 LDG.64");
    check("float4 q = v[x]; sum = q.y + q.z + q.w;", "1 LDG.128");
    check("sum = count[x] >> 16 & 255;", "1 LDG.8");
    check("if (count[x] % 8 == 0) out[x] = 1;", "1 LDG.8, 1 STG");
}

#[test]
fn only_blackwell_moves_32_bytes() {
    let on = |gpu: &str| {
        let options = Options { gpu: Some(gpu.to_owned()), ..Options::default() };
        requests("((Eight*)out)[x] = ((Eight*)a)[x];", &options)
    };
    assert_eq!(on("h100"), "2 LDG.128, 2 STG.128");
    assert_eq!(on("b200"), "1 LDG.256, 1 STG.256");
}

#[test]
fn only_arrays_with_run_time_indices_live_in_local_memory() {
    check("float r[4]; for (int k = 0; k < 4; k++) r[k] = a[k]; sum = r[0] * r[1] + r[2] * r[3];", "4 LDG");
    check("float r[4]; for (int k = 0; k < 4; k++) r[k] = a[k]; sum = r[x % 4];", "4 LDG, 1 LDL, 1 STL.128");
}

#[test]
fn as_written_keeps_every_access() {
    let as_written = Options { as_written: true, ..Options::default() };
    let body = "float unused = b[x]; float4 q = v[x]; out[x] = a[x] + a[x]; out[x] = tile[0] + tile[1];";
    assert_eq!(requests(body, &as_written), "3 LDG, 1 LDG.128, 2 LDS, 2 STG");
}
