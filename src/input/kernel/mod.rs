//! What a kernel's code says about the launch that it expects.
//!
//! Every address and every guard is written as a [polynomial](Poly) in atoms: the built-in indices, the
//! kernel's scalar inputs, loop counts, loaded values, and whatever else is not a sum or a product. The
//! shapes of these show what each input is for, and [`Bounds`] evaluates them for a candidate launch.

mod bounds;
mod facts;
mod memory;
mod poly;
mod range;
mod reader;

pub use bounds::{Bounds, RISING_STEP, Setting, Values};
pub use memory::is_half;
pub use poly::{AtomId, Factors, Poly, Term};
pub use range::Range;
pub use reader::read;

use std::cell::Cell;

use crate::front::Layout;
use crate::ir::Index;

const MAX_EFFORT: usize = 2_000_000;

#[derive(Default)]
pub struct Kernel {
    pub atoms: Vec<Atom>,
    pub scalars: Vec<Scalar>,
    pub buffers: Vec<Buffer>,
    pub columns: Vec<Column>,
    pub regions: Vec<Region>,
    /// Each polynomial that is anywhere tested not to be negative, once.
    pub guards: Vec<Poly>,
    /// The side of the block that the code tests for, as in `assert(blockDim.x == 128)`.
    pub tested_block: [Option<u32>; 3],
    /// For each atom, whether it has one value throughout a launch.
    uniform: Vec<bool>,
    /// The terms that have been evaluated.
    effort: Cell<usize>,
}

#[derive(Clone, PartialEq)]
pub struct Atom {
    pub kind: Kind,
    pub inputs: Vec<Poly>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Index(Index, usize),
    Scalar(usize),
    /// The address of a buffer.
    Base(usize),
    /// How often a loop has gone round.
    Iteration(u32),
    /// An element of a column, at the offset that is its input.
    Loaded(usize),
    Apply(Operation),
    /// One of its inputs.
    Either,
    /// What is read back from shared or local memory: one of its inputs.
    Stored(usize),
    /// A variable of a loop that does not go in equal steps. Its first input is its first value.
    Carried(Trend),
    Other(Range),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Operation {
    Multiply,
    Divide,
    /// A division of floats.
    Ratio,
    Remainder,
    ShiftLeft,
    ShiftRight,
    And,
    /// `|` or `^`.
    Mix,
    Min,
    Max,
    Floor,
    Ceil,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Trend {
    Halves,
    Doubles,
    Unknown,
}

/// One number that the launch supplies.
pub struct Scalar {
    pub name: String,
    pub layout: Layout,
    pub home: Home,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Home {
    Parameter(usize),
    /// So many bytes into a buffer.
    Memory(usize, u64),
}

/// Memory that the kernel reaches from one pointer or variable.
pub struct Buffer {
    pub name: String,
    pub origin: Origin,
    pub element: Layout,
    /// In bytes, where the code fixes it.
    pub size: Option<u64>,
    /// The elements in a row, for an array of rows.
    pub row: Option<u64>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// What a parameter points at, or what the pointers at one offset in another buffer's elements do.
    Pointer(Home),
    /// A struct that is passed by value.
    Value(usize),
    /// A `__device__` or `__constant__` variable without an initial value, by the span of its name.
    Variable(crate::source::Span),
    /// A variable whose initial values lie in a range.
    Table(Range),
    Shared,
    DynamicShared,
    Local,
}

/// One member of each element of a buffer, or the elements themselves, where the kernel reads them.
pub struct Column {
    pub name: String,
    pub buffer: usize,
    pub offset: u64,
    pub stride: u64,
    /// The number of values, where that is not the buffer's length.
    pub count: Option<u64>,
    pub layout: Layout,
}

/// The code that runs under one set of conditions, in one loop.
#[derive(Default)]
pub struct Region {
    pub facts: Vec<Fact>,
    /// The iteration count of each loop around it.
    pub loops: Vec<AtomId>,
    pub instructions: u32,
    pub accesses: Vec<Access>,
}

/// How a polynomial compares with zero.
#[derive(Clone, PartialEq)]
pub struct Fact {
    pub poly: Poly,
    pub relation: Relation,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Relation {
    NotBelow,
    Equal,
    Unequal,
}

#[derive(PartialEq)]
pub struct Access {
    pub buffer: usize,
    /// In bytes.
    pub offset: Poly,
    pub width: u32,
    pub writes: bool,
}

impl Kernel {
    pub fn kind(&self, atom: AtomId) -> Kind {
        self.atoms[usize::from(atom)].kind
    }

    pub fn inputs(&self, atom: AtomId) -> &[Poly] {
        &self.atoms[usize::from(atom)].inputs
    }

    pub fn find(&self, kind: Kind) -> Option<AtomId> {
        self.atoms.iter().position(|atom| atom.kind == kind).map(|id| id as AtomId)
    }

    /// Whether an axis of `threadIdx` or `blockIdx` matters in itself. It does not in
    /// `threadIdx.y * blockDim.x + threadIdx.x`, which numbers the threads of a block of any shape.
    pub fn uses(&self, index: Index, axis: usize) -> bool {
        let Some(atom) = self.find(Kind::Index(index, axis)) else { return false };
        let extent = if index == Index::ThreadIdx { Index::BlockDim } else { Index::GridDim };
        let Some(width) = self.find(Kind::Index(extent, 0)).filter(|_| axis > 0) else { return true };
        let terms = || self.polys().flat_map(Poly::terms);
        // In `(blockIdx.y * blockDim.y + threadIdx.y) * gridDim.x`, the grid's width is only a pitch.
        let thread = self.find(Kind::Index(Index::ThreadIdx, axis));
        let is_pitch = index == Index::BlockIdx
            && terms()
                .any(|term| term.factors.has(width) && thread.is_some_and(|thread| term.factors.has(thread)));
        is_pitch || terms().any(|term| term.factors.has(atom) && !term.factors.has(width))
    }

    /// Every guard, then every address, then every input of an atom.
    pub fn polys(&self) -> impl Iterator<Item = &Poly> {
        let offsets = self.accesses().map(|access| &access.offset);
        self.guards.iter().chain(offsets).chain(self.atoms.iter().flat_map(|atom| &atom.inputs))
    }

    pub fn accesses(&self) -> impl Iterator<Item = &Access> {
        self.regions.iter().flat_map(|region| &region.accesses)
    }

    pub fn facts(&self) -> impl Iterator<Item = &Fact> + Clone {
        self.regions.iter().flat_map(|region| &region.facts)
    }

    /// Whether so much has been spent on [`Bounds`] that they should no longer be refined.
    pub fn is_exhausted(&self) -> bool {
        self.effort.get() > MAX_EFFORT
    }

    /// The atoms that some polynomials depend on, each after its own inputs where no cycle prevents that.
    /// The search looks into the inputs of those that `enters` accepts.
    pub fn reach(&self, polys: &[&Poly], enters: fn(Kind) -> bool) -> Vec<AtomId> {
        let (mut seen, mut order) = (vec![false; self.atoms.len()], Vec::new());
        let mut pending: Vec<_> =
            polys.iter().flat_map(|poly| poly.atoms()).map(|atom| (atom, false)).collect();
        while let Some((atom, is_done)) = pending.pop() {
            if is_done {
                order.push(atom);
            } else if !std::mem::replace(&mut seen[usize::from(atom)], true) {
                pending.push((atom, true));
                let inputs = self.inputs(atom).iter().filter(|_| enters(self.kind(atom)));
                pending.extend(inputs.flat_map(Poly::atoms).map(|input| (input, false)));
            }
        }
        order
    }

    /// Whether a value is computed from an atom of some kind, other than by way of memory.
    pub fn depends(&self, poly: &Poly, on: &dyn Fn(Kind) -> bool) -> bool {
        self.reach(&[poly], Kind::is_computed).into_iter().any(|atom| on(self.kind(atom)))
    }

    pub fn is_uniform(&self, atom: AtomId) -> bool {
        self.uniform[usize::from(atom)]
    }

    /// Whether an atom is worked out from the size of the grid, as a thread's share of the data is.
    pub fn is_share(&self, atom: AtomId) -> bool {
        let is_grid = |kind| matches!(kind, Kind::Index(Index::GridDim, _));
        self.inputs(atom).iter().any(|input| self.depends(input, &is_grid))
    }

    pub fn varies(&self, term: &Term) -> bool {
        !term.factors.iter().all(|atom| self.is_uniform(atom))
    }
}

impl Kind {
    pub fn is_computed(self) -> bool {
        !matches!(self, Self::Loaded(_) | Self::Stored(_))
    }
}

impl Buffer {
    pub fn is_shared(&self) -> bool {
        matches!(self.origin, Origin::Shared | Origin::DynamicShared)
    }

    /// The size of an element, which for `void` is a byte.
    pub fn stride(&self) -> u64 {
        self.element.size.max(1)
    }
}
