//! Chooses how to search, and hands each call to that solver.

use super::backtrack::{self, Backtrack};
use super::best_first::BestFirst;
use super::bfs::{self, Bfs};
use super::bidirectional::Bidirectional;
use super::dead_end_fill::DeadEndFill;
use super::jps::Jps;
use super::query::Solver;
use super::route::{Route, cost_of};
use super::task::Task;
use super::terrain::TerrainSearch;
use super::wall_follower::WallFollower;
use super::work::Work;
use super::{Effort, Progress};
use crate::base::error::Result;
use crate::base::event::Observer;
use crate::base::moves::Moves;
use crate::map::grid::Grid;

/// Jumps are tried first if at most one tile in this many costs more than the rest. They take a few percent of the time
/// of A*, and their route is a cheapest one if it happens to enter none of those tiles.
const RARE: u32 = 16;
/// They get so many expansions for one goal. An index must try them too, to give the same route, and this bounds that.
pub(super) const MOST_JUMPS_ON_TERRAIN: u64 = 4096;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Method {
    /// A solver as the textbook has it. It is never [`Solver::Auto`].
    Named(Solver),
    /// A* tuned for any grid, whose routes follow the lockstep rule.
    Terrain,
}

impl Default for Method {
    fn default() -> Self {
        Self::Named(Solver::Bfs)
    }
}

impl Method {
    pub(super) const JUMPS: Self = Self::Named(Solver::Jps);

    pub(super) fn choose(task: &Task<'_>, work: &Work) -> Self {
        let moves = task.rules.moves;
        let is_even = task.grid.is_none_or(|grid| grid.even_cost().is_some() && grid.is_regular());
        let suits_jumps = moves.is_euclidean() && (moves.has_diagonals() || work.targets.are_few() || task.is_to_area);
        match (task.rules.solver, task.land()) {
            (Solver::Auto, _) if task.rules.fewest_turns => Self::Named(Solver::AStar),
            (Solver::Auto, Some(grid)) if suits_jumps && grid.is_even_but_for_one_in(RARE) => Self::JUMPS,
            (Solver::Auto, _) if is_even && moves == Moves::Four => Self::Named(Solver::Bfs),
            (Solver::Auto, _) if task.grid.is_some() => Self::Terrain,
            (Solver::Auto | Solver::Jps, None) => Self::Named(Solver::AStar),
            (solver, _) => Self::Named(solver),
        }
    }

    pub(super) fn solver(self) -> Solver {
        match self {
            Self::Named(solver) => solver,
            Self::Terrain => Solver::AStar,
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Solvers {
    pub(super) method: Method,
    beginnings: u64,
    /// The count of expansions at which jumps give way.
    last_jump: u64,
    pub(super) bfs: Bfs,
    backtrack: Backtrack,
    best_first: BestFirst,
    bidirectional: Bidirectional,
    wall_follower: WallFollower,
    /// `None` once the filling is done.
    filling: Option<DeadEndFill>,
    jps: Jps,
    pub(super) terrain: TerrainSearch,
}

impl Solvers {
    pub(super) fn begin(
        &mut self,
        method: Method,
        task: &Task<'_>,
        work: &mut Work,
        observer: Observer<'_>,
    ) -> Result<()> {
        self.method = method;
        self.beginnings += 1;
        let solver = match (method, task.grid) {
            (Method::JUMPS, Some(grid)) => {
                let is_bounded = grid.even_cost().is_none() && work.targets.points().len() == 1;
                self.last_jump = if is_bounded { work.effort.expanded + MOST_JUMPS_ON_TERRAIN } else { u64::MAX };
                let may_pause = work.effort.limit < u64::MAX && task.may_resume;
                return self.jps.begin(grid, task.rules.moves, task.start, &work.targets, may_pause, observer);
            }
            (Method::Terrain, Some(grid)) => return self.terrain.begin(grid, task.rules.moves, work, observer),
            _ => method.solver(),
        };
        work.trail.reset(task.graph.layout().slots())?;
        work.order = task.rules.directions(if solver == Solver::Backtrack { backtrack::ORDER } else { bfs::ORDER });
        match solver {
            Solver::Backtrack => self.backtrack.begin(work),
            Solver::Bfs => self.bfs.begin(&task.graph, work, observer),
            Solver::Bidirectional => self.bidirectional.begin(&task.graph, work, observer)?,
            Solver::WallFollower => self.wall_follower.begin(work),
            Solver::DeadEndFill => self.filling = Some(DeadEndFill::default()),
            _ => self.best_first.begin(task, work, solver != Solver::Dijkstra, observer)?,
        }
        Ok(())
    }

    pub(super) fn run(&mut self, task: &Task<'_>, work: &mut Work, observer: Observer<'_>) -> Result<Progress> {
        let graph = &task.graph;
        Ok(match (self.method, task.grid) {
            (Method::JUMPS, Some(grid)) => {
                let mut effort = Effort { limit: work.effort.limit.min(self.last_jump), ..work.effort };
                let progress = self.jps.run(grid, &work.targets, &mut effort, observer)?;
                work.effort.expanded = effort.expanded;
                if progress != Progress::Paused || effort.expanded < self.last_jump {
                    return Ok(progress);
                }
                self.begin(Method::Terrain, task, work, observer)?;
                self.terrain.run(grid, work, observer)?
            }
            (Method::Terrain, Some(grid)) => self.terrain.run(grid, work, observer)?,
            (Method::Named(Solver::Backtrack), _) => self.backtrack.run(graph, work, observer),
            (Method::Named(Solver::WallFollower), _) => self.wall_follower.run(graph, work, observer),
            (Method::Named(Solver::Bidirectional), _) => self.bidirectional.run(graph, work, observer)?,
            (Method::Named(Solver::Bfs), _) => self.bfs.run(graph, work, observer, drop),
            (Method::Named(Solver::DeadEndFill), _) => {
                if let Some(filling) = &mut self.filling {
                    if !filling.run(graph, work, observer) {
                        return Ok(Progress::Paused);
                    }
                    self.filling = None;
                    self.bfs.begin(graph, work, observer);
                }
                self.bfs.run(graph, work, observer, drop)
            }
            _ => self.best_first.run(graph, work, observer)?,
        })
    }

    /// Writes the route to a slot that has been reached. Returns false if jumps have led it over dearer ground.
    pub(super) fn trace(
        &mut self,
        task: &Task<'_>,
        work: &Work,
        end: usize,
        is_over: bool,
        route: &mut Route,
    ) -> Result<bool> {
        route.points.clear();
        match (self.method, task.grid) {
            (Method::JUMPS, Some(grid)) => {
                let least = self.jps.trace(grid, end, &mut route.points);
                route.cost = if grid.even_cost().is_some() { least } else { cost_of(&task.graph, &route.points) };
                return Ok(route.cost == least);
            }
            (Method::Terrain, Some(grid)) => {
                if let Some(cost) = self.terrain.trace(grid, work, end, is_over, &mut route.points)? {
                    route.cost = cost;
                    return Ok(true);
                }
            }
            (Method::Named(Solver::AStar | Solver::Dijkstra), _) if task.rules.fewest_turns => {
                self.best_first.trace_straightest(&task.graph, work.start, end, &mut route.points)
            }
            _ => work.trail.trace(&task.graph, work.start, end, &mut route.points),
        }
        route.cost = cost_of(&task.graph, &route.points);
        Ok(true)
    }

    /// Calls `visit` with each slot that the solver knows a route to, perhaps several times. It may leave out those
    /// that it had reached by an earlier `progress`, which is what it returns.
    pub(super) fn for_each_reached(
        &self,
        task: &Task<'_>,
        work: &Work,
        progress: usize,
        mut visit: impl FnMut(usize),
    ) -> usize {
        match self.method {
            Method::JUMPS => return self.jps.for_each_reached(progress, |at| visit(task.graph.layout().slot(at))),
            Method::Terrain => {
                self.terrain.reached()[progress..].iter().for_each(|&slot| visit(slot as usize));
                return self.terrain.reached().len();
            }
            // Its trail marks what is filled, too.
            Method::Named(Solver::DeadEndFill) if self.filling.is_some() => visit(work.start),
            Method::Named(Solver::DeadEndFill) => self.bfs.frontier().for_each(visit),
            Method::Named(_) => work.trail.slots().for_each(visit),
        }
        0
    }

    /// Changes whenever a solver starts again from nothing.
    pub(super) fn attempt(&self) -> (u64, bool) {
        (self.beginnings, self.terrain.is_wide)
    }

    /// Whether a solver that has found no goal has left a trail on the start's whole region, and nowhere else.
    pub(super) fn leaves_whole_trail(&self) -> bool {
        matches!(
            self.method,
            Method::Named(Solver::Backtrack | Solver::Bfs | Solver::Dijkstra | Solver::AStar | Solver::Greedy)
        )
    }

    /// False only if nothing that the solver has done so far depends on a tile.
    pub(super) fn has_seen(&self, grid: &Grid, work: &Work, slot: usize) -> bool {
        let mut around = grid.touching(slot);
        match self.method {
            Method::JUMPS => self.jps.has_seen(grid.layout().point(slot)),
            Method::Terrain => around.any(|slot| self.terrain.cost(slot).is_some()),
            Method::Named(Solver::DeadEndFill) => true,
            Method::Named(Solver::Bidirectional) => {
                around.any(|slot| work.trail.has(slot) || self.bidirectional.onward.has(slot))
            }
            Method::Named(_) => around.any(|slot| work.trail.has(slot)),
        }
    }
}
