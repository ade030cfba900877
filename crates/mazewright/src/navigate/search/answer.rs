//! What a search returns.

use super::query::Solver;
use super::route::Route;
use crate::base::geometry::Point;
use crate::base::names::named_enum;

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
    pub(crate) goal: Point,
    pub(crate) can_resume: bool,
    pub(crate) solver: Solver,
    pub(crate) expanded: u64,
}

impl Answer {
    pub(crate) fn empty() -> Self {
        Self {
            status: Status::Unreachable,
            route: Route::empty(),
            goal: Point::default(),
            can_resume: false,
            solver: Solver::Auto,
            expanded: 0,
        }
    }

    /// How the search ended.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The route, if the status is [`Status::Found`] or [`Status::Partial`].
    pub fn route(&self) -> Option<&Route> {
        matches!(self.status, Status::Found | Status::Partial).then_some(&self.route)
    }

    /// The [`route`](Self::route), to keep.
    pub fn into_route(self) -> Option<Route> {
        self.route().is_some().then_some(self.route)
    }

    /// The goal that the route reaches, or is [`within`](super::Query::within) reach of, or comes nearest to.
    pub fn goal(&self) -> Option<Point> {
        self.route().map(|_| self.goal)
    }

    /// Whether the budget ran out, so that [`Searcher::resume`](super::Searcher::resume) has more to do.
    ///
    /// A wall follower that has come round again has also [given up](Status::GaveUp), but for good.
    pub fn can_resume(&self) -> bool {
        self.can_resume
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
