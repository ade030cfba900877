//! The two widths of integer that the tuned searches count costs in.
//!
//! Narrow keys halve the memory and double the SIMD lanes. They are exact only below their scale's limit, so whatever
//! uses them checks its result against that, and otherwise works again in wide keys.

use bytemuck::Pod;
use fearless_simd::{Simd, SimdBase, SimdInt, SimdIntElement, SimdMask, u32x4, u32x16, u64x4, u64x8};

use crate::base::cost::Scale;
use crate::base::moves::Moves;

/// The most lanes that a vector of keys has.
pub(crate) const MOST_LANES: usize = 16;

pub(crate) trait Key: SimdIntElement + Pod + Ord + Into<u64> + Send + Sync {
    /// 64 bytes of keys.
    type Lanes<S: Simd>: SimdInt<S, Element = Self>;

    /// Four keys.
    type Row<S: Simd>: SimdInt<S, Element = Self>;

    const ZERO: Self;
    /// Stands for "no route". Twice it still fits, and it is past the limit of every scale.
    const FAR: Self;

    fn scale(moves: Moves) -> Scale;

    /// The number must fit.
    fn of(number: u64) -> Self;

    /// The number, or far if it is past that.
    #[inline(always)]
    fn at_most_far(number: u64) -> Self {
        Self::of(number.min(Self::FAR.wide()))
    }

    /// The vector from `first` on.
    #[inline(always)]
    fn load<S: Simd>(simd: S, keys: &[Self], first: usize) -> Self::Lanes<S> {
        SimdBase::from_slice(simd, &keys[first..first + Self::Lanes::<S>::LEN])
    }

    #[inline(always)]
    fn store<S: Simd>(vector: Self::Lanes<S>, keys: &mut [Self], first: usize) {
        vector.store_slice(&mut keys[first..first + Self::Lanes::<S>::LEN]);
    }

    /// The lanes that the low bits of a word choose.
    #[inline(always)]
    fn mask<S: Simd>(simd: S, bits: u64) -> <Self::Lanes<S> as SimdBase<S>>::Mask {
        SimdMask::from_bitmask(simd, bits)
    }

    #[inline(always)]
    fn wide(self) -> u64 {
        self.into()
    }
}

impl Key for u32 {
    type Lanes<S: Simd> = u32x16<S>;
    type Row<S: Simd> = u32x4<S>;

    const ZERO: Self = 0;
    const FAR: Self = u32::MAX / 2;

    #[inline(always)]
    fn scale(moves: Moves) -> Scale {
        Scale::narrow(moves).limited(Self::FAR.into())
    }

    #[inline(always)]
    fn of(number: u64) -> Self {
        number as u32
    }
}

impl Key for u64 {
    type Lanes<S: Simd> = u64x8<S>;
    type Row<S: Simd> = u64x4<S>;

    const ZERO: Self = 0;
    const FAR: Self = u64::MAX / 2;

    #[inline(always)]
    fn scale(moves: Moves) -> Scale {
        Scale::of(moves).limited(Self::FAR)
    }

    #[inline(always)]
    fn of(number: u64) -> Self {
        number
    }
}
