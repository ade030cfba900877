use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use mazewright::{Algorithm, Generator, Grid, Point};
use mazewright_game::Beat;
use serde::Serialize;

use crate::failure::{About, Failure, Result};
use crate::input::ReadFlags;
use crate::output::print_json;
use crate::screens::{self, PatrolScreen, Theme};
use crate::values::{self, Seed, pair, rows};

const EXAMPLES: &str = "\
Examples:
  mazewright patrol
  mazewright patrol --size 15x9 --forever --theme default
  mazewright patrol maze.txt --trips 1 --json";

/// The most positions that --json prints.
const LONGEST_ROUTE: u64 = 100_000_000;

/// Watch the classic monster walk its beat
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Patrol {
    /// Your own maze, in place of a classic Sidewinder board
    file: Option<PathBuf>,
    /// The board's size in cells
    #[arg(long, value_name = "WxH", default_value = "7x7", value_parser = values::size, conflicts_with = "file")]
    size: (u32, u32),
    #[command(flatten)]
    seed: Seed,
    /// The start, in tiles [default: 1,1]
    #[arg(long, value_name = "X,Y", value_parser = values::point)]
    from: Option<Point>,
    /// The destination, in tiles [default: the last cell]
    #[arg(long, value_name = "X,Y", value_parser = values::point)]
    to: Option<Point>,
    /// The number of round trips after the first leg
    #[arg(long, value_name = "N", default_value_t = 5)]
    trips: u32,
    /// Keep walking after the last trip
    #[arg(long)]
    forever: bool,
    /// The milliseconds that a step takes
    #[arg(long, value_name = "MS", default_value_t = 50, value_parser = clap::value_parser!(u32).range(1..))]
    step_ms: u32,
    /// The look of the screen
    #[arg(long, default_value = "classic")]
    theme: Theme,
    /// Print the map and the whole route as one JSON object, with no terminal
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    read: ReadFlags,
}

#[derive(Serialize)]
struct Report {
    seed: u64,
    map: Vec<String>,
    route: Vec<[u32; 2]>,
}

impl Patrol {
    pub(super) fn run(self) -> Result<()> {
        if !self.json {
            screens::require_terminal("--json")?;
        }
        let seed = self.seed.get();
        let (grid, start, destination) = self.board(seed)?;
        let beat = Beat::new(&grid, start, destination, self.trips, seed)?;
        if !self.json {
            let step = Duration::from_millis(self.step_ms.into());
            return screens::run(&mut PatrolScreen::new(grid, beat, step, self.forever, seed), self.theme);
        }
        if beat.length() > LONGEST_ROUTE {
            return Err(Failure::new(
                format!("a route of {} steps is too long to print", beat.length()),
                "use fewer trips (--trips)",
            ));
        }
        let route = (0..beat.length()).map(|step| pair(beat.at(step))).collect();
        print_json(&Report { seed, map: rows(&grid), route })
    }

    fn board(&self, seed: u64) -> Result<(Grid, Point, Point)> {
        let Some(path) = &self.file else {
            let (width, height) = self.size;
            let grid = Generator::new(Algorithm::SidewinderClassic, width, height).seed(seed).generate()?.to_grid()?;
            return Ok((
                grid,
                self.from.unwrap_or(Point::new(1, 1)),
                self.to.unwrap_or(Point::new(2 * width - 1, 2 * height - 1)),
            ));
        };
        // A file's positions are in its own units, which may be cells.
        let level = self.read.level(path)?;
        let start = self.from.or(level.start());
        let goal = self.to.or(level.goals().first().copied());
        let level = level.with_ends(start, goal);
        level.query().and_then(|query| query.budget(0).solve(&level)).about(path)?;
        Ok((level.to_grid().about(path)?, level.tile(start.unwrap_or_default()), level.tile(goal.unwrap_or_default())))
    }
}
