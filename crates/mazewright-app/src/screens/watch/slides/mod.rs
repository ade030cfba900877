//! A lesson as pictures with words: one step as SVG or PNG, or all of them as a GIF. Needs the `pictures` feature.

mod canvas;
mod layout;
mod slide;

use std::io::{self, Write};

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};

use self::canvas::Canvas;
use self::layout::Layout;
use super::session::Session;
use crate::error::{Cause, Result};
use crate::film::Film;

/// With no speed given, a GIF has at most so many frames, and lasts about so many hundredths of a second.
const USUAL_FRAMES: usize = 160;
const USUAL_DURATION: usize = 1000;
const MOST_FRAMES: usize = 3000;
/// The pixels of all the frames, which bound the time that a GIF takes to make.
const USUAL_PIXELS: usize = 200_000_000;
const MOST_PIXELS: usize = 3_000_000_000;
/// In hundredths of a second. Viewers slow down a GIF whose delays are much shorter.
const LEAST_DELAY: usize = 4;
const MOST_USUAL_DELAY: usize = 50;

/// How a lesson's pictures are made.
#[derive(Clone, Copy, Debug)]
pub struct Slides {
    /// The width in pixels, from 320 to 4096. A picture is wider if its tiles would be less than a pixel.
    pub width: u32,
    /// The steps that a GIF shows in a second. Without it, the GIF lasts about ten seconds at most.
    pub speed: Option<u32>,
}

impl Default for Slides {
    fn default() -> Self {
        Self { width: 960, speed: None }
    }
}

impl Slides {
    /// Writes the step that the session is at as an SVG.
    ///
    /// # Errors
    /// If the maze is too long for a picture, or writing fails.
    pub fn write_svg(self, session: &Session, out: impl Write) -> Result<()> {
        Ok(Layout::of(session, self.width)?.slide(session).write_svg(out).map_err(mazewright::Error::from)?)
    }

    /// The same as a PNG.
    ///
    /// # Errors
    /// As [`write_svg`](Self::write_svg).
    pub fn write_png(self, session: &Session, out: impl Write) -> Result<()> {
        let layout = Layout::of(session, self.width)?;
        let mut canvas = Canvas::new(layout.size);
        canvas.paint(&layout.slide(session));
        let written = PngEncoder::new(out).write_image(
            canvas.bytes(),
            layout.size.width,
            layout.size.height,
            ExtendedColorType::Rgb8,
        );
        Ok(written.map_err(|error| mazewright::Error::from(io_error(error)))?)
    }

    /// Writes the runs from their start as an animated GIF, and pauses at their end.
    ///
    /// # Errors
    /// As [`write_svg`](Self::write_svg), and if the runs are too long for the speed.
    pub fn write_gif(self, session: &mut Session, out: impl Write) -> Result<()> {
        let layout = Layout::of(session, self.width)?;
        let length = session.length();
        let (frames, duration) = self.pace(length, layout.size.width as usize * layout.size.height as usize)?;
        let mut film = Film::with_scale(out, layout.size, 1)?;
        let mut canvas = Canvas::new(layout.size);
        for frame in 0..=frames {
            session.pause_at(length * frame / frames);
            canvas.paint(&layout.slide(session));
            // Each delay is rounded so that their sum is right.
            let delay = duration * (frame + 1) / frames - duration * frame / frames;
            film.add((frame < frames).then_some(delay as u16), |at| canvas.palette_colour(at))?;
        }
        film.finish()
    }

    /// The frames before the last, and how many hundredths of a second they take.
    fn pace(self, steps: usize, pixels: usize) -> Result<(usize, usize)> {
        let Some(speed) = self.speed else {
            let frames = steps.min(USUAL_FRAMES).min((USUAL_PIXELS / pixels).max(8));
            return Ok((frames, USUAL_DURATION.min(frames * MOST_USUAL_DELAY)));
        };
        let duration = (100 * steps / speed.max(1) as usize).max(LEAST_DELAY);
        let frames = steps.min(duration / LEAST_DELAY);
        let most = MOST_FRAMES.min(MOST_PIXELS / pixels);
        if frames > most {
            return Err(Cause::TooManyFrames((100 * steps).div_ceil(most * LEAST_DELAY) as u32).into());
        }
        Ok((frames, duration))
    }
}

fn io_error(error: image::ImageError) -> io::Error {
    if let image::ImageError::IoError(error) = error { error } else { io::Error::other(error) }
}
