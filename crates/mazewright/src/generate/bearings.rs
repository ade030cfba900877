//! Where cells lie on the page, in whole numbers, because seeds depend on it.

use crate::base::geometry::{Direction, Point};
use crate::map::maze::topology::{Shape, Topology};

/// Positions are in these parts of a cell.
pub(super) const PARTS: i64 = 1024;

pub(super) type Position = [i64; 2];

pub(super) fn distance(one: Position, other: Position) -> u64 {
    let squares = [0, 1].map(|axis| u128::from(one[axis].abs_diff(other[axis])).pow(2));
    (squares[0] + squares[1]).isqrt() as u64
}

/// The sine of `part / whole` of a turn, in parts, by Bhaskara's formula. It is right to two of them.
fn sine(part: i64, whole: i64) -> i64 {
    let doubled = 2 * part.rem_euclid(whole);
    let product = doubled % whole * (whole - doubled % whole);
    let size = PARTS * 16 * product / (5 * whole * whole - 4 * product);
    if doubled < whole { size } else { -size }
}

/// The middle of a cell.
pub(super) fn position(topology: &Topology, slot: usize) -> Position {
    position_of(topology, topology.layout.point(slot))
}

/// The middle of the place beyond a side, which may be off the lattice. It is not for circles.
fn beyond(topology: &Topology, slot: usize, side: Direction) -> Position {
    let [x, y] = position(topology, slot);
    let (right, down) = side.delta();
    match topology.shape {
        Shape::Hex if down != 0 => [x + i64::from(right) * PARTS / 2, y + i64::from(down) * 887],
        _ => position_of(topology, topology.layout.point(slot).step(side)),
    }
}

fn position_of(topology: &Topology, at: Point) -> Position {
    let [x, y] = [at.x, at.y].map(|index| i64::from(index.cast_signed()));
    match topology.shape {
        Shape::Square => [x * PARTS, y * PARTS],
        Shape::Hex => [(2 * x + (y & 1)) * PARTS / 2, y * 887],
        Shape::Triangle => [x * 717, (3 * y + 2 - ((x ^ y) & 1)) * 414],
        Shape::Circle if y == 0 => [0, 0],
        Shape::Circle => {
            let ring = i64::from(topology.ring_size(at.y));
            let [across, up] = [0, ring].map(|quarter| sine(4 * x + 2 + quarter, 4 * ring));
            [across, -up].map(|share| share * (10 * y + 3) / 10)
        }
    }
}

/// Whether an outer side faces away from a place, to within about 40 degrees.
pub(super) fn faces_away(topology: &Topology, (slot, side): (usize, Direction), place: Position) -> bool {
    if topology.shape == Shape::Circle {
        return true;
    }
    let from = position(topology, slot);
    let beyond = beyond(topology, slot, side);
    let ahead: i64 = [0, 1].map(|axis| (beyond[axis] - from[axis]) * (from[axis] - place[axis])).iter().sum();
    4 * ahead >= 3 * (distance(from, beyond) * distance(from, place)) as i64
}

/// Whether a straight line out through an outer side keeps clear of every other cell, so that a way in can be drawn there.
pub(super) fn is_exposed(topology: &Topology, (slot, side): (usize, Direction)) -> bool {
    if topology.shape == Shape::Circle {
        return true;
    }
    let from = position(topology, slot);
    let beyond = beyond(topology, slot, side);
    let length = distance(from, beyond) as i64;
    let [right, down] = [beyond[0] - from[0], beyond[1] - from[1]];
    topology.cells.ones().all(|other| {
        let [x, y] = position(topology, other);
        let ahead = ((x - from[0]) * right + (y - from[1]) * down) / length;
        let aside = ((x - from[0]) * down - (y - from[1]) * right) / length;
        ahead < PARTS / 4 || aside.abs() > 4 * PARTS / 5
    })
}
