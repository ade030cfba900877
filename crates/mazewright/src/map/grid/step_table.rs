//! What each step costs, worked out from every rule of the grid and kept up through edits.
//!
//! The tuned methods read this and know of no fence, one-way tile, floor or corner rule. Steps across a joined edge are
//! left out: like links, they are far moves.

use super::Grid;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::store::journal::Edit;
use crate::store::limits::dense;
use crate::store::revision::Revision;
use crate::store::tally::Tally;

#[derive(Clone)]
pub(crate) struct StepTable {
    revision: Revision,
    moves: Moves,
    /// By slot and direction in the array, with 0 for no step. A row of vectors can be read from any tile on.
    pub(crate) costs: Vec<[u16; 8]>,
    /// Of all steps, those across joined edges too.
    pub(crate) tally: Tally,
    /// What was counted for the steps across joined edges.
    seams: std::collections::HashMap<u32, [u16; 8]>,
}

impl StepTable {
    pub(super) fn refresh(old: Option<Box<Self>>, grid: &Grid, moves: Moves) -> Result<Box<Self>> {
        if let Some(mut table) = old
            && let Some(edits) = grid.journal().since(table.revision)
        {
            edits.filter(Edit::affects_walking).for_each(|edit| table.repair_around(grid, edit.slot as usize));
            // Tiles that are shut for one question are in no journal.
            grid.shut_slots().for_each(|slot| table.repair_around(grid, slot));
            table.revision = grid.revision();
            return Ok(table);
        }
        let costs = dense(grid.layout.slots() + 64)?;
        let mut table =
            Self { revision: grid.revision(), moves, costs, tally: Tally::default(), seams: Default::default() };
        let mut counts = vec![0; usize::from(grid.dearest()) + 1];
        for at in grid.open_tiles() {
            table.put(grid, at, &mut |_, new| counts[usize::from(new)] += 1);
        }
        table.tally = Tally::of(counts.into_iter());
        Ok(Box::new(table))
    }

    /// A tile bears on the steps from those beside it, and on no others.
    pub(super) fn repair_around(&mut self, grid: &Grid, slot: usize) {
        let mut tally = std::mem::take(&mut self.tally);
        for at in grid.surface(self.moves).around(grid.layout.point(slot)) {
            self.put(grid, at, &mut |old, new| tally.replace(old, new));
        }
        self.tally = tally;
    }

    /// Works out the steps from a tile, and tells `changed` the old and the new cost of each that differs.
    #[inline]
    fn put(&mut self, grid: &Grid, at: Point, changed: &mut impl FnMut(u16, u16)) {
        let (slot, surface) = (grid.layout.slot(at), grid.surface(self.moves));
        let mut near = if grid.open.get(slot) { grid.ways(self.moves).costs(at) } else { [0; 8] };
        let mut compare = |old: [u16; 8], new: [u16; 8]| {
            old.into_iter().zip(new).filter(|(old, new)| old != new).for_each(|(old, new)| changed(old, new));
        };
        if surface.is_at_seam(at) {
            let mut far = [0; 8];
            surface.outward(at).for_each(|side| far[side as usize] = std::mem::take(&mut near[side as usize]));
            compare(self.seams.insert(slot as u32, far).unwrap_or_default(), far);
        }
        compare(std::mem::replace(&mut self.costs[slot], near), near);
    }
}
