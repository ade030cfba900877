//! The tiles of a straight line, one from each row of its sector.

use super::sector::{Sector, Slope, is_shorter_way};
use crate::base::geometry::Point;
use crate::map::grid::Grid;
use crate::map::surface::{Spot, Surface};

#[derive(Clone, Copy)]
pub(super) struct Line {
    surface: Surface,
    origin: Spot,
    sector: Sector,
    slope: Slope,
    /// A line along an edge may pass on either side, but on the same side all the way.
    keeps_high: bool,
}

impl Line {
    /// Each way that a line can go: on either side of an edge, and either way round a map where both are as short.
    #[inline]
    pub(super) fn all(surface: Surface, from: Point, to: Point) -> impl Iterator<Item = Self> {
        let (origin, end) = (surface.spot(from), surface.spot(to));
        let offsets = surface.shifts().map(move |(dx, dy)| (end.0 + dx - origin.0, end.1 + dy - origin.1));
        let is_on_one_floor = surface.floor(from) == surface.floor(to);
        let shortest = offsets.filter(move |&offset| is_on_one_floor && is_shorter_way(surface, offset));
        shortest.flat_map(move |offset| Self::toward(surface, from, offset))
    }

    /// The two that go by one offset.
    #[inline]
    pub(super) fn toward(surface: Surface, from: Point, offset: Spot) -> impl Iterator<Item = Self> {
        let (surface, origin) = (surface.on_floor_of(from), surface.spot(from));
        let located = Sector::all(surface).find_map(|sector| Some((sector, sector.locate(offset)?)));
        [true, false].into_iter().filter_map(move |keeps_high| {
            let (sector, (rows, columns)) = located?;
            Some(Self { surface, origin, sector, slope: Slope { columns, rows }, keeps_high })
        })
    }

    pub(super) fn offset(self) -> Spot {
        self.sector.offset(self.slope.rows, self.slope.columns)
    }

    pub(super) fn tiles(self) -> impl Iterator<Item = Point> {
        std::iter::once(self.surface.tile(self.origin)).chain((1..=self.slope.rows).map(move |depth| self.tile(depth)))
    }

    /// Whether nothing between its ends is opaque.
    #[inline]
    pub(super) fn is_clear(self, grid: &Grid) -> bool {
        (1..self.slope.rows).all(|depth| !grid.is_opaque(self.tile(depth)))
    }

    #[inline]
    fn tile(self, depth: i64) -> Point {
        let column = if self.keeps_high { self.slope.column_at(depth) } else { self.slope.lower_column_at(depth) };
        let (across, down) = self.sector.offset(depth, column);
        self.surface.tile((self.origin.0 + across, self.origin.1 + down))
    }
}

/// Whether any of the lines is clear, for squares with no joined edge. It is the faster for needing no sector.
#[inline]
pub(super) fn is_clear_between_squares(grid: &Grid, from: Point, to: Point) -> bool {
    let (dx, dy) = (i64::from(to.x) - i64::from(from.x), i64::from(to.y) - i64::from(from.y));
    let rows = dx.abs().max(dy.abs());
    [1, -1].into_iter().any(|nudge| {
        let offset = |columns: i64, depth| (nudge * Slope { columns: nudge * columns, rows }.column_at(depth)) as i32;
        (1..rows).all(|depth| !grid.is_opaque(from.shifted(offset(dx, depth), offset(dy, depth))))
    })
}
