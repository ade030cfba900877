//! The start and the goals: their doors, and the marks that show them.
//!
//! The marks differ in shape as well as colour, for black-and-white printers and colour-blind eyes.

use std::f64::consts::TAU;

use super::figure::{Figures, Paint};
use super::palette::PAPER;
use super::path::Path;
use super::pens::Pens;
use super::style::Marks;
use crate::base::geometry::Point;
use crate::map::maze::outline::{Side, Spot, heading, moved};
use crate::map::maze::{Maze, Opening};

/// In cells, how far an arrow reaches from its door.
const ARROW: f64 = 0.92;

/// A gap in the outer wall.
#[derive(Clone, Copy)]
pub(crate) struct Door {
    /// The centre of its cell.
    pub(super) centre: Spot,
    pub(crate) middle: Spot,
    /// At a length of 1.
    pub(crate) outward: Spot,
    pub(super) posts: [Spot; 2],
}

impl Door {
    fn of(maze: &Maze, (at, side): Opening) -> Self {
        let centre = maze.topology().centre(at);
        let gap = maze.topology().side(at, side);
        Self { centre, middle: gap.at(0.5), outward: heading(centre, gap.at(0.5)), posts: [gap.at(0.0), gap.at(1.0)] }
    }

    pub(super) fn all(maze: &Maze) -> impl Iterator<Item = Self> + '_ {
        maze.openings().iter().map(|&opening| Self::of(maze, opening))
    }

    /// The door of a cell, if it has one.
    pub(crate) fn at(maze: &Maze, at: Point) -> Option<Self> {
        let openings = maze.openings();
        let first = openings.get(openings.partition_point(|opening| opening.0 < at));
        first.filter(|opening| opening.0 == at).map(|&opening| Self::of(maze, opening))
    }
}

pub(super) struct End {
    pub(super) centre: Spot,
    pub(super) door: Option<Door>,
}

pub(super) fn draw(
    start: Option<End>,
    goals: impl Iterator<Item = End>,
    marks: Marks,
    radius: f64,
    pens: &Pens,
    figures: &mut Figures,
) {
    let mut start_mark = Path::default();
    let mut goal_marks = Path::default();
    let mut details = Path::default();
    match start.map(|end| (marks, end.door, end.centre)) {
        Some((Marks::Arrows, Some(door), _)) => {
            add_arrow(&mut start_mark, moved(door.middle, door.outward, ARROW), moved(door.middle, door.outward, 0.1));
        }
        Some((Marks::Icons, _, centre)) => add_face(&mut start_mark, &mut details, centre, radius),
        Some((.., centre)) => start_mark.add_disc(centre, radius),
        None => {}
    }
    for End { centre, door } in goals {
        match (marks, door) {
            (Marks::Arrows, Some(door)) => {
                add_arrow(
                    &mut goal_marks,
                    moved(door.middle, door.outward, 0.1),
                    moved(door.middle, door.outward, ARROW),
                );
            }
            (Marks::Icons, _) => add_house(&mut goal_marks, &mut details, centre, radius),
            _ => add_star(&mut goal_marks, centre, radius),
        }
    }
    figures.push(goal_marks, Paint::Fill, pens.goal);
    figures.push(start_mark, Paint::Fill, pens.start);
    figures.push(details, Paint::Fill, PAPER);
}

fn add_star(path: &mut Path, (x, y): Spot, radius: f64) {
    path.add_polygon(&std::array::from_fn::<_, 10, _>(|tip| {
        let reach = radius * [1.2, 0.6][tip % 2];
        let (sin, cos) = (tip as f64 / 10.0 * TAU).sin_cos();
        (x + reach * sin, y - reach * cos)
    }));
}

fn add_arrow(path: &mut Path, tail: Spot, tip: Spot) {
    let way = heading(tail, tip);
    let corners = [(0.0, 0.1), (0.48, 0.1), (0.48, 0.28), (1.0, 0.0), (0.48, -0.28), (0.48, -0.1), (0.0, -0.1)];
    path.add_polygon(&corners.map(|(along, aside)| moved(Side::Line(tail, tip).at(along), (-way.1, way.0), aside)));
}

fn add_face(head: &mut Path, details: &mut Path, centre: Spot, radius: f64) {
    head.add_disc(centre, 1.12 * radius);
    for across in [-0.38, 0.38] {
        details.add_disc(moved(centre, (across, -0.3), radius), 0.16 * radius);
    }
    details.add_outline([Side::Arc {
        centre: moved(centre, (0.0, 0.1), radius),
        radius: 0.62 * radius,
        from: 0.28,
        to: 0.72,
    }]);
}

fn add_house(house: &mut Path, details: &mut Path, centre: Spot, radius: f64) {
    let walls =
        [(0.0, -1.15), (1.15, -0.05), (0.76, -0.05), (0.76, 0.85), (-0.76, 0.85), (-0.76, -0.05), (-1.15, -0.05)];
    house.add_polygon(&walls.map(|corner| moved(centre, corner, radius)));
    details.add_polygon(
        &[(-0.2, 0.15), (0.2, 0.15), (0.2, 0.72), (-0.2, 0.72)].map(|corner| moved(centre, corner, radius)),
    );
}
