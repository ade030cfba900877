//! What tiles cost, and the range of costs among the open ones.

use crate::base::error::Result;
use crate::store::bits::Bits;
use crate::store::limits::zeroed;

#[derive(Clone)]
pub(super) struct Terrain {
    /// Each slot's cost less one. Empty until some tile costs more than 1.
    surcharges: Vec<u8>,
    /// How many open tiles have each surcharge. Empty while `surcharges` is.
    counts: Vec<u32>,
    /// The least and the greatest cost of an open tile.
    range: (u8, u8),
}

impl Terrain {
    pub(super) fn plain() -> Self {
        Self { surcharges: Vec::new(), counts: Vec::new(), range: (1, 1) }
    }

    /// How many surcharges a grid has. With the spare one, a row of four can be read beside any tile.
    pub(super) fn length(slots: usize) -> usize {
        slots + 1
    }

    /// Every slot that is not open must have a surcharge of 0.
    pub(super) fn of_surcharges(surcharges: Vec<u8>, open: &Bits) -> Self {
        // With one tally, a run of equal costs would wait for each of its own increments.
        let mut tallies = [[0_u32; 256]; 8];
        let (chunks, rest) = surcharges.as_chunks::<8>();
        for chunk in chunks {
            for (tally, &surcharge) in tallies.iter_mut().zip(chunk) {
                tally[usize::from(surcharge)] += 1;
            }
        }
        for &surcharge in rest {
            tallies[0][usize::from(surcharge)] += 1;
        }
        let mut counts: Vec<u32> = (0..256).map(|index| tallies.iter().map(|tally| tally[index]).sum()).collect();
        counts[0] -= (surcharges.len() - open.count_ones()) as u32;
        Self { range: range_of(&counts), surcharges, counts }
    }

    #[inline]
    pub(super) fn cost(&self, slot: usize) -> u8 {
        self.surcharges.get(slot).map_or(1, |surcharge| surcharge + 1)
    }

    #[inline]
    pub(super) fn surcharges(&self) -> &[u8] {
        &self.surcharges
    }

    #[inline]
    pub(super) fn range(&self) -> (u8, u8) {
        self.range
    }

    pub(super) fn is_even_but_for_one_in(&self, tiles: u32) -> bool {
        let Some(counts) = self.counts.get(usize::from(self.range.0 - 1)..usize::from(self.range.1)) else {
            return true;
        };
        let dearer: u32 = counts[1..].iter().sum();
        dearer <= (counts[0] + dearer) / tiles
    }

    pub(super) fn set_cost(&mut self, slot: usize, cost: u8, open: &Bits, slots: usize) -> Result<()> {
        if self.surcharges.is_empty() {
            self.surcharges = zeroed(Self::length(slots))?;
            self.counts = vec![0; 256];
            self.counts[0] = open.count_ones() as u32;
        }
        let old = std::mem::replace(&mut self.surcharges[slot], cost - 1);
        if open.get(slot) {
            self.count(cost - 1, true);
            self.count(old, false);
        }
        Ok(())
    }

    /// Takes note that a slot has been opened or closed.
    pub(super) fn set_open(&mut self, slot: usize, is_open: bool) {
        if let Some(&surcharge) = self.surcharges.get(slot) {
            self.count(surcharge, is_open);
        }
    }

    fn count(&mut self, surcharge: u8, is_gained: bool) {
        let count = &mut self.counts[usize::from(surcharge)];
        let old = *count;
        *count = if is_gained { old + 1 } else { old - 1 };
        if old == 0 || *count == 0 {
            self.range = range_of(&self.counts);
        }
    }
}

fn range_of(counts: &[u32]) -> (u8, u8) {
    let cost = |surcharge: Option<usize>| surcharge.map_or(1, |surcharge| surcharge as u8 + 1);
    (cost(counts.iter().position(|&count| count > 0)), cost(counts.iter().rposition(|&count| count > 0)))
}
