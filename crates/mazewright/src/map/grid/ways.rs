//! The legal steps from a tile under every rule: water, hexagons, joined edges and one-way tiles.

use super::Grid;
use super::steps::{exits_table, window, window_where};
use crate::base::geometry::{Direction, Directions, Point};
use crate::base::moves::Moves;
use crate::map::surface::Surface;
use crate::store::bits::Bits;

/// A grid under one rule of movement. Its directions are those in the array.
#[derive(Clone, Copy)]
pub(crate) struct Ways<'a> {
    grid: &'a Grid,
    surface: Surface,
    moves: Moves,
}

impl Grid {
    #[inline]
    pub(crate) fn ways(&self, moves: Moves) -> Ways<'_> {
        Ways { grid: self, surface: self.surface(moves), moves }
    }
}

impl Ways<'_> {
    /// The steps from a tile, given which of those around it can be entered.
    #[inline]
    pub(super) fn allowed(&self, at: Point, window: usize) -> Directions {
        let around = exits_table(self.moves)[window] & self.surface.neighbours(at);
        match self.grid.only_exit(self.surface.layout.slot(at)) {
            Some(way) => around & Directions::NONE.with(self.surface.in_array(at, way)),
            None => around,
        }
    }

    fn window_on(&self, plane: &Bits, at: Point) -> usize {
        let layout = self.surface.layout;
        if !self.surface.is_at_seam(at) {
            return window(plane, layout.stride(), layout.slot(at));
        }
        window_where(|dx, dy| {
            let beside = self.surface.shifted(at, dx, dy);
            layout.contains(beside) && plane.get(layout.slot(beside))
        })
    }

    pub(crate) fn exits(&self, at: Point) -> Directions {
        let is_afloat = self.grid.is_afloat(self.surface.layout.slot(at));
        self.allowed(at, self.window_on(if is_afloat { self.grid.open_bits() } else { self.grid.land_bits() }, at))
    }

    /// A wall has the entries that it would have if it were open, and as wet as each neighbour.
    pub(crate) fn entries(&self, at: Point) -> Directions {
        let around = exits_table(self.moves)[self.window_on(self.grid.open_bits(), at)] & self.surface.neighbours(at);
        if !self.grid.has_water() && !self.grid.has_one_way_tiles() {
            return around;
        }
        let is_wall = !self.grid.is_open(at);
        let leads_here = |&side: &Direction| {
            let from = self.beside(at, side);
            let exits = if is_wall { self.allowed(from, 511) } else { self.exits(from) };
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
}
