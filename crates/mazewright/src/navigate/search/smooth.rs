//! Pulling a route taut, for units that move freely between tiles.

use std::collections::HashSet;

use super::route::Route;
use crate::base::geometry::Point;
use crate::map::grid::{Grid, Passability};
use crate::map::unit::Body;

impl Route {
    /// Fewer waypoints than [`waypoints`](Self::waypoints), joined by straight lines at any angle.
    ///
    /// A new line, from centre to centre, touches no wall, not even at a corner. It crosses no tile that costs more
    /// than the cheapest tile of the stretch that it replaces, so it never wades through a swamp to save a few steps.
    /// It crosses no fence. One-way tiles, tiles whose steps have their own costs, and those that the query avoided
    /// count as walls, and jumps stay as they are.
    ///
    /// The result is in the grid's tiles, also for a route through square cells. A route on hexagons, or through cells
    /// of another shape, keeps its waypoints.
    pub fn smoothed(&self, grid: &Grid) -> Vec<Point> {
        if self.cells.is_some() {
            return self.to_tiles().map_or_else(|_| self.waypoints(), |route| route.smoothed(grid));
        }
        if self.moves.stagger().is_some() {
            return self.waypoints();
        }
        let floor = Floor::new(grid, self);
        let is_jump =
            |&step: &usize| self.heading(step).is_none() || grid.has_link(self.points[step], self.points[step + 1]);
        let mut taut = vec![self.points[0]];
        let mut anchor = 0;
        let mut next_jump = 0;
        while anchor < self.steps() {
            next_jump = (next_jump.max(anchor)..self.steps()).find(is_jump).unwrap_or(self.steps());
            anchor = if next_jump == anchor { anchor + 1 } else { self.line_from(&floor, anchor, next_jump) };
            taut.push(self.points[anchor]);
        }
        taut
    }

    /// The index, up to `last`, of a far position that a line from `anchor` can go to.
    fn line_from(&self, floor: &Floor<'_>, anchor: usize, last: usize) -> usize {
        let mut reach = anchor + 1;
        let mut cheapest = floor.cost(self.points[reach]);
        // Doubling the stride keeps a long straight stretch from being checked once for each of its tiles.
        let mut stride = 1;
        while stride > 0 && reach < last {
            let trial = (reach + stride).min(last);
            let limit = self.points[reach..=trial].iter().map(|&at| floor.cost(at)).fold(cheapest, Option::min);
            if limit.is_some_and(|limit| floor.is_clear(self.points[anchor], self.points[trial], limit)) {
                reach = trial;
                cheapest = limit;
                stride *= 2;
            } else {
                stride /= 4;
                stride += usize::from(stride == 0 && trial > reach + 1);
            }
        }
        // Where the route itself runs straight, the line is not new, whatever ground it crosses.
        let heading = self.heading(anchor);
        reach.max((anchor + 1..last).find(|&step| self.heading(step) != heading).unwrap_or(last))
    }
}

/// The grid as the route's unit finds it.
struct Floor<'a> {
    grid: &'a Grid,
    unit: &'a Body,
    /// The positions at which it would cover a tile that it avoids.
    avoided: HashSet<Point>,
}

impl<'a> Floor<'a> {
    fn new(grid: &'a Grid, route: &'a Route) -> Self {
        let over = |&tile: &Point| grid.positions_over(tile, route.unit.size);
        let is_underfoot = |tile: &&Point| over(tile).any(|corner| corner == route.points[0]);
        let mut avoided = HashSet::new();
        avoided.extend(route.avoided.iter().filter(|tile| !is_underfoot(tile)).flat_map(over));
        Self { grid, unit: &route.unit, avoided }
    }

    #[inline]
    fn cost(&self, at: Point) -> Option<u16> {
        let is_plain = self.grid.passability(at, self.unit) != Passability::Wall && !self.has_priced_step(at);
        is_plain.then(|| self.grid.price_for(at, self.unit))
    }

    fn has_priced_step(&self, at: Point) -> bool {
        let [given, barred] = self.grid.steps_of_unit(at, self.unit);
        given != barred
    }

    /// Walks every tile that the line touches.
    fn is_clear(&self, from: Point, to: Point, cost_limit: u16) -> bool {
        let passability = self.grid.passability(from, self.unit);
        let passable = |at: Point| {
            self.grid.passability(at, self.unit) == passability
                && self.cost(at).is_some_and(|cost| cost <= cost_limit)
                && (at == to || self.grid.one_way(at).is_none())
                && (self.avoided.is_empty() || !self.avoided.contains(&at))
        };
        if passability == Passability::Wall || self.grid.one_way(from).is_some() || self.has_priced_step(from) {
            return false;
        }
        let is_allowed = |from: Point, to: Point| {
            from.direction_to(to).is_none_or(|heading| !self.grid.steps_of_unit(from, self.unit)[1].has(heading))
        };
        let (columns, rows) = from.gap(to);
        let (dx, dy) = from.direction_to(to).map_or((0, 0), |direction| direction.delta());
        let mut at = from;
        let mut lead = i64::from(columns) - i64::from(rows);
        while at != to {
            let across = lead >= 0;
            let down = lead <= 0;
            let next = at.shifted(dx * i32::from(across), dy * i32::from(down));
            let is_way_round = |by: Point| passable(by) && is_allowed(at, by) && is_allowed(by, next);
            if !is_allowed(at, next)
                || across && down && ![at.shifted(dx, 0), at.shifted(0, dy)].into_iter().all(is_way_round)
            {
                return false;
            }
            at = next;
            lead += 2 * (i64::from(columns) * i64::from(down) - i64::from(rows) * i64::from(across));
            if !passable(at) {
                return false;
            }
        }
        true
    }
}
