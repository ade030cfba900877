//! What the solvers that go tile by tile have in common.

use super::Effort;
use super::targets::Targets;
use super::trail::Trail;
use crate::base::event::{Event, Observer};
use crate::base::geometry::{Direction, Directions};
use crate::map::graph::Graph;

/// The state that all solvers share.
#[derive(Clone)]
pub(super) struct Work {
    pub(super) start: usize,
    pub(super) targets: Targets,
    pub(super) trail: Trail,
    pub(super) order: [Direction; 8],
    pub(super) effort: Effort,
}

impl Default for Work {
    fn default() -> Self {
        Self {
            start: 0,
            targets: Targets::default(),
            trail: Trail::default(),
            order: Direction::ALL,
            effort: Effort::default(),
        }
    }
}

impl Work {
    /// Steps to a neighbour that is open and new, and marks the way back.
    #[inline]
    pub(super) fn try_step(
        &mut self,
        graph: &Graph<'_>,
        slot: usize,
        exits: Directions,
        direction: Direction,
        observer: Observer<'_>,
    ) -> Option<usize> {
        if !exits.has(direction) {
            if observer.listens() && graph.sides(slot).has(direction) {
                observer.note(|| Event::Blocked(graph.point(slot), direction));
            }
            return None;
        }
        let next = graph.step(slot, direction);
        if self.trail.has(next) {
            observer.note(|| Event::Seen(graph.point(slot), direction));
            return None;
        }
        self.trail.mark(next, graph.way_back(slot, direction));
        Some(next)
    }

    /// Takes a link to a position that is new, and marks the way back.
    #[inline]
    pub(super) fn try_link(&mut self, graph: &Graph<'_>, slot: usize) -> Option<usize> {
        let (next, _) = graph.links_from(slot).find(|&(next, _)| !self.trail.has(next))?;
        self.trail.mark_link(next, slot);
        Some(next)
    }
}
