//! Lists of addresses, in the forms in which people print them.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use warplens::input::read_addresses;

fn first_lanes(text: &str) -> Vec<Option<u64>> {
    read_addresses(text, None).unwrap().readings[0].warps[0][..4].to_vec()
}

#[test]
fn the_dump_is_perfect_in_order_and_strided_by_column() {
    let list = read_addresses(include_str!("../../pastes/address_dump.txt"), None).unwrap();
    assert_eq!((list.title.as_deref(), list.width), (Some("pointers, one matrix row a line:"), 4));
    let stepping = |step: u64| (0..32).map(|lane| Some(4194304 + step * lane)).collect::<Vec<_>>();
    assert_eq!(list.readings[0].warps, [stepping(4)]);
    assert_eq!(list.readings[1].warps[0], stepping(64));
}

#[test]
fn every_notation_gives_the_same_lanes() {
    for text in [
        "4096 4100 4104 4108",
        "\u{feff}Addresses of 4 threads\r\n\r\n4096\r\n4100\r\n4104\r\n4108\r\n",
        "[4096, 4100, 4104, 4108, ...]",
        "4096;4100;\u{a0}4104;\t4108",
        "4,096 4,100 4,104 4,108",
        "0x1000,0X1004,0x1008,0x100C",
        "00001000 00001004 00001008 0000100c",
        "thread 0: 4096\nthread 1: 4100\nthread 2: 4104\nthread 3: 4108",
        "tid=0 reads 0x1000 (4 bytes)\ntid=1 reads 0x1004\ntid=2 reads 0x1008\ntid=3 reads 0x100c",
        "0: 0x1000\n1: 0x1004\n2: 0x1008\n3: 0x100c",
    ] {
        assert_eq!(first_lanes(text), [4096, 4100, 4104, 4108].map(Some), "{text}");
    }
}

#[test]
fn a_dash_is_an_idle_lane() {
    assert_eq!(first_lanes("0 - 8"), [Some(0), None, Some(8), None]);
}

#[test]
fn the_width_is_the_densest_that_fits_and_others_are_offered() {
    let widths = |text| read_addresses(text, None).map(|list| (list.width, list.other_widths)).unwrap();
    assert_eq!(widths("0 8 16"), (8, vec![1, 2, 4]));
    assert_eq!(widths("0 64 128"), (4, vec![1, 2, 8, 16]));
    assert_eq!(widths("0 1 2"), (1, vec![]));
}

#[test]
fn a_refusal_names_its_cause() {
    let refusal = |text, width| read_addresses(text, width).unwrap_err();
    assert!(refusal("nothing", None).contains("no address"));
    assert!(refusal("0 4\n8 1.5", None).contains("`1.5`"));
    assert!(refusal("0 1 2", Some(4)).contains("not indices"));
    assert!(refusal("0 4", Some(3)).contains("not 3"));
    assert!(refusal(&"4 ".repeat(70_000), None).contains("limit"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_text_gives_whole_warps_or_a_refusal(text in "[0-9a-fx ,;:=\n…é-]{0,200}") {
        if let Ok(list) = read_addresses(&text, None) {
            for warp in list.readings.iter().flat_map(|reading| &reading.warps) {
                prop_assert_eq!(warp.len(), 32);
                prop_assert!(warp.iter().flatten().all(|address| address % u64::from(list.width) == 0));
            }
        }
    }
}
