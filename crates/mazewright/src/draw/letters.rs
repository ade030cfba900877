//! The letters of a word: shaded and with a bold edge, so that the bridges between them are no part of any.

use super::bends;
use super::figure::{Figures, Paint};
use super::path::Path;
use super::pens::Pens;
use super::walls;
use crate::map::maze::Maze;
use crate::map::maze::topology::Topology;

/// In cells, the most that the edge is wider than a wall.
const BOLDNESS: f64 = 0.1;

pub(super) fn shade(letters: &Topology, maze: &Maze, pens: &Pens, figures: &mut Figures) {
    let mut ground = Path::default();
    letters.cells.ones().for_each(|slot| walls::add_cell(&mut ground, maze, slot, pens));
    walls::fill(ground, pens.letter, pens, figures);
}

pub(super) fn edge(letters: &Topology, maze: &Maze, pens: &Pens, figures: &mut Figures) {
    let sides = letters.outer_sides().map(|(slot, side)| (maze.point(slot), side));
    let edge = sides.filter(|&(at, side)| maze.has_wall(at, side)).map(|(at, side)| letters.side(at, side));
    let width = pens.line + pens.line.min(BOLDNESS);
    figures.push(bends::path_of(edge, pens.is_rounded), Paint::line(width, pens.is_round), pens.wall);
}
