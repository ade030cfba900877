//! Numbers the members of a set of slots in order, so that tables need a row only for each member.

use crate::store::bits::{Bits, low_bits};

/// Each word of the set, beside the count of members before it, so that a lookup touches one cache line.
#[derive(Clone)]
pub(super) struct Ranks(Vec<(u64, u32)>);

impl Ranks {
    pub(super) fn new(members: &Bits) -> Self {
        let mut total = 0;
        let entries = members.words().iter().map(|&word| {
            total += word.count_ones();
            (word, total - word.count_ones())
        });
        Self(entries.collect())
    }

    pub(super) fn bytes_for(slots: usize) -> usize {
        (slots / 64 + 3) * size_of::<(u64, u32)>()
    }

    #[inline]
    pub(super) fn contains(&self, slot: usize) -> bool {
        self.0[slot / 64].0 >> (slot % 64) & 1 == 1
    }

    /// The number of members before a slot.
    #[inline]
    pub(super) fn rank(&self, slot: usize) -> usize {
        let (word, before) = self.0[slot / 64];
        (before + (word & low_bits(slot % 64)).count_ones()) as usize
    }
}
