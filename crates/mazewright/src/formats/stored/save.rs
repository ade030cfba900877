//! From a level to its stored form.

use super::extras::Extras;
use super::{CROSSINGS, FORMAT, NEWEST, NO_CELL, Stored, TILES, push_byte};
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::map::either::MapRef;
use crate::map::level::Level;

impl Stored {
    pub(crate) fn of(level: &Level) -> Self {
        let map = Self::of_map(level.map_ref());
        let (algorithm, seed) = level.origin.clone().unzip();
        Self {
            version: if level.moves.is_euclidean() { map.version } else { NEWEST },
            algorithm,
            seed,
            moves: level.moves.to_string(),
            start: level.start,
            goals: level.goals.clone(),
            ..map
        }
    }

    pub(super) fn of_map(map: MapRef<'_>) -> Self {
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
                        costs.push((at.x, at.y, cost));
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
        let extras = map.grid().and_then(Extras::of);
        let is_woven = matches!(map, MapRef::Cells(maze) if maze.is_woven());
        Self {
            format: FORMAT.into(),
            version: if extras.is_some() || is_woven { NEWEST } else { 1 },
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
