//! Puts a kernel's faults into words: the array, the index and the thread.

use super::Machine;
use super::code::{Access, Pc, Root};
use super::hazards::Hazard;
use super::warp::{Context, Status, Warp};
use crate::access::AccessOp;
use crate::diagnostic::Diagnostic;
use crate::eval::memory::{Fault, Kind, Window, offset_of};
use crate::ir::{Global, Storage};
use crate::source::Span;
use crate::words::{counted, grouped};

#[derive(Clone, Copy)]
enum Class {
    Address,
    Hazard,
    Barrier,
    Exited,
}

/// What an address lies in or next to, as the kernel knows it.
struct Object {
    name: Option<String>,
    start: u64,
    bytes: u64,
    element_bytes: u64,
    /// Its extents, where it has several.
    dims: Vec<u64>,
    origin: Span,
}

impl Object {
    fn of(global: &Global, start: u64, bytes: u64) -> Self {
        let (name, element_bytes) =
            (Some(global.name.clone()).filter(|name| !name.is_empty()), global.element_size.into());
        Self { name, start, bytes, element_bytes, dims: global.dims.clone(), origin: global.span }
    }

    /// "`tile[3][4]`", or "element 7 of an array".
    fn element(&self, address: u64) -> String {
        let mut index =
            (address.wrapping_sub(self.start) as i64).div_euclid(self.element_bytes.max(1) as i64);
        let Some(name) = &self.name else { return format!("element {index} of an array") };
        let mut inner = String::new();
        for &extent in self.dims.iter().skip(1).rev() {
            let extent = extent.max(1) as i64;
            (inner, index) = (format!("[{}]{inner}", index.rem_euclid(extent)), index.div_euclid(extent));
        }
        format!("`{name}[{index}]{inner}`")
    }
}

fn verb(op: AccessOp) -> &'static str {
    match op {
        AccessOp::Load => "reads",
        AccessOp::Store => "writes",
        AccessOp::Atomic => "updates",
    }
}

/// An index with only the axes that a launch uses: "7", or "(3, 1)".
fn index_text(index: [u32; 3], size: [u32; 3]) -> String {
    let [x, y, z] = index;
    match size {
        [_, 1, 1] => x.to_string(),
        [_, _, 1] => format!("({x}, {y})"),
        _ => format!("({x}, {y}, {z})"),
    }
}

impl Machine<'_> {
    /// Whether a fault is still to be reported. One that may come of unknown data is not.
    fn is_news(&mut self, class: Class, instruction: u32) -> bool {
        !self.block.is_guessing && self.reported.insert((class as u64) << 32 | u64::from(instruction))
    }

    /// "thread 7 of block (3, 1)".
    fn thread(&self, warp: u32, lane: usize) -> String {
        let thread = self.thread_index(warp, lane);
        let (thread, block) =
            (index_text(thread, self.launch.block), index_text(self.block.index, self.launch.grid));
        format!("thread {thread} of block {block}")
    }

    fn span_of(&self, access: &Access) -> Span {
        self.program.sites[access.site as usize].loc.span
    }

    fn object(&self, access: &Access, address: u64) -> Object {
        let window = Window::of(address);
        let (start, bytes) = self.bounds(access, window);
        let allocation = self.world.memory.allocation(address);
        let element_bytes = access.ty.size().into();
        let mut object =
            Object { name: None, start, bytes, element_bytes, dims: Vec::new(), origin: allocation.origin };
        if window == Window::SHARED {
            let mut arrays = self.program.shared_layout.iter().rev();
            let named = arrays.clone().find(|array| Root::Global(array.0) == access.root);
            let Some(&(id, offset)) =
                named.or_else(|| arrays.find(|array| i64::from(array.1) <= offset_of(address)))
            else {
                return object;
            };
            let global = &self.module.globals[id];
            let bytes = if global.storage == Storage::Shared {
                global.size
            } else {
                self.launch.dynamic_shared.into()
            };
            return Object::of(global, window.base() + u64::from(offset), bytes);
        }
        if let Some((id, _)) = self.world.globals.iter().find(|global| *global.1 == start) {
            return Object::of(&self.module.globals[id], start, bytes);
        }
        let mut params =
            (0..).zip(self.module.functions[self.launch.kernel].params.iter().zip(&self.launch.args));
        let named = params.clone().find(|param| Root::Param(param.0) == access.root);
        if let Root::Local { name, .. } = access.root {
            object.origin = name;
        } else if let Some((_, (param, &pointer))) =
            named.or_else(|| params.find(|param| Window::of(*param.1.1) == window))
        {
            object.name = Some(param.name.clone());
            (object.start, object.bytes) = (pointer, start.wrapping_add(bytes).saturating_sub(pointer));
            object.element_bytes =
                if param.pointee_size == 0 { element_bytes } else { param.pointee_size.into() };
        }
        object
    }

    /// Reports an address that is misaligned, or that the access may not use.
    #[cold]
    pub(super) fn bad_address(&mut self, context: &Context, index: u32, lane: usize, address: u64) {
        let access = &self.program.accesses[index as usize];
        if access.data_dependent && self.is_partial || !self.is_news(Class::Address, index) {
            return;
        }
        let (span, object, width) = (self.span_of(access), self.object(access, address), access.width);
        let does = format!("{} {}", self.thread(context.index, lane), verb(access.op));
        let (window, allocation) = (Window::of(address), self.world.memory.allocation(address));
        let pointer = object.name.as_ref().map_or("a pointer".to_owned(), |name| format!("`{name}`"));
        let is_own = window == Window::SHARED || window == Window::LOCAL;
        let diagnostic = match allocation.kind {
            Kind::Host => Diagnostic::error(
                "host-pointer",
                span,
                format!("{does} through {pointer}, which points to host memory"),
            )
            .hint("a kernel cannot reach it: allocate with `cudaMalloc`, and copy with `cudaMemcpy`")
            .hint_at(allocation.origin, "the host memory"),
            Kind::Unmapped if !is_own && allocation.origin == Span::NONE => {
                let kind = if address.wrapping_add(1 << 32) < 1 << 33 { "null" } else { "no valid address" };
                let message = format!("out of bounds: {does} through {pointer}, which is {kind}");
                Diagnostic::error("invalid-pointer", span, message)
            }
            Kind::Unmapped if !is_own => Diagnostic::warning(
                "use-after-free",
                span,
                format!("{does} through {pointer}, whose memory was freed"),
            )
            .hint_at(allocation.origin, "allocated here"),
            Kind::Constant | Kind::Literal if access.op != AccessOp::Load => Diagnostic::error(
                "read-only",
                span,
                format!("{does} through {pointer}, which points to read-only memory"),
            ),
            _ if !address.is_multiple_of(width.into()) => {
                let past = address % u64::from(width);
                let message = format!(
                    "misaligned address: {does} {width} B through {pointer}, {past} B past a multiple of {width}"
                );
                Diagnostic::error("misaligned", span, message)
                    .hint("a word's address must be a multiple of its size: a GPU stops with `cudaErrorMisalignedAddress`")
            }
            _ => {
                let length = counted(object.bytes / object.element_bytes.max(1), "element");
                let message =
                    format!("out of bounds: {does} {}, but the array has {length}", object.element(address));
                let diagnostic = Diagnostic::warning("out-of-bounds", span, message);
                if object.origin.is_library() {
                    diagnostic
                } else {
                    diagnostic.hint_at(object.origin, "the array")
                }
            }
        };
        self.world.diagnose(diagnostic);
    }

    pub(super) fn report_hazard(&mut self, hazard: &Hazard) {
        if !self.is_news(Class::Hazard, hazard.access) {
            return;
        }
        let (access, address) = (
            &self.program.accesses[hazard.access as usize],
            Window::SHARED.base() + u64::from(hazard.offset),
        );
        let element = self.object(access, address).element(address);
        let does = format!("{} {} {element}", self.thread(hazard.warp, hazard.lane), verb(access.op));
        let diagnostic = match hazard.rival {
            Some((write, warp)) => {
                let message = format!(
                    "race in shared memory: {does}, which warp {warp} writes with no barrier between"
                );
                Diagnostic::warning("race", self.span_of(access), message)
                    .hint_at(self.span_of(&self.program.accesses[write as usize]), "the write")
                    .hint("put `__syncthreads()` between the two")
            }
            None => {
                let message = format!("uninitialised shared memory: {does}, which no thread has written");
                Diagnostic::warning("unwritten-shared", self.span_of(access), message)
                    .hint("shared memory starts with whatever the last block left in it")
            }
        };
        self.world.diagnose(diagnostic);
    }

    /// Reports a barrier that some of a block's threads do not reach.
    #[cold]
    pub(super) fn divergent_barrier(&mut self, warps: &[Warp], pc: Pc) {
        let span_at = |pc: Pc| self.program.calls[self.program.instrs[pc as usize].x as usize].span;
        let span = span_at(pc);
        let arrived = |warp: &Warp| match warp.status {
            Status::Waiting(other) if span_at(other) == span => warp.context.flow.active,
            _ => 0,
        };
        // A thread that returned from code before the barrier has not gone round it.
        let bypasses = |warp: &Warp| match warp.status {
            Status::Done(end) => end > pc && warps.iter().all(|warp| warp.context.callers.is_empty()),
            _ => arrived(warp) != warp.context.flow.alive,
        };
        let is_bypassed = warps.iter().any(bypasses);
        let present: u32 = warps.iter().map(|warp| arrived(warp).count_ones()).sum();
        let threads: u32 = self.launch.block.iter().product();
        if present == threads || !self.is_news(if is_bypassed { Class::Barrier } else { Class::Exited }, pc) {
            return;
        }
        let block = index_text(self.block.index, self.launch.grid);
        let only = format!(
            "only {} of the {} threads of block {block} reach this barrier",
            grouped(present.into()),
            grouped(threads.into())
        );
        self.world.diagnose(if is_bypassed {
            Diagnostic::warning("divergent-barrier", span, format!("divergent barrier: {only}"))
                .hint("a GPU may hang here, or let threads through early: move `__syncthreads()` out of the condition")
        } else {
            Diagnostic::note("partial-barrier", span, format!("{only}, as the others have returned"))
                .hint("a barrier does not wait for threads that have returned, but older GPUs do not promise that")
        });
    }

    #[cold]
    pub(super) fn runtime_fault(&mut self, context: &Context, lane: usize, fault: Fault, span: Span) {
        match fault {
            Fault::Unknown => self.read_unknown = true,
            Fault::Exhausted => self.out_of_memory(span),
            Fault::OutOfBounds => {
                let message = format!(
                    "out of bounds: {} passes this call a pointer that leads outside its array",
                    self.thread(context.index, lane)
                );
                self.world.diagnose(Diagnostic::warning("out-of-bounds", span, message));
            }
        }
    }

    /// Memory that cannot be held is lost, so the launch is no longer exact.
    #[cold]
    pub(super) fn out_of_memory(&mut self, span: Span) {
        if !std::mem::replace(&mut self.is_partial, true) {
            let message = format!(
                "the program has touched more memory than the limit of {} MB",
                grouped(self.world.memory.limit() >> 20)
            );
            self.world.diagnose(Diagnostic::error("limit", span, message));
        }
    }

    #[cold]
    pub(super) fn note_unknown(&mut self, index: u32) {
        let access = &self.program.accesses[index as usize];
        self.read_unknown = true;
        if access.steers {
            self.block.is_guessing = true;
            self.unknown_at = self.unknown_at.or(Some(self.span_of(access)));
        }
    }
}
