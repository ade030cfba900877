//! A flat view of a four-sided maze, and the lines of its lattice in that view.

use crate::base::geometry::Point;
use crate::formats::picture::pixels::bitmap::Bitmap;
use crate::formats::picture::pixels::hull::Hull;
use crate::formats::picture::site::Site;

pub(super) type Spot = [f64; 2];

/// The places along a side where its bend is measured.
const STATIONS: usize = 33;
/// The lines of the lattice are looked for in steps of this part of a usual cell.
const BINS_IN_CELL: usize = 16;

/// Where a four-sided maze is in its picture.
#[derive(Clone, Debug)]
pub(crate) struct Frame {
    /// Clockwise from the top left.
    corners: [Spot; 4],
    pub(super) corridor: f64,
    pub(super) thickness: f64,
}

impl Frame {
    pub(in crate::formats::picture) fn of(hull: &Hull, site: &Site) -> Option<Self> {
        let (mut corners, _) = hull.quadrilateral().filter(|&(_, percent)| percent >= 88 && site.corridor > 1)?;
        let top_left = (0..4).min_by_key(|&index| corners[index].y + corners[(index + 1) % 4].y)?;
        corners.rotate_left(top_left);
        let corners = corners.map(|at| [f64::from(at.x) + 0.5, f64::from(at.y) + 0.5]);
        // Where walls are few, most runs of floor are several cells long.
        let corridor = site.corridor.min(3 * site.narrowest.max(1) / 2).max(site.corridor / 2);
        Some(Self { corners, corridor: corridor.into(), thickness: site.thickness.into() })
    }

    /// The mean length of the sides across, or of those down.
    fn length(&self, axis: usize) -> f64 {
        let side = |index: usize| {
            let [from, to] = [index, index + 1].map(|index| self.corners[index % 4]);
            (to[0] - from[0]).hypot(to[1] - from[1])
        };
        side(axis).midpoint(side(axis + 2))
    }

    /// The pixel for a spot of the unit square, in perspective (Heckbert, 1989).
    fn project(&self, [u, v]: Spot) -> Spot {
        let [a, b, c, d] = self.corners;
        let [one, other, skew] = [
            [b[0] - c[0], b[1] - c[1]],
            [d[0] - c[0], d[1] - c[1]],
            [0, 1].map(|axis| a[axis] - b[axis] + c[axis] - d[axis]),
        ];
        let cross = |first: Spot, second: Spot| first[0] * second[1] - first[1] * second[0];
        let across = cross(skew, other) / cross(one, other);
        let down = cross(one, skew) / cross(one, other);
        [0, 1].map(|axis| {
            let sum = (b[axis] * (1.0 + across) - a[axis]) * u + (d[axis] * (1.0 + down) - a[axis]) * v + a[axis];
            sum / (across * u + down * v + 1.0)
        })
    }
}

pub(super) fn pixel([x, y]: Spot) -> Point {
    Point::new(x.floor() as i64 as u32, y.floor() as i64 as u32)
}

/// A spot with `along` on an axis, and `aside` on the other.
pub(super) fn spot(axis: usize, along: f64, aside: f64) -> Spot {
    if axis == 0 { [along, aside] } else { [aside, along] }
}

/// The maze as if seen from above: 0 and 1 are the middles of its outer walls.
pub(super) struct View<'a> {
    pub(super) frame: &'a Frame,
    pub(super) walls: &'a Bitmap,
    /// For each axis, where the first and the last wall lie at each station.
    sides: [[Vec<f64>; 2]; 2],
}

impl<'a> View<'a> {
    pub(super) fn new(frame: &'a Frame, walls: &'a Bitmap) -> Option<Self> {
        let side = |axis: usize, end: f64| {
            let length = frame.length(axis);
            let reach = (0.06 * length + frame.thickness) as i32;
            let inward = 1.0 - 2.0 * end;
            let mut depths = Vec::new();
            for aside in (0..STATIONS).map(|station| (station as f64 + 0.5) / STATIONS as f64) {
                let is_wall = |&depth: &i32| {
                    walls.has(pixel(frame.project(spot(axis, end + inward * f64::from(depth) / length, aside))))
                };
                depths.push((-reach..=reach).find(is_wall).unwrap_or(reach));
            }
            // A look through a door goes too deep, so it takes the depth of the nearest that does not.
            let window = 2 + (1.5 * STATIONS as f64 * frame.corridor / frame.length(1 - axis)) as usize;
            let is_on_wall = |&station: &usize| {
                let near = &depths[station.saturating_sub(window)..STATIONS.min(station + window + 1)];
                near.iter().all(|depth| f64::from(depths[station] - depth) < frame.corridor / 2.0)
            };
            let position = |station: usize| {
                let nearest = (0..STATIONS).filter(is_on_wall).min_by_key(|other| other.abs_diff(station));
                end + inward * (f64::from(depths[nearest.unwrap_or(station)]) + frame.thickness / 2.0 - 0.5) / length
            };
            (0..STATIONS).map(position).collect()
        };
        let is_large = frame.length(0).min(frame.length(1)) > frame.corridor;
        is_large.then(|| Self { frame, walls, sides: [0, 1].map(|axis| [side(axis, 0.0), side(axis, 1.0)]) })
    }

    pub(super) fn place(&self, at: Spot) -> Spot {
        self.frame.project([0, 1].map(|axis| {
            let station = ((at[1 - axis] * STATIONS as f64) as usize).min(STATIONS - 1);
            let [first, last] = [0, 1].map(|end| self.sides[axis][end][station]);
            first + (last - first) * at[axis]
        }))
    }

    fn has_wall(&self, at: Spot) -> bool {
        self.walls.has(pixel(self.place(at)))
    }

    /// Where the lines of the lattice cross an axis, from 0 to 1.
    pub(super) fn lines(&self, axis: usize) -> Option<Vec<f64>> {
        let length = self.frame.length(axis);
        let steps = (2.0 * length) as usize;
        let looks = (self.frame.length(1 - axis) as usize).clamp(1, 400);
        let share_at = |step: usize| {
            let is_wall = |&look: &usize| {
                self.has_wall(spot(axis, step as f64 / steps as f64, (look as f64 + 0.5) / looks as f64))
            };
            (0..looks).filter(is_wall).count() as f64 / looks as f64
        };
        let shares: Vec<f64> = (0..=steps).map(share_at).collect();
        let cells = length / (self.frame.corridor + self.frame.thickness);
        let bins = ((cells * BINS_IN_CELL as f64) as usize).max(1);
        let most_in = |bin: usize| {
            let [first, last] =
                [(2 * bin).saturating_sub(1), 2 * bin + 1].map(|half| (half * steps / (2 * bins)).min(steps));
            shares[first..=last].iter().copied().fold(0.0, f64::max)
        };
        let lines = comb(&(0..=bins).map(most_in).collect::<Vec<_>>())?;
        Some(lines.into_iter().map(|bin| bin as f64 / bins as f64).collect())
    }
}

/// The bins from the first to the last that have most wall, with least between them, at a spacing that changes slowly.
fn comb(shares: &[f64]) -> Option<Vec<usize>> {
    const SPACINGS: std::ops::Range<usize> = BINS_IN_CELL * 5 / 8..2 * BINS_IN_CELL;
    // For a line at each bin, and each distance from the line before it: the best score, and the distance before that.
    let mut best = vec![[(f64::NEG_INFINITY, 0); SPACINGS.end]; shares.len()];
    best[0] = [(0.0, 0); SPACINGS.end];
    for bin in 1..shares.len() {
        for spacing in SPACINGS.filter(|&spacing| spacing <= bin) {
            let gain = shares[bin] - shares[bin - spacing / 2] - 0.1;
            let after = |before: usize| {
                (best[bin - spacing][before].0 + gain - 0.012 * before.abs_diff(spacing).pow(2) as f64, before)
            };
            best[bin][spacing] = SPACINGS.map(after).max_by(|one, other| one.0.total_cmp(&other.0))?;
        }
    }
    let mut bin = shares.len() - 1;
    let score = |spacing: &usize| best[shares.len() - 1][*spacing].0;
    let mut spacing =
        SPACINGS.max_by(|one, other| score(one).total_cmp(&score(other))).filter(|last| score(last).is_finite())?;
    let mut lines = vec![bin];
    while bin > 0 {
        let before = best[bin][spacing].1;
        bin -= spacing;
        spacing = before;
        lines.push(bin);
    }
    lines.reverse();
    Some(lines)
}
