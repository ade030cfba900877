//! Dead-end filling: wall up every position with one way out, and then whatever that leaves with one way out.
//!
//! In a perfect maze only the solution is left. Where there are loops, a breadth-first search picks its way through
//! the rest. Filled positions are marked on the trail, so that search keeps out of them.

use super::work::Work;
use crate::base::event::{Event, Observer};
use crate::map::graph::Graph;

#[derive(Clone, Default)]
pub(super) struct DeadEndFill {
    /// The slots before this one have been looked at.
    cursor: usize,
    /// The neighbour of the last slot filled, which may now be a dead end itself.
    next_in_corridor: Option<usize>,
}

impl DeadEndFill {
    /// Returns whether the filling is done. If not, the budget ran out.
    pub(super) fn run(&mut self, graph: &Graph<'_>, work: &mut Work, observer: Observer<'_>) -> bool {
        let end = graph.layout().slots();
        loop {
            let slot = self.next_in_corridor.take().unwrap_or_else(|| {
                self.cursor = graph.open().find(true, self.cursor + 1, end);
                self.cursor
            });
            if slot >= end {
                return true;
            }
            if slot == work.start || work.targets.contains(slot) || work.trail.has(slot) {
                continue;
            }
            let mut ways_out = graph.joined(slot).filter(|&next| !work.trail.has(next));
            if let (way_out, None) = (ways_out.next(), ways_out.next()) {
                if !work.effort.spend() {
                    self.next_in_corridor = Some(slot);
                    return false;
                }
                work.trail.mark_root(slot);
                observer.note(|| Event::Fill(graph.point(slot)));
                self.next_in_corridor = way_out;
            }
        }
    }
}
