use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Instant;

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use mazewright::{BatchMethod, Trip};
use mazewright_app::Movement;
use mazewright_app::batch::{Report, Request, Row};

use super::Verdict;
use crate::console;
use crate::failure::{Naming, Result, say};
use crate::flags::Flags;
use crate::input::{ReadFlags, map_of, trips_of};
use crate::output::{print_json, to_stdout};
use crate::values::{WiringFlags, one_of};

const EXAMPLES: &str = "\
Examples:
  mazewright batch brc202d.map.scen
  mazewright batch queries.csv --map level.txt --algorithm index --json

Exit status: 0 if every length in the file was matched, 1 if not or if no row could be answered, 2 for bad input.";

/// On a terminal, longer batches list only the rows that need a look.
const MOST_ROWS_SHOWN: usize = 40;
const MOST_REASONS_SHOWN: usize = 10;

/// Answer many queries on one map, and check them against any lengths given
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Batch {
    /// A Moving AI .scen, or CSV rows of start x, start y, goal x, goal y. Use - for standard input
    queries: PathBuf,
    /// The map [default: the one that the .scen names, beside it]
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// auto builds an index when there are enough queries to pay for it, and search never does
    #[arg(short, long, default_value_t = Request::default().method)]
    #[arg(value_parser = one_of(BatchMethod::ALL, BatchMethod::name))]
    algorithm: BatchMethod,
    #[command(flatten)]
    movement: Flags<Movement>,
    #[command(flatten)]
    wiring: WiringFlags,
    /// The number of threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    read: ReadFlags,
}

impl Batch {
    pub(super) fn run(self) -> Result<Verdict> {
        let file = trips_of(&self.queries)?;
        let map = map_of(&self.queries, &file, self.map.as_deref())?;
        let level = self.wiring.apply(self.read.level(&map)?, &map)?;
        let threads = self.threads.unwrap_or(0).into();
        let request = Request { method: self.algorithm, movement: *self.movement, threads };

        let style =
            ProgressStyle::with_template("{bar:40} {pos}/{len} queries, {eta} left").map_err(io::Error::other)?;
        // The bar is made at the first answer, so that building an index does not spoil its estimate.
        let bar = LazyLock::new(|| ProgressBar::new(file.trips.len() as u64).with_style(style));
        let shows_progress = console::can_show_progress();
        let progress = || {
            if shows_progress {
                bar.inc(1);
            }
        };
        let began = Instant::now();
        let report = request.run(&level, &file, || began.elapsed(), progress).naming_map(&map)?;
        if shows_progress {
            bar.finish_and_clear();
        }

        for note in &report.notes {
            say("note", &note.to_string());
        }
        if self.json {
            print_json(&report)?;
        } else {
            print_table(&report, &file.trips)?;
            say_outcome(&report, &file.trips);
        }
        Ok((report.mismatched == 0 && (report.invalid == 0 || report.invalid < report.queries)).into())
    }
}

fn print_table(report: &Report, trips: &[Trip]) -> Result<()> {
    let shows_all = report.queries <= MOST_ROWS_SHOWN || !io::stdout().is_terminal();
    let needs_a_look = |row: &Row| row.reason.is_some() || row.matches() == Some(false);
    let rows: Vec<_> = trips.iter().zip(&report.results).filter(|(_, row)| shows_all || needs_a_look(row)).collect();
    let rounded =
        |number: Option<f64>| number.map_or(String::new(), |number| ((number * 1e6).round() / 1e6).to_string());
    to_stdout(|out| {
        if shows_all || !rows.is_empty() {
            writeln!(out, "line,status,steps,cost,expected")?;
        }
        for (trip, row) in rows {
            let steps = row.steps.map_or(String::new(), |steps| steps.to_string());
            writeln!(out, "{},{},{steps},{},{}", trip.line, row.status, rounded(row.cost), rounded(row.expected))?;
        }
        Ok(())
    })
}

fn say_outcome(report: &Report, trips: &[Trip]) {
    let invalid = trips.iter().zip(&report.results).filter_map(|(trip, row)| Some((trip.line, row.reason.as_ref()?)));
    for (line, reason) in invalid.take(MOST_REASONS_SHOWN) {
        say("invalid", &format!("line {line}: {}", reason.cause()));
    }
    say("done", &report.summary());
}
