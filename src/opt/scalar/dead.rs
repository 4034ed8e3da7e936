//! Removes the instructions whose values nothing uses.

use crate::ir::cfg::reverse_post_order;
use crate::ir::{Function, Op, Value};
use crate::opt::analysis::cost::is_removable;
use crate::opt::edit::Table;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Loads {
    /// Only loads from the function's own variables go.
    Keep,
    Remove,
}

/// Returns the loads that were removed.
pub fn run(function: &mut Function, loads: Loads) -> Vec<Value> {
    let order = reverse_post_order(function);
    let is_needed = |value: Value| match *function.op(value) {
        Op::Load { ptr, mem, .. } if loads == Loads::Keep => {
            mem.volatile || !matches!(function.op(function.root_of(ptr)), Op::Alloca { .. })
        }
        ref op => !is_removable(op),
    };
    let mut pending = Vec::new();
    for &block in &order {
        pending.extend(function.blocks[block].insts.iter().filter(|&&value| is_needed(value)));
        pending.extend(function.blocks[block].end.operand());
    }
    let mut live = Table::new(false);
    while let Some(value) = pending.pop() {
        if !std::mem::replace(&mut live[value], true) {
            function.op(value).for_each_operand(|operand| pending.push(operand));
        }
    }
    let mut removed = Vec::new();
    for block in order {
        function.blocks[block].insts.retain(|&value| {
            if !live[value] && matches!(function.insts[value].op, Op::Load { .. }) {
                removed.push(value);
            }
            live[value]
        });
    }
    removed
}
