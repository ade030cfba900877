//! The parts that several requests have in common.

use std::fmt;

use mazewright::{Corners, Cost, Level, Moves, Point, Profile, Query, Unit};

use crate::error::{Cause, Input, Result, Within};
use crate::options::options;

/// A width and a height, in cells or in tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// The columns.
    pub width: u32,
    /// The rows.
    pub height: u32,
}

impl Size {
    /// So many columns by so many rows.
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }
}

/// Writes what [`parse::size`](crate::parse::size) reads.
impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// A position as a user types it, which may name a floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// Where it is on that floor, or else in the whole plane.
    pub at: Point,
    /// The floor, counted from 0.
    pub floor: Option<u32>,
}

impl Position {
    /// Where it is in the whole plane of a level.
    ///
    /// # Errors
    /// If the level has no such floor, or the position is off it.
    pub fn on(self, level: &Level) -> Result<Point> {
        match (self.floor, level.grid()) {
            (None, _) | (Some(0), None) => Ok(self.at),
            (Some(floor), Some(grid)) => grid.on_floor(self.at, floor).within(Input::Map),
            (Some(_), None) => Err(Cause::WiringNeedsTiles.within(Input::Map)),
        }
    }
}

/// What a diagonal step costs on plain ground, as the 8-way moves that have that price.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DiagonalPrice(pub(crate) Moves);

/// Ends to use in place of a level's own, in the level's units. What is left out stays as the level has it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Endpoints {
    /// The start.
    pub start: Option<Point>,
    /// The goals. Reaching any one of them will do.
    pub goals: Vec<Point>,
}

impl Endpoints {
    /// The level with these ends.
    pub fn apply(&self, level: Level) -> Level {
        level.with_given_ends(self.start, &self.goals)
    }

    pub(crate) fn start_on(&self, level: &Level) -> Option<Point> {
        self.start.or(level.start())
    }

    pub(crate) fn goals_on<'a>(&'a self, level: &'a Level) -> &'a [Point] {
        if self.goals.is_empty() { level.goals() } else { &self.goals }
    }

    /// The query between these ends, without a copy of the level.
    pub(crate) fn query<'a>(&'a self, level: &'a Level) -> Result<Query<'a>> {
        Ok(level.query_between(self.start, &self.goals)?)
    }
}

options! {
    /// A choice of moves. With nothing chosen, a level's usual rule holds.
    #[derive(Copy, PartialEq, Eq)]
    pub struct Movement {
        /// Straight moves only; diagonals too; diagonals at no extra cost; or hexagons, with odd rows shifted right unless
        /// the name says otherwise. The default is the file's: 8 for Moving AI maps, and otherwise 4.
        moves: Option<Moves> = None,
        /// How many blocked side tiles a diagonal may pass: none, which is the default, one or both.
        corners: Option<Corners> = None,
        /// What a diagonal costs on plain ground in place of √2: from 1 to 2, with up to two decimals.
        diagonal: Option<DiagonalPrice> = None,
    }
}

options! {
    /// Where a unit can stand.
    #[derive(PartialEq)]
    pub struct BodyOptions {
        /// What the kinds of tile cost the unit.
        profile: Option<Profile> = None,
        /// Move a square unit this many tiles wide. Its position is its top-left tile.
        unit_size: u32 = 1,
    }
}

options! {
    /// Who is moving.
    #[derive(PartialEq)]
    pub struct UnitOptions {
        ..movement: Movement,
        ..body: BodyOptions,
    }
}

impl BodyOptions {
    /// The unit that has these moves.
    pub fn moving(&self, moves: Moves) -> Unit {
        self.profile.iter().cloned().fold(Unit::new(moves).size(self.unit_size), Unit::profile)
    }
}

impl UnitOptions {
    /// The unit that is chosen for a level.
    pub fn on(&self, level: &Level) -> Unit {
        self.body.moving(self.movement.on(level))
    }
}

impl Movement {
    /// The rule that is chosen for a level. Corners or a price alone ask for diagonals, unless the level has hexagons.
    pub fn on(self, level: &Level) -> Moves {
        let (moves, usual_corners) = match self.moves.unwrap_or(level.moves()) {
            moves @ (Moves::Eight(corners) | Moves::King(corners) | Moves::Priced(corners, _)) => (moves, corners),
            Moves::Four if self.moves.is_none() && self != Self::default() => {
                (Moves::Eight(Corners::Never), Corners::Never)
            }
            moves => return moves,
        };
        let corners = self.corners.unwrap_or(usual_corners);
        match self.diagonal.map_or(moves, |price| price.0) {
            Moves::King(_) => Moves::King(corners),
            Moves::Priced(_, price) => Moves::Priced(corners, price),
            _ => Moves::Eight(corners),
        }
    }
}

/// A cost on a level with this scale, in the units of its file.
pub(crate) fn shown(cost: Cost, scale: f64) -> String {
    if scale == 1.0 { cost.to_string() } else { ((cost.to_f64() / scale * 1e6).round() / 1e6).to_string() }
}

/// Refuses an end that is missing, off the map or in a wall, in the level's own units. A search of no steps does that.
pub(crate) fn check_ends(level: &Level) -> Result<()> {
    level.query()?.budget(0).solve(level)?;
    Ok(())
}
