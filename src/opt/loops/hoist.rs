//! Moves what is the same in every round of a loop to before the loop.

use la_arena::Arena;

use crate::ir::loops::LoopId;
use crate::ir::{BinOp, BlockId, Function, Global, Op, RemarkKind, Ty, Value};
use crate::opt::analysis::cost::{is_pure, is_safe_load, is_speculatable};
use crate::opt::analysis::memory::{Compiler, Effect, Memory};
use crate::opt::edit::{Forest, Homes};
use crate::opt::remarks;
use crate::source::Span;

/// The line on which the profiler counts a hoisted load.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Line {
    Own,
    /// The line that defines its index, or else the loop's.
    OfIndex,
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
    let mut hoister = Hoister { homes: function.homes(), function, forest, memory, line };
    for (id, each) in forest.loops.all.iter() {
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
    line: Line,
}

impl Hoister<'_> {
    fn hoist_from(&mut self, id: LoopId, block: BlockId) {
        let (preheader, header) = (self.forest.preheader(id), self.forest.loops.all[id].header);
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
                if self.line == Line::OfIndex {
                    self.function.insts[value].loc.charged = self.span_of_index(value, header);
                }
            }
            self.function.blocks[preheader].insts.push(value);
            self.homes[value] = Some(preheader);
            false
        });
        self.function.blocks[block].insts = insts;
    }

    fn span_of_index(&self, load: Value, header: BlockId) -> Span {
        let (function, mut index) = (&*self.function, load);
        while let Some(inner) = match *function.op(index) {
            Op::PtrAdd(base, offset) => {
                Some(if function.as_constant(offset).is_some() { base } else { offset })
            }
            Op::Binary { op: BinOp::Mul, lhs, .. } if function.type_of(index) == Ty::I64 => Some(lhs),
            Op::Load { ptr: inner, .. } if index == load => Some(inner),
            Op::Cast(_, inner) => Some(inner),
            _ => None,
        } {
            index = inner;
        }
        let (own, head) = (function.insts[index].loc.span, function.blocks[header].loc.span);
        let is_counter = matches!(function.op(index), Op::Phi(_));
        let root = function.root_of(function.operands(load)[0]);
        if own.file == head.file && own.start < head.start && (is_counter || function.use_counts()[root] == 1)
        {
            own
        } else {
            head
        }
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
