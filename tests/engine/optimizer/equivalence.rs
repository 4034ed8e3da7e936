//! Optimised and plain IR give the same output.

use std::rc::Rc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use warplens::eval::World;
use warplens::eval::host::{Host, Stop};
use warplens::options::choose_gpu;
use warplens::source::Sources;
use warplens::{Options, analyze, front};

use super::random;

/// What a program prints when the host machine runs the front end's IR, untouched by any pass.
fn plain_output(source: &str) -> String {
    let compiled = front::compile(&Sources::new("random.cu", source), &front::Config::default());
    let module = Rc::new(compiled.module.unwrap_or_else(|| panic!("{:?}\n{source}", compiled.diagnostics)));
    let mut world = World::new(choose_gpu(None, None, None).unwrap());
    world.load(&module).unwrap();
    let host = Host::new(Rc::clone(&module), module.entry.unwrap(), &["random"], false, &mut world);
    assert!(matches!(host.ok().unwrap().run(&mut world), Stop::Exit(Some(0))), "{source}");
    String::from_utf8(world.stdout).unwrap()
}

fn output(source: &str, as_written: bool) -> Option<String> {
    analyze(source, &Options { exact: true, as_written, ..Options::default() }).unwrap().stdout
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(60, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(1),
        max_shrink_iters: 0,
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn optimised_and_plain_ir_print_the_same(seed: u64) {
        let on_device = random::program(seed);
        let on_host = format!("#define ON_HOST\n{on_device}");
        let expected = Some(plain_output(&on_host));
        prop_assert_eq!(&output(&on_host, false), &expected, "as host code:\n{}", on_host);
        prop_assert_eq!(&output(&on_device, true), &expected, "as written:\n{}", on_device);
        prop_assert_eq!(&output(&on_device, false), &expected, "as compiled:\n{}", on_device);
    }
}
