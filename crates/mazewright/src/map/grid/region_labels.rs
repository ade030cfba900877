//! Which region, or connected component, each tile is in, kept up through edits.
//!
//! Tiles in different regions cannot reach each other. On a regular grid of squares the regions are those of land, and
//! tiles in one region can. Elsewhere a move that leads only one way joins its ends too.
//!
//! The map is cut into blocks. A region is a set of the blocks' [`Pieces`], joined by the seams where blocks meet. An
//! edit redoes one block. Only if that changes a seam are the pieces joined up again, and there are few of those.

use std::sync::OnceLock;

use super::Grid;
use super::pieces::{Joins, Pieces, SIDE};
use crate::base::error::Result;
use crate::base::geometry::{Direction, Point};
use crate::base::moves::Moves;
use crate::map::graph::Graph;
use crate::store::bits::{low_bits, ones};
use crate::store::journal::Change;
use crate::store::revision::Revision;
use crate::store::sets::Sets;

#[derive(Clone)]
pub(crate) struct RegionLabels {
    revision: Revision,
    /// Whether they were found from the step table.
    has_table: bool,
    /// The number of blocks in a row.
    columns: u32,
    blocks: Vec<Pieces>,
    /// For each block, the steps that leave it on its east and south sides, and the far moves that leave it.
    seams: Vec<Vec<Seam>>,
    /// The number of pieces before each block's.
    pieces_before: Vec<u32>,
    region_of_piece: Vec<u32>,
    /// Whether every move can be taken back: in each block, and in all. They are worked out when they are asked for.
    two_way_blocks: Vec<OnceLock<bool>>,
    is_two_way: OnceLock<bool>,
}

/// A piece of one block touches a piece of another.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Seam {
    piece: u16,
    other_piece: u16,
    other_block: u32,
}

impl RegionLabels {
    pub(super) fn refresh(old: Option<Box<Self>>, grid: &Grid, moves: Moves) -> Result<Box<Self>> {
        debug_assert!(!grid.has_shut_tiles());
        let has_table = grid.joins_by_step_table() || moves.stagger().is_some();
        let costs = if has_table { &grid.step_table(moves)?.costs[..] } else { &[] };
        let open = if has_table { grid.open_bits() } else { grid.land_bits() };
        let joins = Joins { grid, open, costs, has_corners: moves.corners().is_some() };
        if let Some(mut labels) = old.filter(|old| old.has_table == has_table)
            && let Some(edits) = grid.journal().since(labels.revision)
        {
            let mut blocks = Vec::new();
            for edit in edits.filter(|edit| edit.affects_walking() && edit.change != Change::Cost) {
                let block = |slot| labels.block_of(grid.layout().point(slot));
                blocks.push(block(edit.slot as usize));
                if has_table || grid.has_far_moves() {
                    blocks.extend(grid.touching(edit.slot as usize).map(block));
                }
            }
            labels.repair(&joins, moves, blocks)?;
            return Ok(labels);
        }
        let (columns, rows) = (grid.width().div_ceil(SIDE), grid.height().div_ceil(SIDE));
        let find = |block: Point| Pieces::find(&joins, Point::new(block.x * SIDE, block.y * SIDE));
        let mut labels = Self {
            revision: grid.revision(),
            has_table,
            columns,
            blocks: Point::all(columns, rows).map(find).collect(),
            seams: Vec::new(),
            pieces_before: Vec::new(),
            region_of_piece: Vec::new(),
            two_way_blocks: vec![OnceLock::new(); columns as usize * rows as usize],
            is_two_way: OnceLock::new(),
        };
        labels.seams = (0..labels.blocks.len()).map(|block| labels.find_seams(&joins, moves, block)).collect();
        labels.join_pieces()?;
        Ok(Box::new(labels))
    }

    fn repair(&mut self, joins: &Joins<'_>, moves: Moves, mut edited: Vec<usize>) -> Result<()> {
        let grid = joins.grid;
        self.revision = grid.revision();
        edited.sort_unstable();
        edited.dedup();
        let mut has_changed = false;
        let mut around = Vec::new();
        for &block in &edited {
            (self.two_way_blocks[block], self.is_two_way) = Default::default();
            let corner = self.corner_of(block);
            let pieces = Pieces::find(joins, corner);
            has_changed |= pieces.sizes.len() != self.blocks[block].sizes.len();
            self.blocks[block] = pieces;
            // A block lists the steps across its own east and south sides.
            let sides =
                [Direction::West, Direction::North, Direction::NorthWest, Direction::NorthEast, Direction::SouthWest];
            let corners =
                sides.into_iter().take(if joins.has_corners { 5 } else { 2 }).map(|side| corner.advance(side, SIDE));
            around.extend(corners.filter(|&at| grid.layout().contains(at)).map(|at| self.block_of(at)));
            around.push(block);
        }
        if grid.has_far_moves() {
            let leads_there = |seam: &Seam| edited.binary_search(&(seam.other_block as usize)).is_ok();
            around.extend((0..self.seams.len()).filter(|&block| self.seams[block].iter().any(leads_there)));
        }
        around.sort_unstable();
        around.dedup();
        for block in around {
            let seams = self.find_seams(joins, moves, block);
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

    fn find_seams(&self, joins: &Joins<'_>, moves: Moves, block: usize) -> Vec<Seam> {
        let (grid, layout, corner) = (joins.grid, joins.grid.layout(), self.corner_of(block));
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
            let first = corner.advance(outward, SIDE - 1);
            let side = (0..SIDE).map(|steps| first.advance(along, steps));
            // With no table, two joins side by side are between the same pieces.
            let mut is_repeated = false;
            for at in side.take_while(|&at| layout.contains(at.step(outward))) {
                let is_joined = joins.has(at, outward);
                if is_joined && !is_repeated {
                    add(at, at.step(outward));
                }
                is_repeated = is_joined && !self.has_table;
                if joins.has_corners && !is_repeated {
                    let diagonals = [outward.turned(1), outward.turned(7)].into_iter();
                    diagonals.filter(|&side| joins.has(at, side)).for_each(|side| add(at, at.step(side)));
                }
            }
        }
        for y in (corner.y..layout.height.min(corner.y + SIDE)).take_while(|_| grid.has_far_moves()) {
            let first = layout.slot(Point::new(corner.x, y));
            let tiles =
                grid.far_tiles().word(first) & joins.open.word(first) & low_bits((layout.width - corner.x) as usize);
            for (slot, at) in ones(tiles).map(|x| (first + x, Point::new(corner.x + x as u32, y))) {
                let across = grid.ways(moves).exits(at) & grid.surface(moves).outward(at);
                across.for_each(|side| add(at, grid.surface(moves).step(at, side)));
                let ends = grid.links_at(slot, false).iter().map(|link| link.end as usize);
                ends.filter(|&end| joins.open.get(end)).for_each(|end| add(at, layout.point(end)));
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

    /// The region of a tile, which must be on the map. `None` for a wall, and on a regular grid for water.
    #[inline]
    pub(crate) fn of(&self, grid: &Grid, at: Point) -> Option<u32> {
        debug_assert!(self.revision == grid.revision());
        if !if self.has_table { grid.open_bits() } else { grid.land_bits() }.get(grid.layout().slot(at)) {
            return None;
        }
        let block = self.block_of(at);
        Some(self.region_of_piece[self.number(block, self.blocks[block].of(at))])
    }

    /// False only if there is no route from an open tile to another tile.
    #[inline]
    pub(crate) fn may_lead(&self, grid: &Grid, from: Point, to: Point) -> bool {
        self.of(grid, from).is_none_or(|home| self.of(grid, to) == Some(home))
    }

    /// Whether all tiles that it has in one region can reach each other, if it is one of the [exact](Grid::exact_regions).
    #[inline]
    pub(crate) fn is_two_way(&self, grid: &Grid, moves: Moves) -> bool {
        if grid.has_one_way_tiles() || self.has_table && grid.has_water() {
            return false;
        }
        let in_block =
            |block: usize| *self.two_way_blocks[block].get_or_init(|| self.is_block_two_way(grid, moves, block));
        !grid.has_steps() && !grid.has_links() || *self.is_two_way.get_or_init(|| (0..self.blocks.len()).all(in_block))
    }

    fn is_block_two_way(&self, grid: &Grid, moves: Moves, block: usize) -> bool {
        let (graph, corner) = (Graph::of_grid(grid, moves), self.corner_of(block));
        let tiles = Point::all(SIDE.min(grid.width() - corner.x), SIDE.min(grid.height() - corner.y));
        let slots = tiles.map(|at| grid.layout.slot(corner.shifted(at.x as i32, at.y as i32)));
        let may_be_one_way =
            |&slot: &usize| !grid.given_and_barred(slot, None)[1].is_empty() || grid.far_tiles().has(slot);
        slots.filter(|&slot| grid.open.get(slot)).filter(may_be_one_way).all(|slot| {
            let end = |(end, _)| end;
            graph.exits(slot) == graph.entries(slot)
                && graph.links_from(slot).map(end).eq(graph.links_into(slot).map(end))
        })
    }

    /// The number of tiles in a region.
    pub(crate) fn size(&self, region: u32) -> u64 {
        let sizes = self.blocks.iter().flat_map(|pieces| &pieces.sizes);
        sizes.zip(&self.region_of_piece).filter(|&(_, &other)| other == region).map(|(&size, _)| u64::from(size)).sum()
    }
}
