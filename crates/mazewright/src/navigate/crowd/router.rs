//! Finding one route for a crowd, within its budget: from the index, or by a search that can pause between steps.

use super::budget::{self, Budget};
use super::maps::Maps;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::map::grid::Grid;
use crate::navigate::search::{Query, Route, Searcher};
use crate::store::revision::Revision;

/// What it costs to find that two tiles lie in different regions.
const FOR_ASKING: u64 = 50;

#[derive(Clone, Default)]
pub(super) struct Router {
    searcher: Searcher,
    /// For questions that must not disturb a search that is paused.
    pub(super) other_searcher: Searcher,
    /// The ends of that search, its grid, and its expansions so far.
    paused: Option<((Point, Point, Revision), u64)>,
}

pub(super) enum Reply<'a> {
    Found(&'a Route),
    NoWay,
    /// The budget has run out.
    Later,
}

impl Router {
    /// A route that `is_owed` is found at once and for nothing, unless the step has a limit.
    pub(super) fn ask(
        &mut self,
        maps: &Maps<'_>,
        kind: u32,
        [start, goal]: [Point; 2],
        (budget, is_owed): (&mut Budget, bool),
    ) -> Result<Reply<'_>> {
        let (view, query) = (maps.views[kind as usize], Query::new(start, goal).moves(maps.moves));
        let unit = &maps.indexed[kind as usize];
        if !view.is_open(goal) {
            return Ok(Reply::NoWay);
        } else if unit.is_none() && budget.is_limited {
            return self.search_on_credit(view, query, [start, goal], budget);
        }
        let is_free = is_owed && !budget.is_limited;
        if !is_free && !budget.has_any() {
            return Ok(Reply::Later);
        }
        let answer = match unit {
            Some(unit) => self.other_searcher.find(&maps.map, query.unit(unit))?,
            None => self.other_searcher.find(view, query)?,
        };
        let work = match (unit, answer.route()) {
            (Some(_), route) => budget::for_look_up(route.map_or(0, Route::steps)),
            (None, route) => FOR_ASKING + answer.expanded() + route.map_or(0, Route::steps) as u64,
        };
        budget.spend(if is_free { 0 } else { work });
        Ok(answer.route().map_or(Reply::NoWay, Reply::Found))
    }

    fn search_on_credit(
        &mut self,
        view: &Grid,
        query: Query<'_>,
        [start, goal]: [Point; 2],
        budget: &mut Budget,
    ) -> Result<Reply<'_>> {
        budget.save_up();
        let question = (start, goal, view.revision());
        let answer = match self.paused.take() {
            Some((paused, spent)) if paused == question && spent <= budget.credit => {
                self.searcher.resume(view, budget.credit - spent)?
            }
            _ => self.searcher.find(view, query.budget(budget.credit))?,
        };
        if answer.can_resume() {
            self.paused = Some((question, answer.expanded()));
            return Ok(Reply::Later);
        }
        budget.credit -= answer.expanded();
        Ok(answer.route().map_or(Reply::NoWay, Reply::Found))
    }
}
