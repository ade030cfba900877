//! Filters for grey pictures. Each takes about as long at any radius.

use image::{GrayImage, Rgb, RgbImage};

use crate::base::geometry::Point;
use crate::draw::palette;

#[inline]
pub(crate) fn luma(Rgb(colour): Rgb<u8>) -> u8 {
    palette::luma(colour)
}

/// A byte for each pixel of a picture.
pub(crate) fn map(picture: &RgbImage, value: impl Fn(Rgb<u8>) -> u8) -> GrayImage {
    let mut grey = GrayImage::new(picture.width(), picture.height());
    grey.iter_mut().zip(picture.as_chunks().0).for_each(|(byte, &pixel)| *byte = value(Rgb(pixel)));
    grey
}

#[inline]
pub(crate) fn shade(grey: &GrayImage, at: Point) -> Option<u8> {
    grey.get_pixel_checked(at.x, at.y).map(|pixel| pixel[0])
}

pub(crate) fn histogram(values: &[u8]) -> [u64; 256] {
    // Neighbours are often equal, and counting them apart lets the additions overlap.
    let mut counts = [[0_u64; 256]; 4];
    for (index, &value) in values.iter().enumerate() {
        counts[index % 4][usize::from(value)] += 1;
    }
    std::array::from_fn(|value| counts.iter().map(|counts| counts[value]).sum())
}

/// Each value becomes the pick of itself and those `offset` before and after it, where there are such.
fn spread_once(values: &mut [u8], offset: usize, before: &mut Vec<u8>, pick: impl Fn(u8, u8) -> u8) {
    let Some(kept) = values.len().checked_sub(offset) else { return };
    before.clear();
    before.extend_from_slice(values);
    values[offset..].iter_mut().zip(&before[..kept]).for_each(|(own, &other)| *own = pick(*own, other));
    values[..kept].iter_mut().zip(&before[offset..]).for_each(|(own, &other)| *own = pick(*own, other));
}

/// Each pixel becomes the pick of the square round it.
fn spread(grey: &mut GrayImage, radius: u32, pick: impl Fn(u8, u8) -> u8 + Copy) {
    let width = grey.width() as usize;
    let mut before = Vec::new();
    let mut done = 0;
    while done < radius as usize {
        let step = (done + 1).min(radius as usize - done);
        grey.chunks_mut(width).for_each(|row| spread_once(row, step, &mut before, pick));
        spread_once(grey, step * width, &mut before, pick);
        done += step;
    }
}

/// The lightest shade in the square round each pixel.
pub(crate) fn lightest(mut grey: GrayImage, radius: u32) -> GrayImage {
    spread(&mut grey, radius, u8::max);
    grey
}

/// Fills in whatever is dark and narrower than a square of this radius. Wider things keep their edges.
pub(crate) fn closed(grey: GrayImage, radius: u32) -> GrayImage {
    let mut grey = lightest(grey, radius);
    spread(&mut grey, radius, u8::min);
    grey
}

/// Takes away whatever is light and narrower than a square of this radius.
pub(crate) fn opened(mut grey: GrayImage, radius: u32) -> GrayImage {
    spread(&mut grey, radius, u8::min);
    lightest(grey, radius)
}

/// The mean of the square round each pixel. The edge of the picture is repeated outward.
pub(crate) fn blurred(grey: &GrayImage, radius: u32) -> GrayImage {
    let width = grey.width() as usize;
    let radius = i64::from(radius);
    let row = |y: i64| &grey.as_raw()[y.clamp(0, i64::from(grey.height()) - 1) as usize * width..][..width];
    let share = 1.0 / ((2 * radius + 1).pow(2) as f32);
    let mut columns = vec![0_u32; width];
    for y in -radius..radius {
        columns.iter_mut().zip(row(y)).for_each(|(sum, &value)| *sum += u32::from(value));
    }
    let mut blurred = GrayImage::new(grey.width(), grey.height());
    for (y, means) in (0..).zip(blurred.chunks_mut(width)) {
        columns.iter_mut().zip(row(y + radius)).for_each(|(sum, &value)| *sum += u32::from(value));
        let column = |x: i64| columns[x.clamp(0, width as i64 - 1) as usize];
        let mut sum: u32 = (-radius..radius).map(column).sum();
        for (x, mean) in (0..).zip(means) {
            sum += column(x + radius);
            *mean = (sum as f32 * share + 0.5) as u8;
            sum -= column(x - radius);
        }
        columns.iter_mut().zip(row(y - radius)).for_each(|(sum, &value)| *sum -= u32::from(value));
    }
    blurred
}
