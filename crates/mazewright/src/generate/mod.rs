//! Making mazes and levels: the settings, and one file for each algorithm.

mod braid;
mod carve;
mod division;
mod ends;
mod mask;
mod rows;
mod tiles;

use std::ops::RangeInclusive;

pub use ends::Ends;
pub(crate) use rows::RowStream;
pub use tiles::dungeon::Room;

use self::carve::carver::{Carver, Lattice, Squares};
use self::carve::{aldous_broder, backtracker, growing_tree, hunt_and_kill, kruskal, prim, wilson};
use self::tiles::{caves, dungeon};
use crate::base::area::Area;
use crate::base::error::{Error, Result};
use crate::base::event::{Event, Listener, Observer, Silent};
use crate::base::geometry::{Direction, Point};
use crate::base::names::{list, named_enum};
use crate::base::rng::Random;
use crate::base::setting::settings;
use crate::map::grid::Grid;
use crate::map::level::Level;
use crate::map::maze::topology::{Shape, Topology};
use crate::map::maze::{Maze, Opening};
use crate::store::limits::{check_cells, check_tiles};

named_enum! {
    /// A way to make a maze or a level.
    pub enum Algorithm: "generator" {
        /// Runs along each row, each with one way north. The top row is one corridor.
        Sidewinder = "sidewinder",
        /// The board of the classic patrol. The bottom row and the right column are corridors.
        SidewinderClassic = "sidewinder-classic",
        /// A depth-first walk: long winding corridors and few dead ends.
        Backtracker = "backtracker",
        /// Each cell opens north or east. The fastest, with a strong diagonal grain.
        BinaryTree = "binary-tree",
        /// Walls fall in random order: many short dead ends.
        Kruskal = "kruskal",
        /// Grows outward from one cell: very many short dead ends.
        Prim = "prim",
        /// Loop-erased random walks. Every perfect maze is equally likely.
        Wilson = "wilson",
        /// One long random walk. As uniform as Wilson's, and slower.
        AldousBroder = "aldous-broder",
        /// Row by row, with no grain.
        Eller = "eller",
        /// Walks until it is stuck, then hunts for a new start: long corridors.
        HuntAndKill = "hunt-and-kill",
        /// Between the backtracker and Prim's algorithm.
        GrowingTree = "growing-tree",
        /// Divides rooms with walls: long straight lines.
        Division = "division",
        /// A level of tiles: connected caverns.
        Caves = "caves",
        /// A level of tiles: rooms joined by corridors.
        Dungeon = "dungeon",
    }
}

impl Algorithm {
    fn makes_tiles(self) -> bool {
        matches!(self, Self::Caves | Self::Dungeon)
    }

    fn takes_any_shape(self) -> bool {
        use Algorithm::*;
        matches!(self, Backtracker | Kruskal | Prim | Wilson | AldousBroder | HuntAndKill | GrowingTree)
    }
}

/// The streams of a seed. Each stage has its own, so that braiding a maze does not change its carving.
const CARVING: u64 = 0;
const BRAIDING: u64 = 1;

/// Makes a maze. The same settings give the same maze on every platform and in every release.
///
/// ```
/// use mazewright::{Algorithm, Generator, Shape};
///
/// let level = Generator::new(Algorithm::Wilson, 12, 8).shape(Shape::Hex).seed(7).generate()?;
/// assert!(level.query()?.solve(&level)?.route().is_some());
/// # Ok::<(), mazewright::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    pub(crate) algorithm: Algorithm,
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) seed: u64,
    shape: Shape,
    mask: Option<Grid>,
    braid: f64,
    ends: Ends,
    room_size: Option<dungeon::RoomSize>,
}

impl Generator {
    /// A perfect maze of square cells from seed 0, with its ends in the corners.
    ///
    /// The size counts cells, or tiles for caves and dungeons. A circle is about as many cells across as the smaller
    /// of the two numbers.
    pub fn new(algorithm: Algorithm, width: u32, height: u32) -> Self {
        Self {
            algorithm,
            width,
            height,
            seed: 0,
            shape: Shape::Square,
            mask: None,
            braid: 0.0,
            ends: Ends::Corners,
            room_size: None,
        }
    }

    /// Sets the seed.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the shape of the cells.
    pub fn shape(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    /// Keeps only the cells that fall on open tiles of `mask`, stretched over the whole maze.
    ///
    /// [`Reader::read_mask`](crate::Reader::read_mask) makes one from a text or a picture.
    pub fn mask(self, mask: Grid) -> Self {
        Self { mask: Some(mask), ..self }
    }

    /// Adds loops, by opening this share of the dead ends, from 0 to 1.
    pub fn braid(self, braid: f64) -> Self {
        Self { braid, ..self }
    }

    /// Sets where the start and the goal go.
    pub fn ends(self, ends: Ends) -> Self {
        Self { ends, ..self }
    }

    /// Keeps the width and the height of a dungeon's rooms in a range, in tiles.
    pub fn room_size(self, tiles: RangeInclusive<u32>) -> Self {
        Self { room_size: Some(tiles.into_inner()), ..self }
    }

    /// Makes the maze.
    ///
    /// # Errors
    /// If the size is 0 or past 2^30 tiles, the algorithm cannot do the shape, or the mask is not in one piece.
    pub fn generate(&self) -> Result<Level> {
        self.run(&mut Vec::new(), &mut Silent)
    }

    /// Makes the same level as [`generate`](Self::generate), and tells its rooms. Only a dungeon has any.
    ///
    /// ```
    /// use mazewright::{Algorithm, Generator};
    ///
    /// let (_, rooms) = Generator::new(Algorithm::Dungeon, 60, 30).room_size(4..=7).generate_with_rooms()?;
    /// assert!(rooms.iter().all(|room| room.area.width() <= 7 && !room.doorways.is_empty()));
    /// # Ok::<(), mazewright::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`generate`](Self::generate).
    pub fn generate_with_rooms(&self) -> Result<(Level, Vec<Room>)> {
        let mut areas = Vec::new();
        let level = self.run(&mut areas, &mut Silent)?;
        let rooms = areas.into_iter().filter_map(|area| Some(Room::on(level.grid()?, area))).collect();
        Ok((level, rooms))
    }

    /// Makes the same maze as [`generate`](Self::generate), and tells `observer` each step on the way.
    ///
    /// # Errors
    /// As [`generate`](Self::generate).
    pub fn observe(&self, mut observer: impl FnMut(Event)) -> Result<Level> {
        self.run_aloud(&mut observer)
    }

    fn run_aloud(&self, observer: &mut dyn FnMut(Event)) -> Result<Level> {
        self.run(&mut Vec::new(), &mut Listener(observer))
    }

    fn run(&self, rooms: &mut Vec<Area>, observer: &mut impl Observer) -> Result<Level> {
        self.check()?;
        let mut level = self.build(rooms, observer)?;
        level.origin = Some((self.algorithm.to_string(), self.seed));
        Ok(level)
    }

    fn build(&self, rooms: &mut Vec<Area>, observer: &mut impl Observer) -> Result<Level> {
        let mut rng = Random::new(self.seed, CARVING);
        if self.algorithm.makes_tiles() {
            let grid = match self.algorithm {
                _ if self.width.min(self.height) < 3 => corridor(self.width, self.height, observer)?,
                Algorithm::Caves => caves::dig(self.width, self.height, &mut rng, observer)?,
                _ => dungeon::dig((self.width, self.height), self.room_size, rooms, &mut rng, observer)?,
            };
            return self.ends.place_on_grid(grid);
        }
        let mut maze = Maze::walled(self.topology()?)?;
        let (topology, passages) = maze.parts_mut();
        if let Some(rows) = self.rows() {
            rows.fill(topology.layout, passages, observer);
        } else if self.algorithm == Algorithm::Division {
            division::divide(&mut maze, &mut rng, observer);
        } else if self.shape == Shape::Square {
            self.carve(Carver::new(&Squares::new(topology.layout), topology, passages, rng, observer))?;
        } else {
            self.carve(Carver::new(topology, topology, passages, rng, observer))?;
        }
        if self.braid > 0.0 {
            braid::braid(&mut maze, self.braid, &mut Random::new(self.seed, BRAIDING), observer);
        }
        self.ends.place_on_maze(maze)
    }

    fn carve<L: Lattice, O: Observer>(&self, carver: Carver<'_, L, O>) -> Result<()> {
        match self.algorithm {
            Algorithm::Kruskal => kruskal::carve(carver),
            Algorithm::Prim => prim::carve(carver),
            Algorithm::Wilson => wilson::carve(carver),
            Algorithm::AldousBroder => aldous_broder::carve(carver),
            Algorithm::HuntAndKill => hunt_and_kill::carve(carver),
            Algorithm::GrowingTree => growing_tree::carve(carver),
            _ => backtracker::carve(carver),
        }
    }

    fn topology(&self) -> Result<Topology> {
        let height = if self.shape == Shape::Circle { self.width.min(self.height) / 2 + 1 } else { self.height };
        let mut topology = Topology::new(self.shape, self.width, height)?;
        if let Some(mask) = &self.mask {
            mask::apply(mask, &mut topology)?;
        }
        Ok(topology)
    }

    fn rows(&self) -> Option<RowStream> {
        RowStream::new(self.algorithm, self.width, self.height, Random::new(self.seed, CARVING))
    }

    /// The maze a row at a time, with the gaps in its outer wall, if nothing about it needs the whole maze at once.
    pub(crate) fn stream(&self) -> Result<Option<(RowStream, Vec<Opening>)>> {
        self.check()?;
        let last = Point::new(self.width - 1, self.height - 1);
        let openings = match self.ends {
            Ends::Corners if self.braid == 0.0 => Vec::new(),
            Ends::Border if self.braid == 0.0 => vec![(Point::default(), Direction::North), (last, Direction::South)],
            _ => return Ok(None),
        };
        Ok(self.rows().map(|rows| (rows, openings)))
    }

    /// Whether there are so many possible results that two seeds will never give the same one.
    #[cfg(feature = "json")]
    pub(crate) fn never_repeats(&self) -> Result<bool> {
        self.check()?;
        if self.algorithm.makes_tiles() {
            return Ok(self.width.min(self.height) >= 64);
        }
        // Each loop of the lattice is a choice, worth over half a bit to any of the algorithms.
        let topology = self.topology()?;
        let walls = topology.cells.ones().map(|slot| topology.neighbours(slot).count()).sum::<usize>() / 2;
        Ok(walls + 1 - topology.cells.count_ones() >= 256)
    }

    fn check(&self) -> Result<()> {
        let (algorithm, shape) = (self.algorithm, self.shape);
        let check_size = if algorithm.makes_tiles() { check_tiles } else { check_cells };
        check_size(self.width.into(), self.height.into()).map_err(|error| error.with_settings(settings!(Size)))?;
        let refuse =
            |cause: String, fix: &str, settings| Err(Error::invalid(cause).with_fix(fix).with_settings(settings));
        if !(0.0..=1.0).contains(&self.braid) {
            return refuse(
                format!("a braid of {} is out of range", self.braid),
                "use a share from 0 to 1",
                settings!(Braid),
            );
        }
        if algorithm.makes_tiles() && self.braid > 0.0 {
            return refuse(
                format!("{algorithm} cannot be braided"),
                "leave it out: it has loops already",
                settings!(Braid),
            );
        }
        if !algorithm.takes_any_shape() && (shape != Shape::Square || self.mask.is_some()) {
            let wanted = if shape == Shape::Square { "masked" } else { shape.name() };
            let able = list(Algorithm::ALL.iter().filter(|other| other.takes_any_shape()));
            return refuse(
                format!("{algorithm} cannot make a {wanted} maze"),
                &format!("these can: {able}"),
                settings!(Algorithm),
            );
        }
        if shape == Shape::Circle && self.mask.is_some() {
            return refuse("a circle cannot be masked".into(), "use square, hex or triangle cells", settings!(Shape));
        }
        if shape == Shape::Triangle && self.width == 1 && self.height > 2 {
            return refuse(
                "one column of triangles is not connected".into(),
                "use a width of 2 or more",
                settings!(Size),
            );
        }
        self.check_room_size()
    }

    fn check_room_size(&self) -> Result<()> {
        let Some((least, greatest)) = self.room_size else { return Ok(()) };
        let (cause, fix) = if self.algorithm != Algorithm::Dungeon {
            (format!("{} makes no rooms", self.algorithm), "leave the size of rooms out, or make a dungeon")
        } else if least == 0 || least > greatest {
            (format!("no room is from {least} to {greatest} tiles across"), "use sizes from 1 up, the lesser first")
        } else if least > self.width.min(self.height).saturating_sub(2) {
            (
                format!("a room of {least} tiles does not fit inside this level's walls"),
                "use smaller rooms or a larger level",
            )
        } else {
            return Ok(());
        };
        Err(Error::invalid(cause).with_fix(fix).with_settings(settings!(RoomSize)))
    }
}

/// A level too thin for a border is one corridor, along the top and down the right.
fn corridor(width: u32, height: u32, observer: &mut impl Observer) -> Result<Grid> {
    let grid = Grid::from_fn(width, height, |at| at.y == 0 || at.x == width - 1)?;
    grid.open_tiles().for_each(|at| observer.note(|| Event::Open(at)));
    Ok(grid)
}
