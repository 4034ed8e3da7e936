//! Finds the conditions under which each of a kernel's accesses is made.

use la_arena::ArenaMap;

use super::reader::Reader;
use super::{Fact, Kind, Operation, Poly, Region, Relation};
use crate::ir::{BinOp, BlockId, Cmp, Index, Op, Terminator, Ty, Value};

/// How far into `&&`, `||` and `min` a condition is followed.
const MAX_DEPTH: u32 = 12;
/// Past these, further conditions and regions are not told apart.
const MAX_FACTS: usize = 24;
const MAX_GUARDS: usize = 128;
const MAX_REGIONS: usize = 160;

impl Reader<'_> {
    pub fn read_regions(&mut self) {
        let mut holding: ArenaMap<BlockId, Vec<Fact>> = ArenaMap::default();
        for block in self.cfg.order.clone() {
            let mut facts =
                self.dominators.parent(block).map_or(Vec::new(), |parent| holding[parent].clone());
            self.add_entry_facts(block, 0, &mut facts);
            self.add_latch_facts(block, &mut facts);
            holding.insert(block, facts.clone());

            let around: Vec<_> = self.loops.around(block).collect();
            let loops = around.into_iter().filter_map(|id| self.iteration(id).as_atom()).collect();
            let mut region = Region { facts, loops, ..Region::default() };
            for &value in &self.function.blocks[block].insts {
                region.instructions += 1;
                self.add_accesses(value, &mut region.accesses);
                self.read_test(value);
            }
            if !region.accesses.is_empty() || !region.loops.is_empty() {
                self.add_region(region);
            }
        }
    }

    /// An assertion guards nothing, but still says what the kernel expects.
    fn read_test(&mut self, value: Value) {
        if let Op::Compare(Cmp::Eq | Cmp::Ne, lhs, rhs) = *self.op(value)
            && let Some((atom, side @ 1.0..=1024.0)) = self.poly(lhs).plus(&self.poly(rhs), -1.0).root()
            && let Kind::Index(Index::BlockDim, axis) = self.kernel.kind(atom)
        {
            self.kernel.tested_block[axis].get_or_insert(side as u32);
        }
    }

    fn add_region(&mut self, region: Region) {
        let regions = &mut self.kernel.regions;
        let same =
            regions.iter().position(|earlier| earlier.facts == region.facts && earlier.loops == region.loops);
        match same.or((regions.len() >= MAX_REGIONS).then_some(0)) {
            Some(same) => {
                regions[same].instructions += region.instructions;
                regions[same].accesses.extend(region.accesses);
            }
            None => {
                let guards = &mut self.kernel.guards;
                for fact in region.facts.iter().filter(|fact| fact.relation == Relation::NotBelow) {
                    if guards.len() < MAX_GUARDS && !guards.contains(&fact.poly) {
                        guards.push(fact.poly.clone());
                    }
                }
                regions.push(region);
            }
        }
    }

    /// What holds because of the one branch that leads to a block.
    fn add_entry_facts(&mut self, block: BlockId, depth: u32, facts: &mut Vec<Fact>) {
        let mut entries =
            self.cfg.predecessors(block).iter().filter(|&&from| !self.dominators.dominates(block, from));
        if let (Some(&from), None) = (entries.next(), entries.next()) {
            self.add_edge_facts(from, block, depth, facts);
        }
    }

    fn add_edge_facts(&mut self, from: BlockId, to: BlockId, depth: u32, facts: &mut Vec<Fact>) {
        match self.function.blocks[from].end {
            Terminator::Branch { cond, then, otherwise } if then != otherwise => {
                self.add_facts(cond, then == to, depth + 1, facts);
            }
            Terminator::Switch { value, ref cases, default } if default != to => {
                let mut leading_here = cases.iter().filter(|case| case.1 == to);
                if let (Some(&(bits, _)), None) = (leading_here.next(), leading_here.next()) {
                    let poly = self.poly(value).offset(-(self.function.insts[value].ty.signed(bits) as f64));
                    add(Fact { poly, relation: Relation::Equal }, facts);
                }
            }
            _ => {}
        }
    }

    /// In a loop that is tested at its end, the last iteration's test holds in this one.
    fn add_latch_facts(&mut self, header: BlockId, facts: &mut Vec<Fact>) {
        let Some(id) = self.loops.headed_by(header) else { return };
        let [latch] = self.loops.all[id].latches[..] else { return };
        let (mut tested, Some(iteration)) = (Vec::new(), self.iteration(id).as_atom()) else { return };
        self.add_edge_facts(latch, header, 0, &mut tested);
        for fact in tested.into_iter().filter(|fact| fact.relation == Relation::NotBelow) {
            let moving = fact.poly.keeping(&|term| term.factors.has(iteration));
            let step = moving.substituted(&|atom| (atom == iteration).then_some(1.0));
            if !step.terms().is_empty() {
                self.add_bound(fact.poly.plus(&step, -1.0), 0, facts);
            }
        }
    }

    /// What follows from a condition being true, or false.
    pub fn add_facts(&mut self, cond: Value, holds: bool, depth: u32, facts: &mut Vec<Fact>) {
        if depth > MAX_DEPTH {
            return;
        }
        let function = self.function;
        let is = |value, truth: bool| function.as_constant(value) == Some(truth.into());
        match *self.op(cond) {
            Op::Binary { op: BinOp::Xor, lhs, rhs, .. } if is(rhs, true) => {
                self.add_facts(lhs, !holds, depth + 1, facts)
            }
            Op::Binary { op, lhs, rhs, .. } if op == if holds { BinOp::And } else { BinOp::Or } => {
                self.add_facts(lhs, holds, depth + 1, facts);
                self.add_facts(rhs, holds, depth + 1, facts);
            }
            Op::Select { cond, then, otherwise } if is(then, !holds) || is(otherwise, !holds) => {
                let takes_then = is(otherwise, !holds);
                self.add_facts(cond, takes_then, depth + 1, facts);
                self.add_facts(if takes_then { then } else { otherwise }, holds, depth + 1, facts);
            }
            Op::Phi(ref entries) => {
                let mut possible = entries.iter().filter(|entry| !is(entry.1, !holds));
                if let (Some(&(from, value)), None, Some(join)) =
                    (possible.next(), possible.next(), self.home(cond))
                {
                    let fork = self.dominators.parent(join);
                    let path: Vec<_> =
                        self.dominators.ancestors(from).take_while(|&block| Some(block) != fork).collect();
                    path.into_iter().rev().for_each(|block| self.add_entry_facts(block, depth, facts));
                    self.add_edge_facts(from, join, depth, facts);
                    self.add_facts(value, holds, depth + 1, facts);
                }
            }
            Op::Cast(_, operand) => self.add_facts(operand, holds, depth + 1, facts),
            Op::Compare(cmp @ (Cmp::Eq | Cmp::Ne), lhs, rhs)
                if is(rhs, false) && function.insts[self.without_casts(lhs)].ty == Ty::I1 =>
            {
                self.add_facts(lhs, holds == (cmp == Cmp::Ne), depth + 1, facts);
            }
            Op::Compare(cmp, lhs, rhs) => self.add_comparison(cmp, [lhs, rhs], holds, facts),
            _ => {}
        }
    }

    fn add_comparison(&mut self, cmp: Cmp, sides: [Value; 2], holds: bool, facts: &mut Vec<Fact>) {
        // Floats are compared as bounds only where an integer was converted: `i < ceil(n / 16.0)`.
        let is_float = |value: Value| self.function.insts[value].ty.is_float();
        let is_counter = |&side: &Value| matches!(*self.op(side), Op::Cast(_, from) if !is_float(from));
        if is_float(sides[0]) && !sides.iter().any(is_counter) {
            return;
        }
        let gap = self.poly(sides[1]).plus(&self.poly(sides[0]), -1.0);
        match (cmp, holds) {
            (Cmp::Eq, true) | (Cmp::Ne, false) => add(Fact { poly: gap, relation: Relation::Equal }, facts),
            (Cmp::Eq | Cmp::Ne, _) => add(Fact { poly: gap, relation: Relation::Unequal }, facts),
            (Cmp::SLt | Cmp::ULt | Cmp::FLt, true) => self.add_bound(gap.offset(-1.0), 0, facts),
            (Cmp::SLe | Cmp::ULe | Cmp::FLe, true) => self.add_bound(gap, 0, facts),
            (Cmp::SLt | Cmp::ULt | Cmp::FLt, false) => self.add_bound(gap.scaled(-1.0), 0, facts),
            (Cmp::SLe | Cmp::ULe | Cmp::FLe, false) => {
                self.add_bound(gap.scaled(-1.0).offset(-1.0), 0, facts)
            }
            _ => {}
        }
    }

    /// Notes that a polynomial is not negative. What is below a minimum is below both its operands.
    fn add_bound(&mut self, poly: Poly, depth: u32, facts: &mut Vec<Fact>) {
        let splits = poly.terms().iter().filter(|_| depth < 3).find_map(|term| {
            let atom = term.factors.single()?;
            let wanted = if term.coefficient > 0.0 { Operation::Min } else { Operation::Max };
            (self.kernel.kind(atom) == Kind::Apply(wanted)).then_some((atom, term.coefficient))
        });
        let Some((atom, times)) = splits else {
            return add(Fact { poly, relation: Relation::NotBelow }, facts);
        };
        let rest = poly.plus(&Poly::atom(atom), -times);
        for operand in self.kernel.inputs(atom).to_vec() {
            self.add_bound(rest.clone().plus(&operand, times), depth + 1, facts);
        }
    }

    /// The condition that chooses between a phi's two values, and those for true and for false.
    pub fn chooser(&self, join: BlockId, entries: &[(BlockId, Value)]) -> Option<(Value, Value, Value)> {
        let (&[first, second], fork) = (entries, self.dominators.parent(join)?) else { return None };
        let Terminator::Branch { cond, then, otherwise } = self.function.blocks[fork].end else {
            return None;
        };
        let follows = |from: BlockId, arm: BlockId| {
            if arm == join { from == fork } else { self.dominators.dominates(arm, from) }
        };
        let fits = |a: (BlockId, Value), b: (BlockId, Value)| {
            (follows(a.0, then) && follows(b.0, otherwise)).then_some((cond, a.1, b.1))
        };
        fits(first, second).or(fits(second, first))
    }
}

fn add(fact: Fact, facts: &mut Vec<Fact>) {
    if facts.len() < MAX_FACTS && !facts.contains(&fact) {
        facts.push(fact);
    }
}
