//! Whether the line between two centres crosses an edge that stops sight.

use super::line::Line;
use crate::base::geometry::{Direction, Point};
use crate::map::grid::Grid;
use crate::map::surface::{Spot, Surface};

/// A line through a corner, or along an edge of hexagons, gets by if it does on either side.
pub(super) fn is_unscreened(grid: &Grid, surface: Surface, from: Point, offset: Spot) -> bool {
    if !grid.has_opaque_edges() {
        return true;
    }
    let Some(stagger) = surface.stagger else { return is_unscreened_on_squares(grid, surface, from, offset) };
    let is_screen =
        |(from, to)| stagger.sides().any(|side| surface.step(from, side) == to && grid.is_edge_opaque(from, side));
    Line::toward(surface, from, offset).any(|line| !line.tiles().zip(line.tiles().skip(1)).any(is_screen))
}

fn is_unscreened_on_squares(grid: &Grid, surface: Surface, mut at: Point, (across, down): Spot) -> bool {
    let sideways = if across < 0 { Direction::West } else { Direction::East };
    let lengthways = if down < 0 { Direction::North } else { Direction::South };
    let (columns, rows) = (across.abs(), down.abs());
    let cross =
        |at: Option<Point>, side| at.filter(|&at| !grid.is_edge_opaque(at, side)).map(|at| surface.step(at, side));
    let (mut left, mut lead) = (columns + rows, columns - rows);
    while left > 0 {
        let next = match lead {
            1.. => cross(Some(at), sideways),
            0 => cross(cross(Some(at), sideways), lengthways).or(cross(cross(Some(at), lengthways), sideways)),
            _ => cross(Some(at), lengthways),
        };
        let Some(next) = next else { return false };
        at = next;
        left -= 1 + i64::from(lead == 0);
        lead += 2 * (columns * i64::from(lead <= 0) - rows * i64::from(lead >= 0));
    }
    true
}
