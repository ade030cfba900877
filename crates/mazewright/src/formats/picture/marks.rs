//! Coloured marks. They are found before ink is told from paper, or a dark one would turn into wall.

use image::{Rgb, RgbImage};

use super::decode::luma;
use super::patches::{Bounds, Patch, patches};
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::map::grid::Grid;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Hue {
    Red,
    Green,
    Blue,
    /// Never a mark, but a usual colour for a drawn route.
    Amber,
}

fn hue(Rgb(channels): Rgb<u8>) -> Option<Hue> {
    let [red, green, blue] = channels.map(i32::from);
    match () {
        () if red > 110 && red - green.max(blue) > 70 && 2 * (green - blue) < red - blue => Some(Hue::Red),
        () if green > 90 && green - red.max(blue) > 45 => Some(Hue::Green),
        () if blue > 110 && blue - red > 70 && blue - green > 30 => Some(Hue::Blue),
        () if red > 180 && red - blue > 120 && green > blue => Some(Hue::Amber),
        () => None,
    }
}

/// More separate patches of one colour than this are not marks.
const MOST_MARKS: usize = 16;

pub(super) struct Mark {
    hue: Hue,
    pub(super) bounds: Bounds,
    centre: Point,
    pub(super) colour: Rgb<u8>,
}

pub(super) struct Colours {
    pub(super) marks: Vec<Mark>,
    /// The pixels of the marks and of any overlay, which are floor whatever their shade.
    pub(super) pixels: Grid,
    has_overlay: bool,
}

impl Colours {
    pub(super) fn none(picture: &RgbImage) -> Result<Self> {
        Ok(Self {
            marks: Vec::new(),
            pixels: Grid::from_bits(picture.width(), picture.height(), |_, _| {})?,
            has_overlay: false,
        })
    }

    pub(super) fn find(picture: &RgbImage) -> Result<Self> {
        let mut colours = Self::none(picture)?;
        let mut counts = [0_u64; 4];
        let mut neutral = [0_u64; 2];
        for &pixel in picture.pixels() {
            match hue(pixel) {
                Some(hue) => counts[hue as usize] += 1,
                None => neutral[usize::from(luma(pixel) >= 128)] += 1,
            }
        }
        for wanted in [Hue::Red, Hue::Green, Hue::Blue, Hue::Amber].into_iter().filter(|&hue| counts[hue as usize] > 0)
        {
            let pixels = Grid::from_fn(picture.width(), picture.height(), |at| {
                hue(*picture.get_pixel(at.x, at.y)) == Some(wanted)
            })?;
            let mut blobs = patches(&pixels)?;
            let largest = blobs.iter().map(|blob| blob.size).max().unwrap_or(0);
            blobs.retain(|blob| blob.size * 4 >= largest);
            let is_spot = |blob: &Patch| {
                let is_small =
                    blob.bounds.width().max(blob.bounds.height()) * 2 <= picture.width().max(picture.height());
                is_small && blob.size * 5 >= blob.bounds.area()
            };
            let are_marks = wanted != Hue::Amber && blobs.len() <= MOST_MARKS && blobs.iter().all(is_spot);
            // A colour that there is more of than either dark or light is itself the walls or the paper.
            if !are_marks && counts[wanted as usize] > neutral[0].min(neutral[1]) {
                continue;
            }
            if are_marks {
                colours.marks.extend(blobs.iter().map(|blob| Mark::new(wanted, blob, &pixels, picture)));
            }
            colours.has_overlay |= !are_marks && largest > 8;
            for at in pixels.open_tiles() {
                colours.pixels.set_open(at, true)?;
            }
        }
        // JPEG leaves specks of other hues beside a mark.
        let largest = colours.marks.iter().map(|mark| mark.bounds.area()).max().unwrap_or(0);
        colours.marks.retain(|mark| mark.bounds.area() > 12 || mark.bounds.area() * 5 > largest);
        Ok(colours)
    }

    fn centres(&self, wanted: impl Fn(Hue) -> bool) -> Vec<Point> {
        self.marks.iter().filter(|mark| wanted(mark.hue)).map(|mark| mark.centre).collect()
    }

    pub(super) fn starts(&self) -> Vec<Point> {
        self.centres(|hue| hue == Hue::Green || hue == Hue::Blue)
    }

    pub(super) fn goals(&self) -> Vec<Point> {
        self.centres(|hue| hue == Hue::Red)
    }

    pub(super) fn has_overlay(&self) -> bool {
        self.has_overlay
    }
}

impl Mark {
    fn new(hue: Hue, blob: &Patch, pixels: &Grid, picture: &RgbImage) -> Self {
        let Bounds { low, high } = blob.bounds;
        let middle = Point::new(low.x.midpoint(high.x), low.y.midpoint(high.y));
        let centre = blob
            .bounds
            .points()
            .filter(|&at| pixels.is_open(at))
            .min_by_key(|at| at.gap(middle).0 + at.gap(middle).1)
            .unwrap_or(middle);
        Self { hue, bounds: blob.bounds, centre, colour: *picture.get_pixel(centre.x, centre.y) }
    }
}
