//! The stored form of a level, which maze JSON and serde share. `docs/formats.md` describes each key.

mod extras;
mod load;
mod save;
mod step_rows;

use std::fmt;

use serde::de::Visitor;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use self::extras::Extras;
use crate::base::error::{Error, Result};
use crate::base::geometry::{Direction, Point};
use crate::base::saved::saved_as;
use crate::base::wording::Wording;
use crate::map::either::MapRef;
use crate::map::grid::Grid;
use crate::map::level::Level;
use crate::map::maze::Maze;

pub(crate) const FORMAT: &str = "mazewright-maze";
/// Each level is written in the oldest version that holds it, so that earlier releases open all that they can.
const NEWEST: u32 = 3;
/// The shape of a grid.
const TILES: &str = "tiles";
/// In a row of cells, a place that is no cell.
const NO_CELL: &str = "--";
/// In version 2, a crossing, drawn as its upper corridor; and a direction of its lower one.
const CROSSINGS: [(&str, Direction); 2] = [("||", Direction::East), ("==", Direction::South)];

/// The keys whose values a level keeps.
#[cfg(feature = "json")]
pub(crate) const KEYS: [&str; 13] = [
    "format",
    "version",
    "algorithm",
    "seed",
    "shape",
    "width",
    "height",
    "moves",
    "start",
    "goals",
    "rows",
    "costs",
    "extras",
];

/// `E` is what the key `extras` is read as.
#[derive(Deserialize)]
#[serde(rename = "Level")]
pub(crate) struct Stored<E = Extras> {
    format: String,
    version: u32,
    pub(crate) index: Option<u64>,
    algorithm: Option<String>,
    #[serde(default, deserialize_with = "seed")]
    seed: Option<u64>,
    shape: String,
    width: u32,
    height: u32,
    moves: String,
    start: Option<Point>,
    goals: Vec<Point>,
    rows: Vec<String>,
    /// Each tile that costs more than 1, as x, y and cost.
    #[serde(default)]
    costs: Vec<(u32, u32, TileCost)>,
    pub(crate) extras: Option<E>,
    pub(crate) solution: Option<Vec<Point>>,
}

/// A binary format has one byte for it, and a higher cost is among the extras too.
#[derive(Clone, Copy)]
struct TileCost(u16);

impl Serialize for TileCost {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            self.0.serialize(serializer)
        } else {
            u8::try_from(self.0).unwrap_or(u8::MAX).serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for TileCost {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            u16::deserialize(deserializer).map(Self)
        } else {
            u8::deserialize(deserializer).map(|cost| Self(cost.into()))
        }
    }
}

/// JavaScript can round a seed past what 64 bits hold. It only says where a maze came from, so it is then dropped.
fn seed<'de, D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Option<u64>, D::Error> {
    if deserializer.is_human_readable() {
        deserializer.deserialize_option(Seed)
    } else {
        Option::deserialize(deserializer)
    }
}

struct Seed;

impl<'de> Visitor<'de> for Seed {
    type Value = Option<u64>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a seed, which is a whole number")
    }

    fn visit_none<E>(self) -> std::result::Result<Option<u64>, E> {
        Ok(None)
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> std::result::Result<Option<u64>, D::Error> {
        deserializer.deserialize_any(self)
    }

    fn visit_u64<E>(self, seed: u64) -> std::result::Result<Option<u64>, E> {
        Ok(Some(seed))
    }

    fn visit_i64<E>(self, seed: i64) -> std::result::Result<Option<u64>, E> {
        Ok(seed.try_into().ok())
    }

    fn visit_f64<E>(self, _: f64) -> std::result::Result<Option<u64>, E> {
        Ok(None)
    }
}

#[cfg(feature = "json")]
impl<E> Stored<E> {
    pub(crate) fn has_lost_seed(&self) -> bool {
        self.algorithm.is_some() && self.seed.is_none()
    }
}

impl Serialize for Stored {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        // A binary format knows a field only by its place, so it must have them all.
        let has_names = serializer.is_human_readable();
        let unused = [
            ("index", self.index.is_none()),
            ("algorithm", self.algorithm.is_none()),
            ("seed", self.seed.is_none()),
            ("costs", self.costs.is_empty()),
            ("extras", self.extras.is_none()),
            ("solution", self.solution.is_none()),
        ];
        let is_left_out = |key: &str| has_names && unused.contains(&(key, true));
        let Self { format, version, index, algorithm, seed, shape, width, height, .. } = self;
        let Self { moves, start, goals, rows, costs, extras, solution, .. } = self;
        let is_high = |(.., cost): &&(u32, u32, TileCost)| !has_names && cost.0 > u8::MAX.into();
        let high_costs: Vec<_> = costs.iter().filter(is_high).map(|&(x, y, cost)| (Point::new(x, y), cost.0)).collect();
        let widened =
            extras.as_ref().filter(|_| !high_costs.is_empty()).map(|extras| extras.with_high_costs(high_costs));
        let extras = &widened.as_ref().or(extras.as_ref());
        macro_rules! write_fields {
            ($($field:ident),+) => {{
                let count = [$(stringify!($field)),+].into_iter().filter(|key| !is_left_out(key)).count();
                let mut fields = serializer.serialize_struct("Level", count)?;
                $(if !is_left_out(stringify!($field)) {
                    fields.serialize_field(stringify!($field), $field)?;
                })+
                fields.end()
            }};
        }
        write_fields!(
            format, version, index, algorithm, seed, shape, width, height, moves, start, goals, rows, costs, extras,
            solution
        )
    }
}

impl Stored {
    pub(crate) fn into_level(self) -> Result<Level> {
        if self.format != FORMAT {
            return Err(damaged(format!("\"format\" is not \"{FORMAT}\"")));
        }
        check_version(self.version.into())?;
        let mut level = self.level()?;
        if let Some(extras) = self.extras {
            let origin = level.origin.take();
            level.scale = extras.scale()?;
            let grid = level.grid_mut().ok_or_else(|| damaged("only a map of tiles can have \"extras\""))?;
            extras.apply(grid)?;
            level.origin = origin;
        }
        Ok(level)
    }
}

pub(crate) fn check_version(version: u64) -> Result<()> {
    if (1..=NEWEST.into()).contains(&version) {
        return Ok(());
    }
    Err(Error::malformed(format!("this maze has format version {version}"))
        .with_fix(format!("this release reads versions 1 to {NEWEST}: upgrade Mazewright")))
}

/// Writes two hexadecimal digits.
fn push_byte(row: &mut String, byte: u8) {
    row.extend([byte / 16, byte % 16].into_iter().filter_map(|digit| char::from_digit(digit.into(), 16)));
}

fn damaged(cause: impl Into<Wording>) -> Error {
    Error::malformed(cause).with_fix("correct the file, or save the maze again")
}

impl Serialize for Level {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        self.check_settled().map_err(serde::ser::Error::custom)?;
        Stored::of(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        <Stored>::deserialize(deserializer)?.into_level().map_err(serde::de::Error::custom)
    }
}

saved_as!(Grid, Stored, |grid| Stored::of_map(MapRef::Tiles(grid), 1.0), load_grid);
saved_as!(Maze, Stored, |maze| Stored::of_map(MapRef::Cells(maze), 1.0), load_maze);

fn load_grid(stored: Stored) -> Result<Grid> {
    match stored.into_level()?.map_ref() {
        MapRef::Tiles(grid) => Ok(grid.clone()),
        MapRef::Cells(_) => Err(other_kind("a maze of cells", "Maze")),
    }
}

fn load_maze(stored: Stored) -> Result<Maze> {
    match stored.into_level()?.map_ref() {
        MapRef::Cells(maze) => Ok(maze.clone()),
        MapRef::Tiles(_) => Err(other_kind("a map of tiles", "Grid")),
    }
}

fn other_kind(saved: &str, name: &str) -> Error {
    Error::malformed(format!("what was saved is {saved}")).with_fix(format!("load it as a {name} or a Level"))
}
