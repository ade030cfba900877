//! What a crowd remembers of its grid, in order to notice edits.
//!
//! The grid's journal is not saved, so a crowd that was loaded could not tell what the live one can. Both compare the
//! grid with this instead, and the journal only says where to look.

use crate::base::area::Area;
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::map::grid::Grid;
use crate::store::bits::{Bits, low_bits, ones};
use crate::store::layout::Layout;
use crate::store::revision::Revision;

/// The side of a block.
const SIDE: u32 = 32;

#[derive(Clone)]
pub(super) struct Snapshot {
    pub(super) layout: Layout,
    pub(super) open: Bits,
    /// For each block, in reading order.
    pub(super) digests: Vec<u32>,
    pub(super) revision: Revision,
}

/// What has happened in one block.
#[derive(Clone, Copy)]
pub(super) struct Change {
    pub(super) area: Area,
    /// Whether nothing has, but that tiles have become walls.
    pub(super) is_only_closed: bool,
}

impl Snapshot {
    pub(super) fn of(grid: &Grid) -> Self {
        let layout = grid.layout();
        let digests = (0..Self::blocks(layout)).map(|block| grid.digest(area_of(layout, block))).collect();
        Self { layout, open: grid.open_bits().clone(), digests, revision: grid.revision() }
    }

    pub(super) fn blocks(layout: Layout) -> usize {
        layout.width.div_ceil(SIDE) as usize * layout.height.div_ceil(SIDE) as usize
    }

    /// Catches up with a grid of its size, and returns what differed.
    pub(super) fn update(&mut self, grid: &Grid) -> Vec<Change> {
        let layout = self.layout;
        let mut blocks: Vec<usize> = match grid.journal().since(self.revision) {
            Some(edits) => edits.map(|edit| block_of(layout, layout.point(edit.slot as usize))).collect(),
            None => (0..self.digests.len()).collect(),
        };
        self.revision = grid.revision();
        blocks.sort_unstable();
        blocks.dedup();
        blocks.into_iter().filter_map(|block| self.update_block(grid, block)).collect()
    }

    fn update_block(&mut self, grid: &Grid, block: usize) -> Option<Change> {
        let area = area_of(self.layout, block);
        let (mut flipped, mut is_only_closed) = (None::<Area>, true);
        for y in area.low.y..=area.high.y {
            let first = self.layout.slot(Point::new(area.low.x, y));
            for x in ones((self.open.word(first) ^ grid.open_bits().word(first)) & low_bits(area.width() as usize)) {
                let (at, is_open) = (Point::new(area.low.x + x as u32, y), grid.open_bits().get(first + x));
                flipped = Some(flipped.map_or(Area::at(at), |flipped| flipped.with(at)));
                is_only_closed &= !is_open;
                self.open.put(first + x, is_open);
            }
        }
        let digest = grid.digest(area);
        if std::mem::replace(&mut self.digests[block], digest) != digest {
            return Some(Change { area, is_only_closed: false });
        }
        flipped.map(|area| Change { area, is_only_closed })
    }
}

fn block_of(layout: Layout, at: Point) -> usize {
    (at.y / SIDE) as usize * layout.width.div_ceil(SIDE) as usize + (at.x / SIDE) as usize
}

fn area_of(layout: Layout, block: usize) -> Area {
    let columns = layout.width.div_ceil(SIDE) as usize;
    let low = Point::new((block % columns) as u32 * SIDE, (block / columns) as u32 * SIDE);
    Area { low, high: Point::new((low.x + SIDE).min(layout.width) - 1, (low.y + SIDE).min(layout.height) - 1) }
}

/// The blocks in which a change can bear on the moves of a unit, for a quick test of each tile of a route.
pub(super) struct Affected {
    layout: Layout,
    blocks: Vec<bool>,
}

impl Affected {
    /// `reach` is the size of the largest unit.
    pub(super) fn by(changes: &[Change], grid: &Grid, reach: u32) -> Self {
        let (layout, surface) = (grid.layout(), grid.surface(Moves::Four));
        let mut blocks = vec![false; Snapshot::blocks(layout)];
        let reach = reach.min(layout.width.max(layout.height)) as i32;
        for Change { area, .. } in changes {
            let across = (-reach..=area.width() as i32).map(|dx| surface.shifted(area.low, dx, 0).x);
            let from = |tile: Point| (-reach..=1).map(move |dy| surface.shifted(tile, 0, dy).y);
            let down = (area.low.y..=area.high.y).flat_map(|y| from(Point::new(0, y)));
            let (across, down) = (firsts(across, layout.width), firsts(down, layout.height));
            for (&x, &y) in across.iter().flat_map(|x| down.iter().map(move |y| (x, y))) {
                blocks[block_of(layout, Point::new(x, y))] = true;
            }
        }
        Self { layout, blocks }
    }

    #[inline]
    pub(super) fn has(&self, at: Point) -> bool {
        self.blocks[block_of(self.layout, at)]
    }

    pub(super) fn meets(&self, area: Area) -> bool {
        let corner = |at: Point| Point::new(at.x / SIDE, at.y / SIDE);
        Area { low: corner(area.low), high: corner(area.high) }
            .points()
            .any(|block| self.has(Point::new(block.x * SIDE, block.y * SIDE)))
    }
}

/// The first column or row of each block that some places on the map are in.
fn firsts(places: impl Iterator<Item = u32>, length: u32) -> Vec<u32> {
    let mut firsts: Vec<u32> = places.filter(|&place| place < length).map(|place| place / SIDE * SIDE).collect();
    firsts.sort_unstable();
    firsts.dedup();
    firsts
}
