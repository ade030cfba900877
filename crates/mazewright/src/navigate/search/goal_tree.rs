//! Finds the nearest of many goals without a look at each: a k-d tree (Bentley, 1975).
//!
//! Invariant: the middle goal of a stretch splits it, across or down by turns.

use std::ops::Range;

use crate::base::geometry::Point;
use crate::map::graph::Graph;

/// A stretch of this many goals is not split.
const FEW: usize = 4;

#[derive(Clone, Default)]
pub(super) struct GoalTree {
    /// Each goal, after its place on the page.
    goals: Vec<([f64; 2], Point)>,
    /// The stretches that are still to be done: each with the axis that splits it, and how far off it is on both axes.
    pending: Vec<(Range<usize>, usize, [f64; 2])>,
    low: [f64; 2],
    high: [f64; 2],
}

impl GoalTree {
    pub(super) fn build(&mut self, graph: &Graph<'_>, goals: &[Point]) {
        self.goals.clear();
        self.goals.extend(goals.iter().flat_map(|&goal| graph.spots(goal).map(move |spot| (spot.into(), goal))));
        self.low = [0, 1].map(|axis| self.goals.iter().map(|goal| goal.0[axis]).fold(f64::MAX, f64::min));
        self.high = [0, 1].map(|axis| self.goals.iter().map(|goal| goal.0[axis]).fold(f64::MIN, f64::max));
        self.pending.push((0..self.goals.len(), 0, [0.0; 2]));
        while let Some((stretch, axis, gap)) = self.pending.pop() {
            if stretch.len() > FEW {
                let half = stretch.len() / 2;
                self.goals[stretch.clone()].select_nth_unstable_by(half, |a, b| a.0[axis].total_cmp(&b.0[axis]));
                self.pending.push((stretch.start..stretch.start + half, 1 - axis, gap));
                self.pending.push((stretch.start + half + 1..stretch.end, 1 - axis, gap));
            }
        }
    }

    /// The nearest goal and its [closeness](Graph::closeness), if that is at most `limit`.
    #[inline]
    pub(super) fn nearest(&mut self, graph: &Graph<'_>, at: Point, mut limit: u64) -> Option<(u64, Point)> {
        let spot: [f64; 2] = graph.spot(at).into();
        let to_all = [0, 1].map(|axis| (self.low[axis] - spot[axis]).max(spot[axis] - self.high[axis]).max(0.0));
        let mut best: Option<(u64, Point)> = None;
        self.pending.push((0..self.goals.len(), 0, to_all));
        while let Some((stretch, axis, gap)) = self.pending.pop() {
            if graph.closeness(gap.into()) > limit {
                continue;
            }
            let middle = stretch.start + stretch.len() / 2;
            let measured = if stretch.len() > FEW { middle..middle + 1 } else { stretch.clone() };
            for &(place, goal) in &self.goals[measured] {
                let found = (graph.closeness(((place[0] - spot[0]).abs(), (place[1] - spot[1]).abs())), goal);
                if found.0 <= limit && best.is_none_or(|best| found < best) {
                    limit = found.0;
                    best = Some(found);
                }
            }
            if stretch.len() > FEW {
                let past_middle = spot[axis] - self.goals[middle].0[axis];
                let (before, after) = (stretch.start..middle, middle + 1..stretch.end);
                let (near, far) = if past_middle < 0.0 { (before, after) } else { (after, before) };
                let mut far_gap = gap;
                far_gap[axis] = past_middle.abs();
                self.pending.push((far, 1 - axis, far_gap));
                self.pending.push((near, 1 - axis, gap));
            }
        }
        best
    }
}
