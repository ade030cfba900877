//! The stored form of a level, and reading it.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Place, Result};
use crate::base::geometry::{Directions, Point};

use crate::base::wording::Wording;
use crate::formats::lines::excerpt;
use crate::formats::reading::{InputFormat, Reading};
use crate::map::grid::Grid;
use crate::map::level::Level;
use crate::map::maze::Maze;
use crate::map::maze::topology::{Shape, Topology};
use crate::store::limits::check_tiles;

pub(crate) const FORMAT: &str = "mazewright-maze";
pub(crate) const VERSION: u32 = 1;
/// The shape of a grid.
pub(crate) const TILES: &str = "tiles";
/// In a row of cells, a place that is no cell.
pub(crate) const NO_CELL: &str = "--";

/// Version 1 of the file. `docs/formats.md` describes each key.
#[derive(Serialize, Deserialize)]
pub(crate) struct Stored {
    pub(crate) format: String,
    pub(crate) version: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) index: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) algorithm: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) seed: Option<u64>,
    pub(crate) shape: String,
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) moves: String,
    pub(crate) start: Option<[u32; 2]>,
    pub(crate) goals: Vec<[u32; 2]>,
    pub(crate) rows: Vec<String>,
    /// Each tile that costs more than 1, as x, y and cost.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) costs: Vec<(u32, u32, u8)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) solution: Option<Vec<[u32; 2]>>,
}

/// What every version has, and is read first.
#[derive(Deserialize)]
struct Label {
    format: Option<serde_json::Value>,
    version: Option<serde_json::Value>,
}

/// Whether the JSON is a Tiled map and not one of ours.
pub(crate) fn is_tiled_map(text: &str) -> bool {
    #[derive(Deserialize)]
    struct Keys {
        layers: Option<IgnoredAny>,
    }
    serde_json::from_str::<Keys>(text).is_ok_and(|keys| keys.layers.is_some())
}

pub(crate) fn syntax_error(error: &serde_json::Error) -> Error {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&message[..], |(cause, _)| cause);
    let cause =
        if error.is_eof() { "the JSON is cut short".into() } else { format!("the JSON is not as expected: {cause}") };
    Error::malformed(cause)
        .at(Place::LineAndColumn(error.line(), error.column()))
        .with_fix("correct it, or save it again")
}

pub(crate) fn read(text: &str) -> Result<Reading> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<Label>();
    let label = values.next().transpose().map_err(|error| syntax_error(&error))?;
    let (first, rest) = text.split_at(values.byte_offset());
    let Some(Label { version, .. }) =
        label.filter(|label| label.format.as_ref().is_some_and(|format| format == FORMAT))
    else {
        return Err(Error::malformed("this JSON is neither a Mazewright maze nor a Tiled map")
            .with_fix(format!("a maze has \"format\": \"{FORMAT}\", and a Tiled map has \"layers\"")));
    };
    if let Some(version) = version.and_then(|version| version.as_u64()).filter(|&version| version != u64::from(VERSION))
    {
        return Err(Error::malformed(format!("this maze has format version {version}"))
            .with_fix(format!("this release reads version {VERSION}: upgrade Mazewright")));
    }
    let stored: Stored = serde_json::from_str(first).map_err(|error| syntax_error(&error))?;
    let mut reading = Reading::new(stored.into_level()?, InputFormat::Json, "as stored", "as stored");
    reading.ends = "as stored";
    if !rest.trim().is_empty() {
        values.next().transpose().map_err(|error| syntax_error(&error))?;
        reading.warnings.push("the file holds several mazes, and this is the first".into());
    }
    Ok(reading)
}

fn damaged(cause: impl Into<Wording>) -> Error {
    Error::malformed(cause).with_fix("correct the JSON, or save the maze again")
}

impl Stored {
    fn into_level(self) -> Result<Level> {
        check_tiles(self.width.into(), self.height.into())?;
        if self.rows.len() != self.height as usize {
            return Err(damaged(format!("\"height\" is {}, and \"rows\" has {}", self.height, self.rows.len())));
        }
        let mut level =
            if self.shape == TILES { Level::from(self.grid()?) } else { Level::from(self.maze(self.shape.parse()?)?) };
        level.moves =
            self.moves.parse().map_err(|_| damaged(format!("\"moves\" cannot be {}", excerpt(&self.moves))))?;
        level.origin = self.algorithm.zip(self.seed);
        let point = |[x, y]: [u32; 2]| Point::new(x, y);
        let level = level.with_ends(self.start.map(point), self.goals.into_iter().map(point));
        level.check_ends()?;
        Ok(level)
    }

    fn check_row_lengths(&self, bytes_each: usize) -> Result<()> {
        match self.rows.iter().position(|row| row.len() != self.width as usize * bytes_each || !row.is_ascii()) {
            Some(y) => Err(damaged(format!("row {y} does not have the {} places that \"width\" declares", self.width))),
            None => Ok(()),
        }
    }

    fn grid(&self) -> Result<Grid> {
        self.check_row_lengths(1)?;
        let symbol = |at: Point| self.rows[at.y as usize].as_bytes()[at.x as usize];
        let mut grid = Grid::from_fn(self.width, self.height, |at| symbol(at) == b'.')?;
        for at in Point::all(self.width, self.height) {
            match symbol(at) {
                b'.' | b'#' => {}
                b'~' => grid.set_water(at),
                other => {
                    let fault = format!("is {:?}, and not #, . or ~", char::from(other));
                    return Err(damaged(Wording::about("the tile", at, &fault)));
                }
            }
        }
        for &(x, y, cost) in &self.costs {
            grid.set_cost((x, y), cost)?;
        }
        Ok(grid)
    }

    fn maze(&self, shape: Shape) -> Result<Maze> {
        self.check_row_lengths(2)?;
        let mut topology = Topology::new(shape, self.width, self.height)?;
        let layout = topology.layout;
        if layout.width != self.width || !self.costs.is_empty() {
            return Err(damaged(format!(
                "this {shape} maze must have a \"width\" of {} and no \"costs\"",
                layout.width
            )));
        }
        let code = |at: Point| &self.rows[at.y as usize][2 * at.x as usize..][..2];
        let open_sides = |at: Point| u8::from_str_radix(code(at), 16).ok().map(Directions);
        for at in Point::all(self.width, self.height) {
            let slot = layout.slot(at);
            if code(at) == NO_CELL {
                topology.cells.put(slot, false);
            } else if !topology.cells.get(slot)
                || open_sides(at).is_none_or(|open| open.0 & !topology.sides(slot).0 != 0)
            {
                let fault = format!("cannot have the open sides {:?}", code(at));
                return Err(damaged(Wording::about("the cell", at, &fault)));
            }
        }
        let maze = Maze::from_walls(topology, |at, side| !open_sides(at).is_some_and(|open| open.has(side)))?;
        let disputed = maze.cells().find(|&at| open_sides(at) != Some(maze.open_sides(at)));
        match disputed {
            Some(at) => {
                Err(damaged(Wording::about("the cell", at, "and a neighbour disagree about the wall between them")))
            }
            None => Ok(maze),
        }
    }
}
