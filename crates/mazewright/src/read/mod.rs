//! Reading the files that people have. `docs/formats.md` gives the rules.

mod decode;
mod ends;
#[cfg(feature = "json")]
pub(crate) mod json;
mod lattice;
mod mask;
mod micromouse;
mod moving_ai;
#[cfg(feature = "pictures")]
pub(crate) mod picture;
mod reading;
mod route_text;
#[cfg(feature = "tiled")]
mod tiled;
mod tiles;
mod trips;
mod underscore;

use std::path::{Path, PathBuf};
use std::str::FromStr;

pub use reading::{InputFormat, Reading};
pub use trips::{Trip, Trips};

use self::decode::Text;
use crate::error::{Error, Result};
use crate::level::Level;

/// Reads a maze, finding its format and its symbols from what is in it. The settings are for files that are ambiguous.
///
/// ```
/// use mazewright::Reader;
///
/// let reading = Reader::new().wall("1").read(b"0,1,0\n0,0,0\n")?;
/// assert_eq!(reading.ends(), "the top-left and bottom-right corners");
/// assert_eq!(reading.level().width(), 3);
/// # Ok::<(), mazewright::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    format: Option<InputFormat>,
    wall: Option<String>,
    floor: Option<String>,
    strict: bool,
    costs: Vec<(char, u8)>,
    digit_costs: bool,
    #[cfg_attr(not(feature = "tiled"), expect(dead_code, reason = "only Tiled maps refer to other files"))]
    folder: Option<PathBuf>,
    #[cfg(feature = "tiled")]
    blockers: Vec<tiled::Blocker>,
}

impl Reader {
    /// A reader that works everything out from the file.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads this format, whatever the file looks like.
    pub fn format(self, format: InputFormat) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Names the symbols that are walls. Unless the floor is named too, every other symbol is floor.
    ///
    /// For a picture it is `"dark"` or `"light"`.
    pub fn wall(self, symbols: &str) -> Self {
        Self { wall: Some(symbols.into()), ..self }
    }

    /// Names the symbols that are floor. Unless the walls are named too, every other symbol but the marks is wall.
    pub fn floor(self, symbols: &str) -> Self {
        Self { floor: Some(symbols.into()), ..self }
    }

    /// Refuses rows of unequal length, even if they only lack trailing spaces.
    pub fn strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }

    /// Makes a symbol floor that costs from 1 to 255 to enter.
    pub fn cost(mut self, symbol: char, cost: u8) -> Self {
        self.costs.push((symbol, cost));
        self
    }

    /// Makes each digit from 1 to 9 floor that costs so much to enter.
    pub fn digit_costs(self, digit_costs: bool) -> Self {
        Self { digit_costs, ..self }
    }

    /// Sets where a Tiled map's tileset files are looked for. Without it, the reader opens no other file.
    pub fn folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    /// Reads the contents of a file.
    ///
    /// # Errors
    /// If it is no maze, is damaged, is ambiguous or is past the limits of 2^30 tiles and 256 megapixels.
    /// Missing ends are no error until [`Level::query`] needs them.
    pub fn read(&self, bytes: &[u8]) -> Result<Reading> {
        if let Some(&(symbol, _)) = self.costs.iter().find(|&&(_, cost)| cost == 0) {
            return Err(Error::invalid(format!("{symbol:?} cannot have a cost of 0"))
                .with_fix("costs run from 1 to 255; a tile that cannot be entered is a wall")
                .with_settings(&["cost"]));
        }
        let reading = match self.format.or_else(|| detect_binary(bytes)) {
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
        if (self.digit_costs || !self.costs.is_empty())
            && !matches!(reading.format, InputFormat::Text | InputFormat::MovingAi)
        {
            return Err(Error::invalid(format!(
                "costs are for maps of symbols, and this file was read as {}",
                reading.format
            ))
            .with_fix("leave them out, or convert it to tile text first")
            .with_settings(&["cost"]));
        }
        Ok(reading)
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
            #[cfg(feature = "tiled")]
            InputFormat::Json if self.format.is_none() && tiled::is_tiled_json(text) => tiled::read(text, self),
            #[cfg(feature = "tiled")]
            InputFormat::Tiled => tiled::read(text, self),
            #[cfg(feature = "json")]
            InputFormat::Json => json::read(text),
            _ => Err(needs_feature(format)),
        }
    }

    /// The cost that the settings give a symbol.
    fn cost_of(&self, symbol: char) -> Option<u8> {
        let given = self.costs.iter().rev().find(|&&(known, _)| known == symbol).map(|&(_, cost)| cost);
        given.or_else(|| symbol.to_digit(10).filter(|&digit| self.digit_costs && digit > 0).map(|digit| digit as u8))
    }

    /// Whether the settings call a symbol wall (`false`) or floor (`true`).
    fn says_open(&self, symbol: char) -> Option<bool> {
        let is_in = |symbols: &Option<String>| symbols.as_ref().is_some_and(|symbols| symbols.contains(symbol));
        if is_in(&self.wall) {
            Some(false)
        } else {
            (is_in(&self.floor) || self.cost_of(symbol).is_some()).then_some(true)
        }
    }
}

/// What is inside a code fence that makes up the whole text. The first line's end stays, so lines keep their numbers.
fn unfenced(text: &str) -> &str {
    let inside = text.strip_prefix("```").and_then(|rest| rest[rest.find('\n')?..].trim_end().strip_suffix("```"));
    inside.unwrap_or(text)
}

fn is_picture(bytes: &[u8]) -> bool {
    let is_bmp = bytes.starts_with(b"BM") && bytes.get(6..10) == Some(&[0; 4]);
    is_bmp || [&b"\x89PNG"[..], b"\xFF\xD8\xFF", b"GIF87a", b"GIF89a"].iter().any(|magic| bytes.starts_with(magic))
}

fn detect_binary(bytes: &[u8]) -> Option<InputFormat> {
    is_picture(bytes)
        .then_some(InputFormat::Picture)
        .or_else(|| micromouse::detect_maz(bytes).then_some(InputFormat::Maz))
}

fn needs_feature(format: InputFormat) -> Error {
    Error::invalid(format!("this build cannot read {format} files")).with_fix("turn on the library's default features")
}

impl Level {
    /// Reads a file in any format that a [`Reader`] knows.
    ///
    /// # Errors
    /// If the file cannot be read, and as [`Reader::read`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Reader::new().folder(path.parent().unwrap_or(path)).read(&std::fs::read(path)?).map(Reading::into_level)
    }
}

/// Reads any text format that a [`Reader`] knows.
impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Reader::new().read(text.as_bytes()).map(Reading::into_level)
    }
}

/// The lines of a text, numbered from 1.
fn numbered(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines())
}

/// The start of a piece of someone's file, quoted and escaped for a message.
fn excerpt(text: &str) -> String {
    let shown: String = text.chars().take(24).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "..." } else { "" })
}
