//! The coalescer against NVIDIA's published patterns, an H100's measurements, and its own invariants.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;
use warplens::access::{AccessOp, Request, Space, lanes_of};
use warplens::coalescer::{self, cost, transactions};
use warplens::gpu::{BankMode, CARDS, CacheMode, GENERATIONS, Gpu, H100};

fn gpu(name: &str) -> Gpu {
    Gpu::find(name).unwrap()
}

fn warp(space: Space, op: AccessOp, width: u32, address: impl Fn(u64) -> u64) -> Request {
    Request { space, op, width, mask: u32::MAX, addresses: std::array::from_fn(|lane| address(lane as u64)) }
}

fn load(space: Space, width: u32, address: impl Fn(u64) -> u64) -> Request {
    warp(space, AccessOp::Load, width, address)
}

/// Transactions and their ideal.
fn figures(gpu_name: &str, request: &Request) -> (u64, u64) {
    let cost = cost(&gpu(gpu_name), request);
    (cost.transactions, cost.ideal_transactions)
}

fn recorded(row: &Value) -> Request {
    let address = |lane: usize| row["addresses"][lane].as_u64();
    Request {
        space: serde_json::from_value(row["space"].clone()).unwrap(),
        op: serde_json::from_value(row["op"].clone()).unwrap(),
        width: row["width"].as_u64().unwrap() as u32,
        mask: (0..32).filter(|&lane| address(lane).is_some()).map(|lane| 1 << lane).sum(),
        addresses: std::array::from_fn(|lane| address(lane).unwrap_or(0)),
    }
}

/// The passes of the worst group, for one of the instructions that the request becomes.
fn ways(gpu: &Gpu, request: &Request) -> u64 {
    let width = coalescer::Rule::of(gpu, request.space, request.op, request.width).width;
    let list = transactions(gpu, &Request { width, ..request.clone() });
    let group_of = |lanes: u32| lanes.trailing_zeros() / coalescer::group_lanes(gpu, request);
    (0..4).map(|group| list.iter().filter(|pass| group_of(pass.lanes) == group).count() as u64).max().unwrap()
}

#[test]
fn every_published_pattern_matches() {
    let rows: Vec<Value> = serde_json::from_str(include_str!("../hardware/published-patterns.json")).unwrap();
    assert_eq!(rows.len(), 133);
    for row in &rows {
        let mode = row["mode"].as_str().unwrap_or("");
        let gpu = gpu(row["cc"].as_str().unwrap()).with_modes(mode.parse().ok(), mode.parse().ok());
        let request = recorded(row);
        if let Some(expected) = row["expected"]["ways"].as_u64() {
            assert_eq!(ways(&gpu, &request), expected, "{}", row["name"]);
            continue;
        }
        let mut expected: Vec<u32> = serde_json::from_value(row["expected"]["transactions"].clone()).unwrap();
        let mut sizes: Vec<u32> = transactions(&gpu, &request).iter().map(|t| t.bytes).collect();
        expected.sort();
        sizes.sort();
        assert_eq!(sizes, expected, "{}", row["name"]);
    }
}

#[test]
fn every_measured_warp_matches() {
    let lines: Vec<&str> = include_str!("../hardware/single-warp.jsonl").lines().collect();
    assert_eq!(lines.len(), 2698);
    for line in lines {
        let row: Value = serde_json::from_str(line).unwrap();
        let cost = cost(&H100, &recorded(&row));
        assert_eq!(Some(cost.transactions), row["transactions"].as_u64(), "{line}");
        if let Some(ideal) = row["ideal_transactions"].as_u64() {
            assert_eq!(cost.ideal_transactions, ideal, "{line}");
        }
    }
}

#[test]
fn reversed_and_narrow_words_are_far_from_ideal_on_g80_alone() {
    for request in [load(Space::Global, 4, |lane| 124 - 4 * lane), load(Space::Global, 1, |lane| lane)] {
        assert_eq!(figures("g80", &request), (32, 2));
        assert_eq!(cost(&gpu("g80"), &request).uncoalesced, 32);
        assert_eq!(figures("gt200", &request), (2, 2));
    }
}

#[test]
fn fermi_counts_segments_and_its_profiler_counts_lines() {
    let store = cost(&gpu("fermi"), &warp(Space::Global, AccessOp::Store, 4, |lane| 4 * lane));
    assert_eq!((store.transactions, store.profiler_transactions), (4, 1));
}

#[test]
fn constant_memory_takes_a_pass_for_each_address() {
    assert_eq!(figures("h100", &load(Space::Constant, 4, |_| 8)), (1, 1));
    assert_eq!(figures("g80", &load(Space::Constant, 4, |_| 8)), (2, 2));
    assert_eq!(figures("h100", &load(Space::Constant, 4, |lane| lane % 4 * 4)), (4, 1));
}

#[test]
fn local_memory_coalesces_where_lanes_use_one_index() {
    assert_eq!(figures("h100", &load(Space::Local, 4, |_| 12)), (4, 4));
    assert_eq!(figures("h100", &load(Space::Local, 16, |_| 16)), (16, 16));
    assert_eq!(figures("h100", &load(Space::Local, 4, |lane| 4 * lane)), (32, 4));
    assert_eq!(figures("g80", &load(Space::Local, 4, |_| 12)), (2, 2));
}

#[test]
fn textures_ignore_lane_order() {
    assert_eq!(figures("g80", &load(Space::Texture, 4, |lane| 124 - 4 * lane)), (4, 4));
}

#[test]
fn atomics_on_one_address_take_turns_in_shared_memory_and_on_old_gpus() {
    let atomic = |space| warp(space, AccessOp::Atomic, 4, |_| 0);
    assert_eq!(figures("h100", &atomic(Space::Shared)), (32, 1));
    assert_eq!(figures("gt200", &atomic(Space::Global)), (32, 2));
    assert_eq!(figures("h100", &atomic(Space::Global)), (1, 1));
}

#[test]
fn words_of_32_bytes_are_whole_only_on_blackwell() {
    let request = load(Space::Global, 32, |lane| 32 * lane);
    assert_eq!(figures("b200", &request), (32, 32));
    assert_eq!(figures("h100", &request), (64, 32));
}

#[test]
fn gpus_are_found_as_people_name_them() {
    for (name, id) in [
        ("G80", "g80"),
        ("1.1", "8800gt"),
        ("sm_86", "rtx3090"),
        ("sm_90a", "h100"),
        ("compute capability 12.0", "rtx5090"),
        ("GeForce 8600M GT", "8600mgt"),
        (" gtx-260 ", "gtx260"),
        ("GTX 280", "gt200"),
        ("NVIDIA A100-SXM4-40GB", "a100"),
        ("NVIDIA GeForce RTX 2080 Ti", "rtx2080ti"),
        ("RTX 3060 Laptop GPU", "rtx3060"),
        ("4090", "rtx4090"),
        ("Ampere", "a100"),
    ] {
        assert_eq!(gpu(name).id, id, "{name}");
    }
    for card in GENERATIONS.iter().chain(CARDS) {
        assert_eq!((&gpu(card.id), &gpu(card.name)), (card, card));
    }
    for name in ["", "voodoo", "4.0", "sm_99", "nvidia", "1.10"] {
        assert!(Gpu::find(name).unwrap_err().contains("g80, gt200"), "{name}");
    }
}

fn any_gpu() -> impl Strategy<Value = Gpu> {
    (prop::sample::select(&GENERATIONS[..]), any::<bool>()).prop_map(|(gpu, other_modes)| {
        let cache = if gpu.cache == CacheMode::Ca { CacheMode::Cg } else { CacheMode::Ca };
        gpu.with_modes(other_modes.then_some(cache), other_modes.then_some(BankMode::Bank8))
    })
}

fn any_request(spaces: &'static [Space]) -> impl Strategy<Value = Request> {
    let op = prop::sample::select(&[AccessOp::Load, AccessOp::Store, AccessOp::Atomic][..]);
    let mask = prop_oneof![Just(u32::MAX), any::<u32>()];
    let words = prop_oneof![
        (1..12u32, any::<[u16; 32]>()).prop_map(|(bits, words)| words.map(|w| u64::from(w) % (1 << bits))),
        (0..40u64, 0..4u64).prop_map(|(first, step)| std::array::from_fn(|lane| first + step * lane as u64)),
    ];
    (prop::sample::select(spaces), op, 0..6u32, mask, words).prop_map(|(space, op, shift, mask, words)| {
        Request { space, op, width: 1 << shift, mask, addresses: words.map(|word| word << shift) }
    })
}

const ALL_SPACES: &[Space] = &[Space::Global, Space::Shared, Space::Local, Space::Constant, Space::Texture];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_cost_sums_the_transactions(gpu in any_gpu(), request in any_request(ALL_SPACES)) {
        let (cost, list) = (cost(&gpu, &request), transactions(&gpu, &request));
        prop_assert_eq!(cost.transactions, list.len() as u64);
        prop_assert_eq!(cost.bytes_moved, list.iter().map(|t| u64::from(t.bytes)).sum::<u64>());
        prop_assert_eq!(list.iter().fold(0, |lanes, t| lanes | t.lanes), request.mask);
        prop_assert!(cost.ideal_transactions <= cost.transactions && cost.bytes_used <= cost.bytes_moved);
    }

    #[test]
    fn every_wanted_byte_is_covered(gpu in any_gpu(), request in any_request(&[Space::Global, Space::Texture])) {
        let list = transactions(&gpu, &request);
        prop_assert!(list.iter().all(|t| t.address % u64::from(t.bytes) == 0));
        for (lane, address) in request.lanes() {
            for byte in address..address + u64::from(request.width) {
                let mut own = list.iter().filter(|t| t.lanes >> lane & 1 == 1);
                prop_assert!(own.any(|t| (t.address..t.address + u64::from(t.bytes)).contains(&byte)));
            }
        }
    }

    #[test]
    fn a_wavefront_takes_one_row_of_each_bank(gpu in any_gpu(), request in any_request(&[Space::Shared])) {
        for wavefront in transactions(&gpu, &request) {
            let places: Vec<_> = lanes_of(wavefront.lanes)
                .map(|lane| request.addresses[lane])
                .map(|address| (coalescer::bank_of(&gpu, address), address / u64::from(wavefront.bytes)))
                .collect();
            prop_assert!(places.iter().all(|a| places.iter().all(|b| a.0 != b.0 || a.1 == b.1)));
        }
    }

    #[test]
    fn order_within_a_group_matters_only_on_g80(gpu in any_gpu(), request in any_request(&[Space::Global])) {
        let flip = coalescer::group_lanes(&gpu, &request) as usize - 1;
        let reversed = Request {
            mask: lanes_of(request.mask).map(|lane| 1 << (lane ^ flip)).sum(),
            addresses: std::array::from_fn(|lane| request.addresses[lane ^ flip]),
            ..request.clone()
        };
        prop_assert!(gpu.cc < 12 || cost(&gpu, &request) == cost(&gpu, &reversed));
    }

    #[test]
    fn the_cost_repeats_with_the_period(gpu in any_gpu(), request in any_request(ALL_SPACES), times in 1..99u64) {
        let period = coalescer::period(&gpu, request.space);
        let shift = times * period.max(request.width.into());
        let moved = Request { addresses: request.addresses.map(|address| address + shift), ..request.clone() };
        prop_assert_eq!(cost(&gpu, &request), cost(&gpu, &moved));
        prop_assert_eq!(coalescer::PERIOD % period, 0);
    }
}
