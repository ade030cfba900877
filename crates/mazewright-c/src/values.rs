//! Positions, directions and small numbers.

use std::mem::MaybeUninit;

use mazewright::{Direction, Grid, Point};

use crate::boundary::{Failure, Result, list, meaning, mw_status, within};

/// A tile, counted from 0 at the top left. The floors of a map lie one below another.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mw_point {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

/// What stands for a position where there is none.
pub const NOWHERE: mw_point = mw_point { x: -1, y: -1 };

impl From<Point> for mw_point {
    #[inline]
    fn from(at: Point) -> Self {
        Self { x: at.x.cast_signed(), y: at.y.cast_signed() }
    }
}

impl mw_point {
    /// The library takes no negative position, and answers some questions off the map with "nothing".
    #[inline]
    pub fn on(self, name: &str, grid: &Grid) -> Result<Point> {
        let (at, width, height) = (self.unchecked(), grid.width(), grid.height());
        if at.x < width && at.y < height {
            return Ok(at);
        }
        Err(Failure(
            mw_status::MW_OFF_MAP,
            format!("{name} ({},{}) is outside the {width}x{height} map", self.x, self.y),
        ))
    }

    #[inline]
    pub fn unchecked(self) -> Point {
        Point::new(self.x.cast_unsigned(), self.y.cast_unsigned())
    }
}

/// The caller's list of positions, each of which must be on the map.
#[inline]
pub unsafe fn points<'a>(name: &str, first: *const mw_point, count: usize, grid: &Grid) -> Result<&'a [Point]> {
    unsafe { list(name, first, count) }?.iter().try_for_each(|at| at.on(name, grid).map(drop))?;
    // SAFETY: a Point is two u32s in the same order.
    unsafe { list(name, first.cast(), count) }
}

/// A way to step, or a side of a tile. North is up.
#[repr(i32)]
#[derive(Clone, Copy)]
pub enum mw_direction {
    /// No direction, where that is allowed.
    MW_DIRECTION_NONE = 0,
    /// Up.
    MW_DIRECTION_NORTH = 1,
    /// Up and right.
    MW_DIRECTION_NORTH_EAST = 2,
    /// Right.
    MW_DIRECTION_EAST = 3,
    /// Down and right.
    MW_DIRECTION_SOUTH_EAST = 4,
    /// Down.
    MW_DIRECTION_SOUTH = 5,
    /// Down and left.
    MW_DIRECTION_SOUTH_WEST = 6,
    /// Left.
    MW_DIRECTION_WEST = 7,
    /// Up and left.
    MW_DIRECTION_NORTH_WEST = 8,
}

#[inline]
pub fn any_direction(given: MaybeUninit<mw_direction>) -> Result<Option<Direction>> {
    let all: [_; 9] = std::array::from_fn(|number| Some(Direction::ALL[number.checked_sub(1)?]));
    meaning("direction", given, &all)
}

pub fn direction(given: MaybeUninit<mw_direction>) -> Result<Direction> {
    any_direction(given)?.ok_or_else(|| crate::boundary::invalid("a direction is needed here"))
}

pub fn cost(number: i32) -> Result<u16> {
    within("a cost", number, "0 to 65535")
}

/// -1 stands for none.
pub fn any_cost(number: i32) -> Result<Option<u16>> {
    (number != -1).then(|| within("a cost", number, "0 to 65535, or -1")).transpose()
}

pub fn kind(number: i32) -> Result<u8> {
    within("a kind", number, "0 to 255")
}

#[inline]
pub fn whole(name: &str, number: i32) -> Result<u32> {
    within(name, number, "0 or more")
}

/// 0 stands for no limit.
#[inline]
pub fn limit(name: &str, number: i32) -> Result<u64> {
    Ok(if number == 0 { u64::MAX } else { whole(name, number)?.into() })
}
