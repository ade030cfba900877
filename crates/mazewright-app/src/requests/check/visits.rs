//! Judging the order in which someone says that a solver expands the positions.

use std::collections::HashMap;

use mazewright::{Axes, Cost, Direction, Event, Level, Point, Searcher, Solver};
use serde::Serialize;

use super::{positions_in, transposed};
use crate::error::{Cause, Input, Result, Within};
use crate::expansions::Expansions;
use crate::json;
use crate::requests::readings::same_in_each_reading;
use crate::search::Search;
use crate::values::{Endpoints, Movement};
use crate::words::counted;

/// The search that an order of visits should be that of.
#[derive(Clone, Debug)]
pub struct Request {
    /// The solver.
    pub search: Search,
    /// The ends.
    pub ends: Endpoints,
    /// The moves.
    pub movement: Movement,
    /// The order in which `backtrack` and `bfs` try the directions.
    pub order: Option<[Direction; 4]>,
}

/// Whether an order of visits is the solver's.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    /// The solver.
    #[serde(serialize_with = "json::text")]
    pub algorithm: Search,
    /// Whether the positions are those that it expands, in order. The goal may follow them.
    pub correct: bool,
    /// The positions in the answer.
    pub visits: usize,
    /// The positions that the solver expands.
    pub expanded: usize,
    /// How many of the first are right, unless all are.
    pub wrong_step: Option<usize>,
    /// What the answer has next. `None` if it ends too soon.
    #[serde(serialize_with = "json::optional_point")]
    pub wrong_position: Option<Point>,
    /// What the solver takes next. `None` if it has finished.
    #[serde(serialize_with = "json::optional_point")]
    pub expected: Option<Point>,
    /// Whether those two were equally good, so that the answer may only break ties another way.
    pub tie: bool,
    /// Whether it is right only with each position read as row and column.
    pub row_column: bool,
}

impl Request {
    /// Judges a list of positions. In a maze of cells they may count cells, or the tiles that `watch` shows.
    ///
    /// # Errors
    /// If the text is no such list, an end is missing, off the map or in a wall, or the verdict depends on how the map
    /// is read.
    pub fn run_on_text(&self, level: &Level, text: &[u8]) -> Result<Report> {
        if self.search.solver == Solver::Auto {
            return Err(Cause::NoVisitOrder.into());
        }
        let given = positions_in(text).within(Input::Route)?;
        if given.first().is_none_or(|first| *first == super::NOWHERE) {
            return Err(Cause::VisitsNeedPositions.within(Input::Route));
        }
        same_in_each_reading(&self.ends.apply(level.clone()), |level| self.judge_in_any_units(level, &given))
    }

    fn judge_in_any_units(&self, level: &Level, given: &[Point]) -> Result<Report> {
        let mut report = self.judge(level, given)?;
        let tiles = level.maze().and_then(|_| level.to_tiles().ok());
        if let Some(tiles) = tiles.as_ref().filter(|_| !report.correct) {
            let in_tiles = self.judge(tiles, given)?;
            if in_tiles.correct || in_tiles.wrong_step > report.wrong_step {
                report = in_tiles;
            }
        }
        if !report.correct {
            for level in tiles.iter().chain([level]) {
                report.row_column |= self.judge(level, &transposed(given))?.correct;
            }
        }
        Ok(report)
    }

    fn judge(&self, level: &Level, given: &[Point]) -> Result<Report> {
        let mut query = self.search.of(level.query().within(Input::Map)?.moves(self.movement.on(level)));
        if let Some(order) = self.order {
            query = query.order(order);
        }
        let mut expansions = Expansions::new(self.search.solver, level.start().unwrap_or_default(), level.goals());
        // The frontier is followed until the answer goes wrong.
        let mut totals: HashMap<Point, f64> = HashMap::new();
        let mut guess = None;
        let mut is_right = true;
        let mut searcher = Searcher::new();
        let observer = |event| {
            if expansions.note(event) && is_right {
                is_right = given.get(expansions.order.len() - 1) == expansions.order.last();
            }
            match event {
                _ if !is_right => {}
                Event::Guess(_, millionths) => guess = Some(millionths as f64 / 1e6),
                Event::Discover { at, cost: Some(cost), estimate, .. } => {
                    totals.insert(at, self.search.total(cost.to_f64(), estimate.map(Cost::to_f64).or(guess)));
                }
                Event::Expand(at) => drop(totals.remove(&at)),
                _ => {}
            }
        };
        let goal = searcher.observe(level, query, observer).within(Input::Map)?.goal();
        let mut order = expansions.order;
        let expanded = order.len();
        order.extend(goal.filter(|_| given.len() > expanded));
        let wrong_step =
            (order != given).then(|| order.iter().zip(given).take_while(|(one, other)| one == other).count());
        let wrong_position = wrong_step.and_then(|step| given.get(step).copied());
        let expected = wrong_step.and_then(|step| order.get(step).copied());
        let total = |at: Option<Point>| totals.get(&at?);
        let tie = total(wrong_position).zip(total(expected)).is_some_and(|(one, other)| (one - other).abs() < 1e-5);
        Ok(Report {
            algorithm: self.search,
            correct: wrong_step.is_none(),
            visits: given.len(),
            expanded,
            wrong_step,
            wrong_position,
            expected,
            tie,
            row_column: false,
        })
    }
}

impl Report {
    /// The verdict in a sentence or two.
    pub fn summary(&self, axes: Axes) -> String {
        let name = self.algorithm;
        let Some(right) = self.wrong_step else {
            return format!("The order of {name}: it expands {}.", counted(self.expanded, "position"));
        };
        let fault = match [self.wrong_position, self.expected].map(|at| at.map(|at| axes.position(at))) {
            [Some(given), Some(expected)] => format!("it takes {expected}, not {given}"),
            [Some(given), None] => format!("it has finished, and does not take {given}"),
            [None, expected] => format!("the list ends, and it goes on to {}", expected.unwrap_or_default()),
        };
        let remark = match (self.row_column, self.tie) {
            (true, _) => " It is right if it is written as row,column.",
            (_, true) => " The two tie, so the list may only break ties another way.",
            _ => "",
        };
        format!("Not the order of {name}: after {}, {fault}.{remark}", counted(right, "right visit"))
    }
}
