//! The index for maps with no loops, where the only route between two tiles passes their lowest common ancestor.
//!
//! Invariant: along a walk round a tree, the least depth between two tiles' first visits is that ancestor's depth
//! (Bender and Farach-Colton, "The LCA Problem Revisited", 2000). The walk is kept as one bit a step. All the trees
//! hang from one imaginary root at depth 0, so a least depth of 0 means that there is no route.

use super::Detail;
use super::allowance::Allowance;
use super::ranks::Ranks;
use crate::bits::{Bits, low_bits};
use crate::cost::Cost;
use crate::error::Result;
use crate::geometry::{Direction, Moves, Point};
use crate::grid::Grid;
use crate::layout::Layout;
use crate::limits::zeroed;

const WORK_PER_TILE: u64 = 30;

#[derive(Clone)]
pub(super) struct Tree {
    layout: Layout,
    tiles: Ranks,
    /// For each tile, the step of the walk that first enters it.
    first_visits: Vec<u32>,
    /// The straight direction to each slot's parent, four to a byte.
    parents: Vec<u8>,
    blocks: Vec<Block>,
    /// `lowest[k][i]` is the least depth in the 2^k blocks from block `i` on.
    lowest: Vec<Vec<u32>>,
}

/// 64 steps of the walk. A set bit is a step away from the root.
#[derive(Clone, Copy)]
struct Block {
    steps: u64,
    depth_before: u32,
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
        let work = tiles as u64 * WORK_PER_TILE;
        if edges >= tiles || !allowance.covers(Self::bytes_for(layout, tiles), work) {
            return Ok(None);
        }
        allowance.spend(work);
        let (first_visits, parents) = (zeroed(tiles)?, zeroed(layout.slots() / 4 + 1)?);
        let mut tree =
            Self { layout, tiles: Ranks::new(open), first_visits, parents, blocks: Vec::new(), lowest: Vec::new() };
        let Some(walk) = tree.walk(grid, tiles)? else { return Ok(None) };
        tree.summarise(&walk.words()[..=2 * tiles / 64]);
        Ok(Some(tree))
    }

    fn bytes_for(layout: Layout, tiles: usize) -> usize {
        let blocks = 2 * tiles / 64 + 1;
        let tables = blocks * (size_of::<Block>() + 4 * (blocks.ilog2() as usize + 1));
        Ranks::bytes_for(layout.slots()) + 4 * tiles + layout.slots() / 4 + tables
    }

    pub(super) fn bytes(&self) -> usize {
        Self::bytes_for(self.layout, self.first_visits.len())
    }

    /// Walks round each tree with a hand on the wall. `None` if it meets a loop.
    fn walk(&mut self, grid: &Grid, tiles: usize) -> Result<Option<Bits>> {
        let (steps, offsets, slots) = (grid.steps(Moves::Four), self.layout.offsets(), self.layout.slots());
        let (mut unseen, mut walk, mut length) = (grid.land_bits().clone(), Bits::new(2 * tiles)?, 0);
        let mut root = unseen.find(true, 0, slots);
        while root < slots {
            let mut enter = |tree: &mut Self, unseen: &mut Bits, slot: usize, length: usize| {
                unseen.put(slot, false);
                tree.first_visits[tree.tiles.rank(slot)] = length as u32;
                walk.set(length);
            };
            enter(self, &mut unseen, root, length);
            // The root is the first tile of its tree in reading order, so north of it is a wall.
            let (mut slot, mut hand) = (root, Direction::North);
            loop {
                length += 1;
                let exits = steps.land_exits(slot).0;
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
                (slot, hand) = (next, direction.opposite());
            }
            length += 1;
            root = unseen.find(true, root, slots);
        }
        Ok(Some(walk))
    }

    fn summarise(&mut self, walk: &[u64]) {
        let mut depth = 0_u32;
        self.blocks.reserve_exact(walk.len());
        for &steps in walk {
            self.blocks.push(Block { steps, depth_before: depth });
            depth = (depth + 2 * steps.count_ones()).wrapping_sub(64);
        }
        let mut level: Vec<u32> = self.blocks.iter().map(|block| block.lowest(0, 63)).collect();
        while !level.is_empty() {
            let wider =
                level.iter().zip(level.iter().skip(1 << self.lowest.len())).map(|(&left, &right)| left.min(right));
            let wider = wider.collect();
            self.lowest.push(std::mem::replace(&mut level, wider));
        }
    }

    #[inline]
    fn parent(&self, slot: usize) -> Direction {
        Direction::from_index((self.parents[slot / 4] >> (slot % 4 * 2)) << 1)
    }

    /// The least depth from one step of the walk to a later one.
    #[inline]
    fn lowest_between(&self, first: usize, last: usize) -> u32 {
        let (left, right) = (first / 64, last / 64);
        if left == right {
            return self.blocks[left].lowest(first % 64, last % 64);
        }
        let ends = self.blocks[left].lowest(first % 64, 63).min(self.blocks[right].lowest(0, last % 64));
        let Some(level) = (right - left - 1).checked_ilog2() else { return ends };
        let lowest = &self.lowest[level as usize];
        ends.min(lowest[left + 1]).min(lowest[right - (1 << level)])
    }

    #[inline]
    pub(super) fn find(&self, ends: [Point; 2], detail: Detail, points: &mut Vec<Point>) -> Option<Cost> {
        let visits = ends.map(|at| self.first_visits[self.tiles.rank(self.layout.slot(at))] as usize);
        let ancestor = self.lowest_between(visits[0].min(visits[1]), visits[0].max(visits[1]));
        if ancestor == 0 {
            return None;
        }
        let climbs = visits.map(|visit| (self.blocks[visit / 64].depth(visit % 64) - ancestor) as usize);
        match detail {
            Detail::Cost => {}
            Detail::FirstStep => {
                points.extend([ends[0]].into_iter().chain(self.first_step(ends[0], climbs[0], visits[1])))
            }
            Detail::EveryTile => self.write_route(ends, climbs, points),
        }
        Some(Cost::new((climbs[0] + climbs[1]) as u64, 0))
    }

    /// Up if the route climbs. Otherwise down, into the last child that the walk enters before it meets the goal.
    fn first_step(&self, start: Point, climb: usize, goal_visit: usize) -> Option<Point> {
        let slot = self.layout.slot(start);
        if climb > 0 {
            return Some(start.step(self.parent(slot)));
        }
        let visit = |slot| self.first_visits[self.tiles.rank(slot)] as usize;
        let around = Direction::STRAIGHT.into_iter().map(|side| self.layout.step(slot, side));
        let children =
            around.filter(|&next| self.tiles.contains(next) && (visit(slot)..=goal_visit).contains(&visit(next)));
        children.max_by_key(|&child| visit(child)).map(|child| self.layout.point(child))
    }

    /// Climbs from both ends at once, since neither climb waits for the other's loads.
    fn write_route(&self, ends: [Point; 2], climbs: [usize; 2], points: &mut Vec<Point>) {
        let (offsets, last) = (self.layout.offsets(), climbs[0] + climbs[1]);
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
    }
}

impl Block {
    /// The depth after a step.
    #[inline]
    fn depth(self, step: usize) -> u32 {
        (self.depth_before + 2 * (self.steps & low_bits(step + 1)).count_ones()).wrapping_sub(step as u32 + 1)
    }

    /// The least depth after any of the steps from `first` to `last`.
    #[inline]
    fn lowest(self, first: usize, last: usize) -> u32 {
        // Steps past the range are made to lead away from the root, where they cannot lower the least depth.
        let steps = self.steps >> first >> 1 | !low_bits(last - first);
        let (dip, _) = steps.to_le_bytes().into_iter().fold((0, 0), |(dip, change): (i32, i32), byte| {
            let (byte_dip, byte_change) = BYTE_PROFILES[usize::from(byte)];
            (dip.min(change + i32::from(byte_dip)), change + i32::from(byte_change))
        });
        self.depth(first).wrapping_add_signed(dip)
    }
}

/// For eight steps: the lowest change in depth on the way, and the change at the end.
static BYTE_PROFILES: [(i8, i8); 256] = {
    let mut table = [(0, 0); 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        let (dip, change) = &mut table[entry / 8];
        *change += if (entry / 8) >> (entry % 8) & 1 == 1 { 1 } else { -1 };
        *dip = if *change < *dip { *change } else { *dip };
        entry += 1;
    }
    table
};
