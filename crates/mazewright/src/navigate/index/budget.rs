//! How much an index may take.

use super::allowance::Allowance;
use crate::map::grid::Grid;

/// Enough for an overlay of open ground in wide keys.
const BYTES_PER_TILE: u64 = 160;
const BYTES: (u64, u64) = (64_000_000, 2_000_000_000);
const WORK_PER_TILE: u64 = 600;
const LEAST_WORK: u64 = 1_200_000_000;

/// The most that an [`Index`](super::Index) may take. Time is counted as work, so a map gets the same index on any
/// machine.
///
/// The default grows with the map. Each unit may take 160 bytes a tile or 64 MB, up to 2 GB for all, and work of 1.2
/// billion and 600 a tile, which is under two seconds on a desktop for a million tiles. It builds on every core if the
/// `threads` feature is on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct IndexBudget {
    pub(super) bytes: Option<usize>,
    pub(super) work: Option<u64>,
    pub(super) threads: usize,
    /// The memory that the tables of other units hold.
    pub(super) spent: usize,
}

impl IndexBudget {
    /// Sets the most memory that the tables of all its units may take together, while they are built too.
    pub fn bytes(self, bytes: usize) -> Self {
        Self { bytes: Some(bytes), ..self }
    }

    /// Sets the most work for each unit, in units of very roughly a nanosecond.
    pub fn work(self, work: u64) -> Self {
        Self { work: Some(work), ..self }
    }

    /// Sets the most threads to build on. 0 uses every core, and 1 starts no thread.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Hub labels win on small maps, and their work grows faster than a map does. So by default their share does not
    /// grow.
    pub(super) fn for_labels(self, allowance: Allowance) -> Allowance {
        allowance.at_most(self.bytes.unwrap_or(BYTES.0 as usize), self.work.unwrap_or(LEAST_WORK))
    }

    pub(super) fn allowance(self, grid: &Grid) -> Allowance {
        let tiles = u64::from(grid.width()) * u64::from(grid.height());
        let left = self.bytes.unwrap_or(BYTES.1 as usize).saturating_sub(self.spent);
        let share = self.bytes.unwrap_or((tiles * BYTES_PER_TILE).clamp(BYTES.0, BYTES.1) as usize);
        Allowance::new(share.min(left), self.work.unwrap_or(LEAST_WORK + tiles * WORK_PER_TILE))
    }
}
