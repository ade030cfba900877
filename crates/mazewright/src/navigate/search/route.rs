//! What a search returns.

use super::query::Solver;
use crate::base::cost::Cost;
use crate::base::geometry::{Direction, Moves, Point};
use crate::base::names::named_enum;
use crate::map::graph::Graph;
use crate::map::grid::{Grid, exits_of};
use crate::store::revision::Revision;

named_enum! {
    /// How a search ended.
    pub enum Status: "status" {
        /// The route reaches a goal.
        Found = "found",
        /// No route reaches a goal.
        Unreachable = "unreachable",
        /// No route reaches a goal, and this one goes as near as it can. See [`Query::nearest`](super::Query::nearest).
        Partial = "partial",
        /// The budget ran out, or the wall follower came round again. There may still be a route.
        GaveUp = "gave_up",
    }
}

/// The outcome of a search, with its route if it has one.
#[derive(Clone, Debug)]
pub struct Answer {
    pub(crate) status: Status,
    pub(crate) route: Route,
    pub(crate) solver: Solver,
    pub(crate) expanded: u64,
}

impl Answer {
    pub(crate) fn empty() -> Self {
        let route = Route {
            points: Vec::new(),
            cost: Cost::default(),
            moves: Moves::Four,
            unit_size: 1,
            found_on: Revision::default(),
        };
        Self { status: Status::Unreachable, route, solver: Solver::Auto, expanded: 0 }
    }

    /// How the search ended.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The route, if the status is [`Status::Found`] or [`Status::Partial`].
    pub fn route(&self) -> Option<&Route> {
        matches!(self.status, Status::Found | Status::Partial).then_some(&self.route)
    }

    /// The solver that ran. It is [`Solver::Auto`] only if an [`Index`](crate::Index) gave the answer.
    pub fn solver(&self) -> Solver {
        self.solver
    }

    /// How many positions the solver looked around. Budgets count these.
    pub fn expanded(&self) -> u64 {
        self.expanded
    }
}

/// Every position of a walk, with both its ends.
#[derive(Clone, Debug)]
pub struct Route {
    pub(crate) points: Vec<Point>,
    pub(crate) cost: Cost,
    pub(crate) moves: Moves,
    pub(crate) unit_size: u32,
    pub(crate) found_on: Revision,
}

impl Route {
    /// The positions in order. There is always at least one.
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// The number of moves.
    pub fn steps(&self) -> usize {
        self.points.len() - 1
    }

    /// What the walk costs.
    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// The start, each tile where the route turns, and the end.
    pub fn waypoints(&self) -> Vec<Point> {
        let turns =
            self.points.windows(3).filter(|three| three[0].direction_to(three[1]) != three[1].direction_to(three[2]));
        let (first, rest) = self.points.split_at(1);
        first.iter().copied().chain(turns.map(|three| three[1])).chain(rest.last().copied()).collect()
    }

    /// Whether a unit that has taken `steps_taken` steps can still walk the rest, though it may no longer be cheapest.
    ///
    /// This takes constant time if the grid has not been edited, and otherwise one check for each step that is left.
    pub fn holds(&self, grid: &Grid, steps_taken: usize) -> bool {
        let rest = &self.points[steps_taken.min(self.steps())..];
        grid.revision() == self.found_on
            || grid.fits(rest[0], self.unit_size) && rest.windows(2).all(|step| self.can_step(grid, step[0], step[1]))
    }

    fn can_step(&self, grid: &Grid, from: Point, to: Point) -> bool {
        let Some(direction) = from.direction_to(to) else { return false };
        if self.unit_size == 1 {
            return grid.can_step(from, direction, self.moves);
        }
        let fits = |bit: usize| grid.fits(from.shifted(bit as i32 % 3 - 1, bit as i32 / 3 - 1), self.unit_size);
        exits_of((0..9).map(|bit| usize::from(fits(bit)) << bit).sum(), self.moves).has(direction)
    }
}

/// What a walk of legal steps costs.
pub(crate) fn cost_of<G: Graph>(graph: &G, points: &[Point]) -> Cost {
    let step_cost = |step: &[Point]| {
        let diagonal = step[0].direction_to(step[1]).is_some_and(|direction| graph.is_diagonal(direction));
        Cost::of_step(diagonal, graph.terrain(graph.layout().slot(step[1])))
    };
    points.windows(2).map(step_cost).fold(Cost::default(), std::ops::Add::add)
}

/// Appends the tiles after `from` up to `to`, along the two straight lines that meet at `bend`.
#[inline]
pub(crate) fn push_leg(points: &mut Vec<Point>, from: Point, bend: Point, to: Point) {
    for (from, to) in [(from, bend), (bend, to)] {
        let (columns, rows) = from.gap(to);
        let (dx, dy) = from.direction_to(to).map_or((0, 0), Direction::delta);
        let mut at = from;
        points.extend((0..columns.max(rows)).map(|_| {
            at = at.shifted(dx, dy);
            at
        }));
    }
}
