//! Sidewinder: a coin extends a run east or ends it, and each run opens north from a uniformly chosen cell.

use super::Row;
use crate::base::rng::Random;

/// Carves any row but the top one, which is one corridor.
#[inline]
pub(super) fn carve(row: &mut Row, rng: &mut Random) {
    row.open_east(|| rng.bits());
    row.open_each_run(|first, length| first + rng.below(length));
}
