//! A part of a booklet, with its own kind of puzzle.

use std::ops::RangeInclusive;

use super::phrases::{Phrase, check_length};
use crate::base::error::{Error, Result};
use crate::base::setting::{Setting, Settings};
use crate::draw::style::Style;
use crate::generate::{Generator, Outline};
use crate::map::level::Level;
use crate::map::maze::topology::Shape;

pub(super) const MOST_PUZZLES: u32 = 2000;
pub(super) const MOST_ON_A_PAGE: u32 = 12;

/// Puzzles of one kind, which begin on a new page of a [`Book`](crate::Book).
#[derive(Clone, Debug)]
#[must_use]
pub struct Section {
    pub(super) count: u32,
    /// The user's own, in place of any that would be made.
    pub(super) mazes: Vec<Level>,
    pub(super) title: String,
    pub(super) introduction: String,
    pub(super) difficulty: RangeInclusive<u8>,
    pub(super) shapes: Vec<Shape>,
    pub(super) outlines: Vec<Outline>,
    pub(super) is_designed: bool,
    pub(super) model: Option<Generator>,
    pub(super) weave: f64,
    pub(super) style: Style,
    pub(super) per_page: u32,
}

impl Section {
    /// So many square puzzles of levels 2 to 7, one to a page.
    pub fn new(count: u32) -> Self {
        Self {
            count,
            mazes: Vec::new(),
            title: String::new(),
            introduction: String::new(),
            difficulty: 2..=7,
            shapes: vec![Shape::Square],
            outlines: Vec::new(),
            is_designed: false,
            model: None,
            weave: 0.0,
            style: Style::default(),
            per_page: 1,
        }
    }

    /// Mazes of your own, in this order. Each needs its ends, a way between them, and no [doubts](Level::doubts).
    pub fn of(mazes: Vec<Level>) -> Self {
        Self { count: mazes.len().try_into().unwrap_or(u32::MAX), mazes, ..Self::new(0) }
    }

    /// Sets its name, for the foot of its pages and for the bookmarks.
    pub fn title(self, title: &str) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Gives it an opening page, with its title and this text.
    pub fn introduction(self, text: &str) -> Self {
        Self { introduction: text.into(), ..self }
    }

    /// Sets the first and the last puzzle's level, from 1 to 10.
    pub fn difficulty(self, levels: RangeInclusive<u8>) -> Self {
        Self { difficulty: levels, ..self }
    }

    /// Sets the shapes, which take turns.
    pub fn shapes(self, shapes: &[Shape]) -> Self {
        Self { shapes: shapes.to_vec(), ..self }
    }

    /// Sets outlines for the puzzles to fill, which take turns.
    pub fn outlines(self, outlines: &[Outline]) -> Self {
        Self { outlines: outlines.to_vec(), ..self }
    }

    /// [Designs](crate::Generator::difficulty) each puzzle for its level. Otherwise it is picked by its
    /// [score](crate::Stats::difficulty).
    pub fn designed(self, is_designed: bool) -> Self {
        Self { is_designed, ..self }
    }

    /// Makes the puzzles with the algorithm, the size, the loops and the ends of this generator, each from its own seed.
    ///
    /// If its size was [fitted](Generator::fit_to_difficulty), each designed puzzle has the size of its own level.
    pub fn like(self, model: Generator) -> Self {
        Self { model: Some(model), ..self }
    }

    /// [Weaves](crate::Generator::weave) the puzzles that have square cells.
    pub fn weave(self, weave: f64) -> Self {
        Self { weave, ..self }
    }

    /// Sets how the puzzles look. The first section's style is also that of the front pages.
    pub fn style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// Sets the number of puzzles on a page, from 1 to 12.
    pub fn per_page(self, per_page: u32) -> Self {
        Self { per_page, ..self }
    }

    pub(super) fn check(&self) -> Result<()> {
        check_length("section's title", &self.title, Phrase::Title.most_letters())?;
        check_length("introduction", &self.introduction, Phrase::Copyright.most_letters())?;
        let is_level = |level: &u8| (1..=10).contains(level);
        let (cause, fix, settings): (_, _, Settings) = if !(1..=MOST_PUZZLES).contains(&self.count) {
            ("the number of puzzles is out of range", format!("use 1 to {MOST_PUZZLES}"), &[Setting::Count])
        } else if self.difficulty.is_empty() || !is_level(self.difficulty.start()) || !is_level(self.difficulty.end()) {
            (
                "the difficulty is out of range",
                "use levels from 1 to 10, the lower one first".into(),
                &[Setting::Difficulty],
            )
        } else if self.shapes.is_empty() {
            ("the booklet has no shapes", "give at least one".into(), &[Setting::Shape])
        } else if !(0.0..=1.0).contains(&self.weave) {
            ("the weave is out of range", "use a share from 0 to 1".into(), &[Setting::Weave])
        } else if self.weave > 0.0 && !self.shapes.contains(&Shape::Square) {
            (
                "only square cells can be woven",
                "leave the weave out, or use square cells".into(),
                &[Setting::Weave, Setting::Shape],
            )
        } else if !(1..=MOST_ON_A_PAGE).contains(&self.per_page) {
            (
                "the number of puzzles on a page is out of range",
                format!("use 1 to {MOST_ON_A_PAGE}"),
                &[Setting::PerPage],
            )
        } else {
            return Ok(());
        };
        Err(Error::of_setting(cause, fix, settings))
    }

    pub(super) fn shape_of(&self, index: u32) -> Shape {
        self.shapes[index as usize % self.shapes.len()]
    }

    pub(super) fn outline_of(&self, index: u32) -> Option<&Outline> {
        self.outlines.get(index as usize % self.outlines.len().max(1))
    }

    pub(super) fn weave_of(&self, shape: Shape) -> f64 {
        if shape == Shape::Square { self.weave } else { 0.0 }
    }
}
