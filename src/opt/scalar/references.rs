//! Turns a load through a choice of pointers into a choice of loads, where one points at a variable.
//!
//! That is what `std::max` and `flag ? a : b` on references come to. The variables can then be promoted.

use crate::ir::{BlockId, Function, Op, Value};
use crate::opt::analysis::cost::is_removable;
use crate::opt::edit::{Builder, Rewrites};

/// Returns whether anything changed.
pub fn run(function: &mut Function) -> bool {
    let mut rewrites = Rewrites::new();
    for (block, phi) in function.placed().into_iter().rev() {
        let Op::Phi(entries) = function.op(phi) else { continue };
        let is_variable = |ptr: Value| matches!(function.op(function.root_of(ptr)), Op::Alloca { .. });
        if !entries.iter().any(|entry| is_variable(entry.1)) {
            continue;
        }
        let before_writes =
            function.body(block).iter().take_while(|&&value| is_removable(function.op(value)));
        for load in before_writes.copied().collect::<Vec<_>>() {
            if let Op::Load { ptr, count: 1, .. } = *function.op(load)
                && let Some(offset) = offset_from(function, ptr, phi)
            {
                let chosen = load_in_sources(function, block, phi, offset, load);
                rewrites.replace(load, chosen);
            }
        }
    }
    rewrites.apply(function)
}

fn offset_from(function: &Function, ptr: Value, phi: Value) -> Option<i64> {
    match *function.op(ptr) {
        Op::PtrAdd(base, bytes) if base == phi => function.signed_constant(bytes),
        _ => (ptr == phi).then_some(0),
    }
}

fn load_in_sources(function: &mut Function, block: BlockId, phi: Value, offset: i64, load: Value) -> Value {
    let inst = function.insts[load].clone();
    let (Op::Phi(mut entries), Op::Load { mem, .. }) = (function.op(phi).clone(), inst.op) else {
        return load;
    };
    for (source, value) in &mut entries {
        if function.jump_target(*source).is_none() {
            *source = function.split_edge(*source, block);
        }
        let mut builder = Builder::new(function, inst.loc);
        let ptr = builder.offset(*value, offset);
        *value = builder.load(ptr, inst.ty, mem);
        builder.append_to(*source);
    }
    function.add_phi(block, entries, inst.ty)
}
