//! The subgoals that each tile links to, stored as chains, so that a query on open ground need not scan for them.
//!
//! A *fan* is a spine with the rays on one side of it. A ray links if it ends on a subgoal and is shorter than all the
//! rays before it. Invariant: after such a ray, the rest of a tile's links in a fan are those of the tile that the ray
//! starts from. So each tile stores only its first.

use super::subgoals::Subgoals;
use crate::base::error::Result;
use crate::base::geometry::{Direction, Point};
use crate::navigate::search::jps::rays_of;
use crate::store::bits::Bits;
use crate::store::layout::Layout;
use crate::store::limits::dense;

/// A tile whose scans take fewer steps than this is quicker to scan than to look up.
const LEAST_SPINE_STEPS: u64 = 40;
const SAMPLES: usize = 256;
pub(super) const WORK_PER_TILE: u64 = 150;

#[derive(Clone)]
pub(super) struct Fans {
    layout: Layout,
    /// Each fan's spine and ray.
    fans: Vec<(Direction, Direction)>,
    /// For each slot and fan, the first subgoal that it links to, counted from 1. 0 for none.
    first: Vec<[u16; 8]>,
}

impl Fans {
    pub(super) fn bytes_for(layout: Layout) -> usize {
        layout.slots() * size_of::<[u16; 8]>()
    }

    /// Whether the ground is open enough for them to pay.
    pub(super) fn suit(subgoals: &Subgoals, layout: Layout, open: &Bits) -> bool {
        let sample = || open.ones().step_by(open.count_ones() / SAMPLES + 1);
        let steps: u64 = sample().map(|slot| subgoals.links(open, layout.point(slot), |_, _| {})).sum();
        subgoals.points.len() < u16::MAX.into() && steps > LEAST_SPINE_STEPS * sample().count() as u64
    }

    pub(super) fn new(subgoals: &Subgoals, layout: Layout, open: &Bits) -> Result<Self> {
        let mut fans = Self { layout, fans: Vec::new(), first: dense(layout.slots())? };
        let mut shorter = Vec::new();
        for spine in Direction::ALL.into_iter().filter(|way| subgoals.moves.has_diagonals() || !way.is_diagonal()) {
            for ray in rays_of(subgoals.moves, spine).into_iter().flatten() {
                fans.fans.push((spine, ray));
                let tiles = open.ones().map(|slot| layout.point(slot));
                for last in tiles.filter(|&at| !subgoals.can_step(open, at, spine)) {
                    fans.fill_spine(subgoals, open, last, &mut shorter);
                }
            }
        }
        Ok(fans)
    }

    /// Works back from the last tile of a spine of the newest fan.
    ///
    /// `shorter` holds the rays ahead that are shorter than all before them, the nearest last, each with the first link
    /// from it on.
    fn fill_spine(&mut self, subgoals: &Subgoals, open: &Bits, mut at: Point, shorter: &mut Vec<(u32, u16)>) {
        let fan = self.fans.len() - 1;
        let (spine, ray) = self.fans[fan];
        let number = |at: Point| subgoals.number(at).map(|subgoal| subgoal as u16 + 1);
        shorter.clear();
        loop {
            let run = subgoals.run(at, ray);
            while shorter.pop_if(|ahead| ahead.0 >= run).is_some() {}
            let first = shorter.last().map_or(0, |ahead| ahead.1);
            self.first[self.layout.slot(at)][fan] = first;
            match number(at) {
                // A subgoal on the spine ends it. Only one of the spine's two fans names it.
                Some(subgoal) => {
                    shorter.clear();
                    shorter.push((0, if fan.is_multiple_of(2) { subgoal } else { 0 }));
                }
                None => shorter.push((run, number(at.advance(ray, run)).unwrap_or(first))),
            }
            if !subgoals.can_step(open, at, spine.opposite()) {
                return;
            }
            at = at.step(spine.opposite());
        }
    }

    /// Calls `found` with each subgoal that a tile links to in some fan.
    #[inline]
    pub(super) fn links(&self, points: &[Point], from: Point, mut found: impl FnMut(u32)) {
        for (fan, &(spine, ray)) in self.fans.iter().enumerate() {
            let runs_across = ray.delta().0 != 0;
            let mut at = from;
            while let Some(subgoal) = self.first[self.layout.slot(at)][fan].checked_sub(1) {
                found(subgoal.into());
                let end = points[usize::from(subgoal)];
                let (columns, rows) = at.gap(end);
                at = at.advance(spine, if runs_across { rows } else { columns });
                if at == end {
                    break;
                }
            }
        }
    }
}
