//! What goes on which page, and whether it fits. A layout that does not is refused with one that would.

use std::ops::Range;

use super::phrases::Phrase;
use super::puzzles::Puzzle;
use super::section::MOST_ON_A_PAGE;
use super::sheet::{LEAST_MARGIN, LEAST_PUZZLE_CELL, Sheet, Slot, least_gutter};
use super::{Book, Front};
use crate::base::error::{Error, Place, Result};
use crate::base::setting::{Setting, Settings};
use crate::draw::pdf::INCH;
use crate::map::maze::outline::Spot;

/// In points: the narrowest corridor for the eye, and the narrowest for an answer when there is a choice.
const LEAST_ANSWER_CELL: f32 = 2.6;
const CLEAR_ANSWER_CELL: f32 = 3.9;
const MILLIMETRE: f32 = INCH / 25.4;
const LONGEST_SIDE: f32 = 100.0 * INCH;

#[derive(Debug)]
pub(super) enum Page {
    Cover,
    Title,
    Copyright,
    /// That of a section.
    Introduction(usize),
    Puzzles(Range<usize>),
    /// And how many the page has room for.
    Answers(Range<usize>, u32),
}

#[derive(Debug)]
pub(super) struct Layout {
    pub(super) sheet: Sheet,
    pub(super) pages: Vec<Page>,
}

/// The settings that advice tries to vary.
#[derive(Clone)]
struct Format {
    trim: (f32, f32),
    /// For each section.
    per_page: Vec<u32>,
    answers_per_page: Option<u32>,
}

/// A puzzle whose corridors would be too narrow.
struct Misfit {
    index: usize,
    cell: f32,
    is_answer: bool,
}

struct Fitter<'a> {
    book: &'a Book,
    puzzles: &'a [Puzzle],
    /// The extent and the overhang of each.
    sizes: Vec<(Spot, f64)>,
}

pub(super) fn check(book: &Book) -> Result<()> {
    let is_within = |length: Option<f32>, least: f32, most: f32| {
        length.is_none_or(|length| (least - 0.01..=most).contains(&length))
    };
    let (cause, fix, settings) =
        if ![book.trim.0, book.trim.1].iter().all(|&side| is_within(Some(side), 2.0 * INCH, LONGEST_SIDE)) {
            ("the paper is out of range", "use sides from 2in to 100in".into(), &[Setting::Paper])
        } else if !is_within(book.margin, LEAST_MARGIN, 4.0 * INCH) {
            ("the margin is out of range", "use 0.25in to 4in, or 6.35mm to 100mm".into(), &[Setting::Margin])
        } else if !is_within(book.gutter, 0.0, 4.0 * INCH) {
            ("the gutter is out of range", "use at most 4in, or 100mm".into(), &[Setting::Gutter])
        } else if !is_within(Some(book.bleed), 0.01, INCH) {
            ("the bleed is out of range", "use at most 1in; printers mostly want 0.125in".into(), &[Setting::Bleed])
        } else if book.answers_per_page.is_some_and(|count| count > MOST_ON_A_PAGE) {
            (
                "the number of answers on a page is out of range",
                format!("use 1 to {MOST_ON_A_PAGE}, or 0 for none"),
                &[Setting::AnswersPerPage],
            )
        } else {
            return book.printer.map_or(Ok(()), |printer| printer.check(book));
        };
    Err(Error::of_setting(cause, fix, settings))
}

impl Layout {
    pub(super) fn of(book: &Book, puzzles: &[Puzzle]) -> Result<Self> {
        let sizes = puzzles.iter().map(|puzzle| puzzle.scene().map(|scene| (scene.level.extent(), scene.overhang())));
        let fitter = Fitter { book, puzzles, sizes: sizes.collect::<Result<_>>()? };
        let per_page = book.sections.iter().map(|section| section.per_page).collect();
        let format = Format { trim: book.trim, per_page, answers_per_page: book.answers_per_page };
        let layout = fitter.fit(&format).map_err(|misfit| fitter.refusal(&format, &misfit))?;
        let pages = layout.pages.len();
        if book.gutter.is_some_and(|gutter| gutter + 0.01 < least_gutter(pages)) {
            let fix = format!("use at least {}in, or leave it out", least_gutter(pages) / INCH);
            return Err(Error::of_setting(
                format!("the gutter is too narrow for {pages} pages"),
                fix,
                &[Setting::Gutter],
            ));
        }
        if let Some(printer) = book.printer {
            printer.check_pages(pages, book.trim)?;
        }
        Ok(layout)
    }

    /// The number of the page that has a puzzle's answer.
    pub(super) fn answer_page(&self, index: usize) -> Option<usize> {
        let before =
            self.pages.partition_point(|page| !matches!(page, Page::Answers(indexes, _) if indexes.end > index));
        (before < self.pages.len()).then_some(before + 1)
    }
}

fn in_pages(indexes: Range<usize>, each: u32) -> impl Iterator<Item = Range<usize>> {
    let end = indexes.end;
    indexes.step_by(each as usize).map(move |first| first..end.min(first + each as usize))
}

impl Fitter<'_> {
    fn fit(&self, format: &Format) -> Result<Layout, Misfit> {
        let book = self.book;
        let mut pages = self.pages_before_answers(format);
        let before = pages.len();
        // More pages need a wider gutter, which can leave room for fewer answers on each.
        loop {
            let assumed = pages.len();
            let sheet = Sheet::new(book, format.trim, assumed);
            pages.truncate(before);
            pages.extend(self.answer_pages(sheet, format.answers_per_page)?);
            if least_gutter(pages.len()) <= least_gutter(assumed) {
                let slot = |index: usize| sheet.puzzles(1, format.per_page[self.puzzles[index].section]).next();
                let (index, cell) = self.narrowest(0..self.puzzles.len(), slot);
                return if cell < LEAST_PUZZLE_CELL {
                    Err(Misfit { index, cell, is_answer: false })
                } else {
                    Ok(Layout { sheet, pages })
                };
            }
        }
    }

    /// The puzzle whose corridors are narrowest in its slot, and their width.
    fn narrowest(&self, indexes: Range<usize>, slot: impl Fn(usize) -> Option<Slot>) -> (usize, f32) {
        let cell = |index: usize| {
            let (extent, overhang) = self.sizes[index];
            let area = slot(index).map(|slot| slot.holding(&self.puzzles[index].level).maze());
            (index, area.map_or(0.0, |area| area.place(extent, overhang, f32::MAX).scale))
        };
        indexes.map(cell).min_by(|one, other| one.1.total_cmp(&other.1)).unwrap_or((0, f32::MAX))
    }

    fn answer_pages(&self, sheet: Sheet, per_page: Option<u32>) -> Result<Vec<Page>, Misfit> {
        let total = self.puzzles.len();
        let mut pages = Vec::new();
        let mut first = 0;
        while first < total && per_page != Some(0) {
            let indexes = |count: u32| first..total.min(first + count as usize);
            let narrowest = |count: u32| self.narrowest(indexes(count), |_| sheet.answers(1, count).next());
            // Tubes have twice the lines.
            let has_tubes = |index: usize| self.puzzles[index].scene().is_ok_and(|scene| scene.has_tubes());
            let needs = |count: u32| CLEAR_ANSWER_CELL * if indexes(count).any(has_tubes) { 1.5 } else { 1.0 };
            let clear = || [6, 4, 2].into_iter().find(|&count| narrowest(count).1 >= needs(count));
            let count = per_page.or_else(clear).unwrap_or(1);
            let (index, cell) = narrowest(count);
            // A puzzle that does not fit even alone is refused as a puzzle.
            if cell < LEAST_ANSWER_CELL && count > 1 {
                return Err(Misfit { index, cell, is_answer: true });
            }
            pages.push(Page::Answers(indexes(count), count));
            first += count as usize;
        }
        Ok(pages)
    }

    fn pages_before_answers(&self, format: &Format) -> Vec<Page> {
        let mut pages = match self.book.front {
            Front::Cover => vec![Page::Cover],
            Front::TitlePage => vec![Page::Title],
            Front::Nothing => Vec::new(),
        };
        if !self.book.phrases.get(Phrase::Copyright).is_empty() {
            pages.push(Page::Copyright);
        }
        let mut first = 0;
        for (number, section) in self.book.sections.iter().enumerate() {
            if !section.introduction.is_empty() {
                pages.push(Page::Introduction(number));
            }
            let end = first + section.count as usize;
            pages.extend(in_pages(first..end, format.per_page[number]).map(Page::Puzzles));
            first = end;
        }
        pages
    }

    fn refusal(&self, format: &Format, &Misfit { index, cell, is_answer }: &Misfit) -> Error {
        let section = self.puzzles[index].section;
        let (what, least) =
            if is_answer { ("the answer to puzzle", LEAST_ANSWER_CELL) } else { ("puzzle", LEAST_PUZZLE_CELL) };
        let cause = format!(
            "{what} {} would have corridors of {:.1} mm, and they need {:.1}",
            index + 1,
            (10.0 * cell.max(0.0) / MILLIMETRE).floor() / 10.0,
            least / MILLIMETRE
        );
        let with_count = |count: u32| {
            let mut format = format.clone();
            if is_answer {
                format.answers_per_page = Some(count)
            } else {
                format.per_page[section] = count
            }
            format
        };
        // Any fault that is left in another place is told next.
        let is_mended = |count: &u32| match self.fit(&with_count(*count)) {
            Ok(_) => true,
            Err(other) if is_answer => !other.is_answer,
            Err(other) => other.is_answer || self.puzzles[other.index].section != section,
        };
        let now = if is_answer { format.answers_per_page.unwrap_or(1) } else { format.per_page[section] };
        let mut ways = Vec::new();
        let count = (1..now).rev().find(is_mended);
        if let Some(count) = count {
            ways.push(format!("put {count} on a page"));
        }
        if let Some((width, height)) = self.larger_paper(format) {
            ways.push(format!("use paper of {}x{}in", width / INCH, height / INCH));
        }
        ways.push("use smaller mazes".into());
        let settings: Settings = match count {
            Some(_) if is_answer => &[Setting::AnswersPerPage, Setting::Paper],
            Some(_) => &[Setting::PerPage, Setting::Paper],
            None => &[Setting::Paper, Setting::Margin, Setting::Difficulty],
        };
        Error::of_setting(cause, ways.join(", or "), settings).at(Place::Section(section))
    }

    /// The smallest paper of about the same proportions that will do, in whole quarters of an inch.
    fn larger_paper(&self, format: &Format) -> Option<(f32, f32)> {
        let quarters = |side: f32| (4.0 * side / INCH).ceil() * INCH / 4.0;
        let larger = std::iter::successors(Some(format.trim), |&(width, height)| Some((1.04 * width, 1.04 * height)));
        let trims = larger.map(|(width, height)| (quarters(width), quarters(height)));
        trims
            .take_while(|trim| trim.0.max(trim.1) <= LONGEST_SIDE)
            .find(|&trim| self.fit(&Format { trim, ..format.clone() }).is_ok())
    }
}
