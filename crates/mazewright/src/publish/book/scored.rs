//! Picking puzzles by their measured difficulty. It is all in integers, because seeds depend on it.

use super::section::Section;
use crate::analysis::Solved;
use crate::base::error::{Error, Result};
use crate::base::rng::Random;
use crate::base::setting::Setting;
use crate::generate::{Algorithm, Ends, Generator};
use crate::map::level::Level;

/// The difficulty score that each level from 1 to 10 stands for.
const SCORES: [u64; 10] = [12, 22, 34, 48, 64, 84, 108, 136, 170, 210];
const CANDIDATES: usize = 14;
/// In cells across. The largest still has corridors of about 3 mm, and a mask needs enough cells to show its outline.
const SIZES: (u32, u32) = (5, 56);
const LEAST_MASKED: u32 = 14;

pub(super) struct Scored {
    pub(super) level: Level,
    pub(super) score: u64,
}

/// The level from 1 to 10 whose score is nearest.
pub(super) fn rating(score: u64) -> u8 {
    1 + (0..SCORES.len()).min_by_key(|&index| SCORES[index].abs_diff(score)).unwrap_or(0) as u8
}

pub(super) fn too_many() -> Error {
    Error::of_setting("this mask does not allow so many different puzzles", "ask for fewer", &[Setting::Count])
}

/// `on_each` is called after each puzzle.
pub(super) fn choose(section: &Section, rng: &mut Random, on_each: &mut dyn FnMut()) -> Result<Vec<Scored>> {
    let mut puzzles = Vec::new();
    let [first, last] = [section.difficulty.start(), section.difficulty.end()].map(|&level| u64::from(level - 1));
    for index in 0..section.count {
        // The level rises evenly, in hundredths, and the score follows it between the levels' own.
        let level = 100 * first + 100 * (last - first) * u64::from(index) / u64::from(section.count - 1).max(1);
        let below = SCORES[level as usize / 100];
        let above = SCORES[level.div_ceil(100) as usize];
        puzzles.push(nearest(section, index, below + (above - below) * (level % 100) / 100, &puzzles, rng)?);
        on_each();
    }
    if first < last {
        puzzles.sort_by_key(|puzzle| puzzle.score);
    }
    Ok(puzzles)
}

/// The new puzzle that comes nearest a score. Each candidate's score steers the size of the next.
fn nearest(section: &Section, index: u32, target: u64, taken: &[Scored], rng: &mut Random) -> Result<Scored> {
    let mut least = if section.outline_of(index).is_some() { LEAST_MASKED } else { SIZES.0 };
    let mut size = 4 + target as u32 / 5;
    let mut best = None::<Scored>;
    let mut tried = 0;
    loop {
        size = size.clamp(least, SIZES.1);
        let level = match generator(section, index, size).seed(rng.bits()).generate() {
            Ok(level) => level,
            // A thin mask holds together only at larger sizes.
            Err(error) if error.options().contains(&Setting::Size) => {
                if size == SIZES.1 {
                    return Err(Error::invalid("the mask is too thin to hold together at any size that fits a page")
                        .with_fix("draw its shape with thicker lines")
                        .with_settings(&[Setting::Mask]));
                }
                least = size + 1;
                continue;
            }
            Err(error) => return Err(error),
        };
        let score = Solved::of(&level)?.map_or(0, |solved| solved.difficulty());
        let is_new = !taken.iter().any(|puzzle| puzzle.score == score && puzzle.level == level);
        if is_new && best.as_ref().is_none_or(|best| score.abs_diff(target) < best.score.abs_diff(target)) {
            best = Some(Scored { level, score });
        }
        tried += 1;
        if let Some(best) = best.take_if(|best| tried >= CANDIDATES || 30 * best.score.abs_diff(target) <= target) {
            return Ok(best);
        }
        if tried >= 10 * CANDIDATES {
            return Err(too_many());
        }
        size = (u64::from(size) * (2 * score + target) / (3 * score).max(1))
            .clamp(u64::from(size) * 3 / 4, u64::from(size) * 5 / 4 + 1) as u32;
    }
}

/// A maze about `size` corridors wide, in the proportions of the page or of the mask.
fn generator(section: &Section, index: u32, size: u32) -> Generator {
    let shape = section.shape_of(index);
    let outline = section.outline_of(index);
    let (wide, high) =
        outline.map_or((5, 6), |outline| (u64::from(outline.mask.width()), u64::from(outline.mask.height())));
    let (column, row) = shape.pitch();
    let cells =
        |side: u64, pitch: u64| (u64::from(size) * side * 600 / ((6 * wide).max(5 * high) * pitch)).max(2) as u32;
    let generator = Generator::new(Algorithm::GrowingTree, cells(wide, column), cells(high, row))
        .shape(shape)
        .ends(Ends::Border)
        .weave(section.weave_of(shape));
    match outline {
        Some(outline) => generator.outline(outline.clone()),
        None => generator,
    }
}
