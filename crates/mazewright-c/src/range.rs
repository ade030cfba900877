//! Where a unit can get to in one turn.

use mazewright::{Grid, RangeQuery};

use crate::boundary::{Changed, Out, Result, call, listing, mw_status, need};
use crate::grid::{mw_grid, read};
use crate::route::{Written, mw_outcome, mw_path_form, mw_route, mw_searcher, take};
use crate::unit::{mw_unit, or_usual};
use crate::values::{mw_point, points, whole};

/// A unit's turn.
#[repr(C)]
pub struct mw_range_options<'a> {
    /// The most that its way may cost.
    pub points: i32,
    /// Who moves.
    pub unit: Option<&'a mw_unit>,
    /// Tiles that it cannot enter.
    pub avoid: *const mw_point,
    /// How many there are.
    pub avoid_count: usize,
    /// Tiles that end its move, as a zone of control does.
    pub stop_at: *const mw_point,
    /// How many there are.
    pub stop_at_count: usize,
}

/// A tile in range.
#[repr(C)]
pub struct mw_reached {
    /// Where it is.
    pub at: mw_point,
    /// What the cheapest way there costs.
    pub cost: f64,
}

unsafe fn query<'a>(start: mw_point, options: Option<&mw_range_options<'a>>, grid: &Grid) -> Result<RangeQuery<'a>> {
    let options = need("the options", options)?;
    Ok(RangeQuery::new(start.on("the start", grid)?, whole("the points", options.points)?.into())
        .unit(or_usual(options.unit))
        .avoid(unsafe { points("a tile to avoid", options.avoid, options.avoid_count, grid) }?)
        .stop_at(unsafe { points("a tile to stop at", options.stop_at, options.stop_at_count, grid) }?))
}

/// Lists the tiles that a unit can reach, its own included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_reach(
    searcher: Changed<mw_searcher>,
    grid: Option<&mw_grid>,
    start: mw_point,
    options: Option<&mw_range_options>,
    tiles: *mut mw_reached,
    capacity: usize,
    count: Out<usize>,
) -> mw_status {
    unsafe {
        listing((tiles, capacity, count), |tiles| {
            let (mut searcher, index) = (take(searcher)?, read(grid)?);
            let reach = searcher.reach(&*index, query(start, options, index.grid())?)?;
            tiles.of(reach.tiles().map(|(at, cost)| mw_reached { at: at.into(), cost: cost.to_f64() }))
        })
    }
}

/// Finds the way to one of those tiles, by the same rules.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_reach_path(
    searcher: Changed<mw_searcher>,
    grid: Option<&mw_grid>,
    start: mw_point,
    goal: mw_point,
    options: Option<&mw_range_options>,
    path: *mut mw_point,
    capacity: usize,
    route: Out<mw_route>,
) -> mw_status {
    call(|| {
        let written = unsafe { Written::new(path, capacity, route, mw_path_form::MW_PATH_FORM_TILES) }?;
        let (mut searcher, index) = (take(searcher)?, read(grid)?);
        let goal = goal.on("the goal", index.grid())?;
        match searcher.reach(&*index, unsafe { query(start, options, index.grid()) }?)?.route(goal) {
            Some(route) => written.route(Some(&route), mw_outcome::MW_OUTCOME_FOUND, Some(goal), index.grid()),
            None => written.route(None, mw_outcome::MW_OUTCOME_UNREACHABLE, None, index.grid()),
        }
    })
}
