//! The textbook's guesses at how far a goal is.

use std::f64::consts::SQRT_2;

use crate::base::moves::Moves;
use crate::base::names::named_enum;

named_enum! {
    /// A guess at the steps to a goal, with no regard to walls. It is multiplied by the cost of the cheapest tile.
    pub enum Heuristic: "heuristic" {
        /// The columns plus the rows.
        Manhattan = "manhattan",
        /// The length of a walk by 8-way moves.
        Octile = "octile",
        /// The length of a straight line.
        Euclidean = "euclidean",
        /// The greater of the columns and the rows.
        Chebyshev = "chebyshev",
        /// Nothing, which makes A* Dijkstra's algorithm.
        Zero = "zero",
    }
}

impl Heuristic {
    /// Whether it is never too high for these moves, so that A* with it finds a cheapest route.
    ///
    /// ```
    /// use mazewright::{Corners, Heuristic, Moves};
    ///
    /// assert!(!Heuristic::Manhattan.is_admissible(Moves::Eight(Corners::Never)));
    /// ```
    pub fn is_admissible(self, moves: Moves) -> bool {
        match moves {
            Moves::Four => true,
            Moves::Eight(_) => self != Self::Manhattan,
            Moves::Priced(_, price) if price.0 == 200 => true,
            Moves::Priced(_, price) if price.0 > 141 => self != Self::Manhattan,
            Moves::King(_) | Moves::Hex(_) | Moves::Priced(..) => matches!(self, Self::Chebyshev | Self::Zero),
        }
    }

    pub(super) fn across(self, (columns, rows): (u32, u32)) -> f64 {
        let long = f64::from(columns.max(rows));
        let short = f64::from(columns.min(rows));
        match self {
            Self::Manhattan => long + short,
            Self::Octile => long + short * (SQRT_2 - 1.0),
            // Unlike `hypot`, a square root is the same on every platform.
            Self::Euclidean => (long * long + short * short).sqrt(),
            Self::Chebyshev => long,
            Self::Zero => 0.0,
        }
    }
}
