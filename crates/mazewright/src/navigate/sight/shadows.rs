//! Symmetric shadowcasting (Albert Ford, 2020), a sector at a time.

use super::screens::is_unscreened;
use super::sector::{Sector, Slope, is_shorter_way, is_within};
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::map::grid::Grid;
use crate::map::surface::{Spot, Surface};
use crate::store::bits::Bits;
use crate::store::layout::Layout;

const OFF_MAP: Point = Point::new(u32::MAX, u32::MAX);

#[derive(Clone, Debug, Default)]
pub(super) struct Shadows {
    tiles: Vec<Point>,
    /// That of the grid on which they were seen.
    layout: Option<Layout>,
    seen: Bits,
    beams: Vec<Beam>,
}

/// The light that reaches a row of one sector, between two slopes.
#[derive(Clone, Copy, Debug)]
struct Beam {
    depth: i64,
    low: Slope,
    high: Slope,
}

impl Shadows {
    /// Finds what can be seen, of the offsets that are `wanted`.
    #[inline]
    pub(super) fn cast(
        &mut self,
        grid: &Grid,
        surface: Surface,
        from: Point,
        radius: u32,
        wanted: impl Fn(Spot) -> bool,
    ) -> Result<()> {
        if let Some(layout) = self.layout.replace(grid.layout()) {
            self.tiles.drain(..).for_each(|at| self.seen.put(layout.slot(at), false));
        }
        self.seen.grow(grid.layout().slots())?;
        self.reveal(grid.layout(), from);
        let radius = radius.min(grid.width() + grid.height());
        let shows_on = |surface, offset| is_within(surface, offset, radius.into()) && wanted(offset);
        if surface.stagger.is_none() && surface.is_flat() && !grid.has_opacities() && !grid.has_opaque_edges() {
            let tile = |(across, down): Spot| {
                let at = from.shifted(across as i32, down as i32);
                (at, grid.is_open(at))
            };
            // Spelt out, so that the loop is compiled for squares alone.
            let squares = Surface { stagger: None, ..surface };
            self.sweep(squares, radius, tile, |offset| shows_on(squares, offset));
        } else {
            let (x, y) = surface.spot(from);
            let tile = |offset: Spot| {
                let at =
                    if is_shorter_way(surface, offset) { surface.tile((x + offset.0, y + offset.1)) } else { OFF_MAP };
                (at, !grid.is_opaque(at))
            };
            let shows = |offset| shows_on(surface, offset) && is_unscreened(grid, surface, from, offset);
            self.sweep(surface, radius, tile, shows);
        }
        Ok(())
    }

    /// `tile` gives the tile at an offset, and whether it is clear.
    #[inline(always)]
    fn sweep(
        &mut self,
        surface: Surface,
        radius: u32,
        tile: impl Fn(Spot) -> (Point, bool),
        shows: impl Fn(Spot) -> bool,
    ) {
        for sector in Sector::all(surface) {
            let low = Slope { columns: sector.first_slope, rows: 1 };
            let high = Slope { columns: 1, rows: 1 };
            self.beams.push(Beam { depth: 1, low, high });
            while let Some(beam) = self.beams.pop() {
                if beam.depth <= radius.into() {
                    self.light_row(surface.layout, sector, beam, &tile, &shows);
                }
            }
        }
    }

    /// Lights one row, and queues the beams that get through it.
    #[inline(always)]
    fn light_row(
        &mut self,
        layout: Layout,
        sector: Sector,
        Beam { depth, low, high }: Beam,
        tile: impl Fn(Spot) -> (Point, bool),
        shows: impl Fn(Spot) -> bool,
    ) {
        let first = low.column_at(depth);
        let mut gap_from = None;
        for column in first..high.lower_column_at(depth) + 1 {
            let offset = sector.offset(depth, column);
            let (at, is_clear) = tile(offset);
            let is_centre_lit = column * low.rows >= depth * low.columns && column * high.rows <= depth * high.columns;
            if (is_centre_lit || !is_clear) && shows(offset) {
                self.reveal(layout, at);
            }
            if is_clear && gap_from.is_none() {
                gap_from = Some(if column == first { low } else { Slope::before(column, depth) });
            } else if let Some(low) = gap_from.take_if(|_| !is_clear) {
                self.beams.push(Beam { depth: depth + 1, low, high: Slope::before(column, depth) });
            }
        }
        if let Some(low) = gap_from {
            self.beams.push(Beam { depth: depth + 1, low, high });
        }
    }

    #[inline]
    fn reveal(&mut self, layout: Layout, at: Point) {
        if layout.contains(at) && !self.seen.get(layout.slot(at)) {
            self.seen.set(layout.slot(at));
            self.tiles.push(at);
        }
    }

    #[inline]
    pub(super) fn is_seen(&self, slot: usize) -> bool {
        self.seen.get(slot)
    }

    pub(super) fn tiles(&self) -> &[Point] {
        &self.tiles
    }
}
