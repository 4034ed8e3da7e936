//! Does to memory accesses what nvcc does, and makes host code quick to interpret.

mod access;
mod analysis;
mod control;
mod edit;
mod layout;
mod loops;
mod pipeline;
mod remarks;
mod scalar;

pub use layout::{SharedLayout, shared_layout};

use crate::ir::cfg::reverse_post_order;
use crate::ir::{FuncId, Function, Module, Op, Side, Symbol, Ty};
use crate::source::Span;
use edit::Table;
use pipeline::Pipeline;
use scalar::inline;

#[derive(Clone, Copy, Debug)]
pub struct Config {
    /// Keeps every global, shared and constant access as it is written.
    pub as_written: bool,
    /// The compute capability to compile for, as major × 10 + minor.
    pub cc: u32,
}

/// Rewrites every function in place, and fills in its remarks.
pub fn optimize(module: &mut Module, config: &Config) {
    prepare(module, config, |_| true);
    for id in still_called(module).into_iter().rev() {
        rewrite(module, id, config, &mut |pipeline| pipeline.finish());
    }
}

/// Only inlines calls and puts variables in registers, and only in device code. Loops stay as written.
pub fn flatten(module: &mut Module, cc: u32) {
    prepare(module, &Config { as_written: true, cc }, |side| side != Side::Host);
}

fn prepare(module: &mut Module, config: &Config, is_wanted: fn(Side) -> bool) {
    let mut candidates = Table::new(None);
    for (id, is_recursive) in inline::bottom_up(module) {
        if is_wanted(module.functions[id].side) {
            rewrite(module, id, config, &mut |pipeline| pipeline.prepare(&candidates));
            candidates[id] = inline::candidate(&module.functions[id]).filter(|_| !is_recursive);
        }
    }
}

/// Lends one function to the passes, which may read the rest of the module meanwhile.
fn rewrite(module: &mut Module, id: FuncId, config: &Config, passes: &mut dyn FnMut(&mut Pipeline)) {
    let stand_in = Function::new(String::new(), Span::NONE, Side::Host, Ty::Void);
    let mut function = std::mem::replace(&mut module.functions[id], stand_in);
    passes(&mut Pipeline::new(&mut function, module, config));
    module.functions[id] = function;
}

/// The functions that can still run once calls are inlined, each after one that names it.
fn still_called(module: &Module) -> Vec<FuncId> {
    let is_root =
        |&(id, function): &(FuncId, &Function)| function.side == Side::Kernel || module.entry == Some(id);
    let mut pending: Vec<_> = module.functions.iter().filter(is_root).map(|(id, _)| id).collect();
    for &(_, symbol) in module.globals.values().flat_map(|global| &global.pointers) {
        if let Symbol::Function(id) = symbol {
            pending.push(id);
        }
    }
    let (mut seen, mut called) = (Table::new(false), Vec::new());
    while let Some(id) = pending.pop() {
        if std::mem::replace(&mut seen[id], true) {
            continue;
        }
        called.push(id);
        let function = &module.functions[id];
        for block in reverse_post_order(function) {
            function.for_each_use(block, &mut |value| {
                if let Op::Function(named) = *function.op(value) {
                    pending.push(named);
                }
            });
        }
    }
    called
}
