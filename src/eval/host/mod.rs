//! Runs host code as scalars, stopping at each launch.
//!
//! With a budget, a loop that runs long is skipped. What it could have written becomes unknown, and from
//! then on the machine tracks which registers depend on unknown data, so that no branch is taken on it.

mod code;
mod compile;
mod dispatch;
mod effects;
mod frames;
mod instructions;
mod regions;
mod registers;
mod select;
mod skip;
mod written;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use self::code::{FRAME, Step};
use self::dispatch::Dispatch;
use self::frames::{Stack, Tracked};
use super::memory::Kind;
use super::{Launch, World};
use crate::diagnostic::Diagnostic;
use crate::ir::{FuncId, Module, Ty};
use crate::source::Span;
use crate::words::grouped;

/// Steps between two looks at the budget.
const SLICE: i64 = 1 << 19;
/// With a budget, a program that takes more steps than this is stopped.
const MAX_STEPS: u64 = 600_000_000;

/// Why the host stopped.
pub enum Stop {
    /// Run it, then go on. Its shape has not been checked against the GPU's limits.
    Launch(Launch),
    /// `None` where the status depends on skipped work.
    Exit(Option<i32>),
    Failed(Box<Diagnostic>),
}

impl From<Diagnostic> for Stop {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Failed(Box::new(diagnostic))
    }
}

pub struct Host {
    module: Rc<Module>,
    stack: Stack,
    skipper: skip::Skipper,
    budgeted: bool,
    fuel: i64,
    /// Steps in the slices that are used up.
    steps: u64,
    /// The steps that have been added to the world's clock.
    timed: u64,
    /// Whether the program may have gone another way, or made other data, than it would if run in full.
    approximate: bool,
    /// Whether skipped work could have ended the program.
    may_have_exited: bool,
    /// Where each kernel finds each of its aggregate arguments.
    argument_copies: FxHashMap<(FuncId, usize), u64>,
    /// Buffers that are kept so that a call allocates nothing.
    operands: Vec<Tracked>,
    typed: Vec<(Ty, u64)>,
}

impl Host {
    /// Prepares to call `entry` with these words as its `argv`.
    pub fn new(
        module: Rc<Module>,
        entry: FuncId,
        words: &[&str],
        budgeted: bool,
        world: &mut World,
    ) -> Result<Self, Stop> {
        let mut bytes = |bytes: &[u8]| {
            let address = world.memory.allocate(Kind::Host, bytes.len() as u64 + 8, Span::NONE).unwrap_or(0);
            _ = world.memory.write(address, bytes);
            address
        };
        let pointers: Vec<u8> = words.iter().flat_map(|word| bytes(word.as_bytes()).to_le_bytes()).collect();
        let arguments = [(words.len() as u64, false), (bytes(&pointers), false)];
        let mut stack = Stack::default();
        stack.call(&module, entry, &arguments, world)?;
        Ok(Self {
            module,
            stack,
            skipper: skip::Skipper::default(),
            budgeted,
            fuel: SLICE,
            steps: 0,
            timed: 0,
            approximate: false,
            may_have_exited: false,
            argument_copies: FxHashMap::default(),
            operands: Vec::new(),
            typed: Vec::new(),
        })
    }

    /// Whether launches from here on may differ from those of a full run.
    pub fn is_approximate(&self) -> bool {
        self.approximate
    }

    pub fn run(&mut self, world: &mut World) -> Stop {
        let module = Rc::clone(&self.module);
        loop {
            if let Err(stop) = self.advance(&module, world) {
                self.skipper.restart();
                world.output_complete &= !self.approximate;
                return match stop {
                    Stop::Exit(_) if self.may_have_exited || self.approximate => Stop::Exit(None),
                    stop => stop,
                };
            }
        }
    }

    /// Runs plain steps, and then the one that needs attention.
    fn advance(&mut self, module: &Module, world: &mut World) -> Result<(), Stop> {
        let Stack { frames, registers, unknown, .. } = &mut self.stack;
        let Some(frame) = frames.last_mut() else { return Err(Stop::Exit(None)) };
        let tracking = !unknown.is_empty();
        let dispatch = Dispatch {
            steps: &frame.code.steps,
            registers: registers[frame.base..]
                .first_chunk_mut::<FRAME>()
                .expect("a call leaves room for a frame"),
            unknown: unknown.get_mut(frame.base..).unwrap_or_default(),
            memory: &mut world.memory,
        };
        frame.at = match tracking {
            true => dispatch.run::<true>(frame.at, &mut self.fuel),
            false => dispatch.run::<false>(frame.at, &mut self.fuel),
        };
        if self.fuel < 0 {
            return self.refuel(module, world);
        }
        match frame.code.steps[frame.at] {
            Step::Inst(value) => self.instruction(module, value, world),
            Step::End(block) => self.end(module, block, world),
            Step::Load1(to, at) => self.load(module, to, at, 1, world),
            Step::Load2(to, at) => self.load(module, to, at, 2, world),
            Step::Load4(to, at) => self.load(module, to, at, 4, world),
            Step::Load8(to, at) => self.load(module, to, at, 8, world),
            Step::Store1(from, at) => self.store(module, from, at, 1, world),
            Step::Store2(from, at) => self.store(module, from, at, 2, world),
            Step::Store4(from, at) => self.store(module, from, at, 4, world),
            Step::Store8(from, at) => self.store(module, from, at, 8, world),
            _ => self.branch_on_unknown(module, world),
        }
    }

    fn refuel(&mut self, module: &Module, world: &mut World) -> Result<(), Stop> {
        self.steps += (SLICE - self.fuel) as u64;
        self.fuel = SLICE;
        if !self.budgeted {
            return Ok(());
        }
        if self.steps > MAX_STEPS {
            let message = format!("host code is still running after {} steps, the limit", grouped(MAX_STEPS));
            let hint =
                "it may never end; if it is only long, run it exactly (`--exact`), which lifts the limit";
            return Err(Diagnostic::error("limit", self.stack.user_span(), message).hint(hint).into());
        }
        self.skip_long_loop(module, world)
    }

    /// Moves the simulated clock on by a nanosecond for each step since it was last read.
    fn tick(&mut self, world: &mut World) {
        let now = (self.steps + (SLICE - self.fuel).max(0) as u64).max(self.timed);
        world.clock_ns += now - std::mem::replace(&mut self.timed, now);
    }
}
