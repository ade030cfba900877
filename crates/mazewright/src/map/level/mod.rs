//! A map together with its ends: what files hold and generators make.

mod doubt;

use std::convert::Infallible;
use std::sync::Arc;

pub(crate) use self::doubt::Rival;
use super::cell_tiles::{cell_of, tile_of};
use super::either::MapRef;
use super::grid::Grid;
use super::maze::Maze;
use crate::base::error::{Error, Result};
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::base::setting::{Setting, Settings};
use crate::map::maze::topology::Topology;

/// A [`Grid`] or a [`Maze`], with its start, its goals and its usual rule of movement.
///
/// ```
/// use mazewright::Level;
///
/// let level: Level = "S.#\n#.G".parse()?;
/// let answer = level.query()?.solve(&level)?;
/// assert_eq!(answer.route().map(|route| route.steps()), Some(3));
/// # Ok::<(), mazewright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Level {
    map: Owned,
    pub(crate) start: Option<Point>,
    pub(crate) goals: Vec<Point>,
    pub(crate) moves: Moves,
    pub(crate) scale: f64,
    /// What kept a reader from settling the ends. It matters only if nobody gives others.
    pub(crate) doubt_about_ends: Option<Error>,
    /// The other ways in which its file can be read.
    pub(crate) rivals: Vec<Rival>,
    /// The name of the generator that made it, and the seed.
    pub(crate) origin: Option<(String, u64)>,
    pub(crate) silhouette: Option<Silhouette>,
}

/// What a drawing shows of the mask that a maze was fitted into.
#[derive(Clone, Debug)]
pub(crate) enum Silhouette {
    /// Its outline is drawn round the cells.
    Picture(Arc<Grid>),
    /// These cells are shaded. The others are bridges.
    Letters(Arc<Topology>),
}

/// Levels are equal if they have the same map, ends, moves and scale, wherever they came from.
impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        (&self.map, self.start, &self.goals) == (&other.map, other.start, &other.goals)
            && (self.moves, self.scale) == (other.moves, other.scale)
    }
}

impl Eq for Level {}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Owned {
    Tiles(Box<Grid>),
    Cells(Box<Maze>),
}

impl From<Grid> for Level {
    fn from(grid: Grid) -> Self {
        Self::of(Owned::Tiles(Box::new(grid)))
    }
}

impl From<Maze> for Level {
    fn from(maze: Maze) -> Self {
        Self::of(Owned::Cells(Box::new(maze)))
    }
}

impl Level {
    fn of(map: Owned) -> Self {
        Self {
            map,
            start: None,
            goals: Vec::new(),
            moves: Moves::Four,
            scale: 1.0,
            doubt_about_ends: None,
            rivals: Vec::new(),
            origin: None,
            silhouette: None,
        }
    }

    /// The same level with other ends. They are checked when they are used.
    #[must_use]
    pub fn with_ends(self, start: Option<Point>, goals: impl IntoIterator<Item = Point>) -> Self {
        let goals: Vec<Point> = goals.into_iter().collect();
        self.in_each_reading(|level| Self { start, goals: goals.clone(), ..level })
    }

    /// The same level with this start, if there is one, and these goals, if there are any. It keeps its other ends.
    #[must_use]
    pub fn with_given_ends(self, start: Option<Point>, goals: &[Point]) -> Self {
        self.in_each_reading(|level| {
            let goals = if goals.is_empty() { &level.goals } else { goals }.to_vec();
            Self { start: start.or(level.start), goals, ..level }
        })
    }

    /// The same level with another usual rule of movement. It is checked when it is used.
    #[must_use]
    pub fn with_moves(self, moves: Moves) -> Self {
        self.in_each_reading(|level| Self { moves, ..level })
    }

    fn in_each_reading(self, change: impl Fn(Self) -> Self) -> Self {
        let Ok(level) = self.change_each_reading(|level| Ok::<_, Infallible>(change(level)));
        level
    }

    /// The number of columns, in tiles or in cells.
    pub fn width(&self) -> u32 {
        self.map_ref().layout().width
    }

    /// The number of rows, in tiles or in cells.
    pub fn height(&self) -> u32 {
        self.map_ref().layout().height
    }

    /// The start, if the level has one.
    pub fn start(&self) -> Option<Point> {
        self.start
    }

    /// The goals. Reaching any one of them will do.
    pub fn goals(&self) -> &[Point] {
        &self.goals
    }

    /// The usual rule of movement: 8-way for Moving AI maps, and 4-way for any other file that does not say.
    pub fn moves(&self) -> Moves {
        self.moves
    }

    /// The factor by which its file's costs were [multiplied](crate::Reader::scale) to make them whole. Divide a cost by
    /// it to have that in the file's units. It is usually 1.
    pub fn scale(&self) -> f64 {
        self.scale
    }

    /// The map, if it is made of tiles. Where the level has [doubts](Self::doubts), it is the likeliest reading.
    pub fn grid(&self) -> Option<&Grid> {
        match &self.map {
            Owned::Tiles(grid) => Some(grid),
            Owned::Cells(_) => None,
        }
    }

    /// The map of tiles, for editing. The level no longer counts as made by a generator from a seed.
    ///
    /// ```
    /// let mut level: mazewright::Level = "S#G".parse()?;
    /// level.grid_mut().expect("it is made of tiles").set_open((1, 0), true)?;
    /// assert!(level.query()?.solve(&level)?.route().is_some());
    /// # Ok::<(), mazewright::Error>(())
    /// ```
    pub fn grid_mut(&mut self) -> Option<&mut Grid> {
        let Owned::Tiles(grid) = &mut self.map else { return None };
        self.origin = None;
        Some(grid)
    }

    /// The maze of cells, for editing. The level no longer counts as made by a generator from a seed.
    pub fn maze_mut(&mut self) -> Option<&mut Maze> {
        let Owned::Cells(maze) = &mut self.map else { return None };
        self.origin = None;
        Some(maze)
    }

    /// The map, if its walls lie between cells.
    pub fn maze(&self) -> Option<&Maze> {
        match &self.map {
            Owned::Tiles(_) => None,
            Owned::Cells(maze) => Some(maze),
        }
    }

    /// The map as tiles. A maze of WxH square cells becomes (2W+1)x(2H+1) tiles.
    ///
    /// # Errors
    /// If the cells are not square, it is a weave, or the map is in [doubt](Self::doubts).
    pub fn to_grid(&self) -> Result<Grid> {
        self.check_map_is_settled()?;
        match &self.map {
            Owned::Tiles(grid) => Ok(Grid::clone(grid)),
            Owned::Cells(maze) => maze.to_grid(),
        }
    }

    /// The tile of [`to_grid`](Self::to_grid) on which a position of this level lies.
    pub fn tile(&self, at: impl Into<Point>) -> Point {
        if self.maze().is_some() { tile_of(at.into()) } else { at.into() }
    }

    /// The position of this level that lies on a tile of [`to_grid`](Self::to_grid). `None` between two cells.
    pub fn position(&self, tile: impl Into<Point>) -> Option<Point> {
        if self.maze().is_some() { cell_of(tile.into()) } else { Some(tile.into()) }
    }

    /// Refuses a position where nothing can stand, in the level's own units. `what` names it, as "the start" does.
    ///
    /// # Errors
    /// If it is off the map or in a wall.
    pub fn check_open(&self, what: &str, at: impl Into<Point>) -> Result<()> {
        self.map_ref().check_open(what, at.into())
    }

    /// The level with its map and its ends in tiles.
    ///
    /// # Errors
    /// If the cells are not square, or it is a weave.
    pub fn to_tiles(&self) -> Result<Level> {
        if !self.rivals.is_empty() {
            return self.clone().change_each_reading(|level| level.to_tiles());
        }
        let start = self.start.map(|at| self.tile(at));
        let goals = self.goals.iter().map(|&at| self.tile(at));
        Ok(Level { moves: self.moves, scale: self.scale, ..Level::from(self.to_grid()?).with_ends(start, goals) })
    }

    /// The level as a maze of cells, if it is one, or its tiles draw one and are in no [doubt](Self::doubts).
    ///
    /// An end in a gap of the outer wall moves to the cell inside.
    pub fn to_cells(&self) -> Option<Level> {
        let Owned::Tiles(grid) = &self.map else { return Some(self.clone()) };
        let maze = Maze::from_grid(grid).filter(|_| self.moves.stagger().is_none() && self.rivals.is_empty())?;
        let cell = |at: Point| cell_of(Point::new(at.x.clamp(1, grid.width() - 2), at.y.clamp(1, grid.height() - 2)));
        let start = self.start.map_or(Some(None), |at| cell(at).map(Some))?;
        let goals = self.goals.iter().map(|&at| cell(at)).collect::<Option<Vec<_>>>()?;
        Some(Level::from(maze).with_ends(start, goals))
    }

    /// Refuses ends that are off the map or in a wall.
    #[cfg(feature = "json")]
    pub(crate) fn check_ends(&self) -> Result<()> {
        self.start.iter().try_for_each(|&start| self.map_ref().check_open("the start", start))?;
        self.goals.iter().try_for_each(|&goal| self.map_ref().check_open("the goal", goal))
    }

    pub(crate) fn ends(&self) -> Result<(Point, &[Point])> {
        self.ends_or(None, &[])
    }

    /// The ends that are given, and the level's own for the rest.
    pub(crate) fn ends_or<'a>(&'a self, start: Option<Point>, goals: &'a [Point]) -> Result<(Point, &'a [Point])> {
        let own_or_given =
            |level: &'a Self| (start.or(level.start), if goals.is_empty() { &level.goals } else { goals });
        let (what, marks, settings): (_, _, Settings) = match own_or_given(self) {
            (Some(start), goals @ [_, ..]) => return Ok((start, goals)),
            (Some(_), []) => ("goal", "it with G", &[Setting::To]),
            (None, [_, ..]) => ("start", "it with S", &[Setting::From]),
            (None, []) => ("start and no goal", "them with S and G", &[Setting::From, Setting::To]),
        };
        let has_ends = |level| matches!(own_or_given(level), (Some(_), [_, ..]));
        let rival = self.rivals.iter().find(|rival| rival.level.as_ref().is_some_and(has_ends));
        let error = rival.map(|rival| &rival.doubt).or(self.doubt_about_ends.as_ref()).cloned().unwrap_or_else(|| {
            Error::invalid(format!("the maze has no {what}"))
                .with_fix_by_position(&format!("mark {marks}, or give the position"))
        });
        Err(if error.options().is_empty() { error.with_settings(settings) } else { error })
    }

    pub(crate) fn map_ref(&self) -> MapRef<'_> {
        match &self.map {
            Owned::Tiles(grid) => MapRef::Tiles(grid),
            Owned::Cells(maze) => MapRef::Cells(maze),
        }
    }
}
