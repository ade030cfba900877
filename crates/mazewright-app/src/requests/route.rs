//! A route's options, and what a game gets for them.

use mazewright::{
    Answer, Area, Direction, Impasse, Index, Level, Patrol, Point, Query, Route, Searcher, Solver, Status,
};

use crate::error::Result;
use crate::options::options;
use crate::search::Search;
use crate::solve::Reason;
use crate::values::{Endpoints, UnitOptions};

options! {
    /// The order of a search by the textbook.
    #[derive(PartialEq)]
    pub struct OrderOptions {
        /// The order in which backtrack and bfs try the directions, in place of EWSN and NWSE.
        order: Option<[Direction; 4]> = None,
    }
}

options! {
    /// The rules of a search. [`Query`] describes each.
    #[derive(PartialEq)]
    pub struct RouteOptions {
        ..unit: UnitOptions,
        ..directions: OrderOptions,
        /// The solver. The default, auto, always finds a cheapest route. After astar or greedy can come a heuristic
        /// (manhattan, octile, euclidean, chebyshev or zero), and after astar a weight, as in astar:manhattan:1.5.
        algorithm: Search = Solver::Auto.into() => "-a --algorithm",
        /// Close this position for this question.
        avoid: Vec<Point> = Vec::new(),
        /// Stop when the goal is at most this many moves away from any tile of the unit.
        within: u32 = 0,
        /// Stop where the goal can be seen from at most this far.
        in_sight: Option<u32> = None,
        /// If the goal cannot be reached, go as near as possible, by the length of a walk with nothing in the way.
        nearest: bool = false,
        /// Give up after this many expansions.
        budget: Option<u64> = None,
        /// Among the cheapest routes, take one with the fewest turns.
        fewest_turns: bool = false,
    }
}

impl RouteOptions {
    /// A query on `level`, with these rules.
    pub fn apply<'a>(&'a self, query: Query<'a>, level: &Level) -> Query<'a> {
        let query = self.algorithm.of(query.moves(self.unit.movement.on(level)).unit_size(self.unit.body.unit_size));
        let query = query.avoid(&self.avoid).within(self.within).nearest(self.nearest).fewest_turns(self.fewest_turns);
        let query = self.unit.body.profile.iter().fold(query, Query::profile);
        let query = self.in_sight.into_iter().fold(query, Query::in_sight);
        let query = self.budget.into_iter().fold(query, Query::budget);
        self.directions.order.into_iter().fold(query, Query::order)
    }
}

/// Where to go, and by what rules.
#[derive(Clone, Debug, Default)]
pub struct Trip {
    /// The ends.
    pub ends: Endpoints,
    /// A rectangle to reach, in place of the goals.
    pub area: Option<Area>,
    /// The rules.
    pub options: RouteOptions,
}

/// A route to walk.
#[derive(Clone, Debug)]
pub struct Walk {
    /// If the search gave up, it is the way to the position nearest a goal so far, or else the start alone.
    pub route: Route,
    /// It is never [`Status::Unreachable`].
    pub status: Status,
    /// The goal that it reaches or comes nearest to. `None` if the search gave up.
    pub goal: Option<Point>,
    /// The solver that ran.
    pub solver: Solver,
    /// How many positions it has looked around.
    pub expanded: u64,
}

impl Trip {
    /// The question.
    ///
    /// # Errors
    /// If an end is neither given nor in the level.
    pub fn query<'a>(&'a self, level: &'a Level) -> Result<Query<'a>> {
        let query = match (self.area, self.ends.start_on(level)) {
            (Some(area), Some(start)) => {
                level.check_readings_agree(|reading| self.ends.start_on(reading))?;
                Query::to_area(start, area)
            }
            _ => self.ends.query(level)?,
        };
        Ok(self.options.apply(query, level))
    }

    /// The question as a game asks it. On a map with no ends of its own, a goal in a wall is only out of reach, and there
    /// may be no goal at all.
    ///
    /// # Errors
    /// As [`query`](Self::query).
    pub fn game_query<'a>(&'a self, level: &'a Level) -> Result<Query<'a>> {
        match self.ends.start.filter(|_| self.area.is_none() && level.start().is_none() && level.goals().is_empty()) {
            Some(start) => Ok(self.options.apply(Query::to_any(start, &self.ends.goals), level)),
            None => self.query(level),
        }
    }

    /// Searches. `None` if there is no route.
    ///
    /// # Errors
    /// If an end is missing or off the map, the start is in a wall, or the rules do not suit the map or each other.
    pub fn find(&self, map: &Index<Level>, searcher: &mut Searcher) -> Result<Option<Walk>> {
        let answer = searcher.find(map, self.game_query(map.level())?)?.clone();
        self.walk(answer, map, searcher)
    }

    /// The start's region, and where it comes closest to a goal. `None` if a goal can be reached.
    ///
    /// # Errors
    /// As [`find`](Self::find).
    pub fn explain(&self, map: &Index<Level>, searcher: &mut Searcher) -> Result<Option<Impasse>> {
        // Only a search that never gives up can tell.
        let options = RouteOptions {
            algorithm: Solver::Auto.into(),
            directions: OrderOptions::default(),
            budget: None,
            ..self.options.clone()
        };
        searcher.find(map, Self { options, ..self.clone() }.game_query(map.level())?)?;
        Ok(searcher.explain(map)?)
    }

    pub(crate) fn reason(&self, level: &Level, answer: &Answer, searcher: &mut Searcher) -> Result<Option<Reason>> {
        if answer.can_resume() {
            return Ok(self.options.budget.map(Reason::Budget));
        }
        if answer.status() == Status::GaveUp {
            return Ok(Some(Reason::Circled));
        }
        let (unit_size, in_cells) = (self.options.unit.body.unit_size, level.maze().is_some());
        Ok(searcher.explain(level)?.map(|impasse| Reason::WalledOff { impasse, unit_size, in_cells }))
    }

    /// A search that gave up has not shown that there is no route, so it gives the best that it has.
    fn walk(&self, answer: Answer, map: &Index<Level>, searcher: &mut Searcher) -> Result<Option<Walk>> {
        let (status, goal, solver) = (answer.status(), answer.goal(), answer.solver());
        let expanded = answer.expanded();
        let mut route = answer.into_route();
        if status == Status::GaveUp {
            // How far a search gets is not compared between readings.
            map.level().check_settled()?;
            route = searcher.route_so_far(map)?.cloned();
        }
        if status == Status::GaveUp && route.is_none() {
            let start = self.ends.start_on(map.level()).unwrap_or_default();
            route = Query::new(start, start).unit(&self.options.unit.on(map.level())).solve(map)?.into_route();
        }
        Ok(route.map(|route| Walk { route, status, goal, solver, expanded }))
    }
}

/// A search that is spread over several calls, such as the frames of a game.
#[derive(Debug)]
pub struct SlicedSearch {
    trip: Trip,
    searcher: Searcher,
    is_paused: bool,
}

impl From<Trip> for SlicedSearch {
    fn from(trip: Trip) -> Self {
        Self { trip, searcher: Searcher::new(), is_paused: false }
    }
}

impl SlicedSearch {
    /// Searches for at most so many expansions: onward if it is paused, and otherwise from the beginning.
    ///
    /// # Errors
    /// As [`Trip::find`].
    pub fn run(&mut self, map: &Index<Level>, expansions: u64) -> Result<Option<Walk>> {
        let answer = if std::mem::take(&mut self.is_paused) {
            self.searcher.resume(map, expansions)?.clone()
        } else {
            self.searcher.find(map, self.trip.game_query(map.level())?.budget(expansions))?.clone()
        };
        self.is_paused = answer.can_resume();
        self.trip.walk(answer, map, &mut self.searcher)
    }

    /// Whether the last run used up its expansions, so that another can take it further.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// What it looks for.
    pub fn trip(&self) -> &Trip {
        &self.trip
    }
}

options! {
    /// The rules of a patrol.
    pub struct PatrolOptions {
        ..unit: UnitOptions,
        /// Come back through the same waypoints, and not straight from the last to the first.
        out_and_back: bool = false,
    }
}

impl PatrolOptions {
    /// A patrol of a level.
    ///
    /// # Errors
    /// If there are no waypoints.
    pub fn through(&self, waypoints: &[Point], level: &Level) -> Result<Patrol> {
        let (unit, make) =
            (self.unit.on(level), if self.out_and_back { Patrol::out_and_back } else { Patrol::circuit });
        Ok(make(waypoints, unit.moves())?.unit(&unit))
    }
}
