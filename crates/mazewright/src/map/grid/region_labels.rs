//! Which region each tile of land is in, kept up through edits.
//!
//! The map is cut into blocks. A region is a set of the blocks' [`Pieces`], joined by the seams where blocks meet. An
//! edit redoes one block. Only if that changes a seam are the pieces joined up again, and there are few of those.

use super::Grid;
use super::pieces::{Pieces, SIDE};
use crate::base::error::Result;
use crate::base::geometry::{Direction, Point};
use crate::store::journal::Change;
use crate::store::revision::Revision;
use crate::store::sets::Sets;

#[derive(Clone)]
pub(crate) struct RegionLabels {
    revision: Revision,
    joins_corners: bool,
    /// The number of blocks in a row.
    columns: u32,
    blocks: Vec<Pieces>,
    /// For each block, the steps that leave it on its east and south sides.
    seams: Vec<Vec<Seam>>,
    /// The number of pieces before each block's.
    pieces_before: Vec<u32>,
    region_of_piece: Vec<u32>,
}

/// A piece of one block touches a piece of another.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Seam {
    piece: u16,
    other_piece: u16,
    other_block: u32,
}

impl RegionLabels {
    pub(super) fn refresh(old: Option<Self>, grid: &Grid, joins_corners: bool) -> Result<Self> {
        debug_assert!(!grid.has_shut_tiles());
        if let Some(mut labels) = old
            && let Some(edits) = grid.journal().since(labels.revision)
        {
            let flips = edits.filter(|edit| edit.change == Change::Flip);
            let blocks = flips.map(|edit| labels.block_of(grid.layout().point(edit.slot as usize))).collect();
            labels.repair(grid, blocks)?;
            return Ok(labels);
        }
        let (columns, rows) = (grid.width().div_ceil(SIDE), grid.height().div_ceil(SIDE));
        let find = |block: Point| Pieces::find(grid, Point::new(block.x * SIDE, block.y * SIDE), joins_corners);
        let mut labels = Self {
            revision: grid.revision(),
            joins_corners,
            columns,
            blocks: Point::all(columns, rows).map(find).collect(),
            seams: Vec::new(),
            pieces_before: Vec::new(),
            region_of_piece: Vec::new(),
        };
        labels.seams = (0..labels.blocks.len()).map(|block| labels.find_seams(grid, block)).collect();
        labels.join_pieces()?;
        Ok(labels)
    }

    fn repair(&mut self, grid: &Grid, mut edited: Vec<usize>) -> Result<()> {
        self.revision = grid.revision();
        edited.sort_unstable();
        edited.dedup();
        let mut has_changed = false;
        let mut around = Vec::new();
        for block in edited {
            let corner = self.corner_of(block);
            let pieces = Pieces::find(grid, corner, self.joins_corners);
            has_changed |= pieces.sizes.len() != self.blocks[block].sizes.len();
            self.blocks[block] = pieces;
            let corners = Direction::ALL.map(|direction| corner.advance(direction, SIDE));
            around.extend(corners.into_iter().filter(|&at| grid.layout().contains(at)).map(|at| self.block_of(at)));
            around.push(block);
        }
        around.sort_unstable();
        around.dedup();
        for block in around {
            let seams = self.find_seams(grid, block);
            has_changed |= seams != self.seams[block];
            self.seams[block] = seams;
        }
        if has_changed { self.join_pieces() } else { Ok(()) }
    }

    #[inline]
    fn block_of(&self, at: Point) -> usize {
        (at.y / SIDE * self.columns + at.x / SIDE) as usize
    }

    fn corner_of(&self, block: usize) -> Point {
        Point::new(block as u32 % self.columns * SIDE, block as u32 / self.columns * SIDE)
    }

    fn find_seams(&self, grid: &Grid, block: usize) -> Vec<Seam> {
        let is_land = |at: Point| grid.land_bits().get(grid.layout().slot(at));
        let mut seams = Vec::new();
        let mut add = |from: Point, to: Point| {
            let other_block = self.block_of(to);
            let other_piece = self.blocks[other_block].of(to);
            let seam = Seam { piece: self.blocks[block].of(from), other_piece, other_block: other_block as u32 };
            if seams.last() != Some(&seam) {
                seams.push(seam);
            }
        };
        for (outward, along) in [(Direction::East, Direction::South), (Direction::South, Direction::East)] {
            let first = self.corner_of(block).advance(outward, SIDE - 1);
            let side = (0..SIDE).map(|steps| first.advance(along, steps));
            let mut was_joined = false;
            for at in side.take_while(|&at| grid.layout().contains(at.step(outward))) {
                let is_joined = is_land(at) & is_land(at.step(outward));
                if is_joined && !was_joined {
                    add(at, at.step(outward));
                }
                if self.joins_corners && !is_joined && is_land(at) {
                    let diagonals = [outward.turned(1), outward.turned(7)].map(|diagonal| at.step(diagonal));
                    diagonals.into_iter().filter(|&to| is_land(to)).for_each(|to| add(at, to));
                }
                was_joined = is_joined;
            }
        }
        seams
    }

    fn join_pieces(&mut self) -> Result<()> {
        self.pieces_before.clear();
        let mut count = 0;
        for pieces in &self.blocks {
            self.pieces_before.push(count as u32);
            count += pieces.sizes.len();
        }
        let mut sets = Sets::new(count)?;
        for (block, seams) in self.seams.iter().enumerate() {
            for seam in seams {
                sets.join(self.number(block, seam.piece), self.number(seam.other_block as usize, seam.other_piece));
            }
        }
        self.region_of_piece.clear();
        self.region_of_piece.extend((0..count).map(|piece| sets.root(piece) as u32));
        Ok(())
    }

    #[inline]
    fn number(&self, block: usize, piece: u16) -> usize {
        self.pieces_before[block] as usize + usize::from(piece)
    }

    /// The region of a tile, which must be on the map. `None` unless it is land.
    #[inline]
    pub(crate) fn of(&self, grid: &Grid, at: Point) -> Option<u32> {
        debug_assert!(self.revision == grid.revision());
        if !grid.land_bits().get(grid.layout().slot(at)) {
            return None;
        }
        let block = self.block_of(at);
        Some(self.region_of_piece[self.number(block, self.blocks[block].of(at))])
    }

    /// The number of tiles in a region.
    pub(crate) fn size(&self, region: u32) -> u64 {
        let sizes = self.blocks.iter().flat_map(|pieces| &pieces.sizes);
        sizes.zip(&self.region_of_piece).filter(|&(_, &other)| other == region).map(|(&size, _)| u64::from(size)).sum()
    }
}
