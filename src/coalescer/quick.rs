//! Totals the cost of many irregular requests quickly, under the two simplest rules.

use wide::u32x4;

use super::{Cost, Rule, SECTOR_BYTES, Scheme};
use crate::access::{AccessOp, Nearby, Space, WARP, lanes_of};
use crate::gpu::Gpu;

/// The slots of the table that tells new values from those that a request has had.
const SLOTS: usize = 1 << 14;

/// What one request comes to, or many.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub transactions: u64,
    pub ideal: u64,
    requests: u64,
    words: u64,
    lanes: u64,
}

/// Costs one kind of request: sectors over a whole warp, or wavefronts of narrow words.
pub struct Quick {
    rule: Rule,
    is_atomic: bool,
    total: Counts,
    /// A slot holds the stamp where the current request has had a value that falls in it.
    slots: Box<[u8; SLOTS]>,
    stamp: u8,
}

impl Quick {
    /// `None` where the GPU's rule for such requests is not that simple.
    pub fn new(gpu: &Gpu, space: Space, op: AccessOp, width: u32) -> Option<Self> {
        let rule = Rule::of(gpu, space, op, width);
        let is_simple = gpu.cc >= 60 && rule.width == width && rule.group_lanes == 32;
        let applies = is_simple && matches!(space, Space::Global | Space::Texture | Space::Shared);
        let (is_atomic, total) = (op == AccessOp::Atomic, Counts::default());
        applies.then(|| Self { rule, is_atomic, total, slots: Box::new([0; SLOTS]), stamp: 0 })
    }

    /// `None` where two lanes far apart fell in one slot, and only [`cost`](super::cost) can tell.
    #[inline(always)]
    pub fn count(&mut self, request: &Nearby) -> Option<Counts> {
        let (lanes, word_bits) = (request.mask.count_ones(), self.rule.width.ilog2());
        let (transactions, units) = if self.rule.scheme == Scheme::Banks {
            self.wavefronts(request)?
        } else if request.rises {
            (rising_sectors(request), lanes)
        } else {
            let sectors = self.distinct(request, SECTOR_BYTES.ilog2())?;
            (sectors, sectors)
        };
        let is_by_word = self.rule.scheme == Scheme::Banks && word_bits == 2;
        let words = if units == lanes || is_by_word { units } else { self.distinct(request, word_bits)? };
        let ideal = ((lanes << word_bits) + self.rule.bytes - 1) >> self.rule.bytes.ilog2();
        let ideal = ideal.min(transactions).into();
        Some(Counts {
            transactions: transactions.into(),
            ideal,
            requests: 1,
            words: words.into(),
            lanes: lanes.into(),
        })
    }

    #[inline(always)]
    pub fn add(&mut self, counts: &Counts) {
        let total = &mut self.total;
        total.transactions += counts.transactions;
        total.ideal += counts.ideal;
        total.requests += counts.requests;
        total.words += counts.words;
        total.lanes += counts.lanes;
    }

    /// The cost of all that was added.
    pub fn total(&self) -> Cost {
        let Counts { transactions, ideal, requests, words, lanes } = self.total;
        Cost {
            requests,
            transactions,
            ideal_transactions: ideal,
            bytes_used: words * u64::from(self.rule.width),
            bytes_moved: transactions * u64::from(self.rule.bytes),
            profiler_transactions: transactions,
            by_size: [if self.rule.scheme == Scheme::Banks { 0 } else { transactions }, 0, 0],
            uncoalesced: 0,
            lanes,
        }
    }

    #[inline(always)]
    fn next_stamp(&mut self) -> u8 {
        if self.stamp == u8::MAX {
            self.slots.fill(0);
            self.stamp = 0;
        }
        self.stamp += 1;
        self.stamp
    }

    /// 1 for a value that is new to the request.
    #[inline(always)]
    fn mark(&mut self, value: u32, stamp: u8) -> u32 {
        u32::from(std::mem::replace(&mut self.slots[value as usize % SLOTS], stamp) != stamp)
    }

    /// The aligned units of `1 << bits` bytes that a request touches.
    #[inline(never)]
    fn distinct(&mut self, request: &Nearby, bits: u32) -> Option<u32> {
        let (stamp, start, mut count) = (self.next_stamp(), request.lowest as u32, 0);
        if request.mask == u32::MAX {
            for &[a, b, c, d] in request.offsets.as_chunks().0 {
                count += self.mark(start.wrapping_add(a) >> bits, stamp)
                    + self.mark(start.wrapping_add(b) >> bits, stamp);
                count += self.mark(start.wrapping_add(c) >> bits, stamp)
                    + self.mark(start.wrapping_add(d) >> bits, stamp);
            }
        } else {
            for lane in lanes_of(request.mask) {
                count += self.mark(start.wrapping_add(request.offsets[lane]) >> bits, stamp);
            }
        }
        (count == request.mask.count_ones() || ((request.span >> bits) as usize) < SLOTS - 1).then_some(count)
    }

    /// The depth of the fullest bank, and the distinct 4-byte words.
    #[inline(never)]
    fn wavefronts(&mut self, request: &Nearby) -> Option<(u32, u32)> {
        let (stamp, mut depths, mut deepest, mut words) = (self.next_stamp(), [0u8; WARP], 0, 0);
        for lane in lanes_of(request.mask) {
            let word = (request.lowest as u32).wrapping_add(request.offsets[lane]) / 4;
            let (is_new, depth) = (self.mark(word, stamp), &mut depths[word as usize % WARP]);
            *depth += is_new as u8 | u8::from(self.is_atomic);
            (deepest, words) = (deepest.max(*depth), words + is_new);
        }
        (request.span as usize / 4 < SLOTS - 1).then_some((deepest.into(), words))
    }
}

/// The sectors of a request whose lanes lie in order, so that those of one sector are neighbours.
#[inline(always)]
fn rising_sectors(request: &Nearby) -> u32 {
    #[inline(always)]
    fn sectors(request: &Nearby, first: usize) -> u32x4 {
        let (start, quad) =
            (request.lowest as u32, request.offsets[first..].first_chunk().unwrap_or(&[0; 4]));
        (u32x4::from_array(*quad) + u32x4::from_array([start, start, start, start])) >> SECTOR_BYTES.ilog2()
    }
    // The lanes that are in the sector of the next, four at a time.
    #[inline(always)]
    fn quad(request: &Nearby, first: usize) -> u32 {
        sectors(request, first).simd_eq(sectors(request, first + 1)).to_bitmask() << first
    }
    let first_half = quad(request, 0) | quad(request, 4) | quad(request, 8) | quad(request, 12);
    let continues =
        first_half | quad(request, 16) | quad(request, 20) | quad(request, 24) | quad(request, 27);
    // An active lane carries into the last lane of its sector.
    ((((request.mask & continues) + continues) | request.mask) & !continues).count_ones()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::access::Request;
    use crate::coalescer::cost;
    use crate::gpu::GENERATIONS;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn agrees_with_the_general_rules(
            space in prop::sample::select(vec![Space::Global, Space::Texture, Space::Shared]),
            op in prop::sample::select(vec![AccessOp::Load, AccessOp::Store, AccessOp::Atomic]),
            (width_bits, range_bits, first) in (0..5u32, 1..22u32, 0..64u64),
            mask in prop_oneof![Just(u32::MAX), 1..u32::MAX],
            draws: [u32; WARP], rises: bool,
        ) {
            let (width, mut words) = (1 << width_bits, draws.map(|draw| draw >> (32 - range_bits)));
            if rises {
                (1..WARP).for_each(|lane| words[lane] += words[lane - 1] + 1);
            }
            let (offsets, span) = (&words.map(|word| word * width), (words.iter().max().unwrap() + 1) * width);
            let nearby = Nearby { lowest: first << width_bits, span, mask, offsets, rises };
            let request = Request { space, op, width, mask, addresses: offsets.map(|at| nearby.lowest + u64::from(at)) };
            for gpu in GENERATIONS.iter() {
                if let Some(mut quick) = Quick::new(gpu, space, op, width)
                    && let Some(counts) = quick.count(&nearby)
                {
                    quick.add(&counts);
                    prop_assert_eq!(quick.total(), cost(gpu, &request));
                }
            }
        }
    }
}
