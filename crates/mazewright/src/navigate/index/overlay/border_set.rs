//! A set of one cell's border tiles.

use super::cell::MOST_BORDERS;
use crate::store::bits::{low_bits, ones};

/// A spare word lets a run begin at any member.
#[derive(Clone, Copy, Default)]
pub(super) struct BorderSet([u64; MOST_BORDERS / 64 + 1]);

impl BorderSet {
    /// The members among `len` from `first` on, as the low bits of a word.
    #[inline(always)]
    pub(super) fn run(&self, first: usize, len: usize) -> u64 {
        let pair = u128::from(self.0[first / 64]) | u128::from(self.0[first / 64 + 1]) << 64;
        (pair >> (first % 64)) as u64 & low_bits(len)
    }

    #[inline(always)]
    pub(super) fn add_run(&mut self, first: usize, members: u64) {
        let pair = u128::from(members) << (first % 64);
        self.0[first / 64] |= pair as u64;
        self.0[first / 64 + 1] |= (pair >> 64) as u64;
    }

    /// The run must not cross a multiple of 64.
    #[inline(always)]
    pub(super) fn remove_run(&mut self, first: usize, members: u64) {
        self.0[first / 64] &= !(members << (first % 64));
    }

    #[inline(always)]
    pub(super) fn for_each(self, mut visit: impl FnMut(usize)) {
        for (index, word) in self.0.into_iter().enumerate() {
            ones(word).for_each(|bit| visit(64 * index + bit));
        }
    }
}
