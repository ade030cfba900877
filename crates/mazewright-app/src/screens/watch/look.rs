//! What a tile of a lesson shows.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::parse::BadValue;
use crate::words::figure;

/// All that a tile of a lesson shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tile {
    /// What the algorithm has made of it.
    pub look: Look,
    /// [`Look::Start`] or [`Look::Goal`], if it is one, even while the algorithm stands on it.
    pub end: Option<Look>,
    /// What it costs to enter, which stays on show whatever its look. It is 1 for a wall.
    pub cost: u8,
    /// What a solver knows of it, once it has been reached.
    pub numbers: Option<Numbers>,
}

/// What a solver knows of a tile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Numbers {
    /// The cost of the route by which it was reached.
    pub g: f64,
    /// The guess at the rest, before any weight.
    pub h: Option<f64>,
    /// What its frontier goes by, unless that is who came first.
    pub f: Option<f64>,
}

/// One of the [`Numbers`], to write on the tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    /// [`Numbers::g`].
    G,
    /// [`Numbers::h`].
    H,
    /// [`Numbers::f`].
    F,
}

impl Number {
    /// Its value on a tile, if the tile has it.
    pub fn on(self, tile: Tile) -> Option<f64> {
        let numbers = tile.numbers?;
        match self {
            Self::G => Some(numbers.g),
            Self::H => numbers.h,
            Self::F => numbers.f,
        }
    }

    /// What it means, for a legend.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::G => "g, the cost so far",
            Self::H => "h, the guess at the rest",
            Self::F => "f, the lowest of which goes next",
        }
    }
}

impl FromStr for Number {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "g" => Ok(Self::G),
            "h" => Ok(Self::H),
            "f" => Ok(Self::F),
            _ => Err(BadValue::Number.into()),
        }
    }
}

impl fmt::Display for Numbers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.h.zip(self.f) {
            Some((h, total)) => write!(f, "g={} h={} f={}", figure(self.g), figure(h), figure(total)),
            None => write!(f, "g={}", figure(self.g)),
        }
    }
}

/// What an algorithm has made of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// A wall.
    Wall,
    /// Floor that the algorithm has not touched.
    Floor,
    /// Such floor, that costs so much.
    Terrain(u8),
    /// On the route to where the algorithm is, or on the one that it found.
    Route,
    /// Expanded or entered.
    Visited,
    /// Reached, and waiting its turn.
    Frontier,
    /// Passed over by jump point search.
    Scanned,
    /// A dead end that has been filled in.
    Filled,
    /// Where the algorithm is.
    Walker,
    /// The start.
    Start,
    /// A goal.
    Goal,
}

impl Look {
    /// The looks that most legends explain, with their labels.
    pub(super) const LEGEND: [(Self, &str); 6] = [
        (Self::Walker, "here"),
        (Self::Route, "route"),
        (Self::Frontier, "frontier"),
        (Self::Visited, "expanded"),
        (Self::Start, "start"),
        (Self::Goal, "goal"),
    ];

    /// The tile's colour in the 256-colour palette of terminals, so that a slide looks like the screen.
    ///
    /// Blue and amber carry the meaning.
    pub fn colour(self) -> u8 {
        match self {
            Self::Wall => 60,
            Self::Floor => 235,
            Self::Terrain(..4) => 58,
            Self::Terrain(4..7) => 94,
            Self::Terrain(_) => 52,
            Self::Route => 214,
            Self::Visited => 24,
            Self::Frontier => 117,
            Self::Scanned | Self::Filled => 238,
            Self::Walker => 231,
            Self::Start => 86,
            Self::Goal => 219,
        }
    }

    /// The colour in which a number can be read on it.
    pub fn ink(self) -> u8 {
        if matches!(self, Self::Route | Self::Frontier | Self::Walker | Self::Start | Self::Goal) { 16 } else { 255 }
    }
}
