//! Cutting a lattice down to the outline of a mask.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::outline::{Kind, Outline};
use crate::base::error::{Error, Place, Result};
use crate::base::geometry::Point;
use crate::base::setting::Setting;
use crate::base::wording::Wording;
use crate::map::graph::Graph;
use crate::map::maze::Maze;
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

    let lattice = Maze::from_walls(topology.clone(), |at, side| !topology.neighbours(layout.slot(at)).has(side))?;
    let lattice = Graph::of_maze(&lattice);
    let mut pieces = regions(&lattice, |_, _| {})?;
    pieces.sort_unstable_by_key(|piece| (Reverse(piece.size), piece.first));
    let Some(largest) = pieces.first() else {
        return Err(Error::invalid("the mask leaves no cells")
            .with_fix("check that the shape is marked in it, or use a larger size")
            .with_settings(&[Setting::Mask, Setting::Size]));
    };
    if pieces.len() == 1 {
        return Ok(());
    }
    if outline.kind == Kind::Pieces || mends && outline.kind != Kind::Tiles {
        bridge(topology, &whole, largest.first);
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
        bridge(topology, &whole, largest.first);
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

/// Joins all the cells to the one at `first`. Each piece gets the shortest row of new cells from those joined before it.
fn bridge(topology: &mut Topology, whole: &Bits, first: usize) {
    const UNSEEN: (u32, usize) = (u32::MAX, 0);
    // For each slot: the new cells between it and the joined ones, and the slot before it on that way.
    let mut ways = vec![UNSEEN; topology.layout.slots()];
    ways[first] = (0, first);
    let mut queue = BinaryHeap::from([Reverse((0, first))]);
    while let Some(Reverse((gap, slot))) = queue.pop() {
        for side in topology.sides(slot) {
            let next = topology.step(slot, side);
            let is_cell = topology.cells.get(next);
            if is_cell && ways[next] == UNSEEN {
                ways[next].0 = 0;
                queue.push(Reverse((0, next)));
                let mut back = slot;
                while !topology.cells.get(back) {
                    topology.cells.set(back);
                    back = ways[back].1;
                }
            } else if !is_cell && whole.get(next) && gap + 1 < ways[next].0 {
                ways[next] = (gap + 1, slot);
                queue.push(Reverse((gap + 1, next)));
            }
        }
    }
}
