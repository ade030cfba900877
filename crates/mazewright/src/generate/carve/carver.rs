//! The tools that let an algorithm be written once for every shape and mask.

use crate::base::error::Result;
use crate::base::event::{Event, Observer};
use crate::base::geometry::{Direction, Directions, Point};
use crate::base::rng::Random;
use crate::map::maze::topology::Topology;
use crate::store::bits::Bits;
use crate::store::layout::Layout;
use crate::store::limits::zeroed;

/// The part of a [`Topology`] that the inner loops use, so that squares can have a faster form of it.
pub(crate) trait Lattice: Copy {
    /// The sides beyond which lies a slot that passes the test.
    fn sides_where(self, slot: usize, test: impl Fn(usize) -> bool) -> Directions;
    fn any_side(self, slot: usize, rng: &mut Random) -> Direction;
    fn step(self, slot: usize, side: Direction) -> usize;
    fn way_back(self, slot: usize, side: Direction) -> Direction;
    fn wall(self, slot: usize, side: Direction) -> (usize, usize);
    /// Whether a cell really has one of the sides that cells own.
    fn owns_wall(self, slot: usize, side: Direction) -> bool;
}

impl Lattice for &Topology {
    #[inline]
    fn sides_where(self, slot: usize, test: impl Fn(usize) -> bool) -> Directions {
        self.sides(slot).filter(|&side| test(Topology::step(self, slot, side))).collect()
    }

    #[inline]
    fn any_side(self, slot: usize, rng: &mut Random) -> Direction {
        pick(self.sides(slot), rng).unwrap_or(Direction::North)
    }

    #[inline]
    fn step(self, slot: usize, side: Direction) -> usize {
        Topology::step(self, slot, side)
    }

    #[inline]
    fn way_back(self, slot: usize, side: Direction) -> Direction {
        Topology::way_back(self, slot, side)
    }

    #[inline]
    fn wall(self, slot: usize, side: Direction) -> (usize, usize) {
        Topology::wall(self, slot, side)
    }

    #[inline]
    fn owns_wall(self, slot: usize, side: Direction) -> bool {
        self.sides(slot).has(side) && self.ownership(slot, side).is_some()
    }
}

/// Square cells, with no branch in any step.
#[derive(Clone, Copy)]
pub(crate) struct Squares {
    stride: usize,
    offsets: [isize; 8],
}

impl Squares {
    pub(crate) fn new(layout: Layout) -> Self {
        Self { stride: layout.stride(), offsets: layout.offsets() }
    }
}

impl Lattice for &Squares {
    #[inline(always)]
    fn sides_where(self, slot: usize, test: impl Fn(usize) -> bool) -> Directions {
        let bit = |slot, side: Direction| u8::from(test(slot)) << side as u8;
        let vertical = bit(slot - self.stride, Direction::North) | bit(slot + self.stride, Direction::South);
        Directions(vertical | bit(slot + 1, Direction::East) | bit(slot - 1, Direction::West))
    }

    #[inline(always)]
    fn any_side(self, _: usize, rng: &mut Random) -> Direction {
        Direction::from_index((rng.bits() >> 61) as u8 & 6)
    }

    #[inline(always)]
    fn step(self, slot: usize, side: Direction) -> usize {
        slot.wrapping_add_signed(self.offsets[side as usize])
    }

    #[inline(always)]
    fn way_back(self, _: usize, side: Direction) -> Direction {
        side.opposite()
    }

    #[inline(always)]
    fn wall(self, slot: usize, side: Direction) -> (usize, usize) {
        (usize::from(side as u8 & 2 == 0), slot.min(self.step(slot, side)))
    }

    #[inline(always)]
    fn owns_wall(self, _: usize, _: Direction) -> bool {
        true
    }
}

/// What an algorithm knows about a slot. The low three bits of a mark are free to hold a direction.
pub(crate) mod mark {
    /// A cell that is not in the maze yet. A slot that is no cell has the mark 0.
    pub(crate) const FRESH: u8 = 0x08;
    /// A cell that is in the maze.
    pub(crate) const TAKEN: u8 = 0x10;
    /// A cell beside the maze, waiting for its turn.
    pub(crate) const WAITING: u8 = 0x20;
}

/// A cell has at most six sides, and every count up to six divides this.
const LOTS: usize = 60;

/// For each set of directions, its members over and over. One lot then picks fairly from a set of any size.
static MEMBERS: [[Direction; LOTS]; 256] = {
    let mut table = [[Direction::North; LOTS]; 256];
    let mut set = 1;
    while set < 256 {
        let (mut lot, mut index) = (0, 0);
        while lot < LOTS {
            if set >> index & 1 == 1 {
                table[set][lot] = Direction::from_index(index);
                lot += 1;
            }
            index = (index + 1) % 8;
        }
        set += 1;
    }
    table
};

/// A uniformly chosen member of a set of up to six directions.
#[inline(always)]
pub(crate) fn pick(choices: Directions, rng: &mut Random) -> Option<Direction> {
    (!choices.is_empty()).then(|| MEMBERS[usize::from(choices.0)][rng.below(LOTS as u32) as usize])
}

pub(crate) struct Carver<'a, L> {
    pub(crate) lattice: L,
    pub(crate) topology: &'a Topology,
    pub(crate) rng: Random,
    passages: &'a mut [Bits],
    observer: Observer<'a>,
}

impl<'a, L: Lattice> Carver<'a, L> {
    pub(crate) fn new(
        lattice: L,
        topology: &'a Topology,
        passages: &'a mut [Bits],
        rng: Random,
        observer: Observer<'a>,
    ) -> Self {
        Self { lattice, topology, rng, passages, observer }
    }

    /// A mark for each slot, with one random cell taken and the others fresh. Returns that cell too.
    pub(crate) fn begin(&mut self) -> Result<(Vec<u8>, usize)> {
        let cells = &self.topology.cells;
        let slots = self.topology.layout.slots();
        let mut marks = zeroed(slots)?;
        let mut start = cells.find(true, 0, slots);
        while start < slots {
            let end = cells.find(false, start, slots);
            marks[start..end].fill(mark::FRESH);
            start = cells.find(true, end, slots);
        }
        let first = loop {
            let layout = self.topology.layout;
            let slot = layout.slot(Point::new(self.rng.below(layout.width), self.rng.below(layout.height)));
            if cells.get(slot) {
                break slot;
            }
        };
        marks[first] = mark::TAKEN;
        self.note(first, first, |at, _| Event::Open(at));
        Ok((marks, first))
    }

    /// A random side beyond which lies a slot with any of the `wanted` mark bits.
    #[inline(always)]
    pub(crate) fn pick_side(&mut self, marks: &[u8], slot: usize, wanted: u8) -> Option<Direction> {
        pick(self.lattice.sides_where(slot, |next| marks[next] & wanted != 0), &mut self.rng)
    }

    /// One step of a random walk, from a cell that has a neighbour: the side, and the cell beyond it.
    ///
    /// Drawing again at an edge is as fair as drawing among the neighbours, and the draw need not wait for the marks.
    #[inline(always)]
    pub(crate) fn wander(&mut self, marks: &[u8], slot: usize) -> (Direction, usize) {
        loop {
            let side = self.lattice.any_side(slot, &mut self.rng);
            let next = self.lattice.step(slot, side);
            if marks[next] != 0 {
                return (side, next);
            }
        }
    }

    /// Opens a side, and returns the cell beyond it.
    #[inline(always)]
    pub(crate) fn carve(&mut self, slot: usize, side: Direction) -> usize {
        let ((owned, owner), next) = (self.lattice.wall(slot, side), self.lattice.step(slot, side));
        self.passages[owned].set(owner);
        self.note(slot, next, Event::Carve);
        next
    }

    #[inline(always)]
    pub(crate) fn note(&mut self, from: usize, to: usize, event: impl FnOnce(Point, Point) -> Event) {
        let layout = self.topology.layout;
        self.observer.note(|| event(layout.point(from), layout.point(to)));
    }
}
