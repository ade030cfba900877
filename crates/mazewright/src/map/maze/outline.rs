//! Where cells and their sides lie on a page. One unit is about the width of a corridor.

use std::f64::consts::TAU;

use super::topology::{FIRST_RING, Shape, Topology, points_up};
use crate::base::geometry::{Direction, Point};

/// A place on a page, with `y` going down.
pub(crate) type Spot = (f64, f64);

/// One side of a cell, running clockwise around it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Side {
    Line(Spot, Spot),
    /// Angles are in turns, clockwise from the top.
    Arc {
        centre: Spot,
        radius: f64,
        from: f64,
        to: f64,
    },
}

pub(crate) const ROOT_3: f64 = 1.732_050_807_568_877_2;
/// The side of a triangle, chosen so that its corridors look as wide as a square's.
const TRIANGLE: f64 = 1.4;
const TRIANGLE_HEIGHT: f64 = TRIANGLE * ROOT_3 / 2.0;
/// The radius of a circle's middle cell.
const MIDDLE: f64 = 0.8;

impl Side {
    /// The spot a fraction of the way along.
    pub(crate) fn at(self, fraction: f64) -> Spot {
        let mix = |from: f64, to: f64| from + (to - from) * fraction;
        match self {
            Side::Line(from, to) => (mix(from.0, to.0), mix(from.1, to.1)),
            Side::Arc { centre, radius, from, to } => polar(centre, radius, mix(from, to)),
        }
    }

    /// The stretch between two fractions of the way along.
    pub(crate) fn part(self, first: f64, last: f64) -> Side {
        match self {
            Side::Line(..) => Side::Line(self.at(first), self.at(last)),
            Side::Arc { centre, radius, from, to } => {
                Side::Arc { centre, radius, from: from + (to - from) * first, to: from + (to - from) * last }
            }
        }
    }

    pub(crate) fn length(self) -> f64 {
        match self {
            Side::Line(from, to) => (to.0 - from.0).hypot(to.1 - from.1),
            Side::Arc { radius, from, to, .. } => radius * TAU * (to - from).abs(),
        }
    }
}

/// The spot so many times `heading` from another.
pub(crate) fn moved(from: Spot, heading: Spot, times: f64) -> Spot {
    (from.0 + heading.0 * times, from.1 + heading.1 * times)
}

/// The way from one spot to another, at a length of 1.
pub(crate) fn heading(from: Spot, to: Spot) -> Spot {
    let length = Side::Line(from, to).length().max(f64::MIN_POSITIVE);
    ((to.0 - from.0) / length, (to.1 - from.1) / length)
}

fn polar(centre: Spot, radius: f64, turns: f64) -> Spot {
    let (sin, cos) = (turns * TAU).sin_cos();
    (centre.0 + radius * sin, centre.1 - radius * cos)
}

impl Topology {
    /// The width and height of the whole lattice.
    pub(crate) fn extent(&self) -> Spot {
        let (width, height) = (f64::from(self.layout.width), f64::from(self.layout.height));
        match self.shape {
            Shape::Square => (width, height),
            Shape::Hex => (width + if height > 1.0 { 0.5 } else { 0.0 }, (height * 1.5 + 0.5) / ROOT_3),
            Shape::Triangle => ((width + 1.0) * TRIANGLE / 2.0, height * TRIANGLE_HEIGHT),
            Shape::Circle => (2.0 * (height - 1.0 + MIDDLE), 2.0 * (height - 1.0 + MIDDLE)),
        }
    }

    fn middle(&self) -> Spot {
        let (width, height) = self.extent();
        (width / 2.0, height / 2.0)
    }

    /// The centre of a cell.
    pub(crate) fn centre(&self, at: Point) -> Spot {
        let (x, y) = (f64::from(at.x), f64::from(at.y));
        match self.shape {
            Shape::Square => (x + 0.5, y + 0.5),
            Shape::Hex => (x + 0.5 + f64::from(at.y % 2) / 2.0, (y * 1.5 + 1.0) / ROOT_3),
            Shape::Triangle => {
                let depth = if points_up(at) { 2.0 / 3.0 } else { 1.0 / 3.0 };
                ((x + 1.0) * TRIANGLE / 2.0, (y + depth) * TRIANGLE_HEIGHT)
            }
            Shape::Circle if at.y == 0 => self.middle(),
            Shape::Circle => polar(self.middle(), y - 0.5 + MIDDLE, self.turns(at, 0.5)),
        }
    }

    /// Where a spot of a mask lies, given in shares of its width and its height. A circle has no mask.
    pub(crate) fn under_mask(&self, (across, down): Spot) -> Spot {
        let (x, y) = (across * f64::from(self.layout.width), down * f64::from(self.layout.height));
        match self.shape {
            Shape::Hex => (x + 0.25, (y * 1.5 + 0.25) / ROOT_3),
            Shape::Triangle => ((x + 0.5) * TRIANGLE / 2.0, y * TRIANGLE_HEIGHT),
            Shape::Square | Shape::Circle => (x, y),
        }
    }

    /// The angle a fraction of the way through a cell of a circle.
    fn turns(&self, at: Point, fraction: f64) -> f64 {
        (f64::from(at.x) + fraction) / f64::from(self.rings[at.y as usize])
    }

    pub(crate) fn side(&self, at: Point, side: Direction) -> Side {
        use Direction::*;
        let centre = self.centre(at);
        // A side of a regular polygon, by the turn at which its middle lies.
        let of_polygon = |sides: f64, radius: f64, turns: f64| {
            Side::Line(polar(centre, radius, turns - 0.5 / sides), polar(centre, radius, turns + 0.5 / sides))
        };
        match self.shape {
            Shape::Square => of_polygon(4.0, 0.5_f64.sqrt(), f64::from(side as u8) / 8.0),
            Shape::Hex => of_polygon(6.0, 1.0 / ROOT_3, [0., 1., 3., 5., 0., 7., 9., 11.][side as usize] / 12.0),
            Shape::Triangle => {
                let sixths = match (side, points_up(at)) {
                    (East, true) => 1.0,
                    (East, false) => 2.0,
                    (South, _) => 3.0,
                    (West, false) => 4.0,
                    (West, true) => 5.0,
                    _ => 0.0,
                };
                of_polygon(3.0, TRIANGLE / ROOT_3, sixths / 6.0)
            }
            Shape::Circle => self.side_in_circle(at, side),
        }
    }

    fn side_in_circle(&self, at: Point, side: Direction) -> Side {
        let centre = self.middle();
        let outer = f64::from(at.y) + MIDDLE;
        let arc = |radius, from, to| Side::Arc { centre, radius, from: self.turns(at, from), to: self.turns(at, to) };
        let spoke = |fraction, from, to| {
            Side::Line(polar(centre, from, self.turns(at, fraction)), polar(centre, to, self.turns(at, fraction)))
        };
        match side {
            _ if at.y == 0 => {
                let neighbour = f64::from(FIRST_RING - side as u32);
                arc(outer, (neighbour + 1.0) / f64::from(FIRST_RING), neighbour / f64::from(FIRST_RING))
            }
            Direction::North => arc(outer - 1.0, 0.0, 1.0),
            Direction::East => spoke(1.0, outer - 1.0, outer),
            Direction::West => spoke(0.0, outer, outer - 1.0),
            Direction::SouthEast => arc(outer, 1.0, 0.5),
            Direction::SouthWest => arc(outer, 0.5, 0.0),
            _ => arc(outer, 1.0, 0.0),
        }
    }

    /// The line that a walk follows from the centre of a cell to the centre of a neighbour.
    pub(crate) fn walk(&self, from: Point, to: Point) -> Vec<Side> {
        if self.shape != Shape::Circle || from.y == 0 || to.y == 0 {
            return vec![Side::Line(self.centre(from), self.centre(to))];
        }
        // Round the inner ring and straight along the radius, as the corridors go.
        let (inner, outer) = if from.y <= to.y { (from, to) } else { (to, from) };
        let centre = self.middle();
        let radius = f64::from(inner.y) - 0.5 + MIDDLE;
        let (start, end) = (self.turns(inner, 0.5), self.turns(outer, 0.5));
        let end = end - (end - start).round();
        let bend = polar(centre, radius, end);
        if from == inner {
            vec![Side::Arc { centre, radius, from: start, to: end }, Side::Line(bend, self.centre(to))]
        } else {
            vec![Side::Line(self.centre(from), bend), Side::Arc { centre, radius, from: end, to: start }]
        }
    }
}
