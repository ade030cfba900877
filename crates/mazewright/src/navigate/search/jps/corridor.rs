//! Corridor following: a tile with just two straight exits offers no choice, so it is walked and never queued.
//!
//! Invariant: a route through such a tile uses both its exits. So a corridor need not be stored, and can be walked
//! back again from its far end. In a narrow maze this leaves only the junctions for the queue.

use crate::base::geometry::{Direction, Directions, Point};
use crate::base::moves::Moves;
use crate::map::grid::Grid;

/// The way on, if a tile with these exits is part of a corridor that was entered by `arrival`.
#[inline]
pub(super) const fn other_end(exits: Directions, arrival: Direction) -> Option<Direction> {
    let others = exits.without(arrival.opposite()).0;
    let is_corridor =
        exits.0 & !Directions::STRAIGHT.0 == 0 && exits.has(arrival.opposite()) && others.is_power_of_two();
    if is_corridor { Some(Direction::from_index(others.trailing_zeros() as u8)) } else { None }
}

/// Appends the tiles back from an arrival to the mouth of the corridor behind it, or to `parent`. Returns the last.
#[inline]
pub(super) fn retrace(
    grid: &Grid,
    moves: Moves,
    (mut at, arrival): (Point, Direction),
    parent: usize,
    points: &mut Vec<Point>,
) -> Point {
    let mut slot = grid.layout().slot(at);
    let mut heading = Some(arrival.opposite());
    while let Some(back) = heading.filter(|_| slot != parent) {
        at = at.step(back);
        slot = grid.layout().step(slot, back);
        points.push(at);
        heading = other_end(grid.land_exits(slot, moves), back);
    }
    at
}
