//! Crossings, where one corridor passes under another.
//!
//! A crossing is a cell of the upper corridor. All its four walls are open, and a step along the lower corridor goes to
//! the cell beyond it. No two crossings are side by side, so a step passes under one at most.

use super::Maze;
use crate::base::error::Result;
use crate::base::geometry::{Direction, Directions, Point};
use crate::map::maze::topology::Shape;
use crate::store::bits::Bits;

#[inline]
fn axis(side: Direction) -> usize {
    usize::from(matches!(side, Direction::North | Direction::South))
}

impl Maze {
    /// The cells of a [weave](crate::Generator::weave) under which another corridor passes, in reading order.
    ///
    /// Such a cell's [`passages`](Self::passages) are those of the upper corridor. On the lower one, a single step goes
    /// from the cell before it to the cell beyond.
    pub fn crossings(&self) -> impl Iterator<Item = Point> + '_ {
        let cells = self.is_woven().then(|| self.cells());
        cells.into_iter().flatten().filter(|&at| self.is_crossing(self.layout().slot(at)))
    }

    #[inline]
    pub(crate) fn is_woven(&self) -> bool {
        self.tunnels.is_some()
    }

    pub(crate) fn is_crossing(&self, slot: usize) -> bool {
        !self.tunnel_sides(slot).is_empty()
    }

    /// Whether a walk in this direction would go under a slot.
    #[inline]
    pub(crate) fn passes_under(&self, slot: usize, direction: Direction) -> bool {
        self.tunnels.as_ref().is_some_and(|tunnels| tunnels[axis(direction)].get(slot))
    }

    /// The two sides of a crossing that its lower corridor goes through.
    #[inline]
    pub(crate) fn tunnel_sides(&self, slot: usize) -> Directions {
        if !self.is_woven() {
            return Directions::NONE;
        }
        Directions::STRAIGHT.filter(|&side| self.passes_under(slot, side)).collect()
    }

    /// Whether a slot is a square cell with four neighbours, and none of the five is a crossing.
    pub(crate) fn has_room_for_crossing(&self, slot: usize) -> bool {
        let is_plain_cell = |slot: usize| self.open().get(slot) && !self.is_crossing(slot);
        self.shape() == Shape::Square
            && is_plain_cell(slot)
            && Direction::STRAIGHT.into_iter().all(|side| is_plain_cell(self.topology.step(slot, side)))
    }

    /// Only for use while a maze is being made, where there is room.
    pub(crate) fn put_crossing(&mut self, slot: usize, under: Direction) -> Result<()> {
        let slots = self.layout().slots();
        let tunnels = match &mut self.tunnels {
            Some(tunnels) => tunnels,
            none => none.insert(Box::new([Bits::new(slots)?, Bits::new(slots)?])),
        };
        tunnels[axis(under)].set(slot);
        Directions::STRAIGHT.for_each(|side| self.put_passage(slot, side, true));
        Ok(())
    }

    /// Walls up a crossing's lower corridor, which leaves an ordinary cell. Any other slot stays as it is.
    pub(super) fn remove_crossing(&mut self, slot: usize) {
        if !self.is_crossing(slot) {
            return;
        }
        self.tunnel_sides(slot).for_each(|side| self.put_passage(slot, side, false));
        self.tunnels.iter_mut().flat_map(|tunnels| tunnels.iter_mut()).for_each(|plane| plane.put(slot, false));
        self.tunnels.take_if(|tunnels| tunnels.iter().all(|plane| plane.last_one().is_none()));
    }

    /// Opens or closes a step, at both its ends if it passes under a crossing. The maze keeps its revision.
    pub(crate) fn put_step(&mut self, slot: usize, side: Direction, open: bool) {
        self.put_passage(slot, side, open);
        let next = self.topology.step(slot, side);
        if self.passes_under(next, side) {
            self.put_passage(next, side, open);
        }
    }
}
