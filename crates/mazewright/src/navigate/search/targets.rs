//! The positions where a search may stop.

use crate::base::area::Area;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::map::graph::Graph;
use crate::map::grid::Grid;
use crate::store::bits::Bits;
use crate::store::layout::Layout;

/// Up to this many targets are measured one by one. More are measured by the box around them.
const FEW: usize = 12;

#[derive(Clone, Default)]
pub(crate) struct Targets {
    points: Vec<Point>,
    slots: Vec<u32>,
    /// The goal that each target stands for.
    goals: Vec<Point>,
    members: Bits,
    around: Area,
}

impl Targets {
    pub(crate) fn reset(&mut self, layout: Layout) -> Result<()> {
        self.slots.drain(..).for_each(|slot| self.members.put(slot as usize, false));
        self.points.clear();
        self.goals.clear();
        self.members.grow(layout.slots())
    }

    pub(crate) fn add(&mut self, layout: Layout, at: Point, goal: Point) {
        let slot = layout.slot(at);
        if !self.members.get(slot) {
            self.members.set(slot);
            self.slots.push(slot as u32);
            self.points.push(at);
            self.goals.push(goal);
            self.around = if self.points.len() == 1 { Area::at(at) } else { self.around.with(at) };
        }
    }

    /// Begins with these goals. Of many, one that comes twice is listed twice, which is quicker than looking.
    pub(super) fn set(&mut self, layout: Layout, goals: &[Point]) -> Result<()> {
        self.reset(layout)?;
        if goals.len() <= FEW {
            goals.iter().for_each(|&goal| self.add(layout, goal, goal));
            return Ok(());
        }
        self.points.extend_from_slice(goals);
        self.goals.extend_from_slice(goals);
        self.slots.extend(goals.iter().map(|&goal| layout.slot(goal) as u32));
        self.slots.iter().for_each(|&slot| self.members.set(slot as usize));
        self.around = goals.iter().fold(Area::at(goals[0]), |around, &goal| around.with(goal));
        Ok(())
    }

    /// Adds every position from which a target is at most so many moves away.
    pub(crate) fn widen(&mut self, graph: &Graph<'_>, moves: u32) {
        let mut ring = 0..self.slots.len();
        for _ in 0..moves {
            if ring.is_empty() {
                break;
            }
            for index in ring.clone() {
                let slot = self.slots[index] as usize;
                for side in graph.entries(slot) {
                    self.add(graph.layout(), graph.point(graph.step(slot, side)), self.goals[index]);
                }
                for (start, _) in graph.links_into(slot).filter(|_| graph.open().get(slot)) {
                    self.add(graph.layout(), graph.point(start), self.goals[index]);
                }
            }
            ring = ring.end..self.slots.len();
        }
    }

    /// Adds every position at which a square unit would cover a target.
    pub(crate) fn cover(&mut self, grid: &Grid, unit_size: u32) {
        let (layout, surface) = (grid.layout(), grid.surface(Moves::Four));
        for (dx, dy) in [(-1, 0), (0, -1)] {
            for index in 0..self.points.len() {
                let mut at = self.points[index];
                for _ in 1..unit_size {
                    at = surface.shifted(at, dx, dy);
                    // A target on the way sees to the rest.
                    if !layout.contains(at) || self.contains(layout.slot(at)) {
                        break;
                    }
                    self.add(layout, at, self.goals[index]);
                }
            }
        }
    }

    /// The goal that a target stands for.
    pub(super) fn goal_of(&self, slot: usize) -> Option<Point> {
        Some(self.goals[self.slots.iter().position(|&target| target as usize == slot)?])
    }

    #[inline]
    pub(crate) fn points(&self) -> &[Point] {
        &self.points
    }

    /// The least rectangle that holds them all.
    #[inline]
    pub(super) fn around(&self) -> Area {
        self.around
    }

    #[inline]
    pub(super) fn are_few(&self) -> bool {
        self.points.len() <= FEW
    }

    #[inline]
    pub(super) fn contains(&self, slot: usize) -> bool {
        self.members.get(slot)
    }

    /// A consistent lower bound on the cost to the nearest target, given one on the cost to an area.
    #[inline]
    pub(super) fn estimate(&self, least_cost: impl Fn(Area) -> u64) -> u64 {
        if self.are_few() {
            return self.points.iter().map(|&target| least_cost(Area::at(target))).min().unwrap_or(0);
        }
        least_cost(self.around)
    }
}
