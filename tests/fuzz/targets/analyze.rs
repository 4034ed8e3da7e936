//! A whole analysis, with its fixes and a trace, never panics or hangs.
#![no_main]

mod mutate;

use warplens::gpu::GENERATIONS;
use warplens::report::TraceQuery;
use warplens::{Analysis, Options};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let gpu = GENERATIONS[text.len() % GENERATIONS.len()];
    let options = Options { gpu: Some(gpu.id.into()), ..Options::default() };
    let analysis = Analysis::new(text, &options, &mut |_| {}).expect("the GPU is known");
    if let Ok(traced) = analysis.trace(TraceQuery::default()) {
        traced.picture(0, &gpu);
    }
    analysis.fix(0);
});
