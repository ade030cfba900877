//! Telling ink from paper.

use image::{Rgb, RgbImage};

use super::decode::luma;
use super::marks::Colours;
use super::patches::quantile;
use crate::base::error::{Error, Result};
use crate::base::geometry::{Direction, Point};
use crate::map::grid::Grid;

/// Dark and light must differ by this much for a picture to show anything.
const LEAST_CONTRAST: i32 = 32;
/// In percent of the way from paper to ink: what is surely wall, what may be a faint line, and how much such a line
/// must stand out from both its sides.
const SOLID: i32 = 50;
const FAINT: i32 = 20;
const RIDGE: i32 = 12;
/// How far a mark's colour is blurred by smoothing and JPEG.
const FRINGE: u32 = 2;

pub(super) struct Shades {
    lumas: Vec<u8>,
    size: (u32, u32),
    dark: i32,
    light: i32,
}

impl Shades {
    pub(super) fn measure(picture: &RgbImage, colours: &Colours) -> Result<Self> {
        let lumas: Vec<u8> = picture.pixels().map(|&pixel| luma(pixel)).collect();
        let mut counts = [0_u64; 256];
        for &luma in lumas.iter() {
            counts[usize::from(luma)] += 1;
        }
        for at in colours.pixels.open_tiles() {
            counts[usize::from(luma(*picture.get_pixel(at.x, at.y)))] -= 1;
        }
        // Each side's typical shade leans to its far end, since the shades between are mostly blurred edges.
        let (below, above) = counts.split_at(otsu(&counts));
        let dark = quantile(below, 30) as i32;
        let light = (below.len() + quantile(above, 70)) as i32;
        if light - dark < LEAST_CONTRAST || [below, above].iter().any(|side| side.iter().all(|&count| count == 0)) {
            return Err(Error::malformed("the picture is blank: it has no dark and light")
                .with_fix("use a picture with clear walls"));
        }
        let middling =
            counts[(dark + (light - dark) / 3) as usize..(light - (light - dark) / 3) as usize].iter().sum::<u64>();
        if middling * 100 > counts.iter().sum::<u64>() * 20 {
            return Err(Error::malformed("the picture is no maze: too much of it is neither dark nor light")
                .with_fix("use a sharp picture with plain walls on a plain ground"));
        }
        Ok(Self { lumas, size: picture.dimensions(), dark, light })
    }

    #[inline]
    fn luma(&self, at: Point) -> Option<i32> {
        (at.x < self.size.0 && at.y < self.size.1)
            .then(|| self.lumas[at.y as usize * self.size.0 as usize + at.x as usize].into())
    }

    /// The pixels that are nearer light than dark, apart from the coloured ones.
    pub(super) fn light_pixels(&self, colours: &Colours) -> Result<Grid> {
        Grid::from_fn(self.size.0, self.size.1, |at| {
            self.luma(at) > Some((self.dark + self.light) / 2) && !colours.pixels.is_open(at)
        })
    }

    /// The pixels that can be walked on.
    ///
    /// A thin grey wall would leak at any one threshold that keeps narrow corridors open. So a faint pixel is wall if
    /// it lies on a ridge: inkier than what is on both sides of it.
    pub(super) fn floor(&self, picture: &RgbImage, colours: &Colours, has_light_walls: bool) -> Result<Grid> {
        let inkiness: [i32; 256] = std::array::from_fn(|luma| {
            100 * if has_light_walls { luma as i32 - self.dark } else { self.light - luma as i32 }
                / (self.light - self.dark)
        });
        let ink = |at: Point| self.luma(at).map_or(0, |luma| inkiness[luma as usize]);
        let falls_away = |at: Point, side: Direction| {
            let near = at.step(side);
            let far = at.advance(side, 2);
            ink(near) <= ink(at) && ink(near).min(ink(far)) + RIDGE <= ink(at)
        };
        let is_ridge = |at| {
            [Direction::East, Direction::South]
                .into_iter()
                .any(|side| falls_away(at, side) && falls_away(at, side.opposite()))
        };
        let mut floor = Grid::from_fn(self.size.0, self.size.1, |at| {
            ink(at) < FAINT || ink(at) < SOLID && !is_ridge(at) || colours.pixels.is_open(at)
        })?;
        for mark in &colours.marks {
            let around = mark.bounds.grown(FRINGE, &floor);
            for at in around.points() {
                // The mark's share of a pixel shows in its chroma. Ink beyond what that share explains is a wall's.
                let share = 100 * chroma(*picture.get_pixel(at.x, at.y)) / chroma(mark.colour).max(1);
                let mark_ink = inkiness[usize::from(luma(mark.colour))].max(0);
                if share > 10 && ink(at) <= share * mark_ink / 100 + FAINT {
                    floor.set_open(at, true)?;
                } else if ink(at) > mark_ink + FAINT {
                    floor.set_open(at, false)?;
                }
            }
        }
        Ok(floor)
    }
}

fn chroma(Rgb(channels): Rgb<u8>) -> i32 {
    i32::from(channels.into_iter().fold(0, u8::max) - channels.into_iter().fold(255, u8::min))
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
