//! Pulling a route taut, for units that move freely between tiles.

use super::route::Route;
use crate::base::geometry::Point;
use crate::map::grid::Grid;

impl Route {
    /// Fewer waypoints than [`waypoints`](Self::waypoints), joined by straight lines at any angle.
    ///
    /// A new line, from centre to centre, touches no wall, not even at a corner. It crosses no tile that costs more
    /// than the cheapest tile of the stretch that it replaces, so it never wades through a swamp to save a few steps.
    ///
    /// The result is in the grid's tiles, also for a route through square cells. Other cells have no grid, so a route
    /// through them keeps its waypoints.
    pub fn smoothed(&self, grid: &Grid) -> Vec<Point> {
        if self.cells.is_some() {
            return self.to_tiles().map_or_else(|_| self.waypoints(), |route| route.smoothed(grid));
        }
        let mut taut = vec![self.points[0]];
        let mut anchor = 0;
        while anchor < self.steps() {
            let mut reach = anchor + 1;
            let mut cheapest = grid.cost(self.points[reach]);
            // Doubling the stride keeps a long straight stretch from being checked once for each of its tiles.
            let mut stride = 1;
            while stride > 0 && reach < self.steps() {
                let trial = (reach + stride).min(self.steps());
                let limit = self.points[reach..=trial].iter().map(|&at| grid.cost(at)).fold(cheapest, Option::min);
                if limit.is_some_and(|limit| self.is_clear(grid, self.points[anchor], self.points[trial], limit)) {
                    reach = trial;
                    cheapest = limit;
                    stride *= 2;
                } else {
                    stride /= 4;
                    stride += usize::from(stride == 0 && trial > reach + 1);
                }
            }
            // Where the route itself runs straight, the line is not new, whatever ground it crosses.
            let heading = |step: usize| self.points[step].direction_to(self.points[step + 1]);
            let turn = (anchor + 1..self.steps()).find(|&step| heading(step) != heading(anchor));
            reach = reach.max(turn.unwrap_or(self.steps()));
            taut.push(self.points[reach]);
            anchor = reach;
        }
        taut
    }

    /// Walks every tile that the line touches.
    fn is_clear(&self, grid: &Grid, from: Point, to: Point, cost_limit: u8) -> bool {
        let is_wet = |at: Point| grid.is_water(grid.layout().slot(at));
        let passable = |at: Point| {
            grid.fits(at, self.unit_size) && grid.cost(at) <= Some(cost_limit) && is_wet(at) == is_wet(from)
        };
        let (columns, rows) = from.gap(to);
        let (dx, dy) = from.direction_to(to).map_or((0, 0), |direction| direction.delta());
        let mut at = from;
        let mut lead = i64::from(columns) - i64::from(rows);
        while at != to {
            let across = lead >= 0;
            let down = lead <= 0;
            if across && down && !(passable(at.shifted(dx, 0)) && passable(at.shifted(0, dy))) {
                return false;
            }
            at = at.shifted(dx * i32::from(across), dy * i32::from(down));
            lead += 2 * (i64::from(columns) * i64::from(down) - i64::from(rows) * i64::from(across));
            if !passable(at) {
                return false;
            }
        }
        true
    }
}
