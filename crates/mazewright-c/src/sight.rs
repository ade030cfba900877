//! Fields of view, and lines of sight.

use std::mem::MaybeUninit;
use std::sync::{Mutex, MutexGuard};

use mazewright::Sight;

use crate::boundary::{Changed, Out, Result, answer, listing, lock, make, mw_status};
use crate::grid::{mw_grid, read};
use crate::unit::{mw_unit, or_usual};
use crate::values::{any_direction, mw_direction, mw_point, whole};

/// The memory that fields of view are worked out in. Calls on one take turns, so give each thread its own.
pub struct mw_sight(Mutex<Sight>);

fn take(sight: Option<&mw_sight>) -> Result<MutexGuard<'_, Sight>> {
    lock("the sight", sight.map(|sight| &sight.0))
}

/// Makes a sight. The unit says only whether the tiles are squares or hexagons.
#[unsafe(no_mangle)]
pub extern "C" fn mw_sight_new(unit: Option<&mw_unit>, sight: Out<Option<Box<mw_sight>>>) -> mw_status {
    make(sight, || Ok(mw_sight(Mutex::new(Sight::new().moves(or_usual(unit).moves())))))
}

/// Frees a sight.
#[unsafe(no_mangle)]
pub extern "C" fn mw_sight_free(sight: Option<Box<mw_sight>>) {
    drop(sight);
}

/// Lists the tiles that can be seen within a radius, with the walls that stop the view.
///
/// With a direction to face, it lists only a cone that is so many degrees wide. With none, `degrees` is not used.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_look(
    sight: Changed<mw_sight>,
    grid: Option<&mw_grid>,
    from: mw_point,
    radius: i32,
    facing: MaybeUninit<mw_direction>,
    degrees: i32,
    tiles: *mut mw_point,
    capacity: usize,
    count: Out<usize>,
) -> mw_status {
    unsafe {
        listing((tiles, capacity, count), |tiles| {
            let (mut sight, index) = (take(sight)?, read(grid)?);
            let (from, radius) = (from.on("the viewer", index.grid())?, whole("a radius", radius)?);
            let view = match any_direction(facing)? {
                Some(facing) => sight.cone(index.grid(), from, radius, facing, whole("the degrees", degrees)?)?,
                None => sight.look(index.grid(), from, radius)?,
            };
            tiles.of(view.tiles().iter().copied())
        })
    }
}

/// Says whether one tile can be seen from another, within a radius. It agrees with `mw_look`.
#[unsafe(no_mangle)]
pub extern "C" fn mw_can_see(
    sight: Option<&mw_sight>,
    grid: Option<&mw_grid>,
    from: mw_point,
    to: mw_point,
    radius: i32,
    can_see: Out<bool>,
) -> mw_status {
    answer(can_see, || {
        let (sight, index) = (take(sight)?, read(grid)?);
        let (from, to) = (from.on("the viewer", index.grid())?, to.on("the target", index.grid())?);
        Ok(sight.can_see(index.grid(), from, to, whole("a radius", radius)?)?)
    })
}

/// Lists the tiles that a shot passes, both ends included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_line(
    sight: Option<&mw_sight>,
    grid: Option<&mw_grid>,
    from: mw_point,
    to: mw_point,
    tiles: *mut mw_point,
    capacity: usize,
    count: Out<usize>,
) -> mw_status {
    unsafe {
        listing((tiles, capacity, count), |tiles| {
            let (sight, index) = (take(sight)?, read(grid)?);
            let (from, to) = (from.on("the viewer", index.grid())?, to.on("the target", index.grid())?);
            tiles.of(sight.line(index.grid(), from, to)?)
        })
    }
}
