//! Whether the walls of a crisp picture are its light pixels. They are taken to be dark unless it shows otherwise.
//!
//! The shade round the picture's edge is either the outer wall or a margin. What the other shade does tells which.

use super::colours::{Blob, Colours};
use super::pixels::bitmap::Bitmap;
use super::pixels::bounds::Bounds;
use super::pixels::patches::Patches;
use super::pixels::percent;
use crate::base::geometry::Point;
use crate::formats::border::runs;

/// Walls thinner than their corridors cover less than this percentage of a maze.
const THIN: u64 = 42;

/// What the marks say.
struct Marks {
    exist: bool,
    /// They lie on light, with light all round them or with room to spare in it.
    are_on_light: bool,
    /// They are as wide as the light lines that they touch, like the ends of light corridors.
    fill_light: bool,
}

impl Marks {
    fn of(light: &Bitmap, colours: &Colours, has_grey_tiles: bool) -> Self {
        let largest = colours.spots().map(|spot| spot.size).max().unwrap_or(0);
        let spots = colours.spots().filter(|spot| 4 * spot.size >= largest);
        if largest == 0 {
            return Self { exist: false, are_on_light: false, fill_light: has_grey_tiles };
        }
        let [_, light_width] = light.usual_runs(Bounds::whole(light.size()));
        let around = |spot: &Blob, by: u32| spot.bounds.grown(by, light.size()).ring();
        let light_around = percent(spots.clone().flat_map(|spot| around(spot, 2)), |at| light.has(at));
        let touches_light = |spot: &Blob| around(spot, 1).any(|at| light.has(at));
        let has_room = spots.clone().all(|spot| spot.bounds.length() < light_width && touches_light(spot));
        Self {
            exist: true,
            are_on_light: light_around >= 95 || has_room,
            fill_light: spots.clone().all(|spot| spot.bounds.length() <= light_width && touches_light(spot)),
        }
    }
}

/// Whether the light pixels are thin lines in many pieces, as no floor is.
fn is_in_thin_pieces(light: &Bitmap) -> bool {
    let [dark_width, light_width] = light.usual_runs(Bounds::whole(light.size()));
    dark_width >= 3 * light_width
        && Patches::of_ink(light).largest().is_some_and(|patch| 2 * patch.size < light.count())
}

pub(super) fn has_light_walls(light: &Bitmap, colours: &Colours, has_grey_tiles: bool) -> bool {
    let whole = Bounds::whole(light.size());
    let edge_is_light = percent(whole.ring(), |at| light.has(at)) > 50;
    // Marks count with the inner shade: it is either the floor that they lie on, or a frame whose doors they fill.
    let inner = if edge_is_light { light.clone().inverted() } else { light.clone().or(&colours.pixels) };
    let Some(bounds) = inner.bounds() else { return false };
    let inner_share = 100 * inner.count() / bounds.area();
    let is_inner = |at: Point| inner.has(at);
    let marks = Marks::of(light, colours, has_grey_tiles);
    if marks.are_on_light {
        return false;
    }

    let doors = runs(whole.ring(), is_inner).len();
    if doors > 0 && !edge_is_light {
        return !marks.fill_light && is_in_thin_pieces(light);
    } else if doors > 0 {
        let Point { x: right, y: bottom } = whole.high;
        let corners = [(0, 0), (right, 0), (0, bottom), (right, bottom)];
        let is_framed = !corners.into_iter().any(|at| is_inner(at.into())) && percent(whole.ring(), is_inner) <= 30;
        return is_framed
            && (doors == 2 && inner_share >= 30 || inner_share > 100 - THIN && (doors > 1 || marks.exist));
    }

    // If the inner shade is wall, its outermost pixels are a frame that only doors break. If it is floor, walls break it.
    let Bounds { low, high } = bounds;
    let margin = low.x.max(low.y).max(whole.high.x - high.x).max(whole.high.y - high.y);
    let depth_at = |x| (low.y..=high.y).take_while(|&y| is_inner(Point::new(x, y))).count() as u32;
    let mut depths: Vec<u32> = (low.x..=high.x).map(depth_at).filter(|&depth| depth > 0).collect();
    depths.sort_unstable();
    let thickness = depths[depths.len() / 3];
    let inset = (thickness / 2).min((bounds.width().min(bounds.height()) - 1) / 2) as i32;
    let frame = Bounds { low: low.shifted(inset, inset), high: high.shifted(-inset, -inset) };
    let breaks = runs(frame.ring(), |at| !is_inner(at)).len();
    let has_wide_margin = 2 * margin > 3 * thickness;
    if edge_is_light {
        let is_outer_corridor = breaks > 2 && percent(frame.ring(), is_inner) >= 60;
        marks.exist && inner_share >= THIN && !has_wide_margin && (is_outer_corridor || inner_share > 100 - THIN)
    } else {
        let is_closed = breaks == if marks.exist { 0 } else { 2 };
        let is_frame = is_closed || breaks <= 2 && has_wide_margin && !marks.fill_light;
        inner_share < THIN && !marks.fill_light || is_frame && inner_share < 75
    }
}
