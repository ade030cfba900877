//! Choosing a booklet's puzzles by their measured difficulty. It is all in integers, because seeds depend on it.

use super::Book;
use crate::analysis::difficulty;
use crate::base::error::{Error, Result};
use crate::base::rng::Random;
use crate::base::setting::{Setting, settings};
use crate::generate::{Algorithm, Ends, Generator};
use crate::map::level::Level;
use crate::map::maze::topology::Shape;

/// The difficulty score that each level from 1 to 10 stands for.
pub(super) const SCORES: [u64; 10] = [12, 22, 34, 48, 64, 84, 108, 136, 170, 210];
const CANDIDATES: usize = 14;
/// In cells across. The largest still has corridors of about 3 mm, and a mask needs enough cells to show its outline.
const SIZES: (u32, u32) = (5, 56);
const LEAST_MASKED: u32 = 14;
const SEEDS: u64 = 3;

pub(super) struct Puzzle {
    pub(super) level: Level,
    pub(super) score: u64,
}

impl Puzzle {
    /// The level from 1 to 10 whose score is nearest.
    pub(super) fn rating(&self) -> usize {
        1 + (0..SCORES.len()).min_by_key(|&index| SCORES[index].abs_diff(self.score)).unwrap_or(0)
    }
}

pub(super) fn choose(book: &Book) -> Result<Vec<Puzzle>> {
    let mut rng = Random::new(book.seed, SEEDS);
    let mut puzzles = Vec::<Puzzle>::new();
    let [first, last] = [book.difficulty.start(), book.difficulty.end()].map(|&level| u64::from(level - 1));
    for index in 0..book.count {
        // The level rises evenly, in hundredths, and the score follows it between the levels' own.
        let level = 100 * first + 100 * (last - first) * u64::from(index) / u64::from(book.count - 1).max(1);
        let below = SCORES[level as usize / 100];
        let above = SCORES[level.div_ceil(100) as usize];
        let shape = book.shapes[index as usize % book.shapes.len()];
        puzzles.push(nearest(book, shape, below + (above - below) * (level % 100) / 100, &puzzles, &mut rng)?);
    }
    if first < last {
        puzzles.sort_by_key(|puzzle| puzzle.score);
    }
    Ok(puzzles)
}

/// The new puzzle that comes nearest a score. Each candidate's score steers the size of the next.
fn nearest(book: &Book, shape: Shape, target: u64, taken: &[Puzzle], rng: &mut Random) -> Result<Puzzle> {
    let mut least = if book.mask.is_some() { LEAST_MASKED } else { SIZES.0 };
    let mut size = 4 + target as u32 / 5;
    let mut best = None::<Puzzle>;
    let mut tried = 0;
    loop {
        size = size.clamp(least, SIZES.1);
        let level = match generator(book, shape, size).seed(rng.bits()).generate() {
            Ok(level) => level,
            // A thin mask holds together only at larger sizes.
            Err(error) if error.options().contains(&Setting::Size) => {
                if size == SIZES.1 {
                    return Err(Error::invalid("the mask is too thin to hold together at any size that fits a page")
                        .with_fix("draw its shape with thicker lines")
                        .with_settings(settings!(Mask)));
                }
                least = size + 1;
                continue;
            }
            Err(error) => return Err(error),
        };
        let score = difficulty(&level)?.unwrap_or(0);
        let is_new = !taken.iter().any(|puzzle| puzzle.score == score && puzzle.level == level);
        if is_new && best.as_ref().is_none_or(|best| score.abs_diff(target) < best.score.abs_diff(target)) {
            best = Some(Puzzle { level, score });
        }
        tried += 1;
        if let Some(best) = best.take_if(|best| tried >= CANDIDATES || 30 * best.score.abs_diff(target) <= target) {
            return Ok(best);
        }
        if tried >= 10 * CANDIDATES {
            return Err(Error::invalid("this mask does not allow so many different puzzles")
                .with_fix("ask for fewer")
                .with_settings(settings!(Count)));
        }
        size = (u64::from(size) * (2 * score + target) / (3 * score).max(1))
            .clamp(u64::from(size) * 3 / 4, u64::from(size) * 5 / 4 + 1) as u32;
    }
}

/// A maze about `size` corridors wide, in the proportions of the page or of the mask.
fn generator(book: &Book, shape: Shape, size: u32) -> Generator {
    let (wide, high) = book.mask.as_ref().map_or((5, 6), |mask| (u64::from(mask.width()), u64::from(mask.height())));
    // In hundredths of a corridor, how wide a column and how high a row is.
    let (column, row) = match shape {
        Shape::Hex => (100, 87),
        Shape::Triangle => (70, 121),
        _ => (100, 100),
    };
    let cells =
        |side: u64, pitch: u64| (u64::from(size) * side * 600 / ((6 * wide).max(5 * high) * pitch)).max(2) as u32;
    let generator =
        Generator::new(Algorithm::GrowingTree, cells(wide, column), cells(high, row)).shape(shape).ends(Ends::Border);
    match &book.mask {
        Some(mask) => generator.mask(mask.clone()),
        None => generator,
    }
}

#[cfg(test)]
mod tests {
    use std::fmt::Write;

    use super::*;
    use crate::map::grid::Grid;

    fn checksum(book: &Book) -> u32 {
        let mut text = String::new();
        for Puzzle { level, score } in choose(book).unwrap() {
            let maze = level.maze().unwrap();
            write!(text, "{} {score} {} {}", maze.shape(), level.start().unwrap(), level.goals()[0]).unwrap();
            for at in maze.cells() {
                for (_, next) in maze.passages(at) {
                    write!(text, " {at}{next}").unwrap();
                }
            }
        }
        crc32fast::hash(text.as_bytes())
    }

    /// A seed gives the same booklet for ever. These checksums must never change.
    #[test]
    fn a_seed_keeps_its_puzzles() {
        let diamond = Grid::from_fn(21, 21, |at| at.x.abs_diff(10) + at.y.abs_diff(10) <= 10).unwrap();
        let books = [
            Book::new(12),
            Book::new(8).difficulty(1..=10).shapes(&[Shape::Square, Shape::Hex, Shape::Triangle, Shape::Circle]),
            Book::new(3).difficulty(4..=4).shapes(&[Shape::Square, Shape::Hex, Shape::Triangle]).mask(diamond),
        ];
        let checksums = books.map(|book| [1, u64::MAX].map(|seed| checksum(&book.clone().seed(seed))));
        assert_eq!(checksums, [[2038032195, 3103603484], [1913853230, 2031760769], [223872935, 1120844941]]);
    }
}
