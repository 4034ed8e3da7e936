//! The pseudo-random generators of glibc and libstdc++, bit for bit.

use crate::eval::memory::{Fault, Memory};

/// glibc's additive feedback generator: each word is the sum of those 3 and 31 before it.
#[derive(Clone, Debug)]
pub struct Rand {
    words: [u32; 31],
    next: usize,
}

impl Default for Rand {
    fn default() -> Self {
        Self::new(1)
    }
}

impl Rand {
    pub fn new(seed: u32) -> Self {
        let mut words = [seed.max(1); 31];
        for i in 1..31 {
            words[i] = (16807 * i64::from(words[i - 1] as i32)).rem_euclid(i32::MAX.into()) as u32;
        }
        let mut rand = Self { words, next: 3 };
        for _ in 0..310 {
            rand.draw();
        }
        rand
    }

    #[inline]
    pub fn draw(&mut self) -> u32 {
        let earlier = if self.next < 3 { self.next + 28 } else { self.next - 3 };
        let word = self.words[self.next].wrapping_add(self.words[earlier]);
        self.words[self.next] = word;
        self.next = if self.next == 30 { 0 } else { self.next + 1 };
        word >> 1
    }
}

/// The modulus is a power of two, 0 for 2^64, or small enough for the product not to wrap.
pub fn congruential(
    memory: &mut Memory,
    state: u64,
    [multiplier, increment, modulus]: [u64; 3],
) -> Result<u64, Fault> {
    let next = memory.load(state, 8)?.wrapping_mul(multiplier).wrapping_add(increment);
    let next = next.checked_rem(modulus).unwrap_or(next);
    memory.store(state, 8, next).map(|()| next)
}

const WORDS: usize = 624;

pub fn twister(memory: &mut Memory, state: u64) -> Result<u32, Fault> {
    let index_at = state.wrapping_add(4 * WORDS as u64);
    let mut index = memory.load(index_at, 4)?;
    if index >= WORDS as u64 {
        let mut words = [0u32; WORDS];
        memory.read(state, bytemuck::cast_slice_mut(&mut words))?;
        for i in 0..WORDS {
            let mixed = (words[i] & 0x8000_0000) | (words[(i + 1) % WORDS] & 0x7fff_ffff);
            words[i] = words[(i + 397) % WORDS] ^ (mixed >> 1) ^ ((mixed & 1) * 0x9908_b0df);
        }
        memory.write(state, bytemuck::cast_slice(&words))?;
        index = 0;
    }
    memory.store(index_at, 4, index + 1)?;
    let mut word = memory.load(state + 4 * index, 4)? as u32;
    word ^= word >> 11;
    word ^= (word << 7) & 0x9d2c_5680;
    word ^= (word << 15) & 0xefc6_0000;
    Ok(word ^ (word >> 18))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rand_gives_the_sequence_of_glibc() {
        let first = |mut rand: Rand| [rand.draw(), rand.draw(), rand.draw()];
        assert_eq!(first(Rand::default()), [1_804_289_383, 846_930_886, 1_681_692_777]);
        assert_eq!(first(Rand::new(42)), [71_876_166, 708_592_740, 1_483_128_881]);
    }
}
