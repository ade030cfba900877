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
#[cfg(feature = "serde")]
mod saved;
mod shortcuts;
mod subgoals;
mod tour;
mod tree;
mod unit_tables;

use std::fmt;

pub use budget::IndexBudget;

use self::built::Method;
use self::unit_tables::UnitTables;
use super::search::{Answer, Map, Query, Sealed, Status, Tables};
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::base::names::named_enum;
use crate::map::either::MapRef;
use crate::map::grid::Grid;
use crate::map::level::Level;
use crate::map::unit::Unit;
use crate::store::revision::Revision;
use crate::store::upkeep::Upkeep;

named_enum! {
    /// How an [`Index`] answers.
    pub enum IndexMethod: "index method" {
        /// For a map with no loops: depths and lowest common ancestors.
        Tree = "tree",
        /// For small maps without terrain: hub labels on a graph of the obstacles' corners.
        HubLabels = "hub-labels",
        /// Plain search. [`Index::fallback_reason`] says why.
        Search = "search",
        /// For all other maps, and after any edit: the costs across small cells, searched with the help of landmarks.
        Overlay = "overlay",
    }
}

/// A map together with tables for its units, which find exact routes in microseconds.
///
/// It is a [`Map`], so it takes any question. Where its tables cannot help, it searches by itself.
///
/// The index owns its grid, or a [`Level`]. Edit that at any time: the next query repairs what the edits touched. Between
/// edits, share it between threads, with one [`Searcher`](crate::Searcher) for each.
///
/// Given the same edits, the same question gets the same tiles, whatever was asked before, and after a save and a load.
/// Wherever there is terrain they are also the tiles that a search with no index gives.
///
/// ```
/// use mazewright::{Grid, Index, Moves, Query, Searcher, Unit};
///
/// let grid = Grid::from_fn(64, 64, |at| at.x != 30 || at.y > 61)?;
/// let (mut index, mut searcher) = (Index::new(grid, Moves::Four)?, Searcher::new());
/// let tank = Unit::new(Moves::Four).size(2);
/// index.add_unit(&tank)?;
///
/// index.grid_mut().set_open((30, 0), true)?; // a gap that is too narrow for the tank
/// let across = Query::new((0, 0), (60, 0));
/// assert_eq!(searcher.find(&index, across)?.route().map(|route| route.steps()), Some(60));
/// assert_eq!(searcher.find(&index, across.unit(&tank))?.route().map(|route| route.steps()), Some(184));
/// # Ok::<(), mazewright::Error>(())
/// ```
#[derive(Clone)]
#[doc(alias("preprocessing", "hierarchical pathfinding", "HPA*", "hub labels", "baked"))]
pub struct Index<M = Grid> {
    map: M,
    units: Vec<Unit>,
    budget: IndexBudget,
    built_on: Revision,
    /// One for each unit.
    tables: Upkeep<Vec<UnitTables>>,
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

impl<M: Map> fmt::Debug for Index<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Index").field("method", &self.method()).field("bytes", &self.bytes()).finish_non_exhaustive()
    }
}

/// An index with no tables yet.
impl<M: Map> From<M> for Index<M> {
    fn from(map: M) -> Self {
        let built_on = map.map_ref().revision();
        Self { map, units: Vec::new(), budget: IndexBudget::default(), built_on, tables: Vec::new().into() }
    }
}

impl Index {
    /// Builds an index for a unit of one tile with these moves, within the default [`IndexBudget`].
    ///
    /// # Errors
    /// As [`add_unit`](Self::add_unit).
    pub fn new(grid: Grid, moves: Moves) -> Result<Self> {
        Self::with_budget(grid, moves, IndexBudget::default())
    }

    /// The same within another budget.
    ///
    /// # Errors
    /// As [`add_unit`](Self::add_unit).
    pub fn with_budget(grid: Grid, moves: Moves, budget: IndexBudget) -> Result<Self> {
        let mut index = Self { budget, ..Self::from(grid) };
        index.add_unit(&Unit::new(moves))?;
        Ok(index)
    }

    /// The grid.
    pub fn grid(&self) -> &Grid {
        &self.map
    }

    /// The grid, for editing.
    ///
    /// The next query repairs an overlay, in about a millisecond for a small edit. Any other method is replaced by an
    /// overlay then, which takes a whole build, once.
    pub fn grid_mut(&mut self) -> &mut Grid {
        self.tables.outdate();
        &mut self.map
    }
}

impl Index<Level> {
    /// The level.
    pub fn level(&self) -> &Level {
        &self.map
    }

    /// The level, for editing, as [`Index::grid_mut`] gives a grid.
    pub fn level_mut(&mut self) -> &mut Level {
        self.tables.outdate();
        &mut self.map
    }
}

impl<M: Map> Index<M> {
    /// Builds tables for a unit, by the method that suits the map as it sees it, unless it has some.
    ///
    /// If none fit what the other units have left of the budget, its queries are answered by plain search.
    ///
    /// # Errors
    /// If the map is not of tiles, the unit does not suit it, or memory within the budget cannot be had.
    pub fn add_unit(&mut self, unit: &Unit) -> Result<()> {
        let grid = self.map.tiles()?;
        if self.units.is_empty() {
            self.built_on = grid.revision();
        } else if self.units.contains(unit) {
            return Ok(());
        }
        let budget = IndexBudget { spent: self.bytes(), ..self.budget };
        let new = UnitTables::new(grid, unit.clone(), budget)?;
        self.current()?;
        self.units.push(unit.clone());
        self.tables.get_mut().expect("they have just been brought up to date").push(new);
        Ok(())
    }

    /// Sets the budget for the tables that are built or repaired from now on.
    pub fn set_budget(&mut self, budget: IndexBudget) {
        self.budget = budget;
    }

    /// Chooses each unit's method again and builds it afresh, unless it has been neither edited nor loaded since.
    ///
    /// Answers never need this. But an edited index stays an overlay, and a small map that has settled may be faster by
    /// another method.
    ///
    /// # Errors
    /// If memory within the budget cannot be had.
    pub fn rebuild(&mut self) -> Result<()> {
        if self.built_on != self.map.map_ref().revision() {
            self.tables = Upkeep::default();
            self.tables = build_all(self.map.tiles()?, &self.units, self.budget)?.into();
            self.built_on = self.map.map_ref().revision();
        }
        Ok(())
    }

    /// The units that it was given, in order.
    pub fn units(&self) -> &[Unit] {
        &self.units
    }

    /// How the first unit's queries are answered now.
    pub fn method(&self) -> IndexMethod {
        self.units.first().map_or(IndexMethod::Search, |unit| self.method_for(unit))
    }

    /// How a unit's queries are answered now.
    pub fn method_for(&self, unit: &Unit) -> IndexMethod {
        match self.built_for(unit) {
            Some(Method::Tree(_)) => IndexMethod::Tree,
            Some(Method::HubLabels(_)) => IndexMethod::HubLabels,
            Some(Method::Overlay(_)) => IndexMethod::Overlay,
            Some(Method::Search | Method::Outgrown) | None => IndexMethod::Search,
        }
    }

    /// Why the first unit's queries are answered by plain search, if they are.
    pub fn fallback_reason(&self) -> Option<&'static str> {
        self.fallback_reason_for(self.units.first().unwrap_or(&Unit::default()))
    }

    /// Why a unit's queries are answered by plain search, if they are.
    pub fn fallback_reason_for(&self, unit: &Unit) -> Option<&'static str> {
        match self.built_for(unit) {
            _ if !self.units.contains(unit) => Some("the index was not given this unit"),
            Some(Method::Search | Method::Outgrown) | None => {
                Some("no index for this map fits the budget of time and memory")
            }
            Some(_) => None,
        }
    }

    /// The memory that the tables hold, apart from the grid and each unit's view of it.
    pub fn bytes(&self) -> usize {
        self.current().ok().flatten().map_or(0, |(_, tables)| bytes_of(tables))
    }

    fn built_for(&self, unit: &Unit) -> Option<&Method> {
        let (_, all) = self.current().ok()??;
        all.iter().find(|tables| tables.unit == *unit).map(|tables| &tables.built.method)
    }

    /// The grid, and the tables after any repair. `None` for a maze of cells.
    #[inline]
    fn current(&self) -> Result<Option<(&Grid, &[UnitTables])>> {
        let Some(grid) = self.map.map_ref().grid() else { return Ok(None) };
        Ok(Some((grid, self.tables.get(|old| refresh_all(old.unwrap_or_default(), grid, &self.units, self.budget))?)))
    }

    /// The tables that may answer a query, with its ends.
    #[inline]
    fn tables_for(&self, query: &Query<'_>) -> Result<Option<(&Grid, &UnitTables, [Point; 2])>> {
        let place = self.units.iter().position(|unit| query.is_for(unit));
        let (Some(place), Some(ends)) = (place, query.as_trip()) else { return Ok(None) };
        Ok(self.current()?.map(|(grid, all)| (grid, &all[place], ends)))
    }
}

fn bytes_of(all: &[UnitTables]) -> usize {
    all.iter().map(|tables| tables.built.method.bytes()).sum()
}

fn build_all(grid: &Grid, units: &[Unit], budget: IndexBudget) -> Result<Vec<UnitTables>> {
    let mut all = Vec::new();
    for unit in units {
        all.push(UnitTables::new(grid, unit.clone(), IndexBudget { spent: bytes_of(&all), ..budget })?);
    }
    Ok(all)
}

/// All are repaired at once and in order, so that each one's share of the budget does not depend on who asks first.
fn refresh_all(old: Vec<UnitTables>, grid: &Grid, units: &[Unit], budget: IndexBudget) -> Result<Vec<UnitTables>> {
    let mut old = old.into_iter();
    let mut all = Vec::new();
    for unit in units {
        let tables = old.next();
        let budget = IndexBudget { spent: bytes_of(&all) + bytes_of(old.as_slice()), ..budget };
        all.push(UnitTables::refresh(tables, grid, unit, budget)?);
    }
    Ok(all)
}

impl<M: Map> Sealed for Index<M> {
    #[inline]
    fn map_ref(&self) -> MapRef<'_> {
        self.map.map_ref()
    }

    #[inline]
    fn in_doubt(&self) -> Option<&Level> {
        self.map.in_doubt()
    }

    #[inline]
    fn look_up(&self, query: &Query<'_>, answer: &mut Answer, scratch: &mut Tables) -> Result<bool> {
        let Some((grid, tables, ends)) = self.tables_for(query)? else { return Ok(false) };
        let is_answered = tables.look_up(grid, ends, Detail::EveryTile, answer, scratch)?;
        // Only a search knows the nearest position to a goal that is out of reach.
        Ok(is_answered && (answer.status == Status::Found || !query.rules.nearest))
    }

    fn indexed_view(&self, unit: &Unit) -> Result<Option<&Grid>> {
        let Some(place) = self.units.iter().position(|known| known == unit) else { return Ok(None) };
        let has_tables = |tables: &UnitTables| !matches!(tables.built.method, Method::Search | Method::Outgrown);
        Ok(self.current()?.filter(|(_, all)| has_tables(&all[place])).map(|(grid, all)| all[place].seen(grid)))
    }
}
