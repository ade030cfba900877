//! Walking a beat through waypoints.

use super::search::{Query, Searcher};
use crate::base::error::{Error, Result};
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::map::grid::Grid;
use crate::store::revision::Revision;

/// A beat through waypoints, for ever.
///
/// It plans again whenever the grid has changed or the walker has left the route, so a guard can give chase and then
/// simply ask for its next step. A waypoint that cannot be reached is skipped.
///
/// ```
/// use mazewright::{Grid, Moves, Patrol, Point};
///
/// let grid = Grid::new(3, 1)?;
/// let mut guard = Point::new(0, 0);
/// let mut patrol = Patrol::out_and_back(&[guard, Point::new(2, 0)], Moves::Four)?;
/// let mut columns = Vec::new();
/// for _ in 0..5 {
///     guard = patrol.next(&grid, guard)?;
///     columns.push(guard.x);
/// }
/// assert_eq!(columns, [1, 2, 1, 0, 1]);
/// # Ok::<(), mazewright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Patrol {
    /// One whole round.
    stops: Vec<Point>,
    heading_for: usize,
    moves: Moves,
    /// The rest of the way to that stop, last tile first. It ends with the tile where the walker should be.
    ahead: Vec<Point>,
    planned_on: Revision,
    searcher: Searcher,
}

impl Patrol {
    /// From the first waypoint to the last, and then straight on to the first.
    ///
    /// # Errors
    /// If there are no waypoints.
    pub fn circuit(waypoints: &[Point], moves: Moves) -> Result<Self> {
        if waypoints.is_empty() {
            return Err(Error::invalid("a patrol has no waypoints").with_fix("give at least one"));
        }
        Ok(Self {
            stops: waypoints.to_vec(),
            heading_for: 0,
            moves,
            ahead: Vec::new(),
            planned_on: Revision::default(),
            searcher: Searcher::new(),
        })
    }

    /// From the first waypoint to the last, and then back through the same ones.
    ///
    /// # Errors
    /// If there are no waypoints.
    pub fn out_and_back(waypoints: &[Point], moves: Moves) -> Result<Self> {
        let mut patrol = Self::circuit(waypoints, moves)?;
        patrol.stops.extend(waypoints[1..].iter().rev().skip(1));
        Ok(patrol)
    }

    /// The tile to step to from `from`. It is `from` itself if no other waypoint can be reached.
    ///
    /// # Errors
    /// If `from` is in a wall, or it or a waypoint is off the map.
    pub fn next(&mut self, grid: &Grid, from: impl Into<Point>) -> Result<Point> {
        let from = from.into();
        if self.ahead.iter().rev().nth(1) == Some(&from) {
            self.ahead.pop();
        }
        if self.planned_on != grid.revision() || self.ahead.len() < 2 || self.ahead.last() != Some(&from) {
            self.plan(grid, from)?;
        }
        Ok(self.ahead.iter().rev().nth(1).copied().unwrap_or(from))
    }

    fn plan(&mut self, grid: &Grid, from: Point) -> Result<()> {
        self.ahead.clear();
        self.planned_on = grid.revision();
        grid.open_slot("the patroller at", from)?;
        for _ in 0..self.stops.len() {
            let stop = self.stops[self.heading_for];
            grid.slot_on_map("the waypoint", stop)?;
            if stop != from
                && grid.is_open(stop)
                && let Some(route) = self.searcher.find(grid, Query::new(from, stop).moves(self.moves))?.route()
            {
                self.ahead.extend(route.points().iter().rev());
                break;
            }
            self.heading_for = (self.heading_for + 1) % self.stops.len();
        }
        Ok(())
    }
}
