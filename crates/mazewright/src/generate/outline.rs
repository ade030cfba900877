//! The shapes that a maze can fill.

use std::sync::Arc;

use super::word::Word;
use crate::base::geometry::Point;
use crate::map::grid::Grid;
use crate::map::maze::topology::Shape;

/// The most cells across that a picture gets, unless a size is given.
const PICTURE_CELLS: u64 = 40;
/// One in pieces gets more, until it is so many cells high or so many long.
const PIECES_CELLS: (u64, u64) = (14, 160);
/// The size of a built-in polygon, in tiles. Both are as wide as this, and √3/2 of it high.
const POLYGON: (u32, u32) = (485, 420);

/// A shape for a maze to fill. See [`Generator::outline`](crate::Generator::outline).
///
/// It is built in, or comes from [`Reader::read_outline`](crate::Reader::read_outline), or from a [`Grid`] whose open
/// tiles are the shape.
#[derive(Clone, Debug)]
pub struct Outline {
    pub(crate) mask: Arc<Grid>,
    pub(crate) kind: Kind,
    pub(crate) warnings: Vec<String>,
    pub(crate) word: Option<Arc<Word>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "pictures"), expect(dead_code, reason = "only pictures have pixels"))]
pub(crate) enum Kind {
    /// Each tile is meant as a cell.
    Tiles,
    Picture,
    /// A picture in several pieces, such as letters, which get corridors between them.
    Pieces,
    Triangle,
    Hexagon,
}

impl From<Grid> for Outline {
    fn from(mask: Grid) -> Self {
        Self::of(mask, Kind::Tiles)
    }
}

impl Outline {
    pub(crate) fn of(mask: Grid, kind: Kind) -> Self {
        Self { mask: Arc::new(mask), kind, warnings: Vec::new(), word: None }
    }

    /// A triangle that points up. Hexagons and triangles fill it exactly, in as many rows as the maze has.
    pub fn triangle() -> Self {
        Self::polygon(Kind::Triangle, |y| y)
    }

    /// A hexagon with a side at the top. Hexagons and triangles fill it exactly, in about as many rows as the maze has.
    pub fn hexagon() -> Self {
        Self::polygon(Kind::Hexagon, |y| POLYGON.1 / 2 + y.min(POLYGON.1 - 1 - y))
    }

    /// `span` is the width of a row, where the whole width counts as much as the height.
    fn polygon(kind: Kind, span: impl Fn(u32) -> u32) -> Self {
        let (width, height) = POLYGON;
        let mask = Grid::from_fn(width, height, |at| 2 * at.x.abs_diff(width / 2) * height <= span(at.y) * width);
        Self::of(mask.expect("the size is within the limits"), kind)
    }

    /// What was dropped, filled in or joined when it was read.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The columns and the rows of a maze that keeps its proportions. A text has a cell for each character.
    pub fn usual_size(&self, shape: Shape) -> (u32, u32) {
        if let Some(word) = &self.word {
            return word.usual_size(shape);
        }
        let sides = [self.mask.width(), self.mask.height()].map(u64::from);
        let longest = sides[0].max(sides[1]);
        let cells = match self.kind {
            Kind::Tiles if shape == Shape::Triangle => return (3 * self.mask.width(), 2 * self.mask.height()),
            Kind::Tiles => longest,
            Kind::Picture => PICTURE_CELLS,
            Kind::Pieces => (PIECES_CELLS.0 * longest / sides[0].min(sides[1])).clamp(PICTURE_CELLS, PIECES_CELLS.1),
            Kind::Triangle | Kind::Hexagon => PICTURE_CELLS / 2,
        };
        let [width, height] = sides.map(|side| (side * cells.min(longest)).div_ceil(longest) as u32);
        if shape == Shape::Triangle { (width * 10 / 7, (height * 5).div_ceil(6)) } else { (width, height) }
    }

    /// The cells of a built-in polygon, if it has exact ones of this shape.
    pub(super) fn exact(&self, shape: Shape, rows: u32) -> Option<Exact> {
        let (rows, top) = match (self.kind, shape) {
            (Kind::Triangle, Shape::Hex | Shape::Triangle) => (rows, 0),
            (Kind::Hexagon, Shape::Hex) => (rows | 1, rows / 2),
            (Kind::Hexagon, Shape::Triangle) => (rows.next_multiple_of(2), rows.div_ceil(2)),
            _ => return None,
        };
        let mut exact = Exact { shape, rows, top, narrows: self.kind == Kind::Hexagon, middle: 0 };
        let widest = exact.reach(rows - 1).max(exact.reach(rows / 2));
        // The top row begins in an even place: with a triangle that points up, or a hexagon that is not shifted.
        exact.middle = widest + (widest - top) % 2;
        Some(exact)
    }

    /// The picture to draw round a maze of this size, if it is fine enough to show more than the cells do.
    pub(super) fn silhouette(&self, shape: Shape, (width, height): (u32, u32)) -> Option<Arc<Grid>> {
        let is_fine = self.mask.width() >= 2 * width && self.mask.height() >= 2 * height;
        (self.kind != Kind::Tiles && is_fine && self.exact(shape, height).is_none()).then(|| self.mask.clone())
    }
}

/// A polygon in places along its rows: a triangle takes one place, and a hexagon two.
pub(super) struct Exact {
    shape: Shape,
    rows: u32,
    /// How far the first row reaches from the middle. Each row reaches one place more, or less where it narrows.
    top: u32,
    narrows: bool,
    middle: u32,
}

impl Exact {
    fn reach(&self, y: u32) -> u32 {
        self.top + if self.narrows { y.min(self.rows - 1 - y) } else { y }
    }

    pub(super) fn size(&self) -> (u32, u32) {
        let last = self.middle + self.reach(self.rows - 1).max(self.reach(self.rows / 2));
        (1 + if self.shape == Shape::Hex { last / 2 } else { last }, self.rows)
    }

    pub(super) fn has(&self, at: Point) -> bool {
        let place = if self.shape == Shape::Hex { 2 * at.x + at.y % 2 } else { at.x };
        place.abs_diff(self.middle) <= self.reach(at.y)
    }
}
