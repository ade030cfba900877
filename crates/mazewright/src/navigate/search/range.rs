//! Movement range: everywhere that a unit can go for so many points.

use std::fmt;

use super::query::Query;
use super::route::Route;
use crate::base::cost::{Cost, Scale};
use crate::base::error::Result;
use crate::base::geometry::{Directions, Point};
use crate::base::moves::Moves;
use crate::map::either::MapRef;
use crate::map::grid::Grid;
use crate::map::profile::Profile;
use crate::map::unit::{Body, Unit};
use crate::navigate::derived_maps::DerivedGrids;
use crate::navigate::dial::Dial;
use crate::navigate::ground::Ground;
use crate::navigate::retrace::{ByTile, Retrace, Stop};
use crate::store::bits::Bits;

/// Asks where a unit can go with so many points of movement. See [`Searcher::reach`](super::Searcher::reach).
#[derive(Clone, Copy, Debug)]
#[doc(alias("movement range", "reachable tiles", "flood fill"))]
#[must_use]
pub struct RangeQuery<'a> {
    /// The start, the unit and the tiles to avoid.
    query: Query<'a>,
    points: u64,
    stops: &'a [Point],
}

impl<'a> RangeQuery<'a> {
    /// Asks for the tiles that it costs at most `points` to reach from `start`, by 4-way moves.
    pub fn new(start: impl Into<Point>, points: u64) -> Self {
        Self { query: Query::to_any(start, &[]), points, stops: &[] }
    }

    /// Says who is moving.
    pub fn unit(self, unit: &'a Unit) -> Self {
        Self { query: self.query.unit(unit), ..self }
    }

    /// As [`Query::moves`].
    pub fn moves(self, moves: Moves) -> Self {
        Self { query: self.query.moves(moves), ..self }
    }

    /// As [`Query::profile`].
    pub fn profile(self, profile: &'a Profile) -> Self {
        Self { query: self.query.profile(profile), ..self }
    }

    /// As [`Query::unit_size`].
    pub fn unit_size(self, size: u32) -> Self {
        Self { query: self.query.unit_size(size), ..self }
    }

    /// As [`Query::avoid`].
    pub fn avoid(self, tiles: &'a [Point]) -> Self {
        Self { query: self.query.avoid(tiles), ..self }
    }

    /// Ends the move on any of these tiles, as a zone of control does. The unit can leave the one that it starts on.
    /// Any tile of a large unit counts.
    pub fn stop_at(self, tiles: &'a [Point]) -> Self {
        Self { stops: tiles, ..self }
    }
}

/// Where a unit can go. It borrows the grid, so it cannot outlast an edit.
#[derive(Clone, Copy)]
pub struct Reach<'a> {
    spread: &'a Spread,
    grid: &'a Grid,
    /// The grid as the unit sees it.
    seen: &'a Grid,
}

#[derive(Clone, Default)]
pub(super) struct Spread {
    start: Point,
    moves: Moves,
    unit: Body,
    avoided: Vec<Point>,
    dial: Dial,
    is_stop: Bits,
    stops: Vec<usize>,
}

impl Spread {
    pub(super) fn run<'a>(
        &'a mut self,
        grid: &'a Grid,
        RangeQuery { query, points, stops }: RangeQuery<'_>,
        derived_grids: &'a mut DerivedGrids,
    ) -> Result<Reach<'a>> {
        self.start = query.start;
        self.moves = query.rules.moves;
        self.unit = query.body();
        self.avoided.clear();
        self.avoided.extend_from_slice(query.avoided);
        grid.check_unit(&self.unit, self.moves)?;
        grid.check_can_leave(query.start, &self.unit)?;
        MapRef::Tiles(grid).check_avoided(query.avoided)?;
        self.mark_stops(grid, query.start, stops)?;
        derived_grids.refresh(grid, &self.unit, query.avoided, Some((query.start, self.moves)))?;

        let (seen, layout) = (derived_grids.seen(grid).positions, grid.layout());
        let seeds = std::iter::once((layout.slot(query.start), 0));
        let (moves, scale) = (self.moves, Scale::of(self.moves));
        let ground = Ground::of(seen, moves)?;
        if ground.costs.is_empty() && !seen.has_far_moves() {
            let onward = |slot| {
                let exits = if self.is_stop.get(slot) { Directions::NONE } else { ground.exits(slot) };
                let (ground, lengths) = (&ground, [scale.straight, scale.diagonal]);
                exits.map(move |side| {
                    let next = ground.step(slot, side);
                    (next, u64::from(ground.cost(next)) * lengths[usize::from(side.is_diagonal())])
                })
            };
            self.dial.spread_within(layout, scale, seeds, onward, points)?;
        } else {
            let graph = ground.graph();
            let onward =
                |slot| graph.moves_from(slot).keyed().take(if self.is_stop.get(slot) { 0 } else { usize::MAX });
            self.dial.spread_within(layout, scale, seeds, onward, points)?;
        }
        Ok(Reach { spread: self, grid, seen })
    }

    fn mark_stops(&mut self, grid: &Grid, start: Point, stops: &[Point]) -> Result<()> {
        self.stops.drain(..).for_each(|slot| self.is_stop.put(slot, false));
        self.is_stop.grow(grid.layout().slots())?;
        for &tile in stops {
            grid.slot_on_map("the tile to stop at", tile)?;
            for at in grid.positions_over(tile, self.unit.size).filter(|&at| at != start) {
                self.is_stop.set(grid.layout().slot(at));
                self.stops.push(grid.layout().slot(at));
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Reach<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.tiles()).finish()
    }
}

impl<'a> Reach<'a> {
    /// Each position that can be reached, the start too, with its cost. They come in no particular order.
    pub fn tiles(self) -> impl Iterator<Item = (Point, Cost)> + 'a {
        let slots = self.spread.dial.reached().iter().map(|&slot| slot as usize);
        slots.filter_map(move |slot| Some((self.grid.layout().point(slot), self.cost_of(slot)?)))
    }

    /// What it costs to get to a position. `None` if it is out of reach.
    pub fn cost(self, to: impl Into<Point>) -> Option<Cost> {
        let to = to.into();
        if self.grid.layout().contains(to) { self.cost_of(self.grid.layout().slot(to)) } else { None }
    }

    /// A cheapest route to a position, which passes no tile to stop at. `None` if it is out of reach.
    pub fn route(self, to: impl Into<Point>) -> Option<Route> {
        let (to, spread) = (to.into(), self.spread);
        let mut route = Route::empty();
        route.reset(MapRef::Tiles(self.grid), spread.moves);
        route.set_unit(&spread.unit, &spread.avoided);
        route.cost = self.cost(to)?;
        let (ground, layout) = (&Ground::of(self.seen, spread.moves).ok()?, self.grid.layout());
        let end = Stop { slot: layout.slot(to), at: to, key: spread.dial.key(layout.slot(to))? };
        let known = |slot| spread.dial.key(slot).filter(|_| !spread.is_stop.get(slot)).unwrap_or(u64::MAX);
        let scale = Scale::of(spread.moves);
        let mut findings = ByTile { ground, scale, known, may_tie: |_| false, is_among_ties: false };
        Retrace::default()
            .run((ground, scale), (spread.start, end), u64::MAX, &mut findings, &mut route.points)
            .ok()?;
        Some(route)
    }

    #[inline]
    fn cost_of(self, slot: usize) -> Option<Cost> {
        let key = self.spread.dial.key(slot)?;
        // Each arm but the rare one divides by constants.
        Some(match self.spread.moves {
            Moves::Eight(_) => Scale::WIDE.cost(key),
            moves @ Moves::Priced(..) => Scale::of(moves).cost(key),
            _ => Cost::new(key, 0),
        })
    }
}
