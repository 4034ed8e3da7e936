//! Removes a counted loop that does nothing: it writes no memory, and nothing after it uses its values.

use crate::ir::{BlockId, Function, Terminator};
use crate::opt::analysis::cost::is_removable;
use crate::opt::analysis::induction::Induction;
use crate::opt::edit::{Forest, Table};

/// Returns whether anything changed. Dead instructions must have been removed.
pub fn run(function: &mut Function) -> bool {
    let forest = Forest::new(function);
    let is_idle = |blocks: &[BlockId]| {
        blocks
            .iter()
            .flat_map(|&block| &function.blocks[block].insts)
            .all(|&each| is_removable(function.op(each)))
    };
    let idle: Vec<_> =
        forest.loops.all.iter().filter(|(_, each)| each.is_innermost && is_idle(&each.blocks)).collect();
    if idle.is_empty() {
        return false;
    }
    let (homes, mut used) = (function.homes(), Table::new(false));
    for &block in &forest.cfg.order {
        function.for_each_use(block, &mut |value| {
            let home = homes[value].and_then(|home| forest.loops.innermost(home));
            home.filter(|&id| !forest.loops.contains(id, block)).into_iter().for_each(|id| used[id] = true);
        });
    }
    let mut changed = false;
    for (id, each) in idle {
        if let [(latch, exit)] = forest.loops.exits(function, id)[..]
            && latch == forest.latch(id)
            && !used[id]
            && (Induction { forest: &forest, homes: &homes, id }).tests(function).is_some()
        {
            function.blocks[latch].end = Terminator::Jump(exit);
            function.edit_phis(each.header, &mut |entries| entries.retain(|entry| entry.0 != latch));
            changed = true;
        }
    }
    changed
}
