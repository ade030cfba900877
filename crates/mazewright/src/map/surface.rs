//! How tiles lie beside each other: as squares or hexagons, on floors, and across the edges of the map.

use crate::base::area::Area;
use crate::base::geometry::{Direction, Directions, Point};
use crate::base::moves::Moves;
use crate::base::names::named_enum;
use crate::base::stagger::Stagger;
use crate::store::layout::Layout;

named_enum! {
    /// Which opposite edges of a [`Grid`](crate::Grid) are joined.
    #[derive(Default)]
    pub enum Wrap: "way to wrap" {
        /// Neither pair.
        #[default]
        None = "none",
        /// The left and the right, as on a cylinder.
        X = "x",
        /// The top and the bottom.
        Y = "y",
        /// Both pairs, as on a torus.
        XY = "xy",
    }
}

impl Wrap {
    #[inline]
    pub(crate) fn joins_sides(self) -> bool {
        matches!(self, Self::X | Self::XY)
    }

    #[inline]
    pub(crate) fn joins_ends(self) -> bool {
        matches!(self, Self::Y | Self::XY)
    }
}

/// A place on the plane that the map is unrolled on. For hexagons it counts as [`Stagger::spot`] does.
pub(crate) type Spot = (i64, i64);

#[derive(Clone, Copy)]
pub(crate) struct Surface {
    pub(crate) layout: Layout,
    pub(crate) stagger: Option<Stagger>,
    pub(crate) wrap: Wrap,
    /// The rows of one floor.
    pub(crate) rows: u32,
    /// The first row of the floor that [spots](Self::tile) are on.
    pub(crate) top: u32,
}

impl Surface {
    #[inline]
    pub(crate) fn new(layout: Layout, wrap: Wrap, rows: u32, moves: Moves) -> Self {
        Self { layout, stagger: moves.stagger(), wrap, rows, top: 0 }
    }

    /// Whether it is one floor with no joined edge.
    #[inline]
    pub(crate) fn is_flat(self) -> bool {
        self.wrap == Wrap::None && self.rows == self.layout.height
    }

    #[inline]
    pub(crate) fn floor(self, at: Point) -> u32 {
        if at.y < self.rows { 0 } else { at.y / self.rows }
    }

    /// The same surface, for spots on the floor of a tile.
    #[inline]
    pub(crate) fn on_floor_of(self, at: Point) -> Self {
        Self { top: self.floor(at) * self.rows, ..self }
    }

    /// The position so many columns and rows away. Past an edge of its floor that is not joined, it is off the map.
    #[inline]
    pub(crate) fn shifted(self, at: Point, dx: i32, dy: i32) -> Point {
        let moved = at.shifted(dx, dy);
        if self.is_flat() {
            return moved;
        }
        let floor = self.on_floor_of(at);
        if moved.x < self.layout.width && moved.y.wrapping_sub(floor.top) < self.rows {
            return moved;
        }
        floor.wrapped(i64::from(at.x) + i64::from(dx), i64::from(at.y) + i64::from(dy))
    }

    fn wrapped(self, x: i64, y: i64) -> Point {
        let along = |place: i64, first: u32, size: u32, is_joined: bool| match place - i64::from(first) {
            place if is_joined => first + place.rem_euclid(size.into()) as u32,
            place if (0..size.into()).contains(&place) => first + place as u32,
            _ => u32::MAX,
        };
        Point::new(
            along(x, 0, self.layout.width, self.wrap.joins_sides()),
            along(y, self.top, self.rows, self.wrap.joins_ends()),
        )
    }

    /// A tile and those round it that are on the map.
    pub(crate) fn around(self, at: Point) -> impl Iterator<Item = Point> {
        let all = Point::all(3, 3).map(move |part| self.shifted(at, part.x as i32 - 1, part.y as i32 - 1));
        all.filter(move |&at| self.layout.contains(at))
    }

    /// The headings in which a tile has a side.
    #[inline]
    pub(crate) fn sides(self) -> Directions {
        self.stagger.map_or(Directions::STRAIGHT, |stagger| stagger.sides())
    }

    /// The heading of the step in a direction in the array.
    #[inline]
    pub(crate) fn heading(self, from: Point, side: Direction) -> Direction {
        self.stagger.map_or(side, |stagger| stagger.heading(from, side))
    }

    /// The direction in the array of a step with this heading.
    #[inline]
    pub(crate) fn in_array(self, from: Point, heading: Direction) -> Direction {
        self.stagger.map_or(heading, |stagger| stagger.in_array(from, heading))
    }

    #[inline]
    pub(crate) fn step(self, from: Point, heading: Direction) -> Point {
        let (dx, dy) = self.in_array(from, heading).delta();
        self.shifted(from, dx, dy)
    }

    /// The directions in the array in which other tiles may touch this one.
    #[inline]
    pub(crate) fn neighbours(self, at: Point) -> Directions {
        let mut around = self.stagger.map_or(Directions::ALL, |stagger| stagger.neighbours(at));
        // On a ring of one tile, a step would come back to where it began.
        let is_narrow = self.wrap.joins_sides() && self.layout.width == 1;
        let is_low = self.wrap.joins_ends() && self.rows == 1;
        if is_narrow {
            around = around.without(Direction::East).without(Direction::West);
        }
        if is_low {
            around = around.without(Direction::North).without(Direction::South);
        }
        if is_narrow && is_low { Directions::NONE } else { around }
    }

    /// The directions in the array that lead off a tile's floor, or across a joined edge.
    #[inline]
    pub(crate) fn outward(self, at: Point) -> Directions {
        let top = self.floor(at) * self.rows;
        Area { low: Point::new(0, top), high: Point::new(self.layout.width - 1, top + self.rows - 1) }.outward(at)
    }

    /// Whether a step from here can cross a joined edge.
    #[inline]
    pub(crate) fn is_at_seam(self, at: Point) -> bool {
        let outward = self.outward(at);
        self.wrap.joins_sides() && (outward.has(Direction::West) || outward.has(Direction::East))
            || self.wrap.joins_ends() && (outward.has(Direction::North) || outward.has(Direction::South))
    }

    #[inline]
    pub(crate) fn spot(self, at: Point) -> Spot {
        self.stagger.map_or((at.x.into(), at.y.into()), |stagger| stagger.spot(at))
    }

    /// How many units of a spot a tile takes, across and down.
    #[inline]
    pub(crate) fn tile_size(self) -> Spot {
        match self.stagger {
            None => (1, 1),
            Some(stagger) if stagger.is_in_rows() => (2, 1),
            Some(_) => (1, 2),
        }
    }

    /// The tile whose middle is a spot. It may be off the map.
    #[inline]
    pub(crate) fn tile(self, (across, down): Spot) -> Point {
        let (wide, high) = self.tile_size();
        self.wrapped(across >> (wide - 1), down >> (high - 1))
    }

    /// What a step adds to a spot. For hexagons the heading must be that of a side.
    #[inline]
    pub(crate) fn stride(self, heading: Direction) -> Spot {
        let (dx, dy) = heading.delta();
        let (wide, high) = if heading.is_diagonal() { (1, 1) } else { self.tile_size() };
        (i64::from(dx) * wide, i64::from(dy) * high)
    }

    /// After how many units the map repeats, across and down.
    #[inline]
    pub(crate) fn periods(self) -> [Option<i64>; 2] {
        let (wide, high) = self.tile_size();
        [
            self.wrap.joins_sides().then(|| i64::from(self.layout.width) * wide),
            self.wrap.joins_ends().then(|| i64::from(self.rows) * high),
        ]
    }

    /// What a spot must add to be on this map, and on each copy of it beyond a joined edge.
    pub(crate) fn shifts(self) -> impl Iterator<Item = Spot> {
        let [across, down] = self.periods();
        let (columns, rows) = (if across.is_some() { 3 } else { 1 }, if down.is_some() { 3 } else { 1 });
        let shift = |period: Option<i64>, copy: u32| period.unwrap_or(0) * [0, 1, -1][copy as usize];
        Point::all(columns, rows).map(move |copy| (shift(across, copy.x), shift(down, copy.y)))
    }

    /// The gap in spots from a tile to an area, the shorter way round. For hexagons it may fall short by half a tile.
    /// Between floors it means nothing.
    #[inline]
    pub(crate) fn gap(self, from: Point, to: Area) -> (u32, u32) {
        let (wide, high) = self.tile_size();
        let (first, last) = if to.low == to.high {
            (self.spot(to.low), self.spot(to.low))
        } else {
            let first = (i64::from(to.low.x) * wide, i64::from(to.low.y) * high);
            (first, ((i64::from(to.high.x) + 1) * wide - 1, (i64::from(to.high.y) + 1) * high - 1))
        };
        let along = |place: i64, first: i64, last: i64, period: Option<i64>| {
            let direct = (first - place).max(place - last).max(0);
            period.map_or(direct, |period| direct.min(period - (last - first) - direct).max(0)) as u32
        };
        let ((x, y), [across, down]) = (self.spot(from), self.periods());
        (along(x, first.0, last.0, across), along(y, first.1, last.1, down))
    }
}
