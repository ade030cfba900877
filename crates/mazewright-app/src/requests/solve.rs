//! Finding a route, or saying why there is none.

use std::fmt;

use mazewright::{Axes, Impasse, Level, Moves, Point, Route, Searcher, Solver, Status};
use serde::{Serialize, Serializer};

use crate::error::{Cause, Input, Result, Within};
use crate::json;
use crate::options::options;
use crate::route::Trip;
use crate::values::shown;
use crate::words::{counted, listed};

options! {
    /// Which of a route's positions to list.
    pub struct TurnOptions {
        /// List the places where the route turns.
        waypoints: bool = false,
        /// List waypoints that are joined by straight lines at any angle.
        smooth: bool = false,
    }
}

impl TurnOptions {
    /// The waypoints of a route that was found on this level with these moves, if any are asked for.
    ///
    /// # Errors
    /// As [`smoothed`].
    pub fn of(&self, route: &Route, level: &Level, moves: Moves) -> Result<Option<Vec<Point>>> {
        if self.smooth {
            smoothed(route, level, moves).map(Some)
        } else {
            Ok(self.waypoints.then(|| route.waypoints()))
        }
    }
}

/// A route to find, and how to list it.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// Where to go, and by what rules.
    pub trip: Trip,
    /// What to list.
    pub turns: TurnOptions,
}

/// How a search ended, in the level's own units.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// Whether a goal was reached.
    #[serde(serialize_with = "json::text")]
    pub status: Status,
    /// The moves of the route.
    pub steps: Option<usize>,
    /// What the route costs.
    pub cost: Option<f64>,
    /// The route, if the status is found or partial.
    #[serde(rename = "path", serialize_with = "path")]
    pub route: Option<Route>,
    /// The start.
    #[serde(serialize_with = "json::point")]
    pub start: Point,
    /// The goal that the route reaches or comes nearest to. With no route, the first goal.
    #[serde(serialize_with = "json::point")]
    pub goal: Point,
    /// The columns of the map.
    pub width: u32,
    /// The rows of the map.
    pub height: u32,
    /// The solver that ran.
    #[serde(serialize_with = "json::text")]
    pub algorithm: Solver,
    /// How many positions it looked around.
    pub expanded: u64,
    /// The waypoints. Empty unless they were asked for and there is a route.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "json::points")]
    pub waypoints: Vec<Point>,
    /// Why no goal was reached.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "json::optional_text")]
    pub reason: Option<Reason>,
    /// Why the solver's guesses may have led it to a route that is not the cheapest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub caveat: Option<String>,
    #[serde(skip)]
    scale: f64,
}

fn path<S: Serializer>(route: &Option<Route>, serializer: S) -> std::result::Result<S::Ok, S::Error> {
    json::points(route.as_ref().map_or(&[], Route::points), serializer)
}

/// Why no goal was reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// This budget ran out.
    Budget(u64),
    /// The wall follower came round again.
    Circled,
    /// The start's region holds no goal.
    WalledOff {
        /// How far the search got.
        impasse: Impasse,
        /// The width of the unit.
        unit_size: u32,
        /// Whether the region is counted in cells, not tiles.
        in_cells: bool,
    },
}

impl Request {
    /// Searches a level.
    ///
    /// # Errors
    /// If an end is missing, off the map or in a wall, or the rules do not suit the map or each other.
    pub fn run(&self, level: &Level) -> Result<Report> {
        let (trip, moves) = (&self.trip, self.trip.options.unit.movement.on(level));
        if self.turns.smooth {
            check_smoothing(moves)?;
        }
        let query = trip.query(level).within(Input::Map)?;
        let mut searcher = Searcher::new();
        let answer = searcher.find(level, query).within(Input::Map)?.clone();
        let reason = trip.reason(level, &answer, &mut searcher)?;
        let waypoints = answer.route().map(|route| self.turns.of(route, level, moves)).transpose()?;
        let first_goal = trip.ends.goals_on(level).first().copied();
        Ok(Report {
            status: answer.status(),
            steps: answer.route().map(Route::steps),
            cost: answer.route().map(|route| route.cost().to_f64() / level.scale()),
            scale: level.scale(),
            start: trip.ends.start_on(level).unwrap_or_default(),
            goal: answer.goal().or(first_goal).unwrap_or_default(),
            width: level.width(),
            height: level.height(),
            algorithm: answer.solver(),
            expanded: answer.expanded(),
            waypoints: waypoints.flatten().unwrap_or_default(),
            reason,
            caveat: answer.route().and(trip.options.algorithm.caveat(moves)),
            route: answer.into_route(),
        })
    }

    /// The level to draw the route on: with these ends, and on the tiles that these moves are for.
    pub fn scene(&self, level: Level) -> Level {
        let moves = self.trip.options.unit.movement.on(&level);
        let is_plain = |moves: Moves| matches!(moves, Moves::Four | Moves::Eight(_));
        let level = self.trip.ends.apply(level.likeliest());
        if is_plain(moves) && is_plain(level.moves()) { level } else { level.with_moves(moves) }
    }
}

fn check_smoothing(moves: Moves) -> Result<()> {
    if matches!(moves, Moves::Hex(_)) { Err(Cause::SmoothingNeedsSquares.into()) } else { Ok(()) }
}

/// Waypoints that are joined by lines at any angle, for a route that was found on this level with these moves.
///
/// # Errors
/// If the level is not of square tiles, or the lines depend on how its file is read.
pub fn smoothed(route: &Route, level: &Level, moves: Moves) -> Result<Vec<Point>> {
    check_smoothing(moves)?;
    let grid = level.grid().ok_or(Cause::SmoothingNeedsTiles)?;
    let lines = |reading: &Level| {
        let is_aligned = (reading.width(), reading.height()) == (level.width(), level.height());
        Some(reading.grid().filter(|_| is_aligned).map(|grid| route.smoothed(grid)))
    };
    level.check_readings_agree(lines).within(Input::Map)?;
    Ok(route.smoothed(grid))
}

impl Reason {
    /// The reason as a phrase with no capital and no full stop.
    pub fn describe(self, axes: Axes) -> String {
        match self {
            Self::Budget(budget) => format!("the budget of {} ran out", counted(budget, "expansion")),
            Self::Circled => {
                "the wall follower came round again, so the goal is not on the wall that it follows".into()
            }
            Self::WalledOff { impasse, unit_size, in_cells } => {
                let unit = if unit_size > 1 { format!("for a unit of size {unit_size}, ") } else { String::new() };
                let region = counted(impasse.region, if in_cells { "cell" } else { "tile" });
                let goal = axes.position(impasse.goal);
                let closest = axes.position(impasse.closest);
                format!("{unit}the start's region has {region}, and comes closest to the goal {goal} at {closest}")
            }
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(Axes::XY))
    }
}

impl Report {
    /// The outcome in one to four lines.
    pub fn summary(&self, axes: Axes) -> String {
        let mut lines = Vec::new();
        if let Some(reason) = self.reason {
            let opening = if self.status == Status::GaveUp { "Gave up" } else { "No way to exit" };
            lines.push(format!("{opening}: {}.", reason.describe(axes)));
        }
        if let Some(route) = &self.route {
            let opening = if self.status == Status::Found { "Found a route" } else { "As near as possible" };
            lines.push(format!(
                "{opening}: {} ({}, {} expanded).",
                self.walk(route, axes),
                self.algorithm,
                self.expanded
            ));
        }
        if let Some(caveat) = &self.caveat {
            lines.push(format!("It may not be the cheapest: {caveat}."));
        }
        if !self.waypoints.is_empty() {
            lines.push(format!("Waypoints: {}", listed(&self.waypoints, " ", axes)));
        }
        lines.join("\n")
    }

    fn walk(&self, route: &Route, axes: Axes) -> String {
        let start = axes.position(route.points()[0]);
        let end = axes.position(route.points()[route.steps()]);
        let walk = format!("{} from {start} to {end}", counted(route.steps(), "step"));
        if self.cost == Some(route.steps() as f64) {
            walk
        } else {
            format!("{walk}, cost {}", shown(route.cost(), self.scale))
        }
    }
}
