//! How much ink each pixel has, whatever kind of picture it is in, and which pixels are then wall.

use image::{GrayImage, RgbImage};

use super::colours::Colours;
use super::pixels::bitmap::Bitmap;
use super::pixels::bounds::Bounds;
use super::pixels::grey::{self, luma};
use super::pixels::patches::Patches;
use super::shades::{self, FAINT, RIDGE, SOLID, Shades};
use super::survey::Survey;
use super::{light, polarity};
use crate::base::error::Result;
use crate::base::geometry::Point;

/// How far a mark's colour is blurred by smoothing and JPEG.
const FRINGE: u32 = 2;
/// The most ink that a grey mark has, in percent.
pub(super) const DARKEST_GREY: u8 = 85;
/// Ruled paper has at least this many closed squares.
const FEWEST_SQUARES: usize = 24;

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
}

impl Ink {
    pub(super) fn measure(picture: RgbImage, is_lossy: bool, says_light: Option<bool>) -> Result<Self> {
        let grey = grey::map(&picture, luma);
        let survey = Survey::of(&grey, is_lossy, says_light);
        if survey.is_crisp {
            Self::of_crisp(&picture, grey, says_light, &survey)
        } else {
            Ok(Self::of_photograph(picture, grey, &survey))
        }
    }

    fn of_crisp(picture: &RgbImage, grey: GrayImage, says_light: Option<bool>, survey: &Survey) -> Result<Self> {
        let colours = Colours::find(picture, 128, 1);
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
        shades::keep_ridges(&mut strength);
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
        })
    }

    fn of_photograph(mut picture: RgbImage, grey: GrayImage, survey: &Survey) -> Self {
        let light::Evened { ink: mut strength, threshold } = light::even_out(&mut picture, grey, survey);
        let colours = Colours::find(&picture, 224, u64::from(survey.width + 1).pow(2));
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
        }
    }

    fn at_least(&self, threshold: u8) -> Bitmap {
        Bitmap::of(self.strength.dimensions(), &self.strength, |ink| ink >= threshold)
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
