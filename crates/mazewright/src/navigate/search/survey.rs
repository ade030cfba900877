//! Why there is no route: how large the start's region is, and where it comes closest to a goal.

use super::goal_tree::GoalTree;
use super::task::Task;
use crate::base::error::Result;
use crate::base::geometry::{Direction, Point};
use crate::map::graph::Graph;
use crate::map::grid::Grid;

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
    region: u64,
    /// The positions that are closest to a goal, each with that goal.
    closest: Vec<(Point, Point)>,
    gap: u64,
    goals: GoalTree,
}

impl Survey {
    /// Gets ready to [`visit`](Self::visit) every position of the region.
    pub(super) fn reset(&mut self, task: &Task<'_>) {
        self.region = 0;
        self.closest.clear();
        self.gap = u64::MAX;
        self.goals.build(&task.graph, task.goals);
    }

    pub(super) fn visit(&mut self, graph: &Graph<'_>, slot: usize) {
        self.region += 1;
        let at = graph.point(slot);
        if let Some((gap, goal)) = self.goals.nearest(graph, at, self.gap) {
            self.offer(at, goal, gap);
        }
    }

    fn offer(&mut self, at: Point, goal: Point, gap: u64) {
        if gap < self.gap {
            self.closest.clear();
            self.gap = gap;
        }
        if gap == self.gap {
            self.closest.push((at, goal));
        }
    }

    /// Does the whole survey without a flood, by looking for the start's region in ever wider rings round the goals.
    /// Returns false if the map has no regions, or a flood would be less work.
    pub(super) fn look_around_goals(&mut self, task: &Task<'_>) -> Result<bool> {
        // Hexagons and shut tiles can split what the grid has as one region.
        let is_exact = |grid: &&Grid| task.rules.moves.stagger().is_none() && !grid.has_shut_tiles();
        let Some(grid) = task.land().filter(is_exact).filter(|_| !task.goals.is_empty()) else { return Ok(false) };
        let regions = grid.regions(task.rules.moves)?;
        let Some(home) = regions.of(grid, task.start) else { return Ok(false) };
        self.region = regions.size(home);
        self.closest.clear();
        self.gap = u64::MAX;
        let mut looked_at = 0;
        for radius in 0.. {
            if task.graph.closeness((f64::from(radius), 0.0)) > self.gap {
                break;
            }
            looked_at += u64::from(8 * radius).max(1) * task.goals.len() as u64;
            if looked_at > 2 * self.region {
                return Ok(false);
            }
            for &goal in task.goals {
                for at in ring(goal, radius).filter(|&at| grid.layout().contains(at)) {
                    if regions.of(grid, at) == Some(home) {
                        self.offer(at, goal, task.graph.closeness_of(at, goal));
                    }
                }
            }
        }
        Ok(true)
    }

    pub(super) fn region(&self) -> u64 {
        self.region
    }

    pub(super) fn closest(&self) -> &[(Point, Point)] {
        &self.closest
    }

    /// Of several closest positions it names the one nearest the start, whatever order they were seen in.
    pub(super) fn impasse(&self, task: &Task<'_>) -> Option<Impasse> {
        let rank = |&&(at, goal): &&(Point, Point)| (task.graph.closeness_of(task.start, at), at, goal);
        let &(closest, goal) = self.closest.iter().min_by_key(rank)?;
        Some(Impasse { region: self.region, closest, goal })
    }
}

/// The points on the edge of a square.
fn ring(middle: Point, radius: u32) -> impl Iterator<Item = Point> {
    let side = move |along: Direction| {
        let corner = middle.advance(along.turned(5), radius);
        (0..2 * radius).map(move |steps| corner.advance(along, steps))
    };
    std::iter::repeat_n(middle, usize::from(radius == 0)).chain(Direction::STRAIGHT.into_iter().flat_map(side))
}
