//! Connected patches of pixels, and simple measures of them.

use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::moves::{Corners, Moves};
use crate::map::grid::Grid;
use crate::map::regions::regions;

#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub(super) low: Point,
    pub(super) high: Point,
}

impl Bounds {
    pub(super) fn around(points: impl Iterator<Item = Point>) -> Option<Self> {
        points.map(|at| Self { low: at, high: at }).reduce(Self::joined)
    }

    pub(super) fn joined(self, other: Self) -> Self {
        let low = Point::new(self.low.x.min(other.low.x), self.low.y.min(other.low.y));
        Self { low, high: Point::new(self.high.x.max(other.high.x), self.high.y.max(other.high.y)) }
    }

    pub(super) fn width(self) -> u32 {
        self.high.x - self.low.x + 1
    }

    pub(super) fn height(self) -> u32 {
        self.high.y - self.low.y + 1
    }

    pub(super) fn area(self) -> u64 {
        u64::from(self.width()) * u64::from(self.height())
    }

    /// The columns or rows between two boxes, which is 0 if they overlap.
    pub(super) fn distance(self, other: Self) -> u32 {
        let apart =
            |from: Self, to: Self| to.low.x.saturating_sub(from.high.x).max(to.low.y.saturating_sub(from.high.y));
        apart(self, other).max(apart(other, self))
    }

    pub(super) fn points(self) -> impl Iterator<Item = Point> {
        Point::all(self.width(), self.height()).map(move |at| Point::new(self.low.x + at.x, self.low.y + at.y))
    }

    /// The pixels round its edge, clockwise.
    pub(super) fn ring(self) -> impl Iterator<Item = Point> + Clone {
        crate::formats::ends::ring(self.width(), self.height())
            .map(move |at| Point::new(self.low.x + at.x, self.low.y + at.y))
    }

    /// The box grown on every side, as far as a picture of this size allows.
    pub(super) fn grown(self, by: u32, picture: &Grid) -> Self {
        let low = Point::new(self.low.x.saturating_sub(by), self.low.y.saturating_sub(by));
        Self {
            low,
            high: Point::new((self.high.x + by).min(picture.width() - 1), (self.high.y + by).min(picture.height() - 1)),
        }
    }
}

/// Pixels that touch at a side or a corner.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub(super) first: usize,
    pub(super) bounds: Bounds,
    pub(super) size: u64,
    /// How many of its pixels begin a run across or down, which measures how intricate it is.
    pub(super) edge: u64,
}

pub(super) const TOUCHING: Moves = Moves::Eight(Corners::Always);

/// The patches of a grid's open pixels.
pub(super) fn patches(pixels: &Grid) -> Result<Vec<Patch>> {
    let layout = pixels.layout();
    let mut found = Vec::<Patch>::new();
    regions(&pixels.steps(TOUCHING), |slot, number| {
        let here = Bounds { low: layout.point(slot), high: layout.point(slot) };
        if number == found.len() {
            found.push(Patch { first: slot, bounds: here, size: 0, edge: 0 });
        }
        let patch = &mut found[number];
        patch.bounds = patch.bounds.joined(here);
        patch.size += 1;
        patch.edge += u64::from(!pixels.open_bits().get(slot - 1) || !pixels.open_bits().get(slot - layout.stride()));
    })?;
    Ok(found)
}

/// The usual width of a corridor, from the runs of floor between two walls, across and down.
pub(crate) fn corridor_width(floor: &Grid) -> u32 {
    const LONGEST: u32 = 4096;
    let mut counts = [0_u64; LONGEST as usize + 1];
    // A run is `None` until it has met its first wall.
    let mut extend = |run: &mut Option<u32>, is_open: bool| match (run.as_mut(), is_open) {
        (Some(length), true) => *length = LONGEST.min(*length + 1),
        (None, true) => {}
        (_, false) => counts[run.replace(0).unwrap_or(0) as usize] += 1,
    };
    let mut columns = vec![None; floor.width() as usize];
    for y in 0..floor.height() {
        let mut row = None;
        for (x, column) in (0..).zip(&mut columns) {
            extend(&mut row, floor.is_open((x, y)));
            extend(column, floor.is_open((x, y)));
        }
    }
    // Two in five, and not half, because the runs along a corridor are longer than those across it.
    1 + quantile(&counts[1..], 40) as u32
}

/// The index below which lie so many percent of the counts.
pub(super) fn quantile(counts: &[u64], percent: u64) -> usize {
    let share = counts.iter().sum::<u64>() * percent / 100;
    let mut seen = 0;
    let reaches_share = |count: &u64| {
        seen += count;
        seen > share
    };
    counts.iter().position(reaches_share).unwrap_or(0)
}
