//! The plain search that an index makes for itself, where that may be faster than its tables, or they fail it.

use super::query::Rules;
use super::route::Route;
use super::solvers::{MOST_JUMPS_ON_TERRAIN, Method, Solvers};
use super::task::Task;
use super::work::Work;
use super::{Effort, Progress};
use crate::base::error::Result;
use crate::base::event::Observer;
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::map::either::MapRef;
use crate::map::graph::Graph;
use crate::map::grid::Grid;

/// The tables pay from about this many tiles between the ends.
const SHORT_TRIP: u32 = 20;
/// Ground is open if at most one tile in so many is a wall.
const OPEN_GROUND: u64 = 32;

#[derive(Clone, Default)]
pub(crate) struct Trial {
    work: Work,
    solvers: Solvers,
}

impl Trial {
    /// Searches for as long as that is likely to beat an overlay. Returns whether there is a route, if it has found out.
    ///
    /// Which route comes out of jumps is not the lockstep rule's. So whether they are tried, and for how long, depends
    /// only on the grid and the ends; and on terrain it is just as in a search with no index.
    pub(crate) fn attempt(
        &mut self,
        grid: &Grid,
        moves: Moves,
        ends: [Point; 2],
        route: &mut Route,
    ) -> Result<Option<bool>> {
        let task = self.begin(grid, moves, ends)?;
        let (columns, rows) = ends[0].gap(ends[1]);
        let length = u64::from(columns + rows);
        let (is_even, is_short) = (grid.even_cost().is_some(), columns.max(rows) <= SHORT_TRIP);
        let is_open = is_even && grid.walls() * OPEN_GROUND <= u64::from(grid.width()) * u64::from(grid.height());
        let (method, budget) = match Method::choose(&task, &self.work) {
            Method::JUMPS if !is_even => (Method::JUMPS, MOST_JUMPS_ON_TERRAIN),
            Method::JUMPS if is_open => (Method::JUMPS, 64 + 2 * length),
            Method::JUMPS if is_short => (Method::JUMPS, 64),
            _ if is_short || is_open => (Method::Terrain, 400 + 8 * length),
            _ => return Ok(None),
        };
        self.run(&task, method, budget, route)
    }

    /// Finds the route that the lockstep rule gives. Returns whether there is one.
    pub(crate) fn finish(&mut self, grid: &Grid, moves: Moves, ends: [Point; 2], route: &mut Route) -> Result<bool> {
        let task = self.begin(grid, moves, ends)?;
        Ok(self.run(&task, Method::Terrain, u64::MAX, route)? == Some(true))
    }

    pub(crate) fn expanded(&self) -> u64 {
        self.work.effort.expanded
    }

    fn begin<'a>(&mut self, grid: &'a Grid, moves: Moves, [start, goal]: [Point; 2]) -> Result<Task<'a>> {
        self.work.start = grid.layout().slot(start);
        self.work.effort = Effort::default();
        self.work.targets.reset(grid.layout())?;
        self.work.targets.add(grid.layout(), goal, goal);
        let (graph, real, grid) = (Graph::of_grid(grid, moves), MapRef::Tiles(grid), Some(grid));
        let rules = Rules { moves, ..Rules::default() };
        Ok(Task { graph, grid, tiles: grid, real, start, goals: &[], is_to_area: false, rules, may_resume: false })
    }

    fn run(&mut self, task: &Task<'_>, method: Method, budget: u64, route: &mut Route) -> Result<Option<bool>> {
        self.work.effort.limit = budget;
        self.solvers.begin(method, task, &mut self.work, Observer::SILENT)?;
        Ok(match self.solvers.run(task, &mut self.work, Observer::SILENT)? {
            Progress::Found(end) => self.solvers.trace(task, &self.work, end, true, route)?.then_some(true),
            Progress::Exhausted => Some(false),
            Progress::Paused | Progress::Circling => None,
        })
    }
}
