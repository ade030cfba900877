use std::path::{Path, PathBuf};

use clap::Args;
use mazewright::Axes;
use mazewright_app::Input;
use mazewright_app::check::Request;

use super::Verdict;
use crate::failure::{Failure, Naming, Result};
use crate::input::{EndFlags, ReadFlags, bytes_of};
use crate::output::{print_json, print_line};
use crate::values::{MoveFlags, WiringFlags};

const EXAMPLES: &str = "\
Examples:
  mazewright check maze.txt EESSWS
  mazewright check maze.txt '1,1 2,1 2,2'
  mazewright solve maze.txt --json | mazewright check maze.txt -

Exit status: 0 if the route is legal and reaches a goal, 1 if not, 2 for bad input.";

/// Say whether a route is legal, where it first goes wrong, and whether it is shortest
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Check {
    /// The maze, or - for standard input
    file: PathBuf,
    /// Positions as X,Y, or moves as N/E/S/W or U/D/L/R: a file, - for standard input, or the route itself
    route: String,
    #[command(flatten)]
    ends: EndFlags,
    #[command(flatten)]
    movement: MoveFlags,
    #[command(flatten)]
    wiring: WiringFlags,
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
        let mut ends = self.ends.get();
        let level = self.wiring.apply(self.read.read(&self.file, &mut ends)?.0.into_level(), &self.file)?;
        let is_file = path == Path::new("-") || path.exists() || self.route.contains(['.', '/']);
        let text = if is_file { bytes_of(path)? } else { self.route.as_bytes().to_vec() };
        let source = if is_file { path } else { Path::new("the route") };
        let request = Request { ends, movement: self.movement.get() };
        let report = request.run_on_text(&level, &text).naming(&[(Input::Map, &self.file), (Input::Route, source)])?;
        if self.json {
            print_json(&report)?;
        } else {
            print_line(&report.summary(Axes::XY))?;
        }
        Ok(report.is_legal().into())
    }
}
