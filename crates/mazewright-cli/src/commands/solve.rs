use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;
use mazewright::{Axes, InputFormat, Level, Route, Status};
use mazewright_app::route::{RouteOptions, Trip};
use mazewright_app::solve::{Request, TurnOptions};
use mazewright_app::{doubt, write};

use super::Verdict;
use crate::failure::{Failure, Naming, Result, say};
use crate::flags::Flags;
use crate::input::{EndFlags, ReadFlags};
use crate::output::{OutputFlags, print_json, print_line, to_stdout};
use crate::values::WiringFlags;
use crate::{console, preview};

const EXAMPLES: &str = "\
Examples:
  mazewright solve maze.txt
  mazewright solve screenshot.png -o solved.png
  mazewright solve maze.txt --algorithm backtrack --order NESW
  mazewright solve arena.map --from 1,11 --to 40,40 --json
  mazewright solve swamp.txt --cost '~=5' --moves 8 --nearest
  mazewright solve world.txt --moves hex --wrap x --link 2,1:30,8:5 -o route.svg
  mazewright solve house.txt --floors 2 --link 5,1,0:5,1,1 --from 1,1,0 --to 1,1,1

Exit status: 0 if a goal was reached, 1 if not, 2 for bad input.";

/// Find a route through a maze: text, a picture, a Tiled map and more
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Solve {
    /// The maze, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    ends: EndFlags,
    #[command(flatten)]
    options: Flags<(RouteOptions, TurnOptions)>,
    #[command(flatten)]
    wiring: WiringFlags,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    read: ReadFlags,
}

impl Solve {
    pub(super) fn run(self) -> Result<Verdict> {
        let format = self.output.format()?;
        let is_maze_on_stdout = format.is_some() && self.output.file().is_none();
        if self.json && is_maze_on_stdout {
            return Err(Failure::new("--json and --format both want standard output", "write the maze to a file (-o)"));
        }
        let (reading, ends, picture) = self.read.read(&self.file, &self.ends)?;
        let (options, turns) = self.options.placed_on(reading.level()).naming_map(&self.file)?;
        let request = Request { trip: Trip { ends, area: None, options }, turns };
        let read_as = reading.format();
        let skipped = reading.skipped().to_vec();
        // Text has no place for what the flags add, so it shows the map as it was read.
        let is_text = format.map_or(!console::wants_colour(), |format| !write::holds_any_map(format));
        let as_read = (is_text && !self.wiring.get().is_empty()).then(|| reading.level().clone());
        let level = self.wiring.apply(reading.into_level(), &self.file)?;
        doubt::check_drawing(&level, format, self.output.looks.heat).naming_map(&self.file)?;
        let report = request.run(&level).naming_map(&self.file)?;
        let level =
            if is_text { request.trip.ends.apply(as_read.unwrap_or(level).likeliest()) } else { request.scene(level) };
        let route = report.route.as_ref();

        if let Some(format) = format {
            self.output.write_level(format, (&self.file, &skipped), &level, |options, out| match &picture {
                Some(picture) => options.write_over(picture, &level, route, out),
                None => options.write(&level, route, out),
            })?;
        }
        if self.json {
            print_json(&report)?;
        } else if is_maze_on_stdout {
            say("result", &report.summary(Axes::XY));
        } else {
            if format.is_none() && route.is_some() {
                self.show(&level, route, read_as)?;
            }
            print_line(&report.summary(Axes::XY))?;
        }
        Ok((report.status == Status::Found).into())
    }

    fn show(&self, level: &Level, route: Option<&Route>, read_as: InputFormat) -> Result<()> {
        if console::wants_colour() {
            return preview::show(level, route, self.output.looks.heat);
        }
        if !preview::has_tiles(level)
            || read_as == InputFormat::Picture && (level.width() > 200 || io::stdout().is_terminal())
        {
            say("note", "-o solved.png draws the route");
            return Ok(());
        }
        to_stdout(|out| {
            write::sketch(level, route, read_as, &mut *out)?;
            Ok(writeln!(out)?)
        })
    }
}
