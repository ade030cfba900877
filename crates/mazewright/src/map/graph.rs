//! What the general algorithms need to know about a map, whatever its shape.

use crate::base::area::Area;
use crate::base::cost::{Cost, Scale};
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

    /// The directions from which one can enter a slot. They differ from the exits only beside water and one-way tiles.
    fn entries(&self, slot: usize) -> Directions;

    /// The directions in which a slot is joined to a neighbour one way or the other.
    #[inline]
    fn joins(&self, slot: usize) -> Directions {
        Directions(self.exits(slot).0 | self.entries(slot).0)
    }

    fn step(&self, slot: usize, direction: Direction) -> usize;

    /// The direction that undoes a step from `slot`.
    fn way_back(&self, slot: usize, direction: Direction) -> Direction;

    /// The far end and the cost of each link that leaves a slot.
    #[inline]
    fn links_from(&self, _: usize) -> impl Iterator<Item = (usize, Cost)> {
        std::iter::empty()
    }

    /// The same for the links that arrive at a slot.
    #[inline]
    fn links_into(&self, _: usize) -> impl Iterator<Item = (usize, Cost)> {
        std::iter::empty()
    }

    /// Where each step and each link from a slot leads, and its cost.
    #[inline]
    fn moves_from(&self, slot: usize) -> impl Iterator<Item = (usize, Cost)> {
        self.exits(slot).map(move |direction| {
            let next = self.step(slot, direction);
            (next, self.cost_into(next, direction))
        })
    }

    /// Where each step and each link into a slot comes from, and its cost.
    #[inline]
    fn moves_into(&self, slot: usize) -> impl Iterator<Item = (usize, Cost)> {
        let terrain = self.terrain(slot);
        self.entries(slot).map(move |side| (self.step(slot, side), Cost::of_step(self.is_long(side), terrain)))
    }

    /// The slots that are joined to a slot one way or the other, by a step or a link. One may come several times.
    #[inline]
    fn joined(&self, slot: usize) -> impl Iterator<Item = usize> {
        let linked = self.links_from(slot).chain(self.links_into(slot)).map(|(end, _)| end);
        self.joins(slot).map(move |side| self.step(slot, side)).chain(linked)
    }

    /// The cost of the cheapest move from one position to another. There must be one.
    #[inline]
    fn cost_between(&self, from: Point, to: Point) -> Cost {
        let is_long = from.direction_to(to).is_some_and(|direction| self.is_long(direction));
        Cost::of_step(is_long, self.terrain(self.layout().slot(to)))
    }

    /// Whether a step in this direction passes between two corners.
    #[inline]
    fn is_diagonal(&self, _: Direction) -> bool {
        false
    }

    /// Whether a step in this direction costs √2.
    #[inline]
    fn is_long(&self, _: Direction) -> bool {
        false
    }

    fn terrain(&self, slot: usize) -> u8;

    fn scale(&self) -> Scale;

    /// A lower bound on the cost of walking to an area with no link.
    fn least_cost(&self, from: Point, to: Area) -> u64;

    /// Where a position lies on the page.
    fn spot(&self, at: Point) -> (f64, f64) {
        (at.x.into(), at.y.into())
    }

    /// The same, with the copies of it that lie beyond joined edges.
    fn spots(&self, at: Point) -> impl Iterator<Item = (f64, f64)> {
        std::iter::once(self.spot(at))
    }

    /// How far it is across and down the page with no walls between. Only the order of the results means anything.
    #[inline]
    fn closeness(&self, (across, down): (f64, f64)) -> u64 {
        self.scale().across((across as u32, down as u32))
    }

    fn closeness_of(&self, from: Point, to: Point) -> u64 {
        let from = self.spot(from);
        self.spots(to).map(|to| self.closeness(((from.0 - to.0).abs(), (from.1 - to.1).abs()))).min().unwrap_or(0)
    }

    /// The cost of entering `slot` by a step in `direction` or its opposite.
    #[inline]
    fn cost_into(&self, slot: usize, direction: Direction) -> Cost {
        Cost::of_step(self.is_long(direction), self.terrain(slot))
    }

    /// The same on the graph's scale.
    #[inline]
    fn entry_cost(&self, slot: usize, direction: Direction) -> u64 {
        let scale = self.scale();
        u64::from(self.terrain(slot)) * if self.is_long(direction) { scale.diagonal } else { scale.straight }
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
