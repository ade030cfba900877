//! How tiles are joined, other than each to those beside it: joined edges, one-way tiles and links.

use std::collections::BTreeMap;

use super::Grid;
use crate::base::error::{Error, Place, Result};
use crate::base::geometry::{Direction, Point};
use crate::base::moves::Moves;
use crate::base::setting::Setting;
use crate::base::wording::Wording;
use crate::map::surface::{Surface, Wrap};
use crate::store::journal::Change;
use crate::store::plane::Plane;

#[derive(Clone, Default)]
pub(super) struct Wiring {
    wrap: Wrap,
    /// The number of the direction plus one.
    one_way: Plane,
    /// The links that leave each slot, and those that arrive at each, in the order of their far ends.
    links: [BTreeMap<u32, Vec<Link>>; 2],
    /// 1 wherever a link has had an end, which spares most tiles a look at the links.
    link_ends: Plane,
}

/// A link, as one of its ends sees it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Link {
    pub(crate) end: u32,
    pub(crate) cost: u32,
}

impl Wiring {
    /// Sets the cost of a link, or with `None` takes it away. Returns what it was.
    fn put_link(&mut self, from: usize, to: usize, cost: Option<u32>) -> Option<u32> {
        let mut old = None;
        for (links, (near, end)) in self.links.iter_mut().zip([(from as u32, to as u32), (to as u32, from as u32)]) {
            let list = links.entry(near).or_default();
            let place = list.partition_point(|link| link.end < end);
            old = list.get(place).is_some_and(|link| link.end == end).then(|| list.remove(place).cost);
            match cost {
                Some(cost) => list.insert(place, Link { end, cost }),
                None if list.is_empty() => drop(links.remove(&near)),
                None => {}
            }
        }
        old
    }
}

impl PartialEq for Wiring {
    fn eq(&self, other: &Self) -> bool {
        self.wrap == other.wrap && self.one_way == other.one_way && self.links == other.links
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
            self.record_rewiring();
        }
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

    /// Adds a one-way jump, such as a portal or a stair, or changes its cost. It is one step, and costs `cost` in all.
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
    /// If an end is off the map or in a wall, both are one tile, or the cost is 0.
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
        let refuse = |fault: &str, fix: &str| {
            let error = Error::invalid(Wording::about("the link from", from, fault));
            Err(error.at(Place::Map(from)).with_fix(fix).with_settings(&[Setting::Link]))
        };
        if from == to {
            return refuse("leads to its own tile", "give it two different ends");
        }
        if cost == 0 {
            return refuse("cannot have a cost of 0", "use 1 or more");
        }
        for slot in [start, end] {
            self.wiring.link_ends.put(slot, 1, self.layout.slots())?;
        }
        if self.wiring.put_link(start, end, Some(cost)) != Some(cost) {
            self.record_rewiring();
        }
        Ok(())
    }

    /// Takes a link away. Returns whether there was one.
    pub fn remove_link(&mut self, from: impl Into<Point>, to: impl Into<Point>) -> bool {
        let (from, to) = (from.into(), to.into());
        if !self.has_link(from, to) {
            return false;
        }
        self.wiring.put_link(self.layout.slot(from), self.layout.slot(to), None);
        self.record_rewiring();
        true
    }

    #[inline]
    pub(crate) fn has_link(&self, from: Point, to: Point) -> bool {
        let slot = |at: Point| self.layout.slot(at) as u32;
        self.has_links()
            && self.layout.contains(from)
            && self.layout.contains(to)
            && self.links_at(self.layout.slot(from), false).binary_search_by_key(&slot(to), |link| link.end).is_ok()
    }

    #[inline]
    pub(crate) fn has_links(&self) -> bool {
        !self.wiring.links[0].is_empty()
    }

    /// False only if no link begins or ends in a slot.
    #[inline]
    pub(crate) fn may_be_link_end(&self, slot: usize) -> bool {
        self.wiring.link_ends.get(slot) != 0
    }

    /// The links that leave a slot, or that arrive at it.
    pub(crate) fn links_at(&self, slot: usize, is_inward: bool) -> &[Link] {
        let links = &self.wiring.links[usize::from(is_inward)];
        self.may_be_link_end(slot).then(|| links.get(&(slot as u32))).flatten().map_or(&[], Vec::as_slice)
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

    /// Whether every tile is joined to just those beside it, which all the tuned methods count on.
    #[inline]
    pub(crate) fn is_regular(&self) -> bool {
        self.wrap() == Wrap::None && !self.has_one_way_tiles() && !self.has_links()
    }

    /// What keeps the grid from being [regular](Self::is_regular), for a message.
    pub(crate) fn irregularity(&self) -> Option<&'static str> {
        if self.has_links() {
            Some("links")
        } else if self.has_one_way_tiles() {
            Some("one-way tiles")
        } else {
            (self.wrap() != Wrap::None).then_some("joined edges")
        }
    }

    #[inline]
    pub(crate) fn surface(&self, moves: Moves) -> Surface {
        Surface::new(self.layout, self.wrap(), moves)
    }

    /// Refuses hexagons that would not fit together where the edges join.
    #[inline]
    pub(crate) fn check_moves(&self, moves: Moves) -> Result<()> {
        let (lines, count, is_joined) = match moves.stagger() {
            None => return Ok(()),
            Some(stagger) if stagger.is_in_rows() => ("rows", self.height(), self.wrap().joins_ends()),
            Some(_) => ("columns", self.width(), self.wrap().joins_sides()),
        };
        if !is_joined || count % 2 == 0 {
            return Ok(());
        }
        Err(Error::invalid(format!("hexagons wrap round only an even number of {lines}, and this map has {count}"))
            .with_fix(format!("add or remove one of the {lines}, or do not join those edges"))
            .with_settings(&[Setting::Wrap]))
    }
}
