//! Positions and compass directions.

use std::fmt;
use std::ops::BitAnd;

/// A position, counted from 0 with the origin at the top left.
///
/// Functions that take `impl Into<Point>` also take a plain `(x, y)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
// The C library reads its callers' lists as these.
#[repr(C)]
pub struct Point {
    /// The column.
    pub x: u32,
    /// The row.
    pub y: u32,
}

impl Point {
    /// The point in column `x` of row `y`.
    pub const fn new(x: u32, y: u32) -> Self {
        Self { x, y }
    }

    /// The next tile in `direction`. A step off the top or the left gives a point that is on no map.
    #[inline]
    #[must_use]
    pub fn step(self, direction: Direction) -> Self {
        self.advance(direction, 1)
    }

    /// The direction in which `other` lies, by the signs of the differences. `None` for the same point.
    #[inline]
    pub fn direction_to(self, other: Point) -> Option<Direction> {
        use Direction::*;
        const BY_SIGNS: [[Option<Direction>; 3]; 3] = [
            [Some(NorthWest), Some(North), Some(NorthEast)],
            [Some(West), None, Some(East)],
            [Some(SouthWest), Some(South), Some(SouthEast)],
        ];
        BY_SIGNS[(other.y.cmp(&self.y) as i8 + 1) as usize][(other.x.cmp(&self.x) as i8 + 1) as usize]
    }

    #[inline(always)]
    pub(crate) fn advance(self, direction: Direction, steps: u32) -> Self {
        let (dx, dy) = direction.delta();
        self.shifted(dx.wrapping_mul(steps as i32), dy.wrapping_mul(steps as i32))
    }

    #[inline]
    pub(crate) fn shifted(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x.wrapping_add_signed(dx), self.y.wrapping_add_signed(dy))
    }

    /// The columns and the rows between two points.
    #[inline]
    pub(crate) fn gap(self, other: Point) -> (u32, u32) {
        (self.x.abs_diff(other.x), self.y.abs_diff(other.y))
    }

    /// Every point of a rectangle, in reading order.
    pub(crate) fn all(width: u32, height: u32) -> impl Iterator<Item = Point> + Clone {
        let mut next = Point::new(0, if width == 0 { height } else { 0 });
        std::iter::from_fn(move || {
            let at = next;
            next = if at.x + 1 < width { Point::new(at.x + 1, at.y) } else { Point::new(0, at.y.saturating_add(1)) };
            (at.y < height).then_some(at)
        })
    }
}

impl From<(u32, u32)> for Point {
    fn from((x, y): (u32, u32)) -> Self {
        Self::new(x, y)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.x, self.y)
    }
}

/// A compass direction. North is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Direction {
    /// Up.
    North,
    /// Up and right.
    NorthEast,
    /// Right.
    East,
    /// Down and right.
    SouthEast,
    /// Down.
    South,
    /// Down and left.
    SouthWest,
    /// Left.
    West,
    /// Up and left.
    NorthWest,
}

impl Direction {
    /// All eight directions, clockwise from north.
    pub const ALL: [Direction; 8] = {
        use Direction::*;
        [North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest]
    };

    /// The four straight directions, clockwise from north.
    pub const STRAIGHT: [Direction; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The change in `x` and `y` that one step makes.
    #[inline]
    pub const fn delta(self) -> (i32, i32) {
        const DELTAS: &[(i32, i32); 8] = &[(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
        DELTAS[self as usize]
    }

    /// The way back.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        self.turned(4)
    }

    #[inline]
    pub(crate) const fn is_diagonal(self) -> bool {
        self as u8 & 1 == 1
    }

    /// This direction turned clockwise by some eighths of a circle.
    #[inline]
    pub(crate) const fn turned(self, eighths: u8) -> Self {
        Self::from_index(self as u8 + eighths)
    }

    /// The direction numbered by the low three bits of `index`.
    #[inline]
    pub(crate) const fn from_index(index: u8) -> Self {
        match index & 7 {
            0 => Self::North,
            1 => Self::NorthEast,
            2 => Self::East,
            3 => Self::SouthEast,
            4 => Self::South,
            5 => Self::SouthWest,
            6 => Self::West,
            _ => Self::NorthWest,
        }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];
        f.pad(names[*self as usize])
    }
}

/// A set of directions, one bit each. Iterates clockwise from north.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Directions(pub(crate) u8);

impl Directions {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const STRAIGHT: Self = Self(0b0101_0101);
    pub(crate) const ALL: Self = Self(u8::MAX);

    #[inline]
    pub(crate) const fn has(self, direction: Direction) -> bool {
        self.0 >> direction as u8 & 1 == 1
    }

    #[inline]
    pub(crate) const fn with(self, direction: Direction) -> Self {
        Self(self.0 | 1 << direction as u8)
    }

    #[inline]
    pub(crate) const fn without(self, direction: Direction) -> Self {
        Self(self.0 & !(1 << direction as u8))
    }

    #[inline]
    pub(crate) const fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl BitAnd for Directions {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Iterator for Directions {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        if self.is_empty() {
            return None;
        }
        let first = self.0.trailing_zeros() as u8;
        self.0 &= self.0 - 1;
        Some(Direction::from_index(first))
    }
}

impl FromIterator<Direction> for Directions {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Direction>>(directions: I) -> Self {
        directions.into_iter().fold(Self::NONE, Self::with)
    }
}
