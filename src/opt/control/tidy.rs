//! Joins blocks that always run in sequence, and lets jumps pass over blocks that do nothing.

use crate::ir::cfg::reverse_post_order;
use crate::ir::{BlockId, Function, Op, Terminator};
use crate::opt::edit::{Graph, Rewrites};

pub fn run(function: &mut Function) {
    if function.blocks[function.entry].end.successors().next().is_none() {
        return;
    }
    let (mut graph, mut rewrites) = (Graph::new(function), Rewrites::new());
    for block in graph.order.clone() {
        if graph.is_live(function, block) {
            while absorb_successor(function, &mut graph, &mut rewrites, block) {}
        }
    }
    rewrites.apply(function);
    for block in graph.order.clone().into_iter().skip(1).rev() {
        if graph.is_live(function, block) {
            bypass(function, &mut graph, block);
        }
    }
}

/// Appends to a block the successor that only it jumps to.
pub fn absorb_successor(
    function: &mut Function,
    graph: &mut Graph,
    rewrites: &mut Rewrites,
    block: BlockId,
) -> bool {
    let Some(next) = function.jump_target(block).filter(|&next| graph.only_from(next, block)) else {
        return false;
    };
    function.phis(next).iter().for_each(|&phi| rewrites.replace(phi, function.incoming(phi, block)));
    let body = function.body(next).to_vec();
    function.blocks[block].insts.extend(body);
    let end = function.blocks[next].end.clone();
    end.successors().for_each(|after| function.rename_source(after, next, block));
    graph.set_end(function, next, Terminator::Unreachable);
    graph.set_end(function, block, end);
    true
}

/// Sends the edges into a block that holds nothing but phis straight on to its successor.
///
/// The blocks before a loop's header stay: lanes wait for each other there.
fn bypass(function: &mut Function, graph: &mut Graph, block: BlockId) {
    let Some(next) = function.jump_target(block) else { return };
    let sources = graph.sources[block].clone();
    if !function.body(block).is_empty() || graph.headers[block] || graph.headers[next] && sources.len() > 1 {
        return;
    }
    let (own, phis) = (function.phis(block).to_vec(), function.phis(next).to_vec());
    let through = |function: &Function, phi, source| {
        let value = function.incoming(phi, block);
        if own.contains(&value) { function.incoming(value, source) } else { value }
    };
    let conflicts = |&source: &BlockId| {
        graph.sources[next].contains(&source)
            && phis.iter().any(|&phi| through(function, phi, source) != function.incoming(phi, source))
    };
    let dominates_next = graph.only_from(next, block) || graph.headers[next];
    if !own.is_empty() && dominates_next || sources.iter().any(conflicts) {
        return;
    }
    for source in sources {
        for &phi in phis.iter().filter(|_| !graph.sources[next].contains(&source)) {
            let value = through(function, phi, source);
            if let Op::Phi(entries) = &mut function.insts[phi].op {
                entries.push((source, value));
            }
        }
        let mut end = function.blocks[source].end.clone();
        end.map_successors(|target| if target == block { next } else { target });
        let is_moot = end.successors().all(|target| target == next);
        graph.set_end(function, source, if is_moot { Terminator::Jump(next) } else { end });
    }
    graph.discard(function, block);
}

/// Sends every `return;` to one block, as nvcc's front end does. Arms that end the function then meet there.
pub fn unite_returns(function: &mut Function) {
    let mut returning = reverse_post_order(function);
    returning.retain(|&block| function.blocks[block].end == Terminator::Return(None));
    if let [.., _, last] = returning[..] {
        let exit = function.add_block(function.blocks[last].loc);
        function.blocks[exit].end = Terminator::Return(None);
        returning.into_iter().for_each(|block| function.blocks[block].end = Terminator::Jump(exit));
    }
}
