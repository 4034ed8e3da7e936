//! What follows from a candidate launch: the grid that its guards ask for, its work, and its buffers' extents.

use crate::access::WARP;
use crate::input::kernel::{
    Access, Bounds, Fact, Factors, Kernel, Kind, Origin, Poly, Region, Relation, Setting, Term,
};
use crate::ir::Index;

/// The iterations of a loop that nothing in the code bounds, or that data does.
const USUAL_TRIPS: f64 = 8.0;
/// What an access costs to simulate, in instructions.
const ACCESS_WORK: usize = 12;
const MAX_BLOCKS: u32 = 1 << 30;

/// The bytes of a buffer that a launch may touch.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    /// The end of the accesses that are bounded.
    pub end: f64,
    pub is_unbounded: bool,
    /// How far before the pointer it plainly reaches.
    pub lead: f64,
}

pub struct Demand {
    /// In instructions, counted by warp.
    pub work: f64,
    /// How many accesses may be made.
    pub live: usize,
    pub extents: Vec<Extent>,
}

pub fn demand(kernel: &Kernel, setting: &Setting) -> Demand {
    let mut demand = Demand { work: 0.0, live: 0, extents: vec![Extent::default(); kernel.buffers.len()] };
    let product = |sides: [u32; 3]| sides.iter().map(|&side| f64::from(side)).product::<f64>();
    let warps = product(setting.grid) * (product(setting.block) / WARP as f64).ceil();

    for region in &kernel.regions {
        let loops: Vec<Poly> = region.loops.iter().map(|&atom| Poly::atom(atom)).collect();
        let wanted: Vec<&Poly> = region.accesses.iter().map(|access| &access.offset).chain(&loops).collect();
        let bounds = Bounds::new(kernel, setting, &region.facts, &wanted);
        if !bounds.is_possible() {
            continue;
        }
        demand.live += region.accesses.len();
        let trips: f64 = loops.iter().map(|iteration| trips(kernel, region, &bounds, iteration)).product();
        demand.work +=
            warps * trips * (region.instructions as usize + ACCESS_WORK * region.accesses.len()) as f64;
        for access in &region.accesses {
            let range = match late_guard(kernel, region, access) {
                Some(guard) => Bounds::new(kernel, setting, &[guard], &[]).range(&access.offset),
                None => bounds.range(&access.offset),
            };
            let extent = &mut demand.extents[access.buffer];
            match range.high + f64::from(access.width) {
                end if end < 1e12 => extent.end = extent.end.max(end),
                _ => extent.is_unbounded = true,
            }
            if (-1e9..0.0).contains(&range.low) && expects_a_lead(kernel, region, access) {
                extent.lead = extent.lead.max(-range.low);
            }
        }
    }
    demand
}

fn trips(kernel: &Kernel, region: &Region, bounds: &Bounds, iteration: &Poly) -> f64 {
    let tests =
        region.facts.iter().filter(|fact| fact.poly.atoms().any(|atom| Some(atom) == iteration.as_atom()));
    let is_loaded = |atom| matches!(kernel.kind(atom), Kind::Loaded(_));
    let follows_data = tests.flat_map(|fact| fact.poly.atoms()).any(is_loaded);
    let most = bounds.range(iteration).high + 1.0;
    if most.is_finite() && !follows_data { most } else { most.min(USUAL_TRIPS) }
}

fn is_thread_index(kernel: &Kernel, term: &Term) -> bool {
    term.factors
        .iter()
        .any(|atom| matches!(kernel.kind(atom), Kind::Index(Index::ThreadIdx | Index::BlockIdx, _)))
}

/// For an unguarded load of `a[i]`, a test of `i < n` elsewhere. It says that `a` has `n` elements, so the
/// load is left to overrun as it would in the user's program.
fn late_guard(kernel: &Kernel, region: &Region, access: &Access) -> Option<Fact> {
    let stride = kernel.buffers[access.buffer].stride() as f64;
    let says_length = |guard: &&Poly| {
        let length = (*guard).clone().plus(&access.offset, 1.0 / stride).offset(1.0);
        length.as_atom().is_some_and(|atom| matches!(kernel.kind(atom), Kind::Scalar(_)))
    };
    let is_across_blocks =
        access.offset.atoms().any(|atom| matches!(kernel.kind(atom), Kind::Index(Index::BlockIdx, _)));
    let guard = kernel
        .guards
        .iter()
        .filter(|_| !access.writes && region.facts.is_empty() && is_across_blocks)
        .find(says_length)?;
    Some(Fact { poly: guard.clone(), relation: Relation::NotBelow })
}

/// Whether an access before its pointer is meant: nothing guards against it, and it is not the usual slip of
/// an `a[i - 1]` in a kernel that guards only the end.
fn expects_a_lead(kernel: &Kernel, region: &Region, access: &Access) -> bool {
    let is_plain = |atom| matches!(kernel.kind(atom), Kind::Index(..) | Kind::Scalar(_) | Kind::Iteration(_));
    let guards_start = |fact: &Fact| {
        let is_block = |atom| matches!(kernel.kind(atom), Kind::Index(Index::BlockIdx, _));
        let keeps_above = |term: &Term| term.coefficient > 0.0 && is_thread_index(kernel, term);
        fact.relation != Relation::NotBelow
            || fact.poly.terms().iter().any(keeps_above) && fact.poly.atoms().any(is_block)
    };
    let is_guessed = access
        .offset
        .terms()
        .iter()
        .any(|term| term.coefficient < 0.0 && term.factors.iter().next().is_some());
    let is_halo = access.offset.coefficient(Factors::ONE) < -(kernel.buffers[access.buffer].stride() as f64);
    let tests_bounds = kernel.guards.iter().any(|guard| (0..3).any(|axis| uses_axis(kernel, guard, axis)));
    let is_allocated = matches!(kernel.buffers[access.buffer].origin, Origin::Pointer(_));
    is_allocated
        && access.offset.atoms().all(is_plain)
        && !region.facts.iter().any(guards_start)
        && (is_guessed || is_halo || !tests_bounds)
}

fn uses_axis(kernel: &Kernel, poly: &Poly, axis: usize) -> bool {
    kernel.depends(poly, &|kind| kind == Kind::Index(Index::BlockIdx, axis))
}

/// The blocks along an axis that it takes to reach the bound in each region, where there is one.
pub fn guarded_blocks(kernel: &Kernel, setting: &Setting, axis: usize) -> Option<u32> {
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
pub fn blocks_within(kernel: &Kernel, setting: &Setting, poly: &Poly, axis: usize) -> Option<u32> {
    if kernel.is_exhausted()
        || !uses_axis(kernel, poly, axis)
        || (axis + 1..3).any(|later| uses_axis(kernel, poly, later))
    {
        return None;
    }
    let mut setting = setting.clone();
    let mut holds_in = |block: u32| {
        (setting.first_block[axis], setting.grid[axis]) = (block, block + 1);
        Bounds::new(kernel, &setting, &[], &[poly]).range(poly).high >= 0.0
    };
    if holds_in(MAX_BLOCKS) || !holds_in(0) {
        return None;
    }
    let mut outside = 1;
    while holds_in(outside) {
        outside *= 2;
    }
    let mut inside = outside / 2;
    while outside - inside > 1 {
        let middle = inside.midpoint(outside);
        *if holds_in(middle) { &mut inside } else { &mut outside } = middle;
    }
    Some(outside)
}
