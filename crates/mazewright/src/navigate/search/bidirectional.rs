//! Dijkstra's algorithm from the start and from the goals at once, always on the side whose next position is cheaper.
//!
//! Where the two first meet need not be on a cheapest route. So the best meeting is kept, and the search ends when the
//! two fronts together cost as much as it does (Goldberg and Harrelson, SODA 2005, describe the rule).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Progress;
use super::trail::Trail;
use super::work::Work;
use crate::base::cost::Scale;
use crate::base::error::Result;
use crate::base::event::{Event, Observer};
use crate::base::geometry::Direction;
use crate::map::graph::Graph;
use crate::store::limits::grow;

const FORWARD: usize = 0;
const BACKWARD: usize = 1;

#[derive(Clone, Default)]
pub(super) struct Bidirectional {
    fronts: [Front; 2],
    /// The way on to a goal. The way back to the start is the shared trail.
    pub(super) onward: Trail,
    /// The cost of the best route so far, and a slot on it that both sides have reached.
    meeting: Option<(u64, usize)>,
}

#[derive(Clone, Default)]
struct Front {
    queue: BinaryHeap<Reverse<(u64, u32)>>,
    /// The cheapest cost found to each slot on this side's trail.
    costs: Vec<u64>,
}

impl Front {
    /// The cheapest slot that waits, and its cost.
    fn next(&mut self) -> Option<(u64, usize)> {
        while let Some(&Reverse((cost, slot))) = self.queue.peek() {
            if cost == self.costs[slot as usize] {
                return Some((cost, slot as usize));
            }
            self.queue.pop();
        }
        None
    }
}

/// A slot that one side has found a way to.
struct Arrival {
    slot: usize,
    cost: u64,
    from: Option<usize>,
    /// `None` for a link, and for an end.
    way_back: Option<Direction>,
}

impl Bidirectional {
    pub(super) fn begin(&mut self, graph: &Graph<'_>, work: &mut Work, observer: Observer<'_>) -> Result<()> {
        let slots = graph.layout().slots();
        self.onward.reset(slots)?;
        self.meeting = None;
        for front in &mut self.fronts {
            front.queue.clear();
            grow(&mut front.costs, slots)?;
        }
        let end = |slot| Arrival { slot, cost: 0, from: None, way_back: None };
        self.arrive(FORWARD, end(work.start), graph, &mut work.trail, observer);
        for &target in work.targets.points() {
            let slot = graph.layout().slot(target);
            if graph.open().get(slot) || slot == work.start {
                self.arrive(BACKWARD, end(slot), graph, &mut work.trail, observer);
            }
        }
        Ok(())
    }

    pub(super) fn run(&mut self, graph: &Graph<'_>, work: &mut Work, observer: Observer<'_>) -> Result<Progress> {
        while let [Some(forward), Some(backward)] = self.fronts.each_mut().map(Front::next) {
            let least = forward.0.saturating_add(backward.0);
            if self.meeting.is_some_and(|(best, _)| best <= least) {
                break;
            }
            if least >= graph.scale().limit {
                return Err(Scale::overflow());
            }
            if !work.effort.spend() {
                return Ok(Progress::Paused);
            }
            let (side, (cost, slot)) = if forward.0 <= backward.0 { (FORWARD, forward) } else { (BACKWARD, backward) };
            self.fronts[side].queue.pop();
            observer.note(|| Event::Expand(graph.point(slot)));
            self.expand(side, (cost, slot), graph, &mut work.trail, observer);
        }
        Ok(self.meeting.map_or(Progress::Exhausted, |(_, slot)| Progress::Found(self.join(slot, graph, work))))
    }

    fn expand(
        &mut self,
        side: usize,
        (cost, slot): (u64, usize),
        graph: &Graph<'_>,
        trail: &mut Trail,
        observer: Observer<'_>,
    ) {
        let mut offer = |next, price: u64, way_back| {
            let arrival = Arrival { slot: next, cost: cost + price, from: Some(slot), way_back };
            self.arrive(side, arrival, graph, trail, observer);
        };
        for direction in if side == FORWARD { graph.exits(slot) } else { graph.entries(slot) } {
            let next = graph.step(slot, direction);
            let (from, heading, to) =
                if side == FORWARD { (slot, direction, next) } else { (next, direction.opposite(), slot) };
            offer(next, graph.step_key(from, heading, to), Some(graph.way_back(slot, direction)));
        }
        if side == FORWARD {
            graph.links_from(slot).for_each(|(next, link)| offer(next, link.key_on(graph.scale()), None));
        } else {
            graph.links_into(slot).for_each(|(next, link)| offer(next, link.key_on(graph.scale()), None));
        }
    }

    fn arrive(&mut self, side: usize, arrival: Arrival, graph: &Graph<'_>, trail: &mut Trail, observer: Observer<'_>) {
        let Arrival { slot, cost, from, way_back } = arrival;
        let (own, other) = if side == FORWARD { (trail, &self.onward) } else { (&mut self.onward, &*trail) };
        if own.has(slot) && self.fronts[side].costs[slot] <= cost {
            return;
        }
        match (from, way_back) {
            (_, Some(way_back)) => own.mark_again(slot, way_back),
            (Some(from), None) => own.mark_link(slot, from),
            (None, None) => own.mark_root(slot),
        }
        self.fronts[side].costs[slot] = cost;
        self.fronts[side].queue.push(Reverse((cost, slot as u32)));
        if other.has(slot) {
            let total = cost + self.fronts[1 - side].costs[slot];
            if self.meeting.is_none_or(|(best, _)| total < best) {
                self.meeting = Some((total, slot));
            }
        }
        observer.note(|| Event::Discover {
            at: graph.point(slot),
            from: from.map(|from| graph.point(from)),
            cost: Some(graph.scale().cost(cost)),
            estimate: None,
        });
    }

    /// Lays the route's second half on the shared trail, and returns its goal.
    fn join(&self, mut slot: usize, graph: &Graph<'_>, work: &mut Work) -> usize {
        while !work.targets.contains(slot) {
            if let Some(next) = self.onward.link_back(slot) {
                work.trail.mark_link(next, slot);
                slot = next;
            } else {
                let direction = self.onward.way_back(slot);
                work.trail.mark_again(graph.step(slot, direction), graph.way_back(slot, direction));
                slot = graph.step(slot, direction);
            }
        }
        slot
    }
}
