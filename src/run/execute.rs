//! Runs `main`, and shares the budget of work among its launches.

use std::rc::Rc;

use super::ledger::{self, Entry, MAX_ROWS};
use super::refusal::refusal;
use super::{Progress, Run};
use crate::diagnostic::Diagnostic;
use crate::eval::host::{Host, Stop};
use crate::eval::memory::Memory;
use crate::eval::{Launch, World};
use crate::measure::{DEFAULT_BUDGET, Measurement};
use crate::words::grouped;

/// With a budget, a program is stopped after this many launches.
const MAX_LAUNCHES: u64 = 200_000;
/// What starting a launch costs, in units of the budget.
const LAUNCH_WORK: u64 = 2_000;
/// Snapshots are kept while the memory that they could hold on to stays under this.
const SNAPSHOT_BYTES: u64 = 192 << 20;

/// Runs the program. With `until`, stops at that row of launches and returns the world before it.
pub fn execute(run: &mut Run, until: Option<usize>, progress: &mut dyn FnMut(Progress)) -> Option<World> {
    let entry = run.module.entry?;
    let name = run.options.file_name.as_deref().unwrap_or("program");
    let words: Vec<&str> = [name].into_iter().chain(run.options.args.iter().map(String::as_str)).collect();
    run.world.memory.budgeted = !run.options.exact;
    let loaded = run.world.load(&run.module).map_err(Stop::from);
    let started = loaded
        .and_then(|()| Host::new(Rc::clone(&run.module), entry, &words, !run.options.exact, &mut run.world));
    let budget = run.options.budget.unwrap_or(DEFAULT_BUDGET);
    let mut execution =
        Execution { run, until, progress, budget, spent: 0, launches: 0, snapshot_bytes: 0, latest: None };
    let stop = match started {
        Ok(mut host) => loop {
            match host.run(&mut execution.run.world) {
                Stop::Launch(launch) => match execution.launch(launch, host.is_approximate()) {
                    Ok(None) => {}
                    Ok(found) => return found,
                    Err(stop) => break stop,
                },
                stop => break stop,
            }
        },
        Err(stop) => stop,
    };
    match stop {
        Stop::Exit(status) => run.exit_status = status,
        Stop::Failed(diagnostic) => {
            run.complete = false;
            run.world.output_complete &= diagnostic.is_error();
            run.world.diagnose(*diagnostic);
        }
        Stop::Launch(_) => unreachable!("launches are served above"),
    }
    None
}

struct Execution<'a, 'p> {
    run: &'a mut Run,
    until: Option<usize>,
    progress: &'p mut dyn FnMut(Progress),
    budget: u64,
    spent: u64,
    launches: u64,
    snapshot_bytes: u64,
    latest: Option<Latest>,
}

/// The launch before this one.
struct Latest {
    launch: Launch,
    row: usize,
    /// The memory that it left, where running it changed nothing. While that holds, it need not run again.
    settled: Option<Memory>,
}

impl Execution<'_, '_> {
    /// Gives the world before it where it starts the row that was asked for.
    fn launch(&mut self, launch: Launch, approximate: bool) -> Result<Option<World>, Stop> {
        if !self.admit(&launch)? {
            return Ok(None);
        }
        let run = &mut *self.run;
        let repeated = self.latest.as_ref().filter(|latest| latest.launch == launch);
        if let Some(Latest { row, settled: Some(memory), .. }) = repeated
            && run.world.memory.same_for_kernels(memory)
        {
            run.launches[*row].repeats += 1;
            run.world.clock_ns += duration_ns(&run.launches[*row].measurement, &run.world);
            return Ok(None);
        }
        let (repeated, printed, touched) =
            (repeated.is_some(), run.world.stdout.len(), run.world.memory.touched());
        let rows = run.launches.len();
        let keep = rows == 0 || self.snapshot_bytes + touched <= SNAPSHOT_BYTES;
        let wanted = self.until == Some(rows);
        let unspent = run.options.exact || self.spent < self.budget;
        let before = (wanted || repeated && unspent || keep && !repeated && rows < MAX_ROWS)
            .then(|| run.world.clone());

        let mut measurement = self.measure(&launch);
        let run = &mut *self.run;
        measurement.exact &= !approximate;
        run.world.clock_ns += duration_ns(&measurement, &run.world);
        let unchanged = |before: &World| run.world.memory.same_for_kernels(&before.memory);
        let settled = repeated && run.world.stdout.len() == printed && before.as_ref().is_some_and(unchanged);
        let long = measurement.work > DEFAULT_BUDGET / 32;
        let kept = before.clone().filter(|_| keep && self.until.is_none());
        let row = match ledger::enter(&mut run.launches, launch.clone(), measurement, kept) {
            Entry::New if wanted => return Ok(before),
            Entry::New => {
                self.snapshot_bytes += touched;
                if long {
                    (self.progress)(Progress::Launched(run));
                }
                rows
            }
            Entry::Folded(row) => row,
            Entry::Blurred(row) => {
                let message = format!(
                    "only {MAX_ROWS} launches are listed; later ones count as repeats of their kernel's last"
                );
                run.world.diagnose(Diagnostic::note("many-launches", launch.span, message));
                row
            }
        };
        self.latest = Some(Latest { launch, row, settled: settled.then(|| run.world.memory.clone()) });
        let failure = run.world.diagnostics.iter().find(|each| each.is_error());
        failure.map_or(Ok(None), |error| Err(error.clone().into()))
    }

    /// Whether the GPU accepts a launch.
    fn admit(&mut self, launch: &Launch) -> Result<bool, Stop> {
        let run = &mut *self.run;
        self.launches += 1;
        if self.launches > MAX_LAUNCHES && !run.options.exact {
            let message = format!("the run stops after {} launches, the limit", grouped(MAX_LAUNCHES));
            return Err(Diagnostic::warning("limit", launch.span, message)
                .hint("an exact run (`--exact`) lifts it")
                .into());
        }
        let static_shared = run.meter.borrow_mut().static_shared(launch.kernel);
        let refused = refusal(launch, &run.module.functions[launch.kernel], static_shared, &run.world);
        let Some((error, diagnostic)) = refused else { return Ok(true) };
        (run.world.last_error, run.complete) = (error, false);
        run.world.diagnose(diagnostic);
        Ok(false)
    }

    /// Runs a launch on its share of the budget. Once that is spent, takes an earlier launch's figures.
    fn measure(&mut self, launch: &Launch) -> Measurement {
        let Run { launches, world, meter, module, options, .. } = &mut *self.run;
        let mut earlier = launches.iter().rev().filter(|row| row.launch.kernel == launch.kernel);
        let latest = earlier.clone().next();
        if !options.exact && self.spent >= self.budget {
            let scalars_only =
                module.functions[launch.kernel].params.iter().all(|param| param.by_value.is_none());
            let twin =
                earlier.find(|row| row.launch == *launch && row.measurement.data_independent && scalars_only);
            if let Some(row) = twin.or(latest.filter(|_| self.spent >= 2 * self.budget)) {
                meter.borrow_mut().skip(world, launch);
                return Measurement {
                    exact: row.measurement.exact && twin.is_some(),
                    work: 0,
                    ..row.measurement.clone()
                };
            }
        }
        let least = self.budget / if latest.is_some() { 64 } else { 8 };
        let budget = (!options.exact).then(|| (self.budget.saturating_sub(self.spent) / 2).max(least));
        let (progress, done) = (&mut *self.progress, self.launches as usize - 1);
        let mut report = |fraction| progress(Progress::Working { launches: done, fraction });
        let measurement = meter.borrow_mut().measure(world, launch, budget, &mut report);
        self.spent += measurement.work + LAUNCH_WORK;
        measurement
    }
}

/// A rough time for the simulated clock: the start of a launch, and its traffic at the peak bandwidth.
fn duration_ns(measurement: &Measurement, world: &World) -> u64 {
    let bytes: u64 = measurement.block_distinct_bytes.iter().sum();
    2_000 + (bytes as f64 / world.gpu.bandwidth) as u64
}
