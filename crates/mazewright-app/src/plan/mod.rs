//! Planning moves that bring many agents to their goals with no collision.

#[cfg(feature = "pictures")]
mod animation;

use std::collections::HashMap;
use std::time::Duration;

use mazewright::{Level, Moves, Plan, Planner, Point, Status, Trip, Trips};
use serde::{Serialize, Serializer};

use crate::batch::check_size;
use crate::error::{Cause, Input, Result, Within};
use crate::json;
use crate::note::Note;
use crate::values::Movement;
use crate::words::counted;

/// The work between two looks at the clock, which takes some milliseconds.
const STRETCH: u64 = 20_000;
/// The share of the time that is kept for reading the files and writing the plan.
const RESERVE: f64 = 0.05;

/// Whom to plan for, and for how long.
#[derive(Clone, Debug)]
pub struct Request {
    /// How many of the first rows are agents. Without it, all are.
    pub agents: Option<usize>,
    /// The most time to take.
    pub seconds: f64,
    /// The moves. They are 4-way unless they are chosen, or the map is of hexagons.
    pub movement: Movement,
    /// Settles every choice by lot.
    pub seed: u64,
}

impl Default for Request {
    fn default() -> Self {
        Self { agents: None, seconds: 5.0, movement: Movement::default(), seed: 0 }
    }
}

/// The plan, or why there is none, in the level's own units.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// Whether there is a plan.
    #[serde(serialize_with = "json::text")]
    pub status: Status,
    /// The number of agents.
    pub agents: usize,
    /// The tick at which the last agent comes to rest.
    pub makespan: Option<usize>,
    /// The sum of the ticks from which each agent stays on its goal.
    pub sum_of_costs: Option<u64>,
    /// The sum of the steps that the agents would take alone.
    pub lower_bound: Option<u64>,
    /// The plan.
    #[serde(rename = "paths", serialize_with = "paths")]
    pub plan: Option<Plan>,
    /// The moves.
    #[serde(skip)]
    pub moves: Moves,
    /// What the user should be told.
    #[serde(skip)]
    pub notes: Vec<Note>,
}

/// Every path runs to the makespan.
fn paths<S: Serializer>(plan: &Option<Plan>, serializer: S) -> std::result::Result<S::Ok, S::Error> {
    let ticks = plan.as_ref().map_or(0, Plan::makespan) + 1;
    let padded =
        |path: &Vec<Point>| (0..ticks).map(|tick| json::pair(&path[tick.min(path.len() - 1)])).collect::<Vec<_>>();
    serializer.collect_seq(plan.iter().flat_map(Plan::paths).map(padded))
}

impl Request {
    /// Plans until the time is up or more would not help. `clock` gives the time since the start, and `progress` is told
    /// now and then how things stand.
    ///
    /// # Errors
    /// If the map does not suit the scenario or the moves, there are too few rows, an end is off the map or in a wall, or
    /// two rows have one start or one goal.
    pub fn run(
        &self,
        level: &Level,
        file: &Trips,
        clock: impl Fn() -> Duration,
        progress: impl FnMut(&Planner<'_>),
    ) -> Result<Report> {
        check_size(level, file)?;
        let count = self.agents.unwrap_or(file.trips.len());
        let too_few = Cause::TooFewAgents { rows: file.trips.len(), wanted: count.max(1) };
        let rows = file.trips.get(..count).filter(|rows| !rows.is_empty()).ok_or(too_few.within(Input::Queries))?;
        check_rows(level, rows).within(Input::Queries)?;
        let trips: Vec<(Point, Point)> = rows.iter().map(|row| (row.start, row.goal)).collect();
        self.run_for(level, &trips, clock, progress)
    }

    /// The same for starts and goals that come from no file. Each pair is an agent's.
    ///
    /// # Errors
    /// As [`Planner::new`].
    pub fn run_for(
        &self,
        level: &Level,
        trips: &[(Point, Point)],
        clock: impl Fn() -> Duration,
        mut progress: impl FnMut(&Planner<'_>),
    ) -> Result<Report> {
        let moves = self.moves_on(level);
        let mut planner = Planner::new(level, moves, trips, self.seed).within(Input::Map)?;
        let mut status = planner.work(STRETCH)?;
        while !planner.is_finished() && clock().as_secs_f64() < self.seconds * (1.0 - RESERVE) {
            progress(&planner);
            status = planner.work(STRETCH)?;
        }
        let plan = planner.plan();
        let has_terrain = level.grid().is_some_and(|grid| grid.open_tiles().any(|at| grid.cost(at) > Some(1)));
        Ok(Report {
            status,
            agents: trips.len(),
            makespan: plan.as_ref().map(Plan::makespan),
            sum_of_costs: plan.as_ref().map(Plan::sum_of_costs),
            lower_bound: planner.lower_bound(),
            plan,
            moves,
            notes: if has_terrain { vec![Note::TerrainNotPlanned] } else { Vec::new() },
        })
    }

    fn moves_on(&self, level: &Level) -> Moves {
        let is_chosen = self.movement != Movement::default() || matches!(level.moves(), Moves::Hex(_));
        if is_chosen { self.movement.on(level) } else { Moves::Four }
    }
}

/// The library makes the same checks, but knows no lines.
fn check_rows(level: &Level, rows: &[Trip]) -> std::result::Result<(), Cause> {
    let mut lines_with = HashMap::new();
    for row in rows {
        for (end, at) in [("start", row.start), ("goal", row.goal)] {
            level.check_open(&format!("the {end}"), at).map_err(|error| Cause::BadRow(row.line, error))?;
            if let Some(earlier) = lines_with.insert((end, at), row.line) {
                return Err(Cause::SharedEnd { end, at, lines: [earlier, row.line] });
            }
        }
    }
    Ok(())
}

impl Report {
    /// The outcome in one sentence.
    pub fn summary(&self) -> String {
        let agents = counted(self.agents, "agent");
        match (self.status, self.makespan.zip(self.sum_of_costs), self.lower_bound) {
            (_, Some((makespan, cost)), Some(bound)) => {
                let excess =
                    if cost == bound { "the".into() } else { format!("{:.2} times the", cost as f64 / bound as f64) };
                let ticks = counted(makespan, "tick");
                format!(
                    "Found a plan for {agents}: {ticks}, and a sum of costs of {cost}, which is {excess} lower bound."
                )
            }
            (Status::Unreachable, _, None) => "No plan exists: some agent has no route to its goal even alone.".into(),
            (Status::Unreachable, ..) => format!("No plan exists: the {agents} cannot get past each other."),
            _ => format!("Gave up: the time ran out before a plan for {agents} was found. There may still be one."),
        }
    }
}
