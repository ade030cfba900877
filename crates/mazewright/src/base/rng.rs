//! The random source behind every seed.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng as _, SeedableRng};

/// Random numbers that are the same for a seed on every platform and in every release.
///
/// ```
/// use mazewright::Random;
///
/// let (mut first, mut second) = (Random::new(7, 0), Random::new(7, 0));
/// assert_eq!(first.below(100), second.below(100));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// One of the independent streams of a seed. Give each use its own, so that one does not shift another.
    pub fn new(seed: u64, stream: u64) -> Self {
        // Seeds are hashed before the stream is mixed in, so nearby seeds share no streams.
        let hashed = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
        Self(Xoshiro256PlusPlus::seed_from_u64(hashed ^ stream.wrapping_mul(0xD134_2543_DE82_EF95)))
    }

    #[cfg(feature = "serde")]
    pub(super) fn state(&self) -> [u8; 32] {
        self.0.state()
    }

    #[cfg(feature = "serde")]
    pub(super) fn with_state(state: [u8; 32]) -> Self {
        Self(Xoshiro256PlusPlus::from_seed(state))
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A fair coin.
    #[inline]
    pub fn coin(&mut self) -> bool {
        self.bits() >> 63 == 1
    }

    /// A uniform number from 0 to `bound - 1`, or 0 if `bound` is 0.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        // Lemire's method: multiply, and redraw the few products that would favour some results.
        loop {
            let product = (self.bits() >> 32) * u64::from(bound);
            if product as u32 >= bound || product as u32 >= bound.wrapping_neg() % bound {
                return (product >> 32) as u32;
            }
        }
    }

    /// Puts the items in a uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}
