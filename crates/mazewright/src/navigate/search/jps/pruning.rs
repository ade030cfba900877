//! Which directions are worth trying from a tile, given how it was reached.

use std::sync::OnceLock;

use super::corridor::other_end;
use crate::base::geometry::{Direction, Directions, Point};
use crate::base::moves::{Corners, Moves};
use crate::map::grid::exits_of;

/// The two rays that branch from each tile of a spine, or `None` if `direction` is itself a ray.
#[inline(always)]
pub(crate) const fn rays_of(moves: Moves, direction: Direction) -> Option<[Direction; 2]> {
    match direction {
        Direction::North | Direction::South if !moves.has_diagonals() => Some([Direction::West, Direction::East]),
        _ if direction.is_diagonal() => Some([direction.turned(7), direction.turned(1)]),
        _ => None,
    }
}

/// Where the spine ends and the ray begins, on the open way from one tile to another.
#[inline]
pub(crate) fn bend(moves: Moves, from: Point, to: Point) -> Point {
    if !moves.has_diagonals() {
        return Point::new(from.x, to.y);
    }
    let (columns, rows) = from.gap(to);
    let toward = |from: u32, to: u32| if to > from { from + columns.min(rows) } else { from - columns.min(rows) };
    Point::new(toward(from.x, to.x), toward(from.y, to.y))
}

/// The directions that continue a route in its usual order.
pub(super) const fn natural(moves: Moves, arrival: Direction) -> Directions {
    match rays_of(moves, arrival) {
        Some([left, right]) => Directions::NONE.with(arrival).with(left).with(right),
        None => Directions::NONE.with(arrival),
    }
}

/// The natural directions, and those that a wall forces because the usual order cannot reach them as cheaply.
fn onward(moves: Moves, arrival: Direction, window: usize) -> Directions {
    let open = exits_of(window, Moves::Eight(Corners::Always));
    let is_ray = rays_of(moves, arrival).is_none();
    let mut wanted = natural(moves, arrival);
    // An eighth of a turn to the right, and to the left.
    for eighth in [1, 7] {
        let [ahead_side, side, behind_side] = [1, 2, 3].map(|eighths| arrival.turned(eighths * eighth));
        wanted = match (moves.cuts_corners(), is_ray) {
            (false, true) if open.has(side) && !open.has(behind_side) => wanted.with(side).with(ahead_side),
            (true, true) if !open.has(side) => wanted.with(ahead_side),
            (true, false) if !open.has(behind_side) => wanted.with(side),
            _ => wanted,
        };
    }
    Directions(wanted.0 & exits_of(window, moves).0)
}

/// What to do on arriving at a tile.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) onward: Directions,
    /// If the tile is part of a corridor, its other end.
    pub(super) corridor: Option<Direction>,
}

/// By arrival and window.
pub(super) type Choices = [[Choice; 512]; 8];

pub(super) fn choices(moves: Moves) -> &'static Choices {
    static TABLES: [OnceLock<Choices>; 4] = [const { OnceLock::new() }; 4];
    let choice = |arrival, window| Choice {
        onward: onward(moves, arrival, window),
        corridor: other_end(exits_of(window, moves), arrival).filter(|_| !moves.cuts_corners()),
    };
    TABLES[moves.index()]
        .get_or_init(|| Direction::ALL.map(|arrival| std::array::from_fn(|window| choice(arrival, window))))
}
