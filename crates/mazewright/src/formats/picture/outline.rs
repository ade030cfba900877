//! Where the maze ends and the margin begins, for a maze of any shape.
//!
//! The outline is the convex hull of the walls, less the bays that a disc too wide for any door can roll into. Where
//! floor touches it and leads well inside, there is a door.

use super::pixels::bitmap::Bitmap;
use super::pixels::bounds::{Bounds, distance};
use super::pixels::patches::Patches;
use super::pixels::percent;
use super::site::Site;
use crate::base::geometry::{Direction, Point};
use crate::formats::border::runs;

/// A plain picture with more doors than this, or any with this share of its outline open, has no outer wall.
const MOST_DOORS: usize = 6;
const MOST_OPEN_PERCENT: u64 = 40;

pub(super) struct Outline {
    /// All that is inside it, walls too.
    pub(super) area: Bitmap,
    /// The floor inside it.
    pub(super) floor: Bitmap,
    /// The one region that is most of that, if there is one.
    pub(super) main_floor: Option<Bitmap>,
    /// The middle of each door. `None` if there is no outer wall.
    pub(super) doors: Option<Vec<Point>>,
    /// Whether one of them is so wide that it may be a piece of the outer wall that was not seen.
    pub(super) has_gaping_door: bool,
}

/// Floor on the outline.
#[derive(Clone, Copy)]
struct Mouth {
    middle: Point,
    bounds: Bounds,
    width: u64,
    /// The floor that it leads to.
    area: u64,
}

/// The pixels of an area that have a side outside it, each with that side.
fn rim_of(area: &Bitmap) -> Vec<(Point, Direction)> {
    let mut rim = Vec::new();
    for side in Direction::STRAIGHT {
        let (right, down) = side.delta();
        let mut covered = Bitmap::empty(area.size());
        covered.stamp(area, -i64::from(right), -i64::from(down));
        rim.extend(area.clone().without(&covered).points().map(|at| (at, side)));
    }
    rim
}

/// The floor in an area, less the slivers between its edge and a wall that is ragged or not quite straight.
fn floor_within(area: &Bitmap, open: &Bitmap, sliver: u32) -> (Bitmap, Vec<Mouth>) {
    let mut floor = open.clone().and(area);
    let rim = rim_of(area);
    for &(at, outward) in &rim {
        let inward = (0..=sliver).map(|depth| at.advance(outward.opposite(), depth));
        let depth = inward.clone().position(|at| !open.has(at)).unwrap_or(0);
        inward.take(depth).for_each(|at| floor.put(at, false));
    }
    let mut open_rim = Bitmap::empty(area.size());
    rim.iter().filter(|(at, _)| floor.has(*at)).for_each(|&(at, _)| open_rim.put(at, true));
    let stretches = Patches::of_ink(&open_rim);
    if stretches.all.is_empty() {
        return (floor, Vec::new());
    }
    let regions = Patches::of_floor(&floor);
    let mut mouths = Vec::new();
    for stretch in &stretches.all {
        let mut points: Vec<Point> = stretches.runs_of(stretch).flat_map(|run| run.points()).collect();
        points.sort_unstable_by_key(|at| (at.x + at.y, at.x));
        let area_at = |at: Point| regions.at(at).map_or(0, |region| regions.all[region].size);
        let area = points.iter().map(|&at| area_at(at)).max().unwrap_or(0);
        points.retain(|&at| area_at(at) == area);
        mouths.push(Mouth { middle: points[points.len() / 2], bounds: stretch.bounds, width: stretch.size, area });
    }
    (floor, mouths)
}

/// The parts of the hull that are outside the outer wall, and longer than a door is wide.
fn bays(site: &Site) -> Bitmap {
    let radius = site.corridor + site.corridor / 10 + 1;
    // The disc needs room to roll round a maze that is close to the picture's edge.
    let frame = radius + 2;
    let (width, height) = site.walls.size();
    let mut framed = Bitmap::empty((width + 2 * frame, height + 2 * frame));
    framed.stamp(&site.walls, frame.into(), frame.into());
    let size = framed.size();
    let rooms = Patches::of_floor(&framed.grown(radius).inverted());
    let swept = Bitmap::of_runs(size, rooms.runs_where(|room| room.bounds.touches_edge(size))).grown(radius);
    let mut outside = Bitmap::empty((width, height));
    outside.stamp(&swept, -i64::from(frame), -i64::from(frame));
    let parts = Patches::of_ink(&outside.and(&site.hull.inside));
    Bitmap::of_runs((width, height), parts.runs_where(|part| part.bounds.length() > 2 * site.corridor))
}

/// Joins the mouths that a speck or a ragged edge has parted.
fn joined(mouths: Vec<Mouth>, reach: u32) -> Vec<Mouth> {
    let mut whole = Vec::<Mouth>::new();
    for mouth in mouths {
        let is_same = |known: &&mut Mouth| known.area == mouth.area && known.bounds.distance(mouth.bounds) <= reach;
        match whole.iter_mut().rev().take(64).find(is_same) {
            Some(known) => {
                known.middle = if mouth.width > known.width { mouth.middle } else { known.middle };
                known.bounds = known.bounds.joined(mouth.bounds);
                known.width += mouth.width;
            }
            None => whole.push(mouth),
        }
    }
    whole
}

/// The doors of a maze whose outer wall merges with a dark page: the places where its floor sticks out.
fn doors_into_the_dark(floor: &Bitmap, site: &Site) -> Vec<Point> {
    let regions = Patches::of_floor(floor);
    let Some(main) = regions.largest().filter(|main| main.bounds.length() > 4 * site.corridor) else {
        return Vec::new();
    };
    let mut doors = Vec::new();
    let Bounds { low, high } = main.bounds;
    let top = Bounds { low, high: Point::new(high.x, low.y) };
    let bottom = Bounds { low: Point::new(low.x, high.y), high };
    let left = Bounds { low, high: Point::new(low.x, high.y) };
    let right = Bounds { low: Point::new(high.x, low.y), high };
    for (side, inward) in
        [(top, Direction::South), (bottom, Direction::North), (left, Direction::East), (right, Direction::West)]
    {
        let depth = site.thickness + site.corridor / 2;
        let open = percent(side.points(), |at| floor.has(at));
        if open <= 30 && percent(side.points(), |at| floor.has(at.advance(inward, depth))) >= 55 {
            doors.extend(runs(side.points(), |at| floor.has(at)).iter().map(|gap| gap[gap.len() / 2]));
        }
    }
    if doors.len() == 2 { doors } else { Vec::new() }
}

impl Outline {
    /// `open` is all that is no wall, after the walls have been thickened by `seal`.
    pub(super) fn find(site: &Site, open: &Bitmap, seal: u32) -> Self {
        let corridor = u64::from(site.corridor);
        let sliver = if seal > 0 { 1 } else { (site.corridor / 4).min(4) };
        let mut area = site.hull.inside.clone();
        let (mut floor, mut mouths) = floor_within(&area, open, sliver);
        let total = floor.count();
        // A door leads into much of the floor. Other floor on the rim is a notch in the outer wall, or a dead end.
        let is_door = |mouth: &Mouth| 100 * mouth.area >= 15 * total;
        let perimeter = 2 * u64::from(site.bounds.width() + site.bounds.height());
        let is_walled = |doors: &[Mouth]| {
            let open: u64 = doors.iter().map(|door| door.width).sum();
            let is_puzzle = site.is_elaborate && site.has_margin;
            (is_puzzle || doors.len() <= MOST_DOORS) && 100 * open <= MOST_OPEN_PERCENT * perimeter && total > 0
        };
        let is_concave = corridor > 2 && mouths.iter().any(|mouth| mouth.width > 2 * corridor);
        if is_concave && site.is_elaborate {
            let smaller = area.clone().without(&bays(site));
            let (within, fewer) = floor_within(&smaller, open, sliver);
            // Where the disc rolls over most of the floor, there is no outer wall to follow.
            if 4 * within.count() > total {
                (area, floor, mouths) = (smaller, within, fewer);
            }
        }
        if is_concave || seal > 0 {
            mouths = joined(mouths, site.corridor / 3);
        }
        // A crack is no door. The seal leaves none, and in a drawing it may be a slanting door if there are too few.
        let is_wide = |mouth: &Mouth, part: u64| part * mouth.width >= corridor || seal > 0 && is_door(mouth);
        let wide_doors = mouths.iter().filter(|mouth| is_door(mouth) && is_wide(mouth, 3)).count();
        mouths
            .retain(|mouth| is_wide(mouth, if wide_doors < 2 && is_door(mouth) && site.is_elaborate { 6 } else { 3 }));
        let (mut doors, mut niches): (Vec<Mouth>, Vec<Mouth>) = mouths.into_iter().partition(is_door);
        niches.retain(|niche| {
            10 * niche.area >= 9 * niche.width.pow(2).max(if site.is_elaborate { corridor.pow(2) } else { 0 })
        });
        if doors.len() < 2 {
            doors.append(&mut niches);
        }
        let span = |door: &Mouth| distance(door.bounds.low, door.bounds.high) + 2 * seal;
        let has_gaping_door = doors.iter().any(|door| 2 * span(door) > 5 * site.corridor + 8);
        let mut doors: Option<Vec<Point>> = is_walled(&doors).then(|| doors.iter().map(|door| door.middle).collect());
        if doors.as_ref().is_some_and(Vec::is_empty) && site.bounds == Bounds::whole(area.size()) {
            doors = Some(doors_into_the_dark(&floor, site));
        }
        let regions = Patches::of_floor(&floor);
        let main = regions.largest().filter(|main| 2 * main.size > floor.count());
        let main_floor = main.map(|main| Bitmap::of_runs(floor.size(), regions.runs_of(main)));
        Self { area, floor, main_floor, doors, has_gaping_door }
    }
}
