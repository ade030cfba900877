//! The question that a search answers.

use super::heuristic::Heuristic;
use crate::base::area::Area;
use crate::base::error::Result;
use crate::base::geometry::{Direction, Point};
use crate::base::moves::Moves;
use crate::base::names::named_enum;
use crate::map::level::Level;
use crate::map::profile::Profile;
use crate::map::unit::{Body, Unit};

named_enum! {
    /// A way to search.
    pub enum Solver: "solver" {
        /// The fastest solver that finds a cheapest route for the question. On a grid it knows at once if there is
        /// none.
        Auto = "auto",
        /// Depth first, trying east, west, south, north. Its route need not be short. It is also called `dfs`.
        Backtrack = "backtrack" | "dfs",
        /// Breadth first, trying north, west, south, east. It finds the fewest steps, whatever they cost.
        Bfs = "bfs",
        /// Dijkstra's algorithm.
        Dijkstra = "dijkstra",
        /// A*, which is Dijkstra's algorithm drawn toward the goal.
        AStar = "astar",
        /// Jump point search. It needs 4-way or 8-way moves between plain squares that all cost the same.
        Jps = "jps",
        /// Keeps its right hand on the wall, and gives up if it comes round again. Its route need not be short.
        WallFollower = "wall-follower",
        /// Fills every dead end, then takes the fewest steps through what is left.
        DeadEndFill = "dead-end-fill",
        /// Greedy best-first search, which takes whatever seems nearest the goal. Its route need not be short.
        Greedy = "greedy",
        /// Dijkstra's algorithm from both ends at once. It finds a cheapest route.
        Bidirectional = "bidirectional",
    }
}

/// Where to go, and by what rules.
///
/// ```
/// use mazewright::{Corners, Grid, Moves, Query};
///
/// let grid = Grid::new(10, 10)?;
/// let query = Query::new((0, 0), (9, 9)).moves(Moves::Eight(Corners::Never)).within(2);
/// assert_eq!(query.solve(&grid)?.route().map(|route| route.steps()), Some(7));
/// # Ok::<(), mazewright::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[doc(alias("find_path", "path request", "shortest path"))]
#[must_use]
pub struct Query<'a> {
    pub(crate) start: Point,
    pub(super) goals: Goals<'a>,
    pub(super) profile: Option<&'a Profile>,
    pub(super) avoided: &'a [Point],
    pub(crate) rules: Rules,
    /// Whether the start, and whether the goals, are a level's own. Another reading of its file may have others.
    has_own_ends: [bool; 2],
    /// Whether a goal in a wall is a mistake, as it is in a file. In a game it is only out of reach.
    pub(crate) needs_open_goals: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Goals<'a> {
    One(Point),
    Any(&'a [Point]),
    Area(Area),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rules {
    pub(crate) moves: Moves,
    pub(crate) solver: Solver,
    pub(crate) heuristic: Option<Heuristic>,
    pub(crate) weight: f64,
    pub(crate) order: Option<[Direction; 4]>,
    pub(crate) within: u32,
    pub(crate) in_sight: Option<u32>,
    pub(crate) nearest: bool,
    pub(crate) unit_size: u32,
    pub(crate) fewest_turns: bool,
    pub(crate) budget: u64,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            moves: Moves::Four,
            solver: Solver::Auto,
            heuristic: None,
            weight: 1.0,
            order: None,
            within: 0,
            in_sight: None,
            nearest: false,
            unit_size: 1,
            fewest_turns: false,
            budget: u64::MAX,
        }
    }
}

impl<'a> Query<'a> {
    /// Asks for a cheapest 4-way route from `start` to `goal`.
    pub fn new(start: impl Into<Point>, goal: impl Into<Point>) -> Self {
        Self::of(start.into(), Goals::One(goal.into()))
    }

    /// Asks for a route to whichever of the goals is cheapest to reach.
    pub fn to_any(start: impl Into<Point>, goals: &'a [Point]) -> Self {
        Self::of(start.into(), Goals::Any(goals))
    }

    /// Asks for a route to the nearest position in a rectangle, some of which may be walls.
    ///
    /// ```
    /// use mazewright::{Area, Grid, Query};
    ///
    /// let barn = Area::new((5, 2), (8, 4));
    /// let grid = Grid::from_fn(9, 9, |at| !barn.contains(at))?;
    /// let to_its_wall = Query::to_area((0, 3), barn).within(1);
    /// assert_eq!(to_its_wall.solve(&grid)?.route().map(|route| route.steps()), Some(4));
    /// # Ok::<(), mazewright::Error>(())
    /// ```
    pub fn to_area(start: impl Into<Point>, area: Area) -> Self {
        Self::of(start.into(), Goals::Area(area))
    }

    fn of(start: Point, goals: Goals<'a>) -> Self {
        Self {
            start,
            goals,
            profile: None,
            avoided: &[],
            rules: Rules::default(),
            has_own_ends: [false; 2],
            needs_open_goals: false,
        }
    }

    /// Says who is moving. A goal that the unit cannot enter is unreachable.
    ///
    /// A [`Searcher`](super::Searcher) keeps the map as each of its last 16 kinds of unit sees it, and repairs that
    /// after edits.
    pub fn unit(self, unit: &'a Unit) -> Self {
        Self { profile: unit.body.profile.as_ref(), ..self.moves(unit.moves).unit_size(unit.body.size) }
    }

    /// Sets only the [profile](Unit::profile) of the [`unit`](Self::unit).
    pub fn profile(mut self, profile: &'a Profile) -> Self {
        self.profile = Some(profile);
        self
    }

    /// Counts some positions as walls, for this question only. Those under the unit itself are left open, so every
    /// monster can be given the same list.
    ///
    /// ```
    /// use mazewright::{Grid, Point, Query};
    ///
    /// let (grid, monsters) = (Grid::new(3, 2)?, [Point::new(0, 0), Point::new(1, 0)]);
    /// let answer = Query::new(monsters[0], (2, 0)).avoid(&monsters).solve(&grid)?;
    /// assert_eq!(answer.route().map(|route| route.steps()), Some(4));
    /// # Ok::<(), mazewright::Error>(())
    /// ```
    pub fn avoid(mut self, positions: &'a [Point]) -> Self {
        self.avoided = positions;
        self
    }

    /// Sets only the moves of the [`unit`](Self::unit).
    pub fn moves(mut self, moves: Moves) -> Self {
        self.rules.moves = moves;
        self
    }

    /// Chooses the solver, in place of [`Solver::Auto`].
    pub fn solver(mut self, solver: Solver) -> Self {
        self.rules.solver = solver;
        self
    }

    /// Chooses how [`Solver::AStar`] or [`Solver::Greedy`] guesses what remains, on square tiles or cells.
    ///
    /// Without this, the guess is the best that is never too high. See [`Heuristic::is_admissible`].
    pub fn heuristic(mut self, heuristic: Heuristic) -> Self {
        self.rules.heuristic = Some(heuristic);
        self
    }

    /// Multiplies the guess of [`Solver::AStar`] by a number from 0 to 1000.
    ///
    /// Above 1 it usually expands less, and its route may cost up to so many times the cheapest.
    ///
    /// ```
    /// use mazewright::{Grid, Query, Solver};
    ///
    /// let grid = Grid::from_costs(3, 2, &[1, 4, 1, 1, 1, 1])?;
    /// let query = Query::new((0, 0), (2, 0)).solver(Solver::AStar);
    /// let steps = |query: Query| query.solve(&grid).map(|answer| answer.route().map(|route| route.steps()));
    /// assert_eq!((steps(query)?, steps(query.weight(5.0))?), (Some(4), Some(2)));
    /// # Ok::<(), mazewright::Error>(())
    /// ```
    pub fn weight(mut self, weight: f64) -> Self {
        self.rules.weight = weight;
        self
    }

    /// Sets the order in which [`Solver::Backtrack`] and [`Solver::Bfs`] try the four straight directions.
    /// Diagonals come after them.
    pub fn order(mut self, order: [Direction; 4]) -> Self {
        self.rules.order = Some(order);
        self
    }

    /// Stops at any position from which a goal is at most so many moves away. Such a goal may be a wall, like a lever.
    /// Any tile of a large unit counts.
    pub fn within(mut self, moves: u32) -> Self {
        self.rules.within = moves;
        self
    }

    /// Stops at any position from which a goal [can be seen](crate::Sight::can_see) within `range`, as an archer would.
    /// Such a goal may be a wall. Any tile of a large unit counts.
    pub fn in_sight(mut self, range: u32) -> Self {
        self.rules.in_sight = Some(range);
        self
    }

    /// If no goal can be reached, goes to the position that is closest to one, with
    /// [`Status::Partial`](super::Status::Partial). Such a goal may be a wall.
    ///
    /// Closest is by the length of a walk with nothing in the way: by the query's moves, across joined edges, and
    /// through no link. Between cells that are not square it is the straight line.
    pub fn nearest(mut self, nearest: bool) -> Self {
        self.rules.nearest = nearest;
        self
    }

    /// Sets only the [size](Unit::size) of the [`unit`](Self::unit).
    pub fn unit_size(mut self, size: u32) -> Self {
        self.rules.unit_size = size;
        self
    }

    /// Among the cheapest routes, takes one with the fewest turns.
    pub fn fewest_turns(mut self, fewest_turns: bool) -> Self {
        self.rules.fewest_turns = fewest_turns;
        self
    }

    /// Gives up after so many expansions. [`Searcher::resume`](super::Searcher::resume) can go on from there.
    pub fn budget(mut self, expansions: u64) -> Self {
        self.rules.budget = expansions;
        self
    }

    #[inline]
    pub(super) fn body(&self) -> Body {
        Body { size: self.rules.unit_size, profile: self.profile.cloned() }
    }

    #[inline]
    pub(crate) fn is_for(&self, unit: &Unit) -> bool {
        (self.rules.moves, self.rules.unit_size, self.profile)
            == (unit.moves, unit.body.size, unit.body.profile.as_ref())
    }

    /// The start and the goal, if any cheapest route between two positions is an answer.
    #[inline]
    pub(crate) fn as_trip(&self) -> Option<[Point; 2]> {
        let (Goals::One(goal) | Goals::Any(&[goal])) = self.goals else { return None };
        let Rules { moves, unit_size, nearest, budget, .. } = self.rules;
        let is_trip =
            self.avoided.is_empty() && self.rules == Rules { moves, unit_size, nearest, budget, ..Rules::default() };
        is_trip.then_some([self.start, goal])
    }

    /// The same question about `other`, which is another reading of `level`. `None` if that lacks an end.
    pub(crate) fn for_reading(mut self, level: &Level, other: &'a Level) -> Option<Self> {
        if self.has_own_ends[0] {
            self.start = other.start?;
        }
        if self.has_own_ends[1] {
            self.goals = Goals::Any(Some(other.goals()).filter(|goals| !goals.is_empty())?);
        }
        Some(if self.rules.moves == level.moves { self.moves(other.moves) } else { self })
    }

    pub(crate) fn is_goal(&self, at: Point) -> bool {
        match self.goals {
            Goals::One(goal) => at == goal,
            Goals::Any(goals) => goals.contains(&at),
            Goals::Area(area) => area.contains(at),
        }
    }
}

impl Level {
    /// Asks for a route between the level's own ends, by its usual rule of movement. Unlike other queries, it is refused
    /// if a goal is in a wall.
    ///
    /// # Errors
    /// If it has no start or no goal.
    pub fn query(&self) -> Result<Query<'_>> {
        self.query_between(None, &[])
    }

    /// Asks as [`query`](Self::query) does, but from this start, if there is one, and to these goals, if there are any.
    ///
    /// # Errors
    /// If an end is neither given nor in the level.
    pub fn query_between<'a>(&'a self, start: Option<Point>, goals: &'a [Point]) -> Result<Query<'a>> {
        let has_own_ends = [start.is_none(), goals.is_empty()];
        let (start, goals) = self.ends_or(start, goals)?;
        Ok(Query { has_own_ends, needs_open_goals: true, ..Query::to_any(start, goals).moves(self.moves) })
    }
}

impl Rules {
    /// Whether the queue goes by something else than the cost and an exact lower bound on the rest.
    #[inline]
    pub(super) fn guesses(&self) -> bool {
        self.solver == Solver::Greedy || self.heuristic.is_some() || self.weight != 1.0
    }

    /// Whether the route may end some way from its goal.
    #[inline]
    pub(crate) fn stops_short(&self) -> bool {
        self.within > 0 || self.in_sight.is_some()
    }

    /// All eight directions in the order to try them, given the solver's own order of the straight ones.
    pub(super) fn directions(&self, usual: [Direction; 4]) -> [Direction; 8] {
        let straight = self.order.unwrap_or(usual);
        std::array::from_fn(|index| straight[index % 4].turned(index as u8 / 4))
    }
}
