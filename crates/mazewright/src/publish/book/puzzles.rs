//! A booklet's puzzles. Designed ones are first only sketched, so that a layout that cannot fit is refused at once.

use std::collections::HashSet;

use super::Book;
use super::scored::{self, rating};
use super::section::Section;
use crate::analysis::Solved;
use crate::base::error::{Error, Place, Result};
use crate::base::rng::Random;
use crate::draw::scene::Scene;
use crate::draw::style::Style;
use crate::generate::{Algorithm, Generator};
use crate::map::level::Level;
use crate::map::maze::Maze;
use crate::store::parallel::Workers;

const SEEDS: u64 = 3;
/// How many seeds a designed puzzle gets, to be unlike those before it.
const MOST_TRIES: u64 = 50;

#[derive(Debug)]
pub(super) struct Puzzle {
    pub(super) level: Level,
    pub(super) section: usize,
    pub(super) style: Style,
    /// The level from 1 to 10.
    pub(super) rating: u8,
    /// Its score, unless it is designed or the user's own.
    pub(super) score: Option<u64>,
    /// What is still to make it. Until then the level only has its size.
    design: Option<Generator>,
}

impl Puzzle {
    pub(super) fn scene(&self) -> Result<Scene<'_>> {
        Ok(Scene::new(&self.level, &[], false)?.in_style(self.style))
    }
}

/// `on_each` is called after each puzzle that is finished.
pub(super) fn sketch(book: &Book, on_each: &mut dyn FnMut()) -> Result<Vec<Puzzle>> {
    let mut rng = Random::new(book.seed, SEEDS);
    let mut puzzles = Vec::new();
    for (number, section) in book.sections.iter().enumerate() {
        #[cfg(feature = "pictures")]
        let section = &with_words_to_fit(book, section)?;
        let mut add = |level: Level, rating, score, design| {
            let style = if level.maze().is_some() { section.style } else { section.style.for_blocks() };
            puzzles.push(Puzzle { level, section: number, style, rating, score, design });
        };
        let mut sketch_section = || {
            for (index, level) in section.mazes.iter().enumerate() {
                level.check_settled()?;
                let level = level.to_cells().unwrap_or_else(|| level.clone());
                let rating = rating(score_of_own(&level, index)?);
                add(level, rating, None, None);
                on_each();
            }
            if section.mazes.is_empty() && section.is_designed {
                for index in 0..section.count {
                    let rating = level_of(section, index);
                    let mut generator = maker(book, section, index).difficulty(rating).seed(rng.bits());
                    if section.model.as_ref().is_none_or(|model| model.is_fitted) {
                        generator = generator.fit_to_difficulty();
                    }
                    generator.check()?;
                    let mut level = Level::from(Maze::walled(generator.topology()?)?);
                    level.silhouette = generator.silhouette(&level)?;
                    add(level, rating, None, Some(generator));
                }
            } else if section.mazes.is_empty() && section.model.is_some() {
                for index in 0..section.count {
                    let generator = maker(book, section, index).seed(rng.bits());
                    let level = generator.generate()?;
                    let rating = rating(score_of_own(&level, index as usize)?);
                    add(level, rating, None, Some(generator));
                }
            } else if section.mazes.is_empty() {
                for found in scored::choose(section, &mut rng, on_each)? {
                    add(found.level, rating(found.score), Some(found.score), None);
                }
            }
            Ok(())
        };
        sketch_section().map_err(|error: Error| error.at(Place::Section(number)))?;
    }
    Ok(puzzles)
}

fn score_of_own(level: &Level, index: usize) -> Result<u64> {
    if level.query()?.solve(level)?.route().is_none() {
        return Err(Error::invalid(format!("maze {} of the section has no answer", index + 1))
            .with_fix("open a way from its start to its goal, or leave it out"));
    }
    Ok(Solved::of(level)?.map_or(0, |solved| solved.difficulty()))
}

/// Each level gets an equal share of the puzzles. If there are too few for that, they are spread from the first to the last.
fn level_of(section: &Section, index: u32) -> u8 {
    let span = u32::from(section.difficulty.end() - section.difficulty.start());
    let rise = if section.count > span {
        index * (span + 1) / section.count
    } else {
        index * span / (section.count - 1).max(1)
    };
    section.difficulty.start() + rise as u8
}

fn maker(book: &Book, section: &Section, index: u32) -> Generator {
    // Two to a page halve its longer side.
    let is_wide = (book.trim.0 > book.trim.1) != (section.per_page == 2);
    let page = if is_wide { (4, 3) } else { (3, 4) };
    let mut generator = section.model.clone().unwrap_or_else(|| Generator::new(Algorithm::Backtracker, page.0, page.1));
    if generator.is_fitted {
        (generator.width, generator.height) = page;
    }
    let shape = section.shape_of(index);
    generator = generator.shape(shape).weave(section.weave_of(shape));
    section.outline_of(index).cloned().into_iter().fold(generator, Generator::outline)
}

/// Breaks each word into lines that the longer side of its place on the page holds.
#[cfg(feature = "pictures")]
fn with_words_to_fit(book: &Book, section: &Section) -> Result<Section> {
    use super::sheet::{LEAST_PUZZLE_CELL, Sheet};
    use crate::generate::{Outline, word};

    // The size that shows every hole can be so many corridors over the least.
    const SPARE: f32 = 9.0;
    let most_pages = 2 * book.sections.iter().map(|section| section.count as usize + 2).sum::<usize>();
    let area = Sheet::new(book, book.trim, most_pages).puzzles(1, section.per_page).next().map(|slot| slot.maze());
    let corridors = area.map_or(0.0, |area| area.width.max(area.height)) / LEAST_PUZZLE_CELL - SPARE;
    let pixels = section.shapes.iter().map(|&shape| word::coarsest(shape)).min().unwrap_or(0) as f32;
    let mut section = section.clone();
    for outline in &mut section.outlines {
        if let Some(word) = &outline.word {
            *outline = Outline::word_within(&word.text, corridors * pixels)?;
        }
    }
    Ok(section)
}

/// Designs the puzzles that are only sketched.
pub(super) fn finish(puzzles: &mut [Puzzle], on_each: &mut dyn FnMut()) -> Result<()> {
    let workers = Workers::at_most(0, puzzles.iter().filter(|puzzle| puzzle.design.is_some()).count())?;
    let mut taken = HashSet::new();
    for batch in puzzles.chunks_mut(4 * workers.count()) {
        let levels = workers.map(batch, |(): &mut (), puzzle| puzzle.design.as_ref().map(Generator::generate));
        for (puzzle, level) in batch.iter_mut().zip(levels) {
            let (Some(generator), Some(level)) = (puzzle.design.take(), level) else { continue };
            puzzle.level = level?;
            let mut tries = 1;
            while puzzle.level.maze().is_some_and(|maze| !taken.insert(maze.planes().to_vec())) {
                if tries == MOST_TRIES {
                    return Err(scored::too_many().at(Place::Section(puzzle.section)));
                }
                puzzle.level = generator.clone().seed(generator.seed.wrapping_add(tries)).generate()?;
                tries += 1;
            }
            on_each();
        }
    }
    Ok(())
}
