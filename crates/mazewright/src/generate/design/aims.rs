//! What a puzzle of each level should be like, and how far a maze is from that. Seeds depend on every number here.

use super::tree::{Tree, Web};
use crate::generate::bearings::PARTS;

/// All are counts of cells, but for the retreat.
pub(super) struct Aims {
    goal: usize,
    /// In a straight line from each cell: to the goal, and to the start.
    distances: [Vec<u64>; 2],
    answer: u64,
    /// What the greedy walker visits off the answer.
    waste: u64,
    /// How much farther from its end the answer gets, after it has been nearer.
    retreat: u64,
    /// A wrong turn is deep from this size, and too large past that one.
    deep: u64,
    largest: u64,
    deep_turns: u64,
    dead_ends: u64,
}

/// What a walk along the answer finds, for the way to the goal and for the way back.
#[derive(Default)]
struct Findings {
    answer: u64,
    waste: [u64; 2],
    retreat: [u64; 2],
    deep_turns: u64,
    /// The cells by which wrong turns are too large, and those that lie behind an end.
    excess: u64,
}

impl Aims {
    pub(super) fn new(level: u8, goal: usize, distances: [Vec<u64>; 2]) -> Self {
        let level = u64::from(level);
        let cells = distances[0].len() as u64;
        // An answer's share of the cells falls as a maze grows, or else it would leave no room for wrong turns.
        let answer = (cells * cells.isqrt()).isqrt() * (70 + 8 * level) / 100;
        let span = distances.iter().map(|all| all.iter().copied().fold(0, u64::max)).fold(u64::MAX, u64::min);
        Self {
            goal,
            distances,
            answer,
            waste: cells.saturating_sub(answer) * (2 + 8 * level) / 100,
            retreat: span * level.saturating_sub(2) * 5 / 100,
            deep: 2 + level,
            largest: 2 + cells / 10,
            deep_turns: answer * level / 100,
            dead_ends: 2 + cells / 7,
        }
    }

    /// 0 for a maze that meets every aim.
    pub(super) fn shortfall(&self, tree: &Tree, web: &Web) -> u64 {
        let found = self.survey(tree, web);
        let waste: u64 = found.waste.iter().map(|waste| waste.abs_diff(self.waste)).sum();
        let retreat: u64 = found.retreat.iter().map(|&retreat| self.retreat.saturating_sub(retreat)).sum();
        4 * found.answer.abs_diff(self.answer)
            + waste
            + 12 * retreat / PARTS.cast_unsigned()
            + 8 * self.deep_turns.saturating_sub(found.deep_turns)
            + 2 * found.excess
            + 2 * tree.dead_ends.saturating_sub(self.dead_ends)
    }

    fn survey(&self, tree: &Tree, web: &Web) -> Findings {
        let [to_goal, to_start] = &self.distances;
        let mut found = Findings::default();
        let mut farthest_from_goal = 0;
        let mut nearest_to_start = u64::MAX;
        let mut onward = self.goal;
        let mut cell = self.goal;
        loop {
            let back = tree.parents[cell];
            let is_end = cell == back || cell == onward;
            found.answer += 1;
            farthest_from_goal = farthest_from_goal.max(to_goal[cell]);
            nearest_to_start = nearest_to_start.min(to_start[cell]);
            found.retreat[0] = found.retreat[0].max(farthest_from_goal - to_goal[cell]);
            found.retreat[1] = found.retreat[1].max(to_start[cell] - nearest_to_start);
            if is_end || tree.exits[cell] > 2 {
                for &turn in web.all[cell].iter().filter(|&&turn| turn != onward && tree.parents[turn] == cell) {
                    // In a tree, a walker that takes a wrong turn sees all of it.
                    let size = tree.sizes[turn];
                    found.waste[0] += size * u64::from(to_goal[turn] < to_goal[onward]);
                    found.waste[1] += size * u64::from(to_start[turn] < to_start[back]);
                    found.deep_turns += u64::from(size >= self.deep);
                    found.excess += size.saturating_sub(if is_end { 2 } else { self.largest });
                }
            }
            if cell == back {
                return found;
            }
            onward = cell;
            cell = back;
        }
    }
}
