//! The rules of movement.

use std::fmt;
use std::str::FromStr;

use super::error::{Error, Result};
use super::geometry::{Direction, Directions, Point};
use super::names::{list, named_enum};
use super::setting::Setting;
use super::stagger::Stagger;

/// Which steps a unit may take on a [`Grid`](crate::Grid).
///
/// As text it is `4`, `8`, `king` or `hex`. The last three can go on: `-one-corner` and `-any-corner` for diagonals,
/// and `-even-rows`, `-odd-columns` and `-even-columns` for hexagons. A diagonal's own price follows a colon: `8:1.5`.
///
/// ```
/// use mazewright::{Corners, Moves};
///
/// assert_eq!("8".parse::<Moves>()?, Moves::Eight(Corners::Never));
/// # Ok::<(), mazewright::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Moves {
    /// North, east, south and west.
    #[default]
    Four,
    /// Diagonals too, at √2 times the cost, with a rule for passing corners.
    Eight(Corners),
    /// The same, but a diagonal costs no more than a straight step.
    King(Corners),
    /// The tiles are hexagons, with six neighbours each.
    Hex(Stagger),
    /// Eight ways, and a diagonal has a price of the game's choosing. [`Moves::diagonal`] makes one.
    Priced(Corners, Diagonal),
}

/// What a diagonal step costs on plain ground: more than 1 and at most 2, in whole hundredths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Diagonal(pub(crate) u8);

impl Diagonal {
    /// The price as one number.
    pub fn to_f64(self) -> f64 {
        f64::from(self.0) / 100.0
    }
}

named_enum! {
    /// How many blocked side tiles a diagonal step may pass.
    #[derive(Default)]
    pub enum Corners: "corner rule" {
        /// None: both side tiles must be open.
        #[default]
        Never = "never",
        /// One: a unit may brush a corner, but not squeeze between two.
        One = "one",
        /// Both.
        Always = "always",
    }
}

impl Moves {
    /// These moves with another price for a diagonal, in place of √2. A price of 1 gives a [king's](Self::King).
    ///
    /// ```
    /// use mazewright::{Corners, Grid, Moves, Query};
    ///
    /// let query = Query::new((0, 0), (3, 3)).moves(Moves::Eight(Corners::Never).diagonal(1.5)?);
    /// assert_eq!(query.solve(&Grid::new(4, 4)?)?.route().map(|route| route.cost().to_f64()), Some(4.5));
    /// # Ok::<(), mazewright::Error>(())
    /// ```
    ///
    /// # Errors
    /// If they have no diagonals, or the price is not from 1 to 2 with at most two decimals.
    pub fn diagonal(self, price: f64) -> Result<Self> {
        let refuse = |cause: String, fix: &str| Err(Error::of_setting(cause, fix, &[Setting::Diagonal]));
        let (Self::Eight(corners) | Self::King(corners) | Self::Priced(corners, _)) = self else {
            return refuse(format!("{self} moves have no diagonals to put a price on"), "use 8-way moves");
        };
        let hundredths = (price * 100.0).round();
        if !(100.0..=200.0).contains(&hundredths) || (price * 100.0 - hundredths).abs() > 1e-4 {
            return refuse(format!("a diagonal cannot cost {price}"), "use 1 to 2, with at most two decimals");
        }
        Ok(if hundredths == 100.0 { Self::King(corners) } else { Self::Priced(corners, Diagonal(hundredths as u8)) })
    }

    /// Every rule that has no price. The first four are in the order of [`Moves::index`].
    pub(crate) const ALL: [Moves; 11] = [
        Self::Four,
        Self::Eight(Corners::Never),
        Self::Eight(Corners::One),
        Self::Eight(Corners::Always),
        Self::King(Corners::Never),
        Self::King(Corners::One),
        Self::King(Corners::Always),
        Self::Hex(Stagger::OddRows),
        Self::Hex(Stagger::EvenRows),
        Self::Hex(Stagger::OddColumns),
        Self::Hex(Stagger::EvenColumns),
    ];

    /// The rule for the steps that are diagonal in the array, if there are any. Hexagons have no corners to pass.
    #[inline]
    pub(crate) const fn corners(self) -> Option<Corners> {
        match self {
            Self::Four => None,
            Self::Eight(corners) | Self::King(corners) | Self::Priced(corners, _) => Some(corners),
            Self::Hex(_) => Some(Corners::Always),
        }
    }

    /// Numbers the four values of [`corners`](Self::corners).
    #[inline]
    pub(crate) const fn index(self) -> usize {
        match self.corners() {
            None => 0,
            Some(corners) => 1 + corners as usize,
        }
    }

    /// Numbers the eight sets of legal steps: those four, and the layouts of hexagons.
    #[inline]
    pub(crate) const fn pattern(self) -> usize {
        if let Self::Hex(stagger) = self { 4 + stagger as usize } else { self.index() }
    }

    #[inline]
    pub(crate) const fn has_diagonals(self) -> bool {
        matches!(self, Self::Eight(_) | Self::King(_) | Self::Priced(..))
    }

    /// Whether some steps cost √2.
    #[inline]
    pub(crate) const fn has_long_diagonals(self) -> bool {
        matches!(self, Self::Eight(_))
    }

    /// Whether a step costs the distance between two squares, as jump point search and hub labels need.
    #[inline]
    pub(crate) const fn is_euclidean(self) -> bool {
        matches!(self, Self::Four | Self::Eight(_))
    }

    #[inline]
    pub(crate) const fn cuts_corners(self) -> bool {
        matches!(self.corners(), Some(Corners::One | Corners::Always))
    }

    #[inline]
    pub(crate) const fn stagger(self) -> Option<Stagger> {
        if let Self::Hex(stagger) = self { Some(stagger) } else { None }
    }

    /// The heading of each step that there is.
    #[inline]
    pub(crate) const fn headings(self) -> Directions {
        match self {
            Self::Four => Directions::STRAIGHT,
            Self::Hex(stagger) => stagger.sides(),
            _ => Directions::ALL,
        }
    }

    /// The heading of a step between two positions, if they lie side by side.
    #[inline]
    pub(crate) fn heading(self, from: Point, to: Point) -> Option<Direction> {
        if let Some(stagger) = self.stagger() {
            return stagger.sides().find(|&side| stagger.step(from, side) == to);
        }
        let (columns, rows) = from.gap(to);
        let is_beside =
            if self.has_diagonals() { columns | rows == 1 } else { u64::from(columns) + u64::from(rows) == 1 };
        from.direction_to(to).filter(|_| is_beside)
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Four => "4",
            Self::Eight(Corners::Never) => "8",
            Self::Eight(Corners::One) => "8-one-corner",
            Self::Eight(Corners::Always) => "8-any-corner",
            Self::King(Corners::Never) => "king",
            Self::King(Corners::One) => "king-one-corner",
            Self::King(Corners::Always) => "king-any-corner",
            Self::Hex(Stagger::OddRows) => "hex",
            Self::Hex(Stagger::EvenRows) => "hex-even-rows",
            Self::Hex(Stagger::OddColumns) => "hex-odd-columns",
            Self::Hex(Stagger::EvenColumns) => "hex-even-columns",
            Self::Priced(corners, price) => return f.pad(&format!("{}:{}", Self::Eight(*corners), price.to_f64())),
        })
    }
}

impl FromStr for Moves {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        if let Some((moves, Ok(price))) = name.split_once(':').map(|(moves, price)| (moves, price.parse())) {
            return moves.parse::<Self>()?.diagonal(price);
        }
        Self::ALL.into_iter().find(|known| known.to_string() == name).ok_or_else(|| {
            Error::invalid(format!("there is no rule of movement called {name:?}"))
                .with_fix(format!("choose one of {}", list(Self::ALL)))
                .with_settings(&[Setting::Moves])
        })
    }
}
