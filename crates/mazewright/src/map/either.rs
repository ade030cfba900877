//! One name for both kinds of map, inside the library.

use super::grid::Grid;
use super::maze::Maze;
use crate::base::error::{Error, Result};
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::base::setting::Setting;
use crate::store::layout::Layout;
use crate::store::revision::Revision;

// It is `pub` only because the sealed trait of `Map` names it.
#[derive(Clone, Copy)]
pub enum MapRef<'a> {
    Tiles(&'a Grid),
    Cells(&'a Maze),
}

impl<'a> MapRef<'a> {
    pub(crate) fn grid(self) -> Option<&'a Grid> {
        match self {
            MapRef::Tiles(grid) => Some(grid),
            MapRef::Cells(_) => None,
        }
    }

    pub(crate) fn layout(self) -> Layout {
        match self {
            MapRef::Tiles(grid) => grid.layout(),
            MapRef::Cells(maze) => maze.layout(),
        }
    }

    pub(crate) fn revision(self) -> Revision {
        match self {
            MapRef::Tiles(grid) => grid.revision(),
            MapRef::Cells(maze) => maze.revision(),
        }
    }

    /// Refuses a position that is off the map. `what` names it in the message.
    pub(crate) fn check_on_map(self, what: &str, at: Point) -> Result<()> {
        let layout = self.layout();
        if layout.contains(at) { Ok(()) } else { Err(Error::off_map(what, at, layout.width, layout.height)) }
    }

    /// Refuses a position that is off the map or in a wall. `what` names it in the message.
    pub(crate) fn check_open(self, what: &str, at: Point) -> Result<()> {
        match self {
            MapRef::Tiles(grid) => grid.open_slot(what, at).map(drop),
            MapRef::Cells(maze) => maze.cell_slot(what, at).map(drop),
        }
    }

    /// Refuses tiles to avoid that are off the map.
    #[inline]
    pub(crate) fn check_avoided(self, avoided: &[Point]) -> Result<()> {
        let checked = avoided.iter().try_for_each(|&at| self.check_on_map("the tile to avoid", at));
        checked.map_err(|error| error.with_settings(&[Setting::Avoid]))
    }

    pub(crate) fn check_moves(self, moves: Moves) -> Result<()> {
        match self {
            MapRef::Tiles(grid) => grid.check_moves(moves),
            MapRef::Cells(_) if moves == Moves::Four => Ok(()),
            MapRef::Cells(_) => {
                let kind = if moves.has_diagonals() { "diagonal" } else { "hexagonal" };
                Err(Error::invalid(format!("{kind} moves need a map of tiles, and this maze has walls between cells"))
                    .with_fix("use 4-way moves, or convert the maze to tile text first")
                    .with_settings(&[Setting::Moves]))
            }
        }
    }
}
