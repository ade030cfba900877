use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;
use mazewright::{Answer, InputFormat, Level, OutputFormat, Point, Query, Route, Solver, Status};
use serde::Serialize;

use super::Verdict;
use crate::failure::{About, Failure, Result, say};
use crate::input::{EndFlags, ReadFlags};
use crate::output::{OutputFlags, print_json, print_line, to_stdout};
use crate::preview;
use crate::values::{Movement, Order, counted, one_of, pair};

const EXAMPLES: &str = "\
Examples:
  mazewright solve maze.txt
  mazewright solve screenshot.png -o solved.png
  mazewright solve maze.txt --algorithm backtrack --order NESW
  mazewright solve arena.map --from 1,11 --to 40,40 --json
  mazewright solve swamp.txt --cost '~=5' --moves 8 --nearest

Exit status: 0 if a goal was reached, 1 if not, 2 for bad input.";

/// Find a route through a maze: text, a picture, a Tiled map and more
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Solve {
    /// The maze, or - for standard input
    file: PathBuf,
    /// The solver. auto always finds a cheapest route
    #[arg(short, long, default_value = "auto", value_parser = one_of(Solver::ALL, Solver::name))]
    algorithm: Solver,
    #[command(flatten)]
    ends: EndFlags,
    #[command(flatten)]
    movement: Movement,
    #[command(flatten)]
    order: Order,
    /// Stop when the goal is at most this many moves away
    #[arg(long, value_name = "N", default_value_t = 0)]
    within: u32,
    /// If the goal cannot be reached, go as near as possible
    #[arg(long)]
    nearest: bool,
    /// Move a square unit this many tiles wide. Its position is its top-left tile
    #[arg(long, value_name = "N", default_value_t = 1)]
    unit_size: u32,
    /// Give up after this many expansions
    #[arg(long, value_name = "N")]
    budget: Option<u64>,
    /// Among the cheapest routes, take one with the fewest turns
    #[arg(long)]
    fewest_turns: bool,
    /// List the places where the route turns
    #[arg(long)]
    waypoints: bool,
    /// List waypoints that are joined by straight lines at any angle
    #[arg(long)]
    smooth: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    read: ReadFlags,
}

#[derive(Serialize)]
struct Report {
    status: &'static str,
    steps: Option<usize>,
    cost: Option<f64>,
    path: Vec<[u32; 2]>,
    start: Option<[u32; 2]>,
    goal: Option<[u32; 2]>,
    width: u32,
    height: u32,
    algorithm: &'static str,
    expanded: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    waypoints: Option<Vec<[u32; 2]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

impl Solve {
    pub(super) fn run(self) -> Result<Verdict> {
        let format = self.output.format()?;
        if self.json && format.is_some() && self.output.file().is_none() {
            return Err(Failure::new("--json and --format both want standard output", "write the maze to a file (-o)"));
        }
        let (reading, picture) = self.read.read(&self.file)?;
        let input_format = reading.format();
        let level = self.ends.apply(reading.into_level());
        let query = self.query(&level).about(&self.file)?;
        let answer = query.solve(&level).about(&self.file)?;
        let route = answer.route().map_or(&[][..], Route::points);
        let waypoints = answer.route().map(|route| self.waypoints(&level, route)).transpose()?.flatten();
        let reason = self.reason(&level, query, &answer)?;

        if let Some(format) = format {
            let writer = self.output.writer(format).route(route);
            self.output.write(format, |out| {
                match picture.as_deref().filter(|_| format == OutputFormat::Png && !self.output.heat) {
                    Some(picture) => writer.write_on_picture(picture, &level, out),
                    None => writer.write(&level, out),
                }
            })?;
        }
        let summary = summary(&answer, reason.as_deref(), waypoints.as_deref());
        if self.json {
            print_json(&report(&level, &answer, waypoints, reason))?;
        } else if format.is_some() && self.output.file().is_none() {
            say("result", &summary);
        } else {
            if format.is_none() && !route.is_empty() {
                self.show(&level, route, input_format)?;
            }
            print_line(&summary)?;
        }
        Ok((answer.status() == Status::Found).into())
    }

    fn query<'a>(&self, level: &'a Level) -> mazewright::Result<Query<'a>> {
        let query = level.query()?.moves(self.movement.on(level.moves())).solver(self.algorithm);
        let query =
            query.within(self.within).nearest(self.nearest).unit_size(self.unit_size).fewest_turns(self.fewest_turns);
        Ok(self.order.apply(query.budget(self.budget.unwrap_or(u64::MAX))))
    }

    fn waypoints(&self, level: &Level, route: &Route) -> Result<Option<Vec<Point>>> {
        match (self.smooth, level.grid()) {
            (false, _) => Ok(self.waypoints.then(|| route.waypoints())),
            (true, Some(grid)) => Ok(Some(route.smoothed(grid))),
            (true, None) => Err(Failure::new(
                "smoothing needs a map of tiles",
                "convert the maze to tile text first, or use --waypoints",
            )),
        }
    }

    /// Why no goal was reached.
    fn reason(&self, level: &Level, query: Query<'_>, answer: &Answer) -> Result<Option<String>> {
        if answer.status() == Status::GaveUp {
            return Ok(Some(match self.budget.filter(|&budget| answer.expanded() >= budget) {
                Some(budget) => format!("the budget of {} ran out", counted(budget, "expansion")),
                None => "the wall follower came round again, so the goal is not on the wall that it follows".into(),
            }));
        } else if answer.status() == Status::Found {
            return Ok(None);
        }
        let survey = query.solver(Solver::Bfs).fewest_turns(false).budget(u64::MAX);
        let region = counted(
            survey.nearest(false).solve(level)?.expanded(),
            if level.grid().is_some() { "tile" } else { "cell" },
        );
        let nearest = survey.nearest(true).solve(level)?;
        let closest = nearest.route().and_then(|route| route.points().last().copied()).unwrap_or_default();
        let goal = goal_near(level, closest).unwrap_or_default();
        let size = self.unit_size;
        let unit = if size > 1 { format!("for a unit of size {size}, ") } else { String::new() };
        Ok(Some(format!("{unit}the start's region has {region}, and comes closest to the goal {goal} at {closest}")))
    }

    fn show(&self, level: &Level, route: &[Point], input_format: InputFormat) -> Result<()> {
        if preview::wants_colour() {
            return preview::show(level, route, level.start().filter(|_| self.output.heat).as_slice());
        }
        if !preview::is_square(level)
            || input_format == InputFormat::Picture && (level.width() > 200 || io::stdout().is_terminal())
        {
            say("note", "-o solved.png draws the route");
            return Ok(());
        }
        let format = match input_format {
            InputFormat::Plus | InputFormat::Underscore => OutputFormat::Plus,
            InputFormat::Box => OutputFormat::Box,
            InputFormat::Micromouse | InputFormat::Maz | InputFormat::Num => OutputFormat::Micromouse,
            _ => OutputFormat::Text,
        };
        to_stdout(|out| {
            preview::print(level, route, format, out)?;
            Ok(writeln!(out)?)
        })
    }
}

fn goal_near(level: &Level, at: Point) -> Option<Point> {
    level.goals().iter().copied().min_by_key(|goal| u64::from(goal.x.abs_diff(at.x)) + u64::from(goal.y.abs_diff(at.y)))
}

fn summary(answer: &Answer, reason: Option<&str>, waypoints: Option<&[Point]>) -> String {
    let reason = reason.unwrap_or_default();
    let Some(route) = answer.route() else {
        return format!("{}: {reason}.", if answer.status() == Status::GaveUp { "Gave up" } else { "No way to exit" });
    };
    let start = route.points()[0];
    let end = route.points()[route.steps()];
    let cost =
        if route.cost().to_f64() == route.steps() as f64 { String::new() } else { format!(", cost {}", route.cost()) };
    let walk = format!(
        "{} from {start} to {end}{cost} ({}, {} expanded).",
        counted(route.steps(), "step"),
        answer.solver(),
        answer.expanded()
    );
    let waypoints =
        waypoints.map(|points| points.iter().fold("\nWaypoints:".into(), |line: String, at| line + &format!(" {at}")));
    let opening = if answer.status() == Status::Found {
        "Found a route:".into()
    } else {
        format!("No way to exit: {reason}.\nAs near as possible:")
    };
    format!("{opening} {walk}{}", waypoints.unwrap_or_default())
}

fn report(level: &Level, answer: &Answer, waypoints: Option<Vec<Point>>, reason: Option<String>) -> Report {
    let route = answer.route();
    let end = route.map(|route| route.points()[route.steps()]);
    Report {
        status: answer.status().name(),
        steps: route.map(Route::steps),
        cost: route.map(|route| route.cost().to_f64()),
        path: route.iter().flat_map(|route| route.points()).copied().map(pair).collect(),
        start: level.start().map(pair),
        goal: end.map_or(level.goals().first().copied(), |end| goal_near(level, end)).map(pair),
        width: level.width(),
        height: level.height(),
        algorithm: answer.solver().name(),
        expanded: answer.expanded(),
        waypoints: waypoints.map(|points| points.into_iter().map(pair).collect()),
        reason,
    }
}
