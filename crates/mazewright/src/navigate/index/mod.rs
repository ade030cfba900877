//! Work done once for a map, so that later queries need little or no search.

mod allowance;
mod hub_labels;
mod hub_order;
mod labelling;
mod landmarks;
mod ranks;
mod subgoals;
mod tour;
mod tree;

use std::fmt;

use self::allowance::Allowance;
use self::hub_labels::HubLabels;
use self::landmarks::Landmarks;
use self::tree::Tree;
use super::search::{Answer, Query, Route, Searcher, Solver, Status};
use crate::base::cost::Cost;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::base::names::named_enum;
use crate::map::either::MapRef;
use crate::map::grid::Grid;
use crate::store::revision::Revision;

named_enum! {
    /// How an [`Index`] answers.
    pub enum IndexMethod: "index method" {
        /// For a map with no loops: depths and lowest common ancestors.
        Tree = "tree",
        /// For most other maps: hub labels on a graph of the obstacles' corners.
        HubLabels = "hub-labels",
        /// For noisy or very large maps: jump point search, steered by the distances to a few landmarks.
        Landmarks = "landmarks",
        /// Plain search. [`Index::fallback_reason`] says why.
        Search = "search",
    }
}

/// The most that building an [`Index`] may take. Time is counted as work, so a map gets the same index on any machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct IndexBudget {
    bytes: usize,
    work: u64,
}

/// 64 MB, and work that takes under two seconds on a desktop.
impl Default for IndexBudget {
    fn default() -> Self {
        Self { bytes: 64_000_000, work: 1_200_000_000 }
    }
}

impl IndexBudget {
    /// Sets the most memory that the index may hold.
    pub fn bytes(self, bytes: usize) -> Self {
        Self { bytes, ..self }
    }

    /// Sets the most work, in units of very roughly a nanosecond.
    pub fn work(self, work: u64) -> Self {
        Self { work, ..self }
    }
}

/// A grid together with tables that answer exact queries on it in microseconds.
///
/// The index owns its grid, so it knows of every edit. After one it answers by plain search until it is
/// [rebuilt](Self::rebuild). Share it between threads, with one [`Searcher`] for each.
///
/// ```
/// use mazewright::{Grid, Index, Moves, Searcher};
///
/// let grid = Grid::from_fn(64, 64, |at| at.x != 30 || at.y == 63)?;
/// let (mut index, mut searcher) = (Index::new(grid, Moves::Four)?, Searcher::new());
/// assert_eq!(index.distance(&mut searcher, (0, 0), (63, 0))?.map(|cost| cost.straight()), Some(189));
///
/// index.grid_mut().set_open((30, 0), true)?;
/// assert_eq!(index.distance(&mut searcher, (0, 0), (63, 0))?.map(|cost| cost.straight()), Some(63));
/// # Ok::<(), mazewright::Error>(())
/// ```
#[derive(Clone)]
pub struct Index {
    grid: Grid,
    moves: Moves,
    budget: IndexBudget,
    built_on: Revision,
    tables: Built,
}

#[derive(Clone)]
enum Built {
    Tree(Tree),
    HubLabels(Box<HubLabels>),
    Landmarks(Landmarks),
    /// With the reason.
    Nothing(&'static str),
}

/// How much of a route a caller wants written out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Detail {
    Cost,
    /// At least the first two tiles.
    FirstStep,
    EveryTile,
}

impl fmt::Debug for Index {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Index").field("method", &self.method()).field("bytes", &self.bytes()).finish_non_exhaustive()
    }
}

impl Index {
    /// Builds an index within the default [`IndexBudget`], by the method that suits the map.
    ///
    /// # Errors
    /// If memory within the budget cannot be had.
    pub fn new(grid: Grid, moves: Moves) -> Result<Self> {
        Self::with_budget(grid, moves, IndexBudget::default())
    }

    /// Builds an index within a budget. If no method fits, the index answers by plain search.
    ///
    /// # Errors
    /// If memory within the budget cannot be had.
    pub fn with_budget(grid: Grid, moves: Moves, budget: IndexBudget) -> Result<Self> {
        let tables = build(&grid, moves, budget)?;
        Ok(Self { built_on: grid.revision(), grid, moves, budget, tables })
    }

    /// Makes queries fast again after edits. It does nothing if there were none.
    ///
    /// # Errors
    /// If memory within the budget cannot be had.
    pub fn rebuild(&mut self) -> Result<()> {
        if self.built_on != self.grid.revision() {
            self.tables = EDITED;
            self.tables = build(&self.grid, self.moves, self.budget)?;
            self.built_on = self.grid.revision();
        }
        Ok(())
    }

    /// The grid.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The grid, for editing. Answers stay right.
    pub fn grid_mut(&mut self) -> &mut Grid {
        &mut self.grid
    }

    /// How queries are answered now.
    pub fn method(&self) -> IndexMethod {
        match self.current() {
            Built::Tree(_) => IndexMethod::Tree,
            Built::HubLabels(_) => IndexMethod::HubLabels,
            Built::Landmarks(_) => IndexMethod::Landmarks,
            Built::Nothing(_) => IndexMethod::Search,
        }
    }

    /// Why queries are answered by plain search, if they are.
    pub fn fallback_reason(&self) -> Option<&'static str> {
        if let Built::Nothing(reason) = self.current() { Some(reason) } else { None }
    }

    /// The memory that the tables hold, apart from the grid.
    pub fn bytes(&self) -> usize {
        match &self.tables {
            Built::Tree(tree) => tree.bytes(),
            Built::HubLabels(labels) => labels.bytes(),
            Built::Landmarks(landmarks) => landmarks.bytes(),
            Built::Nothing(_) => 0,
        }
    }

    /// A cheapest route, with every tile.
    ///
    /// # Errors
    /// If an end is off the map or in a wall.
    pub fn find<'a>(
        &self,
        searcher: &'a mut Searcher,
        start: impl Into<Point>,
        goal: impl Into<Point>,
    ) -> Result<&'a Answer> {
        self.answer(searcher, start.into(), goal.into(), Detail::EveryTile)
    }

    /// The cost of a cheapest route, or `None` if there is no route.
    ///
    /// # Errors
    /// If an end is off the map or in a wall.
    pub fn distance(
        &self,
        searcher: &mut Searcher,
        start: impl Into<Point>,
        goal: impl Into<Point>,
    ) -> Result<Option<Cost>> {
        let (start, goal) = (start.into(), goal.into());
        match self.current() {
            Built::Tree(tree) if self.grid.is_open(start) && self.grid.is_open(goal) && !self.grid.has_water() => {
                Ok(tree.distance([start, goal]).map(|cost| cost.times(self.grid.cheapest())))
            }
            _ => Ok(self.answer(searcher, start, goal, Detail::Cost)?.route().map(Route::cost)),
        }
    }

    /// The tile after `start` on a cheapest route. `None` if there is no route, or `start` is the goal.
    ///
    /// # Errors
    /// If an end is off the map or in a wall.
    pub fn next(
        &self,
        searcher: &mut Searcher,
        start: impl Into<Point>,
        goal: impl Into<Point>,
    ) -> Result<Option<Point>> {
        let answer = self.answer(searcher, start.into(), goal.into(), Detail::FirstStep)?;
        Ok(answer.route().and_then(|route| route.points.get(1).copied()))
    }

    #[inline]
    fn current(&self) -> &Built {
        if self.built_on == self.grid.revision() { &self.tables } else { const { &EDITED } }
    }

    fn answer<'a>(&self, searcher: &'a mut Searcher, start: Point, goal: Point, detail: Detail) -> Result<&'a Answer> {
        let grid = &self.grid;
        let ends = [start, goal];
        let slots = [grid.open_slot("the start", start)?, grid.open_slot("the goal", goal)?];
        // The tables cover land, which is all that a walk from land can reach.
        if self.fallback_reason().is_some() || slots.iter().any(|&slot| grid.is_water(slot)) {
            return searcher.find(grid, Query::new(start, goal).moves(self.moves));
        }
        let (answer, jps, tables) = searcher.lend();
        let route = &mut answer.route;
        route.reset(MapRef::Tiles(grid), self.moves, 1);
        answer.expanded = 0;
        let on_terrain = |cost: Cost| cost.times(grid.cheapest());
        let cost = match &self.tables {
            Built::Tree(tree) => tree.find(grid, ends, detail, &mut route.points).map(on_terrain),
            Built::HubLabels(labels) => labels.find(grid, ends, detail, tables, &mut route.points)?.map(on_terrain),
            Built::Landmarks(landmarks) => {
                landmarks.find((grid, self.moves), ends, detail, (jps, &mut answer.expanded), &mut route.points)?
            }
            Built::Nothing(_) => None,
        };
        route.cost = cost.unwrap_or_default();
        answer.goal = goal;
        answer.can_resume = false;
        answer.status = if cost.is_some() { Status::Found } else { Status::Unreachable };
        answer.solver = Solver::Auto;
        Ok(answer)
    }
}

const EDITED: Built = Built::Nothing("the map has been edited since the index was built");

fn build(grid: &Grid, moves: Moves, budget: IndexBudget) -> Result<Built> {
    if moves.cuts_corners() {
        return Ok(Built::Nothing("there is no index for moves that cut corners"));
    }
    if grid.even_cost().is_none() {
        return Ok(Built::Nothing("there is no index for maps with terrain costs"));
    }
    let mut allowance = Allowance::new(budget.bytes, budget.work);
    if let Some(tree) = Tree::build(grid, &mut allowance)? {
        return Ok(Built::Tree(tree));
    }
    // Hub labels may fail late, so the work for the landmarks is set aside first.
    let for_landmarks = Landmarks::work(grid, &allowance);
    let mut for_labels = allowance.split(for_landmarks.unwrap_or(0));
    if let Some(labels) = HubLabels::build(grid, moves, &mut for_labels)? {
        return Ok(Built::HubLabels(Box::new(labels)));
    }
    Ok(match for_landmarks {
        Some(_) => Built::Landmarks(Landmarks::build(grid, moves)?),
        None => Built::Nothing("no index for this map fits the budget of time and memory"),
    })
}
