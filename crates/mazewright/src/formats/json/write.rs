//! Writing a level as JSON, on one line.

use std::fmt::Write as _;
use std::io::{self, Write};

use super::read::{FORMAT, NO_CELL, Stored, TILES, VERSION};
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::map::either::{MapRef, Sealed};
use crate::map::level::Level;

pub(crate) fn write(level: &Level, route: &[Point], index: Option<u64>, out: &mut dyn Write) -> Result<()> {
    let pair = |at: &Point| [at.x, at.y];
    let mut costs = Vec::new();
    let mut rows = vec![String::new(); level.height() as usize];
    for at in Point::all(level.width(), level.height()) {
        let row = &mut rows[at.y as usize];
        match level.map_ref() {
            MapRef::Tiles(grid) => {
                row.push(if grid.is_water(grid.layout().slot(at)) {
                    '~'
                } else if grid.is_open(at) {
                    '.'
                } else {
                    '#'
                });
                // A wall keeps its cost, for when it is opened again.
                let cost = grid.terrain(grid.layout().slot(at));
                if cost > 1 {
                    costs.push((at.x, at.y, cost));
                }
            }
            MapRef::Cells(maze) if maze.topology().contains(at) => drop(write!(row, "{:02x}", maze.open_sides(at).0)),
            MapRef::Cells(_) => row.push_str(NO_CELL),
        }
    }
    let (algorithm, seed) = level.origin.clone().unzip();
    let stored = Stored {
        format: FORMAT.into(),
        version: VERSION,
        index,
        algorithm,
        seed,
        shape: level.maze().map_or(TILES, |maze| maze.shape().name()).into(),
        width: level.width(),
        height: level.height(),
        moves: level.moves.to_string(),
        start: level.start.as_ref().map(pair),
        goals: level.goals.iter().map(pair).collect(),
        rows,
        costs,
        solution: (!route.is_empty()).then(|| route.iter().map(pair).collect()),
    };
    serde_json::to_writer(&mut *out, &stored).map_err(io::Error::from)?;
    Ok(writeln!(out)?)
}
