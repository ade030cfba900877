use std::collections::HashSet;
use std::path::PathBuf;

use clap::Args;
use mazewright::{Grid, Point};
use mazewright_app::field::{Flight, Report, Request};
use mazewright_app::parse;

use crate::failure::{Naming, Result};
use crate::input::ReadFlags;
use crate::output::{print_json, print_line, to_stdout};
use crate::values::MoveFlags;
use crate::{console, preview};

const EXAMPLES: &str = "\
Examples:
  mazewright field maze.txt
  mazewright field cave.txt --to 3,4 --to 20,9 --range 15
  mazewright field cave.txt --to 3,4 --flee";

/// Show what it costs to reach the nearest goal from every tile
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Field {
    /// The maze, or - for standard input. A maze of cells is measured in its tiles
    file: PathBuf,
    /// A source of the field, in place of the file's goals. Repeatable
    #[arg(long, value_name = "X,Y", value_parser = parse::point)]
    to: Vec<Point>,
    #[command(flatten)]
    movement: MoveFlags,
    /// Leave out the tiles that cost more than this
    #[arg(long, value_name = "N")]
    range: Option<u64>,
    /// Show the way to run from the sources
    #[arg(long, conflicts_with = "json")]
    flee: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    read: ReadFlags,
}

/// Clockwise from north.
const ARROWS: [&str; 8] = ["↑ ", "↗ ", "→ ", "↘ ", "↓ ", "↙ ", "← ", "↖ "];

impl Field {
    pub(super) fn run(self) -> Result<()> {
        let level = self.read.level(&self.file)?;
        let request = Request { sources: self.to, movement: self.movement.get(), range: self.range };
        if self.flee {
            return print_arrows(&request.flee(&level).naming_map(&self.file)?);
        }
        let report = request.run(&level).naming_map(&self.file)?;
        if self.json {
            print_json(&report)
        } else if console::wants_colour() {
            preview::show_field(&report)?;
            print_line(&format!("From pale at 0 to purple at {:.0}.", report.farthest()))
        } else {
            print_costs(&report)
        }
    }
}

fn print_arrows(flight: &Flight) -> Result<()> {
    let sources: HashSet<&Point> = flight.sources.iter().collect();
    print_tiles(&flight.grid, "", |at| match flight.way(at) {
        _ if sources.contains(&at) => "@ ".into(),
        Some(direction) => ARROWS[direction as usize].into(),
        None if flight.grid.is_open(at) => ". ".into(),
        None => "##".into(),
    })
}

fn print_costs(report: &Report) -> Result<()> {
    let width = format!("{:.0}", report.farthest()).len();
    print_tiles(&report.grid, " ", |at| match report.cost(at) {
        Some(cost) => format!("{cost:width$.0}"),
        None if report.grid.is_open(at) => ".".repeat(width),
        None => "#".repeat(width),
    })
}

fn print_tiles(grid: &Grid, separator: &str, entry: impl Fn(Point) -> String) -> Result<()> {
    to_stdout(|out| {
        for y in 0..grid.height() {
            let row: Vec<String> = (0..grid.width()).map(|x| entry(Point::new(x, y))).collect();
            writeln!(out, "{}", row.join(separator))?;
        }
        Ok(())
    })
}
