//! Kruskal's algorithm: take the walls in random order, and remove each one whose two cells are not yet joined.

use super::carver::{Carver, Lattice};
use super::sets::Sets;
use crate::error::Result;
use crate::event::Observer;
use crate::limits::zeroed;

/// Walls are fetched this many at a time, so that their cache misses overlap.
const BATCH: usize = 64;

pub(super) fn carve<L: Lattice, O: Observer>(mut carver: Carver<'_, L, O>) -> Result<()> {
    let (topology, lattice) = (carver.topology, carver.lattice);
    let owned = topology.owned_sides();
    // A wall is its owner's slot, and two bits that say which of the owned sides it is.
    let mut walls: Vec<u32> = zeroed(topology.cells.count_ones() * owned.len())?;
    let mut count = 0;
    for slot in topology.cells.ones() {
        let neighbours = lattice.sides_where(slot, |next| topology.cells.get(next));
        for (index, &side) in owned.iter().enumerate() {
            walls[count] = (slot << 2 | index) as u32;
            count += usize::from(neighbours.has(side) && lattice.wall(slot, side).1 == slot);
        }
    }
    walls.truncate(count);
    carver.rng.shuffle(&mut walls);

    let unpack = |wall: u32| (wall as usize >> 2, owned[wall as usize & 3]);
    let mut sets = Sets::new(topology.layout.slots())?;
    for batch in walls.chunks(BATCH) {
        let touch = |(slot, side)| sets.touch(slot) ^ sets.touch(lattice.step(slot, side));
        std::hint::black_box(batch.iter().fold(0, |all, &wall| all ^ touch(unpack(wall))));
        for (slot, side) in batch.iter().copied().map(unpack) {
            if sets.join(slot, lattice.step(slot, side)) {
                carver.carve(slot, side);
            }
        }
    }
    Ok(())
}
