//! Distance fields and flee fields: one search that any number of agents can follow.

mod distances;
mod four_way;
mod table;
mod wave;

pub use distances::{Distances, Escape};

use self::distances::Heights;
use self::table::Seed;
use super::derived_maps::DerivedGrids;
use super::search::{Map, Targets};
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::map::either::MapRef;
use crate::map::graph::Graph;
use crate::map::grid::Grid;
use crate::map::profile::Profile;
use crate::map::unit::{Body, Unit};
use crate::store::journal::{Change, Edit};
use crate::store::revision::Revision;

/// Works out what it costs to reach the nearest of some sources from every tile, or how to get away from them.
///
/// Ask on every frame: it does the work again only if the grid or the sources have changed.
///
/// ```
/// use mazewright::{Field, Grid, Moves, Point};
///
/// let grid = Grid::new(20, 20)?;
/// let (player, mut monster) = (Point::new(3, 3), Point::new(10, 3));
/// let mut field = Field::new(Moves::Four);
/// if let Some(next) = field.toward(&grid, &[player])?.next(monster) {
///     monster = next;
/// }
/// assert_eq!(monster, Point::new(9, 3));
/// # Ok::<(), mazewright::Error>(())
/// ```
#[derive(Clone)]
#[doc(alias("flow field", "Dijkstra map", "distance map", "flee map", "vector field"))]
pub struct Field {
    range: u64,
    unit: Body,
    avoided: Vec<Point>,
    /// Each with the cost that it starts with.
    sources: Vec<(Point, u32)>,
    /// The grid that the heights are for.
    revision: Revision,
    heights: Heights,
    derived_grids: DerivedGrids,
    arrivals: Targets,
    seeds: Vec<Seed>,
}

impl std::fmt::Debug for Field {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut field = f.debug_struct("Field");
        field.field("moves", &self.heights.moves).field("sources", &self.sources).finish_non_exhaustive()
    }
}

impl Field {
    /// A field with no limit on its range.
    pub fn new(moves: Moves) -> Self {
        Self {
            range: u64::MAX,
            unit: Body::default(),
            avoided: Vec::new(),
            sources: Vec::new(),
            revision: Revision::default(),
            heights: Heights::new(moves),
            derived_grids: DerivedGrids::default(),
            arrivals: Targets::default(),
            seeds: Vec::new(),
        }
    }

    /// Leaves out the tiles from which it costs more than `cost` to reach a source. The work is then only for the rest.
    ///
    /// This measures the way back to the source. On terrain, or with one-way tiles or links, that is not the way out,
    /// so it is not a unit's range of movement: for that, see [`Searcher::reach`](crate::Searcher::reach).
    #[must_use]
    pub fn range(self, cost: u64) -> Self {
        Self { range: cost, revision: Revision::default(), ..self }
    }

    /// Makes the field for this unit, with its moves. A large one has arrived when any of its tiles has, and one that
    /// cannot enter a source goes as far as its edge.
    #[must_use]
    pub fn unit(mut self, unit: &Unit) -> Self {
        self.heights.moves = unit.moves;
        Self { unit: unit.body.clone(), revision: Revision::default(), ..self }
    }

    /// Sets only the [profile](Unit::profile) of the [`unit`](Self::unit).
    #[must_use]
    pub fn profile(self, profile: &Profile) -> Self {
        Self { unit: Body { profile: Some(profile.clone()), ..self.unit }, revision: Revision::default(), ..self }
    }

    /// Sets only the [size](Unit::size) of the [`unit`](Self::unit).
    #[must_use]
    pub fn unit_size(self, size: u32) -> Self {
        Self { unit: Body { size, ..self.unit }, revision: Revision::default(), ..self }
    }

    /// Counts these tiles as walls, in place of the last such list.
    ///
    /// A unit of size 1 that stands on one still gets its [`next`](Distances::next) step, so the list can hold the very
    /// monsters that follow the field.
    pub fn set_avoided(&mut self, tiles: &[Point]) {
        if self.avoided != tiles {
            tiles.clone_into(&mut self.avoided);
            self.revision = Revision::default();
        }
    }

    /// The costs of walking to the nearest source, paying for each tile entered.
    ///
    /// A source may be in a wall, as a lever or a seam of ore is. The way to it ends a step short.
    ///
    /// # Errors
    /// If a source is off the map, or the rules do not suit the map or each other.
    pub fn toward<'a>(&'a mut self, map: &'a impl Map, sources: &[Point]) -> Result<Distances<'a>> {
        self.refresh(map.tiles()?, sources.iter().map(|&source| (source, 0)))
    }

    /// The same for sources that each start with a cost, so that one with less has a head start.
    ///
    /// ```
    /// use mazewright::{Field, Grid, Moves, Point};
    ///
    /// let grid = Grid::from_fn(9, 1, |at| at.x < 8)?;
    /// let (copper, gold_in_wall) = (Point::new(0, 0), Point::new(8, 0));
    /// let mut field = Field::new(Moves::Four);
    /// let to_ore = field.toward_weighted(&grid, &[(copper, 5), (gold_in_wall, 0)])?;
    /// assert_eq!(to_ore.next((2, 0)), Some(Point::new(3, 0)));
    /// assert_eq!(to_ore.cost((2, 0)).map(|cost| cost.straight()), Some(5));
    /// # Ok::<(), mazewright::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a source is off the map, or the rules do not suit the map or each other.
    pub fn toward_weighted<'a>(&'a mut self, map: &'a impl Map, sources: &[(Point, u32)]) -> Result<Distances<'a>> {
        self.refresh(map.tiles()?, sources.iter().copied())
    }

    /// The ways to flee from some pursuers.
    ///
    /// A tile two steps farther from them is worth three steps of walking. So a runner with open space behind its
    /// pursuer slips past, and does not back into the nearest dead end.
    ///
    /// # Errors
    /// As [`toward`](Self::toward).
    pub fn away_from<'a>(&'a mut self, map: &'a impl Map, pursuers: &[Point]) -> Result<Escape<'a>> {
        let grid = map.tiles()?;
        self.toward(grid, pursuers)?;
        self.heights.weigh_danger(self.derived_grids.seen(grid).positions)?;
        Ok(Escape::new(self.distances(grid)))
    }

    fn distances<'a>(&'a self, grid: &'a Grid) -> Distances<'a> {
        Distances::new(&self.heights, self.derived_grids.seen(grid).positions)
    }

    fn refresh<'a>(
        &'a mut self,
        grid: &'a Grid,
        sources: impl Iterator<Item = (Point, u32)> + Clone,
    ) -> Result<Distances<'a>> {
        if !self.is_up_to_date(grid) || !sources.clone().eq(self.sources.iter().copied()) {
            self.revision = Revision::default();
            self.sources.clear();
            self.sources.extend(sources);
            self.spread(grid)?;
        }
        self.revision = grid.revision();
        Ok(self.distances(grid))
    }

    fn is_up_to_date(&self, grid: &Grid) -> bool {
        let matters = |edit: Edit| edit.affects_walking() || edit.change == Change::Kind && self.unit.profile.is_some();
        grid.journal().since(self.revision).is_some_and(|mut edits| !edits.any(matters))
    }

    fn spread(&mut self, grid: &Grid) -> Result<()> {
        let (moves, layout) = (self.heights.moves, grid.layout());
        grid.check_unit(&self.unit, moves)?;
        MapRef::Tiles(grid).check_avoided(&self.avoided)?;
        self.derived_grids.refresh(grid, &self.unit, &self.avoided, None)?;
        let seen = self.derived_grids.seen(grid);
        self.seeds.clear();
        for &(source, cost) in &self.sources {
            let slot = grid.slot_on_map("the source", source)?;
            if self.unit.size == 1 && seen.tiles.is_open(source) {
                self.seeds.push((slot, cost));
                continue;
            }
            self.arrivals.reset(layout)?;
            self.arrivals.add(layout, source, source);
            if !seen.tiles.is_open(source) {
                self.arrivals.widen(&Graph::of_grid(seen.tiles, moves), 1);
            }
            self.arrivals.cover(grid, self.unit.size);
            let open = self.arrivals.points().iter().filter(|&&at| seen.positions.is_open(at));
            self.seeds.extend(open.map(|&at| (layout.slot(at), cost)));
        }
        self.heights.spread(seen.positions, &self.seeds, self.range)
    }
}
