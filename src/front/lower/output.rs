//! The module that is being built, and which of the program's functions and variables it holds.

use std::rc::Rc;

use la_arena::ArenaMap;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::front::program::*;
use crate::ir::{self, BlockId, FuncId, GlobalId, Module, Shape, Side, Storage, Terminator, Ty};

#[derive(Default)]
pub struct Output {
    pub module: Module,
    /// Functions that are referred to, and not lowered yet.
    pub pending: Vec<FuncId>,
    pub notes: ArenaMap<FuncId, Notes>,
    /// The variable that each global stands for.
    pub origins: ArenaMap<GlobalId, VarId>,
    /// Calls are followed by a test for an exception, if the program has a `try`.
    pub(super) has_exceptions: bool,
    /// How many cleanups have been written out.
    pub(super) cleanups: usize,
    functions: FxHashMap<(FnId, Side), FuncId>,
    globals: FxHashMap<(VarId, bool), GlobalId>,
    shapes: FxHashMap<Type, Rc<Shape>>,
}

pub struct Notes {
    pub origin: FnId,
    pub faults: Vec<Fault>,
    /// The functions that it calls, launches or takes the address of.
    pub uses: Vec<FuncId>,
    pub(super) raises: bool,
    /// The blocks that end by testing for an exception, each with the function just called if known.
    pub(super) tests: Vec<(BlockId, Option<FuncId>)>,
}

impl Output {
    pub fn new(has_exceptions: bool) -> Self {
        Self { has_exceptions, ..Self::default() }
    }

    /// A function as one side sees it.
    pub fn function(&mut self, program: &Program, origin: FnId, is_device: bool) -> FuncId {
        let function = &program.functions[origin];
        let side = match function.space {
            Space::Kernel => Side::Kernel,
            Space::Device => Side::Device,
            Space::Both if is_device => Side::Device,
            Space::Both | Space::Host => Side::Host,
        };
        *self.functions.entry((origin, side)).or_insert_with(|| {
            let mut empty = ir::Function::new(function.name.to_string(), function.span, side, Ty::Void);
            empty.inline = function.inline;
            let id = self.module.functions.alloc(empty);
            self.notes.insert(
                id,
                Notes { origin, faults: Vec::new(), uses: Vec::new(), raises: false, tests: Vec::new() },
            );
            self.pending.push(id);
            id
        })
    }

    pub fn kernel(&self, origin: FnId) -> Option<FuncId> {
        self.functions.get(&(origin, Side::Kernel)).copied()
    }

    /// A variable as one side sees it, with all that its initial value points at.
    pub(super) fn global(
        &mut self,
        program: &Program,
        origin: VarId,
        is_device: bool,
        user: FuncId,
    ) -> GlobalId {
        let mut unlinked = Vec::new();
        let id = self.unlinked_global(program, origin, is_device, &mut unlinked);
        while let Some(global) = unlinked.pop() {
            let variable = &program.variables[self.origins[global]];
            let is_device = is_device || variable.is_on_device();
            for &(offset, symbol) in &variable.init.pointers {
                let symbol = match symbol {
                    Symbol::Variable(to) => {
                        ir::Symbol::Global(self.unlinked_global(program, to, is_device, &mut unlinked))
                    }
                    Symbol::Function(to) => {
                        let function = self.function(program, to, is_device);
                        self.notes[user].uses.push(function);
                        ir::Symbol::Function(function)
                    }
                };
                self.module.globals[global].pointers.push((offset, symbol));
            }
        }
        id
    }

    fn unlinked_global(
        &mut self,
        program: &Program,
        origin: VarId,
        is_device: bool,
        unlinked: &mut Vec<GlobalId>,
    ) -> GlobalId {
        let variable = &program.variables[origin];
        let is_device_copy = is_device && variable.is_per_side;
        *self.globals.entry((origin, is_device_copy)).or_insert_with(|| {
            let extents = std::iter::successors(Some(variable.ty), |&ty| program.element(ty));
            let dims = extents.filter_map(|ty| match program.kind(ty) {
                TypeKind::Array(_, extent) => Some(if let Extent::Fixed(count) = extent { count } else { 0 }),
                _ => None,
            });
            let id = self.module.globals.alloc(ir::Global {
                name: variable.name.to_string(),
                span: variable.span,
                storage: if is_device_copy && variable.storage == Storage::Host {
                    Storage::Device
                } else {
                    variable.storage
                },
                size: program.size_of(variable.ty),
                align: program.align_of(variable.ty).max(variable.align),
                element_size: program.size_of(program.innermost(variable.ty)) as u32,
                dims: dims.collect(),
                init: variable.init.bytes.clone(),
                pointers: Vec::new(),
                constant: variable.is_constant,
            });
            self.origins.insert(id, origin);
            unlinked.push(id);
            id
        })
    }

    pub(super) fn shape(&mut self, program: &Program, ty: Type) -> Rc<Shape> {
        self.shapes.entry(ty.bare()).or_insert_with(|| Rc::new(program.shape(ty))).clone()
    }

    /// What is wrong in a function, and in all that it reaches.
    pub fn faults(&self, root: FuncId) -> Vec<Fault> {
        let (mut seen, mut stack, mut faults) = (FxHashSet::from_iter([root]), vec![root], Vec::new());
        while let Some(id) = stack.pop() {
            faults.extend_from_slice(&self.notes[id].faults);
            stack.extend(self.notes[id].uses.iter().filter(|&&used| seen.insert(used)));
        }
        faults
    }

    /// Removes the test for an exception after each call that cannot throw one.
    pub fn drop_needless_tests(&mut self) {
        let mut callers: FxHashMap<Option<FuncId>, Vec<FuncId>> = FxHashMap::default();
        for (id, notes) in self.notes.iter() {
            notes.tests.iter().for_each(|&(_, callee)| callers.entry(callee).or_default().push(id));
        }
        let mut stack: Vec<_> =
            self.notes.iter().filter(|(_, notes)| notes.raises).map(|(id, _)| Some(id)).collect();
        stack.push(None);
        while let Some(thrower) = stack.pop() {
            for caller in callers.remove(&thrower).unwrap_or_default() {
                stack.push(Some(caller));
            }
        }
        for (id, notes) in self.notes.iter() {
            for (block, _) in notes.tests.iter().filter(|(_, callee)| callers.contains_key(callee)) {
                let block = &mut self.module.functions[id].blocks[*block];
                if let Terminator::Branch { otherwise, .. } = block.end {
                    block.insts.truncate(block.insts.len() - 2);
                    block.end = Terminator::Jump(otherwise);
                }
            }
        }
    }
}
