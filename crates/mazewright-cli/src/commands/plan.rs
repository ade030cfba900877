use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use mazewright::{Planner, Status};
use mazewright_app::Input;
use mazewright_app::plan::{Request, level_of};

use super::Verdict;
use crate::console;
use crate::failure::{About, Failure, Naming, Result, say};
use crate::flags::Flags;
use crate::input::{EndFlags, ReadFlags, map_of, trips_of};
use crate::output::{check_binary_output, print_json, print_line, to_file_or_stdout};
use crate::overwrite::Overwrite;
use crate::values::WiringFlags;

const EXAMPLES: &str = "\
Examples:
  mazewright plan warehouse.scen --agents 100 -o plan.gif
  mazewright plan robots.csv --map floor.txt --seconds 30 --json

Exit status: 0 if there is a plan, 1 if there is none or the time ran out, 2 for bad input.";

const MOVES_HELP: &str = "Straight moves only; diagonals too; or hexagons with odd rows shifted right. Any move takes one tick [default: the map's own, and 4 for a Moving AI map]";
const BETWEEN_UPDATES: Duration = Duration::from_millis(200);

/// Plan moves that bring many agents to their goals with no collision
#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("moves", |moves| moves.help(MOVES_HELP)))]
pub(crate) struct Plan {
    /// A Moving AI .scen, or CSV rows of start x, start y, goal x, goal y: one row for each agent. Use - for standard input
    queries: PathBuf,
    /// The map [default: the one that the .scen names, beside it]
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// Plan for the first N rows [default: all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    agents: Option<u32>,
    #[command(flatten)]
    options: Flags<Request>,
    #[command(flatten)]
    wiring: WiringFlags,
    /// Write the agents' moves as an animated GIF
    #[arg(short, long, value_name = "FILE.gif")]
    output: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    read: ReadFlags,
}

impl Plan {
    pub(super) fn run(self) -> Result<Verdict> {
        let began = Instant::now();
        let is_gif_on_stdout = self.output.as_deref() == Some(Path::new("-"));
        if self.json && is_gif_on_stdout {
            return Err(Failure::new("--json and the GIF both want standard output", "write the GIF to a file (-o)"));
        }
        let file = trips_of(&self.queries)?;
        let map = map_of(&self.queries, &file, self.map.as_deref())?;
        let level = self.wiring.apply(level_of(self.read.read(&map, &EndFlags::default())?.0), &map)?;
        if let Some(path) = &self.output {
            check_binary_output(path, "gif", "plan writes an animated GIF")?;
            self.overwrite.spare(&[Some(&self.queries), Some(&map)], Some(path))?;
            level.clone().likeliest().to_grid().about(&map)?;
        }
        let agents = self.agents.map(|count| count as usize);
        let request = Request { agents, ..self.options.clone() };

        let bar = self.progress_bar()?;
        let mut next_update = BETWEEN_UPDATES;
        let progress = |planner: &Planner<'_>| {
            if began.elapsed() >= next_update && !bar.is_hidden() {
                next_update = began.elapsed() + BETWEEN_UPDATES;
                bar.set_message(standing(planner));
                bar.set_position(began.elapsed().as_millis() as u64);
            }
        };
        let report = request.run(&level, &file, || began.elapsed(), progress);
        bar.finish_and_clear();
        let report = report.naming(&[(Input::Map, &map), (Input::Queries, &self.queries)])?;

        match &self.output {
            Some(path) if report.plan.is_some() => {
                to_file_or_stdout(Some(path), |out| Ok(report.write_gif(&level, out)?))?
            }
            Some(_) => say("note", "there is no plan, so no GIF was written"),
            None => {}
        }
        if self.json {
            print_json(&report)?;
        } else if is_gif_on_stdout {
            say("result", &report.summary());
        } else {
            print_line(&report.summary())?;
        }
        Ok((report.status == Status::Found).into())
    }

    fn progress_bar(&self) -> Result<ProgressBar> {
        if !console::can_show_progress() {
            return Ok(ProgressBar::hidden());
        }
        let style = ProgressStyle::with_template("{bar:30} {elapsed} {msg}").map_err(io::Error::other)?;
        Ok(ProgressBar::new(self.options.seconds.as_millis() as u64).with_style(style))
    }
}

fn standing(planner: &Planner<'_>) -> String {
    match planner.plan().zip(planner.lower_bound()) {
        Some((plan, bound)) => format!("sum of costs {}, lower bound {bound}", plan.sum_of_costs()),
        None => "looking for a first plan".into(),
    }
}
