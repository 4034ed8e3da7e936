//! The order of the passes. For device code it follows nvcc's, since the order decides what comes out.

use la_arena::Arena;

use super::Config;
use super::access::placement::Placement;
use super::access::reuse::{self, Effort};
use super::access::{common_end, common_start, merge, narrow, paths, predicate, reloads, sink, stores};
use super::control::{select, thread, tidy};
use super::loops::hoist::{self, Line};
use super::loops::{accumulate, counters, delete, regroup, rotate, unroll};
use super::scalar::dead::{self, Loads};
use super::scalar::inline::{self, Candidates};
use super::scalar::{aggregates, low_bits, promote, references, simplify};
use super::{layout, remarks};
use crate::ir::verify::verify;
use crate::ir::{Function, Global, Module, RemarkKind, Side};

/// How often a step that may make more work for itself is repeated.
const MAX_ROUNDS: usize = 8;

/// Says whether it changed anything.
type Pass<'a> = &'a dyn Fn(&mut Function, &Arena<Global>) -> bool;

/// NVVM threads no jumps once it has unrolled loops.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Threads {
    Yes,
    No,
}

pub struct Pipeline<'a> {
    function: &'a mut Function,
    module: &'a Module,
    config: &'a Config,
    loads: Loads,
    /// Inlining and unrolling stop once the function has made this many instructions.
    limit: usize,
}

impl<'a> Pipeline<'a> {
    pub fn new(function: &'a mut Function, module: &'a Module, config: &'a Config, limit: usize) -> Self {
        Self { function, module, config, loads: Loads::Keep, limit }
    }

    /// Inlines calls and puts variables in registers. Every access to memory stays as it is written.
    pub fn prepare(&mut self, candidates: &Candidates) {
        self.check("lowering");
        promote::run(self.function);
        for round in 0..MAX_ROUNDS {
            if !inline::run(self.function, &self.module.functions, candidates, self.limit) && round > 0 {
                break;
            }
            self.check("inlining");
            self.clean();
            if self.function.side == Side::Kernel {
                aggregates::read_parameters_in_place(self.function);
            }
            aggregates::expand(self.function, self.config.cc);
            self.promote();
        }
    }

    /// Everything else, for a function that will run.
    pub fn finish(&mut self) {
        let is_host = self.function.side == Side::Host;
        if is_host || !self.config.as_written {
            self.loads = Loads::Remove;
            self.remove_dead();
        }
        if is_host || self.config.as_written {
            self.step("threading", &|function, _| thread::run(function));
            self.step("rotation", &|function, _| rotate::run(function));
            if !is_host {
                self.unroll_fully();
            }
        } else {
            self.as_nvvm();
            self.as_ptxas();
            remarks::settle(self.function);
        }
        simplify::run_splitting_offsets(self.function, &self.module.globals);
        self.remove_dead();
        if !is_host {
            hoist::run_on_arithmetic(self.function);
        }
        tidy::run(self.function);
        self.check("the last step");
    }

    fn as_nvvm(&mut self) {
        tidy::unite_returns(self.function);
        tidy::run(self.function);
        self.step("reuse", &|function, globals| reuse::run(function, globals, Effort::Plain));
        self.step("counters", &|function, _| counters::run(function));
        self.simplify_branches(Threads::Yes);
        self.simplify_accesses(Effort::Forward);
        self.step("rotation", &|function, _| rotate::run(function));
        self.simplify_loops(Line::Preceding);
        if self.unroll_fully() {
            self.simplify_branches(Threads::No);
        }
        if self.has_room() && self.step("unrolling", &unroll::partly) {
            self.step("low bits", &|function, _| low_bits::run(function));
        }
        self.simplify_accesses(Effort::Full);
        self.simplify_loops(Line::Own);
        self.simplify_branches(Threads::No);
        self.repeat("narrowing", &narrow::run);
    }

    fn as_ptxas(&mut self) {
        let globals = &self.module.globals;
        if self.has_room() {
            self.step("regrouping", &regroup::run);
        }
        self.step("reuse", &|function, globals| reuse::run(function, globals, Effort::Ptxas));
        self.step("predication", &common_start::run_on_short_arms);
        reloads::run(self.function, globals);
        sink::run(self.function, globals);
        self.check("sinking");

        let layout = (self.function.side == Side::Kernel).then(|| layout::settle(self.module, self.function));
        merge::run(self.function, Placement { globals, layout: layout.as_ref() }, self.config.cc);
        self.check("merging");
        predicate::run(self.function, globals);
        paths::run(self.function, globals, self.config.cc);
    }

    fn simplify_branches(&mut self, threads: Threads) {
        for _ in 0..MAX_ROUNDS {
            let changed = self.step("hoisting from arms", &common_start::run)
                | self.step("merging arms", &common_end::run)
                | self.step("selection", &select::run)
                | (threads == Threads::Yes && self.step("threading", &|function, _| thread::run(function)));
            if !changed {
                break;
            }
        }
    }

    /// Returns whether any loop was unrolled.
    fn unroll_fully(&mut self) -> bool {
        let (limit, mut rounds) = (self.limit, 0);
        while rounds < MAX_ROUNDS
            && self.step("full unrolling", &|function, _| unroll::fully(function, limit))
        {
            hoist::run_on_arithmetic(self.function);
            rounds += 1;
        }
        rounds > 0
    }

    fn simplify_accesses(&mut self, effort: Effort) {
        self.repeat("reuse", &|function, globals| reuse::run(function, globals, effort));
        self.repeat("dead stores", &stores::run);
    }

    fn simplify_loops(&mut self, line: Line) {
        hoist::run(self.function, &self.module.globals, line);
        self.check("hoisting");
        self.step("accumulation", &accumulate::run);
        self.clean();
        self.repeat("deleting loops", &|function, _| delete::run(function));
    }

    /// Runs a pass, and cleans up after it if it says that it changed something. Returns whether it did.
    fn step(&mut self, name: &str, pass: Pass) -> bool {
        let changed = pass(self.function, &self.module.globals);
        self.check(name);
        if changed && !self.promote() {
            self.clean();
            self.promote();
        }
        changed
    }

    fn repeat(&mut self, name: &str, pass: Pass) -> bool {
        (0..MAX_ROUNDS).take_while(|_| self.step(name, pass)).count() > 0
    }

    /// Promotes variables until no more come free: one may have held the address of another.
    fn promote(&mut self) -> bool {
        let mut rounds = 0;
        while rounds < MAX_ROUNDS && (promote::run(self.function) || references::run(self.function)) {
            self.check("promotion");
            self.clean();
            rounds += 1;
        }
        rounds > 0
    }

    fn clean(&mut self) {
        simplify::run(self.function, &self.module.globals);
        self.check("simplification");
        self.remove_dead();
        tidy::run(self.function);
        self.check("tidying");
    }

    fn remove_dead(&mut self) {
        for load in dead::run(self.function, self.loads) {
            if self.function.side != Side::Host {
                let reason = "removed: nothing uses the value that it would read from {}";
                remarks::note(self.function, &self.module.globals, load, RemarkKind::Dead, reason);
            }
        }
    }

    /// Whether the function may grow a few times over.
    fn has_room(&self) -> bool {
        2 * self.function.insts.len() < self.limit
    }

    fn check(&self, step: &str) {
        debug_assert_eq!(verify(self.function), Ok(()), "after {step}");
    }
}
