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

/// The mean of each square of pixels that has this side.
pub(crate) fn reduced(picture: &RgbImage, side: u32) -> RgbImage {
    let mut small = RgbImage::new(picture.width().div_ceil(side), picture.height().div_ceil(side));
    let (length, small_length) = (3 * picture.width() as usize, 3 * small.width() as usize);
    for (rows, means) in picture.chunks(length * side as usize).zip(small.chunks_mut(small_length)) {
        let (mut columns, height) = (vec![0; length], (rows.len() / length) as f32);
        for row in rows.chunks(length) {
            columns.iter_mut().zip(row).for_each(|(sum, &value)| *sum += u32::from(value));
        }
        for (square, mean) in columns.as_chunks::<3>().0.chunks(side as usize).zip(means.as_chunks_mut().0) {
            let share = 1.0 / (square.len() as f32 * height);
            let sums = square.iter().fold([0; 3], |sums, column| [0, 1, 2].map(|part| sums[part] + column[part]));
            *mean = sums.map(|sum: u32| to_shade(sum as f32 * share + 0.5));
        }
    }
    small
}

/// Each pixel becomes a square that has this side, as far as the given size.
pub(crate) fn enlarged(small: &GrayImage, side: u32, (width, height): (u32, u32)) -> GrayImage {
    let mut grey = GrayImage::new(width, height);
    for (rows, shades) in grey.chunks_mut((width * side) as usize).zip(small.chunks(small.width() as usize)) {
        let (first, rest) = rows.split_at_mut(width as usize);
        first.chunks_mut(side as usize).zip(shades).for_each(|(pixels, &shade)| pixels.fill(shade));
        rest.chunks_mut(width as usize).for_each(|row| row.copy_from_slice(first));
    }
    grey
}

#[inline]
pub(crate) fn shade(grey: &GrayImage, at: Point) -> Option<u8> {
    grey.get_pixel_checked(at.x, at.y).map(|pixel| pixel[0])
}

/// The same as `value as u8`, which the compiler takes one value at a time.
#[inline]
pub(crate) fn to_shade(value: f32) -> u8 {
    // A float this large has no fraction, so its low bits are the nearest whole number.
    const WHOLE: f32 = 8_388_608.0;
    let value = if value > 0.0 { value } else { 0.0 };
    let value = if value < 255.0 { value } else { 255.0 };
    let nearest = value + WHOLE;
    (nearest.to_bits() - u32::from(nearest - WHOLE > value)) as u8
}

pub(crate) fn histogram(values: &[u8]) -> [u64; 256] {
    // Neighbours are often equal, and counting them apart lets the additions overlap.
    let mut counts = [[0_u64; 256]; 4];
    for (index, &value) in values.iter().enumerate() {
        counts[index % 4][usize::from(value)] += 1;
    }
    std::array::from_fn(|value| counts.iter().map(|counts| counts[value]).sum())
}

/// Each value becomes the pick of those within `radius` of it. Each step doubles the reach.
fn spread_along(row: &mut [u8], radius: usize, before: &mut [u8], pick: impl Fn(u8, u8) -> u8) {
    let mut done = 0;
    while done < radius.min(row.len() - 1) {
        let step = (done + 1).min(radius - done);
        before.copy_from_slice(row);
        row[step..].iter_mut().zip(&*before).for_each(|(own, &other)| *own = pick(*own, other));
        row.iter_mut().zip(&before[step..]).for_each(|(own, &other)| *own = pick(*own, other));
        done += step;
    }
}

/// Each row becomes the pick of itself and the `radius` rows after it (van Herk, 1992).
///
/// In blocks of that many rows, those are the rest of its own block and the beginning of the next.
fn spread_from_later(mut rows: &mut [&mut [u8]], radius: usize, pick: impl Fn(u8, u8) -> u8) {
    let merge = |own: &mut [u8], other: &[u8]| {
        own.iter_mut().zip(other).for_each(|(own, &other)| *own = pick(*own, other));
    };
    while !rows.is_empty() {
        let (block, later) = rows.split_at_mut(radius.min(rows.len()));
        for index in (1..block.len()).rev() {
            let (above, below) = block.split_at_mut(index);
            merge(above[index - 1], below[0]);
        }
        if let Some(mut beginning) = later.first().map(|row| row.to_vec()) {
            for (index, row) in block.iter_mut().enumerate() {
                if let Some(next) = later.get(index) {
                    merge(&mut beginning, next);
                }
                merge(row, &beginning);
            }
        }
        rows = later;
    }
}

/// Each pixel becomes the pick of the square round it.
fn spread(grey: &mut GrayImage, radius: u32, pick: impl Fn(u8, u8) -> u8 + Copy) {
    if radius == 0 {
        return;
    }
    let mut before = vec![0; grey.width() as usize];
    let mut rows: Vec<&mut [u8]> = grey.chunks_mut(before.len()).collect();
    rows.iter_mut().for_each(|row| spread_along(row, radius as usize, &mut before, pick));
    spread_from_later(&mut rows, radius as usize, pick);
    rows.reverse();
    spread_from_later(&mut rows, radius as usize, pick);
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
    let margin = radius as usize;
    // Running totals along a row. They may wrap, since only their differences count.
    let mut totals = vec![0_u32; width + 2 * margin + 1];
    for (y, means) in (0..).zip(blurred.chunks_mut(width)) {
        columns.iter_mut().zip(row(y + radius)).for_each(|(sum, &value)| *sum += u32::from(value));
        totals[1..=margin].fill(columns[0]);
        totals[margin + 1..][..width].copy_from_slice(&columns);
        totals[margin + 1 + width..].fill(columns[width - 1]);
        totals.iter_mut().fold(0, |before: u32, total| {
            *total = total.wrapping_add(before);
            *total
        });
        for ((mean, before), after) in means.iter_mut().zip(&totals).zip(&totals[2 * margin + 1..]) {
            *mean = to_shade(after.wrapping_sub(*before) as f32 * share + 0.5);
        }
        columns.iter_mut().zip(row(y - radius)).for_each(|(sum, &value)| *sum -= u32::from(value));
    }
    blurred
}
