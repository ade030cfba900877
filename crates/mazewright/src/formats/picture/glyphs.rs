//! Marks that have no colour: dots, stars and letters that stand free in a cell.

use std::f64::consts::PI;
use std::ops::RangeInclusive;

use super::colours::Blob;
use super::ink::{Ink, Leaning};
use super::pixels::bitmap::Bitmap;
use super::pixels::bounds::Bounds;
use super::pixels::grey::{histogram, shade};
use super::pixels::patches::{Patch, Patches};
use super::pixels::percent;
use super::shades::DARKEST_GREY;
use super::site::Site;
use crate::base::geometry::Point;

#[derive(Clone, Copy)]
pub(super) struct Glyph {
    pub(super) bounds: Bounds,
    size: u64,
    /// The percentage of it that a half turn lays on itself. It is high for a dot or an S, and low for a star or an F.
    symmetry: u64,
    /// The percentage of the disc round it that it fills.
    fullness: u64,
}

impl Glyph {
    /// One whose shape does not say which end it is.
    pub(super) fn plain(bounds: Bounds) -> Self {
        Self { bounds, size: 0, symmetry: 0, fullness: 0 }
    }

    /// Whether it looks more like a start than another does: a dot or an S, beside a star or another letter.
    pub(super) fn comes_before(&self, other: &Self) -> bool {
        let [own_place, other_place] = [self, other].map(|glyph| glyph.bounds.middle());
        if self.fullness.min(other.fullness) > 45
            && self.fullness.max(other.fullness) > 85
            && 7 * self.size.abs_diff(other.size) > self.size
        {
            self.size > other.size
        } else if self.symmetry.abs_diff(other.symmetry) >= 10 && self.symmetry.max(other.symmetry) >= 78 {
            self.symmetry > other.symmetry
        } else {
            own_place.x + own_place.y <= other_place.x + other_place.y
        }
    }
}

pub(super) struct Glyphs {
    pub(super) all: Vec<Glyph>,
    pixels: Bitmap,
    /// Whether they are lighter than the walls.
    are_shaded: bool,
}

/// The middle of a patch by weight, and how wide it is for its length, from 0 for a line to 1 for a disc.
fn middle_and_roundness(points: impl Iterator<Item = Point>, origin: Point) -> ([f64; 2], f64) {
    let mut sums = [0.0; 6];
    for at in points {
        let x = f64::from(at.x - origin.x);
        let y = f64::from(at.y - origin.y);
        sums.iter_mut().zip([1.0, x, y, x * x, y * y, x * y]).for_each(|(sum, term)| *sum += term);
    }
    let [_, x, y, xx, yy, xy] = sums.map(|sum| sum / sums[0]);
    let [across, down, both] = [xx - x * x, yy - y * y, xy - x * y];
    let lean = (across - down).hypot(2.0 * both);
    let roundness = ((across + down - lean) / (across + down + lean)).sqrt();
    ([x + f64::from(origin.x), y + f64::from(origin.y)], if lean == 0.0 { 1.0 } else { roundness })
}

/// The pixels of a drawing's grey marks. A mark may touch the walls, and is told from them by its shade.
fn flat_greys(ink: &Ink) -> Bitmap {
    let strength = &ink.strength;
    let grey = Bitmap::of(strength.dimensions(), strength, |ink| (55..=DARKEST_GREY).contains(&ink));
    if grey.count() == 0 || histogram(strength).iter().filter(|&&count| count > 0).count() <= 6 {
        return grey;
    }
    // The soft edge of a line is grey too, but has no square of one shade.
    let mut flat = Bitmap::empty(grey.size());
    for at in grey.points() {
        let square = Bounds { low: at, high: at.shifted(1, 1) };
        if square.points().all(|other| shade(strength, other) == shade(strength, at)) {
            square.points().for_each(|other| flat.put(other, true));
        }
    }
    flat
}

/// The ink round coloured marks that is their own outline, since it lies on no line as long as a wall.
pub(super) fn outlines(ink: &Ink, lines: &Bitmap, site: &Site) -> Bitmap {
    const DIRECTIONS: u32 = 16;
    const MOST_SAMPLES: f64 = 16.0;
    let mut outlines = Bitmap::empty(lines.size());
    let is_in_corridor = |spot: &&Blob| spot.bounds.length() <= 3 * site.corridor && site.hull.inside.has(spot.centre);
    let spots = ink.colours.spots().filter(is_in_corridor);
    // A mark that fills its cell has broken the walls round it already.
    let spots = spots.filter(|spot| 10 * spot.bounds.width().min(spot.bounds.height()) < 8 * site.corridor);
    if ink.is_exact || site.corridor < 8 || site.is_blocky() || spots.clone().next().is_none() {
        return outlines;
    }
    let least = f64::from(site.corridor + site.thickness) * 0.55;
    let stride = (least / MOST_SAMPLES).max(1.0);
    let samples = (least / stride) as usize;
    let ray = |turn: u32| -> Vec<(i32, i32)> {
        let (down, across) = (f64::from(turn) * PI / f64::from(DIRECTIONS)).sin_cos();
        let along = |steps: usize, part: f64| (part * stride * steps as f64).round() as i32;
        (1..samples).map(|steps| (along(steps, across), along(steps, down))).collect()
    };
    let rays: Vec<_> = (0..DIRECTIONS).map(ray).collect();
    let run = |at: Point, ray: &[(i32, i32)], sign: i32| {
        ray.iter().take_while(|&&(right, down)| lines.has(at.shifted(sign * right, sign * down))).count()
    };
    let is_on_wall = |at: Point| rays.iter().any(|ray| 1 + run(at, ray, 1) + run(at, ray, -1) >= samples);
    // Where there are many they are figures, only parts of which have a colour.
    let reach = (site.thickness + 1).max(if spots.clone().count() > 4 { site.corridor * 2 / 3 } else { 0 });
    let mut near = Bitmap::empty(lines.size());
    spots.for_each(|spot| near.put_runs(spot.bounds.grown(reach, lines.size()).rows(), true));
    let near = near.and(&ink.colours.pixels.clone().grown(reach)).and(lines);
    near.points().filter(|&at| !is_on_wall(at)).for_each(|at| outlines.put(at, true));
    outlines
}

impl Glyphs {
    pub(super) fn find(ink: &Ink, site: &Site) -> Self {
        let size = site.walls.size();
        let corridor = site.corridor;
        let longest = (corridor + corridor / 10).max(site.thickness).min(site.bounds.length() / 2);
        if ink.is_exact && !ink.is_photograph {
            let spots = flat_greys(ink);
            let glyphs = Self::among(&spots, 1..=(3 * longest).min(site.bounds.length() / 2), ink, site);
            if glyphs.all.len() == 2 && 10 * glyphs.pixels.count() >= 7 * spots.count() {
                return Self { are_shaded: true, ..glyphs };
            }
        }
        if corridor < 5 || site.is_blocky() {
            return Self::among(&Bitmap::empty(size), 0..=0, ink, site);
        }
        let least = (corridor / 3).max(3 * site.thickness / 2).max(4);
        let lines =
            ink.lines(if ink.is_photograph || site.thickness > 2 { Leaning::Neither } else { Leaning::ToFloor });
        Self::among(&lines.without(&site.pointers), least..=longest, ink, site)
    }

    fn among(candidates: &Bitmap, lengths: RangeInclusive<u32>, ink: &Ink, site: &Site) -> Self {
        let corridor = site.corridor;
        let mut glyphs = Self { all: Vec::new(), pixels: Bitmap::empty(candidates.size()), are_shaded: false };
        let patches = Patches::of_ink(candidates);
        let is_inside = |patch: &&Patch| site.hull.inside.has(patch.bounds.middle());
        for patch in patches.all.iter().filter(|patch| lengths.contains(&patch.bounds.length())).filter(is_inside) {
            let points = || patches.runs_of(patch).flat_map(|run| run.points());
            let ([x, y], roundness) = middle_and_roundness(points(), patch.bounds.low);
            if roundness < 0.42 || percent(points(), |at| ink.is_firm(at)) < 25 {
                continue;
            }
            let turned = |at: Point| {
                Point::new((2.0 * x - f64::from(at.x)).round() as u32, (2.0 * y - f64::from(at.y)).round() as u32)
            };
            let symmetry = percent(points(), |at| candidates.has(turned(at)));
            glyphs.pixels.put_runs(patches.runs_of(patch), true);
            // The letters of a word are one mark.
            match glyphs.all.iter_mut().rev().take(8).find(|glyph| glyph.bounds.distance(patch.bounds) <= corridor / 5)
            {
                Some(word) => word.bounds = word.bounds.joined(patch.bounds),
                None => glyphs.all.push(Glyph {
                    bounds: patch.bounds,
                    size: patch.size,
                    symmetry,
                    fullness: 127 * patch.size / patch.bounds.area(),
                }),
            }
        }
        glyphs
    }

    /// The ink that is no wall: arrows, and the glyphs unless there are so many that they may be obstacles.
    pub(super) fn to_erase(&self, ink: &Ink, site: &Site) -> Bitmap {
        let are_marks = ink.is_photograph || self.all.len() <= 2;
        let erased = if are_marks { site.pointers.clone().or(&self.pixels) } else { site.pointers.clone() };
        if erased.count() == 0 {
            return erased;
        }
        // The soft edge of a mark goes with it, but no wall that it is close to.
        let firm = if self.are_shaded { ink.solid() } else { ink.lines(Leaning::ToFloor).without(&erased) };
        let firm = firm.grown(u32::from(site.thickness < 3 || !self.are_shaded));
        let longest = self.all.iter().map(|glyph| glyph.bounds.length()).max().unwrap_or(0).min(site.corridor);
        // A hairline that straddles two pixels is as grey as the mark, and one of the two must stay.
        let reach = if self.are_shaded && site.thickness == 1 { 1 } else { 2 + longest / 4 };
        erased.clone().grown(reach).without(&firm).or(&erased)
    }
}
