//! Making a PDF booklet of puzzles. Needs the `pdf` feature.

use std::fmt;
use std::str::FromStr;

use mazewright::{Book, Paper, Shape};

use crate::error::{Error, Result};
use crate::generate::Mask;
use crate::parse::BadValue;

const MIXED: &str = "mixed";
/// Frozen, since a seed gives the same booklet for ever. A new shape does not join it.
const MIXED_SHAPES: [Shape; 4] = [Shape::Square, Shape::Hex, Shape::Triangle, Shape::Circle];

const EASY: u8 = 2;
const HARD: u8 = 8;
const NAMED_LEVELS: [(&str, u8); 4] = [("easy", EASY), ("medium", 5), ("hard", HARD), ("expert", 10)];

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
        let level = |name: &str| match NAMED_LEVELS.into_iter().find(|&(known, _)| known == name) {
            Some((_, level)) => Ok(level),
            None => name.parse().map_err(|_| BadValue::Difficulty),
        };
        let (first, last) = text.split_once("..").or(text.split_once(['-', ':'])).unwrap_or((text, text));
        Ok(Self { first: level(first)?, last: level(last)? })
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |level: u8| match NAMED_LEVELS.into_iter().find(|&(_, known)| known == level) {
            Some((name, _)) => name.into(),
            None => level.to_string(),
        };
        write!(f, "{}..{}", name(self.first), name(self.last))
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

impl fmt::Display for Shapes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::One(shape) => shape.fmt(f),
            Self::Mixed => f.pad(MIXED),
        }
    }
}

/// The booklet to make. [`Book`] describes each setting.
#[derive(Clone, Debug)]
pub struct Request {
    /// The number of puzzles.
    pub count: u32,
    /// How hard they are.
    pub difficulty: Difficulty,
    /// The shapes, which take turns.
    pub shapes: Vec<Shapes>,
    /// The outline of every puzzle.
    pub mask: Option<Mask>,
    /// The paper.
    pub paper: Paper,
    /// The title.
    pub title: String,
    /// The contents of a font file to use first.
    pub font: Option<Vec<u8>>,
    /// The seed.
    pub seed: u64,
}

impl Default for Request {
    fn default() -> Self {
        Self {
            count: 12,
            difficulty: Difficulty { first: EASY, last: HARD },
            shapes: vec![Shapes::One(Shape::Square)],
            mask: None,
            paper: Paper::A4,
            title: "Mazes".into(),
            font: None,
            seed: 0,
        }
    }
}

impl Request {
    /// Makes the puzzles, and returns the PDF.
    ///
    /// # Errors
    /// If a setting is out of range, the mask cannot be filled, or no font has the title's letters.
    pub fn run(&self) -> Result<Vec<u8>> {
        let mut book = Book::new(self.count).title(&self.title).paper(self.paper).seed(self.seed);
        book = book.difficulty(self.difficulty.first..=self.difficulty.last).shapes(&self.shapes_in_turn());
        if let Some(mask) = &self.mask {
            book = book.mask(mask.grid.clone());
        }
        if let Some(font) = &self.font {
            book = book.font(font.clone());
        }
        let mut pdf = Vec::new();
        book.write(&mut pdf)?;
        Ok(pdf)
    }

    fn shapes_in_turn(&self) -> Vec<Shape> {
        let can_be_mixed_in = |shape: &Shape| *shape != Shape::Circle || self.mask.is_none();
        let mut in_turn = Vec::new();
        for &shapes in &self.shapes {
            match shapes {
                Shapes::One(shape) => in_turn.push(shape),
                Shapes::Mixed => in_turn.extend(MIXED_SHAPES.into_iter().filter(can_be_mixed_in)),
            }
        }
        in_turn
    }
}
