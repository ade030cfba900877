//! The costs between a cell's border tiles, from as many of them at once as a vector has lanes.
//!
//! A queue would serve one source at a time. Raster sweeps in four alternating orders serve them all, and settle in a
//! few rounds. Invariant: a row that is not stale cannot be improved from the rows beside it, or from itself.

use fearless_simd::prelude::*;

use super::cell::Cell;
use super::patch::{Patch, STRIDE};
use super::sheets::parts_mut;
use crate::base::error::Result;
use crate::base::geometry::Direction::*;
use crate::base::moves::Moves;
use crate::map::grid::Grid;
use crate::store::bits::low_bits;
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

/// What it costs to enter a tile, or [`Key::FAR`] where that cannot be done.
#[derive(Clone, Copy)]
struct Entry<K> {
    straight: K,
    /// From the north-west, north-east, south-west and south-east.
    diagonal: [K; 4],
}

#[derive(Clone, Default)]
pub(super) struct Sweeper<K> {
    patch: Patch,
    /// Both hold the cell's tiles with a wall all round, row by row.
    entries: Vec<Entry<K>>,
    vectors: Vec<Vector>,
}

/// The most memory that a sweeper takes.
pub(super) const SWEEPER_BYTES: usize = 900_000;

impl<K: Key> Sweeper<K> {
    /// Fills in the matrix and the steps of a cell's numbers.
    pub(super) fn measure(&mut self, grid: &Grid, moves: Moves, cell: &Cell, numbers: &mut [K]) -> Result<()> {
        let borders = cell.borders.len();
        if borders == 0 {
            return Ok(());
        }
        self.patch.load(grid, cell.area)?;
        self.list_entries(moves, cell);
        let [_, steps, matrix] = parts_mut(numbers, borders);
        if moves.has_diagonals() {
            dispatch!(K, simd => self.fill::<_, true>(simd, cell, matrix));
        } else {
            dispatch!(K, simd => self.fill::<_, false>(simd, cell, matrix));
        }
        steps.fill(K::FAR);
        for later in 1..borders {
            steps[later] = matrix[(later - 1) * borders + later];
            steps[borders + later - 1] = matrix[later * borders + later - 1];
        }
        Ok(())
    }

    fn list_entries(&mut self, moves: Moves, cell: &Cell) {
        let (ground, scale) = (self.patch.ground(moves), K::scale(moves));
        let (width, height) = (cell.area.width() as usize, cell.area.height() as usize);
        self.entries.clear();
        self.entries.resize((width + 2) * (height + 2), Entry { straight: K::FAR, diagonal: [K::FAR; 4] });
        for y in 1..=height {
            for x in (1..=width).filter(|x| ground.open.get(y * STRIDE + x)) {
                let (exits, cost) = (ground.exits(y * STRIDE + x), ground.cost(y * STRIDE + x));
                let from = |side| if exits.has(side) { K::of(cost * scale.diagonal) } else { K::FAR };
                let diagonal = [NorthWest, NorthEast, SouthWest, SouthEast].map(from);
                self.entries[y * (width + 2) + x] = Entry { straight: K::of(cost * scale.straight), diagonal };
            }
        }
    }

    #[inline(always)]
    fn fill<S: Simd, const HAS_DIAGONALS: bool>(&mut self, simd: S, cell: &Cell, matrix: &mut [K]) {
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
                            self.sweep_row::<S, HAS_DIAGONALS, true>(simd, y, stride)
                        } else {
                            self.sweep_row::<S, HAS_DIAGONALS, false>(simd, y, stride)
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
    fn sweep_row<S: Simd, const HAS_DIAGONALS: bool, const GOES_RIGHT: bool>(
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
            let (entry, old) = (entries[x], load::<S, K>(simd, &row[x]));
            let ahead = load::<S, K>(simd, &row[if GOES_RIGHT { x + 1 } else { x - 1 }]);
            let beside = ahead.min(load::<S, K>(simd, &above[x])).min(load::<S, K>(simd, &below[x]));
            let mut new = old.min(beside + entry.straight);
            if HAS_DIAGONALS {
                new = new.min(load::<S, K>(simd, &above[x - 1]) + entry.diagonal[0]);
                new = new.min(load::<S, K>(simd, &above[x + 1]) + entry.diagonal[1]);
                new = new.min(load::<S, K>(simd, &below[x - 1]) + entry.diagonal[2]);
                new = new.min(load::<S, K>(simd, &below[x + 1]) + entry.diagonal[3]);
            }
            behind = new.min(behind + entry.straight);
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
