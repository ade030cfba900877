//! Exact route costs, and the integer scale that searches compare them on.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Add;

use super::error::Error;
use super::geometry::Direction;
use super::moves::Moves;

/// The exact cost of a route: `straight + diagonal * √2`.
///
/// Each part is the sum of what that kind of step paid. Where a diagonal has [its own price](Moves::diagonal), the cost
/// is a number with two decimals instead. Costs compare exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cost {
    straight: u64,
    diagonal: u64,
    /// Below 100.
    pub(crate) hundredths: u8,
}

impl Cost {
    /// The cost `straight + diagonal * √2`.
    pub const fn new(straight: u64, diagonal: u64) -> Self {
        Self { straight, diagonal, hundredths: 0 }
    }

    /// The part paid in straight steps. Unless the moves are [`Moves::Eight`], this is the whole cost, less any
    /// decimals.
    pub const fn straight(self) -> u64 {
        self.straight
    }

    /// The part paid in diagonal steps, before it is multiplied by √2.
    pub const fn diagonal(self) -> u64 {
        self.diagonal
    }

    /// The cost as one number.
    #[inline]
    pub fn to_f64(self) -> f64 {
        let straight = match self.hundredths {
            0 => self.straight as f64,
            hundredths => (self.straight as f64 * 100.0 + f64::from(hundredths)) / 100.0,
        };
        straight + self.diagonal as f64 * std::f64::consts::SQRT_2
    }

    /// The cost of the same steps where every tile costs `terrain`.
    #[inline]
    pub(crate) fn times(self, terrain: u16) -> Self {
        Self::new(self.straight * u64::from(terrain), self.diagonal * u64::from(terrain))
    }

    #[inline]
    pub(crate) fn key_on(self, scale: Scale) -> u64 {
        self.straight * scale.straight
            + self.diagonal * scale.diagonal
            + u64::from(self.hundredths) * scale.straight / 100
    }

    #[inline]
    pub(crate) fn of_step(moves: Moves, direction: Direction, terrain: u16) -> Self {
        match moves {
            Moves::Eight(_) if direction.is_diagonal() => Self::new(0, terrain.into()),
            Moves::Priced(_, price) if direction.is_diagonal() => {
                Self::default().plus_hundredths(u64::from(terrain) * u64::from(price.0))
            }
            _ => Self::new(terrain.into(), 0),
        }
    }

    #[inline]
    pub(crate) fn plus_hundredths(self, hundredths: u64) -> Self {
        let hundredths = u64::from(self.hundredths) + hundredths;
        Self { straight: self.straight + hundredths / 100, hundredths: (hundredths % 100) as u8, ..self }
    }
}

impl Add for Cost {
    type Output = Cost;

    #[inline]
    fn add(self, other: Cost) -> Cost {
        let sum = Cost { straight: self.straight + other.straight, diagonal: self.diagonal + other.diagonal, ..self };
        if other.hundredths == 0 { sum } else { sum.plus_hundredths(other.hundredths.into()) }
    }
}

impl Ord for Cost {
    fn cmp(&self, other: &Self) -> Ordering {
        // Whole costs are compared as they are, since they may have no room for two more digits.
        let unit = if self.hundredths == other.hundredths { 1 } else { 100 };
        let [one, other] = [self, other].map(|cost| {
            (u128::from(cost.straight) * unit + u128::from(cost.hundredths), u128::from(cost.diagonal) * unit)
        });
        let (by_straight, by_diagonal) = (one.0.cmp(&other.0), one.1.cmp(&other.1));
        if by_straight != by_diagonal.reverse() {
            return by_straight.then(by_diagonal);
        }
        // The parts disagree, so compare their squares: a² against 2b².
        let straight = one.0.abs_diff(other.0).saturating_pow(2);
        let diagonal = one.1.abs_diff(other.1).saturating_pow(2).saturating_mul(2);
        if straight > diagonal { by_straight } else { by_diagonal }
    }
}

impl PartialOrd for Cost {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Writes a whole number where the cost is one, a priced diagonal's decimals, and otherwise three unless the format asks for others.
impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.diagonal, self.hundredths, f.precision()) {
            (0, 0, _) => write!(f, "{}", self.straight),
            (0, _, None) => write!(f, "{}", self.to_f64()),
            _ => write!(f, "{:.*}", f.precision().unwrap_or(3), self.to_f64()),
        }
    }
}

/// Integer lengths for the two kinds of step, whose ratio is the price of a diagonal, or a convergent of √2.
///
/// Two routes order on this scale as they do with the true √2 while their diagonal parts differ by less than
/// `straight`. That holds for all keys below `limit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scale {
    pub(crate) straight: u64,
    pub(crate) diagonal: u64,
    pub(crate) limit: u64,
    /// The inverse of `diagonal` modulo `straight`, which splits a key back into its parts. 0 if there is no √2.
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
            Moves::Priced(_, price) => {
                let unit = if price.0 % 50 == 0 {
                    50
                } else if price.0 % 10 == 0 {
                    10
                } else {
                    1
                };
                Self { straight: 100 / unit, diagonal: price.0 as u64 / unit, ..Self::WHOLE }
            }
        }
    }

    #[inline]
    pub(crate) const fn narrow(moves: Moves) -> Self {
        if moves.has_long_diagonals() { Self::NARROW } else { Self::of(moves) }
    }

    /// For measuring [across](Self::across) ground where every tile costs `terrain`. Its keys do not split into costs.
    #[inline]
    pub(crate) fn times(self, terrain: u16) -> Self {
        Self { straight: self.straight * u64::from(terrain), diagonal: self.diagonal * u64::from(terrain), ..self }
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
        if self.straight == 1 {
            return Cost::new(key, 0);
        }
        if self.inverse == 0 {
            return Cost::new(key / self.straight, 0).plus_hundredths(key % self.straight * 100 / self.straight);
        }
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
