//! Booklets of puzzles. A book's `section`s give its `puzzles`, the `layout` puts those on `sheet`s, and the `edition`
//! has its `pages` drawn.

mod breaks;
mod edition;
mod fonts;
mod layout;
#[cfg(feature = "pictures")]
mod lettering;
mod pages;
mod phrases;
mod press;
mod printer;
mod puzzles;
mod scored;
mod section;
mod sheet;
mod typeface;

use std::io::Write;

pub use edition::Edition;
pub use phrases::Phrase;
pub use printer::Printer;
pub use section::Section;

use self::fonts::Fonts;
use self::layout::Layout;
use self::phrases::{Phrases, check_length};
use self::section::MOST_PUZZLES;
use crate::base::error::{Error, Place, Result};
use crate::base::names::named_enum;
use crate::base::setting::Setting;
use crate::draw::pdf::A4;

named_enum! {
    /// A size of paper. [`Book::trim`] takes any other.
    pub enum Paper: "paper size" {
        /// 210 by 297 millimetres.
        A4 = "a4",
        /// 8.5 by 11 inches.
        Letter = "letter",
        /// 148 by 210 millimetres.
        A5 = "a5",
    }
}

impl Paper {
    /// The width and the height in points, of which an inch has 72.
    pub fn size(self) -> (f32, f32) {
        match self {
            Self::A4 => A4,
            Self::Letter => (612.0, 792.0),
            Self::A5 => (419.53, 595.28),
        }
    }
}

/// The first page of a [`Book`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Front {
    /// The titles over a solved maze.
    Cover,
    /// The titles alone, for a book whose cover is printed apart.
    TitlePage,
    /// Neither.
    Nothing,
}

/// A PDF booklet: a cover, the puzzles from the easiest to the hardest, and the answers. Needs the `pdf` feature.
///
/// ```
/// use mazewright::{Book, Front, Ink, Section, Shape, Style};
///
/// let mut pdf = Vec::new();
/// let easy = Section::new(4).difficulty(1..=3).shapes(&[Shape::Hex, Shape::Circle]);
/// Book::of(vec![easy]).title("Rainy day").write(&mut pdf)?;
/// assert!(pdf.starts_with(b"%PDF"));
///
/// // The inside of a 6x9 book, for a printer.
/// let section = Section::new(8).designed(true).per_page(2).style(Style::default().ink(Ink::Black));
/// let edition = Book::of(vec![section]).trim(432.0, 648.0).front(Front::Nothing).make(|_, _| {})?;
/// assert_eq!(edition.puzzles().len(), 8);
/// # Ok::<(), mazewright::Error>(())
/// ```
///
/// Lengths are in points, of which an inch has 72.
#[derive(Clone, Debug)]
#[must_use]
pub struct Book {
    sections: Vec<Section>,
    phrases: Phrases,
    front: Front,
    trim: (f32, f32),
    margin: Option<f32>,
    gutter: Option<f32>,
    bleed: f32,
    printer: Option<Printer>,
    answers_per_page: Option<u32>,
    font: Option<Vec<u8>>,
    seed: u64,
}

impl Book {
    /// So many square puzzles of rising difficulty on A4, from seed 0.
    pub fn new(count: u32) -> Self {
        Self::of(vec![Section::new(count)])
    }

    /// The same, with these sections.
    pub fn of(sections: Vec<Section>) -> Self {
        Self {
            sections,
            phrases: Phrases::default(),
            front: Front::Cover,
            trim: A4,
            margin: None,
            gutter: None,
            bleed: 0.0,
            printer: None,
            answers_per_page: None,
            font: None,
            seed: 0,
        }
    }

    /// Sets the title, in any script for which there is a font.
    pub fn title(self, title: &str) -> Self {
        self.phrase(Phrase::Title, title)
    }

    /// Sets something that is printed, in up to [so many letters](Phrase::most_letters). An empty text leaves it out.
    pub fn phrase(mut self, phrase: Phrase, text: &str) -> Self {
        self.phrases.0.insert(phrase, text.into());
        self
    }

    /// Sets the paper.
    pub fn paper(self, paper: Paper) -> Self {
        Self { trim: paper.size(), ..self }
    }

    /// Sets the size that the pages are cut to.
    pub fn trim(self, width: f32, height: f32) -> Self {
        Self { trim: (width, height), ..self }
    }

    /// Sets the outer margins, from a quarter of an inch.
    pub fn margin(self, margin: f32) -> Self {
        Self { margin: Some(margin), ..self }
    }

    /// Sets the inner margin. Without it, the number of pages decides, and less than they need is refused.
    pub fn gutter(self, gutter: f32) -> Self {
        Self { gutter: Some(gutter), ..self }
    }

    /// Adds paper beyond the three edges that are cut.
    pub fn bleed(self, bleed: f32) -> Self {
        Self { bleed, ..self }
    }

    /// Makes the file that a press asks for, and refuses a book that it would not print.
    pub fn printer(self, printer: Printer) -> Self {
        Self { printer: Some(printer), ..self }
    }

    /// Sets the first page. A book with no cover is an interior, and has no bookmarks.
    pub fn front(self, front: Front) -> Self {
        Self { front, ..self }
    }

    /// Sets the number of answers on a page, up to 12, or 0 for none. Without it, each page has as many as stay clear, up to 6.
    pub fn answers_per_page(self, count: u32) -> Self {
        Self { answers_per_page: Some(count), ..self }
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
    /// As [`make`](Self::make), and if writing fails.
    pub fn write(&self, out: impl Write) -> Result<()> {
        self.make(|_, _| {})?.write(out)
    }

    /// Makes the puzzles and lays them out. `progress` is told how many are done, and how many there are.
    ///
    /// # Errors
    /// If a setting is out of range, no font has some letters, or a maze does not fit its page. A fault in a section
    /// has that as its [place](Error::place).
    pub fn make(&self, mut progress: impl FnMut(usize, usize)) -> Result<Edition> {
        for (number, section) in self.sections.iter().enumerate() {
            section.check().map_err(|error| error.at(Place::Section(number)))?;
        }
        let total: usize = self.sections.iter().map(|section| section.count as usize).sum();
        if !(1..=MOST_PUZZLES as usize).contains(&total) {
            let fix = format!("use 1 to {MOST_PUZZLES} in all");
            return Err(Error::of_setting(format!("the booklet has {total} puzzles"), fix, &[Setting::Count]));
        }
        layout::check(self)?;
        for &phrase in Phrase::ALL {
            check_length(phrase.name(), self.phrases.get(phrase), phrase.most_letters())?;
        }
        let mut words: String = Phrase::ALL.iter().map(|&phrase| self.phrases.get(phrase)).collect();
        words.extend(self.sections.iter().flat_map(|section| [section.title.as_str(), &section.introduction]));
        let fonts = Fonts::for_text(&words, self.font.as_deref())?;

        let mut done = 0;
        let mut on_each = || {
            done += 1;
            progress(done, total);
        };
        let mut puzzles = puzzles::sketch(self, &mut on_each)?;
        let layout = Layout::of(self, &puzzles)?;
        puzzles::finish(&mut puzzles, &mut on_each)?;
        Ok(Edition { book: self.clone(), fonts, puzzles, layout })
    }
}
