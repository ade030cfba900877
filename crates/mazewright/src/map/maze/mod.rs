//! The map whose walls lie between cells.

pub(crate) mod outline;
pub(crate) mod topology;
mod weave;

use self::topology::{Shape, Topology};
use super::cell_tiles::tile_of;
use super::grid::Grid;
use crate::base::error::{Error, Place, Result};
use crate::base::geometry::{Direction, Directions, Point};
use crate::base::moves::Moves;
use crate::base::names::list;
use crate::base::wording::Wording;
use crate::store::bits::{Bits, spread};
use crate::store::layout::Layout;
use crate::store::revision::Revision;

/// A gap in the outer wall: a cell, and its side.
pub(crate) type Opening = (Point, Direction);

/// Cells of some [`Shape`], with a wall or a passage between each pair of neighbours.
///
/// Mazes come from a [`Generator`](crate::Generator) or a [`Reader`](crate::Reader), inside a
/// [`Level`](crate::Level), or are built a passage at a time.
///
/// ```
/// use mazewright::{Direction, Maze, Query, Shape};
///
/// let mut maze = Maze::new(Shape::Square, 2, 2)?;
/// maze.set_passage((0, 0), Direction::East, true)?;
/// maze.set_passage((1, 0), Direction::South, true)?;
/// assert_eq!(Query::new((0, 0), (1, 1)).solve(&maze)?.route().map(|route| route.steps()), Some(2));
/// # Ok::<(), mazewright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Maze {
    topology: Topology,
    /// For each side that a cell owns, one bit a slot, set where there is a passage.
    passages: Vec<Bits>,
    /// For the corridors that run across, and those that run down: the cells that they pass under, if there are any.
    tunnels: Option<Box<[Bits; 2]>>,
    openings: Vec<Opening>,
    revision: Revision,
}

impl Maze {
    /// A maze with every wall standing. A circle has `height` rings, which settle its width.
    ///
    /// # Errors
    /// If it is empty, is past the limit of 2^30 tiles, or does not fit in memory.
    pub fn new(shape: Shape, width: u32, height: u32) -> Result<Self> {
        Self::walled(Topology::new(shape, width, height)?)
    }

    pub(crate) fn walled(topology: Topology) -> Result<Self> {
        let passages = topology.owned_sides().iter().map(|_| Bits::new(topology.layout.slots()));
        let passages = passages.collect::<Result<_>>()?;
        Ok(Self { topology, passages, tunnels: None, openings: Vec::new(), revision: Revision::fresh() })
    }

    /// The shape of the cells.
    pub fn shape(&self) -> Shape {
        self.topology.shape
    }

    /// The number of columns, or for a circle the number of cells in its outer ring.
    pub fn width(&self) -> u32 {
        self.topology.layout.width
    }

    /// The number of rows or rings.
    pub fn height(&self) -> u32 {
        self.topology.layout.height
    }

    /// Every cell, in reading order. A masked or circular maze has fewer than its width times its height.
    pub fn cells(&self) -> impl Iterator<Item = Point> + '_ {
        self.topology.cells.ones().map(|slot| self.point(slot))
    }

    /// The cells that passages join to this one, each with the direction in which it lies.
    pub fn passages(&self, at: impl Into<Point>) -> impl Iterator<Item = (Direction, Point)> + '_ {
        let at = at.into();
        let slot = self.layout().slot(at);
        let exits = if self.topology.contains(at) { self.exits(slot) } else { Directions::NONE };
        exits.map(move |side| (side, self.point(self.step(slot, side))))
    }

    /// Opens a side of a cell, or walls it up. An open side with no cell beyond it is a gap in the outer wall.
    ///
    /// A wall on any side of a [crossing](Self::crossings) closes its lower corridor too.
    ///
    /// # Errors
    /// If the maze has no such cell, or the cell has no such side.
    pub fn set_passage(&mut self, at: impl Into<Point>, side: Direction, open: bool) -> Result<()> {
        let at = at.into();
        let slot = self.cell_slot("the cell", at)?;
        if !self.sides(slot).has(side) {
            return Err(Error::invalid(Wording::about("the cell", at, &format!("has no {side} side")))
                .at(Place::Map(at))
                .with_fix(format!("its sides are {}", list(self.sides(slot)))));
        }
        if self.topology.neighbours(slot).has(side) {
            if !open {
                self.remove_crossing(slot);
                self.remove_crossing(self.topology.step(slot, side));
            }
            self.put_passage(slot, side, open);
        } else {
            match self.openings.binary_search(&(at, side)) {
                Err(index) if open => self.openings.insert(index, (at, side)),
                Ok(index) if !open => drop(self.openings.remove(index)),
                _ => {}
            }
        }
        self.revision = Revision::fresh();
        Ok(())
    }

    /// Refuses a position that is no cell. `what` names it in the message.
    pub(crate) fn cell_slot(&self, what: &str, at: Point) -> Result<usize> {
        if !self.layout().contains(at) {
            return Err(Error::off_map(what, at, self.width(), self.height()));
        }
        if !self.topology.contains(at) {
            return Err(Error::in_wall(what, at));
        }
        Ok(self.layout().slot(at))
    }

    pub(crate) fn topology(&self) -> &Topology {
        &self.topology
    }

    #[inline]
    pub(crate) fn layout(&self) -> Layout {
        self.topology.layout
    }

    #[inline]
    pub(crate) fn point(&self, slot: usize) -> Point {
        self.layout().point(slot)
    }

    /// The slots that are cells.
    #[inline]
    pub(crate) fn open(&self) -> &Bits {
        &self.topology.cells
    }

    pub(crate) fn sides(&self, slot: usize) -> Directions {
        self.topology.sides(slot)
    }

    pub(crate) fn exits(&self, slot: usize) -> Directions {
        if self.shape() == Shape::Square {
            let bit = |plane: usize, slot, side: Direction| u8::from(self.passages[plane].get(slot)) << side as u8;
            let north = bit(1, slot - self.layout().stride(), Direction::North);
            let west = bit(0, slot - 1, Direction::West);
            let open = north | west | bit(0, slot, Direction::East) | bit(1, slot, Direction::South);
            return Directions(open & !self.tunnel_sides(slot).0);
        }
        self.topology.neighbours(slot).filter(|&side| self.has_passage(slot, side)).collect()
    }

    pub(crate) fn step(&self, slot: usize, direction: Direction) -> usize {
        let next = self.topology.step(slot, direction);
        if self.passes_under(next, direction) { self.topology.step(next, direction) } else { next }
    }

    /// The slots that passages lead to.
    pub(crate) fn joined(&self, slot: usize) -> impl Iterator<Item = usize> {
        self.exits(slot).map(move |side| self.step(slot, side))
    }

    pub(crate) fn revision(&self) -> Revision {
        self.revision
    }

    #[inline]
    pub(crate) fn has_passage(&self, slot: usize, side: Direction) -> bool {
        let (owned, owner) = self.topology.wall(slot, side);
        self.passages[owned].get(owner)
    }

    /// Only for use while a maze is being made: it keeps its revision.
    #[inline]
    pub(crate) fn put_passage(&mut self, slot: usize, side: Direction, open: bool) {
        let (owned, owner) = self.topology.wall(slot, side);
        self.passages[owned].put(owner, open);
    }

    #[cfg(any(feature = "json", feature = "pdf"))]
    pub(crate) fn planes(&self) -> &[Bits] {
        &self.passages
    }

    /// The topology, and the passage bits for a generator to set.
    pub(crate) fn parts_mut(&mut self) -> (&Topology, &mut [Bits]) {
        (&self.topology, &mut self.passages)
    }

    pub(crate) fn openings(&self) -> &[Opening] {
        &self.openings
    }

    pub(crate) fn set_openings(&mut self, mut openings: Vec<Opening>) {
        openings.sort_unstable();
        openings.dedup();
        self.openings = openings;
    }

    /// Whether a side of a cell is drawn as a wall.
    pub(crate) fn has_wall(&self, at: Point, side: Direction) -> bool {
        !self.has_passage(self.layout().slot(at), side) && self.openings.binary_search(&(at, side)).is_err()
    }

    /// The sides of a cell that have a passage or a gap.
    #[cfg(feature = "serde")]
    pub(crate) fn open_sides(&self, at: Point) -> Directions {
        self.sides(self.layout().slot(at)).filter(|&side| !self.has_wall(at, side)).collect()
    }

    /// Refuses a maze that has no tiles.
    pub(crate) fn require_square(&self, purpose: &str) -> Result<()> {
        if self.is_woven() {
            return Err(Error::invalid(format!("{purpose} has no way over and under, and this is a weave maze")));
        }
        if self.shape() == Shape::Square {
            return Ok(());
        }
        Err(Error::invalid(format!("{purpose} needs square cells, and this is a {} maze", self.shape())))
    }

    /// The same maze as tiles: the cell (x, y) becomes the tile (2x+1, 2y+1).
    ///
    /// # Errors
    /// If the cells are not square, or there are [crossings](Self::crossings).
    pub fn to_grid(&self) -> Result<Grid> {
        self.require_square("a map of tiles")?;
        let layout = self.layout();
        Grid::from_bits(2 * layout.width + 1, 2 * layout.height + 1, |tiles, open| {
            for y in 0..layout.height {
                for x in (0..layout.width).step_by(32) {
                    let in_row = crate::store::bits::low_bits((layout.width - x).min(32) as usize);
                    let spaced = |plane: &Bits| spread(plane.word(layout.slot(Point::new(x, y))) & in_row);
                    let tile = tiles.slot(tile_of(Point::new(x, y)));
                    open.or_word(tile, spaced(&self.topology.cells) | spaced(&self.passages[0]) << 1);
                    open.or_word(tile + tiles.stride(), spaced(&self.passages[1]));
                }
            }
            self.openings.iter().for_each(|&(at, side)| open.set(tiles.slot(tile_of(at).step(side))));
        })
    }

    /// The same maze with a tile for each cell, and opaque [fences](Grid::set_fence) for its walls.
    ///
    /// # Errors
    /// As [`to_grid`](Self::to_grid).
    pub fn to_fenced_grid(&self) -> Result<Grid> {
        self.require_square("a map of tiles")?;
        let mut grid = Grid::from_fn(self.width(), self.height(), |at| self.topology.contains(at))?;
        for (at, side) in self.cells().flat_map(|at| [(at, Direction::East), (at, Direction::South)]) {
            if grid.is_open(at.step(side)) && self.has_wall(at, side) {
                grid.set_fence(at, side, Moves::Four, true)?;
                grid.set_edge_opaque(at, side, Moves::Four, true)?;
            }
        }
        Ok(grid)
    }

    /// The maze that a grid draws, if its even rows and columns hold only the walls between cells.
    pub(crate) fn from_grid(grid: &Grid) -> Option<Self> {
        if grid.width().is_multiple_of(2) || grid.height().is_multiple_of(2) || grid.has_terrain() || grid.has_water() {
            return None;
        }
        let mut topology = Topology::new(Shape::Square, grid.width() / 2, grid.height() / 2).ok()?;
        let layout = topology.layout;
        for at in Point::all(layout.width, layout.height).filter(|&at| !grid.is_open(tile_of(at))) {
            topology.cells.put(layout.slot(at), false);
        }
        let maze = Self::from_walls(topology, |at, side| !grid.is_open(tile_of(at).step(side))).ok()?;
        (maze.to_grid().ok()? == *grid).then_some(maze)
    }

    /// A maze with the walls that `is_wall` reports. A wall between two cells is asked about once, from its owner.
    pub(crate) fn from_walls(topology: Topology, mut is_wall: impl FnMut(Point, Direction) -> bool) -> Result<Self> {
        let mut maze = Self::walled(topology)?;
        let mut openings = Vec::new();
        let (topology, passages) = maze.parts_mut();
        for slot in topology.cells.ones() {
            let at = topology.layout.point(slot);
            for side in topology.sides(slot) {
                if !topology.cells.get(topology.step(slot, side)) {
                    if !is_wall(at, side) {
                        openings.push((at, side));
                    }
                } else if let Some(owned) = topology.ownership(slot, side) {
                    passages[owned].put(slot, !is_wall(at, side));
                }
            }
        }
        maze.set_openings(openings);
        Ok(maze)
    }
}

impl PartialEq for Maze {
    fn eq(&self, other: &Self) -> bool {
        (&self.topology, &self.passages, &self.tunnels, &self.openings)
            == (&other.topology, &other.passages, &other.tunnels, &other.openings)
    }
}

impl Eq for Maze {}
