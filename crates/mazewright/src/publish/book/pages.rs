//! What each kind of page shows.

use std::ops::Range;

use super::Book;
use super::fonts::LEAST_TYPE;
use super::layout::{Layout, Page};
use super::phrases::{Phrase, Phrases};
use super::press::{Press, Rim, Voice};
use super::puzzles::Puzzle;
use super::sheet::Slot;
use crate::base::error::Result;
use crate::draw::ends::Door;
use crate::draw::pdf::Area;
use crate::draw::scene::Scene;
use crate::generate::{Algorithm, Ends, Generator};
use crate::map::level::Level;
use crate::map::maze::topology::Shape;
use crate::navigate::search::Route;

/// One with more letters takes the rest of its page.
const LONG_INTRODUCTION: usize = 400;

pub(super) struct Pages<'a> {
    pub(super) book: &'a Book,
    pub(super) puzzles: &'a [Puzzle],
    pub(super) layout: &'a Layout,
}

/// The part of an area between two shares of its height.
fn band(area: Area, from: f32, to: f32) -> Area {
    Area { top: area.top + from * area.height, height: (to - from) * area.height, ..area }
}

fn draw_solved(press: &mut Press<'_, '_>, level: &Level, area: Area) -> Result<()> {
    let answer = level.query()?.solve(level)?;
    let route = answer.route().map_or(&[][..], Route::points);
    press.maze(&Scene::new(level, route, false)?.in_style(press.style), area).map(drop)
}

impl Pages<'_> {
    fn phrases(&self) -> &Phrases {
        &self.book.phrases
    }

    pub(super) fn draw(&self, press: &mut Press<'_, '_>, number: usize, page: &Page) -> Result<()> {
        let area = self.layout.sheet.live(number);
        let large = (area.width / 13.0).min(38.0);
        match page {
            Page::Cover => self.cover(press, area, large)?,
            Page::Title => self.titles(press, band(area, 0.15, 0.65), large),
            Page::Copyright => {
                press.paragraph(self.phrases().get(Phrase::Copyright), band(area, 0.5, 1.0), Voice::Loud(9.0))
            }
            &Page::Introduction(section) => {
                let section = &self.book.sections[section];
                press.style = section.style;
                press.paragraph(&section.title, band(area, 0.2, 0.38), Voice::Loud(0.8 * large));
                let foot = if section.introduction.chars().count() > LONG_INTRODUCTION { 1.0 } else { 0.7 };
                press.paragraph(
                    &section.introduction,
                    band(area, 0.4, foot).inset(0.08 * area.width.min(area.height)),
                    Voice::Loud(0.42 * large),
                );
                self.foot(press, number, "");
            }
            Page::Puzzles(indexes) => self.puzzle_page(press, number, indexes.clone())?,
            Page::Answers(indexes, count) => self.answer_page(press, number, indexes.clone(), *count)?,
        }
        Ok(())
    }

    fn titles(&self, press: &mut Press<'_, '_>, area: Area, large: f32) {
        press.paragraph(self.phrases().get(Phrase::Title), band(area, 0.0, 0.55), Voice::Loud(large));
        press.paragraph(self.phrases().get(Phrase::Subtitle), band(area, 0.55, 0.8), Voice::Quiet(0.48 * large));
        press.paragraph(self.phrases().get(Phrase::Author), band(area, 0.8, 1.0), Voice::Loud(0.48 * large));
    }

    fn cover(&self, press: &mut Press<'_, '_>, area: Area, large: f32) -> Result<()> {
        let has_more = [Phrase::Subtitle, Phrase::Author].iter().any(|&phrase| !self.phrases().get(phrase).is_empty());
        self.titles(press, if has_more { band(area, 0.0, 0.33) } else { band(area, 0.05, 0.5) }, large);
        press.paragraph(&self.phrases().count(self.puzzles.len()), band(area, 0.33, 0.38), Voice::Quiet(0.4 * large));
        let emblem = Generator::new(Algorithm::GrowingTree, 14, 14).shape(Shape::Circle).ends(Ends::Border);
        draw_solved(press, &emblem.seed(self.book.seed).generate()?, band(area, 0.41, 0.87))?;
        let advice = self.phrases().advice(press.style.marks, self.layout.answer_page(0).is_some());
        press.paragraph(&advice, band(area, 0.9, 1.0), Voice::Quiet(0.32 * large));
        Ok(())
    }

    /// The page's number is on its outer side, and a title in the middle.
    fn foot(&self, press: &mut Press<'_, '_>, number: usize, title: &str) {
        let area = self.layout.sheet.live(number);
        let baseline = area.top + area.height - 3.0;
        let side = Area { width: 0.2 * area.width, ..area };
        let side = if number % 2 == 1 { Area { left: area.left + 0.8 * area.width, ..side } } else { side };
        let middle = Area { left: area.left + 0.22 * area.width, width: 0.56 * area.width, ..area };
        press.line(&press.shortened(title, middle.width), middle, baseline, Voice::Quiet(8.0));
        press.line_at_side(
            &self.phrases().with(Phrase::Page, number),
            side,
            number % 2 == 1,
            baseline,
            Voice::Loud(9.0),
        );
    }

    fn heading(&self, press: &mut Press<'_, '_>, index: usize, slot: Slot) {
        press.style = self.puzzles[index].style;
        let heading = self.phrases().with(Phrase::Puzzle, index + 1);
        press.line(&heading, slot.area, slot.area.top + slot.text, Voice::Loud(slot.text));
    }

    fn puzzle_page(&self, press: &mut Press<'_, '_>, number: usize, indexes: Range<usize>) -> Result<()> {
        let section = &self.book.sections[self.puzzles[indexes.start].section];
        for (index, slot) in indexes.zip(self.layout.sheet.puzzles(number, section.per_page)) {
            self.heading(press, index, slot);
            let baseline = slot.area.top + 1.15 * slot.text + 1.25 * slot.small;
            press.line(&self.note(&self.puzzles[index], slot, press), slot.area, baseline, Voice::Quiet(slot.small));
            let slot = slot.holding(&self.puzzles[index].level);
            press.in_slot(slot, |press| self.maze(press, &self.puzzles[index], slot))?;
            if let Some(page) = self.layout.answer_page(index) {
                let baseline = slot.area.top + slot.area.height - 0.3 * slot.small;
                press.line(
                    &self.phrases().with(Phrase::AnswerOnPage, page),
                    slot.area,
                    baseline,
                    Voice::Quiet(slot.small),
                );
            }
        }
        self.foot(
            press,
            number,
            if section.title.is_empty() { self.phrases().get(Phrase::Title) } else { &section.title },
        );
        Ok(())
    }

    /// The instruction, the level and the score. Where they would have to shrink, the instruction is left out.
    fn note(&self, puzzle: &Puzzle, slot: Slot, press: &Press<'_, '_>) -> String {
        let phrases = self.phrases();
        let mut parts =
            vec![phrases.instruction(puzzle.style.marks).to_owned(), phrases.with(Phrase::Level, puzzle.rating)];
        if let Some(score) = puzzle.score {
            parts.push(phrases.with(Phrase::Score, score));
        }
        let joined =
            |parts: &[String]| parts.iter().filter(|part| !part.is_empty()).cloned().collect::<Vec<_>>().join("  ·  ");
        let is_too_long = LEAST_TYPE.max(0.8 * slot.small) * press.fonts.width(&joined(&parts)) > slot.area.width;
        if is_too_long && !phrases.0.contains_key(&Phrase::Instruction) { joined(&parts[1..]) } else { joined(&parts) }
    }

    fn maze(&self, press: &mut Press<'_, '_>, puzzle: &Puzzle, slot: Slot) -> Result<()> {
        let scene = puzzle.scene()?;
        let placement = press.maze(&scene, slot.maze())?;
        let Some(maze) = puzzle.level.maze() else { return Ok(()) };
        let rim = Rim::of(maze, scene.overhang(), placement);
        for (phrase, at) in
            [(Phrase::Start, puzzle.level.start()), (Phrase::Finish, puzzle.level.goals().first().copied())]
        {
            if let Some(door) = at.and_then(|at| Door::at(maze, at)) {
                press.label(self.phrases().get(phrase), 1.1 * slot.small, door, &rim, slot.maze_with_labels());
            }
        }
        Ok(())
    }

    fn answer_page(&self, press: &mut Press<'_, '_>, number: usize, indexes: Range<usize>, count: u32) -> Result<()> {
        let area = self.layout.sheet.live(number);
        press.line(self.phrases().get(Phrase::Answers), area, area.top + 16.0, Voice::Loud(16.0));
        self.foot(press, number, self.phrases().get(Phrase::Title));
        for (index, slot) in indexes.zip(self.layout.sheet.answers(number, count)) {
            self.heading(press, index, slot);
            let level = &self.puzzles[index].level;
            let slot = slot.holding(level);
            press.in_slot(slot, |press| draw_solved(press, level, slot.maze()))?;
        }
        Ok(())
    }
}
