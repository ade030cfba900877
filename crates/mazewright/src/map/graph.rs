//! A map under one rule of movement, as the general algorithms see it, whatever its shape.
//!
//! It is one type, so each algorithm is compiled once. Plain squares are answered in line, and the rest by a call.

use super::either::MapRef;
use super::grid::{Grid, Link, exits_table, window};
use super::maze::Maze;
use super::maze::topology::Shape;
use super::surface::{Surface, Wrap};
use crate::base::area::Area;
use crate::base::cost::{Cost, Scale};
use crate::base::geometry::{Direction, Directions, Point};
use crate::base::moves::Moves;
use crate::store::bits::Bits;
use crate::store::layout::Layout;

/// Positions are slots of its [`Layout`], and directions are headings. On hexagons those differ from the directions in
/// which neighbours lie in the array.
#[derive(Clone, Copy)]
pub(crate) struct Graph<'a> {
    map: MapRef<'a>,
    moves: Moves,
    surface: Surface,
    open: &'a Bits,
    /// `None` if they do not tell what every step costs.
    surcharges: Option<&'a [u8]>,
    /// The step table, if the grid has it ready.
    costs: &'a [[u16; 8]],
    scale: Scale,
    cheapest: u16,
    /// For squares that are joined to just those beside them, both ways: the exits for each [`window`].
    plain: Option<&'static [Directions; 512]>,
    /// What a step adds to a slot, if that is the same everywhere.
    offsets: Option<[isize; 8]>,
}

impl<'a> Graph<'a> {
    #[inline]
    pub(crate) fn new(map: MapRef<'a>, moves: Moves) -> Self {
        match map {
            MapRef::Tiles(grid) => Self::of_grid(grid, moves),
            MapRef::Cells(maze) => Self::of_maze(maze),
        }
    }

    #[inline]
    pub(crate) fn of_grid(grid: &'a Grid, moves: Moves) -> Self {
        let is_flat = grid.wrap() == Wrap::None && moves.stagger().is_none();
        let plain = (grid.is_plain_for(moves) && !grid.has_water()).then_some(exits_table(moves));
        let table = if plain.is_some() && grid.has_byte_costs() { None } else { grid.ready_step_table(moves) };
        Self {
            map: MapRef::Tiles(grid),
            moves,
            surface: grid.surface(moves),
            open: grid.open_bits(),
            surcharges: grid.has_byte_costs().then_some(grid.surcharges()),
            costs: table.map_or(&[], |table| &table.costs),
            scale: Scale::of(moves),
            cheapest: grid.cheapest(),
            plain,
            offsets: is_flat.then_some(grid.layout().offsets()),
        }
    }

    /// The open tiles joined side to side, whatever the grid's other rules.
    pub(crate) fn of_squares(grid: &'a Grid) -> Self {
        let (plain, offsets) = (Some(exits_table(Moves::Four)), Some(grid.layout().offsets()));
        Self { plain, offsets, ..Self::of_grid(grid, Moves::Four) }
    }

    pub(crate) fn of_maze(maze: &'a Maze) -> Self {
        Self {
            map: MapRef::Cells(maze),
            moves: Moves::Four,
            surface: Surface::new(maze.layout(), Wrap::None, maze.height(), Moves::Four),
            open: maze.open(),
            surcharges: Some(&[]),
            costs: &[],
            scale: Scale::WHOLE,
            cheapest: 1,
            plain: None,
            offsets: (maze.shape() == Shape::Square && !maze.is_woven()).then_some(maze.layout().offsets()),
        }
    }

    #[inline]
    pub(crate) fn layout(&self) -> Layout {
        self.surface.layout
    }

    #[inline]
    pub(crate) fn point(&self, slot: usize) -> Point {
        self.layout().point(slot)
    }

    /// The slots where something can stand.
    #[inline]
    pub(crate) fn open(&self) -> &'a Bits {
        self.open
    }

    #[inline]
    pub(crate) fn scale(&self) -> Scale {
        self.scale
    }

    /// The directions in which a slot has a side, whether or not it is open.
    pub(crate) fn sides(&self, slot: usize) -> Directions {
        match self.map {
            MapRef::Cells(maze) => maze.sides(slot),
            MapRef::Tiles(_) => self.moves.headings(),
        }
    }

    /// The directions in which one can leave a slot.
    #[inline]
    pub(crate) fn exits(&self, slot: usize) -> Directions {
        self.headings(slot, self.ways_in_array(slot, false))
    }

    /// The directions from which one can enter a slot. They differ from the exits only where a step leads one way.
    #[inline]
    pub(crate) fn entries(&self, slot: usize) -> Directions {
        self.headings(slot, self.ways_in_array(slot, true))
    }

    /// The directions in which a slot is joined to a neighbour one way or the other.
    #[inline]
    pub(crate) fn joins(&self, slot: usize) -> Directions {
        let is_two_way = self.plain.is_some() || self.map.grid().is_none();
        Directions(self.exits(slot).0 | if is_two_way { 0 } else { self.entries(slot).0 })
    }

    #[inline(always)]
    fn ways_in_array(&self, slot: usize, is_inward: bool) -> Directions {
        match (self.plain, self.map) {
            (Some(table), _) => table[window(self.open, self.layout().stride(), slot)],
            (None, MapRef::Cells(maze)) => maze.exits(slot),
            (None, MapRef::Tiles(grid)) => self.ways_by_any_rule(grid, slot, is_inward),
        }
    }

    fn ways_by_any_rule(&self, grid: &Grid, slot: usize, is_inward: bool) -> Directions {
        if self.costs.is_empty() || !self.open.get(slot) || grid.far_tiles().has(slot) {
            let (ways, at) = (grid.ways(self.moves), self.point(slot));
            return if is_inward { ways.entries(at) } else { ways.exits(at) };
        }
        let cost = |side: Direction| match is_inward {
            true => self.costs[self.layout().step(slot, side)][side.opposite() as usize],
            false => self.costs[slot][side as usize],
        };
        Directions(Direction::ALL.into_iter().fold(0, |ways, side| ways | u8::from(cost(side) > 0) << side as u8))
    }

    #[inline(always)]
    fn headings(&self, slot: usize, in_array: Directions) -> Directions {
        self.surface.stagger.map_or(in_array, |stagger| stagger.headings(self.point(slot), in_array))
    }

    #[inline(always)]
    pub(crate) fn step(&self, slot: usize, heading: Direction) -> usize {
        match &self.offsets {
            Some(offsets) => slot.wrapping_add_signed(offsets[heading as usize]),
            None => self.step_by_any_rule(slot, heading),
        }
    }

    /// A direction in the array leads where it does as a heading.
    fn step_by_any_rule(&self, slot: usize, heading: Direction) -> usize {
        match self.map {
            MapRef::Cells(maze) => maze.step(slot, heading),
            MapRef::Tiles(_) => self.layout().slot(self.surface.step(self.point(slot), heading)),
        }
    }

    /// The direction that undoes a step from `slot`.
    #[inline]
    pub(crate) fn way_back(&self, slot: usize, direction: Direction) -> Direction {
        match (self.offsets.is_some(), self.map) {
            (false, MapRef::Cells(maze)) => maze.topology().way_back(slot, direction),
            _ => direction.opposite(),
        }
    }

    /// The direction of the legal step from one slot to another, if there is one.
    pub(crate) fn direction_between(&self, from: usize, to: usize) -> Option<Direction> {
        self.exits(from).find(|&direction| self.step(from, direction) == to)
    }

    /// The far end and the cost of each link that leaves a slot.
    #[inline]
    pub(crate) fn links_from(&self, slot: usize) -> Neighbours<'_> {
        self.neighbours(slot, Directions::NONE, false)
    }

    /// The same for the links that arrive at a slot.
    #[inline]
    pub(crate) fn links_into(&self, slot: usize) -> Neighbours<'_> {
        self.neighbours(slot, Directions::NONE, true)
    }

    /// Where each step and each link from a slot leads, and its cost.
    #[inline]
    pub(crate) fn moves_from(&self, slot: usize) -> Neighbours<'_> {
        self.neighbours(slot, self.ways_in_array(slot, false), false)
    }

    /// The same on plain squares, and sooner: each direction, with the slot there and the step's key on a scale.
    #[inline(always)]
    pub(crate) fn plain_steps(
        &self,
        slot: usize,
        scale: Scale,
    ) -> Option<impl Iterator<Item = (Direction, usize, u64)>> {
        let (exits, offsets, surcharges) = (self.plain?, self.offsets.as_ref()?, self.surcharges?);
        Some(exits[window(self.open, self.layout().stride(), slot)].map(move |side| {
            let next = slot.wrapping_add_signed(offsets[side as usize]);
            (side, next, surcharges.get(next).map_or(1, |&surcharge| u64::from(surcharge) + 1) * scale.step(side))
        }))
    }

    /// Where each step and each link into a slot comes from, and its cost.
    #[inline]
    pub(crate) fn moves_into(&self, slot: usize) -> Neighbours<'_> {
        self.neighbours(slot, self.ways_in_array(slot, true), true)
    }

    /// The moves from a slot, or into it, that are links or cross a joined edge.
    pub(crate) fn far_moves(&self, slot: usize, is_inward: bool) -> Neighbours<'_> {
        let at = self.point(slot);
        let is_at_seam = self.surface.is_at_seam(at);
        let across =
            if is_at_seam { self.ways_in_array(slot, is_inward) & self.surface.outward(at) } else { Directions::NONE };
        self.neighbours(slot, across, is_inward)
    }

    /// The slots that are joined to a slot one way or the other, by a step or a link. One may come several times.
    #[inline]
    pub(crate) fn joined(&self, slot: usize) -> impl Iterator<Item = usize> {
        self.neighbours(slot, self.joins(slot), false).chain(self.links_into(slot)).map(|(end, _)| end)
    }

    #[inline(always)]
    fn neighbours(&self, slot: usize, sides: Directions, is_inward: bool) -> Neighbours<'_> {
        let links = match (self.plain, self.map) {
            (None, MapRef::Tiles(grid)) => grid.links_at(slot, is_inward),
            _ => &[],
        };
        Neighbours { graph: self, slot, sides, links, is_inward }
    }

    /// The cost of the cheapest move from one position to another. There must be one.
    #[inline]
    pub(crate) fn cost_between(&self, from: Point, to: Point) -> Cost {
        let end = self.layout().slot(to);
        if self.plain.is_some() || self.map.grid().is_none_or(Grid::is_regular) {
            return self.step_cost(self.layout().slot(from), from.direction_to(to).unwrap_or(Direction::North), end);
        }
        let moves = self.moves_from(self.layout().slot(from));
        moves.filter(|&(next, _)| next == end).map(|(_, cost)| cost).min().unwrap_or_default()
    }

    /// Whether a step in this direction passes between two corners.
    #[inline]
    pub(crate) fn is_diagonal(&self, direction: Direction) -> bool {
        direction.is_diagonal() && self.moves.has_diagonals()
    }

    /// The cost of the legal step in a direction, from one slot to another.
    #[inline(always)]
    pub(crate) fn step_cost(&self, from: usize, direction: Direction, to: usize) -> Cost {
        Cost::of_step(self.moves, direction, self.price(from, direction, to))
    }

    /// The same on the graph's scale.
    #[inline(always)]
    pub(crate) fn step_key(&self, from: usize, direction: Direction, to: usize) -> u64 {
        u64::from(self.price(from, direction, to))
            * if self.is_diagonal(direction) { self.scale.diagonal } else { self.scale.straight }
    }

    #[inline(always)]
    fn price(&self, from: usize, direction: Direction, to: usize) -> u16 {
        match self.surcharges {
            Some(surcharges) => surcharges.get(to).map_or(1, |&surcharge| u16::from(surcharge) + 1),
            None => self.price_by_any_rule(from, direction, to),
        }
    }

    fn price_by_any_rule(&self, from: usize, direction: Direction, to: usize) -> u16 {
        match self.costs.get(from).map(|costs| costs[direction as usize]) {
            Some(cost @ 1..) => cost,
            _ => self.map.grid().map_or(1, |grid| grid.ways(self.moves).price(self.point(from), direction, to)),
        }
    }

    /// A lower bound on the cost of walking to an area with no link.
    #[inline(always)]
    pub(crate) fn least_cost(&self, from: Point, to: Area) -> u64 {
        let length = if self.offsets.is_some() { self.scale.across(to.gap(from)) } else { self.least_length(from, to) };
        length.saturating_mul(self.cheapest.into())
    }

    fn least_length(&self, from: Point, to: Area) -> u64 {
        let (across, down) = self.surface.gap(from, to);
        let MapRef::Cells(maze) = self.map else { return self.closeness((across.into(), down.into())) };
        u64::from(match maze.shape() {
            Shape::Square => across.div_ceil(2) + down.div_ceil(2),
            Shape::Triangle => across + down,
            Shape::Hex => across.max(down),
            Shape::Circle => down,
        })
    }

    /// Where a position lies on the page. Floors lie farther apart than any two tiles of one.
    pub(crate) fn spot(&self, at: Point) -> (f64, f64) {
        let (across, mut down) = self.surface.spot(at);
        down += i64::from(self.surface.floor(at)) * 8 * i64::from(self.layout().width + self.surface.rows);
        if let MapRef::Cells(maze) = self.map { maze.topology().centre(at) } else { (across as f64, down as f64) }
    }

    /// The same, with the copies of it that lie beyond joined edges.
    pub(crate) fn spots(&self, at: Point) -> impl Iterator<Item = (f64, f64)> {
        let (x, y) = self.spot(at);
        self.surface.shifts().map(move |(dx, dy)| (x + dx as f64, y + dy as f64))
    }

    /// How far it is across and down the page with no walls between. Only the order of the results means anything.
    pub(crate) fn closeness(&self, (across, down): (f64, f64)) -> u64 {
        match (self.map, self.surface.stagger) {
            (MapRef::Cells(maze), _) if maze.shape() == Shape::Square => (across + down) as u64,
            (MapRef::Cells(_), _) => (across.hypot(down) * 1024.0).round() as u64,
            (_, Some(stagger)) => stagger.steps_across((across as u64, down as u64)),
            (_, None) => self.scale.across((across as u32, down as u32)),
        }
    }

    pub(crate) fn closeness_of(&self, from: Point, to: Point) -> u64 {
        let from = self.spot(from);
        self.spots(to).map(|to| self.closeness(((from.0 - to.0).abs(), (from.1 - to.1).abs()))).min().unwrap_or(0)
    }
}

/// The moves from a slot or into it: the steps, and then the links whose far end is open.
#[derive(Clone)]
pub(crate) struct Neighbours<'a> {
    graph: &'a Graph<'a>,
    slot: usize,
    sides: Directions,
    links: &'a [Link],
    is_inward: bool,
}

impl Neighbours<'_> {
    /// With their costs on the graph's scale.
    #[inline(always)]
    pub(crate) fn keyed(self) -> impl Iterator<Item = (usize, u64)> {
        let scale = self.graph.scale;
        self.map(move |(slot, cost)| (slot, cost.key_on(scale)))
    }
}

impl Iterator for Neighbours<'_> {
    type Item = (usize, Cost);

    #[inline(always)]
    fn next(&mut self) -> Option<(usize, Cost)> {
        if let Some(side) = self.sides.next() {
            let next = self.graph.step(self.slot, side);
            let (from, side, to) =
                if self.is_inward { (next, side.opposite(), self.slot) } else { (self.slot, side, next) };
            return Some((next, self.graph.step_cost(from, side, to)));
        }
        while let Some(link) = self.links.split_off_first() {
            if self.graph.open.get(link.end as usize) {
                return Some((link.end as usize, Cost::new(link.cost.into(), 0)));
            }
        }
        None
    }
}
