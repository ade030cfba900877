//! The classic backtracking solver, without its recursion.
//!
//! The trail's ways back are the stack. A dead end stays marked: whatever lies beyond it failed once and would fail
//! again, so the route is the one that the recursion finds, in linear time.

use super::Progress;
use super::work::Work;
use crate::base::event::{Event, Observer};
use crate::base::geometry::Direction::{self, *};
use crate::map::graph::Graph;

/// The classic program's order.
pub(super) const ORDER: [Direction; 4] = [East, West, South, North];

#[derive(Clone, Default)]
pub(super) struct Backtrack {
    slot: usize,
    /// How many directions have been tried from `slot`.
    tried: usize,
}

impl Backtrack {
    pub(super) fn begin(&mut self, work: &mut Work) {
        self.slot = work.start;
        self.tried = 0;
        work.trail.mark_root(work.start);
    }

    pub(super) fn run(&mut self, graph: &Graph<'_>, work: &mut Work, observer: Observer<'_>) -> Progress {
        loop {
            let slot = self.slot;
            if work.targets.contains(slot) {
                return Progress::Found(slot);
            }
            if self.tried == 0 && !work.effort.spend() {
                return Progress::Paused;
            }
            let exits = graph.exits(slot);
            let order = work.order;
            let onward = order[self.tried..].iter().find_map(|&way| work.try_step(graph, slot, exits, way, observer));
            if let Some(next) = onward.or_else(|| work.try_link(graph, slot)) {
                observer.note(|| Event::Advance(graph.point(slot), graph.point(next)));
                self.slot = next;
                self.tried = 0;
            } else if slot == work.start {
                return Progress::Exhausted;
            } else if let Some(before) = work.trail.link_back(slot) {
                self.slot = before;
                self.tried = order.len();
                observer.note(|| Event::Retreat(graph.point(slot), graph.point(before)));
            } else {
                let back = work.trail.way_back(slot);
                let came_by = graph.way_back(slot, back);
                self.slot = graph.step(slot, back);
                self.tried = 1 + order.iter().take_while(|&&way| way != came_by).count();
                observer.note(|| Event::Retreat(graph.point(slot), graph.point(self.slot)));
            }
        }
    }
}
