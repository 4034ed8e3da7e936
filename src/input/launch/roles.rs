//! Works out, from the shapes of a kernel's addresses and guards, what each of its inputs is for.

use crate::front::LayoutKind;
use crate::input::kernel::{AtomId, Factors, Kernel, Kind, Operation, Poly, Relation, Term, Trend};
use crate::ir::Index;

/// What a bound keeps in range, from the least telling to the most.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bounded {
    #[default]
    Nothing,
    Data,
    Loop,
    /// The threads of one block.
    Threads,
    Grid,
}

/// All that is done with one scalar.
#[derive(Clone, Default)]
pub struct Role {
    pub bounds: Bounded,
    /// The kernel tests that bound, rather than trusting it.
    pub is_tested: bool,
    /// The bound is a product of several scalars.
    pub shares_bound: bool,
    /// It is taken off a bound, as a margin is.
    pub is_margin: bool,
    pub multiplies: bool,
    /// It divides an index, or else another size.
    pub divides_index: bool,
    pub divides_size: bool,
    pub clamps: bool,
    pub in_bits: bool,
    pub in_address: bool,
    /// It sizes a tree, with this many elements for each thread.
    pub tree: Option<u32>,
    /// It is what blocks step by along this axis, where threads step by one.
    pub block_axis: Option<usize>,
}

/// What the values of a column are for, from the least demanding to the most.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    #[default]
    Data,
    /// They are compared for equality.
    Flag,
    /// Each is the length of a loop.
    Count,
    Index,
    /// Floats that are scaled before they become indices.
    Fraction,
    /// Each leads to another element of the same column.
    Link,
    /// Each is where a loop starts, as the offsets of a CSR matrix are.
    Start,
    /// Each is where a loop ends that another column starts.
    End,
}

pub struct Roles {
    pub scalars: Vec<Role>,
    pub columns: Vec<Use>,
    /// Polynomials that the kernel trusts not to be negative, as `n - 1 - i` in `a[n - 1 - i]`.
    pub trusted: Vec<Poly>,
}

impl Roles {
    pub fn of(kernel: &Kernel) -> Self {
        let scalars = vec![Role::default(); kernel.scalars.len()];
        let mut roles = Self { scalars, columns: vec![Use::Data; kernel.columns.len()], trusted: Vec::new() };
        let offsets: Vec<&Poly> = kernel.accesses().map(|access| &access.offset).collect();
        for atom in kernel.reach(&offsets, |_| true) {
            match kernel.kind(atom) {
                Kind::Scalar(id) => roles.scalars[id].in_address = true,
                Kind::Loaded(id) => roles.columns[id] = roles.columns[id].max(address_use(kernel, atom, id)),
                _ => {}
            }
        }
        for guard in &kernel.guards {
            roles.read_bound(kernel, guard, true);
            roles.read_loop_over_data(kernel, guard);
        }
        for offset in &offsets {
            roles.read_trust(kernel, offset);
        }
        for fact in kernel.facts().filter(|fact| fact.relation != Relation::NotBelow) {
            roles.mark_columns(kernel, fact.poly.atoms(), Use::Flag);
        }
        let polys: Vec<&Poly> = kernel.facts().map(|fact| &fact.poly).chain(offsets).collect();
        let atoms = kernel.reach(&polys, |_| true);
        for poly in polys.into_iter().chain(atoms.iter().flat_map(|&atom| kernel.inputs(atom))) {
            roles.read_products(kernel, poly);
        }
        atoms.into_iter().for_each(|atom| roles.read_operation(kernel, atom));
        roles
    }

    /// Visits the role of each scalar that a value is made of, leaving out divisors.
    fn each_scalar(
        &mut self,
        kernel: &Kernel,
        atoms: &mut dyn Iterator<Item = AtomId>,
        visit: &dyn Fn(&mut Role),
    ) {
        for id in scalars_in(kernel, atoms) {
            visit(&mut self.scalars[id]);
        }
    }

    fn mark_columns(&mut self, kernel: &Kernel, atoms: impl Iterator<Item = AtomId>, usage: Use) {
        for atom in atoms {
            if let Kind::Loaded(id) = kernel.kind(atom) {
                self.columns[id] = self.columns[id].max(usage);
            }
        }
    }

    fn read_bound(&mut self, kernel: &Kernel, guard: &Poly, is_tested: bool) {
        let rising = guard.keeping(&|term| term.coefficient < 0.0 && kernel.varies(term));
        let depends = |on: fn(Kind) -> bool| kernel.depends(&rising, &on);
        let bounded = if rising.terms().is_empty() {
            return self.read_lower_bound(kernel, guard);
        } else if depends(|kind| matches!(kind, Kind::Index(Index::BlockIdx, _))) {
            Bounded::Grid
        } else if depends(|kind| matches!(kind, Kind::Index(Index::ThreadIdx, _))) {
            Bounded::Threads
        } else if depends(|kind| matches!(kind, Kind::Iteration(_) | Kind::Carried(_))) {
            Bounded::Loop
        } else {
            Bounded::Data
        };
        let doubles = depends(|kind| kind == Kind::Carried(Trend::Doubles)) && bounded == Bounded::Loop;
        for term in guard.terms().iter().filter(|term| !kernel.varies(term)) {
            let shares_bound = scalars_in(kernel, &mut term.factors.iter()).len() > 1;
            self.each_scalar(kernel, &mut term.factors.iter(), &|role| {
                role.is_margin |= term.coefficient < 0.0;
                if term.coefficient > 0.0 {
                    role.bounds = role.bounds.max(bounded);
                    role.is_tested |= is_tested && bounded == Bounded::Grid;
                    role.shares_bound |= shares_bound;
                    role.tree = role.tree.or(doubles.then_some(1));
                }
            });
        }
    }

    /// As in `i >= radius`, unless it is only the other arm of `i < n`.
    fn read_lower_bound(&mut self, kernel: &Kernel, guard: &Poly) {
        let is_other_arm = kernel.guards.contains(&guard.scaled(-1.0).offset(-1.0));
        if !is_other_arm && guard.terms().iter().any(|term| kernel.varies(term)) {
            let margins = guard.keeping(&|term| term.coefficient < 0.0);
            self.each_scalar(kernel, &mut margins.atoms(), &|role| role.is_margin = true);
        }
    }

    fn read_loop_over_data(&mut self, kernel: &Kernel, guard: &Poly) {
        let [ends, starts] = [1.0, -1.0].map(|sign| guard.keeping(&|term| term.coefficient * sign > 0.0));
        if !starts.atoms().any(|atom| matches!(kernel.kind(atom), Kind::Iteration(_) | Kind::Carried(_))) {
            return;
        }
        let first_value = |atom| match kernel.kind(atom) {
            Kind::Carried(_) => kernel.inputs(atom)[0].clone(),
            _ => Poly::atom(atom),
        };
        let starts: Vec<AtomId> =
            starts.atoms().flat_map(|atom| first_value(atom).atoms().collect::<Vec<_>>()).collect();
        let is_loaded = |atom: AtomId| matches!(kernel.kind(atom), Kind::Loaded(_));
        if starts.iter().any(|&atom| is_loaded(atom)) && ends.atoms().any(is_loaded) {
            let is_other = |&end: &AtomId| starts.iter().all(|&start| kernel.kind(start) != kernel.kind(end));
            self.mark_columns(kernel, ends.atoms().filter(is_other), Use::End);
            self.mark_columns(kernel, starts.iter().copied(), Use::Start);
        } else {
            self.mark_columns(kernel, kernel.reach(&[&ends], Kind::is_computed).into_iter(), Use::Count);
        }
    }

    /// An address is not negative, and a column stays within its row.
    fn read_trust(&mut self, kernel: &Kernel, offset: &Poly) {
        let is_scalar = |atom| matches!(kernel.kind(atom), Kind::Scalar(_));
        let is_index = |atom| matches!(kernel.kind(atom), Kind::Index(Index::ThreadIdx | Index::BlockIdx, _));
        let runs_back = |term: &Term| term.coefficient < 0.0 && term.factors.iter().any(is_index);
        let runs_on = |term: &Term| term.coefficient > 0.0 && kernel.varies(term);
        if offset.terms().iter().any(runs_back) && !offset.terms().iter().any(runs_on) {
            self.read_bound(kernel, offset, false);
            self.trust(offset.clone());
        }
        let column = offset.keeping(&|term| kernel.varies(term) && !term.factors.iter().any(is_scalar));
        let is_block = |atom| matches!(kernel.kind(atom), Kind::Index(Index::BlockIdx, _));
        let Some(block) = column.atoms().find(|&atom| is_block(atom)) else { return };
        let rows = offset.terms().iter().filter(|term| kernel.varies(term) && term.coefficient > 0.0);
        let pitch = |term: &Term| Some((term.factors.keeping(&is_scalar).single()?, term.coefficient));
        if let Some((pitch, unit)) = rows.filter_map(pitch).reduce(|a, b| if b.1 < a.1 { b } else { a })
            && !offset.terms().iter().any(|term| term.factors.has(pitch) && term.factors.has(block))
        {
            self.trust(Poly::atom(pitch).plus(&column, -1.0 / unit).offset(-1.0));
        }
    }

    fn trust(&mut self, poly: Poly) {
        if !self.trusted.contains(&poly) {
            self.trusted.push(poly);
        }
    }

    fn read_products(&mut self, kernel: &Kernel, poly: &Poly) {
        for term in poly.terms().iter().filter(|term| kernel.varies(term)) {
            let uniform = term.factors.keeping(&|atom| kernel.is_uniform(atom));
            // A thread's share of the grid's work is no pitch.
            self.each_scalar(kernel, &mut uniform.iter().filter(|&atom| !kernel.is_share(atom)), &|role| {
                role.multiplies = true
            });
            let stepped =
                term.factors.keeping(&|atom| !uniform.has(atom)).single().map(|atom| kernel.kind(atom));
            if let (Some(Kind::Scalar(id)), Some(Kind::Index(Index::BlockIdx, axis))) =
                (uniform.single().map(|atom| kernel.kind(atom)), stepped)
                && let Some(thread) = kernel.find(Kind::Index(Index::ThreadIdx, axis))
                && poly.coefficient(Factors::of(thread)) == term.coefficient
            {
                self.scalars[id].block_axis = Some(axis);
            }
        }
    }

    fn read_operation(&mut self, kernel: &Kernel, atom: AtomId) {
        let inputs = kernel.inputs(atom);
        let all = &mut inputs.iter().flat_map(Poly::atoms);
        match kernel.kind(atom) {
            Kind::Apply(Operation::Divide | Operation::Remainder | Operation::Ratio)
                if kernel.is_uniform(atom) =>
            {
                self.each_scalar(kernel, &mut inputs[1].atoms(), &|role| role.divides_size = true);
            }
            Kind::Apply(Operation::Divide | Operation::Remainder) => {
                self.each_scalar(kernel, &mut inputs[1].atoms(), &|role| role.divides_index = true);
            }
            Kind::Apply(Operation::Min) => self.each_scalar(kernel, all, &|role| role.clamps = true),
            Kind::Apply(Operation::ShiftLeft | Operation::ShiftRight | Operation::And | Operation::Mix) => {
                self.each_scalar(kernel, all, &|role| role.in_bits = true);
            }
            Kind::Carried(Trend::Halves) => {
                let halved =
                    inputs[0].as_atom().is_some_and(|start| matches!(kernel.kind(start), Kind::Apply(_)));
                self.each_scalar(kernel, all, &|role| role.tree = Some(if halved { 2 } else { 1 }));
            }
            Kind::Apply(Operation::Floor | Operation::Ceil) if inputs[0].terms().iter().any(is_scaled) => {
                let is_float = |&atom: &AtomId| match kernel.kind(atom) {
                    Kind::Loaded(id) => kernel.columns[id].layout.kind == LayoutKind::Float,
                    _ => false,
                };
                let scaled = inputs[0].keeping(&is_scaled);
                self.mark_columns(kernel, scaled.atoms().filter(is_float), Use::Fraction);
            }
            _ => {}
        }
    }
}

fn is_scaled(term: &Term) -> bool {
    term.factors != Factors::ONE && (term.factors.single().is_none() || term.coefficient.abs() >= 2.0)
}

fn address_use(kernel: &Kernel, atom: AtomId, column: usize) -> Use {
    let sources = kernel.reach(&[&kernel.inputs(atom)[0]], |_| true);
    let leads_on = sources.contains(&atom)
        && sources.iter().any(|&source| kernel.kind(source) == Kind::Carried(Trend::Unknown));
    if leads_on && kernel.depends(&kernel.inputs(atom)[0], &|kind| kind == Kind::Loaded(column)) {
        Use::Link
    } else {
        Use::Index
    }
}

/// The scalars that uniform values are made of, leaving out divisors.
pub fn scalars_in(kernel: &Kernel, atoms: &mut dyn Iterator<Item = AtomId>) -> Vec<usize> {
    let (mut pending, mut seen, mut found): (Vec<_>, _, _) = (atoms.collect(), Vec::new(), Vec::new());
    while let Some(atom) = pending.pop() {
        if seen.contains(&atom) || !kernel.is_uniform(atom) {
            continue;
        }
        seen.push(atom);
        let inputs = kernel.inputs(atom);
        match kernel.kind(atom) {
            Kind::Scalar(id) => found.push(id),
            Kind::Apply(Operation::Divide | Operation::Ratio | Operation::ShiftRight) => {
                pending.extend(inputs[0].atoms())
            }
            Kind::Apply(Operation::ShiftLeft) => {}
            _ => pending.extend(inputs.iter().flat_map(Poly::atoms)),
        }
    }
    found
}
