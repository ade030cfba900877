//! The costs between some tiles and the rest of a small rectangle, their *cell*, a row of tiles at a time in SIMD lanes.
//!
//! A row is improved from the row above or below it, and then along itself by a prefix scan. So one sweep finds every
//! route that never turns back vertically, and few cells need more than three.
//!
//! On the way to one tile, each slot begins with the least cost that would be of no use there. Those cannot improve each
//! other, so the work stays within an ellipse round the cheapest routes.
//!
//! Invariant: no row can be improved along itself, nor from a neighbouring row that has not changed since it last was.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::patch::{SLOTS, STRIDE};
use crate::base::area::Area;
use crate::base::cost::Scale;
use crate::base::geometry::Direction::{self, *};
use crate::base::geometry::Directions;
use crate::base::moves::Corners;
use crate::navigate::ground::Ground;
use crate::store::bits::{low_bits, ones};
use crate::store::key::{Key, MOST_LANES};
use crate::store::simd::dispatch;

/// The tables begin this far in, so that the first slot has a neighbour to read.
const MARGIN: usize = MOST_LANES;

const PLANE: usize = SLOTS + 2 * MARGIN;

#[derive(Clone)]
pub(crate) struct Raster<K> {
    area: Area,
    corners: Option<Corners>,
    /// Where there is no step table, the steps that each window of open tiles allows.
    exits: Option<&'static [Directions; 512]>,
    /// The open tiles of each row.
    rows: [u64; STRIDE],
    costs: Vec<K>,
    /// Planes of the costs of steps, with far for none. With a step table there is one for each direction, by the slot
    /// that a step leaves. Otherwise there is one for straight steps and one for diagonals, by the slot that it enters.
    steps: Vec<K>,
    /// For each direction in which the costs spread: where its plane begins, less or more the way to the slot before.
    planes: [usize; 8],
}

/// A slot, and what it costs to get there.
#[derive(Clone, Copy)]
pub(crate) struct Toward<K> {
    pub(crate) slot: usize,
    pub(crate) cost: K,
    /// No step costs less.
    pub(crate) cheapest: u16,
    /// Whether every cheapest route there is to be found, and not only one.
    pub(crate) has_ties: bool,
}

/// What the crow's flight to a slot costs from each column: if all its steps are straight, and the extra for diagonals.
struct Flight<K> {
    toward: Toward<K>,
    lengths: [K; 2],
    by_column: [[K; STRIDE]; 2],
}

impl<K: Key> Flight<K> {
    #[inline(always)]
    fn new(toward: Toward<K>, scale: Scale) -> Self {
        let most = K::FAR.wide() / STRIDE as u64 / scale.diagonal;
        let least = scale.times(most.min(toward.cheapest.into()) as u16);
        let lengths = [least.straight, least.diagonal - least.straight].map(K::of);
        let (mut straight, mut slanted) = ([K::ZERO; STRIDE], [K::ZERO; STRIDE]);
        for x in 0..STRIDE {
            let columns = K::of((x as u32).abs_diff((toward.slot % STRIDE) as u32).into());
            (straight[x], slanted[x]) = (columns * lengths[0], columns * lengths[1]);
        }
        let by_column = [straight, slanted];
        Self { toward, lengths, by_column }
    }

    /// For the slots of a row from a column on, the least costs from which the target cannot be reached in time.
    #[inline(always)]
    fn too_dear<S: Simd>(&self, simd: S, x: usize, y: usize) -> K::Lanes<S> {
        let (rows, limit) = (K::of(y.abs_diff(self.toward.slot / STRIDE) as u64), self.toward.cost + K::of(1));
        let flight = K::load(simd, &self.by_column[0], x).max(rows * self.lengths[0])
            + K::load(simd, &self.by_column[1], x).min(rows * self.lengths[1]);
        flight.max(limit) - flight
    }
}

impl<K> Default for Raster<K> {
    fn default() -> Self {
        Self {
            area: Area::default(),
            corners: None,
            exits: None,
            rows: [0; STRIDE],
            costs: Vec::new(),
            steps: Vec::new(),
            planes: [0; 8],
        }
    }
}

impl<K: Key> Raster<K> {
    /// Spreads from some slots of a cell, each at a cost. If `is_backward`, the costs are those of walking to the seeds,
    /// and not from them. With `toward`, they are right only on the cheapest routes there, and too high to fit elsewhere.
    pub(crate) fn spread(
        &mut self,
        ground: &Ground<'_>,
        area: Area,
        is_backward: bool,
        seeds: &[(u16, K)],
        toward: Option<Toward<K>>,
    ) {
        let has_table = !ground.costs.is_empty();
        self.area = area;
        self.exits = (!has_table).then_some(ground.exits);
        self.corners = ground.moves.corners().map(|corners| if has_table { Corners::Always } else { corners });
        self.costs.resize(PLANE, K::FAR);
        self.steps.resize(self.steps.len().max(if has_table { 8 } else { 2 } * PLANE + STRIDE), K::FAR);
        for way in Direction::ALL {
            let plane = match (has_table, is_backward) {
                (true, false) => way as usize,
                (true, true) => way.opposite() as usize,
                (false, _) => usize::from(way.is_diagonal()),
            };
            let (dx, dy) = if has_table == is_backward { (0, 0) } else { way.delta() };
            self.planes[way as usize] =
                (plane * PLANE).wrapping_add_signed(-(dy as isize * STRIDE as isize + dx as isize));
        }
        dispatch!(K, simd => self.spread_with(simd, ground, seeds, toward));
    }

    #[inline(always)]
    fn spread_with<S: Simd>(&mut self, simd: S, ground: &Ground<'_>, seeds: &[(u16, K)], toward: Option<Toward<K>>) {
        let height = self.area.height() as usize;
        let flight = toward.map(|toward| Flight::new(toward, K::scale(ground.moves)));
        // For each row, the tiles whose news has yet to go along it, to the row above, and to the row below.
        let (mut improved, mut news) = ([0; STRIDE], [[0; STRIDE]; 2]);
        let mut to_scan = 0;
        for &(slot, _) in seeds {
            improved[usize::from(slot) / STRIDE] |= 1 << (usize::from(slot) % STRIDE);
            to_scan |= 1_u64 << (usize::from(slot) / STRIDE);
        }
        let mut prepared = if toward.is_some() { to_scan } else { low_bits(height) << 1 };
        for y in ones(prepared) {
            self.prepare(simd, ground, y, flight.as_ref());
        }
        for &(slot, cost) in seeds {
            self.costs[MARGIN + usize::from(slot)] = cost.min(self.cost(slot.into()));
        }
        let enough = toward.filter(|toward| !toward.has_ties);
        // The rows that have news for the row above, and those that have for the row below.
        let (mut to_tell_up, mut to_tell_down) = (0, 0);
        let mut goes_down = 2 * to_scan.trailing_zeros() as usize <= toward.map_or(height, |to| 2 * (to.slot / STRIDE));
        loop {
            if to_scan != 0 {
                let y = to_scan.trailing_zeros() as usize;
                to_scan &= to_scan - 1;
                let changed = self.scan(simd, y, improved[y]);
                news[0][y] |= changed;
                news[1][y] |= changed;
                to_tell_down |= 1 << y & low_bits(height);
                to_tell_up |= 1 << y & !0b11;
                continue;
            }
            let is_there = |to: Toward<K>| prepared >> (to.slot / STRIDE) & 1 == 1 && self.cost(to.slot) == to.cost;
            if to_tell_down | to_tell_up == 0_u64 || enough.is_some_and(is_there) {
                // The walk back reads the rows on each side of its own.
                for y in ones((prepared << 1 | prepared >> 1) & !prepared & low_bits(height) << 1) {
                    self.prepare(simd, ground, y, flight.as_ref());
                }
                return;
            }
            goes_down = if goes_down { to_tell_down != 0 } else { to_tell_up == 0 };
            let from = if goes_down { to_tell_down.trailing_zeros() } else { to_tell_up.ilog2() } as usize;
            let to = if goes_down { from + 1 } else { from - 1 };
            *if goes_down { &mut to_tell_down } else { &mut to_tell_up } &= !(1 << from);
            if prepared >> to & 1 == 0 {
                prepared |= 1 << to;
                self.prepare(simd, ground, to, flight.as_ref());
            }
            improved[to] = self.cross(simd, from, to, std::mem::take(&mut news[usize::from(goes_down)][from]));
            to_scan = u64::from(improved[to] != 0) << to;
        }
    }

    #[inline(always)]
    fn prepare<S: Simd>(&mut self, simd: S, ground: &Ground<'_>, y: usize, flight: Option<&Flight<K>>) {
        let (scale, lanes, far) = (K::scale(ground.moves), K::Lanes::<S>::LEN, K::Lanes::<S>::splat(simd, K::FAR));
        let width = self.area.width() as usize;
        // The slot of the wall before the row.
        let first = ground.grid.layout().slot(self.area.low) + (y - 1) * ground.stride - 1;
        self.rows[y] = ground.open.word(first) & low_bits(width) << 1;
        for x in (0..=width).step_by(lanes) {
            let place = MARGIN + y * STRIDE + x;
            let unreached = if let Some(flight) = flight { flight.too_dear(simd, x, y) } else { far };
            K::store(K::mask(simd, self.rows[y] >> x).select(unreached, far), &mut self.costs, place);
            if ground.costs.is_empty() {
                let mut terrain = K::Lanes::<S>::splat(simd, K::of(1));
                if let Some(surcharges) = ground.surcharges.get(first + x..first + x + lanes) {
                    terrain += K::Lanes::<S>::from_fn(simd, |lane| K::of(surcharges[lane].into()));
                }
                if self.corners.is_some() {
                    K::store(terrain * K::of(scale.diagonal), &mut self.steps, PLANE + place);
                    terrain *= K::of(scale.straight);
                }
                K::store(terrain, &mut self.steps, place);
                continue;
            }
            for (pair, costs) in by_direction(simd, &ground.costs[first + x..][..MOST_LANES]).into_iter().enumerate() {
                let costs = K::Lanes::<S>::from_fn(simd, |lane| K::of(costs[lane].into()));
                let halves = [(costs & K::of(0xFFFF), scale.straight), (costs >> 16, scale.diagonal)];
                for (half, (costs, length)) in halves.into_iter().enumerate() {
                    let keys = costs.simd_eq(K::ZERO).select(far, (costs * K::of(length)).min(far));
                    K::store(keys, &mut self.steps, (2 * pair + half) * PLANE + place);
                }
            }
        }
    }

    /// What the costs add as they spread in a direction into the slots from `here` on.
    #[inline(always)]
    fn steps_into<S: Simd>(&self, simd: S, way: Direction, here: usize) -> K::Lanes<S> {
        K::load(simd, &self.steps, here.wrapping_add(self.planes[way as usize]))
    }

    /// Improves a row from the one above or below. `sources` holds the tiles of that one which have news. Returns
    /// the tiles that improved.
    #[inline(always)]
    fn cross<S: Simd>(&mut self, simd: S, from: usize, to: usize, sources: u64) -> u64 {
        let (source, target) = (self.rows[from], self.rows[to]);
        let [straight, rightward, leftward] =
            if to > from { [South, SouthEast, SouthWest] } else { [North, NorthEast, NorthWest] };
        let passes = |source_side: u64, target_side: u64| match self.corners {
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
            let mut offers = K::load(simd, &self.costs, there) + self.steps_into(simd, straight, here);
            if self.corners.is_some() {
                for (beside, way, legal) in [(there - 1, rightward, from_left), (there + 1, leftward, from_right)] {
                    let offered = K::load(simd, &self.costs, beside) + self.steps_into(simd, way, here);
                    offers = K::mask(simd, legal >> x).select(offers.min(offered), offers);
                }
            }
            let old = K::load(simd, &self.costs, here);
            let is_better = offers.simd_lt(old) & K::mask(simd, target >> x);
            K::store(is_better.select(offers, old), &mut self.costs, here);
            improved |= is_better.to_bitmask() << x;
        }
        improved
    }

    /// Improves a row along itself, both ways from some tiles. Returns those, and any that improved.
    #[inline(always)]
    fn scan<S: Simd>(&mut self, simd: S, y: usize, sources: u64) -> u64 {
        let open = self.rows[y];
        let (lanes, far) = (K::Lanes::<S>::LEN, K::Lanes::<S>::splat(simd, K::FAR));
        let (mut rightward, mut carry) = (sources, K::FAR);
        let mut x = sources.trailing_zeros() as usize / lanes * lanes;
        while x < STRIDE && (rightward << 1 & open) >> x != 0 {
            let here = MARGIN + y * STRIDE + x;
            let steps = K::mask(simd, (open & open << 1) >> x).select(self.steps_into(simd, East, here), far);
            let old = K::load(simd, &self.costs, here);
            if let Some(costs) = scan_right::<S, K>(old, steps, std::mem::replace(&mut carry, old[lanes - 1])) {
                K::store(costs, &mut self.costs, here);
                rightward |= costs.simd_lt(old).to_bitmask() << x;
                carry = costs[lanes - 1];
            }
            x += lanes;
        }
        let (mut leftward, mut carry) = (sources, K::FAR);
        let mut end = (sources.ilog2() as usize / lanes + 1) * lanes;
        while leftward >> 1 & open & low_bits(end) != 0 {
            let (x, here) = (end - lanes, MARGIN + y * STRIDE + end - lanes);
            let steps = K::mask(simd, (open & open >> 1) >> x).select(self.steps_into(simd, West, here), far);
            let old = K::load(simd, &self.costs, here);
            if let Some(costs) = scan_left::<S, K>(old, steps, std::mem::replace(&mut carry, old[0])) {
                K::store(costs, &mut self.costs, here);
                leftward |= costs.simd_lt(old).to_bitmask() << x;
                carry = costs[0];
            }
            end = x;
        }
        leftward | rightward
    }

    /// The sides from which a step leads to a slot at this cost. What it says of one beyond the cell means nothing.
    #[inline(always)]
    pub(crate) fn fitting(&self, slot: usize, cost: K) -> Directions {
        let around: &[K; 2 * STRIDE + 3] =
            self.costs[MARGIN + slot - STRIDE - 1..].first_chunk().expect("there is a margin");
        let step = |side: Direction| self.steps[(MARGIN + slot).wrapping_add(self.planes[side.opposite() as usize])];
        let fits = |side: Direction, step: K| {
            let (dx, dy) = side.delta();
            u8::from(around[(dy + 1) as usize * STRIDE + (dx + 1) as usize] + step == cost) << side as u8
        };
        let Some(exits) = self.exits else {
            return Directions(Direction::ALL.into_iter().fold(0, |sides, side| sides | fits(side, step(side))));
        };
        let four = |first: Direction| {
            let step = step(first);
            fits(first, step) | fits(first.turned(2), step) | fits(first.turned(4), step) | fits(first.turned(6), step)
        };
        if self.corners.is_none() {
            return Directions(four(North));
        }
        let row = |y: usize| (self.rows[y % STRIDE] >> (slot % STRIDE - 1) & 0b111) as usize;
        let (y, sides) = (slot / STRIDE, Directions(four(North) | four(NorthEast)));
        sides & exits[row(y - 1) | row(y) << 3 | row(y + 1) << 6]
    }

    /// The costs of a row of the cell, counted from 0. Those of walls are far.
    #[inline]
    pub(crate) fn row(&self, y: usize) -> &[K] {
        &self.costs[MARGIN + (y + 1) * STRIDE + 1..][..self.area.width() as usize]
    }

    /// The cost of an open slot.
    #[inline(always)]
    pub(crate) fn cost(&self, slot: usize) -> K {
        self.costs[MARGIN + slot]
    }
}

/// Sorts the steps from 16 tiles into four vectors. Each lane holds a straight step's cost, and above it the next diagonal's.
#[inline(always)]
fn by_direction<S: Simd>(simd: S, tiles: &[[u16; 8]]) -> [u32x16<S>; 4] {
    let mut pairs = [[0; 16]; 4];
    bytemuck::bytes_of_mut(&mut pairs).copy_from_slice(bytemuck::cast_slice(tiles));
    let [a, b, c, d] = [0, 1, 2, 3].map(|part| u32x16::from_slice(simd, &pairs[part]));
    let (even, odd) = ([a.unzip_low(b), c.unzip_low(d)], [a.unzip_high(b), c.unzip_high(d)]);
    let sorted =
        [even[0].unzip_low(even[1]), odd[0].unzip_low(odd[1]), even[0].unzip_high(even[1]), odd[0].unzip_high(odd[1])];
    if cfg!(target_endian = "big") { sorted.map(|pair| pair << 16 | pair >> 16) } else { sorted }
}

macro_rules! prefix_scan {
    ($name:ident, $shift:ident) => {
        /// Improves each lane from all those before it, and from `carry` before the first, if any can be improved.
        /// `steps` leads into each lane.
        ///
        /// Each round doubles how far back a lane has looked, and how many steps its entry in `steps` adds up.
        #[inline(always)]
        fn $name<S: Simd, K: Key>(old: K::Lanes<S>, steps: K::Lanes<S>, carry: K) -> Option<K::Lanes<S>> {
            let offers = old.$shift::<1>(carry) + steps;
            if !offers.simd_lt(old).any_true() {
                return None;
            }
            let costs = old.min(offers);
            let costs = costs.min(costs.$shift::<1>(K::FAR) + steps);
            let steps = (steps + steps.$shift::<1>(K::ZERO)).min(K::FAR);
            let costs = costs.min(costs.$shift::<2>(K::FAR) + steps);
            let steps = (steps + steps.$shift::<2>(K::ZERO)).min(K::FAR);
            let costs = costs.min(costs.$shift::<4>(K::FAR) + steps);
            if K::Lanes::<S>::LEN <= 8 {
                return Some(costs);
            }
            let steps = (steps + steps.$shift::<4>(K::ZERO)).min(K::FAR);
            Some(costs.min(costs.$shift::<8>(K::FAR) + steps))
        }
    };
}

prefix_scan!(scan_right, shift_elements_right);
prefix_scan!(scan_left, shift_elements_left);

/// Where each vector begins, from the first that holds one of some tiles of a row to the last.
#[inline(always)]
fn vectors_of<S: Simd, K: Key>(tiles: u64) -> impl DoubleEndedIterator<Item = usize> {
    let lanes = K::Lanes::<S>::LEN;
    let end = (u64::BITS - tiles.leading_zeros()) as usize;
    (tiles.trailing_zeros() as usize / lanes..end.div_ceil(lanes)).map(move |vector| vector * lanes)
}
