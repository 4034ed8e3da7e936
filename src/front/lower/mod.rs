//! Lowers checked functions to IR, one at a time, and notes which others they reach.

mod call;
mod cleanup;
mod output;
mod place;
mod stmt;
mod value;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use self::cleanup::Cleanup;
pub use self::output::Output;
pub use self::value::conversion;
use super::program::*;
use crate::diagnostic::Diagnostic;
use crate::ir::cfg::Cfg;
use crate::ir::{self, BlockId, FuncId, Loc, Mem, Op, Side, Terminator, Ty, Value};
use crate::source::Span;

struct Lowering<'a> {
    program: &'a Program,
    output: &'a mut Output,
    id: FuncId,
    function: ir::Function,
    block: BlockId,
    /// The address of each local variable.
    locals: FxHashMap<LocalId, Value>,
    slots: FxHashMap<Slot, Value>,
    labels: FxHashMap<Label, BlockId>,
    phis: Vec<Value>,
    /// What must be done on the way out, innermost last.
    cleanups: Vec<Cleanup<'a>>,
    /// For each open block, its statements and how many cleanups were there before it.
    blocks: Vec<(&'a [Stmt], usize)>,
    /// How many cleanups were due at each label that has been passed.
    label_depths: FxHashMap<Label, usize>,
    breaks: Vec<Exit>,
    continues: Vec<Exit>,
    /// How many arms of conditional expressions are open.
    arms: u32,
    /// Where an aggregate result goes.
    result: Option<Value>,
    extra_arguments: Option<Value>,
}

/// Where a jump goes, and how many cleanups are still due there.
#[derive(Clone, Copy)]
struct Exit {
    block: BlockId,
    depth: usize,
}

/// Fills in a function that [`Output::function`] has made room for.
pub fn lower(program: &Program, output: &mut Output, id: FuncId, body: &Body) {
    let mut function = output.module.functions[id].clone();
    function.template_arguments.clone_from(&body.template_arguments);
    function.max_threads = body.max_threads;
    let start = function.add_block(Loc::at(function.span));
    function.blocks[function.entry].end = Terminator::Jump(start);
    output.notes[id].faults.clone_from(&body.faults);
    let mut lowering = Lowering {
        program,
        output,
        id,
        function,
        block: start,
        locals: FxHashMap::default(),
        slots: FxHashMap::default(),
        labels: FxHashMap::default(),
        phis: Vec::new(),
        cleanups: Vec::new(),
        blocks: Vec::new(),
        label_depths: FxHashMap::default(),
        breaks: Vec::new(),
        continues: Vec::new(),
        arms: 0,
        result: None,
        extra_arguments: None,
    };
    lowering.params(body);
    lowering.block(&body.stmts);
    lowering.return_zero();
    lowering.prune_phis();
    output.module.functions[id] = lowering.function;
}

impl Lowering<'_> {
    /// The pointer to an aggregate result comes first, and the one to the extra arguments last.
    fn params(&mut self, body: &Body) {
        if self.program.is_aggregate(body.result) {
            self.result = Some(self.hidden_param());
        } else {
            self.function.result = self.program.value_type(body.result);
        }
        body.params.iter().for_each(|&param| self.param(param));
        self.extra_arguments = body.is_variadic.then(|| self.hidden_param());
    }

    fn hidden_param(&mut self) -> Value {
        self.add_param(ir::Param {
            name: String::new(),
            ty: Ty::Ptr,
            restrict: false,
            pointee_size: 0,
            members: Vec::new(),
            by_value: None,
        })
    }

    fn add_param(&mut self, param: ir::Param) -> Value {
        let value = self.function.floating(Op::Param(self.function.params.len() as u32), param.ty);
        self.function.params.push(param);
        value
    }

    fn param(&mut self, id: LocalId) {
        let (program, local) = (self.program, &self.program.locals[id]);
        let is_aggregate = program.is_aggregate(local.ty);
        let pointee = program.pointee(local.ty).or(program.referent(local.ty)).filter(|ty| !ty.is_void());
        let by_value = (is_aggregate && self.function.side == Side::Kernel)
            .then(|| self.output.shape(program, local.ty));
        let is_copied = by_value.is_some();
        let value = self.add_param(ir::Param {
            name: local.name.to_string(),
            ty: program.value_type(local.ty),
            restrict: local.is_restrict,
            pointee_size: pointee.map_or(0, |ty| program.size_of(program.innermost(ty)) as u32),
            members: pointee.map(|ty| program.member_offsets(ty)).unwrap_or_default(),
            by_value,
        });
        if is_aggregate && !is_copied {
            self.locals.insert(id, value);
            return;
        }
        let place = self.declare(id);
        if is_copied {
            self.copy(place, place::Place { ptr: value, ..place }, local.ty);
        } else {
            self.store(place, value);
        }
    }

    /// Drops what phis say of blocks that are never reached, such as those after a `throw`.
    fn prune_phis(&mut self) {
        if self.phis.is_empty() {
            return;
        }
        let cfg = Cfg::new(&self.function);
        for &phi in &self.phis {
            if let Op::Phi(entries) = &mut self.function.insts[phi].op {
                entries.retain(|&(block, _)| cfg.is_reachable(block));
            }
        }
    }

    fn is_device(&self) -> bool {
        self.function.side != Side::Host
    }

    fn emit(&mut self, op: Op, ty: Ty, span: Span) -> Value {
        self.function.push(self.block, op, ty, Loc::at(span))
    }

    fn constant(&mut self, ty: Ty, bits: u64) -> Value {
        self.function.constant(ty, bits)
    }

    fn undefined(&mut self, ty: Ty) -> Value {
        self.function.floating(Op::Undef, ty)
    }

    fn type_of(&self, value: Value) -> Ty {
        self.function.insts[value].ty
    }

    fn alloca(&mut self, size: u64, align: u32, name: Span) -> Value {
        self.function.push(self.function.entry, Op::Alloca { size, align, name }, Ty::Ptr, Loc::at(name))
    }

    fn new_block(&mut self, span: Span) -> BlockId {
        self.function.add_block(Loc::at(span))
    }

    /// Ends the current block, and carries on in another.
    fn end(&mut self, end: Terminator, next: BlockId) {
        self.function.blocks[self.block].end = end;
        self.block = next;
    }

    /// Ends the current block. What follows is not reached, unless it has a label.
    fn leave(&mut self, end: Terminator) {
        let next = self.new_block(Span::NONE);
        self.end(end, next);
    }

    fn fall_into(&mut self, next: BlockId) {
        self.end(Terminator::Jump(next), next);
    }

    fn return_zero(&mut self) {
        let result = self.function.result;
        let zero = (result != Ty::Void).then(|| self.constant(result, 0));
        self.function.blocks[self.block].end = Terminator::Return(zero);
    }

    /// Reports a mistake that shows only on one side.
    fn reject(&mut self, error: Diagnostic) {
        let fault = Rc::new(error);
        self.output.notes[self.id].faults.push(fault.clone());
        self.leave(Terminator::Trap(fault));
    }
}
