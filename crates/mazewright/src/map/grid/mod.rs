//! The map of tiles.

mod closed_tiles;
mod digest;
mod edges;
mod floors;
mod layers;
mod passability;
mod pieces;
mod region_labels;
mod slices;
mod step_table;
mod steps;
mod stops;
mod terrain;
mod unit_view;
mod ways;
mod wiring;

use std::fmt;
use std::sync::OnceLock;

pub use layers::Opacity;
pub(crate) use passability::Passability;
pub(crate) use region_labels::RegionLabels;
pub(crate) use slices::check_length;
pub(crate) use step_table::StepTable;
pub(crate) use steps::{exits_of, exits_table, window};
pub(crate) use stops::{Stops, transposed};
pub(crate) use wiring::Link;

use self::closed_tiles::ClosedTiles;
use self::edges::Edges;
use self::terrain::Terrain;
use self::wiring::Wiring;
use crate::base::cost::Cost;
use crate::base::error::{Error, Place, Result};
use crate::base::geometry::{Direction, Directions, Point};
use crate::base::moves::{Corners, Moves};
use crate::base::whole_cost::WholeCost;
use crate::base::wording::Wording;
use crate::store::bits::Bits;
use crate::store::journal::{Change, Journal};
use crate::store::layout::Layout;
use crate::store::limits::check_tiles;
use crate::store::plane::Plane;
use crate::store::revision::Revision;
use crate::store::upkeep::Upkeep;

/// A rectangle of tiles, each a wall or open, with an optional cost for entering it.
///
/// Edit it at any time: searchers, fields, routes and crowds notice, and their next answers are right.
///
/// ```
/// use mazewright::{Grid, Query};
///
/// let mut grid = Grid::from_fn(5, 3, |at| at.x != 2)?;
/// let across = Query::new((0, 1), (4, 1));
/// assert!(across.solve(&grid)?.route().is_none());
///
/// grid.set_open((2, 1), true)?; // a door opens
/// assert_eq!(across.solve(&grid)?.route().map(|route| route.steps()), Some(4));
/// # Ok::<(), mazewright::Error>(())
/// ```
#[derive(Clone)]
#[doc(alias("tile map", "navigation grid", "cost map", "occupancy grid"))]
pub struct Grid {
    layout: Layout,
    open: Bits,
    /// The number of open tiles, once someone has asked. Shutting tiles leaves it.
    open_count: OnceLock<u64>,
    /// On a map with water, the open tiles that are not water.
    land: Option<Bits>,
    terrain: Terrain,
    kinds: Plane,
    opacities: Plane,
    edges: Edges,
    wiring: Wiring,
    closed_tiles: ClosedTiles,
    stops: OnceLock<Stops>,
    /// Both are by [`Moves::pattern`].
    step_tables: [Upkeep<Box<StepTable>>; 8],
    regions: [Upkeep<Box<RegionLabels>>; 8],
    journal: Journal,
}

impl Grid {
    /// A grid with every tile open.
    ///
    /// # Errors
    /// If it is empty, has more than 2^30 tiles, or does not fit in memory.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        Self::from_bits(width, height, |layout, open| {
            (0..height).for_each(|y| open.set_run(layout.row(y), width as usize));
        })
    }

    /// A grid whose open tiles are those for which `is_open` is true.
    ///
    /// # Errors
    /// As [`Grid::new`].
    pub fn from_fn(width: u32, height: u32, mut is_open: impl FnMut(Point) -> bool) -> Result<Self> {
        Self::from_bits(width, height, |layout, open| {
            for y in 0..height {
                for left in (0..width).step_by(64) {
                    let columns = left..width.min(left + 64);
                    let word = columns.fold(0, |word, x| word | u64::from(is_open(Point::new(x, y))) << (x - left));
                    open.or_word(layout.slot(Point::new(left, y)), word);
                }
            }
        })
    }

    /// A grid that starts as all wall, and has its open bits set by `fill`. The padding must stay 0.
    pub(crate) fn from_bits(width: u32, height: u32, fill: impl FnOnce(Layout, &mut Bits)) -> Result<Self> {
        check_tiles(width.into(), height.into())?;
        let layout = Layout::new(width, height);
        let mut open = Bits::new(layout.slots())?;
        fill(layout, &mut open);
        Ok(Self::of_parts(layout, open, Terrain::default()))
    }

    fn of_parts(layout: Layout, open: Bits, terrain: Terrain) -> Self {
        Self {
            layout,
            open,
            open_count: OnceLock::new(),
            land: None,
            terrain,
            kinds: Plane::default(),
            opacities: Plane::default(),
            edges: Edges::default(),
            wiring: Wiring::default(),
            closed_tiles: ClosedTiles::default(),
            stops: OnceLock::new(),
            step_tables: Default::default(),
            regions: Default::default(),
            journal: Journal::new(layout.slots()),
        }
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.layout.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.layout.height
    }

    /// Whether a tile is on the map and not a wall.
    #[inline]
    pub fn is_open(&self, at: impl Into<Point>) -> bool {
        let at = at.into();
        self.layout.contains(at) && self.open.get(self.layout.slot(at))
    }

    /// Every open tile, in reading order.
    pub fn open_tiles(&self) -> impl Iterator<Item = Point> + '_ {
        self.open.ones().map(|slot| self.layout.point(slot))
    }

    /// What it costs to enter a tile, or `None` for a wall or a point off the map.
    pub fn cost(&self, at: impl Into<Point>) -> Option<u16> {
        let at = at.into();
        self.is_open(at).then(|| self.terrain(self.layout.slot(at)))
    }

    /// Whether one step from an open tile is legal. On hexagons the direction is that of a side.
    pub fn can_step(&self, from: impl Into<Point>, direction: Direction, moves: Moves) -> bool {
        self.exits(from.into(), moves).has(direction)
    }

    /// What one step from an open tile costs under all the map's rules, or `None` if it is not legal.
    pub fn step_cost(&self, from: impl Into<Point>, direction: Direction, moves: Moves) -> Option<Cost> {
        let from = from.into();
        let to = self.can_step(from, direction, moves).then(|| self.surface(moves).step(from, direction))?;
        Some(Cost::of_step(moves, direction, self.ways(moves).price(from, direction, self.layout.slot(to))))
    }

    /// The tiles that one step from `from` can reach, each with its direction. A wall has none.
    /// [`links`](Self::links) are not among them.
    ///
    /// ```
    /// use mazewright::{Direction, Grid, Moves, Point};
    ///
    /// let grid = Grid::from_costs(2, 2, &[1, 1, 0, 1])?;
    /// assert!(grid.neighbours((0, 0), Moves::Four).eq([(Direction::East, Point::new(1, 0))]));
    /// # Ok::<(), mazewright::Error>(())
    /// ```
    pub fn neighbours(&self, from: impl Into<Point>, moves: Moves) -> impl Iterator<Item = (Direction, Point)> {
        let (from, surface) = (from.into(), self.surface(moves));
        self.exits(from, moves).map(move |direction| (direction, surface.step(from, direction)))
    }

    #[inline]
    fn exits(&self, from: Point, moves: Moves) -> Directions {
        let exits = if self.is_open(from) { self.ways(moves).exits(from) } else { Directions::NONE };
        moves.stagger().map_or(exits, |stagger| stagger.headings(from, exits))
    }

    /// Opens a tile, or makes it a wall. It keeps its cost. This takes constant time.
    ///
    /// # Errors
    /// If the tile is off the map.
    pub fn set_open(&mut self, at: impl Into<Point>, open: bool) -> Result<()> {
        let at = at.into();
        let slot = self.slot_on_map("the tile", at)?;
        if self.open.get(slot) != open {
            self.put(at, if open { Passability::Land } else { Passability::Wall });
        }
        Ok(())
    }

    fn put(&mut self, at: Point, passability: Passability) {
        let is_open = passability != Passability::Wall;
        let is_land = passability == Passability::Land;
        let slot = self.layout.slot(at);
        let was_open = self.open.get(slot);
        if was_open == is_open && self.land_bits().get(slot) == is_land {
            return;
        }
        if is_open != is_land && self.land.is_none() {
            self.land = Some(self.open.clone());
        }
        if was_open != is_open {
            self.open.put(slot, is_open);
            self.terrain.set_open(slot, is_open);
            if let Some(count) = self.open_count.get_mut() {
                *count = if is_open { *count + 1 } else { *count - 1 };
            }
        }
        if let Some(land) = &mut self.land {
            land.put(slot, is_land);
        }
        if let Some(stops) = self.stops.get_mut() {
            stops.repair(self.land.as_ref().unwrap_or(&self.open), at);
        }
        self.record(slot, Change::Flip);
    }

    fn record(&mut self, slot: usize, change: Change) {
        debug_assert!(!self.has_shut_tiles());
        self.outdate();
        self.journal.record(slot, change);
    }

    fn outdate(&mut self) {
        self.regions.iter_mut().for_each(Upkeep::outdate);
        self.step_tables.iter_mut().for_each(Upkeep::outdate);
    }

    fn record_rewiring(&mut self) {
        self.outdate();
        self.journal.restart();
    }

    /// Sets what it costs to enter a tile, from 1 to 65,535.
    ///
    /// # Errors
    /// If the cost is out of that range, or the tile is off the map.
    pub fn set_cost(&mut self, at: impl Into<Point>, cost: impl WholeCost) -> Result<()> {
        self.put_cost(at.into(), cost.into())
    }

    /// Sets a tile by one number, as [`from_costs`](Self::from_costs) takes them: its cost, or 0 for a wall.
    ///
    /// # Errors
    /// If the tile is off the map.
    pub fn set_tile(&mut self, at: impl Into<Point>, cost: u16) -> Result<()> {
        let at = at.into();
        // An index repairs whatever was edited, so what stays the same is left alone.
        if self.cost(at) == Some(cost) {
            return Ok(());
        }
        if cost > 0 {
            self.set_cost(at, cost)?;
        }
        self.set_open(at, cost > 0)
    }

    fn put_cost(&mut self, at: Point, cost: i32) -> Result<()> {
        let slot = self.slot_on_map("the tile", at)?;
        let Ok(cost @ 1..) = u16::try_from(cost) else {
            return Err(Error::invalid(Wording::about("the tile", at, &format!("cannot have a cost of {cost}")))
                .at(Place::Map(at))
                .with_fix("costs run from 1 to 65,535; a tile that cannot be entered is a wall"));
        };
        if self.terrain(slot) != cost {
            self.terrain.set_cost(slot, cost, &self.open, self.layout.slots())?;
            self.record(slot, Change::Cost);
        }
        Ok(())
    }

    /// Makes a tile water, which can be entered only from other water.
    pub(crate) fn set_water(&mut self, at: Point) {
        self.put(at, Passability::Water);
    }

    #[inline]
    pub(crate) fn is_water(&self, slot: usize) -> bool {
        self.land.as_ref().is_some_and(|land| self.open.get(slot) && !land.get(slot))
    }

    #[inline]
    pub(crate) fn has_water(&self) -> bool {
        self.land.is_some()
    }

    #[inline]
    pub(crate) fn walls(&self) -> u64 {
        debug_assert!(!self.has_shut_tiles());
        u64::from(self.width()) * u64::from(self.height())
            - self.open_count.get_or_init(|| self.open.count_ones() as u64)
    }

    /// Whether some open tile costs more than 1.
    #[inline]
    pub(crate) fn has_terrain(&self) -> bool {
        self.terrain.range().1 > 1
    }

    /// The least and the greatest cost of an open tile.
    #[inline]
    pub(crate) fn terrain_range(&self) -> (u16, u16) {
        self.terrain.range()
    }

    /// What every step costs, if they all cost the same.
    #[inline]
    pub(crate) fn even_cost(&self) -> Option<u16> {
        (self.cheapest() == self.dearest()).then_some(self.cheapest())
    }

    /// No step costs less than this.
    #[inline]
    pub(crate) fn cheapest(&self) -> u16 {
        self.terrain.range().0.min(self.edges.tally.range().map_or(u16::MAX, |range| range.0))
    }

    /// No step costs more than this.
    #[inline]
    pub(crate) fn dearest(&self) -> u16 {
        self.terrain.range().1.max(self.edges.tally.range().map_or(1, |range| range.1))
    }

    /// Whether at most one open tile in so many costs more than the cheapest.
    pub(crate) fn is_even_but_for_one_in(&self, tiles: u32) -> bool {
        self.terrain.tally.is_even_but_for_one_in(tiles)
    }

    /// Whether the [`surcharges`](Self::surcharges) tell what every step costs.
    #[inline]
    pub(crate) fn has_byte_costs(&self) -> bool {
        !self.has_steps() && !self.terrain.has_high_bytes()
    }

    /// Whether those and the open tiles do not tell all the steps that cross no joined edge.
    #[inline]
    pub(crate) fn needs_step_table(&self) -> bool {
        !self.has_byte_costs() || self.has_water() || self.has_one_way_tiles() || self.floors() > 1
    }

    /// Whether the regions cannot be told from the tiles of land.
    #[inline]
    fn joins_by_step_table(&self) -> bool {
        !self.is_regular() && self.needs_step_table()
    }

    /// What each step costs. Worked out on first use, and repaired on the first use after edits.
    pub(crate) fn step_table(&self, moves: Moves) -> Result<&StepTable> {
        Ok(self.step_tables[moves.pattern()].get(|old| StepTable::refresh(old, self, moves))?)
    }

    /// The same, if that takes no work.
    #[inline]
    pub(crate) fn ready_step_table(&self, moves: Moves) -> Option<&StepTable> {
        self.step_tables[moves.pattern()].peek().map(AsRef::as_ref)
    }

    /// The low byte of each slot's cost less one. It may be empty if no open tile costs more than 1.
    #[inline]
    pub(crate) fn surcharges(&self) -> &[u8] {
        self.terrain.surcharges()
    }

    #[inline]
    pub(crate) fn terrain(&self, slot: usize) -> u16 {
        self.terrain.cost(slot)
    }

    #[inline]
    pub(crate) fn layout(&self) -> Layout {
        self.layout
    }

    #[inline]
    pub(crate) fn revision(&self) -> Revision {
        self.journal.revision()
    }

    #[inline]
    pub(crate) fn journal(&self) -> &Journal {
        &self.journal
    }

    #[inline]
    pub(crate) fn open_bits(&self) -> &Bits {
        &self.open
    }

    /// The tiles that a walk which starts on land can enter.
    #[inline]
    pub(crate) fn land_bits(&self) -> &Bits {
        self.land.as_ref().unwrap_or(&self.open)
    }

    /// The steps from a square for a walk that started on land, whatever the grid's wiring.
    #[inline]
    pub(crate) fn land_exits(&self, slot: usize, moves: Moves) -> Directions {
        exits_of(window(self.land_bits(), self.layout.stride(), slot), moves)
    }

    /// Whether the tiles are squares, each joined to just those beside it.
    #[inline]
    pub(crate) fn is_plain_for(&self, moves: Moves) -> bool {
        self.is_regular() && moves.stagger().is_none()
    }

    /// Where straight scans over land stop. Worked out on first use, and repaired by each edit after that.
    pub(crate) fn stops(&self) -> Result<&Stops> {
        if let Some(stops) = self.stops.get() {
            return Ok(stops);
        }
        debug_assert!(!self.has_shut_tiles());
        let stops = Stops::new(self.layout, self.land_bits())?;
        Ok(self.stops.get_or_init(|| stops))
    }

    /// Which tiles may reach each other. Worked out on first use, and repaired on the first use after edits.
    #[inline]
    pub(crate) fn regions(&self, moves: Moves) -> Result<&RegionLabels> {
        // With no fence, a diagonal that may pass only one blocked side tile joins nothing that two straight steps do
        // not. Hexagons then get the regions of squares that touch at corners, each of which may hold several.
        let (moves, pattern) = match moves.corners() {
            _ if self.joins_by_step_table() => (moves, moves.pattern()),
            Some(Corners::Always) => (Moves::Eight(Corners::Always), Moves::Eight(Corners::Always).pattern()),
            _ => (Moves::Four, Moves::Four.pattern()),
        };
        Ok(self.regions[pattern].get(|old| RegionLabels::refresh(old, self, moves))?)
    }

    /// The same, with no two regions of hexagons taken for one. For those it takes a step table.
    #[inline]
    pub(crate) fn exact_regions(&self, moves: Moves) -> Result<&RegionLabels> {
        if moves.stagger().is_none() {
            return self.regions(moves);
        }
        Ok(self.regions[moves.pattern()].get(|old| RegionLabels::refresh(old, self, moves))?)
    }

    #[inline]
    pub(crate) fn slot_on_map(&self, what: &str, at: Point) -> Result<usize> {
        if !self.layout.contains(at) {
            return Err(Error::off_map(what, at, self.width(), self.height()));
        }
        Ok(self.layout.slot(at))
    }

    #[inline]
    pub(crate) fn open_slot(&self, what: &str, at: Point) -> Result<usize> {
        let slot = self.slot_on_map(what, at)?;
        if self.open.get(slot) { Ok(slot) } else { Err(Error::in_wall(what, at)) }
    }
}

/// Grids are equal if they have the same tiles at the same costs, joined in the same ways.
impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        let same_costs = || self.open.ones().all(|slot| self.terrain(slot) == other.terrain(slot));
        (self.layout, &self.open, self.land_bits()) == (other.layout, &other.open, other.land_bits())
            && (&self.kinds, &self.opacities) == (&other.kinds, &other.opacities)
            && (&self.edges, &self.wiring) == (&other.edges, &other.wiring)
            && (!self.has_terrain() && !other.has_terrain() || same_costs())
    }
}

impl Eq for Grid {}

/// Draws the top-left corner of the grid.
impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: u32 = 140;
        writeln!(f, "Grid {}x{}", self.width(), self.height())?;
        for y in 0..self.height().min(SHOWN) {
            let symbol = |x| match self.cost((x, y)) {
                None => '#',
                Some(1) => '.',
                Some(cost) => char::from_digit(cost.into(), 10).unwrap_or('+'),
            };
            writeln!(f, "{}", (0..self.width().min(SHOWN)).map(symbol).collect::<String>())?;
        }
        Ok(())
    }
}
