//! Animated GIFs of tiles.

use std::io::{self, Write};

use gif::{Encoder, EncodingError, Frame, Repeat};
use mazewright::Point;

use crate::error::{Cause, Error, Result};
use crate::values::Size;

/// In hundredths of a second.
const LAST_DELAY: u16 = 250;
const USUAL_PIXELS: u32 = 900;
/// A colour that no tile has, for the pixels that stay as they were.
const UNCHANGED: u8 = 0;

/// A colour of the terminal's 256-colour palette.
pub(crate) fn rgb(index: u8) -> [u8; 3] {
    match index {
        0..16 => [0; 3],
        16..232 => {
            [36, 6, 1].map(|place| (index - 16) / place % 6).map(|level| if level == 0 { 0 } else { 55 + 40 * level })
        }
        232.. => [8 + 10 * (index - 232); 3],
    }
}

fn failed(error: EncodingError) -> Error {
    let error = if let EncodingError::Io(error) = error { error } else { io::Error::other(error) };
    mazewright::Error::from(error).into()
}

pub(crate) struct Film<W: Write> {
    encoder: Encoder<W>,
    columns: u32,
    /// Pixels for each side of a tile.
    scale: u32,
    pixels: (u16, u16),
    shown: Vec<u8>,
}

impl<W: Write> Film<W> {
    pub(crate) fn new(out: W, tiles: Size) -> Result<Self> {
        Self::with_scale(out, tiles, (USUAL_PIXELS / tiles.width.max(tiles.height)).clamp(1, 16))
    }

    pub(crate) fn with_scale(out: W, Size { width: columns, height: rows }: Size, scale: u32) -> Result<Self> {
        let width = u16::try_from(columns * scale).map_err(|_| Cause::TooLongForGif)?;
        let height = u16::try_from(rows * scale).map_err(|_| Cause::TooLongForGif)?;
        let palette: Vec<u8> = (0..=u8::MAX).flat_map(rgb).collect();
        let mut encoder = Encoder::new(out, width, height, &palette).map_err(failed)?;
        encoder.set_repeat(Repeat::Infinite).map_err(failed)?;
        Ok(Self { encoder, columns, scale, pixels: (width, height), shown: vec![UNCHANGED; (columns * rows) as usize] })
    }

    /// A very large map gets fewer frames, so that the time stays short.
    pub(crate) fn most_frames(&self) -> usize {
        (40_000_000 / self.shown.len()).max(8)
    }

    /// `colour_of` gives one of the terminal's colours. A frame with no delay is the last, and stays for a while.
    pub(crate) fn add(&mut self, delay: Option<u16>, mut colour_of: impl FnMut(Point) -> u8) -> Result<()> {
        let (width, height) = self.pixels;
        let mut pixels = Vec::with_capacity(usize::from(width) * usize::from(height));
        for (y, shown) in (0..).zip(self.shown.chunks_mut(self.columns as usize)) {
            for (x, shown) in (0..).zip(shown) {
                let colour = colour_of(Point::new(x, y));
                let pixel = if *shown == colour { UNCHANGED } else { colour };
                pixels.extend(std::iter::repeat_n(pixel, self.scale as usize));
                *shown = colour;
            }
            let row = pixels.len() - usize::from(width)..pixels.len();
            for _ in 1..self.scale {
                pixels.extend_from_within(row.clone());
            }
        }
        let picture = Frame::from_indexed_pixels(width, height, pixels, Some(UNCHANGED));
        self.encoder.write_frame(&Frame { delay: delay.unwrap_or(LAST_DELAY), ..picture }).map_err(failed)
    }

    pub(crate) fn finish(self) -> Result<()> {
        self.encoder.into_inner().map(drop).map_err(failed)
    }
}
