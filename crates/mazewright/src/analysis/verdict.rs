//! Whether a given route answers a query.

use std::fmt;

use crate::base::cost::Cost;
use crate::base::error::{Error, Result};
use crate::base::geometry::Point;
use crate::map::either::MapRef;
use crate::map::graph::Graph;
use crate::navigate::search::Map;
use crate::navigate::search::{Query, Route, Searcher, Solver, cost_of};

/// What [`Query::check`] finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The first thing wrong, and the index of the position where it is. `None` if the route is legal.
    pub fault: Option<(usize, Fault)>,
    /// What the route costs, as far as it is legal.
    pub cost: Cost,
    /// What a cheapest route costs, if there is one.
    pub best: Option<Cost>,
}

impl Verdict {
    /// Whether the route is legal, and no route is cheaper.
    pub fn is_shortest(&self) -> bool {
        self.fault.is_none() && self.best == Some(self.cost)
    }
}

/// What can be wrong with a position of a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// It is the first, and is not the start.
    WrongStart,
    /// It is off the map.
    OffMap,
    /// It is inside a wall, or on a tile that the query blocks or avoids.
    InWall,
    /// It is not one move from the position before.
    NotAdjacent,
    /// A wall or a corner is in the way from the position before.
    Blocked,
    /// It is the last, and is not a goal.
    WrongEnd,
    /// The position before is a one-way tile that leads elsewhere.
    WrongWay,
}

/// Completes a sentence that begins with the position.
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Fault::WrongStart => "is not the start",
            Fault::OffMap => "is off the map",
            Fault::InWall => "is inside a wall",
            Fault::NotAdjacent => "is not one move from the position before it",
            Fault::Blocked => "is behind a wall from the position before it",
            Fault::WrongEnd => "is where the route ends, and is not a goal",
            Fault::WrongWay => "is not where the one-way tile before it leads",
        })
    }
}

impl Query<'_> {
    /// Judges a route by this query's ends, moves, profile and tiles to avoid.
    ///
    /// # Errors
    /// If the route is empty, the query asks for a large unit or for anything short of a goal, or
    /// [`solve`](Self::solve) would fail.
    pub fn check(self, map: &impl Map, route: &[Point]) -> Result<Verdict> {
        if route.is_empty() {
            return Err(Error::invalid("the route is empty").with_fix("it must hold at least the start"));
        }
        if self.rules.unit_size != 1 || self.rules.stops_short() || self.rules.nearest {
            return Err(Error::invalid("a route can be checked only for a unit of size 1 that must reach a goal"));
        }
        if let Some(level) = map.in_doubt() {
            level.check_readings_agree(|reading| self.for_reading(level, reading)?.check(reading, route).ok())?;
        }
        let mut searcher = Searcher::new();
        let best = searcher.find(map, self.solver(Solver::Auto).budget(u64::MAX))?.route().map(Route::cost);
        Ok(self.judge(searcher.searched(map.map_ref())?, route, best))
    }

    fn judge(&self, map: MapRef<'_>, route: &[Point], best: Option<Cost>) -> Verdict {
        let graph = &Graph::new(map, self.rules.moves);
        let wrong_start = (route[0] != self.start).then_some((0, Fault::WrongStart));
        let wrong_step = || {
            (1..route.len()).find_map(|index| Some((index, step_fault(map, graph, route[index - 1], route[index])?)))
        };
        let fault = wrong_start.or_else(wrong_step);
        let cost = cost_of(graph, &route[..fault.map_or(route.len(), |(index, _)| index)]);
        let last = route.len() - 1;
        Verdict { fault: fault.or((!self.is_goal(route[last])).then_some((last, Fault::WrongEnd))), cost, best }
    }
}

/// What is wrong with a step from an open position.
fn step_fault(map: MapRef<'_>, graph: &Graph<'_>, from: Point, to: Point) -> Option<Fault> {
    let layout = graph.layout();
    let is_one_way = map.grid().is_some_and(|grid| grid.one_way(from).is_some());
    if !layout.contains(to) {
        return Some(Fault::OffMap);
    }
    let (from, to) = (layout.slot(from), layout.slot(to));
    // A step toward a crossing may lead under it, to the cell beyond.
    let is_beside = |side| match map {
        MapRef::Cells(maze) => graph.step(from, side) == to || maze.topology().step(from, side) == to,
        MapRef::Tiles(_) => graph.step(from, side) == to,
    };
    if graph.moves_from(from).any(|(next, _)| next == to) {
        None
    } else if !graph.sides(from).any(is_beside) {
        Some(Fault::NotAdjacent)
    } else if !graph.open().get(to) {
        Some(Fault::InWall)
    } else if is_one_way {
        Some(Fault::WrongWay)
    } else {
        Some(Fault::Blocked)
    }
}
