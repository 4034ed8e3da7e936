//! Runs short arms of a branch in all lanes, and selects between their results.
//!
//! A load that feeds a select is then made by every lane, and is not moved under the condition.

use la_arena::Arena;

use super::tidy::absorb_successor;
use crate::ir::{BinOp, BlockId, Function, Global, Op, RemarkKind, Terminator, Value};
use crate::opt::analysis::cost::{is_safe_load, is_slow, is_speculatable, size};
use crate::opt::edit::{Builder, Graph, Rewrites};
use crate::opt::remarks;

/// The most instructions in an arm that is run in all lanes.
const MAX_ARM: u32 = 6;
/// The most rounds of a loop with a `break` that is likely to be unrolled fully.
const SHORT_LOOP: u64 = 32;

/// Returns whether anything changed.
pub fn run(function: &mut Function, globals: &Arena<Global>) -> bool {
    let mut pass = Pass { graph: Graph::new(function), function, globals };
    let (mut rewrites, mut changed) = (Rewrites::new(), false);
    for block in pass.graph.order.clone().into_iter().rev() {
        while pass.graph.is_live(pass.function, block) && pass.flatten(block) {
            absorb_successor(pass.function, &mut pass.graph, &mut rewrites, block);
            changed = true;
        }
    }
    rewrites.apply(function);
    changed
}

struct Pass<'a> {
    function: &'a mut Function,
    globals: &'a Arena<Global>,
    graph: Graph,
}

impl Pass<'_> {
    fn flatten(&mut self, head: BlockId) -> bool {
        let Terminator::Branch { cond, then, otherwise } = self.function.blocks[head].end else {
            return false;
        };
        let after = |arm| self.function.jump_target(arm).filter(|_| self.is_short(head, arm));
        let (sides, join) = match (after(then), after(otherwise)) {
            _ if then == otherwise => return false,
            (Some(a), Some(b)) if a == b => ([then, otherwise], a),
            (Some(a), _) if a == otherwise => ([then, head], a),
            (_, Some(b)) if b == then => ([head, otherwise], b),
            _ => return self.join_tests(head, cond, [then, otherwise]),
        };
        sides.into_iter().filter(|&side| side != head).for_each(|arm| self.move_up(arm, head));
        self.select_for_phis(head, cond, sides, join);
        self.graph.set_end(self.function, head, Terminator::Jump(join));
        sides.into_iter().filter(|&side| side != head).for_each(|arm| self.graph.discard(self.function, arm));
        true
    }

    /// Turns a test that leads to a second test, where both can lead to one block, into one test.
    fn join_tests(&mut self, head: BlockId, first: Value, targets: [BlockId; 2]) -> bool {
        for (side, arm) in targets.into_iter().enumerate() {
            let common = targets[1 - side];
            let Terminator::Branch { cond: mut second, then, otherwise } = self.function.blocks[arm].end
            else {
                continue;
            };
            if !self.is_short(head, arm)
                || (then == common) == (otherwise == common)
                || self.is_early_break(head, first, second)
            {
                continue;
            }
            let beyond = if then == common { otherwise } else { then };
            self.move_up(arm, head);
            self.select_for_phis(head, first, if side == 0 { [arm, head] } else { [head, arm] }, common);
            let mut builder = Builder::new(self.function, self.function.insts[second].loc);
            if (then == common) != (side == 1) {
                second = builder.binary_with(BinOp::Xor, second, 1);
            }
            let cond = builder.binary([BinOp::And, BinOp::Or][side], first, second);
            builder.append_to(head);
            let (then, otherwise) = if side == 0 { (beyond, common) } else { (common, beyond) };
            self.function.rename_source(beyond, arm, head);
            self.graph.set_end(self.function, head, Terminator::Branch { cond, then, otherwise });
            self.graph.discard(self.function, arm);
            return true;
        }
        false
    }

    /// Whether `second` is a `break` at the top of a short loop, which is unrolled before tests are joined.
    fn is_early_break(&self, head: BlockId, first: Value, second: Value) -> bool {
        let function = &*self.function;
        self.graph.headers[head]
            && !function.blocks[head].loc.span.contains(function.insts[second].loc.span)
            && matches!(*function.op(first), Op::Compare(_, _, bound) if function.as_constant(bound).is_some_and(|bound| bound <= SHORT_LOOP))
    }

    fn is_short(&self, head: BlockId, arm: BlockId) -> bool {
        let (function, insts) = (&*self.function, &self.function.blocks[arm].insts);
        let may_run = |&value: &Value| {
            is_speculatable(function, value) && !is_slow(function, value)
                || is_safe_load(function, self.globals, value)
                || matches!(function.op(value), Op::Extract(..))
        };
        self.graph.only_from(arm, head)
            && insts.iter().all(may_run)
            && insts.iter().map(|&value| size(function, value)).sum::<u32>() <= MAX_ARM
    }

    fn move_up(&mut self, arm: BlockId, head: BlockId) {
        for value in std::mem::take(&mut self.function.blocks[arm].insts) {
            let reason =
                "loaded by every lane, ahead of the condition: reading this element of {} cannot fault";
            remarks::note(self.function, self.globals, value, RemarkKind::Hoisted, reason);
            self.function.blocks[head].insts.push(value);
        }
    }

    /// Gives `join`'s phis one entry from `head` for those from the two sides.
    fn select_for_phis(&mut self, head: BlockId, cond: Value, sides: [BlockId; 2], join: BlockId) {
        let phis = self.function.phis(join).to_vec();
        let mut builder = Builder::new(self.function, self.function.insts[cond].loc);
        for phi in phis {
            let [then, otherwise] = sides.map(|side| builder.function.incoming(phi, side));
            let chosen = if then == otherwise { then } else { builder.select(cond, then, otherwise) };
            if let Op::Phi(entries) = &mut builder.function.insts[phi].op {
                entries.retain(|entry| !sides.contains(&entry.0));
                entries.push((head, chosen));
            }
        }
        builder.append_to(head);
    }
}
