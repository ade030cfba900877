//! Planning moves that bring many agents to their goals with no collision.

#[cfg(feature = "pictures")]
mod animation;

use std::collections::HashMap;
use std::time::Duration;

use mazewright::{Cost, InputFormat, Level, Moves, Plan, Planner, Point, Query, Reading, Status, Trip, Trips};
use serde::{Serialize, Serializer};

use crate::batch::check_size;
use crate::error::{Cause, Input, Result, Within};
use crate::json;
use crate::options::options;
use crate::requests::readings::in_each_reading;
use crate::values::Movement;
use crate::wiring::require_whole_costs;
use crate::words::counted;

/// The work between two looks at the clock, which takes some milliseconds.
const STRETCH: u64 = 20_000;
/// The share of the time that is kept for reading the files and writing the plan.
const RESERVE: f64 = 0.05;

options! {
    /// Whom to plan for, and for how long.
    pub struct Request {
        ..movement: Movement,
        /// The most time to take. What the first plan leaves of it goes to making that cheaper [default: 5].
        seconds: Duration = Duration::from_secs(5) => "--seconds S",
        /// Settles every choice by lot [default: 0].
        seed: u64 = 0,
        ;
        /// How many of the first rows are agents. Without it, all are.
        agents: Option<usize> = None,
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
    /// What the agents' moves cost, and 1 for each tick that one waits before it stays on its goal.
    pub sum_of_costs: Option<u64>,
    /// What the agents' routes would cost if each were alone.
    pub lower_bound: Option<u64>,
    /// The plan.
    #[serde(rename = "paths", serialize_with = "paths")]
    pub plan: Option<Plan>,
    /// The moves.
    #[serde(skip)]
    pub moves: Moves,
}

/// Every path runs to the makespan.
fn paths<S: Serializer>(plan: &Option<Plan>, serializer: S) -> std::result::Result<S::Ok, S::Error> {
    let ticks = plan.as_ref().map_or(0, Plan::makespan) + 1;
    let padded =
        |path: &Vec<Point>| (0..ticks).map(|tick| json::pair(&path[tick.min(path.len() - 1)])).collect::<Vec<_>>();
    serializer.collect_seq(plan.iter().flat_map(Plan::paths).map(padded))
}

/// The level of a file, to plan on. A Moving AI map names no moves, and the benchmarks for plans take four.
pub fn level_of(reading: Reading) -> Level {
    match reading.format() {
        InputFormat::MovingAi => reading.into_level().with_moves(Moves::Four),
        _ => reading.into_level(),
    }
}

impl Request {
    /// Plans until the time is up or more would not help. `clock` gives the time since the start, and `progress` is told
    /// now and then how things stand.
    ///
    /// # Errors
    /// If the map does not suit the scenario or the moves, there are too few rows, an end is off the map or in a wall, two
    /// rows have one start or one goal, or the outcome depends on how the map is read.
    pub fn run(
        &self,
        level: &Level,
        file: &Trips,
        clock: impl Fn() -> Duration,
        progress: impl FnMut(&Planner<'_>),
    ) -> Result<Report> {
        require_whole_costs(level)?;
        let count = self.agents.unwrap_or(file.trips.len());
        let too_few = Cause::TooFewAgents { rows: file.trips.len(), wanted: count.max(1) };
        let rows = file.trips.get(..count).filter(|rows| !rows.is_empty()).ok_or(too_few.within(Input::Queries))?;
        let check =
            |level: &Level| check_size(level, file).and_then(|()| check_rows(level, rows).within(Input::Queries));
        in_each_reading(level, check, |reading, passed| check(reading).ok().map(|()| passed.is_some()))?;
        let trips: Vec<(Point, Point)> = rows.iter().map(|row| (row.start, row.goal)).collect();
        self.run_for(level, &trips, clock, progress)
    }

    /// The same for starts and goals that come from no file. Each pair is an agent's.
    ///
    /// # Errors
    /// As [`Planner::new`], but a map in doubt is refused only if the outcome depends on how it is read.
    pub fn run_for(
        &self,
        level: &Level,
        trips: &[(Point, Point)],
        clock: impl Fn() -> Duration,
        progress: impl FnMut(&Planner<'_>),
    ) -> Result<Report> {
        in_each_reading(
            level,
            |level| self.plan(level, trips, &clock, progress),
            |reading, report| {
                let planner = Planner::new(reading, self.movement.on(reading), trips, self.seed).ok()?;
                Some(report.is_some_and(|report| self.holds(report, level, reading, planner, &clock)))
            },
        )
    }

    /// Whether a report on one reading of a map is as true of another, for which the planner is.
    fn holds(
        &self,
        report: &Report,
        own: &Level,
        other: &Level,
        mut planner: Planner<'_>,
        clock: &dyn Fn() -> Duration,
    ) -> bool {
        if report.status == Status::GaveUp {
            return true;
        }
        let mut status = Ok(Status::GaveUp);
        let must_go_on =
            |planner: &Planner<'_>| planner.lower_bound().is_none() || report.plan.is_none() && self.has_time(clock);
        while status == Ok(Status::GaveUp) && must_go_on(&planner) {
            status = planner.work(STRETCH);
        }
        let Some(plan) = &report.plan else { return status == Ok(Status::Unreachable) };
        let own = own.clone().likeliest();
        let is_as_good = |path: &Vec<Point>| self.cost_on(other, path) == self.cost_on(&own, path);
        planner.lower_bound() == report.lower_bound && plan.paths().iter().all(is_as_good)
    }

    /// What the moves of an agent's path cost, if they are legal.
    fn cost_on(&self, level: &Level, path: &[Point]) -> Option<Cost> {
        let mut route = path.to_vec();
        route.dedup();
        let verdict =
            Query::new(*path.first()?, *path.last()?).moves(self.movement.on(level)).check(level, &route).ok()?;
        verdict.fault.is_none().then_some(verdict.cost)
    }

    fn has_time(&self, clock: &dyn Fn() -> Duration) -> bool {
        clock().as_secs_f64() < self.seconds.as_secs_f64() * (1.0 - RESERVE)
    }

    fn plan(
        &self,
        level: &Level,
        trips: &[(Point, Point)],
        clock: &dyn Fn() -> Duration,
        mut progress: impl FnMut(&Planner<'_>),
    ) -> Result<Report> {
        let moves = self.movement.on(level);
        let mut planner = Planner::new(level, moves, trips, self.seed).within(Input::Map)?;
        let mut status = planner.work(STRETCH)?;
        while !planner.is_finished() && self.has_time(clock) {
            progress(&planner);
            status = planner.work(STRETCH)?;
        }
        let plan = planner.plan();
        Ok(Report {
            status,
            agents: trips.len(),
            makespan: plan.as_ref().map(Plan::makespan),
            sum_of_costs: plan.as_ref().map(Plan::sum_of_costs),
            lower_bound: planner.lower_bound(),
            plan,
            moves,
        })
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
