//! The inner loop that the tuned search and field share: A* on buckets, a batch of tiles at a time.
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
use crate::store::bits::ones;
use crate::store::key::{Key, MOST_LANES};
use crate::store::limits::grow;
use crate::store::ring::Ring;
use crate::store::simd::dispatch;

const BATCH: usize = 32;
/// A step that leads more buckets ahead than this goes to the ring's heap.
const MOST_SPAN: u64 = 4000;
/// Wasm's vectors take several instructions to widen, compare and select, which four neighbours do not repay.
const SCALARS_ARE_FASTER: bool = cfg!(target_arch = "wasm32");

/// What a search is looking for.
pub(crate) trait Guide {
    /// Whether costs are those of walking to the seeds, and not from them.
    const IS_BACKWARD: bool;

    /// A consistent lower bound on what remains.
    fn estimate(&self, slot: usize) -> u64;

    /// The same for as many of these slots as a vector has lanes.
    fn estimates<S: Simd, K: Key>(&self, simd: S, slots: &[u32; MOST_LANES]) -> K::Lanes<S>;

    /// It can be true only where the estimate is 0, and of no flood.
    fn is_goal(&self, slot: usize) -> bool;

    fn listens(&self) -> bool;

    /// If it listens, it is told each slot that is expanded.
    fn expanded(&mut self, _: usize) {}

    /// It is then told those that a slot has improved, with their costs.
    fn improved(&mut self, _: usize, _: &mut dyn Iterator<Item = (usize, u64)>) {}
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
    fn estimates<S: Simd, K: Key>(&self, simd: S, _: &[u32; MOST_LANES]) -> K::Lanes<S> {
        K::Lanes::<S>::splat(simd, K::ZERO)
    }

    #[inline(always)]
    fn is_goal(&self, _: usize) -> bool {
        false
    }

    #[inline(always)]
    fn listens(&self) -> bool {
        false
    }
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
pub(crate) struct Wavefront<K: Copy> {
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
    staged: Box<Staged<K>>,
    /// Only totals below this are of use.
    bound: u64,
    goal: Option<usize>,
    /// What was taken off the queue because its total is just the bound.
    ties: Vec<(u32, K)>,
    admits_ties: bool,
}

/// What one stage of a batch leaves for the next.
#[derive(Clone)]
struct Staged<K> {
    /// From the step table, for each tile of the batch.
    steps: [[u16; 8]; BATCH],
    /// For each slot that the batch has improved.
    costs: [K; 8 * BATCH],
    estimates: [K; 8 * BATCH],
}

impl<K: Copy + Default> Default for Staged<K> {
    fn default() -> Self {
        Self { steps: [[0; 8]; BATCH], costs: [K::default(); 8 * BATCH], estimates: [K::default(); 8 * BATCH] }
    }
}

/// The tiles round a slot in reading order, except that the last takes the place of the slot itself.
const AROUND: [Direction; 8] = {
    use Direction::*;
    [NorthWest, North, NorthEast, West, SouthEast, East, SouthWest, South]
};

/// The number of the direction in each lane of the three rows.
const SIDES: [[Option<usize>; 4]; 3] =
    [[Some(7), Some(0), Some(1), None], [Some(6), None, Some(2), None], [Some(5), Some(4), Some(3), None]];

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
        let terrain = u64::from(ground.cost(if G::IS_BACKWARD { slot } else { next }));
        let (offer, old) = (!K::of(cost.wide() + terrain * length.wide()), flipped[next]);
        let is_better = exits.has(AROUND[bit]) & (offer.wide() > old.wide());
        flipped[next] = std::hint::select_unpredictable(is_better, offer, old);
        improved |= u8::from(is_better) << bit;
    }
    improved
}

impl<K: Key> Wavefront<K> {
    /// Whether a cost below the limit and any one step fit in a key together.
    pub(crate) fn suits(ground: &Ground<'_>) -> bool {
        u64::from(ground.dearest) * K::scale(ground.moves).diagonal <= K::FAR.wide() / 2
    }

    /// Forgets the last search. The next has no total below `lowest`, and no use for one of `bound` or more.
    pub(crate) fn reset(&mut self, ground: &Ground<'_>, lowest: u64, bound: u64) -> Result<()> {
        if self.reached.len() > self.flipped.len() / 16 {
            self.flipped.fill(K::ZERO);
        } else {
            self.reached.iter().for_each(|&slot| self.flipped[slot as usize] = K::ZERO);
        }
        self.reached.clear();
        self.news = [0; BATCH];
        self.waiting = 0..0;
        self.goal = None;
        self.ties.clear();
        self.admits_ties = false;
        grow(&mut self.flipped, ground.grid.layout().slots() + 1)?;
        let scale = K::scale(ground.moves);
        self.bound = bound.min(scale.limit);
        self.shift = (scale.straight * u64::from(ground.low_cost())).ilog2();
        let dearest_rise = (u64::from(ground.dearest) + u64::from(ground.cheapest)) * scale.diagonal;
        self.queue.reset(lowest >> self.shift, ((dearest_rise >> self.shift) + 2).min(MOST_SPAN) as usize);
        Ok(())
    }

    pub(crate) fn seed(&mut self, slot: usize, estimate: u64, guide: &impl Guide) {
        self.flipped[slot] = !K::ZERO;
        self.queue(slot as u32, estimate, guide);
    }

    /// Makes a search that has found its goal go on, through the totals that tie with it.
    pub(crate) fn run_through_ties(&mut self, ground: &Ground<'_>, guide: &mut impl Guide, budget: &mut u64) -> Halt {
        if !std::mem::replace(&mut self.admits_ties, true) {
            let priority = self.bound >> self.shift;
            self.queue.rewind(priority);
            self.ties.drain(..).for_each(|tie| self.queue.push(priority, tie));
            self.bound += 1;
        }
        self.run(ground, guide, budget)
    }

    /// Takes each expansion off `budget`. The keys must [suit](Self::suits) the ground.
    pub(crate) fn run(&mut self, ground: &Ground<'_>, guide: &mut impl Guide, budget: &mut u64) -> Halt {
        dispatch!(K, simd => self.run_with(simd, ground, guide, budget))
    }

    #[inline(always)]
    fn run_with<S: Simd>(&mut self, simd: S, ground: &Ground<'_>, guide: &mut impl Guide, budget: &mut u64) -> Halt {
        let offsets = AROUND.map(|direction| ground.step(0, direction) as u32);
        loop {
            let allowed = (self.waiting.len() as u64).min(*budget);
            *budget -= allowed;
            self.expand(simd, ground, guide, allowed as usize);
            if ground.grid.has_far_moves() {
                for index in self.waiting.start - allowed as usize..self.waiting.start {
                    let (slot, cost) = self.batch[index % BATCH];
                    if ground.far.has(slot as usize) {
                        self.take_far_moves(ground, guide, slot as usize, cost);
                    }
                }
            }
            let news = self.news;
            if !self.waiting.is_empty() {
                // What is improved and not yet queued must be listed too, to be traced to and to be cleared.
                for (&(slot, _), news) in self.batch.iter().zip(news) {
                    self.reached.extend(ones(news.into()).map(|bit| slot.wrapping_add(offsets[bit])));
                }
                return Halt::Budget;
            }
            let first = self.reached.len();
            for (group, &news) in news.as_chunks().0.iter().enumerate() {
                let slot = |bit: usize| self.batch[8 * group + bit / 8].0.wrapping_add(offsets[bit % 8]);
                for bit in ones(u64::from_le_bytes(news)) {
                    self.reached.push(slot(bit));
                }
            }
            self.queue_reached(simd, first, guide);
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
            self.batch[taken % BATCH] = (slot, cost);
            taken += usize::from(flipped[slot as usize] == !cost);
        }
        items.truncate(rest);
        self.waiting = 0..if is_last_bucket { self.keep_below_bound(taken, guide) } else { taken };
        None
    }

    /// Thins out the first tiles of the batch, and returns how many are left.
    #[inline(never)]
    fn keep_below_bound(&mut self, tiles: usize, guide: &impl Guide) -> usize {
        let mut kept = 0;
        for index in 0..tiles {
            let (slot, cost) = self.batch[index];
            let total = cost.wide() + guide.estimate(slot as usize);
            self.ties.extend((total == self.bound).then_some((slot, cost)));
            self.batch[kept] = (slot, cost);
            kept += usize::from(total < self.bound);
        }
        kept
    }

    #[inline(always)]
    fn expand<S: Simd, G: Guide>(&mut self, simd: S, ground: &Ground<'_>, guide: &mut G, tiles: usize) {
        let scale = K::scale(ground.moves);
        let corner_row =
            K::Row::<S>::from_fn(simd, |lane| K::of(if lane == 1 { scale.straight } else { scale.diagonal }));
        let middle_row = K::Row::<S>::splat(simd, K::of(scale.straight));
        let (flipped, stride) = (&mut self.flipped[..], ground.stride);
        let (indices, steps) = (self.waiting.start..self.waiting.start + tiles, &mut self.staged.steps);
        // In a loop of their own, the reads of the table all overlap.
        for index in indices.clone().take_while(|_| !ground.costs.is_empty()) {
            let slot = self.batch[index % BATCH].0 as usize;
            steps[index % BATCH] = if G::IS_BACKWARD { ground.entries(slot) } else { ground.costs[slot] };
        }
        for index in indices {
            let (slot, cost) = self.batch[index % BATCH];
            let slot = slot as usize;
            let news = if SCALARS_ARE_FASTER && ground.moves.corners().is_none() && ground.costs.is_empty() {
                improve_straight::<K, G>(flipped, ground, slot, cost, K::of(scale.straight))
            } else {
                let first = slot - stride - 1;
                let known = &mut flipped[first..][..2 * stride + 4];
                let has_table = !ground.costs.is_empty();
                let (mut terrains, mut legal) = ([K::Row::<S>::splat(simd, K::of(1)); 3], u64::MAX);
                if has_table {
                    let costs = &steps[index % BATCH];
                    for (row, terrain) in terrains.iter_mut().enumerate() {
                        *terrain = K::Row::<S>::from_fn(simd, |lane| {
                            K::of(SIDES[row][lane].map_or(0, |side| costs[side].into()))
                        });
                    }
                } else {
                    legal = LANES[usize::from(ground.exits(slot).0)].into();
                    if G::IS_BACKWARD {
                        terrains = [K::Row::<S>::splat(simd, K::of(ground.cost(slot).into())); 3];
                    } else if !ground.surcharges.is_empty() {
                        let surcharges = &ground.surcharges[first..][..2 * stride + 4];
                        for (row, terrain) in terrains.iter_mut().enumerate() {
                            let surcharges = &surcharges[row * stride..][..4];
                            *terrain += K::Row::<S>::from_fn(simd, |lane| K::of(surcharges[lane].into()));
                        }
                    }
                }
                let mut improved = 0;
                for row in 0..3 {
                    let lengths = if row == 1 { middle_row } else { corner_row };
                    let terrain = terrains[row];
                    let known = &mut known[row * stride..][..4];
                    let (old, offers) =
                        (K::Row::<S>::from_slice(simd, known), K::Row::<S>::splat(simd, !cost) - terrain * lengths);
                    let is_better = offers.simd_gt(old)
                        & terrain.simd_gt(K::ZERO)
                        & SimdMask::from_bitmask(simd, legal >> (4 * row));
                    is_better.select(offers, old).store_slice(known);
                    improved |= is_better.to_bitmask() << (3 * row);
                }
                (improved | improved >> 8 << 4) as u8
            };
            self.news[index % BATCH] = news;
            if guide.listens() {
                let slots = ones(news.into()).map(|bit| ground.step(slot, AROUND[bit]));
                guide.expanded(slot);
                guide.improved(slot, &mut slots.map(|slot| (slot, (!flipped[slot]).wide())));
            }
        }
        self.waiting.start += tiles;
    }

    #[inline(never)]
    fn take_far_moves<G: Guide>(&mut self, ground: &Ground<'_>, guide: &mut G, slot: usize, cost: K) {
        for (next, step) in ground.graph().far_moves(slot, G::IS_BACKWARD) {
            // A cost that is cut down to far is still past every bound.
            let offer = K::at_most_far(cost.wide() + step.key_on(K::scale(ground.moves)));
            if !offer > self.flipped[next] {
                self.flipped[next] = !offer;
                self.queue(next as u32, guide.estimate(next), guide);
                guide.improved(slot, &mut std::iter::once((next, offer.wide())));
            }
        }
    }

    fn queue(&mut self, slot: u32, estimate: u64, guide: &impl Guide) {
        let cost = !self.flipped[slot as usize];
        self.check_for_goal(slot as usize, guide);
        self.reached.push(slot);
        self.queue.push((cost.wide() + estimate) >> self.shift, (slot, cost));
    }

    /// Queues the slots that have been reached, from the one in this place on.
    #[inline(always)]
    fn queue_reached<S: Simd, G: Guide>(&mut self, simd: S, first: usize, guide: &G) {
        let (end, lanes) = (self.reached.len(), K::Lanes::<S>::LEN);
        let Some(&last) = self.reached.last() else { return };
        self.reached.extend([last; MOST_LANES]);
        let Staged { costs, estimates, .. } = &mut *self.staged;
        let slots = &self.reached[first..];
        for (cost, &slot) in costs.iter_mut().zip(&slots[..end - first]) {
            *cost = !self.flipped[slot as usize];
        }
        let mut may_be_goal = false;
        for place in (0..end - first).step_by(lanes) {
            let vector = guide.estimates::<S, K>(simd, slots[place..].first_chunk().expect("they are padded"));
            may_be_goal |= vector.simd_eq(K::ZERO).any_true();
            K::store(vector, estimates, place);
        }
        let items = slots[..end - first].iter().zip(&*costs).zip(&*estimates);
        self.queue.extend(
            items.map(|((&slot, &cost), estimate)| ((cost.wide() + estimate.wide()) >> self.shift, (slot, cost))),
        );
        self.reached.truncate(end);
        if may_be_goal && !G::IS_BACKWARD {
            (first..end).for_each(|place| self.check_for_goal(self.reached[place] as usize, guide));
        }
    }

    #[inline(always)]
    fn check_for_goal(&mut self, slot: usize, guide: &impl Guide) {
        if guide.is_goal(slot) && (!self.flipped[slot]).wide() < self.bound && !self.admits_ties {
            self.bound = (!self.flipped[slot]).wide();
            self.goal = Some(slot);
        }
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
