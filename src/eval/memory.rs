//! Virtual memory: 64-bit addresses over sparse, copy-on-write pages.
//!
//! Each allocation sits in the middle of a window of its own, so the top bits of an address name the
//! allocation even where an index has run off either end. Cloning a [`Memory`] takes a snapshot that
//! shares every page.

use std::rc::Rc;

use crate::source::Span;

pub const PAGE: usize = 1 << 16;
const WINDOW_BITS: u32 = 40;
const MIDDLE: u64 = 1 << (WINDOW_BITS - 1);

/// The window that an address lies in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Window(pub u32);

impl Window {
    /// Functions have addresses here, one byte each.
    pub const CODE: Self = Self(1);
    /// The device machine keeps a block's shared memory itself, at addresses in this window.
    pub const SHARED: Self = Self(2);
    /// Likewise for a thread's local memory.
    pub const LOCAL: Self = Self(3);
    const RESERVED: u32 = 4;

    #[inline(always)]
    pub fn of(address: u64) -> Self {
        Self((address >> WINDOW_BITS) as u32)
    }

    /// The address of the allocation's first byte.
    #[inline(always)]
    pub const fn base(self) -> u64 {
        ((self.0 as u64) << WINDOW_BITS) | MIDDLE
    }
}

/// How far an address is from the start of its allocation.
#[inline(always)]
pub fn offset_of(address: u64) -> i64 {
    (address & (2 * MIDDLE - 1)) as i64 - MIDDLE as i64
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Not allocated, or freed.
    Unmapped,
    Host,
    /// Page-locked or registered host memory, which kernels may use.
    Pinned,
    Managed,
    Device,
    Constant,
    /// String literals and kernel arguments: both sides may read them, uncounted.
    Literal,
}

#[derive(Clone, Debug)]
pub enum Page {
    /// Every byte is this one.
    Filled(u8),
    /// [`PAGE`] bytes, or fewer in an allocation's last page.
    Data(Rc<[u8]>),
    /// Work that was skipped may have written it. A write that covers only a part of it is dropped.
    Unknown,
}

#[derive(Clone, Debug)]
pub struct Allocation {
    pub kind: Kind,
    pub size: u64,
    /// The declaration or the call that made it.
    pub origin: Span,
    pub pages: Vec<Page>,
    /// Skipped work has probably not written the pages that still hold data. Kernels may be sampled on
    /// them, but to the host they are unknown.
    pub doubtful: bool,
}

/// Why bytes could not be read or written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// Some lie outside their allocation, or in none.
    OutOfBounds,
    /// Some lie in an [unknown](Page::Unknown) page.
    Unknown,
    /// The program holds more bytes than [`Memory::limit`].
    Exhausted,
}

/// The most bytes that a program may hold in an exact run.
pub const MAX_TOUCHED: u64 = 2048 << 20;
/// With a budget, past this many bytes a large allocation's pages become unknown rather than hold data.
const BUDGETED_BYTES: u64 = 320 << 20;
/// With a budget, the most bytes in all.
const MAX_BUDGETED_BYTES: u64 = 448 << 20;
/// What an allocation takes for each of its pages, and once more for itself.
const BOOKKEEPING: u64 = 48;

#[derive(Clone, Debug)]
pub struct Memory {
    allocations: Vec<Allocation>,
    free_host_windows: Vec<Window>,
    touched: u64,
    /// Whether to let go of data, rather than hold ever more of it.
    pub budgeted: bool,
}

impl Default for Memory {
    fn default() -> Self {
        let unmapped = Allocation {
            kind: Kind::Unmapped,
            size: 0,
            origin: Span::NONE,
            pages: Vec::new(),
            doubtful: false,
        };
        let allocations = vec![unmapped; Window::RESERVED as usize];
        Self { allocations, free_host_windows: Vec::new(), touched: 0, budgeted: false }
    }
}

impl Memory {
    /// Allocates zeros. `None` where no window is large enough, or none is left.
    pub fn allocate(&mut self, kind: Kind, size: u64, origin: Span) -> Option<u64> {
        if size > MIDDLE / 4
            || self.touched + bookkeeping(size) > self.limit()
            || self.allocations.len() >= 1 << 22
        {
            return None;
        }
        self.touched += bookkeeping(size);
        let pages = vec![Page::Filled(0); size.div_ceil(PAGE as u64) as usize];
        let allocation = Allocation { kind, size, origin, pages, doubtful: false };
        let reused = if kind == Kind::Host { self.free_host_windows.pop() } else { None };
        let window = reused.unwrap_or(Window(self.allocations.len() as u32));
        match self.allocations.get_mut(window.0 as usize) {
            Some(slot) => *slot = allocation,
            None => self.allocations.push(allocation),
        }
        Some(window.base())
    }

    /// Frees the allocation that starts at an address, and says whether there was one.
    pub fn free(&mut self, address: u64) -> bool {
        let window = Window::of(address);
        let Some(allocation) = self.allocations.get_mut(window.0 as usize) else { return false };
        if allocation.kind == Kind::Unmapped || address != window.base() {
            return false;
        }
        if allocation.kind == Kind::Host {
            self.free_host_windows.push(window);
        }
        self.touched -= std::mem::take(&mut allocation.pages).iter().map(Page::held).sum::<u64>();
        self.touched -= bookkeeping(allocation.size);
        (allocation.kind, allocation.size) = (Kind::Unmapped, 0);
        true
    }

    /// The allocation whose window holds an address. One that was freed keeps only its origin.
    #[inline(always)]
    pub fn allocation(&self, address: u64) -> &Allocation {
        self.allocations.get(Window::of(address).0 as usize).unwrap_or(&self.allocations[0])
    }

    /// Every live allocation, with its address.
    pub fn allocations(&self) -> impl Iterator<Item = (u64, &Allocation)> {
        let all = self.allocations.iter().enumerate().map(|(i, each)| (Window(i as u32).base(), each));
        all.filter(|(_, each)| each.kind != Kind::Unmapped)
    }

    pub fn set_kind(&mut self, address: u64, kind: Kind) {
        if self.allocation(address).kind != Kind::Unmapped {
            self.allocations[Window::of(address).0 as usize].kind = kind;
        }
    }

    /// Bytes held in pages of data.
    pub fn touched(&self) -> u64 {
        self.touched
    }

    pub fn limit(&self) -> u64 {
        if self.budgeted { MAX_BUDGETED_BYTES } else { MAX_TOUCHED }
    }

    /// Reads a little-endian value of up to eight bytes.
    pub fn load(&self, address: u64, size: u32) -> Result<u64, Fault> {
        let mut bytes = [0; 8];
        self.read(address, &mut bytes[..size as usize])?;
        Ok(u64::from_le_bytes(bytes))
    }

    pub fn store(&mut self, address: u64, size: u32, value: u64) -> Result<(), Fault> {
        self.write(address, &value.to_le_bytes()[..size as usize])
    }

    /// The quick way for host code to read. `None` leaves every unusual case to [`Memory::load`].
    #[inline(always)]
    pub fn host_load<const SIZE: usize>(&self, address: u64) -> Option<u64> {
        let allocation = self.allocations.get(Window::of(address).0 as usize)?;
        let offset = offset_of(address) as u64;
        if allocation.kind == Kind::Device
            || allocation.doubtful
            || offset.saturating_add(SIZE as u64) > allocation.size
        {
            return None;
        }
        let mut bytes = [0; 8];
        match allocation.pages.get((offset / PAGE as u64) as usize)? {
            Page::Data(data) => {
                bytes[..SIZE].copy_from_slice(data.get(offset as usize % PAGE..)?.get(..SIZE)?)
            }
            Page::Filled(byte) if offset as usize % PAGE + SIZE <= PAGE => bytes[..SIZE].fill(*byte),
            _ => return None,
        }
        Some(u64::from_le_bytes(bytes))
    }

    /// The quick way for host code to write. `None` leaves every unusual case to [`Memory::store`].
    #[inline(always)]
    pub fn host_store<const SIZE: usize>(&mut self, address: u64, value: u64) -> Option<()> {
        let allocation = self.allocations.get_mut(Window::of(address).0 as usize)?;
        let offset = offset_of(address) as u64;
        if allocation.kind == Kind::Device || offset >= allocation.size {
            return None;
        }
        let Page::Data(data) = allocation.pages.get_mut((offset / PAGE as u64) as usize)? else {
            return None;
        };
        let bytes = Rc::get_mut(data)?.get_mut(offset as usize % PAGE..)?.get_mut(..SIZE)?;
        bytes.copy_from_slice(&value.to_le_bytes()[..SIZE]);
        Some(())
    }

    /// The page that holds an address, if it has data that no snapshot shares.
    #[inline(always)]
    pub fn own_page(&mut self, address: u64) -> Option<&mut [u8]> {
        let allocation = self.allocations.get_mut(Window::of(address).0 as usize)?;
        let Page::Data(data) =
            allocation.pages.get_mut((offset_of(address) as u64 / PAGE as u64) as usize)?
        else {
            return None;
        };
        Rc::get_mut(data)
    }

    /// Whether a kernel would find the same bytes in both.
    pub fn same_for_kernels(&self, other: &Self) -> bool {
        let same_page = |(a, b): (&Page, &Page)| match (a, b) {
            (Page::Data(a), Page::Data(b)) => Rc::ptr_eq(a, b) || a == b,
            (Page::Filled(a), Page::Filled(b)) => a == b,
            (a, b) => matches!((a, b), (Page::Unknown, Page::Unknown)),
        };
        self.allocations().filter(|(_, own)| own.kind != Kind::Host).all(|(address, own)| {
            let theirs = other.allocation(address);
            own.size == theirs.size && own.pages.iter().zip(&theirs.pages).all(same_page)
        })
    }

    pub fn read(&self, address: u64, into: &mut [u8]) -> Result<(), Fault> {
        let (allocation, mut done) = (self.allocation(address), 0);
        for (page, range) in allocation.pieces(address, into.len() as u64)? {
            let into = &mut into[done..done + range.len()];
            done += range.len();
            match &allocation.pages[page] {
                Page::Filled(byte) => into.fill(*byte),
                Page::Data(data) => into.copy_from_slice(&data[range]),
                Page::Unknown => return Err(Fault::Unknown),
            }
        }
        Ok(())
    }

    pub fn write(&mut self, address: u64, bytes: &[u8]) -> Result<(), Fault> {
        let mut done = 0;
        for (page, range) in self.allocation(address).pieces(address, bytes.len() as u64)? {
            let bytes = &bytes[done..done + range.len()];
            done += range.len();
            let allocation = self.allocation(address);
            if matches!(allocation.pages[page], Page::Unknown) && range.len() == allocation.page_len(page) {
                self.set_page(Window::of(address), page, Page::Filled(0));
            }
            if let Some(data) = self.page_mut(Window::of(address), page)? {
                data[range].copy_from_slice(bytes);
            }
        }
        Ok(())
    }

    /// A page's bytes, copied first if a snapshot shares them. `None` for an unknown page.
    #[inline]
    pub fn page_mut(&mut self, window: Window, index: usize) -> Result<Option<&mut [u8]>, Fault> {
        let allocation = &self.allocations[window.0 as usize];
        if let Page::Filled(byte) = allocation.pages[index] {
            if self.touched > self.limit() {
                return Err(Fault::Exhausted);
            }
            let data = std::iter::repeat_n(byte, allocation.page_len(index)).collect();
            self.set_page(window, index, Page::Data(data));
        }
        Ok(match &mut self.allocations[window.0 as usize].pages[index] {
            Page::Data(data) => Some(Rc::make_mut(data)),
            _ => None,
        })
    }

    pub fn fill(&mut self, address: u64, byte: u8, size: u64) -> Result<(), Fault> {
        let window = Window::of(address);
        for (page, range) in self.allocation(address).pieces(address, size)? {
            if range.len() == self.allocation(address).page_len(page) {
                self.set_page(window, page, Page::Filled(byte));
            } else if let Some(data) = self.page_mut(window, page)? {
                data[range].fill(byte);
            }
        }
        self.overwrote(address, size);
        Ok(())
    }

    /// Copies as `memmove` does. Whole pages are shared, and unknown data makes its target unknown.
    pub fn copy(&mut self, to: u64, from: u64, size: u64) -> Result<(), Fault> {
        drop(self.allocation(from).pieces(from, size)?);
        let mut pieces: Vec<_> = self.allocation(to).pieces(to, size)?.collect();
        if self.allocation(from).doubtful && size > 0 {
            let start = offset_of(to) as u64;
            self.forget(Window::of(to), start..start + size);
            return Ok(());
        }
        self.overwrote(to, size);
        if to > from {
            pieces.reverse();
        }
        let (window, mut buffer) = (Window::of(to), Vec::new());
        for (page, range) in pieces {
            let target = window.base() + (page * PAGE + range.start) as u64;
            let source = from.wrapping_add(target - to);
            let (source_page, within) = (offset_of(source) as usize / PAGE, source as usize % PAGE);
            let whole = range.len() == self.allocation(to).page_len(page);
            if whole && within == 0 && range.len() == self.allocation(from).page_len(source_page) {
                self.set_page(window, page, self.allocation(from).pages[source_page].clone());
                continue;
            }
            buffer.resize(range.len(), 0);
            match self.read(source, &mut buffer) {
                Ok(()) if whole => self.set_page(window, page, Page::Data(buffer.as_slice().into())),
                Ok(()) => self.write(target, &buffer)?,
                Err(_) => self.set_page(window, page, Page::Unknown),
            }
        }
        if self.touched > self.limit() { Err(Fault::Exhausted) } else { Ok(()) }
    }

    /// Marks as unknown every page of an allocation that holds a byte of `offsets`.
    pub fn forget(&mut self, window: Window, offsets: std::ops::Range<u64>) {
        let end = offsets.end.min(self.allocation(window.base()).size);
        for page in offsets.start / PAGE as u64..end.div_ceil(PAGE as u64) {
            self.set_page(window, page as usize, Page::Unknown);
        }
    }

    /// Marks an allocation as [doubtful](Allocation::doubtful).
    pub fn doubt(&mut self, window: Window) {
        self.allocations[window.0 as usize].doubtful = true;
    }

    fn overwrote(&mut self, address: u64, size: u64) {
        if let Some(allocation) = self.allocations.get_mut(Window::of(address).0 as usize) {
            allocation.doubtful &= size < allocation.size;
        }
    }

    fn set_page(&mut self, window: Window, index: usize, page: Page) {
        let pages = &mut self.allocations[window.0 as usize].pages;
        let let_go = self.budgeted && self.touched > BUDGETED_BYTES && pages.len() > 1;
        let slot = &mut pages[index];
        let page = if let_go && page.held() > slot.held() { Page::Unknown } else { page };
        self.touched = self.touched - slot.held() + page.held();
        *slot = page;
    }
}

fn bookkeeping(size: u64) -> u64 {
    (size / PAGE as u64 + 2) * BOOKKEEPING
}

impl Page {
    fn held(&self) -> u64 {
        if let Self::Data(data) = self { data.len() as u64 } else { 0 }
    }
}

impl Allocation {
    pub fn page_len(&self, index: usize) -> usize {
        (self.size - index as u64 * PAGE as u64).min(PAGE as u64) as usize
    }

    /// Cuts `size` bytes at an address into a range within each page.
    fn pieces(&self, address: u64, size: u64) -> Result<impl Iterator<Item = Piece> + use<>, Fault> {
        let start = offset_of(address) as u64;
        let end = start.checked_add(size).filter(|&end| size == 0 || end <= self.size);
        let (end, page) = (end.ok_or(Fault::OutOfBounds)?, PAGE as u64);
        let pages = if size == 0 { 0..0 } else { start / page..end.div_ceil(page) };
        Ok(pages.map(move |index| {
            let base = index * page;
            (index as usize, (start.max(base) - base) as usize..(end.min(base + page) - base) as usize)
        }))
    }
}

/// A page's index, and a range of its bytes.
type Piece = (usize, std::ops::Range<usize>);
