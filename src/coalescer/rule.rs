//! Which rule a GPU applies to each kind of request, and the geometry that follows from it.

use super::{banks, groups};
use crate::access::{AccessOp, Request, Space};
use crate::gpu::{BankMode, CacheMode, Gpu};

/// Moving all of a request's addresses by a multiple of this changes its cost on no GPU.
pub const PERIOD: u64 = 256;

/// The smallest transaction of every GPU.
pub const SECTOR_BYTES: u32 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scheme {
    /// Cc 1.0 and 1.1: lanes coalesce only in order.
    InOrder,
    /// Cc 1.2 and 1.3: segments that shrink to fit.
    Shrinking,
    /// Aligned units of one size: sectors or lines.
    Units,
    /// One pass for each distinct address.
    Constant,
    /// The 16 banks of cc 1.x.
    OneBroadcast,
    /// The 32 banks of later GPUs.
    Banks,
}

/// How a GPU serves requests of one space, operation and width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    pub scheme: Scheme,
    /// The width of the words that it serves. Wider ones are cut into these.
    pub width: u32,
    /// The lanes that are served together: 32, 16 or 8.
    pub group_lanes: u32,
    /// The most that one transaction moves.
    pub bytes: u32,
    /// The bytes that lie in one bank before the next begins.
    pub bank_bytes: u32,
    /// Whether a group doubles where its lanes pair up on addresses.
    pairs: bool,
    /// Whether the ideal is reckoned over the whole warp, as Nsight Compute does, or group by group.
    ideal_by_warp: bool,
    /// Whether each group takes one pass more than its conflicts call for.
    pub(super) replays: bool,
    /// Whether lanes on one address go one after another.
    pub(super) takes_turns: bool,
}

impl Rule {
    #[inline]
    pub fn of(gpu: &Gpu, space: Space, op: AccessOp, width: u32) -> Self {
        let widest = match space {
            Space::Global => gpu.limits.widest_word,
            Space::Local => 4,
            Space::Shared if gpu.cc < 20 => 4,
            _ => 16,
        };
        let width = width.clamp(1, widest);
        let base = Self {
            scheme: Scheme::Units,
            width,
            group_lanes: if gpu.cc < 20 { 16 } else { 32 },
            bytes: SECTOR_BYTES,
            bank_bytes: 4,
            pairs: false,
            ideal_by_warp: false,
            replays: false,
            takes_turns: false,
        };
        match space {
            Space::Global | Space::Local => base.device_memory(gpu, op),
            Space::Shared => base.shared_memory(gpu, op),
            Space::Constant => Self { scheme: Scheme::Constant, bytes: width, ..base },
            Space::Texture => base,
        }
    }

    #[inline]
    fn device_memory(mut self, gpu: &Gpu, op: AccessOp) -> Self {
        self.takes_turns = op == AccessOp::Atomic && gpu.cc < 60;
        match gpu.cc {
            ..12 => Self { scheme: Scheme::InOrder, bytes: 128, ..self },
            12..20 => Self { scheme: Scheme::Shrinking, bytes: (32 * self.width).min(128), ..self },
            20..60 => {
                let by_line = op == AccessOp::Load && gpu.cache == CacheMode::Ca && gpu.cache_modes;
                let bytes = if by_line { 128 } else { SECTOR_BYTES };
                Self { group_lanes: (128 / self.width).min(32), bytes, ..self }
            }
            _ => self,
        }
    }

    fn shared_memory(self, gpu: &Gpu, op: AccessOp) -> Self {
        if gpu.cc < 20 {
            return Self { scheme: Scheme::OneBroadcast, bytes: 64, ..self };
        }
        let bytes = if gpu.bank_modes { 256 } else { 128 };
        Self {
            scheme: Scheme::Banks,
            group_lanes: (bytes / self.width).min(32),
            bytes,
            bank_bytes: bank_bytes(gpu),
            pairs: gpu.cc >= 50 && op == AccessOp::Load && self.width >= 8,
            ideal_by_warp: gpu.cc >= 50,
            replays: gpu.cc < 30 && self.width == 16,
            ..self
        }
    }

    pub(super) fn lanes_together(self, request: &Request) -> u32 {
        self.group_lanes << u32::from(self.pairs && banks::lanes_pair_up(request))
    }

    /// The fewest transactions that could carry the bytes of these lanes.
    ///
    /// On cc 1.0 and 1.1 that is one for a half-warp of reversed or narrow words too: in order, or packed
    /// into 4-byte words, the same bytes would travel in one.
    #[inline]
    pub(super) fn ideal(self, mask: u32) -> u64 {
        let needed = |lanes: u32| match self.scheme {
            Scheme::Constant => 1,
            _ => u64::from((lanes.count_ones() * self.width + self.bytes - 1) >> self.bytes.ilog2()),
        };
        if self.ideal_by_warp || self.group_lanes == 32 {
            return needed(mask);
        }
        groups(mask, self.group_lanes).map(needed).sum()
    }
}

/// The lanes that the GPU serves together in this request: 32, 16 or 8.
pub fn group_lanes(gpu: &Gpu, request: &Request) -> u32 {
    Rule::of(gpu, request.space, request.op, request.width).lanes_together(request)
}

/// Moving all of a request's addresses by a multiple of this, a power of two, keeps its cost on this GPU.
pub fn period(gpu: &Gpu, space: Space) -> u64 {
    match space {
        Space::Global if gpu.cc < 60 => 128,
        Space::Global | Space::Texture => SECTOR_BYTES.into(),
        Space::Shared if gpu.bank_modes => PERIOD,
        Space::Shared | Space::Local => 4,
        Space::Constant => 1,
    }
}

pub fn bank_count(gpu: &Gpu) -> u32 {
    if gpu.cc < 20 { 16 } else { 32 }
}

/// The bytes that lie in one bank before the next begins.
pub fn bank_bytes(gpu: &Gpu) -> u32 {
    if gpu.bank_modes && gpu.banks == BankMode::Bank8 { 8 } else { 4 }
}

/// The bank of an address in shared memory.
pub fn bank_of(gpu: &Gpu, address: u64) -> u32 {
    (address / u64::from(bank_bytes(gpu)) % u64::from(bank_count(gpu))) as u32
}

/// What a transaction is called: "sector", "transaction", "wavefront" or "pass".
pub fn unit(gpu: &Gpu, space: Space) -> &'static str {
    match space {
        Space::Shared => "wavefront",
        Space::Constant => "pass",
        Space::Global | Space::Local if gpu.cc < 60 => "transaction",
        _ => "sector",
    }
}

/// The aligned block above the sector: a segment on cc 1.x, and a cache line afterwards.
pub fn line_bytes(gpu: &Gpu, space: Space, width: u32) -> u32 {
    let rule = Rule::of(gpu, space, AccessOp::Load, width);
    match rule.scheme {
        Scheme::InOrder => (16 * rule.width).clamp(64, 128),
        Scheme::Shrinking | Scheme::OneBroadcast => rule.bytes,
        Scheme::Banks => 32 * rule.bank_bytes,
        Scheme::Units | Scheme::Constant => 128,
    }
}
