//! Runs as an animated GIF, side by side.

use std::io::{self, Write};

use gif::{Encoder, EncodingError, Frame, Repeat};
use mazewright::Point;

use super::run::Run;
use super::session::Session;
use crate::error::{Cause, Error, Result};

const MOST_FRAMES: usize = 160;
/// In hundredths of a second.
const DELAY: u16 = 5;
const LAST_DELAY: u16 = 250;
const USUAL_PIXELS: u32 = 900;
/// A colour that no look uses, for the pixels that stay as they were.
const UNCHANGED: u8 = 0;
const GAP_COLOUR: u8 = 16;

/// A colour of the terminal's 256-colour palette.
fn rgb(index: u8) -> [u8; 3] {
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

/// The colour of a tile of the whole picture, in which each run takes `span` columns.
fn colour_at(runs: &[Run], span: u32, x: u32, y: u32) -> u8 {
    let run = &runs[(x / span) as usize];
    let at = Point::new(x % span, y);
    if at.x < run.grid().width() && at.y < run.grid().height() { run.look(at).colour() } else { GAP_COLOUR }
}

impl Session {
    /// Writes the runs as an animated GIF, and pauses at their end. Needs the `pictures` feature.
    ///
    /// # Errors
    /// If a side is too long for a GIF, or writing fails.
    pub fn write_gif(&mut self, out: impl Write) -> Result<()> {
        let span = self.runs().iter().map(|run| run.grid().width()).max().unwrap_or(0) + 1;
        let columns = span * self.runs().len() as u32 - 1;
        let rows = self.runs().iter().map(|run| run.grid().height()).max().unwrap_or(1);
        let scale = (USUAL_PIXELS / columns.max(rows)).clamp(1, 16);
        let width = u16::try_from(columns * scale).map_err(|_| Cause::TooLongForGif)?;
        let height = u16::try_from(rows * scale).map_err(|_| Cause::TooLongForGif)?;
        let palette: Vec<u8> = (0..=u8::MAX).flat_map(rgb).collect();
        let mut encoder = Encoder::new(out, width, height, &palette).map_err(failed)?;
        encoder.set_repeat(Repeat::Infinite).map_err(failed)?;

        let length = self.length();
        // A very large maze gets fewer frames, so that the time stays short.
        let frames = length.min(MOST_FRAMES).min((40_000_000 / (columns * rows) as usize).max(8));
        let mut shown = vec![UNCHANGED; (columns * rows) as usize];
        for frame in 0..=frames {
            self.pause_at(length * frame / frames);
            let mut pixels = Vec::with_capacity(usize::from(width) * usize::from(height));
            for (y, shown) in (0..).zip(shown.chunks_mut(columns as usize)) {
                for (x, shown) in (0..).zip(shown) {
                    let colour = colour_at(self.runs(), span, x, y);
                    let pixel = if *shown == colour { UNCHANGED } else { colour };
                    pixels.extend(std::iter::repeat_n(pixel, scale as usize));
                    *shown = colour;
                }
                let row = pixels.len() - usize::from(width)..pixels.len();
                for _ in 1..scale {
                    pixels.extend_from_within(row.clone());
                }
            }
            let delay = if frame == frames { LAST_DELAY } else { DELAY };
            let picture = Frame::from_indexed_pixels(width, height, pixels, Some(UNCHANGED));
            encoder.write_frame(&Frame { delay, ..picture }).map_err(failed)?;
        }
        encoder.into_inner().map_err(failed)?;
        Ok(())
    }
}
