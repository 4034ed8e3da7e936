//! A function's reachable blocks, in reverse post-order and with their predecessors.

use la_arena::ArenaMap;

use super::{BlockId, Function, Terminator};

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
        for (index, &block) in (0u32..).zip(&order) {
            position.insert(block, index);
        }

        // Each block's count of sources first, then the end of its run, and at last the start.
        let mut starts = vec![0; order.len() + 1];
        for &block in &order {
            for_each_successor(function, block, &mut |next| starts[position[next] as usize] += 1);
        }
        (1..starts.len()).for_each(|i| starts[i] += starts[i - 1]);
        let mut predecessors = vec![function.entry; starts[order.len()] as usize];
        for &block in order.iter().rev() {
            for_each_successor(function, block, &mut |next| {
                let start = &mut starts[position[next] as usize];
                *start -= 1;
                predecessors[*start as usize] = block;
            });
        }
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

/// Visits a block's distinct successors, in source order.
#[inline(always)]
fn for_each_successor(function: &Function, block: BlockId, visit: &mut impl FnMut(BlockId)) {
    match function.blocks[block].end {
        Terminator::Jump(next) => visit(next),
        Terminator::Branch { then, otherwise, .. } => {
            visit(then);
            if otherwise != then {
                visit(otherwise);
            }
        }
        Terminator::Switch { .. } => distinct_successors(function, block).into_iter().for_each(visit),
        Terminator::Return(_) | Terminator::Trap(_) | Terminator::Unreachable => {}
    }
}

/// A block's successors, in source order and each only once.
pub fn distinct_successors(function: &Function, block: BlockId) -> Vec<BlockId> {
    let mut targets: Vec<_> = function.blocks[block].end.successors().collect();
    if let [_, _, _, ..] = targets[..] {
        let mut seen = vec![false; function.blocks.len()];
        targets.retain(|next| !std::mem::replace(&mut seen[next.into_raw().into_u32() as usize], true));
    }
    targets.dedup();
    targets
}

pub fn reverse_post_order(function: &Function) -> Vec<BlockId> {
    if let Terminator::Return(_) = function.blocks[function.entry].end {
        return vec![function.entry];
    }
    let mut seen = vec![false; function.blocks.len()];
    let (mut order, mut stack) = (Vec::with_capacity(seen.len()), Vec::with_capacity(seen.len() + 1));
    stack.push((function.entry, false));
    while let Some((block, finished)) = stack.pop() {
        if finished {
            order.push(block);
        } else if !std::mem::replace(&mut seen[block.into_raw().into_u32() as usize], true) {
            stack.push((block, true));
            for_each_successor(function, block, &mut |next| stack.push((next, false)));
        }
    }
    order.reverse();
    order
}
