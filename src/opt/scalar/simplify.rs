//! One walk down the dominator tree that folds constants and branches, applies [algebra](super::algebra),
//! uses what dominating branches have shown, and gives equal expressions one value.

use la_arena::Arena;
use rustc_hash::FxHashMap;

use crate::ir::cfg::Cfg;
use crate::ir::dominators::Dominators;
use crate::ir::{BinOp, BlockId, Cmp, Function, Global, Inst, Intrinsic, Loc, Op, Terminator, Ty, Value};
use crate::opt::analysis::cost::is_pure;
use crate::opt::edit::{BlockSet, Rewrites, Table};

/// How many of the nearest dominating conditions are consulted.
const MAX_FACTS: usize = 12;
/// How deep rules may build on each other.
const MAX_DEPTH: u32 = 24;

/// A pure operation and its operands.
type Key = (u32, Ty, [Option<Value>; 3]);

pub struct Simplifier<'a> {
    pub(super) function: &'a mut Function,
    pub(super) globals: &'a Arena<Global>,
    /// Whether to bring addresses into the form of a base plus a constant.
    pub(super) splits_offsets: bool,
    dominators: Dominators,
    block: BlockId,
    loc: Loc,
    depth: u32,
    kept: Vec<Value>,
    known: FxHashMap<Key, (Value, BlockId)>,
    /// Conditions whose outcome is known in a block and below it.
    facts: Vec<(BlockId, Value, bool)>,
    /// Values that are known there to equal a constant.
    equalities: Vec<(BlockId, Value, Value)>,
    rewrites: Rewrites,
}

pub fn run(function: &mut Function, globals: &Arena<Global>) {
    walk(function, globals, false);
}

/// Also moves the constant part of each address to its last addition, so that neighbours share the rest.
pub fn run_splitting_offsets(function: &mut Function, globals: &Arena<Global>) {
    walk(function, globals, true);
}

fn walk(function: &mut Function, globals: &Arena<Global>, splits_offsets: bool) {
    let cfg = Cfg::new(function);
    let mut simplifier = Simplifier {
        block: function.entry,
        known: FxHashMap::with_capacity_and_hasher(function.insts.len().min(512) / 2, Default::default()),
        function,
        globals,
        splits_offsets,
        dominators: Dominators::new(&cfg),
        loc: Loc::NONE,
        depth: 0,
        kept: Vec::new(),
        facts: Vec::new(),
        equalities: Vec::new(),
        rewrites: Rewrites::new(),
    };
    let (mut visited, mut live): (BlockSet, BlockSet) = (Table::new(false), Table::new(false));
    let (mut sources, mut has_later_sources) = (Vec::new(), false);
    for block in simplifier.dominators.preorder.clone() {
        let Simplifier { function, dominators, .. } = &simplifier;
        cfg.predecessors(block).clone_into(&mut sources);
        sources.retain(|&source| {
            !visited[source] || live[source] && function.blocks[source].end.successors().any(|to| to == block)
        });
        live[block] = dominators.parent(block).is_none_or(|parent| {
            live[parent] && sources.iter().any(|&source| !dominators.dominates(block, source))
        });
        visited[block] = true;
        has_later_sources |= sources.iter().any(|&source| !visited[source] || source == block);
        if live[block] {
            // In a cycle with two ways in, a block may be left with sources that all come later in the walk.
            let follows_a_source = sources.iter().any(|&source| visited[source] && source != block);
            simplifier.visit_block(block, if follows_a_source { &sources } else { cfg.predecessors(block) });
        }
    }
    if has_later_sources {
        simplifier.finish_phis();
    }
}

impl Simplifier<'_> {
    fn visit_block(&mut self, block: BlockId, sources: &[BlockId]) {
        self.block = block;
        while self.facts.pop_if(|fact| !self.dominators.dominates(fact.0, block)).is_some() {}
        while self.equalities.pop_if(|fact| !self.dominators.dominates(fact.0, block)).is_some() {}
        if let [source] = *sources
            && let Terminator::Branch { cond, then, .. } = self.function.blocks[source].end
        {
            self.learn(cond, then == block, 0);
        }
        let mut insts = std::mem::take(&mut self.function.blocks[block].insts);
        insts.drain(..).for_each(|value| self.visit(value, sources));
        insts.append(&mut self.kept);
        self.function.blocks[block].insts = insts;
        self.visit_terminator();
    }

    fn learn(&mut self, cond: Value, holds: bool, depth: u32) {
        self.facts.push((self.block, cond, holds));
        match *self.function.op(cond) {
            Op::Binary { op, lhs, rhs, .. }
                if op == if holds { BinOp::And } else { BinOp::Or } && depth < 4 =>
            {
                [lhs, rhs].into_iter().for_each(|part| self.learn(part, holds, depth + 1));
            }
            Op::Compare(cmp, value, constant)
                if cmp == if holds { Cmp::Eq } else { Cmp::Ne }
                    && self.function.as_constant(constant).is_some() =>
            {
                self.equalities.push((self.block, value, constant));
            }
            _ => {}
        }
    }

    /// The outcome of a condition, where a dominating branch settles it.
    pub(super) fn outcome(&self, cond: Value) -> Option<bool> {
        if let Some(bits) = self.function.as_constant(cond) {
            return Some(bits != 0);
        }
        let inverse = super::algebra::inverse(self.function.op(cond));
        self.facts.iter().rev().take(MAX_FACTS).find_map(|&(_, known, holds)| {
            let is_inverse = || inverse.as_ref() == Some(self.function.op(known));
            if known == cond { Some(holds) } else { is_inverse().then_some(!holds) }
        })
    }

    fn resolve(&self, value: Value) -> Value {
        let value = self.rewrites.resolve(value);
        let equal = self.equalities.iter().rev().take(MAX_FACTS).find(|fact| fact.1 == value);
        equal.map_or(value, |fact| fact.2)
    }

    fn visit(&mut self, value: Value, sources: &[BlockId]) {
        let mut op = std::mem::replace(&mut self.function.insts[value].op, Op::Undef);
        let Inst { ty, loc, .. } = self.function.insts[value];
        self.loc = loc;
        let simpler = if let Op::Phi(entries) = &mut op {
            entries.retain(|entry| sources.contains(&entry.0));
            entries.iter_mut().for_each(|entry| entry.1 = self.rewrites.resolve(entry.1));
            sole_input(self.function, value, entries).or_else(|| self.twin(entries, ty))
        } else {
            op.map_operands(|operand| self.resolve(operand));
            self.rewrite(&mut op, ty).or_else(|| self.number(&op, ty, value))
        };
        self.function.insts[value].op = op;
        match simpler {
            Some(simpler) => self.rewrites.replace(value, simpler),
            None => self.kept.push(value),
        }
    }

    /// An earlier phi of this block with the same entries.
    fn twin(&self, entries: &[(BlockId, Value)], ty: Ty) -> Option<Value> {
        self.kept.iter().rev().take(MAX_FACTS).copied().find(|&phi| {
            self.function.type_of(phi) == ty
                && matches!(self.function.op(phi), Op::Phi(same) if same == entries)
        })
    }

    /// The simplest value for a pure operation, which is added to the block if it is new.
    pub(super) fn emit(&mut self, mut op: Op, ty: Ty) -> Value {
        self.depth += 1;
        let simpler = if self.depth < MAX_DEPTH { self.rewrite(&mut op, ty) } else { None };
        self.depth -= 1;
        simpler.unwrap_or_else(|| {
            let value = self.function.insts.alloc(Inst { op: op.clone(), ty, loc: self.loc });
            self.number(&op, ty, value).unwrap_or_else(|| {
                self.kept.push(value);
                value
            })
        })
    }

    /// Finds a dominating instruction that does the same, or else notes that `value` does it.
    fn number(&mut self, op: &Op, ty: Ty, value: Value) -> Option<Value> {
        let entry = self.known.entry(key(op, ty)?).or_insert((value, self.block));
        if !self.dominators.dominates(entry.1, self.block) {
            *entry = (value, self.block);
        }
        let earlier = Some(entry.0).filter(|&earlier| earlier != value)?;
        if let (Op::Binary { no_wrap: false, .. }, Op::Binary { no_wrap, .. }) =
            (op, &mut self.function.insts[earlier].op)
        {
            *no_wrap = false;
        }
        Some(earlier)
    }

    fn visit_terminator(&mut self) {
        let mut end = std::mem::replace(&mut self.function.blocks[self.block].end, Terminator::Unreachable);
        if let Some(operand) = end.operand_mut() {
            *operand = self.resolve(*operand);
        }
        if let Terminator::Branch { cond, then, otherwise } = end
            && let Op::Binary { op: BinOp::Xor, lhs, rhs, .. } = *self.function.op(cond)
            && self.function.as_constant(rhs) == Some(1)
        {
            end = Terminator::Branch { cond: lhs, then: otherwise, otherwise: then };
        }
        let taken = match end {
            Terminator::Branch { then, otherwise, .. } if then == otherwise => Some(then),
            Terminator::Branch { cond, then, otherwise } => {
                self.outcome(cond).map(|holds| if holds { then } else { otherwise })
            }
            Terminator::Switch { value, .. } => {
                self.function.as_constant(value).and_then(|bits| target(&end, bits))
            }
            _ => None,
        };
        self.function.blocks[self.block].end = taken.map_or(end, Terminator::Jump);
    }

    /// Settles the entries on back edges, which the walk reached after their phis.
    fn finish_phis(self) {
        let Self { function, mut rewrites, .. } = self;
        let cfg = Cfg::new(function);
        let mut trivial = false;
        for &block in cfg.order.iter().rev() {
            function.edit_phis(block, &mut |entries| {
                entries.retain(|entry| cfg.predecessors(block).contains(&entry.0));
                entries.iter_mut().for_each(|entry| entry.1 = rewrites.resolve(entry.1));
            });
            for &phi in function.phis(block) {
                if let Op::Phi(entries) = function.op(phi)
                    && let Some(input) = sole_input(function, phi, entries)
                {
                    rewrites.replace(phi, input);
                    trivial = true;
                }
            }
        }
        if trivial {
            rewrites.apply(function);
        }
    }
}

/// Where a branch or a switch goes when its operand has these bits.
pub fn target(end: &Terminator, bits: u64) -> Option<BlockId> {
    match *end {
        Terminator::Branch { then, otherwise, .. } => Some(if bits != 0 { then } else { otherwise }),
        Terminator::Switch { ref cases, default, .. } => {
            Some(cases.iter().find(|case| case.0 == bits).map_or(default, |case| case.1))
        }
        _ => None,
    }
}

/// The one value that a phi can have. An undefined entry agrees with a value that is available everywhere.
fn sole_input(function: &Function, phi: Value, entries: &[(BlockId, Value)]) -> Option<Value> {
    let inputs = || entries.iter().map(|entry| entry.1).filter(|&input| input != phi);
    let is_undefined = |input: Value| *function.op(input) == Op::Undef;
    let first = inputs().find(|&input| !is_undefined(input)).or_else(|| inputs().next())?;
    let agrees = |input: Value| input == first || is_undefined(input) && function.op(first).is_floating();
    inputs().all(agrees).then_some(first)
}

fn key(op: &Op, ty: Ty) -> Option<Key> {
    let (kind, detail) = match *op {
        Op::Extract(_, index) => (0, index.into()),
        _ if !is_pure(op) => return None,
        Op::Binary { op, .. } => (1, op as u32),
        Op::Compare(cmp, ..) => (2, cmp as u32),
        Op::Cast(cast, _) => (3, cast as u32),
        Op::Select { .. } => (4, 0),
        Op::PtrAdd(..) => (5, 0),
        Op::Intrinsic(Intrinsic::Math(math), _) => (6, math as u32),
        Op::Intrinsic(Intrinsic::Index(index, axis), _) => (7, index as u32 * 4 + u32::from(axis)),
        Op::Intrinsic(Intrinsic::Warp(warp), _) => (8, warp as u32),
        _ => return None,
    };
    let (mut operands, mut count) = ([None; 3], 0);
    op.for_each_operand(|operand| {
        operands[count % 3] = Some(operand);
        count += 1;
    });
    Some((kind << 8 | detail, ty, operands))
}
