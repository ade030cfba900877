//! The size of a designed puzzle of each level.

use crate::generate::outline::{Kind, Outline};
use crate::map::maze::topology::Shape;

/// About how many cells each level from 1 to 10 has. Level 9 is 30x40.
pub(crate) const CELLS: [u64; 10] = [30, 63, 108, 192, 300, 432, 638, 910, 1200, 1728];
/// In corridors: the longest side that leaves a pencil room on a small page, and what an outline needs to show.
const LONGEST: u64 = 54;
const LEAST_OUTLINED: u64 = 9;
const LEAST_PIECE: u64 = 12;

/// The columns and the rows, for a page of these proportions. An outline has its own.
pub(crate) fn size(difficulty: u8, shape: Shape, outline: Option<&Outline>, page: (u32, u32)) -> (u32, u32) {
    let cells = CELLS[usize::from(difficulty).clamp(1, CELLS.len()) - 1];
    if shape == Shape::Circle {
        let across = (cells * 145 / 100).isqrt() as u32;
        return (across, across);
    }
    let (column, row) = shape.pitch();
    let (wide, high) = outline.map_or(page, |outline| (outline.mask.width(), outline.mask.height()));
    let [wide, high] = [wide, high].map(|side| u64::from(side.max(1)));
    let longer = wide.max(high);
    let filled = outline.map_or(wide * high, |outline| outline.mask.open_bits().count_ones().max(1) as u64);
    let least = match outline.map(|outline| outline.kind) {
        None | Some(Kind::Triangle | Kind::Hexagon) => 0,
        Some(Kind::Tiles | Kind::Picture) => LEAST_OUTLINED,
        Some(Kind::Pieces) => LEAST_OUTLINED.max(LEAST_PIECE * longer / wide.min(high)),
    };
    let squared = u128::from(cells * column * row) * u128::from(longer).pow(2) / u128::from(filled);
    let length = (squared.isqrt() as u64).max(100 * least).min(100 * LONGEST);
    let count = |side: u64, pitch: u64| ((length * side / longer + pitch / 2) / pitch).max(2) as u32;
    (count(wide, column), count(high, row))
}
