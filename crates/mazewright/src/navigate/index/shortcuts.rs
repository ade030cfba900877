//! Short ways to ask an index about its first unit, some of which save listing a route's tiles.

use super::built::Method;
use super::{Detail, Index};
use crate::base::cost::Cost;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::navigate::search::{Answer, Map, Query, Route, Searcher};

impl<M: Map> Index<M> {
    /// A cheapest route for the first unit. It is short for [`Searcher::find`] with such a [`Query`].
    ///
    /// # Errors
    /// If an end is off the map, or the start is in a wall.
    pub fn find<'a>(
        &self,
        searcher: &'a mut Searcher,
        start: impl Into<Point>,
        goal: impl Into<Point>,
    ) -> Result<&'a Answer> {
        self.answer(searcher, [start.into(), goal.into()], Detail::EveryTile)
    }

    /// Only its cost, or `None` if there is no route.
    ///
    /// # Errors
    /// As [`find`](Self::find).
    pub fn distance(
        &self,
        searcher: &mut Searcher,
        start: impl Into<Point>,
        goal: impl Into<Point>,
    ) -> Result<Option<Cost>> {
        let ends = [start.into(), goal.into()];
        if let Some((grid, [tables, ..])) = self.current()?
            && let (Method::Tree(tree), Some(seen)) = (&tables.built.method, tables.covering(grid, ends))
        {
            return Ok(tree.distance(ends).map(|cost| cost.times(seen.cheapest())));
        }
        Ok(self.answer(searcher, ends, Detail::Cost)?.route().map(Route::cost))
    }

    /// Only its tile after `start`. `None` if there is no route, or `start` is the goal.
    ///
    /// # Errors
    /// As [`find`](Self::find).
    pub fn next(
        &self,
        searcher: &mut Searcher,
        start: impl Into<Point>,
        goal: impl Into<Point>,
    ) -> Result<Option<Point>> {
        let answer = self.answer(searcher, [start.into(), goal.into()], Detail::FirstStep)?;
        Ok(answer.route().and_then(|route| route.points.get(1).copied()))
    }

    /// Only its cost and its [`waypoints`](Route::waypoints), or `None` if there is no route.
    ///
    /// # Errors
    /// As [`find`](Self::find).
    pub fn waypoints(
        &self,
        searcher: &mut Searcher,
        start: impl Into<Point>,
        goal: impl Into<Point>,
    ) -> Result<Option<(Cost, Vec<Point>)>> {
        let query = self.trip([start.into(), goal.into()]);
        if let Some((cost, _, waypoints)) = self.stored_turns(searcher, query)? {
            return Ok(Some((cost, waypoints)));
        }
        Ok(searcher.find(self, query)?.route().map(|route| (route.cost, route.waypoints())))
    }

    /// The cost, the steps and the waypoints of a route to the goal, if hub labels can give them without listing every
    /// tile. Otherwise `None`: ask [`Searcher::find`].
    ///
    /// # Errors
    /// As [`Searcher::find`].
    pub fn stored_turns(&self, searcher: &mut Searcher, query: Query<'_>) -> Result<Option<(Cost, usize, Vec<Point>)>> {
        let (answer, scratch) = searcher.lend();
        if let Some((grid, tables, ends)) = self.tables_for(&query)?
            && matches!(tables.built.method, Method::HubLabels(_))
            && tables.look_up(grid, ends, Detail::Waypoints, answer, scratch)?
            && let Some(Route { cost, points, .. }) = answer.route()
        {
            let steps = points.windows(2).map(|leg| leg[0].gap(leg[1])).map(|(across, down)| across.max(down) as usize);
            return Ok(Some((*cost, steps.sum(), points.clone())));
        }
        Ok(None)
    }

    fn trip(&self, [start, goal]: [Point; 2]) -> Query<'_> {
        let query = Query::new(start, goal);
        self.units.first().map_or(query, |unit| query.unit(unit))
    }

    fn answer<'a>(&self, searcher: &'a mut Searcher, ends: [Point; 2], detail: Detail) -> Result<&'a Answer> {
        let (answer, scratch) = searcher.lend();
        if let Some((grid, [tables, ..])) = self.current()?
            && tables.look_up(grid, ends, detail, answer, scratch)?
        {
            return Ok(searcher.lend().0);
        }
        searcher.find(&self.map, self.trip(ends))
    }
}
