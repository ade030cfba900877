//! From the pixels of a picture to tiles that are large enough to step through.

use mazewright::{Area, Corners, Grid, Level, Moves, Point, RangeQuery, Searcher};

use crate::error::Result;
use crate::values::check_ends;

/// The tiles along the longer side, where the corridors are wide enough.
const FEWEST_TILES: u32 = 100;

/// A level of pixels as the largest square tiles that leave it solvable, and the pixels across one of them.
///
/// A tile is floor only if all its pixels are, so no wall is lost.
///
/// # Errors
/// If an end is missing, off the map or in a wall.
pub fn coarsened(pixels: &Level) -> Result<(Level, u32)> {
    let grid = pixels.to_grid()?;
    check_ends(pixels)?;
    let mut side = grid.width().max(grid.height()) / FEWEST_TILES;
    while side > 1 {
        if let Some(level) = in_tiles_of(side, pixels, &grid)? {
            return Ok((level, side));
        }
        side = side * 3 / 4;
    }
    Ok((pixels.clone(), 1))
}

fn in_tiles_of(side: u32, level: &Level, pixels: &Grid) -> Result<Option<Level>> {
    let tiles = Grid::from_fn(pixels.width().div_ceil(side), pixels.height().div_ceil(side), |tile| {
        let first = Point::new(tile.x * side, tile.y * side);
        Area::new(first, (first.x + side - 1, first.y + side - 1)).points().all(|at| pixels.is_open(at))
    })?;
    let mut searcher = Searcher::new();
    let mut ends = Vec::new();
    for &end in level.start().iter().chain(level.goals()) {
        // An end moves by walking, so it stays on its own side of every wall.
        let near = searcher.reach(pixels, RangeQuery::new(end, u64::from(4 * side)))?.tiles();
        let floor = near.map(|(at, cost)| (cost, at.x / side, at.y / side)).filter(|&(_, x, y)| tiles.is_open((x, y)));
        let Some((_, x, y)) = floor.min() else { return Ok(None) };
        ends.push(Point::new(x, y));
    }
    let coarse = Level::from(tiles).with_ends(Some(ends[0]), ends[1..].to_vec());
    // Diagonals keep a slanting line from looking like stairs.
    let coarse = coarse.with_moves(Moves::Eight(Corners::Never));
    let is_solvable = coarse.query()?.solve(&coarse)?.route().is_some();
    Ok(is_solvable.then_some(coarse))
}
