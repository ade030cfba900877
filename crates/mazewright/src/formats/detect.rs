//! Finding a file's format, and handing it to that format's reader.

use std::path::Path;
use std::str::FromStr;

use super::decode::{Text, narrowed, unfenced};
#[cfg(feature = "json")]
use super::json;
use super::lines::offset_of;
#[cfg(feature = "pictures")]
use super::picture;
use super::reader::{Reader, needs_feature};
use super::reading::{InputFormat, Reading};
use super::signature::{is_picture, is_ros_yaml};
use super::tiles::key::Key;
use super::{beside, foreign, lattice, micromouse, moving_ai, pyamaze, source, tiles, underscore, wall_bits};
#[cfg(feature = "tiled")]
use super::{ldtk, tiled};
use crate::base::error::{Error, Result};
use crate::base::setting::Setting;
use crate::map::level::Level;

impl Reader {
    /// Reads the contents of a file.
    ///
    /// # Errors
    /// If it is no maze, is damaged, is ambiguous or is past the limits of 2^30 tiles and 256 megapixels.
    /// Missing ends are no error until [`Level::query`] needs them, nor is a [doubt](Level::doubts) until an answer
    /// depends on it.
    pub fn read(&self, bytes: &[u8]) -> Result<Reading> {
        let read = |reader: &Reader| reader.read_once(bytes);
        self.with_factor(|reader| reader.read_each_way(read))?.read_each_way(read)
    }

    fn read_once(&self, bytes: &[u8]) -> Result<Reading> {
        let mut reading = match self.format.or_else(|| detect_binary(bytes)) {
            Some(InputFormat::Maz) => micromouse::read_maz(bytes, self)?,
            #[cfg(feature = "pictures")]
            Some(InputFormat::Picture) => picture::read(bytes, self)?,
            #[cfg(feature = "pictures")]
            Some(InputFormat::Ros) if is_picture(bytes) => picture::read(bytes, self)?,
            _ if self.format.is_none() && is_picture(bytes) => return Err(needs_feature(InputFormat::Picture)),
            _ => {
                let text = Text::decode(bytes)?;
                let content = unfenced(&text.content);
                let reading = self.read_text(content).map_err(|error| foreign::by_clue(content).unwrap_or(error))?;
                Reading { encoding: Some(text.encoding), ..reading }
            }
        };
        if reading.format != InputFormat::Picture {
            reading.level = reading.level.with_given_ends(self.start, &self.goals);
        }
        if let Some(floors) = self.floors {
            reading.level = reading.level.change_each_reading(|level| in_floors(level, floors))?;
        }
        if self.has_scale() && reading.has_costs() {
            self.apply_scale(&mut reading.level)?;
        }
        self.check_settings_were_used(&mut reading)?;
        Ok(reading)
    }

    /// Reads a format that says what it is, or else looks for the maze in the text.
    fn read_text(&self, text: &str) -> Result<Reading> {
        let opening = text.trim_start();
        let is_xml = ["<?xml", "<map"].iter().any(|tag| opening.starts_with(tag));
        let format = match self.format {
            None if opening.starts_with('{') && opening[1..].trim_start().starts_with(['"', '}']) => json_format(text),
            None if is_xml => InputFormat::Tiled,
            None if is_ros_yaml(text) => InputFormat::Ros,
            Some(
                format @ (InputFormat::Json
                | InputFormat::Tiled
                | InputFormat::Ldtk
                | InputFormat::Picture
                | InputFormat::Ros),
            ) => format,
            _ => return self.find_maze(&narrowed(text)),
        };
        match format {
            #[cfg(feature = "json")]
            InputFormat::Json => json::read::read(text, self),
            #[cfg(feature = "tiled")]
            InputFormat::Tiled => tiled::read(text, self),
            #[cfg(feature = "tiled")]
            InputFormat::Ldtk => ldtk::read(text, self),
            #[cfg(feature = "pictures")]
            InputFormat::Ros => picture::ros::read(text, self),
            _ => Err(needs_feature(format)),
        }
    }

    /// Reads the maze that is a value in the text, or else the one that is drawn there.
    fn find_maze(&self, text: &str) -> Result<Reading> {
        let is_pyamaze = self.format.map_or_else(|| pyamaze::detect(text), |format| format == InputFormat::Pyamaze);
        if !is_pyamaze && let Some(reading) = source::read(text, self)? {
            return Ok(reading);
        }
        let reading = self.read_drawing(text)?;
        let Some([first, last]) = reading.lines else { return Ok(reading) };
        let mut lines = text.split_inclusive('\n').map(|line| offset_of(text, line));
        let start = lines.nth(first - 1).unwrap_or(0);
        let end = lines.nth(last - first).unwrap_or(text.len());
        beside::read(reading, text, start..end, self)
    }

    /// The format of a maze that is written line by line.
    pub(super) fn drawing_format(&self, text: &str) -> InputFormat {
        if let Some(format) = self.format.filter(|&format| format != InputFormat::Json) {
            format
        } else if moving_ai::detect(text) {
            InputFormat::MovingAi
        } else if pyamaze::detect(text) {
            InputFormat::Pyamaze
        } else if self.wall.is_some() || self.floor.is_some() || Key::read(text).is_ok_and(|key| key.has_digits) {
            InputFormat::Text
        } else if micromouse::detect_num(text) && !self.digit_costs && !self.has_scale() {
            InputFormat::Num
        } else if wall_bits::detect_hex(text) && !self.digit_costs && !self.has_scale() {
            InputFormat::HexBits
        } else {
            lattice::detect(text).or_else(|| underscore::detect(text)).unwrap_or(InputFormat::Text)
        }
    }

    pub(super) fn read_drawing(&self, text: &str) -> Result<Reading> {
        match self.drawing_format(text) {
            format @ (InputFormat::Plus | InputFormat::Box | InputFormat::Micromouse) => lattice::read(text, format),
            InputFormat::Underscore => underscore::read(text, self),
            InputFormat::Pyamaze => pyamaze::read(text, self),
            InputFormat::Num => micromouse::read_num(text, self),
            InputFormat::HexBits => wall_bits::read_hex(text, self),
            InputFormat::MovingAi => moving_ai::read(text, self),
            _ => tiles::read(text, self),
        }
    }
}

fn in_floors(mut level: Level, floors: u32) -> Result<Level> {
    match level.grid_mut() {
        Some(grid) => grid.set_floors(floors)?,
        None if floors == 1 => {}
        None => {
            let cause = "floors need a map of tiles, and this maze has walls between cells";
            return Err(Error::of_setting(cause, "convert each floor to tile text first", &[Setting::Floors]));
        }
    }
    Ok(level)
}

#[cfg(feature = "json")]
fn json_format(text: &str) -> InputFormat {
    json::read::format_of(text)
}

#[cfg(not(feature = "json"))]
fn json_format(_: &str) -> InputFormat {
    InputFormat::Json
}

fn detect_binary(bytes: &[u8]) -> Option<InputFormat> {
    if is_picture(bytes) {
        Some(InputFormat::Picture)
    } else if micromouse::detect_maz(bytes) {
        Some(InputFormat::Maz)
    } else {
        None
    }
}

impl Level {
    /// Reads a file in any format that a [`Reader`] knows.
    ///
    /// # Errors
    /// If the file cannot be read, and as [`Reader::read`]. The error names the file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let read = || Reader::new().folder(path.parent().unwrap_or(path)).read(&std::fs::read(path)?);
        read().map(Reading::into_level).map_err(|error| error.in_file(path))
    }
}

/// Reads any text format that a [`Reader`] knows.
impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Reader::new().read(text.as_bytes()).map(Reading::into_level)
    }
}
