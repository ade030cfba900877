//! A hash of part of a grid, by which a crowd that was saved can tell what has been edited since.
//!
//! It is saved, so it depends only on what a saved grid keeps. Changing it makes such crowds look at their routes again.

use super::Grid;
use crate::base::area::Area;
use crate::base::geometry::{Direction, Point};

impl Grid {
    /// Covers all that bears on walking in an area, apart from which of its tiles are walls.
    pub(crate) fn digest(&self, area: Area) -> u32 {
        let mut hash = u64::from(self.floors()) << 2 | self.wrap() as u64;
        let mut add = |word: u64| hash = (hash.rotate_left(23) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let has_steps = self.has_steps() || self.has_step_kinds();
        for at in area.points() {
            let slot = self.layout.slot(at);
            let one_way = self.only_exit(slot).map_or(0, |way| way as u64 + 1);
            let water = u64::from(self.is_water(slot));
            add(u64::from(self.terrain(slot)) | u64::from(self.kinds.get(slot)) << 16 | one_way << 24 | water << 28);
            if has_steps && self.edges.has_any(slot) {
                for heading in Direction::ALL {
                    let cost = self.edges.cost(slot, heading).map_or(0, |cost| u64::from(cost) + 1);
                    add(cost | u64::from(self.step_kind(at, heading)) << 24);
                }
            }
            if self.far_tiles().has(slot) {
                for link in self.links_at(slot, false) {
                    let Point { x, y } = self.layout.point(link.end as usize);
                    add(u64::from(x) << 32 | u64::from(y));
                    add(u64::from(link.cost) << 8 | u64::from(link.kind));
                }
            }
        }
        (hash >> 32) as u32
    }
}
