//! The depths along a walk round a tree, at one bit a step, with the least depth over any stretch in constant time.
//!
//! Invariant: a stretch is the ends of two blocks, the ends of two groups of blocks, and the whole groups between. A
//! block holds all that is needed of the first two kinds, so a query touches only two cache lines outside one small
//! table.

use crate::base::error::Result;
use crate::store::bits::low_bits;
use crate::store::limits::dense;

/// Blocks in a group.
const GROUP: usize = 64;

#[derive(Clone, Default)]
pub(super) struct Tour {
    blocks: Vec<StoredBlock>,
    /// The least depth in each block.
    by_block: Vec<u32>,
    /// `by_groups[k][i]` is the least depth in the 2^k groups from group `i` on.
    by_groups: Vec<Vec<u32>>,
}

/// 64 steps of the walk. A set bit is a step away from the root.
#[derive(Clone, Copy)]
struct Block {
    steps: u64,
    depth_before: u32,
    /// The least depths in the earlier and in the later blocks of its group, less `depth_before`.
    lowest_beside: [i16; 2],
}

/// The fields of a [`Block`]. A table of tuples can be had as zeroed pages with no derive macro and no `unsafe`.
type StoredBlock = (u64, u32, [i16; 2]);

const _: () = assert!(size_of::<StoredBlock>() == 16, "four blocks fill a cache line");

impl Tour {
    pub(super) fn bytes_for(steps: usize) -> usize {
        let blocks = steps / 64 + 1;
        let groups = steps / 64 / GROUP + 1;
        blocks * (size_of::<StoredBlock>() + 4) + 4 * groups * (groups.ilog2() as usize + 1)
    }

    pub(super) fn new(walk: &[u64]) -> Result<Self> {
        let mut blocks: Vec<StoredBlock> = dense(walk.len())?;
        let mut depth = 0;
        for (block, &steps) in blocks.iter_mut().zip(walk) {
            *block = (steps, depth, [0; 2]);
            depth = (depth + 2 * steps.count_ones()).wrapping_sub(64);
        }
        // Past its end the walk goes below the root and wraps round, but no query reaches there.
        let by_block: Vec<u32> = blocks.iter().map(|&block| Block::load(block).lowest(0, 63)).collect();
        for (blocks, lowest) in blocks.chunks_mut(GROUP).zip(by_block.chunks(GROUP)) {
            for (index, (_, depth_before, lowest_beside)) in blocks.iter_mut().enumerate() {
                let relative =
                    |others: &[u32]| others.iter().min().map_or(i16::MAX, |low| low.wrapping_sub(*depth_before) as i16);
                *lowest_beside = [relative(&lowest[..index]), relative(&lowest[index + 1..])];
            }
        }
        let mut by_groups = Vec::new();
        let mut level = Vec::from_iter(by_block.chunks(GROUP).filter_map(|group| group.iter().copied().min()));
        while !level.is_empty() {
            let wider = level
                .iter()
                .zip(level.iter().skip(1 << by_groups.len()))
                .map(|(&left, &right): (&u32, _)| left.min(right));
            let wider = wider.collect();
            by_groups.push(std::mem::replace(&mut level, wider));
        }
        Ok(Self { blocks, by_block, by_groups })
    }

    #[inline]
    fn block(&self, index: usize) -> Block {
        Block::load(self.blocks[index])
    }

    /// The depth after a step.
    #[inline]
    pub(super) fn depth(&self, step: usize) -> u32 {
        self.block(step / 64).depth(step % 64)
    }

    /// The least depth from one step to a later one.
    #[inline]
    pub(super) fn lowest(&self, first: usize, last: usize) -> u32 {
        debug_assert!(first <= last);
        let (left, right) = (first / 64, last / 64);
        let opening = self.block(left);
        let closing = self.block(right);
        let between = if left / GROUP == right / GROUP {
            self.within_group(left, right)
        } else {
            let beside =
                |block: Block, side: usize| block.depth_before.wrapping_add_signed(block.lowest_beside[side].into());
            beside(opening, 1).min(beside(closing, 0)).min(self.across_groups(left / GROUP + 1, right / GROUP))
        };
        // Most stretches dip further in the middle than 64 steps at an end could.
        if between.saturating_add(64) <= opening.depth_before.min(closing.depth_before) {
            between
        } else {
            between.min(self.at_ends(first, last))
        }
    }

    #[inline(never)]
    fn within_group(&self, left: usize, right: usize) -> u32 {
        self.by_block[left..right].iter().skip(1).copied().fold(u32::MAX, u32::min)
    }

    #[inline]
    fn across_groups(&self, first: usize, end: usize) -> u32 {
        let Some(level) = (end - first).checked_ilog2() else { return u32::MAX };
        let lowest = &self.by_groups[level as usize];
        lowest[first].min(lowest[end - (1 << level)])
    }

    #[inline(never)]
    fn at_ends(&self, first: usize, last: usize) -> u32 {
        let opening = self.block(first / 64);
        let closing = self.block(last / 64);
        if first / 64 == last / 64 {
            opening.lowest(first % 64, last % 64)
        } else {
            opening.lowest(first % 64, 63).min(closing.lowest(0, last % 64))
        }
    }
}

impl Block {
    #[inline]
    fn load((steps, depth_before, lowest_beside): StoredBlock) -> Self {
        Self { steps, depth_before, lowest_beside }
    }

    /// The depth after a step.
    #[inline]
    fn depth(self, step: usize) -> u32 {
        (self.depth_before + 2 * (self.steps & low_bits(step + 1)).count_ones()).wrapping_sub(step as u32 + 1)
    }

    /// The least depth after any of the steps from `first` to `last`.
    #[inline]
    fn lowest(self, first: usize, last: usize) -> u32 {
        // Steps past the range are made to lead away from the root, where they cannot lower the least depth.
        let steps = self.steps >> first >> 1 | !low_bits(last - first);
        let (dip, _) = steps.to_le_bytes().into_iter().fold((0, 0), |(dip, change): (i32, i32), byte| {
            let (byte_dip, byte_change) = BYTE_PROFILES[usize::from(byte)];
            (dip.min(change + i32::from(byte_dip)), change + i32::from(byte_change))
        });
        self.depth(first).wrapping_add_signed(dip)
    }
}

/// For eight steps: the lowest change in depth on the way, and the change at the end.
static BYTE_PROFILES: [(i8, i8); 256] = {
    let mut table = [(0, 0); 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        let (dip, change) = &mut table[entry / 8];
        *change += if (entry / 8) >> (entry % 8) & 1 == 1 { 1 } else { -1 };
        *dip = if *change < *dip { *change } else { *dip };
        entry += 1;
    }
    table
};
