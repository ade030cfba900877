//! A breadth-first field for 4-way moves without terrain, with hardly a branch that depends on the map.
//!
//! Invariant: a slot's byte in `fresh` is 1 if it is open and has not been queued. Tiles are taken sixteen at a time.
//! Their neighbours' bytes are gathered into one word, and its set bits say which of them join the queue.

use crate::base::error::Result;
use crate::map::grid::Grid;
use crate::store::bits::{ones, to_bytes};
use crate::store::limits::grow;

/// Four bits a tile fill a word.
const BATCH: usize = 16;

#[derive(Clone, Default)]
pub(super) struct Wave {
    fresh: Vec<u8>,
    steps: Vec<u32>,
    queue: Vec<u32>,
    queued: usize,
}

impl Wave {
    /// `edited` lists the slots that have changed since the last call, if that is known.
    pub(super) fn spread(
        &mut self,
        grid: &Grid,
        edited: Option<impl Iterator<Item = usize>>,
        sources: impl Iterator<Item = usize>,
        range: u64,
    ) -> Result<()> {
        self.reset(grid, edited)?;
        let stride = grid.layout().stride();
        let fresh = &mut self.fresh[..];
        let steps = &mut self.steps[..];
        let queue = &mut self.queue[..];
        let mut end = 0;
        for source in sources {
            queue[end] = source as u32;
            end += usize::from(std::mem::take(&mut fresh[source]));
        }
        let mut ring = 0..end;
        let mut distance = 0;
        queue[..end].iter().for_each(|&source| steps[source as usize] = 0);
        let offsets = [0, stride - 1, stride + 1, 2 * stride];
        while !ring.is_empty() && u64::from(distance) < range {
            distance += 1;
            // Each ring runs the other way round from the last, and so begins among what is still in the cache.
            for first in ring.clone().step_by(BATCH).rev() {
                let last = ring.end.min(first + BATCH) - 1;
                let mut found = 0_u64;
                for &slot in &queue[first..=last] {
                    let around = &mut fresh[slot as usize - stride..][..=2 * stride];
                    let [north, west, east, south] =
                        offsets.map(|offset| u64::from(std::mem::take(&mut around[offset])));
                    found = found << 4 | (north + 2 * west + 4 * (east + 2 * south));
                }
                for bit in ones(found) {
                    let slot = queue[last - bit / 4] as usize - stride + offsets[bit % 4];
                    debug_assert!(grid.open_bits().get(slot), "a wall was fresh");
                    queue[end] = slot as u32;
                    steps[slot] = distance;
                    end += 1;
                }
            }
            ring = ring.end..end;
        }
        self.queued = end;
        Ok(())
    }

    fn reset(&mut self, grid: &Grid, edited: Option<impl Iterator<Item = usize>>) -> Result<()> {
        let (open, slots) = (grid.open_bits().words(), grid.layout().slots());
        if let Some(edited) = edited.filter(|_| self.queued < slots / 16) {
            self.queue[..self.queued].iter().for_each(|&slot| self.fresh[slot as usize] = 1);
            edited.for_each(|slot| self.fresh[slot] = grid.open_bits().get(slot).into());
            return Ok(());
        }
        grow(&mut self.fresh, open.len() * 64)?;
        grow(&mut self.steps, slots)?;
        grow(&mut self.queue, slots)?;
        self.fresh.as_chunks_mut().0.iter_mut().zip(open).for_each(|(bytes, &word)| *bytes = to_bytes(word));
        Ok(())
    }

    /// The number of steps from an open slot to a source.
    #[inline]
    pub(super) fn steps(&self, slot: usize) -> Option<u32> {
        (self.fresh[slot] == 0).then(|| self.steps[slot])
    }

    #[inline]
    pub(super) fn for_each(&self, mut visit: impl FnMut(usize, u32)) {
        self.reached().iter().for_each(|&slot| visit(slot as usize, self.steps[slot as usize]));
    }

    pub(super) fn reached(&self) -> &[u32] {
        &self.queue[..self.queued]
    }
}
