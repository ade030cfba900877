//! A* over the border tiles, a cell at a time.
//!
//! The queue holds cells, by the least total of their *pending* tiles: those that a twin has improved, and whose rows
//! are still to be applied. A visit applies the rows of all that are near that total together, so their cache misses
//! overlap. That is slightly out of order, and exact all the same: a tile is pending again whenever it improves.
//!
//! Invariant: apart from its pending tiles, a cell's costs cannot be improved across that cell.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fearless_simd::prelude::*;

use super::border_set::BorderSet;
use super::cell::{Cell, MOST_BORDERS};
use super::estimate::Estimate;
use super::network::Network;
use crate::store::bits::low_bits;
use crate::store::key::{Key, MOST_LANES};
use crate::store::simd::dispatch;

/// A visit takes the totals within this many of the cell's dearest steps.
const SLACK_STEPS: u64 = 4;
const MOST_COLUMNS: usize = MOST_BORDERS * MOST_BORDERS + MOST_LANES;
const NONE: u32 = u32::MAX;

/// What a search is for.
#[derive(Clone, Copy)]
pub(super) struct Errand<'a, K> {
    pub(super) network: &'a Network<K>,
    pub(super) estimate: Estimate<'a, K>,
    /// Whether costs are those of walking to the seeds, and not from them.
    pub(super) is_backward: bool,
    /// A cell, and the costs from its border tiles to a goal.
    pub(super) goal: Option<(usize, &'a [K])>,
    /// How far past the goal's cost the bound stays. With 1, every tile on any cheapest route gets its true cost.
    pub(super) margin: K,
}

/// Which rows a visit to a cell applies.
enum Visit<'a, K> {
    /// Those that are listed already, of this row or else of the cell's matrix.
    Seed(Option<&'a [K]>),
    Pending,
}

/// A cell that the search has reached.
#[derive(Clone, Copy)]
struct Reached<K> {
    cell: u32,
    /// Where its costs begin in `numbers`. Its estimates follow them.
    first: u32,
    has_estimates: bool,
    /// Its total in the queue, or [`Key::FAR`].
    queued: K,
    pending: BorderSet,
    /// Its last entry in `applied`.
    last_applied: u32,
}

/// A row that was applied.
#[derive(Clone, Copy)]
struct Applied<K> {
    border: u32,
    /// The one before it in the same cell.
    earlier: u32,
    cost: K,
}

#[derive(Clone, Default)]
pub(super) struct Search<K> {
    /// Each cell's place in `reached`. An entry counts only if that really is the cell, so nothing needs clearing.
    places: Vec<u32>,
    reached: Vec<Reached<K>>,
    numbers: Vec<K>,
    /// Totals, and places. Among ties the cell reached last comes first, which dives toward a goal.
    queue: BinaryHeap<(Reverse<K>, u32)>,
    /// The rows of one visit: where each begins, and the cost that is added to it.
    rows: Vec<(usize, K)>,
    /// Columns of a matrix, copied out as rows.
    columns: Vec<K>,
    /// Kept only on the way to a goal.
    applied: Vec<Applied<K>>,
    /// Only totals below this are of use. It falls as the goal is reached more cheaply.
    pub(super) bound: K,
}

/// How many numbers a row takes here: whole vectors, and one more to read past its end.
fn padded(borders: usize) -> usize {
    borders.next_multiple_of(MOST_LANES) + MOST_LANES
}

impl<K: Key> Search<K> {
    /// A search with room for every cell, so that its memory need not double.
    pub(super) fn for_whole(network: &Network<K>) -> Self {
        let numbers = Vec::with_capacity(Self::numbers_for(&network.cells));
        Self {
            numbers,
            reached: Vec::with_capacity(network.cells.len()),
            columns: Vec::with_capacity(MOST_COLUMNS),
            ..Self::default()
        }
    }

    fn numbers_for(cells: &[Cell]) -> usize {
        MOST_LANES + cells.iter().map(|cell| 2 * padded(cell.borders.len())).sum::<usize>()
    }

    /// The memory of [`for_whole`](Self::for_whole), with a queue.
    pub(super) fn bytes_for(cells: &[Cell]) -> usize {
        (Self::numbers_for(cells) + MOST_COLUMNS) * size_of::<K>() + cells.len() * (size_of::<Reached<K>>() + 64)
    }

    pub(super) fn reset(&mut self, network: &Network<K>, bound: K) {
        self.places.resize(self.places.len().max(network.cells.len()), 0);
        self.reached.clear();
        self.numbers.clear();
        // The first cell's first border tile has something before it to read.
        self.numbers.resize(MOST_LANES, K::FAR);
        self.queue.clear();
        self.applied.clear();
        self.bound = bound;
    }

    /// Begins with the costs of walking to a cell's border tiles, followed by a vector of padding.
    pub(super) fn seed_costs(&mut self, errand: &Errand<'_, K>, cell: usize, costs: &[K]) {
        self.rows.clear();
        self.rows.push((0, K::ZERO));
        self.seed(errand, cell, Some(costs));
    }

    /// Begins on some border tiles of a cell, each at a cost.
    pub(super) fn seed_borders(
        &mut self,
        errand: &Errand<'_, K>,
        cell: usize,
        seeds: impl Iterator<Item = (usize, K)>,
    ) {
        let borders = errand.network.cells[cell].borders.len();
        self.rows.clear();
        self.rows.extend(seeds.map(|(border, cost)| (border * borders, cost)));
        self.seed(errand, cell, None);
    }

    fn seed(&mut self, errand: &Errand<'_, K>, cell: usize, own_row: Option<&[K]>) {
        if !errand.network.cells[cell].borders.is_empty() {
            let place = self.reach(errand.network, cell);
            self.visit(errand, place, Visit::Seed(own_row));
        }
    }

    /// Works until nothing that is queued could beat the bound.
    pub(super) fn run(&mut self, errand: &Errand<'_, K>) {
        while let Some((Reverse(total), place)) = self.queue.pop().filter(|entry| entry.0.0 < self.bound) {
            if total == self.reached[place as usize].queued {
                self.visit(errand, place as usize, Visit::Pending);
            }
        }
    }

    fn visit(&mut self, errand: &Errand<'_, K>, place: usize, visit: Visit<'_, K>) {
        dispatch!(K, simd => {
            self.estimate(simd, errand, place);
            let own_row = match visit {
                Visit::Seed(own_row) => own_row,
                Visit::Pending => {
                    self.choose_rows(simd, errand, place);
                    None
                }
            };
            self.apply(simd, errand, place, own_row);
        });
        if !errand.network.cells[self.reached[place].cell as usize].jumps[usize::from(errand.is_backward)].is_empty() {
            self.jump(errand, place);
        }
    }

    /// Offers the costs of a cell's border tiles to the other ends of their far moves.
    #[inline(never)]
    fn jump(&mut self, errand: &Errand<'_, K>, place: usize) {
        let (cells, scale) = (&errand.network.cells, K::scale(errand.network.moves));
        let (cell, first) = (&cells[self.reached[place].cell as usize], self.reached[place].first as usize);
        for jump in &cell.jumps[usize::from(errand.is_backward)] {
            let mine = first + usize::from(jump.mine);
            if self.numbers[mine] + self.numbers[mine + padded(cell.borders.len())] >= self.bound {
                continue;
            }
            let offer = K::at_most_far(self.numbers[mine].wide() + jump.cost.key_on(scale));
            let other = self.reach(errand.network, jump.cell as usize);
            dispatch!(K, simd => self.estimate(simd, errand, other));
            let theirs = self.reached[other].first as usize + usize::from(jump.theirs);
            let total = offer + self.numbers[theirs + padded(cells[jump.cell as usize].borders.len())];
            if offer < self.numbers[theirs] && total < self.bound {
                self.numbers[theirs] = offer;
                self.reached[other].pending.add_run(jump.theirs.into(), 1);
                self.enqueue(other, total);
            }
        }
    }

    #[inline(always)]
    fn place_of(&self, cell: usize) -> Option<usize> {
        let place = self.places[cell] as usize;
        self.reached.get(place).is_some_and(|reached| reached.cell as usize == cell).then_some(place)
    }

    #[inline(always)]
    fn reach(&mut self, network: &Network<K>, cell: usize) -> usize {
        self.place_of(cell).unwrap_or_else(|| self.add(network, cell))
    }

    #[inline(always)]
    fn add(&mut self, network: &Network<K>, cell: usize) -> usize {
        let first = self.numbers.len();
        self.numbers.resize(first + 2 * padded(network.cells[cell].borders.len()), K::FAR);
        self.places[cell] = self.reached.len() as u32;
        self.reached.push(Reached {
            cell: cell as u32,
            first: first as u32,
            has_estimates: false,
            queued: K::FAR,
            pending: BorderSet::default(),
            last_applied: NONE,
        });
        self.reached.len() - 1
    }

    #[inline(always)]
    fn estimate<S: Simd>(&mut self, simd: S, errand: &Errand<'_, K>, place: usize) {
        let reached = &mut self.reached[place];
        if !std::mem::replace(&mut reached.has_estimates, true) {
            let width = padded(errand.network.cells[reached.cell as usize].borders.len());
            let estimates = &mut self.numbers[reached.first as usize + width..][..width - MOST_LANES];
            errand.estimate.write(simd, errand.network, reached.cell as usize, estimates);
        }
    }

    /// Lists the rows of the pending tiles whose turn it is. One that its neighbour on the border leads to needs none.
    #[inline(always)]
    fn choose_rows<S: Simd>(&mut self, simd: S, errand: &Errand<'_, K>, place: usize) {
        let reached = &mut self.reached[place];
        let (cell, first) = (reached.cell as usize, reached.first as usize);
        let sheet = errand.network.sheet(cell);
        let (lanes, width) = (K::Lanes::<S>::LEN, padded(sheet.borders));
        let step = K::scale(errand.network.moves).straight * u64::from(errand.network.cells[cell].dearest);
        let latest = K::of((reached.queued.wide() + SLACK_STEPS * step).min(self.bound.wide() - 1));
        let [from_before, from_after] = match (sheet.steps(), errand.is_backward) {
            ([from_before, from_after], false) => [&from_before[1..], &from_after[1..]],
            ([from_before, from_after], true) => [from_after, &from_before[2..]],
        };
        let mut chosen = BorderSet::default();
        for border in (0..sheet.borders).step_by(lanes) {
            let pending = reached.pending.run(border, lanes);
            if pending == 0 {
                continue;
            }
            let costs = K::load(simd, &self.numbers, first + border);
            let totals = costs + K::load(simd, &self.numbers, first + width + border);
            let due = pending & totals.simd_le(latest).to_bitmask();
            let by_before = K::load(simd, &self.numbers, first + border - 1) + K::load(simd, from_before, border);
            let by_after = K::load(simd, &self.numbers, first + border + 1) + K::load(simd, from_after, border);
            reached.pending.remove_run(border, due);
            chosen.add_run(border, due & costs.simd_lt(by_before.min(by_after)).to_bitmask());
        }
        self.rows.clear();
        chosen.for_each(|border| {
            let cost = self.numbers[first + border];
            self.rows.push((border * sheet.borders, cost));
            if errand.goal.is_some() {
                self.applied.push(Applied { border: border as u32, earlier: reached.last_applied, cost });
                reached.last_applied = self.applied.len() as u32 - 1;
            }
        });
        if let Some((_, to_goal)) = errand.goal.filter(|goal| goal.0 == cell) {
            chosen.for_each(|border| {
                self.bound = self.bound.min(self.numbers[first + border] + to_goal[border] + errand.margin)
            });
        }
    }

    /// Lowers a cell's costs by the rows that are listed, queues what is still pending, and tells the twins.
    #[inline(always)]
    fn apply<S: Simd>(&mut self, simd: S, errand: &Errand<'_, K>, place: usize, own_row: Option<&[K]>) {
        let reached = &mut self.reached[place];
        let (sheet, first) = (errand.network.sheet(reached.cell as usize), reached.first as usize);
        let (lanes, width) = (K::Lanes::<S>::LEN, padded(sheet.borders));
        let matrix = match own_row {
            Some(row) => row,
            None if errand.is_backward => {
                copy_columns(sheet.matrix(), sheet.borders, &mut self.rows, &mut self.columns)
            }
            None => sheet.matrix(),
        };
        let far = K::Lanes::<S>::splat(simd, K::FAR);
        let mut least_pending = far;
        let mut improved = BorderSet::default();
        for border in (0..sheet.borders).step_by(lanes) {
            let mut offered = far;
            for &(row, cost) in &self.rows {
                offered = offered.min(K::load(simd, matrix, row + border) + cost);
            }
            let offered = K::mask(simd, low_bits(sheet.borders - border)).select(offered, far);
            let old = K::load(simd, &self.numbers, first + border);
            let new = old.min(offered);
            new.store_slice(&mut self.numbers[first + border..][..lanes]);
            let totals = new + K::load(simd, &self.numbers, first + width + border);
            improved.add_run(border, (offered.simd_lt(old) & totals.simd_lt(self.bound)).to_bitmask());
            reached.pending.remove_run(border, offered.simd_le(old).to_bitmask());
            least_pending = least_pending.min(K::mask(simd, reached.pending.run(border, lanes)).select(totals, far));
        }
        reached.queued = K::FAR;
        self.enqueue(place, least_pending.reduce_min());
        self.tell_twins(simd, errand.network, place, &improved);
    }

    #[inline(always)]
    fn tell_twins<S: Simd>(&mut self, simd: S, network: &Network<K>, place: usize, improved: &BorderSet) {
        let (cell, first) = (&network.cells[self.reached[place].cell as usize], self.reached[place].first as usize);
        let (lanes, width) = (K::Lanes::<S>::LEN, padded(cell.borders.len()));
        for link in &cell.links {
            let news = improved.run(link.mine.into(), link.len.into());
            if news == 0 {
                continue;
            }
            let other = self.reach(network, link.cell as usize);
            let mut least = K::Lanes::<S>::splat(simd, K::FAR);
            for done in (0..usize::from(link.len)).step_by(lanes) {
                let mine = first + usize::from(link.mine) + done;
                let theirs = self.reached[other].first as usize + usize::from(link.theirs) + done;
                let (offered, old) = (K::load(simd, &self.numbers, mine), K::load(simd, &self.numbers, theirs));
                let is_better = offered.simd_lt(old) & K::mask(simd, news >> done);
                is_better.select(offered, old).store_slice(&mut self.numbers[theirs..][..lanes]);
                // Twins are one tile, so they have one estimate.
                least = least.min(is_better.select(offered + K::load(simd, &self.numbers, mine + width), least));
                self.reached[other].pending.add_run(usize::from(link.theirs) + done, is_better.to_bitmask());
            }
            self.enqueue(other, least.reduce_min());
        }
    }

    #[inline(always)]
    fn enqueue(&mut self, place: usize, total: K) {
        if total < self.reached[place].queued.min(self.bound) {
            self.reached[place].queued = total;
            self.queue.push((Reverse(total), place as u32));
        }
    }

    /// Each cell that has been reached, with the costs of its border tiles and some padding.
    pub(super) fn costs(&self) -> impl Iterator<Item = (usize, &[K])> {
        self.reached.iter().map(|reached| (reached.cell as usize, &self.numbers[reached.first as usize..]))
    }

    pub(super) fn cost(&self, cell: usize, border: usize) -> K {
        self.place_of(cell).map_or(K::FAR, |place| self.numbers[self.reached[place].first as usize + border])
    }

    /// The border tiles of a cell whose rows were applied on the way to a goal, each with its cost then.
    pub(super) fn entries(&self, cell: usize) -> impl Iterator<Item = (usize, K)> + '_ {
        let last = self.place_of(cell).and_then(|place| self.applied.get(self.reached[place].last_applied as usize));
        let chain = std::iter::successors(last, |applied| self.applied.get(applied.earlier as usize));
        chain.map(|applied| (applied.border as usize, applied.cost))
    }

    pub(super) fn rows_applied(&self) -> u64 {
        self.applied.len() as u64
    }
}

/// Copies out the columns that have the numbers of the listed rows, and lists those instead.
fn copy_columns<'a, K: Key>(matrix: &[K], borders: usize, rows: &mut [(usize, K)], columns: &'a mut Vec<K>) -> &'a [K] {
    columns.resize(columns.len().max(rows.len() * borders + MOST_LANES), K::FAR);
    for ((row, _), copy) in rows.iter_mut().zip((0..).step_by(borders)) {
        let column = matrix[*row / borders..].iter().step_by(borders);
        columns[copy..copy + borders].iter_mut().zip(column).for_each(|(copy, &cost)| *copy = cost);
        *row = copy;
    }
    columns
}
