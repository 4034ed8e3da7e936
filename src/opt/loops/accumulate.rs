//! Keeps in a register the element that every round of a loop writes, as in `c[i] += a[k]`.

use la_arena::Arena;

use crate::ir::loops::LoopId;
use crate::ir::{Function, Global, Loc, Op, RemarkKind, Value};
use crate::opt::analysis::memory::{Compiler, Effect, Event, Memory};
use crate::opt::edit::regions::{add_slot, read_slot, write_slot};
use crate::opt::edit::{Builder, Forest, Homes, Table};
use crate::opt::remarks;

/// Returns whether anything changed, in which case the function needs promotion.
pub fn run(function: &mut Function, globals: &Arena<Global>) -> bool {
    let forest = Forest::new(function);
    if forest.loops.all.is_empty() {
        return false;
    }
    let (memory, homes) = (Memory::new(function, globals, Compiler::Nvvm), function.homes());
    let (mut plans, mut taken) = (Vec::new(), Table::new(false));
    for (id, each) in forest.loops.all.iter().rev() {
        let exits = forest.loops.exits(function, id);
        for &block in &each.blocks {
            for event in &memory.events[block] {
                if !taken[event.inst]
                    && is_fixed_store(function, &forest, &homes, id, event.inst)
                    && forest.always_runs(function, id, block)
                    && let Some(accesses) = sole_accesses(function, &memory, &forest, id, &event.effect)
                {
                    accesses.iter().for_each(|&access| taken[access] = true);
                    plans.push((forest.preheader(id), exits.clone(), event.inst, accesses));
                }
            }
        }
    }
    let mut landings = Vec::new();
    for (preheader, exits, store, accesses) in &plans {
        let (slot, written) = (add_slot(function), function.insts[*store].clone());
        let Op::Store { ptr, values, mem } = written.op else { continue };
        let ty = function.type_of(values[0]);
        if let Some(&load) = accesses.iter().find(|&&each| matches!(function.op(each), Op::Load { .. })) {
            let loc = Loc { charged: written.loc.span, ..function.insts[load].loc };
            let mut builder = Builder::new(function, loc);
            let first = builder.load(ptr, ty, mem);
            builder.emit(write_slot(slot, first), written.ty);
            builder.append_to(*preheader);
        }
        for &exit in exits {
            if !landings.iter().any(|&(edge, _)| edge == exit) {
                landings.push((exit, function.split_edge(exit.0, exit.1)));
            }
            let mut builder = Builder::new(function, written.loc);
            let last = builder.emit(read_slot(slot), ty);
            builder.store(ptr, vec![last], mem);
            landings
                .iter()
                .filter(|landing| landing.0 == exit)
                .for_each(|landing| builder.append_to(landing.1));
        }
        accesses.iter().for_each(|&access| redirect(function, globals, access, slot));
    }
    !plans.is_empty()
}

fn is_fixed_store(function: &Function, forest: &Forest, homes: &Homes, id: LoopId, inst: Value) -> bool {
    matches!(function.op(inst), Op::Store { ptr, values, .. }
        if values.len() == 1 && homes[*ptr].is_none_or(|home| !forest.loops.contains(id, home)))
}

/// The loop's accesses to the place that a store writes, where all are plain and nothing else may touch it.
fn sole_accesses(
    function: &Function,
    memory: &Memory,
    forest: &Forest,
    id: LoopId,
    store: &Effect,
) -> Option<Vec<Value>> {
    let Effect::Store(place) = store else { return None };
    let events = memory.events_in(&forest.loops.all[id].blocks);
    let touching = events.filter(|event| memory.may_touch(&event.effect, place));
    let plain = |event: &Event| match (&event.effect, function.op(event.inst)) {
        (Effect::Load(same), Op::Load { count: 1, .. }) if same.is_same(place) => Some(event.inst),
        (Effect::Store(same), Op::Store { values, .. }) if same.is_same(place) && values.len() == 1 => {
            Some(event.inst)
        }
        _ => None,
    };
    touching.map(plain).collect()
}

fn redirect(function: &mut Function, globals: &Arena<Global>, access: Value, slot: Value) {
    let (op, kind, reason) = match function.op(access) {
        Op::Store { values, .. } => {
            let reason = "stored once, after the loop: until then this element of {} stays in a register";
            (write_slot(slot, values[0]), RemarkKind::Sunk, reason)
        }
        _ => {
            let reason = "loaded once, before the loop: from then on this element of {} stays in a register";
            (read_slot(slot), RemarkKind::Hoisted, reason)
        }
    };
    remarks::note(function, globals, access, kind, reason);
    function.insts[access].op = op;
}
