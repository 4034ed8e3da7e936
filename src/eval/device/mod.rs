//! The kernel evaluator. It runs a warp at a time under a mask of lanes, and tells an observer of each
//! request that a warp makes. It knows no rule of coalescing.
//!
//! [`compile`] turns a kernel into a [`Program`], and a [`Machine`] runs the blocks of one launch of it.

mod access;
mod alu;
mod code;
mod collective;
mod compile;
mod extrapolate;
mod faults;
mod flow;
mod footprint;
mod hazards;
mod interpret;
mod list;
mod pattern;
mod register;
mod schedule;
mod spoil;
mod warp;

pub use code::{Program, Site, Traits};
pub use compile::compile;
use rustc_hash::FxHashSet;
pub use spoil::skip;

use self::spoil::Evidence;
use super::memory::Window;
use super::{Launch, World};
use crate::access::{AccessOp, Nearby, Request, WARP};
use crate::diagnostic::Diagnostic;
use crate::ir::Module;
use crate::source::Span;

/// Requests that differ only by a multiple of this many bytes reach the observer as one event.
pub const PERIOD: u64 = 256;
/// The stack that each thread has for calls, beyond its kernel's own local memory.
const CALL_STACK: u64 = 16 << 10;
/// Limits are checked after about this many instructions.
const CHECK_INTERVAL: u64 = 1 << 14;
/// The most and the fewest iterations that stand for a long loop.
const LOOP_SAMPLES: (u64, u64) = (512, 8);

/// Which request of a site: its `iteration`-th in one warp of one block, all counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Position {
    /// `x + y * gridDim.x + z * gridDim.x * gridDim.y`.
    pub block: u64,
    pub warp: u32,
    pub iteration: u32,
}

/// A request, and any that repeat it.
pub struct Event<'a> {
    pub site: Site,
    /// A small number that names the site.
    pub site_index: usize,
    /// Whether loaded values feed the address.
    pub data_dependent: bool,
    pub request: &'a Request,
    pub count: f64,
    /// Where it first ran.
    pub position: Position,
    /// Rises with the time at which it first ran. Events arrive in no particular order.
    pub time: u64,
    /// The barriers that the warp had passed. Only for a machine that is [watched](Machine::watch).
    pub phase: u32,
    /// The first value that each lane moved, if it is known. Likewise.
    pub values: Option<&'a [u64; WARP]>,
}

pub trait Observer {
    fn observe(&mut self, event: &Event);

    /// Offers a request that counts once, in a form that is cheap to make. Where this declines it, an event
    /// follows.
    fn absorb(&mut self, _site_index: usize, _request: &Nearby) -> bool {
        false
    }
}

/// Why a launch cannot go on.
#[derive(Debug)]
pub enum Halt {
    Fault(Box<Diagnostic>),
    /// A block passed its limit of work, in this loop or call.
    TooLong(Span),
}

/// What one block may do, in units of work.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Past this, its long loops are sampled, and so are those of later blocks.
    pub exact: u64,
    pub longest: u64,
}

impl Limits {
    pub const NONE: Self = Self { exact: u64::MAX, longest: u64::MAX };
}

/// What a launch came to, apart from its requests.
#[derive(Debug, Default)]
pub struct Outcome {
    /// Loops or blocks were left out, or unknown data fed an address or a branch.
    pub is_estimate: bool,
    /// An access whose unknown data did that.
    pub unknown_at: Option<Span>,
    pub work: u64,
    pub instructions: f64,
    pub shared_bytes: u32,
    /// For each allocation, read or written: the distinct bytes that a block touches for each global request.
    pub footprint: Vec<(Window, AccessOp, f64)>,
}

/// Runs the blocks of one launch.
pub struct Machine<'a> {
    program: &'a Program,
    module: &'a Module,
    launch: &'a Launch,
    world: &'a mut World,
    observer: &'a mut dyn Observer,
    pub limits: Limits,

    patterns: pattern::Patterns,
    shapes: access::Shapes,
    hazards: hazards::Hazards,
    footprint: footprint::Footprint,
    /// The block that is running.
    block: Box<schedule::Block>,
    residents: Vec<schedule::Resident>,
    spare_warps: Vec<warp::Warp>,

    /// Bytes of local memory for each lane.
    local_stride: u32,

    /// Instructions run, as a GPU would count them, and the work beyond those that slow paths took.
    steps: u64,
    surcharge: u64,
    /// The steps at which the next loop stops to check the limits.
    alarm: u64,
    /// The work that had been done when the running blocks started.
    block_start: u64,
    /// The steps of the whole launch, as far as `steps` stood at the second number.
    issued: (f64, u64),
    /// Counts the writes to memory, and the events.
    changes: u64,
    time: u64,

    is_watched: bool,
    is_sampling: bool,
    /// How many iterations stand for a long loop, once loops are sampled.
    loop_samples: Option<u64>,
    /// Work has been left out, so what the launch writes is of no use after it.
    is_partial: bool,
    read_unknown: bool,
    unknown_at: Option<Span>,
    writes: spoil::Writes,
    /// The faults that have been reported, by kind and instruction.
    reported: FxHashSet<u64>,
}

impl<'a> Machine<'a> {
    pub fn new(
        module: &'a Module,
        program: &'a Program,
        launch: &'a Launch,
        world: &'a mut World,
        observer: &'a mut dyn Observer,
    ) -> Self {
        let calls_use_stack = program.routines[1..].iter().any(|routine| routine.frame_size > 0);
        let local_stride = program.routines[0].frame_size + if calls_use_stack { CALL_STACK } else { 0 };
        Self {
            program,
            module,
            launch,
            world,
            observer,
            limits: Limits::NONE,
            patterns: pattern::Patterns::default(),
            shapes: access::Shapes::new(program),
            hazards: hazards::Hazards::default(),
            footprint: footprint::Footprint::default(),
            block: Box::default(),
            residents: Vec::new(),
            spare_warps: Vec::new(),

            local_stride: local_stride.min(u32::MAX.into()) as u32,
            steps: 0,
            surcharge: 0,
            alarm: CHECK_INTERVAL,
            block_start: 0,
            issued: (0.0, 0),
            changes: 0,
            time: 0,
            is_watched: false,
            is_sampling: false,
            loop_samples: None,
            is_partial: false,
            read_unknown: false,
            unknown_at: None,
            writes: spoil::Writes::default(),
            reported: FxHashSet::default(),
        }
    }

    /// Makes every request an event of its own, in order and with its values. Call it before any block runs.
    pub fn watch(&mut self) {
        self.is_watched = true;
    }

    /// Declares that the blocks which run from now on are a sample.
    pub fn start_sampling(&mut self) {
        (self.is_sampling, self.is_partial) = (true, true);
    }

    /// Declares that the rest of the launch will not run.
    pub fn abandon(&mut self) {
        (self.is_sampling, self.is_partial) = (false, true);
    }

    /// The units of budget spent so far: about one for each instruction.
    pub fn work(&self) -> u64 {
        self.steps + self.surcharge
    }

    pub fn world(&self) -> &World {
        self.world
    }

    /// Whether unknown data fed an address or a branch of the last block.
    pub fn was_guessing(&self) -> bool {
        self.block.is_guessing
    }

    /// Whether iterations of loops are being passed over.
    pub fn skips_iterations(&self) -> bool {
        self.loop_samples.is_some() && self.is_partial
    }

    /// Sends the observer the requests that were held back, and makes unknown what could not be computed.
    pub fn finish(mut self) -> Outcome {
        self.report_repeats();
        if self.is_spoiled() {
            let evidence = match (self.is_partial, self.is_sampling) {
                _ if self.loop_samples.is_some() || self.unknown_at.is_some() => Evidence::None,
                (false, _) => Evidence::All,
                (true, true) => Evidence::Sample,
                (true, false) => Evidence::None,
            };
            std::mem::take(&mut self.writes).forget(evidence, self.program, self.launch, self.world);
        }
        Outcome {
            is_estimate: self.is_partial || self.unknown_at.is_some(),
            unknown_at: self.unknown_at,
            work: self.work(),
            instructions: self.issued.0,
            shared_bytes: self.shared_bytes(),
            footprint: self.footprint.per_request(),
        }
    }

    /// Whether the launch has read any data that nobody knows.
    pub fn read_unknown(&self) -> bool {
        self.read_unknown
    }

    /// Whether what the launch writes from now on may be wrong.
    #[inline(always)]
    fn is_spoiled(&self) -> bool {
        self.is_partial | self.read_unknown
    }

    fn shared_bytes(&self) -> u32 {
        match self.launch.dynamic_shared {
            0 => self.program.static_shared,
            dynamic => self.program.dynamic_shared_start.saturating_add(dynamic),
        }
    }

    fn thread_index(&self, warp: u32, lane: usize) -> [u32; 3] {
        let ([width, height, _], number) = (self.launch.block, warp * WARP as u32 + lane as u32);
        [number % width, number / width % height, number / (width * height)]
    }

    /// Adds the steps since the last call to the launch's total.
    #[inline(always)]
    fn count_issued(&mut self, weight: f64) {
        self.issued = (self.issued.0 + (self.steps - self.issued.1) as i64 as f64 * weight, self.steps);
    }

    /// Notes that iterations of a loop were passed over.
    fn leave_work_out(&mut self) {
        (self.is_partial, self.hazards.is_off) = (true, true);
    }

    fn check_limits(&mut self, at: Span) -> Result<(), Halt> {
        let spent = self.work() - self.block_start;
        if spent > self.limits.longest {
            return Err(Halt::TooLong(at));
        }
        if let Some(excess) = spent.checked_sub(self.limits.exact) {
            let halvings = (excess / (self.limits.exact / 8).max(CHECK_INTERVAL)).min(32);
            let samples = (LOOP_SAMPLES.0 >> halvings).max(LOOP_SAMPLES.1);
            self.loop_samples = Some(self.loop_samples.map_or(samples, |old| old.min(samples)));
        }
        self.alarm = if self.loop_samples.is_some() { 0 } else { self.steps + CHECK_INTERVAL };
        if self.block.log.is_full() {
            self.check_hazards();
        }
        Ok(())
    }
}
