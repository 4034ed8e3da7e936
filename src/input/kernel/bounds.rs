//! The range of values that a polynomial can take in one launch, under the conditions that guard it.
//!
//! Ranges err on the wide side. To bound `a` where `b >= 0` is known, a multiple of `b` is added that
//! cancels one of their common terms, for as long as that helps.

use super::{AtomId, Fact, Kernel, Kind, Operation, Poly, Range, Relation, Term, Trend};
use crate::ir::Index;

/// How far apart the values of a [rising](Values::Rising) column are, on average.
pub const RISING_STEP: u32 = 8;
const MAX_CANCELLATIONS: usize = 4;

/// A candidate launch.
#[derive(Clone)]
pub struct Setting {
    pub block: [u32; 3],
    pub grid: [u32; 3],
    /// Blocks before this one are not considered.
    pub first_block: [u32; 3],
    pub scalars: Vec<Option<f64>>,
    pub columns: Vec<Values>,
}

#[derive(Clone, Copy)]
pub enum Values {
    Within(Range),
    /// Offsets into another array, which rise with their own index.
    Rising,
}

impl Setting {
    /// One block of one thread, with nothing known of the inputs.
    pub fn new(kernel: &Kernel) -> Self {
        let (scalars, columns) =
            (vec![None; kernel.scalars.len()], vec![Values::Within(Range::ANY); kernel.columns.len()]);
        Self { block: [1; 3], grid: [1; 3], first_block: [0; 3], scalars, columns }
    }
}

pub struct Bounds<'a> {
    kernel: &'a Kernel,
    setting: &'a Setting,
    ranges: Vec<Range>,
    /// The atoms that have one value whatever the facts.
    fixed: Vec<Option<f64>>,
    /// None of these is negative.
    facts: Vec<Poly>,
}

impl<'a> Bounds<'a> {
    /// Prepares to bound the `wanted` polynomials, and others of the same atoms.
    pub fn new(kernel: &'a Kernel, setting: &'a Setting, facts: &[Fact], wanted: &[&Poly]) -> Self {
        let polys: Vec<&Poly> = facts.iter().map(|fact| &fact.poly).chain(wanted.iter().copied()).collect();
        let order = kernel.reach(&polys, |_| true);
        let count = kernel.atoms.len();
        let mut bounds = Self {
            kernel,
            setting,
            ranges: vec![Range::ANY; count],
            fixed: vec![None; count],
            facts: Vec::new(),
        };
        for &atom in &order {
            let range = bounds.unguarded(atom);
            (bounds.ranges[usize::from(atom)], bounds.fixed[usize::from(atom)]) = (range, range.as_point());
        }
        for fact in facts {
            let poly = bounds.fold(&fact.poly);
            let Range { low, high } = bounds.plain(poly.terms());
            match fact.relation {
                Relation::NotBelow => bounds.facts.push(poly),
                Relation::Equal => bounds.facts.extend([poly.scaled(-1.0), poly]),
                Relation::Unequal if low == 0.0 => bounds.facts.push(poly.offset(-1.0)),
                Relation::Unequal if high == 0.0 => bounds.facts.push(poly.scaled(-1.0).offset(-1.0)),
                Relation::Unequal => {}
            }
        }
        let implied: Vec<Poly> = bounds.facts.iter().filter_map(|fact| bounds.on_dividend(fact)).collect();
        bounds.facts.extend(implied);
        // A second pass lets an inner loop's bound benefit from an outer one's.
        for &atom in order.iter().chain(&order).filter(|_| !facts.is_empty()) {
            if bounds.fixed[usize::from(atom)].is_none() {
                bounds.ranges[usize::from(atom)] = bounds.guarded(atom);
            }
        }
        bounds
    }

    /// What a bound on a quotient says of its dividend: `t / 32 <= 0` gives `t <= 31`.
    fn on_dividend(&self, fact: &Poly) -> Option<Poly> {
        fact.terms().iter().filter(|term| term.coefficient < 0.0).find_map(|term| {
            let quotient = term
                .factors
                .single()
                .filter(|&atom| self.kernel.kind(atom) == Kind::Apply(Operation::Divide))?;
            let [dividend, divisor] = self.kernel.inputs(quotient) else { return None };
            let divisor = self.fold(divisor).as_constant().filter(|&divisor| divisor >= 1.0)?;
            let rest = fact.keeping(&|other| other != term).scaled(divisor);
            Some(rest.plus(&self.fold(dividend).offset(1.0 - divisor), term.coefficient))
        })
    }

    /// With numbers in place of the atoms that have one value.
    fn fold(&self, poly: &Poly) -> Poly {
        poly.substituted(&|atom| self.fixed[usize::from(atom)])
    }

    /// Whether the facts may hold together. One about data always may.
    pub fn is_possible(&self) -> bool {
        let is_data = |kind: Kind| !kind.is_computed();
        self.facts
            .iter()
            .all(|fact| self.refined_high(fact.clone()) >= 0.0 || self.kernel.depends(fact, &is_data))
    }

    pub fn range(&self, poly: &Poly) -> Range {
        let poly = self.fold(poly);
        if self.facts.is_empty() {
            return self.plain(poly.terms());
        }
        Range::new(-self.refined_high(poly.scaled(-1.0)), self.refined_high(poly))
    }

    pub fn highest(&self, poly: &Poly) -> f64 {
        self.refined_high(self.fold(poly))
    }

    /// At most how many values a polynomial takes: one for each combination of its atoms.
    pub fn count(&self, poly: &Poly) -> f64 {
        let atoms =
            self.kernel.reach(&[poly], |_| false).into_iter().map(|atom| self.ranges[usize::from(atom)]);
        atoms.map(|range| range.high - range.low + 1.0).product()
    }

    fn term(&self, term: &Term) -> Range {
        term.factors
            .iter()
            .map(|atom| self.ranges[usize::from(atom)])
            .fold(Range::point(term.coefficient), Range::times)
    }

    fn plain(&self, terms: &[Term]) -> Range {
        self.kernel.effort.update(|effort| effort.saturating_add(terms.len() + 1));
        let add = |sum: Range, term: Range| Range::new(sum.low + term.low, sum.high + term.high);
        terms.iter().map(|term| self.term(term)).fold(Range::point(0.0), add)
    }

    fn refined_high(&self, mut poly: Poly) -> f64 {
        let mut best = self.plain(poly.terms()).high;
        // The range of a single atom already takes the facts into account.
        if poly.atoms().nth(1).is_none() {
            return best;
        }
        for _ in 0..if self.kernel.is_exhausted() { 0 } else { MAX_CANCELLATIONS } {
            let mut better = None;
            for fact in &self.facts {
                for term in fact.terms().iter().filter(|term| term.factors.iter().next().is_some()) {
                    let times = -poly.coefficient(term.factors) / term.coefficient;
                    if times > 0.0 {
                        let sum = poly.clone().plus(fact, times);
                        let high = self.plain(sum.terms()).high;
                        if high < best {
                            (best, better) = (high, Some(sum));
                        }
                    }
                }
            }
            let Some(sum) = better else { break };
            poly = sum;
        }
        best
    }

    fn unguarded(&self, atom: AtomId) -> Range {
        let Setting { block, grid, first_block, scalars, columns } = self.setting;
        let inputs = self.kernel.inputs(atom);
        let input = |index: usize| inputs.get(index).map_or(Range::ANY, |poly| self.range(poly));
        match self.kernel.kind(atom) {
            Kind::Index(Index::ThreadIdx, axis) => Range::below(block[axis].into()),
            Kind::Index(Index::BlockIdx, axis) => {
                Range::new(first_block[axis].into(), f64::from(grid[axis]) - 1.0)
            }
            Kind::Index(Index::BlockDim, axis) => Range::point(block[axis].into()),
            Kind::Index(Index::GridDim, axis) => Range::point(grid[axis].into()),
            Kind::Scalar(id) => scalars[id].map_or(Range::NATURAL, Range::point),
            Kind::Base(_) | Kind::Iteration(_) => Range::NATURAL,
            Kind::Loaded(id) => match columns[id] {
                Values::Within(range) => range,
                Values::Rising => {
                    let last = input(0).high / self.kernel.columns[id].stride as f64;
                    Range::below((last + 2.0) * f64::from(RISING_STEP))
                }
            },
            Kind::Apply(operation) => input(0).apply(operation, input(1)),
            Kind::Either | Kind::Stored(_) => {
                (0..inputs.len()).map(input).reduce(Range::hull).unwrap_or(Range::ANY)
            }
            Kind::Carried(Trend::Halves) => Range::new(0.0, input(0).high),
            Kind::Carried(Trend::Doubles) => Range::new(input(0).low.max(0.0), f64::INFINITY),
            Kind::Carried(Trend::Unknown) => Range::new(input(0).low.min(0.0), f64::INFINITY),
            Kind::Other(range) => range,
        }
    }

    fn guarded(&self, atom: AtomId) -> Range {
        let (old, own) = (self.ranges[usize::from(atom)], self.unguarded(atom));
        let mut range = Range::new(old.low.max(own.low), old.high.min(own.high));
        for fact in &self.facts {
            let terms = fact.terms();
            let Some(at) = terms.iter().position(|term| term.factors.single() == Some(atom)) else {
                continue;
            };
            let rest = self.plain(&terms[..at]).high + self.plain(&terms[at + 1..]).high;
            let limit = -rest / terms[at].coefficient;
            if terms[at].coefficient < 0.0 {
                range.high = range.high.min(limit.floor().max(range.low));
            } else {
                range.low = range.low.max(limit.ceil().min(range.high));
            }
        }
        range
    }
}
