//! Explains the loads that stay only because a store to another array may alias them.

use la_arena::Arena;

use crate::ir::{Function, Global, RemarkKind};
use crate::opt::analysis::induction::Induction;
use crate::opt::analysis::memory::{Compiler, Effect, Event, Memory, Place};
use crate::opt::edit::Forest;
use crate::opt::remarks;

/// The most earlier events that are searched for the same load.
const MAX_EVENTS: usize = 64;

pub fn run(function: &mut Function, globals: &Arena<Global>) {
    let forest = Forest::new(function);
    let (memory, homes) = (Memory::new(function, globals, Compiler::Ptxas), function.homes());
    for &block in &memory.cfg.order {
        for (index, event) in memory.events[block].iter().enumerate() {
            let (Effect::Load(place) | Effect::Store(place)) = &event.effect else { continue };
            let is_load = matches!(event.effect, Effect::Load(_));
            let is_fixed = |&id: &_| {
                let induction = Induction { forest: &forest, homes: &homes, id };
                memory.bases[place.base].terms.iter().all(|term| induction.is_invariant(term.0))
                    && forest.always_runs(function, id, block)
            };
            let earlier = &memory.events[block][index.saturating_sub(MAX_EVENTS)..index];
            let same =
                earlier.iter().rposition(|it| it.effect.place().is_some_and(|other| other.is_same(place)));
            let (what, culprit) = match (forest.loops.innermost(block).filter(is_fixed), same) {
                (Some(id), _) => {
                    let mut events = memory.events_in(&forest.loops.all[id].blocks);
                    let what = if is_load { "reloaded each time" } else { "stored each time" };
                    (what, only_alias(&memory, &mut events, place, is_load))
                }
                (None, Some(same)) => {
                    let what = if is_load { "loaded again" } else { "stored again" };
                    (what, only_alias(&memory, &mut earlier[same + 1..].iter(), place, is_load))
                }
                (None, None) => continue,
            };
            if let Some(culprit) = culprit {
                let other = remarks::name(function, globals, culprit.inst, "another pointer");
                let own = remarks::name(function, globals, event.inst, "this one");
                let reason = format!("{what}, because {other} may alias {own}");
                remarks::note(function, globals, event.inst, RemarkKind::Reloaded, &reason);
            }
        }
    }
}

/// The first event that stands in an access's way, where all that do go through other pointers.
fn only_alias<'a>(
    memory: &Memory,
    events: &mut dyn Iterator<Item = &'a Event>,
    place: &Place,
    is_load: bool,
) -> Option<&'a Event> {
    let mut first = None;
    for event in events {
        let blocks = if is_load {
            memory.may_write(&event.effect, place)
        } else {
            memory.may_read(&event.effect, place)
        };
        match event.effect.place() {
            _ if !blocks => {}
            Some(other) if other.is_same(place) => {}
            Some(other) if memory.objects(other) != memory.objects(place) => first = first.or(Some(event)),
            _ => return None,
        }
    }
    first
}
