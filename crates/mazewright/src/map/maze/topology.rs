//! Which cells a maze has, and which of them are neighbours.

use crate::base::error::Result;
use crate::base::geometry::{Direction, Directions, Point};
use crate::base::names::named_enum;
use crate::store::bits::Bits;
use crate::store::layout::Layout;
use crate::store::limits::check_cells;

named_enum! {
    /// The shape of a maze's cells.
    pub enum Shape: "shape" {
        /// Squares.
        Square = "square",
        /// Hexagons with a corner at the top. Odd rows are shifted half a cell to the right.
        Hex = "hex",
        /// Triangles. A cell points up if `x + y` is even, and down otherwise.
        Triangle = "triangle",
        /// Rings around a middle cell. `y` is the ring and `x` counts clockwise from the top.
        /// North is inward, east is clockwise, and the southern directions are outward.
        Circle = "circle",
    }
}

impl Shape {
    /// In hundredths of a corridor, how wide a column and how high a row is. Seeds depend on it.
    pub(crate) fn pitch(self) -> (u64, u64) {
        match self {
            Self::Square | Self::Circle => (100, 100),
            Self::Hex => (100, 87),
            Self::Triangle => (70, 121),
        }
    }
}

/// The middle of a circle has this many neighbours.
pub(super) const FIRST_RING: u32 = 6;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Topology {
    pub(crate) shape: Shape,
    pub(crate) layout: Layout,
    /// The slots that are cells.
    pub(crate) cells: Bits,
    /// For a circle, the number of cells in each ring.
    pub(super) rings: Vec<u32>,
}

impl Topology {
    /// A whole lattice. A circle has `height` rings, which settle its width.
    pub(crate) fn new(shape: Shape, width: u32, height: u32) -> Result<Self> {
        let mut rings = Vec::new();
        if shape == Shape::Circle {
            let across = (2 * u64::from(height)).saturating_sub(1);
            check_cells(across, across)?;
            rings = ring_sizes(height);
        } else {
            check_cells(width.into(), height.into())?;
        }
        let layout = Layout::new(rings.last().copied().unwrap_or(width), height);
        let mut cells = Bits::new(layout.slots())?;
        for y in 0..height {
            cells.set_run(layout.row(y), rings.get(y as usize).copied().unwrap_or(width) as usize);
        }
        Ok(Self { shape, layout, cells, rings })
    }

    pub(crate) fn contains(&self, at: Point) -> bool {
        self.layout.contains(at) && self.cells.get(self.layout.slot(at))
    }

    /// The number of cells in a ring of a circle.
    pub(crate) fn ring_size(&self, ring: u32) -> u32 {
        self.rings[ring as usize]
    }

    /// How many times more cells the next ring out has. The last ring counts as 1.
    fn fan(&self, ring: u32) -> u32 {
        match self.rings.get(ring as usize + 1) {
            Some(outer) => outer / self.rings[ring as usize],
            None => 1,
        }
    }

    /// The directions in which a cell has a side.
    #[inline]
    pub(crate) fn sides(&self, slot: usize) -> Directions {
        use Direction::*;
        let of = |sides: &[Direction]| sides.iter().copied().collect();
        match self.shape {
            Shape::Square => Directions::STRAIGHT,
            Shape::Hex => of(&[NorthEast, East, SouthEast, SouthWest, West, NorthWest]),
            Shape::Triangle => of(&[East, West, if points_up(self.layout.point(slot)) { South } else { North }]),
            Shape::Circle => match self.layout.point(slot).y {
                0 => of(&[NorthEast, East, SouthEast, South, SouthWest, West]),
                ring if self.fan(ring) == 2 => of(&[North, East, SouthEast, SouthWest, West]),
                _ => Directions::STRAIGHT,
            },
        }
    }

    /// The slot beyond a side, which may be no cell.
    #[inline]
    pub(crate) fn step(&self, slot: usize, side: Direction) -> usize {
        match self.shape {
            Shape::Square | Shape::Triangle => self.layout.step(slot, side),
            Shape::Hex => {
                let shifted_row = self.layout.point(slot).y % 2 == 1;
                let straight = match side {
                    Direction::NorthEast if !shifted_row => Direction::North,
                    Direction::SouthEast if !shifted_row => Direction::South,
                    Direction::NorthWest if shifted_row => Direction::North,
                    Direction::SouthWest if shifted_row => Direction::South,
                    _ => side,
                };
                self.layout.step(slot, straight)
            }
            Shape::Circle => self.step_in_circle(self.layout.point(slot), side),
        }
    }

    fn step_in_circle(&self, Point { x, y }: Point, side: Direction) -> usize {
        let size = self.rings[y as usize];
        let next = match side {
            _ if y == 0 && self.rings.len() == 1 => return 0,
            _ if y == 0 => (FIRST_RING - side as u32, 1),
            Direction::North => (x / self.fan(y - 1), y - 1),
            Direction::East => ((x + 1) % size, y),
            Direction::West => ((x + size - 1) % size, y),
            Direction::SouthEast => (2 * x + 1, y + 1),
            Direction::SouthWest => (2 * x, y + 1),
            _ => (x, y + 1),
        };
        self.layout.slot(next.into())
    }

    /// What the neighbour beyond a side calls that side.
    #[inline]
    pub(crate) fn way_back(&self, slot: usize, side: Direction) -> Direction {
        if self.shape != Shape::Circle {
            return side.opposite();
        }
        let Point { x, y } = self.layout.point(slot);
        match side {
            _ if y == 0 => Direction::North,
            Direction::North if y == 1 => Direction::from_index((FIRST_RING - x) as u8),
            Direction::North if self.fan(y - 1) == 2 => [Direction::SouthWest, Direction::SouthEast][x as usize % 2],
            Direction::SouthEast | Direction::SouthWest => Direction::North,
            _ => side.opposite(),
        }
    }

    /// The sides that have a cell beyond them.
    #[inline]
    pub(crate) fn neighbours(&self, slot: usize) -> Directions {
        self.sides(slot).filter(|&side| self.cells.get(self.step(slot, side))).collect()
    }

    /// Each side of a cell that has no cell beyond it.
    pub(crate) fn outer_sides(&self) -> impl Iterator<Item = (usize, Direction)> + '_ {
        self.cells
            .ones()
            .flat_map(|slot| Directions(self.sides(slot).0 & !self.neighbours(slot).0).map(move |side| (slot, side)))
    }

    /// The sides that each cell answers for, so that every wall between two cells has one owner.
    #[inline]
    pub(crate) fn owned_sides(&self) -> &'static [Direction] {
        match self.shape {
            Shape::Square | Shape::Triangle => &[Direction::East, Direction::South],
            Shape::Hex => &[Direction::East, Direction::SouthEast, Direction::SouthWest],
            Shape::Circle => &[Direction::East, Direction::North],
        }
    }

    /// Which of [`Self::owned_sides`] this is, if the cell owns it.
    #[inline]
    pub(crate) fn ownership(&self, slot: usize, side: Direction) -> Option<usize> {
        let is_middle = self.shape == Shape::Circle && slot == self.layout.row(0);
        self.owned_sides().iter().position(|&owned| owned == side && !is_middle)
    }

    /// Names a wall the same from both sides: which owned side it is, and of which slot.
    #[inline]
    pub(crate) fn wall(&self, slot: usize, side: Direction) -> (usize, usize) {
        if let Some(owned) = self.ownership(slot, side) {
            return (owned, slot);
        }
        let owner = self.step(slot, side);
        (self.ownership(owner, self.way_back(slot, side)).unwrap_or(0), owner)
    }
}

pub(super) fn points_up(at: Point) -> bool {
    (at.x ^ at.y) & 1 == 0
}

/// A ring has twice the cells of the one inside it when its cells would otherwise be over 1.6 wide.
fn ring_sizes(rings: u32) -> Vec<u32> {
    let mut size = FIRST_RING;
    let outer = (1..rings).map(|ring| {
        // 710/113 is 2π, in integers because seeds depend on it.
        if 710 * 5 * u64::from(ring) > 113 * 8 * u64::from(size) {
            size *= 2;
        }
        size
    });
    std::iter::once(1).chain(outer).collect()
}
