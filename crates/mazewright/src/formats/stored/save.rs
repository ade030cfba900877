//! From a level to its stored form.

use super::extras::{Extras, version_for};
use super::{CROSSINGS, FORMAT, NO_CELL, Stored, TILES, TileCost, push_byte};
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::map::either::MapRef;
use crate::map::level::Level;

impl Stored {
    pub(crate) fn of(level: &Level) -> Self {
        let map = Self::of_map(level.map_ref(), level.scale);
        let (algorithm, seed) = level.origin.clone().unzip();
        Self {
            version: map.version.max(match level.moves {
                Moves::Four | Moves::Eight(_) => 1,
                Moves::King(_) | Moves::Hex(_) => 2,
                Moves::Priced(..) => 3,
            }),
            algorithm,
            seed,
            moves: level.moves.to_string(),
            start: level.start,
            goals: level.goals.clone(),
            ..map
        }
    }

    pub(super) fn of_map(map: MapRef<'_>, scale: f64) -> Self {
        let layout = map.layout();
        let mut costs = Vec::new();
        let mut rows = vec![String::new(); layout.height as usize];
        for at in Point::all(layout.width, layout.height) {
            let row = &mut rows[at.y as usize];
            match map {
                MapRef::Tiles(grid) => {
                    row.push(if grid.is_water(layout.slot(at)) {
                        '~'
                    } else if grid.is_open(at) {
                        '.'
                    } else {
                        '#'
                    });
                    // A wall keeps its cost, for when it is opened again.
                    let cost = grid.terrain(layout.slot(at));
                    if cost > 1 {
                        costs.push((at.x, at.y, TileCost(cost)));
                    }
                }
                MapRef::Cells(maze) if maze.topology().contains(at) => {
                    match CROSSINGS.into_iter().find(|&(_, under)| maze.passes_under(layout.slot(at), under)) {
                        Some((code, _)) => row.push_str(code),
                        None => push_byte(row, maze.open_sides(at).0),
                    }
                }
                MapRef::Cells(_) => row.push_str(NO_CELL),
            }
        }
        let version = match map {
            MapRef::Tiles(_) if scale != 1.0 => 3,
            MapRef::Tiles(grid) => version_for(grid),
            MapRef::Cells(maze) => 1 + u32::from(maze.is_woven()),
        };
        let extras = map.grid().filter(|_| version > 1).map(|grid| Extras::of(grid, scale, version));
        Self {
            format: FORMAT.into(),
            version,
            index: None,
            algorithm: None,
            seed: None,
            shape: if let MapRef::Cells(maze) = map { maze.shape().name() } else { TILES }.into(),
            width: layout.width,
            height: layout.height,
            moves: Moves::Four.to_string(),
            start: None,
            goals: Vec::new(),
            rows,
            costs,
            extras,
            solution: None,
        }
    }
}
