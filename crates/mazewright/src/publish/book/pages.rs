//! The layout of a booklet's pages.

use std::io::Write;

use krilla::Document;
use krilla::metadata::Metadata;
use krilla::surface::Surface;

use super::fonts::Fonts;
use super::puzzles::Puzzle;
use super::{Book, Paper};
use crate::base::error::Result;
use crate::draw::drawing::Drawing;
use crate::draw::palette::{Colour, WALL};
use crate::draw::pdf::{self, A4, Area, PAGE_MARGIN};
use crate::draw::scene::Scene;
use crate::generate::{Algorithm, Ends, Generator};
use crate::map::level::Level;
use crate::map::maze::topology::Shape;
use crate::navigate::search::Route;

const LETTER: (f32, f32) = (612.0, 792.0);
const GREY: Colour = [0x66, 0x6A, 0x70];
/// The columns and rows of answers on a page.
const ANSWERS: (usize, usize) = (2, 3);
const TITLE_SIZE: f32 = 38.0;

struct Pages<'a> {
    fonts: &'a Fonts,
    width: f32,
    height: f32,
}

pub(super) fn write(book: &Book, fonts: &Fonts, puzzles: &[Puzzle], out: &mut dyn Write) -> Result<()> {
    let size = if book.paper == Paper::A4 { A4 } else { LETTER };
    let pages = Pages { fonts, width: size.0, height: size.1 };
    let mut document = Document::new();
    document.set_metadata(Metadata::new().title(book.title.clone()).creator("Mazewright".into()));
    pdf::add_page(&mut document, size, |surface| pages.cover(surface, book))?;
    for (number, puzzle) in (1..).zip(puzzles) {
        pdf::add_page(&mut document, size, |surface| pages.puzzle(surface, &book.title, number, puzzle))?;
    }
    let each = ANSWERS.0 * ANSWERS.1;
    for (first, some) in (1..).step_by(each).zip(puzzles.chunks(each)) {
        pdf::add_page(&mut document, size, |surface| pages.answers(surface, &book.title, first, some))?;
    }
    pdf::finish(document, out)
}

fn draw(surface: &mut Surface<'_>, level: &Level, is_solved: bool, area: Area) -> Result<Area> {
    let answer = is_solved.then(|| level.query()?.solve(level)).transpose()?;
    let route = answer.as_ref().and_then(|answer| answer.route()).map_or(&[][..], Route::points);
    Ok(pdf::paint(surface, &Drawing::of(&Scene::new(level, route, false)?)?, area))
}

impl Pages<'_> {
    fn room(&self) -> f32 {
        self.width - 2.0 * PAGE_MARGIN
    }

    /// The full width of the page between two heights.
    fn band(&self, top: f32, bottom: f32) -> Area {
        Area { left: PAGE_MARGIN, top, width: self.room(), height: bottom - top }
    }

    fn centred(&self, surface: &mut Surface<'_>, line: &str, baseline: f32, size: f32, colour: Colour) {
        pdf::fill_with(surface, colour);
        self.fonts.draw(surface, line, (self.width / 2.0, baseline), size, self.room());
    }

    /// The title, broken between words into as few lines as hold it, and at most about four.
    fn title_lines(&self, title: &str) -> Vec<String> {
        let room = (self.room() / TITLE_SIZE).max(self.fonts.width(title) / 3.0);
        let mut lines = Vec::<String>::new();
        for word in title.split_whitespace() {
            match lines.last_mut().filter(|line| self.fonts.width(&format!("{line} {word}")) <= room) {
                Some(line) => *line = format!("{line} {word}"),
                None => lines.push(word.into()),
            }
        }
        lines
    }

    fn cover(&self, surface: &mut Surface<'_>, book: &Book) -> Result<()> {
        let lines = self.title_lines(&book.title);
        let size = lines.iter().map(|line| self.room() / self.fonts.width(line)).fold(TITLE_SIZE, f32::min);
        let last_baseline = 0.2 * self.height + size * 0.6 * lines.len() as f32;
        for (above, line) in lines.iter().rev().enumerate() {
            self.centred(surface, line, last_baseline - 1.25 * size * above as f32, size, WALL);
        }
        let count = if book.count == 1 { "1 puzzle".into() } else { format!("{} puzzles", book.count) };
        self.centred(surface, &count, last_baseline + 36.0, 15.0, GREY);
        let emblem =
            Generator::new(Algorithm::GrowingTree, 14, 14).shape(Shape::Circle).ends(Ends::Border).seed(book.seed);
        draw(surface, &emblem.generate()?, true, self.band(0.41 * self.height, 0.8 * self.height))?;
        let advice = "Find the way from the dot to the star. The answers are at the back.";
        self.centred(surface, advice, 0.88 * self.height, 12.0, GREY);
        Ok(())
    }

    fn puzzle(&self, surface: &mut Surface<'_>, title: &str, number: usize, puzzle: &Puzzle) -> Result<()> {
        self.centred(surface, &format!("Puzzle {number}"), PAGE_MARGIN + 20.0, 22.0, WALL);
        let note = format!("From the dot to the star  ·  Level {} of 10  ·  Score {}", puzzle.rating(), puzzle.score);
        self.centred(surface, &note, PAGE_MARGIN + 40.0, 10.0, GREY);
        self.centred(surface, title, self.height - PAGE_MARGIN + 8.0, 9.0, GREY);
        let covered =
            draw(surface, &puzzle.level, false, self.band(PAGE_MARGIN + 76.0, self.height - PAGE_MARGIN - 36.0))?;

        // The start is in the top row and the goal in the bottom one, but for the middle of a circle.
        let Some(maze) = puzzle.level.maze() else { return Ok(()) };
        let finish = puzzle.level.goals().first().copied().filter(|_| maze.shape() != Shape::Circle);
        let labels = [
            ("Start", puzzle.level.start(), covered.top - 9.0),
            ("Finish", finish, covered.top + covered.height + 17.0),
        ];
        pdf::fill_with(surface, WALL);
        for (label, at, baseline) in labels.into_iter().filter_map(|(label, at, baseline)| Some((label, at?, baseline)))
        {
            let across = (maze.topology().centre(at).0 / maze.topology().extent().0) as f32;
            self.fonts.draw(surface, label, (covered.left + covered.width * across, baseline), 11.0, self.room());
        }
        Ok(())
    }

    fn answers(&self, surface: &mut Surface<'_>, title: &str, first: usize, puzzles: &[Puzzle]) -> Result<()> {
        self.centred(surface, "Answers", PAGE_MARGIN + 20.0, 22.0, WALL);
        self.centred(surface, title, self.height - PAGE_MARGIN + 8.0, 9.0, GREY);
        let all = self.band(PAGE_MARGIN + 36.0, self.height - PAGE_MARGIN - 10.0);
        let width = all.width / ANSWERS.0 as f32;
        let height = all.height / ANSWERS.1 as f32;
        for (index, puzzle) in puzzles.iter().enumerate() {
            let left = all.left + width * (index % ANSWERS.0) as f32;
            let top = all.top + height * (index / ANSWERS.0) as f32;
            pdf::fill_with(surface, WALL);
            self.fonts.draw(
                surface,
                &format!("Puzzle {}", first + index),
                (left + width / 2.0, top + 14.0),
                10.0,
                width,
            );
            draw(
                surface,
                &puzzle.level,
                true,
                Area { left: left + 10.0, top: top + 22.0, width: width - 20.0, height: height - 30.0 },
            )?;
        }
        Ok(())
    }
}
