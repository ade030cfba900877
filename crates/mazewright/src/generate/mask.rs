//! Cutting a lattice down to the outline of a mask.

use super::bridges::{bridge, pieces, unwalled};
use super::outline::{Kind, Outline};
use crate::base::error::{Error, Place, Result};
use crate::base::geometry::Point;
use crate::base::setting::Setting;
use crate::base::wording::Wording;
use crate::map::graph::Graph;
use crate::map::maze::topology::Topology;
use crate::map::regions::{flood, regions};
use crate::store::bits::Bits;

/// Keeps the cells whose middles fall on open tiles of the mask.
///
/// A mask in one piece can still shed a few cells where it is thin. Those crumbs are dropped, unless it `mends` them.
pub(super) fn apply(outline: &Outline, topology: &mut Topology, mends: bool) -> Result<()> {
    let mask = &*outline.mask;
    let whole = topology.cells.clone();
    let layout = topology.layout;
    let scaled = |index: u32, cells: u32, tiles: u32| {
        ((2 * u64::from(index) + 1) * u64::from(tiles) / (2 * u64::from(cells))) as u32
    };
    let on_mask =
        |at: Point| Point::new(scaled(at.x, layout.width, mask.width()), scaled(at.y, layout.height, mask.height()));
    for at in Point::all(layout.width, layout.height) {
        topology.cells.put(layout.slot(at), mask.is_open(on_mask(at)));
    }

    let lattice = unwalled(topology)?;
    let lattice = Graph::of_maze(&lattice);
    let pieces = pieces(topology)?;
    let Some(largest) = pieces.first() else {
        return Err(Error::invalid("the mask leaves no cells")
            .with_fix("check that the shape is marked in it, or use a larger size")
            .with_settings(&[Setting::Mask, Setting::Size]));
    };
    if pieces.len() == 1 {
        return Ok(());
    }
    if outline.kind == Kind::Pieces || mends && outline.kind != Kind::Tiles {
        bridge(topology, &whole, largest.first, |slot| slot);
        return Ok(());
    }

    let mut joined_on_mask = Bits::new(mask.layout().slots())?;
    let mask_slot = |slot| mask.layout().slot(on_mask(lattice.point(slot)));
    flood(&Graph::of_squares(mask), mask_slot(largest.first), &mut joined_on_mask, |_, _| {});
    if let Some(island) = pieces.iter().find(|piece| !joined_on_mask.get(mask_slot(piece.first))) {
        let at = on_mask(lattice.point(island.first));
        let count = regions(&Graph::of_squares(mask), |_, _| {})?.len();
        let subject = format!("the mask is in {count} pieces: the one at");
        return Err(Error::invalid(Wording::about(&subject, at, "is not connected to the largest"))
            .at(Place::Map(at))
            .with_fix("join the pieces side to side, or erase all but one")
            .with_settings(&[Setting::Mask]));
    }
    if mends {
        bridge(topology, &whole, largest.first, |slot| slot);
        return Ok(());
    }
    if largest.size * 8 < topology.cells.count_ones() * 7 {
        return Err(Error::invalid(format!(
            "at this size the mask falls into {} pieces where it is thin",
            pieces.len()
        ))
        .with_fix("use a larger size")
        .with_settings(&[Setting::Size]));
    }
    topology.cells = Bits::new(layout.slots())?;
    flood(&lattice, largest.first, &mut topology.cells, |_, _| {});
    Ok(())
}
