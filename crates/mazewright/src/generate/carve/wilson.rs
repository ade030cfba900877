//! Wilson's algorithm: from each fresh cell, walk at random until the maze is met, and carve the walk without its
//! loops.
//!
//! Every spanning tree is equally likely (Wilson, "Generating random spanning trees more quickly than the cover time",
//! 1996). A cell's mark holds the way the walk last left it, which erases the loops at no cost.

use super::carver::{Carver, Lattice, mark};
use crate::base::error::Result;
use crate::base::event::Event;
use crate::base::geometry::Direction;

pub(crate) fn carve<L: Lattice>(mut carver: Carver<'_, L>) -> Result<()> {
    let (mut marks, _) = carver.begin()?;
    for origin in carver.topology.cells.ones() {
        let mut cell = origin;
        while marks[cell] != mark::TAKEN {
            let (side, next) = carver.wander(&marks, cell);
            marks[cell] = mark::FRESH | side as u8;
            carver.note(cell, next, Event::Advance);
            cell = next;
        }
        cell = origin;
        while marks[cell] != mark::TAKEN {
            let side = Direction::from_index(std::mem::replace(&mut marks[cell], mark::TAKEN));
            cell = carver.carve(cell, side);
        }
    }
    Ok(())
}
