//! The costs between one tile and the rest of its cell, a row of tiles at a time in SIMD lanes.
//!
//! A row is improved from the row above or below it, and then along itself by a prefix scan. So one sweep finds every
//! route that never turns back vertically, and few cells need more than three.
//!
//! Invariant: no row can be improved along itself, nor from a neighbouring row that has not changed since it last was.

use fearless_simd::prelude::*;

use super::patch::{Patch, SLOTS, STRIDE, point_in};
use crate::base::area::Area;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::moves::{Corners, Moves};
use crate::map::grid::Grid;
use crate::store::bits::low_bits;
use crate::store::key::{Key, MOST_LANES};
use crate::store::simd::dispatch;

/// The tables begin this far in, so that the first slot has a neighbour to read.
const MARGIN: usize = MOST_LANES;

#[derive(Clone, Default)]
pub(super) struct Raster<K> {
    /// Whether the costs are those of walking to the seed, and not from it.
    is_backward: bool,
    patch: Patch,
    area: Area,
    moves: Moves,
    costs: Vec<K>,
    /// What it costs to enter each slot by a straight step and by a diagonal. Far for a wall.
    straight: Vec<K>,
    diagonal: Vec<K>,
}

/// A slot at which to stop, as soon as it has this cost.
#[derive(Clone, Copy)]
pub(super) struct Until<K> {
    pub(super) slot: usize,
    pub(super) cost: K,
}

impl<K: Key> Raster<K> {
    pub(super) fn load(&mut self, grid: &Grid, moves: Moves, area: Area, is_backward: bool) -> Result<()> {
        self.is_backward = is_backward;
        self.area = area;
        self.moves = moves;
        for table in [&mut self.costs, &mut self.straight, &mut self.diagonal] {
            table.resize(SLOTS + 2 * MARGIN, K::FAR);
        }
        self.patch.load(grid, area)
    }

    /// Spreads from a slot of the patch.
    pub(super) fn spread(&mut self, seed: usize, until: Option<Until<K>>) {
        dispatch!(K, simd => self.spread_with(simd, seed, until));
    }

    #[inline(always)]
    fn spread_with<S: Simd>(&mut self, simd: S, seed: usize, until: Option<Until<K>>) {
        let height = self.area.height() as usize;
        // Rows are worked on up to the wall after them.
        let width = (self.area.width() as usize + 1).next_multiple_of(K::Lanes::<S>::LEN);
        self.prepare(simd, width, height);
        self.costs[MARGIN + seed] = K::ZERO;
        // For each row, the tiles that may have a cost.
        let mut reached = [0; STRIDE];
        reached[seed / STRIDE] = self.scan(simd, seed / STRIDE, 1 << (seed % STRIDE));
        let limit = until.map_or(K::FAR, |until| until.cost + K::of(1));
        // The rows that the row below has yet to hear from, and those that the row above has.
        let mut to_tell_down = 1_u64 << (seed / STRIDE);
        let mut to_tell_up = to_tell_down;
        let mut goes_down = until.is_none_or(|until| until.slot > seed);
        while until.is_none_or(|until| self.cost(until.slot) != until.cost) {
            to_tell_down &= low_bits(height);
            to_tell_up &= !0b11;
            if to_tell_down | to_tell_up == 0 {
                return;
            }
            goes_down = if goes_down { to_tell_down != 0 } else { to_tell_up == 0 };
            let from = if goes_down { to_tell_down.trailing_zeros() } else { to_tell_up.ilog2() } as usize;
            let to = if goes_down { from + 1 } else { from - 1 };
            let improved = self.cross(simd, from, to, reached[from], limit);
            let has_changed = improved != 0;
            if has_changed {
                reached[to] |= self.scan(simd, to, improved);
            }
            if goes_down {
                to_tell_down &= !(1 << from);
            } else {
                to_tell_up &= !(1 << from);
            }
            to_tell_down |= u64::from(has_changed) << to;
            to_tell_up |= u64::from(has_changed) << to;
        }
    }

    #[inline(always)]
    fn prepare<S: Simd>(&mut self, simd: S, width: usize, height: usize) {
        let (ground, scale) = (self.patch.ground(self.moves), K::scale(self.moves));
        let (lanes, far) = (K::Lanes::<S>::LEN, K::Lanes::<S>::splat(simd, K::FAR));
        for y in 1..=height {
            for x in (0..width).step_by(lanes) {
                let slot = y * STRIDE + x;
                let surcharges = &ground.surcharges[slot..][..lanes];
                let terrain = K::Lanes::<S>::from_fn(simd, |lane| K::of(surcharges[lane].into())) + K::of(1);
                let is_open = K::mask(simd, ground.open.words()[y] >> x);
                K::store(far, &mut self.costs, MARGIN + slot);
                K::store(is_open.select(terrain * K::of(scale.straight), far), &mut self.straight, MARGIN + slot);
                K::store(is_open.select(terrain * K::of(scale.diagonal), far), &mut self.diagonal, MARGIN + slot);
            }
        }
    }

    /// Improves a row from the one above or below, to costs below `limit`. `sources` holds the tiles of that one
    /// which have a cost. Returns the tiles that improved.
    #[inline(always)]
    fn cross<S: Simd>(&mut self, simd: S, from: usize, to: usize, sources: u64, limit: K) -> u64 {
        let rows = self.patch.ground(self.moves).open.words();
        let (source, target) = (rows[from], rows[to]);
        let passes = |source_side: u64, target_side: u64| match self.moves.corners() {
            None => 0,
            Some(Corners::Never) => source_side & source & target_side,
            Some(Corners::One) => source_side & (source | target_side),
            Some(Corners::Always) => source_side,
        };
        let from_left = passes(source << 1, target << 1);
        let from_right = passes(source >> 1, target >> 1);
        let mut improved = 0;
        for x in vectors_of::<S, K>((sources | sources << 1 | sources >> 1) & target) {
            let (there, here) = (MARGIN + from * STRIDE + x, MARGIN + to * STRIDE + x);
            let mut offers =
                K::load(simd, &self.costs, there) + K::load(simd, &self.straight, self.entered(there, here));
            if self.moves.has_diagonals() {
                for (beside, legal) in [(there - 1, from_left), (there + 1, from_right)] {
                    let offered =
                        K::load(simd, &self.costs, beside) + K::load(simd, &self.diagonal, self.entered(beside, here));
                    offers = K::mask(simd, legal >> x).select(offers.min(offered), offers);
                }
            }
            let old = K::load(simd, &self.costs, here);
            let is_better = offers.simd_lt(old.min(limit)) & K::mask(simd, target >> x);
            K::store(is_better.select(offers, old), &mut self.costs, here);
            improved |= is_better.to_bitmask() << x;
        }
        improved
    }

    /// Which of two slots a walk pays for, when the search goes from the first to the second.
    #[inline(always)]
    fn entered(&self, from: usize, to: usize) -> usize {
        if self.is_backward { from } else { to }
    }

    /// Improves a row along itself, both ways from some tiles. Returns the runs of open tiles that they are in.
    #[inline(always)]
    fn scan<S: Simd>(&mut self, simd: S, y: usize, improved: u64) -> u64 {
        let open = self.patch.ground(self.moves).open.words()[y];
        let (lanes, far) = (K::Lanes::<S>::LEN, K::Lanes::<S>::splat(simd, K::FAR));
        // An addition carries from each of those tiles to the end of its run.
        let rightward = |open: u64, tiles: u64| (open.wrapping_add(tiles) ^ open | tiles) & open;
        let to_right = rightward(open, improved);
        let to_left = rightward(open.reverse_bits(), improved.reverse_bits()).reverse_bits();
        let mut carry = None;
        for x in vectors_of::<S, K>(to_right & to_right << 1) {
            let here = MARGIN + y * STRIDE + x;
            let steps = K::load(simd, &self.straight, self.entered(here - 1, here));
            let steps = K::mask(simd, (open & open << 1) >> x).select(steps, far);
            let costs = scan_right::<S, K>(
                K::load(simd, &self.costs, here),
                steps,
                carry.unwrap_or_else(|| self.costs[here - 1]),
            );
            K::store(costs, &mut self.costs, here);
            carry = Some(costs[lanes - 1]);
        }
        carry = None;
        for x in vectors_of::<S, K>(to_left & to_left >> 1).rev() {
            let here = MARGIN + y * STRIDE + x;
            let steps = K::load(simd, &self.straight, self.entered(here + 1, here));
            let steps = K::mask(simd, (open & open >> 1) >> x).select(steps, far);
            let costs = scan_right::<S, K>(
                K::load(simd, &self.costs, here).reverse(),
                steps.reverse(),
                carry.unwrap_or_else(|| self.costs[here + lanes]),
            )
            .reverse();
            K::store(costs, &mut self.costs, here);
            carry = Some(costs[0]);
        }
        to_left | to_right
    }

    /// The cost of an open slot.
    #[inline(always)]
    pub(super) fn cost(&self, slot: usize) -> K {
        self.costs[MARGIN + slot]
    }

    /// Appends the tiles after `slot` on the way to the seed.
    pub(super) fn walk(&self, slot: usize, points: &mut Vec<Point>) {
        let mut at = point_in(self.area, slot);
        let known = |slot| self.cost(slot).wide();
        self.patch.ground(self.moves).descend(self.is_backward, K::scale(self.moves), slot, known, |direction| {
            at = at.step(direction);
            points.push(at);
        });
    }
}

/// Improves each lane from all those before it, and from `carry` before the first. `steps` leads into each lane.
///
/// Each round doubles how far back a lane has looked, and how many steps its entry in `steps` adds up.
#[inline(always)]
fn scan_right<S: Simd, K: Key>(mut costs: K::Lanes<S>, mut steps: K::Lanes<S>, carry: K) -> K::Lanes<S> {
    macro_rules! double {
        ($lanes:literal) => {
            costs = costs.min(costs.shift_elements_right::<$lanes>(K::FAR) + steps);
            steps = (steps + steps.shift_elements_right::<$lanes>(K::ZERO)).min(K::FAR);
        };
    }
    double!(1);
    double!(2);
    double!(4);
    if K::Lanes::<S>::LEN > 8 {
        double!(8);
    }
    costs.min(steps + carry)
}

/// Where each vector begins, from the first that holds one of some tiles of a row to the last.
#[inline(always)]
fn vectors_of<S: Simd, K: Key>(tiles: u64) -> impl DoubleEndedIterator<Item = usize> {
    let lanes = K::Lanes::<S>::LEN;
    let end = (u64::BITS - tiles.leading_zeros()) as usize;
    (tiles.trailing_zeros() as usize / lanes..end.div_ceil(lanes)).map(move |vector| vector * lanes)
}
