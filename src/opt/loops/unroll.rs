//! Unrolls loops as NVVM does: fully where the count is a small constant, and otherwise by four or by two.

use la_arena::Arena;

use super::rounds::Rounds;
use super::stages::{self, Plan, Stage};

use crate::ir::loops::Loop;
use crate::ir::{BinOp, Function, Global, Op, Ty, Unroll, Value};
use crate::opt::analysis::cost::size_of_blocks;
use crate::opt::analysis::induction::{Induction, Test};

use crate::opt::analysis::memory::{Compiler, Memory};
use crate::opt::analysis::range::{is_non_negative, signed_maximum};
use crate::opt::analysis::uniform::are_uniform;
use crate::opt::edit::{Builder, Forest, Table};
use crate::opt::remarks;

/// The most instructions that a loop may come to when it is fully unrolled.
const FULL_SIZE: u64 = 450;
/// The same, where unrolling may let a local array live in registers.
const FULL_SIZE_WITH_ARRAY: u64 = 6 * FULL_SIZE;
/// The same, under `#pragma unroll`. This limit is ours.
const ASKED_SIZE: u64 = 12_000;

/// The most copies of a body that a pragma gets in one round. This limit is ours too.
const MAX_COPIES: u32 = 128;
/// The most instructions in a partly unrolled body.
const PARTIAL_SIZE: u32 = 200;
/// The most machine instructions, and the most rounds, of a loop that ptxas goes on to unroll fully.
const MACHINE_SIZE: u64 = 330;
const MACHINE_ROUNDS: u64 = 16;
/// The largest body that is unrolled when the count is known only at run time.
const RUN_TIME_BODY: u32 = 95;
/// An outermost loop that cannot go round more often than this is not unrolled for a count known only at run time.
const SHORT_LOOP: u64 = 20;
/// The instructions that work out the counts of an unrolled loop and its remainder, and test them.
const RUN_TIME_SETUP: u32 = 20;
/// The instructions that close a loop: a comparison and a branch.
const LOOP_OVERHEAD: u32 = 2;

/// Unrolls the innermost of the loops that are to be unrolled fully, until the function has made `limit`
/// instructions. Returns whether there were any.
pub fn fully(function: &mut Function, limit: usize) -> bool {
    let forest = Forest::new(function);
    if forest.loops.all.is_empty() {
        return false;
    }
    let (homes, mut plans) = (function.homes(), Vec::new());
    let (mut waiting, mut inner_copies) = (Table::new(false), Table::new(0));
    let mut room = limit.saturating_sub(function.insts.len()) as u64;
    for (id, each) in forest.loops.all.iter() {
        let induction = Induction { forest: &forest, homes: &homes, id };
        let around = forest.loops.around(each.header);
        // The counter's own step goes away too.
        let size = size_of_blocks(function, &each.blocks).saturating_sub(LOOP_OVERHEAD + 1).max(1);
        match induction.constant_rounds(function).filter(|_| !waiting[id]) {
            Some(rounds) => {
                let insts: usize = each.blocks.iter().map(|&block| function.blocks[block].insts.len()).sum();
                let growth = rounds.saturating_mul(2 * insts as u64);
                if rounds.saturating_mul((size + inner_copies[id]).into())
                    <= full_limit(function, each, rounds)
                    && growth <= room
                {
                    room -= growth;
                    around.for_each(|outer| waiting[outer] = true);
                    plans.push(Plan { id, stages: vec![Stage::Straight(rounds)] });
                }
            }
            // NVVM unrolls this loop, remainder and all, before it weighs the loops around it.
            None if let Some((copies, _)) = run_time_factor(function, induction) => {
                around.for_each(|outer| inner_copies[outer] += (2 * copies - 2) * size + RUN_TIME_SETUP);
            }
            None => {}
        }
    }
    stages::apply(function, &forest, &plans)
}

/// The most instructions that a loop may come to, if it is to be unrolled fully.
fn full_limit(function: &Function, each: &Loop, rounds: u64) -> u64 {
    let mut insts = each.blocks.iter().flat_map(|&block| &function.blocks[block].insts);
    match function.blocks[each.header].unroll {
        _ if rounds == 1 => u64::MAX,
        Some(Unroll::By(factor)) if u64::from(factor) < rounds => 0,
        Some(_) => ASKED_SIZE,
        None if insts.any(|&value| indexes_local_array(function, value)) => FULL_SIZE_WITH_ARRAY,
        None => FULL_SIZE,
    }
}

fn indexes_local_array(function: &Function, value: Value) -> bool {
    remarks::access(function.op(value))
        .is_some_and(|(ptr, _)| matches!(function.op(function.root_of(ptr)), Op::Alloca { .. }))
}

/// Unrolls innermost loops by a factor, where that can change a counter. Returns whether there were any.
pub fn partly(function: &mut Function, globals: &Arena<Global>) -> bool {
    let forest = Forest::new(function);
    if forest.loops.all.is_empty() {
        return false;
    }
    let (homes, memory) = (function.homes(), Memory::new(function, globals, Compiler::Nvvm));
    let plan = |(id, _)| {
        let stages = stages_for(function, &memory, Induction { forest: &forest, homes: &homes, id })?;
        Some(Plan { id, stages })
    };
    let plans: Vec<_> =
        forest.loops.all.iter().filter(|(_, each)| each.is_innermost).filter_map(plan).collect();
    stages::apply(function, &forest, &plans)
}

fn stages_for(function: &mut Function, memory: &Memory, induction: Induction) -> Option<Vec<Stage>> {
    let (forest, id) = (induction.forest, induction.id);
    let (each, constant) = (&forest.loops.all[id], induction.constant_rounds(function));
    let asked = function.blocks[each.header].unroll;
    let unroll = asked.map(|_| Unroll::By(1));
    let interacts = Rounds { function, memory, induction }.interact();
    if let Some(rounds) = constant {
        let by_nvvm = factor(asked, size_of_blocks(function, &each.blocks), true);
        let by_ptxas = asked.is_none().then(|| factor_of_ptxas(induction.machine_size(function), rounds));
        let copies = by_nvvm.max(by_ptxas.flatten()).filter(|_| interacts)?;
        let times = function.constant(Ty::I64, rounds / u64::from(copies));
        return Some(vec![
            Stage::Loop { times, copies, unroll },
            Stage::Straight(rounds % u64::from(copies)),
        ]);
    }

    let (copies, tests) = run_time_factor(function, induction)?;
    if !interacts && is_uniform(function, &tests) || memory.events_in(&each.blocks).next().is_none() {
        return None;
    }
    let mut builder = Builder::new(function, function.blocks[each.header].loc);
    let rounds = induction.count_rounds(&mut builder, &tests)?;
    let [times, rest] = [BinOp::UDiv, BinOp::URem].map(|op| builder.binary_with(op, rounds, copies.into()));
    builder.append_to(forest.preheader(id));

    let main = Stage::Loop { times, copies, unroll };
    let rest = if copies == 2 || each.depth > 1 && copies == 4 {
        Stage::Tested { rounds: rest, most: copies - 1 }
    } else {
        Stage::Loop { times: rest, copies: 1, unroll: Some(Unroll::By(1)) }
    };
    Some(if starts_from_constant(function, induction) { vec![main, rest] } else { vec![rest, main] })
}

/// How many copies NVVM makes of a loop whose count is known only at run time, and the tests that give it.
fn run_time_factor(function: &Function, induction: Induction) -> Option<(u32, Vec<Test>)> {
    let (loops, id) = (&induction.forest.loops, induction.id);
    let (each, asked) = (&loops.all[id], function.blocks[induction.header()].unroll);
    let tests = induction.tests(function).filter(|tests| tests.iter().all(|test| test.cannot_wrap))?;
    let is_spared = asked.is_none() && each.depth == 1 && tests.iter().any(|test| is_short(function, test));
    if is_spared || !each.is_innermost || loops.exits(function, id).len() > 1 {
        return None;
    }
    Some((factor(asked, size_of_blocks(function, &each.blocks), false)?, tests))
}

/// How many copies of a body of this size go into one round.
fn factor(asked: Option<Unroll>, size: u32, is_constant: bool) -> Option<u32> {
    let body = size.saturating_sub(LOOP_OVERHEAD).max(1);
    let fits = |&copies: &u32| copies.saturating_mul(body) <= PARTIAL_SIZE;
    let copies = match asked {
        Some(Unroll::By(copies)) => copies,
        Some(Unroll::Full) if is_constant => 8,
        // NVVM goes further, but eight copies merge into the same instructions as more would.
        None if is_constant => [8, 4, 2].into_iter().find(fits)?,
        None if size > RUN_TIME_BODY => return None,
        Some(Unroll::Full) | None => [4, 2].into_iter().find(fits)?,
    };
    (copies > 1 && copies <= MAX_COPIES && u64::from(copies) * u64::from(body) <= ASKED_SIZE)
        .then_some(copies)
}

/// How many copies ptxas makes of a body that goes round a constant number of times.
fn factor_of_ptxas(size: u32, rounds: u64) -> Option<u32> {
    if rounds.saturating_mul(size.max(1).into()) <= MACHINE_SIZE && rounds <= MACHINE_ROUNDS {
        return Some(rounds as u32);
    }
    [8, 4].into_iter().find(|copies| copies * size <= PARTIAL_SIZE)
}

/// NVVM runs the odd rounds last if some integer in the loop starts from a constant, and first otherwise.
fn starts_from_constant(function: &Function, induction: Induction) -> bool {
    let is_integer = |value: Value| !function.type_of(value).is_float() && function.type_of(value) != Ty::Ptr;
    let mut starts = function.phis(induction.header()).iter().map(|&phi| induction.initial(function, phi));
    starts.any(|start| is_integer(start) && function.as_constant(start).is_some())
}

/// Whether a counter rises by ones to a small bound.
fn is_short(function: &Function, test: &Test) -> bool {
    test.closing.as_constant() == Some(1)
        && is_non_negative(function, test.low)
        && signed_maximum(function, test.high).is_some_and(|most| most <= SHORT_LOOP)
}

/// Whether all lanes go round equally often.
pub fn is_uniform(function: &Function, tests: &[Test]) -> bool {
    tests.iter().all(|test| are_uniform(function, &[test.low, test.high]))
}
