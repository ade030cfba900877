//! Saying how a file was read, and measuring its maze.

use mazewright::{Axes, Challenge, InputFormat, Point, Reading, Stats};
use serde::Serialize;

use crate::error::{Input, Result, Within};
use crate::json;
use crate::values::Endpoints;
use crate::words::{counted, listed};

const MOST_GOALS_LISTED: usize = 12;

/// What to measure a maze between.
#[derive(Clone, Debug)]
pub struct Request {
    /// The ends.
    pub ends: Endpoints,
    /// Where the report says that the ends came from, if any are given.
    pub ends_from: &'static str,
}

impl Default for Request {
    fn default() -> Self {
        Self { ends: Endpoints::default(), ends_from: "the request" }
    }
}

/// An account of a file, and the [`Stats`] of its maze.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// The regions that are not joined to each other.
    pub components: u64,
    /// The share of the open positions that are on the solution, if there is one.
    pub coverage: Option<f64>,
    /// The positions with one neighbour.
    pub dead_ends: u64,
    /// The most steps that a wrong turn leads away from the solution.
    pub deepest_wrong_turn: Option<u64>,
    /// The difficulty score, if there is a solution.
    pub difficulty: Option<u64>,
    /// The questions that the file leaves open. The rest of the report is about the likeliest reading.
    pub doubts: Vec<Doubt>,
    /// The text's encoding, or `None` for a binary file.
    pub encoding: Option<String>,
    /// Where the start and the goals came from.
    pub ends_from: String,
    /// What was taken for floor.
    pub floor: String,
    /// The file's format.
    #[serde(serialize_with = "json::text")]
    pub format: InputFormat,
    /// The goals.
    #[serde(serialize_with = "json::points")]
    pub goals: Vec<Point>,
    /// The rows.
    pub height: u32,
    /// The positions with three or more neighbours.
    pub junctions: u64,
    /// The most steps between two positions. With loops, it is a lower bound.
    pub longest_route: u64,
    /// The passages that could be closed without splitting a region.
    pub loops: u64,
    /// The open positions.
    pub open: u64,
    /// Whether there is exactly one route between any two positions.
    pub perfect: bool,
    /// The shape of the cells, or `tiles`.
    pub shape: &'static str,
    /// What the file holds and the level does not.
    pub skipped: Vec<String>,
    /// The steps of a cheapest route, if there is one.
    pub solution_steps: Option<u64>,
    /// The start.
    #[serde(serialize_with = "json::optional_point")]
    pub start: Option<Point>,
    /// The share of the solution's steps that lead away from the goal.
    pub turning_away: Option<f64>,
    /// What was taken for wall.
    pub walls: String,
    /// The share of the open positions that a greedy walker visits off the solution, from the easier end.
    pub waste: Option<f64>,
    /// The columns.
    pub width: u32,
    #[serde(skip)]
    has_cells: bool,
    #[serde(skip)]
    missing_end: Option<mazewright::Error>,
}

/// A question that a file leaves open.
#[derive(Clone, Debug, Serialize)]
pub struct Doubt {
    /// What can be read in two ways.
    pub question: String,
    /// The two assumptions that settle it, the likelier first.
    pub assumptions: Vec<String>,
}

impl Request {
    /// Measures what was read.
    ///
    /// # Errors
    /// If an end is off the map or in a wall.
    pub fn run(&self, reading: &Reading) -> Result<Report> {
        let level = self.ends.apply(reading.cells().unwrap_or_else(|| reading.level().clone())).likeliest();
        let doubts = reading
            .level()
            .doubts()
            .into_iter()
            .map(|doubt| Doubt { question: doubt.cause().into(), assumptions: doubt.assumptions().to_vec() })
            .collect();
        let stats = Stats::of(&level).within(Input::Map)?;
        let ends_from = if self.ends == Endpoints::default() { reading.ends() } else { self.ends_from };
        let share = |measure: fn(&Challenge) -> f64| {
            stats.challenge.as_ref().map(|challenge| (1e4 * measure(challenge)).round() / 1e4)
        };
        Ok(Report {
            components: stats.components,
            coverage: share(Challenge::coverage),
            dead_ends: stats.dead_ends,
            deepest_wrong_turn: stats.challenge.map(|challenge| challenge.deepest_wrong_turn()),
            difficulty: stats.difficulty,
            doubts,
            encoding: reading.encoding().map(String::from),
            ends_from: ends_from.into(),
            floor: reading.floor().into(),
            format: reading.format(),
            goals: level.goals().to_vec(),
            height: level.height(),
            junctions: stats.junctions,
            longest_route: stats.longest_route,
            loops: stats.loops,
            open: stats.open,
            perfect: stats.is_perfect(),
            shape: level.maze().map_or("tiles", |maze| maze.shape().name()),
            skipped: reading.skipped().to_vec(),
            solution_steps: stats.solution_steps,
            start: level.start(),
            turning_away: share(Challenge::turning_away),
            walls: reading.walls().into(),
            waste: share(Challenge::waste),
            width: level.width(),
            has_cells: level.maze().is_some(),
            missing_end: level.query().err(),
        })
    }
}

impl Report {
    /// The report as a table of labels and values. A value may hold any symbol of the file.
    pub fn rows(&self, axes: Axes) -> Vec<(&'static str, String)> {
        let cells = if self.has_cells { " cells" } else { "" };
        let at_least = if self.loops > 0 { "at least " } else { "" };
        let percent =
            |share: Option<f64>, of: &str| share.map_or("none".into(), |share| format!("{:.0}% {of}", 100.0 * share));
        let doubts = self.doubts.iter().map(|doubt| {
            (
                "doubt",
                format!(
                    "{}; what follows assumes {:?}, not {:?}",
                    doubt.question, doubt.assumptions[0], doubt.assumptions[1]
                ),
            )
        });
        let rows = [
            ("format", self.format.to_string()),
            ("encoding", self.encoding.as_deref().unwrap_or("binary").into()),
            ("walls", self.walls.clone()),
            ("floor", self.floor.clone()),
            ("ends", self.ends(axes)),
            ("skipped", if self.skipped.is_empty() { "nothing".into() } else { self.skipped.join("; ") }),
            ("size", format!("{} {}{cells}", axes.size(self.width, self.height), self.shape)),
            ("open", self.open.to_string()),
            ("components", self.components.to_string()),
            ("loops", self.loops.to_string()),
            ("dead ends", self.dead_ends.to_string()),
            ("junctions", self.junctions.to_string()),
            ("perfect", if self.perfect { "yes" } else { "no" }.into()),
            ("solution", self.solution_steps.map_or("none".into(), |steps| format!("{steps} steps"))),
            ("longest route", format!("{at_least}{} steps", self.longest_route)),
            ("difficulty", self.difficulty.map_or("none".into(), |score| score.to_string())),
            ("coverage", percent(self.coverage, "of the maze is on the solution")),
            ("waste", percent(self.waste, "is wrong turns that a walker who heads for the goal takes")),
            ("turning away", percent(self.turning_away, "of the solution's steps lead away from the goal")),
            (
                "wrong turns",
                self.deepest_wrong_turn.map_or("none".into(), |steps| format!("up to {} deep", counted(steps, "step"))),
            ),
        ];
        doubts.chain(rows).collect()
    }

    fn ends(&self, axes: Axes) -> String {
        if let Some(error) = &self.missing_end {
            return error.clone().in_axes(axes).cause().into();
        }
        let start = axes.position(self.start.unwrap_or_default());
        let goals = listed(self.goals.iter().take(MOST_GOALS_LISTED), " or ", axes);
        format!("{start} to {goals}, from {}", self.ends_from)
    }
}
