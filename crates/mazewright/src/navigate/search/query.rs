//! The question that a search answers.

use crate::base::error::{Error, Result};
use crate::base::geometry::{Direction, Point};
use crate::base::moves::Moves;
use crate::base::names::{list, named_enum};
use crate::base::setting::settings;
use crate::map::either::MapRef;
use crate::map::level::Level;

named_enum! {
    /// A way to search.
    pub enum Solver: "solver" {
        /// The fastest solver that finds a cheapest route for the question. On a grid it knows at once if there is
        /// none.
        Auto = "auto",
        /// Depth first, trying east, west, south, north. Its route need not be short.
        Backtrack = "backtrack",
        /// Breadth first, trying north, west, south, east. It finds the fewest steps, whatever they cost.
        Bfs = "bfs",
        /// Dijkstra's algorithm.
        Dijkstra = "dijkstra",
        /// A*, which is Dijkstra's algorithm drawn toward the goal.
        AStar = "astar",
        /// Jump point search. It needs square tiles or cells that all cost the same.
        Jps = "jps",
        /// Keeps its right hand on the wall, and gives up if it comes round again. Its route need not be short.
        WallFollower = "wall-follower",
        /// Fills every dead end, then takes the fewest steps through what is left.
        DeadEndFill = "dead-end-fill",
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
#[must_use]
pub struct Query<'a> {
    pub(crate) start: Point,
    goals: Goals<'a>,
    pub(crate) rules: Rules,
}

#[derive(Clone, Copy, Debug)]
enum Goals<'a> {
    One(Point),
    Any(&'a [Point]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rules {
    pub(crate) moves: Moves,
    pub(crate) solver: Solver,
    pub(crate) order: Option<[Direction; 4]>,
    pub(crate) within: u32,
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
            order: None,
            within: 0,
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
        Self { start: start.into(), goals: Goals::One(goal.into()), rules: Rules::default() }
    }

    /// Asks for a route to whichever of the goals is cheapest to reach.
    pub fn to_any(start: impl Into<Point>, goals: &'a [Point]) -> Self {
        Self { start: start.into(), goals: Goals::Any(goals), rules: Rules::default() }
    }

    /// Sets the rule of movement.
    pub fn moves(mut self, moves: Moves) -> Self {
        self.rules.moves = moves;
        self
    }

    /// Chooses the solver, in place of [`Solver::Auto`].
    pub fn solver(mut self, solver: Solver) -> Self {
        self.rules.solver = solver;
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

    /// If no goal can be reached, goes to the position that is closest to one, with
    /// [`Status::Partial`](super::Status::Partial). Such a goal may be a wall.
    ///
    /// Closest is by the length of a walk with nothing in the way: columns plus rows for 4-way moves, and with
    /// diagonals of √2 for 8-way. Between cells that are not square it is the straight line.
    pub fn nearest(mut self, nearest: bool) -> Self {
        self.rules.nearest = nearest;
        self
    }

    /// Moves a square unit so many tiles wide. Its position is its top-left tile, which also sets what a step costs.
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
    pub(crate) fn goals(&self) -> &[Point] {
        match &self.goals {
            Goals::One(goal) => std::slice::from_ref(goal),
            Goals::Any(goals) => goals,
        }
    }
}

impl Level {
    /// Asks for a route between the level's own ends, by its usual rule of movement.
    ///
    /// # Errors
    /// If it has no start or no goal.
    pub fn query(&self) -> Result<Query<'_>> {
        let (start, goals) = self.ends()?;
        Ok(Query::to_any(start, goals).moves(self.moves))
    }
}

impl Rules {
    /// Refuses a question that makes no sense on this map.
    pub(super) fn check(&self, map: MapRef<'_>, start: Point, goals: &[Point]) -> Result<()> {
        self.check_settings()?;
        map.check_moves(self.moves)?;
        map.check_open("the start", start)?;
        if goals.is_empty() {
            return Err(Error::invalid("the query has no goal").with_fix("give at least one"));
        }
        for &goal in goals {
            let may_be_wall = match map {
                MapRef::Tiles(_) => self.nearest || self.within > 0,
                MapRef::Cells(_) => self.nearest && self.within == 0,
            };
            if may_be_wall {
                map.check_on_map("the goal", goal)?;
            } else {
                map.check_open("the goal", goal)?;
            }
        }
        let other_solver = |error: Error| error.with_fix("use astar or auto").with_settings(settings!(Algorithm));
        match map {
            MapRef::Tiles(grid) if self.solver == Solver::Jps && grid.even_cost().is_none() => Err(other_solver(
                Error::invalid("jump point search needs every tile to cost the same, and this map has terrain costs"),
            )),
            MapRef::Tiles(grid) => grid.check_fit("the start", start, self.unit_size),
            MapRef::Cells(_) if self.unit_size > 1 => {
                Err(Error::invalid("large units need a map of tiles, and this maze has walls between cells")
                    .with_fix("use a unit of size 1")
                    .with_settings(settings!(UnitSize)))
            }
            MapRef::Cells(maze) if self.solver == Solver::Jps => {
                maze.require_square("jump point search").map_err(other_solver)
            }
            MapRef::Cells(_) => Ok(()),
        }
    }

    fn check_settings(&self) -> Result<()> {
        if self.unit_size == 0 {
            return Err(Error::invalid("a unit cannot have size 0")
                .with_fix("use 1 or more")
                .with_settings(settings!(UnitSize)));
        }
        if let Some(order) = self.order.filter(|order| !Direction::STRAIGHT.iter().all(|way| order.contains(way))) {
            return Err(Error::invalid(format!("the order {} leaves out a direction", list(order)))
                .with_fix("name each of north, east, south and west once")
                .with_settings(settings!(Order)));
        }
        if self.fewest_turns && !matches!(self.solver, Solver::Auto | Solver::AStar | Solver::Dijkstra) {
            return Err(Error::invalid(format!("{} cannot count turns", self.solver))
                .with_fix("use auto, astar or dijkstra")
                .with_settings(settings!(Algorithm)));
        }
        Ok(())
    }

    /// All eight directions in the order to try them, given the solver's own order of the straight ones.
    pub(super) fn directions(&self, usual: [Direction; 4]) -> [Direction; 8] {
        let straight = self.order.unwrap_or(usual);
        std::array::from_fn(|index| straight[index % 4].turned(index as u8 / 4))
    }
}
