//! What an access may reach: the space that a window counts in, and the object that it must stay within.

use crate::access::{AccessOp, Space};
use crate::eval::device::Machine;
use crate::eval::device::code::{Access, Root};
use crate::eval::memory::{Kind, Window};
use crate::ir::Storage;

impl Machine<'_> {
    /// The space that an access to a window counts in. Arguments and literals are not counted.
    #[inline(always)]
    pub(super) fn space(&self, access: &Access, window: Window) -> Option<Space> {
        match (window, self.world.memory.allocation(window.base()).kind) {
            (Window::SHARED, _) => Some(Space::Shared),
            (Window::LOCAL, _) => Some(Space::Local),
            (_, Kind::Literal) => None,
            (_, Kind::Constant) => Some(Space::Constant),
            _ => Some(if access.texture { Space::Texture } else { Space::Global }),
        }
    }

    /// The address and the size of the object that an access to a window must stay within.
    pub(in crate::eval::device) fn bounds(&self, access: &Access, window: Window) -> (u64, u64) {
        let shared = u64::from(self.shared_bytes());
        let (start, size) = match (window, access.root) {
            (Window::SHARED, root) => {
                match self.program.shared_layout.iter().find(|array| Root::Global(array.0) == root) {
                    Some(&(id, start)) if self.module.globals[id].storage == Storage::Shared => {
                        (start, self.module.globals[id].size)
                    }
                    Some(&(_, start)) => (start, self.launch.dynamic_shared.into()),
                    None => (0, shared),
                }
            }
            (Window::LOCAL, Root::Local { start, size, .. }) => (start, size.into()),
            (Window::LOCAL, _) => (0, self.local_stride.into()),
            _ => (0, self.world.memory.allocation(window.base()).size),
        };
        (window.base() + u64::from(start), size)
    }

    /// As [`Machine::bounds`], but a wide access that the compiler merged may reach past a variable's ends.
    pub(super) fn reach(&self, access: &Access, window: Window) -> (u64, u64) {
        let ((start, size), width) = (self.bounds(access, window), u64::from(access.width));
        let is_merged = access.values.len() > 1 && access.atomic.is_none();
        let is_variable = window == Window::SHARED
            || access.op == AccessOp::Load && matches!(access.root, Root::Global(_) | Root::Local { .. });
        if !is_merged || !is_variable {
            return (start, size);
        }
        let first = start - start % width;
        (first, (start + size).next_multiple_of(width) - first)
    }

    /// Whether a kernel may use a window in this way at all.
    #[inline(always)]
    pub(super) fn is_permitted(&self, access: &Access, window: Window) -> bool {
        match self.world.memory.allocation(window.base()).kind {
            Kind::Unmapped => window == Window::SHARED || window == Window::LOCAL,
            Kind::Host => false,
            Kind::Constant | Kind::Literal => access.op == AccessOp::Load,
            Kind::Device | Kind::Managed | Kind::Pinned => true,
        }
    }
}
