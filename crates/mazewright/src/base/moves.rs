//! The rules of movement.

use std::fmt;
use std::str::FromStr;

use super::error::{Error, Result};
use super::names::{list, named_enum};
use super::setting::settings;

/// Which steps a unit may take on a [`Grid`](crate::Grid).
///
/// As text it is `4`, `8`, `8-one-corner` or `8-any-corner`.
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
    /// Every rule, in the order of [`Moves::index`].
    pub(crate) const ALL: [Moves; 4] =
        [Self::Four, Self::Eight(Corners::Never), Self::Eight(Corners::One), Self::Eight(Corners::Always)];

    #[inline]
    pub(crate) const fn index(self) -> usize {
        match self {
            Self::Four => 0,
            Self::Eight(corners) => 1 + corners as usize,
        }
    }

    #[inline]
    pub(crate) const fn has_diagonals(self) -> bool {
        !matches!(self, Self::Four)
    }

    #[inline]
    pub(crate) const fn cuts_corners(self) -> bool {
        matches!(self, Self::Eight(Corners::One | Corners::Always))
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Four => "4",
            Self::Eight(Corners::Never) => "8",
            Self::Eight(Corners::One) => "8-one-corner",
            Self::Eight(Corners::Always) => "8-any-corner",
        })
    }
}

impl FromStr for Moves {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::ALL.into_iter().find(|known| known.to_string() == name).ok_or_else(|| {
            Error::invalid(format!("there is no rule of movement called {name:?}"))
                .with_fix(format!("choose one of {}", list(Self::ALL)))
                .with_settings(settings!(Moves))
        })
    }
}
