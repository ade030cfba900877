//! Why there is no route.

use crate::base::geometry::Point;
use crate::map::graph::Graph;

/// How far a search got when no goal could be reached. See [`Searcher::explain`](super::Searcher::explain).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Impasse {
    /// The number of positions that can be reached from the start, itself included.
    pub region: u64,
    /// The one of them that is closest to a goal, as [`Query::nearest`](super::Query::nearest) measures it.
    pub closest: Point,
    /// That goal.
    pub goal: Point,
}

/// What has been seen of the start's region.
#[derive(Clone, Default)]
pub(super) struct Survey {
    pub(super) region: u64,
    /// The positions that are closest to a goal, each with that goal.
    pub(super) closest: Vec<(Point, Point)>,
    gap: u64,
}

impl Survey {
    pub(super) fn reset(&mut self) {
        self.region = 0;
        self.closest.clear();
        self.gap = u64::MAX;
    }

    pub(super) fn visit<G: Graph>(&mut self, graph: &G, goals: &[Point], slot: usize) {
        self.region += 1;
        let at = graph.point(slot);
        let Some((gap, goal)) = goals.iter().map(|&goal| (graph.closeness(at, goal), goal)).min() else { return };
        if gap < self.gap {
            self.closest.clear();
            self.gap = gap;
        }
        if gap == self.gap {
            self.closest.push((at, goal));
        }
    }

    /// Of several closest positions it names the one nearest the start, whatever order they were seen in.
    pub(super) fn impasse<G: Graph>(&self, graph: &G, start: Point) -> Option<Impasse> {
        let &(closest, goal) = self.closest.iter().min_by_key(|&&(at, _)| (graph.closeness(start, at), at))?;
        Some(Impasse { region: self.region, closest, goal })
    }
}
