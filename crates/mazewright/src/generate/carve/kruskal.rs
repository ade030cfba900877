//! Kruskal's algorithm: take the walls in random order, and remove each one whose two cells are not yet joined.
//!
//! One shuffle of all the walls would miss the cache at every step. So each wall draws one of a few rounds, and a round
//! is shuffled and worked through one band of the maze at a time. A maze of up to about 250x250 cells is a single band.

use super::carver::{Carver, Lattice};
use crate::base::error::Result;
use crate::store::sets::Sets;

const ROUND_BITS: u32 = 5;
/// The walls of one round in one band. Frozen, like the number of rounds: both decide what a seed gives.
const BAND: usize = 4096;

pub(crate) fn carve<L: Lattice>(mut carver: Carver<'_, L>) -> Result<()> {
    let (topology, lattice) = (carver.topology, carver.lattice);
    let owned = topology.owned_sides();
    let each = (topology.cells.count_ones() * owned.len()) >> ROUND_BITS;
    // A wall is its owner's slot, and two bits that say which of the owned sides it is.
    let mut rounds: [Vec<u32>; 1 << ROUND_BITS] = std::array::from_fn(|_| Vec::with_capacity(each + each / 16));
    for slot in topology.cells.ones() {
        let mut lots = carver.rng.bits();
        for (index, &side) in owned.iter().enumerate() {
            if lattice.owns_wall(slot, side) && topology.cells.get(lattice.step(slot, side)) {
                rounds[lots as usize % rounds.len()].push((slot << 2 | index) as u32);
            }
            lots >>= ROUND_BITS;
        }
    }

    let mut sets = Sets::new(topology.layout.slots())?;
    for band in rounds.iter_mut().flat_map(|round| round.chunks_mut(BAND)) {
        std::hint::black_box(band.iter().fold(0, |all, &wall| all ^ sets.touch(wall as usize >> 2)));
        carver.rng.shuffle(band);
        for (slot, side) in band.iter().map(|&wall| (wall as usize >> 2, owned[wall as usize & 3])) {
            if sets.join(slot, lattice.step(slot, side)) {
                carver.carve(slot, side);
            }
        }
    }
    Ok(())
}
