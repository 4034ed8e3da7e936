//! How values move from one round of a loop to the next, and how many rounds there will be.

use super::evaluate::evaluate;
use super::linear::Linear;
use crate::ir::loops::LoopId;
use crate::ir::{BinOp, BlockId, Cast, Cmp, Function, Op, Terminator, Ty, Value};
use crate::opt::edit::{Builder, Forest, Homes};
use crate::opt::scalar::algebra::inverse;

/// The most rounds that are played through to find a constant count.
const MAX_PLAYED: u64 = 256;

/// One rotated loop.
#[derive(Clone, Copy)]
pub struct Induction<'a> {
    pub forest: &'a Forest,
    pub homes: &'a Homes,
    pub id: LoopId,
}

/// The loop goes on while `low` is below `high`, and each round brings them `closing` nearer.
pub struct Test {
    cmp: Cmp,
    pub low: Value,
    pub high: Value,
    pub closing: Linear,
    /// Whether the language rules out that the counter wraps around, as NVVM requires.
    pub cannot_wrap: bool,
}

impl Induction<'_> {
    pub fn header(&self) -> BlockId {
        self.forest.loops.all[self.id].header
    }

    pub fn is_invariant(&self, value: Value) -> bool {
        self.homes[value].is_none_or(|home| !self.forest.loops.contains(self.id, home))
    }

    fn is_counter(&self, function: &Function, value: Value) -> bool {
        self.homes[value] == Some(self.header()) && matches!(function.op(value), Op::Phi(_))
    }

    /// What a value holds in the first round, if it is one of the header's phis.
    pub fn initial(&self, function: &Function, value: Value) -> Value {
        if self.is_counter(function, value) {
            function.incoming(value, self.forest.preheader(self.id))
        } else {
            value
        }
    }

    fn next(&self, function: &Function, counter: Value) -> Value {
        function.incoming(counter, self.forest.latch(self.id))
    }

    /// What each round adds to a sum, where that is the same in every round.
    pub fn step(&self, function: &Function, terms: &[(Value, i64)]) -> Option<Linear> {
        let mut step = Linear::default();
        for &(value, factor) in terms.iter().filter(|term| !self.is_invariant(term.0)) {
            if let Op::Binary { op: BinOp::Mul, lhs, rhs, .. } = *function.op(value) {
                let (moving, fixed) = if self.is_invariant(rhs) { (lhs, rhs) } else { (rhs, lhs) };
                let moving = Linear::of(function, moving).terms;
                let is_plain =
                    |term: &(Value, i64)| self.is_invariant(term.0) || self.is_counter(function, term.0);
                let times = self
                    .step(function, Some(&moving).filter(|all| all.iter().all(is_plain))?)?
                    .as_constant()?;
                step.add(
                    function,
                    Some(fixed).filter(|&fixed| self.is_invariant(fixed))?,
                    factor.wrapping_mul(times),
                );
                continue;
            }
            let mut own = Linear::of(function, self.next(function, value));
            own.add(function, value, -1);
            if !self.is_counter(function, value) || !own.terms.iter().all(|term| self.is_invariant(term.0)) {
                return None;
            }
            own.terms.iter().for_each(|term| step.add(function, term.0, term.1.wrapping_mul(factor)));
            step.constant = step.constant.wrapping_add(own.constant.wrapping_mul(factor));
        }
        Some(step)
    }

    /// The condition in the latch, and the outcome on which the loop goes on.
    fn condition(&self, function: &Function) -> Option<(Value, bool)> {
        let Terminator::Branch { cond, then, otherwise } = function.blocks[self.forest.latch(self.id)].end
        else {
            return None;
        };
        let goes_on = then == self.header();
        (!self.forest.loops.contains(self.id, if goes_on { otherwise } else { then }))
            .then_some((cond, goes_on))
    }

    /// The tests that must all hold in the latch, where each is one that can be counted ahead.
    pub fn tests(&self, function: &Function) -> Option<Vec<Test>> {
        let (cond, goes_on) = self.condition(function)?;
        let parts = match *function.op(cond) {
            Op::Binary { op, lhs, rhs, .. } if op == if goes_on { BinOp::And } else { BinOp::Or } => {
                vec![lhs, rhs]
            }
            _ => vec![cond],
        };
        let test = |part| {
            self.test(function, if goes_on { function.op(part).clone() } else { inverse(function.op(part))? })
        };
        parts.into_iter().map(test).collect()
    }

    fn test(&self, function: &Function, op: Op) -> Option<Test> {
        let Op::Compare(cmp, mut low, mut high) = op else { return None };
        let closing = |low, high| {
            let mut gap = Linear::of(function, low);
            gap.add(function, high, -1);
            Some((self.step(function, &gap.terms)?, gap))
        };
        if cmp == Cmp::Ne && closing(low, high)?.0.constant < 0 {
            (low, high) = (high, low);
        }
        let ((closing, gap), ty) = (closing(low, high)?, function.type_of(low));
        let never_overflows = |&(value, _): &(Value, i64)| {
            self.is_invariant(value)
                || self.is_counter(function, value)
                    && matches!(function.op(self.next(function, value)), Op::Binary { no_wrap: true, .. })
        };
        let is_signed = matches!(cmp, Cmp::SLt | Cmp::SLe) && gap.terms.iter().all(never_overflows);
        let cannot_wrap = is_signed || ty == Ty::Ptr || closing.as_constant() == Some(1) && cmp != Cmp::ULe;
        let is_countable = match closing.as_constant() {
            _ if ty.is_float() || ty.bits() < 32 || cmp == Cmp::Eq => false,
            // An unsigned counter that only rises is taken not to pass the largest value.
            Some(step) => step > 0 && (cannot_wrap || cmp != Cmp::Ne && self.is_invariant(high)),
            None => is_signed && closing.terms.iter().all(|term| function.type_of(term.0).bits() >= 32),
        };
        is_countable.then_some(Test { cmp, low, high, closing, cannot_wrap })
    }

    /// After how many rounds the latch ends the loop, where that is a constant.
    pub fn constant_rounds(&self, function: &Function) -> Option<u64> {
        self.play(function).or_else(|| {
            let [test] = &self.tests(function)?[..] else { return None };
            let mut gap = Linear::of(function, test.high);
            gap.add(function, test.low, -1);
            let is_plain = gap.terms.iter().all(|term| self.is_counter(function, term.0));
            let gap = gap.substituted(function, &|value| self.initial(function, value)).as_constant()?;
            let gap = gap.saturating_add(matches!(test.cmp, Cmp::SLe | Cmp::ULe).into());
            let is_sure = test.cannot_wrap && matches!(test.cmp, Cmp::SLt | Cmp::SLe) || is_plain && gap > 0;
            is_sure.then_some(1 + (gap.max(0) as u64).div_ceil(test.closing.as_constant()? as u64))
        })
    }

    /// Runs the counters that start from constants, which need not move by equal steps.
    fn play(&self, function: &Function) -> Option<u64> {
        let (cond, goes_on) = self.condition(function)?;
        let start = |&phi: &Value| Some((phi, function.as_constant(self.initial(function, phi))?));
        let mut counters: Vec<_> = function.phis(self.header()).iter().filter_map(start).collect();
        for round in 1..=MAX_PLAYED {
            let known = |value| counters.iter().find(|counter| counter.0 == value).map(|counter| counter.1);
            if (evaluate(function, cond, &known)? != 0) != goes_on {
                return Some(round);
            }
            let advance =
                |&(phi, _): &(Value, u64)| Some((phi, evaluate(function, self.next(function, phi), &known)?));
            counters = counters.iter().filter_map(advance).collect();
        }
        None
    }

    /// Writes code, for the preheader, that works out the number of rounds.
    pub fn count_rounds(&self, builder: &mut Builder, tests: &[Test]) -> Option<Value> {
        let mut fewest = None;
        for test in tests {
            let mut rounds = self.count_for(builder, test)?;
            if let Some(other) = fewest {
                let [a, b] = [other, rounds].map(|each| builder.reinterpret(each, Ty::I64));
                rounds = builder.binary(BinOp::UMin, a, b);
            }
            fewest = Some(rounds);
        }
        fewest
    }

    fn count_for(&self, builder: &mut Builder, test: &Test) -> Option<Value> {
        let in_first_round = |function: &Function, value| {
            Some(self.initial(function, value)).filter(|&first| first != value || self.is_invariant(value))
        };
        let (low, high) =
            (builder.rebuild(test.low, &in_first_round)?, builder.rebuild(test.high, &in_first_round)?);
        let goes_on = builder.emit(Op::Compare(test.cmp, low, high), Ty::I1);
        let ty = Ty::integer(builder.function.type_of(low).size());
        let [low, high] = [low, high].map(|each| builder.reinterpret(each, ty));
        let gap = builder.binary(BinOp::Sub, high, low);
        let gap = builder.binary_with(BinOp::Sub, gap, (!matches!(test.cmp, Cmp::SLe | Cmp::ULe)).into());

        let mut step = builder.function.constant(ty, test.closing.constant as u64);
        for &(value, factor) in &test.closing.terms {
            let is_narrow = builder.function.type_of(value).bits() < ty.bits();
            let term = if is_narrow { builder.emit(Op::Cast(Cast::SignExtend, value), ty) } else { value };
            let term = builder.reinterpret(term, ty);
            let term = builder.binary_with(BinOp::Mul, term, factor as u64);
            step = builder.binary(BinOp::Add, step, term);
        }
        // A counter that never gets there is given the most rounds that can be counted.
        let (is_stuck, endless) =
            (builder.compare_with(Cmp::SLe, step, 0), builder.function.constant(ty, !2));
        let divisor = builder.binary_with(BinOp::SMax, step, 1);
        let more = builder.binary(BinOp::UDiv, gap, divisor);
        let more = builder.select(is_stuck, endless, more);
        let (rounds, one) = (builder.binary_with(BinOp::Add, more, 2), builder.function.constant(ty, 1));
        Some(builder.select(goes_on, rounds, one))
    }
}
