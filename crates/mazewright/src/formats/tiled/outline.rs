//! The outline of an object, and the tiles that it covers.

use std::f64::consts::TAU;
use std::ops::Range;

use super::element::{Element, damaged};
use super::projection::Projection;
use crate::base::error::Result;
use crate::formats::lines::excerpt;

const ELLIPSE_CORNERS: u32 = 64;
/// In tiles, how far from the edge of a tile a line may be and still run along it.
const SLACK: f64 = 0.07;

#[derive(Clone, Default)]
pub(super) struct Outline {
    pub(super) corners: Vec<[f64; 2]>,
    pub(super) is_closed: bool,
}

/// How well tiles can stand for an outline.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    Exact,
    Rough,
    /// It is a line between tiles.
    None,
}

impl Outline {
    pub(super) fn rectangle([width, height]: [f64; 2]) -> Self {
        let corners = vec![[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]];
        Self { corners, is_closed: true }
    }

    /// The shape of an `object` element, from its own position.
    pub(super) fn of(object: &Element) -> Result<Self> {
        let size @ [width, height]: [f64; 2] = object.pair("width", "height")?;
        let shapes = ["polygon", "polyline", "ellipse", "point", "text"];
        let shape = object.children.iter().find(|child| shapes.contains(&child.tag.as_str()));
        let Some(shape) = shape.filter(|shape| shape.tag != "text") else {
            // A label, or an old map's point, has a place and no extent.
            let is_point = shape.is_some() || size == [0.0, 0.0];
            let point = Self { corners: vec![[width / 2.0, height / 2.0]], is_closed: false };
            return Ok(if is_point { point } else { Self::rectangle(size) });
        };
        let on_ellipse = |corner: u32| {
            let (sine, cosine) = (TAU * f64::from(corner) / f64::from(ELLIPSE_CORNERS)).sin_cos();
            [(1.0 + cosine) * width / 2.0, (1.0 + sine) * height / 2.0]
        };
        let corner = |pair: &str| {
            let number = |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite());
            let corner = pair.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?]));
            corner.ok_or_else(|| object.locate(damaged(format!("{} is no point of a {}", excerpt(pair), shape.tag))))
        };
        let corners = match shape.tag.as_str() {
            "ellipse" => (0..ELLIPSE_CORNERS).map(on_ellipse).collect(),
            "point" => vec![[0.0, 0.0]],
            _ => shape.get("points").split_whitespace().map(corner).collect::<Result<_>>()?,
        };
        Ok(Self { corners, is_closed: shape.tag != "polyline" })
    }

    pub(super) fn is_point(&self) -> bool {
        self.corners.len() < 2
    }

    pub(super) fn map(&self, place: impl Fn([f64; 2]) -> [f64; 2]) -> Self {
        Self { corners: self.corners.iter().copied().map(place).collect(), is_closed: self.is_closed }
    }

    /// Turned clockwise about the origin, and then moved to `position`.
    pub(super) fn placed(&self, degrees: f64, position: [f64; 2]) -> Self {
        let (sine, cosine) = degrees.to_radians().sin_cos();
        self.map(|[x, y]| [position[0] + x * cosine - y * sine, position[1] + x * sine + y * cosine])
    }

    pub(super) fn middle(&self) -> [f64; 2] {
        [0, 1].map(|axis| self.corners.iter().map(|corner| corner[axis]).sum::<f64>() / self.corners.len() as f64)
    }

    fn edges(&self) -> impl Iterator<Item = [[f64; 2]; 2]> + Clone {
        let closing = self.corners.first().filter(|_| self.is_closed);
        self.corners.iter().zip(self.corners.iter().skip(1).chain(closing)).map(|(&from, &to)| [from, to])
    }

    /// Calls `block` with a row and a run of tiles in it, for the tiles of `window` whose middles lie inside.
    ///
    /// A line, or a shape too thin to hold any middle, takes the tiles that it passes through. The outline is in
    /// pixels of the screen.
    pub(super) fn cover(
        &self,
        projection: &Projection,
        window: &[Range<i64>; 2],
        block: &mut impl FnMut(i64, Range<i64>),
    ) -> Fit {
        let outline = self.map(|pixel| projection.in_tiles(pixel));
        let is_on_edge = |value: f64| projection.stagger.is_none() && (value - value.round()).abs() < SLACK;
        let follows_edge = |[from, to]: [[f64; 2]; 2]| {
            [0, 1].into_iter().any(|axis| is_on_edge(from[axis]) && (from[axis] - to[axis]).abs() < SLACK)
        };
        let is_aligned = outline.edges().all(follows_edge);
        if self.is_closed && outline.fill(projection, window, block) {
            return if is_aligned { Fit::Exact } else { Fit::Rough };
        }
        let mut fit = Fit::Rough;
        for edge in outline.edges() {
            if follows_edge(edge) {
                fit = if self.is_closed && !is_aligned { fit } else { Fit::None };
                continue;
            }
            for at in samples(edge, window).filter(|at| !is_on_edge(at[0]) && !is_on_edge(at[1])) {
                let [x, y] = projection.tile_at(at);
                block(y, x..x + 1);
            }
        }
        fit
    }

    /// Fills an outline that is in tiles, a line at a time. Returns whether it holds the middle of any tile.
    fn fill(&self, projection: &Projection, window: &[Range<i64>; 2], block: &mut impl FnMut(i64, Range<i64>)) -> bool {
        // The middles of hexagons in columns lie on lines that run down.
        let along = usize::from(projection.stagger.is_some_and(|stagger| !stagger.is_in_rows()));
        let across = 1 - along;
        // The first tile whose middle is at or past a coordinate. A middle on an edge is inside on one side only.
        let first = |value: f64| (value - 0.5 - 1e-6).ceil() as i64;
        let reach = self.corners.iter().map(|corner| corner[across]);
        let lines = first(reach.clone().fold(f64::MAX, f64::min))..first(reach.fold(f64::MIN, f64::max));
        let mut holds_any = lines.start < window[across].start || lines.end > window[across].end;
        for line in lines.start.max(window[across].start)..lines.end.min(window[across].end) {
            let level = line as f64 + 0.5 + 1e-6;
            let crosses = |[from, to]: &[[f64; 2]; 2]| (from[across] < level) != (to[across] < level);
            let crossing = |[from, to]: [[f64; 2]; 2]| {
                let share = (level - from[across]) / (to[across] - from[across]);
                from[along] + share * (to[along] - from[along]) - projection.shift(line)
            };
            let mut crossings: Vec<f64> = self.edges().filter(crosses).map(crossing).collect();
            crossings.sort_by(f64::total_cmp);
            for &[enter, leave] in crossings.as_chunks().0 {
                holds_any |= first(enter) < first(leave);
                let run = first(enter).max(window[along].start)..first(leave).min(window[along].end);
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

/// Points along the part of an edge that is near the window, close enough together to miss no tile of note.
fn samples([from, to]: [[f64; 2]; 2], window: &[Range<i64>; 2]) -> impl Iterator<Item = [f64; 2]> {
    const PER_TILE: f64 = 8.0;
    let long = usize::from((to[1] - from[1]).abs() > (to[0] - from[0]).abs());
    let low = from[long].min(to[long]).max(window[long].start as f64 - 1.0);
    let high = from[long].max(to[long]).min(window[long].end as f64 + 1.0);
    let count = if low <= high { ((high - low) * PER_TILE) as u64 + 1 } else { 0 };
    (0..count).map(move |step| {
        let length = to[long] - from[long];
        let share = if length == 0.0 { 0.0 } else { (low + step as f64 / PER_TILE - from[long]) / length };
        [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]))
    })
}
