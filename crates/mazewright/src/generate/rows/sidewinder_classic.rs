//! The board of the classic patrol: Sidewinder upside down, with a last column that always opens south from itself.

use super::Row;
use crate::base::rng::Random;

/// Carves any row but the bottom one, which is one corridor.
pub(super) fn carve(row: &mut Row, rng: &mut Random) {
    let width = row.width;
    row.open_east(|| rng.bits());
    row.open_each_run(|first, length| if first + length == width { width - 1 } else { first + rng.below(length) });
}
