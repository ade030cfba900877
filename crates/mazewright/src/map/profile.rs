//! What the kinds of tile mean to one kind of unit.

use std::fmt;
use std::sync::Arc;

/// How one kind of unit moves over the [kinds of tile](crate::Grid::set_kind). A kind that it does not name is as the
/// map has it.
///
/// ```
/// use mazewright::{Grid, Profile, Query};
///
/// const DOOR: u8 = 1;
/// let mut grid = Grid::from_costs(3, 1, &[1, 0, 1])?;
/// grid.set_kind((1, 0), DOOR)?;
///
/// let (across, has_hands) = (Query::new((0, 0), (2, 0)), Profile::new().through(DOOR, 4));
/// assert!(across.solve(&grid)?.route().is_none());
/// assert_eq!(across.profile(&has_hands).solve(&grid)?.route().map(|route| route.cost().straight()), Some(5));
/// # Ok::<(), mazewright::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
#[doc(alias("filter", "cost table", "movement type", "area costs"))]
#[must_use]
pub struct Profile(Arc<Costs>);

/// By kind. A cost of 0 is a wall.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Costs {
    floor: [Option<u8>; 256],
    wall: [u8; 256],
}

impl Default for Profile {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (floor, wall): (Vec<_>, Vec<_>) = (self.floor_costs().collect(), self.wall_costs().collect());
        f.debug_struct("Profile").field("cost", &floor).field("through", &wall).finish()
    }
}

impl Profile {
    /// A unit that moves as the map says.
    pub fn new() -> Self {
        Self(Arc::new(Costs { floor: [None; 256], wall: [0; 256] }))
    }

    /// Open tiles of this kind cost so much to enter, whatever the map says. A cost of 0 [blocks](Self::block) them.
    pub fn cost(mut self, kind: u8, cost: u8) -> Self {
        Arc::make_mut(&mut self.0).floor[usize::from(kind)] = Some(cost);
        self
    }

    /// Open tiles of this kind are walls.
    pub fn block(self, kind: u8) -> Self {
        self.cost(kind, 0)
    }

    /// Walls of this kind can be entered at this cost: a shut door, a chasm, deep water. With 0 they stay walls.
    pub fn through(mut self, kind: u8, cost: u8) -> Self {
        Arc::make_mut(&mut self.0).wall[usize::from(kind)] = cost;
        self
    }

    /// What a tile costs, with 0 for a wall. `None` for an open tile that is as the map has it.
    #[inline]
    pub(crate) fn price(&self, kind: u8, is_open: bool) -> Option<u8> {
        if is_open { self.0.floor[usize::from(kind)] } else { Some(self.0.wall[usize::from(kind)]) }
    }

    /// Each kind that was given a [`cost`](Self::cost).
    pub(crate) fn floor_costs(&self) -> impl Iterator<Item = (u8, u8)> + '_ {
        (0..=u8::MAX).filter_map(|kind| Some((kind, self.price(kind, true)?)))
    }

    /// Each kind that it goes [`through`](Self::through).
    pub(crate) fn wall_costs(&self) -> impl Iterator<Item = (u8, u8)> + '_ {
        (0..=u8::MAX).zip(self.0.wall).filter(|&(_, cost)| cost > 0)
    }
}

#[cfg(feature = "serde")]
mod saved {
    use serde::{Deserialize, Serialize};

    use crate::base::saved::{Version, saved_as};
    use crate::map::profile::Profile;

    #[derive(Serialize, Deserialize)]
    #[serde(rename = "Profile")]
    struct Saved {
        version: Version,
        cost: Vec<(u8, u8)>,
        through: Vec<(u8, u8)>,
    }

    fn save(profile: &Profile) -> Saved {
        Saved { version: Version, cost: profile.floor_costs().collect(), through: profile.wall_costs().collect() }
    }

    fn load(saved: Saved) -> Profile {
        let mut profile = Profile::new();
        for (kind, cost) in saved.cost {
            profile = profile.cost(kind, cost);
        }
        for (kind, cost) in saved.through {
            profile = profile.through(kind, cost);
        }
        profile
    }

    saved_as!(Profile, Saved, save, |saved| Ok(load(saved)));
}
