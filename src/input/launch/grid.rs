//! Finds how many blocks it takes to reach a kernel's bounds.

use crate::input::kernel::{Bounds, Kernel, Kind, Poly, Region, Setting, Term};
use crate::ir::Index;

const MAX_BLOCKS: u32 = 1 << 30;

/// The blocks along an axis, and the reason. `None` where no guard or `trusted` polynomial bounds them.
pub fn blocks(
    kernel: &Kernel,
    trusted: &[Poly],
    setting: &Setting,
    axis: usize,
) -> Option<(u32, &'static str)> {
    let Some(blocks) = guarded_blocks(kernel, setting, axis) else {
        let blocks = trusted.iter().filter_map(|poly| blocks_within(kernel, setting, poly, axis)).min()?;
        return Some((blocks, "just enough blocks to cover the data"));
    };
    let is_grid = |kind| kind == Kind::Index(Index::GridDim, axis);
    let is_stride = |term: &Term| {
        let mut kinds = term.factors.iter().map(|atom| kernel.kind(atom));
        kinds.clone().any(is_grid) && kinds.any(|kind| matches!(kind, Kind::Iteration(_)))
    };
    Some(if kernel.guards.iter().flat_map(Poly::terms).any(is_stride) {
        (blocks.div_ceil(2), "each thread goes twice round the loop over the grid")
    } else if kernel
        .guards
        .iter()
        .flat_map(Poly::atoms)
        .any(|atom| kernel.is_share(atom) && kernel.is_uniform(atom))
    {
        (blocks.div_ceil(8), "each thread's share of the data is about 8 elements")
    } else {
        (blocks, "just enough blocks to reach the kernel's bounds")
    })
}

pub fn uses_axis(kernel: &Kernel, poly: &Poly, axis: usize) -> bool {
    kernel.depends(poly, &|kind| kind == Kind::Index(Index::BlockIdx, axis))
}

/// The blocks along an axis that it takes to reach the bound in each region, where there is one.
fn guarded_blocks(kernel: &Kernel, setting: &Setting, axis: usize) -> Option<u32> {
    let counts: Vec<_> = kernel
        .guards
        .iter()
        .filter_map(|guard| Some((guard, blocks_within(kernel, setting, guard, axis)?)))
        .collect();
    let of_region = |region: &Region| {
        let holds = |guard: &Poly| region.facts.iter().any(|fact| fact.poly == *guard);
        counts.iter().filter(|(guard, _)| holds(guard)).map(|&(_, count)| count).min()
    };
    let needs = kernel.regions.iter().filter(|region| !region.accesses.is_empty()).map(of_region);
    // A test for the first block or thread is no bound on the others.
    needs.clone().flatten().max().filter(|&most| most > 1 || needs.clone().all(|need| need.is_some()))
}

/// How many blocks along an axis hold a thread for which a polynomial is not negative.
fn blocks_within(kernel: &Kernel, setting: &Setting, poly: &Poly, axis: usize) -> Option<u32> {
    let is_last_axis = uses_axis(kernel, poly, axis)
        && !(axis + 1..3).any(|later| uses_axis(kernel, poly, later) && kernel.uses(Index::BlockIdx, later));
    if !is_last_axis || kernel.is_exhausted() {
        return None;
    }
    let mut setting = setting.clone();
    let mut slack_in = |block: u32| {
        (setting.first_block[axis], setting.grid[axis]) = (block, block + 1);
        Bounds::new(kernel, &setting, &[], &[poly]).highest(poly)
    };
    let first = slack_in(0);
    if first < 0.0 || slack_in(MAX_BLOCKS) >= 0.0 {
        return None;
    }
    // The slack mostly falls in equal steps, which says where to look first.
    let expected = ((first / (first - slack_in(1))) as u32).min(MAX_BLOCKS - 1);
    let (mut inside, mut outside) = (0, MAX_BLOCKS);
    let mut hints = [expected, expected + 1].into_iter();
    while outside - inside > 1 {
        let hint = hints.find(|hint| (inside + 1..outside).contains(hint));
        let next = hint.unwrap_or(inside.midpoint(outside).min(2 * inside + 1));
        *if slack_in(next) >= 0.0 { &mut inside } else { &mut outside } = next;
    }
    Some(outside)
}
