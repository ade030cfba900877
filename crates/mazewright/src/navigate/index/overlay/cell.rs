//! A cell's border: its open tiles on the lines that it shares, with their twins in the cells beyond, and those
//! that have far moves.

use super::partition::Partition;
use crate::base::area::Area;
use crate::base::cost::Cost;
use crate::base::geometry::Point;
use crate::navigate::ground::Ground;
use crate::navigate::patch::{STRIDE, point_in, slot_in};
use crate::store::bits::{low_bits, ones};

/// No cell that is in use has as many border tiles as this.
pub(super) const MOST_BORDERS: usize = 256;

#[derive(Clone)]
pub(super) struct Cell {
    pub(super) area: Area,
    /// Slots of the cell's patch: the top row, the bottom row, the left column, the right column, and then any
    /// inside. Two cells list a line that they share in the same order, so twins come in runs.
    pub(super) borders: Box<[u16]>,
    pub(super) links: Box<[Link]>,
    /// The far moves from its border tiles, and those into them.
    pub(super) jumps: [Box<[Jump]>; 2],
    /// The greatest cost of a step into a border tile.
    pub(super) dearest: u16,
    /// No step within it costs less.
    pub(super) cheapest: u16,
}

/// A far move between a border tile and one of some cell.
#[derive(Clone, Copy)]
pub(super) struct Jump {
    pub(super) cell: u32,
    pub(super) mine: u8,
    pub(super) theirs: u8,
    pub(super) cost: Cost,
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
    pub(super) fn new(ground: &Ground<'_>, area: Area) -> Self {
        let (Area { low, high }, grid, layout) = (area, ground.grid, ground.grid.layout());
        let is_border = |at: Point| {
            let on_cut = |place: u32, low: u32, high: u32, size: u32| {
                place == low && !low.is_multiple_of(size) || place == high && !(high + 1).is_multiple_of(size)
            };
            let is_shared =
                on_cut(at.x, low.x, high.x, grid.width()) || on_cut(at.y, low.y, high.y, grid.floor_height());
            ground.open.get(layout.slot(at)) && (is_shared || ground.far.has(layout.slot(at)))
        };
        let rows = [low.y, high.y].into_iter().take(area.height() as usize);
        let columns = [low.x, high.x].into_iter().take(area.width() as usize);
        let across = rows.flat_map(|y| (low.x..=high.x).map(move |x| Point::new(x, y)));
        let down = columns.flat_map(|x| (low.y + 1..high.y).map(move |y| Point::new(x, y)));
        let mut borders: Vec<u16> =
            across.chain(down).filter(|&at| is_border(at)).map(|at| slot_in(area, at) as u16).collect();
        for y in (low.y + 1..high.y).take_while(|_| grid.has_links() && area.width() > 2) {
            let (first, slot) = (slot_in(area, Point::new(low.x + 1, y)), layout.slot(Point::new(low.x + 1, y)));
            let inside = ground.far.word(slot) & ground.open.word(slot) & low_bits(area.width() as usize - 2);
            borders.extend(ones(inside).map(|x| (first + x) as u16));
        }
        let cost = |&slot: &u16| match layout.slot(point_in(area, slot.into())) {
            slot if ground.costs.is_empty() => ground.cost(slot),
            slot => ground.entries(slot).into_iter().fold(1, u16::max),
        };
        let dearest = borders.iter().map(cost).max().unwrap_or(1);
        let cheapest = ground.cheapest_in(area);
        Self { area, borders: borders.into(), links: Box::default(), jumps: Default::default(), dearest, cheapest }
    }

    pub(super) fn is_overfull(&self) -> bool {
        self.borders.len() >= MOST_BORDERS
    }

    /// Which border tile a position is, if any.
    #[inline]
    pub(super) fn border_of(&self, at: Point) -> Option<usize> {
        self.border_at(slot_in(self.area, at) as u16)
    }

    #[inline]
    pub(super) fn point(&self, border: usize) -> Point {
        point_in(self.area, self.borders[border].into())
    }

    /// Which border tile a slot of the patch is, if any.
    pub(super) fn border_at(&self, slot: u16) -> Option<usize> {
        let rank = |slot: u16| {
            let (x, y) = (usize::from(slot) % STRIDE, usize::from(slot) / STRIDE);
            match (x == 1 || x == self.area.width() as usize, y == 1 || y == self.area.height() as usize) {
                (_, true) => (0, y, x),
                (true, false) => (1, x, y),
                (false, false) => (2, y, x),
            }
        };
        self.borders.binary_search_by_key(&rank(slot), |&slot| rank(slot)).ok()
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&*self.borders)
            + size_of_val(&*self.links)
            + self.jumps.iter().map(|jumps| size_of_val(&**jumps)).sum::<usize>()
    }
}

/// Works out a cell's links and jumps.
pub(super) fn connect(ground: &Ground<'_>, partition: &Partition, cells: &mut [Cell], index: usize) {
    cells[index].links = find_links(partition, cells, index);
    let (cell, graph) = (&cells[index], ground.graph());
    let (mut jumps, mut holders) = ([Vec::new(), Vec::new()], Vec::new());
    for mine in (0..cell.borders.len()).take_while(|_| ground.grid.has_far_moves()) {
        let slot = graph.layout().slot(cell.point(mine));
        for (jumps, is_inward) in jumps.iter_mut().zip([false, true]).filter(|_| ground.far.has(slot)) {
            for (end, cost) in graph.far_moves(slot, is_inward).map(|(end, cost)| (graph.point(end), cost)) {
                partition.cells_on(Area::at(end), &mut holders);
                let jump = |other: usize| {
                    Some(Jump {
                        cell: other as u32,
                        mine: mine as u8,
                        theirs: cells[other].border_of(end)? as u8,
                        cost,
                    })
                };
                jumps.extend(holders.drain(..).filter_map(jump));
            }
        }
    }
    cells[index].jumps = jumps.map(Vec::into_boxed_slice);
}

/// The links of one cell to all those that it touches.
fn find_links(partition: &Partition, cells: &[Cell], index: usize) -> Box<[Link]> {
    let cell = &cells[index];
    let mut neighbours = Vec::new();
    partition.cells_on(cell.area, &mut neighbours);
    let mut links: Vec<Link> = Vec::new();
    for neighbour in neighbours.into_iter().filter(|&neighbour| neighbour != index) {
        let other = &cells[neighbour];
        for mine in (0..cell.borders.len()).filter(|&mine| other.area.moves_from(cell.point(mine)) == 0) {
            let Some(theirs) = other.border_of(cell.point(mine)) else { continue };
            let next = Link { cell: neighbour as u32, mine: mine as u8, theirs: theirs as u8, len: 1 };
            match links.last_mut() {
                Some(run)
                    if run.cell == next.cell
                        && run.len < 62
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
