//! The index for noisy maps: jump point search with lower bounds from landmarks.
//!
//! Goldberg and Harrelson, "Computing the Shortest Path: A* Search Meets Graph Theory" (SODA 2005). Invariant: two
//! tiles are at least as far apart as their distances to any landmark differ. The distances are rounded to 15 bits, and
//! the bound gives up one unit to stay a bound. The search queues a tile again if it must, so that costs no exactness.

use super::Detail;
use super::allowance::Allowance;
use crate::base::cost::{Cost, Scale};
use crate::base::error::Result;
use crate::base::event::Silent;
use crate::base::geometry::{Direction, Point};
use crate::base::moves::Moves;
use crate::map::graph::Graph;
use crate::map::grid::Grid;
use crate::map::regions::regions;
use crate::navigate::field::Dial;
use crate::navigate::search::Effort;
use crate::navigate::search::jps::{Goals, Jps, Straight};
use crate::store::limits::dense;

const COUNT: usize = 16;
const WORK_PER_TILE: u64 = 40;

/// A slot's rounded distances to the landmarks, counted from 1. All are 0 outside the largest region.
type Distances = [i16; COUNT];

#[derive(Clone)]
pub(super) struct Landmarks {
    distances: Vec<Distances>,
    /// How many low bits the rounding dropped.
    shift: u32,
}

impl Landmarks {
    /// The work that building would take. `None` if the allowance does not cover it.
    pub(super) fn work(grid: &Grid, allowance: &Allowance) -> Option<u64> {
        let work = grid.land_bits().count_ones() as u64 * WORK_PER_TILE * (COUNT as u64 + 2);
        allowance.covers(grid.layout().slots() * size_of::<Distances>(), work).then_some(work)
    }

    /// Places each landmark as far as can be from those before it.
    pub(super) fn build(grid: &Grid, moves: Moves) -> Result<Self> {
        let land = Grid::from_bits(grid.width(), grid.height(), |_, open| open.clone_from(grid.land_bits()))?;
        let steps = land.steps(moves);
        let mut dial = Dial::default();
        let spread = |dial: &mut Dial, from: usize| {
            let entry_cost = |_, direction| steps.scale().step(direction);
            dial.spread(&steps, steps.scale().straight, [(from, 0)].into_iter(), entry_cost, |_, _| true)
        };
        let mut distances: Vec<Distances> = dense(land.layout().slots())?;
        let Some(largest) = regions(&steps, |_, _| {})?.into_iter().max_by_key(|region| region.size) else {
            return Ok(Self { distances, shift: 0 });
        };
        spread(&mut dial, largest.first)?;
        let keyed = dial.reached().iter().map(|&slot| (dial.key(slot as usize).unwrap_or(0), slot as usize));
        let (radius, mut landmark) = keyed.max().unwrap_or((0, largest.first));
        let shift = (0..).find(|&shift| (2 * radius) >> shift < i16::MAX as u64).unwrap_or(0);
        for lane in 0..COUNT {
            spread(&mut dial, landmark)?;
            let mut loneliest = (0, landmark);
            for (slot, row) in distances.iter_mut().enumerate() {
                if let Some(key) = dial.key(slot) {
                    row[lane] = (key >> shift) as i16 + 1;
                    loneliest = loneliest.max((row[..=lane].iter().copied().fold(i16::MAX, i16::min), slot));
                }
            }
            landmark = loneliest.1;
        }
        Ok(Self { distances, shift })
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.distances[..])
    }

    pub(super) fn find(
        &self,
        (grid, moves): (&Grid, Moves),
        ends: [Point; 2],
        detail: Detail,
        (jps, expanded): (&mut Jps, &mut u64),
        points: &mut Vec<Point>,
    ) -> Result<Option<Cost>> {
        let [from_start, from_goal] = ends.map(|at| self.distances[grid.layout().slot(at)]);
        if (from_start[0] == 0) != (from_goal[0] == 0) {
            return Ok(None);
        }
        let goal = Steered { goal: Straight(ends[1]), from_goal, landmarks: self };
        let mut effort = Effort::UNLIMITED;
        jps.begin(grid, moves, ends[0], &goal, &mut Silent)?;
        jps.run(grid, &goal, &mut effort, &mut Silent)?;
        *expanded = effort.expanded;
        if detail != Detail::Cost {
            jps.trace(grid, points);
        }
        Ok(jps.cost())
    }
}

/// One goal, estimated by the better of the landmarks and the crow's flight.
struct Steered<'a> {
    goal: Straight,
    from_goal: Distances,
    landmarks: &'a Landmarks,
}

impl Goals for Steered<'_> {
    #[inline]
    fn contains(&self, at: Point, slot: usize) -> bool {
        self.goal.contains(at, slot)
    }

    #[inline]
    fn may_line_up(&self, at: Point) -> bool {
        self.goal.may_line_up(at)
    }

    #[inline]
    fn along(&self, from: Point, direction: Direction, reach: u32) -> Option<u32> {
        self.goal.along(from, direction, reach)
    }

    #[inline]
    fn estimate(&self, scale: Scale, at: Point, slot: usize) -> u64 {
        let Landmarks { distances, shift } = self.landmarks;
        let gaps = distances[slot].iter().zip(&self.from_goal).map(|(&here, &there)| (here - there).max(there - here));
        let bound = (gaps.fold(0, i16::max) as u64).saturating_sub(u64::from(*shift > 0)) << shift;
        bound.max(self.goal.estimate(scale, at, slot))
    }
}
