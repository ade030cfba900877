//! The settings for reading a file.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use super::decode::narrow;
use super::guess::Guesses;
use super::reading::InputFormat;
use super::stroke::Stroke;
use crate::base::area::Area;
use crate::base::error::{Error, Result};
use crate::base::geometry::{Direction, Point};

/// The symbols of one-way tiles, clockwise from north.
pub(super) const ARROWS: &str = "^>v<";

/// What costs are multiplied by.
#[derive(Clone, Debug, Default)]
pub(super) enum Scaling {
    #[default]
    Whole,
    Given(f64),
    /// The factor is still to be found. The bits of the highest cost so far, which order as it does.
    Measuring(Arc<AtomicU64>),
    Fitted(f64),
}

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
    pub(super) format: Option<InputFormat>,
    pub(super) wall: Option<String>,
    pub(super) floor: Option<String>,
    pub(super) strict: bool,
    pub(super) costs: Vec<(char, f64)>,
    pub(super) scaling: Scaling,
    pub(super) floors: Option<u32>,
    pub(super) digit_costs: bool,
    pub(super) arrows: bool,
    /// Whether each symbol of a text is known to be a tile.
    pub(super) is_packed: bool,
    pub(super) start: Option<Point>,
    pub(super) goals: Vec<Point>,
    pub(super) crop: Option<Area>,
    pub(super) strokes: Vec<Stroke>,
    /// Each subject of a guess that is settled, with its answer.
    pub(super) assumptions: Vec<(String, String)>,
    pub(super) guesses: Guesses,
    #[cfg_attr(not(any(feature = "pictures", feature = "tiled")), expect(dead_code, reason = "no other file is read"))]
    pub(super) folder: Option<PathBuf>,
    #[cfg(feature = "tiled")]
    pub(super) blockers: Vec<super::editor::blocker::Blocker>,
    #[cfg(feature = "tiled")]
    pub(super) level: Option<String>,
    /// The contents of the files that a map refers to, by name.
    #[cfg(any(feature = "pictures", feature = "tiled"))]
    pub(super) tilesets: std::collections::BTreeMap<String, Vec<u8>>,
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
    /// Tiles of several symbols go in a list, such as `"255,-1"`. For a picture it is `"dark"`, `"light"` or `"faint"`.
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

    /// Makes a symbol floor that costs from 1 to 65,535 to enter. A fraction needs a [scale](Self::scale).
    pub fn cost(mut self, symbol: char, cost: impl Into<f64>) -> Self {
        self.costs.push((narrow(symbol), cost.into()));
        self
    }

    /// Takes the rows for so many equal [floors](crate::Grid::set_floors), first to last. In text, empty lines may part
    /// them.
    pub fn floors(self, floors: u32) -> Self {
        Self { floors: Some(floors), ..self }
    }

    /// Makes each digit from 1 to 9 floor that costs so much to enter, and in a table each number up to 65,535.
    pub fn digit_costs(self, digit_costs: bool) -> Self {
        Self { digit_costs, ..self }
    }

    /// Makes `^`, `>`, `v` and `<` floor that [can be left only that way](crate::Grid::set_one_way).
    pub fn arrows(self, arrows: bool) -> Self {
        Self { arrows, ..self }
    }

    /// Gives ends in place of the file's own.
    ///
    /// In a picture they are pixels. One that is on a line or a mark moves to the nearest floor, by a corridor's width at
    /// most. From the margin, the route walks to the nearest opening. If only one is given, the other is found to suit it.
    pub fn ends(self, start: Option<Point>, goals: impl IntoIterator<Item = Point>) -> Self {
        Self { start, goals: goals.into_iter().collect(), ..self }
    }

    /// Reads only this part of a picture. Positions still count from the top left of the whole picture.
    pub fn crop(self, area: Area) -> Self {
        Self { crop: Some(area), ..self }
    }

    /// Adds a wall to a picture, or removes one. A later stroke covers an earlier one.
    pub fn stroke(mut self, stroke: Stroke) -> Self {
        self.strokes.push(stroke);
        self
    }

    /// Settles one of a level's [doubts](crate::Level::doubts), by one of its [assumptions](Error::assumptions), such as
    /// `"Rocks=wall"`.
    pub fn assume(mut self, assumption: &str) -> Self {
        let (subject, answer) = assumption.rsplit_once('=').unwrap_or((assumption, ""));
        self.assumptions.push((subject.into(), answer.into()));
        self
    }

    /// Sets where the tilesets, templates and levels that a map refers to are looked for. Without it, the reader opens no other file.
    pub fn folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    /// The cost that the settings give a symbol, in the file's units.
    pub(super) fn cost_of(&self, symbol: char) -> Option<f64> {
        let given = self.costs.iter().rev().find(|&&(known, _)| known == symbol).map(|&(_, cost)| cost);
        given.or_else(|| symbol.to_digit(10).filter(|&digit| self.digit_costs && digit > 0).map(f64::from))
    }

    /// The same, as the grid is to have it.
    pub(super) fn whole_cost_of(&self, symbol: char) -> Result<Option<u16>> {
        let refusal = |cost| self.bad_cost(format!("a tile cannot have a cost of {cost}"), cost);
        self.cost_of(symbol).map(|cost| self.whole_cost(cost).ok_or_else(|| refusal(cost))).transpose()
    }

    /// The only way in which the settings let a symbol be left.
    #[inline]
    pub(super) fn way_of(&self, symbol: char) -> Option<Direction> {
        if self.arrows { ARROWS.find(symbol).map(|index| Direction::STRAIGHT[index]) } else { None }
    }

    /// Whether the settings call a symbol wall (`false`) or floor (`true`).
    pub(super) fn says_open(&self, symbol: char) -> Option<bool> {
        let is_in = |symbols: &Option<String>| {
            symbols.as_ref().is_some_and(|symbols| symbols.chars().any(|named| narrow(named) == narrow(symbol)))
        };
        if is_in(&self.wall) {
            Some(false)
        } else if is_in(&self.floor) || self.cost_of(symbol).is_some() || self.way_of(symbol).is_some() {
            Some(true)
        } else {
            None
        }
    }
}

pub(super) fn needs_feature(format: InputFormat) -> Error {
    let feature = match format {
        InputFormat::Picture | InputFormat::Ros => "`pictures` feature",
        InputFormat::Json => "`json` feature, or `tiled` for a Tiled map",
        _ => "`tiled` feature",
    };
    Error::invalid(format!("this build cannot read {format} files"))
        .with_fix(format!("turn on the library's {feature}"))
}
