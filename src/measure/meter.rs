//! Runs launches on the device machine, for each of the purposes that a caller has.

use std::ops::Range;
use std::rc::Rc;

use la_arena::ArenaMap;

use super::recorder::Recorder;
use super::sampling::Sampler;
use super::tally::Tally;
use super::{Measurement, Replay};
use crate::access::{AccessOp, Space, WARP};
use crate::diagnostic::Diagnostic;
use crate::eval::device::{self, Event, Halt, Limits, Machine, Observer, Outcome, Program};
use crate::eval::{Launch, World};
use crate::ir::{FuncId, Module};
use crate::source::Span;
use crate::words::grouped;

/// The work that a launch may do before it is sampled. A unit is about one instruction of one warp.
pub const DEFAULT_BUDGET: u64 = 80_000_000;
/// A block that is still running after this much work is taken to be endless, unless there is no budget.
pub(super) const LONGEST_BLOCK: u64 = 500_000_000;
/// The most work that a replay does.
const REPLAY_BUDGET: u64 = 200_000_000;

/// Measures the launches of one program, and keeps its compiled kernels between them.
pub struct Meter {
    module: Rc<Module>,
    programs: ArenaMap<FuncId, Rc<Program>>,
}

impl Meter {
    pub fn new(module: Rc<Module>) -> Self {
        Self { module, programs: ArenaMap::new() }
    }

    fn program(&mut self, kernel: FuncId) -> Rc<Program> {
        self.programs.entry(kernel).or_insert_with(|| Rc::new(device::compile(&self.module, kernel))).clone()
    }

    /// The bytes of a kernel's shared arrays whose size is fixed.
    pub fn static_shared(&mut self, kernel: FuncId) -> u32 {
        self.program(kernel).static_shared
    }

    /// Runs a launch. Faults go to the world's diagnostics, where an error ends the program.
    /// `progress` is given the fraction that is done.
    pub fn measure(
        &mut self,
        world: &mut World,
        launch: &Launch,
        budget: Option<u64>,
        progress: &mut dyn FnMut(f64),
    ) -> Measurement {
        let (program, mut tally) = (self.program(launch.kernel), Tally::new(world.gpu));
        let mut machine = Machine::new(&self.module, &program, launch, world, &mut tally);
        let mut sampler = Sampler::new(launch, program.traits, budget, progress);
        let halt = sampler.run(&mut machine).err();
        let (blocks_run, was_guessing) = (sampler.blocks_run, machine.was_guessing());
        if halt.is_some() {
            machine.abandon();
        }
        let outcome = machine.finish();
        match halt {
            // Made-up values are no reason to blame the program.
            Some(_) if was_guessing => {}
            Some(halt) => world.diagnose(explain(halt)),
            None => {}
        }
        let mut accesses = tally.finish();
        if let Some(span) = outcome.unknown_at.filter(|_| sampler.counted_guesses()) {
            accesses.iter_mut().for_each(|access| access.unknown_address = access.data_dependent);
            let message = "this reads data that skipped work would have written, and that data decides what the kernel accesses";
            let hint =
                "zeros stand in for it, so these counters may be far off: run exactly for the real ones";
            world.diagnose(Diagnostic::note("unknown-data", span, message).hint(hint));
        }

        let mut measurement = Measurement {
            accesses,
            exact: !outcome.is_estimate,
            data_independent: !program.traits.steered_by_data && !program.traits.calls_runtime,
            blocks_run,
            warp_instructions: outcome.instructions as u64,
            shared_bytes: outcome.shared_bytes,
            work: outcome.work,
            ..Measurement::default()
        };
        add_footprint(&mut measurement, &outcome, world);
        measurement
    }

    /// Passes over a launch: whatever it could have written becomes unknown.
    pub fn skip(&mut self, world: &mut World, launch: &Launch) {
        device::skip(&self.program(launch.kernel), launch, world);
    }

    /// Runs just these blocks, in full. False where the budget ran out, or unknown data was read.
    pub fn run_blocks(&mut self, world: &mut World, launch: &Launch, blocks: &[u64], budget: u64) -> bool {
        let (program, mut unobserved) = (self.program(launch.kernel), Unobserved);
        let mut machine = Machine::new(&self.module, &program, launch, world, &mut unobserved);
        let halt = run_in_full(&mut machine, &mut blocks.iter().copied(), budget).err();
        let is_known = !machine.read_unknown();
        match halt {
            Some(Halt::Fault(diagnostic)) => world.diagnose(*diagnostic),
            Some(Halt::TooLong(_)) => return false,
            None => {}
        }
        is_known
    }

    /// Runs one block again, in a snapshot from before the launch.
    pub fn replay(
        &mut self,
        mut world: World,
        launch: &Launch,
        block: u64,
        iterations: Range<u32>,
    ) -> Replay {
        let program = self.program(launch.kernel);
        let warps = launch.block.iter().product::<u32>().div_ceil(WARP as u32);
        let record = |world: &mut World, mut blocks: Range<u64>, budget: u64| {
            let mut recorder = Recorder::new(block, warps, iterations.clone());
            let mut machine = Machine::new(&self.module, &program, launch, world, &mut recorder);
            machine.watch();
            let complete = run_in_full(&mut machine, &mut blocks, budget).is_ok();
            recorder.finish(program.shared_layout.clone(), complete)
        };
        // A block that hears from others is replayed with them, if that is quick.
        if program.traits.communicates {
            let end = if program.traits.has_grid_barrier { launch.blocks() } else { block + 1 };
            let together = record(&mut world.clone(), 0..end, REPLAY_BUDGET / 4);
            if together.complete {
                return together;
            }
        }
        record(&mut world, block..block + 1, REPLAY_BUDGET)
    }
}

struct Unobserved;

impl Observer for Unobserved {
    fn observe(&mut self, _: &Event) {}
}

fn run_in_full(
    machine: &mut Machine,
    blocks: &mut dyn Iterator<Item = u64>,
    budget: u64,
) -> Result<(), Halt> {
    for block in blocks {
        let longest = budget.checked_sub(machine.work()).ok_or(Halt::TooLong(Span::NONE))?;
        machine.limits = Limits { longest, ..Limits::NONE };
        machine.run_block(block, 1.0)?;
    }
    machine.finish_blocks()
}

fn explain(halt: Halt) -> Diagnostic {
    match halt {
        Halt::Fault(diagnostic) => *diagnostic,
        Halt::TooLong(span) => {
            let message = format!(
                "this may be an endless loop: it was still running at the limit of {} steps for one block",
                grouped(LONGEST_BLOCK)
            );
            Diagnostic::error("limit", span, message)
                .hint("if it does end, run exactly (`--exact`) to lift the limit")
        }
    }
}

/// Scales the bytes that one block touched to the whole launch. No allocation counts for more than its size.
fn add_footprint(measurement: &mut Measurement, outcome: &Outcome, world: &World) {
    let global = measurement
        .accesses
        .iter()
        .filter(|access| matches!(access.site.space, Space::Global | Space::Texture));
    let requests: f64 = global.map(|access| access.cost.requests as f64).sum();
    for &(window, op, per_request) in &outcome.footprint {
        let (side, bytes) = (usize::from(op != AccessOp::Load), (per_request * requests) as u64);
        let size = world.memory.allocation(window.base()).size.next_multiple_of(32);
        measurement.block_distinct_bytes[side] = measurement.block_distinct_bytes[side].saturating_add(bytes);
        measurement.distinct_bytes[side] += bytes.min(size);
    }
}
