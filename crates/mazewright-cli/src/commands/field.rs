use std::path::PathBuf;

use clap::Args;
use mazewright::{Cost, Point};
use serde_json::json;

use crate::failure::{About, Failure, Result};
use crate::input::ReadFlags;
use crate::output::{print_json, print_line};
use crate::preview;
use crate::values::{self, Movement, pair};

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
    #[arg(long, value_name = "X,Y", value_parser = values::point)]
    to: Vec<Point>,
    #[command(flatten)]
    movement: Movement,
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
        let sources: Vec<Point> =
            if self.to.is_empty() { level.goals() } else { &self.to }.iter().map(|&at| level.tile(at)).collect();
        if sources.is_empty() {
            return Err(Failure::new("the field has no source", "mark a goal with G, or give a position (--to)")
                .about(&self.file));
        }
        let grid = level.to_grid().about(&self.file)?;
        let mut field = mazewright::Field::new(self.movement.on(level.moves())).range(self.range.unwrap_or(u64::MAX));
        let rows = || (0..grid.height()).map(|y| (0..grid.width()).map(move |x| Point::new(x, y)));
        if self.flee {
            let escape = field.away_from(&grid, &sources).about(&self.file)?;
            let symbol = |at: Point| match escape.next(at).and_then(|next| at.direction_to(next)) {
                _ if sources.contains(&at) => "@ ",
                Some(direction) => ARROWS[direction as usize],
                None => {
                    if grid.is_open(at) {
                        ". "
                    } else {
                        "##"
                    }
                }
            };
            return print_line(&rows().map(|row| row.map(symbol).collect()).collect::<Vec<String>>().join("\n"));
        }

        let distances = field.toward(&grid, &sources).about(&self.file)?;
        let distance = |at| distances.cost(at).map(Cost::to_f64);
        let farthest = grid.open_tiles().filter_map(distance).fold(0.0, f64::max);
        if self.json {
            let (sources, costs): (Vec<_>, Vec<Vec<_>>) =
                (sources.into_iter().map(pair).collect(), rows().map(|row| row.map(distance).collect()).collect());
            print_json(&json!({ "width": grid.width(), "height": grid.height(), "sources": sources, "costs": costs }))
        } else if preview::wants_colour() {
            let ground = |at| {
                distance(at)
                    .map_or(preview::plain_colour(&grid, at), |distance| preview::heat_colour(distance, farthest))
            };
            preview::show_tiles(&grid, ground, &[(&sources, 231, "G ")])?;
            print_line(&format!("From pale at 0 to purple at {farthest:.0}."))
        } else {
            let width = format!("{farthest:.0}").len();
            let entry = |at| {
                distance(at).map_or(if grid.is_open(at) { "." } else { "#" }.repeat(width), |distance| {
                    format!("{distance:width$.0}")
                })
            };
            print_line(&rows().map(|row| row.map(entry).collect::<Vec<_>>().join(" ")).collect::<Vec<_>>().join("\n"))
        }
    }
}
