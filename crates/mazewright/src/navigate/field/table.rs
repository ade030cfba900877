//! A field's costs, by whichever method suits the map.

use super::four_way::FourWayField;
use super::wave::Wave;
use crate::base::cost::Scale;
use crate::base::error::Result;
use crate::base::moves::Moves;
use crate::map::graph::Graph;
use crate::map::grid::Grid;
use crate::navigate::dial::Dial;
use crate::navigate::ground::Ground;
use crate::navigate::wavefront::{Flood, Halt, Wavefront};
use crate::store::key::Key;
use crate::store::revision::Revision;

/// An open slot, and the cost that it starts with.
pub(super) type Seed = (usize, u32);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Method {
    /// 4-way moves, where every tile costs the same.
    #[default]
    Wave,
    /// 4-way moves on terrain.
    FourWay,
    /// Any moves on any grid, while narrow keys are exact.
    Wavefront,
    /// Sources that start at a cost, and the dearest routes.
    Dial,
}

#[derive(Clone, Default)]
pub(super) struct Table {
    method: Method,
    /// The grid that the method last ran on.
    revision: Revision,
    /// The slots that were shut then.
    shut: Vec<usize>,
    /// The greatest key that is in range.
    greatest: u64,
    /// What every tile costs, for a wave.
    tile_cost: u16,
    wave: Wave,
    four_way: FourWayField,
    wavefront: Wavefront<u32>,
    dial: Dial,
}

impl Table {
    pub(super) fn spread(&mut self, grid: &Grid, moves: Moves, seeds: &[Seed], range: u64) -> Result<()> {
        let method = match grid.even_cost() {
            _ if seeds.iter().any(|&(_, cost)| cost > 0) => Method::Dial,
            _ if grid.has_water() || !grid.is_regular() => Method::Wavefront,
            Some(_) if moves == Moves::Four => Method::Wave,
            None if moves == Moves::Four && FourWayField::suits(grid) => Method::FourWay,
            _ => Method::Wavefront,
        };
        let edits = grid.journal().since(std::mem::take(&mut self.revision)).filter(|_| method == self.method);
        let shut = self.shut.iter().copied().chain(grid.shut_slots());
        let edited = edits.map(|edits| edits.map(|edit| edit.slot as usize).chain(shut));
        let sources = seeds.iter().map(|&(slot, _)| slot);
        self.method = method;
        self.tile_cost = grid.cheapest();
        match method {
            Method::Wave => self.wave.spread(grid, edited, sources, range / u64::from(self.tile_cost))?,
            Method::FourWay => self.four_way.spread(grid, edited, sources, range)?,
            Method::Wavefront | Method::Dial => {
                drop(edited);
                if method == Method::Dial || !self.spread_wavefront(grid, moves, sources, range)? {
                    self.spread_dial(grid, moves, seeds, range)?;
                }
            }
        }
        self.revision = grid.revision();
        self.shut.clear();
        self.shut.extend(grid.shut_slots());
        Ok(())
    }

    /// Returns false if the costs are too great for it.
    fn spread_wavefront(
        &mut self,
        grid: &Grid,
        moves: Moves,
        sources: impl Iterator<Item = usize>,
        range: u64,
    ) -> Result<bool> {
        let (ground, scale) = (&Ground::of(grid, moves)?, u32::scale(moves));
        if !Wavefront::<u32>::suits(ground) {
            return Ok(false);
        }
        self.greatest = range.saturating_mul(scale.straight);
        self.wavefront.reset(ground, 0, self.greatest.saturating_add(1))?;
        sources.for_each(|slot| self.wavefront.seed(slot, 0, &Flood));
        let halt = self.wavefront.run(ground, &mut Flood, &mut { u64::MAX });
        Ok(halt == Halt::Empty || self.greatest < scale.limit)
    }

    fn spread_dial(&mut self, grid: &Grid, moves: Moves, seeds: &[Seed], range: u64) -> Result<()> {
        self.method = Method::Dial;
        let scale = Scale::of(moves);
        let seeds = seeds.iter().map(|&(slot, cost)| (slot, u64::from(cost) * scale.straight));
        let graph = &Graph::of_grid(grid, moves);
        self.dial.spread_within(grid.layout(), scale, seeds, |slot| graph.moves_into(slot).keyed(), range)
    }

    /// Whether the keys are on [`Scale::narrow`], and not on [`Scale::of`].
    #[inline]
    pub(super) fn is_narrow(&self) -> bool {
        self.method == Method::Wavefront
    }

    /// The key of an open slot.
    #[inline(always)]
    pub(super) fn key(&self, slot: usize) -> Option<u64> {
        match self.method {
            Method::Wave => self.wave.steps(slot).map(|steps| u64::from(steps) * u64::from(self.tile_cost)),
            Method::FourWay => self.four_way.cost(slot).map(u64::from),
            Method::Wavefront => self.wavefront.cost(slot).filter(|&key| key <= self.greatest),
            Method::Dial => self.dial.key(slot),
        }
    }

    /// Every slot that has a [`key`](Self::key), some of them several times, and perhaps a few that are out of range.
    pub(super) fn reached(&self) -> &[u32] {
        match self.method {
            Method::Wave => self.wave.reached(),
            Method::FourWay => self.four_way.reached(),
            Method::Wavefront => self.wavefront.reached(),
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
