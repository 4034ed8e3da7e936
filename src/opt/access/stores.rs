//! Removes the stores that nothing can observe.

use la_arena::Arena;

use crate::ir::{BlockId, Function, Global, Op, RemarkKind, Value};
use crate::opt::analysis::memory::{Compiler, Effect, Memory, Place};
use crate::opt::analysis::objects::Object;
use crate::opt::edit::{Rewrites, Table};
use crate::opt::remarks;

/// The most later stores that are remembered in one block.
const MAX_PENDING: usize = 128;

/// Returns whether anything changed.
pub fn run(function: &mut Function, globals: &Arena<Global>) -> bool {
    let memory = Memory::new(function, globals, Compiler::Nvvm);
    let (read, mut rewrites) = (objects_read(&memory), Rewrites::new());
    let mut loads = Table::new(None);
    for &block in &memory.cfg.order {
        for (index, event) in memory.events[block].iter().enumerate() {
            loads[event.inst] = Some((block, index));
        }
    }
    for &block in &memory.cfg.order {
        let mut overwritten: Vec<Place> = Vec::new();
        for (index, event) in memory.events[block].iter().enumerate().rev() {
            let (Effect::Store(place), Op::Store { values, .. }) = (&event.effect, function.op(event.inst))
            else {
                overwritten.retain(|later| !memory.may_read(&event.effect, later));
                continue;
            };
            let is_unread = |object: &Object| {
                matches!(object, Object::Shared(_) | Object::Local(_))
                    && !read.contains(object)
                    && !memory.escapes.is_reachable(*object)
            };
            let source = source_of(function, values).and_then(|load| loads[load]);
            let (kind, reason) = if overwritten.iter().any(|later| later.contains(place)) {
                (
                    RemarkKind::Overwritten,
                    "removed: a later store overwrites this element of {} before anything reads it",
                )
            } else if memory.objects(place).iter().all(is_unread) {
                (RemarkKind::Dead, "removed: the kernel never reads {}")
            } else if values.iter().all(|&value| *function.op(value) == Op::Undef) {
                (RemarkKind::Dead, "removed: the value that it would store in {} was never set")
            } else if source.is_some_and(|load| is_unchanged(&memory, load, (block, index), place)) {
                (RemarkKind::Dead, "removed: it stores the value that {} already holds")
            } else {
                overwritten.truncate(MAX_PENDING);
                overwritten.push(*place);
                continue;
            };
            remarks::note(function, globals, event.inst, kind, reason);
            rewrites.remove(event.inst);
        }
    }
    rewrites.apply(function)
}

fn objects_read(memory: &Memory) -> Vec<Object> {
    let mut is_read = Table::new(false);
    for event in memory.all_events().filter(|event| !matches!(event.effect, Effect::Store(_))) {
        event.effect.place().into_iter().for_each(|place| is_read[place.base] = true);
    }
    memory.bases.iter().filter(|&(id, _)| is_read[id]).flat_map(|(_, base)| base.objects.clone()).collect()
}

/// The load that yields exactly these values, in order.
pub fn source_of(function: &Function, values: &[Value]) -> Option<Value> {
    let load = match *function.op(values[0]) {
        Op::Extract(load, _) => load,
        _ => values[0],
    };
    let Op::Load { count, .. } = *function.op(load) else { return None };
    let in_order =
        || (0..).zip(values).all(|(index, &value)| *function.op(value) == Op::Extract(load, index));
    (usize::from(count) == values.len() && (count == 1 || in_order())).then_some(load)
}

/// Whether a load read the place that a store writes, and nothing may have written it in between.
fn is_unchanged(memory: &Memory, load: (BlockId, usize), store: (BlockId, usize), place: &Place) -> bool {
    let before_store = &memory.events[store.0][..store.1];
    match memory.events[load.0][load.1].effect {
        Effect::Load(read) if read.is_same(place) && load.0 == store.0 => {
            !memory.any_writes(&before_store[load.1..], place)
        }
        Effect::Load(read) if read.is_same(place) => {
            !memory.any_writes(before_store, place)
                && !memory.is_written_between(load.0, load.1, store.0, place)
        }
        _ => false,
    }
}
