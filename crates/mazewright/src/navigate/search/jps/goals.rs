//! What jump point search needs to know about its goals.

use crate::base::cost::Scale;
use crate::base::geometry::{Direction, Point};
use crate::navigate::search::targets::Targets;
use crate::store::layout::Layout;

pub(super) trait Goals {
    /// Whether a search for them may have to tell of its work, to an observer or a footprint.
    const MAY_BE_WATCHED: bool;

    fn contains(&self, at: Point, slot: usize) -> bool;

    /// False only if no goal shares a row or a column with `at`.
    fn may_line_up(&self, at: Point) -> bool;

    /// The number of steps to the first goal in a straight direction, if it is from 1 to `reach`.
    fn along(&self, from: Point, direction: Direction, reach: u32) -> Option<u32>;

    /// A lower bound on the cost to the nearest goal.
    fn estimate(&self, scale: Scale, at: Point, slot: usize) -> u64;
}

/// One goal, for a search at full speed.
pub(super) struct Straight(pub(super) Point);

impl Goals for Straight {
    const MAY_BE_WATCHED: bool = false;

    #[inline]
    fn contains(&self, at: Point, _: usize) -> bool {
        at == self.0
    }

    #[inline]
    fn may_line_up(&self, at: Point) -> bool {
        (at.x == self.0.x) | (at.y == self.0.y)
    }

    #[inline]
    fn along(&self, from: Point, direction: Direction, reach: u32) -> Option<u32> {
        let (columns, rows) = from.gap(self.0);
        let steps = columns + rows;
        ((1..=reach).contains(&steps) && from.advance(direction, steps) == self.0).then_some(steps)
    }

    #[inline]
    fn estimate(&self, scale: Scale, at: Point, _: usize) -> u64 {
        scale.across(at.gap(self.0))
    }
}

pub(super) struct Several<'a>(pub(super) &'a Targets, pub(super) Layout);

impl Goals for Several<'_> {
    const MAY_BE_WATCHED: bool = true;

    fn contains(&self, _: Point, slot: usize) -> bool {
        self.0.contains(slot)
    }

    fn may_line_up(&self, at: Point) -> bool {
        if self.0.are_few() {
            return self.0.points().iter().any(|&goal| Straight(goal).may_line_up(at));
        }
        let (columns, rows) = self.0.around().gap(at);
        columns == 0 || rows == 0
    }

    fn along(&self, from: Point, direction: Direction, reach: u32) -> Option<u32> {
        if self.0.are_few() {
            return self.0.points().iter().filter_map(|&goal| Straight(goal).along(from, direction, reach)).min();
        }
        let around = self.0.around();
        let first = around.moves_from(from).max(1);
        if !around.contains(from.advance(direction, first)) {
            return None;
        }
        let last = reach.min(first + around.width().max(around.height()));
        (first..=last).find(|&steps| self.0.contains(self.1.slot(from.advance(direction, steps))))
    }

    fn estimate(&self, scale: Scale, at: Point, _: usize) -> u64 {
        self.0.estimate(|area| scale.across(area.gap(at)))
    }
}
