//! Each access that is removed, merged or moved says why.

use warplens::Options;
use warplens::ir::RemarkKind::{self, *};

use super::launch;

/// Expects exactly these remarks, each on an access's text, with a message that holds some words.
#[track_caller]
fn check(body: &str, expected: &[(&str, RemarkKind, &str)]) {
    let remarks = launch(body, &Options::default()).remarks;
    let found: Vec<_> = remarks.iter().map(|it| (it.text.as_str(), it.kind, it.message.as_str())).collect();
    let agrees = |(got, want): (&(&str, _, &str), &(&str, _, &str))| {
        (got.0, got.1) == (want.0, want.1) && got.2.contains(want.2)
    };
    assert!(found.len() == expected.len() && found.iter().zip(expected).all(agrees), "{found:#?}");
}

#[test]
fn removed_accesses() {
    check("float unused = a[x];", &[("a[x]", Dead, "nothing uses the value")]);
    check("out[x] = 1; out[x + 0] = 2;", &[("out[x]", Overwritten, "`out`")]);
    check("sum = a[x] * a[0 + x];", &[("a[0 + x]", Reused, "read earlier")]);
    check("__shared__ int spare[32]; spare[x] = 1;", &[("spare[x]", Dead, "never reads `spare`")]);
}

#[test]
fn each_written_access_of_a_merged_one_is_marked() {
    check("sum = v[x].x * v[x].y;", &[("v[x].x", Merged, "64-bit load"), ("v[x].y", Merged, "64-bit load")]);
}

#[test]
fn moved_and_narrowed_accesses() {
    check("for (int k = 0; k < n; k++) sum += a[x] * b[k];", &[("a[x]", Hoisted, "before the loop")]);
    check("float value = a[x]; if (x < n) out[x] = value;", &[("a[x]", Sunk, "only the lanes")]);
    check("float4 q = v[x]; sum = q.y;", &[("v[x]", Narrowed, "1 of its 4")]);
}

#[test]
fn a_warp_makes_one_atomic_where_all_its_lanes_add_to_one_integer() {
    check(
        "atomicAdd(&count[n], x);",
        &[("atomicAdd(&count[n], x)", Merged, "one atomic for the whole warp")],
    );
    check("atomicAdd(&count[x / 2], x); atomicAdd(&a[n], 1.0f);", &[]);
}

#[test]
fn a_reload_names_the_store_that_may_alias() {
    let reason = "reloaded each time, because `out` may alias `a`";
    check("for (int k = 0; k < n; k++) out[k] = a[x];", &[("a[x]", Reloaded, reason)]);
}

#[test]
fn an_access_is_not_dead_while_one_copy_of_it_runs() {
    check("for (int k = 0; k < 4; k++) { float value = a[32 * k + x]; if (k == 2) sum = value; }", &[]);
}
