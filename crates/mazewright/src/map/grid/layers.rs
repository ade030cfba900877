//! What a tile is apart from wall or floor: its kind, and whether it hides what lies behind it.

use super::Grid;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::store::journal::Change;

/// Whether sight passes through a tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Opacity {
    /// It does while the tile is open.
    #[default]
    Usual,
    /// It always does: a window, a chasm.
    Clear,
    /// It never does: smoke, a curtain.
    Opaque,
}

impl Grid {
    /// The kind of a tile. It is 0 until it is set, and off the map.
    pub fn kind(&self, at: impl Into<Point>) -> u8 {
        let at = at.into();
        if self.layout.contains(at) { self.kinds.get(self.layout.slot(at)) } else { 0 }
    }

    /// Gives a tile a number of the game's choosing, such as one for lava. It matters only to a
    /// [`Profile`](crate::Profile), and stays when the tile is opened or closed.
    ///
    /// # Errors
    /// If the tile is off the map.
    pub fn set_kind(&mut self, at: impl Into<Point>, kind: u8) -> Result<()> {
        let slot = self.slot_on_map("the tile", at.into())?;
        if self.kinds.put(slot, kind, self.layout.slots())? {
            self.record(slot, Change::Kind);
        }
        Ok(())
    }

    /// Whether a tile stops sight. Whatever is off the map does.
    #[inline]
    pub fn is_opaque(&self, at: impl Into<Point>) -> bool {
        let at = at.into();
        if !self.has_opacities() || !self.layout.contains(at) {
            return !self.is_open(at);
        }
        match self.opacity(self.layout.slot(at)) {
            Opacity::Usual => !self.is_open(at),
            opacity => opacity == Opacity::Opaque,
        }
    }

    /// Sets whether sight passes through a tile, apart from whether a unit does.
    ///
    /// ```
    /// use mazewright::{Grid, Opacity};
    ///
    /// let mut grid = Grid::from_costs(3, 1, &[1, 0, 1])?;
    /// grid.set_opacity((1, 0), Opacity::Clear)?; // a window
    /// assert!(grid.has_line_of_sight((0, 0), (2, 0)));
    /// # Ok::<(), mazewright::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the tile is off the map.
    pub fn set_opacity(&mut self, at: impl Into<Point>, opacity: Opacity) -> Result<()> {
        let slot = self.slot_on_map("the tile", at.into())?;
        if self.opacities.put(slot, opacity as u8, self.layout.slots())? {
            self.record(slot, Change::Opacity);
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn opacity(&self, slot: usize) -> Opacity {
        match self.opacities.get(slot) {
            0 => Opacity::Usual,
            1 => Opacity::Clear,
            _ => Opacity::Opaque,
        }
    }

    pub(crate) fn has_kinds(&self) -> bool {
        !self.kinds.is_blank()
    }

    #[inline]
    pub(crate) fn has_opacities(&self) -> bool {
        !self.opacities.is_blank()
    }
}
