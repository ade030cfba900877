//! The growing tree: keep a list of cells, and grow from the newest three times in four, otherwise from a random one.

use super::carver::{Carver, Lattice, mark};
use crate::base::error::Result;

pub(crate) fn carve<L: Lattice>(mut carver: Carver<'_, L>) -> Result<()> {
    let (mut marks, first) = carver.begin()?;
    let mut growing = vec![first as u32];
    while let Some(newest) = growing.len().checked_sub(1) {
        let chosen = if carver.rng.below(4) == 0 { carver.rng.below(growing.len() as u32) as usize } else { newest };
        let cell = growing[chosen] as usize;
        if let Some(side) = carver.pick_side(&marks, cell, mark::FRESH) {
            let next = carver.carve(cell, side);
            marks[next] = mark::TAKEN;
            growing.push(next as u32);
        } else {
            growing.swap_remove(chosen);
        }
    }
    Ok(())
}
