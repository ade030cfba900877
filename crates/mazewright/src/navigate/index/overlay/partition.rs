//! Cuts a map into small rectangles, along lines with few open tiles.
//!
//! Invariant: neighbours share the line between them, so every step lies inside some cell, and so do the tiles that it
//! passes. Floors share none. Cuts never move.

use crate::base::area::Area;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::map::grid::{Grid, transposed};
use crate::navigate::patch::LONGEST_SIDE;

/// Larger cells take no more memory for each tile, but longer to flood and to repair.
const LARGEST_CELL: u64 = 1536;
/// A cell with no more open tiles round it than this is quick to repair, so it may be as large as a patch.
const FEW_BORDERS: u32 = 64;
/// Tiles with far moves are border tiles too, so a new cell has at most so many.
const MOST_FAR_TILES: u32 = 64;

#[derive(Clone)]
pub(super) struct Partition {
    nodes: Vec<Node>,
}

#[derive(Clone, Copy)]
enum Node {
    Cell(u32),
    /// The two sides of the cut are the nodes `first` and `first + 1`.
    Cut {
        cut: Cut,
        first: u32,
    },
}

#[derive(Clone, Copy)]
enum Cut {
    Column(u32),
    Row(u32),
    /// The first row of a floor.
    Floor(u32),
}

impl Cut {
    /// Whether an area reaches the side before the cut, and the side after it.
    #[inline]
    fn sides_of(self, area: Area) -> [bool; 2] {
        match self {
            Cut::Column(x) => [area.low.x <= x, area.high.x >= x],
            Cut::Row(y) => [area.low.y <= y, area.high.y >= y],
            Cut::Floor(y) => [area.low.y < y, area.high.y >= y],
        }
    }

    fn split(self, area: Area) -> [Area; 2] {
        let [mut before, mut after] = [area; 2];
        match self {
            Cut::Column(x) => {
                before.high.x = x;
                after.low.x = x;
            }
            Cut::Row(y) => {
                before.high.y = y;
                after.low.y = y;
            }
            Cut::Floor(y) => {
                before.high.y = y - 1;
                after.low.y = y;
            }
        }
        [before, after]
    }
}

impl Partition {
    /// The partition, and the area of each cell.
    pub(super) fn new(grid: &Grid) -> Result<(Self, Vec<Area>)> {
        let (layout, turned) = (grid.layout(), grid.layout().transposed());
        let columns = transposed(layout, grid.open_bits())?;
        let open_on = |cut: Cut, area: Area| match cut {
            Cut::Column(x) => columns.count_run(turned.slot(Point::new(area.low.y, x)), area.height() as usize),
            Cut::Row(y) => grid.open_bits().count_run(layout.slot(Point::new(area.low.x, y)), area.width() as usize),
            Cut::Floor(_) => 0,
        };
        let has_many_far_tiles = |area: Area| {
            let in_row = |y| grid.far_tiles().count_run(layout.slot(Point::new(area.low.x, y)), area.width() as usize);
            let is_patch = area.width().max(area.height()) <= LONGEST_SIDE;
            grid.has_far_moves() && is_patch && (area.low.y..=area.high.y).map(in_row).sum::<u32>() > MOST_FAR_TILES
        };
        let mut nodes = vec![Node::Cell(0)];
        let mut cells = Vec::new();
        let mut pending =
            vec![(0, Area { low: Point::default(), high: Point::new(grid.width() - 1, grid.height() - 1) })];
        while let Some((node, area)) = pending.pop() {
            let price = |cut: Cut| {
                let [before, after] = cut.split(area).map(|side| tiles_in(side) as f64);
                f64::from(open_on(cut, area) + 1) / (before * after)
            };
            let sides =
                [Cut::Column(area.low.x), Cut::Column(area.high.x), Cut::Row(area.low.y), Cut::Row(area.high.y)];
            let is_too_large = tiles_in(area) > LARGEST_CELL
                && sides.map(|side| open_on(side, area)).iter().sum::<u32>() > FEW_BORDERS
                || has_many_far_tiles(area);
            let priced = candidates(area, is_too_large).map(|cut| (price(cut), cut));
            let floors = area.height() / grid.floor_height();
            let between_floors = (floors > 1).then(|| Cut::Floor(area.low.y + floors / 2 * grid.floor_height()));
            let cheapest = || priced.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, cut)| cut);
            let Some(cut) = between_floors.or_else(cheapest) else {
                nodes[node] = Node::Cell(cells.len() as u32);
                cells.push(area);
                continue;
            };
            let first = nodes.len();
            nodes[node] = Node::Cut { cut, first: first as u32 };
            nodes.extend([Node::Cell(0); 2]);
            let [before, after] = cut.split(area);
            pending.extend([(first + 1, after), (first, before)]);
        }
        nodes.shrink_to_fit();
        Ok((Self { nodes }, cells))
    }

    /// One of the cells that hold a tile.
    #[inline]
    pub(super) fn cell_of(&self, at: Point) -> usize {
        let mut node = self.nodes[0];
        loop {
            match node {
                Node::Cell(cell) => return cell as usize,
                Node::Cut { cut, first } => {
                    node = self.nodes[first as usize + usize::from(cut.sides_of(Area::at(at))[1])]
                }
            }
        }
    }

    /// Appends every cell that holds a tile of an area.
    pub(super) fn cells_on(&self, area: Area, cells: &mut Vec<usize>) {
        self.for_each_cell_on(area, &mut |cell| cells.push(cell));
    }

    pub(super) fn for_each_cell_on(&self, area: Area, visit: &mut dyn FnMut(usize)) {
        self.visit_below(0, area, visit);
    }

    fn visit_below(&self, mut node: usize, area: Area, visit: &mut dyn FnMut(usize)) {
        loop {
            match self.nodes[node] {
                Node::Cell(cell) => return visit(cell as usize),
                Node::Cut { cut, first } => {
                    let [before, after] = cut.sides_of(area);
                    if before && after {
                        self.visit_below(first as usize + 1, area, visit);
                    }
                    node = first as usize + usize::from(!before);
                }
            }
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..])
    }
}

fn tiles_in(area: Area) -> u64 {
    u64::from(area.width()) * u64::from(area.height())
}

/// The cuts in the middle two fifths of each side that may be cut. A cell that is small enough has none.
fn candidates(area: Area, is_too_large: bool) -> impl Iterator<Item = Cut> {
    let middle = move |low: u32, length: u32| {
        let may_be_cut = length > LONGEST_SIDE || is_too_large && length > 4;
        let margin = (u64::from(length) * 3 / 10) as u32;
        if may_be_cut { low + margin..low + length - margin } else { 0..0 }
    };
    middle(area.low.x, area.width()).map(Cut::Column).chain(middle(area.low.y, area.height()).map(Cut::Row))
}
