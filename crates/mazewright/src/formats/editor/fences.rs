//! Walls that run between two tiles, and leave both open.

use std::collections::BTreeSet;

use super::frame::Frame;
use crate::base::error::Result;
use crate::base::moves::Moves;
use crate::map::grid::Grid;

/// A step that a shape crosses, by the map's own positions.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::formats) struct Fence {
    /// The tile in which the shape crosses it.
    pub(in crate::formats) within: [i64; 2],
    pub(in crate::formats) beyond: [i64; 2],
}

/// Puts the fences that lie between open tiles into a grid.
pub(super) fn build(fences: &BTreeSet<Fence>, frame: &Frame, grid: &mut Grid) -> Result<()> {
    let moves = frame.projection.stagger.map_or(Moves::Four, Moves::Hex);
    let surface = grid.surface(moves);
    let on_map = fences.iter().filter_map(|fence| frame.position(fence.within).zip(frame.position(fence.beyond)));
    for (within, beyond) in on_map {
        let side = moves.headings().find(|&side| surface.step(within, side) == beyond);
        if let Some(side) = side.filter(|_| grid.is_open(within) && grid.is_open(beyond)) {
            grid.set_fence(within, side, moves, true)?;
        }
    }
    Ok(())
}
