use std::path::{Path, PathBuf};

use clap::Args;
use mazewright_app::patrol::Request;
use mazewright_app::{Position, Size, parse};

use crate::failure::{Naming, Result};
use crate::input::{EndFlags, GENERATED, ReadFlags};
use crate::output::print_json;
use crate::screens::{self, PatrolScreen, Theme};
use crate::values::Seed;

const EXAMPLES: &str = "\
Examples:
  mazewright patrol
  mazewright patrol --size 15x9 --forever --theme default
  mazewright patrol maze.txt --trips 1 --json";

/// Watch the classic monster walk its beat
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Patrol {
    /// Your own maze, in place of a classic Sidewinder board
    file: Option<PathBuf>,
    /// The board's size in cells
    #[arg(long, value_name = "WxH", default_value_t = Request::default().size)]
    #[arg(value_parser = parse::size, conflicts_with = "file")]
    size: Size,
    #[command(flatten)]
    seed: Seed,
    /// The start, in tiles [default: 1,1]
    #[arg(long, value_name = "X,Y", value_parser = parse::position)]
    from: Option<Position>,
    /// The destination, in tiles [default: the last cell]
    #[arg(long, value_name = "X,Y", value_parser = parse::position)]
    to: Option<Position>,
    /// The number of round trips after the first leg
    #[arg(long, value_name = "N", default_value_t = Request::default().trips)]
    trips: u32,
    /// Keep walking after the last trip
    #[arg(long)]
    forever: bool,
    /// The milliseconds that a step takes
    #[arg(long, value_name = "MS", default_value_t = Request::default().step_ms)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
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

impl Patrol {
    pub(super) fn run(self) -> Result<()> {
        if !self.json {
            screens::require_terminal("--json")?;
        }
        let ends = EndFlags { from: self.from, to: Vec::from_iter(self.to) };
        ends.check_is_on_one_floor()?;
        let request = Request {
            size: self.size,
            seed: self.seed.get(),
            start: self.from.map(|start| start.at),
            destination: self.to.map(|destination| destination.at),
            trips: self.trips,
            forever: self.forever,
            step_ms: self.step_ms,
        };
        let maze = self.file.as_deref().map(|file| self.read.level(file)).transpose()?;
        let name = self.file.as_deref().unwrap_or(Path::new(GENERATED));
        if self.json {
            return print_json(&request.run(maze).naming_map(name)?);
        }
        screens::run(&mut PatrolScreen::new(request.session(maze).naming_map(name)?), self.theme)
    }
}
