//! Coloured marks and lines. They are found before ink is told from paper, or a dark one would turn into wall.

use image::{GrayImage, Rgb, RgbImage};

use super::hue::{HUES, Hue, chroma};
use super::pixels::bitmap::Bitmap;
use super::pixels::bounds::Bounds;
use super::pixels::grey::{self, histogram, luma};
use super::pixels::patches::{Patch, Patches};
use super::shades::FAINT;
use super::survey::Survey;
use crate::base::geometry::Point;

/// The codes of pixels that have no vivid hue. That of a dull one is counted on from `DULL`.
const DARK: u8 = 6;
const LIGHT: u8 = 7;
const DULL: u8 = 8;
/// More separate spots of one hue than this are not marks.
pub(super) const MOST_MARKS: usize = 16;
/// No more blobs of one hue than this are kept, the largest first.
const MOST_BLOBS: usize = 512;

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
    pub(super) is_vivid: bool,
}

pub(super) struct Colours {
    pub(super) blobs: Vec<Blob>,
    /// The pixels of the blobs, which are floor whatever their shade.
    pub(super) pixels: Bitmap,
    wall_hues: Vec<Hue>,
}

impl Colours {
    /// Paper is no darker than `darkest_paper`, and a blob of fewer than `least` pixels is a fringe of the ink.
    pub(super) fn find(picture: &RgbImage, darkest_paper: u8, least: u64, survey: &Survey) -> Self {
        let size = picture.dimensions();
        let neutral = |pixel: Rgb<u8>| if luma(pixel) < darkest_paper { DARK } else { LIGHT };
        // In a drawing, a dull colour is meant as ink.
        let is_dull = |pixel: Rgb<u8>| !survey.is_exact && !survey.has_light_lines && luma(pixel) < 160;
        let code = |pixel| match Hue::dull(pixel) {
            Some(hue) if hue.is_vivid_in(pixel) => hue as u8,
            Some(hue) if is_dull(pixel) => DULL + hue as u8,
            _ => neutral(pixel),
        };
        let codes = grey::map(picture, code);
        let counts = histogram(&codes);
        let dark: u64 = counts[usize::from(DARK)] + counts[usize::from(DULL)..].iter().sum::<u64>();
        let rarer_neutral = dark.min(counts[usize::from(LIGHT)]);
        let mut colours = Self { blobs: Vec::new(), pixels: Bitmap::empty(size), wall_hues: survey.wall_hues.clone() };
        let is_whitened = !survey.is_crisp && !survey.has_light_lines;
        let is_present = |hue: Hue| counts[hue as usize] + counts[usize::from(DULL) + hue as usize] > 0;
        let is_wall = |hue: Hue| survey.wall_hues.contains(&hue) || survey.tints[hue as usize] > 45;
        for hue in HUES.into_iter().filter(|&hue| is_present(hue) && !is_wall(hue)) {
            let mut pixels = Bitmap::of(size, &codes, |code| code == hue as u8);
            if matches!(hue, Hue::Red | Hue::Green | Hue::Blue) && survey.tints[hue as usize] < 8 {
                let dull = Bitmap::of(size, &codes, |code| code % DULL == hue as u8);
                pixels = blots(dull, &pixels, survey).or(&pixels);
            }
            // Beside coloured walls, whatever is as thin as they are may be their own fringe.
            if !survey.wall_hues.is_empty() && !survey.is_exact {
                pixels = solid(pixels, survey.width / 2 + 1);
            }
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
            if !are_marks && !is_whitened && counts[hue as usize] > rarer_neutral {
                continue;
            }
            // No route is drawn in these, so whatever is not a mark is ink.
            if matches!(hue, Hue::Teal | Hue::Purple) {
                found.retain(|patch| is_spot(patch) && 8 * counts[hue as usize] < rarer_neutral);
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
                    is_vivid: patches.runs_of(patch).any(|run| codes[(run.start.midpoint(run.end), run.y)][0] < DULL),
                });
            }
        }
        colours
    }

    /// Moves them from a part of a picture to the whole.
    pub(super) fn uncrop(&mut self, corner: Point, size: (u32, u32)) {
        let mut pixels = Bitmap::empty(size);
        pixels.stamp(&self.pixels, corner.x.into(), corner.y.into());
        self.pixels = pixels;
        for Blob { bounds, centre, .. } in &mut self.blobs {
            for at in [&mut bounds.low, &mut bounds.high, centre] {
                *at = Point::new(at.x + corner.x, at.y + corner.y);
            }
        }
    }

    /// Moves them from a reduced picture to the one of this size.
    pub(super) fn enlarge(&mut self, scale: u32, size: (u32, u32)) {
        let runs = self.pixels.runs().flat_map(|run| run.bounds().enlarged(scale, size).rows());
        self.pixels = Bitmap::of_runs(size, runs);
        for blob in &mut self.blobs {
            blob.bounds = blob.bounds.enlarged(scale, size);
            blob.centre = Bounds::of(blob.centre).enlarged(scale, size).middle();
            blob.size *= u64::from(scale * scale);
        }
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
        // A spot that is too small to be an end has a fringe all the same.
        for spot in self.blobs.iter().filter(|blob| blob.is_spot) {
            let colour = *picture.get_pixel(spot.centre.x, spot.centre.y);
            for at in spot.bounds.grown(fringe, picture.dimensions()).points() {
                // The mark's share of a pixel shows in its chroma. Ink beyond what that share explains is a wall's.
                let pixel = *picture.get_pixel(at.x, at.y);
                let share = 100 * chroma(pixel) / chroma(colour).max(1);
                let own = &mut ink.get_pixel_mut(at.x, at.y)[0];
                if Hue::vivid(pixel).is_some_and(|hue| self.wall_hues.contains(&hue)) {
                    *own = ink_of(pixel) as u8;
                } else if share > 10 && ink_of(pixel) <= share * ink_of(colour) / 100 + u32::from(FAINT) {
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

/// The parts that a disc fits in.
fn solid(pixels: Bitmap, radius: u32) -> Bitmap {
    pixels.clone().shrunk(radius).grown(radius + 1).and(&pixels)
}

/// The solid patches of a dull colour that could be marks. Thin ones are the fringes of lines, or lines in glare.
fn blots(pixels: Bitmap, vivid: &Bitmap, survey: &Survey) -> Bitmap {
    let solid = solid(pixels, (survey.width / 2 + 1).max(survey.spacing / 10));
    let patches = Patches::of_ink(&solid);
    let side = solid.size().0.max(solid.size().1);
    let is_blot = |patch: &Patch| {
        let Patch { bounds, size, .. } = *patch;
        let (width, is_dull) = (bounds.width().min(bounds.height()), 2 * vivid.count_in(patches.runs_of(patch)) < size);
        is_dull && 2 * size >= bounds.area() && bounds.length() <= (2 * width).min(side / 5) && 100 * width >= side
    };
    Bitmap::of_runs(solid.size(), patches.runs_where(is_blot))
}
