//! The index for maps with no loops, where the only route between two tiles passes their lowest common ancestor.
//!
//! Invariant: along a walk round a tree, the least depth between any visits to two tiles is that ancestor's depth
//! (Bender and Farach-Colton, "The LCA Problem Revisited", 2000). All the trees hang from one imaginary root at depth
//! 0, so a least depth of 0 means that there is no route.

use super::Detail;
use super::allowance::Allowance;
use super::tour::Tour;
use crate::base::cost::Cost;
use crate::base::error::Result;
use crate::base::geometry::{Direction, Point};
use crate::base::moves::Moves;
use crate::map::grid::Grid;
use crate::store::bits::Bits;
use crate::store::layout::Layout;
use crate::store::limits::dense;

const WORK_PER_TILE: u64 = 30;

#[derive(Clone)]
pub(super) struct Tree {
    layout: Layout,
    /// One entry for each two slots: twice the step that entered the later of them, plus which one that is. If both are
    /// open they are parent and child, so the step before is a visit to the other.
    visits: Vec<u32>,
    /// The straight direction to each slot's parent, four to a byte.
    parents: Vec<u8>,
    tour: Tour,
    bytes: usize,
}

impl Tree {
    /// `None` if the map has a loop or the tables do not fit.
    ///
    /// A map with no loop has no open 2x2 square, so it has no diagonal steps either, unless they cut corners.
    pub(super) fn build(grid: &Grid, allowance: &mut Allowance) -> Result<Option<Self>> {
        let (open, layout) = (grid.land_bits(), grid.layout());
        let tiles = open.count_ones();
        let pairs =
            |slot: usize| [1, layout.stride()].map(|apart| (open.word(slot) & open.word(slot + apart)).count_ones());
        let edges: usize =
            (0..layout.slots() - layout.stride()).step_by(64).flat_map(pairs).map(|count| count as usize).sum();
        let bytes = 2 * layout.slots() + layout.slots() / 4 + Tour::bytes_for(2 * tiles);
        let work = tiles as u64 * WORK_PER_TILE;
        // The walk keeps a bit for each slot, and two for each tile.
        let scratch = layout.slots() / 8 + tiles / 4 + 1000;
        if edges >= tiles || !allowance.covers(bytes + scratch, work) {
            return Ok(None);
        }
        allowance.spend(work);
        let (visits, parents) = (dense(layout.slots() / 2 + 1)?, dense(layout.slots() / 4 + 1)?);
        let mut tree = Self { layout, visits, parents, tour: Tour::default(), bytes };
        let Some(walk) = tree.walk(grid, tiles)? else { return Ok(None) };
        Ok(Some(Self { tour: Tour::new(&walk.words()[..=2 * tiles / 64])?, ..tree }))
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    /// Walks round each tree with a hand on the wall, and sets a bit for each step down. `None` if it meets a loop.
    fn walk(&mut self, grid: &Grid, tiles: usize) -> Result<Option<Bits>> {
        let offsets = self.layout.offsets();
        let slots = self.layout.slots();
        let mut unseen = grid.land_bits().clone();
        let mut walk = Bits::new(2 * tiles)?;
        let mut length = 0;
        let mut root = unseen.find(true, 0, slots);
        while root < slots {
            let mut enter = |tree: &mut Self, unseen: &mut Bits, slot: usize, length: usize| {
                unseen.put(slot, false);
                tree.visits[slot / 2] = (2 * length + slot % 2) as u32;
                walk.set(length);
            };
            enter(self, &mut unseen, root, length);
            // The root is the first tile of its tree in reading order, so north of it is a wall.
            let mut slot = root;
            let mut hand = Direction::North;
            loop {
                length += 1;
                let exits = grid.land_exits(slot, Moves::Four).0;
                let direction = hand.turned(1 + exits.rotate_right(hand as u32 + 1).trailing_zeros() as u8);
                let next = slot.wrapping_add_signed(offsets[direction as usize]);
                if exits != 0 && unseen.get(next) {
                    enter(self, &mut unseen, next, length);
                    self.parents[next / 4] |= (direction.opposite() as u8 / 2) << (next % 4 * 2);
                } else if slot == root {
                    break;
                } else if direction != self.parent(slot) {
                    return Ok(None);
                }
                slot = next;
                hand = direction.opposite();
            }
            length += 1;
            root = unseen.find(true, root, slots);
        }
        Ok(Some(walk))
    }

    #[inline]
    fn parent(&self, slot: usize) -> Direction {
        Direction::from_index((self.parents[slot / 4] >> (slot % 4 * 2)) << 1)
    }

    /// How many steps each of two open tiles is below their lowest common ancestor.
    #[inline]
    fn climbs(&self, ends: [Point; 2]) -> Option<[usize; 2]> {
        let visits = ends.map(|at| {
            let slot = self.layout.slot(at);
            let entry = self.visits[slot / 2] as usize;
            entry / 2 - (entry ^ slot) % 2
        });
        let ancestor = self.tour.lowest(visits[0].min(visits[1]), visits[0].max(visits[1]));
        (ancestor > 0).then(|| visits.map(|visit| (self.tour.depth(visit) - ancestor) as usize))
    }

    #[inline]
    pub(super) fn distance(&self, ends: [Point; 2]) -> Option<Cost> {
        self.climbs(ends).map(cost_of_climbs)
    }

    pub(super) fn find(&self, grid: &Grid, ends: [Point; 2], detail: Detail, points: &mut Vec<Point>) -> Option<Cost> {
        let climbs = self.climbs(ends)?;
        let distance = Some(cost_of_climbs(climbs));
        if detail == Detail::EveryTile {
            self.write_route(ends, climbs, points);
        } else {
            let around = grid.land_exits(self.layout.slot(ends[0]), Moves::Four).map(|side| ends[0].step(side));
            points.push(ends[0]);
            points.extend(around.filter(|&next| self.distance([next, ends[1]]) < distance));
        }
        distance
    }

    /// Climbs from both ends at once, since neither climb waits for the other's loads.
    fn write_route(&self, ends: [Point; 2], climbs: [usize; 2], points: &mut Vec<Point>) {
        let offsets = self.layout.offsets();
        let last = climbs[0] + climbs[1];
        let mut climbers = ends.map(|at| (at, self.layout.slot(at)));
        let mut climb = |end: usize| {
            let (at, slot) = climbers[end];
            let up = self.parent(slot);
            climbers[end] = (at.step(up), slot.wrapping_add_signed(offsets[up as usize]));
            at
        };
        points.resize(last + 1, ends[0]);
        for height in 0..=climbs[0].max(climbs[1]) {
            if height <= climbs[0] {
                points[height] = climb(0);
            }
            if height < climbs[1] {
                points[last - height] = climb(1);
            }
        }
        debug_assert_eq!(climbers[1].0, points[climbs[0]], "the climbs do not meet at the common ancestor");
    }
}

#[inline]
fn cost_of_climbs(climbs: [usize; 2]) -> Cost {
    Cost::new((climbs[0] + climbs[1]) as u64, 0)
}
