//! Lets a jump pass over a test whose outcome is already settled on that edge, as after `a && b`.

use crate::ir::{BlockId, Function, Op, Terminator, Value};
use crate::opt::analysis::cost::is_pure;
use crate::opt::analysis::evaluate::evaluate;
use crate::opt::edit::regions::{self, Copier};
use crate::opt::edit::{Graph, Table};
use crate::opt::scalar::simplify::target;

/// The most instructions that are copied for one edge. nvcc copies none that touch memory.
const MAX_COPIED: usize = 6;

/// Returns whether anything changed, in which case the function needs promotion.
pub fn run(function: &mut Function) -> bool {
    let graph = Graph::new(function);
    let (mut plans, mut chosen) = (Vec::new(), Table::new(false));
    for &block in &graph.order {
        let (sources, body) = (&graph.sources[block], function.body(block));
        let Some(test) = function.blocks[block].end.operand() else { continue };
        if sources.len() < 2
            || graph.headers[block]
            || body.len() > MAX_COPIED
            || !body.iter().all(|&value| is_pure(function.op(value)))
            || sources.iter().any(|&source| chosen[source])
        {
            continue;
        }
        let settled = |&source: &BlockId| {
            let bits = evaluate(function, test, &|value| on_edge(function, &graph, source, block, value))?;
            let next = target(&function.blocks[block].end, bits).filter(|&next| !graph.headers[next])?;
            Some((source, function.blocks[block].end.successors().position(|each| each == next)?))
        };
        let edges: Vec<_> = sources.iter().filter_map(settled).collect();
        if !edges.is_empty() {
            chosen[block] = true;
            plans.push(([block], edges));
        }
    }
    if plans.is_empty() {
        return false;
    }
    regions::isolate(function, &plans.iter().map(|plan| &plan.0[..]).collect::<Vec<_>>());
    let mut copier = Copier::new();
    for (region, edges) in &plans {
        for &(source, successor) in edges {
            let copy = copier.copy(function, region);
            let next = function.blocks[copy].end.successors().nth(successor);
            function.blocks[copy].end = next.map_or(Terminator::Unreachable, Terminator::Jump);
            function.retarget(source, region[0], copy);
        }
    }
    true
}

/// The bits of a value, where they are known for lanes that go from `source` to `block`.
fn on_edge(function: &Function, graph: &Graph, source: BlockId, block: BlockId, value: Value) -> Option<u64> {
    let is_own_phi = matches!(function.op(value), Op::Phi(_)) && function.phis(block).contains(&value);
    let value = if is_own_phi { function.incoming(value, source) } else { value };
    let (from, to) = match graph.sources[source][..] {
        [above] if function.jump_target(source).is_some() => (above, source),
        _ => (source, block),
    };
    match function.blocks[from].end {
        Terminator::Branch { cond, then, otherwise } if cond == value && then != otherwise => {
            Some((then == to).into())
        }
        _ => function.as_constant(value),
    }
}
