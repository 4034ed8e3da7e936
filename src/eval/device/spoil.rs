//! Works out which memory a launch leaves unknown, once it has left work out or read unknown data.
//!
//! What was written before that is right, unless the rest of the launch writes it again. Kernels mostly
//! write upwards, so an allocation is kept as far as the lowest address that is written afterwards. That
//! gives the next launch some real data to be sampled on. As a sample may miss a lower write, the host does
//! not get to see that data.

use rustc_hash::FxHashMap;

use super::code::{Access, Program, Root};
use crate::access::AccessOp;
use crate::eval::memory::{Kind, Window, offset_of};
use crate::eval::{Launch, World};

#[derive(Default)]
pub struct Writes {
    /// For each allocation that was written, the lowest offset written since the launch was spoiled.
    lowest: FxHashMap<u32, u64>,
    /// The accesses that have written since then.
    seen: Vec<bool>,
}

/// How much of the work since a launch was spoiled has shown where it writes.
#[derive(Clone, Copy)]
pub enum Evidence {
    All,
    /// Some blocks, among them the first and the last.
    Sample,
    None,
}

impl Writes {
    pub fn note_window(&mut self, window: Window) {
        self.lowest.entry(window.0).or_insert(u64::MAX);
    }

    /// Notes a write whose data cannot be relied on if the launch is spoiled.
    pub fn note_spoiled(&mut self, access: Option<u32>, address: u64) {
        let lowest = self.lowest.entry(Window::of(address).0).or_insert(u64::MAX);
        *lowest = (offset_of(address).max(0) as u64).min(*lowest);
        if let Some(index) = access.map(|index| index as usize) {
            self.seen.resize(self.seen.len().max(index + 1), false);
            self.seen[index] = true;
        }
    }

    pub fn forget(mut self, evidence: Evidence, program: &Program, launch: &Launch, world: &mut World) {
        let mut is_anywhere = matches!(evidence, Evidence::None);
        for (index, access) in program.accesses.iter().enumerate() {
            let is_unforeseen = match evidence {
                Evidence::All => false,
                Evidence::Sample => access.data_dependent || self.seen.get(index) != Some(&true),
                Evidence::None => true,
            };
            if access.op != AccessOp::Load && is_unforeseen {
                is_anywhere |= access.root == Root::Unknown;
                if let Some(pointer) = target(access, launch, world) {
                    self.lowest.insert(Window::of(pointer).0, 0);
                }
            }
        }
        for (window, lowest) in self.lowest {
            let (allocation, start) =
                (world.memory.allocation(Window(window).base()), if is_anywhere { 0 } else { lowest });
            if matches!(allocation.kind, Kind::Device | Kind::Managed | Kind::Pinned)
                && start < allocation.size
            {
                world.memory.forget(Window(window), start..u64::MAX);
                if start > 0 && matches!(evidence, Evidence::Sample) {
                    world.memory.doubt(Window(window));
                }
            }
        }
        world.output_complete &= !program.traits.calls_runtime;
    }
}

/// The pointer that an access is made from, where that is known before the launch.
fn target(access: &Access, launch: &Launch, world: &World) -> Option<u64> {
    match access.root {
        Root::Param(index) => launch.args.get(index as usize).copied(),
        Root::Global(id) => world.globals.get(id).copied(),
        _ => None,
    }
}

/// Makes unknown whatever a launch that is not run could write or print.
pub fn skip(program: &Program, launch: &Launch, world: &mut World) {
    let mut writes = Writes::default();
    if program.accesses.iter().any(|access| access.op != AccessOp::Load && access.root == Root::Unknown) {
        world.memory.allocations().for_each(|(address, _)| writes.note_window(Window::of(address)));
    }
    writes.forget(Evidence::None, program, launch, world);
}
