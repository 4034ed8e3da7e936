//! The lexer and the preprocessor never panic or hang.
#![no_main]

use warplens::front::preprocess::preprocess;
use warplens::source::Sources;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut sources = Sources::new("main.cu", text);
    sources.add_header("again.h", text);
    preprocess(&sources, &Default::default(), 90);
});
