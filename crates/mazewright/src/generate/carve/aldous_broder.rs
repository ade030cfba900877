//! The Aldous-Broder algorithm: walk at random, and carve whenever the walk enters a cell for the first time.
//!
//! Every spanning tree is equally likely (Broder, "Generating random spanning trees", 1989; Aldous, 1990).

use super::carver::{Carver, Lattice, mark};
use crate::base::error::Result;
use crate::base::event::Event;

pub(crate) fn carve<L: Lattice>(mut carver: Carver<'_, L>) -> Result<()> {
    let (mut marks, mut cell) = carver.begin()?;
    let mut fresh = carver.topology.cells.count_ones() - 1;
    while fresh > 0 {
        let (side, next) = carver.wander(&marks, cell);
        if marks[next] == mark::FRESH {
            carver.carve(cell, side);
            marks[next] = mark::TAKEN;
            fresh -= 1;
        } else {
            carver.note(cell, next, Event::Advance);
        }
        cell = next;
    }
    Ok(())
}
