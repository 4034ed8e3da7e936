//! The call graph: the order in which functions are optimised, and which are worth it.

use super::edit::Table;
use crate::ir::cfg::{Cfg, reverse_post_order};
use crate::ir::{FuncId, Function, Module, Op, Side, Symbol};

/// The most instructions, as the front end writes them, in a host function that is always optimised. It is
/// then inlined, so that a variable whose address it takes can still go into a register.
const SMALL_HOST_FUNCTION: usize = 40;

pub type FunctionSet = Table<Function, bool>;

/// Every function after those that it names, with whether it is part of a recursion.
pub fn bottom_up(module: &Module) -> Vec<(FuncId, bool)> {
    #[derive(Clone, Copy, PartialEq)]
    enum State {
        New,
        Open,
        Recursive,
        Done,
    }
    let (mut states, mut order) = (Table::new(State::New), Vec::new());
    let mut stack: Vec<_> = module.functions.iter().map(|(id, _)| (id, false)).collect();
    while let Some((id, finished)) = stack.pop() {
        match states[id] {
            state if finished => {
                order.push((id, state == State::Recursive));
                states[id] = State::Done;
            }
            State::New => {
                states[id] = State::Open;
                stack.push((id, true));
                for_each_named(&module.functions[id], &mut |named| stack.push((named, false)));
            }
            State::Open => states[id] = State::Recursive,
            State::Recursive | State::Done => {}
        }
    }
    order
}

fn for_each_named(function: &Function, visit: &mut dyn FnMut(FuncId)) {
    for inst in function.insts.values() {
        if let Op::Function(named) = inst.op {
            visit(named);
        }
    }
}

/// The functions that tables such as those of virtual functions point at.
fn in_tables(module: &Module) -> Vec<FuncId> {
    let symbols = module.globals.values().flat_map(|global| &global.pointers);
    symbols
        .filter_map(|&(_, symbol)| if let Symbol::Function(id) = symbol { Some(id) } else { None })
        .collect()
}

/// All device code, and the host code that may run often. The rest runs sooner as it is than it could be
/// optimised.
pub fn worth_optimising(module: &Module, bottom_up: &[(FuncId, bool)]) -> FunctionSet {
    let (mut worth, mut repeated): (FunctionSet, _) = (Table::new(false), in_tables(module));
    for &(id, is_recursive) in bottom_up {
        let function = &module.functions[id];
        worth[id] = function.side != Side::Host
            || function.insts.len() <= SMALL_HOST_FUNCTION
            || find_repeated_calls(function, &mut repeated);
        repeated.extend(is_recursive.then_some(id));
    }
    let mut seen = Table::new(false);
    while let Some(id) = repeated.pop() {
        worth[id] = true;
        if !std::mem::replace(&mut seen[id], true) {
            for_each_named(&module.functions[id], &mut |named| repeated.push(named));
        }
    }
    worth
}

/// Adds the functions that are called in a loop, or whose addresses are taken. Returns whether there is a loop.
fn find_repeated_calls(function: &Function, repeated: &mut Vec<FuncId>) -> bool {
    let cfg = Cfg::new(function);
    let mut loop_end = None;
    for (position, &block) in cfg.order.iter().enumerate() {
        let last_source = cfg.predecessors(block).last().map(|&source| cfg.position(source));
        loop_end = loop_end.max(last_source.filter(|&source| source >= position));
        for &value in &function.blocks[block].insts {
            let mut is_called_once =
                matches!(function.op(value), Op::Call { .. }) && loop_end < Some(position);
            function.op(value).for_each_operand(|operand| {
                if let (false, &Op::Function(named)) =
                    (std::mem::take(&mut is_called_once), function.op(operand))
                {
                    repeated.push(named);
                }
            });
        }
    }
    loop_end.is_some()
}

/// The functions that can still run once calls are inlined, each after one that names it.
pub fn still_called(module: &Module) -> Vec<FuncId> {
    let mut pending = in_tables(module);
    pending.extend(module.entry);
    pending.extend(module.functions.iter().filter(|(_, each)| each.side == Side::Kernel).map(|(id, _)| id));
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
