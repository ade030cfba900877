//! Where the tiles of an editor's map lie.

use std::ops::Range;

use super::projection::Projection;
use crate::base::geometry::Point;

pub(in crate::formats) struct Frame {
    pub(in crate::formats) projection: Projection,
    /// The map's own position of our top-left tile. Only an infinite map has one other than zero.
    pub(in crate::formats) origin: [i64; 2],
    pub(in crate::formats) size: [u32; 2],
    /// The tiles that there are, by the map's own positions. An infinite map may begin right of its origin, or below.
    pub(in crate::formats) extent: [Range<i64>; 2],
}

impl Frame {
    pub(in crate::formats) fn new(projection: Projection, size: [u32; 2]) -> Self {
        Self { projection, origin: [0; 2], size, extent: size.map(|side| 0..side.into()) }
    }

    /// Our position for one of the map's own, if it is on the map.
    pub(in crate::formats) fn position(&self, at: [i64; 2]) -> Option<Point> {
        let is_inside = self.extent[0].contains(&at[0]) && self.extent[1].contains(&at[1]);
        is_inside.then(|| Point::new((at[0] - self.origin[0]) as u32, (at[1] - self.origin[1]) as u32))
    }

    /// Our position for a pixel of the screen, likewise.
    pub(in crate::formats) fn position_of_pixel(&self, pixel: [f64; 2]) -> Option<Point> {
        self.position(self.projection.tile_at(self.projection.in_tiles(pixel)))
    }
}
