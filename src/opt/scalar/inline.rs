//! Replaces calls with the code of the functions that they call.
//!
//! Device code inlines all that it can, as nvcc does. Host code inlines only small functions.

use la_arena::Arena;

use crate::ir::cfg::reverse_post_order;
use crate::ir::{BlockId, Function, Inline, Inst, Loc, Op, Side, Terminator, Value};
use crate::opt::edit::{Rewrites, Table};

/// The most instructions in a host function that is inlined.
const MAX_HOST_CALLEE: usize = 32;

/// The size of each function that is ready to be inlined.
pub type Candidates = Table<Function, Option<usize>>;

/// A function's size, if calls to it are to be inlined.
pub fn candidate(function: &Function) -> Option<usize> {
    let size = function.placed().len();
    let fits = match function.side {
        Side::Host => size <= MAX_HOST_CALLEE,
        Side::Device => true,
        Side::Kernel => false,
    };
    (fits && function.inline != Inline::Never).then_some(size)
}

/// Stops once the function has made `limit` instructions. Returns whether any call was inlined.
pub fn run(
    function: &mut Function,
    functions: &Arena<Function>,
    candidates: &Candidates,
    limit: usize,
) -> bool {
    let (mut rewrites, mut variables) = (Rewrites::new(), Vec::new());
    for block in reverse_post_order(function) {
        // Backwards, so that each instruction moves to a new block only once.
        for index in (0..function.blocks[block].insts.len()).rev() {
            let call = function.blocks[block].insts[index];
            let Op::Call { callee, args } = function.op(call) else { continue };
            let Op::Function(id) = *function.op(*callee) else { continue };
            let Some(size) = candidates[id] else { continue };
            let callee = &functions[id];
            let types = args.iter().map(|&arg| function.type_of(arg));
            if function.insts.len() + size <= limit
                && callee.result == function.type_of(call)
                && types.eq(callee.params.iter().map(|param| param.ty))
            {
                let rest = function.split_block(block, index + 1);
                function.blocks[block].insts.pop();
                let result = Splice::new(function, callee, call).between(block, rest, &mut variables);
                rewrites.replace(call, result);
            }
        }
    }
    function.blocks[function.entry].insts.splice(..0, variables);
    rewrites.apply(function)
}

struct Splice<'a> {
    caller: &'a mut Function,
    callee: &'a Function,
    args: Vec<Value>,
    site: Loc,
    values: Table<Inst, Option<Value>>,
}

impl<'a> Splice<'a> {
    fn new(caller: &'a mut Function, callee: &'a Function, call: Value) -> Self {
        let (args, site) = (caller.operands(call).split_off(1), caller.insts[call].loc);
        Self { caller, callee, args, site, values: Table::new(None) }
    }

    /// Copies the callee in between two blocks, and returns its result. Its variables are set aside.
    fn between(mut self, before: BlockId, after: BlockId, variables: &mut Vec<Value>) -> Value {
        let (callee, order) = (self.callee, reverse_post_order(self.callee));
        let mut blocks = Table::new(before);
        for &block in &order[1..] {
            blocks[block] = self.caller.add_block(callee.blocks[block].loc.inlined_at(self.site));
            self.caller.blocks[blocks[block]].unroll = callee.blocks[block].unroll;
        }
        let mut results = Vec::new();
        for &block in &order {
            for &value in &callee.blocks[block].insts {
                let (copy, mut op) = (self.value(value), callee.op(value).clone());
                op.map_operands(|operand| self.value(operand));
                match &mut op {
                    Op::Phi(entries) => entries.iter_mut().for_each(|entry| entry.0 = blocks[entry.0]),
                    Op::Copy { from_loc, .. } => *from_loc = from_loc.inlined_at(self.site),
                    _ => {}
                }
                if matches!(op, Op::Alloca { .. }) {
                    variables.push(copy);
                } else {
                    self.caller.blocks[blocks[block]].insts.push(copy);
                }
                self.caller.insts[copy].op = op;
            }
            let mut end = callee.blocks[block].end.clone();
            end.map_successors(|next| blocks[next]);
            if let Some(operand) = end.operand_mut() {
                *operand = self.value(*operand);
            }
            if let Terminator::Return(result) = end {
                results.extend(result.map(|result| (blocks[block], result)));
                end = Terminator::Jump(after);
            }
            self.caller.blocks[blocks[block]].end = end;
        }
        if results.is_empty() {
            return self.caller.floating(Op::Undef, callee.result);
        }
        self.caller.add_phi(after, results, callee.result)
    }

    /// The caller's counterpart of a value. An instruction gets its operation when its block is copied.
    fn value(&mut self, value: Value) -> Value {
        let Inst { op, ty, loc } = &self.callee.insts[value];
        *self.values[value].get_or_insert_with(|| match *op {
            Op::Param(index) => self.args[index as usize],
            _ if op.is_floating() => self.caller.floating(op.clone(), *ty),
            _ => self.caller.insts.alloc(Inst { op: Op::Undef, ty: *ty, loc: loc.inlined_at(self.site) }),
        })
    }
}
