//! Finding a file's format, and handing it to that format's reader.

use std::path::Path;
use std::str::FromStr;

use super::decode::Text;
#[cfg(feature = "json")]
use super::json;
#[cfg(feature = "pictures")]
use super::picture;
use super::reader::{Reader, is_picture, needs_feature};
use super::reading::{InputFormat, Reading};
#[cfg(feature = "tiled")]
use super::tiled;
use super::{lattice, micromouse, moving_ai, tiles, underscore};
use crate::base::error::{Error, Result};
use crate::base::setting::settings;
use crate::map::grid::Grid;
use crate::map::level::Level;

impl Reader {
    /// Reads the contents of a file.
    ///
    /// # Errors
    /// If it is no maze, is damaged, is ambiguous or is past the limits of 2^30 tiles and 256 megapixels.
    /// Missing ends are no error until [`Level::query`] needs them.
    pub fn read(&self, bytes: &[u8]) -> Result<Reading> {
        if let Some(&(symbol, _)) = self.costs.iter().find(|&&(_, cost)| cost == 0) {
            return Err(Error::invalid(format!("{symbol:?} cannot have a cost of 0"))
                .with_fix("costs run from 1 to 255; a tile that cannot be entered is a wall")
                .with_settings(settings!(Cost)));
        }
        let mut reading = match self.format.or_else(|| detect_binary(bytes)) {
            Some(InputFormat::Maz) => micromouse::read_maz(bytes)?,
            #[cfg(feature = "pictures")]
            Some(InputFormat::Picture) => picture::read(bytes, self)?,
            _ if self.format.is_none() && is_picture(bytes) => return Err(needs_feature(InputFormat::Picture)),
            _ => {
                let text = Text::decode(bytes)?;
                let content = unfenced(&text.content);
                let format = self.format.unwrap_or_else(|| self.detect(content));
                Reading { encoding: Some(text.encoding), ..self.read_text(format, content)? }
            }
        };
        self.check_symbols_were_used(reading.format)?;
        if self.arrows && !reading.level.grid().is_some_and(Grid::has_one_way_tiles) {
            reading.warnings.push("arrows were asked for, and the map has none of ^ > v <".into());
        }
        Ok(reading)
    }

    fn check_symbols_were_used(&self, format: InputFormat) -> Result<()> {
        let (what, settings) = match format {
            InputFormat::Text | InputFormat::MovingAi => return Ok(()),
            _ if self.digit_costs || !self.costs.is_empty() => ("costs", settings!(Cost)),
            _ if self.arrows => ("arrows", settings!(Arrows)),
            _ => return Ok(()),
        };
        Err(Error::invalid(format!("{what} are for maps of symbols, and this file was read as {format}"))
            .with_fix("leave them out, or convert it to tile text first")
            .with_settings(settings))
    }

    fn detect(&self, text: &str) -> InputFormat {
        let opening = text.trim_start();
        let names_symbols = self.wall.is_some() || self.floor.is_some();
        if opening.starts_with('{') && opening[1..].trim_start().starts_with(['"', '}']) {
            InputFormat::Json
        } else if opening.starts_with("<?xml") || opening.starts_with("<map") || opening.starts_with("<svg") {
            InputFormat::Tiled
        } else if moving_ai::detect(text) {
            InputFormat::MovingAi
        } else if names_symbols {
            InputFormat::Text
        } else if micromouse::detect_num(text) {
            InputFormat::Num
        } else {
            lattice::detect(text).or_else(|| underscore::detect(text)).unwrap_or(InputFormat::Text)
        }
    }

    fn read_text(&self, format: InputFormat, text: &str) -> Result<Reading> {
        match format {
            InputFormat::Text => tiles::read(text, self),
            InputFormat::Plus | InputFormat::Box | InputFormat::Micromouse => lattice::read(text, format),
            InputFormat::Underscore => underscore::read(text),
            InputFormat::Num => micromouse::read_num(text),
            InputFormat::MovingAi => moving_ai::read(text, self),
            #[cfg(feature = "json")]
            InputFormat::Json if self.format.is_none() && json::read::is_tiled_map(text) => {
                self.read_text(InputFormat::Tiled, text)
            }
            #[cfg(feature = "tiled")]
            InputFormat::Tiled => tiled::read(text, self),
            #[cfg(feature = "json")]
            InputFormat::Json => json::read::read(text),
            _ => Err(needs_feature(format)),
        }
    }
}

/// What is inside a code fence that makes up the whole text. The first line's end stays, so lines keep their numbers.
fn unfenced(text: &str) -> &str {
    let inside = text.strip_prefix("```").and_then(|rest| rest[rest.find('\n')?..].trim_end().strip_suffix("```"));
    inside.unwrap_or(text)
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
