//! Recovering the cells of a square maze, through perspective and the curl of a page.
//!
//! The four corners give a flat `view`, and the outer wall its bend. In that view the walls pile up along the lines of
//! the `lattice`. Each wall is then looked for in several places, and any that is unclear means there are no cells.

mod lattice;
mod view;

pub(super) use view::Frame;

use self::lattice::{LOOKS, Lattice};
use self::view::{View, pixel};
use super::pixels::bitmap::Bitmap;
use crate::base::geometry::{Direction, Point};
use crate::map::level::Level;
use crate::map::maze::Maze;
use crate::map::maze::topology::{Shape, Topology};

const MOST_BENDS: usize = 5;

/// `None` if any wall is unclear.
fn maze_on(lattice: &Lattice<'_>, walls: &Bitmap) -> Option<Maze> {
    let [width, height] = lattice.size();
    if Point::all(width, height).any(|cell| walls.has(pixel(lattice.middle(cell)))) {
        return None;
    }
    let mut counts = [0; LOOKS + 1];
    let maze = Maze::from_walls(Topology::new(Shape::Square, width, height).ok()?, |cell, side| {
        let blocked = lattice.blocked_looks(cell, side);
        counts[blocked] += 1;
        blocked == LOOKS
    });
    // A speck can stand in a passage, but many such would mean that the lattice is wrong.
    let [_, one, two, three, four, _] = counts;
    maze.ok().filter(|maze| three + four == 0 && 40 * (one + two) <= width * height && !is_brickwork(maze))
}

/// Whether the inner walls of one direction all stand on one colour of a chessboard. Hexagons fit a lattice in that way,
/// with two cells to each.
fn is_brickwork(maze: &Maze) -> bool {
    [Direction::East, Direction::South].into_iter().any(|side| {
        let mut counts = [0_u32; 2];
        for at in maze.cells().filter(|&at| maze.topology().contains(at.step(side)) && maze.has_wall(at, side)) {
            counts[(at.x + at.y) as usize % 2] += 1;
        }
        counts[0].max(counts[1]) >= 12 + 12 * counts[0].min(counts[1])
    })
}

/// The `firm` walls are those without pale ink, which must make no difference.
pub(super) fn recover(
    frame: &Frame,
    [walls, firm]: [&Bitmap; 2],
    pixels: &Level,
    entry_of: impl Fn(Point) -> Point,
) -> Option<Level> {
    // An end that is off the picture is refused in pixels.
    if pixels.start.iter().chain(&pixels.goals).any(|&end| pixels.check_open("", end).is_err()) {
        return None;
    }
    let mut lattice = Lattice::new(View::new(frame, walls)?)?;
    let [width, height] = lattice.size();
    if width * height < 2 {
        return None;
    }
    let mut maze = maze_on(&lattice, walls);
    // A few cells could be bent to fit anything, and tiny ones have no room to move.
    let can_bend = width.min(height) >= 8 && frame.corridor >= 6.0;
    for _ in 0..MOST_BENDS {
        if maze.is_none() && can_bend {
            lattice.bend();
            maze = maze_on(&lattice, walls);
        }
    }
    lattice.lay_on(firm);
    let maze = maze.filter(|maze| maze_on(&lattice, firm).as_ref() == Some(maze));
    let cell_of = |end: Point| {
        let at = entry_of(end);
        let gap = |cell: &Point| {
            let [x, y] = lattice.middle(*cell);
            (x - f64::from(at.x) - 0.5).hypot(y - f64::from(at.y) - 0.5)
        };
        Point::all(width, height).min_by(|one, other| gap(one).total_cmp(&gap(other)))
    };
    let goals = pixels.goals.iter().filter_map(|&goal| cell_of(goal));
    let mut level = Level::from(maze?).with_ends(pixels.start.and_then(cell_of), goals);
    level.doubt_about_ends.clone_from(&pixels.doubt_about_ends);
    // The cells must give the answer that the pixels do.
    let is_solvable = |level: &Level| Some(level.query().ok()?.solve(level).ok()?.route().is_some());
    (is_solvable(&level) == is_solvable(pixels)).then_some(level)
}
