//! Disjoint sets, with union by size and path halving.

use crate::error::Result;
use crate::limits::zeroed;

/// An entry with this bit links to a parent. Without it, the entry is a root and counts its set's other members.
const LINK: u32 = 1 << 31;

pub(super) struct Sets(Vec<u32>);

impl Sets {
    /// `len` must be below 2^31.
    pub(super) fn new(len: usize) -> Result<Self> {
        zeroed(len).map(Self)
    }

    #[inline]
    fn root(&mut self, mut member: usize) -> usize {
        while self.0[member] & LINK != 0 {
            let parent = (self.0[member] ^ LINK) as usize;
            let above = self.0[parent];
            if above & LINK == 0 {
                return parent;
            }
            self.0[member] = above;
            member = (above ^ LINK) as usize;
        }
        member
    }

    /// Loads a member's entry and its parent's without a branch, so that many such loads can be under way at once.
    #[inline]
    pub(super) fn touch(&self, member: usize) -> u32 {
        let entry = self.0[member];
        self.0[std::hint::select_unpredictable(entry & LINK == 0, member, (entry ^ LINK) as usize)]
    }

    /// Merges two members' sets. Returns false if they were one set already.
    #[inline]
    pub(super) fn join(&mut self, first: usize, second: usize) -> bool {
        let (first, second) = (self.root(first), self.root(second));
        if first != second {
            let (small, large) =
                std::hint::select_unpredictable(self.0[first] < self.0[second], (first, second), (second, first));
            self.0[large] += self.0[small] + 1;
            self.0[small] = large as u32 | LINK;
        }
        first != second
    }
}
