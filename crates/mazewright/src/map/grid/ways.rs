//! The legal steps from a tile under every rule: water, hexagons, floors, joined edges, one-way tiles and fences.

use super::Grid;
use super::steps::{exits_table, window, window_where};
use crate::base::geometry::{Direction, Directions, Point};
use crate::base::moves::{Corners, Moves};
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
    /// The steps from a tile, given which of those around it can be entered, and the headings that each forbids.
    #[inline]
    pub(super) fn allowed(&self, at: Point, window: usize, barred: impl Fn(Point) -> Directions) -> Directions {
        let mut exits = exits_table(self.moves)[window] & self.surface.neighbours(at);
        if let Some(way) = self.grid.only_exit(self.surface.layout.slot(at)) {
            exits = exits & Directions::NONE.with(self.surface.in_array(at, way));
        }
        let own = barred(at);
        let Some(corners) = self.moves.corners().filter(|_| self.surface.stagger.is_none()) else {
            return own.fold(exits, |exits, heading| exits.without(self.surface.in_array(at, heading)));
        };
        let open = exits_table(Moves::Four)[window];
        // For each straight step that is allowed, the headings that can follow it.
        let mut onward = [Directions::NONE; 8];
        for side in Directions(Directions::STRAIGHT.0 & !own.0) {
            if corners == Corners::Always || open.has(side) {
                onward[side as usize] = Directions(!barred(self.beside(at, side)).0);
            }
        }
        let passes = |&side: &Direction| {
            let (left, right) = (side.turned(7), side.turned(1));
            let ways_round = (onward[left as usize].has(right), onward[right as usize].has(left));
            !side.is_diagonal()
                || if corners == Corners::Never { ways_round.0 && ways_round.1 } else { ways_round.0 || ways_round.1 }
        };
        Directions(exits.0 & !own.0).filter(passes).collect()
    }

    #[inline]
    fn allowed_to_all(&self, at: Point, window: usize) -> Directions {
        let layout = self.surface.layout;
        if !self.grid.has_steps() && !self.grid.has_one_way_tiles() {
            return exits_table(self.moves)[window] & self.surface.neighbours(at);
        }
        let barred = |at: Point| match layout.contains(at) {
            true => self.grid.given_and_barred(layout.slot(at), None)[1],
            false => Directions::NONE,
        };
        self.allowed(at, window, barred)
    }

    /// What a legal step costs, before its length. `side` may be its heading too.
    #[inline]
    pub(crate) fn price(&self, from: Point, side: Direction, to: usize) -> u16 {
        let given = |heading| self.grid.step_for(self.surface.layout.slot(from), heading, None);
        let in_array = || self.surface.stagger.and_then(|stagger| given(stagger.in_array(from, side)));
        given(self.surface.heading(from, side)).or_else(in_array).unwrap_or_else(|| self.grid.terrain(to))
    }

    /// The [`price`](Self::price) in each direction, with 0 for no step.
    #[inline]
    pub(super) fn costs(&self, at: Point) -> [u16; 8] {
        let mut costs = [0; 8];
        for side in self.exits(at) {
            costs[side as usize] = self.price(at, side, self.surface.layout.slot(self.beside(at, side)));
        }
        costs
    }

    fn window_on(&self, plane: &Bits, at: Point) -> usize {
        let layout = self.surface.layout;
        if self.surface.is_flat() || self.surface.outward(at).is_empty() {
            return window(plane, layout.stride(), layout.slot(at));
        }
        window_where(|dx, dy| {
            let beside = self.surface.shifted(at, dx, dy);
            layout.contains(beside) && plane.get(layout.slot(beside))
        })
    }

    pub(crate) fn exits(&self, at: Point) -> Directions {
        let is_afloat = self.grid.is_afloat(self.surface.layout.slot(at));
        self.allowed_to_all(
            at,
            self.window_on(if is_afloat { self.grid.open_bits() } else { self.grid.land_bits() }, at),
        )
    }

    /// A wall has the entries that it would have if it were open, and as wet as each neighbour.
    pub(crate) fn entries(&self, at: Point) -> Directions {
        let around = exits_table(self.moves)[self.window_on(self.grid.open_bits(), at)] & self.surface.neighbours(at);
        if !self.grid.has_water() && !self.grid.has_one_way_tiles() && !self.grid.has_steps() {
            return around;
        }
        let is_wall = !self.grid.is_open(at);
        let leads_here = |&side: &Direction| {
            let from = self.beside(at, side);
            let as_if_open =
                || self.window_on(self.grid.open_bits(), from) | window_where(|dx, dy| (-dx, -dy) == side.delta());
            let exits = if is_wall { self.allowed_to_all(from, as_if_open()) } else { self.exits(from) };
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
