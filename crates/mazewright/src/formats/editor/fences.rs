//! Walls that run between two tiles, and leave both open.
//!
//! A grid cannot hold one. Its true routes lie between those of two grids: one without the fence, and one with a tile
//! beside it closed. An answer that holds for both is right, so those are the two readings.

use std::collections::BTreeSet;

use super::frame::Frame;
use crate::base::error::{Place, Result};
use crate::base::geometry::Point;
use crate::base::wording::Wording;
use crate::formats::guess::{FLOOR, Guess, WALL};
use crate::formats::reader::Reader;
use crate::map::grid::Grid;

/// A step that a shape crosses, by the map's own positions.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::formats) struct Fence {
    /// The tile in which the shape crosses it.
    pub(in crate::formats) within: [i64; 2],
    pub(in crate::formats) beyond: [i64; 2],
}

/// Puts the fences that lie between open tiles into a grid.
pub(super) fn build(fences: &BTreeSet<Fence>, frame: &Frame, grid: &mut Grid, reader: &Reader) -> Result<()> {
    let is_step = |grid: &Grid, tiles: &[Point; 2]| tiles.iter().all(|&at| grid.is_open(at));
    let on_map = fences.iter().filter_map(|fence| Some([frame.position(fence.within)?, frame.position(fence.beyond)?]));
    let crossed: Vec<[Point; 2]> = on_map.filter(|tiles| is_step(grid, tiles)).collect();
    let Some(&[within, beyond]) = crossed.first() else { return Ok(()) };
    let question = Wording::by_axes(|axes| {
        format!(
            "a thin wall runs along the edge between {} and {}, and a map of tiles cannot hold it: \
            the tile beside it must be taken for wall or for floor",
            axes.position(within),
            axes.position(beyond)
        )
    });
    // The closed reading comes first. As the other, it would be ruled out by an end beside a fence.
    if reader.guess(Guess::new("edges", [WALL, FLOOR], question).at(Place::Map(within))) {
        return Ok(());
    }
    for tiles in crossed {
        if is_step(grid, &tiles) {
            grid.set_open(tiles[0], false)?;
        }
    }
    Ok(())
}
