//! Hexagons in a rectangle of positions.

use super::geometry::{Direction, Directions, Point};
use super::names::named_enum;

named_enum! {
    /// Which rows or columns of a map of hexagons are shifted by half a tile: the four offset layouts.
    ///
    /// ```
    /// use mazewright::{Direction, Point, Stagger};
    ///
    /// let hexagons = Stagger::OddRows;
    /// assert_eq!(hexagons.step((2, 1), Direction::SouthEast), Point::new(3, 2));
    /// assert_eq!(hexagons.axial((3, 2)), (2, 2));
    /// assert_eq!(Stagger::EvenColumns.position((2, 2)), Some(Point::new(2, 3)));
    /// ```
    #[derive(Default)]
    pub enum Stagger: "layout of hexagons" {
        /// A corner points up, and odd rows are shifted right.
        #[default]
        OddRows = "odd-rows",
        /// A corner points up, and even rows are shifted right.
        EvenRows = "even-rows",
        /// A side lies on top, and odd columns are shifted down.
        OddColumns = "odd-columns",
        /// A side lies on top, and even columns are shifted down.
        EvenColumns = "even-columns",
    }
}

impl Stagger {
    /// The axial coordinates `(q, r)` of a position. The position (0,0) is (0, 0).
    pub fn axial(self, at: impl Into<Point>) -> (i32, i32) {
        let at = at.into();
        let (x, y) = (i64::from(at.x), i64::from(at.y));
        if self.is_in_rows() { ((x - self.skew(y)) as i32, y as i32) } else { (x as i32, (y - self.skew(x)) as i32) }
    }

    /// The position at some [`axial`](Self::axial) coordinates. `None` above or to the left of every map.
    pub fn position(self, (q, r): (i32, i32)) -> Option<Point> {
        let (q, r) = (i64::from(q), i64::from(r));
        let (x, y) = if self.is_in_rows() { (q + self.skew(r), r) } else { (q, r + self.skew(q)) };
        Some(Point::new(x.try_into().ok()?, y.try_into().ok()?))
    }

    /// The number of steps between two hexagons, with nothing in the way.
    #[inline]
    pub fn distance(self, from: impl Into<Point>, to: impl Into<Point>) -> u64 {
        let (from, to) = (self.spot(from.into()), self.spot(to.into()));
        self.steps_across((from.0.abs_diff(to.0), from.1.abs_diff(to.1)))
    }

    /// The neighbour beyond a side. A step off the top or the left gives a point that is on no map.
    ///
    /// Two directions point at corners: north and south in rows, and east and west in columns. They give the neighbour
    /// in the same column or row.
    #[inline]
    pub fn step(self, from: impl Into<Point>, direction: Direction) -> Point {
        let from = from.into();
        from.step(self.in_array(from, direction))
    }

    /// How far the positions of a row or a column have drifted from its axial coordinates.
    fn skew(self, line: i64) -> i64 {
        (line + i64::from(self.shifts_even_lines())).div_euclid(2)
    }

    #[inline]
    pub(crate) const fn is_in_rows(self) -> bool {
        matches!(self, Self::OddRows | Self::EvenRows)
    }

    #[inline]
    pub(crate) const fn shifts_even_lines(self) -> bool {
        matches!(self, Self::EvenRows | Self::EvenColumns)
    }

    #[inline]
    pub(crate) fn is_shifted(self, at: Point) -> bool {
        let line = if self.is_in_rows() { at.y } else { at.x };
        (line % 2 == 0) == self.shifts_even_lines()
    }

    /// Where a hexagon lies, counted in half tiles along the lines that are shifted.
    #[inline]
    pub(crate) fn spot(self, at: Point) -> (i64, i64) {
        let (x, y) = (i64::from(at.x), i64::from(at.y));
        let shift = i64::from(self.is_shifted(at));
        if self.is_in_rows() { (2 * x + shift, y) } else { (x, 2 * y + shift) }
    }

    /// The steps across a gap between [spots](Self::spot).
    #[inline]
    pub(crate) fn steps_across(self, (across, down): (u64, u64)) -> u64 {
        let (halves, lines) = if self.is_in_rows() { (across, down) } else { (down, across) };
        lines + halves.saturating_sub(lines) / 2
    }

    /// The six headings.
    #[inline]
    pub(crate) const fn sides(self) -> Directions {
        let corner = if self.is_in_rows() { Direction::North } else { Direction::East };
        Directions::ALL.without(corner).without(corner.opposite())
    }

    /// The directions in which the six neighbours lie in the array.
    #[inline]
    pub(crate) fn neighbours(self, at: Point) -> Directions {
        let forward = if self.is_in_rows() { Direction::East } else { Direction::South };
        let lean = if self.is_shifted(at) { forward } else { forward.opposite() };
        Directions::STRAIGHT.with(lean.turned(1)).with(lean.turned(7))
    }

    /// The heading of the step in a direction in the array. A heading stays as it is.
    #[inline]
    pub(crate) fn heading(self, from: Point, side: Direction) -> Direction {
        let leads_there = |&heading: &Direction| self.in_array(from, heading) == side;
        if self.sides().has(side) { side } else { self.sides().find(leads_there).unwrap_or(side) }
    }

    /// The headings of the steps in some directions in the array.
    pub(crate) fn headings(self, from: Point, in_array: Directions) -> Directions {
        self.sides().filter(|&side| in_array.has(self.in_array(from, side))).collect()
    }

    /// The direction in the array of a step with this heading.
    #[inline]
    pub(crate) fn in_array(self, from: Point, heading: Direction) -> Direction {
        if self.neighbours(from).has(heading) {
            return heading;
        }
        let (dx, dy) = heading.delta();
        match self.is_in_rows() {
            true if dy < 0 => Direction::North,
            true => Direction::South,
            false if dx < 0 => Direction::West,
            false => Direction::East,
        }
    }
}
