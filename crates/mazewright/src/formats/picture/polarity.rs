//! Whether the walls are the light pixels. They are taken to be dark unless the picture shows otherwise.
//!
//! The shade round the picture's edge is either the outer wall or a margin. What the other shade does tells which.

use super::marks::Colours;
use super::patches::Bounds;
use crate::base::geometry::Point;
use crate::formats::ends::{ring, runs};
use crate::map::grid::Grid;

/// Walls thinner than their corridors cover less than this percentage of a maze.
const THIN: u64 = 42;

fn percent(points: impl Iterator<Item = Point>, holds: impl Fn(Point) -> bool) -> u64 {
    let mut all = 0;
    let mut held = 0;
    for at in points {
        all += 1;
        held += u64::from(holds(at));
    }
    100 * held / u64::max(all, 1)
}

pub(super) fn has_light_walls(light: &Grid, colours: &Colours) -> bool {
    let width = light.width();
    let height = light.height();
    let edge_is_light = percent(ring(width, height), |at| light.is_open(at)) > 50;
    // Marks count with the inner shade: it is either the floor that they lie on, or a frame whose doors they fill.
    let is_inner = |at: Point| light.is_open(at) != edge_is_light || colours.pixels.is_open(at);
    let Some(inner) = Bounds::around(Point::all(width, height).filter(|&at| is_inner(at))) else { return false };
    let inner_share = percent(inner.points(), is_inner);
    let has_marks = !colours.marks.is_empty();
    let around_marks = colours.marks.iter().flat_map(|mark| mark.bounds.grown(2, light).ring());
    let light_around_marks = percent(around_marks, |at| light.is_open(at));
    let marks_on_light = has_marks && light_around_marks >= 95;

    let doors = runs(ring(width, height), is_inner).len();
    if doors > 0 {
        let corners = [(0, 0), (width - 1, 0), (0, height - 1), (width - 1, height - 1)];
        let is_framed =
            !corners.into_iter().any(|at| is_inner(at.into())) && percent(ring(width, height), is_inner) <= 30;
        return edge_is_light
            && is_framed
            && (doors == 2 && inner_share >= 30 || inner_share > 100 - THIN)
            && !marks_on_light;
    }

    // If the inner shade is wall, its outermost pixels are a frame that only doors break. If it is floor, walls break
    // it.
    let margin = inner.low.x.max(inner.low.y).max(width - 1 - inner.high.x).max(height - 1 - inner.high.y);
    let depth_at = |x| (inner.low.y..=inner.high.y).take_while(|&y| is_inner(Point::new(x, y))).count() as u32;
    let mut depths: Vec<u32> = (inner.low.x..=inner.high.x).map(depth_at).filter(|&depth| depth > 0).collect();
    depths.sort_unstable();
    let thickness = depths[depths.len() / 3];
    let inset = (thickness / 2).min((inner.width().min(inner.height()) - 1) / 2) as i32;
    let frame = Bounds { low: inner.low.shifted(inset, inset), high: inner.high.shifted(-inset, -inset) };
    let breaks = runs(frame.ring(), |at| !is_inner(at)).len();
    let has_wide_margin = 2 * margin > 3 * thickness;
    if edge_is_light {
        let is_outer_corridor = breaks > 2 && percent(frame.ring(), is_inner) >= 60;
        has_marks
            && !marks_on_light
            && inner_share >= THIN
            && !has_wide_margin
            && (is_outer_corridor || inner_share > 100 - THIN)
    } else {
        let is_frame = breaks == if has_marks { 0 } else { 2 } || breaks <= 2 && has_wide_margin;
        !marks_on_light && (inner_share < THIN || is_frame && inner_share < 75)
    }
}
