//! From a file's bytes to opaque pixels.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Rgb, RgbImage};

use crate::base::error::{Error, Result};
use crate::store::limits::MAX_PIXELS;

/// No format here packs more pixels than this into a byte, so a file that declares more is cut short.
const MOST_PIXELS_PER_BYTE: u64 = 20_000;

pub(super) fn luma(Rgb([red, green, blue]): Rgb<u8>) -> u8 {
    ((77 * u32::from(red) + 150 * u32::from(green) + 29 * u32::from(blue)) >> 8) as u8
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::malformed(format!("the picture is damaged or cut short: {cause}"))
        .with_fix("get the whole file, or save it again as a PNG")
}

fn too_large(size: &str) -> Error {
    Error::too_large(format!("the picture{size} is past the limit of 256 megapixels")).with_fix("scale it down")
}

pub(crate) fn decode(bytes: &[u8]) -> Result<RgbImage> {
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    let format = reader.format();
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(8 * MAX_PIXELS);
    reader.limits(limits);
    let refusal = |error| if matches!(error, ImageError::Limits(_)) { too_large("") } else { unreadable(error) };
    let mut decoder = reader.into_decoder().map_err(refusal)?;
    let (width, height) = decoder.dimensions();
    let pixels = u64::from(width) * u64::from(height);
    if pixels > MAX_PIXELS {
        return Err(too_large(&format!(", at {width}x{height},")));
    }
    // The JPEG decoder paints whatever is missing grey, so the marker that ends the last scan is checked here.
    let last_marker = |marker: u8| bytes.windows(2).rposition(|pair| pair == [0xFF, marker]);
    let lacks_end = || format == Some(ImageFormat::Jpeg) && last_marker(0xD9) < last_marker(0xDA);
    if pixels == 0 || pixels > bytes.len() as u64 * MOST_PIXELS_PER_BYTE || lacks_end() {
        return Err(unreadable(format!("it does not hold the {width}x{height} pixels that it declares")));
    }
    let orientation = decoder.orientation().map_err(refusal)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(refusal)?;
    picture.apply_orientation(orientation);
    Ok(if picture.color().has_alpha() { flatten(&picture.into_rgba8()) } else { picture.into_rgb8() })
}

/// Lays a picture on white, or on black if all that it shows is light.
fn flatten(picture: &image::RgbaImage) -> RgbImage {
    let colour = |pixel: &image::Rgba<u8>| Rgb([pixel[0], pixel[1], pixel[2]]);
    let mut shown = 0_u64;
    let mut light = 0;
    for pixel in picture.pixels().filter(|pixel| pixel[3] >= 128) {
        shown += 1;
        light += u64::from(luma(colour(pixel)) > 170);
    }
    let ground = if light * 10 > shown * 9 { 0 } else { 255 };
    RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        let pixel = picture.get_pixel(x, y);
        let alpha = u32::from(picture.get_pixel(x, y)[3]);
        Rgb(colour(pixel).0.map(|channel| ((u32::from(channel) * alpha + ground * (255 - alpha)) / 255) as u8))
    })
}
