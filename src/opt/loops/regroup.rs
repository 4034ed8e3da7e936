//! Unrolls small loops once more, as ptxas does: four rounds at a time, then two, then one.
//!
//! This matters where lanes go round different numbers of times, or where NVVM left a walk through shared
//! memory rolled: its words then merge in pairs.

use la_arena::Arena;

use super::stages::{self, Plan, Stage};
use super::unroll::is_uniform;
use crate::access::Space;
use crate::ir::{BinOp, BlockId, Function, Global, Intrinsic, Op, Unroll, Value, WarpOp};
use crate::opt::analysis::cost::is_slow;
use crate::opt::analysis::induction::Induction;
use crate::opt::analysis::linear::Linear;
use crate::opt::analysis::memory::{Compiler, Effect, Memory, Place};
use crate::opt::edit::{Builder, Forest};

/// The most instructions in a body that loads from global memory, and in one that does not.
const MAX_SIZE: [u32; 2] = [42, 35];
const MAX_GLOBAL_LOADS: usize = 12;

/// Returns whether anything changed, in which case the function needs promotion.
pub fn run(function: &mut Function, globals: &Arena<Global>) -> bool {
    let forest = Forest::new(function);
    if forest.loops.all.is_empty() {
        return false;
    }
    let (homes, memory) = (function.homes(), Memory::new(function, globals, Compiler::Ptxas));
    let mut plans = Vec::new();
    for (id, each) in forest.loops.all.iter().filter(|(_, each)| each.is_innermost) {
        let induction = Induction { forest: &forest, homes: &homes, id };
        let Some(tests) = induction.tests(function) else { continue };
        let body = Body { function, memory: &memory, induction, blocks: &each.blocks };
        let has_pairs = body.has_pairs();
        if function.blocks[each.header].unroll.is_some()
            || !matches!(&tests[..], [test] if test.closing.as_constant().is_some())
            || is_uniform(function, &tests) && !has_pairs
            || forest.loops.exits(function, id).len() > 1
            || !body.qualifies()
        {
            continue;
        }
        let mut builder = Builder::new(function, function.blocks[each.header].loc);
        let Some(rounds) = induction.count_rounds(&mut builder, &tests) else { continue };
        let stage = |mask: u64| {
            let copies = if has_pairs && mask != 1 { 2 } else { 1 };
            let share = builder.binary_with(BinOp::And, rounds, mask);
            let times = builder.binary_with(BinOp::UDiv, share, copies.into());
            Stage::Loop { times, copies, unroll: Some(Unroll::By(1)) }
        };
        plans.push(Plan { id, stages: [!3, 2, 1].map(stage).into() });
        builder.append_to(forest.preheader(id));
    }
    stages::apply(function, &forest, &plans)
}

struct Body<'a> {
    function: &'a Function,
    memory: &'a Memory<'a>,
    induction: Induction<'a>,
    blocks: &'a [BlockId],
}

impl Body<'_> {
    /// The conditions were found by compiling loops and reading the machine code.
    fn qualifies(&self) -> bool {
        let is_global = |place: &Place| self.memory.space(place) == Some(Space::Global);
        let (mut loads, mut has_strided_store) = (0, false);
        for &block in self.blocks {
            let always_runs = self.induction.forest.always_runs(self.function, self.induction.id, block);
            for event in &self.memory.events[block] {
                match &event.effect {
                    Effect::Load(place) => loads += usize::from(is_global(place)),
                    Effect::Store(place) if is_global(place) && !always_runs => return false,
                    Effect::Store(place) => {
                        has_strided_store |=
                            is_global(place) && self.step(place).is_some_and(|step| !step.terms.is_empty());
                    }
                    Effect::Update(_) => return false,
                    Effect::Watch(_) | Effect::Barrier => {}
                }
            }
        }
        let places = || self.memory.events_in(self.blocks).filter_map(|event| event.effect.place());
        loads <= MAX_GLOBAL_LOADS
            && !(has_strided_store && loads > 0)
            && !places().filter(|place| self.step(place).is_some()).all(|place| self.walks_a_column(place))
            && !self.insts().any(|value| self.blocks_unrolling(value))
            && self.induction.machine_size(self.function) <= MAX_SIZE[usize::from(loads == 0)]
    }

    fn has_pairs(&self) -> bool {
        let mut places = self.memory.events_in(self.blocks).filter_map(|event| event.effect.place());
        places.any(|place| {
            let step = self.step(place).and_then(|step| step.as_constant());
            self.memory.space(place) == Some(Space::Shared) && place.size == 4 && step == Some(4)
        })
    }

    fn insts(&self) -> impl Iterator<Item = Value> + '_ {
        self.blocks.iter().flat_map(|&block| self.function.blocks[block].insts.iter().copied())
    }

    fn step(&self, place: &Place) -> Option<Linear> {
        self.induction.step(self.function, &self.memory.bases[place.base].terms)
    }

    /// Whether it is `a[k * WIDTH + i]` with `k` from a constant. Where all are, NVVM leaves the loop a form
    /// that ptxas cannot count.
    fn walks_a_column(&self, place: &Place) -> bool {
        let terms = &self.memory.bases[place.base].terms;
        let counts_rows = |&(value, factor): &(Value, i64)| {
            let first = self.induction.initial(self.function, value);
            self.function.as_constant(first).is_some() && factor >= 4 * i64::from(place.size)
        };
        terms.len() > 2 && terms.iter().any(counts_rows) && self.memory.space(place) == Some(Space::Global)
    }

    fn blocks_unrolling(&self, value: Value) -> bool {
        match self.function.op(value) {
            Op::Intrinsic(Intrinsic::Warp(op), _) => *op != WarpOp::Barrier,
            Op::Intrinsic(Intrinsic::Runtime(_), _) | Op::Call { .. } => true,
            _ => is_slow(self.function, value),
        }
    }
}
