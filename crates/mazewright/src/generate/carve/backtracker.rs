//! The recursive backtracker: walk to a random fresh neighbour, and step back when there is none.
//!
//! Each cell's mark holds the way back, so there is no stack.

use super::carver::{Carver, Lattice, mark};
use crate::base::error::Result;
use crate::base::event::Event;
use crate::base::geometry::Direction;

pub(crate) fn carve<L: Lattice>(mut carver: Carver<'_, L>) -> Result<()> {
    let (mut marks, first) = carver.begin()?;
    let mut cell = first;
    loop {
        if let Some(side) = carver.pick_side(&marks, cell, mark::FRESH) {
            let way_back = carver.lattice.way_back(cell, side);
            cell = carver.carve(cell, side);
            marks[cell] = mark::TAKEN | way_back as u8;
        } else if cell == first {
            return Ok(());
        } else {
            let previous = carver.lattice.step(cell, Direction::from_index(marks[cell]));
            carver.note(cell, previous, Event::Retreat);
            cell = previous;
        }
    }
}
