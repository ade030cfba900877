//! The connected pieces of ground within one block of 64x64 tiles, found run by run.

use super::Grid;
use crate::base::geometry::{Direction, Point};
use crate::store::bits::{Bits, low_bits, ones};

/// A row of a block is one word.
pub(super) const SIDE: u32 = 64;
const MOST_RUNS: usize = (SIDE * SIDE) as usize;

/// Which tiles are joined to those beside them, one way or the other.
#[derive(Clone, Copy)]
pub(super) struct Joins<'a> {
    pub(super) grid: &'a Grid,
    pub(super) open: &'a Bits,
    /// The step table. If it is empty, open tiles are joined side to side.
    pub(super) costs: &'a [[u16; 8]],
    pub(super) has_corners: bool,
}

impl Joins<'_> {
    #[inline]
    pub(super) fn has(&self, at: Point, side: Direction) -> bool {
        let (from, to) = (self.grid.layout.slot(at), self.grid.layout.slot(at.step(side)));
        match self.costs {
            [] => self.open.get(from) & self.open.get(to) & (self.has_corners | !side.is_diagonal()),
            costs => costs[from][side as usize] | costs[to][side.opposite() as usize] > 0,
        }
    }

    /// The open tiles of a block's row from its first on.
    #[inline]
    fn row(&self, first: Point) -> u64 {
        self.open.word(self.grid.layout.slot(first)) & low_bits((self.grid.width() - first.x) as usize)
    }

    /// Those of some tiles of that row that are joined to a side, where each has an open neighbour.
    #[inline]
    fn among(&self, tiles: u64, first: Point, side: Direction) -> u64 {
        match self.costs {
            _ if side.is_diagonal() && !self.has_corners => 0,
            [] => tiles,
            _ => ones(tiles).fold(0, |joined, x| joined | u64::from(self.has(first.shifted(x as i32, 0), side)) << x),
        }
    }
}

#[derive(Clone)]
pub(super) struct Pieces {
    /// For each row, the tiles where a run of joined tiles begins.
    starts: [u64; SIDE as usize],
    /// The number of runs before each row.
    runs_before: [u16; SIDE as usize],
    piece_of_run: Vec<u16>,
    /// The number of tiles in each piece.
    pub(super) sizes: Vec<u16>,
}

impl Pieces {
    pub(super) fn find(joins: &Joins<'_>, corner: Point) -> Self {
        let (starts, runs_before) = ([0; SIDE as usize], [0; SIDE as usize]);
        let mut pieces = Self { starts, runs_before, piece_of_run: Vec::new(), sizes: Vec::new() };
        // Each run points to an earlier run of its piece, or to itself.
        let mut earlier = [0_u16; MOST_RUNS];
        let mut lengths = [0_u8; MOST_RUNS];
        let mut runs = 0;
        let (mut above, mut westward_above) = (0, 0);
        for y in 0..SIDE.min(joins.grid.height() - corner.y) as usize {
            let first = corner.shifted(0, y as i32);
            let row = joins.row(first);
            let westward = joins.among(row & row << 1, first, Direction::West);
            pieces.starts[y] = row & !westward;
            pieces.runs_before[y] = runs as u16;
            for (start, end) in ones(row & !westward).zip(ones(row & !(westward >> 1))) {
                earlier[runs] = runs as u16;
                lengths[runs] = (end + 1 - start) as u8;
                runs += 1;
            }
            let north = joins.among(row & above, first, Direction::North);
            // Each leaves out the joins between two runs that another makes.
            let upward = [
                joins.among(row & above << 1 & !(north & westward_above), first, Direction::NorthWest),
                north & !(north << 1 & westward & westward_above),
                joins.among(row & above >> 1 & !(north & westward_above >> 1), first, Direction::NorthEast),
            ];
            for (lean, tiles) in upward.into_iter().enumerate() {
                ones(tiles).for_each(|x| join(&mut earlier, pieces.run_of(x + lean - 1, y - 1), pieces.run_of(x, y)));
            }
            (above, westward_above) = (row, westward);
        }
        let Self { piece_of_run, sizes, .. } = &mut pieces;
        piece_of_run.extend_from_slice(&earlier[..runs]);
        for run in 0..runs {
            if usize::from(earlier[run]) == run {
                piece_of_run[run] = sizes.len() as u16;
                sizes.push(0);
            }
            piece_of_run[run] = piece_of_run[usize::from(earlier[run])];
            sizes[usize::from(piece_of_run[run])] += u16::from(lengths[run]);
        }
        pieces
    }

    #[inline]
    fn run_of(&self, x: usize, y: usize) -> usize {
        usize::from(self.runs_before[y]) + (self.starts[y] << (63 - x)).count_ones() as usize - 1
    }

    /// The piece of an open tile in this block.
    #[inline]
    pub(super) fn of(&self, at: Point) -> u16 {
        self.piece_of_run[self.run_of((at.x % SIDE) as usize, (at.y % SIDE) as usize)]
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
