//! Questions about how a map hangs together, which need no route.

use super::Searcher;
use crate::base::error::{ErrorKind, Result};
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::map::either::MapRef;
use crate::map::grid::Grid;
use crate::map::unit::{Body, Unit};
use crate::navigate::cuts::{self, Cuts};
use crate::navigate::search::{Map, Query, Sealed, Solver, Status};
use crate::store::bits::Bits;
use crate::store::revision::Revision;

/// The positions that are joined to each other for some unit, and to no others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias("connected component", "island", "zone"))]
#[non_exhaustive]
pub struct Region {
    /// The same for all its positions, and for no others. An edit can change it.
    pub id: u32,
    /// How many positions it has.
    pub size: u64,
}

/// What is known of the way between two positions, while the map stays as it is.
#[derive(Clone, Default)]
pub(super) struct Crossing {
    /// The state of the unit's view of the grid.
    view: (Revision, Moves),
    ends: Option<[Point; 2]>,
    /// The positions that one route between the ends needs.
    needed: Bits,
    /// About what the searches on this view have cost, in tiles.
    work: u64,
    cuts: Option<Cuts>,
    closed: Vec<usize>,
}

impl Searcher {
    /// Whether the query has a route. Between edits this takes no search, unless some move of the map leads one way only,
    /// or the query has more rules than its unit. The last query is forgotten.
    ///
    /// ```
    /// use mazewright::{Grid, Point, Query, Searcher};
    ///
    /// let (grid, mut searcher) = (Grid::from_fn(5, 3, |at| at.x != 2 || at.y == 1)?, Searcher::new());
    /// let across = Query::new((0, 0), (3, 0));
    /// assert!(searcher.connected(&grid, across)? && !searcher.connected(&grid, across.unit_size(2))?);
    /// assert!(searcher.would_block(&grid, &[Point::new(2, 1)], across)?);
    /// # Ok::<(), mazewright::Error>(())
    /// ```
    ///
    /// # Errors
    /// If an end is off the map, or the rules do not suit the map or each other.
    #[doc(alias("reachable", "is_reachable", "same region"))]
    pub fn connected(&mut self, map: &impl Map, query: Query<'_>) -> Result<bool> {
        self.connected_on(map, query)
    }

    /// Whether closing some tiles would leave the query with no route, though it has one now. The map does not change.
    ///
    /// It is made to be asked at every move of the mouse: after a few calls with the same ends, it searches no more until
    /// the map is edited. The last query is forgotten.
    ///
    /// # Errors
    /// As [`connected`](Self::connected), or if a tile is off the map, or the map is not of tiles.
    #[doc(alias("tower defence", "cut"))]
    pub fn would_block(&mut self, map: &impl Map, tiles: &[Point], query: Query<'_>) -> Result<bool> {
        self.would_block_on(map, tiles, query)
    }

    /// The region of a position. `None` where the unit cannot stand, and on a Moving AI map's water.
    ///
    /// A move that leads one way joins its ends too. The last query is forgotten.
    ///
    /// # Errors
    /// If the position is off the map, the map is not of tiles, or the unit does not suit it.
    pub fn region(&mut self, map: &impl Map, at: impl Into<Point>, unit: &Unit) -> Result<Option<Region>> {
        self.region_on(map.tiles()?, at.into(), unit)
    }

    /// Each position without which its region would fall apart, in reading order: doors, bridges, and every tile of a
    /// corridor with no way round. One-way tiles count as ordinary ones. The last query is forgotten.
    ///
    /// # Errors
    /// If the map is not of tiles, or the unit does not suit it.
    #[doc(alias("articulation points", "cut vertices", "bottlenecks"))]
    pub fn chokepoints(&mut self, map: &impl Map, unit: &Unit) -> Result<Vec<Point>> {
        cuts::chokepoints(self.view(map.tiles()?, &unit.body, unit.moves)?, unit.moves)
    }

    #[inline]
    fn view<'a>(&'a mut self, grid: &'a Grid, body: &Body, moves: Moves) -> Result<&'a Grid> {
        self.forget();
        grid.check_unit(body, moves)?;
        self.asked.derived_grids.refresh(grid, body, &[], None)?;
        Ok(self.asked.derived_grids.seen(grid).positions)
    }

    fn region_on(&mut self, grid: &Grid, at: Point, unit: &Unit) -> Result<Option<Region>> {
        let slot = grid.slot_on_map("the position", at)?;
        let view = self.view(grid, &unit.body, unit.moves)?;
        let regions = view.exact_regions(unit.moves)?;
        Ok(regions.of(view, at).filter(|_| !view.is_water(slot)).map(|id| Region { id, size: regions.size(id) }))
    }

    fn connected_on(&mut self, map: &dyn Sealed, query: Query<'_>) -> Result<bool> {
        if let (Some(grid), Some([start, goal]), None) = (map.map_ref().grid(), query.as_trip(), map.in_doubt()) {
            grid.slot_on_map("the start", start)?;
            grid.slot_on_map("the goal", goal)?;
            let moves = query.rules.moves;
            let view = self.view(grid, &query.body(), moves)?;
            let regions = view.exact_regions(moves)?;
            if let Some(home) = regions.of(view, start) {
                let may_lead = regions.of(view, goal) == Some(home);
                if !may_lead || regions.is_two_way(view, moves) {
                    return Ok(may_lead);
                }
            }
        }
        self.has_route(map, query)
    }

    fn has_route(&mut self, map: &dyn Sealed, query: Query<'_>) -> Result<bool> {
        match self.find(&map, query.solver(Solver::Auto).nearest(false).budget(u64::MAX)) {
            Err(error) if error.kind() == ErrorKind::Blocked => Ok(false),
            answer => Ok(answer?.status() == Status::Found),
        }
    }

    fn would_block_on(&mut self, map: &dyn Sealed, tiles: &[Point], query: Query<'_>) -> Result<bool> {
        let grid = map.tiles()?;
        tiles.iter().try_for_each(|&tile| MapRef::Tiles(grid).check_on_map("the tile to close", tile))?;
        if !self.connected_on(map, query)? {
            return Ok(false);
        }
        let size = query.rules.unit_size;
        if tiles.iter().any(|&tile| grid.positions_over(tile, size).any(|at| at == query.start)) {
            return Ok(true);
        }
        if let Some(ends) = query.as_trip()
            && let Some(is_cut) = self.recall(map, tiles, query, ends)?
        {
            return Ok(is_cut);
        }
        let avoided = [tiles, query.avoided].concat();
        let is_cut = !self.has_route(map, query.avoid(&avoided))?;
        // A jump passes about so many tiles.
        self.crossing.work += 1000 + self.answer.expanded * if self.answer.solver == Solver::Jps { 8 } else { 1 };
        Ok(is_cut)
    }

    /// The answer, if a known route misses the tiles, or searches have cost enough by now to pay for the map's cuts.
    fn recall(
        &mut self,
        map: &dyn Sealed,
        tiles: &[Point],
        query: Query<'_>,
        ends: [Point; 2],
    ) -> Result<Option<bool>> {
        let (grid, moves, body) = (map.tiles()?, query.rules.moves, query.body());
        let (layout, state) = (grid.layout(), (self.view(grid, &body, moves)?.revision(), moves));
        if self.crossing.view != state {
            self.crossing = Crossing { view: state, ..Crossing::default() };
        }
        if self.crossing.cuts.is_none() && self.crossing.ends != Some(ends) {
            self.has_route(map, query)?;
            self.crossing.note_route(grid, self.answer.route.points())?;
            self.crossing.work += 1000 + self.answer.expanded;
        }
        self.view(grid, &body, moves)?;
        let (view, crossing) = (self.asked.derived_grids.seen(grid).positions, &mut self.crossing);
        let positions = tiles.iter().flat_map(|&tile| grid.positions_over(tile, body.size));
        crossing.closed.clear();
        crossing.closed.extend(positions.filter(|&at| view.is_open(at)).map(|at| layout.slot(at)));
        if crossing.closed.contains(&layout.slot(ends[1])) {
            return Ok(Some(true));
        } else if crossing.ends == Some(ends)
            && !crossing.closed.iter().any(|&slot| crossing.needed.get(slot))
            && view.is_open(ends[0])
        {
            return Ok(Some(false));
        }
        let suits_cuts =
            !view.has_water() && view.is_open(ends[0]) && view.exact_regions(moves)?.is_two_way(view, moves);
        if !suits_cuts {
            return Ok(None);
        } else if crossing.cuts.is_none() && crossing.work >= layout.slots() as u64 {
            crossing.cuts = Some(Cuts::new(view, moves)?);
        }
        crossing.closed.sort_unstable();
        crossing.closed.dedup();
        Ok(crossing
            .cuts
            .as_ref()
            .and_then(|cuts| cuts.parts((view, moves), &crossing.closed, ends.map(|at| layout.slot(at)))))
    }
}

impl Crossing {
    fn note_route(&mut self, grid: &Grid, route: &[Point]) -> Result<()> {
        self.needed = Bits::new(grid.layout().slots())?;
        for step in route.windows(2) {
            // A diagonal may need the tiles beside it.
            let corners = [step[1], Point::new(step[0].x, step[1].y), Point::new(step[1].x, step[0].y)];
            corners.into_iter().for_each(|at| self.needed.set(grid.layout().slot(at)));
        }
        self.ends = Some([route[0], route[route.len() - 1]]);
        Ok(())
    }
}
