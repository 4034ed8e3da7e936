//! Unrolls small loops once more, as ptxas does: four rounds at a time, then two, then one.
//!
//! This matters where lanes go round different numbers of times, where one round can supply the next, or where
//! NVVM left a walk through shared memory rolled: its words then merge in pairs.

use la_arena::Arena;

use super::rounds::Rounds;
use super::stages::{self, Plan, Stage};
use super::unroll::is_uniform;
use crate::access::Space;
use crate::ir::{BinOp, Cast, Function, Global, Intrinsic, Op, Unroll, Value, WarpOp};
use crate::opt::analysis::cost::is_slow;
use crate::opt::analysis::induction::Induction;
use crate::opt::analysis::memory::{Compiler, Effect, Memory, Place};
use crate::opt::edit::{Builder, Forest};

/// The most machine instructions in a body that loads from global memory, and in one that does not.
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
    for (id, each) in forest.loops.all.iter() {
        if each.is_innermost
            && function.blocks[each.header].unroll.is_none()
            && forest.loops.exits(function, id).len() == 1
        {
            let stages = stages_for(function, &memory, Induction { forest: &forest, homes: &homes, id });
            plans.extend(stages.map(|stages| Plan { id, stages }));
        }
    }
    stages::apply(function, &forest, &plans)
}

fn stages_for(function: &mut Function, memory: &Memory, induction: Induction) -> Option<Vec<Stage>> {
    let tests = induction
        .tests(function)
        .filter(|tests| matches!(&tests[..], [only] if only.closing.terms.is_empty()))?;
    let body = Rounds { function, memory, induction };
    let most_copies = copies_needed(&body);
    if most_copies == 1 && is_uniform(function, &tests) || !qualifies(&body) {
        return None;
    }
    let mut builder = Builder::new(function, function.blocks[induction.header()].loc);
    let rounds = induction.count_rounds(&mut builder, &tests)?;
    let stages = [(!3, 4), (2, 2), (1, 1)].map(|(mask, at_once)| {
        let (share, copies) = (builder.binary_with(BinOp::And, rounds, mask), most_copies.min(at_once));
        let times = builder.binary_with(BinOp::UDiv, share, copies.into());
        Stage::Loop { times, copies, unroll: Some(Unroll::By(1)) }
    });
    builder.append_to(induction.forest.preheader(induction.id));
    Some(stages.into())
}

/// How many copies of the body it takes to get the same accesses as ptxas gets from four.
fn copies_needed(body: &Rounds) -> u32 {
    let step = |place| body.step(place).and_then(|step| step.as_constant());
    let pairs_up = |place| body.memory.space(place) == Some(Space::Shared) && step(place) == Some(4);
    if body.places().any(|place| body.is_revisited(place)) {
        4
    } else if body.places().any(pairs_up) {
        2
    } else {
        1
    }
}

/// The conditions were found by compiling loops and reading the machine code.
fn qualifies(body: &Rounds) -> bool {
    let Rounds { function, memory, induction } = *body;
    let is_global = |place: &Place| memory.space(place) == Some(Space::Global);
    let (mut loads, mut has_awkward_store) = (0, false);
    for &block in body.blocks() {
        if function.blocks[block].insts.iter().any(|&value| blocks_unrolling(function, value)) {
            return false;
        }
        for event in &memory.events[block] {
            match &event.effect {
                Effect::Load(place) if is_global(place) => loads += 1,
                Effect::Store(place) if is_global(place) => {
                    if !induction.forest.always_runs(function, induction.id, block) {
                        return false;
                    }
                    has_awkward_store |= !steps_evenly(body, event.inst, place);
                }
                Effect::Update(_) => return false,
                _ => {}
            }
        }
    }
    let mut stepping = body.places().filter(|place| body.step(place).is_some()).peekable();
    loads <= MAX_GLOBAL_LOADS
        && !(has_awkward_store && loads > 0)
        && !(stepping.peek().is_some()
            && stepping.all(|place| is_global(place) && walks_a_column(body, place)))
        && induction.machine_size(function) <= MAX_SIZE[usize::from(loads == 0)]
}

/// Whether an access moves by a constant in each round. An unsigned index might wrap, so it does not.
fn steps_evenly(body: &Rounds, access: Value, place: &Place) -> bool {
    let (function, mut index) = (body.function, body.function.operands(access)[0]);
    while let Op::PtrAdd(_, inner) | Op::Binary { op: BinOp::Mul, lhs: inner, .. } = *function.op(index) {
        index = inner;
    }
    body.step(place).and_then(|step| step.as_constant()).is_some_and(|step| step != 0)
        && !matches!(function.op(index), Op::Cast(Cast::ZeroExtend, _))
}

/// Whether it is `a[k * WIDTH + i]` with `k` from a constant. Where all are, NVVM leaves the loop in a form
/// that ptxas cannot count.
fn walks_a_column(body: &Rounds, place: &Place) -> bool {
    let terms = &body.memory.bases[place.base].terms;
    let counts_rows = |&(value, factor): &(Value, i64)| {
        let first = body.induction.initial(body.function, value);
        body.function.as_constant(first).is_some() && factor >= 4 * i64::from(place.size)
    };
    terms.len() > 2 && terms.iter().any(counts_rows)
}

fn blocks_unrolling(function: &Function, value: Value) -> bool {
    match function.op(value) {
        Op::Intrinsic(Intrinsic::Warp(op), _) => *op != WarpOp::Barrier,
        Op::Intrinsic(Intrinsic::Runtime(_), _) | Op::Call { .. } => true,
        _ => is_slow(function, value),
    }
}
