//! Closing tiles of a private copy for one question, far more cheaply than an edit can.
//!
//! The revision stays. The range of costs and the regions stay too, as bounds: tiles in different regions still cannot
//! reach each other. Scans may stop at a few tiles where they need not.

use super::Grid;
use super::stops::Saved;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::moves::Moves;

#[derive(Clone, Default)]
pub(super) struct ClosedTiles {
    /// Each slot that is shut, and whether it was land.
    slots: Vec<(u32, bool)>,
    stops: [Saved; 4],
}

impl Grid {
    /// Works out whatever a search would on first use, which must not happen while tiles are shut.
    pub(crate) fn prepare_search(&self, moves: Moves) -> Result<()> {
        if self.is_regular() && moves.is_euclidean() {
            self.stops()?;
        }
        self.regions(moves)?;
        Ok(())
    }

    /// Closes tiles on the map until [`reopen`](Self::reopen), which must come before any edit or other shutting.
    #[inline]
    pub(crate) fn shut(&mut self, tiles: &[Point]) {
        debug_assert!(!self.has_shut_tiles());
        for slot in tiles.iter().map(|&at| self.layout.slot(at)) {
            if self.open.get(slot) {
                self.closed_tiles.slots.push((slot as u32, self.land_bits().get(slot)));
                self.open.put(slot, false);
                if let Some(land) = &mut self.land {
                    land.put(slot, false);
                }
            }
        }
        if let Some(stops) = self.stops.get_mut() {
            stops.shut(tiles, &mut self.closed_tiles.stops);
        }
        self.repair_step_tables();
    }

    /// Brings those that are current into line with the shut tiles.
    fn repair_step_tables(&mut self) {
        for pattern in 0..self.step_tables.len() {
            if let Some(mut table) = self.step_tables[pattern].take() {
                self.shut_slots().for_each(|slot| table.repair_around(self, slot));
                self.step_tables[pattern] = table.into();
            }
        }
    }

    #[inline]
    pub(crate) fn reopen(&mut self) {
        if !self.has_shut_tiles() {
            return self.restore_stops();
        }
        for &(slot, is_land) in &self.closed_tiles.slots {
            self.open.set(slot as usize);
            if let Some(land) = &mut self.land {
                land.put(slot as usize, is_land);
            }
        }
        self.repair_step_tables();
        self.closed_tiles.slots.clear();
        self.restore_stops();
    }

    #[inline]
    fn restore_stops(&mut self) {
        if let Some(stops) = self.stops.get_mut() {
            stops.restore(&mut self.closed_tiles.stops);
        }
    }

    #[inline]
    pub(crate) fn shut_slots(&self) -> impl ExactSizeIterator<Item = usize> + '_ {
        self.closed_tiles.slots.iter().map(|&(slot, _)| slot as usize)
    }

    /// Whether a slot is water, or was until it was shut.
    #[inline]
    pub(super) fn is_afloat(&self, slot: usize) -> bool {
        let was_water = || !self.open.get(slot) && self.closed_tiles.slots.contains(&(slot as u32, false));
        self.has_water() && (self.is_water(slot) || was_water())
    }

    #[inline]
    pub(crate) fn has_shut_tiles(&self) -> bool {
        !self.closed_tiles.slots.is_empty()
    }
}
