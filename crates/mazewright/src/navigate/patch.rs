//! How a cell's tiles are numbered: in rows of one word, with a wall all round them.

use crate::base::area::Area;
use crate::base::geometry::Point;

/// A row with its two walls is one word.
pub(crate) const STRIDE: usize = 64;
pub(crate) const LONGEST_SIDE: u32 = STRIDE as u32 - 2;
pub(crate) const SLOTS: usize = STRIDE * STRIDE;

/// The slot of a tile in its cell's patch.
#[inline]
pub(crate) fn slot_in(area: Area, at: Point) -> usize {
    (at.y - area.low.y + 1) as usize * STRIDE + (at.x - area.low.x + 1) as usize
}

#[inline]
pub(crate) fn point_in(area: Area, slot: usize) -> Point {
    Point::new(area.low.x + (slot % STRIDE) as u32 - 1, area.low.y + (slot / STRIDE) as u32 - 1)
}
