//! Fills, rearranges and compares the buffers that a check runs on.

use std::rc::Rc;

use crate::access::{AccessOp, Space};
use crate::eval::World;
use crate::eval::memory::{Allocation, Kind, Memory, PAGE, Page, Window};
use crate::ir::{Ty, fold};
use crate::measure::Measurement;

/// Varied data repeats after this many pages, so that a large buffer shares them. A prime, unlike strides.
const DISTINCT_PAGES: usize = 5;
/// In a larger buffer, only this many pages at each end and in the middle are varied byte by byte.
const VARIED_PAGES: usize = 128;
/// Larger buffers are not copied or rearranged.
const MAX_COPIED_BYTES: u64 = 160 << 20;

/// Which buffers get varied data. Integers may be indices or counts, which cannot be made up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Filling {
    All,
    Floats,
}

/// Puts the same varied data in the buffers that a launch uses, in the original's world and the edited one's.
/// `None` where there is none to vary.
pub fn vary(
    [old, new]: &mut [World; 2],
    measurement: &Measurement,
    filling: Filling,
    relayout: Option<&Relayout>,
) -> Option<()> {
    let mut arrays = arrays(measurement, None);
    arrays.retain(|(_, ty)| ty.is_float() || filling == Filling::All && *ty != Ty::Ptr);
    for &(window, ty) in &arrays {
        let twin = twin(&old.memory, &new.memory, window)?;
        fill(&mut old.memory, window, ty, window.0)?;
        match relayout.filter(|relayout| relayout.arrays.contains(&window)) {
            Some(relayout) => {
                let moved = relayout
                    .moved(old.memory.allocation(window.base()), new.memory.allocation(twin.base()))?;
                new.memory.write(twin.base(), &moved).ok()?;
            }
            None => fill(&mut new.memory, twin, ty, window.0)?,
        }
    }
    arrays.first().map(|_| ())
}

/// Gives the edited program's buffers the contents of the original's, as far as they are known and fit.
pub fn copy_buffers([old, new]: &mut [World; 2], relayout: Option<&Relayout>) {
    let twins: Vec<u64> = buffers(&new.memory).map(|twin| twin.0).collect();
    for ((address, original), twin) in buffers(&old.memory).zip(twins) {
        let target = new.memory.allocation(twin);
        let bytes = match relayout.filter(|relayout| relayout.arrays.contains(&Window::of(address))) {
            Some(relayout) => relayout.moved(original, target),
            None => contents(original),
        };
        let (bytes, room) = (bytes.unwrap_or_default(), target.size as usize);
        // What cannot be written shows up as a difference.
        new.memory.write(twin, &bytes[..bytes.len().min(room)]).ok();
    }
}

/// Whether some buffer that a launch reads holds more than one value.
pub fn is_varied(memory: &Memory, measurement: &Measurement) -> bool {
    let has_variety = |page: &Page| matches!(page, Page::Data(data) if data.iter().zip(data.iter().skip(8)).any(|(a, b)| a != b));
    arrays(measurement, Some(AccessOp::Load))
        .iter()
        .any(|(window, _)| memory.allocation(window.base()).pages.iter().any(has_variety))
}

/// The buffers that a launch uses, each with a type of its words: a pointer or else a float, if it has any.
fn arrays(measurement: &Measurement, op: Option<AccessOp>) -> Vec<(Window, Ty)> {
    let mut arrays: Vec<(Window, Ty)> = Vec::new();
    let wanted = measurement.accesses.iter().filter(|access| {
        matches!(access.site.space, Space::Global | Space::Texture)
            && op.is_none_or(|op| op == access.site.op)
    });
    for access in wanted {
        for (_, address) in access.samples.iter().filter_map(|sample| sample.request.lanes().next()) {
            match arrays.iter_mut().find(|array| array.0 == Window::of(address)) {
                Some(array) => array.1 = array.1.max(access.site.ty),
                None => arrays.push((Window::of(address), access.site.ty)),
            }
        }
    }
    arrays
}

/// Floats are small whole numbers, so that sums of them are exact in any order.
fn fill(memory: &mut Memory, window: Window, ty: Ty, seed: u32) -> Option<()> {
    let size = memory.allocation(window.base()).size as usize;
    let mut state = seed.wrapping_mul(0x9e37_79b9) | 1;
    let mut bytes = Vec::new();
    while bytes.len() < size.min(DISTINCT_PAGES * PAGE) {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let random = state >> 22;
        let bits = match ty {
            Ty::F32 | Ty::F64 => fold::float_bits(ty, f64::from(random % 13 + 1)),
            // These are halves from 1 to 2 as well.
            Ty::I16 => 0x3c00 + u64::from(random),
            _ => u64::from(random % 251),
        };
        bytes.extend_from_slice(&bits.to_le_bytes()[..ty.size().max(1) as usize]);
    }
    let (base, pages) = (window.base(), size.div_ceil(PAGE));
    memory.write(base, &bytes[..bytes.len().min(size)]).ok()?;
    for page in DISTINCT_PAGES..pages {
        let (at, length) = (base + page as u64 * PAGE as u64, (size - page * PAGE).min(PAGE) as u64);
        if [0, pages / 2, pages].iter().any(|&place| page.abs_diff(place) < VARIED_PAGES) {
            memory.copy(at, base + (page % DISTINCT_PAGES * PAGE) as u64, length).ok()?;
        } else {
            memory.fill(at, 0x3c + (page % DISTINCT_PAGES) as u8, length).ok()?;
        }
    }
    Some(())
}

/// The allocations that kernels can write, in the order in which they were made.
fn buffers(memory: &Memory) -> impl Iterator<Item = (u64, &Allocation)> {
    memory.allocations().filter(|(_, each)| matches!(each.kind, Kind::Device | Kind::Managed | Kind::Pinned))
}

/// The buffer of the edited program that stands for one of the original's.
fn twin(old: &Memory, new: &Memory, window: Window) -> Option<Window> {
    let (_, (address, _)) = buffers(old).zip(buffers(new)).find(|(old, _)| Window::of(old.0) == window)?;
    Some(Window::of(address))
}

/// Counts of 4-byte words.
#[derive(Default)]
pub struct Differences {
    pub agreeing: u64,
    pub conflicting: u64,
}

/// Compares two programs' buffers. With the edited program's memory at the `start`, only the words that both
/// have changed since then count. `None` where the buffers do not pair up.
pub fn differences(
    old: &Memory,
    new: &Memory,
    start: Option<&Memory>,
    relayout: Option<&Relayout>,
) -> Option<Differences> {
    let mut found = Differences::default();
    for ((old_address, ours), (address, theirs)) in buffers(old).zip(buffers(new)) {
        let ours = match relayout.filter(|relayout| relayout.arrays.contains(&Window::of(old_address))) {
            Some(relayout) => {
                relayout.moved(ours, theirs)?.chunks(PAGE).map(|page| Page::Data(page.into())).collect()
            }
            // Host memory in the new layout is not rearranged here; what is printed vouches for it.
            None if relayout.is_some() && ours.kind == Kind::Pinned => continue,
            None => ours.pages.clone(),
        };
        for (index, (a, b)) in ours.iter().zip(&theirs.pages).enumerate() {
            let before = start.and_then(|start| start.allocation(address).pages.get(index));
            if !is_shared(a, b) && !before.is_some_and(|before| is_shared(before, b)) {
                found.add(a, b, before, theirs.page_len(index));
            }
        }
    }
    (buffers(old).count() == buffers(new).count()).then_some(found)
}

impl Differences {
    fn add(&mut self, a: &Page, b: &Page, before: Option<&Page>, length: usize) {
        let (Some(a), Some(b)) = (bytes_of(a), bytes_of(b)) else { return };
        let (before, length) = (before.and_then(bytes_of), length.min(a.len()));
        if before.is_none() && a[..length] == b[..length] {
            return;
        }
        for (word, (a, b)) in a[..length].chunks(4).zip(b[..length].chunks(4)).enumerate() {
            let was = before.as_ref().map(|before| &before[4 * word..][..a.len()]);
            if was != Some(a) && was != Some(b) {
                *(if a == b { &mut self.agreeing } else { &mut self.conflicting }) += 1;
            }
        }
    }
}

fn is_shared(a: &Page, b: &Page) -> bool {
    match (a, b) {
        (Page::Data(a), Page::Data(b)) => Rc::ptr_eq(a, b),
        (Page::Filled(a), Page::Filled(b)) => a == b,
        _ => false,
    }
}

fn bytes_of(page: &Page) -> Option<Rc<[u8]>> {
    match page {
        Page::Data(data) => Some(Rc::clone(data)),
        Page::Filled(byte) => Some(vec![*byte; PAGE].into()),
        Page::Unknown => None,
    }
}

/// Unknown pages read as zeros.
fn contents(allocation: &Allocation) -> Option<Vec<u8>> {
    let pages = allocation.pages.iter().map(|page| bytes_of(page).unwrap_or_else(|| vec![0; PAGE].into()));
    let mut bytes = (allocation.size <= MAX_COPIED_BYTES).then(|| pages.collect::<Vec<_>>().concat())?;
    bytes.truncate(allocation.size as usize);
    Some(bytes)
}

/// How an edit moves data within some buffers, each of which holds equal records or rows.
pub struct Relayout {
    /// In the original program.
    pub arrays: Vec<Window>,
    pub record_bytes: usize,
    pub layout: NewLayout,
}

pub enum NewLayout {
    /// Records start this many bytes apart.
    Padded(usize),
    /// Each field, given by its offset and size, has an array of its own.
    Split(Vec<(usize, usize)>),
}

impl Relayout {
    /// The bytes of one of the original's buffers in the new layout. Padding is as its twin has it.
    fn moved(&self, original: &Allocation, twin: &Allocation) -> Option<Vec<u8>> {
        let (from, mut to) = (contents(original)?, contents(twin)?);
        let count = from.len() / self.record_bytes;
        let mut copy = |offset: usize, size: usize, start: usize, step: usize| {
            for (index, record) in from.chunks_exact(self.record_bytes).enumerate() {
                to.get_mut(start + index * step..)?
                    .get_mut(..size)?
                    .copy_from_slice(&record[offset..offset + size]);
            }
            Some(start + count * step)
        };
        match &self.layout {
            NewLayout::Padded(pitch) => copy(0, self.record_bytes, 0, *pitch)?,
            NewLayout::Split(fields) => fields.iter().try_fold(0usize, |end, &(offset, size)| {
                copy(offset, size, end.next_multiple_of(1 << size.trailing_zeros().min(3)), size)
            })?,
        };
        Some(to)
    }
}
