//! A field for 4-way moves on terrain, which queues each tile just once.
//!
//! Tiles are ordered by their cost to a source *with their own tile paid for*. That is the cost of each neighbour that
//! steps onto them, so the first tile to touch a neighbour settles it.
//!
//! Invariant: a slot's byte in `fresh` is its cost if it is open and has not been queued, and otherwise 0.

use crate::base::error::Result;
use crate::map::grid::Grid;
use crate::store::bits::{from_bytes, ones, to_bytes};
use crate::store::limits::grow;
use crate::store::ring::Ring;

/// Four bits a tile fill a word.
const BATCH: usize = 16;

#[derive(Clone, Default)]
pub(super) struct FourWayField {
    fresh: Vec<u8>,
    /// Each slot's cost, if it is open and not fresh.
    costs: Vec<u32>,
    queue: Ring<u32>,
    reached: Vec<u32>,
}

impl FourWayField {
    /// Whether no cost on this grid can be too great.
    pub(super) fn suits(grid: &Grid) -> bool {
        grid.has_byte_costs()
            && grid.dearest() <= u8::MAX.into()
            && grid.layout().slots() as u64 * u64::from(grid.dearest()) <= u32::MAX.into()
    }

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
        let (fresh, costs) = (&mut self.fresh[..], &mut self.costs[..]);
        self.queue.reset(0, grid.dearest().into());
        for source in sources {
            let own = std::mem::take(&mut fresh[source]);
            if own > 0 {
                costs[source] = 0;
                self.queue.push(own.into(), source as u32);
            }
        }
        let offsets = [0, stride - 1, stride + 1, 2 * stride];
        while let Some((cost, bucket)) = self.queue.front() {
            let first = self.reached.len();
            self.reached.append(bucket);
            if cost > range {
                continue;
            }
            for batch in self.reached[first..].chunks(BATCH) {
                let mut own = [0; 4 * BATCH];
                for (own, &slot) in own.as_chunks_mut().0.iter_mut().zip(batch) {
                    let around = &mut fresh[slot as usize - stride..][..=2 * stride];
                    *own = offsets.map(|offset| std::mem::take(&mut around[offset]));
                }
                for bit in ones(from_bytes(&own)) {
                    let slot = batch[bit / 4] as usize - stride + offsets[bit % 4];
                    costs[slot] = cost as u32;
                    self.queue.push(cost + u64::from(own[bit]), slot as u32);
                }
            }
        }
        Ok(())
    }

    fn reset(&mut self, grid: &Grid, edited: Option<impl Iterator<Item = usize>>) -> Result<()> {
        let (open, slots) = (grid.open_bits(), grid.layout().slots());
        match edited.filter(|_| self.reached.len() < slots / 16) {
            Some(edited) => {
                for slot in self.reached.iter().map(|&slot| slot as usize).chain(edited) {
                    self.fresh[slot] = u8::from(open.get(slot)) * grid.terrain(slot) as u8;
                }
            }
            None => {
                grow(&mut self.fresh, slots + 64)?;
                grow(&mut self.costs, slots)?;
                for ((fresh, surcharges), &word) in
                    self.fresh.chunks_mut(64).zip(grid.surcharges().chunks(64)).zip(open.words())
                {
                    for ((fresh, surcharge), is_open) in fresh.iter_mut().zip(surcharges).zip(to_bytes(word)) {
                        *fresh = surcharge.wrapping_add(1) & is_open.wrapping_neg();
                    }
                }
            }
        }
        self.reached.clear();
        Ok(())
    }

    /// The cost from an open slot to a source.
    #[inline]
    pub(super) fn cost(&self, slot: usize) -> Option<u32> {
        (self.fresh[slot] == 0).then(|| self.costs[slot])
    }

    pub(super) fn reached(&self) -> &[u32] {
        &self.reached
    }
}
