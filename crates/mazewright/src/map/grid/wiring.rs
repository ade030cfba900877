//! How tiles are joined, other than each to those beside it: joined edges, one-way tiles and links.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::Grid;
use crate::base::error::{Error, Place, Result};
use crate::base::geometry::{Direction, Point};
use crate::base::moves::Moves;
use crate::base::setting::Setting;
use crate::base::stagger::Stagger;
use crate::base::wording::Wording;
use crate::map::profile::Profile;
use crate::map::surface::{Surface, Wrap};
use crate::store::bits::Bits;
use crate::store::journal::Change;
use crate::store::plane::Plane;

#[derive(Clone, Default)]
pub(super) struct Wiring {
    wrap: Wrap,
    /// The floors after the first.
    pub(super) stacked: u32,
    /// The number of the direction plus one.
    one_way: Plane,
    /// The links that leave each slot, and those that arrive at each, in the order of their far ends.
    links: [BTreeMap<u32, Vec<Link>>; 2],
    /// The tiles that have a *far move*: a link, or a step across a joined edge. It has no room until one does.
    far: Bits,
    limits: OnceLock<LinkLimits>,
}

/// A link, as one of its ends sees it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Link {
    pub(crate) end: u32,
    pub(crate) cost: u32,
    pub(crate) kind: u8,
}

/// What holds for every link, so that an estimate need not look at each.
#[derive(Clone, Copy)]
pub(crate) struct LinkLimits {
    pub(crate) count: usize,
    pub(crate) cheapest: u32,
    /// None costs less than this for each column and row that it crosses, with its two floors laid on each other.
    pub(crate) per_tile: u32,
    /// Nor, on top of that, for each floor.
    pub(crate) per_floor: u32,
}

impl Wiring {
    /// Sets the cost and the kind of a link, or with `None` takes it away.
    fn put_link(&mut self, from: usize, to: usize, link: Option<(u32, u8)>) {
        self.limits.take();
        for (links, (near, end)) in self.links.iter_mut().zip([(from as u32, to as u32), (to as u32, from as u32)]) {
            let list = links.entry(near).or_default();
            let place = list.partition_point(|link| link.end < end);
            let old = place..place + usize::from(list.get(place).is_some_and(|link| link.end == end));
            list.splice(old, link.map(|(cost, kind)| Link { end, cost, kind }));
            if list.is_empty() {
                links.remove(&near);
            }
        }
    }
}

impl PartialEq for Wiring {
    fn eq(&self, other: &Self) -> bool {
        (self.wrap, self.stacked, &self.one_way, &self.links)
            == (other.wrap, other.stacked, &other.one_way, &other.links)
    }
}

impl Grid {
    /// Which edges are joined.
    #[inline]
    pub fn wrap(&self) -> Wrap {
        self.wiring.wrap
    }

    /// Joins opposite edges, for steps, large units and sight.
    ///
    /// ```
    /// use mazewright::{Grid, Query, Wrap};
    ///
    /// let mut grid = Grid::new(9, 1)?;
    /// grid.set_wrap(Wrap::X);
    /// assert_eq!(Query::new((0, 0), (8, 0)).solve(&grid)?.route().map(|route| route.steps()), Some(1));
    /// # Ok::<(), mazewright::Error>(())
    /// ```
    pub fn set_wrap(&mut self, wrap: Wrap) {
        if self.wiring.wrap != wrap {
            self.wiring.wrap = wrap;
            self.mark_seams();
        }
    }

    /// Follows a change of the joined edges or the floors.
    pub(super) fn mark_seams(&mut self) {
        self.wiring.limits.take();
        self.wiring.far = Bits::default();
        if self.has_far_moves() {
            self.wiring.far = self.open.blank_copy();
            let (layout, surface) = (self.layout, self.surface(Moves::Four));
            for y in 0..layout.height {
                let is_seam = layout.width > 2 && surface.is_at_seam(Point::new(1, y));
                let spacing = if is_seam { 1 } else { (layout.width as usize - 1).max(1) };
                let tiles = (0..layout.width).step_by(spacing).map(|x| Point::new(x, y));
                tiles.filter(|&at| surface.is_at_seam(at)).for_each(|at| self.wiring.far.set(layout.slot(at)));
            }
            self.wiring.links.iter().flat_map(BTreeMap::keys).for_each(|&slot| self.wiring.far.set(slot as usize));
        }
        self.record_rewiring();
    }

    /// The only way in which a step can leave a tile, if it has one.
    #[inline]
    pub fn one_way(&self, at: impl Into<Point>) -> Option<Direction> {
        let at = at.into();
        if self.layout.contains(at) { self.only_exit(self.layout.slot(at)) } else { None }
    }

    /// Lets a step leave a tile in one direction only, or with `None` in any. It can be entered from every side.
    ///
    /// On hexagons the direction leads where [`Stagger::step`](crate::Stagger::step) says.
    ///
    /// # Errors
    /// If the tile is off the map.
    pub fn set_one_way(&mut self, at: impl Into<Point>, way: Option<Direction>) -> Result<()> {
        let slot = self.slot_on_map("the tile", at.into())?;
        if self.wiring.one_way.put(slot, way.map_or(0, |way| way as u8 + 1), self.layout.slots())? {
            self.record(slot, Change::OneWay);
        }
        Ok(())
    }

    /// Every link: the tile that it leads from, the tile that it leads to, and its cost.
    pub fn links(&self) -> impl Iterator<Item = (Point, Point, u32)> + '_ {
        let point = |slot: u32| self.layout.point(slot as usize);
        let starts = self.wiring.links[0].iter();
        starts.flat_map(move |(&from, links)| links.iter().map(move |link| (point(from), point(link.end), link.cost)))
    }

    /// Adds a one-way jump, such as a portal or a stair, or changes its cost. It is one step, and costs `cost` in all,
    /// which may be 0.
    ///
    /// A unit may take it or walk on. While either end is closed, it is out of use.
    ///
    /// ```
    /// use mazewright::{Grid, Query};
    ///
    /// let mut floors = Grid::from_fn(9, 4, |at| at.x != 4)?;
    /// floors.add_link((3, 3), (5, 3), 2)?;
    /// let upstairs = Query::new((3, 0), (5, 0)).solve(&floors)?;
    /// assert_eq!(upstairs.route().map(|route| (route.steps(), route.cost().straight())), Some((7, 8)));
    /// # Ok::<(), mazewright::Error>(())
    /// ```
    ///
    /// # Errors
    /// If an end is off the map or in a wall, or both are one tile.
    pub fn add_link(&mut self, from: impl Into<Point>, to: impl Into<Point>, cost: u32) -> Result<()> {
        let (from, to) = (from.into(), to.into());
        for (what, at) in [("the link's start", from), ("the link's end", to)] {
            self.open_slot(what, at).map_err(|error| error.with_settings(&[Setting::Link]))?;
        }
        self.put_link(from, to, cost)
    }

    /// Adds a link whose ends may be walls.
    pub(crate) fn put_link(&mut self, from: Point, to: Point, cost: u32) -> Result<()> {
        let start = self.slot_on_map("the link's start", from)?;
        let end = self.slot_on_map("the link's end", to)?;
        if from == to {
            let error = Error::invalid(Wording::about("the link from", from, "leads to its own tile"));
            return Err(error
                .at(Place::Map(from))
                .with_fix("give it two different ends")
                .with_settings(&[Setting::Link]));
        }
        self.wiring.far.grow(self.layout.slots())?;
        self.replace_link(start, end, Some((cost, self.link_kind(from, to))));
        Ok(())
    }

    /// Sets the cost and the kind of a link, or with `None` takes it away. The far tiles must have room.
    pub(super) fn replace_link(&mut self, from: usize, to: usize, link: Option<(u32, u8)>) {
        if self.link_between(from, to).map(|old| (old.cost, old.kind)) == link {
            return;
        }
        self.wiring.put_link(from, to, link);
        for slot in [from, to] {
            let has_link = self.wiring.links.iter().any(|links| links.contains_key(&(slot as u32)));
            self.wiring.far.put(slot, has_link || self.surface(Moves::Four).is_at_seam(self.layout.point(slot)));
            self.record(slot, Change::Link);
        }
    }

    /// Makes the links from a slot those of another grid, as a profile has them.
    pub(super) fn copy_links(&mut self, slot: usize, source: &Grid, profile: Option<&Profile>) -> Result<()> {
        self.wiring.far.grow(self.layout.slots())?;
        for Link { end, .. } in [self.links_at(slot, false), source.links_at(slot, false)].concat() {
            self.replace_link(slot, end as usize, source.link_for(slot, end as usize, profile).map(|cost| (cost, 0)));
        }
        Ok(())
    }

    /// What a link costs a unit, if it can take it.
    pub(super) fn link_for(&self, from: usize, to: usize, profile: Option<&Profile>) -> Option<u32> {
        let link = self.link_between(from, to)?;
        profile.map_or(Some(link.cost), |profile| profile.link_price(link.kind, link.cost))
    }

    fn link_between(&self, from: usize, to: usize) -> Option<Link> {
        let links = self.links_at(from, false);
        Some(links[links.binary_search_by_key(&(to as u32), |link| link.end).ok()?])
    }

    #[inline]
    fn link(&self, from: Point, to: Point) -> Option<Link> {
        let may_be = self.has_links() && self.layout.contains(from) && self.layout.contains(to);
        if may_be { self.link_between(self.layout.slot(from), self.layout.slot(to)) } else { None }
    }

    /// The kind of a link. It is 0 until it is set, and if there is no such link.
    pub fn link_kind(&self, from: impl Into<Point>, to: impl Into<Point>) -> u8 {
        self.link(from.into(), to.into()).map_or(0, |link| link.kind)
    }

    /// Gives a link a number of the game's choosing, such as one for a ladder. It matters only to a [`Profile`].
    ///
    /// # Errors
    /// If there is no such link.
    pub fn set_link_kind(&mut self, from: impl Into<Point>, to: impl Into<Point>, kind: u8) -> Result<()> {
        let (from, to) = (from.into(), to.into());
        let Some(Link { cost, .. }) = self.link(from, to) else {
            let cause =
                Wording::by_axes(|axes| format!("no link leads from {} to {}", axes.position(from), axes.position(to)));
            return Err(Error::of_setting(cause, "add it first", &[Setting::Link]));
        };
        self.replace_link(self.layout.slot(from), self.layout.slot(to), Some((cost, kind)));
        Ok(())
    }

    /// Takes a link away. Returns whether there was one.
    pub fn remove_link(&mut self, from: impl Into<Point>, to: impl Into<Point>) -> bool {
        let (from, to) = (from.into(), to.into());
        if !self.has_link(from, to) {
            return false;
        }
        self.replace_link(self.layout.slot(from), self.layout.slot(to), None);
        true
    }

    #[inline]
    pub(crate) fn has_link(&self, from: Point, to: Point) -> bool {
        self.link(from, to).is_some()
    }

    #[inline]
    pub(crate) fn has_links(&self) -> bool {
        !self.wiring.links[0].is_empty()
    }

    #[inline]
    pub(crate) fn has_far_moves(&self) -> bool {
        self.has_links() || self.wrap() != Wrap::None
    }

    /// The tiles that have a link, or lie on a joined edge. Ask it with [`Bits::has`].
    #[inline]
    pub(crate) fn far_tiles(&self) -> &Bits {
        &self.wiring.far
    }

    /// A slot, the tiles round it and those that links join to it, open or not: all whose moves can depend on it.
    pub(crate) fn touching(&self, slot: usize) -> impl Iterator<Item = usize> + '_ {
        let around = self.surface(Moves::Four).around(self.layout.point(slot)).map(|at| self.layout.slot(at));
        around.chain(self.links_at(slot, false).iter().chain(self.links_at(slot, true)).map(|link| link.end as usize))
    }

    pub(crate) fn link_limits(&self) -> LinkLimits {
        *self.wiring.limits.get_or_init(|| {
            let mut limits = LinkLimits { count: 0, cheapest: u32::MAX, per_tile: u32::MAX, per_floor: u32::MAX };
            for (from, to, cost) in self.links() {
                let [(from, from_floor), (to, to_floor)] = [from, to].map(|at| self.floor_of(at));
                let (tiles, floors) = (from.gap(to).0 + from.gap(to).1, from_floor.abs_diff(to_floor));
                limits.count += 1;
                limits.cheapest = limits.cheapest.min(cost);
                limits.per_tile = limits.per_tile.min(cost.checked_div(tiles).unwrap_or(u32::MAX));
                let for_floors = if tiles == 0 { cost } else { 0 };
                limits.per_floor = limits.per_floor.min(for_floors.checked_div(floors).unwrap_or(u32::MAX));
            }
            limits
        })
    }

    /// The links that leave a slot, or that arrive at it.
    pub(crate) fn links_at(&self, slot: usize, is_inward: bool) -> &[Link] {
        let links = &self.wiring.links[usize::from(is_inward)];
        self.wiring.far.has(slot).then(|| links.get(&(slot as u32))).flatten().map_or(&[], Vec::as_slice)
    }

    #[inline]
    pub(crate) fn only_exit(&self, slot: usize) -> Option<Direction> {
        self.wiring.one_way.get(slot).checked_sub(1).map(Direction::from_index)
    }

    #[inline]
    pub(crate) fn has_one_way_tiles(&self) -> bool {
        !self.wiring.one_way.is_blank()
    }

    pub(crate) fn one_way_tiles(&self) -> impl Iterator<Item = (Point, Direction)> + '_ {
        self.wiring.one_way.marked().filter_map(|slot| Some((self.layout.point(slot), self.only_exit(slot)?)))
    }

    /// Whether every tile is joined to just those beside it, as jump point search, hub labels and the tree need.
    #[inline]
    pub(crate) fn is_regular(&self) -> bool {
        !self.has_far_moves() && !self.has_one_way_tiles() && !self.has_steps() && self.floors() == 1
    }

    /// What keeps the grid from being [regular](Self::is_regular), for a message.
    pub(crate) fn irregularity(&self) -> Option<&'static str> {
        if self.has_links() {
            Some("links")
        } else if self.has_one_way_tiles() {
            Some("one-way tiles")
        } else if self.has_steps() {
            Some("fences or costs on steps")
        } else if self.floors() > 1 {
            Some("floors")
        } else {
            (self.wrap() != Wrap::None).then_some("joined edges")
        }
    }

    #[inline]
    pub(crate) fn surface(&self, moves: Moves) -> Surface {
        Surface::new(self.layout, self.wrap(), self.floor_height(), moves)
    }

    /// Refuses hexagons that would not fit together where the edges join.
    #[inline]
    pub(crate) fn check_moves(&self, moves: Moves) -> Result<()> {
        moves.stagger().map_or(Ok(()), |stagger| self.check_stagger(stagger))
    }

    fn check_stagger(&self, stagger: Stagger) -> Result<()> {
        let (lines, count, is_joined) = match stagger.is_in_rows() {
            true => ("rows", self.floor_height(), self.wrap().joins_ends()),
            false => ("columns", self.width(), self.wrap().joins_sides()),
        };
        if !is_joined || count % 2 == 0 {
            return Ok(());
        }
        Err(Error::invalid(format!("hexagons wrap round only an even number of {lines}, and this map has {count}"))
            .with_fix(format!("add or remove one of the {lines}, or do not join those edges"))
            .with_settings(&[Setting::Wrap]))
    }
}
