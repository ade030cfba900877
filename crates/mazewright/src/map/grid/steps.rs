//! The legal steps from a tile, looked up from the 3x3 tiles around it.

use crate::base::geometry::{Direction, Directions};
use crate::base::moves::{Corners, Moves};
use crate::store::bits::Bits;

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
