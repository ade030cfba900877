//! Where the maze ends and the margin begins, for a maze of any shape.
//!
//! The outline is the convex hull of the walls, as if a band were stretched round them. Floor outside it is margin.
//! Where floor touches it and leads well inside, there is an opening.

use std::ops::Range;

use super::patches::{Bounds, TOUCHING, corridor_width, patches};
use crate::base::error::Result;
use crate::base::geometry::{Direction, Point};
use crate::base::moves::Moves;
use crate::map::grid::Grid;
use crate::map::regions::flood;
use crate::store::bits::Bits;

/// A maze with more openings than this, or with this share of its outline open, has no outer wall.
const MOST_OPENINGS: usize = 6;
const MOST_OPEN_PERCENT: u64 = 40;

pub(super) struct Outline {
    /// For each row of the picture, the columns that are inside.
    rows: Vec<Range<u32>>,
    bounds: Bounds,
    corridor: u32,
    /// Whether the walls keep clear of the picture's edge.
    pub(super) has_margin: bool,
}

impl Outline {
    pub(super) fn find(floor: &Grid) -> Result<Self> {
        let layout = floor.layout();
        let corridor = corridor_width(floor);
        let (walls, bounds) = main_walls(floor, corridor)?;
        let extent = |y: u32| {
            let row = layout.row(y);
            let end = layout.row(y) + layout.width as usize;
            let last = (row..end).rev().find(|&slot| walls.get(slot))?;
            Some((i64::from(y), (walls.find(true, row, end) - row) as i64, (last - row) as i64))
        };
        let extents: Vec<_> = (bounds.low.y..=bounds.high.y).filter_map(extent).collect();
        let lefts = hull(extents.iter().map(|&(y, left, _)| (y, left)));
        let rights = hull(extents.iter().map(|&(y, _, right)| (y, -right)));
        let mut rows = vec![0..0; layout.height as usize];
        for (row, (left, right)) in rows.iter_mut().skip(bounds.low.y as usize).zip(lefts.into_iter().zip(rights)) {
            *row = left as u32..(1 - right) as u32;
        }
        let has_margin =
            bounds.grown(1, floor).area() == u64::from(bounds.width() + 2) * u64::from(bounds.height() + 2);
        Ok(Self { rows, bounds, corridor, has_margin })
    }

    pub(super) fn contains(&self, at: Point) -> bool {
        self.rows.get(at.y as usize).is_some_and(|row| row.contains(&at.x))
    }

    /// Marks inside the maze win over any in a legend or a logo beside it.
    pub(super) fn prefer_inside(&self, mut marks: Vec<Point>) -> Vec<Point> {
        if marks.iter().any(|&at| self.contains(at)) {
            marks.retain(|&at| self.contains(at));
        }
        marks
    }

    /// The floor inside the outline, less the slivers between it and a wall that is ragged or not quite straight.
    fn without_slivers(&self, floor: &Grid) -> Result<Grid> {
        let mut inside = Grid::from_fn(floor.width(), floor.height(), |at| self.contains(at) && floor.is_open(at))?;
        for at in self.bounds.points().filter(|&at| self.contains(at)) {
            for outward in Direction::STRAIGHT.into_iter().filter(|&side| !self.contains(at.step(side))) {
                let inward = (0..=(self.corridor / 4).min(4)).map(|depth| at.advance(outward.opposite(), depth));
                let depth = inward.clone().position(|at| !floor.is_open(at)).unwrap_or(0);
                for at in inward.take(depth) {
                    inside.set_open(at, false)?;
                }
            }
        }
        Ok(inside)
    }

    /// The floor without the margin, and the middle of each opening. `None` for those if there is no outer wall.
    pub(super) fn cut(&self, floor: &Grid) -> Result<(Grid, Option<Vec<Point>>)> {
        let inside = self.without_slivers(floor)?;
        let is_rim =
            |at: Point| inside.is_open(at) && Direction::STRAIGHT.into_iter().any(|side| !self.contains(at.step(side)));
        let rim = Grid::from_fn(floor.width(), floor.height(), is_rim)?;
        let layout = floor.layout();
        let total = inside.open_bits().count_ones() as u64;

        // A door leads into much of the floor. Other floor on the rim is a notch in the outer wall, or a dead end.
        let mut flooded = Bits::new(layout.slots())?;
        let mut rimmed = Bits::new(layout.slots())?;
        let mut doors = Vec::new();
        let mut niches = Vec::new();
        for first in rim.open_bits().ones() {
            if flooded.get(first) {
                continue;
            }
            let mut area = 0;
            let mut mouths = Vec::new();
            flood(&inside.steps(Moves::Four), first, &mut flooded, |slot, _| {
                area += 1;
                if rim.open_bits().get(slot) && !rimmed.get(slot) {
                    let mut mouth = Vec::new();
                    flood(&rim.steps(TOUCHING), slot, &mut rimmed, |slot, _| mouth.push(layout.point(slot)));
                    mouth.sort_unstable_by_key(|at| (at.x + at.y, at.x));
                    mouths.push((mouth[mouth.len() / 2], mouth.len() as u64));
                }
            });
            for mouth in mouths.into_iter().filter(|&(_, width)| 3 * width >= self.corridor.into()) {
                if area * 100 >= total * 15 {
                    doors.push(mouth);
                } else if 10 * area >= 9 * mouth.1.pow(2) {
                    niches.push(mouth);
                }
            }
        }
        if doors.len() < 2 {
            doors.append(&mut niches);
        }
        let open = doors.iter().map(|door| door.1).sum::<u64>();
        let perimeter = 2 * u64::from(self.bounds.width() + self.bounds.height());
        let is_walled = doors.len() <= MOST_OPENINGS && 100 * open <= MOST_OPEN_PERCENT * perimeter && total > 0;
        Ok((inside, is_walled.then(|| doors.into_iter().map(|door| door.0).collect())))
    }
}

/// The walls of the maze itself: the most intricate patch of ink, and those that belong with it. Titles, page numbers
/// and window frames are left out.
fn main_walls(floor: &Grid, corridor: u32) -> Result<(Bits, Bounds)> {
    let ink = Grid::from_fn(floor.width(), floor.height(), |at| !floor.is_open(at))?;
    let mut found = patches(&ink)?;
    let mut walls = Bits::new(floor.layout().slots())?;
    found.sort_by_key(|patch| std::cmp::Reverse(patch.edge));
    let mut bounds = found.first().map_or(Bounds { low: Point::default(), high: Point::default() }, |main| main.bounds);
    let main_edge = found.first().map_or(0, |main| main.edge);
    for patch in found {
        let joined = bounds.joined(patch.bounds);
        let surrounds =
            joined.area() == patch.bounds.area() && patch.bounds.area() > bounds.area() && patch.edge * 2 < main_edge;
        let length = |bounds: Bounds| bounds.width().max(bounds.height());
        let is_long = 4 * length(patch.bounds) >= length(bounds) && patch.bounds.distance(bounds) <= 2 * corridor + 1;
        // Inside the box, a speck could still lie outside a round maze and drag the band out to it.
        let is_within = patch.bounds.distance(bounds) == 0 && length(patch.bounds) > corridor / 2;
        if (is_long || is_within) && !(surrounds && patch.bounds.width() > bounds.width() + 4 * corridor + 4) {
            flood(&ink.steps(TOUCHING), patch.first, &mut walls, |_, _| {});
            bounds = joined;
        }
    }
    Ok((walls, bounds))
}

/// For each row from the first to the last, the least column that is not below the convex hull of the (row, column)s.
fn hull(points: impl Iterator<Item = (i64, i64)>) -> Vec<i64> {
    let mut corners: Vec<(i64, i64)> = Vec::new();
    for (y, x) in points {
        while let [.., (y0, x0), (y1, x1)] = corners[..]
            && (x1 - x0) * (y - y0) >= (x - x0) * (y1 - y0)
        {
            corners.pop();
        }
        corners.push((y, x));
    }
    let edges = corners.windows(2).flat_map(|pair| {
        let (y0, x0) = pair[0];
        let (y1, x1) = pair[1];
        (y0..y1).map(move |y| x0 - (-(x1 - x0) * (y - y0)).div_euclid(y1 - y0))
    });
    edges.chain(corners.last().map(|corner| corner.1)).collect()
}
