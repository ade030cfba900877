//! The convex hull of a bitmap, as if a band were stretched round it.

use super::bitmap::{Bitmap, Run};
use super::bounds::{Bounds, line};
use crate::base::geometry::Point;

#[derive(Clone, Debug)]
pub(crate) struct Hull {
    /// Clockwise.
    pub(crate) corners: Vec<Point>,
    pub(crate) inside: Bitmap,
}

/// A row and a column.
type Corner = (i64, i64);

/// The corners of the hull's left side, from the top.
fn left_side(points: impl Iterator<Item = Corner>) -> Vec<Corner> {
    let mut corners: Vec<Corner> = Vec::new();
    for (y, x) in points {
        while let [.., (y0, x0), (y1, x1)] = corners[..]
            && (x1 - x0) * (y - y0) >= (x - x0) * (y1 - y0)
        {
            corners.pop();
        }
        corners.push((y, x));
    }
    corners
}

/// For each row of a left side, the least column that is inside.
fn columns(corners: &[Corner]) -> impl Iterator<Item = i64> {
    let edges = corners.windows(2).flat_map(|pair| {
        let (y0, x0) = pair[0];
        let (y1, x1) = pair[1];
        (y0..y1).map(move |y| x0 - (-(x1 - x0) * (y - y0)).div_euclid(y1 - y0))
    });
    edges.chain(corners.last().map(|corner| corner.1))
}

/// Twice the area of a triangle, which is positive if it runs clockwise.
fn twice_area([first, second, third]: [Point; 3]) -> i64 {
    let from_first = |at: Point| [i64::from(at.x) - i64::from(first.x), i64::from(at.y) - i64::from(first.y)];
    let [one, other] = [second, third].map(from_first);
    one[0] * other[1] - one[1] * other[0]
}

/// The left and the right side of the hull round some rows, which are in order. The right one is mirrored.
fn sides(extents: impl Iterator<Item = Run> + Clone) -> [Vec<Corner>; 2] {
    let left = left_side(extents.clone().map(|run| (run.y.into(), run.start.into())));
    [left, left_side(extents.map(|run| (run.y.into(), 1 - i64::from(run.end))))]
}

fn corners([left, mirrored]: &[Vec<Corner>; 2]) -> Vec<Point> {
    mirrored.iter().chain(left.iter().rev()).map(|&(y, x)| Point::new(x.unsigned_abs() as u32, y as u32)).collect()
}

/// A hull that patches can be tried on, which takes no pass over the picture.
#[derive(Clone)]
pub(crate) struct Band(Vec<Option<Run>>);

impl Band {
    pub(crate) fn round(bitmap: &Bitmap) -> Self {
        Self((0..bitmap.size().1).map(|y| bitmap.extent(y)).collect())
    }

    pub(crate) fn with(mut self, runs: impl Iterator<Item = Run>) -> Self {
        for run in runs {
            let row = self.0[run.y as usize].get_or_insert(run);
            (row.start, row.end) = (row.start.min(run.start), row.end.max(run.end));
        }
        self
    }

    /// The length of it that has no pixel of a bitmap within reach, and its whole length.
    pub(crate) fn unlined(&self, lining: &Bitmap, reach: u32) -> [u32; 2] {
        let corners = corners(&sides(self.0.iter().flatten().copied()));
        let mut lengths = [0.0; 2];
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let (across, down) = from.gap(to);
            let step = f64::from(across).hypot(down.into()) / f64::from(across.max(down).max(1));
            for at in line(from, to).skip(1) {
                let is_lined = lining.has_any_in(Bounds::of(at).grown(reach, lining.size()));
                lengths = [lengths[0] + if is_lined { 0.0 } else { step }, lengths[1] + step];
            }
        }
        lengths.map(|length| length as u32)
    }
}

impl Hull {
    pub(crate) fn of(bitmap: &Bitmap) -> Self {
        let sides = sides(Band::round(bitmap).0.iter().flatten().copied());
        let top = sides[0].first().map_or(0, |corner| corner.0 as u32);
        let rows = (top..).zip(columns(&sides[0]).zip(columns(&sides[1])));
        let runs = rows.map(|(y, (start, last))| Run { y, start: start as u32, end: (1 - last) as u32 });
        Self { corners: corners(&sides), inside: Bitmap::of_runs(bitmap.size(), runs) }
    }

    /// The four corners that enclose most, clockwise, and the percentage of the hull that they enclose.
    pub(crate) fn quadrilateral(&self) -> Option<([Point; 4], u64)> {
        let corners = &self.corners;
        let farthest_beside =
            |from: Point, to: Point| corners.iter().copied().max_by_key(|&at| twice_area([from, at, to]));
        let area = |[a, b, c, d]: [Point; 4]| twice_area([a, b, c]) + twice_area([c, d, a]);
        // Each diagonal gives the best other one, and a few rounds settle them.
        let settled = |index: usize| {
            let mut diagonal = [corners[index], corners[(index + corners.len() / 2) % corners.len()]];
            let mut four = [Point::default(); 4];
            for _ in 0..4 {
                let [from, to] = diagonal;
                diagonal = [farthest_beside(from, to)?, farthest_beside(to, from)?];
                four = [from, diagonal[0], to, diagonal[1]];
            }
            Some(four)
        };
        let best =
            (0..corners.len()).step_by(1 + corners.len() / 16).filter_map(settled).max_by_key(|&four| area(four))?;
        let whole: i64 = corners.windows(2).map(|pair| twice_area([corners[0], pair[0], pair[1]])).sum();
        (whole > 0).then(|| (best, (100 * area(best) / whole) as u64))
    }
}
