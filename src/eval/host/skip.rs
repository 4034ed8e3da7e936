//! Decides when host work is skipped, and carries the program on past it.

use std::rc::Rc;

use la_arena::ArenaMap;
use rustc_hash::FxHashSet;

use super::effects::Summaries;
use super::frames::{Frame, Tracked};
use super::regions::{Flow, Region};
use super::written::forget_writes;
use super::{Host, SLICE, Stop};
use crate::diagnostic::Diagnostic;
use crate::eval::World;
use crate::eval::memory::Window;
use crate::ir::loops::LoopId;
use crate::ir::{BlockId, Effect, FuncId, Module, Op, RuntimeCall};

/// The steps that host code may take before loops are cut short. One loop gets half of what is left.
const BUDGET: u64 = 100_000_000;
/// What a loop gets once the budget is spent.
const LEAST_ALLOWANCE: u64 = 2_000_000;
/// What a loop that allocates gets, since the sizes of later launches tend to depend on it.
const ALLOCATING_ALLOWANCE: u64 = 150_000_000;

#[derive(Default)]
pub struct Skipper {
    flows: ArenaMap<FuncId, Flow>,
    summaries: Summaries,
    /// The loops that were running at the last look, each with the step count when it was first seen.
    watched: Vec<(Place, u64)>,
    /// Branches on unknown data that have been guessed once.
    guessed: FxHashSet<(FuncId, BlockId)>,
}

/// A loop in the frame at some depth.
#[derive(Clone, Copy, PartialEq)]
struct Place {
    depth: usize,
    function: FuncId,
    id: LoopId,
}

impl Skipper {
    /// After a launch, a loop that is seen again is a new run of it.
    pub fn restart(&mut self) {
        self.watched.clear();
    }

    fn flow(&mut self, module: &Module, frame: &Frame) -> (&mut Flow, &mut Summaries) {
        let new = || Flow::new(&module.functions[frame.function], frame.function, Rc::clone(&frame.code));
        (self.flows.entry(frame.function).or_insert_with(new), &mut self.summaries)
    }

    /// The running loops that can be skipped, outermost first.
    fn skippable(&mut self, module: &Module, frames: &[Frame]) -> Vec<(Place, Rc<Region>)> {
        const FRAMES: usize = 64;
        let mut found = Vec::new();
        for (depth, frame) in frames.iter().enumerate().take(FRAMES) {
            let (flow, summaries) = self.flow(module, frame);
            let around: Vec<_> = flow.loops.around(frame.block()).collect();
            for &id in around.iter().rev() {
                let place = Place { depth, function: frame.function, id };
                found.extend(flow.rest_of_loop(module, summaries, id).map(|region| (place, region)));
            }
        }
        found
    }
}

impl Host {
    /// Called after each slice of steps.
    pub(super) fn skip_long_loop(&mut self, module: &Module, world: &mut World) -> Result<(), Stop> {
        if self.steps < LEAST_ALLOWANCE {
            return Ok(());
        }
        let before = std::mem::take(&mut self.skipper.watched);
        for (place, region) in self.skipper.skippable(module, &self.stack.frames) {
            let since =
                before.iter().find(|old| old.0 == place).map_or(self.steps - SLICE as u64, |old| old.1);
            let share = (BUDGET.saturating_sub(since) / 2).max(LEAST_ALLOWANCE);
            if self.steps - since > if region.effects.allocates { ALLOCATING_ALLOWANCE } else { share } {
                let head = self.skipper.flows[place.function].loops.all[place.id].header;
                let span = module.functions[place.function].blocks[head].loc.span;
                let span = if span.is_library() { self.stack.user_span() } else { span };
                let note = Diagnostic::note(
                    "skipped",
                    span,
                    "this host loop is long, so the rest of it was skipped",
                );
                world.diagnose(
                    note.hint(
                        "what depends on it is marked or withheld; an exact run (`--exact`) finishes it",
                    ),
                );
                return self.skip_loop(module, place, &region, world);
            }
            self.skipper.watched.push((place, since));
        }
        Ok(())
    }

    /// A loop that has met unknown data would only make more of it. Says whether there was one to skip.
    pub(super) fn skip_enclosing_loop(&mut self, module: &Module, world: &mut World) -> Result<bool, Stop> {
        let loops = self.skipper.skippable(module, &self.stack.frames);
        let Some((place, region)) =
            loops.iter().find(|(_, region)| !region.effects.allocates).or(loops.last())
        else {
            return Ok(false);
        };
        self.skip_loop(module, *place, region, world).map(|()| true)
    }

    pub(super) fn branch_on_unknown(&mut self, module: &Module, world: &mut World) -> Result<(), Stop> {
        if self.skip_enclosing_loop(module, world)? {
            return Ok(());
        }
        let (id, block) = (self.stack.top().function, self.stack.top().block());
        let (flow, summaries) = self.skipper.flow(module, self.stack.top());
        let region = flow.after_branch(module, summaries, block);
        if !region.effects.launches {
            return self.skip(module, &region, None, world);
        }
        // Launches hang on it. Go towards them once; met again, as a test of convergence is, leave the loop.
        let arms: Vec<_> = module.functions[id].blocks[block].end.successors().collect();
        let onward: Vec<_> =
            arms.iter().filter(|&&arm| flow.leads_to_launch(module, summaries, arm)).collect();
        let out = arms.iter().find(|&&arm| flow.loops.depth(arm) < flow.loops.depth(block));
        let again = !self.skipper.guessed.insert((id, block));
        let arm = *out.filter(|_| again).or(onward.first().copied()).unwrap_or(&arms[0]);
        if onward.len() > 1 || again {
            self.approximate = true;
            let message =
                "which way this goes depends on work that was skipped, so later launches are a guess";
            world.diagnose(Diagnostic::note("skipped", self.stack.user_span(), message));
        }
        (self.may_have_exited, world.output_complete) = (true, false);
        self.enter(module, arm, &[block]);
        Ok(())
    }

    /// Stands in for a runtime call that was given unknown data.
    pub(super) fn skip_runtime_call(
        &mut self,
        call: RuntimeCall,
        operands: &[Tracked],
        world: &mut World,
    ) -> Result<Tracked, Stop> {
        match call.effect() {
            Effect::Pure | Effect::Allocates | Effect::Other => {}
            Effect::Writes(index) => {
                let target = operands.get(usize::from(index)).map_or(0, |operand| operand.0);
                world.memory.forget(Window::of(target), 0..u64::MAX);
            }
            Effect::Prints => world.output_complete = false,
            Effect::Random => self.approximate = true,
            Effect::Exits => return Err(Stop::Exit(None)),
        }
        Ok((0, true))
    }

    fn skip_loop(
        &mut self,
        module: &Module,
        place: Place,
        region: &Region,
        world: &mut World,
    ) -> Result<(), Stop> {
        while self.stack.frames.len() > place.depth + 1 {
            self.stack.pop();
        }
        self.skipper.restart();
        self.skip(module, region, Some(place.id), world)
    }

    fn skip(
        &mut self,
        module: &Module,
        region: &Region,
        running: Option<LoopId>,
        world: &mut World,
    ) -> Result<(), Stop> {
        let frame = self.stack.top();
        let (function, code, here) =
            (&module.functions[frame.function], Rc::clone(&frame.code), frame.block());
        forget_writes(function, &self.skipper.flows[frame.function], region, running, &self.stack, world);
        self.fuel -= 100 + 10 * region.blocks.len() as i64;
        world.output_complete &= !(region.effects.prints || region.effects.exits);
        self.may_have_exited |= region.effects.exits;
        self.approximate |= region.effects.draws || region.guessed;
        for &value in region.blocks.iter().flat_map(|&block| &function.blocks[block].insts) {
            code.registers
                .get(value)
                .into_iter()
                .for_each(|&to| self.stack.set(to, (self.stack.get(to).0, true)));
        }
        let Some(join) = region.join else { return self.leave((0, true)) };
        self.enter(module, join, &[&region.blocks[..], &[here]].concat());
        Ok(())
    }

    /// Goes to a block from one of `sources`, without knowing which.
    fn enter(&mut self, module: &Module, target: BlockId, sources: &[BlockId]) {
        let (function, code) =
            (&module.functions[self.stack.top().function], Rc::clone(&self.stack.top().code));
        let mut phis = Vec::new();
        for &phi in &function.blocks[target].insts {
            let (Op::Phi(entries), Some(&to)) = (&function.insts[phi].op, code.registers.get(phi)) else {
                continue;
            };
            let taken = entries.iter().filter(|entry| sources.contains(&entry.0));
            let values = taken.map(|entry| self.stack.value(entry.1).unwrap_or((0, true)));
            phis.push((to, values.reduce(|a, b| (a.0, a.1 || b.1 || a.0 != b.0)).unwrap_or((0, true))));
        }
        phis.into_iter().for_each(|(to, value)| self.stack.set(to, value));
        self.stack.go_to(code.starts[target] as usize);
    }
}
