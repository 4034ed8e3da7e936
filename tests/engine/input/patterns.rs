//! The pattern lab's programs.

use warplens::access::{AccessOp, Space};
use warplens::input::{Pattern, pattern_program};

use super::clean;

fn pattern(index: &str) -> Pattern {
    Pattern {
        index: index.into(),
        condition: String::new(),
        element: "float".into(),
        block: [32, 1, 1],
        space: Space::Global,
        op: AccessOp::Load,
        constants: [("stride".to_owned(), 8)].into(),
    }
}

/// The transactions of each request of the pattern's own access.
fn transactions(pattern: &Pattern) -> u64 {
    let report = clean(&pattern_program(pattern).unwrap().source);
    let own = report.launches[0]
        .accesses
        .iter()
        .filter(|each| (each.space, each.op) == (pattern.space, pattern.op));
    let [access] = own.collect::<Vec<_>>()[..] else {
        panic!("the pattern is not the only access of its kind")
    };
    access.cost.transactions / access.cost.requests
}

#[test]
fn a_stride_costs_what_it_should_in_each_space_and_operation() {
    for op in [AccessOp::Load, AccessOp::Store] {
        assert_eq!(transactions(&Pattern { op, ..pattern("i * stride") }), 32);
        assert_eq!(transactions(&Pattern { op, space: Space::Shared, ..pattern("lane * stride") }), 8);
    }
}

#[test]
fn elements_conditions_and_blocks_take_effect() {
    assert_eq!(transactions(&Pattern { element: "float4".into(), op: AccessOp::Store, ..pattern("i") }), 16);
    assert_eq!(transactions(&Pattern { element: "half".into(), ..pattern("i") }), 2);
    assert_eq!(transactions(&Pattern { condition: "tx > 0 && tx < 9".into(), ..pattern("tx - 1") }), 1);
    assert_eq!(transactions(&Pattern { block: [4, 8, 1], ..pattern("threadIdx.y * 64 + threadIdx.x") }), 8);
}

#[test]
fn constants_are_listed_in_order_of_use() {
    let pattern = Pattern { condition: "lane < active".into(), ..pattern("offset + i * stride + offset") };
    assert_eq!(pattern_program(&pattern).unwrap().constants, ["offset", "stride", "active"]);
}

#[test]
fn a_refusal_names_its_cause() {
    let refusal = |pattern: Pattern| pattern_program(&pattern).unwrap_err();
    assert_eq!(refusal(pattern("i *")), "The index ends where a value should be.");
    assert!(refusal(pattern("0]; evil(); data[0")).contains("`]`"));
    assert!(refusal(pattern("threadIdx.x - 1")).contains("is -1 in thread 0"));
    assert!(refusal(pattern("1 / i")).contains("divides by zero"));
    assert!(refusal(pattern("threadIdx.w")).contains("not a member"));
    assert!(refusal(Pattern { block: [64, 64, 1], ..pattern("i") }).contains("not 4096"));
    assert!(refusal(Pattern { space: Space::Shared, ..pattern("tx * 1000") }).contains("shared memory"));
}
