//! One cell's tiles, copied out with a wall all round them, small enough for the fastest cache.

use crate::base::area::Area;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::map::grid::Grid;
use crate::navigate::ground::Ground;
use crate::store::bits::{Bits, low_bits};

/// A row with its two walls is one word.
pub(super) const STRIDE: usize = 64;
pub(super) const LONGEST_SIDE: u32 = STRIDE as u32 - 2;
pub(super) const SLOTS: usize = STRIDE * STRIDE;

#[derive(Clone, Default)]
pub(super) struct Patch {
    open: Bits,
    surcharges: Vec<u8>,
    /// Whether the surcharges are all 0.
    is_plain: bool,
}

/// The slot of a tile in its cell's patch.
#[inline]
pub(super) fn slot_in(area: Area, at: Point) -> usize {
    (at.y - area.low.y + 1) as usize * STRIDE + (at.x - area.low.x + 1) as usize
}

#[inline]
pub(super) fn point_in(area: Area, slot: usize) -> Point {
    Point::new(area.low.x + (slot % STRIDE) as u32 - 1, area.low.y + (slot / STRIDE) as u32 - 1)
}

impl Patch {
    pub(super) fn load(&mut self, grid: &Grid, area: Area) -> Result<()> {
        self.open.grow(SLOTS)?;
        self.surcharges.resize(SLOTS, 0);
        let (width, height) = (area.width() as usize, area.height() as usize);
        let rows = self.open.words_mut();
        rows[height + 1] = 0;
        for y in 0..height {
            let first = grid.layout().slot(area.low) + y * grid.layout().stride();
            rows[y + 1] = (grid.land_bits().word(first) & low_bits(width)) << 1;
        }
        if !grid.has_terrain() {
            if !std::mem::replace(&mut self.is_plain, true) {
                self.surcharges.fill(0);
            }
            return Ok(());
        }
        self.is_plain = false;
        for y in 0..height {
            let surcharges = &grid.surcharges()[grid.layout().slot(area.low) + y * grid.layout().stride()..];
            let row = &mut self.surcharges[(y + 1) * STRIDE + 1..][..STRIDE];
            // A whole row is quicker to copy than a part of one. What lies past the cell counts as wall.
            match surcharges.first_chunk::<STRIDE>() {
                Some(whole) => row.copy_from_slice(whole),
                None => row[..width].copy_from_slice(&surcharges[..width]),
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn ground(&self, moves: Moves) -> Ground<'_> {
        Ground::new(&self.open, &self.surcharges, STRIDE, moves)
    }
}
