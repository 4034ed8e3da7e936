//! Moves what is the same in every round of a loop to before the loop.

use la_arena::Arena;

use crate::ir::loops::LoopId;
use crate::ir::{BlockId, Function, Global, Inst, Op, RemarkKind, Value};
use crate::opt::analysis::cost::{is_pure, is_safe_load, is_speculatable};
use crate::opt::analysis::memory::{Compiler, Effect, Memory};
use crate::opt::edit::{Forest, Homes, Table};
use crate::opt::remarks;
use crate::source::Span;

/// The line on which the profiler counts a hoisted load.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Line {
    Own,
    /// That of the code before the loop.
    Preceding,
}

/// Hoists arithmetic, and the loads that nothing in the loop may overwrite.
pub fn run(function: &mut Function, globals: &Arena<Global>, line: Line) {
    let forest = Forest::new(function);
    if !forest.loops.all.is_empty() {
        let memory = Memory::new(function, globals, Compiler::Nvvm);
        hoist_all(function, &forest, Some(&memory), line);
    }
}

pub fn run_on_arithmetic(function: &mut Function) {
    let forest = Forest::new(function);
    if !forest.loops.all.is_empty() {
        hoist_all(function, &forest, None, Line::Own);
    }
}

fn hoist_all(function: &mut Function, forest: &Forest, memory: Option<&Memory>, line: Line) {
    let mut hoister = Hoister {
        homes: function.homes(),
        uses: function.use_counts(),
        last_before: None,
        function,
        forest,
        memory,
        line,
    };
    for (id, each) in forest.loops.all.iter() {
        hoister.last_before = hoister.function.body(forest.preheader(id)).last().copied();
        for &block in each.blocks.iter().filter(|&&block| forest.loops.innermost(block) == Some(id)) {
            hoister.hoist_from(id, block);
        }
    }
}

struct Hoister<'a> {
    function: &'a mut Function,
    forest: &'a Forest,
    memory: Option<&'a Memory<'a>>,
    homes: Homes,
    uses: Table<Inst, u32>,
    /// The last instruction that the preheader had of its own.
    last_before: Option<Value>,
    line: Line,
}

impl Hoister<'_> {
    fn hoist_from(&mut self, id: LoopId, block: BlockId) {
        let preheader = self.forest.preheader(id);
        let always_runs = self.forest.always_runs(self.function, id, block);
        let mut insts = std::mem::take(&mut self.function.blocks[block].insts);
        insts.retain(|&value| {
            if !self.has_invariant_operands(id, value) || !self.may_move(id, value, always_runs) {
                return true;
            }
            if let (Op::Load { .. }, Some(memory)) = (self.function.op(value), self.memory) {
                let reason =
                    "loaded once, before the loop: its address is fixed, and nothing in the loop writes {}";
                remarks::note(self.function, memory.globals, value, RemarkKind::Hoisted, reason);
                if self.line == Line::Preceding {
                    self.function.insts[value].loc.charged = self.span_before(value, id);
                }
            }
            self.function.blocks[preheader].insts.push(value);
            self.homes[value] = Some(preheader);
            false
        });
        self.function.blocks[block].insts = insts;
    }

    /// A hoisted load loses its line, and so takes that of the machine instruction before it.
    fn span_before(&self, load: Value, id: LoopId) -> Span {
        let (function, each) = (&*self.function, &self.forest.loops.all[id]);
        let root = function.root_of(function.operands(load)[0]);
        // A parameter is made an address just before its only use, on the line of the first statement.
        let is_only_use =
            matches!(function.op(root), Op::Param(_)) && self.uses[root] == 1 && each.depth == 1;
        let before = if is_only_use {
            function.blocks[function.entry].insts.first().copied()
        } else {
            self.last_before
        };
        let span = before.map(|value| function.insts[value].loc.span).filter(|span| !span.is_library());
        span.unwrap_or(function.blocks[each.header].loc.span)
    }

    fn has_invariant_operands(&self, id: LoopId, value: Value) -> bool {
        let mut invariant = true;
        self.function.op(value).for_each_operand(|operand| {
            invariant &= self.homes[operand].is_none_or(|home| !self.forest.loops.contains(id, home));
        });
        invariant
    }

    fn may_move(&self, id: LoopId, value: Value, always_runs: bool) -> bool {
        match (self.function.op(value), self.memory) {
            (Op::Load { .. }, Some(memory)) => {
                let events = memory.events_in(&self.forest.loops.all[id].blocks);
                (always_runs || is_safe_load(self.function, memory.globals, value))
                    && events.clone().find(|event| event.inst == value).is_some_and(|load| {
                        match load.effect {
                            Effect::Load(place) => {
                                !events.clone().any(|event| memory.may_write(&event.effect, &place))
                            }
                            _ => false,
                        }
                    })
            }
            (Op::Extract(..), _) => true,
            (op, _) => is_speculatable(self.function, value) || always_runs && is_pure(op),
        }
    }
}
