//! What holds a map together, from one depth-first walk over it. Moves count both ways.
//!
//! A chokepoint is an articulation point (Hopcroft and Tarjan, 1973). For sets of tiles there is cycle space sampling
//! (Pritchard and Thurimella, 2011): each move outside the walk's tree gets a random label, and each move in it the XOR of
//! the labels of the loops through it. Some moves cut the map in two just when their labels XOR to 0.

use crate::base::error::Result;
use crate::base::geometry::{Direction, Directions, Point};
use crate::base::moves::{Corners, Moves};
use crate::map::graph::Graph;
use crate::map::grid::Grid;
use crate::store::bits::Bits;
use crate::store::limits::dense;

/// With up to so many moves in question, labels of 127 bits agree by chance less than once in 2^63 times.
const MOST_MOVES: usize = 64;

/// A diagonal that needs a way round it joins nothing that straight steps do not.
fn graph_of(grid: &Grid, moves: Moves) -> Graph<'_> {
    let needs_way_round = moves.stagger().is_none() && moves.corners() != Some(Corners::Always);
    Graph::of_grid(grid, if needs_way_round { Moves::Four } else { moves })
}

/// A tile on the walk's path, and what is left to try from it.
#[derive(Clone, Copy)]
struct Frame {
    slot: u32,
    /// The earliest number that a move from it, or from below it in the tree, leads to.
    low: u32,
    sides: Directions,
    links_tried: u32,
}

/// Numbers the open tiles from 1 as it meets them. `leave` is told each when it is done with, its parent, and whether
/// only that parent joins it to the earlier ones.
fn walk(grid: &Grid, graph: &Graph<'_>, numbers: &mut [u32], mut leave: impl FnMut(usize, Option<usize>, bool)) {
    let (mut path, mut count) = (Vec::<Frame>::new(), 0);
    for root in graph.open().ones() {
        if numbers[root] > 0 {
            continue;
        }
        let mut enter = |slot: usize, numbers: &mut [u32]| {
            count += 1;
            numbers[slot] = count;
            Frame { slot: slot as u32, low: count, sides: graph.joins(slot), links_tried: 0 }
        };
        let mut frame = enter(root, numbers);
        loop {
            let slot = frame.slot as usize;
            let mut next = frame.sides.next().map(|side: Direction| graph.step(slot, side));
            if next.is_none() && grid.has_links() {
                next = graph
                    .links_from(slot)
                    .chain(graph.links_into(slot))
                    .nth(frame.links_tried as usize)
                    .map(|link| link.0);
                frame.links_tried += 1;
            }
            match next {
                Some(next) if numbers[next] > 0 => frame.low = frame.low.min(numbers[next]),
                Some(next) => path.push(std::mem::replace(&mut frame, enter(next, numbers))),
                None => {
                    let Some(parent) = path.pop() else { break };
                    leave(slot, Some(parent.slot as usize), frame.low >= numbers[parent.slot as usize]);
                    frame = Frame { low: parent.low.min(frame.low), ..parent };
                }
            }
        }
        leave(root, None, false);
    }
}

/// In reading order.
pub(crate) fn chokepoints(grid: &Grid, moves: Moves) -> Result<Vec<Point>> {
    if grid.has_one_way_tiles() {
        // A diagonal out of one needs no straight step, and may yet need the tiles beside it.
        let mut two_way = grid.clone();
        grid.one_way_tiles().try_for_each(|(at, _)| two_way.set_one_way(at, None))?;
        return chokepoints(&two_way, moves);
    }
    let (graph, slots) = (graph_of(grid, moves), grid.layout().slots());
    let (mut found, mut last_parent, mut has_earlier_child) = (Bits::new(slots)?, 0, false);
    walk(grid, &graph, &mut dense(slots)?, |slot, parent, is_cut_off| match parent {
        Some(parent) if is_cut_off => {
            (last_parent, has_earlier_child) = (parent, found.get(parent));
            found.set(parent);
        }
        Some(_) => {}
        // The first tile of a region is one only if it has several children.
        None => found.put(slot, last_parent == slot && has_earlier_child),
    });
    Ok(found.ones().map(|slot| graph.point(slot)).collect())
}

/// Tells at once whether closing a few tiles parts two others.
#[derive(Clone)]
pub(crate) struct Cuts {
    /// By slot: its number in the walk, its parent, how many tiles lie below it, and the label of the move to its parent.
    numbers: Vec<u32>,
    parents: Vec<u32>,
    descendants: Vec<u32>,
    labels: Vec<u128>,
}

impl Cuts {
    pub(crate) fn new(grid: &Grid, moves: Moves) -> Result<Self> {
        let (graph, slots) = (graph_of(grid, moves), grid.layout().slots());
        let (mut numbers, mut parents, mut descendants) = (dense(slots)?, dense::<u32>(slots)?, dense::<u32>(slots)?);
        let (mut labels, mut around) = (dense::<u128>(slots)?, Vec::new());
        walk(grid, &graph, &mut numbers, |slot, parent, _| {
            parents[slot] = parent.unwrap_or(0) as u32;
            list_neighbours(&graph, slot, &mut around);
            for &other in around.iter().filter(|&&other| Some(other) != parent) {
                let is_child = parents[other] as usize == slot;
                labels[slot] ^= if is_child { labels[other] } else { label_of(slot, other) };
                descendants[slot] += if is_child { descendants[other] + 1 } else { 0 };
            }
        });
        Ok(Self { numbers, parents, descendants, labels })
    }

    /// The ends must be joined now, and not be among the slots, which are sorted. `None` if those are too many.
    pub(crate) fn parts(&self, (grid, moves): (&Grid, Moves), closed: &[usize], ends: [usize; 2]) -> Option<bool> {
        let (graph, mut around) = (graph_of(grid, moves), Vec::new());
        // The lowest bit of each says whether it lies on the tree's path between the ends.
        let (mut basis, mut count) = (Vec::<u128>::new(), 0);
        for &slot in closed {
            list_neighbours(&graph, slot, &mut around);
            for &other in around.iter().filter(|other| closed.binary_search(other).is_err()) {
                let child = [(slot, other), (other, slot)]
                    .into_iter()
                    .find(|&(child, parent)| self.parents[child] as usize == parent);
                let label = child.map_or(label_of(slot, other), |(child, _)| {
                    let is_on_path = self.is_below(ends[0], child) != self.is_below(ends[1], child);
                    self.labels[child] | u128::from(is_on_path)
                });
                count += 1;
                match basis.iter().fold(label, |label, &known| label.min(label ^ known)) {
                    _ if count > MOST_MOVES => return None,
                    0 => {}
                    1 => return Some(true),
                    rest => basis.push(rest),
                }
            }
        }
        Some(false)
    }

    fn is_below(&self, slot: usize, top: usize) -> bool {
        self.numbers[slot].wrapping_sub(self.numbers[top]) <= self.descendants[top]
    }
}

/// Each once.
#[inline]
fn list_neighbours(graph: &Graph<'_>, slot: usize, around: &mut Vec<usize>) {
    around.clear();
    for other in graph.joined(slot) {
        if other != slot && !around.contains(&other) {
            around.push(other);
        }
    }
}

/// The same for a move and its way back. Its lowest bit is 0.
fn label_of(one: usize, other: usize) -> u128 {
    let scramble = |bits: u64| {
        let bits = (bits ^ bits >> 31).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let bits = (bits ^ bits >> 29).wrapping_mul(0xD6E8_FEB8_6659_FD93);
        bits ^ bits >> 32
    };
    let high = scramble((one.min(other) as u64) << 32 | one.max(other) as u64);
    (u128::from(high) << 64 | u128::from(scramble(!high))) & !1
}
