//! Who asks a question of a map.

use super::profile::Profile;
use crate::base::error::{Error, Result};
use crate::base::moves::Moves;
use crate::base::setting::Setting;

/// A kind of unit: how it moves, how wide it is, and what the kinds of tile mean to it. Every question takes one.
///
/// ```
/// use mazewright::{Corners, Field, Grid, Moves, Point, Query, Unit};
///
/// let grid = Grid::from_fn(6, 4, |at| at != Point::new(3, 1))?;
/// let tank = Unit::new(Moves::Eight(Corners::Never)).size(2);
/// let answer = Query::new((0, 0), (4, 0)).unit(&tank).solve(&grid)?;
/// assert_eq!(answer.route().map(|route| route.steps()), Some(7));
///
/// let mut field = Field::new(Moves::Four).unit(&tank);
/// assert!(field.toward(&grid, &[Point::new(0, 0)])?.cost((2, 0)).is_none());
/// # Ok::<(), mazewright::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[doc(alias("agent type", "clearance", "footprint", "query filter"))]
#[must_use]
pub struct Unit {
    pub(crate) moves: Moves,
    pub(crate) body: Body,
}

impl Unit {
    /// A unit of one tile, for which tiles cost what the map says.
    pub fn new(moves: Moves) -> Self {
        Self { moves, body: Body::default() }
    }

    /// Makes it a square so many tiles wide. Its position is its top-left tile, which also sets what a step costs.
    pub fn size(mut self, tiles: u32) -> Self {
        self.body.size = tiles;
        self
    }

    /// Gives it its own costs for some kinds of tile.
    pub fn profile(mut self, profile: Profile) -> Self {
        self.body.profile = Some(profile);
        self
    }

    /// Its rule of movement.
    pub fn moves(&self) -> Moves {
        self.moves
    }
}

/// The part of a unit that decides where it can stand.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename = "Unit"))]
pub(crate) struct Body {
    pub(crate) size: u32,
    pub(crate) profile: Option<Profile>,
}

impl Default for Body {
    fn default() -> Self {
        Self { size: 1, profile: None }
    }
}

impl Body {
    /// Whether it sees the map as it is.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.size == 1 && self.profile.is_none()
    }

    /// The same body, to which any link that would be free costs 1. In a crowd every move takes a step.
    pub(crate) fn with_no_free_link(&self, cheapest_link: u32) -> Self {
        if cheapest_link > 0 && !self.profile.as_ref().is_some_and(Profile::has_free_link) {
            return self.clone();
        }
        Self { size: self.size, profile: Some(self.profile.clone().unwrap_or_default().with_no_free_link()) }
    }

    #[inline]
    pub(crate) fn check_size(&self) -> Result<()> {
        if self.size > 0 {
            return Ok(());
        }
        Err(Error::invalid("a unit cannot have size 0").with_fix("use 1 or more").with_settings(&[Setting::UnitSize]))
    }
}
