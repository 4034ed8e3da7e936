//! Turns a host function into bytecode.

use super::code::{Address, Code, Reg, SCRATCH, Step, Test, Three, ZERO};
use super::registers;
use super::select::Selector;
use crate::eval::World;
use crate::ir::cfg::Cfg;
use crate::ir::{BinOp, BlockId, Cast, Cmp, Function, Intrinsic, Op, Terminator, Ty, Value};
use crate::sort;
use crate::source::Span;

/// `None` where the function has more values than a frame holds.
pub fn compile(function: &Function, world: &World) -> Option<Code> {
    let cfg = Cfg::new(function);
    let code = registers::allocate(function, &cfg, world)?;
    let mut compiler =
        Compiler { function, code, block: function.entry, span: function.span, jumps: Vec::new() };
    for (index, &block) in cfg.order.iter().enumerate() {
        compiler.block(block, cfg.order.get(index + 1).copied());
    }
    let Compiler { mut code, jumps, .. } = compiler;
    for (step, block) in jumps {
        *code.steps[step].target_mut()? = code.starts[block];
    }
    Some(code)
}

struct Compiler<'a> {
    function: &'a Function,
    code: Code,
    block: BlockId,
    span: Span,
    /// Steps whose target is the start of a block.
    jumps: Vec<(usize, BlockId)>,
}

impl Compiler<'_> {
    fn block(&mut self, id: BlockId, next: Option<BlockId>) {
        let block = &self.function.blocks[id];
        (self.block, self.span) = (id, block.loc.span);
        self.code.starts.insert(id, self.here());
        for &value in &block.insts {
            self.span = self.function.insts[value].loc.span;
            if let Some(step) = self.code.registers.get(value).and_then(|&to| self.step(value, to)) {
                self.emit(step);
            }
        }
        match &block.end {
            &Terminator::Jump(target) => self.edge(target, next),
            &Terminator::Branch { cond, then, otherwise } => self.branch(cond, [then, otherwise], next),
            Terminator::Switch { cases, default, .. } => {
                self.emit(Step::End(id));
                let mut stub = |target| {
                    let start = self.here();
                    self.edge(target, None);
                    start
                };
                let mut cases: Vec<_> = cases.iter().map(|&(value, target)| (value, stub(target))).collect();
                sort::by(&mut cases, Ord::cmp);
                let default = stub(*default);
                self.code.switches.insert(id, (cases, default));
            }
            _ => self.emit(Step::End(id)),
        }
    }

    fn step(&self, value: Value, to: Reg) -> Option<Step> {
        let inst = &self.function.insts[value];
        let ty_of = |value: Value| self.function.insts[value].ty;
        Some(match inst.op {
            Op::Phi(_) | Op::Alloca { .. } => return None,
            Op::Binary { op, lhs, rhs, .. } => {
                binary(op, inst.ty, Three(to, self.register(lhs), self.register(rhs)))
            }
            Op::Compare(cmp, a, b) => {
                Step::Compare(cmp, ty_of(a), Three(to, self.register(a), self.register(b)))
            }
            Op::Cast(kind, from) => cast(kind, ty_of(from), inst.ty, to, self.register(from)),
            Op::Select { cond, then, otherwise } => {
                Step::Select(self.register(cond), Three(to, self.register(then), self.register(otherwise)))
            }
            Op::PtrAdd(..) => Step::Point(to, self.address(value)),
            Op::Load { ptr, .. } => {
                let by_size = [Step::Load1, Step::Load2, Step::Load4, Step::Load8];
                by_size[inst.ty.size().trailing_zeros() as usize % 4](to, self.address(ptr))
            }
            Op::Store { ptr, ref values, .. } => {
                let by_size = [Step::Store1, Step::Store2, Step::Store4, Step::Store8];
                let store = by_size[ty_of(values[0]).size().trailing_zeros() as usize % 4];
                store(self.register(values[0]), self.address(ptr))
            }
            Op::Intrinsic(Intrinsic::Math(math), ref args) if !args.is_empty() => {
                let operands =
                    std::array::from_fn(|index| args.get(index).map_or(ZERO, |&arg| self.register(arg)));
                Step::Math(math, ty_of(args[0]), to, operands)
            }
            _ => Step::Inst(value),
        })
    }

    fn address(&self, pointer: Value) -> Address {
        let indexed = Selector(self.function).indexed(pointer);
        Address {
            base: self.register(indexed.base),
            index: indexed.index.map_or(ZERO, |index| self.register(index)),
            spare: indexed.index.map_or(0, |index| 64 - self.function.insts[index].ty.bits() as u8),
            scale: indexed.scale,
        }
    }

    /// Tests for one target and runs on to the other, which is the next block where it can be.
    fn branch(&mut self, cond: Value, [then, otherwise]: [BlockId; 2], next: Option<BlockId>) {
        let rank = |target| (self.moves(target).is_empty(), Some(target) != next);
        let (when, taken, other) =
            if rank(then) >= rank(otherwise) { (true, then, otherwise) } else { (false, otherwise, then) };
        let test = self.code.steps.len();
        self.span = self.function.insts[cond].loc.span;
        self.emit(match Selector(self.function).comparison(cond) {
            Some((cmp, ty, a, b)) => {
                branch(cmp, ty, Test { a: self.register(a), b: self.register(b), when, target: 0 })
            }
            None => Step::IfEqual(Test { a: self.register(cond), b: ZERO, when: !when, target: 0 }),
        });
        if self.moves(taken).is_empty() {
            self.jumps.push((test, taken));
            return self.edge(other, next);
        }
        self.edge(other, None);
        let stub = self.here();
        self.code.steps[test].target_mut().into_iter().for_each(|target| *target = stub);
        self.edge(taken, next);
    }

    /// Gives a target's phis their values, all as if at once, and goes there.
    fn edge(&mut self, target: BlockId, next: Option<BlockId>) {
        let mut moves = self.moves(target);
        while let Some(&(first, _)) = moves.first() {
            match moves.iter().position(|&(to, _)| moves.iter().all(|&(_, from)| from != to)) {
                Some(free) => {
                    let (to, from) = moves.swap_remove(free);
                    self.emit(Step::Move(to, from));
                }
                None => {
                    self.emit(Step::Move(SCRATCH, first));
                    moves.iter_mut().filter(|(_, from)| *from == first).for_each(|(_, from)| *from = SCRATCH);
                }
            }
        }
        if Some(target) != next {
            self.jumps.push((self.code.steps.len(), target));
            self.emit(Step::Jump(0));
        }
    }

    fn moves(&self, target: BlockId) -> Vec<(Reg, Reg)> {
        let needed = self.function.blocks[target].insts.iter().filter_map(|&phi| {
            let Op::Phi(entries) = &self.function.insts[phi].op else { return None };
            let to = *self.code.registers.get(phi)?;
            Some((to, self.register(entries.iter().find(|entry| entry.0 == self.block)?.1)))
        });
        needed.filter(|(to, from)| to != from).collect()
    }

    fn register(&self, value: Value) -> Reg {
        self.code.registers.get(value).copied().unwrap_or(ZERO)
    }

    fn here(&self) -> u32 {
        self.code.steps.len() as u32
    }

    fn emit(&mut self, step: Step) {
        self.code.steps.push(step);
        self.code.origins.push((self.block, self.span));
    }
}

fn binary(op: BinOp, ty: Ty, registers: Three) -> Step {
    (match (op, ty) {
        (BinOp::Add, Ty::I32) => Step::Add32,
        (BinOp::Sub, Ty::I32) => Step::Sub32,
        (BinOp::Mul, Ty::I32) => Step::Mul32,
        (BinOp::SDiv, Ty::I32) => Step::Div32,
        (BinOp::SRem, Ty::I32) => Step::Rem32,
        (BinOp::Shl, Ty::I32) => Step::ShiftLeft32,
        (BinOp::Add, Ty::I64) => Step::Add64,
        (BinOp::Mul, Ty::I64) => Step::Mul64,
        (BinOp::LShr, _) => Step::ShiftRight,
        (BinOp::And, _) => Step::And,
        (BinOp::Or, _) => Step::Or,
        (BinOp::Xor, _) => Step::Xor,
        (BinOp::FAdd, Ty::F32) => Step::AddF32,
        (BinOp::FSub, Ty::F32) => Step::SubF32,
        (BinOp::FMul, Ty::F32) => Step::MulF32,
        (BinOp::FDiv, Ty::F32) => Step::DivF32,
        (BinOp::FAdd, Ty::F64) => Step::AddF64,
        (BinOp::FSub, Ty::F64) => Step::SubF64,
        (BinOp::FMul, Ty::F64) => Step::MulF64,
        _ => return Step::Binary(op, ty, registers),
    })(registers)
}

fn cast(kind: Cast, from: Ty, to: Ty, target: Reg, source: Reg) -> Step {
    (match (kind, from, to) {
        (Cast::ZeroExtend | Cast::Bits, ..) => Step::Move,
        (Cast::SignExtend, Ty::I32, Ty::I64) => Step::Widen32,
        (Cast::Truncate, _, Ty::I32) => Step::Narrow32,
        (Cast::SignedToFloat, Ty::I32, Ty::F32) => Step::IntToF32,
        (Cast::FloatToSigned, Ty::F32, Ty::I32) => Step::F32ToInt,
        (Cast::FloatToFloat, Ty::F32, Ty::F64) => Step::F32ToF64,
        _ => return Step::Cast(kind, from, to, target, source),
    })(target, source)
}

fn branch(cmp: Cmp, ty: Ty, test: Test) -> Step {
    let opposite = Test { a: test.b, b: test.a, when: !test.when, ..test };
    match (cmp, ty) {
        (Cmp::Eq, _) => Step::IfEqual(test),
        (Cmp::Ne, _) => Step::IfEqual(opposite),
        (Cmp::SLt, Ty::I32) => Step::IfLess32(test),
        (Cmp::SLe, Ty::I32) => Step::IfLess32(opposite),
        (Cmp::ULt, _) => Step::IfBelow(test),
        (Cmp::ULe, _) => Step::IfBelow(opposite),
        (Cmp::FLt, Ty::F32) => Step::IfLessF32(test),
        _ => Step::If(cmp, ty, test),
    }
}
