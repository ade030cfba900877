//! Prim's algorithm in its usual maze form: join a random cell of the frontier to a random neighbour in the maze.

use super::carver::{Carver, Lattice, mark};
use crate::base::error::Result;
use crate::base::event::Event;

pub(crate) fn carve<L: Lattice>(mut carver: Carver<'_, L>) -> Result<()> {
    let (mut marks, mut cell) = carver.begin()?;
    let mut frontier: Vec<u32> = Vec::new();
    loop {
        for side in carver.lattice.sides_where(cell, |next| marks[next] == mark::FRESH) {
            let next = carver.lattice.step(cell, side);
            marks[next] = mark::WAITING;
            frontier.push(next as u32);
            carver.note(next, cell, |at, from| Event::Discover { at, from: Some(from), cost: None, estimate: None });
        }
        if frontier.is_empty() {
            return Ok(());
        }
        cell = frontier.swap_remove(carver.rng.below(frontier.len() as u32) as usize) as usize;
        if let Some(side) = carver.pick_side(&marks, cell, mark::TAKEN) {
            carver.carve(carver.lattice.step(cell, side), carver.lattice.way_back(cell, side));
        }
        marks[cell] = mark::TAKEN;
    }
}
