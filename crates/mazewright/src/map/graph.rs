//! What the general algorithms need to know about a map, whatever its shape.

use crate::base::cost::Scale;
use crate::base::geometry::{Direction, Directions, Point};
use crate::store::bits::Bits;
use crate::store::layout::Layout;

/// A map under one rule of movement. Positions are slots of its [`Layout`].
pub(crate) trait Graph {
    fn layout(&self) -> Layout;

    /// The slots where something can stand.
    fn open(&self) -> &Bits;

    /// The directions in which a slot has a side, whether or not it is open.
    fn sides(&self, slot: usize) -> Directions;

    /// The directions in which one can leave a slot.
    fn exits(&self, slot: usize) -> Directions;

    /// The directions from which one can enter a slot. They differ from the exits only beside water.
    fn entries(&self, slot: usize) -> Directions;

    /// The directions in which a slot is joined to a neighbour one way or the other.
    #[inline]
    fn links(&self, slot: usize) -> Directions {
        Directions(self.exits(slot).0 | self.entries(slot).0)
    }

    fn step(&self, slot: usize, direction: Direction) -> usize;

    /// The direction that undoes a step from `slot`.
    fn way_back(&self, slot: usize, direction: Direction) -> Direction;

    /// Whether a step in this direction costs √2.
    fn is_diagonal(&self, direction: Direction) -> bool;

    fn terrain(&self, slot: usize) -> u8;

    fn scale(&self) -> Scale;

    /// A lower bound on the cost of crossing so many columns and rows.
    fn least_cost(&self, gap: (u32, u32)) -> u64;

    /// Where a position lies on the page.
    fn spot(&self, at: Point) -> (f64, f64) {
        (at.x.into(), at.y.into())
    }

    /// How far it is across and down the page with no walls between. Only the order of the results means anything.
    #[inline]
    fn closeness(&self, (across, down): (f64, f64)) -> u64 {
        self.scale().across((across as u32, down as u32))
    }

    fn closeness_of(&self, from: Point, to: Point) -> u64 {
        let (from, to) = (self.spot(from), self.spot(to));
        self.closeness(((from.0 - to.0).abs(), (from.1 - to.1).abs()))
    }

    /// The cost of entering `slot` by a step in `direction` or its opposite.
    #[inline]
    fn entry_cost(&self, slot: usize, direction: Direction) -> u64 {
        let scale = self.scale();
        u64::from(self.terrain(slot)) * if self.is_diagonal(direction) { scale.diagonal } else { scale.straight }
    }

    #[inline]
    fn point(&self, slot: usize) -> Point {
        self.layout().point(slot)
    }

    /// The direction of the legal step from one slot to another, if there is one.
    fn direction_between(&self, from: usize, to: usize) -> Option<Direction> {
        self.exits(from).find(|&direction| self.step(from, direction) == to)
    }
}
