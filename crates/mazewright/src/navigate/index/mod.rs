//! Work done ahead for a map, so that later queries need little or no search.

mod allowance;
mod budget;
mod built;
mod fans;
mod hub_labels;
mod hub_order;
mod labelling;
pub(crate) mod overlay;
mod ranks;
mod subgoals;
mod tour;
mod tree;

use std::fmt;

pub use budget::IndexBudget;

use self::built::{Built, Method};
use super::search::{Answer, Query, Route, Searcher, Solver, Status, straighten};
use crate::base::cost::Cost;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::base::names::named_enum;
use crate::map::either::MapRef;
use crate::map::grid::Grid;
use crate::store::revision::Revision;
use crate::store::upkeep::Upkeep;

named_enum! {
    /// How an [`Index`] answers.
    pub enum IndexMethod: "index method" {
        /// For a map with no loops: depths and lowest common ancestors.
        Tree = "tree",
        /// For small maps without terrain: hub labels on a graph of the obstacles' corners.
        HubLabels = "hub-labels",
        /// Never chosen: [`Overlay`](Self::Overlay) serves its maps.
        Landmarks = "landmarks",
        /// Plain search. [`Index::fallback_reason`] says why.
        Search = "search",
        /// For all other maps, and after any edit: the costs across small cells, searched with the help of landmarks.
        Overlay = "overlay",
    }
}

/// A grid together with tables that answer exact queries on it in microseconds.
///
/// The index owns its grid. Edit that at any time: the next query repairs what the edits touched. Between edits, share
/// it between threads, with one [`Searcher`] for each.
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
    tables: Upkeep<Built>,
}

/// How much of a route a caller wants written out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Detail {
    Cost,
    /// At least the first two tiles.
    FirstStep,
    /// Only hub labels are asked for this.
    Waypoints,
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
    /// If the moves do not suit the map, or memory within the budget cannot be had.
    pub fn new(grid: Grid, moves: Moves) -> Result<Self> {
        Self::with_budget(grid, moves, IndexBudget::default())
    }

    /// Builds an index within a budget. If no method fits, the index answers by plain search.
    ///
    /// # Errors
    /// As [`Index::new`].
    pub fn with_budget(grid: Grid, moves: Moves, budget: IndexBudget) -> Result<Self> {
        grid.check_moves(moves)?;
        let tables = Built::new(&grid, moves, budget)?.into();
        Ok(Self { built_on: grid.revision(), grid, moves, budget, tables })
    }

    /// Chooses the method again and builds it afresh, unless there have been no edits.
    ///
    /// Answers never need this. But an edited index stays an overlay, and a small map that has settled may be faster by
    /// another method.
    ///
    /// # Errors
    /// If memory within the budget cannot be had.
    pub fn rebuild(&mut self) -> Result<()> {
        if self.built_on != self.grid.revision() {
            self.tables = Upkeep::default();
            self.tables = Built::new(&self.grid, self.moves, self.budget)?.into();
            self.built_on = self.grid.revision();
        }
        Ok(())
    }

    /// The grid.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The grid, for editing.
    ///
    /// The next query repairs an overlay, in about a millisecond for a small edit. Any other method is replaced by an
    /// overlay then, which takes a whole build, once.
    pub fn grid_mut(&mut self) -> &mut Grid {
        self.tables.outdate();
        &mut self.grid
    }

    /// How queries are answered now.
    pub fn method(&self) -> IndexMethod {
        match self.current() {
            Ok(Method::Tree(_)) => IndexMethod::Tree,
            Ok(Method::HubLabels(_)) => IndexMethod::HubLabels,
            Ok(Method::Overlay(_)) => IndexMethod::Overlay,
            Ok(Method::Search | Method::Unsuited) | Err(_) => IndexMethod::Search,
        }
    }

    /// Why queries are answered by plain search, if they are.
    pub fn fallback_reason(&self) -> Option<&'static str> {
        match self.current() {
            Ok(Method::Unsuited) => Some("no index covers hexagons, joined edges, one-way tiles or links"),
            Ok(Method::Search) | Err(_) => Some("no index for this map fits the budget of time and memory"),
            Ok(_) => None,
        }
    }

    /// The memory that the tables hold, apart from the grid.
    pub fn bytes(&self) -> usize {
        match self.current() {
            Ok(Method::Tree(tree)) => tree.bytes(),
            Ok(Method::HubLabels(labels)) => labels.bytes(),
            Ok(Method::Overlay(overlay)) => overlay.bytes(),
            Ok(Method::Search | Method::Unsuited) | Err(_) => 0,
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
        match self.current()? {
            Method::Tree(tree) if self.grid.is_open(start) && self.grid.is_open(goal) && !self.grid.has_water() => {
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

    /// The cost and the [`waypoints`](Route::waypoints) of the route that [`find`](Self::find) gives, or `None` if
    /// there is no route. Hub labels give them without listing every tile.
    ///
    /// # Errors
    /// If an end is off the map or in a wall.
    pub fn waypoints(
        &self,
        searcher: &mut Searcher,
        start: impl Into<Point>,
        goal: impl Into<Point>,
    ) -> Result<Option<(Cost, Vec<Point>)>> {
        let (start, goal) = (start.into(), goal.into());
        if matches!(self.current()?, Method::HubLabels(_))
            && self.look_up(searcher, [start, goal], Detail::Waypoints)?
        {
            return Ok(searcher.lend().0.route().map(|route| (route.cost, route.points.clone())));
        }
        Ok(self.find(searcher, start, goal)?.route().map(|route| (route.cost, route.waypoints())))
    }

    #[inline]
    fn current(&self) -> Result<&Method> {
        Ok(&self.tables.get(|old| Built::refresh(old, &self.grid, self.moves, self.budget))?.method)
    }

    fn answer<'a>(&self, searcher: &'a mut Searcher, start: Point, goal: Point, detail: Detail) -> Result<&'a Answer> {
        if self.look_up(searcher, [start, goal], detail)? {
            return Ok(searcher.lend().0);
        }
        searcher.find(&self.grid, Query::new(start, goal).moves(self.moves))
    }

    /// Puts the answer in the searcher. Returns false if the tables do not have it.
    fn look_up(&self, searcher: &mut Searcher, ends: [Point; 2], detail: Detail) -> Result<bool> {
        let grid = &self.grid;
        let slots = [grid.open_slot("the start", ends[0])?, grid.open_slot("the goal", ends[1])?];
        // The tables cover land, which is all that a walk from land can reach.
        if slots.iter().any(|&slot| grid.is_water(slot)) {
            return Ok(false);
        }
        let (answer, tables) = searcher.lend();
        answer.route.reset(MapRef::Tiles(grid), self.moves);
        answer.expanded = 0;
        let points = &mut answer.route.points;
        let on_terrain = |cost: Cost| cost.times(grid.cheapest());
        let cost = match self.current()? {
            Method::Tree(tree) => tree.find(grid, ends, detail, points).map(on_terrain),
            Method::HubLabels(labels) => labels.find(grid, ends, detail, tables, points)?.map(on_terrain),
            Method::Overlay(overlay) => {
                let regions = grid.regions(self.moves)?;
                if regions.of(grid, ends[0]) == regions.of(grid, ends[1]) {
                    let Some((cost, rows)) = overlay.find(grid, ends, detail, &mut tables.overlay, points)? else {
                        return Ok(false);
                    };
                    if detail == Detail::EveryTile {
                        straighten(grid, self.moves, points);
                    }
                    answer.expanded = rows;
                    Some(cost)
                } else {
                    None
                }
            }
            Method::Search | Method::Unsuited => return Ok(false),
        };
        answer.route.cost = cost.unwrap_or_default();
        answer.status = if cost.is_some() { Status::Found } else { Status::Unreachable };
        answer.goal = ends[1];
        answer.can_resume = false;
        answer.solver = Solver::Auto;
        Ok(true)
    }
}
