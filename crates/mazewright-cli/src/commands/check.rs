use std::path::{Path, PathBuf};

use clap::Args;
use mazewright::{Axes, Level};
use mazewright_app::Movement;
use mazewright_app::check::marks::{self, Row};
use mazewright_app::check::{Request, visits};
use mazewright_app::route::OrderOptions;
use mazewright_app::{Endpoints, Input, Search};

use super::Verdict;
use crate::answers;
use crate::failure::{Failure, Naming, Result, say};
use crate::flags::Flags;
use crate::input::{EndFlags, ReadFlags, bytes_of};
use crate::output::{print_json, print_line, to_file_or_stdout};
use crate::overwrite::Overwrite;
use crate::values::{WiringFlags, algorithm};

const EXAMPLES: &str = "\
Examples:
  mazewright check maze.txt EESSWS
  mazewright check maze.txt '2E 2S W S'
  mazewright check maze.txt '1,1 2,1 1,2' --visits bfs --order NESW
  mazewright check maze.txt answers/ -o marks.csv
  mazewright solve maze.txt --json | mazewright check maze.txt -

Exit status: 0 if the route is legal and reaches a goal, the order is right, or a folder is marked; 1 if not;
2 for bad input.";

/// Say whether a route is legal, where it first goes wrong, and whether it is shortest
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Check {
    /// The maze, or - for standard input
    file: PathBuf,
    /// Positions as X,Y; moves as N/E/S/W, U/D/L/R or arrows, with any counts; or the maze with the route drawn in. Give
    /// a file, - for standard input, the route itself, or a folder of answers to mark as CSV
    route: String,
    /// The answer is the order in which this solver expands the positions
    #[arg(long, value_name = "SOLVER", value_parser = algorithm::<Search>(Search::names().skip(1)))]
    visits: Option<Search>,
    #[command(flatten)]
    order: Flags<OrderOptions>,
    #[command(flatten)]
    ends: EndFlags,
    #[command(flatten)]
    movement: Flags<Movement>,
    #[command(flatten)]
    wiring: WiringFlags,
    /// Write a folder's marks to this file
    #[arg(short, long, value_name = "FILE.csv")]
    output: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    read: ReadFlags,
}

impl Check {
    pub(super) fn run(self) -> Result<Verdict> {
        let path = Path::new(&self.route);
        if path == Path::new("-") && self.file == path {
            return Err(Failure::new(
                "the maze and the route cannot both be on standard input",
                "put one of them in a file",
            ));
        }
        let (reading, ends, _) = self.read.read(&self.file, &self.ends)?;
        let level = self.wiring.apply(reading.into_level(), &self.file)?;
        if self.visits.is_none() && self.order.order.is_some() {
            return Err(Failure::new("an order of directions is for an order of visits", "name its solver (--visits)"));
        }
        if path.is_dir() {
            return self.mark(&level, &ends, path).map(|()| Verdict::Yes);
        }
        if self.output.is_some() {
            return Err(Failure::new("only a folder's marks are written to a file", "give a folder, or leave out -o"));
        }
        // A route that is typed may end in a full stop.
        let is_like_a_name = self.route.trim_end_matches('.').contains(['.', '/']) && !self.route.contains('\n');
        let is_file = path == Path::new("-") || path.exists() || is_like_a_name;
        let text = if is_file { bytes_of(path)? } else { self.route.as_bytes().to_vec() };
        let names =
            [(Input::Map, self.file.as_path()), (Input::Route, if is_file { path } else { Path::new("the route") })];
        if let Some(search) = self.visits {
            let report = self.of_visits(search, &ends).run_on_text(&level, &text).naming(&names)?;
            if self.json { print_json(&report) } else { print_line(&report.summary(Axes::XY)) }?;
            return Ok(report.correct.into());
        }
        let report = self.of_route(&ends).run_on_text(&level, &text).naming(&names)?;
        if self.json { print_json(&report) } else { print_line(&report.summary(Axes::XY)) }?;
        Ok(report.is_legal().into())
    }

    fn of_route(&self, ends: &Endpoints) -> Request {
        Request { ends: ends.clone(), movement: *self.movement }
    }

    fn of_visits(&self, search: Search, ends: &Endpoints) -> visits::Request {
        visits::Request { search, ends: ends.clone(), movement: *self.movement, order: self.order.order }
    }

    fn mark(&self, level: &Level, ends: &Endpoints, folder: &Path) -> Result<()> {
        self.overwrite.spare(&[Some(&self.file)], self.output.as_deref())?;
        let mut report = marks::Report::default();
        for answer in answers::in_folder(folder, &self.file, self.output.as_deref(), &self.overwrite)? {
            let name = answer.name.clone();
            let row = answer.text().map(|text| match self.visits {
                Some(search) => {
                    self.of_visits(search, ends).run_on_text(level, &text).map(|report| Row::of_visits(name, &report))
                }
                None => self.of_route(ends).run_on_text(level, &text).map(|report| Row::of_route(name, &report)),
            });
            report.answers.push(match row {
                Ok(Ok(row)) => row,
                Ok(Err(error)) if error.input() == Some(Input::Route) => {
                    Row::unreadable(answer.name, error.to_string())
                }
                // A fault of the maze is the teacher's, and no student's.
                Ok(Err(error)) => return Err(error).naming_map(&self.file),
                Err(cause) => Row::unreadable(answer.name, cause),
            });
        }
        if self.output.is_some() || !self.json {
            to_file_or_stdout(self.output.as_deref(), |out| Ok(report.write_csv(out)?))?;
        }
        if self.json {
            print_json(&report)?;
        }
        say("marked", &report.summary());
        Ok(())
    }
}
