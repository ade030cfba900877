//! Telling ink from paper in a crisp picture, which has one shade for each.

use image::GrayImage;

use super::pixels::bitmap::Bitmap;
use super::pixels::grey::{histogram, shade};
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

/// Takes away the faint ink that is no line.
///
/// A thin grey wall would leak at any one threshold that keeps narrow corridors open. So a faint pixel is kept if it lies
/// on a ridge: inkier than what is on both sides of it.
pub(super) fn keep_ridges(ink: &mut GrayImage) {
    let faint = Bitmap::of(ink.dimensions(), ink, |ink| (RIDGE..SOLID).contains(&ink));
    let of = |at: Point| shade(ink, at).unwrap_or(0);
    let falls_away = |at: Point, side: Direction| {
        let near = of(at.step(side));
        near <= of(at) && near.min(of(at.advance(side, 2))) + RIDGE <= of(at)
    };
    let is_ridge = |at: Point| {
        [Direction::East, Direction::South]
            .into_iter()
            .any(|side| falls_away(at, side) && falls_away(at, side.opposite()))
    };
    let mut slopes = faint.clone();
    faint.points().filter(|&at| is_ridge(at)).for_each(|at| slopes.put(at, false));
    slopes.points().for_each(|at| ink.get_pixel_mut(at.x, at.y)[0] = 0);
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
