//! What it costs to reach the nearest source from every tile, the way to run from them, or the costs outward.
//!
//! A maze of cells takes its sources in cells, and is measured in its tiles.

use mazewright::{Direction, Field, Grid, Level, Moves, Point, RangeQuery, Searcher};
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::error::{Cause, Input, Result, Within};
use crate::json;
use crate::values::Movement;

/// Where a field spreads from, and how far.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// The sources, in place of the level's goals.
    pub sources: Vec<Point>,
    /// A position to measure outward from, in place of the sources.
    pub start: Option<Point>,
    /// The moves.
    pub movement: Movement,
    /// The cost past which tiles are left out, in the units of the level's file.
    pub range: Option<u64>,
}

/// The cost from every tile.
#[derive(Clone, Debug)]
pub struct Report {
    /// The map, in tiles.
    pub grid: Grid,
    /// The sources, in tiles.
    pub sources: Vec<Point>,
    /// The moves.
    pub moves: Moves,
    /// Whether the costs are those from the one source, and not to it.
    pub is_outward: bool,
    /// The costs, row by row. A wall, and a tile out of reach or range, has infinity.
    pub costs: Vec<f64>,
}

/// The way to run from every tile.
#[derive(Clone, Debug)]
pub struct Flight {
    /// The map, in tiles.
    pub grid: Grid,
    /// The pursuers, in tiles.
    pub sources: Vec<Point>,
    /// The moves.
    pub moves: Moves,
    /// The ways, row by row. `None` for a wall, and where it is best to stay.
    pub ways: Vec<Option<Way>>,
}

/// A move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// To a neighbour.
    Step(Direction),
    /// Through a link.
    Link,
}

impl Request {
    /// Measures the way toward the sources, or out from the start.
    ///
    /// # Errors
    /// If the cells are not square, or a source is missing, off the map or in a wall.
    pub fn run(&self, level: &Level) -> Result<Report> {
        let grid = level.to_grid().within(Input::Map)?;
        let sources = self.source_tiles(level).within(Input::Map)?;
        let moves = self.movement.on(level);
        let mut costs = vec![f64::INFINITY; grid.width() as usize * grid.height() as usize];
        if self.start.is_some() {
            let query = RangeQuery::new(sources[0], self.limit(level)).moves(moves);
            for (at, cost) in Searcher::new().reach(&grid, query).within(Input::Map)?.tiles() {
                costs[at.y as usize * grid.width() as usize + at.x as usize] = cost.to_f64();
            }
        } else {
            self.field(level).toward(&grid, &sources).within(Input::Map)?.write_costs(&mut costs)?;
        }
        costs.iter_mut().for_each(|cost| *cost /= level.scale());
        Ok(Report { grid, sources, moves, is_outward: self.start.is_some(), costs })
    }

    /// Finds the way away from the sources.
    ///
    /// # Errors
    /// As [`run`](Self::run).
    pub fn flee(&self, level: &Level) -> Result<Flight> {
        let grid = level.to_grid().within(Input::Map)?;
        let sources = self.source_tiles(level).within(Input::Map)?;
        let mut field = self.field(level);
        let escape = field.away_from(&grid, &sources).within(Input::Map)?;
        let moves = self.movement.on(level);
        let way = |from: Point, to: Point| {
            let step = grid.neighbours(from, moves).find(|&(_, beside)| beside == to);
            step.map_or(Way::Link, |(direction, _)| Way::Step(direction))
        };
        let mut ways = Vec::new();
        for y in 0..grid.height() {
            for x in 0..grid.width() {
                let at = Point::new(x, y);
                ways.push(escape.next(at).map(|next| way(at, next)));
            }
        }
        Ok(Flight { grid, sources, moves, ways })
    }

    fn field(&self, level: &Level) -> Field {
        Field::new(self.movement.on(level)).range(self.limit(level))
    }

    fn limit(&self, level: &Level) -> u64 {
        self.range.map_or(u64::MAX, |range| (range as f64 * level.scale()).round() as u64)
    }

    fn source_tiles(&self, level: &Level) -> Result<Vec<Point>> {
        let sources_in = |reading: &Level| {
            Some(reading.goals().to_vec()).filter(|_| self.start.is_none() && self.sources.is_empty())
        };
        level.check_readings_agree(sources_in)?;
        if let Some(start) = self.start {
            level.check_open("the start", start)?;
            return Ok(vec![level.tile(start)]);
        }
        let sources = if self.sources.is_empty() { level.goals() } else { &self.sources };
        if sources.is_empty() {
            return Err(Cause::NoSource.into());
        }
        // They are checked before they become tiles, so that a refusal is in the user's units.
        for &source in sources {
            level.check_open("the source", source)?;
        }
        Ok(sources.iter().map(|&at| level.tile(at)).collect())
    }
}

fn index_of(grid: &Grid, at: Point) -> Option<usize> {
    grid.is_open(at).then(|| at.y as usize * grid.width() as usize + at.x as usize)
}

fn finite(cost: f64) -> Option<f64> {
    cost.is_finite().then_some(cost)
}

impl Report {
    /// The cost from a tile, if it has one.
    pub fn cost(&self, at: Point) -> Option<f64> {
        finite(*self.costs.get(index_of(&self.grid, at)?)?)
    }

    /// The highest cost of any tile that has one.
    pub fn farthest(&self) -> f64 {
        self.costs.iter().copied().filter_map(finite).fold(0.0, f64::max)
    }
}

impl Flight {
    /// The way to run from a tile, if it has one.
    pub fn way(&self, at: Point) -> Option<Way> {
        *self.ways.get(index_of(&self.grid, at)?)?
    }
}

struct Row<'a>(&'a [f64]);

impl Serialize for Row<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().copied().map(finite))
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let rows: Vec<Row<'_>> = self.costs.chunks(self.grid.width() as usize).map(Row).collect();
        let sources: Vec<[u32; 2]> = self.sources.iter().map(json::pair).collect();
        let mut report = serializer.serialize_struct("Report", 4 + usize::from(self.is_outward))?;
        report.serialize_field("costs", &rows)?;
        report.serialize_field("height", &self.grid.height())?;
        if self.is_outward {
            let tiles = self.grid.open_tiles().filter_map(|at| Some((at.x, at.y, self.cost(at)?)));
            report.serialize_field("reach", &tiles.collect::<Vec<_>>())?;
        }
        report.serialize_field("sources", &sources)?;
        report.serialize_field("width", &self.grid.width())?;
        report.end()
    }
}
