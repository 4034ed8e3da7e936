//! Does to memory accesses what nvcc does, and makes host code quick to interpret.

mod analysis;
mod control;
mod edit;
mod layout;
mod loops;
mod pipeline;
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
    let mut candidates = Table::new(None);
    for (id, is_recursive) in inline::bottom_up(module) {
        rewrite(module, id, config, &mut |pipeline| pipeline.prepare(&candidates));
        if !is_recursive {
            candidates[id] = inline::candidate(&module.functions[id]);
        }
    }
    for id in still_called(module).into_iter().rev() {
        rewrite(module, id, config, &mut |pipeline| pipeline.finish());
    }
}

/// Lends one function to the passes, which may read the rest of the module meanwhile.
fn rewrite(module: &mut Module, id: FuncId, config: &Config, passes: &mut dyn FnMut(&mut Pipeline)) {
    let stand_in = Function::new(String::new(), Span::NONE, Side::Host, Ty::Void);
    let mut function = std::mem::replace(&mut module.functions[id], stand_in);
    passes(&mut Pipeline { function: &mut function, module, config });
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
