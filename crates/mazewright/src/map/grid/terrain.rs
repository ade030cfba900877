//! What tiles cost, and the range of costs among the open ones.

use crate::base::error::Result;
use crate::store::bits::Bits;
use crate::store::limits::zeroed;
use crate::store::plane::Plane;
use crate::store::tally::Tally;

#[derive(Clone, Default)]
pub(super) struct Terrain {
    /// The low byte of each slot's cost less one. Empty until some tile costs more than 1.
    surcharges: Vec<u8>,
    high_bytes: Plane,
    /// Of the open tiles. Empty while `surcharges` is.
    pub(super) tally: Tally,
}

impl Terrain {
    /// How many surcharges a grid has. With the spare ones, a row of vectors can be read from any tile on.
    pub(super) fn length(slots: usize) -> usize {
        slots + 64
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
        let closed = (surcharges.len() - open.count_ones()) as u64;
        let count = |index: usize| tallies.iter().map(|tally| u64::from(tally[index])).sum::<u64>();
        let tally = Tally::of([0, count(0) - closed].into_iter().chain((1..256).map(count)));
        Self { surcharges, high_bytes: Plane::default(), tally }
    }

    #[inline]
    pub(super) fn cost(&self, slot: usize) -> u16 {
        self.surcharges.get(slot).map_or(1, |&low| u16::from_le_bytes([low, self.high_bytes.get(slot)]) + 1)
    }

    #[inline]
    pub(super) fn surcharges(&self) -> &[u8] {
        &self.surcharges
    }

    /// Whether the surcharges alone do not tell the cost of some tile, open or not.
    #[inline]
    pub(super) fn has_high_bytes(&self) -> bool {
        !self.high_bytes.is_blank()
    }

    #[inline]
    pub(super) fn range(&self) -> (u16, u16) {
        self.tally.range().unwrap_or((1, 1))
    }

    pub(super) fn set_cost(&mut self, slot: usize, cost: u16, open: &Bits, slots: usize) -> Result<()> {
        if self.surcharges.is_empty() {
            self.surcharges = zeroed(Self::length(slots))?;
            self.tally.add(1, open.count_ones() as u64);
        }
        let (old, [low, high]) = (self.cost(slot), (cost - 1).to_le_bytes());
        self.high_bytes.put(slot, high, slots)?;
        self.surcharges[slot] = low;
        if open.get(slot) {
            self.tally.replace(old, cost);
        }
        Ok(())
    }

    /// Takes note that a slot has been opened or closed.
    pub(super) fn set_open(&mut self, slot: usize, is_open: bool) {
        match self.cost(slot) {
            _ if self.surcharges.is_empty() => {}
            cost if is_open => self.tally.add(cost, 1),
            cost => self.tally.replace(cost, 0),
        }
    }
}
