//! A level, and an account of how it was read.

use std::path::PathBuf;

use super::account::Account;
use crate::base::names::named_enum;
use crate::base::wording::Axes;
use crate::map::level::Level;

named_enum! {
    /// A kind of file that a [`Reader`](super::Reader) knows.
    pub enum InputFormat: "input format" {
        /// One symbol a tile, packed or separated.
        Text = "text",
        /// Walls between cells, drawn with `+--+`.
        Plus = "plus",
        /// Walls between cells, drawn with box-drawing characters.
        Box = "box",
        /// Walls between cells, drawn with `_` and `|`.
        Underscore = "underscore",
        /// Micromouse text, drawn with `o---o`.
        Micromouse = "micromouse",
        /// Binary micromouse: a byte of wall bits for each cell.
        Maz = "maz",
        /// Micromouse lines of `X Y N E S W`.
        Num = "num",
        /// A Moving AI benchmark map.
        MovingAi = "movingai",
        /// This library's JSON, or another's that holds a matrix or cells with named walls. Needs the `json` feature.
        Json = "json",
        /// A Tiled map, as XML or JSON. Needs the `tiled` feature.
        Tiled = "tiled",
        /// A PNG, JPEG, BMP or GIF. Needs the `pictures` feature.
        Picture = "picture",
        /// A hexadecimal digit of wall bits for each cell.
        HexBits = "hex-bits",
        /// An LDtk project or level. Needs the `tiled` feature.
        Ldtk = "ldtk",
        /// The CSV of cells that pyamaze saves.
        Pyamaze = "pyamaze",
        /// A ROS occupancy map: its YAML, or its picture alone. Needs the `pictures` feature.
        Ros = "ros",
    }
}

/// A level, and an account of how it was read. The descriptions are for people, and their wording may change.
#[derive(Clone, Debug)]
pub struct Reading {
    pub(super) level: Level,
    pub(super) format: InputFormat,
    pub(super) encoding: Option<&'static str>,
    pub(super) walls: String,
    pub(super) floor: String,
    pub(super) ends: &'static str,
    pub(super) account: Account,
    /// Whether a mark on the map gave the start, and whether any gave the goals.
    pub(super) is_marked: [bool; 2],
    pub(super) has_more_mazes: bool,
    /// Whether its tiles were symbols, which the settings can name.
    pub(super) has_symbols: bool,
    /// Whether its tiles were records or an editor's, which can name their costs.
    pub(super) has_properties: bool,
    /// The first and the last line of a maze that may have other text round it.
    pub(super) lines: Option<[usize; 2]>,
    #[cfg(feature = "pictures")]
    pub(super) seen: Option<Box<super::picture::seen::Seen>>,
}

impl Reading {
    pub(super) fn new(level: Level, format: InputFormat, walls: impl Into<String>, floor: impl Into<String>) -> Self {
        Self {
            level,
            format,
            encoding: None,
            walls: walls.into(),
            floor: floor.into(),
            ends: "none in the file",
            account: Account::default(),
            is_marked: [false; 2],
            has_more_mazes: false,
            has_symbols: false,
            has_properties: matches!(format, InputFormat::Tiled | InputFormat::Ldtk),
            lines: None,
            #[cfg(feature = "pictures")]
            seen: None,
        }
    }

    /// Whether the file can have costs that need a scale.
    pub(super) fn has_costs(&self) -> bool {
        self.has_symbols || self.has_properties
    }

    /// The level.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The level, without the account.
    pub fn into_level(self) -> Level {
        self.level
    }

    /// The format.
    pub fn format(&self) -> InputFormat {
        self.format
    }

    /// The name of the text's encoding, or `None` for a binary file.
    pub fn encoding(&self) -> Option<&str> {
        self.encoding
    }

    /// What was taken for wall.
    pub fn walls(&self) -> &str {
        &self.walls
    }

    /// What was taken for floor.
    pub fn floor(&self) -> &str {
        &self.floor
    }

    /// Where the start and the goals came from.
    pub fn ends(&self) -> &str {
        self.ends
    }

    /// What the user should be told, such as a setting that had nothing to act on. Whatever could change an answer is
    /// among the level's [doubts](Level::doubts) instead.
    pub fn warnings(&self) -> &[String] {
        &self.account.warnings.texts
    }

    /// What the file holds and the level does not, such as a title or a layer.
    pub fn skipped(&self) -> &[String] {
        &self.account.skipped.texts
    }

    /// Whether the file is JSON Lines with further mazes. The level is its first.
    pub fn has_more_mazes(&self) -> bool {
        self.has_more_mazes
    }

    /// The other files that were opened from the reader's [`folder`](super::Reader::folder), such as tilesets.
    pub fn files(&self) -> &[PathBuf] {
        &self.account.files
    }

    /// The same reading, with the positions of its warnings and of what it skipped in this order.
    #[must_use]
    pub fn in_axes(mut self, axes: Axes) -> Self {
        self.account.warnings.put_in(axes);
        self.account.skipped.put_in(axes);
        self
    }

    /// The maze of square cells that a picture shows, in perspective too, with its ends in the nearest cells.
    ///
    /// `None` for any other file or shape, and if any wall is unclear. The [`level`](Self::level) is always in pixels.
    pub fn cells(&self) -> Option<Level> {
        #[cfg(feature = "pictures")]
        if let Some(seen) = &self.seen {
            return seen.cells(&self.level);
        }
        None
    }
}
