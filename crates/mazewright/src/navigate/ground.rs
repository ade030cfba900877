//! What each step costs, in the form that the tuned methods read.
//!
//! That is a bit and a byte for each tile where those tell all, and otherwise the grid's step table. Links and steps
//! across joined edges are *far moves*, which few tiles have, and which come from the [`Graph`].

use crate::base::area::Area;
use crate::base::error::Result;
use crate::base::geometry::{Direction, Directions, Point};
use crate::base::moves::Moves;
use crate::map::graph::Graph;
use crate::map::grid::{Grid, StepTable, exits_table, window};
use crate::store::bits::{Bits, low_bits, ones};

/// Its directions are those in the array.
#[derive(Clone, Copy)]
pub(crate) struct Ground<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) moves: Moves,
    pub(crate) open: &'a Bits,
    pub(crate) stride: usize,
    /// Each slot's cost less one. Empty if no tile costs more than 1, or there is a table.
    pub(crate) surcharges: &'a [u8],
    /// The costs of the steps from each slot. Empty if there is no table.
    pub(crate) costs: &'a [[u16; 8]],
    pub(crate) far: &'a Bits,
    /// No step costs less, and none more.
    pub(crate) cheapest: u16,
    pub(crate) dearest: u16,
    pub(crate) table: Option<&'a StepTable>,
    pub(crate) exits: &'static [Directions; 512],
}

impl<'a> Ground<'a> {
    #[inline]
    pub(crate) fn of(grid: &'a Grid, moves: Moves) -> Result<Self> {
        Self::new(grid, moves, grid.needs_step_table())
    }

    /// The same, with a table for hexagons too.
    #[inline]
    pub(crate) fn of_squares_or_table(grid: &'a Grid, moves: Moves) -> Result<Self> {
        Self::new(grid, moves, grid.needs_step_table() || moves.stagger().is_some())
    }

    #[inline]
    fn new(grid: &'a Grid, moves: Moves, has_table: bool) -> Result<Self> {
        let table = has_table.then(|| grid.step_table(moves)).transpose()?;
        let (cheapest, dearest) =
            table.and_then(|table| table.tally.range()).unwrap_or((grid.cheapest(), grid.dearest()));
        Ok(Self {
            grid,
            moves,
            open: grid.open_bits(),
            stride: grid.layout().stride(),
            surcharges: if has_table { &[] } else { grid.surcharges() },
            costs: table.map_or(&[], |table| &table.costs),
            far: grid.far_tiles(),
            cheapest,
            dearest,
            table,
            exits: exits_table(moves),
        })
    }

    #[inline]
    pub(crate) fn graph(&self) -> Graph<'a> {
        Graph::of_grid(self.grid, self.moves)
    }

    /// A cost that few steps are below, and that is no less than the cheapest.
    pub(crate) fn low_cost(&self) -> u16 {
        self.table.map_or(0, |table| table.tally.typical() / 2).max(self.cheapest)
    }

    /// A cost that no step within an area is below. The area is at most 64 tiles wide.
    pub(crate) fn cheapest_in(&self, area: Area) -> u16 {
        let (first, width) = (self.grid.layout().slot(area.low), area.width() as usize);
        let least_less_one = |row: usize| match self.costs.get(row..row + width) {
            Some(steps) => steps.as_flattened().iter().map(|cost| cost.wrapping_sub(1)).fold(u16::MAX, u16::min),
            None if self.surcharges.is_empty() => 0,
            None => ones(self.open.word(row) & low_bits(width))
                .map(|x| self.surcharges[row + x].into())
                .fold(u16::MAX, u16::min),
        };
        (0..area.height() as usize)
            .map(|y| least_less_one(first + y * self.stride))
            .fold(u16::MAX, u16::min)
            .saturating_add(1)
    }

    /// Only where there is no table.
    #[inline(always)]
    pub(crate) fn exits(&self, slot: usize) -> Directions {
        let exits = self.exits[window(self.open, self.stride, slot)];
        let Some(stagger) = self.moves.stagger() else { return exits };
        let (slot, stride) = ((slot - self.stride - 1) as u32, self.stride as u32);
        exits & stagger.neighbours(Point::new(slot % stride, slot / stride))
    }

    /// Only where there is no table.
    #[inline(always)]
    pub(crate) fn cost(&self, slot: usize) -> u16 {
        self.surcharges.get(slot).map_or(1, |&surcharge| u16::from(surcharge) + 1)
    }

    /// The cost of the legal step into a slot from one side.
    #[inline(always)]
    pub(crate) fn entry(&self, slot: usize, side: Direction) -> u16 {
        if self.costs.is_empty() {
            self.cost(slot)
        } else {
            self.costs[self.step(slot, side)][side.opposite() as usize]
        }
    }

    /// For each side of an open slot, the cost of the step into it from there, or 0.
    #[inline(always)]
    pub(crate) fn entries(&self, slot: usize) -> [u16; 8] {
        let mut costs = [0; 8];
        if self.costs.is_empty() {
            let (exits, cost) = (self.exits(slot), self.cost(slot));
            (0..8).for_each(|side| costs[side] = u16::from(exits.0 >> side & 1) * cost);
        } else {
            (0..8).for_each(|side| costs[side] = self.costs[self.step(slot, Direction::ALL[side])][side ^ 4]);
        }
        costs
    }

    #[inline(always)]
    pub(crate) fn step(&self, slot: usize, direction: Direction) -> usize {
        let (dx, dy) = direction.delta();
        slot.wrapping_add_signed(dy as isize * self.stride as isize + dx as isize)
    }
}
