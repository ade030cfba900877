//! Runs as an animated GIF, side by side.

use std::io::{self, Write};

use gif::{Encoder, EncodingError, Frame, Repeat};
use mazewright::Point;

use super::run::Run;
use crate::failure::{Failure, Result};

const MOST_FRAMES: usize = 160;
/// In hundredths of a second.
const DELAY: u16 = 5;
const LAST_DELAY: u16 = 250;
const USUAL_PIXELS: u32 = 900;
/// A colour that no look uses, for the pixels that stay as they were.
const UNCHANGED: u8 = 0;
const GAP_COLOUR: u8 = 16;

/// A colour of the terminal's 256-colour palette, so that the GIF looks like the screen.
fn rgb(index: u8) -> [u8; 3] {
    match index {
        0..16 => [0; 3],
        16..232 => {
            [36, 6, 1].map(|place| (index - 16) / place % 6).map(|level| if level == 0 { 0 } else { 55 + 40 * level })
        }
        232.. => [8 + 10 * (index - 232); 3],
    }
}

pub(crate) fn write(runs: &mut [Run], out: &mut dyn Write) -> Result<()> {
    let span = runs.iter().map(|run| run.state.grid.width()).max().unwrap_or(0) + 1;
    let columns = span * runs.len() as u32 - 1;
    let rows = runs.iter().map(|run| run.state.grid.height()).max().unwrap_or(1);
    let scale = (USUAL_PIXELS / columns.max(rows)).clamp(1, 16);
    let (Ok(width), Ok(height)) = (u16::try_from(columns * scale), u16::try_from(rows * scale)) else {
        return Err(Failure::new("the maze is too long for a GIF", "use at most 65535 tiles a side"));
    };
    let failure = |error| if let EncodingError::Io(error) = error { error } else { io::Error::other(error) };
    let palette: Vec<u8> = (0..=u8::MAX).flat_map(rgb).collect();
    let mut encoder = Encoder::new(out, width, height, &palette).map_err(failure)?;
    encoder.set_repeat(Repeat::Infinite).map_err(failure)?;

    let length = runs.iter().map(Run::length).max().unwrap_or(0);
    // A very large maze gets fewer frames, so that the time stays short.
    let frames = length.min(MOST_FRAMES).min((40_000_000 / (columns * rows) as usize).max(8));
    let mut shown = vec![UNCHANGED; (columns * rows) as usize];
    for frame in 0..=frames {
        runs.iter_mut().for_each(|run| run.seek(length * frame / frames));
        let mut pixels = Vec::with_capacity(usize::from(width) * usize::from(height));
        for (y, shown) in (0..).zip(shown.chunks_mut(columns as usize)) {
            for (x, shown) in (0..).zip(shown) {
                let run = &runs[(x / span) as usize];
                let at = Point::new(x % span, y);
                let colour = if at.x < run.state.grid.width() && y < run.state.grid.height() {
                    run.look(at).colours().1
                } else {
                    GAP_COLOUR
                };
                pixels.extend(std::iter::repeat_n(
                    if std::mem::replace(shown, colour) == colour { UNCHANGED } else { colour },
                    scale as usize,
                ));
            }
            let row = pixels.len() - usize::from(width)..pixels.len();
            (1..scale).for_each(|_| pixels.extend_from_within(row.clone()));
        }
        let delay = if frame == frames { LAST_DELAY } else { DELAY };
        encoder
            .write_frame(&Frame { delay, ..Frame::from_indexed_pixels(width, height, pixels, Some(UNCHANGED)) })
            .map_err(failure)?;
    }
    encoder.into_inner().map_err(failure)?;
    Ok(())
}
