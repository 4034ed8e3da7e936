//! Compiles a kernel from SSA form to warp bytecode.
//!
//! A warp always runs its lanes that are at the lowest address, so the order of the blocks decides where
//! lanes reconverge. In that order no lane needs an old value of a register that other lanes are writing,
//! and instructions can ignore the mask. The exceptions are phis and values that outlive their loop, which
//! are moved under the mask, and functions whose lanes may run in another order, where every result is.

mod address;
mod allocate;
mod counted;
mod dependence;
mod layout;
mod link;
mod select;
mod values;

use rustc_hash::FxHashMap;

use super::code::{Program, Site};
use crate::ir::{FuncId, Function, Module, Op, Side, Symbol, Value};
use crate::opt::{SharedLayout, shared_layout};

pub fn compile(module: &Module, kernel: FuncId) -> Program {
    let functions = reachable_functions(module, kernel);
    let SharedLayout { offsets, static_bytes, dynamic_start } = shared_layout(module, kernel);
    let mut program = Program {
        shared_layout: offsets,
        static_shared: static_bytes,
        dynamic_shared_start: dynamic_start,
        ..Program::default()
    };
    let mut sites = FxHashMap::<Site, u32>::default();
    for &function in &functions {
        let mut builder = values::Builder::new(module, function, &mut program, &mut sites);
        builder.select();
        let draft = builder.link();
        draft.finish(&mut program);
    }
    program
}

/// The kernel, and then every function that it may call.
fn reachable_functions(module: &Module, kernel: FuncId) -> Vec<FuncId> {
    let (mut found, mut next, mut calls_through_pointer) = (vec![kernel], 0, false);
    let add = |found: &mut Vec<FuncId>, id: FuncId| {
        if module.functions[id].side == Side::Device && !found.contains(&id) {
            found.push(id);
        }
    };
    while let Some(function) = found.get(next).map(|&id| &module.functions[id]) {
        next += 1;
        for_each_symbol(function, &mut |symbol| {
            if let Symbol::Function(id) = symbol {
                add(&mut found, id);
            }
        });
        let is_indirect = |value: Value| match function.insts[value].op {
            Op::Call { callee, .. } => !matches!(function.insts[callee].op, Op::Function(_)),
            _ => false,
        };
        let mut values = function.blocks.values().flat_map(|block| &block.insts);
        if !calls_through_pointer && values.any(|&value| is_indirect(value)) {
            calls_through_pointer = true;
            addressed_functions(module).into_iter().for_each(|id| add(&mut found, id));
        }
    }
    found
}

/// The functions that a pointer in device memory could lead to.
fn addressed_functions(module: &Module) -> Vec<FuncId> {
    let stored = module.globals.values().flat_map(|global| &global.pointers);
    let mut symbols: Vec<Symbol> = stored.map(|pointer| pointer.1).collect();
    for function in module.functions.values().filter(|function| function.side != Side::Host) {
        for_each_symbol(function, &mut |symbol| symbols.push(symbol));
    }
    symbols
        .iter()
        .filter_map(|&symbol| if let Symbol::Function(id) = symbol { Some(id) } else { None })
        .collect()
}

fn for_each_symbol(function: &Function, visit: &mut dyn FnMut(Symbol)) {
    let mut visit = |operand: Value| match function.insts[operand].op {
        Op::Function(id) => visit(Symbol::Function(id)),
        Op::Global(id) => visit(Symbol::Global(id)),
        _ => {}
    };
    for block in function.blocks.values() {
        block.insts.iter().for_each(|&value| function.insts[value].op.for_each_operand(&mut visit));
        block.end.operand().into_iter().for_each(&mut visit);
    }
}
