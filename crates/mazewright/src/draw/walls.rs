//! A maze as thin walls round its cells.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::bends;
use super::figure::{Figures, Paint};
use super::palette::{self, Colour, PAPER};
use super::path::Path;
use super::pens::{Pens, WALL_WIDTH};
use crate::base::geometry::{Direction, Point};
use crate::map::maze::Maze;
use crate::map::maze::outline::Side;

/// `covers` says that there is something behind the maze, so that even a white floor is painted.
pub(super) fn draw_floor(maze: &Maze, heat: Option<&[u8]>, covers: bool, pens: &Pens, figures: &mut Figures) {
    let has_floor = covers || pens.floor != PAPER;
    let mut bands = BTreeMap::<u8, Path>::new();
    for slot in maze.open().ones() {
        let band = heat.map_or(0, |heat| heat[slot]);
        if band > 0 || has_floor {
            add_cell(bands.entry(band).or_default(), maze, slot, pens);
        }
    }
    for (band, path) in bands {
        fill(path, if band == 0 { pens.floor } else { pens.tone(palette::heat(band)) }, pens, figures);
    }
}

pub(super) fn add_cell(path: &mut Path, maze: &Maze, slot: usize, pens: &Pens) {
    let (topology, at) = (maze.topology(), maze.point(slot));
    let bends = |side| pens.is_rounded && !topology.neighbours(slot).has(side) && maze.has_wall(at, side);
    let sides: Vec<_> = maze.sides(slot).map(|side| (topology.side(at, side), bends(side))).collect();
    bends::add_outline(path, &sides);
}

/// A hairline of the same colour covers the seams between cells.
pub(super) fn fill(cells: Path, colour: Colour, pens: &Pens, figures: &mut Figures) {
    let cells = Rc::new(cells);
    figures.push(cells.clone(), Paint::Fill, colour);
    figures.push(cells, Paint::round((WALL_WIDTH / 2.0).max(pens.least)), colour);
}

pub(super) fn draw_walls(maze: &Maze, pens: &Pens, figures: &mut Figures) {
    let walls = Direction::ALL.into_iter().flat_map(|side| walls_on(maze, side));
    figures.push(bends::path_of(walls, pens.is_rounded), Paint::line(pens.line, pens.is_round), pens.wall);
}

/// Going through one direction at a time, along its line, lets neighbouring walls join into one stroke.
fn walls_on(maze: &Maze, side: Direction) -> impl Iterator<Item = Side> + '_ {
    let topology = maze.topology();
    let layout = maze.layout();
    let by_columns = matches!(side, Direction::East | Direction::West);
    let order = if by_columns { layout.transposed() } else { layout };
    let cells =
        Point::all(order.width, order.height).map(move |at| if by_columns { Point::new(at.y, at.x) } else { at });
    let has_own_wall = move |&at: &Point| {
        let slot = layout.slot(at);
        let is_ours = || topology.ownership(slot, side).is_some() || !topology.neighbours(slot).has(side);
        topology.contains(at) && maze.sides(slot).has(side) && is_ours() && maze.has_wall(at, side)
    };
    cells.filter(has_own_wall).map(move |at| match topology.side(at, side) {
        Side::Line(from, to) if side >= Direction::South => Side::Line(to, from),
        Side::Arc { centre, radius, from, to } => Side::Arc { centre, radius, from: from.min(to), to: from.max(to) },
        line => line,
    })
}
