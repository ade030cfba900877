//! Whether the value that forms the border of a table of two values is its wall.
//!
//! A maze with no outer wall often has floor nearly all the way round, so the border alone does not tell.

use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::formats::ends::{Marks, gaps};
use crate::map::graph::Graph;
use crate::map::grid::Grid;
use crate::map::regions::regions;

/// Fewer tiles than this inside the border can pass for a maze by chance.
const SMALLEST_INSIDE: usize = 25;

/// `grid` is what the table gives if its border is wall. `is_usual` unless that is 0, which is more often floor, except as
/// black beside 255.
pub(super) fn is_border_surely_wall(grid: &Grid, marks: &Marks, is_usual: bool) -> Result<bool> {
    let steps = Graph::of_squares(grid);
    if is_usual {
        let gaps = gaps(grid, marks).filter(|_| marks.is_empty()).unwrap_or_default();
        let [one, other] = gaps[..] else { return Ok(true) };
        // Taken the other way, a corridor from gap to gap would be a wall that cuts the map in two.
        let ends = [one, other].map(|at: Point| steps.layout().slot(at));
        let mut labels = Vec::new();
        regions(&steps, |slot, region| labels.extend(ends.contains(&slot).then_some(region)))?;
        return Ok(labels[0] == labels[1]);
    }
    // Corridors are all of a piece and fill much of a maze. Obstacles lie apart.
    let sizes: Vec<usize> = regions(&steps, |_, _| {})?.iter().map(|region| region.size).collect();
    let largest = sizes.iter().copied().max().unwrap_or(0);
    let inside = (grid.width() as usize - 2) * (grid.height() as usize - 2);
    Ok(inside >= SMALLEST_INSIDE && 3 * largest >= inside && 10 * largest >= 9 * sizes.iter().sum::<usize>())
}
