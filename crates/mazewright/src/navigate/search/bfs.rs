//! Breadth-first search. A position is marked when it is queued, so each is queued once.

use std::collections::VecDeque;

use super::Progress;
use super::work::Work;
use crate::base::event::{Event, Observer};
use crate::base::geometry::Direction::{self, *};
use crate::map::graph::Graph;

/// The classic program's order.
pub(super) const ORDER: [Direction; 4] = [North, West, South, East];

#[derive(Clone, Default)]
pub(super) struct Bfs {
    queue: VecDeque<u32>,
}

impl Bfs {
    pub(super) fn begin(&mut self, graph: &Graph<'_>, work: &mut Work, observer: Observer<'_>) {
        self.queue.clear();
        work.trail.mark_root(work.start);
        self.discover(graph, work.start, None, observer);
    }

    /// The slots that are queued.
    pub(super) fn frontier(&self) -> impl Iterator<Item = usize> + '_ {
        self.queue.iter().map(|&slot| slot as usize)
    }

    /// `visit` is told each slot as it is expanded.
    pub(super) fn run(
        &mut self,
        graph: &Graph<'_>,
        work: &mut Work,
        observer: Observer<'_>,
        mut visit: impl FnMut(usize),
    ) -> Progress {
        while let Some(&slot) = self.queue.front() {
            let slot = slot as usize;
            if work.targets.contains(slot) {
                return Progress::Found(slot);
            }
            if !work.effort.spend() {
                return Progress::Paused;
            }
            self.queue.pop_front();
            visit(slot);
            observer.note(|| Event::Expand(graph.point(slot)));
            let exits = graph.exits(slot);
            for direction in work.order {
                if let Some(next) = work.try_step(graph, slot, exits, direction, observer) {
                    self.discover(graph, next, Some(slot), observer);
                }
            }
            while let Some(next) = work.try_link(graph, slot) {
                self.discover(graph, next, Some(slot), observer);
            }
        }
        Progress::Exhausted
    }

    #[inline]
    fn discover(&mut self, graph: &Graph<'_>, slot: usize, from: Option<usize>, observer: Observer<'_>) {
        self.queue.push_back(slot as u32);
        let from = || from.map(|from| graph.point(from));
        observer.note(|| Event::Discover { at: graph.point(slot), from: from(), cost: None, estimate: None });
    }
}
