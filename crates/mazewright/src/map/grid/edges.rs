//! What lies between tiles: steps with their own costs, fences, and edges that stop sight.

use super::Grid;
use crate::base::error::{Error, Place, Result};
use crate::base::geometry::{Direction, Directions, Point};
use crate::base::moves::Moves;
use crate::base::wording::Wording;
use crate::map::profile::Profile;
use crate::map::surface::Surface;
use crate::store::journal::Change;
use crate::store::limits::grow;
use crate::store::plane::Plane;
use crate::store::tally::Tally;

/// Each plane has a bit for each heading.
#[derive(Clone, Default)]
pub(super) struct Edges {
    /// The steps that have their own cost, and those of them that are forbidden.
    given: Plane,
    barred: Plane,
    /// By slot and heading. Empty while every step that is given is forbidden.
    costs: Vec<[u16; 8]>,
    pub(super) tally: Tally,
    /// The steps whose kind is not 0, and each kind.
    marked: Plane,
    kinds: Vec<[u8; 8]>,
    opaque: Plane,
}

impl Edges {
    #[inline]
    pub(super) fn cost(&self, slot: usize, heading: Direction) -> Option<u16> {
        let is_given = Directions(self.given.get(slot)).has(heading);
        is_given.then(|| self.costs.get(slot).map_or(0, |costs| costs[heading as usize]))
    }

    /// Whether any step from a slot has its own cost or a kind.
    #[inline]
    pub(super) fn has_any(&self, slot: usize) -> bool {
        self.given.get(slot) | self.marked.get(slot) != 0
    }

    fn kind(&self, slot: usize, heading: Direction) -> u8 {
        self.kinds.get(slot).map_or(0, |kinds| kinds[heading as usize])
    }

    /// Returns whether it has changed.
    fn put(&mut self, slot: usize, heading: Direction, cost: Option<u16>, slots: usize) -> Result<bool> {
        let old = self.cost(slot, heading);
        if old == cost {
            return Ok(false);
        }
        if cost > Some(0) || old > Some(0) {
            grow(&mut self.costs, slots)?;
            self.costs[slot][heading as usize] = cost.unwrap_or(0);
            self.tally.replace(old.unwrap_or(0), cost.unwrap_or(0));
        }
        self.given.put_bit(slot, heading as u8, cost.is_some(), slots)?;
        self.barred.put_bit(slot, heading as u8, cost == Some(0), slots)?;
        Ok(true)
    }
}

impl PartialEq for Edges {
    fn eq(&self, other: &Self) -> bool {
        (&self.given, &self.barred, &self.marked, &self.opaque)
            == (&other.given, &other.barred, &other.marked, &other.opaque)
            && (self.tally.range().is_none() || self.costs == other.costs)
            && (self.marked.is_blank() || self.kinds == other.kinds)
    }
}

impl Grid {
    /// The tile that lies one step from another, whether or not a unit can take that step. `None` past an edge of the
    /// floor that is not joined, and where these moves have no such direction.
    pub fn beyond(&self, from: impl Into<Point>, direction: Direction, moves: Moves) -> Option<Point> {
        let from = from.into();
        let to = (self.layout.contains(from) && moves.headings().has(direction))
            .then(|| self.surface(moves).step(from, direction))?;
        (self.layout.contains(to) && to != from).then_some(to)
    }

    /// What one step has been given for its own cost. `None` if it costs what the tile that it enters does.
    pub fn step(&self, from: impl Into<Point>, direction: Direction) -> Option<u16> {
        let from = from.into();
        if self.layout.contains(from) { self.edges.cost(self.layout.slot(from), direction) } else { None }
    }

    /// Gives one step its own cost, in place of that of the tile that it enters. A diagonal still multiplies it by its
    /// length. 0 forbids the step, and `None` gives it back to the tile. The step back is another step.
    ///
    /// It opens no wall, and stays when either tile is closed. On hexagons the direction is that of a side.
    ///
    /// ```
    /// use mazewright::{Direction, Grid, Query};
    ///
    /// let mut grid = Grid::new(2, 1)?;
    /// grid.set_step((0, 0), Direction::East, 5)?; // uphill
    /// let cost = |from, to| Query::new(from, to).solve(&grid).map(|answer| answer.into_route().unwrap().cost());
    /// assert_eq!((cost((0, 0), (1, 0))?.straight(), cost((1, 0), (0, 0))?.straight()), (5, 1));
    /// # Ok::<(), mazewright::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the tile is off the map.
    #[doc(alias("edge cost", "edge weight", "directional cost"))]
    pub fn set_step(
        &mut self,
        from: impl Into<Point>,
        direction: Direction,
        cost: impl Into<Option<u16>>,
    ) -> Result<()> {
        self.put_step(self.slot_on_map("the tile", from.into())?, direction, cost.into())
    }

    pub(super) fn put_step(&mut self, slot: usize, heading: Direction, cost: Option<u16>) -> Result<()> {
        if self.edges.put(slot, heading, cost, self.layout.slots())? {
            self.record(slot, Change::Step);
        }
        Ok(())
    }

    /// Sets every step that these moves have between two tiles, walls too, to what `cost` gives for its two ends.
    ///
    /// ```
    /// use mazewright::{Direction, Grid, Moves};
    ///
    /// let (mut grid, heights) = (Grid::new(3, 1)?, [0_u16, 2, 9]);
    /// grid.set_steps(Moves::Four, |from, to| match heights[to.x as usize].saturating_sub(heights[from.x as usize]) {
    ///     climb @ 0..=4 => Some(1 + climb),
    ///     _ => Some(0), // a cliff
    /// })?;
    /// assert_eq!([0, 1].map(|x| grid.step((x, 0), Direction::East)), [Some(3), Some(0)]);
    /// # Ok::<(), mazewright::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the moves do not suit the map, or memory cannot be had.
    #[doc(alias("slope", "height map", "elevation"))]
    pub fn set_steps(&mut self, moves: Moves, mut cost: impl FnMut(Point, Point) -> Option<u16>) -> Result<()> {
        self.fill_steps(moves, &mut cost)
    }

    fn fill_steps(&mut self, moves: Moves, cost: &mut dyn FnMut(Point, Point) -> Option<u16>) -> Result<()> {
        self.check_moves(moves)?;
        self.record_rewiring();
        let layout = self.layout;
        for from in Point::all(layout.width, layout.height) {
            for heading in moves.headings() {
                if let Some(to) = self.beyond(from, heading, moves) {
                    self.edges.put(layout.slot(from), heading, cost(from, to), layout.slots())?;
                }
            }
        }
        Ok(())
    }

    /// Every step that has its own cost, in reading order.
    pub fn steps(&self) -> impl Iterator<Item = (Point, Direction, u16)> + '_ {
        let cost = |at: Point, heading| (at, heading, self.step(at, heading).unwrap_or(0));
        self.sides_in(&self.edges.given).map(move |(at, heading)| cost(at, heading))
    }

    fn sides_in<'a>(&'a self, plane: &'a Plane) -> impl Iterator<Item = (Point, Direction)> + 'a {
        plane
            .marked()
            .flat_map(move |slot| Directions(plane.get(slot)).map(move |side| (self.layout.point(slot), side)))
    }

    /// Puts a fence on a side of a tile, or takes it down. A fence is two forbidden steps, one each way, and no diagonal
    /// slips past its end. `moves` says whether the tiles are squares or hexagons.
    ///
    /// It does not stop sight unless its edge [is opaque](Self::set_edge_opaque).
    ///
    /// # Errors
    /// If the tile is off the map, or has no such side.
    #[doc(alias("thin wall", "edge wall"))]
    pub fn set_fence(&mut self, at: impl Into<Point>, side: Direction, moves: Moves, is_up: bool) -> Result<()> {
        self.both_ways(at.into(), side, moves)?.try_for_each(|(slot, way)| self.put_step(slot, way, is_up.then_some(0)))
    }

    /// The steps that cross a side of a tile. On the rim of the map there is only the one.
    fn both_ways(
        &self,
        at: Point,
        side: Direction,
        moves: Moves,
    ) -> Result<impl Iterator<Item = (usize, Direction)> + use<>> {
        let slot = self.slot_on_map("the tile", at)?;
        if !self.surface(moves).sides().has(side) {
            return Err(Error::invalid(Wording::about("the tile", at, &format!("has no {side} side")))
                .at(Place::Map(at))
                .with_fix("name one of its sides; on hexagons, give their moves too"));
        }
        let beyond = Some(self.surface(moves).step(at, side)).filter(|&beyond| self.layout.contains(beyond));
        Ok([(slot, side)].into_iter().chain(beyond.map(|beyond| (self.layout.slot(beyond), side.opposite()))))
    }

    /// Whether a side of a tile stops sight.
    #[inline]
    pub fn is_edge_opaque(&self, at: impl Into<Point>, side: Direction) -> bool {
        let at = at.into();
        self.layout.contains(at) && Directions(self.edges.opaque.get(self.layout.slot(at))).has(side)
    }

    /// Sets whether a side of a tile stops sight, both ways, apart from whether it stops a unit.
    ///
    /// # Errors
    /// As [`set_fence`](Self::set_fence).
    pub fn set_edge_opaque(
        &mut self,
        at: impl Into<Point>,
        side: Direction,
        moves: Moves,
        is_opaque: bool,
    ) -> Result<()> {
        self.both_ways(at.into(), side, moves)?.try_for_each(|(slot, way)| self.put_edge_opaque(slot, way, is_opaque))
    }

    pub(crate) fn put_edge_opaque(&mut self, slot: usize, side: Direction, is_opaque: bool) -> Result<()> {
        if self.edges.opaque.put_bit(slot, side as u8, is_opaque, self.layout.slots())? {
            self.record(slot, Change::Opacity);
        }
        Ok(())
    }

    /// The kind of a step. It is 0 until it is set, and off the map.
    pub fn step_kind(&self, from: impl Into<Point>, direction: Direction) -> u8 {
        let from = from.into();
        if self.layout.contains(from) { self.edges.kind(self.layout.slot(from), direction) } else { 0 }
    }

    /// Gives one step a number of the game's choosing, such as one for a river. It matters only to a [`Profile`].
    ///
    /// # Errors
    /// If the tile is off the map.
    pub fn set_step_kind(&mut self, from: impl Into<Point>, direction: Direction, kind: u8) -> Result<()> {
        let slot = self.slot_on_map("the tile", from.into())?;
        if self.edges.kind(slot, direction) != kind {
            grow(&mut self.edges.kinds, self.layout.slots())?;
            self.edges.marked.put_bit(slot, direction as u8, kind > 0, self.layout.slots())?;
            self.edges.kinds[slot][direction as usize] = kind;
            self.record(slot, Change::Kind);
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn has_steps(&self) -> bool {
        !self.edges.given.is_blank()
    }

    #[inline]
    pub(crate) fn has_opaque_edges(&self) -> bool {
        !self.edges.opaque.is_blank()
    }

    pub(crate) fn has_step_kinds(&self) -> bool {
        !self.edges.marked.is_blank()
    }

    /// Each side that stops sight, once from each of its tiles.
    #[cfg(feature = "serde")]
    pub(crate) fn opaque_edges(&self) -> impl Iterator<Item = (Point, Direction)> + '_ {
        self.sides_in(&self.edges.opaque)
    }

    /// Each side that cannot be crossed either way, once from each of its tiles.
    pub(crate) fn fences(&self, surface: Surface) -> impl Iterator<Item = (Point, Direction)> + '_ {
        let is_barred_back = move |at, side: Direction| self.step(surface.step(at, side), side.opposite()) == Some(0);
        self.sides_in(&self.edges.barred)
            .filter(move |&(at, side)| surface.sides().has(side) && is_barred_back(at, side))
    }

    /// Each step whose kind is not 0.
    pub(crate) fn steps_with_kinds(&self) -> impl Iterator<Item = (Point, Direction)> + '_ {
        self.sides_in(&self.edges.marked)
    }

    /// A step's own cost to a unit of size 1.
    #[inline]
    pub(super) fn step_for(&self, slot: usize, heading: Direction, profile: Option<&Profile>) -> Option<u16> {
        let own = self.edges.cost(slot, heading);
        profile.map_or(own, |profile| profile.step_price(self.edges.kind(slot, heading), own))
    }

    /// The headings from a slot that have their own cost to a unit of size 1, and those of them that are forbidden.
    #[inline]
    pub(super) fn given_and_barred(&self, slot: usize, profile: Option<&Profile>) -> [Directions; 2] {
        if !profile.is_some_and(Profile::has_steps) {
            return [&self.edges.given, &self.edges.barred].map(|plane| Directions(plane.get(slot)));
        }
        let named = Directions(self.edges.given.get(slot) | self.edges.marked.get(slot));
        let given = named.filter(|&heading| self.step_for(slot, heading, profile).is_some());
        [given.clone().collect(), given.filter(|&heading| self.step_for(slot, heading, profile) == Some(0)).collect()]
    }
}
