//! The land that the tuned searches run on: a whole grid's, or a small copy of part of it.

use crate::base::cost::{Cost, Scale};
use crate::base::geometry::{Direction, Directions, Point};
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
    moves: Moves,
    exits: &'static [Directions; 512],
}

impl<'a> Ground<'a> {
    #[inline]
    pub(crate) fn new(open: &'a Bits, surcharges: &'a [u8], stride: usize, moves: Moves) -> Self {
        Self { open, surcharges, stride, moves, exits: exits_table(moves) }
    }

    #[inline]
    pub(crate) fn land_of(grid: &'a Grid, moves: Moves) -> Self {
        Self::new(grid.land_bits(), grid.surcharges(), grid.layout().stride(), moves)
    }

    /// The directions are those in the array.
    #[inline(always)]
    pub(crate) fn exits(&self, slot: usize) -> Directions {
        let exits = self.exits[window(self.open, self.stride, slot)];
        let Some(stagger) = self.moves.stagger() else { return exits };
        let (slot, stride) = ((slot - self.stride - 1) as u32, self.stride as u32);
        exits & stagger.neighbours(Point::new(slot % stride, slot / stride))
    }

    #[inline(always)]
    pub(crate) fn cost(&self, slot: usize) -> u64 {
        self.surcharges.get(slot).map_or(1, |&surcharge| u64::from(surcharge) + 1)
    }

    /// Where a step leads, and its cost.
    #[inline(always)]
    pub(crate) fn priced_step(&self, slot: usize, direction: Direction) -> (usize, Cost) {
        let next = self.step(slot, direction);
        (next, Cost::of_step(direction.is_diagonal() && self.moves.has_long_diagonals(), self.cost(next) as u8))
    }

    /// Calls `step` with the direction of each step from a slot down to a seed of a search. Among equals it keeps its
    /// heading.
    ///
    /// `known` gives a slot's cost, or a huge one. If `is_backward`, it is that of walking to the seed, and not from
    /// it.
    #[inline]
    pub(crate) fn descend(
        &self,
        is_backward: bool,
        scale: Scale,
        mut slot: usize,
        known: impl Fn(usize) -> u64,
        mut step: impl FnMut(Direction),
    ) {
        let mut heading = Direction::North;
        while known(slot) > 0 {
            let by_way_of = |direction: Direction| {
                let next = self.step(slot, direction);
                let entered = if is_backward { next } else { slot };
                known(next).saturating_add(self.cost(entered) * scale.step(direction))
            };
            let exits = self.exits(slot);
            if !exits.has(heading) || by_way_of(heading) > known(slot) {
                let mut best = exits.filter(|&direction| by_way_of(direction) <= known(slot));
                heading = best.next().expect("some neighbour gave the slot its cost");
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
