//! A small search among the other agents: for a way past them, a place aside, or a place among those who have gathered.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::budget::{self, Budget};
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::map::graph::Graph;
use crate::store::limits::grow;

/// The lengths of a straight step and a diagonal, which need not be exact here.
pub(super) const LENGTHS: [u64; 2] = [5, 7];

/// What a search is for.
pub(super) struct Errand<'a> {
    /// What the others add to a move into a position. `None` if it cannot be entered.
    pub(super) extra: &'a dyn Fn(usize) -> Option<u64>,
    pub(super) estimate: &'a dyn Fn(usize) -> u64,
    /// It is also told how many positions have been tried.
    pub(super) will_do: &'a dyn Fn(usize, u32) -> bool,
    pub(super) most_tried: u32,
}

#[derive(Clone, Default)]
pub(super) struct Passage {
    /// For each slot, its place among the nodes. That counts only if the node has this slot, so nothing is cleared.
    places: Vec<u32>,
    nodes: Vec<Node>,
    queue: BinaryHeap<Reverse<(u64, u32)>>,
}

#[derive(Clone, Copy)]
struct Node {
    slot: u32,
    parent: u32,
    cost: u64,
    extra: Option<u64>,
    is_done: bool,
}

impl Passage {
    /// The way from its end to `start`, which is not an end itself.
    pub(super) fn search(
        &mut self,
        graph: &Graph<'_>,
        start: usize,
        errand: &Errand<'_>,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Point>>> {
        grow(&mut self.places, graph.layout().slots())?;
        self.nodes.clear();
        self.nodes.push(Node { slot: start as u32, parent: 0, cost: 0, extra: None, is_done: false });
        self.places[start] = 0;
        self.queue.clear();
        self.queue.push(Reverse((0, 0)));
        let (mut tried, mut end) = (0, None);
        while let Some(Reverse((_, place))) = self.queue.pop().filter(|_| tried <= errand.most_tried) {
            let Node { slot, cost, is_done, .. } = self.nodes[place as usize];
            if is_done {
                continue;
            } else if place > 0 && (errand.will_do)(slot as usize, tried) {
                end = Some(place);
                break;
            }
            self.nodes[place as usize].is_done = true;
            tried += 1;
            for (next, step) in graph.moves_from(slot as usize) {
                let number = self.reach(next, errand);
                let node = &mut self.nodes[number as usize];
                let Some(extra) = node.extra else { continue };
                let offer = cost + extra + step.straight() * LENGTHS[0] + step.diagonal() * LENGTHS[1];
                if offer < node.cost && !node.is_done {
                    (node.cost, node.parent) = (offer, place);
                    self.queue.push(Reverse((offer + (errand.estimate)(next), number)));
                }
            }
        }
        budget.spend(budget::FOR_DETOUR_TILE * self.nodes.len() as u64);
        let places = std::iter::successors(end, |&place| (place > 0).then(|| self.nodes[place as usize].parent));
        Ok(end.map(|_| places.map(|place| graph.point(self.nodes[place as usize].slot as usize)).collect()))
    }

    #[inline]
    fn reach(&mut self, slot: usize, errand: &Errand<'_>) -> u32 {
        if self.nodes.get(self.places[slot] as usize).is_none_or(|node| node.slot as usize != slot) {
            self.places[slot] = self.nodes.len() as u32;
            self.nodes.push(Node {
                slot: slot as u32,
                parent: 0,
                cost: u64::MAX,
                extra: (errand.extra)(slot),
                is_done: false,
            });
        }
        self.places[slot]
    }
}
