//! Does to memory accesses what nvcc does, and makes host code quick to interpret.
//!
//! `pipeline` gives the order of the passes, which are grouped by what they change: `scalar`, `control`,
//! `loops` and `access`. They share `analysis` and `edit`. nvcc is two compilers, NVVM and then ptxas, and a
//! pass says which of them it follows. Their thresholds were found by compiling probes with nvcc 13.0.

mod access;
mod analysis;
mod calls;
mod control;
mod edit;
mod layout;
mod loops;
mod pipeline;
mod remarks;
mod scalar;

pub use layout::{SharedLayout, shared_layout};

use crate::ir::{FuncId, Function, Module, Side, Ty};
use crate::source::Span;
use edit::Table;
use pipeline::Pipeline;
use scalar::inline;

/// How many instructions inlining and unrolling may add to one function, and to all of them.
const MAX_FUNCTION_GROWTH: usize = 100_000;
const MAX_MODULE_GROWTH: usize = 1_000_000;

#[derive(Clone, Copy, Debug)]
pub struct Config {
    /// Keeps every global, shared and constant access as it is written.
    pub as_written: bool,
    /// The compute capability to compile for, as major × 10 + minor.
    pub cc: u32,
}

/// Rewrites every function in place, and fills in its remarks.
pub fn optimize(module: &mut Module, config: &Config) {
    let order = calls::bottom_up(module);
    let worth = calls::worth_optimising(module, &order);
    let mut optimiser = Optimiser { module, config, room: MAX_MODULE_GROWTH };
    optimiser.prepare(&order, &|id, _| worth[id]);
    for id in calls::still_called(optimiser.module).into_iter().rev().filter(|&id| worth[id]) {
        optimiser.rewrite(id, &mut |pipeline| pipeline.finish());
    }
}

/// Only inlines calls and puts variables in registers, and only in device code. Loops stay as written.
pub fn flatten(module: &mut Module, cc: u32) {
    let order = calls::bottom_up(module);
    let mut optimiser =
        Optimiser { module, config: &Config { as_written: true, cc }, room: MAX_MODULE_GROWTH };
    optimiser.prepare(&order, &|_, side| side != Side::Host);
}

struct Optimiser<'a> {
    module: &'a mut Module,
    config: &'a Config,
    /// How many more instructions the module may gain.
    room: usize,
}

impl Optimiser<'_> {
    fn prepare(&mut self, order: &[(FuncId, bool)], is_wanted: &dyn Fn(FuncId, Side) -> bool) {
        let mut candidates = Table::new(None);
        for &(id, is_recursive) in order {
            if is_wanted(id, self.module.functions[id].side) {
                self.rewrite(id, &mut |pipeline| pipeline.prepare(&candidates));
                candidates[id] = inline::candidate(&self.module.functions[id]).filter(|_| !is_recursive);
            }
        }
    }

    /// Lends one function to the passes, which may read the rest of the module meanwhile.
    fn rewrite(&mut self, id: FuncId, passes: &mut dyn FnMut(&mut Pipeline)) {
        let stand_in = Function::new(String::new(), Span::NONE, Side::Host, Ty::Void);
        let mut function = std::mem::replace(&mut self.module.functions[id], stand_in);
        let before = function.insts.len();
        let limit = before + self.room.min(MAX_FUNCTION_GROWTH);
        passes(&mut Pipeline::new(&mut function, self.module, self.config, limit));
        self.room = self.room.saturating_sub(function.insts.len() - before);
        self.module.functions[id] = function;
    }
}
