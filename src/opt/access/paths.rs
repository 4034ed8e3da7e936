//! Picks the instruction for an access: the read-only path for a load, and one atomic for a whole warp.

use la_arena::Arena;

use crate::access::Space;
use crate::ir::{AtomicOp, Function, Global, Op, Path, RemarkKind, Side, Ty, Value};
use crate::opt::analysis::memory::{Compiler, Effect, Memory, Place};
use crate::opt::analysis::objects::Object;
use crate::opt::analysis::uniform::are_uniform;
use crate::opt::edit::Table;
use crate::opt::remarks;

pub fn run(function: &mut Function, globals: &Arena<Global>, cc: u32) {
    let memory = Memory::new(function, globals, Compiler::Ptxas);
    let writes =
        memory.all_events().filter(|event| matches!(event.effect, Effect::Store(_) | Effect::Update(_)));
    let mut written: Vec<Object> =
        writes.flat_map(|event| event.effect.place()).flat_map(|it| memory.objects(it)).copied().collect();
    written.dedup();
    let is_never_written = |place: &Place| {
        memory.space(place) == Some(Space::Global)
            && memory.objects(place).iter().all(|&read| {
                !memory.escapes.has_left(read)
                    && !written.iter().any(|&other| memory.escapes.may_be_same(read, other))
            })
    };
    let uses = function.use_counts();
    let has_read_only_path =
        cc >= 35 && function.side == Side::Kernel && function.params.iter().any(|it| it.restrict);
    for event in memory.all_events() {
        if serves_whole_warp(function, &uses, event.inst, cc) {
            let reason = "one atomic for the whole warp: its lanes all update the same element of {}";
            remarks::note(function, globals, event.inst, RemarkKind::Merged, reason);
            if let Op::Atomic { per_warp, .. } = &mut function.insts[event.inst].op {
                *per_warp = true;
            }
        } else if let (Effect::Load(place), Op::Load { mem, .. }) =
            (&event.effect, &mut function.insts[event.inst].op)
            && has_read_only_path
            && mem.path == Path::Plain
            && is_never_written(place)
        {
            mem.path = Path::ReadOnly;
        }
    }
}

/// Whether the lanes combine their operands first, and one of them makes the update.
fn serves_whole_warp(function: &Function, uses: &Table<crate::ir::Inst, u32>, inst: Value, cc: u32) -> bool {
    let Op::Atomic { op, ptr, value, .. } = *function.op(inst) else { return false };
    let is_integer = matches!(function.type_of(inst), Ty::I32 | Ty::I64);
    let combines = match op {
        AtomicOp::Add => true,
        AtomicOp::Exchange | AtomicOp::CompareSwap | AtomicOp::Increment | AtomicOp::Decrement => false,
        _ => uses[inst] == 0 && (cc >= 80 || are_uniform(function, &[value])),
    };
    cc >= 30 && is_integer && combines && are_uniform(function, &[ptr])
}
