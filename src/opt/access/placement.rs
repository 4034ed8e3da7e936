//! What the compiler knows about where variables lie.

use la_arena::Arena;

use crate::ir::{Function, Global, Op, Storage};
use crate::opt::analysis::alignment::LowBits;
use crate::opt::analysis::memory::{Base, Memory, Place};
use crate::opt::layout::{DYNAMIC_ALIGN, SharedLayout};

/// The alignment that a local array is given.
const LOCAL_ALIGN: u32 = 16;

#[derive(Clone, Copy)]
pub struct Placement<'a> {
    pub globals: &'a Arena<Global>,
    /// Absent for a function that several kernels may call.
    pub layout: Option<&'a SharedLayout>,
}

impl Placement<'_> {
    /// The alignment of a variable that NVVM knows. It knows none for any other pointer.
    pub fn declared_alignment(&self, root: &Op) -> u32 {
        match *root {
            Op::Global(id) if self.globals[id].storage == Storage::DynamicShared => {
                self.globals[id].align.max(DYNAMIC_ALIGN)
            }
            Op::Global(id) => self.globals[id].align,
            Op::Alloca { align, .. } => align,
            _ => 1,
        }
    }

    /// The low bits of a variable's address that ptxas knows.
    pub fn low_bits(&self, root: &Op) -> LowBits {
        match self.shared_offset(root) {
            Some(offset) => LowBits::exactly(offset.into()),
            None => LowBits::aligned(self.declared_alignment(root)),
        }
    }

    /// Whether ptxas loses track of an address's alignment: once it has added an index to a variable's
    /// address, it no longer knows by how much that was off.
    pub fn is_skewed(&self, function: &Function, base: &Base, width: u32) -> bool {
        base.terms.len() > 1
            && self.shared_offset(function.op(base.root)).is_some_and(|offset| offset % width != 0)
    }

    fn shared_offset(&self, root: &Op) -> Option<u32> {
        let Op::Global(id) = root else { return None };
        self.layout?.offsets.iter().find(|entry| entry.0 == *id).map(|entry| entry.1)
    }

    /// How many bytes one place lies after another. At fixed addresses, they may be in different shared variables.
    pub fn distance(&self, function: &Function, memory: &Memory, from: &Place, to: &Place) -> Option<i64> {
        let gap = to.offset.checked_sub(from.offset)?;
        if from.base == to.base {
            return Some(gap);
        }
        let offset_of = |place: &Place| match memory.bases[place.base].terms[..] {
            [(variable, _)] => self.shared_offset(function.op(variable)).map(i64::from),
            _ => None,
        };
        gap.checked_add(offset_of(to)? - offset_of(from)?)
    }
}

/// Aligns the arrays that stay in local memory for wide accesses.
pub fn align_local_arrays(function: &mut Function) {
    for &value in &function.blocks[function.entry].insts {
        if let Op::Alloca { size, align, .. } = &mut function.insts[value].op
            && *size >= LOCAL_ALIGN.into()
        {
            *align = LOCAL_ALIGN.max(*align);
        }
    }
}
