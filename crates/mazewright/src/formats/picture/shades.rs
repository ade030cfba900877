//! Telling ink from paper in a crisp picture, which has one shade for each.

use image::GrayImage;

use super::pixels::bitmap::{Bitmap, Run};
use super::pixels::grey::{histogram, shade};
use super::pixels::patches::Patches;
use super::pixels::quantile;
use crate::base::error::{Error, Result};
use crate::base::geometry::{Direction, Point};

/// Dark and light must differ by this much for a picture to show anything, unless it has no other shades.
const LEAST_CONTRAST: i32 = 32;
/// In percent of the way from paper to ink: what is surely wall, what may be a faint line, and how much such a line
/// must stand out from both its sides.
pub(super) const SOLID: u8 = 50;
pub(super) const FAINT: u8 = 20;
pub(super) const RIDGE: u8 = 12;
/// The most ink that a grey mark has, in percent.
pub(super) const DARKEST_GREY: u8 = 85;
/// The span of the thinnest line, of which only the crest is kept, since its corridors have no room for more.
pub(super) const HAIRLINE: u32 = 4;

pub(super) struct Shades {
    dark: i32,
    light: i32,
    /// Whether it has no soft edges, and two more shades between those, as the marks on a map of tiles give it.
    pub(super) has_grey_tiles: bool,
}

pub(super) fn blank() -> Error {
    Error::malformed("the picture is blank: it has no dark and light").with_fix("use a picture with clear walls")
}

impl Shades {
    /// `None` if the picture is blank, apart from the `coloured` pixels.
    pub(super) fn measure(grey: &GrayImage, coloured: &Bitmap) -> Result<Option<Self>> {
        let mut counts = histogram(grey);
        for at in coloured.points() {
            counts[usize::from(grey.get_pixel(at.x, at.y)[0])] -= 1;
        }
        // Each side's typical shade leans to its far end, since the shades between are mostly blurred edges.
        let (below, above) = counts.split_at(otsu(&counts));
        let dark = quantile(below, 30) as i32;
        let light = (below.len() + quantile(above, 70)) as i32;
        let shades = counts.iter().filter(|&&count| count > 0).count();
        if light - dark < LEAST_CONTRAST && shades != 2
            || [below, above].iter().any(|side| side.iter().all(|&count| count == 0))
        {
            return Ok(None);
        }
        let third = (light - dark + 2) / 3;
        let middling: u64 = counts.iter().take((light - third) as usize).skip((dark + third) as usize).sum();
        if middling * 100 > counts.iter().sum::<u64>() * 20 {
            return Err(Error::malformed("the picture is no maze: too much of it is neither dark nor light")
                .with_fix("use a sharp picture with plain walls on a plain ground"));
        }
        Ok(Some(Self { dark, light, has_grey_tiles: (4..=5).contains(&shades) }))
    }

    /// The pixels that are nearer light than dark.
    pub(super) fn light_pixels(&self, grey: &GrayImage) -> Bitmap {
        let middle = ((self.dark + self.light) / 2) as u8;
        Bitmap::of(grey.dimensions(), grey, |shade| shade > middle)
    }

    /// How far each shade is from paper to ink, in percent.
    pub(super) fn inkiness(&self, has_light_walls: bool) -> [u8; 256] {
        std::array::from_fn(|shade| {
            let depth = if has_light_walls { shade as i32 - self.dark } else { self.light - shade as i32 };
            (100 * depth / (self.light - self.dark)).clamp(0, 255) as u8
        })
    }
}

/// Takes away the `faint` ink that is no line.
///
/// A thin grey wall would leak at any one threshold that keeps narrow corridors open. So a faint pixel is kept if it lies
/// on a ridge: inkier than what is on both sides of it, no farther apart than the `span`.
pub(super) fn keep_ridges(ink: &mut GrayImage, faint: Bitmap, span: u32) {
    let of = |at: Point| shade(ink, at).unwrap_or(0);
    let stride = 1 + span as usize / 12;
    let is_ridge = |at: Point| {
        let own = of(at);
        let fall = |side: Direction, most: u32| {
            (1..=most).step_by(stride).find(|&steps| of(at.advance(side, steps)) <= own - RIDGE.min(own / 2))
        };
        // Most faint pixels lie on a slope, which their neighbours show at once.
        let is_crest = |&side: &Direction| of(at.step(side)).max(of(at.step(side.opposite()))) <= own;
        let falls_both_ways = |side: Direction| fall(side.opposite(), span - fall(side, span - 1)?);
        let is_thin = |sides: [Direction; 2]| sides.into_iter().filter(is_crest).find_map(falls_both_ways).is_some();
        let leads_to_bold = |side: Direction| {
            let inks = (1..=2 * span).step_by(stride).map(|steps| of(at.advance(side, steps)));
            inks.take_while(|&ink| ink >= own / 2).any(|ink| ink > DARKEST_GREY)
        };
        // Where a pale stretch lies on a corner of the walls, it falls away only aslant.
        is_thin([Direction::East, Direction::South])
            || span > HAIRLINE
                && is_thin([Direction::SouthEast, Direction::NorthEast])
                && Direction::ALL.into_iter().any(leads_to_bold)
    };
    let mut slopes = faint.clone();
    for at in faint.points().filter(|&at| is_ridge(at)) {
        // A crest alone would break where it meets another line.
        let flanks = Direction::STRAIGHT
            .map(|side| at.step(side))
            .into_iter()
            .filter(|&next| span > HAIRLINE && faint.has(next) && of(next) >= of(at) / 5 * 4);
        flanks.chain([at]).for_each(|at| slopes.put(at, false));
    }
    slopes.points().for_each(|at| ink.get_pixel_mut(at.x, at.y)[0] = 0);
}

/// Takes away the short pale ridges that stand alone, which is what the corners of a broad pale line leave.
pub(super) fn drop_flecks(ink: &mut GrayImage, longest: u32) {
    let [inked, solid] = [RIDGE, SOLID].map(|least| Bitmap::of(ink.dimensions(), ink, |ink| ink >= least));
    let patches = Patches::of_ink(&inked);
    let flecks =
        patches.runs_where(|patch| patch.bounds.length() <= longest && solid.count_in(patches.runs_of(patch)) == 0);
    flecks.flat_map(Run::points).for_each(|at| ink.get_pixel_mut(at.x, at.y)[0] = 0);
}

/// The split of a histogram that leaves its two sides farthest apart for their weight (Otsu, 1979).
fn otsu(counts: &[u64; 256]) -> usize {
    let moments = |range: std::ops::Range<usize>| {
        let weight: u64 = counts[range.clone()].iter().sum();
        let sum: u64 = range.map(|luma| counts[luma] * luma as u64).sum();
        (weight as f64, sum as f64)
    };
    let separation = |split: &usize| {
        let (dark, dark_sum) = moments(0..*split);
        let (light, light_sum) = moments(*split..256);
        if dark * light == 0.0 { 0.0 } else { dark * light * (light_sum / light - dark_sum / dark).powi(2) }
    };
    (1..256).max_by(|one, other| separation(one).total_cmp(&separation(other))).unwrap_or(128)
}
