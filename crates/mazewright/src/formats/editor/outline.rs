//! The outline of an object, and the tiles that it covers.
//!
//! A unit stands in the middle of a tile, and steps straight to the middle of the next. So a shape closes the tiles
//! whose middles it covers, and fences the steps that it crosses.

use std::f64::consts::FRAC_PI_2;
use std::ops::Range;

use super::fences::Fence;
use super::projection::Projection;

const ARC_STEPS: u32 = 16;
/// In tiles, how far from the middle or the edge of a tile a line may be and still lie on it.
const SLACK: f64 = 0.07;
/// Middles are moved by this much, so that one on an outline is inside on one side only.
const NUDGE: [f64; 2] = [1e-6, 3e-6];

type Segment = [[f64; 2]; 2];

#[derive(Clone, Default)]
pub(in crate::formats) struct Outline {
    pub(in crate::formats) corners: Vec<[f64; 2]>,
    pub(in crate::formats) is_closed: bool,
}

/// What an outline does besides closing tiles.
#[derive(Default)]
pub(in crate::formats) struct Remainder {
    /// The steps that it crosses, with those into the tiles that it closes.
    pub(in crate::formats) fences: Vec<Fence>,
    /// The tiles that it lies in, if it is too small to cover a middle or to cross a step.
    pub(in crate::formats) grazed: Vec<[i64; 2]>,
}

impl Outline {
    pub(in crate::formats) fn rectangle([width, height]: [f64; 2]) -> Self {
        let corners = vec![[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]];
        Self { corners, is_closed: true }
    }

    /// A rectangle whose corners are quarters of an ellipse with these radii.
    pub(in crate::formats) fn rounded(size: [f64; 2], radii: [f64; 2]) -> Self {
        let mut corners = Vec::new();
        for (quarter, is_far) in (0..).zip([[true, true], [false, true], [false, false], [true, false]]) {
            let centre = [0, 1].map(|axis| if is_far[axis] { size[axis] - radii[axis] } else { radii[axis] });
            for step in 0..=ARC_STEPS {
                let (sine, cosine) =
                    (FRAC_PI_2 * (f64::from(quarter) + f64::from(step) / f64::from(ARC_STEPS))).sin_cos();
                corners.push([centre[0] + cosine * radii[0], centre[1] + sine * radii[1]]);
            }
        }
        Self { corners, is_closed: true }
    }

    pub(in crate::formats) fn is_point(&self) -> bool {
        self.corners.len() < 2
    }

    pub(in crate::formats) fn map(&self, place: impl Fn([f64; 2]) -> [f64; 2]) -> Self {
        Self { corners: self.corners.iter().copied().map(place).collect(), is_closed: self.is_closed }
    }

    /// Turned clockwise about the origin, and then moved to `position`.
    pub(in crate::formats) fn placed(&self, degrees: f64, position: [f64; 2]) -> Self {
        let (sine, cosine) = degrees.to_radians().sin_cos();
        self.map(|[x, y]| [position[0] + x * cosine - y * sine, position[1] + x * sine + y * cosine])
    }

    pub(in crate::formats) fn middle(&self) -> [f64; 2] {
        [0, 1].map(|axis| self.corners.iter().map(|corner| corner[axis]).sum::<f64>() / self.corners.len() as f64)
    }

    fn edges(&self) -> impl Iterator<Item = Segment> + Clone {
        let closing = self.corners.first().filter(|_| self.is_closed);
        self.corners.iter().zip(self.corners.iter().skip(1).chain(closing)).map(|(&from, &to)| [from, to])
    }

    /// Calls `block` with a row and a run of tiles in it, for the tiles of `window` whose middles lie inside, or on
    /// a line. The outline is in pixels of the screen.
    pub(in crate::formats) fn cover(
        &self,
        projection: &Projection,
        window: &[Range<i64>; 2],
        block: &mut impl FnMut(i64, Range<i64>),
    ) -> Remainder {
        let outline = self.map(|pixel| projection.in_tiles(pixel));
        let mut rest = Remainder::default();
        if let [point] = outline.corners[..] {
            rest.grazed.push(projection.tile_at(point));
            return rest;
        }
        let is_thick = self.is_closed && outline.fill(projection, window, block);
        let is_on_edge = |value: &f64| projection.stagger.is_none() && (value - value.round()).abs() < SLACK;
        let mut closes_any = is_thick;
        for edge in outline.edges() {
            let mut last = None;
            for at in samples(edge, window) {
                let tile @ [x, y] = projection.tile_at(at);
                if !closes_any && !at.iter().any(is_on_edge) && rest.grazed.last() != Some(&tile) {
                    rest.grazed.push(tile);
                }
                if last.replace(tile) == Some(tile) {
                    continue;
                }
                if !is_thick && distance(projection.middle(tile), edge) < SLACK {
                    closes_any = true;
                    block(y, x..x + 1);
                }
                rest.fences
                    .extend(projection.neighbours(tile).filter_map(|next| fence(projection, [tile, next], edge)));
            }
        }
        if closes_any || !rest.fences.is_empty() {
            rest.grazed.clear();
        }
        rest
    }

    /// Fills an outline that is in tiles, a line at a time. Returns whether it holds the middle of any tile.
    fn fill(&self, projection: &Projection, window: &[Range<i64>; 2], block: &mut impl FnMut(i64, Range<i64>)) -> bool {
        let along = projection.along();
        let across = 1 - along;
        // The first tile whose middle is at or past a coordinate.
        let first = |axis: usize, value: f64| (value - 0.5 - NUDGE[axis]).ceil() as i64;
        let reach = self.corners.iter().map(|corner| corner[across]);
        let lines =
            first(across, reach.clone().fold(f64::MAX, f64::min))..first(across, reach.fold(f64::MIN, f64::max));
        let mut holds_any = lines.start < window[across].start || lines.end > window[across].end;
        for line in lines.start.max(window[across].start)..lines.end.min(window[across].end) {
            let level = line as f64 + 0.5 + NUDGE[across];
            let crosses = |[from, to]: &Segment| (from[across] < level) != (to[across] < level);
            let crossing = |[from, to]: Segment| {
                let share = (level - from[across]) / (to[across] - from[across]);
                from[along] + share * (to[along] - from[along]) - projection.shift(line)
            };
            let mut crossings: Vec<f64> = self.edges().filter(crosses).map(crossing).collect();
            crossings.sort_by(f64::total_cmp);
            for &[enter, leave] in crossings.as_chunks().0 {
                holds_any |= first(along, enter) < first(along, leave);
                let run = first(along, enter).max(window[along].start)..first(along, leave).min(window[along].end);
                if along == 0 {
                    block(line, run);
                } else {
                    run.for_each(|y| block(y, line..line + 1));
                }
            }
        }
        holds_any
    }
}

/// The fence that an edge puts between two tiles, if it crosses the step between them.
fn fence(projection: &Projection, mut tiles: [[i64; 2]; 2], edge: Segment) -> Option<Fence> {
    tiles.sort_unstable();
    let step = tiles.map(|tile| [0, 1].map(|axis| projection.middle(tile)[axis] + NUDGE[axis]));
    let side = |[from, to]: Segment, at: [f64; 2]| {
        (to[0] - from[0]) * (at[1] - from[1]) - (to[1] - from[1]) * (at[0] - from[0])
    };
    let parts = |[one, other]: [f64; 2]| (one < 0.0) != (other < 0.0);
    let gaps = step.map(|middle| side(edge, middle));
    let is_in_first = gaps[0].abs() < gaps[1].abs() * (1.0 - SLACK);
    let [within, beyond] = if is_in_first { tiles } else { [tiles[1], tiles[0]] };
    (parts(gaps) && parts(edge.map(|corner| side(step, corner)))).then_some(Fence { within, beyond })
}

fn distance(at: [f64; 2], [from, to]: Segment) -> f64 {
    let [along, aside] = [to, at].map(|end| [end[0] - from[0], end[1] - from[1]]);
    let square = (along[0] * along[0] + along[1] * along[1]).max(f64::MIN_POSITIVE);
    let share = ((along[0] * aside[0] + along[1] * aside[1]) / square).clamp(0.0, 1.0);
    (aside[0] - share * along[0]).hypot(aside[1] - share * along[1])
}

/// Points along the part of an edge that is near the window, close enough together to miss no tile of note.
fn samples([from, to]: Segment, window: &[Range<i64>; 2]) -> impl Iterator<Item = [f64; 2]> {
    const PER_TILE: f64 = 8.0;
    let long = usize::from((to[1] - from[1]).abs() > (to[0] - from[0]).abs());
    let low = from[long].min(to[long]).max(window[long].start as f64 - 1.0);
    let high = from[long].max(to[long]).min(window[long].end as f64 + 1.0);
    let count = if low <= high { ((high - low) * PER_TILE) as u64 + 2 } else { 0 };
    (0..count).map(move |step| {
        let length = to[long] - from[long];
        let share = if length == 0.0 { 0.0 } else { ((low + step as f64 / PER_TILE).min(high) - from[long]) / length };
        [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]))
    })
}
