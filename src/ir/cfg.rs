//! A function's reachable blocks, in reverse post-order and with their predecessors.

use la_arena::ArenaMap;

use super::{BlockId, Function};

/// A snapshot: any change to a terminator makes it stale.
#[derive(Clone, Debug)]
pub struct Cfg {
    /// Each block follows all its predecessors, but for those on back edges. The `then` arm of a branch
    /// comes before the other.
    pub order: Vec<BlockId>,
    position: ArenaMap<BlockId, u32>,
    /// The predecessors of `order[i]` are `predecessors[starts[i]..starts[i + 1]]`.
    predecessors: Vec<BlockId>,
    starts: Vec<u32>,
}

impl Cfg {
    pub fn new(function: &Function) -> Self {
        let order = reverse_post_order(function);
        let mut position = ArenaMap::with_capacity(function.blocks.len());
        position.extend(order.iter().copied().zip(0u32..));

        let mut edges = Vec::with_capacity(2 * order.len());
        for (from, &block) in (0u32..).zip(&order) {
            let targets = function.blocks[block].end.successors();
            edges.extend(targets.map(|to| u64::from(position[to]) << 32 | u64::from(from)));
        }
        edges.sort_unstable();
        edges.dedup();

        let mut starts = vec![0; order.len() + 1];
        edges.iter().for_each(|edge| starts[(edge >> 32) as usize + 1] += 1);
        (1..starts.len()).for_each(|i| starts[i] += starts[i - 1]);
        let predecessors = edges.iter().map(|&edge| order[edge as u32 as usize]).collect();
        Self { order, position, predecessors, starts }
    }

    pub fn is_reachable(&self, block: BlockId) -> bool {
        self.position.contains_idx(block)
    }

    /// A reachable block's index in [`Cfg::order`].
    #[inline]
    pub fn position(&self, block: BlockId) -> usize {
        self.position[block] as usize
    }

    /// The distinct reachable predecessors of a reachable block, in reverse post-order.
    #[inline]
    pub fn predecessors(&self, block: BlockId) -> &[BlockId] {
        let i = self.position(block);
        &self.predecessors[self.starts[i] as usize..self.starts[i + 1] as usize]
    }
}

pub fn reverse_post_order(function: &Function) -> Vec<BlockId> {
    let mut seen = vec![false; function.blocks.len()];
    let mut order = Vec::new();
    let mut stack = vec![(function.entry, false)];
    while let Some((block, finished)) = stack.pop() {
        if finished {
            order.push(block);
        } else if !std::mem::replace(&mut seen[block.into_raw().into_u32() as usize], true) {
            stack.push((block, true));
            stack.extend(function.blocks[block].end.successors().map(|next| (next, false)));
        }
    }
    order.reverse();
    order
}
