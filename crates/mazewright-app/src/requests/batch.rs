//! Answering many queries on one map, and checking them against the lengths that come with them.

use std::time::Duration;

use mazewright::{
    Answer, Batch, BatchMethod, Corners, Index, IndexBudget, IndexMethod, Level, Moves, Point, Query, Solver, Trip,
    Trips,
};
use serde::{Serialize, Serializer};

use crate::error::{Cause, Input, Result, Within};
use crate::json;
use crate::note::Note;
use crate::requests::readings::in_each_reading;
use crate::values::{Movement, Size};
use crate::wiring::is_wired;

/// Old scenarios give two decimals.
const TOLERANCE: f64 = 0.01;

/// How to answer the queries.
#[derive(Clone, Debug)]
pub struct Request {
    /// Whether to search, or to build an index.
    pub method: BatchMethod,
    /// The moves.
    pub movement: Movement,
    /// The number of threads, if the library was built with them. 0 uses every core.
    pub threads: usize,
}

impl Default for Request {
    fn default() -> Self {
        Self { method: BatchMethod::Auto, movement: Movement::default(), threads: 0 }
    }
}

/// The answers, and how they were found.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// The number of queries.
    pub queries: usize,
    /// Those whose cost is the length given.
    pub matched: usize,
    /// Those whose cost is not.
    pub mismatched: usize,
    /// Those with an end off the map or in a wall.
    pub invalid: usize,
    /// The method that was asked for, or `Index` if one was built.
    #[serde(serialize_with = "json::text")]
    pub algorithm: BatchMethod,
    /// The kind of index, if one was built.
    #[serde(serialize_with = "json::optional_text")]
    pub index: Option<IndexMethod>,
    /// The memory that the index holds.
    pub index_bytes: usize,
    /// The time taken to get ready, which includes building any index.
    pub build_seconds: f64,
    /// The time taken to answer.
    pub query_seconds: f64,
    /// The answers, in the order of the queries.
    pub results: Vec<Row>,
    /// What the user should be told.
    #[serde(skip)]
    pub notes: Vec<Note>,
}

/// The answer to one query, in the level's own units.
#[derive(Clone, Debug, Serialize)]
pub struct Row {
    /// The name of the search's status, or `invalid`.
    pub status: &'static str,
    /// The moves of the route.
    pub steps: Option<usize>,
    /// What the route costs.
    pub cost: Option<f64>,
    /// The length that came with the query.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<f64>,
    /// Why the query is invalid.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "cause")]
    pub reason: Option<mazewright::Error>,
}

fn cause<S: Serializer>(error: &Option<mazewright::Error>, serializer: S) -> std::result::Result<S::Ok, S::Error> {
    error.as_ref().map(mazewright::Error::cause).serialize(serializer)
}

impl Request {
    /// Answers the queries. `clock` gives the time since any fixed moment, and `progress` is called after each query.
    ///
    /// # Errors
    /// If the map does not suit the scenario, the moves or the method, or a row's answer depends on how it is read. A
    /// bad query is only an invalid row.
    pub fn run(
        &self,
        level: &Level,
        file: &Trips,
        clock: impl Fn() -> Duration,
        progress: impl Fn() + Sync,
    ) -> Result<Report> {
        let holds = |reading: &Level, report: Option<&Report>| {
            let other = self.answer(reading, file, &clock, || {}).ok()?;
            // A query that has an end in a wall says nothing against the likeliest reading.
            let agrees = |(row, other): (&Row, &Row)| {
                other.reason.is_some() || (row.status, row.steps, row.cost) == (other.status, other.steps, other.cost)
            };
            Some(report.is_some_and(|report| report.results.iter().zip(&other.results).all(agrees)))
        };
        in_each_reading(level, |level| self.answer(level, file, &clock, progress), holds)
    }

    fn answer(
        &self,
        level: &Level,
        file: &Trips,
        clock: &dyn Fn() -> Duration,
        progress: impl Fn() + Sync,
    ) -> Result<Report> {
        let moves = self.movement.on(level);
        check_size(level, file)?;
        self.check_rules(level, moves).within(Input::Map)?;
        let grid = level.to_grid()?;
        let are_lengths_comparable = file.map.is_none() || moves == Moves::Eight(Corners::Never) && !is_wired(&grid);
        let trips: Vec<(Point, Point)> =
            file.trips.iter().map(|trip| (level.tile(trip.start), level.tile(trip.goal))).collect();
        let tiles_per_step = if level.maze().is_some() { 2 } else { 1 };

        let began = clock();
        let batch = Batch::with_budget(grid, moves, self.method, &trips, IndexBudget::default().threads(self.threads))?;
        let built = clock();
        let mut results = batch.run(self.threads, |answer| {
            progress();
            Row::new(answer, tiles_per_step, level.scale())
        })?;
        let answered = clock();

        for (row, trip) in results.iter_mut().zip(&file.trips) {
            if are_lengths_comparable {
                row.expected = trip.length;
            }
            // The search spoke of tiles, and the user may have given cells.
            if row.reason.is_some()
                && let Err(error) = check_ends(level, trip)
            {
                row.reason = Some(error);
            }
        }
        let mut notes = Vec::new();
        if self.method == BatchMethod::Index
            && let Some(reason) = batch.index().and_then(Index::fallback_reason)
        {
            notes.push(Note::PlainSearch(reason));
        }
        if !are_lengths_comparable {
            notes.push(Note::LengthsNotCompared);
        }

        let count = |wanted| results.iter().filter(|row| row.matches() == Some(wanted)).count();
        Ok(Report {
            queries: results.len(),
            matched: count(true),
            mismatched: count(false),
            invalid: results.iter().filter(|row| row.reason.is_some()).count(),
            algorithm: if batch.index().is_some() { BatchMethod::Index } else { self.method },
            index: batch.index().map(Index::method),
            index_bytes: batch.index().map_or(0, Index::bytes),
            build_seconds: built.saturating_sub(began).as_secs_f64(),
            query_seconds: answered.saturating_sub(built).as_secs_f64(),
            results,
            notes,
        })
    }

    /// Asks a question of no steps, so that rules which suit no query are refused once, and not on every row.
    fn check_rules(&self, level: &Level, moves: Moves) -> mazewright::Result<()> {
        let in_tiles = level.grid().and_then(|grid| grid.open_tiles().next());
        let Some(anywhere) = in_tiles.or_else(|| level.maze()?.cells().next()) else { return Ok(()) };
        let jumps = self.method == BatchMethod::Jps && in_tiles.is_some();
        let query = Query::new(anywhere, anywhere).moves(moves).solver(if jumps { Solver::Jps } else { Solver::Bfs });
        query.solve(level).map(drop)
    }
}

pub(crate) fn check_size(level: &Level, file: &Trips) -> Result<()> {
    let given = Size::new(level.width(), level.height());
    let wanted = file.map.as_ref().map_or(given, |&(_, width, height)| Size::new(width, height));
    if given != wanted {
        return Err(Cause::WrongMap { given, wanted }.within(Input::Map));
    }
    Ok(())
}

fn check_ends(level: &Level, trip: &Trip) -> mazewright::Result<()> {
    level.check_open("the start", trip.start)?;
    level.check_open("the goal", trip.goal)
}

impl Row {
    /// `tiles_per_step` is 2 for a maze of cells, which is searched in tiles.
    fn new(answer: mazewright::Result<&Answer>, tiles_per_step: usize, scale: f64) -> Self {
        let route = answer.as_ref().ok().and_then(|answer| answer.route());
        Self {
            status: answer.as_ref().map_or("invalid", |answer| answer.status().name()),
            steps: route.map(|route| route.steps() / tiles_per_step),
            cost: route.map(|route| route.cost().to_f64() / tiles_per_step as f64 / scale),
            expected: None,
            reason: answer.err(),
        }
    }

    /// Whether the cost is the length given. `None` if none was given, or the query is invalid.
    pub fn matches(&self) -> Option<bool> {
        let expected = self.expected.filter(|_| self.reason.is_none())?;
        // Scenarios give a length of 0 or less where there is no route.
        Some(self.cost.map_or(expected <= 0.0, |cost| (cost - expected).abs() <= TOLERANCE))
    }
}

impl Report {
    /// The counts and the times, as a phrase with no full stop.
    pub fn summary(&self) -> String {
        let Self { queries, matched, mismatched, invalid, query_seconds, build_seconds, .. } = self;
        let counts = format!("{queries} queries: {matched} matched, {mismatched} mismatched, {invalid} invalid");
        let answering = format!("{counts}, in {query_seconds:.3} s");
        let Some(method) = self.index else { return answering };
        let megabytes = self.index_bytes as f64 / 1e6;
        format!("{answering}, after {build_seconds:.3} s for an index ({method}, {megabytes:.1} MB)")
    }
}
