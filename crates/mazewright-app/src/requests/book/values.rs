//! The values of a booklet that a user types as text.

use std::str::FromStr;

use mazewright::{Paper, Shape};

use crate::error::{Error, Result};
use crate::parse::{self, BadValue};

/// Each unit's name, and the points in it.
const UNITS: [(&str, f32); 5] = [("in", 72.0), ("\"", 72.0), ("mm", 72.0 / 25.4), ("cm", 72.0 / 2.54), ("pt", 1.0)];
const MIXED: &str = "mixed";
/// Frozen, since a seed gives the same booklet for ever. A new shape does not join it.
pub(super) const MIXED_SHAPES: [Shape; 4] = [Shape::Square, Shape::Hex, Shape::Triangle, Shape::Circle];

/// The levels of the first puzzle and of the last, from 1 to 10.
///
/// As text it is one level or a range, such as `4` or `easy..hard`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difficulty {
    /// The first puzzle's level.
    pub first: u8,
    /// The last puzzle's level.
    pub last: u8,
}

impl FromStr for Difficulty {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (first, last) = text.split_once("..").or(text.split_once(['-', ':'])).unwrap_or((text, text));
        let level = |name| parse::difficulty(name).map_err(|_| BadValue::Difficulty);
        Ok(Self { first: level(first)?, last: level(last)? })
    }
}

/// One shape of cells, or the mix of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shapes {
    /// This shape.
    One(Shape),
    /// Squares, hexagons, triangles and, if there is no mask, circles.
    Mixed,
}

impl Shapes {
    /// Every name that `FromStr` reads.
    pub fn names() -> impl Iterator<Item = &'static str> {
        Shape::ALL.iter().map(|shape| shape.name()).chain([MIXED])
    }
}

impl FromStr for Shapes {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        if name == MIXED { Ok(Self::Mixed) } else { Ok(Self::One(name.parse()?)) }
    }
}

/// A length in points. As text it is a number with `in`, `mm`, `cm` or `pt`, and a bare number is in inches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Length(pub f32);

impl Length {
    fn in_unit(text: &str, usual: f32) -> Option<Self> {
        let (number, unit) = split_unit(text);
        let number: f32 = number.parse().ok()?;
        (number.is_finite() && number >= 0.0).then_some(Self(number * unit.unwrap_or(usual)))
    }
}

fn split_unit(text: &str) -> (&str, Option<f32>) {
    let with_unit =
        UNITS.iter().find_map(|&(name, points)| Some((text.trim().strip_suffix(name)?.trim(), Some(points))));
    with_unit.unwrap_or((text.trim(), None))
}

impl FromStr for Length {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(Self::in_unit(&text.to_lowercase(), UNITS[0].1).ok_or(BadValue::Length)?)
    }
}

/// The paper that is cut off, in points. As text it is a [`Length`], `false`, or `true` for the eighth of an inch that
/// printers mostly want.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bleed(pub f32);

impl FromStr for Bleed {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.to_lowercase().parse() {
            Ok(is_wanted) => Ok(Self(if is_wanted { 9.0 } else { 0.0 })),
            Err(_) => Ok(Self(text.parse::<Length>()?.0)),
        }
    }
}

/// The size of a page. As text it is a paper's name, or such as `6x9`, `8.5x11in` or `148x210mm`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trim {
    /// The width.
    pub width: Length,
    /// The height.
    pub height: Length,
}

impl From<Paper> for Trim {
    fn from(paper: Paper) -> Self {
        let (width, height) = paper.size();
        Self { width: Length(width), height: Length(height) }
    }
}

impl FromStr for Trim {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.to_lowercase();
        if let Ok(paper) = text.parse::<Paper>() {
            return Ok(paper.into());
        }
        let (width, height) = text.split_once(['x', '×']).ok_or(BadValue::Paper)?;
        let side = |text| Length::in_unit(text, split_unit(height).1.unwrap_or(UNITS[0].1)).ok_or(BadValue::Paper);
        Ok(Self { width: side(width)?, height: side(height)? })
    }
}
