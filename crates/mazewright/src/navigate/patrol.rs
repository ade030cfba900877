//! Walking a beat through waypoints.

use super::search::{Map, Query, Searcher, cost_if_legal};
use crate::base::error::{Error, Result};
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::map::either::MapRef;
use crate::map::graph::Graph;
use crate::map::grid::Grid;
use crate::map::profile::Profile;
use crate::map::unit::Unit;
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
    unit: Unit,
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
            unit: Unit::new(moves),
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

    /// Walks it with this unit, by its moves.
    #[must_use]
    pub fn unit(self, unit: &Unit) -> Self {
        Self { unit: unit.clone(), planned_on: Revision::default(), ..self }
    }

    /// Sets only the [profile](Unit::profile) of the [`unit`](Self::unit).
    #[must_use]
    pub fn profile(self, profile: &Profile) -> Self {
        Self { unit: self.unit.profile(profile.clone()), planned_on: Revision::default(), ..self }
    }

    /// Sets only the [size](Unit::size) of the [`unit`](Self::unit).
    #[must_use]
    pub fn unit_size(self, size: u32) -> Self {
        Self { unit: self.unit.size(size), planned_on: Revision::default(), ..self }
    }

    /// The tile to step to from `from`. It is `from` itself if no other waypoint can be reached.
    ///
    /// # Errors
    /// If the walker cannot be at `from`, a waypoint is off the map, or the rules do not suit the map or each other.
    pub fn next(&mut self, map: &impl Map, from: impl Into<Point>) -> Result<Point> {
        let (grid, from) = (map.tiles()?, from.into());
        if self.ahead.iter().rev().nth(1) == Some(&from) {
            self.ahead.pop();
        }
        if self.ahead.len() < 2 || self.ahead.last() != Some(&from) {
            self.ahead.clear();
        }
        if self.planned_on != grid.revision() || self.ahead.is_empty() {
            self.plan(map, grid, from)?;
        }
        Ok(self.ahead.iter().rev().nth(1).copied().unwrap_or(from))
    }

    fn plan(&mut self, map: &impl Map, grid: &Grid, from: Point) -> Result<()> {
        self.planned_on = Revision::default();
        grid.check_unit(&self.unit.body, self.unit.moves)?;
        grid.check_can_stand("the patroller at", from, &self.unit.body)?;
        for _ in 0..self.stops.len() {
            let stop = self.stops[self.heading_for];
            grid.slot_on_map("the waypoint", stop)?;
            if stop != from
                && grid.is_enterable(stop, &self.unit.body)
                && self.searcher.find(map, Query::new(from, stop).unit(&self.unit))?.route().is_some()
            {
                self.take_route(grid)?;
                break;
            }
            self.ahead.clear();
            self.heading_for = (self.heading_for + 1) % self.stops.len();
        }
        self.planned_on = grid.revision();
        Ok(())
    }

    /// Follows the route that has just been found.
    ///
    /// The way that it is on is kept if it is still a cheapest one. So it makes no difference whether a patrol knows
    /// that the grid is unchanged, which one that has just been loaded cannot.
    fn take_route(&mut self, grid: &Grid) -> Result<()> {
        let (seen, old_way) = (self.searcher.searched(MapRef::Tiles(grid))?, self.ahead.iter().rev().copied());
        let old_cost = cost_if_legal(&Graph::new(seen, self.unit.moves), old_way);
        if let Some(route) = self.searcher.last_route()
            && (old_cost != Some(route.cost()) || self.ahead.first() != route.points().last())
        {
            self.ahead.clear();
            self.ahead.extend(route.points().iter().rev());
        }
        Ok(())
    }
}

#[cfg(feature = "serde")]
mod saved {
    use serde::{Deserialize, Serialize};

    use crate::base::error::Result;
    use crate::base::geometry::Point;
    use crate::base::moves::Moves;
    use crate::base::saved::{Version, damaged, saved_as};
    use crate::map::unit::{Body, Unit};
    use crate::navigate::patrol::Patrol;

    #[derive(Serialize, Deserialize)]
    #[serde(rename = "Patrol")]
    struct Saved {
        version: Version,
        moves: Moves,
        unit: Body,
        stops: Vec<Point>,
        heading_for: usize,
        ahead: Vec<Point>,
    }

    fn save(patrol: &Patrol) -> Saved {
        Saved {
            version: Version,
            moves: patrol.unit.moves,
            unit: patrol.unit.body.clone(),
            stops: patrol.stops.clone(),
            heading_for: patrol.heading_for,
            ahead: patrol.ahead.clone(),
        }
    }

    fn load(Saved { moves, unit: body, stops, heading_for, ahead, .. }: Saved) -> Result<Patrol> {
        if heading_for >= stops.len() {
            return Err(damaged("patrol is heading for a waypoint that it does not have"));
        }
        Ok(Patrol { unit: Unit { moves, body }, heading_for, ahead, ..Patrol::circuit(&stops, moves)? })
    }

    saved_as!(Patrol, Saved, save, load);
}
