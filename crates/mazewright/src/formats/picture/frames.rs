//! Files that hold several pictures: animations, and the pages of a TIFF.

use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::codecs::webp::WebPDecoder;
use image::{AnimationDecoder, Frames, ImageFormat, ImageResult, RgbaImage};

use crate::base::error::{Error, Result};
use crate::store::limits::MAX_PIXELS;

/// A frame can be one pixel in the file, and takes a whole picture's work to lay over the one before.
const MOST_PIXELS_IN_ALL: u64 = 8 * MAX_PIXELS;

fn frames(bytes: &[u8], format: ImageFormat) -> ImageResult<Option<Frames<'_>>> {
    let file = Cursor::new(bytes);
    Ok(match format {
        ImageFormat::Gif => Some(GifDecoder::new(file)?.into_frames()),
        ImageFormat::WebP => {
            Some(WebPDecoder::new(file)?).filter(WebPDecoder::has_animation).map(WebPDecoder::into_frames)
        }
        ImageFormat::Png => {
            let decoder = PngDecoder::new(file)?;
            if decoder.is_apng()? { Some(decoder.apng()?.into_frames()) } else { None }
        }
        _ => None,
    })
}

/// The last frame of an animation that has several, each of so many `pixels`.
pub(super) fn last(bytes: &[u8], format: ImageFormat, pixels: u64) -> Result<Option<RgbaImage>> {
    let refusal = |cause: String| Error::malformed(cause).with_fix("save the frame that shows the maze as a PNG");
    let damaged = |error| refusal(format!("the animation is damaged or cut short: {error}"));
    let mut last = None;
    for (number, frame) in (1..).zip(frames(bytes, format).map_err(damaged)?.into_iter().flatten()).skip(1) {
        if number * pixels > MOST_PIXELS_IN_ALL {
            return Err(refusal("the animation is too long to be read".into()));
        }
        last = Some(frame.map_err(damaged)?.into_buffer());
    }
    Ok(last)
}

/// Whether the first directory of a TIFF leads to another.
pub(super) fn has_second_page(tiff: &[u8]) -> bool {
    let number = |at: usize, length: usize| {
        let push = |number: usize, &byte: &u8| number << 8 | usize::from(byte);
        let bytes = tiff.get(at..)?.get(..length)?.iter();
        Some(if tiff.starts_with(b"II") { bytes.rev().fold(0, push) } else { bytes.fold(0, push) })
    };
    let next = number(4, 4).and_then(|first| number(first.checked_add(2 + 12 * number(first, 2)?)?, 4));
    next.is_some_and(|next| next != 0)
}
