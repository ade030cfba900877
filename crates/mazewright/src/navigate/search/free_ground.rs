//! A rectangle of the grid as a unit that moves at any angle finds it. Each tile is worked out when a line first meets it.

use std::collections::HashSet;

use super::route::Route;
use crate::base::area::Area;
use crate::base::geometry::{Directions, Point};
use crate::map::grid::{Grid, Passability};
use crate::map::unit::Body;

/// A tile holds its price in its low half, and the directions in which it has fences above that. Then come these.
const IS_KNOWN: u32 = 1 << 24;
/// Lines may enter it, and may go on from it.
const CAN_ENTER: u32 = 1 << 25;
const CAN_LEAVE: u32 = 1 << 26;
const IS_WATER: u32 = 1 << 27;
const IS_NEAR: u32 = 1 << 28;

pub(super) struct FreeGround<'a> {
    grid: &'a Grid,
    unit: &'a Body,
    /// The positions at which it would cover a tile that it avoids.
    avoided: HashSet<Point>,
    area: Area,
    tiles: Vec<u32>,
    /// Whether only the tiles that are marked as near count.
    is_narrowed: bool,
}

pub(super) fn length(from: Point, to: Point) -> f64 {
    let (across, down) = from.gap(to);
    (f64::from(across).powi(2) + f64::from(down).powi(2)).sqrt()
}

impl<'a> FreeGround<'a> {
    pub(super) fn new(grid: &'a Grid, route: &'a Route, area: Area) -> Self {
        let over = |&tile: &Point| grid.positions_over(tile, route.unit.size);
        let is_underfoot = |tile: &&Point| over(tile).any(|corner| corner == route.points[0]);
        let avoided = route.avoided.iter().filter(|tile| !is_underfoot(tile)).flat_map(over).collect();
        let tiles = vec![0; area.width() as usize * area.height() as usize];
        Self { grid, unit: &route.unit, avoided, area, tiles, is_narrowed: false }
    }

    pub(super) fn tiles(&self) -> usize {
        self.tiles.len()
    }

    /// Leaves out the tiles that are more than about so far from a walk.
    pub(super) fn keep_near(&mut self, walk: &[Point], reach: u32) {
        for at in walk.iter().step_by(reach as usize / 2) {
            let first = at.shifted(-(reach as i32), -(reach as i32));
            for part in Point::all(2 * reach + 1, 2 * reach + 1) {
                if let Some(place) = self.place(first.shifted(part.x as i32, part.y as i32)) {
                    self.tiles[place] |= IS_NEAR;
                }
            }
        }
        self.is_narrowed = true;
    }

    /// The number of a tile where a walk may turn.
    #[inline]
    pub(super) fn place(&self, at: Point) -> Option<usize> {
        let (x, y) = (at.x.wrapping_sub(self.area.low.x), at.y.wrapping_sub(self.area.low.y));
        let place = (x < self.area.width() && y < self.area.height()).then(|| self.number(at))?;
        (!self.is_narrowed || self.tiles[place] & IS_NEAR > 0).then_some(place)
    }

    #[inline]
    fn number(&self, at: Point) -> usize {
        (at.y - self.area.low.y) as usize * self.area.width() as usize + (at.x - self.area.low.x) as usize
    }

    #[inline]
    fn tile(&mut self, at: Point) -> u32 {
        let place = self.number(at);
        if self.tiles[place] & IS_KNOWN == 0 {
            self.tiles[place] |= self.work_out(at);
        }
        self.tiles[place]
    }

    #[cold]
    fn work_out(&self, at: Point) -> u32 {
        let (passability, [given, barred]) =
            (self.grid.passability(at, self.unit), self.grid.steps_of_unit(at, self.unit));
        if passability == Passability::Wall || !self.avoided.is_empty() && self.avoided.contains(&at) {
            return IS_KNOWN;
        }
        let can_leave = given == barred && self.grid.one_way(at).is_none();
        let flags =
            if can_leave { CAN_LEAVE } else { 0 } | if passability == Passability::Water { IS_WATER } else { 0 };
        u32::from(self.grid.price_for(at, self.unit)) | u32::from(barred.0) << 16 | IS_KNOWN | CAN_ENTER | flags
    }

    /// The price of the dearest tile that a line touches after its first. `None` if that is above `limit`, or it is barred.
    pub(super) fn price_of_line(&mut self, from: Point, to: Point, limit: u16) -> Option<u16> {
        let mut tile = self.tile(from);
        let (water, mut dearest) = (tile & IS_WATER, 0);
        let (columns, rows) = from.gap(to);
        let (dx, dy) = from.direction_to(to).map_or((0, 0), |direction| direction.delta());
        let leads = |tile: u32, from: Point, to: Point| {
            let barred = Directions((tile >> 16) as u8);
            tile & CAN_LEAVE > 0
                && (barred.is_empty() || from.direction_to(to).is_none_or(|heading| !barred.has(heading)))
        };
        let mut enter = |ground: &mut Self, at: Point| {
            let tile = ground.tile(at);
            dearest = dearest.max(tile as u16);
            (tile & (CAN_ENTER | IS_WATER) == CAN_ENTER | water && dearest <= limit).then_some(tile)
        };
        let (mut at, mut lead) = (from, i64::from(columns) - i64::from(rows));
        while at != to {
            let (across, down) = (lead >= 0, lead <= 0);
            let next = at.shifted(dx * i32::from(across), dy * i32::from(down));
            if !leads(tile, at, next) {
                return None;
            }
            // Through a corner, it touches the tiles on both sides.
            for by in [at.shifted(dx, 0), at.shifted(0, dy)].into_iter().filter(|_| across && down) {
                enter(self, by).filter(|&beside| leads(tile, at, by) && leads(beside, by, next))?;
            }
            (at, tile) = (next, enter(self, next)?);
            lead += 2 * (i64::from(columns) * i64::from(down) - i64::from(rows) * i64::from(across));
        }
        Some(dearest)
    }
}
