//! Making a PDF booklet of puzzles. Needs the `pdf` feature.

mod config;
#[cfg(feature = "pictures")]
mod export;
mod values;

pub use config::{Config, Files, Unusable};
#[cfg(feature = "pictures")]
pub use export::Export;
use mazewright::{Book, Edition, Front, Generator, Ink, Level, Outline, Paper, Phrase, Printer, Shape, Style};
pub use values::{Bleed, Difficulty, Length, Shapes, Trim};

use self::values::MIXED_SHAPES;
use crate::error::Result;
use crate::options::options;

options! {
    /// A part of a booklet. [`mazewright::Section`] describes each setting.
    pub struct Section {
        /// Design each puzzle for its level, with a long answer and tempting wrong turns.
        designed: bool = false,
        /// The number of puzzles [default: 12].
        count: u32 = 12,
        /// easy, medium, hard, expert or a level from 1 to 10; or a rising range of them [default: easy..hard].
        difficulty: Difficulty = Difficulty { first: 2, last: 8 } => "--difficulty LEVEL[..LEVEL]",
        /// The shapes of the cells, which take turns [default: square].
        shape: Vec<Shapes> = Vec::new() => "--shape SHAPE,...",
        /// Let square corridors pass over and under each other, from 0 for never to 1 for often.
        weave: f64 = 0.0 => "--weave 0..1",
        /// How a picture looks: any of classic, thin, bold, rounded, tubes, arrows, icons, kids, line=0.2, and a colour
        /// such as #246 for wall=, floor=, answer=, start= or goal=, with commas between them.
        style: Style = Style::default() => "--style NAME",
        /// The number of puzzles on a page [default: 1].
        per_page: u32 = 1,
        ;
        /// Its name.
        title: String = String::new(),
        /// The text of its opening page, if it is to have one.
        introduction: String = String::new(),
        /// The user's own mazes. If there are any, no puzzles are made.
        mazes: Vec<Level> = Vec::new(),
        /// The outlines, which take turns.
        masks: Vec<Outline> = Vec::new(),
        /// A maze that the puzzles are to be like.
        like: Option<Generator> = None,
    }
}

impl Section {
    fn in_ink(&self, ink: Ink) -> mazewright::Section {
        let section = if self.mazes.is_empty() {
            let section = mazewright::Section::new(self.count).difficulty(self.difficulty.first..=self.difficulty.last);
            let section = self.like.clone().into_iter().fold(section, mazewright::Section::like);
            section.shapes(&self.shapes_in_turn()).outlines(&self.masks).designed(self.designed).weave(self.weave)
        } else {
            mazewright::Section::of(self.mazes.clone())
        };
        section.title(&self.title).introduction(&self.introduction).style(self.style.ink(ink)).per_page(self.per_page)
    }

    fn shapes_in_turn(&self) -> Vec<Shape> {
        let can_be_mixed_in = |shape: &Shape| *shape != Shape::Circle || self.masks.is_empty();
        let mut in_turn = Vec::new();
        for &shapes in &self.shape {
            match shapes {
                Shapes::One(shape) => in_turn.push(shape),
                Shapes::Mixed => in_turn.extend(MIXED_SHAPES.into_iter().filter(can_be_mixed_in)),
            }
        }
        if in_turn.is_empty() { vec![Shape::Square] } else { in_turn }
    }
}

options! {
    /// The booklet to make. [`Book`] describes each setting.
    pub struct Request {
        /// What the book is printed with [default: colour].
        ink: Ink = Ink::Colour,
        /// a4, a5, letter, or a size such as 6x9, 8.5x11in or 148x210mm [default: a4].
        paper: Trim = Paper::A4.into(),
        /// Make the file that this press asks for, and refuse a book that it would not print.
        printer: Option<Printer> = None,
        /// The outer margins, such as 0.5in or 12mm.
        margin: Option<Length> = None => "--margin LENGTH",
        /// The inner margin [default: by the number of pages].
        gutter: Option<Length> = None => "--gutter LENGTH",
        /// Add paper to be cut off the three outer edges: 0.125in, unless a length follows.
        bleed: Bleed = Bleed(0.0) => "--bleed [LENGTH]",
        /// The number of answers on a page, or 0 for none [default: as many as stay clear, up to 6].
        answers_per_page: Option<u32> = None,
        /// Leave out the cover.
        cover: bool = true => "--no-cover",
        /// Begin with a title page, if there is no cover.
        title_page: bool = false,
        ;
        /// Its parts.
        sections: Vec<Section> = vec![Section::default()],
        /// What is printed in place of the usual words. Of two texts for one phrase, the later holds.
        phrases: Vec<(Phrase, String)> = Vec::new(),
        /// The contents of a font file to use first.
        font: Option<Vec<u8>> = None,
        /// The seed.
        seed: u64 = 0,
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
        book = self.printer.into_iter().fold(book, Book::printer);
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
