//! How a map hangs together.

use mazewright::{Grid, Query};

use crate::boundary::{Changed, Out, Result, answer, listing, mw_status};
use crate::grid::{mw_grid, read};
use crate::route::{mw_searcher, take};
use crate::unit::{mw_unit, or_usual};
use crate::values::{mw_point, points};

/// Some positions that a unit can walk between.
#[repr(C)]
pub struct mw_region {
    /// The same for all its positions, and for no others. An edit can change it. It is -1 where the unit cannot stand.
    pub id: i32,
    /// How many positions it has.
    pub size: i32,
}

fn trip<'a>(start: mw_point, goal: mw_point, unit: Option<&'a mw_unit>, grid: &Grid) -> Result<Query<'a>> {
    Ok(Query::new(start.on("the start", grid)?, goal.on("the goal", grid)?).unit(or_usual(unit)))
}

/// Says whether there is a route. On most maps that takes no search.
#[unsafe(no_mangle)]
pub extern "C" fn mw_connected(
    searcher: Changed<mw_searcher>,
    grid: Option<&mw_grid>,
    start: mw_point,
    goal: mw_point,
    unit: Option<&mw_unit>,
    is_connected: Out<bool>,
) -> mw_status {
    answer(is_connected, || {
        let (mut searcher, index) = (take(searcher)?, read(grid)?);
        Ok(searcher.connected(&*index, trip(start, goal, unit, index.grid())?)?)
    })
}

/// Says whether closing some tiles would leave no route where there is one now, as a tower-defence game asks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_would_block(
    searcher: Changed<mw_searcher>,
    grid: Option<&mw_grid>,
    tiles: *const mw_point,
    tile_count: usize,
    start: mw_point,
    goal: mw_point,
    unit: Option<&mw_unit>,
    would_block: Out<bool>,
) -> mw_status {
    answer(would_block, || {
        let (mut searcher, index) = (take(searcher)?, read(grid)?);
        let tiles = unsafe { points("the tile", tiles, tile_count, index.grid()) }?;
        Ok(searcher.would_block(&*index, tiles, trip(start, goal, unit, index.grid())?)?)
    })
}

/// Gives the region that a position is in.
#[unsafe(no_mangle)]
pub extern "C" fn mw_region_at(
    searcher: Changed<mw_searcher>,
    grid: Option<&mw_grid>,
    at: mw_point,
    unit: Option<&mw_unit>,
    region: Out<mw_region>,
) -> mw_status {
    answer(region, || {
        let (mut searcher, index) = (take(searcher)?, read(grid)?);
        Ok(match searcher.region(&*index, at.on("the position", index.grid())?, or_usual(unit))? {
            Some(region) => mw_region { id: region.id.cast_signed(), size: region.size as i32 },
            None => mw_region { id: -1, size: 0 },
        })
    })
}

/// Lists each position without which its region would fall apart.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_chokepoints(
    searcher: Changed<mw_searcher>,
    grid: Option<&mw_grid>,
    unit: Option<&mw_unit>,
    tiles: *mut mw_point,
    capacity: usize,
    count: Out<usize>,
) -> mw_status {
    unsafe {
        listing((tiles, capacity, count), |tiles| tiles.of(take(searcher)?.chokepoints(&*read(grid)?, or_usual(unit))?))
    }
}
