//! Coloured marks and lines. They are found before ink is told from paper, or a dark one would turn into wall.

use image::{GrayImage, Rgb, RgbImage};

use super::pixels::bitmap::Bitmap;
use super::pixels::bounds::Bounds;
use super::pixels::grey::{self, histogram, luma};
use super::pixels::patches::{Patch, Patches};
use super::shades::FAINT;
use crate::base::geometry::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hue {
    Red,
    Green,
    Blue,
    /// Never a mark, but a usual colour for a drawn route.
    Amber,
}

const HUES: [Hue; 4] = [Hue::Red, Hue::Green, Hue::Blue, Hue::Amber];
/// The codes of pixels that have no hue.
const DARK: u8 = 4;
const LIGHT: u8 = 5;
/// More separate spots of one hue than this are not marks.
pub(super) const MOST_MARKS: usize = 16;
/// No more blobs of one hue than this are kept, the largest first.
const MOST_BLOBS: usize = 512;

#[inline]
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

fn chroma(Rgb(channels): Rgb<u8>) -> u32 {
    u32::from(channels.into_iter().fold(0, u8::max) - channels.into_iter().fold(255, u8::min))
}

/// Pixels of one hue that touch.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blob {
    pub(super) hue: Hue,
    pub(super) bounds: Bounds,
    pub(super) size: u64,
    /// Its pixel that is nearest to its middle.
    pub(super) centre: Point,
    /// Whether it has the shape of a mark, and not of a line.
    pub(super) is_spot: bool,
}

pub(super) struct Colours {
    pub(super) blobs: Vec<Blob>,
    /// The pixels of the blobs, which are floor whatever their shade.
    pub(super) pixels: Bitmap,
}

impl Colours {
    /// Paper is no darker than `darkest_paper`, and a blob of fewer than `least` pixels is a fringe of the ink.
    pub(super) fn find(picture: &RgbImage, darkest_paper: u8, least: u64) -> Self {
        let size = picture.dimensions();
        let neutral = |pixel: Rgb<u8>| if luma(pixel) < darkest_paper { DARK } else { LIGHT };
        let codes = grey::map(picture, |pixel| hue(pixel).map_or_else(|| neutral(pixel), |hue| hue as u8));
        let counts = histogram(&codes);
        let rarer_neutral = counts[usize::from(DARK)].min(counts[usize::from(LIGHT)]);
        let mut colours = Self { blobs: Vec::new(), pixels: Bitmap::empty(size) };
        for hue in HUES.into_iter().filter(|&hue| counts[hue as usize] > 0) {
            let pixels = Bitmap::of(size, &codes, |code| code == hue as u8);
            let patches = Patches::of_ink(&pixels);
            let is_spot = |patch: &Patch| {
                let is_small = 2 * patch.bounds.length() <= size.0.max(size.1);
                hue != Hue::Amber && is_small && 5 * patch.size >= patch.bounds.area()
            };
            let mut found: Vec<&Patch> = patches.all.iter().filter(|patch| patch.size >= least).collect();
            found.sort_by_key(|patch| std::cmp::Reverse(patch.size));
            // A colour that there is more of than either dark or light is itself the walls or the paper.
            let chief = found.iter().take_while(|patch| 4 * patch.size >= found[0].size);
            let are_marks = chief.clone().count() <= MOST_MARKS && chief.into_iter().all(|patch| is_spot(patch));
            if !are_marks && counts[hue as usize] > rarer_neutral {
                continue;
            }
            colours.pixels.put_runs(found.iter().flat_map(|patch| patches.runs_of(patch)), true);
            for patch in found.into_iter().take(MOST_BLOBS) {
                let middle = patch.bounds.middle();
                let nearest =
                    patches.runs_of(patch).map(|run| Point::new(middle.x.clamp(run.start, run.end - 1), run.y));
                let centre = nearest.min_by_key(|at| at.gap(middle).0 + at.gap(middle).1).unwrap_or(middle);
                colours.blobs.push(Blob {
                    hue,
                    bounds: patch.bounds,
                    size: patch.size,
                    centre,
                    is_spot: is_spot(patch),
                });
            }
        }
        colours
    }

    /// The spots that are not just specks, such as JPEG leaves beside a mark.
    pub(super) fn spots(&self) -> impl Iterator<Item = &Blob> + Clone {
        let spots = self.blobs.iter().filter(|blob| blob.is_spot);
        let largest = spots.clone().map(|blob| blob.bounds.area()).max().unwrap_or(0);
        spots.filter(move |blob| blob.bounds.area() > 12 || 5 * blob.bounds.area() > largest)
    }

    /// Takes the colours out of the ink, with the `fringe` that blur and JPEG give a mark.
    ///
    /// `inkiness` is the ink of each shade. A camera also gives a mark a `rim` that is as dark and has lost its colour.
    pub(super) fn erase(&self, ink: &mut GrayImage, picture: &RgbImage, inkiness: &[u8; 256], rim: u32, fringe: u32) {
        self.pixels.clone().grown(rim).points().for_each(|at| ink.get_pixel_mut(at.x, at.y)[0] = 0);
        let ink_of = |pixel: Rgb<u8>| u32::from(inkiness[usize::from(luma(pixel))]);
        for spot in self.spots() {
            let colour = *picture.get_pixel(spot.centre.x, spot.centre.y);
            for at in spot.bounds.grown(fringe, picture.dimensions()).points() {
                // The mark's share of a pixel shows in its chroma. Ink beyond what that share explains is a wall's.
                let pixel = *picture.get_pixel(at.x, at.y);
                let share = 100 * chroma(pixel) / chroma(colour).max(1);
                let own = &mut ink.get_pixel_mut(at.x, at.y)[0];
                if share > 10 && ink_of(pixel) <= share * ink_of(colour) / 100 + u32::from(FAINT) {
                    *own = 0;
                } else if ink_of(pixel) > ink_of(colour) + u32::from(FAINT) {
                    *own = 100;
                } else {
                    // The smoothing of a photograph has spread the mark's ink.
                    *own = ink_of(pixel).min((*own).into()) as u8;
                }
            }
        }
    }
}
