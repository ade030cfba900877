//! A booklet whose puzzles are made and laid out.

use std::fmt;
use std::io::Write;

use krilla::Document;
use krilla::destination::XyzDestination;
use krilla::geom::{Point, Rect};
use krilla::metadata::Metadata;
use krilla::outline::{Outline, OutlineNode};
use krilla::page::PageSettings;

use super::fonts::Fonts;
use super::layout::{Layout, Page};
use super::pages::Pages;
use super::phrases::Phrase;
use super::press::Press;
use super::puzzles::Puzzle;
use super::{Book, Front, Printer};
use crate::base::error::Result;
use crate::base::harmless::{DIRECTION_MARKS, harmless};
use crate::draw::pdf;
use crate::draw::style::Style;
use crate::map::level::Level;

/// What [`Book::make`] gives.
pub struct Edition {
    pub(super) book: Book,
    pub(super) fonts: Fonts,
    pub(super) puzzles: Vec<Puzzle>,
    pub(super) layout: Layout,
}

impl fmt::Debug for Edition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Edition")
            .field("puzzles", &self.puzzles.len())
            .field("pages", &self.pages())
            .finish_non_exhaustive()
    }
}

impl Edition {
    /// The puzzles in the order of their numbers, each with the style that it is printed in.
    pub fn puzzles(&self) -> impl ExactSizeIterator<Item = (&Level, Style)> {
        self.puzzles.iter().map(|puzzle| (&puzzle.level, puzzle.style))
    }

    /// The number of pages.
    pub fn pages(&self) -> usize {
        self.layout.pages.len()
    }

    /// Writes the PDF.
    ///
    /// # Errors
    /// If writing fails, or a text does not fit its place at the size that the book's printer asks for.
    pub fn write(&self, mut out: impl Write) -> Result<()> {
        let Book { front, printer, ref sections, .. } = self.book;
        let pages = Pages { book: &self.book, puzzles: &self.puzzles, layout: &self.layout };
        let mut document = Document::new();
        if printer != Some(Printer::Kdp) {
            document.set_metadata(self.metadata());
        }
        if printer.is_none() && front == Front::Cover {
            document.set_outline(self.bookmarks());
        }
        for (number, page) in (1..).zip(&self.layout.pages) {
            let mut paper = document.start_page_with(self.page_settings(number));
            let mut press =
                Press { surface: &mut paper.surface(), fonts: &self.fonts, style: sections[0].style, cramped: None };
            pages.draw(&mut press, number, page)?;
            if let Some((printer, line)) = printer.zip(press.cramped) {
                return Err(printer.refuse_cramped(&line));
            }
        }
        pdf::finish(document, &mut out)
    }

    fn metadata(&self) -> Metadata {
        let metadata = Metadata::new().title(label(self.book.phrases.get(Phrase::Title))).creator("Mazewright".into());
        match self.book.phrases.get(Phrase::Author) {
            "" => metadata,
            author => metadata.authors(vec![label(author)]),
        }
    }

    fn page_settings(&self, number: usize) -> PageSettings {
        let (width, height) = self.layout.sheet.size();
        let settings = PageSettings::from_wh(width, height).unwrap_or_default();
        let trimmed = self.layout.sheet.trimmed(number);
        let trim_box = Rect::from_xywh(trimmed.left, trimmed.top, trimmed.width, trimmed.height);
        settings.with_trim_box(trim_box).with_bleed_box(Rect::from_xywh(0.0, 0.0, width, height))
    }

    /// Each section that has a title holds its puzzles.
    fn bookmarks(&self) -> Outline {
        let phrases = &self.book.phrases;
        let mark = |text: &str, page: usize| {
            OutlineNode::new(label(text), XyzDestination::new(page, Point::from_xy(0.0, 0.0)))
        };
        let mut outline = Outline::new();
        for (number, section) in self.book.sections.iter().enumerate() {
            let mut marks = Vec::new();
            let mut first_page = None;
            for (page, contents) in self.layout.pages.iter().enumerate() {
                match contents {
                    Page::Introduction(of) if *of == number => first_page = Some(page),
                    Page::Puzzles(indexes) if self.puzzles[indexes.start].section == number => {
                        first_page = first_page.or(Some(page));
                        marks.extend(indexes.clone().map(|index| match phrases.with(Phrase::Puzzle, index + 1) {
                            name if name.is_empty() => mark(&(index + 1).to_string(), page),
                            name => mark(&name, page),
                        }));
                    }
                    _ => {}
                }
            }
            if section.title.is_empty() {
                marks.into_iter().for_each(|mark| outline.push_child(mark));
            } else {
                let mut parent = mark(&section.title, first_page.unwrap_or(0));
                marks.into_iter().for_each(|mark| parent.push_child(mark));
                outline.push_child(parent);
            }
        }
        if let Some(number) = self.layout.answer_page(0).filter(|_| !phrases.get(Phrase::Answers).is_empty()) {
            outline.push_child(mark(phrases.get(Phrase::Answers), number - 1));
        }
        outline
    }
}

/// A text as one line for a title bar or a bookmark, which other programs print as it stands.
fn label(text: &str) -> String {
    harmless(&text.replace(['\n', '\r', '\t'], " ").replace(DIRECTION_MARKS, ""))
}
