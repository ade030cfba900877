//! The legal steps from a tile, looked up from the 3x3 tiles around it.

use super::Grid;
use crate::base::area::Area;
use crate::base::cost::Scale;
use crate::base::geometry::{Direction, Directions, Point};
use crate::base::moves::{Corners, Moves};
use crate::map::graph::Graph;
use crate::store::bits::Bits;
use crate::store::layout::Layout;

/// The nine tiles around `slot` in reading order, one bit each.
#[inline(always)]
pub(crate) fn window(open: &Bits, stride: usize, slot: usize) -> usize {
    let (above, level, below) = (open.peek(slot - stride - 1), open.peek(slot - 1), open.peek(slot + stride - 1));
    (above & 7 | (level & 7) << 3 | (below & 7) << 6) as usize
}

/// A [`window`] of the tiles for which `is_open` is true, given how far across and down from the middle each is.
#[inline]
pub(super) fn window_where(is_open: impl Fn(i32, i32) -> bool) -> usize {
    (0..9).map(|bit| usize::from(is_open(bit % 3 - 1, bit / 3 - 1)) << bit).sum()
}

const fn is_open_toward(window: usize, direction: Direction) -> bool {
    let (dx, dy) = direction.delta();
    window >> (4 + 3 * dy + dx) & 1 == 1
}

/// The legal steps from the middle of a [`window`].
#[inline]
pub(crate) fn exits_of(window: usize, moves: Moves) -> Directions {
    EXITS[moves.index()][window]
}

/// [`exits_of`] for every window.
#[inline]
pub(crate) fn exits_table(moves: Moves) -> &'static [Directions; 512] {
    &EXITS[moves.index()]
}

const fn work_out_exits(window: usize, moves: Moves) -> Directions {
    let mut exits = Directions::NONE;
    let mut index = 0;
    while index < 8 {
        let direction = Direction::from_index(index);
        let (left, right) = (is_open_toward(window, direction.turned(7)), is_open_toward(window, direction.turned(1)));
        let passes = match moves.corners() {
            _ if !direction.is_diagonal() => true,
            None => false,
            Some(Corners::Never) => left && right,
            Some(Corners::One) => left || right,
            Some(Corners::Always) => true,
        };
        if passes && is_open_toward(window, direction) {
            exits = exits.with(direction);
        }
        index += 1;
    }
    exits
}

const fn work_out_table(moves: Moves) -> [Directions; 512] {
    let (mut table, mut window) = ([Directions::NONE; 512], 0);
    while window < 512 {
        table[window] = work_out_exits(window, moves);
        window += 1;
    }
    table
}

static EXITS: [[Directions; 512]; 4] = [
    const { work_out_table(Moves::ALL[0]) },
    const { work_out_table(Moves::ALL[1]) },
    const { work_out_table(Moves::ALL[2]) },
    const { work_out_table(Moves::ALL[3]) },
];

/// A grid of squares under one rule of movement, each joined to just those beside it.
#[derive(Clone, Copy)]
pub(crate) struct Steps<'a> {
    grid: &'a Grid,
    table: &'static [Directions; 512],
    offsets: [isize; 8],
    moves: Moves,
}

impl<'a> Steps<'a> {
    #[inline]
    pub(super) fn new(grid: &'a Grid, moves: Moves) -> Self {
        Self { grid, table: &EXITS[moves.index()], offsets: grid.layout().offsets(), moves }
    }

    #[inline]
    fn exits_over(&self, plane: &Bits, slot: usize) -> Directions {
        self.table[window(plane, self.grid.layout().stride(), slot)]
    }

    /// The exits for a walk that started on land.
    #[inline]
    pub(crate) fn land_exits(&self, slot: usize) -> Directions {
        self.exits_over(self.grid.land_bits(), slot)
    }
}

impl Graph for Steps<'_> {
    #[inline]
    fn layout(&self) -> Layout {
        self.grid.layout()
    }

    #[inline]
    fn open(&self) -> &Bits {
        self.grid.open_bits()
    }

    #[inline]
    fn sides(&self, _: usize) -> Directions {
        self.table[511]
    }

    #[inline]
    fn exits(&self, slot: usize) -> Directions {
        if self.grid.is_water(slot) { self.exits_over(self.grid.open_bits(), slot) } else { self.land_exits(slot) }
    }

    #[inline]
    fn entries(&self, slot: usize) -> Directions {
        let around = self.exits_over(self.grid.open_bits(), slot);
        if !self.grid.has_water() || !self.grid.open_bits().get(slot) {
            return around;
        }
        around.filter(|&direction| self.exits(self.step(slot, direction)).has(direction.opposite())).collect()
    }

    #[inline]
    fn step(&self, slot: usize, direction: Direction) -> usize {
        slot.wrapping_add_signed(self.offsets[direction as usize])
    }

    #[inline]
    fn way_back(&self, _: usize, direction: Direction) -> Direction {
        direction.opposite()
    }

    #[inline]
    fn is_diagonal(&self, direction: Direction) -> bool {
        direction.is_diagonal()
    }

    #[inline]
    fn is_long(&self, direction: Direction) -> bool {
        direction.is_diagonal() && self.moves.has_long_diagonals()
    }

    #[inline]
    fn terrain(&self, slot: usize) -> u8 {
        self.grid.terrain(slot)
    }

    #[inline]
    fn scale(&self) -> Scale {
        Scale::of(self.moves)
    }

    #[inline]
    fn least_cost(&self, from: Point, to: Area) -> u64 {
        self.scale().across(to.gap(from)).saturating_mul(self.grid.cheapest().into())
    }
}
