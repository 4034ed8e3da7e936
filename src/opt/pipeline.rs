//! The order of the passes.

use super::Config;
use super::control::{thread, tidy};
use super::loops::rotate;
use super::scalar::dead::{self, Loads};
use super::scalar::inline::{self, Candidates};
use super::scalar::{aggregates, promote, references, simplify};
use crate::ir::verify::verify;
use crate::ir::{Function, Module, Side};

/// How often a step that may make more work for itself is repeated.
const MAX_ROUNDS: usize = 4;

pub struct Pipeline<'a> {
    pub function: &'a mut Function,
    pub module: &'a Module,
    pub config: &'a Config,
}

impl Pipeline<'_> {
    /// Inlines calls and puts variables in registers. Every access to memory stays as it is written.
    pub fn prepare(&mut self, candidates: &Candidates) {
        self.check("lowering");
        promote::run(self.function);
        for round in 0..MAX_ROUNDS {
            let inlined = inline::run(self.function, &self.module.functions, candidates);
            self.check("inlining");
            if round > 0 && !inlined {
                break;
            }
            if self.function.side == Side::Kernel {
                aggregates::read_parameters_in_place(self.function);
            }
            self.clean(Loads::Keep);
            aggregates::expand(self.function, self.config.cc);
            self.promote(Loads::Keep);
        }
    }

    /// Everything else, for a function that will run.
    pub fn finish(&mut self) {
        let loads = if self.function.side == Side::Host { Loads::Remove } else { Loads::Keep };
        if thread::run(self.function) {
            self.promote(loads);
        }
        if rotate::run(self.function) {
            self.promote(loads);
        }
        simplify::run_splitting_offsets(self.function, &self.module.globals);
        self.clean(loads);
    }

    /// Promotes variables until no more come free: one may have held the address of another.
    fn promote(&mut self, loads: Loads) {
        for _ in 0..2 * MAX_ROUNDS {
            if !promote::run(self.function) && !references::run(self.function) {
                break;
            }
            self.check("promotion");
            self.clean(loads);
        }
    }

    fn clean(&mut self, loads: Loads) {
        simplify::run(self.function, &self.module.globals);
        self.check("simplification");
        dead::run(self.function, loads);
        tidy::run(self.function);
        self.check("tidying");
    }

    fn check(&self, step: &str) {
        debug_assert_eq!(verify(self.function), Ok(()), "after {step}");
    }
}
