//! Evening out the light of a photograph.
//!
//! The paper's own shade at each pixel is what is left when the thin dark things are filled in. That keeps the edge of a
//! shadow or of the table where it is, so neither becomes ink.

use image::{GrayImage, Rgb, RgbImage};

use super::pixels::bitmap::Bitmap;
use super::pixels::grey::{blurred, closed, histogram, lightest, luma, map, opened, shade, to_shade};
use super::pixels::patches::{Patch, Patches};
use super::pixels::quantile;
use super::shades::keep_ridges;
use super::survey::Survey;
use crate::base::geometry::{Direction, Point};

/// Ink of less than this many percent keeps no colour. Nor is it ever taken for a line, where lines are wide.
const LEAST_TINT: u8 = 4;

const ECHO: u32 = 6;
/// A line of so many pixels has no blur to spare.
const THIN: u32 = 3;
/// The paper's shade is kept for one row and one column in so many.
pub(super) const PAPER_STEP: u32 = 4;

pub(super) struct Evened {
    /// How much darker than its paper each pixel is, in percent.
    pub(super) ink: GrayImage,
    /// The least of that which is a line.
    pub(super) threshold: u8,
    pub(super) paper: GrayImage,
}

/// The radius of the blur that takes away a photograph's noise.
pub(super) fn smoothing(survey: &Survey) -> u32 {
    (survey.width / 4).max(u32::from(survey.noise > 1))
}

/// Measures the ink, and makes the picture's paper white.
pub(super) fn even_out(picture: &mut RgbImage, survey: &Survey) -> Evened {
    let mut grey = map(picture, luma);
    if survey.has_light_lines {
        grey.iter_mut().for_each(|shade| *shade = !*shade);
    }
    let smoothing = smoothing(survey);
    if smoothing > 0 {
        grey = blurred(&grey, smoothing);
    }
    let reach = 3 * survey.width / 2 + 2 + smoothing;
    // The bright halo that sharpening puts beside a line is no paper. Smoothing has taken it away already.
    let plain = opened(grey.clone(), u32::from(smoothing == 0));
    let paper = with_blots_filled(closed(plain, reach), reach, survey.spacing.max(2 * reach));

    let mut ink = grey;
    ink.iter_mut().zip(paper.iter()).for_each(|(shade, paper)| *shade = paper.saturating_sub(*shade));
    // Noise lifts the paper's shade to its peaks, so even blank paper falls short of that.
    let shortfalls = histogram(&ink);
    let usual = quantile(&shortfalls, 40) as u8;
    for (ink, &paper) in ink.iter_mut().zip(paper.iter()) {
        *ink = to_shade(100.0 * f32::from(ink.saturating_sub(usual)) / f32::from(paper.max(1)));
    }
    if !survey.has_light_lines {
        whiten(picture, &paper, &ink, (2 * survey.spacing).max(32));
    }
    // JPEG puts faint echoes beside a bold line.
    let boldest = lightest(ink.clone(), ECHO);
    ink.iter_mut().zip(boldest.iter()).for_each(|(ink, &boldest)| *ink = if *ink <= boldest / 8 { 0 } else { *ink });
    if survey.width > THIN {
        sharpen(&mut ink, survey.width);
    }

    // A line that is several pixels wide has not been thinned to faintness by the lens.
    let threshold = (survey.depth / 3).clamp(if survey.width > 2 { 12 } else { 4 }, 15) as f32;
    let grain = 100.0 * (2.0 * f32::from(usual) + 5.0);
    let boldest = lightest(boldest, survey.spacing.max(8 * survey.width));
    for ((ink, &paper), &boldest) in ink.iter_mut().zip(paper.iter()).zip(boldest.iter()) {
        // Less will do where all the lines are faint, and it takes more where dark paper is lost in the grain.
        let local = (f32::from(boldest) / 6.0).clamp(threshold / 2.0, threshold).max(grain / f32::from(paper.max(1)));
        *ink = to_shade(f32::from(*ink) * threshold / local);
    }
    let (columns, rows) = (paper.width().div_ceil(PAPER_STEP), paper.height().div_ceil(PAPER_STEP));
    let paper = GrayImage::from_fn(columns, rows, |x, y| paper[(x * PAPER_STEP, y * PAPER_STEP)]);
    Evened { ink, threshold: threshold as u8, paper }
}

/// Takes away the blur on each side of a line, which would make it so thick that it closed a narrow gap.
fn sharpen(ink: &mut GrayImage, width: u32) {
    let mut beside = lightest(ink.clone(), width / 2 + 1);
    for (beside, ink) in beside.iter_mut().zip(ink.iter()) {
        *beside = u8::from((LEAST_TINT..*beside / 5 * 2).contains(ink));
    }
    keep_ridges(ink, Bitmap::of(beside.dimensions(), &beside, |is_blur| is_blur == 1), width + 4);
}

/// Fills in marks and thick lines too. They are told from the tip of a shadow by having paper all round them.
fn with_blots_filled(mut paper: GrayImage, reach: u32, largest: u32) -> GrayImage {
    let size = paper.dimensions();
    let filled = closed(paper.clone(), largest);
    let is_darker = |own: u8, around: u8, percent: u16| 100 * u16::from(own) < percent * u16::from(around);
    let darker: Vec<u8> =
        paper.iter().zip(filled.iter()).map(|(&own, &around)| is_darker(own, around, 80).into()).collect();
    let darker = Bitmap::of(size, &darker, |is_darker| is_darker == 1);
    let patches = Patches::of_ink(&darker);
    let is_blot = |patch: &Patch| {
        let mut sides = 0_u64;
        let mut dark_sides = 0;
        for at in patches.runs_of(patch).flat_map(|run| run.points()) {
            for side in Direction::STRAIGHT.into_iter().filter(|&side| !darker.has(at.step(side))) {
                let beyond = shade(&paper, at.advance(side, reach)).unwrap_or(0);
                sides += 1;
                dark_sides += u64::from(is_darker(beyond, filled.get_pixel(at.x, at.y)[0], 82));
            }
        }
        !patch.bounds.touches_edge(size) && 7 * dark_sides < sides
    };
    for at in Bitmap::of_runs(size, patches.runs_where(is_blot)).grown(reach).points() {
        paper.put_pixel(at.x, at.y, *filled.get_pixel(at.x, at.y));
    }
    paper
}

/// Gives each pixel the colour that it would have on white paper in white light. The light's own colour is measured in
/// squares of the given side.
fn whiten(picture: &mut RgbImage, paper: &GrayImage, ink: &GrayImage, side: u32) {
    let (width, height) = picture.dimensions();
    let square = |at: Point| (at.y / side * width.div_ceil(side) + at.x / side) as usize;
    let mut sums = vec![[1_u64; 4]; square(Point::new(width - 1, height - 1)) + 1];
    for at in Point::all(width.div_ceil(3), height.div_ceil(3)).map(|at| Point::new(3 * at.x, 3 * at.y)) {
        let pixel = *picture.get_pixel(at.x, at.y);
        if shade(ink, at) < Some(LEAST_TINT) {
            // The page is nearly always lighter than the table, and so outweighs it.
            let weight = u64::from(luma(pixel)).pow(4) >> 20;
            let [red, green, blue] = pixel.0;
            sums[square(at)]
                .iter_mut()
                .zip([red, green, blue, luma(pixel)])
                .for_each(|(sum, part)| *sum += weight * u64::from(part));
        }
    }
    let gains: Vec<[f32; 3]> =
        sums.iter().map(|sum| [0, 1, 2].map(|channel| 255.0 * sum[3] as f32 / sum[channel] as f32)).collect();
    for (((x, y, pixel), &paper), &ink) in picture.enumerate_pixels_mut().zip(paper.iter()).zip(ink.iter()) {
        if ink < LEAST_TINT {
            *pixel = Rgb([u8::MAX; 3]);
        } else {
            let gain = gains[square(Point::new(x, y))];
            *pixel = Rgb([0, 1, 2].map(|channel| (f32::from(pixel[channel]) * gain[channel] / f32::from(paper)) as u8));
        }
    }
}
