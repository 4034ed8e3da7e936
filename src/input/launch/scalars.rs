//! Decides how each scalar gets its value: at once, as a size that may shrink, or as a pitch that covers a row.

use super::roles::{Bounded, Role, Roles, scalars_in};
use crate::front::LayoutKind;
use crate::input::kernel::{Atom, Bounds, Kernel, Kind, Operation, Poly, Setting, Term, is_half};
use crate::input::names::Words;
use crate::ir::Index;

/// The power of two that the length of a flat array starts from, and that of a side.
pub const LENGTH: f64 = 4096.0;
const SIDE: f64 = 64.0;
/// What `cudaMallocPitch` rounds a row up to on most GPUs.
const PITCH_BYTES: f64 = 512.0;

#[derive(Clone, Copy)]
pub enum Choice {
    Fixed(f64),
    Size(Size),
    Pitch,
}

/// A power of two that is halved while the launch is too large, with a little taken off or added.
#[derive(Clone, Copy)]
pub struct Size {
    pub power: f64,
    /// Below this, the pattern of accesses may no longer be typical.
    pub typical: f64,
    /// Below this, the kernel does not work.
    pub least: f64,
    pub trim: Trim,
    /// What the kernel divides it by, as in `i < n / 3`.
    pub unit: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Trim {
    Exact,
    /// Short of the power, which leaves a partial last block.
    Under,
    /// The same, but only for a length.
    UnderIfLong,
    /// Over it by this many, which does that too but keeps rows aligned.
    Over(f64),
}

impl Size {
    pub fn exact(power: f64, typical: f64) -> Self {
        Self { power, typical, least: 2.0, trim: Trim::Exact, unit: 1.0 }
    }

    pub fn value(&self) -> f64 {
        self.unit
            * match (self.trim, self.power) {
                (Trim::Under | Trim::UnderIfLong, LENGTH..) => self.power - 96.0,
                (Trim::Under, 512.0..) => self.power - 32.0,
                (Trim::Under, 16.0..) => self.power - 4.0,
                (Trim::Over(extra), 32.0..) => self.power + extra,
                _ => self.power,
            }
    }
}

/// The choice for each scalar, with its reason.
pub fn choose(kernel: &Kernel, roles: &Roles, block: [u32; 3]) -> Vec<(Choice, &'static str)> {
    let mut choices: Vec<_> =
        (0..kernel.scalars.len()).map(|id| choose_one(kernel, roles, block, id)).collect();
    // Where the only guard is on a pitch, as for a square matrix, that has to leave the partial block.
    if !choices.iter().any(|choice| matches!(choice.0, Choice::Size(Size { trim: Trim::Under, .. }))) {
        let has_bytes = kernel.accesses().any(|access| access.width < 4);
        let extra = if block[0] > 32 || has_bytes { 32.0 } else { 16.0 };
        for (choice, _) in
            choices.iter_mut().zip(&roles.scalars).filter(|(_, role)| role.is_tested && !role.shares_bound)
        {
            if let Choice::Size(size) = &mut choice.0
                && size.least <= extra
            {
                size.trim = Trim::Over(extra);
            }
        }
    }
    choices
}

fn choose_one(kernel: &Kernel, roles: &Roles, block: [u32; 3], id: usize) -> (Choice, &'static str) {
    let (scalar, role) = (&kernel.scalars[id], &roles.scalars[id]);
    let words = Words::of(&scalar.name);
    let fixed = |value: u32, why| (Choice::Fixed(value.into()), why);
    let is_size = words.is_size() || scalar.name.len() == 1 && scalar.name.starts_with(char::is_uppercase);
    let spans_threads = role.bounds >= Bounded::Threads;
    let tile_axis = role.block_axis.or((words.is_tile() && role.in_address).then_some(0));
    if scalar.layout.kind == LayoutKind::Float || is_half(&scalar.layout) {
        (Choice::Fixed(words.real_value().unwrap_or(1.0)), "any value would do")
    } else if scalar.layout.kind == LayoutKind::Bool || scalar.layout.size == 1 {
        fixed(1, "any value would do")
    } else if let Some(value) = words
        .small_value()
        .filter(|_| role.bounds < Bounded::Grid || role.shares_bound || role.multiplies || role.is_margin)
    {
        fixed(value, "usual for its name")
    } else if let Some(axis) = tile_axis.filter(|_| !spans_threads) {
        fixed(block[axis], "it is the width of a block")
    } else if let Some(each) = role.tree.filter(|_| role.bounds < Bounded::Grid) {
        fixed(each * block[0], "it sizes a tree over one block's threads")
    } else if role.divides_size && !is_size {
        fixed(2, "it divides another size")
    } else if role.is_margin && !role.multiplies && (!is_size || role.bounds == Bounded::Nothing) {
        fixed(if words.has("start begin first from offset") { 32 } else { 1 }, "it is taken off a bound")
    } else if role.bounds > Bounded::Nothing
        || role.divides_index
        || role.clamps
        || is_size && !role.multiplies
    {
        size(kernel, roles, block, id)
    } else if role.multiplies {
        (Choice::Pitch, "it multiplies an index, and this covers what is added to that")
    } else if role.in_bits {
        fixed(4, "it shifts or masks an index")
    } else if role.in_address {
        fixed(if words.has("stride step") { 32 } else { 0 }, "it is added to an index")
    } else {
        fixed(1, "no address depends on it")
    }
}

fn size(kernel: &Kernel, roles: &Roles, block: [u32; 3], id: usize) -> (Choice, &'static str) {
    let Role { bounds, is_tested, shares_bound, multiplies, divides_index, .. } = roles.scalars[id];
    let guards = &kernel.guards;
    let tile_of = |poly: &Poly| tile(kernel, block, poly, id);
    let trusted = roles.trusted.iter().filter_map(tile_of).filter(|_| !is_tested).fold(2.0, f64::max);
    let multiple = required_multiple(kernel, id);
    let tile = guards.iter().filter_map(tile_of).fold(trusted, f64::max);
    let power = |least: f64| (least.min(1e9) as u32).next_power_of_two().into();
    let is_side = multiplies || divides_index;
    let is_flat = !(1..3).any(|axis| kernel.uses(Index::BlockIdx, axis));
    let loops = guards.iter().any(|guard| {
        tile_of(guard).is_some() && kernel.depends(guard, &|kind| matches!(kind, Kind::Iteration(_)))
    });
    let side = Size {
        least: trusted.max(multiple),
        ..Size::exact(power(SIDE.max(2.0 * tile).max(multiple)), if is_side { 32.0 } else { 8.0 })
    };
    let trim = if is_tested && !is_side && !shares_bound && multiple <= if is_flat { 32.0 } else { 4.0 } {
        Trim::Under
    } else {
        Trim::Exact
    };
    let (size, why) = match bounds {
        Bounded::Grid if is_flat && !is_side && !shares_bound => {
            let size = {
                let unit = guards
                    .iter()
                    .filter_map(|guard| share(kernel, guard, id))
                    .fold(1.0, |most, share| (1.0 / share).round().max(most));
                Size {
                    power: power(LENGTH.max(2.0 * tile / unit)),
                    typical: (2.0 * tile / unit).max(8.0),
                    trim,
                    unit,
                    ..side
                }
            };
            (
                size,
                if is_tested {
                    "it bounds the threads, and this leaves a partial last block"
                } else {
                    "it is one for each thread"
                },
            )
        }
        Bounded::Grid if shares_bound => (Size { power: SIDE, ..side }, "it is one side of the data"),
        Bounded::Grid => (Size { trim, ..side }, "it is one side of the data"),
        Bounded::Threads if !loops => {
            (Size::exact(power(tile.max(32.0)), 32.0), "it bounds the threads of a block")
        }
        Bounded::Threads => {
            (Size { typical: side.typical.max(tile), ..side }, "a block's threads share this many")
        }
        Bounded::Loop => (side, "it bounds a loop"),
        _ => (side, "it is one side of the data"),
    };
    (Choice::Size(size), why)
}

/// The largest constant by which the kernel takes a remainder of a scalar, as it would to check for a multiple.
fn required_multiple(kernel: &Kernel, id: usize) -> f64 {
    let scalar = kernel.find(Kind::Scalar(id));
    let divisor = |atom: &Atom| match (atom.kind, &atom.inputs[..]) {
        (Kind::Apply(Operation::Remainder), [a, b]) if a.as_atom() == scalar => b.as_constant(),
        (Kind::Apply(Operation::And), [a, b]) if a.as_atom() == scalar => Some(b.as_constant()? + 1.0),
        _ => None,
    };
    kernel.atoms.iter().filter_map(divisor).filter(|&divisor| divisor <= LENGTH).fold(1.0, f64::max)
}

/// What a scalar is multiplied by in a bound that holds it: a third, in `i < n / 3`.
fn share(kernel: &Kernel, bound: &Poly, id: usize) -> Option<f64> {
    let holds_it =
        |term: &&Term| !kernel.varies(term) && scalars_in(kernel, &mut term.factors.iter()).contains(&id);
    let own = bound.terms().iter().filter(|term| term.coefficient > 0.0).find(holds_it)?;
    let divisor = |atom| {
        kernel
            .inputs(atom)
            .get(1)?
            .as_constant()
            .filter(|_| kernel.kind(atom) == Kind::Apply(Operation::Divide))
    };
    Some(own.coefficient / own.factors.iter().filter_map(divisor).product::<f64>())
}

/// How much of a scalar one block or one iteration takes, in a bound that holds the scalar.
fn tile(kernel: &Kernel, block: [u32; 3], bound: &Poly, id: usize) -> Option<f64> {
    let bound = bound.substituted(&|atom| match kernel.kind(atom) {
        Kind::Index(Index::BlockDim, axis) => Some(block[axis].into()),
        Kind::Index(Index::GridDim, _) => Some(1.0),
        _ => None,
    });
    let unit = share(kernel, &bound, id)?;
    let span = |term: &Term| match kernel.kind(term.factors.single()?) {
        Kind::Index(Index::ThreadIdx, axis) => Some(-term.coefficient * f64::from(block[axis])),
        Kind::Index(Index::BlockIdx, _) | Kind::Iteration(_) => Some(-term.coefficient),
        _ => None,
    };
    Some(bound.terms().iter().filter_map(span).fold(unit, f64::max) / unit)
}

/// The least pitch at which rows do not overlap. Terms with another pitch that has no value yet are left out.
pub fn covering_pitch(kernel: &Kernel, setting: &Setting, id: usize) -> f64 {
    let Some(pitch) = kernel.find(Kind::Scalar(id)) else { return 1.0 };
    let is_open = |atom| matches!(kernel.kind(atom), Kind::Scalar(other) if setting.scalars[other].is_none());
    let (mut most, mut is_alone): (f64, _) = (1.0, true);
    for region in &kernel.regions {
        for access in region.accesses.iter().filter(|access| access.offset.atoms().any(|atom| atom == pitch))
        {
            let bounds = Bounds::new(kernel, setting, &region.facts, &[&access.offset]);
            let row = access.offset.keeping(&|term| !term.factors.iter().any(is_open));
            let unit_of = |term: &Term| {
                let value = |atom| {
                    if let Kind::Scalar(other) = kernel.kind(atom) { setting.scalars[other] } else { None }
                };
                term.coefficient.abs() * term.factors.iter().filter_map(value).product::<f64>()
            };
            let steps = access.offset.terms().iter().filter(|term| term.factors.has(pitch));
            let unit = steps.map(unit_of).fold(f64::INFINITY, f64::min).max(1.0);
            is_alone &= !access.offset.atoms().any(|atom| atom != pitch && is_open(atom));
            let (span, stride) = (
                bounds.range(&row).high + f64::from(access.width),
                kernel.buffers[access.buffer].stride() as f64,
            );
            let covering = (if span < 1e9 { span } else { SIDE * unit } / unit).ceil();
            let multiple = if unit < stride || unit == 1.0 && access.width > 1 {
                PITCH_BYTES
            } else if covering > 16.0 {
                32.0
            } else {
                1.0
            };
            most = most.max((covering / multiple).ceil() * multiple);
        }
    }
    // A lone `a[i * stride]` is there to show what a stride does.
    if is_alone { most.max(2.0) } else { most }
}
