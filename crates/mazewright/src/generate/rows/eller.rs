//! Eller's algorithm: join neighbours that are in different sets, and carry each set down by at least one cell.
//!
//! Each set is a ring of its cells in the current row, from left to right. Sets cannot cross in a plane, so two
//! neighbours share a set exactly when one follows the other in its ring, and every step takes constant time.

use super::Row;
use crate::base::rng::Random;

pub(super) struct Eller {
    before: Vec<u32>,
    after: Vec<u32>,
}

impl Eller {
    pub(super) fn new(width: u32) -> Self {
        Self { before: (0..width).collect(), after: (0..width).collect() }
    }

    pub(super) fn carve(&mut self, row: &mut Row, rng: &mut Random) {
        let width = row.width as usize;
        for index in 0..row.east.len() {
            let (joins, stops) = if row.is_last { (u64::MAX, 0) } else { (rng.bits(), rng.bits()) };
            let (mut east, mut south) = (0, 0);
            for x in index * 64..width.min(index * 64 + 64) {
                let bit = 1 << (x % 64);
                if joins & bit != 0 && x + 1 < width && self.after[x] as usize != x + 1 {
                    self.link(self.before[x + 1], self.after[x]);
                    self.link(x as u32, x as u32 + 1);
                    east |= bit;
                }
                if stops & bit != 0 && self.after[x] as usize != x {
                    self.link(self.before[x], self.after[x]);
                    self.link(x as u32, x as u32);
                } else if !row.is_last {
                    south |= bit;
                }
            }
            row.east[index] = east;
            row.vertical[index] = south;
        }
    }

    #[inline]
    fn link(&mut self, left: u32, right: u32) {
        self.after[left as usize] = right;
        self.before[right as usize] = left;
    }
}
