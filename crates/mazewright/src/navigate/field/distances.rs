//! What a field has worked out, and the way down it.

use std::collections::{HashSet, VecDeque};
use std::fmt;

use super::table::{Seed, Table};
use crate::base::cost::{Cost, Scale};
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::map::graph::Graph;
use crate::map::grid::{Grid, check_length};
use crate::navigate::dial::Dial;
use crate::store::bits::{low_bits, ones};

/// Passing through a pursuer's own tile counts as this many more steps, so a runner goes round where it can.
const PURSUER_STEPS: u8 = 6;

/// What a move counts for a runner, who takes time over a free link too.
#[inline]
fn with_toll(cost: Cost, steps: u8) -> Cost {
    let toll = if cost.diagonal() > 0 { Cost::new(0, steps.into()) } else { Cost::new(steps.into(), 0) };
    toll + if cost == Cost::default() { Cost::new(1, 0) } else { cost }
}

#[derive(Clone)]
pub(super) struct Heights {
    pub(super) moves: Moves,
    table: Table,
    /// The scale of the table's keys.
    scale: Scale,
    /// The seeds that are at an end of a link.
    linked_seeds: Vec<Seed>,
    /// Lower is safer.
    danger: Option<Dial>,
    has_danger: bool,
}

impl fmt::Debug for Distances<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Distances").field("moves", &self.heights.moves).finish_non_exhaustive()
    }
}

impl Heights {
    pub(super) fn new(moves: Moves) -> Self {
        Self {
            moves,
            table: Table::default(),
            scale: Scale::of(moves),
            linked_seeds: Vec::new(),
            danger: None,
            has_danger: false,
        }
    }

    pub(super) fn spread(&mut self, grid: &Grid, seeds: &[Seed], range: u64) -> Result<()> {
        self.has_danger = false;
        self.linked_seeds.clear();
        self.linked_seeds.extend(seeds.iter().filter(|&&(slot, _)| grid.far_tiles().has(slot)));
        self.table.spread(grid, self.moves, seeds, range)?;
        self.scale = if self.table.is_narrow() { Scale::narrow(self.moves) } else { Scale::of(self.moves) };
        Ok(())
    }

    pub(super) fn weigh_danger(&mut self, grid: &Grid) -> Result<()> {
        if self.has_danger {
            return Ok(());
        }
        let mut danger = self.danger.take().unwrap_or_default();
        let lead = |slot: usize| Some((slot, self.cost_of(self.table.key(slot)?).key_on(Scale::NARROW)));
        let leads = || self.table.reached().iter().filter_map(|&slot| lead(slot as usize));
        let farthest = leads().map(|(_, lead)| lead).max().unwrap_or(0);
        let seeds = leads().map(|(slot, lead)| (slot, (farthest - lead) * 3 / 2));
        let is_reached = |slot, _| self.table.key(slot).is_some();
        let graph = &Graph::of_grid(grid, self.moves);
        let onward = |slot| {
            let toll = self.toll(slot);
            graph.moves_into(slot).map(move |(from, cost)| (from, with_toll(cost, toll).key_on(Scale::NARROW)))
        };
        danger.spread(grid.layout(), Scale::NARROW, seeds, onward, is_reached)?;
        self.danger = Some(danger);
        self.has_danger = true;
        Ok(())
    }

    /// How many more steps a move into a slot counts for a runner.
    #[inline]
    fn toll(&self, slot: usize) -> u8 {
        if self.table.key(slot) == Some(0) { PURSUER_STEPS } else { 0 }
    }

    #[inline]
    fn cost_of(&self, key: u64) -> Cost {
        // Each arm divides by constants.
        match (self.moves.has_long_diagonals(), self.table.is_narrow()) {
            (false, _) => self.scale.cost(key),
            (true, true) => Scale::NARROW.cost(key),
            (true, false) => Scale::WIDE.cost(key),
        }
    }
}

/// The cost from each tile to its nearest source. It borrows the grid, so it cannot outlast an edit.
#[derive(Clone, Copy)]
pub struct Distances<'a> {
    heights: &'a Heights,
    /// The grid as the field's units see it.
    grid: &'a Grid,
    graph: Graph<'a>,
}

/// The way to run from each tile. It borrows the grid, so it cannot outlast an edit.
#[derive(Clone, Copy, Debug)]
pub struct Escape<'a>(Distances<'a>);

impl<'a> Distances<'a> {
    pub(super) fn new(heights: &'a Heights, grid: &'a Grid) -> Self {
        Self { heights, grid, graph: Graph::of_grid(grid, heights.moves) }
    }

    /// What it costs to reach the nearest source. `None` for a wall, or a tile out of reach or out of range.
    #[inline]
    pub fn cost(self, from: impl Into<Point>) -> Option<Cost> {
        Some(self.heights.cost_of(self.key(self.open_slot(from.into())?)?))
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
            row.fill(f64::INFINITY);
            for left in (0..row.len()).step_by(64) {
                let first = self.grid.layout().row(y) + left;
                for bit in ones(self.grid.open_bits().word(first) & low_bits(row.len() - left)) {
                    if let Some(key) = self.key(first + bit) {
                        row[left + bit] = self.heights.cost_of(key).to_f64();
                    }
                }
            }
        }
        Ok(())
    }

    /// The next tile of a cheapest route to a source. `None` at its end, and where there is none.
    #[inline]
    pub fn next(&self, from: impl Into<Point>) -> Option<Point> {
        let (from, scale) = (from.into(), self.heights.scale);
        if let Some(slot) = self.open_slot(from)
            && let Some(steps) = self.graph.plain_steps(slot, scale)
        {
            let here = self.key(slot)?;
            for (side, next, step) in steps {
                if self.key(next).is_some_and(|key| key + step == here) {
                    return Some(from.step(side));
                }
            }
            return None;
        }
        self.next_by_any_rule(from)
    }

    fn next_by_any_rule(&self, from: Point) -> Option<Point> {
        let scale = self.heights.scale;
        let next = self.downhill(from, |slot| self.key(slot), |_, cost| cost.key_on(scale))?;
        let slot = self.grid.layout().slot(from);
        let is_level = self.grid.has_links() && self.grid.is_open(from) && self.key(next) == self.key(slot);
        if is_level { self.across_free_links(slot) } else { Some(next) }.map(|next| self.graph.point(next))
    }

    /// The next slot from one whose way on may be a free link. Those can make a loop, so it takes the fewest of them.
    #[cold]
    fn across_free_links(&self, from: usize) -> Option<usize> {
        let (height, scale) = (self.key(from)?, self.heights.scale);
        let is_seed = |slot| {
            self.heights
                .linked_seeds
                .iter()
                .any(|&(seed, cost)| seed == slot && u64::from(cost) * scale.straight == height)
        };
        let (mut level, mut seen) = (VecDeque::from([(from, None)]), HashSet::from([from]));
        while let Some((slot, first)) = level.pop_front() {
            let onward = self
                .graph
                .moves_from(slot)
                .filter(|&(next, cost)| self.key(next).is_some_and(|key| key + cost.key_on(scale) == height));
            if let Some((lower, _)) = onward.clone().find(|&(_, cost)| cost != Cost::default()) {
                return first.or(Some(lower));
            }
            if is_seed(slot) {
                return first;
            }
            level.extend(onward.filter(|&(next, _)| seen.insert(next)).map(|(next, _)| (next, first.or(Some(next)))));
        }
        None
    }

    #[inline]
    fn open_slot(&self, at: Point) -> Option<usize> {
        self.grid.is_open(at).then(|| self.grid.layout().slot(at))
    }

    /// The cost of an open slot on the table's scale.
    #[inline]
    fn key(&self, slot: usize) -> Option<u64> {
        self.heights.table.key(slot)
    }

    /// Calls `visit` with each slot that is in reach, and its cost on a scale. A slot may come twice.
    pub(crate) fn for_each(self, scale: Scale, mut visit: impl FnMut(usize, u64)) {
        if scale == self.heights.scale {
            self.heights.table.for_each(visit);
        } else {
            self.heights.table.for_each(|slot, key| visit(slot, self.heights.cost_of(key).key_on(scale)));
        }
    }

    /// The slot from which this tile got its height. `price` gives the key of a move into a slot.
    #[inline]
    fn downhill(
        &self,
        from: Point,
        height: impl Fn(usize) -> Option<u64>,
        price: impl Fn(usize, Cost) -> u64,
    ) -> Option<usize> {
        let by_way_of = |(next, cost): (usize, Cost)| Some(height(next)? + price(next, cost));
        let Some(slot) = self.open_slot(from) else { return self.step_off(from, by_way_of) };
        let here = height(slot)?;
        self.graph.moves_from(slot).find(|&step| by_way_of(step) == Some(here)).map(|(next, _)| next)
    }

    /// The best move from a tile that is avoided, and so has no height.
    #[cold]
    fn step_off(&self, from: Point, by_way_of: impl Fn((usize, Cost)) -> Option<u64>) -> Option<usize> {
        let layout = self.grid.layout();
        let slot = self.grid.shut_slots().find(|&slot| layout.contains(from) && slot == layout.slot(from))?;
        let (_, next) = self.graph.moves_from(slot).filter_map(|step| Some((by_way_of(step)?, step.0))).min()?;
        Some(next)
    }
}

impl<'a> Escape<'a> {
    pub(super) fn new(distances: Distances<'a>) -> Self {
        Self(distances)
    }

    /// The next tile to run to. `None` where staying is best, or where no pursuer is in reach.
    pub fn next(self, from: impl Into<Point>) -> Option<Point> {
        let heights = self.0.heights;
        let danger = |slot| heights.danger.as_ref()?.key(slot);
        let price = |slot, cost| with_toll(cost, heights.toll(slot)).key_on(Scale::NARROW);
        self.0.downhill(from.into(), danger, price).map(|next| self.0.graph.point(next))
    }
}
