//! From a file's bytes to opaque pixels.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Rgb, RgbImage};

use super::pixels::grey::luma;
use super::{frames, svg, too_large};
use crate::base::error::{Error, Result};
use crate::formats::account::Account;
use crate::formats::guess::Guess;
use crate::formats::reader::Reader;
use crate::formats::signature::is_svg;
use crate::store::limits::MAX_PIXELS;

/// No large picture packs more pixels than this into a byte, so a file that declares more is cut short.
const MOST_PIXELS_PER_BYTE: u64 = 20_000;

fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::malformed(format!("the picture is damaged or cut short: {cause}"))
        .with_fix("get the whole file, or save it again as a PNG")
}

/// Whether a JPEG's first picture has its closing marker. Its decoder paints whatever is missing grey.
fn is_whole_jpeg(bytes: &[u8]) -> bool {
    // The segments before the first scan may hold a thumbnail, and a phone may put anything after the end.
    let mut rest = bytes.get(2..).unwrap_or_default();
    while let [0xFF, marker, high, low, ..] = *rest
        && marker != 0xDA
    {
        let length = if marker == 0xFF { 1 } else { 2 + usize::from(u16::from_be_bytes([high, low])) };
        rest = rest.get(length..).unwrap_or_default();
    }
    rest.windows(2).any(|pair| pair == [0xFF, 0xD9])
}

/// Whether a file is a JPEG, or a WebP that is compressed as one is.
pub(super) fn is_lossy(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\xFF\xD8") || bytes.get(8..16) == Some(b"WEBPVP8 ")
}

pub(super) fn decode(bytes: &[u8], reader: &Reader, account: &mut Account) -> Result<RgbImage> {
    Ok(opaque(decode_as_it_is(bytes, 0.0, reader, account)?))
}

pub(super) fn opaque(picture: DynamicImage) -> RgbImage {
    if picture.color().has_alpha() { flatten(&picture.into_rgba8()) } else { picture.into_rgb8() }
}

/// An SVG is painted at least `least_side` pixels long.
pub(super) fn decode_as_it_is(
    bytes: &[u8],
    least_side: f32,
    reader: &Reader,
    account: &mut Account,
) -> Result<DynamicImage> {
    if is_svg(bytes) {
        return Ok(svg::paint(bytes, least_side, reader, account)?.into());
    }
    let mut file = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    let format = file.format();
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(8 * MAX_PIXELS);
    file.limits(limits);
    let refusal = |error| match error {
        ImageError::Limits(_) => too_large(""),
        ImageError::Unsupported(kind) => {
            Error::malformed(format!("this kind of picture cannot be read: {kind}")).with_fix("save it as a PNG")
        }
        _ => unreadable(error),
    };
    let mut decoder = file.into_decoder().map_err(refusal)?;
    let (width, height) = decoder.dimensions();
    let pixels = u64::from(width) * u64::from(height);
    if pixels > MAX_PIXELS {
        return Err(too_large(&format!(", at {width}x{height},")));
    }
    let lacks_end = || format == Some(ImageFormat::Jpeg) && !is_whole_jpeg(bytes);
    if pixels == 0 || pixels > (1 << 24) + bytes.len() as u64 * MOST_PIXELS_PER_BYTE || lacks_end() {
        return Err(unreadable(format!("it does not hold the {width}x{height} pixels that it declares")));
    }
    let orientation = decoder.orientation().map_err(refusal)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(refusal)?;
    if let Some(last) = format.map(|format| frames::last(bytes, format, pixels)).transpose()?.flatten()
        && !reader.guess(Guess::new(
            "frame",
            ["last", "first"],
            "the maze may be the animation's last frame or its first",
        ))
    {
        account.skip("the frames before the last");
        picture = last.into();
    }
    if format == Some(ImageFormat::Tiff) && frames::has_second_page(bytes) {
        account.skip("the pages after the first");
        let cause = "the file has several pages, and only the first can be read";
        if reader.guess(Guess::new("page", ["first", "other"], cause)) {
            return Err(Error::ambiguous(cause).with_fix("save the maze's page as a PNG"));
        }
    }
    picture.apply_orientation(orientation);
    // A program that saves small numbers as 16 bits means them to be told apart.
    if let Some(deep) = picture.as_mut_luma16().filter(|deep| deep.iter().all(|&shade| shade < 256)) {
        deep.iter_mut().for_each(|shade| *shade *= 257);
    }
    Ok(picture)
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
