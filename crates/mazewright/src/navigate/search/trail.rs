//! Where a search has been, and the way back from there, in one byte a slot.

use std::collections::HashMap;

use crate::base::error::Result;
use crate::base::geometry::{Direction, Point};
use crate::map::graph::Graph;
use crate::store::limits::grow;

/// The low three bits of a mark are a direction. The rest number the search, so older marks count as blank.
#[derive(Clone, Default)]
pub(super) struct Trail {
    marks: Vec<u8>,
    stamp: u8,
    /// Where each slot that was reached by a link was reached from.
    links_back: HashMap<usize, usize>,
}

impl Trail {
    pub(super) fn reset(&mut self, slots: usize) -> Result<()> {
        self.stamp = self.stamp.wrapping_add(8);
        if self.stamp == 0 {
            self.marks.fill(0);
            self.stamp = 8;
        }
        self.links_back.clear();
        grow(&mut self.marks, slots)
    }

    #[inline]
    pub(super) fn has(&self, slot: usize) -> bool {
        self.marks[slot] & !7 == self.stamp
    }

    #[inline]
    pub(super) fn mark(&mut self, slot: usize, way_back: Direction) {
        self.marks[slot] = self.stamp | way_back as u8;
    }

    /// Marks a slot that nothing leads back from, such as the start.
    #[inline]
    pub(super) fn mark_root(&mut self, slot: usize) {
        self.marks[slot] = self.stamp;
    }

    pub(super) fn mark_link(&mut self, slot: usize, from: usize) {
        self.mark_root(slot);
        self.links_back.insert(slot, from);
    }

    /// Marks a slot that may have been reached by a link before.
    #[inline]
    pub(super) fn mark_again(&mut self, slot: usize, way_back: Direction) {
        self.mark(slot, way_back);
        if !self.links_back.is_empty() {
            self.links_back.remove(&slot);
        }
    }

    /// Where a slot was reached from, if that was by a link.
    #[inline]
    pub(super) fn link_back(&self, slot: usize) -> Option<usize> {
        if self.links_back.is_empty() { None } else { self.links_back.get(&slot).copied() }
    }

    #[inline]
    pub(super) fn way_back(&self, slot: usize) -> Direction {
        Direction::from_index(self.marks[slot])
    }

    /// Every slot that is marked.
    pub(super) fn slots(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.marks.len()).filter(|&slot| self.has(slot))
    }

    /// Writes the route from `start` to `end`.
    pub(super) fn trace(&self, graph: &Graph<'_>, start: usize, end: usize, points: &mut Vec<Point>) {
        let before = |slot: usize| self.link_back(slot).unwrap_or_else(|| graph.step(slot, self.way_back(slot)));
        let back = |&slot: &usize| (slot != start).then(|| before(slot));
        points.extend(std::iter::successors(Some(end), back).map(|slot| graph.point(slot)));
        points.reverse();
    }
}
