//! A cell's border: its open tiles on the lines that it shares, and their twins in the cells beyond.

use super::partition::Partition;
use super::patch::{STRIDE, point_in, slot_in};
use crate::base::area::Area;
use crate::base::geometry::Point;
use crate::map::grid::Grid;

/// No cell has more border tiles than this.
pub(super) const MOST_BORDERS: usize = 256;

#[derive(Clone)]
pub(super) struct Cell {
    pub(super) area: Area,
    /// Slots of the cell's patch: the top row, the bottom row, the left column, the right column. Two cells list a line
    /// that they share in the same order, so twins come in runs.
    pub(super) borders: Box<[u16]>,
    pub(super) links: Box<[Link]>,
    /// The greatest cost of a border tile.
    pub(super) dearest: u8,
}

/// A run of border tiles that another cell has too.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) cell: u32,
    pub(super) mine: u8,
    pub(super) theirs: u8,
    pub(super) len: u8,
}

impl Cell {
    /// A cell with no links yet.
    pub(super) fn new(grid: &Grid, area: Area) -> Self {
        let Area { low, high } = area;
        let is_land = |at: Point| grid.land_bits().get(grid.layout().slot(at));
        let is_shared = |at: Point| {
            let on_cut = |place: u32, low: u32, high: u32, size: u32| {
                place == low && low > 0 || place == high && high + 1 < size
            };
            on_cut(at.x, low.x, high.x, grid.width()) || on_cut(at.y, low.y, high.y, grid.height())
        };
        let rows = [low.y, high.y].into_iter().take(area.height() as usize);
        let columns = [low.x, high.x].into_iter().take(area.width() as usize);
        let across = rows.flat_map(|y| (low.x..=high.x).map(move |x| Point::new(x, y)));
        let down = columns.flat_map(|x| (low.y + 1..high.y).map(move |y| Point::new(x, y)));
        let borders = across.chain(down).filter(|&at| is_land(at) && is_shared(at));
        let borders: Box<[u16]> = borders.map(|at| slot_in(area, at) as u16).collect();
        debug_assert!(borders.len() <= MOST_BORDERS);
        let cost = |&slot: &u16| grid.terrain(grid.layout().slot(point_in(area, slot.into())));
        let dearest = borders.iter().map(cost).max().unwrap_or(1);
        Self { area, borders, links: Box::default(), dearest }
    }

    #[inline]
    pub(super) fn point(&self, border: usize) -> Point {
        point_in(self.area, self.borders[border].into())
    }

    /// Which border tile a slot of the patch is, if any.
    pub(super) fn border_at(&self, slot: u16) -> Option<usize> {
        let rank = |slot: u16| {
            let (x, y) = (usize::from(slot) % STRIDE, usize::from(slot) / STRIDE);
            if y == 1 || y == self.area.height() as usize { (0, y, x) } else { (1, x, y) }
        };
        self.borders.binary_search_by_key(&rank(slot), |&slot| rank(slot)).ok()
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.borders) + size_of_val(&*self.links)
    }
}

/// The links of one cell to all those that it touches.
pub(super) fn find_links(partition: &Partition, cells: &[Cell], index: usize) -> Box<[Link]> {
    let cell = &cells[index];
    let mut neighbours = Vec::new();
    partition.cells_on(cell.area, &mut neighbours);
    let mut links: Vec<Link> = Vec::new();
    for neighbour in neighbours.into_iter().filter(|&neighbour| neighbour != index) {
        let other = &cells[neighbour];
        for mine in (0..cell.borders.len()).filter(|&mine| other.area.moves_from(cell.point(mine)) == 0) {
            let Some(theirs) = other.border_at(slot_in(other.area, cell.point(mine)) as u16) else { continue };
            let next = Link { cell: neighbour as u32, mine: mine as u8, theirs: theirs as u8, len: 1 };
            match links.last_mut() {
                Some(run)
                    if run.cell == next.cell
                        && run.mine + run.len == next.mine
                        && run.theirs + run.len == next.theirs =>
                {
                    run.len += 1
                }
                _ => links.push(next),
            }
        }
    }
    links.into()
}
