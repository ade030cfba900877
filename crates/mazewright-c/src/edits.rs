//! A map's tiles, steps and links. An edit takes constant time, and whatever depends on it catches up when next used.

use std::mem::MaybeUninit;

use mazewright::{Grid, Opacity, Point, Wrap};

use crate::boundary::{Changed, Out, Result, answer, call, listing, meaning, mw_status};
use crate::grid::{mw_grid, read, write};
use crate::unit::{mw_unit, or_usual};
use crate::values::{self, any_cost, any_direction, mw_direction, mw_point, whole};

/// Whether a tile stops sight.
#[repr(i32)]
pub enum mw_opacity {
    /// If it is a wall.
    MW_OPACITY_USUAL = 0,
    /// Always, as smoke does.
    MW_OPACITY_OPAQUE = 1,
    /// Never, as a window does not.
    MW_OPACITY_CLEAR = 2,
}

/// What stands on a side of a tile.
#[repr(i32)]
pub enum mw_fence {
    /// Nothing.
    MW_FENCE_NONE = 0,
    /// A fence that stops steps.
    MW_FENCE_CLEAR = 1,
    /// A thin wall, which stops sight too.
    MW_FENCE_OPAQUE = 2,
}

/// Which opposite edges of a map are joined.
#[repr(i32)]
pub enum mw_wrap {
    /// Neither.
    MW_WRAP_NONE = 0,
    /// The left and the right.
    MW_WRAP_X = 1,
    /// The top and the bottom.
    MW_WRAP_Y = 2,
    /// Both.
    MW_WRAP_BOTH = 3,
}

fn edit(grid: Option<&mw_grid>, at: mw_point, change: impl FnOnce(&mut Grid, Point) -> Result<()>) -> mw_status {
    call(|| {
        let mut index = write(grid)?;
        let at = at.on("the tile", index.grid())?;
        change(index.grid_mut(), at)
    })
}

fn ask<T>(grid: Option<&mw_grid>, at: mw_point, out: Out<T>, get: impl FnOnce(&Grid, Point) -> Result<T>) -> mw_status {
    answer(out, || {
        let index = read(grid)?;
        get(index.grid(), at.on("the tile", index.grid())?)
    })
}

/// Gives what it costs to enter a tile, or 0 for a wall.
#[unsafe(no_mangle)]
pub extern "C" fn mw_grid_cost(grid: Option<&mw_grid>, at: mw_point, cost: Out<i32>) -> mw_status {
    ask(grid, at, cost, |grid, at| Ok(grid.cost(at).unwrap_or(0).into()))
}

/// Writes the cost of every tile, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_grid_costs(
    grid: Option<&mw_grid>,
    costs: *mut u16,
    capacity: usize,
    count: Out<usize>,
) -> mw_status {
    unsafe { listing((costs, capacity, count), |costs| costs.of(read(grid)?.grid().to_wide_costs()?)) }
}

/// Sets what it costs to enter a tile, up to 65535. 0 makes it a wall.
#[unsafe(no_mangle)]
pub extern "C" fn mw_grid_set_cost(grid: Changed<mw_grid>, at: mw_point, cost: i32) -> mw_status {
    edit(grid, at, |grid, at| Ok(grid.set_tile(at, values::cost(cost)?)?))
}

/// Gives a tile's kind.
#[unsafe(no_mangle)]
pub extern "C" fn mw_grid_kind(grid: Option<&mw_grid>, at: mw_point, kind: Out<i32>) -> mw_status {
    ask(grid, at, kind, |grid, at| Ok(grid.kind(at).into()))
}

/// Gives a tile a number from 0 to 255, by which a unit can have its own price for it.
#[unsafe(no_mangle)]
pub extern "C" fn mw_grid_set_kind(grid: Changed<mw_grid>, at: mw_point, kind: i32) -> mw_status {
    edit(grid, at, |grid, at| Ok(grid.set_kind(at, values::kind(kind)?)?))
}

/// Sets whether a tile stops sight.
#[unsafe(no_mangle)]
pub extern "C" fn mw_grid_set_opacity(
    grid: Changed<mw_grid>,
    at: mw_point,
    opacity: MaybeUninit<mw_opacity>,
) -> mw_status {
    let all = [Opacity::Usual, Opacity::Opaque, Opacity::Clear];
    edit(grid, at, |grid, at| Ok(grid.set_opacity(at, meaning("opacity", opacity, &all)?)?))
}

/// Gives one step's own cost: 0 if it is forbidden, and -1 if it costs what the tile that it enters does.
#[unsafe(no_mangle)]
pub extern "C" fn mw_grid_step(
    grid: Option<&mw_grid>,
    from: mw_point,
    direction: MaybeUninit<mw_direction>,
    cost: Out<i32>,
) -> mw_status {
    ask(grid, from, cost, |grid, from| Ok(grid.step(from, values::direction(direction)?).map_or(-1, i32::from)))
}

/// Gives one step its own cost, as for a river or a slope, and a kind for units to price. A cost of 0 forbids it, and -1
/// gives it back to the tile. The step back is another step.
#[unsafe(no_mangle)]
pub extern "C" fn mw_grid_set_step(
    grid: Changed<mw_grid>,
    from: mw_point,
    direction: MaybeUninit<mw_direction>,
    cost: i32,
    kind: i32,
) -> mw_status {
    edit(grid, from, |grid, from| {
        let (direction, cost, kind) = (values::direction(direction)?, any_cost(cost)?, values::kind(kind)?);
        grid.set_step(from, direction, cost)?;
        Ok(grid.set_step_kind(from, direction, kind)?)
    })
}

/// Puts a fence on a side of a tile, or takes it down. The unit says only whether the tiles are squares or hexagons.
#[unsafe(no_mangle)]
pub extern "C" fn mw_grid_set_fence(
    grid: Changed<mw_grid>,
    at: mw_point,
    side: MaybeUninit<mw_direction>,
    fence: MaybeUninit<mw_fence>,
    unit: Option<&mw_unit>,
) -> mw_status {
    edit(grid, at, |grid, at| {
        let (is_up, is_opaque) = meaning("fence", fence, &[(false, false), (true, false), (true, true)])?;
        let (side, moves) = (values::direction(side)?, or_usual(unit).moves());
        grid.set_fence(at, side, moves, is_up)?;
        Ok(grid.set_edge_opaque(at, side, moves, is_opaque)?)
    })
}

/// Lets a tile be left in one direction only, or with none in any.
#[unsafe(no_mangle)]
pub extern "C" fn mw_grid_set_one_way(
    grid: Changed<mw_grid>,
    at: mw_point,
    direction: MaybeUninit<mw_direction>,
) -> mw_status {
    edit(grid, at, |grid, at| Ok(grid.set_one_way(at, any_direction(direction)?)?))
}

/// Adds a one-way jump, such as a stair or a portal. Its cost may be 0, and its kind is for units to price.
#[unsafe(no_mangle)]
pub extern "C" fn mw_grid_add_link(
    grid: Changed<mw_grid>,
    from: mw_point,
    to: mw_point,
    cost: i32,
    kind: i32,
) -> mw_status {
    edit(grid, from, |grid, from| {
        let (to, kind) = (to.on("the tile", grid)?, values::kind(kind)?);
        grid.add_link(from, to, whole("a link's cost", cost)?)?;
        Ok(grid.set_link_kind(from, to, kind)?)
    })
}

/// Removes a link, if there is one.
#[unsafe(no_mangle)]
pub extern "C" fn mw_grid_remove_link(grid: Changed<mw_grid>, from: mw_point, to: mw_point) -> mw_status {
    edit(grid, from, |grid, from| {
        grid.remove_link(from, to.on("the tile", grid)?);
        Ok(())
    })
}

/// Joins opposite edges of the map.
#[unsafe(no_mangle)]
pub extern "C" fn mw_grid_set_wrap(grid: Changed<mw_grid>, wrap: MaybeUninit<mw_wrap>) -> mw_status {
    call(|| {
        write(grid)?.grid_mut().set_wrap(meaning("way to wrap", wrap, &[Wrap::None, Wrap::X, Wrap::Y, Wrap::XY])?);
        Ok(())
    })
}

/// Divides the rows into equal floors, first to last. Only links lead from one to another.
#[unsafe(no_mangle)]
pub extern "C" fn mw_grid_set_floors(grid: Changed<mw_grid>, floors: i32) -> mw_status {
    call(|| Ok(write(grid)?.grid_mut().set_floors(whole("the number of floors", floors)?)?))
}

/// Gives the position in the whole map of one that is counted within a floor. Floors count from 0.
#[unsafe(no_mangle)]
pub extern "C" fn mw_grid_on_floor(
    grid: Option<&mw_grid>,
    at: mw_point,
    floor: i32,
    position: Out<mw_point>,
) -> mw_status {
    ask(grid, at, position, |grid, at| Ok(grid.on_floor(at, whole("a floor", floor)?)?.into()))
}
