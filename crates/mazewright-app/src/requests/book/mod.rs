//! Making a PDF booklet of puzzles. Needs the `pdf` feature.

mod config;
#[cfg(feature = "pictures")]
mod export;
mod values;

pub use config::{Config, Files, Unusable};
#[cfg(feature = "pictures")]
pub use export::Export;
use mazewright::{Book, Edition, Front, Ink, Level, Outline, Paper, Phrase, Shape, Style};
pub use values::{Difficulty, Length, Shapes, Trim};

use self::values::MIXED_SHAPES;
use crate::error::Result;

/// A part of a booklet. [`mazewright::Section`] describes each setting.
#[derive(Clone, Debug)]
pub struct Section {
    /// Its name.
    pub title: String,
    /// The text of its opening page, if it is to have one.
    pub introduction: String,
    /// The user's own mazes. If there are any, no puzzles are made.
    pub mazes: Vec<Level>,
    /// The number of puzzles.
    pub count: u32,
    /// How hard they are.
    pub difficulty: Difficulty,
    /// The shapes, which take turns.
    pub shapes: Vec<Shapes>,
    /// The outlines, which take turns.
    pub masks: Vec<Outline>,
    /// Whether the puzzles are designed.
    pub designed: bool,
    /// The share of crossings.
    pub weave: f64,
    /// How the puzzles look.
    pub style: Style,
    /// The number of puzzles on a page.
    pub per_page: u32,
}

impl Default for Section {
    fn default() -> Self {
        Self {
            title: String::new(),
            introduction: String::new(),
            mazes: Vec::new(),
            count: 12,
            difficulty: Difficulty { first: 2, last: 8 },
            shapes: vec![Shapes::One(Shape::Square)],
            masks: Vec::new(),
            designed: false,
            weave: 0.0,
            style: Style::default(),
            per_page: 1,
        }
    }
}

impl Section {
    fn in_ink(&self, ink: Ink) -> mazewright::Section {
        let section = if self.mazes.is_empty() {
            let section = mazewright::Section::new(self.count).difficulty(self.difficulty.first..=self.difficulty.last);
            section.shapes(&self.shapes_in_turn()).outlines(&self.masks).designed(self.designed).weave(self.weave)
        } else {
            mazewright::Section::of(self.mazes.clone())
        };
        section.title(&self.title).introduction(&self.introduction).style(self.style.ink(ink)).per_page(self.per_page)
    }

    fn shapes_in_turn(&self) -> Vec<Shape> {
        let can_be_mixed_in = |shape: &Shape| *shape != Shape::Circle || self.masks.is_empty();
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

/// The booklet to make. [`Book`] describes each setting.
#[derive(Clone, Debug)]
pub struct Request {
    /// Its parts.
    pub sections: Vec<Section>,
    /// What is printed in place of the usual words. Of two texts for one phrase, the later holds.
    pub phrases: Vec<(Phrase, String)>,
    /// The ink.
    pub ink: Ink,
    /// The size of a page.
    pub paper: Trim,
    /// The outer margins.
    pub margin: Option<Length>,
    /// The inner margin.
    pub gutter: Option<Length>,
    /// The paper that is cut off.
    pub bleed: Length,
    /// Whether it has a cover.
    pub cover: bool,
    /// Whether it has a title page, if it has no cover.
    pub title_page: bool,
    /// The number of answers on a page, or 0 for none.
    pub answers_per_page: Option<u32>,
    /// The contents of a font file to use first.
    pub font: Option<Vec<u8>>,
    /// The seed.
    pub seed: u64,
}

impl Default for Request {
    fn default() -> Self {
        Self {
            sections: vec![Section::default()],
            phrases: Vec::new(),
            ink: Ink::Colour,
            paper: Paper::A4.into(),
            margin: None,
            gutter: None,
            bleed: Length(0.0),
            cover: true,
            title_page: false,
            answers_per_page: None,
            font: None,
            seed: 0,
        }
    }
}

impl Request {
    /// Makes the puzzles and lays them out. `progress` is told how many are done, and how many there are.
    ///
    /// # Errors
    /// If a setting is out of range, a mask cannot be filled, a maze does not fit its page, or no font has some letters.
    pub fn run(&self, progress: impl FnMut(usize, usize)) -> Result<Edition> {
        let front = match (self.cover, self.title_page) {
            (true, _) => Front::Cover,
            (false, true) => Front::TitlePage,
            (false, false) => Front::Nothing,
        };
        let mut book = Book::of(self.sections.iter().map(|section| section.in_ink(self.ink)).collect());
        book = book.trim(self.paper.width.0, self.paper.height.0).bleed(self.bleed.0).front(front).seed(self.seed);
        for (phrase, text) in &self.phrases {
            book = book.phrase(*phrase, text);
        }
        if let Some(Length(margin)) = self.margin {
            book = book.margin(margin);
        }
        if let Some(Length(gutter)) = self.gutter {
            book = book.gutter(gutter);
        }
        if let Some(count) = self.answers_per_page {
            book = book.answers_per_page(count);
        }
        if let Some(font) = &self.font {
            book = book.font(font.clone());
        }
        Ok(book.make(progress)?)
    }
}
