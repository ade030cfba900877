//! Runs as an animated GIF, side by side.

use std::io::Write;

use mazewright::Point;

use super::run::Run;
use super::session::Session;
use crate::error::Result;
use crate::film::Film;
use crate::values::Size;

const MOST_FRAMES: usize = 160;
/// In hundredths of a second.
const DELAY: u16 = 5;
const GAP_COLOUR: u8 = 16;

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
        let mut film = Film::new(out, Size::new(columns, rows))?;
        let length = self.length();
        let frames = length.min(MOST_FRAMES).min(film.most_frames());
        for frame in 0..=frames {
            self.pause_at(length * frame / frames);
            film.add((frame < frames).then_some(DELAY), |at| colour_at(self.runs(), span, at.x, at.y))?;
        }
        film.finish()
    }
}
