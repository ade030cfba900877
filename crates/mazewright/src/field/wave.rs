//! A breadth-first field for 4-way moves without terrain, with no branch that depends on the map.
//!
//! Invariant: a slot's byte in `fresh` is 1 if it is open and has not been queued. Each neighbour is always written to
//! the end of the queue, and that byte says whether the end then moves on.

use crate::bits::to_bytes;
use crate::error::Result;
use crate::grid::Grid;
use crate::layout::Revision;
use crate::limits::grow;

#[derive(Clone, Default)]
pub(super) struct Wave {
    fresh: Vec<u8>,
    steps: Vec<u32>,
    queue: Vec<u32>,
    queued: usize,
    /// The grid that `fresh` was filled from.
    revision: Revision,
}

impl Wave {
    pub(super) fn spread(&mut self, grid: &Grid, sources: impl Iterator<Item = usize>, range: u64) -> Result<()> {
        self.reset(grid)?;
        let stride = grid.layout().stride();
        let (fresh, steps, queue) = (&mut self.fresh[..], &mut self.steps[..], &mut self.queue[..]);
        let mut end = 0;
        for source in sources {
            queue[end] = source as u32;
            end += usize::from(std::mem::take(&mut fresh[source]));
        }
        let (mut next, mut ring_end, mut distance) = (0, end, 0);
        while next < end {
            distance += u32::from(next == ring_end);
            ring_end = if next == ring_end { end } else { ring_end };
            if u64::from(distance) == range {
                break;
            }
            let slot = queue[next] as usize;
            next += 1;
            steps[slot] = distance;
            let (around, tail) = (&mut fresh[slot - stride..=slot + stride], &mut queue[end..end + 4]);
            let mut added = 0;
            for offset in [0, stride - 1, stride + 1, 2 * stride] {
                tail[added & 3] = (slot - stride + offset) as u32;
                added += usize::from(std::mem::take(&mut around[offset]));
            }
            end += added;
        }
        queue[next..end].iter().for_each(|&slot| steps[slot as usize] = distance);
        self.queued = end;
        Ok(())
    }

    fn reset(&mut self, grid: &Grid) -> Result<()> {
        let (open, slots) = (grid.open_bits().words(), grid.layout().slots());
        if self.revision == grid.revision() && self.queued < slots / 16 {
            self.queue[..self.queued].iter().for_each(|&slot| self.fresh[slot as usize] = 1);
            return Ok(());
        }
        self.revision = Revision::default();
        grow(&mut self.fresh, open.len() * 64)?;
        grow(&mut self.steps, slots)?;
        grow(&mut self.queue, slots + 4)?;
        self.fresh.as_chunks_mut().0.iter_mut().zip(open).for_each(|(bytes, &word)| *bytes = to_bytes(word));
        self.revision = grid.revision();
        Ok(())
    }

    /// The number of steps from an open slot to a source.
    #[inline]
    pub(super) fn steps(&self, slot: usize) -> Option<u32> {
        (self.fresh[slot] == 0).then(|| self.steps[slot])
    }

    pub(super) fn reached(&self) -> &[u32] {
        &self.queue[..self.queued]
    }
}
