//! Makes a load only in the lanes that choose its value, as ptxas does for `c ? loaded : other`.
//!
//! It can where both values end at the choice, and so may share a register.

use la_arena::Arena;

use crate::ir::{BlockId, Function, Global, Inst, Op, RemarkKind, Terminator, Value};
use crate::opt::analysis::cost::is_removable;
use crate::opt::edit::Table;
use crate::opt::remarks;

pub fn run(function: &mut Function, globals: &Arena<Global>) {
    let uses = function.use_counts();
    for (block, select) in function.placed().into_iter().rev() {
        let Op::Select { cond, then, otherwise } = *function.op(select) else { continue };
        let Some((from, at)) = load_to_guard(function, &uses, block, select) else { continue };
        let (load, rest) = (function.blocks[block].insts[from], function.split_block(block, at));
        let arm = function.add_jump(rest, function.blocks[block].loc);
        function.blocks[block].insts.remove(from);
        function.blocks[arm].insts.push(load);
        let (targets, other) = if load == then { ([arm, rest], otherwise) } else { ([rest, arm], then) };
        function.blocks[block].end = Terminator::Branch { cond, then: targets[0], otherwise: targets[1] };
        function.insts[select].op = Op::Phi(vec![(block, other), (arm, load)]);
        let reason = "made only by the lanes that go on to choose this value from {}";
        remarks::note(function, globals, load, RemarkKind::Sunk, reason);
    }
}

/// Where the load and the select stand in their block.
fn load_to_guard(
    function: &Function,
    uses: &Table<Inst, u32>,
    block: BlockId,
    select: Value,
) -> Option<(usize, usize)> {
    let Op::Select { cond, then, otherwise } = *function.op(select) else { return None };
    let insts = &function.blocks[block].insts;
    let at = insts.iter().rposition(|&value| value == select)?;
    let from =
        insts[..at].iter().rposition(|&value| (value == then || value == otherwise) && uses[value] == 1)?;
    let other = if insts[from] == then { otherwise } else { then };
    let ends_here = uses[other] == 1 + u32::from(function.operands(cond).contains(&other));
    let is_free = insts[from..at].iter().all(|&value| is_removable(function.op(value)));
    let is_load = matches!(function.op(insts[from]), Op::Load { count: 1, .. });
    (is_load && ends_here && is_free && !function.op(other).is_floating()).then_some((from, at))
}
