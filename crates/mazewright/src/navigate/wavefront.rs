//! The inner loop that the tuned search and field on terrain share: A* on buckets, a batch of tiles at a time.
//!
//! No branch of an expansion depends on the map. The three rows round a tile are three small vectors, written whether
//! they improved or not, and a mask says which neighbours to queue. The tiles of a batch do not wait for each other, so
//! their cache misses overlap.
//!
//! The queue sorts only to about a step. Costs are exact all the same, because a tile is queued again whenever it
//! improves, and a search ends only when nothing queued could beat its bound.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::ground::Ground;
use crate::base::error::Result;
use crate::base::geometry::{Direction, Directions};
use crate::base::moves::Moves;
use crate::map::grid::Grid;
use crate::store::bits::ones;
use crate::store::key::Key;
use crate::store::limits::grow;
use crate::store::ring::Ring;
use crate::store::simd::dispatch;

const BATCH: usize = 32;
/// Wasm's vectors take several instructions to widen, compare and select, which four neighbours do not repay.
const SCALARS_ARE_FASTER: bool = cfg!(target_arch = "wasm32");

/// What a search is looking for.
pub(crate) trait Guide {
    /// Whether costs are those of walking to the seeds, and not from them.
    const IS_BACKWARD: bool;

    /// A consistent lower bound on what remains.
    fn estimate(&self, slot: usize) -> u64;

    /// Asked only where the estimate is 0.
    fn is_goal(&self, slot: usize) -> bool;

    fn listens(&self) -> bool;

    /// If it listens, it is told each slot that is expanded, and those that this has improved, with their costs.
    fn expanded(&mut self, slot: usize, improved: &mut dyn Iterator<Item = (usize, u64)>);
}

/// Reaches every tile from which one can walk to a seed.
pub(crate) struct Flood;

impl Guide for Flood {
    const IS_BACKWARD: bool = true;

    #[inline(always)]
    fn estimate(&self, _: usize) -> u64 {
        0
    }

    #[inline(always)]
    fn is_goal(&self, _: usize) -> bool {
        false
    }

    #[inline(always)]
    fn listens(&self) -> bool {
        false
    }

    fn expanded(&mut self, _: usize, _: &mut dyn Iterator<Item = (usize, u64)>) {}
}

/// Why a stretch of work ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Halt {
    /// Nothing is queued.
    Empty,
    /// Nothing that is queued could beat the bound.
    Bound,
    Budget,
}

#[derive(Clone, Default)]
pub(crate) struct Wavefront<K> {
    moves: Moves,
    /// Each slot's cost with every bit flipped, so that fresh zeroed memory means "not reached".
    flipped: Vec<K>,
    /// Slots, each with the cost that it had when it was queued.
    queue: Ring<(u32, K)>,
    /// How many low bits of a key its bucket ignores.
    shift: u32,
    /// Every slot that has a cost, some of them several times.
    reached: Vec<u32>,
    batch: [(u32, K); BATCH],
    /// The part of the batch that is still to be expanded.
    waiting: Range<usize>,
    /// For each tile of the batch, a bit for each of [`AROUND`] that it has improved and that is still to be queued.
    news: [u8; BATCH],
    /// Only totals below this are of use.
    bound: u64,
    goal: Option<usize>,
}

/// The tiles round a slot in reading order, except that the last takes the place of the slot itself.
const AROUND: [Direction; 8] = {
    use Direction::*;
    [NorthWest, North, NorthEast, West, SouthEast, East, SouthWest, South]
};

/// For each set of directions, the lanes of the three rows that it holds, four bits to a row.
static LANES: [u16; 256] = {
    let mut table = [0; 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        let direction = Direction::from_index(entry as u8);
        let (dx, dy) = direction.delta();
        table[entry / 8] |= (Directions((entry / 8) as u8).has(direction) as u16) << (4 * dy + dx + 5);
        entry += 1;
    }
    table
};

/// Offers a way to the four neighbours of a slot, with no branch. Returns a bit for each of [`AROUND`] that improved.
#[inline(always)]
fn improve_straight<K: Key, G: Guide>(flipped: &mut [K], ground: &Ground<'_>, slot: usize, cost: K, length: K) -> u8 {
    let exits = ground.exits(slot);
    let mut improved = 0;
    for (bit, next) in [(1, slot - ground.stride), (3, slot - 1), (5, slot + 1), (7, slot + ground.stride)] {
        let terrain = ground.cost(if G::IS_BACKWARD { slot } else { next });
        let (offer, old) = (!K::of(cost.wide() + terrain * length.wide()), flipped[next]);
        let is_better = exits.has(AROUND[bit]) & (offer.wide() > old.wide());
        flipped[next] = std::hint::select_unpredictable(is_better, offer, old);
        improved |= u8::from(is_better) << bit;
    }
    improved
}

impl<K: Key> Wavefront<K> {
    /// Forgets the last search. The next has no total below `lowest`, and no use for one of `bound` or more.
    pub(crate) fn reset(&mut self, grid: &Grid, moves: Moves, lowest: u64, bound: u64) -> Result<()> {
        if self.reached.len() > self.flipped.len() / 16 {
            self.flipped.fill(K::ZERO);
        } else {
            self.reached.iter().for_each(|&slot| self.flipped[slot as usize] = K::ZERO);
        }
        self.reached.clear();
        self.news = [0; BATCH];
        self.waiting = 0..0;
        self.goal = None;
        self.moves = moves;
        grow(&mut self.flipped, grid.layout().slots() + 1)?;
        self.bound = bound.min(K::scale(moves).limit);
        self.shift = (K::scale(moves).straight * u64::from(grid.cheapest())).ilog2();
        self.queue.reset(lowest >> self.shift, self.span(grid));
        Ok(())
    }

    /// How many buckets one step can lead ahead.
    fn span(&self, grid: &Grid) -> usize {
        let dearest_rise = (u64::from(grid.dearest()) + u64::from(grid.cheapest())) * K::scale(self.moves).diagonal;
        (dearest_rise >> self.shift) as usize + 2
    }

    pub(crate) fn seed(&mut self, slot: usize, guide: &impl Guide) {
        self.flipped[slot] = !K::ZERO;
        self.queue(slot as u32, guide);
    }

    /// Takes each expansion off `budget`. Since the last stretch, tiles that it has not reached may have got dearer.
    pub(crate) fn run(&mut self, grid: &Grid, guide: &mut impl Guide, budget: &mut u64) -> Halt {
        self.queue.widen(self.span(grid));
        let ground = Ground::land_of(grid, self.moves);
        dispatch!(K, simd => self.run_with(simd, &ground, guide, budget))
    }

    #[inline(always)]
    fn run_with<S: Simd>(&mut self, simd: S, ground: &Ground<'_>, guide: &mut impl Guide, budget: &mut u64) -> Halt {
        let offsets = AROUND.map(|direction| ground.step(0, direction) as u32);
        loop {
            let allowed = (self.waiting.len() as u64).min(*budget);
            *budget -= allowed;
            self.expand(simd, ground, guide, allowed as usize);
            let news = self.news;
            if !self.waiting.is_empty() {
                // What is improved and not yet queued must be listed too, to be traced to and to be cleared.
                for (&(slot, _), news) in self.batch.iter().zip(news) {
                    self.reached.extend(ones(news.into()).map(|bit| slot.wrapping_add(offsets[bit])));
                }
                return Halt::Budget;
            }
            for (group, &news) in news.as_chunks().0.iter().enumerate() {
                for bit in ones(u64::from_le_bytes(news)) {
                    self.queue(self.batch[8 * group + bit / 8].0.wrapping_add(offsets[bit % 8]), guide);
                }
            }
            self.news = [0; BATCH];
            if let Some(halt) = self.take_batch(guide) {
                return halt;
            }
        }
    }

    #[inline(always)]
    fn take_batch(&mut self, guide: &impl Guide) -> Option<Halt> {
        let Some((priority, items)) = self.queue.front() else { return Some(Halt::Empty) };
        if priority << self.shift >= self.bound {
            return Some(Halt::Bound);
        }
        let is_last_bucket = (priority + 1) << self.shift > self.bound;
        let rest = items.len().saturating_sub(BATCH);
        let flipped = &self.flipped[..];
        let mut taken = 0;
        for &(slot, cost) in &items[rest..] {
            let is_of_use = !is_last_bucket || cost.wide() + guide.estimate(slot as usize) < self.bound;
            self.batch[taken % BATCH] = (slot, cost);
            taken += usize::from(is_of_use & (flipped[slot as usize] == !cost));
        }
        items.truncate(rest);
        self.waiting = 0..taken;
        None
    }

    #[inline(always)]
    fn expand<S: Simd, G: Guide>(&mut self, simd: S, ground: &Ground<'_>, guide: &mut G, tiles: usize) {
        let scale = K::scale(self.moves);
        let corner_row =
            K::Row::<S>::from_fn(simd, |lane| K::of(if lane == 1 { scale.straight } else { scale.diagonal }));
        let middle_row = K::Row::<S>::splat(simd, K::of(scale.straight));
        let (flipped, stride) = (&mut self.flipped[..], ground.stride);
        let pays_ahead = !G::IS_BACKWARD && !ground.surcharges.is_empty();
        for index in self.waiting.start..self.waiting.start + tiles {
            let (slot, cost) = self.batch[index % BATCH];
            let slot = slot as usize;
            let news = if SCALARS_ARE_FASTER && self.moves == Moves::Four {
                improve_straight::<K, G>(flipped, ground, slot, cost, K::of(scale.straight))
            } else {
                let legal = u64::from(LANES[usize::from(ground.exits(slot).0)]);
                let first = slot - stride - 1;
                let known = &mut flipped[first..][..2 * stride + 4];
                let surcharges = if pays_ahead { &ground.surcharges[first..][..2 * stride + 4] } else { &[] };
                let own_cost = K::Row::<S>::splat(simd, K::of(if G::IS_BACKWARD { ground.cost(slot) } else { 1 }));
                let mut improved = 0;
                for row in 0..3 {
                    let lengths = if row == 1 { middle_row } else { corner_row };
                    let mut terrain = own_cost;
                    if pays_ahead {
                        let surcharges = &surcharges[row * stride..][..4];
                        terrain += K::Row::<S>::from_fn(simd, |lane| K::of(surcharges[lane].into()));
                    }
                    let known = &mut known[row * stride..][..4];
                    let (old, offers) =
                        (K::Row::<S>::from_slice(simd, known), K::Row::<S>::splat(simd, !cost) - terrain * lengths);
                    let is_better = offers.simd_gt(old) & SimdMask::from_bitmask(simd, legal >> (4 * row));
                    is_better.select(offers, old).store_slice(known);
                    improved |= is_better.to_bitmask() << (3 * row);
                }
                (improved | improved >> 8 << 4) as u8
            };
            self.news[index % BATCH] = news;
            if guide.listens() {
                let slots = ones(news.into()).map(|bit| ground.step(slot, AROUND[bit]));
                guide.expanded(slot, &mut slots.map(|slot| (slot, (!flipped[slot]).wide())));
            }
        }
        self.waiting.start += tiles;
    }

    #[inline(always)]
    fn queue(&mut self, slot: u32, guide: &impl Guide) {
        let cost = !self.flipped[slot as usize];
        let estimate = guide.estimate(slot as usize);
        if estimate == 0 && guide.is_goal(slot as usize) && cost.wide() < self.bound {
            self.bound = cost.wide();
            self.goal = Some(slot as usize);
        }
        self.reached.push(slot);
        self.queue.push((cost.wide() + estimate) >> self.shift, (slot, cost));
    }

    /// The cheapest goal so far.
    pub(crate) fn goal(&self) -> Option<usize> {
        self.goal
    }

    /// The least cost found for a slot. It is final if it is below the bound, with its estimate, when the search ends.
    #[inline(always)]
    pub(crate) fn cost(&self, slot: usize) -> Option<u64> {
        Some(self.flipped[slot]).filter(|&flipped| flipped != K::ZERO).map(|flipped| (!flipped).wide())
    }

    /// Every slot that has a cost, some of them several times.
    pub(crate) fn reached(&self) -> &[u32] {
        &self.reached
    }
}
