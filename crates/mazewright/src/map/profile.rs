//! What the kinds of tile mean to one kind of unit.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use crate::base::whole_cost::WholeCost;

/// How one kind of unit moves over the [kinds of tile](crate::Grid::set_kind), of [step](crate::Grid::set_step_kind)
/// and of [link](crate::Grid::set_link_kind). A kind that it does not name is as the map has it.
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
    floor: [Option<u16>; 256],
    wall: [u16; 256],
    /// `None` leaves a step to the tile that it enters.
    steps: BTreeMap<u8, Option<u16>>,
    /// `None` is no link.
    links: BTreeMap<u8, Option<u32>>,
    /// No link costs less.
    least_link: u32,
}

fn checked(cost: impl WholeCost) -> u16 {
    cost.into().try_into().expect("a cost is from 0 to 65,535")
}

impl Default for Profile {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (floor, wall): (Vec<_>, Vec<_>) = (self.floor_costs().collect(), self.wall_costs().collect());
        let mut profile = f.debug_struct("Profile");
        profile.field("cost", &floor).field("through", &wall);
        profile.field("steps", &self.0.steps).field("links", &self.0.links).finish()
    }
}

impl Profile {
    /// A unit that moves as the map says.
    pub fn new() -> Self {
        Self(Arc::new(Costs {
            floor: [None; 256],
            wall: [0; 256],
            steps: BTreeMap::new(),
            links: BTreeMap::new(),
            least_link: 0,
        }))
    }

    /// Open tiles of this kind cost so much to enter, whatever the map says. A cost of 0 [blocks](Self::block) them.
    ///
    /// # Panics
    /// If the cost is not from 0 to 65,535.
    pub fn cost(mut self, kind: u8, cost: impl WholeCost) -> Self {
        Arc::make_mut(&mut self.0).floor[usize::from(kind)] = Some(checked(cost));
        self
    }

    /// Open tiles of this kind are walls.
    pub fn block(self, kind: u8) -> Self {
        self.cost(kind, 0)
    }

    /// Walls of this kind can be entered at this cost: a shut door, a chasm, deep water. With 0 they stay walls.
    ///
    /// # Panics
    /// If the cost is not from 0 to 65,535.
    pub fn through(mut self, kind: u8, cost: impl WholeCost) -> Self {
        Arc::make_mut(&mut self.0).wall[usize::from(kind)] = checked(cost);
        self
    }

    /// Steps of this kind cost so much, whatever the map says. 0 forbids them, and `None` leaves them to the tile that
    /// they enter, as a flier ignores a river. Kind 0 stands for the steps that have their own cost and no kind.
    ///
    /// ```
    /// use mazewright::{Direction, Grid, Moves, Profile, Query};
    ///
    /// let mut grid = Grid::new(2, 1)?;
    /// grid.set_fence((0, 0), Direction::East, Moves::Four, true)?;
    ///
    /// let (across, flier) = (Query::new((0, 0), (1, 0)), Profile::new().step(0, None));
    /// assert!(across.solve(&grid)?.route().is_none() && across.profile(&flier).solve(&grid)?.route().is_some());
    /// # Ok::<(), mazewright::Error>(())
    /// ```
    pub fn step(mut self, kind: u8, cost: impl Into<Option<u16>>) -> Self {
        Arc::make_mut(&mut self.0).steps.insert(kind, cost.into());
        self
    }

    /// Links of this kind cost so much, whatever the map says. With `None` it cannot take them, as a cart cannot take a
    /// ladder.
    pub fn link(mut self, kind: u8, cost: impl Into<Option<u32>>) -> Self {
        Arc::make_mut(&mut self.0).links.insert(kind, cost.into());
        self
    }

    /// The same, but a link that is free costs 1.
    pub(crate) fn with_no_free_link(mut self) -> Self {
        Arc::make_mut(&mut self.0).least_link = 1;
        self
    }

    pub(crate) fn has_free_link(&self) -> bool {
        self.0.links.values().any(|&cost| cost == Some(0))
    }

    #[inline]
    pub(crate) fn has_steps(&self) -> bool {
        !self.0.steps.is_empty()
    }

    /// What a step of some kind costs, if not what its tile does. `own` is what the map says.
    pub(crate) fn step_price(&self, kind: u8, own: Option<u16>) -> Option<u16> {
        self.0.steps.get(&kind).filter(|_| kind > 0 || own.is_some()).map_or(own, |&cost| cost)
    }

    /// What a link of some kind costs, if it can be taken. `own` is what the map says.
    pub(crate) fn link_price(&self, kind: u8, own: u32) -> Option<u32> {
        self.0.links.get(&kind).map_or(Some(own), |&cost| cost).map(|cost| cost.max(self.0.least_link))
    }

    /// What a tile costs, with 0 for a wall. `None` for an open tile that is as the map has it.
    #[inline]
    pub(crate) fn price(&self, kind: u8, is_open: bool) -> Option<u16> {
        if is_open { self.0.floor[usize::from(kind)] } else { Some(self.0.wall[usize::from(kind)]) }
    }

    /// Each kind that was given a [`cost`](Self::cost).
    pub(crate) fn floor_costs(&self) -> impl Iterator<Item = (u8, u16)> + '_ {
        (0..=u8::MAX).filter_map(|kind| Some((kind, self.price(kind, true)?)))
    }

    /// Each kind that it goes [`through`](Self::through).
    pub(crate) fn wall_costs(&self) -> impl Iterator<Item = (u8, u16)> + '_ {
        (0..=u8::MAX).zip(self.0.wall).filter(|&(_, cost)| cost > 0)
    }
}

#[cfg(feature = "serde")]
mod saved {
    use crate::base::error::Result;
    use crate::base::saved::{grown_form, newer, saved_as};
    use crate::map::profile::Profile;

    grown_form! {
        struct Saved as "Profile" {
            version: u32,
            cost: Vec<(u8, u8)>,
            through: Vec<(u8, u8)>,
        } then if version > 1 {
            high_cost: Vec<(u8, u16)>,
            high_through: Vec<(u8, u16)>,
            steps: Vec<(u8, Option<u16>)>,
            links: Vec<(u8, Option<u32>)>,
        }
    }

    fn save(profile: &Profile) -> Saved {
        let low = |(kind, cost): (u8, u16)| Some((kind, cost.try_into().ok()?));
        let high_cost: Vec<_> = profile.floor_costs().filter(|&entry| low(entry).is_none()).collect();
        let high_through: Vec<_> = profile.wall_costs().filter(|&entry| low(entry).is_none()).collect();
        let steps: Vec<_> = profile.0.steps.iter().map(|(&kind, &cost)| (kind, cost)).collect();
        let links: Vec<_> = profile.0.links.iter().map(|(&kind, &cost)| (kind, cost)).collect();
        let version = if high_cost.len() + high_through.len() + steps.len() + links.len() > 0 { 2 } else { 1 };
        let cost = profile.floor_costs().filter_map(low).collect();
        let through = profile.wall_costs().filter_map(low).collect();
        Saved { version, cost, through, high_cost, high_through, steps, links }
    }

    fn load(saved: Saved) -> Result<Profile> {
        if !(1..=2).contains(&saved.version) {
            return Err(newer(saved.version, 2));
        }
        let widened = |costs: Vec<(u8, u8)>| costs.into_iter().map(|(kind, cost)| (kind, u16::from(cost)));
        let mut profile = Profile::new();
        for (kind, cost) in widened(saved.cost).chain(saved.high_cost) {
            profile = profile.cost(kind, cost);
        }
        for (kind, cost) in widened(saved.through).chain(saved.high_through) {
            profile = profile.through(kind, cost);
        }
        profile = saved.steps.into_iter().fold(profile, |profile, (kind, cost)| profile.step(kind, cost));
        Ok(saved.links.into_iter().fold(profile, |profile, (kind, cost)| profile.link(kind, cost)))
    }

    saved_as!(Profile, Saved, save, load);
}
