//! The parser, the checker and lowering never panic or hang.
#![no_main]

mod mutate;

use warplens::front::{Config, compile};
use warplens::source::Sources;

libfuzzer_sys::fuzz_target!(|text: &str| {
    compile(&Sources::new("main.cu", text), &Config::default());
});
