//! Dominator and post-dominator trees, by the iterative algorithm of Cooper, Harvey and Kennedy.

use la_arena::ArenaMap;

use super::cfg::Cfg;
use super::{BlockId, Function, Terminator};

#[derive(Clone, Debug)]
pub struct Dominators {
    /// The tree's blocks, each before those that it dominates, which follow it without a gap.
    pub preorder: Vec<BlockId>,
    nodes: ArenaMap<BlockId, Node>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    parent: Option<BlockId>,
    /// The subtree is `preorder[start..end]`.
    start: u32,
    end: u32,
}

/// Visits the nodes that have an edge to a block.
type Sources<'a> = &'a dyn Fn(BlockId, &mut dyn FnMut(usize));

/// The node above the tree's roots. Block `i` of an order is node `i + 1`.
const ROOT: usize = 0;
const UNKNOWN: usize = usize::MAX;

impl Dominators {
    pub fn new(cfg: &Cfg) -> Self {
        Self::build(&cfg.order, &|block, visit| match cfg.predecessors(block) {
            [] => visit(ROOT),
            sources => sources.iter().for_each(|&source| visit(cfg.position(source) + 1)),
        })
    }

    /// Post-dominators over the paths that end in a terminator which `is_exit` accepts. A block from which
    /// there is no such path is left out of the tree.
    pub fn post(function: &Function, cfg: &Cfg, is_exit: fn(&Terminator) -> bool) -> Self {
        let exits = cfg.order.iter().filter(|&&block| is_exit(&function.blocks[block].end));
        let mut stack: Vec<_> = exits.map(|&block| (block, false)).collect();
        let (mut seen, mut order) = (vec![false; cfg.order.len()], Vec::new());
        while let Some((block, finished)) = stack.pop() {
            if finished {
                order.push(block);
            } else if !std::mem::replace(&mut seen[cfg.position(block)], true) {
                stack.push((block, true));
                stack.extend(cfg.predecessors(block).iter().map(|&source| (source, false)));
            }
        }
        order.reverse();
        let node: ArenaMap<BlockId, usize> = order.iter().copied().zip(1..).collect();
        Self::build(&order, &|block, visit| match &function.blocks[block].end {
            end if is_exit(end) => visit(ROOT),
            end => end.successors().filter_map(|next| node.get(next)).for_each(|&next| visit(next)),
        })
    }

    /// `order` is a reverse post-order.
    fn build(order: &[BlockId], sources: Sources) -> Self {
        let mut parent = vec![UNKNOWN; order.len() + 1];
        parent[ROOT] = ROOT;
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (node, &block) in (1..).zip(order) {
                let mut best = UNKNOWN;
                sources(block, &mut |source| {
                    if parent[source] != UNKNOWN {
                        best = if best == UNKNOWN { source } else { meet(&parent, best, source) };
                    }
                });
                changed |= std::mem::replace(&mut parent[node], best) != best;
            }
        }

        let mut size = vec![1; parent.len()];
        (1..parent.len()).rev().for_each(|node| size[parent[node]] += size[node]);
        let mut next_free = vec![0; parent.len()];
        let mut tree = Self { preorder: order.to_vec(), nodes: ArenaMap::new() };
        for (node, &block) in (1..).zip(order) {
            let start = next_free[parent[node]];
            next_free[parent[node]] += size[node];
            next_free[node] = start + 1;
            let parent = parent[node].checked_sub(1).map(|i| order[i]);
            tree.preorder[start as usize] = block;
            tree.nodes.insert(block, Node { parent, start, end: start + size[node] });
        }
        tree
    }

    /// The immediate dominator, or post-dominator. `None` for a root, and for a block outside the tree.
    #[inline]
    pub fn parent(&self, block: BlockId) -> Option<BlockId> {
        self.nodes.get(block)?.parent
    }

    /// Every block in the tree dominates itself.
    #[inline]
    pub fn dominates(&self, a: BlockId, b: BlockId) -> bool {
        matches!((self.nodes.get(a), self.nodes.get(b)), (Some(a), Some(b)) if a.start <= b.start && b.start < a.end)
    }

    /// A block, and then all that dominate it, nearest first.
    pub fn ancestors(&self, block: BlockId) -> impl Iterator<Item = BlockId> + '_ {
        std::iter::successors(Some(block), |&block| self.parent(block))
    }

    /// The nearest block that dominates both.
    pub fn common(&self, a: BlockId, b: BlockId) -> Option<BlockId> {
        self.ancestors(a).find(|&above| self.dominates(above, b))
    }
}

fn meet(parent: &[usize], mut a: usize, mut b: usize) -> usize {
    while a != b {
        if a > b { a = parent[a] } else { b = parent[b] }
    }
    a
}
