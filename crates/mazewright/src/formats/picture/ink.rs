//! How much ink each pixel has, whatever kind of picture it is in, and which pixels are then wall.

use image::{GrayImage, RgbImage};

use super::colours::Colours;
use super::hue::Hue;
use super::pixels::bitmap::Bitmap;
use super::pixels::bounds::{Bounds, line};
use super::pixels::grey::{self, luma};
use super::pixels::patches::Patches;
use super::shades::{self, DARKEST_GREY, FAINT, HAIRLINE, RIDGE, SOLID, Shades};
use super::survey::{Known, Survey};
use super::{light, polarity};
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::formats::stroke::Stroke;

/// How far a mark's colour is blurred by smoothing and JPEG.
const FRINGE: u32 = 2;
/// Ruled paper has at least this many closed squares.
const FEWEST_SQUARES: usize = 24;
/// In pixels. A photograph that is this small is quick to measure as it is.
const LEAST_REDUCED_SIDE: u32 = 750;

/// How readily faint ink is taken for wall.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Leaning {
    ToWall,
    Neither,
    ToFloor,
}

pub(super) struct Ink {
    /// In percent. Colours have none.
    pub(super) strength: GrayImage,
    /// The least strength of a wall, by `Leaning`.
    thresholds: [u8; 3],
    /// That of a bold line.
    bold: u8,
    /// A patch that is no longer than this is noise.
    speck: u32,
    pub(super) colours: Colours,
    pub(super) has_light_walls: bool,
    pub(super) is_photograph: bool,
    /// Whether a program drew it, and so left no doubt.
    pub(super) is_exact: bool,
    /// Whether little but the walls has their colour, and any other ink has been left out unless it is bold.
    pub(super) has_vivid_walls: bool,
    /// The usual widths of a line, and from one to the next.
    width: u32,
    spacing: u32,
    /// A photograph's paper, in one row and one column of so many.
    paper: Option<(GrayImage, u32)>,
    /// The part of the picture that is read.
    pub(super) crop: Bounds,
    /// What the user has drawn as floor.
    pub(super) drawn_floor: Bitmap,
}

impl Ink {
    pub(super) fn measure(picture: RgbImage, known: Known) -> Result<Self> {
        let survey = Survey::of(&picture, known);
        if survey.is_crisp {
            return Self::of_crisp(&picture, known.has_light_walls, &survey);
        }
        // A photograph is smoothed in any case, so it can be reduced until the smoothing is three pixels wide.
        let size = picture.dimensions();
        let scale = (2 * (light::smoothing(&survey) + 1) / 3).min(size.0.min(size.1) / LEAST_REDUCED_SIDE);
        if scale < 2 {
            return Ok(Self::of_photograph(picture, &survey));
        }
        Ok(Self::of_reduced(grey::reduced(&picture, scale), scale, size, survey))
    }

    /// Measures a `small` copy of a photograph of this size.
    fn of_reduced(small: RgbImage, scale: u32, size: (u32, u32), survey: Survey) -> Self {
        let Survey { width, spacing, .. } = survey;
        let mut ink = Self::of_photograph(small, &Survey { width: width / scale, spacing: spacing / scale, ..survey });
        ink.colours.enlarge(scale, size);
        Self {
            strength: grey::enlarged(&ink.strength, scale, size),
            speck: ink.speck * scale,
            width,
            spacing,
            paper: ink.paper.map(|(paper, step)| (paper, step * scale)),
            crop: Bounds::whole(size),
            drawn_floor: Bitmap::empty(size),
            ..ink
        }
    }

    fn of_crisp(picture: &RgbImage, says_light: Option<bool>, survey: &Survey) -> Result<Self> {
        let grey = grey::map(picture, luma);
        let colours = Colours::find(picture, 128, 1, survey);
        let (has_light_walls, inkiness) = match Shades::measure(&grey, &colours.pixels)? {
            Some(shades) => {
                let light = || shades.light_pixels(&grey).without(&colours.pixels);
                let has_light_walls =
                    says_light.unwrap_or_else(|| polarity::has_light_walls(&light(), &colours, shades.has_grey_tiles));
                (has_light_walls, shades.inkiness(has_light_walls))
            }
            // Marks on a blank ground are on an open floor.
            None if colours.spots().count() > 1 => (false, [0; 256]),
            None => return Err(shades::blank()),
        };
        let mut strength = grey;
        strength.iter_mut().for_each(|shade| *shade = inkiness[usize::from(*shade)]);
        let faint = Bitmap::of(strength.dimensions(), &strength, |ink| (RIDGE..SOLID).contains(&ink));
        // On a map of tiles, what is pale and as wide as a wall is a mark.
        let width = if survey.is_exact && 3 * survey.width >= survey.spacing { 0 } else { survey.width.min(10) };
        let span = (3 * width / 2 + 1).max(HAIRLINE + u32::from(width > 0 && survey.spacing >= 20));
        shades::keep_ridges(&mut strength, faint, span);
        if survey.is_exact && span > HAIRLINE {
            shades::drop_flecks(&mut strength, 2 * span);
        }
        if !survey.wall_hues.is_empty() && !has_light_walls {
            keep_hues(&mut strength, picture, &survey.wall_hues, SOLID.into());
        }
        colours.erase(&mut strength, picture, &inkiness, 0, FRINGE);
        Ok(Self {
            strength,
            thresholds: [RIDGE, FAINT, SOLID],
            bold: SOLID,
            speck: 0,
            colours,
            has_light_walls,
            is_photograph: false,
            is_exact: survey.is_exact,
            has_vivid_walls: !survey.wall_hues.is_empty(),
            width: survey.width,
            spacing: survey.spacing,
            paper: None,
            crop: Bounds::whole(picture.dimensions()),
            drawn_floor: Bitmap::empty(picture.dimensions()),
        })
    }

    fn of_photograph(mut picture: RgbImage, survey: &Survey) -> Self {
        // A coloured wall need be no darker than what is beside it.
        let is_wall = |pixel| Hue::vivid(pixel).is_some_and(|hue| survey.wall_hues.contains(&hue));
        let vivid = (!survey.wall_hues.is_empty()).then(|| grey::map(&picture, |pixel| is_wall(pixel).into()));
        let light::Evened { ink: mut strength, threshold, paper } = light::even_out(&mut picture, survey);
        if let Some(vivid) = vivid {
            keep_hues(&mut strength, &picture, &survey.wall_hues, survey.bold_depth);
            let bold = survey.bold_depth as u8;
            strength.iter_mut().zip(vivid.iter()).for_each(|(ink, &is_wall)| *ink = (*ink).max(is_wall * bold));
        }
        let colours = Colours::find(&picture, 224, u64::from(survey.width + 1).pow(2), survey);
        let inkiness =
            std::array::from_fn(|shade| (100 * if survey.has_light_lines { shade } else { 255 - shade } / 255) as u8);
        colours.erase(&mut strength, &picture, &inkiness, survey.width / 5, survey.width / 2 + FRINGE);
        Self {
            strength,
            thresholds: [threshold - threshold / 3, threshold, threshold + threshold / 2],
            bold: (survey.bold_depth / 2) as u8,
            speck: (2 * survey.width + 1).min(survey.spacing / 4 + 1),
            colours,
            has_light_walls: survey.has_light_lines,
            is_photograph: true,
            is_exact: false,
            has_vivid_walls: !survey.wall_hues.is_empty(),
            width: survey.width,
            spacing: survey.spacing,
            paper: Some((paper, light::PAPER_STEP)),
            crop: Bounds::whole(picture.dimensions()),
            drawn_floor: Bitmap::empty(picture.dimensions()),
        }
    }

    pub(super) fn at_least(&self, threshold: u8) -> Bitmap {
        Bitmap::of(self.strength.dimensions(), &self.strength, |ink| ink >= threshold)
    }

    /// A small piece of a maze says little of its corridors, and nor do the gaps between the top of a wall and its shadow.
    pub(super) fn least_corridor(&self) -> u32 {
        if self.is_photograph { self.spacing.saturating_sub(self.width) * 3 / 5 } else { 0 }
    }

    pub(super) fn threshold(&self, leaning: Leaning) -> u8 {
        self.thresholds[leaning as usize]
    }

    /// All that could be wall, specks too.
    pub(super) fn faint(&self) -> Bitmap {
        self.at_least(self.threshold(Leaning::ToWall))
    }

    pub(super) fn paper_at(&self, at: Point) -> Option<u32> {
        let [x, y] = [at.x.wrapping_sub(self.crop.low.x), at.y.wrapping_sub(self.crop.low.y)];
        let (paper, step) = self.paper.as_ref()?;
        grey::shade(paper, Point::new(x / step, y / step)).map(u32::from)
    }

    /// Puts the ink of a cropped picture back in its place in the whole one.
    pub(super) fn uncrop(&mut self, crop: Bounds, size: (u32, u32)) {
        let mut strength = GrayImage::new(size.0, size.1);
        image::imageops::replace(&mut strength, &self.strength, crop.low.x.into(), crop.low.y.into());
        self.colours.uncrop(crop.low, size);
        (self.strength, self.crop, self.drawn_floor) = (strength, crop, Bitmap::empty(size));
    }

    pub(super) fn draw(&mut self, stroke: &Stroke) {
        let usual = if stroke.is_wall { self.width } else { self.spacing.saturating_sub(self.width) / 3 };
        let size = self.strength.dimensions();
        let mut painted = Bitmap::of_stroke(size, &stroke.points, stroke.width.unwrap_or(usual) / 2);
        // A hairline would let a diagonal step through if it is wall, and no straight one if it is floor.
        for pair in stroke.points.windows(2).flat_map(|pair| line(pair[0], pair[1]).zip(line(pair[0], pair[1]).skip(1)))
        {
            painted.put(Point::new(pair.0.x, pair.1.y), true);
        }
        painted.points().for_each(|at| self.strength.get_pixel_mut(at.x, at.y)[0] = 100 * u8::from(stroke.is_wall));
        self.drawn_floor.put_runs(painted.runs(), !stroke.is_wall);
        if stroke.is_wall {
            self.colours.pixels.put_runs(painted.runs(), false);
        }
    }

    /// Whether a pixel is well past being a wall, as no fleck or edge of a shadow is.
    pub(super) fn is_firm(&self, at: Point) -> bool {
        self.strength.get_pixel(at.x, at.y)[0] >= 2 * self.thresholds[Leaning::Neither as usize]
    }

    /// Makes ink of the colour that has these bounds.
    pub(super) fn take_for_wall(&mut self, bounds: Bounds) {
        self.colours.blobs.retain(|blob| !bounds.holds(blob.bounds));
        for at in bounds.grown(1, self.strength.dimensions()).points() {
            self.colours.pixels.put(at, false);
            self.strength.get_pixel_mut(at.x, at.y)[0] = 100;
        }
    }

    pub(super) fn wipe(&mut self, pixels: &Bitmap) {
        pixels.points().for_each(|at| self.strength.get_pixel_mut(at.x, at.y)[0] = 0);
    }

    /// In a photograph, takes whatever stands free and is no longer than this for noise.
    pub(super) fn ignore_specks(&mut self, length: u32) {
        if self.is_photograph {
            self.speck = self.speck.max(length);
        }
    }

    /// The ink that is darker than any grey mark.
    pub(super) fn solid(&self) -> Bitmap {
        self.at_least(DARKEST_GREY + 1)
    }

    pub(super) fn lines(&self, leaning: Leaning) -> Bitmap {
        let lines = self.at_least(self.thresholds[leaning as usize]);
        if self.speck == 0 {
            return lines;
        }
        let patches = Patches::of_ink(&lines);
        Bitmap::of_runs(lines.size(), patches.runs_where(|patch| patch.bounds.length() > self.speck))
    }

    /// Leaves out the faint lines if they rule the paper into closed squares, and the bold ones do not.
    pub(super) fn drop_ruling(&mut self) -> bool {
        let all = self.lines(Leaning::Neither);
        let bold = self.at_least(self.bold);
        // The faint parts of a thin slanting wall touch its bold parts, and ruled lines mostly do not.
        let faint = all.count().saturating_sub(bold.count());
        let are_apart = || 2 * all.clone().without(&bold.clone().grown(1)).count() > faint;
        let is_ruled = 50 * faint > bold.count() && are_apart() && is_shattered(all) && !is_shattered(bold);
        if is_ruled {
            self.thresholds = [self.bold; 3];
        }
        is_ruled
    }
}

/// Where the walls have a colour, takes away the ink of any other, such as a shadow or a seam, unless it is as `bold`.
fn keep_hues(strength: &mut GrayImage, picture: &RgbImage, hues: &[Hue], bold: u32) {
    let is_own = grey::map(picture, |pixel| Hue::dull(pixel).is_some_and(|hue| hues.contains(&hue)).into());
    // JPEG moves the edge of a colour.
    let is_own = grey::lightest(is_own, 1);
    for (ink, &is_own) in strength.iter_mut().zip(is_own.iter()) {
        *ink = if is_own == 1 || 10 * u32::from(*ink) >= 9 * bold { *ink } else { 0 };
    }
}

/// Whether most of the floor that the lines enclose is in many small parts.
fn is_shattered(lines: Bitmap) -> bool {
    // Faint lines leak where they cross.
    let lines = lines.grown(1);
    let size = lines.size();
    let whole = lines.bounds().map_or(0, |bounds| bounds.area()) - lines.count();
    let parts = Patches::of_floor(&lines.inverted());
    let is_square = |size: u64| size > 8 && size * FEWEST_SQUARES as u64 <= whole;
    let squares = parts.all.iter().filter(|part| !part.bounds.touches_edge(size) && is_square(part.size));
    squares.clone().count() >= FEWEST_SQUARES && 2 * squares.map(|part| part.size).sum::<u64>() > whole
}
