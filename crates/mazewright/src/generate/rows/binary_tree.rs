//! The binary tree: a coin opens each cell north or east. One random word settles 64 cells.

use super::Row;
use crate::base::rng::Random;

/// Carves any row but the top one, which is one corridor.
#[inline]
pub(super) fn carve(row: &mut Row, rng: &mut Random) {
    row.open_east(|| rng.bits());
    for index in 0..row.east.len() {
        row.vertical[index] = !row.east[index] & row.cells(index);
    }
}
