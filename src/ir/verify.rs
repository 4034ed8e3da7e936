//! Checks that a function is well formed. For tests and debug builds.

use la_arena::ArenaMap;

use super::cfg::Cfg;
use super::dominators::Dominators;
use super::print::{block_name, value_name};
use super::{BlockId, Cast, Function, Op, Terminator, Ty, Value};

/// Names the first fault among the reachable blocks. A phi may keep entries for unreachable blocks.
pub fn verify(function: &Function) -> Result<(), String> {
    let cfg = Cfg::new(function);
    let mut checker =
        Checker { function, dominators: Dominators::new(&cfg), cfg: &cfg, places: ArenaMap::new() };
    let fault = |at: String, problem: &str| format!("{}: {at} {problem}", function.name);
    if !cfg.predecessors(function.entry).is_empty() {
        return Err(fault(block_name(function.entry), "is the entry, but has predecessors"));
    }
    for &block in &cfg.order {
        for (index, &value) in function.blocks[block].insts.iter().enumerate() {
            if checker.places.insert(value, (block, index)).is_some() {
                return Err(fault(value_name(value), "is listed twice"));
            }
        }
    }
    for &block in &cfg.order {
        for (index, &value) in function.blocks[block].insts.iter().enumerate() {
            checker.inst(value, block, index).map_err(|problem| fault(value_name(value), problem))?;
        }
        checker.terminator(block).map_err(|problem| fault(block_name(block), problem))?;
    }
    Ok(())
}

struct Checker<'a> {
    function: &'a Function,
    cfg: &'a Cfg,
    dominators: Dominators,
    places: ArenaMap<Value, (BlockId, usize)>,
}

type Checked = Result<(), &'static str>;

fn require(holds: bool, problem: &'static str) -> Checked {
    if holds { Ok(()) } else { Err(problem) }
}

impl Checker<'_> {
    fn ty(&self, value: Value) -> Ty {
        self.function.insts[value].ty
    }

    fn reaches(&self, value: Value, block: BlockId, index: usize) -> bool {
        match self.places.get(value) {
            Some(&(home, at)) if home == block => at < index,
            Some(&(home, _)) => self.dominators.dominates(home, block),
            None => self.function.insts[value].op.is_floating(),
        }
    }

    fn inst(&self, value: Value, block: BlockId, index: usize) -> Checked {
        let op = &self.function.insts[value].op;
        require(!op.is_floating(), "floats, but stands in a block")?;
        require(!matches!(op, Op::Alloca { .. }) || block == self.function.entry, "is outside the entry")?;
        require(self.is_well_typed(value), "has operands of the wrong type")?;
        let Op::Phi(entries) = op else {
            let mut defined = true;
            op.for_each_operand(|operand| defined &= self.reaches(operand, block, index));
            return require(defined, "uses a value that does not dominate it");
        };
        let previous = index.checked_sub(1).map(|i| self.function.blocks[block].insts[i]);
        let leads = previous.is_none_or(|previous| matches!(self.function.insts[previous].op, Op::Phi(_)));
        require(leads, "is a phi after other instructions")?;
        let live: Vec<_> = entries.iter().filter(|entry| self.cfg.is_reachable(entry.0)).collect();
        let sources = self.cfg.predecessors(block);
        let complete = sources.iter().all(|&source| live.iter().any(|entry| entry.0 == source));
        require(complete && live.len() == sources.len(), "needs one entry for each predecessor")?;
        let defined = live.iter().all(|entry| self.reaches(entry.1, entry.0, usize::MAX));
        require(defined, "uses a value that does not dominate its edge")
    }

    fn is_well_typed(&self, value: Value) -> bool {
        let ty = self.ty(value);
        match self.function.insts[value].op {
            Op::Binary { lhs, rhs, .. } => self.ty(lhs) == ty && self.ty(rhs) == ty && ty != Ty::Ptr,
            Op::Compare(_, a, b) => self.ty(a) == self.ty(b) && ty == Ty::I1,
            Op::Cast(Cast::Bits, from) => self.ty(from).bits() == ty.bits(),
            Op::Cast(Cast::Truncate, from) => self.ty(from).bits() > ty.bits(),
            Op::Cast(Cast::ZeroExtend | Cast::SignExtend, from) => self.ty(from).bits() < ty.bits(),
            Op::Select { cond, then, otherwise } => {
                self.ty(cond) == Ty::I1 && self.ty(then) == ty && self.ty(otherwise) == ty
            }
            Op::PtrAdd(ptr, offset) => self.ty(ptr) == Ty::Ptr && self.ty(offset) == Ty::I64 && ty == Ty::Ptr,
            Op::Phi(ref entries) => entries.iter().all(|entry| self.ty(entry.1) == ty),
            Op::Load { ptr, .. } => self.ty(ptr) == Ty::Ptr && self.fits_memory(ptr, ty),
            Op::Extract(from, index) => {
                matches!(self.function.insts[from].op, Op::Load { count, .. } if index < count)
                    && self.ty(from) == ty
            }
            Op::Store { ptr, ref values, .. } => {
                self.ty(ptr) == Ty::Ptr
                    && self.fits_memory(ptr, self.ty(values[0]))
                    && values.iter().all(|&each| self.ty(each).bits() == self.ty(values[0]).bits())
            }
            Op::Atomic { ptr, value, .. } => self.ty(ptr) == Ty::Ptr && self.ty(value) == ty,
            Op::Copy { to, from, .. } => self.ty(to) == Ty::Ptr && self.ty(from) == Ty::Ptr,
            Op::Zero { to: ptr, .. } | Op::Call { callee: ptr, .. } => self.ty(ptr) == Ty::Ptr,
            _ => true,
        }
    }

    /// Only a variable that the optimiser is about to promote may hold a condition.
    fn fits_memory(&self, ptr: Value, ty: Ty) -> bool {
        ty.bits() >= 8 || ty == Ty::I1 && matches!(self.function.insts[ptr].op, Op::Alloca { .. })
    }

    fn terminator(&self, block: BlockId) -> Checked {
        let end = &self.function.blocks[block].end;
        let defined = end.operand().is_none_or(|value| self.reaches(value, block, usize::MAX));
        require(defined, "ends on a value that does not dominate it")?;
        match *end {
            Terminator::Branch { cond, .. } => require(self.ty(cond) == Ty::I1, "branches on no condition"),
            Terminator::Return(value) => require(
                value.map_or(Ty::Void, |value| self.ty(value)) == self.function.result,
                "returns the wrong type",
            ),
            _ => Ok(()),
        }
    }
}
