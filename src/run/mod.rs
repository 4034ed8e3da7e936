//! Takes a text through the pipeline: completes it, compiles it, and runs it launch by launch.

mod execute;
mod faults;
mod ledger;
mod refusal;

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::diagnostic::{Diagnostic, Severity};
use crate::eval::{Launch, World};
use crate::front::Compiled;
use crate::gpu::Gpu;
use crate::input::{self, Guess, Prepared};
use crate::ir::{Module, Side};
use crate::measure::{Measurement, Meter, Replay};
use crate::opt;
use crate::options::{Options, choose_gpu};
use crate::source::{Sources, Span};

const MAX_SOURCE_BYTES: usize = 2 << 20;

/// A program that has been run.
pub struct Run {
    pub options: Options,
    pub gpu: Gpu,
    pub sources: Rc<Sources>,
    /// The syntax tree and the kernels' signatures. Its module has moved to [`Run::module`].
    pub compiled: Rc<Compiled>,
    /// Optimised. Empty where the program did not compile.
    pub module: Rc<Module>,
    pub guesses: Vec<Guess>,
    /// Whether its launches were inferred, rather than made by its own `main`.
    pub inferred: bool,
    pub diagnostics: Vec<Diagnostic>,
    pub launches: Vec<Launched>,
    /// As the program left it.
    pub world: World,
    pub exit_status: Option<i32>,
    /// False where part of the program was left unanalysed.
    pub complete: bool,
    meter: Rc<RefCell<Meter>>,
}

/// A launch, and those folded into it.
pub struct Launched {
    pub launch: Launch,
    pub measurement: Measurement,
    pub repeats: u64,
    /// Kept while that is cheap.
    before: Option<World>,
}

#[derive(Clone, Copy)]
pub enum Progress<'a> {
    /// How far the launch after the first `launches` has come.
    Working { launches: usize, fraction: f64 },
    /// A launch that took a while is done. It is the run's last so far.
    Launched(&'a Run),
}

impl Run {
    /// Fails only on options that name no GPU; a faulty program gives diagnostics.
    pub fn new(source: &str, options: &Options, progress: &mut dyn FnMut(Progress)) -> Result<Self, String> {
        let gpu = choose_gpu(options.gpu.as_deref(), options.cache, options.banks)?;
        if source.len().max(options.headers.values().map(String::len).sum()) > MAX_SOURCE_BYTES {
            let message = format!(
                "the source, or all its headers together, passes the limit of {} MB",
                MAX_SOURCE_BYTES >> 20
            );
            let mut refusal = input::prepare("", &Options::default(), &gpu);
            (refusal.diagnostics, refusal.compiled) =
                (vec![Diagnostic::error("limit", Span::NONE, message)], Compiled::default());
            return Ok(Self::of(refusal, options, gpu, progress));
        }
        let run = Self::of(input::prepare(source, options, &gpu), options, gpu, progress);
        let Some(reason) = run.reason_to_infer() else { return Ok(run) };
        let mut inferred =
            Self::of(input::prepare_without_main(source, options, &gpu), options, gpu, progress);
        if inferred.kernels_run() <= run.kernels_run() {
            return Ok(run);
        }
        let span = run
            .sources
            .original_range(reason.span)
            .filter(|_| reason.span.file == crate::source::FileId::MAIN);
        let span = span.map_or(Span::NONE, |range| inferred.sources.span_of(range));
        let message = format!("`main` was set aside and launches were inferred: {}", reason.message);
        let is_fault = reason.is_error() && reason.code != "unsupported";
        let severity = if is_fault { Severity::Error } else { Severity::Warning };
        let hints = reason.hints.into_iter().filter(|hint| hint.span == Span::NONE).collect();
        inferred.diagnostics.insert(0, Diagnostic { severity, code: reason.code, span, message, hints });
        inferred.complete = false;
        (inferred.world.stdout, inferred.world.stderr) = (run.world.stdout, run.world.stderr);
        inferred.world.output_complete = run.world.output_complete;
        Ok(inferred)
    }

    /// The world as one of the launches found it.
    pub fn world_before(&self, launch: usize) -> World {
        self.launches[launch].before.clone().unwrap_or_else(|| {
            let mut again = Self {
                options: self.options.clone(),
                sources: Rc::clone(&self.sources),
                compiled: Rc::clone(&self.compiled),
                module: Rc::clone(&self.module),
                guesses: Vec::new(),
                diagnostics: Vec::new(),
                launches: Vec::new(),
                world: World::new(self.gpu),
                meter: Rc::new(RefCell::new(Meter::new(Rc::clone(&self.module)))),
                ..*self
            };
            execute::execute(&mut again, Some(launch), &mut |_| {}).unwrap_or(again.world)
        })
    }

    /// Runs one block of a launch again, and records the requests of some of its iterations.
    pub fn replay(&self, launch: usize, block: u64, iterations: Range<u32>) -> Replay {
        self.replay_in(self.world_before(launch), launch, block, iterations)
    }

    /// The same, for a caller that already holds the [world before](Run::world_before) it.
    pub fn replay_in(&self, world: World, launch: usize, block: u64, iterations: Range<u32>) -> Replay {
        self.meter.borrow_mut().replay(world, &self.launches[launch].launch, block, iterations)
    }

    fn of(prepared: Prepared, options: &Options, gpu: Gpu, progress: &mut dyn FnMut(Progress)) -> Self {
        let Prepared { sources, mut compiled, guesses, mut diagnostics, as_written, inferred } = prepared;
        diagnostics.append(&mut compiled.diagnostics);
        let mut module = compiled.module.take().unwrap_or_default();
        let options = Options { as_written: options.as_written || as_written, ..options.clone() };
        opt::optimize(&mut module, &opt::Config { as_written: options.as_written, cc: gpu.cc });
        let module = Rc::new(module);
        let mut run = Self {
            options,
            gpu,
            sources: Rc::new(sources),
            compiled: Rc::new(compiled),
            meter: Rc::new(RefCell::new(Meter::new(Rc::clone(&module)))),
            complete: module.entry.is_some(),
            module,
            guesses,
            inferred,
            diagnostics,
            launches: Vec::new(),
            world: World::new(gpu),
            exit_status: None,
        };
        execute::execute(&mut run, None, progress);
        faults::settle(&mut run, as_written);
        run
    }

    /// Why `main` did not get to launch its kernels, where that is no fault in them.
    fn reason_to_infer(&self) -> Option<Diagnostic> {
        let kernels = self.module.functions.values().filter(|function| function.side == Side::Kernel);
        if self.inferred || self.module.entry.is_none() || self.kernels_run() >= kernels.count().max(1) {
            return None;
        }
        let is_stop = |each: &&Diagnostic| {
            each.is_error() || (each.code, each.severity) == ("skipped", Severity::Warning)
        };
        match self.diagnostics.iter().find(is_stop) {
            Some(stop) => (stop.code != "crash" || self.launches.is_empty()).then(|| stop.clone()),
            None if self.launches.is_empty() && self.complete => {
                let printed =
                    [&self.world.stderr, &self.world.stdout].map(|bytes| String::from_utf8_lossy(bytes));
                let last_words =
                    printed.iter().find_map(|text| text.lines().rfind(|line| !line.trim().is_empty()));
                let said =
                    last_words.map_or(String::new(), |line| format!(", after printing \"{}\"", line.trim()));
                Some(Diagnostic::note("no-launch", Span::NONE, format!("it ends without a launch{said}")))
            }
            None => None,
        }
    }

    fn kernels_run(&self) -> usize {
        self.launches
            .iter()
            .map(|each| &self.module.functions[each.launch.kernel].name)
            .collect::<FxHashSet<_>>()
            .len()
    }
}
