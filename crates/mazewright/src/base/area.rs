//! Rectangles of positions.

use super::geometry::{Direction, Directions, Point};

/// A rectangle of positions, with both its corners.
///
/// ```
/// use mazewright::Area;
///
/// let room = Area::new((2, 1), (5, 3));
/// assert_eq!((room.width(), room.height()), (4, 3));
/// assert!(room.contains((5, 3)) && room.points().count() == 12);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Area {
    pub(crate) low: Point,
    pub(crate) high: Point,
}

impl Area {
    /// The directions in which a step from one of its positions leaves it.
    #[inline(always)]
    pub(crate) fn outward(self, at: Point) -> Directions {
        let beyond = |is_last: bool, side: Direction| u8::from(is_last) * 0b1000_0011_u8.rotate_left(side as u32);
        let across = beyond(at.x == self.low.x, Direction::West) | beyond(at.x == self.high.x, Direction::East);
        Directions(
            across | beyond(at.y == self.low.y, Direction::North) | beyond(at.y == self.high.y, Direction::South),
        )
    }

    /// The rectangle between two opposite corners.
    pub fn new(corner: impl Into<Point>, opposite: impl Into<Point>) -> Self {
        Self::at(corner.into()).with(opposite.into())
    }

    /// The first position.
    pub fn top_left(self) -> Point {
        self.low
    }

    /// The last position.
    pub fn bottom_right(self) -> Point {
        self.high
    }

    /// The middle position, or of several the first.
    pub fn centre(self) -> Point {
        Point::new(self.low.x.midpoint(self.high.x), self.low.y.midpoint(self.high.y))
    }

    /// The number of columns.
    #[inline]
    pub fn width(self) -> u32 {
        (self.high.x - self.low.x).saturating_add(1)
    }

    /// The number of rows.
    #[inline]
    pub fn height(self) -> u32 {
        (self.high.y - self.low.y).saturating_add(1)
    }

    /// Whether a position lies in it.
    pub fn contains(self, at: impl Into<Point>) -> bool {
        self.gap(at.into()) == (0, 0)
    }

    /// Every position, in reading order.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (self.low.y..=self.high.y).flat_map(move |y| (self.low.x..=self.high.x).map(move |x| Point::new(x, y)))
    }

    #[inline]
    pub(crate) fn at(point: Point) -> Self {
        Self { low: point, high: point }
    }

    /// The least area that holds this one and a point.
    #[inline]
    pub(crate) fn with(self, point: Point) -> Self {
        let low = Point::new(self.low.x.min(point.x), self.low.y.min(point.y));
        let high = Point::new(self.high.x.max(point.x), self.high.y.max(point.y));
        Self { low, high }
    }

    /// The columns and the rows from a point to the nearest position of the area.
    #[inline]
    pub(crate) fn gap(self, from: Point) -> (u32, u32) {
        from.gap(Point::new(from.x.min(self.high.x).max(self.low.x), from.y.min(self.high.y).max(self.low.y)))
    }

    /// The same in moves of a chess king.
    #[inline]
    pub(crate) fn moves_from(self, from: Point) -> u32 {
        let (columns, rows) = self.gap(from);
        columns.max(rows)
    }
}
