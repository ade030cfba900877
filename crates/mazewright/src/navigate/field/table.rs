//! A field's costs, by whichever method suits the map.

use super::dial::Dial;
use super::terraces::Terraces;
use super::wave::Wave;
use crate::base::cost::Scale;
use crate::base::error::Result;
use crate::base::moves::Moves;
use crate::map::graph::Graph;
use crate::map::grid::Grid;
use crate::navigate::front::{Flood, Front, Halt};
use crate::store::key::Key;
use crate::store::revision::Revision;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Method {
    /// 4-way moves, where every tile costs the same.
    #[default]
    Wave,
    /// 4-way moves on terrain.
    Terraces,
    /// Diagonals, while narrow keys are exact.
    Front,
    /// Anything: water, and the dearest routes.
    Dial,
}

#[derive(Clone, Default)]
pub(super) struct Table {
    method: Method,
    /// The grid that the method last ran on.
    revision: Revision,
    /// The greatest key that is in range.
    greatest: u64,
    /// What every tile costs, for a wave.
    tile_cost: u8,
    wave: Wave,
    terraces: Terraces,
    front: Front<u32>,
    dial: Dial,
}

impl Table {
    pub(super) fn spread(
        &mut self,
        grid: &Grid,
        moves: Moves,
        sources: impl Iterator<Item = usize> + Clone,
        range: u64,
    ) -> Result<()> {
        let method = match grid.even_cost() {
            _ if grid.has_water() => Method::Dial,
            Some(_) if !moves.has_diagonals() => Method::Wave,
            None if !moves.has_diagonals() && Terraces::suits(grid) => Method::Terraces,
            _ => Method::Front,
        };
        let edits = grid.journal().since(std::mem::take(&mut self.revision)).filter(|_| method == self.method);
        let edited = edits.map(|edits| edits.map(|edit| edit.slot as usize));
        self.method = method;
        self.tile_cost = grid.cheapest();
        match method {
            Method::Wave => self.wave.spread(grid, edited, sources, range / u64::from(self.tile_cost))?,
            Method::Terraces => self.terraces.spread(grid, edited, sources, range)?,
            Method::Front if self.spread_front(grid, moves, sources.clone(), range)? => {}
            Method::Front | Method::Dial => self.spread_dial(grid, moves, sources, range)?,
        }
        self.revision = grid.revision();
        Ok(())
    }

    /// Returns false if the costs are too great for it.
    fn spread_front(
        &mut self,
        grid: &Grid,
        moves: Moves,
        sources: impl Iterator<Item = usize>,
        range: u64,
    ) -> Result<bool> {
        let scale = u32::scale(moves);
        self.greatest = range.saturating_mul(scale.straight);
        self.front.reset(grid, moves, 0, self.greatest.saturating_add(1))?;
        sources.for_each(|slot| self.front.seed(slot, &Flood));
        let halt = self.front.run(grid, &mut Flood, &mut { u64::MAX });
        Ok(halt == Halt::Empty || self.greatest < scale.limit)
    }

    fn spread_dial(
        &mut self,
        grid: &Grid,
        moves: Moves,
        sources: impl Iterator<Item = usize>,
        range: u64,
    ) -> Result<()> {
        self.method = Method::Dial;
        let (steps, scale) = (grid.steps(moves), Scale::of(moves));
        let greatest = range.saturating_mul(scale.straight);
        let overflows = std::cell::Cell::new(false);
        let is_in_range = |_, key: u64| {
            overflows.set(overflows.get() || (scale.limit..=greatest).contains(&key));
            key <= greatest && key < scale.limit
        };
        let entry_cost = |slot, direction| steps.entry_cost(slot, direction);
        self.dial.spread(&steps, scale.straight, sources.map(|slot| (slot, 0)), entry_cost, is_in_range)?;
        if overflows.get() { Err(Scale::overflow()) } else { Ok(()) }
    }

    /// Whether the keys are on [`Scale::narrow`], and not on [`Scale::of`].
    #[inline]
    pub(super) fn is_narrow(&self) -> bool {
        self.method == Method::Front
    }

    /// The key of an open slot.
    #[inline]
    pub(super) fn key(&self, slot: usize) -> Option<u64> {
        match self.method {
            Method::Wave => self.wave.steps(slot).map(|steps| u64::from(steps) * u64::from(self.tile_cost)),
            Method::Terraces => self.terraces.cost(slot).map(u64::from),
            Method::Front => self.front.cost(slot).filter(|&key| key <= self.greatest),
            Method::Dial => self.dial.key(slot),
        }
    }

    /// Every slot that has a [`key`](Self::key), some of them several times, and perhaps a few that are out of range.
    pub(super) fn reached(&self) -> &[u32] {
        match self.method {
            Method::Wave => self.wave.reached(),
            Method::Terraces => self.terraces.reached(),
            Method::Front => self.front.reached(),
            Method::Dial => self.dial.reached(),
        }
    }

    /// Calls `visit` with each of those that has a key.
    #[inline]
    pub(super) fn for_each(&self, mut visit: impl FnMut(usize, u64)) {
        if self.method == Method::Wave {
            // A crowd copies a whole wave on every tick, so this has a loop of its own.
            return self.wave.for_each(|slot, steps| visit(slot, u64::from(steps) * u64::from(self.tile_cost)));
        }
        for &slot in self.reached() {
            if let Some(key) = self.key(slot as usize) {
                visit(slot as usize, key);
            }
        }
    }
}
