use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use mazewright::{Answer, BatchMethod, Index, Level, Moves, Point, Trip, Trips};
use serde::Serialize;

use super::Verdict;
use crate::failure::{About, Failure, Result, say};
use crate::input::{ReadFlags, bytes_of};
use crate::output::{print_json, to_stdout};
use crate::values::{Movement, one_of};

const EXAMPLES: &str = "\
Examples:
  mazewright batch brc202d.map.scen
  mazewright batch queries.csv --map level.txt --algorithm index --json

Exit status: 0 if every length in the file was matched, 1 if not, 2 for bad input.";

/// Old scenarios give two decimals.
const TOLERANCE: f64 = 0.01;
/// On a terminal, longer batches list only the rows that need a look.
const MOST_ROWS_SHOWN: usize = 40;

/// Answer many queries on one map, and check them against any lengths given
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Batch {
    /// A Moving AI .scen, or CSV rows of start x, start y, goal x, goal y. Use - for standard input
    queries: PathBuf,
    /// The map [default: the one that the .scen names, beside it]
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// auto builds an index when there are enough queries to pay for it
    #[arg(short, long, default_value = "auto", value_parser = one_of(BatchMethod::ALL, BatchMethod::name))]
    algorithm: BatchMethod,
    #[command(flatten)]
    movement: Movement,
    /// The number of threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    read: ReadFlags,
}

#[derive(Serialize)]
struct Row {
    status: &'static str,
    steps: Option<usize>,
    cost: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    expected: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

#[derive(Serialize)]
struct Report {
    queries: usize,
    matched: usize,
    mismatched: usize,
    invalid: usize,
    algorithm: &'static str,
    index: Option<&'static str>,
    index_bytes: usize,
    build_seconds: f64,
    query_seconds: f64,
    results: Vec<Row>,
}

impl Row {
    /// `tiles_per_step` is 2 for a maze of cells, which is searched in tiles.
    fn new(answer: mazewright::Result<&Answer>, tiles_per_step: usize) -> Self {
        let route = answer.as_ref().ok().and_then(|answer| answer.route());
        Self {
            status: answer.as_ref().map_or("invalid", |answer| answer.status().name()),
            steps: route.map(|route| route.steps() / tiles_per_step),
            cost: route.map(|route| route.cost().to_f64() / tiles_per_step as f64),
            expected: None,
            reason: answer.err().map(|error| error.cause().into()),
        }
    }

    /// Scenarios give a length of 0 or less where there is no route.
    fn matches(&self) -> Option<bool> {
        let expected = self.expected.filter(|_| self.reason.is_none())?;
        Some(self.cost.map_or(expected <= 0.0, |cost| (cost - expected).abs() <= TOLERANCE))
    }
}

impl Batch {
    pub(super) fn run(self) -> Result<Verdict> {
        let file = Trips::read(&bytes_of(&self.queries)?).about(&self.queries)?;
        let (level, moves) = self.level(&file)?;
        let trips: Vec<(Point, Point)> =
            file.trips.iter().map(|trip| (level.tile(trip.start), level.tile(trip.goal))).collect();
        let grid = level.to_grid()?;
        if self.algorithm == BatchMethod::Jps && grid.open_tiles().any(|at| grid.cost(at) > Some(1)) {
            return Err(Failure::new(
                "jump point search needs every tile to cost the same",
                "use astar or auto (--algorithm)",
            ));
        }

        let began = Instant::now();
        let batch = mazewright::Batch::new(grid, moves, self.algorithm, &trips)?;
        let build_time = began.elapsed();
        if let Some(reason) =
            batch.index().and_then(Index::fallback_reason).filter(|_| self.algorithm == BatchMethod::Index)
        {
            say("note", &format!("falling back to plain search: {reason}"));
        }
        let (mut results, query_time) = self.answer(&batch, trips.len(), if level.maze().is_some() { 2 } else { 1 })?;
        if file.map.is_some() && moves != Moves::Eight(mazewright::Corners::Never) {
            say("note", "a scenario's lengths are for 8-way moves that cut no corners, so they are not compared");
        } else {
            results.iter_mut().zip(&file.trips).for_each(|(row, trip)| row.expected = trip.length);
        }

        let count = |wanted| results.iter().filter(|row| row.matches() == Some(wanted)).count();
        let report = Report {
            queries: results.len(),
            matched: count(true),
            mismatched: count(false),
            invalid: results.iter().filter(|row| row.reason.is_some()).count(),
            algorithm: batch.index().map_or(self.algorithm, |_| BatchMethod::Index).name(),
            index: batch.index().map(|index| index.method().name()),
            index_bytes: batch.index().map_or(0, Index::bytes),
            build_seconds: build_time.as_secs_f64(),
            query_seconds: query_time.as_secs_f64(),
            results,
        };
        if self.json {
            print_json(&report)?
        } else {
            print_table(&report, &file.trips)?
        }
        Ok((report.mismatched == 0).into())
    }

    fn level(&self, file: &Trips) -> Result<(Level, Moves)> {
        let beside = |name: &str| self.queries.with_file_name(name);
        let path = match (&self.map, &file.map) {
            (Some(path), _) if *path == self.queries => {
                return Err(Failure::new("the map and the queries cannot be one file", "give each its own (--map)"));
            }
            (Some(path), _) => path.clone(),
            (None, Some((name, ..))) => [beside(name), self.queries.with_extension("")]
                .into_iter()
                .find(|path| path.is_file())
                .ok_or_else(|| {
                    Failure::new(
                        format!("its map {name:?} is not beside it"),
                        "put it there, or say where it is (--map)",
                    )
                    .about(&self.queries)
                })?,
            (None, None) => {
                return Err(
                    Failure::new("these queries do not name a map", "say which it is (--map)").about(&self.queries)
                );
            }
        };
        let level = self.read.level(&path)?;
        check_size(&level, file, &path)?;
        let moves = self.movement.on(level.moves());
        if level.maze().is_some() && moves != Moves::Four {
            return Err(Failure::new("diagonal moves need a map of tiles", "use 4-way moves (--moves)").about(&path));
        }
        Ok((level, moves))
    }

    fn answer(
        &self,
        batch: &mazewright::Batch<'_>,
        count: usize,
        tiles_per_step: usize,
    ) -> Result<(Vec<Row>, Duration)> {
        let style =
            ProgressStyle::with_template("{bar:40} {pos}/{len} queries, {eta} left").map_err(io::Error::other)?;
        let progress = io::stderr().is_terminal().then(|| ProgressBar::new(count as u64).with_style(style));
        let began = Instant::now();
        let rows = batch.run(self.threads.unwrap_or(0).into(), |answer| {
            progress.iter().for_each(|progress| progress.inc(1));
            Row::new(answer, tiles_per_step)
        });
        let elapsed = began.elapsed();
        progress.inspect(ProgressBar::finish_and_clear);
        Ok((rows?, elapsed))
    }
}

fn check_size(level: &Level, file: &Trips, path: &Path) -> Result<()> {
    match file.map {
        Some((_, width, height)) if (width, height) != (level.width(), level.height()) => {
            let cause =
                format!("it is {}x{}, and the scenario is for a {width}x{height} map", level.width(), level.height());
            Err(Failure::new(cause, "use the scenario's own map (--map)").about(path))
        }
        _ => Ok(()),
    }
}

fn print_table(report: &Report, trips: &[Trip]) -> Result<()> {
    let shows_all = report.queries <= MOST_ROWS_SHOWN || !io::stdout().is_terminal();
    let needs_a_look = |row: &Row| row.reason.is_some() || row.matches() == Some(false);
    let rows: Vec<_> = trips.iter().zip(&report.results).filter(|(_, row)| shows_all || needs_a_look(row)).collect();
    to_stdout(|out| {
        if shows_all || !rows.is_empty() {
            writeln!(out, "line,status,steps,cost,expected")?;
        }
        for (trip, row) in rows {
            let [steps, cost, expected] = [row.steps.map(|steps| steps as f64), row.cost, row.expected]
                .map(|number| number.map_or(String::new(), |number| ((number * 1e6).round() / 1e6).to_string()));
            writeln!(out, "{},{},{steps},{cost},{expected}", trip.line, row.status)?;
        }
        Ok(())
    })?;
    for (trip, reason) in
        trips.iter().zip(&report.results).filter_map(|(trip, row)| Some((trip, row.reason.as_ref()?))).take(10)
    {
        say("invalid", &format!("line {}: {reason}", trip.line));
    }
    let Report { queries, matched, mismatched, invalid, query_seconds, build_seconds, .. } = report;
    let index = report.index.map(|method| {
        format!(", after {build_seconds:.3} s for an index ({method}, {:.1} MB)", report.index_bytes as f64 / 1e6)
    });
    let counts = format!("{queries} queries: {matched} matched, {mismatched} mismatched, {invalid} invalid");
    say("done", &format!("{counts}, in {query_seconds:.3} s{}", index.unwrap_or_default()));
    Ok(())
}
