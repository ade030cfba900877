//! The plane round a viewer, cut into sectors of rows and columns: four for squares, and six for hexagons.

use crate::base::geometry::{Direction, Directions};
use crate::map::surface::{Spot, Surface};

#[derive(Clone, Copy, Debug)]
pub(super) struct Sector {
    /// From one row to the next, and from one column to the next.
    ahead: Spot,
    across: Spot,
    /// A row at some depth has the columns from this many times its depth up to its depth.
    pub(super) first_slope: i64,
}

impl Sector {
    #[inline]
    pub(super) fn all(surface: Surface) -> impl Iterator<Item = Self> {
        let sides = surface.stagger.map_or(Directions::STRAIGHT, |stagger| stagger.sides());
        sides.map(move |side| {
            let ahead = surface.stride(side);
            if surface.stagger.is_none() {
                return Self { ahead, across: surface.stride(side.turned(2)), first_slope: -1 };
            }
            let next = surface.stride(side.turned(if sides.has(side.turned(1)) { 1 } else { 2 }));
            Self { ahead, across: (next.0 - ahead.0, next.1 - ahead.1), first_slope: 0 }
        })
    }

    #[inline]
    pub(super) fn offset(self, depth: i64, column: i64) -> Spot {
        (depth * self.ahead.0 + column * self.across.0, depth * self.ahead.1 + column * self.across.1)
    }

    /// The depth and the column of an offset, if it lies in this sector.
    #[inline]
    pub(super) fn locate(self, offset: Spot) -> Option<(i64, i64)> {
        let cross = |a: Spot, b: Spot| a.0 * b.1 - a.1 * b.0;
        // A sector's two strides span one square, or two halves of a hexagon.
        let halves = u32::from(self.first_slope == 0);
        let depth = cross(offset, self.across) >> halves;
        let column = cross(self.ahead, offset) >> halves;
        (self.first_slope * depth..=depth).contains(&column).then_some((depth, column)).filter(|_| depth >= 0)
    }
}

/// So many columns across in so many rows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slope {
    pub(super) columns: i64,
    pub(super) rows: i64,
}

impl Slope {
    /// Through the low edge of a tile.
    #[inline]
    pub(super) fn before(column: i64, depth: i64) -> Self {
        Self { columns: 2 * column - 1, rows: 2 * depth }
    }

    /// The column that this slope is in at a depth. On an edge, the higher one.
    #[inline]
    pub(super) fn column_at(self, depth: i64) -> i64 {
        (2 * depth * self.columns + self.rows).div_euclid(2 * self.rows)
    }

    /// The same, but on an edge the lower one.
    #[inline]
    pub(super) fn lower_column_at(self, depth: i64) -> i64 {
        -Self { columns: -self.columns, ..self }.column_at(depth)
    }
}

#[inline]
pub(super) fn is_within(surface: Surface, (across, down): Spot, radius: u64) -> bool {
    let (across, down) = (across.unsigned_abs(), down.unsigned_abs());
    match surface.stagger {
        Some(stagger) => stagger.steps_across((across, down)) <= radius,
        None => across * across + down * down <= radius * radius,
    }
}

/// Whether an offset leads the shorter way round every joined edge.
#[inline]
pub(super) fn is_shorter_way(surface: Surface, (across, down): Spot) -> bool {
    let [wide, high] = surface.periods();
    wide.is_none_or(|wide| 2 * across.abs() <= wide) && high.is_none_or(|high| 2 * down.abs() <= high)
}

/// Tells whether an offset lies in a cone.
pub(super) fn is_in_cone(surface: Surface, facing: Direction, degrees: u32) -> impl Fn(Spot) -> bool {
    /// Keeps a tile that lies just on the edge inside, however a machine rounds.
    const SLACK: f64 = 1e-12;
    let (wide, high) = match surface.stagger {
        None => (1.0, 1.0),
        Some(stagger) if stagger.is_in_rows() => (1.0, 3_f64.sqrt()),
        Some(_) => (3_f64.sqrt(), 1.0),
    };
    let (dx, dy) = facing.delta();
    let ahead = (f64::from(dx) * wide, f64::from(dy) * high);
    let least = ((f64::from(degrees) / 2.0).to_radians().cos() - SLACK) * ahead.0.hypot(ahead.1);
    move |(across, down)| {
        let (x, y) = (across as f64 * wide, down as f64 * high);
        x * ahead.0 + y * ahead.1 >= least * (x * x + y * y).sqrt()
    }
}
