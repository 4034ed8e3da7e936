//! Gives each SSA value a virtual register, and puts each instruction in its block or in the prologue.

use la_arena::ArenaMap;
use rustc_hash::FxHashMap;

use super::dependence::Dependence;
use super::layout::Layout;
use crate::eval::device::code::{Instr, Opcode, Program, Reg, Root, Site, ZERO};
use crate::eval::function_address;
use crate::eval::memory::Window;
use crate::ir::loops::LoopId;
use crate::ir::{BlockId, FuncId, Function, Index, Module, Op, Side, Ty, Value};

#[derive(Clone, Copy)]
pub struct Virtual {
    pub ty: Ty,
    /// The prologue computes it.
    pub invariant: bool,
    /// The innermost loop that writes it.
    home: Option<LoopId>,
    /// Where lanes keep it as they leave that loop.
    kept_in: Option<Reg>,
}

/// Compiles one function.
pub struct Builder<'a> {
    pub id: FuncId,
    pub function: &'a Function,
    pub program: &'a mut Program,
    pub sites: &'a mut FxHashMap<Site, u32>,
    pub layout: Layout,
    pub facts: Dependence,
    pub locals: ArenaMap<Value, Root>,
    pub frame_size: u64,
    /// Lanes may run out of order, so every result is moved under the mask.
    pub masked: bool,
    pub virtuals: Vec<Virtual>,
    pub params: Vec<Reg>,
    pub registers: ArenaMap<Value, Reg>,
    /// The block that holds each value.
    pub places: ArenaMap<Value, BlockId>,
    constants: FxHashMap<(u64, bool), Reg>,
    /// For each loop, the registers that outlive it.
    pub outliving: ArenaMap<LoopId, Vec<(Reg, Reg)>>,
    pub prologue: Vec<Instr>,
    pub bodies: ArenaMap<BlockId, Vec<Instr>>,
    /// The block that is being compiled.
    pub block: BlockId,
}

impl<'a> Builder<'a> {
    pub fn new(
        module: &'a Module,
        id: FuncId,
        program: &'a mut Program,
        sites: &'a mut FxHashMap<Site, u32>,
    ) -> Self {
        let function = &module.functions[id];
        let layout = Layout::new(function);
        let (locals, frame_size) = lay_out_frame(function);
        let facts = Dependence::new(function, &layout.order, &locals);
        let values_in =
            |&block: &BlockId| function.blocks[block].insts.iter().map(move |&value| (value, block));
        let mut builder = Self {
            id,
            function,
            program,
            sites,
            facts,
            locals,
            frame_size,
            masked: layout.is_irreducible(function),
            virtuals: vec![Virtual { ty: Ty::I64, invariant: true, home: None, kept_in: None }],
            params: Vec::new(),
            registers: ArenaMap::new(),
            places: layout.order.iter().flat_map(values_in).collect(),
            constants: FxHashMap::default(),
            outliving: ArenaMap::new(),
            prologue: Vec::new(),
            bodies: ArenaMap::new(),
            block: function.entry,
            layout,
        };
        builder.masked |= builder.layout.loops.all.iter().any(|(id, _)| builder.polls(id));
        for (index, param) in (0..).zip(&function.params) {
            let reg = builder.invariant(param.ty);
            builder.params.push(reg);
            if builder.is_kernel() {
                builder.prologue.push(Instr::new(Opcode::Argument, param.ty, reg, [ZERO; 3]).with(index, 0));
            }
        }
        builder
    }

    pub fn is_kernel(&self) -> bool {
        self.function.side == Side::Kernel
    }

    /// Whether a loop may be waiting for another thread to change memory.
    pub fn polls(&self, id: LoopId) -> bool {
        let exits = self.layout.loops.exits(self.function, id);
        let mut conditions = exits.iter().filter_map(|exit| self.function.blocks[exit.0].end.operand());
        conditions.any(|condition| self.facts[condition].polled)
    }

    pub fn ty(&self, value: Value) -> Ty {
        self.function.insts[value].ty
    }

    pub fn op(&self, value: Value) -> &'a Op {
        &self.function.insts[value].op
    }

    /// A register that the current block writes.
    pub fn fresh(&mut self, ty: Ty) -> Reg {
        self.virtuals.push(Virtual {
            ty,
            invariant: false,
            home: self.layout.home(self.block),
            kept_in: None,
        });
        self.virtuals.len() as Reg - 1
    }

    fn invariant(&mut self, ty: Ty) -> Reg {
        self.virtuals.push(Virtual { ty, invariant: true, home: None, kept_in: None });
        self.virtuals.len() as Reg - 1
    }

    pub fn is_invariant(&self, reg: Reg) -> bool {
        self.virtuals[reg as usize].invariant
    }

    pub fn constant(&mut self, ty: Ty, bits: u64) -> Reg {
        let bits = if ty == Ty::I1 && bits != 0 { u32::MAX.into() } else { ty.truncate(bits) };
        let key = (bits, ty.bits() == 64);
        if let Some(&reg) = self.constants.get(&key) {
            return reg;
        }
        let reg = self
            .emit(Instr::new(Opcode::Const, ty, ZERO, [ZERO; 3]).with(bits as u32, (bits >> 32) as u32), ty);
        self.constants.insert(key, reg);
        reg
    }

    /// The register that holds a value, as seen from the current block.
    pub fn operand(&mut self, value: Value) -> Reg {
        let reg = self.registers.get(value).copied().unwrap_or_else(|| self.floating(value));
        let Virtual { ty, home, kept_in, .. } = self.virtuals[reg as usize];
        match home {
            Some(id) if !self.masked && !self.layout.contains(id, self.block) => {
                kept_in.unwrap_or_else(|| {
                    self.virtuals.push(Virtual { ty, invariant: false, home: None, kept_in: None });
                    let kept = self.virtuals.len() as Reg - 1;
                    self.virtuals[reg as usize].kept_in = Some(kept);
                    self.outliving.entry(id).or_default().push((kept, reg));
                    kept
                })
            }
            _ => reg,
        }
    }

    fn floating(&mut self, value: Value) -> Reg {
        let ty = self.ty(value);
        let reg = match *self.op(value) {
            Op::Const(bits) => self.constant(ty, bits),
            Op::Param(index) => self.params[index as usize],
            Op::Function(id) => self.constant(ty, function_address(id)),
            Op::Global(id) => match self.program.shared_layout.iter().find(|array| array.0 == id) {
                Some(&(_, offset)) => self.constant(ty, Window::SHARED.base() + u64::from(offset)),
                None => {
                    let address = Instr::new(Opcode::Variable, ty, ZERO, [ZERO; 3]);
                    self.emit(address.with(id.into_raw().into_u32(), 0), ty)
                }
            },
            _ => self.constant(ty, 0),
        };
        self.registers.insert(value, reg);
        reg
    }

    /// Emits an instruction whose operands have the type of its result.
    pub fn compute(&mut self, op: Opcode, ty: Ty, operands: [Reg; 3]) -> Reg {
        self.emit(Instr::new(op, ty, ZERO, operands), ty)
    }

    /// Emits an instruction with a new register for its result, in the prologue if it can run there.
    pub fn emit(&mut self, instr: Instr, result: Ty) -> Reg {
        let is_invariant = instr.op.is_pure()
            && !matches!(instr.op, Opcode::Index(Index::BlockIdx, _))
            && [instr.a, instr.b, instr.c, instr.d].iter().all(|&reg| self.is_invariant(reg));
        if !is_invariant {
            let to = self.fresh(result);
            self.push(Instr { to, ..instr });
            return self.guard(to);
        }
        let to = self.invariant(result);
        self.prologue.push(Instr { to, ..instr });
        if self.is_kernel() && matches!(result, Ty::I32 | Ty::I64) && instr.a != ZERO {
            let regular = self.invariant(result);
            self.prologue.push(Instr::new(Opcode::Recognise, result, regular, [to, ZERO, ZERO]));
            return regular;
        }
        to
    }

    pub fn push(&mut self, instr: Instr) {
        self.bodies.entry(self.block).or_default().push(instr);
    }

    /// The register in which a result that was just computed is safe from other lanes.
    pub fn guard(&mut self, result: Reg) -> Reg {
        let ty = self.virtuals[result as usize].ty;
        if !self.masked || ty == Ty::Void {
            return result;
        }
        let to = self.fresh(ty);
        self.push(Instr::new(Opcode::MoveActive, ty, to, [result, ZERO, ZERO]));
        to
    }
}

/// The place of each [`Op::Alloca`] in the function's local memory, and the size of all of it.
fn lay_out_frame(function: &Function) -> (ArenaMap<Value, Root>, u64) {
    let (mut locals, mut end) = (ArenaMap::new(), 0u64);
    for &value in &function.blocks[function.entry].insts {
        if let Op::Alloca { size, align, name } = function.insts[value].op {
            let start = end.next_multiple_of(align.max(1).into());
            locals.insert(value, Root::Local { start: start as u32, size: size as u32, name });
            end = start.saturating_add(size).min(u32::MAX.into());
        }
    }
    (locals, end.next_multiple_of(32))
}
