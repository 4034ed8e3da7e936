//! What follows from a candidate launch: its work, and how far into each buffer it reaches.

use super::grid::uses_axis;
use crate::access::WARP;
use crate::input::kernel::{
    Access, Bounds, Fact, Factors, Kernel, Kind, Origin, Poly, Region, Relation, Setting, Term,
};
use crate::ir::Index;

/// The iterations of a loop that nothing in the code bounds, or that data does.
const USUAL_TRIPS: f64 = 8.0;
/// What an access costs to simulate, in instructions.
const ACCESS_WORK: usize = 12;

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

/// Finds the extents of the buffers that are `measured`, and leaves the others empty.
pub fn demand(kernel: &Kernel, setting: &Setting, measured: &dyn Fn(usize) -> bool) -> Demand {
    let mut demand = Demand { work: 0.0, live: 0, extents: vec![Extent::default(); kernel.buffers.len()] };
    let product = |sides: [u32; 3]| sides.iter().map(|&side| f64::from(side)).product::<f64>();
    let warps = product(setting.grid) * (product(setting.block) / WARP as f64).ceil();

    for region in &kernel.regions {
        let loops: Vec<Poly> = region.loops.iter().map(|&atom| Poly::atom(atom)).collect();
        let accesses = || region.accesses.iter().filter(|access| measured(access.buffer));
        let wanted: Vec<&Poly> = accesses().map(|access| &access.offset).chain(&loops).collect();
        let bounds = Bounds::new(kernel, setting, &region.facts, &wanted);
        if !bounds.is_possible() {
            continue;
        }
        demand.live += region.accesses.len();
        let trips: f64 = loops.iter().map(|iteration| trips(kernel, region, &bounds, iteration)).product();
        demand.work +=
            warps * trips * (region.instructions as usize + ACCESS_WORK * region.accesses.len()) as f64;
        for access in accesses() {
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
    let most = bounds.highest(iteration) + 1.0;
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
