//! Distance fields and flee fields: one search that any number of agents can follow.

mod dial;
mod table;
mod terraces;
mod wave;

use self::dial::Dial;
use self::table::Table;

use crate::base::cost::{Cost, Scale};
use crate::base::error::Result;
use crate::base::geometry::{Direction, Point};
use crate::base::moves::Moves;
use crate::map::graph::Graph;
use crate::map::grid::{Grid, check_length};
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
pub struct Field {
    moves: Moves,
    range: u64,
    sources: Vec<Point>,
    /// The grid that the distances are for.
    revision: Revision,
    table: Table,
    /// Lower is safer.
    danger: Option<Dial>,
    has_danger: bool,
}

/// The cost from each tile to its nearest source. It borrows the grid, so it cannot outlast an edit.
#[derive(Clone, Copy, Debug)]
pub struct Distances<'a> {
    field: &'a Field,
    grid: &'a Grid,
}

/// The way to run from each tile. It borrows the grid, so it cannot outlast an edit.
#[derive(Clone, Copy, Debug)]
pub struct Escape<'a>(Distances<'a>);

impl std::fmt::Debug for Field {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Field").field("moves", &self.moves).field("sources", &self.sources).finish_non_exhaustive()
    }
}

/// Passing through a pursuer's own tile counts as this many more steps, so a runner goes round where it can.
const PURSUER_STEPS: u64 = 6;

impl Field {
    /// A field with no limit on its range.
    pub fn new(moves: Moves) -> Self {
        Self {
            moves,
            range: u64::MAX,
            sources: Vec::new(),
            revision: Revision::default(),
            table: Table::default(),
            danger: None,
            has_danger: false,
        }
    }

    /// Leaves out the tiles from which it costs more than `cost` to reach a source. The work is then only for the rest.
    #[must_use]
    pub fn range(self, cost: u64) -> Self {
        Self { range: cost, revision: Revision::default(), ..self }
    }

    /// The costs of walking to the nearest source, paying for each tile entered.
    ///
    /// # Errors
    /// If a source is off the map or in a wall.
    pub fn toward<'a>(&'a mut self, grid: &'a Grid, sources: &[Point]) -> Result<Distances<'a>> {
        self.refresh(grid, sources)?;
        Ok(Distances { field: self, grid })
    }

    /// The ways to flee from some pursuers.
    ///
    /// A tile two steps farther from them is worth three steps of walking. So a runner with open space behind its
    /// pursuer slips past, and does not back into the nearest dead end.
    ///
    /// # Errors
    /// If a pursuer is off the map or in a wall.
    pub fn away_from<'a>(&'a mut self, grid: &'a Grid, pursuers: &[Point]) -> Result<Escape<'a>> {
        self.refresh(grid, pursuers)?;
        if !self.has_danger {
            let mut danger = self.danger.take().unwrap_or_default();
            let escape = Escape(Distances { field: self, grid });
            let lead = |key: u64| escape.0.cost_of(key).key_on(Scale::NARROW);
            let leads = || {
                self.table
                    .reached()
                    .iter()
                    .filter_map(|&slot| Some((slot as usize, lead(self.table.key(slot as usize)?))))
            };
            let farthest = leads().map(|(_, lead)| lead).max().unwrap_or(0);
            let seeds = leads().map(|(slot, lead)| (slot, (farthest - lead) * 3 / 2));
            let is_reached = |slot, _| escape.0.key(slot).is_some();
            let entry_cost = |slot, direction| escape.entry_cost(slot, direction);
            danger.spread(&grid.steps(self.moves), Scale::NARROW.straight, seeds, entry_cost, is_reached)?;
            self.danger = Some(danger);
            self.has_danger = true;
        }
        Ok(Escape(Distances { field: self, grid }))
    }

    fn refresh(&mut self, grid: &Grid, sources: &[Point]) -> Result<()> {
        if self.revision == grid.revision() && self.sources == sources {
            return Ok(());
        }
        sources.iter().try_for_each(|&source| grid.open_slot("the source", source).map(drop))?;
        self.revision = Revision::default();
        self.has_danger = false;
        self.table.spread(grid, self.moves, sources.iter().map(|&source| grid.layout().slot(source)), self.range)?;
        self.sources.clear();
        self.sources.extend_from_slice(sources);
        self.revision = grid.revision();
        Ok(())
    }
}

impl Distances<'_> {
    /// What it costs to reach the nearest source. `None` for a wall, or a tile out of reach or out of range.
    #[inline]
    pub fn cost(self, from: impl Into<Point>) -> Option<Cost> {
        Some(self.cost_of(self.key(self.open_slot(from.into())?)?))
    }

    #[inline]
    fn cost_of(self, key: u64) -> Cost {
        // Each arm divides by constants.
        match (self.field.moves.has_diagonals(), self.field.table.is_narrow()) {
            (false, _) => Cost::new(key, 0),
            (true, true) => Scale::NARROW.cost(key),
            (true, false) => Scale::WIDE.cost(key),
        }
    }

    /// Writes every tile's [`cost`](Self::cost), row by row, with infinity where it has none.
    ///
    /// ```
    /// use mazewright::{Field, Grid, Moves, Point};
    ///
    /// let grid = Grid::from_costs(4, 1, &[1, 5, 1, 0])?;
    /// let mut costs = [0.0; 4];
    /// Field::new(Moves::Four).toward(&grid, &[Point::new(0, 0)])?.write_costs(&mut costs)?;
    /// assert_eq!(costs, [0.0, 1.0, 6.0, f64::INFINITY]);
    /// # Ok::<(), mazewright::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is not one place for each tile.
    pub fn write_costs(self, costs: &mut [f64]) -> Result<()> {
        check_length(costs.len(), self.grid.width(), self.grid.height())?;
        for (y, row) in (0..).zip(costs.chunks_exact_mut(self.grid.width() as usize)) {
            for (slot, cost) in (self.grid.layout().row(y)..).zip(row) {
                let key = if self.grid.open_bits().get(slot) { self.key(slot) } else { None };
                *cost = key.map_or(f64::INFINITY, |key| self.cost_of(key).to_f64());
            }
        }
        Ok(())
    }

    /// The next tile of a cheapest route to a source. `None` on a source, and wherever [`cost`](Self::cost) is.
    #[inline]
    pub fn next(self, from: impl Into<Point>) -> Option<Point> {
        let scale =
            if self.field.table.is_narrow() { Scale::narrow(self.field.moves) } else { Scale::of(self.field.moves) };
        let entry_cost = |slot, direction| u64::from(self.grid.terrain(slot)) * scale.step(direction);
        self.downhill(from.into(), |slot| self.key(slot), entry_cost)
    }

    #[inline]
    fn open_slot(self, at: Point) -> Option<usize> {
        self.grid.is_open(at).then(|| self.grid.layout().slot(at))
    }

    /// The cost of an open slot on the table's scale.
    #[inline]
    fn key(self, slot: usize) -> Option<u64> {
        self.field.table.key(slot)
    }

    /// Calls `visit` with each slot that is in reach, and its cost on the scale of the moves. A slot may come twice.
    pub(crate) fn for_each(self, mut visit: impl FnMut(usize, u64)) {
        if self.field.table.is_narrow() {
            self.field.table.for_each(|slot, key| visit(slot, self.cost_of(key).key_on(Scale::of(self.field.moves))));
        } else {
            self.field.table.for_each(visit);
        }
    }

    /// The neighbour from which this tile got its height.
    #[inline]
    fn downhill(
        self,
        from: Point,
        height: impl Fn(usize) -> Option<u64>,
        entry_cost: impl Fn(usize, Direction) -> u64,
    ) -> Option<Point> {
        let slot = self.open_slot(from)?;
        let steps = self.grid.steps(self.field.moves);
        let here = height(slot)?;
        let leads_down = |&direction: &Direction| {
            let next = steps.step(slot, direction);
            height(next).is_some_and(|there| there + entry_cost(next, direction) == here)
        };
        steps.exits(slot).find(leads_down).map(|direction| from.step(direction))
    }
}

impl Escape<'_> {
    /// The next tile to run to. `None` where staying is best, or where no pursuer is in reach.
    pub fn next(self, from: impl Into<Point>) -> Option<Point> {
        self.0.downhill(
            from.into(),
            |slot| self.0.field.danger.as_ref()?.key(slot),
            |slot, way| self.entry_cost(slot, way),
        )
    }

    fn entry_cost(self, slot: usize, direction: Direction) -> u64 {
        let toll = if self.0.key(slot) == Some(0) { PURSUER_STEPS } else { 0 };
        (u64::from(self.0.grid.terrain(slot)) + toll) * Scale::NARROW.step(direction)
    }
}
