//! The legal moves from a tile under every rule: hexagons, joined edges, one-way tiles and links.

use super::Grid;
use super::steps::{exits_table, window, window_where};
use crate::base::area::Area;
use crate::base::cost::{Cost, Scale};
use crate::base::geometry::{Direction, Directions, Point};
use crate::base::moves::Moves;
use crate::map::graph::Graph;
use crate::map::surface::Surface;
use crate::store::bits::Bits;
use crate::store::layout::Layout;

/// A grid under one rule of movement. [`Steps`](super::Steps) is faster, where it applies.
///
/// Its directions are headings. On hexagons those differ from the directions in which neighbours lie in the array.
#[derive(Clone, Copy)]
pub(crate) struct Ways<'a> {
    grid: &'a Grid,
    surface: Surface,
    moves: Moves,
}

impl<'a> Ways<'a> {
    #[inline]
    pub(super) fn new(grid: &'a Grid, moves: Moves) -> Self {
        Self { grid, surface: grid.surface(moves), moves }
    }

    /// The directions in the array of the steps from a tile, given which of those around it can be entered.
    #[inline]
    pub(super) fn allowed(&self, at: Point, window: usize) -> Directions {
        let around = exits_table(self.moves)[window] & self.surface.neighbours(at);
        match self.grid.only_exit(self.layout().slot(at)) {
            Some(way) => around & Directions::NONE.with(self.surface.in_array(at, way)),
            None => around,
        }
    }

    #[inline]
    fn window_on(&self, plane: &Bits, at: Point) -> usize {
        let layout = self.layout();
        if !self.surface.is_at_seam(at) {
            return window(plane, layout.stride(), layout.slot(at));
        }
        window_where(|dx, dy| {
            let beside = self.surface.shifted(at, dx, dy);
            layout.contains(beside) && plane.get(layout.slot(beside))
        })
    }

    #[inline]
    pub(super) fn exits_in_array(&self, at: Point) -> Directions {
        let is_afloat = self.grid.is_afloat(self.layout().slot(at));
        self.allowed(at, self.window_on(if is_afloat { self.grid.open_bits() } else { self.grid.land_bits() }, at))
    }

    /// A wall has the entries that it would have if it were open, and as wet as each neighbour.
    #[inline]
    fn entries_in_array(&self, at: Point) -> Directions {
        let around = exits_table(self.moves)[self.window_on(self.open(), at)] & self.surface.neighbours(at);
        if !self.grid.has_water() && !self.grid.has_one_way_tiles() {
            return around;
        }
        let is_wall = !self.grid.is_open(at);
        let leads_here = |&side: &Direction| {
            let from = self.beside(at, side);
            let exits = if is_wall { self.allowed(from, 511) } else { self.exits_in_array(from) };
            exits.has(side.opposite())
        };
        around.filter(leads_here).collect()
    }

    /// The tile that lies in a direction in the array.
    #[inline]
    pub(super) fn beside(&self, at: Point, side: Direction) -> Point {
        let (dx, dy) = side.delta();
        self.surface.shifted(at, dx, dy)
    }

    #[inline]
    fn headings(&self, at: Point, in_array: Directions) -> Directions {
        match self.surface.stagger {
            Some(stagger) => stagger.sides().filter(|&side| in_array.has(stagger.in_array(at, side))).collect(),
            None => in_array,
        }
    }
}

fn with_cost((slot, cost): (usize, u32)) -> (usize, Cost) {
    (slot, Cost::new(cost.into(), 0))
}

impl Graph for Ways<'_> {
    #[inline]
    fn layout(&self) -> Layout {
        self.surface.layout
    }

    #[inline]
    fn open(&self) -> &Bits {
        self.grid.open_bits()
    }

    #[inline]
    fn sides(&self, _: usize) -> Directions {
        self.surface.stagger.map_or(exits_table(self.moves)[511], |stagger| stagger.sides())
    }

    #[inline]
    fn exits(&self, slot: usize) -> Directions {
        let at = self.point(slot);
        self.headings(at, self.exits_in_array(at))
    }

    #[inline]
    fn entries(&self, slot: usize) -> Directions {
        let at = self.point(slot);
        self.headings(at, self.entries_in_array(at))
    }

    #[inline]
    fn step(&self, slot: usize, direction: Direction) -> usize {
        self.layout().slot(self.surface.step(self.point(slot), direction))
    }

    #[inline]
    fn way_back(&self, _: usize, direction: Direction) -> Direction {
        direction.opposite()
    }

    #[inline]
    fn links_from(&self, slot: usize) -> impl Iterator<Item = (usize, Cost)> {
        self.grid.links_from(slot).map(with_cost)
    }

    #[inline]
    fn links_into(&self, slot: usize) -> impl Iterator<Item = (usize, Cost)> {
        self.grid.links_into(slot).map(with_cost)
    }

    #[inline]
    fn moves_from(&self, slot: usize) -> impl Iterator<Item = (usize, Cost)> {
        let at = self.point(slot);
        let step = move |side| {
            let next = self.layout().slot(self.beside(at, side));
            (next, self.cost_into(next, side))
        };
        self.exits_in_array(at).map(step).chain(self.links_from(slot))
    }

    #[inline]
    fn moves_into(&self, slot: usize) -> impl Iterator<Item = (usize, Cost)> {
        let at = self.point(slot);
        let step = move |side| (self.layout().slot(self.beside(at, side)), self.cost_into(slot, side));
        self.entries_in_array(at).map(step).chain(self.links_into(slot))
    }

    fn cost_between(&self, from: Point, to: Point) -> Cost {
        let end = self.layout().slot(to);
        let moves = self.moves_from(self.layout().slot(from));
        moves.filter(|&(next, _)| next == end).map(|(_, cost)| cost).min().unwrap_or_default()
    }

    #[inline]
    fn is_diagonal(&self, direction: Direction) -> bool {
        direction.is_diagonal() && self.moves.has_diagonals()
    }

    #[inline]
    fn is_long(&self, direction: Direction) -> bool {
        direction.is_diagonal() && self.moves.has_long_diagonals()
    }

    #[inline]
    fn terrain(&self, slot: usize) -> u8 {
        self.grid.terrain(slot)
    }

    #[inline]
    fn scale(&self) -> Scale {
        Scale::of(self.moves)
    }

    #[inline]
    fn least_cost(&self, from: Point, to: Area) -> u64 {
        let (across, down) = self.surface.gap(from, to);
        self.closeness((across.into(), down.into())).saturating_mul(self.grid.cheapest().into())
    }

    fn spot(&self, at: Point) -> (f64, f64) {
        let (across, down) = self.surface.spot(at);
        (across as f64, down as f64)
    }

    fn spots(&self, at: Point) -> impl Iterator<Item = (f64, f64)> {
        self.surface.copies(at).map(|(across, down)| (across as f64, down as f64))
    }

    #[inline]
    fn closeness(&self, (across, down): (f64, f64)) -> u64 {
        match self.surface.stagger {
            Some(stagger) => stagger.steps_across((across as u64, down as u64)),
            None => self.scale().across((across as u32, down as u32)),
        }
    }
}
