//! Where each cell is in the picture, and whether there is a wall between two.

use super::view::{Spot, View, pixel, spot};
use crate::base::geometry::{Direction, Point};
use crate::formats::picture::pixels::bitmap::Bitmap;

/// A wall is looked for in so many places.
pub(super) const LOOKS: usize = 5;
/// In cells: how far a corner may move in one round of bending.
const SHIFTS: [f64; 9] = [-0.28, -0.21, -0.14, -0.07, 0.0, 0.07, 0.14, 0.21, 0.28];

pub(super) struct Lattice<'a> {
    view: View<'a>,
    lines: [Vec<f64>; 2],
    /// In cells, how far each corner is from where its two lines cross. It is empty until the lattice is bent.
    offsets: Vec<Spot>,
}

impl<'a> Lattice<'a> {
    pub(super) fn new(view: View<'a>) -> Option<Self> {
        Some(Self { lines: [view.lines(0)?, view.lines(1)?], view, offsets: Vec::new() })
    }

    /// Lays it on other walls.
    pub(super) fn lay_on(&mut self, walls: &'a Bitmap) {
        self.view.walls = walls;
    }

    /// The columns and the rows.
    pub(super) fn size(&self) -> [u32; 2] {
        [0, 1].map(|axis| self.lines[axis].len() as u32 - 1)
    }

    fn corner_index(&self, corner: Point) -> usize {
        corner.y as usize * self.lines[0].len() + corner.x as usize
    }

    /// The mean offset of the four corners round a position.
    fn offset(&self, at: Spot) -> Spot {
        if self.offsets.is_empty() {
            return [0.0; 2];
        }
        let [x, y] = [0, 1].map(|axis| (at[axis] as u32).min(self.size()[axis] - 1));
        let corners =
            || Point::all(2, 2).map(|step| self.offsets[self.corner_index(Point::new(x + step.x, y + step.y))]);
        [0, 1].map(|axis| corners().map(|offset| offset[axis]).sum::<f64>() / 4.0)
    }

    /// The pixel for a position in cells, which may be a little outside the maze.
    fn place(&self, at: Spot) -> Spot {
        let offset = self.offset(at);
        self.view.place([0, 1].map(|axis| {
            let lines = &self.lines[axis];
            let along = at[axis] + offset[axis];
            let cell = (along as usize).min(lines.len() - 2);
            lines[cell] + (lines[cell + 1] - lines[cell]) * (along - cell as f64)
        }))
    }

    /// Moves each corner a little toward where the walls round it are, as the page of an open book needs.
    pub(super) fn bend(&mut self) {
        let [width, height] = self.size();
        let corners = || Point::all(width + 1, height + 1);
        let hits = [0, 1].map(|axis| corners().map(|corner| self.hits_beside(corner, axis)).collect::<Vec<_>>());
        let pull = |corner: Point, axis: usize| {
            let near = Point::all(5, 5).map(|step| corner.shifted(step.x as i32 - 2, step.y as i32 - 2));
            let mut sums = [0.0; SHIFTS.len()];
            for other in near.filter(|other| other.x <= width && other.y <= height) {
                sums.iter_mut().zip(hits[axis][self.corner_index(other)]).for_each(|(sum, hit)| *sum += hit);
            }
            // Cubes let the peak outweigh stray ink.
            let weights = sums.map(|sum: f64| sum.powi(3));
            let moment: f64 = weights.iter().zip(SHIFTS).map(|(weight, shift)| weight * shift).sum();
            moment / weights.iter().sum::<f64>().max(1.0)
        };
        let moved = |corner: Point| {
            let offset = self.offsets.get(self.corner_index(corner)).copied().unwrap_or_default();
            [0, 1].map(|axis| offset[axis] + pull(corner, axis))
        };
        self.offsets = corners().map(moved).collect();
    }

    /// For each shift along an axis, how much wall is on the line that crosses the axis at a corner.
    fn hits_beside(&self, corner: Point, axis: usize) -> [f64; SHIFTS.len()] {
        let at = [f64::from(corner.x), f64::from(corner.y)];
        SHIFTS.map(|shift| {
            let is_wall = |aside: &f64| {
                self.view.walls.has(pixel(self.place(spot(axis, at[axis] + shift, at[1 - axis] + aside))))
            };
            [-0.5, 0.5].into_iter().filter(is_wall).count() as f64
        })
    }

    pub(super) fn middle(&self, cell: Point) -> Spot {
        self.place([f64::from(cell.x) + 0.5, f64::from(cell.y) + 0.5])
    }

    /// Whether a straight line between two pixels meets a wall. It never slips between two that touch at a corner.
    fn is_blocked(&self, from: Spot, to: Spot) -> bool {
        let steps = (to[0] - from[0]).hypot(to[1] - from[1]).ceil().max(1.0);
        let at = |step: u32| pixel([0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * f64::from(step) / steps));
        (0..steps as u32).any(|step| {
            let [here, next] = [at(step), at(step + 1)];
            [here, Point::new(here.x, next.y), next].into_iter().any(|at| self.view.walls.has(at))
        })
    }

    /// How many of the looks through a side of a cell meet ink.
    pub(super) fn blocked_looks(&self, cell: Point, side: Direction) -> usize {
        let (right, down) = side.delta();
        let [right, down] = [f64::from(right), f64::from(down)];
        let frame = self.view.frame;
        let spread = 0.08 * frame.corridor / (frame.corridor + frame.thickness);
        let is_blocked = |look: &usize| {
            let aside = spread * (*look as f64 - (LOOKS / 2) as f64);
            let from = [f64::from(cell.x) + 0.5 + aside * down, f64::from(cell.y) + 0.5 + aside * right];
            self.is_blocked(self.place(from), self.place([from[0] + right, from[1] + down]))
        };
        (0..LOOKS).filter(is_blocked).count()
    }
}
