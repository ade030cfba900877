//! The land that the tuned searches run on: a whole grid's, or a small copy of part of it.

use crate::base::cost::Scale;
use crate::base::geometry::{Direction, Directions};
use crate::base::moves::Moves;
use crate::map::grid::{Grid, exits_table, window};
use crate::store::bits::Bits;

/// Padded rows of land, on which every step can be taken both ways.
#[derive(Clone, Copy)]
pub(crate) struct Ground<'a> {
    pub(crate) open: &'a Bits,
    /// Each slot's cost less one. Empty if no tile costs more than 1.
    pub(crate) surcharges: &'a [u8],
    pub(crate) stride: usize,

    pub(crate) moves: Moves,
}

impl<'a> Ground<'a> {
    pub(crate) fn land_of(grid: &'a Grid, moves: Moves) -> Self {
        Self { open: grid.land_bits(), surcharges: grid.surcharges(), stride: grid.layout().stride(), moves }
    }

    #[inline(always)]
    pub(crate) fn exits(&self, slot: usize) -> Directions {
        exits_table(self.moves)[window(self.open, self.stride, slot)]
    }

    #[inline(always)]
    pub(crate) fn cost(&self, slot: usize) -> u64 {
        self.surcharges.get(slot).map_or(1, |&surcharge| u64::from(surcharge) + 1)
    }

    /// Calls `step` with the direction of each step from a slot down to a seed of a search. Among equals it keeps its
    /// heading.
    ///
    /// `known` gives a slot's cost, or a huge one. If `IS_BACKWARD`, it is that of walking to the seed, and not from
    /// it.
    #[inline]
    pub(crate) fn descend<const IS_BACKWARD: bool>(
        &self,
        scale: Scale,
        mut slot: usize,
        known: impl Fn(usize) -> u64,
        mut step: impl FnMut(Direction),
    ) {
        let mut heading = Direction::North;
        while known(slot) > 0 {
            let by_way_of = |direction: Direction| {
                let next = self.step(slot, direction);
                let entered = if IS_BACKWARD { next } else { slot };
                known(next).saturating_add(self.cost(entered) * scale.step(direction))
            };
            let mut exits = self.exits(slot);
            if !exits.has(heading) || by_way_of(heading) > known(slot) {
                heading = exits
                    .find(|&direction| by_way_of(direction) <= known(slot))
                    .expect("some neighbour gave the slot its cost");
            }
            slot = self.step(slot, heading);
            step(heading);
        }
    }

    #[inline(always)]
    pub(crate) fn step(&self, slot: usize, direction: Direction) -> usize {
        let (dx, dy) = direction.delta();
        slot.wrapping_add_signed(dy as isize * self.stride as isize + dx as isize)
    }
}
