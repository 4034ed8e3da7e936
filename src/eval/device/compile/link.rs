//! Joins a function's blocks in their order, with the jumps and the moves on each edge.

use std::rc::Rc;

use la_arena::ArenaMap;
use rustc_hash::FxHashMap;

use super::allocate::{Draft, Label};
use super::layout::is_plain_return;
use super::values::Builder;
use crate::diagnostic::Diagnostic;
use crate::eval::device::code::{Instr, Loop, Opcode, Reg, ZERO};
use crate::ir::loops::LoopId;
use crate::ir::{BlockId, Cmp, Op, Terminator, Ty};

/// The target and the source of a move.
type Move = (Reg, Reg);

/// How a loop goes back to its start.
struct Latch {
    /// Its index among the program's loops.
    index: u32,
    /// Where lanes gather first, unless they all come by the end of the loop's last block; and the
    /// registers that hold the next values of the header's phis until then.
    gathering: Option<(Label, Vec<Move>)>,
}

struct Linker<'a, 'b> {
    builder: &'a mut Builder<'b>,
    draft: Draft,
    latches: ArenaMap<LoopId, Latch>,
    /// The moves that set the phis at the end of each edge.
    phi_moves: FxHashMap<(BlockId, BlockId), Vec<Move>>,
}

impl Builder<'_> {
    pub fn link(mut self) -> Draft {
        let draft = Draft::new(self.id, self.layout.order.len(), self.frame_size);
        let (latches, phi_moves) = (ArenaMap::new(), FxHashMap::default());
        let mut linker = Linker { builder: &mut self, draft, latches, phi_moves };
        let operands = linker.gather_operands();
        for (block, operand) in linker.builder.layout.order.clone().into_iter().zip(operands) {
            linker.block(block, operand);
        }
        let mut draft = linker.draft;
        if self.is_kernel() {
            self.prologue.push(control(Opcode::Halt, ZERO, 0, 0));
        }
        (draft.prologue, draft.params, draft.masked) = (self.prologue, self.params, self.masked);
        draft.registers = self.virtuals.len();
        draft
    }
}

fn control(op: Opcode, a: Reg, x: u32, y: u32) -> Instr {
    Instr::new(op, Ty::Void, ZERO, [a, ZERO, ZERO]).with(x, y)
}

impl Linker<'_, '_> {
    /// Resolves every remaining use of a value, so that it is known which values outlive their loops.
    /// Yields the operand of each block's terminator.
    fn gather_operands(&mut self) -> Vec<Reg> {
        let (function, order) = (self.builder.function, self.builder.layout.order.clone());
        for &to in &order {
            for &phi in &function.blocks[to].insts {
                let Op::Phi(entries) = self.builder.op(phi) else { break };
                for &(from, source) in entries {
                    if self.builder.layout.cfg.is_reachable(from) {
                        self.builder.block = from;
                        let step = (self.builder.registers[phi], self.builder.operand(source));
                        self.phi_moves.entry((from, to)).or_default().push(step);
                    }
                }
            }
            if let Some(id) = self.builder.layout.loops.headed_by(to) {
                self.add_latch(id);
            }
        }
        let operand = |&block: &BlockId| {
            self.builder.block = block;
            function.blocks[block].end.operand().map_or(ZERO, |value| self.builder.operand(value))
        };
        order.iter().map(operand).collect()
    }

    fn add_latch(&mut self, id: LoopId) {
        let builder = &mut *self.builder;
        let (header, last) = (builder.layout.loops.all[id].header, builder.layout.last_block(id));
        let is_direct = builder.layout.loops.all[id].latches == [last]
            && builder.layout.home(last) == Some(id)
            && !matches!(builder.function.blocks[last].end, Terminator::Switch { .. });
        let gathering = (!is_direct).then(|| {
            let values = builder.function.blocks[header].insts.iter();
            let phis = values.filter(|&&value| matches!(builder.function.insts[value].op, Op::Phi(_)));
            let phis: Vec<_> = phis.map(|&phi| (builder.registers[phi], builder.ty(phi))).collect();
            (self.draft.label(), phis.into_iter().map(|(reg, ty)| (reg, builder.fresh(ty))).collect())
        });
        let counted = builder.counted(id);
        builder.program.loops.push(Loop { span: builder.function.blocks[header].loc.span, counted });
        self.latches.insert(id, Latch { index: builder.program.loops.len() as u32 - 1, gathering });
    }

    fn label_of(&self, block: BlockId) -> Label {
        self.builder.layout.position(block)
    }

    fn block(&mut self, block: BlockId, operand: Reg) {
        let function = self.builder.function;
        self.builder.block = block;
        self.draft.place(self.label_of(block));
        self.flush();
        match function.blocks[block].end {
            Terminator::Jump(to) => self.edge(to),
            Terminator::Branch { then, otherwise, .. } if then == otherwise => self.edge(then),
            Terminator::Branch { then, otherwise, .. } => {
                let mut arms = [then, otherwise].map(|to| (to, self.target(to)));
                self.draft.push(control(Opcode::Branch, operand, arms[0].1, arms[1].1));
                // The lanes that leave a loop must have done so before the others go round.
                if self.builder.layout.position(then) <= self.builder.layout.position(block) {
                    arms.reverse();
                }
                arms.into_iter().for_each(|(to, label)| self.stub(to, label));
            }
            Terminator::Switch { value, ref cases, default } => {
                let ty = self.builder.ty(value);
                for &(case, to) in cases {
                    let case = self.builder.constant(ty, case);
                    let matches = self.builder.compare(Cmp::Eq, ty, operand, case);
                    let (label, next) = (self.target(to), self.draft.label());
                    self.flush();
                    self.draft.push(control(Opcode::Branch, matches, label, next));
                    self.stub(to, label);
                    self.draft.place(next);
                }
                self.edge(default);
            }
            Terminator::Return(_) => self.draft.push(control(Opcode::Return, operand, 0, 0)),
            Terminator::Trap(ref diagnostic) => self.draft.push(self.builder.trap(diagnostic.clone())),
            Terminator::Unreachable => {
                let message = "a thread ran past the end of code that should not return";
                let diagnostic = Diagnostic::error("unreachable", function.span, message);
                self.draft.push(self.builder.trap(Rc::new(diagnostic)));
            }
        }
        for id in self.builder.layout.around(block).collect::<Vec<_>>() {
            if self.builder.layout.last_block(id) == block
                && let Some((label, moves)) = self.latches[id].gathering.take()
            {
                self.draft.place(label);
                self.repeat(id, moves);
            }
        }
    }

    /// Appends what has been selected for the current block.
    fn flush(&mut self) {
        let body = self.builder.bodies.remove(self.builder.block).unwrap_or_default();
        body.into_iter().for_each(|instr| self.draft.push(instr));
    }

    /// The label that a branch to a block names: the block's own, unless there is work to do on the way.
    fn target(&mut self, to: BlockId) -> Label {
        let from = self.builder.block;
        let is_plain = self.label_of(to) > self.label_of(from)
            && !self.phi_moves.contains_key(&(from, to))
            && !self.returns_at_once(to)
            && self.outliving(to).is_empty();
        if is_plain { self.label_of(to) } else { self.draft.label() }
    }

    fn stub(&mut self, to: BlockId, label: Label) {
        if label != self.label_of(to) {
            self.draft.place(label);
            self.edge(to);
        }
    }

    fn returns_at_once(&self, to: BlockId) -> bool {
        is_plain_return(self.builder.function, to)
    }

    /// The moves that save values from the loops that an edge leaves.
    fn outliving(&self, to: BlockId) -> Vec<Move> {
        let layout = &self.builder.layout;
        let left = layout.around(self.builder.block).take_while(|&id| !layout.contains(id, to));
        left.filter_map(|id| self.builder.outliving.get(id)).flatten().copied().collect()
    }

    fn edge(&mut self, to: BlockId) {
        let from = self.builder.block;
        if self.returns_at_once(to) {
            return self.draft.push(control(Opcode::Return, ZERO, 0, 0));
        }
        for step in self.outliving(to) {
            self.emit_move(Opcode::MoveActive, step, 0);
        }
        let mut moves = self.phi_moves.get(&(from, to)).cloned().unwrap_or_default();
        let mut label = self.label_of(to);
        if let Some(id) = self.builder.layout.repeated_by(from, to) {
            let Some((gathering, carried)) = &self.latches[id].gathering else {
                return self.repeat(id, moves);
            };
            moves.iter_mut().zip(carried).for_each(|(step, carried)| step.0 = carried.1);
            label = *gathering;
        } else if label <= self.label_of(from) {
            self.parallel_moves(moves, label);
            let span = self.builder.function.blocks[to].loc.span;
            self.builder.program.loops.push(Loop { span, counted: None });
            let index = self.builder.program.loops.len() as u32 - 1;
            return self.draft.push(control(Opcode::Poll, ZERO, label, index));
        }
        self.parallel_moves(moves, label);
        self.draft.push(control(Opcode::Jump, ZERO, label, 0));
    }

    fn repeat(&mut self, id: LoopId, moves: Vec<Move>) {
        let header = self.label_of(self.builder.layout.loops.all[id].header);
        self.parallel_moves(moves, header);
        let op = if self.builder.polls(id) { Opcode::Poll } else { Opcode::Repeat };
        self.draft.push(control(op, ZERO, header, self.latches[id].index));
    }

    /// Orders moves so that none overwrites the source of a later one.
    fn parallel_moves(&mut self, mut moves: Vec<Move>, target: Label) {
        let op = if self.builder.masked { Opcode::MoveActive } else { Opcode::Move };
        moves.retain(|step| step.0 != step.1);
        while let Some(&(first, _)) = moves.first() {
            if let Some(ready) = moves.iter().position(|step| moves.iter().all(|other| other.1 != step.0)) {
                self.emit_move(op, moves.remove(ready), target);
                continue;
            }
            let spare = self.builder.fresh(self.builder.virtuals[first as usize].ty);
            self.emit_move(op, (spare, first), target);
            moves.iter_mut().filter(|step| step.1 == first).for_each(|step| step.1 = spare);
        }
    }

    fn emit_move(&mut self, op: Opcode, (to, from): Move, target: Label) {
        let ty = self.builder.virtuals[to as usize].ty;
        self.draft.push(Instr::new(op, ty, to, [from, ZERO, ZERO]).with(target, 0));
    }
}
