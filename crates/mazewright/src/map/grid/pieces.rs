//! The connected pieces of land within one block of 64x64 tiles, found run by run.

use super::Grid;
use crate::base::geometry::Point;
use crate::store::bits::{low_bits, ones};

/// A row of a block is one word.
pub(super) const SIDE: u32 = 64;
const MOST_RUNS: usize = (SIDE * SIDE / 2) as usize;

#[derive(Clone)]
pub(super) struct Pieces {
    /// For each row, the tiles where a run of land begins.
    starts: [u64; SIDE as usize],
    /// The number of runs of land before each row.
    runs_before: [u16; SIDE as usize],
    piece_of_run: Vec<u16>,
    /// The number of tiles in each piece.
    pub(super) sizes: Vec<u16>,
}

/// The land in one row of the block that holds `at`.
#[inline]
fn row_of(grid: &Grid, at: Point) -> u64 {
    let left = at.x / SIDE * SIDE;
    grid.land_bits().word(grid.layout().slot(Point::new(left, at.y))) & low_bits((grid.width() - left) as usize)
}

#[inline]
fn run_starts(row: u64) -> u64 {
    row & !(row << 1)
}

impl Pieces {
    pub(super) fn find(grid: &Grid, corner: Point, joins_corners: bool) -> Self {
        let mut starts = [0; SIDE as usize];
        let mut runs_before = [0; SIDE as usize];
        // Each run points to an earlier run of its piece, or to itself.
        let mut earlier = [0_u16; MOST_RUNS];
        let mut lengths = [0_u8; MOST_RUNS];
        let mut runs = 0;
        let mut above = 0;
        for index in 0..SIDE.min(grid.height() - corner.y) as usize {
            let row = row_of(grid, Point::new(corner.x, corner.y + index as u32));
            let mut first_above = usize::from(runs_before[index.saturating_sub(1)]);
            starts[index] = run_starts(row);
            runs_before[index] = runs as u16;
            let mut starts_above = run_starts(above);
            let mut ends_above = above & !(above >> 1);
            let slack = u32::from(joins_corners);
            for (start, end) in ones(starts[index]).zip(ones(row & !(row >> 1))) {
                earlier[runs] = runs as u16;
                lengths[runs] = (end + 1 - start) as u8;
                while starts_above != 0 && starts_above.trailing_zeros() <= end as u32 + slack {
                    let end_above = ends_above.trailing_zeros();
                    if end_above + slack >= start as u32 {
                        join(&mut earlier, first_above, runs);
                    }
                    if end_above > end as u32 {
                        break;
                    }
                    starts_above &= starts_above - 1;
                    ends_above &= ends_above - 1;
                    first_above += 1;
                }
                runs += 1;
            }
            above = row;
        }
        let mut piece_of_run = earlier[..runs].to_vec();
        let mut sizes = Vec::new();
        for run in 0..runs {
            if usize::from(earlier[run]) == run {
                piece_of_run[run] = sizes.len() as u16;
                sizes.push(0);
            }
            piece_of_run[run] = piece_of_run[usize::from(earlier[run])];
            sizes[usize::from(piece_of_run[run])] += u16::from(lengths[run]);
        }
        Self { starts, runs_before, piece_of_run, sizes }
    }

    /// The piece of a tile of land in this block.
    #[inline]
    pub(super) fn of(&self, at: Point) -> u16 {
        let row = (at.y % SIDE) as usize;
        let runs_up_to = (self.starts[row] & low_bits((at.x % SIDE) as usize + 1)).count_ones();
        self.piece_of_run[usize::from(self.runs_before[row]) + runs_up_to as usize - 1]
    }
}

#[inline]
fn join(earlier: &mut [u16; MOST_RUNS], one: usize, other: usize) {
    let mut first_of = |mut run: usize| {
        while usize::from(earlier[run]) != run {
            earlier[run] = earlier[usize::from(earlier[run])];
            run = earlier[run].into();
        }
        run
    };
    let (one, other) = (first_of(one), first_of(other));
    earlier[one.max(other)] = one.min(other) as u16;
}
