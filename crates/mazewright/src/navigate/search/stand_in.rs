//! The grid that is searched in place of a map: what a large unit sees, or a maze in tiles.

use crate::base::error::Result;
use crate::map::either::MapRef;
use crate::map::grid::Grid;
use crate::store::revision::Revision;

#[derive(Clone, Default)]
pub(super) struct StandIn {
    grid: Option<Grid>,
    made_from: Revision,
    unit_size: u32,
}

impl StandIn {
    pub(super) fn refresh(&mut self, map: MapRef<'_>, unit_size: u32) -> Result<()> {
        if self.grid.is_some() && self.made_from == map.revision() && self.unit_size == unit_size {
            return Ok(());
        }
        let mut old = self.grid.take().filter(|_| self.unit_size == unit_size);
        self.grid = match map {
            MapRef::Cells(maze) => Some(maze.to_grid()?),
            MapRef::Tiles(grid) => {
                let is_repaired = match &mut old {
                    Some(view) => grid.repair_unit_view(view, unit_size, self.made_from)?,
                    None => false,
                };
                if is_repaired { old } else { Some(grid.for_unit(unit_size)) }
            }
        };
        self.made_from = map.revision();
        self.unit_size = unit_size;
        Ok(())
    }

    pub(super) fn grid(&self) -> Option<&Grid> {
        self.grid.as_ref()
    }
}
