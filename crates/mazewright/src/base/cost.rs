//! Exact route costs, and the integer scale that searches compare them on.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Add;

use super::error::Error;
use super::geometry::Direction;
use super::moves::Moves;

/// The exact cost of a route: `straight + diagonal * √2`.
///
/// Each part is the sum of the terrain costs of the tiles entered by that kind of step. Costs compare exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cost {
    straight: u64,
    diagonal: u64,
}

impl Cost {
    /// The cost `straight + diagonal * √2`.
    pub const fn new(straight: u64, diagonal: u64) -> Self {
        Self { straight, diagonal }
    }

    /// The part paid in straight steps. Unless the moves are [`Moves::Eight`], this is the whole cost.
    pub const fn straight(self) -> u64 {
        self.straight
    }

    /// The part paid in diagonal steps, before it is multiplied by √2.
    pub const fn diagonal(self) -> u64 {
        self.diagonal
    }

    /// The cost as one number.
    pub fn to_f64(self) -> f64 {
        self.straight as f64 + self.diagonal as f64 * std::f64::consts::SQRT_2
    }

    /// The cost of the same steps where every tile costs `terrain`.
    #[inline]
    pub(crate) fn times(self, terrain: u8) -> Self {
        Self::new(self.straight * u64::from(terrain), self.diagonal * u64::from(terrain))
    }

    #[inline]
    pub(crate) fn key_on(self, scale: Scale) -> u64 {
        self.straight * scale.straight + self.diagonal * scale.diagonal
    }

    #[inline]
    pub(crate) fn of_step(is_long: bool, terrain: u8) -> Self {
        if is_long { Self::new(0, terrain.into()) } else { Self::new(terrain.into(), 0) }
    }
}

impl Add for Cost {
    type Output = Cost;

    #[inline]
    fn add(self, other: Cost) -> Cost {
        Cost::new(self.straight + other.straight, self.diagonal + other.diagonal)
    }
}

impl Ord for Cost {
    fn cmp(&self, other: &Self) -> Ordering {
        let (by_straight, by_diagonal) = (self.straight.cmp(&other.straight), self.diagonal.cmp(&other.diagonal));
        if by_straight != by_diagonal.reverse() {
            return by_straight.then(by_diagonal);
        }
        // The parts disagree, so compare their squares: a² against 2b².
        let square = |gap: u64| u128::from(gap).pow(2);
        let straight = square(self.straight.abs_diff(other.straight));
        let diagonal = square(self.diagonal.abs_diff(other.diagonal)).saturating_mul(2);
        if straight > diagonal { by_straight } else { by_diagonal }
    }
}

impl PartialOrd for Cost {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Writes a whole number where the cost is one, and otherwise three decimals unless the format asks for others.
impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.diagonal {
            0 => write!(f, "{}", self.straight),
            _ => write!(f, "{:.*}", f.precision().unwrap_or(3), self.to_f64()),
        }
    }
}

/// Integer lengths for the two kinds of step, whose ratio is a convergent of √2.
///
/// Two routes order on this scale as they do with the true √2 while their diagonal parts differ by less than
/// `straight`. That holds for all keys below `limit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scale {
    pub(crate) straight: u64,
    pub(crate) diagonal: u64,
    pub(crate) limit: u64,
    /// The inverse of `diagonal` modulo `straight`, which splits a key back into its parts.
    inverse: u64,
}

impl Scale {
    /// For 4-way moves, where a diagonal is two steps.
    pub(crate) const WHOLE: Self = Self { straight: 1, diagonal: 2, limit: u64::MAX, inverse: 0 };
    /// For a king's moves and for hexagons, where every step is as long as any other.
    const EVEN: Self = Self { diagonal: 1, ..Self::WHOLE };
    /// Exact for any route on a map without terrain.
    pub(crate) const WIDE: Self = Self::convergent(1_311_738_121, 1_855_077_841);
    /// Fits in 32 bits, and is exact for routes up to 47,321 long.
    pub(crate) const NARROW: Self = Self::convergent(33_461, 47_321);

    /// Both convergents have `diagonal² = 2·straight² − 1`, so `−diagonal` is the inverse of `diagonal`.
    const fn convergent(straight: u64, diagonal: u64) -> Self {
        Self { straight, diagonal, limit: straight * diagonal, inverse: straight - diagonal % straight }
    }

    #[inline]
    pub(crate) const fn of(moves: Moves) -> Self {
        match moves {
            Moves::Four => Self::WHOLE,
            Moves::Eight(_) => Self::WIDE,
            Moves::King(_) | Moves::Hex(_) => Self::EVEN,
        }
    }

    #[inline]
    pub(crate) const fn narrow(moves: Moves) -> Self {
        if moves.has_long_diagonals() { Self::NARROW } else { Self::of(moves) }
    }

    /// For measuring [across](Self::across) ground where every tile costs `terrain`. Its keys do not split into costs.
    #[inline]
    pub(crate) fn times(self, terrain: u8) -> Self {
        Self { straight: self.straight * u64::from(terrain), diagonal: self.diagonal * u64::from(terrain), ..self }
    }

    /// For [steps](Self::step) by moves whose diagonals may be no longer than a straight step.
    #[inline]
    pub(crate) fn with_diagonals_of(self, moves: Moves) -> Self {
        if moves.has_long_diagonals() { self } else { Self { diagonal: self.straight, ..self } }
    }

    /// The same scale, for keys that stay below `limit` too.
    #[inline]
    pub(crate) fn limited(self, limit: u64) -> Self {
        Self { limit: self.limit.min(limit), ..self }
    }

    #[inline]
    pub(crate) const fn step(self, direction: Direction) -> u64 {
        if direction.is_diagonal() { self.diagonal } else { self.straight }
    }

    /// The length of the best way across a gap of so many columns and rows, with nothing in the way.
    #[inline]
    pub(crate) fn across(self, (columns, rows): (u32, u32)) -> u64 {
        let (long, short) = (u64::from(columns.max(rows)), u64::from(columns.min(rows)));
        long * self.straight + short * (self.diagonal - self.straight)
    }

    /// The cost that a key below `limit` stands for.
    #[inline]
    pub(crate) fn cost(self, key: u64) -> Cost {
        let diagonal = key % self.straight * self.inverse % self.straight;
        Cost::new((key - diagonal * self.diagonal) / self.straight, diagonal)
    }

    pub(crate) fn overflow() -> Error {
        Error::too_large("a route costs more than 1.8 billion, past which diagonal costs cannot be compared exactly")
            .with_fix("lower the terrain costs, or use 4-way moves")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn costs_order_where_floats_fail() {
        assert!(Cost::new(8119, 0) < Cost::new(0, 5741));
        assert!(Cost::new(1_855_077_841, 0) < Cost::new(0, 1_311_738_121));
        assert!(Cost::new(768_398_401, 0) > Cost::new(0, 543_339_720));
        assert_eq!(Cost::new(3, 2).cmp(&Cost::new(3, 2)), Ordering::Equal);
    }

    #[test]
    fn keys_split_back_into_costs() {
        for scale in [Scale::WIDE, Scale::NARROW] {
            for (straight, diagonal) in [(0, 0), (1, 0), (0, 1), (7, 5), (9_000, 20_000), (0, scale.straight - 1)] {
                let key = straight * scale.straight + diagonal * scale.diagonal;
                assert_eq!(scale.cost(key), Cost::new(straight, diagonal));
            }
        }
        assert_eq!(Scale::WHOLE.cost(19), Cost::new(19, 0));
    }
}
