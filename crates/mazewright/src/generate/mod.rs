//! Making mazes and levels: the settings, and one file for each algorithm.

mod bearings;
mod braid;
mod bridges;
mod carve;
mod check;
mod design;
mod division;
mod doors;
mod ends;
mod mask;
pub(crate) mod outline;
mod rows;
mod tiles;
mod weave;
pub(crate) mod word;

use std::ops::RangeInclusive;

pub use ends::Ends;
pub use outline::Outline;
pub(crate) use rows::RowStream;
pub use tiles::dungeon::Room;

use self::carve::carver::{Carver, Lattice, Squares};
use self::carve::{aldous_broder, backtracker, growing_tree, hunt_and_kill, kruskal, prim, wilson};
use self::tiles::{caves, dungeon};
use crate::base::area::Area;
use crate::base::error::Result;
use crate::base::event::{Event, Observer};
use crate::base::geometry::{Direction, Point};
use crate::base::names::named_enum;
use crate::base::rng::Random;
use crate::map::grid::Grid;
use crate::map::level::{Level, Silhouette};
use crate::map::maze::topology::{Shape, Topology};
use crate::map::maze::{Maze, Opening};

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
const WEAVING: u64 = 4;
const DOORS: u64 = 5;
const DESIGNING: u64 = 6;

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
    outline: Option<Outline>,
    braid: f64,
    weave: f64,
    difficulty: Option<u8>,
    /// Whether the difficulty has chosen the size.
    #[cfg_attr(not(feature = "pdf"), allow(dead_code, reason = "only books ask"))]
    pub(crate) is_fitted: bool,
    ends: Option<Ends>,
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
            outline: None,
            braid: 0.0,
            weave: 0.0,
            difficulty: None,
            is_fitted: false,
            ends: None,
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

    /// Keeps only the cells that fall inside a shape, which is stretched over the whole maze.
    ///
    /// A [`Grid`] gives the shape of its open tiles. Pictures of the maze show a picture's outline. A word is not
    /// stretched: it is as large as fits in the size, or larger if it needs more cells to be read.
    #[doc(alias = "mask")]
    pub fn outline(self, outline: impl Into<Outline>) -> Self {
        Self { outline: Some(outline.into()), ..self }
    }

    /// Lets corridors pass over and under each other, from 0 for never to 1 for about one cell in five. It needs square
    /// cells. See [`Maze::crossings`].
    pub fn weave(self, weave: f64) -> Self {
        Self { weave, ..self }
    }

    /// Designs a puzzle of a level from 1 to 10: the algorithm's maze is rearranged until its answer and its wrong turns
    /// suit that level. Unless [`ends`](Self::ends) are set, the seed chooses them.
    ///
    /// ```
    /// use mazewright::{Algorithm, Generator, Stats};
    ///
    /// let puzzle = Generator::new(Algorithm::Backtracker, 30, 40).difficulty(9).generate()?;
    /// let challenge = Stats::of(&puzzle)?.challenge.expect("it has an answer");
    /// assert!(challenge.coverage() > 0.18 && challenge.waste() > 0.45);
    /// # Ok::<(), mazewright::Error>(())
    /// ```
    pub fn difficulty(self, level: u8) -> Self {
        Self { difficulty: Some(level), ..self }
    }

    /// Changes the size to the one that suits the difficulty, the shape and the outline that are set so far. With no
    /// outline, the width and the height keep their proportions on the page.
    pub fn fit_to_difficulty(self) -> Self {
        let Some(difficulty) = self.difficulty else { return self };
        let (width, height) =
            design::size::size(difficulty, self.shape, self.outline.as_ref(), (self.width, self.height));
        Self { width, height, is_fitted: true, ..self }
    }

    /// Adds loops, by opening this share of the dead ends, from 0 to 1.
    pub fn braid(self, braid: f64) -> Self {
        Self { braid, ..self }
    }

    /// Sets where the start and the goal go.
    pub fn ends(self, ends: Ends) -> Self {
        Self { ends: Some(ends), ..self }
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
        self.run(&mut Vec::new(), Observer::SILENT)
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
        let level = self.run(&mut areas, Observer::SILENT)?;
        let rooms = areas.into_iter().filter_map(|area| Some(Room::on(level.grid()?, area))).collect();
        Ok((level, rooms))
    }

    /// Makes the same maze as [`generate`](Self::generate), and tells `observer` each step on the way. Of a weave or a
    /// designed puzzle it is told only the passages that are there in the end.
    ///
    /// # Errors
    /// As [`generate`](Self::generate).
    pub fn observe(&self, observer: impl FnMut(Event)) -> Result<Level> {
        Observer::telling(observer, |observer| self.run(&mut Vec::new(), observer))
    }

    fn run(&self, rooms: &mut Vec<Area>, observer: Observer<'_>) -> Result<Level> {
        self.check()?;
        let mut level = self.build(rooms, observer)?;
        level.origin = Some((self.algorithm.to_string(), self.seed));
        Ok(level)
    }

    fn build(&self, rooms: &mut Vec<Area>, observer: Observer<'_>) -> Result<Level> {
        if self.algorithm.makes_tiles() {
            let mut rng = Random::new(self.seed, CARVING);
            let grid = match self.algorithm {
                _ if self.width.min(self.height) < 3 => corridor(self.width, self.height, observer)?,
                Algorithm::Caves => caves::dig(self.width, self.height, &mut rng, observer)?,
                _ => dungeon::dig((self.width, self.height), self.room_size, rooms, &mut rng, observer)?,
            };
            return self.ends.unwrap_or(Ends::Corners).place_on_grid(grid);
        }
        let mut level = if self.weave > 0.0 || self.difficulty.is_some() {
            let level = self.reworked()?;
            level.maze().into_iter().for_each(|maze| announce(maze, observer));
            level
        } else {
            let maze = self.carved(observer)?;
            self.braided_with_ends(maze, observer)?
        };
        level.silhouette = self.silhouette(&level)?;
        Ok(level)
    }

    pub(crate) fn silhouette(&self, level: &Level) -> Result<Option<Silhouette>> {
        let size = (level.width(), level.height());
        Ok(match self.word() {
            Some(word) => Some(Silhouette::Letters(word.letters(self.shape, size)?.into())),
            None => {
                self.outline.as_ref().and_then(|outline| outline.silhouette(self.shape, size)).map(Silhouette::Picture)
            }
        })
    }

    fn word(&self) -> Option<&word::Word> {
        self.outline.as_ref()?.word.as_deref()
    }

    fn reworked(&self) -> Result<Level> {
        let mut maze = self.carved(Observer::SILENT)?;
        if self.weave > 0.0 {
            maze = weave::weave(&maze, self.weave, &mut Random::new(self.seed, WEAVING))?;
        }
        let mut level = self.braided_with_ends(maze, Observer::SILENT)?;
        let (start, goals) = level.ends()?;
        let ends = [start, goals[0]];
        if let (Some(difficulty), Some(maze)) = (self.difficulty, level.maze_mut()) {
            design::design(maze, ends, difficulty, &mut Random::new(self.seed, DESIGNING));
        }
        Ok(level)
    }

    fn carved(&self, observer: Observer<'_>) -> Result<Maze> {
        let mut rng = Random::new(self.seed, CARVING);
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
        Ok(maze)
    }

    fn braided_with_ends(&self, mut maze: Maze, observer: Observer<'_>) -> Result<Level> {
        if self.braid > 0.0 {
            braid::braid(&mut maze, self.braid, &mut Random::new(self.seed, BRAIDING), observer);
        }
        let is_in_pieces = self.outline.as_ref().is_some_and(|outline| outline.kind == outline::Kind::Pieces);
        let is_word = self.word().is_some();
        match (self.ends, self.difficulty) {
            (None, Some(_)) if is_word => Ends::Border.place_on_maze(maze, is_word),
            (None, Some(difficulty)) => {
                Ok(doors::place(maze, difficulty, is_in_pieces, &mut Random::new(self.seed, DOORS)))
            }
            (ends, _) => ends.unwrap_or(Ends::Corners).place_on_maze(maze, is_word),
        }
    }

    fn carve<L: Lattice>(&self, carver: Carver<'_, L>) -> Result<()> {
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

    /// The cells that the maze will have.
    pub(crate) fn topology(&self) -> Result<Topology> {
        if let Some(word) = self.word() {
            return word.cells(self.shape, word.size_in(self.shape, (self.width, self.height))?);
        }
        if let Some(exact) = self.outline.as_ref().and_then(|outline| outline.exact(self.shape, self.height)) {
            let (width, height) = exact.size();
            let mut topology = Topology::new(self.shape, width, height)?;
            Point::all(width, height).for_each(|at| topology.cells.put(topology.layout.slot(at), exact.has(at)));
            return Ok(topology);
        }
        let height = if self.shape == Shape::Circle { self.width.min(self.height) / 2 + 1 } else { self.height };
        let mut topology = Topology::new(self.shape, self.width, height)?;
        if let Some(outline) = &self.outline {
            mask::apply(outline, &mut topology, self.difficulty.is_some())?;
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
        let is_plain = self.braid == 0.0 && self.weave == 0.0 && self.difficulty.is_none();
        let openings = match self.ends.unwrap_or(Ends::Corners) {
            Ends::Corners if is_plain => Vec::new(),
            Ends::Border if is_plain => vec![(Point::default(), Direction::North), (last, Direction::South)],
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
}

/// Tells of a finished maze as if it had been carved in reading order.
fn announce(maze: &Maze, observer: Observer<'_>) {
    for slot in maze.open().ones() {
        observer.note(|| Event::Open(maze.point(slot)));
        for earlier in maze.joined(slot).filter(|&next| next < slot) {
            observer.note(|| Event::Carve(maze.point(earlier), maze.point(slot)));
        }
    }
}

/// A level too thin for a border is one corridor, along the top and down the right.
fn corridor(width: u32, height: u32, observer: Observer<'_>) -> Result<Grid> {
    let grid = Grid::from_fn(width, height, |at| at.y == 0 || at.x == width - 1)?;
    grid.open_tiles().for_each(|at| observer.note(|| Event::Open(at)));
    Ok(grid)
}
