//! The order in which the lockstep rule tries the sides of a tile.

use std::hint::select_unpredictable;

use crate::base::geometry::{Direction, Directions, Point};

/// The straight line between a route's ends, as a walk back from the goal follows it.
pub(crate) struct Line {
    pub(crate) start: Point,
    span: (i64, i64),
    has_diagonals: bool,
    /// The signs of the way to the start from the last tile, which seldom change. What follows is for those.
    signs: (i64, i64),
    /// The step across toward the start, the step up or down, and both at once; and what each adds to a tile's
    /// distance from the line.
    ways: [(Direction, i64); 3],
}

impl Line {
    pub(crate) fn new(start: Point, end: Point, has_diagonals: bool) -> Self {
        let span = (i64::from(end.x) - i64::from(start.x), i64::from(end.y) - i64::from(start.y));
        Self { start, span, has_diagonals, signs: (0, 0), ways: [(Direction::North, 0); 3] }
    }

    /// The first in the rule's order, of some sides of a tile. There must be one.
    #[inline(always)]
    pub(crate) fn first_of(&mut self, sides: Directions, at: Point) -> Direction {
        let (x, y) = (i64::from(self.start.x) - i64::from(at.x), i64::from(self.start.y) - i64::from(at.y));
        if (x.signum(), y.signum()) != self.signs {
            self.face((x.signum(), y.signum()));
        }
        let off_line = y * self.span.0 - x * self.span.1;
        let after = |way: usize| (self.ways[way].0, (off_line + self.ways[way].1).abs());
        let nearer =
            |one: (Direction, i64), other: (Direction, i64)| select_unpredictable(one.1 <= other.1, one, other);
        let (wanted, _) = nearer(after(2), nearer(after(0), after(1)));
        NEAREST[wanted as usize][usize::from(sides.0)]
    }

    #[inline(never)]
    fn face(&mut self, (dx, dy): (i64, i64)) {
        let way = |dx: i64, dy: i64| {
            let direction = Point::new(1, 1).direction_to(Point::new((1 + dx) as u32, (1 + dy) as u32))?;
            Some((direction, dx * self.span.1 - dy * self.span.0))
        };
        let Some(across) = way(dx, 0).or(way(0, dy)) else { return };
        let both = way(dx, dy).filter(|_| self.has_diagonals);
        self.ways = [across, way(0, dy).unwrap_or(across), both.unwrap_or(across)];
        self.signs = (dx, dy);
    }
}

/// For each direction and each set of them, the one of the set that turns least from it, with right before left.
static NEAREST: [[Direction; 256]; 8] = {
    let (mut table, mut entry) = ([[Direction::North; 256]; 8], 0);
    while entry < 8 * 256 * 8 {
        let (wanted, sides) = (entry / (256 * 8), entry / 8 % 256);
        let side = Direction::from_index(wanted as u8 + [4, 5, 3, 6, 2, 7, 1, 0][entry % 8]);
        if Directions(sides as u8).has(side) {
            table[wanted][sides] = side;
        }
        entry += 1;
    }
    table
};
