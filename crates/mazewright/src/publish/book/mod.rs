//! Booklets of puzzles.

mod fonts;
mod pages;
mod puzzles;
mod typeface;

use std::io::Write;
use std::ops::RangeInclusive;

use crate::base::error::{Error, Result};
use crate::base::names::named_enum;
use crate::base::setting::settings;
use crate::map::grid::Grid;
use crate::map::maze::topology::Shape;

named_enum! {
    /// A size of paper.
    pub enum Paper: "paper size" {
        /// 210 by 297 millimetres.
        A4 = "a4",
        /// 8.5 by 11 inches.
        Letter = "letter",
    }
}

/// A PDF booklet: a cover, one puzzle a page from the easiest to the hardest, and the answers. Needs the `pdf` feature.
///
/// ```
/// use mazewright::{Book, Shape};
///
/// let mut pdf = Vec::new();
/// Book::new(4).title("Rainy day").difficulty(1..=3).shapes(&[Shape::Hex, Shape::Circle]).write(&mut pdf)?;
/// assert!(pdf.starts_with(b"%PDF"));
/// # Ok::<(), mazewright::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Book {
    count: u32,
    title: String,
    difficulty: RangeInclusive<u8>,
    shapes: Vec<Shape>,
    mask: Option<Grid>,
    paper: Paper,
    font: Option<Vec<u8>>,
    seed: u64,
}

const MOST_PUZZLES: u32 = 2000;

impl Book {
    /// So many square puzzles of rising difficulty on A4, from seed 0.
    pub fn new(count: u32) -> Self {
        let title = "Mazes".into();
        let shapes = vec![Shape::Square];
        Self { count, title, difficulty: 2..=7, shapes, mask: None, paper: Paper::A4, font: None, seed: 0 }
    }

    /// Sets the title, in any script for which there is a font.
    pub fn title(self, title: &str) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Sets the first and the last puzzle's level, from 1 to 10.
    ///
    /// Each level stands for a [difficulty score](crate::Stats::difficulty), and puzzles are picked by measuring it.
    pub fn difficulty(self, levels: RangeInclusive<u8>) -> Self {
        Self { difficulty: levels, ..self }
    }

    /// Sets the shapes, which take turns.
    pub fn shapes(self, shapes: &[Shape]) -> Self {
        Self { shapes: shapes.to_vec(), ..self }
    }

    /// Gives every puzzle the outline of a [mask](crate::Generator::mask).
    pub fn mask(self, mask: Grid) -> Self {
        Self { mask: Some(mask), ..self }
    }

    /// Sets the paper.
    pub fn paper(self, paper: Paper) -> Self {
        Self { paper, ..self }
    }

    /// Uses the contents of a TrueType or OpenType file first. Letters that it lacks come from the built-in font, and
    /// then from the system's.
    pub fn font(self, font: Vec<u8>) -> Self {
        Self { font: Some(font), ..self }
    }

    /// Sets the seed.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Makes the puzzles and writes the PDF.
    ///
    /// # Errors
    /// If a setting is out of range, no font has the title's letters, or writing fails.
    pub fn write(&self, mut out: impl Write) -> Result<()> {
        let refuse =
            |cause: &str, fix: &str, settings| Err(Error::invalid(cause).with_fix(fix).with_settings(settings));
        let levels = 1..=puzzles::SCORES.len() as u8;
        if !(1..=MOST_PUZZLES).contains(&self.count) {
            return refuse(
                "the number of puzzles is out of range",
                &format!("use 1 to {MOST_PUZZLES}"),
                settings!(Count),
            );
        }
        if self.difficulty.is_empty()
            || !levels.contains(self.difficulty.start())
            || !levels.contains(self.difficulty.end())
        {
            return refuse(
                "the difficulty is out of range",
                "use levels from 1 to 10, the lower one first",
                settings!(Difficulty),
            );
        }
        if self.shapes.is_empty() {
            return refuse("the booklet has no shapes", "give at least one", settings!(Shape));
        }
        let fonts = fonts::Fonts::for_title(&self.title, self.font.as_deref())?;
        pages::write(self, &fonts, &puzzles::choose(self)?, &mut out)
    }
}
