//! Disjoint sets, with union by size and shortened paths.

use std::hint::select_unpredictable;

use super::limits::dense;
use crate::base::error::Result;

/// An entry with this bit links to a parent. Without it, the entry is a root and counts its set's other members.
const LINK: u32 = 1 << 31;

pub(crate) struct Sets(Vec<u32>);

impl Sets {
    /// `len` must be below 2^31.
    pub(crate) fn new(len: usize) -> Result<Self> {
        dense(len).map(Self)
    }

    /// A member's parent, or the member itself if it is a root.
    #[inline(always)]
    fn above(&self, member: usize) -> usize {
        let entry = self.0[member];
        select_unpredictable(entry & LINK == 0, member, (entry ^ LINK) as usize)
    }

    /// Nearly every member is within two links of its root, and those are followed without a branch.
    #[inline(always)]
    pub(crate) fn root(&mut self, member: usize) -> usize {
        let parent = self.above(member);
        let mut root = self.above(parent);
        while self.0[root] & LINK != 0 {
            root = self.above(root);
            self.0[parent] = root as u32 | LINK;
        }
        self.0[member] = select_unpredictable(member == root, self.0[member], root as u32 | LINK);
        root
    }

    /// Brings a member's entry into the cache.
    #[inline]
    pub(crate) fn touch(&self, member: usize) -> u32 {
        self.0[member]
    }

    /// Merges two members' sets. Returns false if they were one set already.
    #[inline(always)]
    pub(crate) fn join(&mut self, first: usize, second: usize) -> bool {
        let (first, second) = (self.root(first), self.root(second));
        if first != second {
            let (small, large) = select_unpredictable(self.0[first] < self.0[second], (first, second), (second, first));
            self.0[large] += self.0[small] + 1;
            self.0[small] = large as u32 | LINK;
        }
        first != second
    }
}
