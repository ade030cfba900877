//! The costs between a cell's border tiles, from as many of them at once as a vector has lanes.
//!
//! A queue would serve one source at a time. Raster sweeps in four alternating orders serve them all, and settle in a
//! few rounds. Invariant: a row that is not stale cannot be improved from the rows beside it, or from itself.

use fearless_simd::prelude::*;

use super::cell::Cell;
use super::sheets::parts_mut;
use crate::base::geometry::Direction::{self, *};
use crate::navigate::ground::Ground;
use crate::navigate::patch::STRIDE;
use crate::store::bits::{low_bits, ones};
use crate::store::key::Key;
use crate::store::simd::dispatch;

/// The costs from each source to one tile.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Vector([u64; 8]);

impl Vector {
    #[inline(always)]
    fn keys<K: Key>(&self) -> &[K] {
        bytemuck::cast_slice(&self.0)
    }

    #[inline(always)]
    fn keys_mut<K: Key>(&mut self) -> &mut [K] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}

/// What it costs to enter a tile from each side, or [`Key::FAR`] where that cannot be done.
type Entry<K> = [K; 8];

/// The steps that a sweep must tell apart: four that cost the same, those and diagonals, or any eight.
const STRAIGHT: u8 = 0;
const WITH_DIAGONALS: u8 = 1;
const ANY: u8 = 2;

#[derive(Clone, Default)]
pub(super) struct Sweeper<K> {
    /// Both hold the cell's tiles with a wall all round, row by row.
    entries: Vec<Entry<K>>,
    vectors: Vec<Vector>,
}

/// The most memory that a sweeper takes.
pub(super) const SWEEPER_BYTES: usize = 900_000;

impl<K: Key> Sweeper<K> {
    /// Fills in the matrix and the steps of a cell's numbers.
    pub(super) fn measure(&mut self, ground: &Ground<'_>, cell: &Cell, numbers: &mut [K]) {
        let borders = cell.borders.len();
        if borders == 0 {
            return;
        }
        self.list_entries(ground, cell);
        let [_, steps, matrix] = parts_mut(numbers, borders);
        match (ground.costs.is_empty(), ground.moves.has_diagonals()) {
            (true, false) => dispatch!(K, simd => self.fill::<_, STRAIGHT>(simd, cell, matrix)),
            (true, true) => dispatch!(K, simd => self.fill::<_, WITH_DIAGONALS>(simd, cell, matrix)),
            (false, _) => dispatch!(K, simd => self.fill::<_, ANY>(simd, cell, matrix)),
        }
        steps.fill(K::FAR);
        for later in 1..borders {
            steps[later] = matrix[(later - 1) * borders + later];
            steps[borders + later - 1] = matrix[later * borders + later - 1];
        }
    }

    fn list_entries(&mut self, ground: &Ground<'_>, cell: &Cell) {
        let (scale, first) = (K::scale(ground.moves), ground.grid.layout().slot(cell.area.low));
        let (width, height) = (cell.area.width() as usize, cell.area.height() as usize);
        self.entries.clear();
        self.entries.resize((width + 2) * (height + 2), [K::FAR; 8]);
        for y in 0..height {
            let row = first + y * ground.stride;
            for x in ones(ground.open.word(row) & low_bits(width)) {
                let (costs, entry) = (ground.entries(row + x), &mut self.entries[(y + 1) * (width + 2) + x + 1]);
                for side in Direction::ALL {
                    let key = K::at_most_far(u64::from(costs[side as usize]) * scale.step(side));
                    entry[side as usize] = if key == K::ZERO { K::FAR } else { key };
                }
                if ground.costs.is_empty() {
                    // This one stands for all four. A wall on any side has no cost to offer.
                    entry[North as usize] = K::of(u64::from(ground.cost(row + x)) * scale.straight);
                }
            }
        }
    }

    #[inline(always)]
    fn fill<S: Simd, const STEPS: u8>(&mut self, simd: S, cell: &Cell, matrix: &mut [K]) {
        let (stride, height) = (cell.area.width() as usize + 2, cell.area.height() as usize);
        let place = |slot: u16| usize::from(slot) / STRIDE * stride + usize::from(slot) % STRIDE;
        let (lanes, borders) = (K::Lanes::<S>::LEN, cell.borders.len());
        let mut unreached = Vector::default();
        unreached.keys_mut().fill(K::FAR);
        for (sources, rows) in cell.borders.chunks(lanes).zip(matrix.chunks_mut(lanes * borders)) {
            self.vectors.clear();
            self.vectors.resize(self.entries.len(), unreached);
            let mut stale = 0;
            for (lane, &slot) in sources.iter().enumerate() {
                self.vectors[place(slot)].keys_mut()[lane] = K::ZERO;
                stale |= 0b111 << (usize::from(slot) / STRIDE - 1);
            }
            // The first sweep leads away from the sources.
            let first = usize::from(sources[sources.len() / 2]);
            let mut goes_down = 2 * (first / STRIDE) <= height;
            let mut goes_right = 2 * (first % STRIDE) < stride;
            for sweep in 0.. {
                if stale & low_bits(height) << 1 == 0 {
                    break;
                }
                for index in 0..height {
                    let y = if goes_down { index + 1 } else { height - index };
                    if stale >> y & 1 == 1 {
                        stale &= !(1_u64 << y);
                        let has_changed = if goes_right {
                            self.sweep_row::<S, STEPS, true>(simd, y, stride)
                        } else {
                            self.sweep_row::<S, STEPS, false>(simd, y, stride)
                        };
                        stale |= (0b111 * u64::from(has_changed)) << (y - 1);
                    }
                }
                goes_right = !goes_right;
                goes_down ^= sweep % 2 == 1;
            }
            for (border, &slot) in cell.borders.iter().enumerate() {
                for (lane, &cost) in self.vectors[place(slot)].keys()[..sources.len()].iter().enumerate() {
                    rows[lane * borders + border] = cost;
                }
            }
        }
    }

    /// Improves each tile of a row from all its neighbours. Returns whether any did improve.
    #[inline(always)]
    fn sweep_row<S: Simd, const STEPS: u8, const GOES_RIGHT: bool>(
        &mut self,
        simd: S,
        y: usize,
        stride: usize,
    ) -> bool {
        let (above, rest) = self.vectors[(y - 1) * stride..].split_at_mut(stride);
        let (row, below) = rest.split_at_mut(stride);
        let (below, entries) = (&below[..stride], &self.entries[y * stride..][..stride]);
        let far = K::Lanes::<S>::splat(simd, K::FAR);
        let mut behind = far;
        let mut changes = K::Lanes::<S>::splat(simd, K::ZERO);
        for index in 1..stride - 1 {
            let x = if GOES_RIGHT { index } else { stride - 1 - index };
            let (entry, old) = (&entries[x], load::<S, K>(simd, &row[x]));
            let from = |side: Direction| entry[if STEPS == ANY || side.is_diagonal() { side } else { North } as usize];
            let ahead = load::<S, K>(simd, &row[if GOES_RIGHT { x + 1 } else { x - 1 }]);
            let (north, south) = (load::<S, K>(simd, &above[x]), load::<S, K>(simd, &below[x]));
            let [front, back] = if GOES_RIGHT { [East, West] } else { [West, East] };
            let mut new = old.min(match STEPS {
                ANY => (ahead + from(front)).min(north + from(North)).min(south + from(South)),
                _ => ahead.min(north).min(south) + from(North),
            });
            if STEPS != STRAIGHT {
                new = new.min(load::<S, K>(simd, &above[x - 1]) + from(NorthWest));
                new = new.min(load::<S, K>(simd, &above[x + 1]) + from(NorthEast));
                new = new.min(load::<S, K>(simd, &below[x - 1]) + from(SouthWest));
                new = new.min(load::<S, K>(simd, &below[x + 1]) + from(SouthEast));
            }
            behind = new.min(behind + from(back));
            changes |= behind ^ old;
            behind.store_slice(row[x].keys_mut());
        }
        changes.simd_gt(K::ZERO).any_true()
    }
}

#[inline(always)]
fn load<S: Simd, K: Key>(simd: S, vector: &Vector) -> K::Lanes<S> {
    K::Lanes::<S>::from_slice(simd, vector.keys())
}
