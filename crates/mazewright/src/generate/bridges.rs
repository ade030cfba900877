//! The pieces that some cells are in, and joining them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::base::error::Result;
use crate::map::graph::Graph;
use crate::map::maze::Maze;
use crate::map::maze::topology::Topology;
use crate::map::regions::{Region, regions};
use crate::store::bits::Bits;

pub(super) fn unwalled(topology: &Topology) -> Result<Maze> {
    Maze::from_walls(topology.clone(), |at, side| !topology.neighbours(topology.layout.slot(at)).has(side))
}

/// The parts that the cells are in, the largest first.
pub(super) fn pieces(topology: &Topology) -> Result<Vec<Region>> {
    let mut pieces = regions(&Graph::of_maze(&unwalled(topology)?), |_, _| {})?;
    pieces.sort_unstable_by_key(|piece| (Reverse(piece.size), piece.first));
    Ok(pieces)
}

/// Joins all the cells to the one at `first`. Each piece gets the shortest row of new cells in `room` from those joined
/// before it, and of equal ones that whose slot has the least `rank`.
pub(super) fn bridge(topology: &mut Topology, room: &Bits, first: usize, rank: fn(usize) -> usize) {
    const UNSEEN: (u32, usize) = (u32::MAX, 0);
    // For each slot: the new cells between it and the joined ones, and the slot before it on that way.
    let mut ways = vec![UNSEEN; topology.layout.slots()];
    ways[first] = (0, first);
    let mut queue = BinaryHeap::from([Reverse((0, 0, first))]);
    while let Some(Reverse((gap, _, slot))) = queue.pop() {
        for side in topology.sides(slot) {
            let next = topology.step(slot, side);
            let is_cell = topology.cells.get(next);
            if is_cell && ways[next] == UNSEEN {
                ways[next].0 = 0;
                queue.push(Reverse((0, rank(next), next)));
                let mut back = slot;
                while !topology.cells.get(back) {
                    topology.cells.set(back);
                    back = ways[back].1;
                }
            } else if !is_cell && room.get(next) && gap + 1 < ways[next].0 {
                ways[next] = (gap + 1, slot);
                queue.push(Reverse((gap + 1, rank(next), next)));
            }
        }
    }
}
