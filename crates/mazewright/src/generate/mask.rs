//! Cutting a lattice down to the outline of a mask.

use crate::base::error::{Error, Place, Result};
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::base::setting::settings;
use crate::base::wording::Wording;
use crate::map::graph::Graph;
use crate::map::grid::Grid;
use crate::map::maze::Maze;
use crate::map::maze::topology::Topology;
use crate::map::regions::{flood, regions};
use crate::store::bits::Bits;

/// Keeps the cells whose middles fall on open tiles of the mask.
///
/// A mask in one piece can still shed a few cells where it is thin. Those crumbs are dropped.
pub(super) fn apply(mask: &Grid, topology: &mut Topology) -> Result<()> {
    let layout = topology.layout;
    let scaled = |index: u32, cells: u32, tiles: u32| {
        ((2 * u64::from(index) + 1) * u64::from(tiles) / (2 * u64::from(cells))) as u32
    };
    let on_mask =
        |at: Point| Point::new(scaled(at.x, layout.width, mask.width()), scaled(at.y, layout.height, mask.height()));
    for at in Point::all(layout.width, layout.height) {
        topology.cells.put(layout.slot(at), mask.is_open(on_mask(at)));
    }

    let lattice = Maze::from_walls(topology.clone(), |at, side| !topology.neighbours(layout.slot(at)).has(side))?;
    let mut pieces = regions(&lattice, |_, _| {})?;
    pieces.sort_by_key(|piece| std::cmp::Reverse(piece.size));
    let Some(largest) = pieces.first() else {
        return Err(Error::invalid("the mask leaves no cells")
            .with_fix("check that the shape is marked in it, or use a larger size")
            .with_settings(settings!(Mask, Size)));
    };
    if pieces.len() == 1 {
        return Ok(());
    }

    let mut joined_on_mask = Bits::new(mask.layout().slots())?;
    let mask_slot = |slot| mask.layout().slot(on_mask(lattice.point(slot)));
    flood(&mask.steps(Moves::Four), mask_slot(largest.first), &mut joined_on_mask, |_, _| {});
    if let Some(island) = pieces.iter().find(|piece| !joined_on_mask.get(mask_slot(piece.first))) {
        let at = on_mask(lattice.point(island.first));
        let count = regions(&mask.steps(Moves::Four), |_, _| {})?.len();
        let subject = format!("the mask is in {count} pieces: the one at");
        return Err(Error::invalid(Wording::about(&subject, at, "is not connected to the largest"))
            .at(Place::Map(at))
            .with_fix("join the pieces side to side, or erase all but one")
            .with_settings(settings!(Mask)));
    }
    if largest.size * 8 < topology.cells.count_ones() * 7 {
        return Err(Error::invalid(format!(
            "at this size the mask falls into {} pieces where it is thin",
            pieces.len()
        ))
        .with_fix("use a larger size")
        .with_settings(settings!(Size)));
    }
    topology.cells = Bits::new(layout.slots())?;
    flood(&lattice, largest.first, &mut topology.cells, |_, _| {});
    Ok(())
}
