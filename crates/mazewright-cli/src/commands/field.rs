use std::collections::HashSet;
use std::path::PathBuf;

use clap::Args;
use mazewright::{Grid, Moves, Point};
use mazewright_app::field::{Flight, Report, Request, Way};
use mazewright_app::{Movement, Position, parse};

use crate::failure::{Naming, Result};
use crate::flags::Flags;
use crate::input::{EndFlags, ReadFlags};
use crate::output::{print_json, print_line, to_stdout};
use crate::values::WiringFlags;
use crate::{console, preview};

const EXAMPLES: &str = "\
Examples:
  mazewright field maze.txt
  mazewright field cave.txt --to 3,4 --to 20,9 --range 15
  mazewright field cave.txt --to 3,4 --flee
  mazewright field swamp.txt --cost digits --from 3,4 --range 6";

/// Show what it costs to reach the nearest goal from every tile, or every tile from a start
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Field {
    /// The maze, or - for standard input. A maze of cells is measured in its tiles
    file: PathBuf,
    /// A source of the field, in place of the file's goals. Repeatable
    #[arg(long, value_name = "X,Y", value_parser = parse::position)]
    to: Vec<Position>,
    /// Measure outward from here. With --range, that is where a unit can go
    #[arg(long, value_name = "X,Y", value_parser = parse::position, conflicts_with_all = ["to", "flee"])]
    from: Option<Position>,
    #[command(flatten)]
    movement: Flags<Movement>,
    #[command(flatten)]
    wiring: WiringFlags,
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
        let level = self.wiring.apply(self.read.level(&self.file)?, &self.file)?;
        let ends = EndFlags { from: self.from, to: self.to }.on(&level).naming_map(&self.file)?;
        let request = Request { sources: ends.goals, start: ends.start, movement: *self.movement, range: self.range };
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
    print_tiles(&flight.grid, flight.moves, "", |at| match flight.way(at) {
        _ if sources.contains(&at) => "@ ".into(),
        Some(Way::Step(direction)) => ARROWS[direction as usize].into(),
        Some(Way::Link) => "* ".into(),
        None if flight.grid.is_open(at) => ". ".into(),
        None => "##".into(),
    })
}

fn print_costs(report: &Report) -> Result<()> {
    let width = format!("{:.0}", report.farthest()).len();
    print_tiles(&report.grid, report.moves, " ", |at| match report.cost(at) {
        Some(cost) => format!("{cost:width$.0}"),
        None if report.grid.is_open(at) => ".".repeat(width),
        None => "#".repeat(width),
    })
}

fn print_tiles(grid: &Grid, moves: Moves, separator: &str, entry: impl Fn(Point) -> String) -> Result<()> {
    to_stdout(|out| {
        for y in 0..grid.height() {
            preview::part_floors(grid, y, out)?;
            let row: Vec<String> = (0..grid.width()).map(|x| entry(Point::new(x, y))).collect();
            let indent = preview::indent(moves, y) * (row[0].chars().count() + separator.len()) / 2;
            writeln!(out, "{:indent$}{}", "", row.join(separator))?;
        }
        Ok(())
    })
}
