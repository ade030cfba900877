//! Hunt and kill: walk at random until stuck, then hunt for the first fresh cell that touches the maze.
//!
//! The cells that touch the maze are kept in a set, so the hunt never scans the whole maze again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::carver::{Carver, Lattice, mark};
use crate::base::error::Result;

pub(crate) fn carve<L: Lattice>(mut carver: Carver<'_, L>) -> Result<()> {
    let (mut marks, mut cell) = carver.begin()?;
    let mut touching = BinaryHeap::new();
    let mut passed = Vec::new();
    loop {
        for side in carver.lattice.sides_where(cell, |next| marks[next] == mark::FRESH) {
            let next = carver.lattice.step(cell, side);
            marks[next] = mark::WAITING;
            passed.push(Reverse(next as u32));
        }
        if let Some(side) = carver.pick_side(&marks, cell, mark::WAITING) {
            cell = carver.carve(cell, side);
        } else {
            let is_waiting = |next: &Reverse<u32>| marks[next.0 as usize] == mark::WAITING;
            touching.extend(passed.drain(..).filter(is_waiting));
            let Some(Reverse(found)) = std::iter::from_fn(|| touching.pop()).find(is_waiting) else { return Ok(()) };
            cell = found as usize;
            if let Some(side) = carver.pick_side(&marks, cell, mark::TAKEN) {
                carver.carve(carver.lattice.step(cell, side), carver.lattice.way_back(cell, side));
            }
        }
        marks[cell] = mark::TAKEN;
    }
}
